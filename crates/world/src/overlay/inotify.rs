//! Linux's inotify: which changes are watched, and the events that have not been read.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::inode::{Body, InodeId};
use super::lookup::{Follow, Slot};
use super::{Access, Overlay};
use crate::Errno;

/// An instance of inotify, by a number that its caller chooses.
pub type InotifyId = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    Create,
    Delete,
    MovedFrom,
    MovedTo,
    MoveSelf,
    DeleteSelf,
    /// The watch has ended with its file.
    Ignored,
    Modify,
    Attrib,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FileEvent {
    pub watch: u32,
    pub change: Change,
    pub is_directory: bool,
    /// None if the watched file itself has changed.
    pub name: Option<OsString>,
}

impl FileEvent {
    /// Whether libuv calls it `rename`, and not `change`.
    pub fn is_rename(&self) -> bool {
        self.is_directory || !matches!(self.change, Change::Modify | Change::Attrib)
    }
}

#[derive(Clone, Default)]
pub(super) struct Inotify {
    watches: Vec<Watch>,
    last_watch: u32,
    unread: Vec<(InotifyId, FileEvent)>,
    /// The instances that have become readable, and have not been told.
    woken: Vec<InotifyId>,
}

#[derive(Clone, Copy)]
struct Watch {
    number: u32,
    instance: InotifyId,
    inode: InodeId,
}

impl Inotify {
    /// An event that is the same as the last unread one is merged with it.
    fn report(&mut self, inode: InodeId, change: Change, is_directory: bool, name: Option<&OsStr>) {
        for &Watch { number, instance, .. } in self.watches.iter().filter(|watch| watch.inode == inode) {
            let event = FileEvent { watch: number, change, is_directory, name: name.map(OsStr::to_owned) };
            match self.unread.iter().rfind(|(reader, _)| *reader == instance) {
                Some((_, last)) if *last == event => continue,
                Some(_) => {}
                None => self.woken.push(instance),
            }
            self.unread.push((instance, event));
        }
    }
}

impl Overlay {
    /// An instance has one watch for each file, however often it asks.
    pub fn watch(&mut self, instance: InotifyId, path: &Path) -> Result<u32, Errno> {
        let inode = self.find(path, Follow::Yes)?;
        self.permit(inode, Access::READ)?;
        let Inotify { watches, last_watch, .. } = &mut self.tree.inotify;
        if let Some(known) = watches.iter().find(|watch| (watch.instance, watch.inode) == (instance, inode)) {
            return Ok(known.number);
        }
        *last_watch += 1;
        watches.push(Watch { number: *last_watch, instance, inode });
        Ok(*last_watch)
    }

    pub fn unwatch(&mut self, number: u32) {
        self.tree.inotify.watches.retain(|watch| watch.number != number);
    }

    pub fn has_watches(&self) -> bool {
        !self.tree.inotify.watches.is_empty()
    }

    pub fn read_events(&mut self, instance: InotifyId) -> Vec<FileEvent> {
        self.tree.inotify.unread.extract_if(.., |(reader, _)| *reader == instance).map(|(_, event)| event).collect()
    }

    /// The instances that have become readable since the last call.
    pub fn take_woken(&mut self) -> Vec<InotifyId> {
        std::mem::take(&mut self.tree.inotify.woken)
    }

    /// A name has come or gone.
    pub(super) fn report_name(&mut self, slot: &Slot, id: InodeId, change: Change) {
        let is_directory = self.inode(id).is_directory();
        self.tree.inotify.report(slot.directory, change, is_directory, Some(slot.name()));
    }

    pub(super) fn report_to_self(&mut self, id: InodeId, change: Change) {
        self.tree.inotify.report(id, change, false, None);
    }

    /// A file's bytes or attributes have changed, which its directory hears of first.
    pub(super) fn report_change(&mut self, id: InodeId, change: Change) {
        let is_directory = self.inode(id).is_directory();
        let name_in = |directory: InodeId| match &self.inode(directory).body {
            Body::Directory(listing) => {
                listing.entries.iter().find(|(_, entry)| **entry == Some(id)).map(|(name, _)| (directory, name.clone()))
            }
            _ => None,
        };
        if let Some((directory, name)) = self.tree.inotify.watches.iter().find_map(|watch| name_in(watch.inode)) {
            self.tree.inotify.report(directory, change, is_directory, Some(&name));
        }
        self.tree.inotify.report(id, change, is_directory, None);
    }

    /// A file has lost a name, or has been closed. Its watches end once it has neither names nor descriptors.
    pub(super) fn report_if_gone(&mut self, id: InodeId) {
        if self.inode(id).stat.links == 0 && self.inode(id).opened == 0 {
            self.report_to_self(id, Change::DeleteSelf);
            self.report_to_self(id, Change::Ignored);
            self.tree.inotify.watches.retain(|watch| watch.inode != id);
        }
    }
}
