//! The real disk. Every answer is kept, so all runs see the same files even if the disk changes under them.
//! Only the pieces of a large file are read anew each time.

#![expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "this is where files come from")]

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, FileTypeExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};
use std::{fs, io};

use rustc_hash::FxHashMap;

use crate::hash::{continue_hash, stable_hash};
use crate::journal::Journal;
use crate::overlay::LONGEST_READ;
use crate::{Errno, FileKind, Overlay, Stat, reads};

/// A longer file is not held in memory for the sake of a part of it.
const LARGE: u64 = 8 << 20;

/// The real disk, read only and cached. Clones share the cache.
#[derive(Clone)]
pub struct Disk {
    pub(crate) root: Arc<DiskEntry>,
    pub(crate) user: u32,
    pub(crate) group: u32,
    pub(crate) stdin: Arc<OnceLock<Result<Arc<[u8]>, Errno>>>,
    pub(crate) journal: Option<Journal>,
}

impl Disk {
    pub fn new() -> Self {
        let root = DiskEntry::new("/".into(), FileKind::Directory, 0o755);
        Self {
            root: Arc::new(root),
            user: rustix::process::geteuid().as_raw(),
            group: rustix::process::getegid().as_raw(),
            stdin: Arc::default(),
            journal: None,
        }
    }

    /// A disk that holds only these files and the devices, and has nothing on standard input. Paths start from the root.
    pub fn of_files<'a>(files: impl IntoIterator<Item = (&'a Path, &'a [u8])>) -> Self {
        let devices = Device::ALL.map(|(path, _)| (Path::new(path), &[][..]));
        let root = DiskEntry::in_memory("/".into(), &files.into_iter().chain(devices).collect::<Vec<_>>());
        Self { root: Arc::new(root), ..Self::without_stdin() }
    }

    /// The real disk, with nothing on standard input.
    pub fn without_stdin() -> Self {
        Self { stdin: Arc::new(OnceLock::from(Ok(Arc::default()))), ..Self::new() }
    }

    /// The contents of a file. A relative path starts at the process's own directory.
    pub fn read(&self, path: &Path) -> Result<Arc<[u8]>, Errno> {
        Overlay::new(self.clone(), "/".into()).read_whole(&std::path::absolute(path)?)
    }

    /// All of standard input. The first call waits for its end.
    pub fn stdin(&self) -> Result<Arc<[u8]>, Errno> {
        let read = || {
            let mut bytes = Vec::new();
            io::Read::read_to_end(&mut io::stdin(), &mut bytes)?;
            Ok(bytes.into())
        };
        self.stdin.get_or_init(read).clone()
    }
}

impl Default for Disk {
    fn default() -> Self {
        Self::new()
    }
}

/// The devices that are modelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Device {
    Null,
    Stdin,
    Stdout,
    Stderr,
}

impl Device {
    const ALL: [(&str, Self); 4] = [
        ("/dev/null", Self::Null),
        ("/dev/stdin", Self::Stdin),
        ("/dev/stdout", Self::Stdout),
        ("/dev/stderr", Self::Stderr),
    ];

    pub(crate) fn at(path: &Path) -> Option<Self> {
        Self::ALL.into_iter().find(|(own, _)| path.as_os_str() == *own).map(|(_, device)| device)
    }
}

/// One name on the disk.
pub(crate) struct DiskEntry {
    /// Absolute, and free of symbolic links.
    pub path: PathBuf,
    pub stat: Stat,
    /// A file's bytes or a link's target.
    contents: OnceLock<Result<Arc<[u8]>, Errno>>,
    hash: OnceLock<u64>,
    /// A large file stays open, so that replacing it on the disk changes no run.
    file: OnceLock<Result<fs::File, Errno>>,
    listing: OnceLock<Result<Vec<OsString>, Errno>>,
    children: RwLock<FxHashMap<OsString, Result<Arc<DiskEntry>, Errno>>>,
    /// False for an entry of [`Disk::of_files`], whose `children` are complete from the start.
    is_real: bool,
}

impl DiskEntry {
    fn new(path: PathBuf, kind: FileKind, permissions: u32) -> Self {
        // Bit 47 keeps these apart from the inodes of new files, and 48 bits are exact in a double.
        let inode = stable_hash(path.as_os_str().as_bytes()) >> 16 | 1 << 47;
        let size = if kind == FileKind::Directory { Stat::BLOCK_SIZE } else { 0 };
        Self {
            path,
            stat: Stat::new(kind, permissions, inode, size, 0.0),
            contents: OnceLock::new(),
            hash: OnceLock::new(),
            file: OnceLock::new(),
            listing: OnceLock::new(),
            children: RwLock::default(),
            is_real: true,
        }
    }

