use std::collections::BTreeMap;
use std::ffi::OsString;
use std::sync::Arc;

use super::contents::Contents;
use crate::disk::{Device, DiskEntry};
use crate::{Errno, FileKind, Stat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct InodeId(pub usize);

/// A file, apart from its names.
#[derive(Clone)]
pub(super) struct Inode {
    pub stat: Stat,
    pub body: Body,
    /// Where on the disk it came from.
    pub origin: Option<Arc<DiskEntry>>,
    /// How many descriptors refer to it.
    pub opened: u32,
}

#[derive(Clone)]
pub(super) enum Body {
    /// A file or link whose bytes have not been needed yet.
    Unread,
    /// The disk's bytes.
    Shared(Contents),
    /// Bytes that this run wrote.
    Own(Contents),
    Directory(Directory),
    Device(Device),
}

#[derive(Clone)]
pub(super) struct Directory {
    pub parent: InodeId,
    /// The names looked up or changed so far. `None` hides a name that the disk has.
    pub entries: BTreeMap<OsString, Option<InodeId>>,
}

impl Body {
    pub fn empty_directory(parent: InodeId) -> Self {
        Self::Directory(Directory { parent, entries: BTreeMap::new() })
    }
}

impl Inode {
    pub fn from_disk(entry: Arc<DiskEntry>, parent: InodeId) -> Self {
        let body = match entry.stat.kind {
            FileKind::Directory => Body::empty_directory(parent),
            FileKind::CharacterDevice => Device::at(&entry.path).map_or(Body::Unread, Body::Device),
            _ => Body::Unread,
        };
        Self { stat: entry.stat, body, origin: Some(entry), opened: 0 }
    }

    pub fn is_directory(&self) -> bool {
        self.stat.kind == FileKind::Directory
    }

    /// Of a loaded file or link.
    pub fn contents(&self) -> Option<&Contents> {
        if let Body::Shared(contents) | Body::Own(contents) = &self.body { Some(contents) } else { None }
    }

    /// Where a loaded link leads.
    pub fn target(&self) -> Result<Arc<[u8]>, Errno> {
        self.contents().ok_or(Errno::EINVAL)?.whole()
    }

    /// Changes the bytes of a loaded file.
    pub fn edit<T>(&mut self, now: f64, change: impl FnOnce(&mut Contents) -> T) -> T {
        let mut contents = match std::mem::replace(&mut self.body, Body::Unread) {
            Body::Shared(contents) | Body::Own(contents) => contents,
            _ => Contents::default(),
        };
        let result = change(&mut contents);
        (self.stat.size, self.body) = (contents.size(), Body::Own(contents));
        self.touch(now);
        result
    }

    pub fn touch(&mut self, now: f64) {
        self.stat.modified = now;
        self.stat.changed = now;
    }

    /// Frees the bytes of a file that neither a name nor a descriptor leads to.
    pub fn free_if_unreachable(&mut self) {
        if self.stat.links == 0 && self.opened == 0 && !self.is_directory() {
            self.body = Body::Own(Contents::default());
        }
    }
}
