/// The type of a file. Each value is its `S_IFMT` bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Fifo = 0o010_000,
    CharacterDevice = 0o020_000,
    Directory = 0o040_000,
    BlockDevice = 0o060_000,
    File = 0o100_000,
    Symlink = 0o120_000,
    Socket = 0o140_000,
}

/// What `stat` tells. Times are milliseconds since 1970.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stat {
    pub kind: FileKind,
    pub permissions: u32,
    pub inode: u64,
    pub links: u32,
    pub owner: u32,
    pub group: u32,
    pub size: u64,
    pub accessed: f64,
    pub modified: f64,
    pub changed: f64,
    pub born: f64,
}

impl Stat {
    /// The size of a block, and of every directory.
    pub const BLOCK_SIZE: u64 = 4096;

    pub(crate) fn new(kind: FileKind, permissions: u32, inode: u64, size: u64, time: f64) -> Self {
        let links = if kind == FileKind::Directory { 2 } else { 1 };
        let (accessed, modified, changed, born) = (time, time, time, time);
        Self { kind, permissions, inode, links, owner: 0, group: 0, size, accessed, modified, changed, born }
    }

    /// Kind and permissions together, as `st_mode`.
    pub fn mode(&self) -> u32 {
        self.kind as u32 | self.permissions
    }
}
