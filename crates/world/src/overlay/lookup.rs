//! From paths to inodes.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::inode::{Body, Inode, InodeId};
use super::times::before_epoch;
use super::{Access, Overlay, ROOT};
use crate::{Errno, FileKind, Seen};

const MAX_LINKS_FOLLOWED: u32 = 40;
const MAX_NAME: usize = 255;
const MAX_PATH: usize = 4095;

/// Whether a symbolic link at the very end of a path is followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Follow {
    Yes,
    No,
}

/// Where a path ends: a name in a directory, which may or may not be taken.
pub(super) struct Slot {
    pub directory: InodeId,
    pub inode: Option<InodeId>,
    /// Absolute, and free of links and dots.
    pub path: PathBuf,
    pub ending: Ending,
    pub trailing_slash: bool,
}

/// The last component of a path. Only a name can be created, removed or renamed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Name,
    Dot,
    DotDot,
    Root,
}

impl Slot {
    pub fn name(&self) -> &OsStr {
        self.path.file_name().unwrap_or_default()
    }
}

/// The file that a path or a descriptor stands for, so that two operations can be checked for a conflict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub(super) path: PathBuf,
    pub(super) inode: Option<InodeId>,
}

impl Place {
    /// Whether both are the same file, under whatever names.
    pub fn is(&self, other: &Self) -> bool {
        self.inode.is_some() && self.inode == other.inode || self.path.as_os_str() == other.path.as_os_str()
    }

    /// How many levels below this place the other lies, if it does.
    pub fn depth_of(&self, other: &Self) -> Option<usize> {
        let own = self.path.as_os_str().as_bytes();
        let rest = other.path.as_os_str().as_bytes().strip_prefix(own.strip_suffix(b"/").unwrap_or(own))?;
        (rest.len() > 1 && rest[0] == b'/').then(|| rest.iter().filter(|&&byte| byte == b'/').count())
    }
}

impl Overlay {
    /// The absolute path of an existing file, with every link resolved.
    pub fn realpath(&mut self, path: &Path) -> Result<PathBuf, Errno> {
        let slot = self.locate(path, Follow::Yes)?;
        self.occupant(&slot)?;
        Ok(slot.path)
    }

    /// The places that `path` names now: one, or two if it is a symbolic link. It need not exist.
    pub fn places(&mut self, path: &Path) -> (Place, Option<Place>) {
        let own = self.place(path, Follow::No);
        let is_link = own.inode.is_some_and(|id| self.inode(id).stat.kind == FileKind::Symlink);
        (own, is_link.then(|| self.place(path, Follow::Yes)))
    }

    fn place(&mut self, path: &Path, follow: Follow) -> Place {
        if let Ok(slot) = self.locate(path, follow) {
            return Place { path: slot.path, inode: slot.inode };
        }
        let reachable = path.ancestors().skip(1).find_map(|above| Some((above, self.locate(above, Follow::Yes).ok()?)));
        let (above, mut resolved) =
            reachable.map_or_else(|| (Path::new(""), self.cwd().to_owned()), |(above, slot)| (above, slot.path));
        resolved.extend(path.strip_prefix(above).unwrap_or(path));
        Place { path: resolved, inode: None }
    }

    pub(super) fn find(&mut self, path: &Path, follow: Follow) -> Result<InodeId, Errno> {
        let slash_follows = path.as_os_str().as_bytes().ends_with(b"/");
        let slot = self.locate(path, if slash_follows { Follow::Yes } else { follow })?;
        self.occupant(&slot)
    }

    pub(super) fn occupant(&self, slot: &Slot) -> Result<InodeId, Errno> {
        let id = slot.inode.ok_or(Errno::ENOENT)?;
        if slot.trailing_slash && !self.inode(id).is_directory() { Err(Errno::ENOTDIR) } else { Ok(id) }
    }

    pub(super) fn locate(&mut self, path: &Path, follow: Follow) -> Result<Slot, Errno> {
        match path.as_os_str().len() {
            0 => return Err(Errno::ENOENT),
            length if length > MAX_PATH => return Err(Errno::ENAMETOOLONG),
            _ => {}
        }
        let joined;
        let absolute = if path.is_absolute() {
            path
        } else {
            joined = self.cwd().join(path);
            &joined
        };
        let mut resolved = PathBuf::with_capacity(absolute.as_os_str().len());
        resolved.push("/");
        let mut slot =
            Slot { directory: ROOT, inode: Some(ROOT), path: resolved, ending: Ending::Root, trailing_slash: false };
        self.walk(&mut slot, absolute.as_os_str().as_bytes(), follow, &mut 0)?;
        Ok(slot)
    }

