use std::collections::BTreeMap;
use std::ffi::OsString;
use std::sync::Arc;

use crate::disk::{Device, DiskEntry};
use crate::{FileKind, Stat};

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
    Shared(Arc<[u8]>),
    /// Bytes that this run wrote.
    Own(Vec<u8>),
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

    pub fn bytes(&self) -> &[u8] {
        match &self.body {
            Body::Shared(bytes) => bytes,
            Body::Own(bytes) => bytes,
            _ => &[],
        }
    }

    /// Changes the bytes of a loaded file, first copying them if they are still the disk's.
    pub fn edit(&mut self, now: f64, change: impl FnOnce(&mut Vec<u8>)) {
        if !matches!(self.body, Body::Own(_)) {
            self.body = Body::Own(self.bytes().to_vec());
        }
        if let Body::Own(bytes) = &mut self.body {
            change(bytes);
            self.stat.size = bytes.len() as u64;
        }
        self.touch(now);
    }

    pub fn touch(&mut self, now: f64) {
        self.stat.modified = now;
        self.stat.changed = now;
    }

    /// Frees the bytes of a file that neither a name nor a descriptor leads to.
    pub fn free_if_unreachable(&mut self) {
        if self.stat.links == 0 && self.opened == 0 && !self.is_directory() {
            self.body = Body::Own(Vec::new());
        }
    }
}
