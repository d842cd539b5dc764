//! Sizes, permissions, owners and times.

use std::path::Path;
use std::sync::Arc;

use super::contents::Contents;
use super::inode::{Body, InodeId};
use super::inotify::Change;
use super::lookup::Follow;
use super::{Fd, MAX_FILE_SIZE, Overlay};
use crate::{Errno, FileKind, Seen, Stat};

/// The file that an operation is on: the difference between `stat`, `lstat` and `fstat`.
#[derive(Clone, Copy, Debug)]
pub enum Target<'a> {
    Path(&'a Path),
    /// A path whose last link is not followed.
    Link(&'a Path),
    Open(Fd),
}

/// Kinds of access, as the bits of one octal digit of a mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access(pub u32);

impl Access {
    pub const READ: Self = Self(4);
    pub const WRITE: Self = Self(2);
    pub const EXECUTE: Self = Self(1);
}

impl Overlay {
    pub fn stat(&mut self, path: &Path) -> Result<Stat, Errno> {
        self.stat_of(Target::Path(path))
    }

    pub fn lstat(&mut self, path: &Path) -> Result<Stat, Errno> {
        self.stat_of(Target::Link(path))
    }

    pub fn stat_of(&mut self, target: Target<'_>) -> Result<Stat, Errno> {
        let id = self.target(target)?;
        Ok(self.inode(id).stat)
    }

    /// The program gets to see the size and the times of this file, which a loader of modules does not look at.
    pub fn note_stat(&mut self, target: Target<'_>) {
        let file = self.tree.disk.journal.is_some().then(|| self.target(target).ok()).flatten();
        let origin = file.and_then(|id| self.inode(id).origin.as_ref());
        if let Some(origin) = origin.filter(|origin| origin.stat.kind == FileKind::File) {
            self.tree.disk.note(Seen::Stat, || origin.path.clone());
        }
    }

    pub fn access(&mut self, path: &Path, access: Access) -> Result<(), Errno> {
        let id = self.find(path, Follow::Yes)?;
        self.permit(id, access)
    }

    pub fn chmod(&mut self, target: Target<'_>, permissions: u32) -> Result<(), Errno> {
        self.own_stat(target)?.permissions = permissions & 0o7777;
        Ok(())
    }

    /// `None` leaves the owner or the group as it is.
    pub fn chown(&mut self, target: Target<'_>, owner: Option<u32>, group: Option<u32>) -> Result<(), Errno> {
        let (user, user_group) = self.identity();
        let stat = self.own_stat(target)?;
        let (owner, group) = (owner.unwrap_or(stat.owner), group.unwrap_or(stat.group));
        if user != 0 && (owner != user || (group != user_group && group != stat.group)) {
            return Err(Errno::EPERM);
        }
        (stat.owner, stat.group) = (owner, group);
        Ok(())
    }

    pub fn utimes(&mut self, target: Target<'_>, accessed: f64, modified: f64) -> Result<(), Errno> {
        let stat = self.own_stat(target)?;
        (stat.accessed, stat.modified) = (accessed, modified);
        Ok(())
    }

    /// Memory needs no flushing, but the descriptor must be open.
    pub fn sync(&mut self, fd: Fd) -> Result<(), Errno> {
        self.stat_of(Target::Open(fd)).map(drop)
    }

    pub fn truncate(&mut self, fd: Fd, size: u64) -> Result<(), Errno> {
        let file = self.open_file(fd)?;
        let (id, writable) = (file.inode, file.flags.writes());
        if !writable || self.inode(id).stat.kind != FileKind::File {
            return Err(Errno::EINVAL);
        }
        self.resize(id, size)
    }

    pub(super) fn resize(&mut self, id: InodeId, size: u64) -> Result<(), Errno> {
        match size {
            // The old bytes are not needed, so the file does not become an input of the run.
            0 => self.inode_mut(id).body = Body::Own(Contents::default()),
            1..=MAX_FILE_SIZE => self.load(id)?,
            _ => return Err(Errno::EFBIG),
        }
        Arc::make_mut(&mut self.tree.inodes[id.0]).edit(self.tree.now, |contents| contents.resize(size));
        self.report_change(id, Change::Modify);
        Ok(())
    }

    pub(super) fn permit(&self, id: InodeId, Access(wanted): Access) -> Result<(), Errno> {
        let stat = &self.inode(id).stat;
        let granted = match self.identity() {
            (0, _) if stat.kind == FileKind::Directory || stat.permissions & 0o111 != 0 => 0o7,
            (0, _) => 0o6,
            (user, _) if user == stat.owner => stat.permissions >> 6,
            (_, group) if group == stat.group => stat.permissions >> 3,
            _ => stat.permissions,
        };
        if granted & wanted == wanted { Ok(()) } else { Err(Errno::EACCES) }
    }

    fn target(&mut self, target: Target<'_>) -> Result<InodeId, Errno> {
        match target {
            Target::Path(path) => self.find(path, Follow::Yes),
            Target::Link(path) => self.find(path, Follow::No),
            Target::Open(fd) => Ok(self.open_file(fd)?.inode),
        }
    }

    /// The attributes of a file, for a change that only its owner may make.
    fn own_stat(&mut self, target: Target<'_>) -> Result<&mut Stat, Errno> {
        let id = self.target(target)?;
        if self.tree.disk.user != 0 && self.tree.disk.user != self.inode(id).stat.owner {
            return Err(Errno::EPERM);
        }
        self.report_change(id, Change::Attrib);
        let stat = &mut Arc::make_mut(&mut self.tree.inodes[id.0]).stat;
        stat.changed = self.tree.now;
        Ok(stat)
    }
}
