//! One run's files: a tree of inodes in memory, filled from the disk as names are looked up.
//!
//! Each public operation is one system call, and fails as it does on Linux.

mod attributes;
mod changes;
mod contents;
mod descriptors;
mod inode;
mod inotify;
mod lookup;
mod names;
mod processes;
mod times;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use attributes::{Access, Target};
use contents::Contents;
pub use descriptors::{Fd, OpenFlags, Printed};
use inode::{Body, Inode, InodeId};
use inotify::Inotify;
pub use inotify::InotifyId;
use lookup::Follow;
pub use lookup::Place;
pub(crate) use names::with_suffix;
use processes::ProcessFiles;

use crate::disk::DiskEntry;
use crate::{Disk, Errno, FileKind, Seen};

/// As on ext4. A larger file gives `EFBIG`.
pub const MAX_FILE_SIZE: u64 = 1 << 44;
/// So does reading more than this in one piece.
pub(crate) const LONGEST_READ: u64 = 4 << 30;

const ROOT: InodeId = InodeId(0);

/// The files of a run, as one process sees them.
#[derive(Clone)]
pub struct Overlay {
    tree: FileTree,
    process: ProcessFiles,
    other_processes: Vec<ProcessFiles>,
}

/// What belongs to the run: a layer in memory over the [`Disk`], which is never written.
#[derive(Clone)]
struct FileTree {
    disk: Disk,
    /// Runs from one snapshot share each until they change it.
    inodes: Vec<Arc<Inode>>,
    /// The folder in which the run started.
    first_cwd: PathBuf,
    /// What the disk's files are older than.
    epoch: Option<f64>,
    now: f64,
    temporary_names: u64,
    /// The files of the disk that the run has read.
    inputs: Vec<Arc<DiskEntry>>,
    /// The positions of the open files that several descriptors share.
    positions: Vec<u64>,
    inotify: Inotify,
}

impl Overlay {
    /// `cwd` must be absolute.
    pub fn new(disk: Disk, cwd: PathBuf) -> Self {
        let mut inodes = Vec::with_capacity(16);
        inodes.push(Arc::new(Inode::from_disk(disk.root.clone(), ROOT)));
        let tree = FileTree {
            disk,
            inodes,
            first_cwd: cwd,
            epoch: None,
            now: 0.0,
            temporary_names: 0,
            inputs: Vec::new(),
            positions: Vec::new(),
            inotify: Inotify::default(),
        };
        Self { tree, process: ProcessFiles { umask: 0o022, ..ProcessFiles::default() }, other_processes: Vec::new() }
    }

    /// For a run whose clock starts at `epoch`, in milliseconds since 1970.
    #[must_use]
    pub fn starting_at(mut self, epoch: f64) -> Self {
        self.tree
            .inodes
            .iter_mut()
            .map(Arc::make_mut)
            .for_each(|inode| inode.stat = times::before_epoch(inode.stat, epoch));
        (self.tree.epoch, self.tree.now) = (Some(epoch), epoch);
        self
    }

    /// Sets the time, in milliseconds since 1970, that later changes are stamped with. It never goes back.
    pub fn set_time(&mut self, now: f64) {
        self.tree.now = self.tree.now.max(now);
    }

    /// As [`Self::set_time`], for a clock that has turned out to be behind.
    pub fn turn_back_time(&mut self, now: f64) {
        self.tree.now = now;
    }

    pub fn cwd(&self) -> &Path {
        self.process.cwd.as_ref().unwrap_or(&self.tree.first_cwd)
    }

    pub fn chdir(&mut self, path: &Path) -> Result<(), Errno> {
        self.process.cwd = Some(self.enterable(path)?);
        Ok(())
    }

    /// The real path of a directory that a process may work in.
    fn enterable(&mut self, path: &Path) -> Result<PathBuf, Errno> {
        let directory = self.find(path, Follow::Yes)?;
        if !self.inode(directory).is_directory() {
            return Err(Errno::ENOTDIR);
        }
        self.permit(directory, Access::EXECUTE)?;
        self.realpath(path)
    }

    pub fn umask(&self) -> u32 {
        self.process.umask
    }

    pub fn set_umask(&mut self, mask: u32) {
        self.process.umask = mask & 0o777;
    }

    /// The ids of the user and the group that the program runs as.
    pub fn identity(&self) -> (u32, u32) {
        (self.tree.disk.user, self.tree.disk.group)
    }

    /// Opens, reads and closes in one step.
    pub fn read_whole(&mut self, path: &Path) -> Result<Arc<[u8]>, Errno> {
        let file = self.find(path, Follow::Yes)?;
        self.permit(file, Access::READ)?;
        self.load(file)?;
        match &self.inode(file).body {
            Body::Shared(contents) | Body::Own(contents) => contents.whole(),
            Body::Directory(_) => Err(Errno::EISDIR),
            Body::Device(crate::disk::Device::Stdin) => self.tree.disk.stdin(),
            Body::Device(_) | Body::Unread => Ok(Arc::default()),
        }
    }

    fn inode(&self, id: InodeId) -> &Inode {
        &self.tree.inodes[id.0]
    }

    fn inode_mut(&mut self, id: InodeId) -> &mut Inode {
        Arc::make_mut(&mut self.tree.inodes[id.0])
    }

    /// Makes the bytes of a file or link that is still only on the disk ready to be read.
    fn load(&mut self, id: InodeId) -> Result<(), Errno> {
        let inode = &self.tree.inodes[id.0];
        if let (Body::Unread, Some(origin)) = (&inode.body, &inode.origin) {
            self.tree.disk.note(Seen::Contents, || origin.path.clone());
            let contents = match origin.is_large() {
                true => Contents::of_large_file(origin.clone()),
                false => Contents::of_bytes(origin.contents()?),
            };
            if inode.stat.kind == FileKind::File {
                self.tree.inputs.push(origin.clone());
            }
            self.inode_mut(id).body = Body::Shared(contents);
        }
        Ok(())
    }
}
