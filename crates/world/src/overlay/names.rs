//! Operations on the names in directories.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::contents::Contents;
use super::inode::{Body, Inode, InodeId};
use super::inotify::Change;
use super::lookup::{Ending, Follow, Slot};
use super::{Access, Overlay};
use crate::hash::stable_hash;
use crate::{Errno, FileKind, Stat};

impl Overlay {
    pub fn mkdir(&mut self, path: &Path, permissions: u32) -> Result<(), Errno> {
        let slot = self.locate(path, Follow::No)?;
        if slot.inode.is_some() {
            return Err(Errno::EEXIST);
        }
        let body = Body::empty_directory(slot.directory);
        self.create(&slot, FileKind::Directory, permissions & !self.process.umask & 0o1777, body).map(drop)
    }

    pub fn rmdir(&mut self, path: &Path) -> Result<(), Errno> {
        let slot = self.locate(path, Follow::No)?;
        match slot.ending {
            Ending::Name => {}
            Ending::Dot => return Err(Errno::EINVAL),
            Ending::DotDot => return Err(Errno::ENOTEMPTY),
            Ending::Root => return Err(Errno::EBUSY),
        }
        let directory = self.occupant(&slot)?;
        self.permit(slot.directory, Access::WRITE)?;
        if !self.children(directory)?.is_empty() {
            return Err(Errno::ENOTEMPTY);
        }
        self.remove(&slot, directory);
        self.report_name(&slot, directory, Change::Delete);
        Ok(())
    }

    pub fn unlink(&mut self, path: &Path) -> Result<(), Errno> {
        let slot = self.locate(path, Follow::No)?;
        let file = self.occupant(&slot)?;
        self.permit(slot.directory, Access::WRITE)?;
        if self.inode(file).is_directory() {
            return Err(Errno::EISDIR);
        }
        self.remove(&slot, file);
        self.report_name(&slot, file, Change::Delete);
        Ok(())
    }

    pub fn rename(&mut self, from: &Path, to: &Path) -> Result<(), Errno> {
        let (from, to) = (self.locate(from, Follow::No)?, self.locate(to, Follow::No)?);
        if from.ending != Ending::Name || to.ending != Ending::Name {
            return Err(Errno::EBUSY);
        }
        let moved = self.occupant(&from)?;
        let moves_directory = self.inode(moved).is_directory();
        if to.trailing_slash && !moves_directory {
            return Err(Errno::ENOTDIR);
        }
        if to.inode == Some(moved) {
            return Ok(());
        }
        if to.path.starts_with(&from.path) {
            return Err(Errno::EINVAL);
        }
        if from.path.starts_with(&to.path) {
            return Err(Errno::ENOTEMPTY);
        }
        self.permit(from.directory, Access::WRITE)?;
        self.permit(to.directory, Access::WRITE)?;
        if let Some(replaced) = to.inode {
            match (moves_directory, self.inode(replaced).is_directory()) {
                (true, false) => return Err(Errno::ENOTDIR),
                (false, true) => return Err(Errno::EISDIR),
                (true, true) if !self.children(replaced)?.is_empty() => return Err(Errno::ENOTEMPTY),
                _ => self.remove(&to, replaced),
            }
        }
        self.set_entry(&from, None);
        self.set_entry(&to, Some(moved));
        self.report_name(&from, moved, Change::MovedFrom);
        self.report_name(&to, moved, Change::MovedTo);
        self.report_to_self(moved, Change::MoveSelf);
        self.inode_mut(moved).stat.changed = self.tree.now;
        if let Body::Directory(listing) = &mut self.inode_mut(moved).body {
            listing.parent = to.directory;
        }
        Ok(())
    }

    pub fn link(&mut self, existing: &Path, path: &Path) -> Result<(), Errno> {
        let file = self.find(existing, Follow::No)?;
        let slot = self.vacancy(path)?;
        self.permit(slot.directory, Access::WRITE)?;
        if self.inode(file).is_directory() {
            return Err(Errno::EPERM);
        }
        self.set_entry(&slot, Some(file));
        self.report_to_self(file, Change::Attrib);
        self.report_name(&slot, file, Change::Create);
        self.inode_mut(file).stat.links += 1;
        self.inode_mut(file).stat.changed = self.tree.now;
        Ok(())
    }