    fn in_memory(path: PathBuf, files: &[(&Path, &[u8])]) -> Self {
        if Device::at(&path).is_some() {
            return Self { is_real: false, ..Self::new(path, FileKind::CharacterDevice, 0o666) };
        }
        if let Some(&(_, bytes)) = files.iter().find(|(file, _)| *file == path) {
            let contents = OnceLock::from(Ok(bytes.into()));
            let file = Self { contents, is_real: false, ..Self::new(path, FileKind::File, 0o644) };
            return Self { stat: Stat { size: bytes.len() as u64, ..file.stat }, ..file };
        }
        let names = files.iter().filter_map(|(file, _)| file.strip_prefix(&path).ok()?.iter().next());
        let child = |name: &OsStr| (name.to_owned(), Ok(Arc::new(Self::in_memory(path.join(name), files))));
        let children: FxHashMap<_, _> = names.map(child).collect();
        let listing = OnceLock::from(Ok(children.keys().cloned().collect()));
        Self { listing, children: children.into(), is_real: false, ..Self::new(path, FileKind::Directory, 0o777) }
    }

    fn load(path: PathBuf) -> Result<Self, Errno> {
        if Device::at(&path).is_some() {
            return Ok(Self::new(path, FileKind::CharacterDevice, 0o666));
        }
        let metadata = fs::symlink_metadata(&path)?;
        let mut entry = Self::new(path, kind_of(metadata.file_type()), metadata.mode() & 0o7777);
        let real = crate::real::stat(&metadata);
        let Stat { inode, links, size, .. } = entry.stat;
        let size = if metadata.is_dir() { size } else { real.size };
        // Reading a file moves its real access time, which would make the next run differ from this one.
        entry.stat = Stat { inode, links, size, accessed: real.modified, ..real };
        Ok(entry)
    }

    pub fn child(&self, name: &OsStr) -> Result<Arc<Self>, Errno> {
        if let Some(known) = self.children.read().unwrap_or_else(PoisonError::into_inner).get(name) {
            return known.clone();
        }
        if !self.is_real {
            return Err(Errno::ENOENT);
        }
        let mut children = self.children.write().unwrap_or_else(PoisonError::into_inner);
        children.entry(name.to_owned()).or_insert_with(|| Self::load(self.path.join(name)).map(Arc::new)).clone()
    }

    pub fn listing(&self) -> Result<&[OsString], Errno> {
        let list = || fs::read_dir(&self.path)?.map(|entry| Ok(entry?.file_name())).collect();
        self.listing.get_or_init(list).as_deref().map_err(|&errno| errno)
    }

    pub fn contents(&self) -> Result<Arc<[u8]>, Errno> {
        let read = || match self.stat.kind {
            FileKind::Symlink => Ok(fs::read_link(&self.path)?.as_os_str().as_bytes().into()),
            FileKind::File if self.stat.size > LONGEST_READ => Err(Errno::EFBIG),
            FileKind::File => {
                reads::track(&self.path);
                Ok(fs::read(&self.path)?.into())
            }
            // A pipe or a device may never end, and would not give the same bytes twice.
            _ => Err(Errno::ENOTSUP),
        };
        self.contents.get_or_init(read).clone()
    }

    pub fn is_large(&self) -> bool {
        self.is_real && self.stat.kind == FileKind::File && self.stat.size > LARGE
    }

    /// A part of a large file. It gives `EIO` if the file has been cut short since it was first seen.
    pub fn read_at(&self, start: u64, length: usize) -> Result<Vec<u8>, Errno> {
        let open = || Ok(fs::File::open(&self.path).inspect(|_| reads::track(&self.path))?);
        let file = self.file.get_or_init(open).as_ref().map_err(|&errno| errno)?;
        let mut bytes = vec![0; length];
        file.read_exact_at(&mut bytes, start).map_err(|_| Errno::EIO)?;
        Ok(bytes)
    }

    /// A hash of the contents. A file that is too long to be read whole is hashed by its size.
    pub fn hash(&self) -> u64 {
        let add_piece = |hash, start: u64| {
            continue_hash(hash, &self.read_at(start, LARGE.min(self.stat.size - start) as usize).unwrap_or_default())
        };
        *self.hash.get_or_init(|| match self.stat.size {
            size if size > LONGEST_READ => size,
            size if self.is_large() => (0..size).step_by(LARGE as usize).fold(stable_hash(&[]), add_piece),
            _ => stable_hash(&self.contents().unwrap_or_default()),
        })
    }
}

pub(crate) fn kind_of(file_type: fs::FileType) -> FileKind {
    match file_type {
        _ if file_type.is_dir() => FileKind::Directory,
        _ if file_type.is_symlink() => FileKind::Symlink,
        _ if file_type.is_fifo() => FileKind::Fifo,
        _ if file_type.is_socket() => FileKind::Socket,
        _ if file_type.is_char_device() => FileKind::CharacterDevice,
        _ if file_type.is_block_device() => FileKind::BlockDevice,
        _ => FileKind::File,
    }
}