    /// Moves `slot` along `path`.
    fn walk(&mut self, slot: &mut Slot, path: &[u8], follow: Follow, links_followed: &mut u32) -> Result<(), Errno> {
        if path.starts_with(b"/") {
            (slot.directory, slot.inode, slot.ending) = (ROOT, Some(ROOT), Ending::Root);
            slot.path.push("/");
        }
        let mut names = path.split(|&byte| byte == b'/').filter(|name| !name.is_empty()).peekable();
        while let Some(name) = names.next() {
            self.step(slot, name)?;
            let Some(link) = slot.inode.filter(|&id| self.inode(id).stat.kind == FileKind::Symlink) else { continue };
            if follow == Follow::No && names.peek().is_none() {
                break;
            }
            *links_followed += 1;
            if *links_followed > MAX_LINKS_FOLLOWED {
                return Err(Errno::ELOOP);
            }
            self.load(link)?;
            let target = self.inode(link).target()?;
            slot.inode = Some(slot.directory);
            slot.path.pop();
            self.walk(slot, &target, Follow::Yes, links_followed)?;
        }
        slot.trailing_slash |= path.ends_with(b"/");
        Ok(())
    }

    fn step(&mut self, slot: &mut Slot, name: &[u8]) -> Result<(), Errno> {
        let directory = slot.inode.ok_or(Errno::ENOENT)?;
        let Body::Directory(listing) = &self.inode(directory).body else { return Err(Errno::ENOTDIR) };
        self.permit(directory, Access::EXECUTE)?;
        slot.trailing_slash = false;
        match name {
            b"." => slot.ending = Ending::Dot,
            b".." => {
                (slot.inode, slot.ending) = (Some(listing.parent), Ending::DotDot);
                slot.path.pop();
            }
            _ if name.len() > MAX_NAME => return Err(Errno::ENAMETOOLONG),
            _ => {
                let name = OsStr::from_bytes(name);
                (slot.directory, slot.inode, slot.ending) = (directory, self.child(directory, name)?, Ending::Name);
                slot.path.push(name);
            }
        }
        Ok(())
    }

    pub(super) fn child(&mut self, directory: InodeId, name: &OsStr) -> Result<Option<InodeId>, Errno> {
        let inode = self.inode(directory);
        if let Body::Directory(listing) = &inode.body
            && let Some(&known) = listing.entries.get(name)
        {
            return Ok(known);
        }
        inode.origin.iter().for_each(|origin| self.tree.disk.note(Seen::Entry, || origin.path.join(name)));
        let entry = match inode.origin.as_ref().map(|origin| origin.child(name)) {
            None | Some(Err(Errno::ENOENT)) => return Ok(None),
            Some(found) => found?,
        };
        let id = InodeId(self.tree.inodes.len());
        let stat = self.tree.epoch.map_or(entry.stat, |epoch| before_epoch(entry.stat, epoch));
        self.tree.inodes.push(Arc::new(Inode { stat, ..Inode::from_disk(entry, directory) }));
        if let Body::Directory(listing) = &mut self.inode_mut(directory).body {
            listing.entries.insert(name.to_owned(), Some(id));
        }
        Ok(Some(id))
    }

    /// Everything in a directory, sorted by the bytes of the names.
    pub(super) fn children(&mut self, directory: InodeId) -> Result<Vec<(OsString, InodeId)>, Errno> {
        if let Some(origin) = self.inode(directory).origin.clone().filter(|_| self.inode(directory).is_directory()) {
            self.tree.disk.note(Seen::Listing, || origin.path.clone());
            for name in origin.listing()? {
                self.child(directory, name)?;
            }
        }
        let Body::Directory(listing) = &self.inode(directory).body else { return Err(Errno::ENOTDIR) };
        Ok(listing.entries.iter().filter_map(|(name, &id)| Some((name.clone(), id?))).collect())
    }
}