    pub fn symlink(&mut self, target: &Path, path: &Path) -> Result<(), Errno> {
        let target = target.as_os_str().as_bytes();
        if target.is_empty() {
            return Err(Errno::ENOENT);
        }
        let slot = self.vacancy(path)?;
        self.create(&slot, FileKind::Symlink, 0o777, Body::Own(Contents::of_bytes(target.into()))).map(drop)
    }

    /// Makes the file of a Unix socket.
    pub fn mknod(&mut self, path: &Path) -> Result<(), Errno> {
        let slot = self.vacancy(path)?;
        self.create(&slot, FileKind::Socket, 0o777 & !self.process.umask, Body::Own(Contents::default())).map(drop)
    }

    pub fn readlink(&mut self, path: &Path) -> Result<PathBuf, Errno> {
        let link = self.find(path, Follow::No)?;
        if self.inode(link).stat.kind != FileKind::Symlink {
            return Err(Errno::EINVAL);
        }
        self.load(link)?;
        Ok(OsStr::from_bytes(&self.inode(link).target()?).into())
    }

    /// The names in a directory, sorted by their bytes.
    pub fn readdir(&mut self, path: &Path) -> Result<Vec<(OsString, FileKind)>, Errno> {
        let directory = self.find(path, Follow::Yes)?;
        let children = self.children(directory)?;
        self.permit(directory, Access::READ)?;
        Ok(children.into_iter().map(|(name, id)| (name, self.inode(id).stat.kind)).collect())
    }

    /// A name that is free now. Every run gets the same series.
    pub fn temporary_name(&mut self, prefix: &Path) -> PathBuf {
        loop {
            self.tree.temporary_names += 1;
            let path = with_suffix(prefix, stable_hash(&self.tree.temporary_names.to_le_bytes()));
            if self.find(&path, Follow::No).is_err() {
                return path;
            }
        }
    }

    /// A free name for something other than a directory.
    fn vacancy(&mut self, path: &Path) -> Result<Slot, Errno> {
        match self.locate(path, Follow::No)? {
            Slot { inode: Some(_), .. } => Err(Errno::EEXIST),
            Slot { trailing_slash: true, .. } => Err(Errno::ENOENT),
            slot => Ok(slot),
        }
    }

    pub(super) fn create(
        &mut self,
        slot: &Slot,
        kind: FileKind,
        permissions: u32,
        body: Body,
    ) -> Result<InodeId, Errno> {
        self.permit(slot.directory, Access::WRITE)?;
        let id = InodeId(self.tree.inodes.len());
        let size = if let Body::Own(contents) = &body { contents.size() } else { Stat::BLOCK_SIZE };
        let (owner, group) = self.identity();
        let stat = Stat { owner, group, ..Stat::new(kind, permissions, id.0 as u64, size, self.tree.now) };
        self.tree.inodes.push(Arc::new(Inode { stat, body, origin: None, opened: 0 }));
        self.set_entry(slot, Some(id));
        self.report_name(slot, id, Change::Create);
        Ok(id)
    }

    fn remove(&mut self, slot: &Slot, id: InodeId) {
        self.set_entry(slot, None);
        let inode = Arc::make_mut(&mut self.tree.inodes[id.0]);
        inode.stat.links = if inode.is_directory() { 0 } else { inode.stat.links - 1 };
        inode.stat.changed = self.tree.now;
        inode.free_if_unreachable();
        if !inode.is_directory() {
            self.report_to_self(id, Change::Attrib);
        }
        self.report_if_gone(id);
    }

    fn set_entry(&mut self, slot: &Slot, id: Option<InodeId>) {
        let directory = Arc::make_mut(&mut self.tree.inodes[slot.directory.0]);
        directory.touch(self.tree.now);
        let Body::Directory(listing) = &mut directory.body else { return };
        if id.is_some() || directory.origin.as_ref().is_some_and(|origin| origin.child(slot.name()).is_ok()) {
            listing.entries.insert(slot.name().to_owned(), id);
        } else {
            listing.entries.remove(slot.name());
        }
    }
}

/// `prefix` and six letters or digits, made of `bits`.
pub(crate) fn with_suffix(prefix: &Path, bits: u64) -> PathBuf {
    const LETTERS: &[u8; 62] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    let suffix: [u8; 6] = std::array::from_fn(|index| LETTERS[usize::from(bits.to_le_bytes()[index]) % LETTERS.len()]);
    let mut path = prefix.to_owned();
    path.as_mut_os_string().push(OsStr::from_bytes(&suffix));
    path
}
