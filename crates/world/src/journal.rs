//! What simulated runs have seen of the real disk, so that a result can be kept for as long as all of that holds.

use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::disk::DiskEntry;
use crate::hash::{continue_hash, stable_hash};
use crate::{Disk, lock};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Seen {
    /// Whether the path exists, with its kind and its permissions.
    Entry,
    Contents,
    Listing,
    /// A file's size and the time of its last change.
    Stat,
}

pub(crate) type Journal = Arc<Mutex<FxHashSet<(PathBuf, Seen)>>>;

impl Disk {
    /// The hash of anything that does not exist.
    pub const ABSENT: u64 = 0;

    #[must_use]
    pub fn with_journal(self) -> Disk {
        Disk { journal: Some(Journal::default()), ..self }
    }

    pub(crate) fn note(&self, seen: Seen, path: impl FnOnce() -> PathBuf) {
        if let Some(journal) = &self.journal {
            lock(journal).insert((path(), seen));
        }
    }

    /// What was seen since the last call. The paths are absolute, and free of links.
    pub fn take_journal(&self) -> FxHashSet<(PathBuf, Seen)> {
        self.journal.as_ref().map(|journal| std::mem::take(&mut *lock(journal))).unwrap_or_default()
    }

    /// Of what this disk has given for the path, or would give.
    pub fn hash_of(&self, path: &Path, seen: Seen) -> u64 {
        let mut names = path.components().filter(|component| matches!(component, Component::Normal(_)));
        let entry = names.try_fold(self.root.clone(), |folder, name| folder.child(name.as_os_str()));
        entry.map_or(Disk::ABSENT, |entry| hash_of(&entry, seen))
    }
}

fn hash_of(entry: &DiskEntry, seen: Seen) -> u64 {
    match seen {
        Seen::Entry => entry.stat.mode().into(),
        Seen::Contents => entry.hash(),
        Seen::Listing => {
            let hashes = entry.listing().unwrap_or_default().iter().map(|name| stable_hash(name.as_bytes()));
            hashes.fold(1, u64::wrapping_add)
        }
        Seen::Stat => continue_hash(entry.stat.modified.to_bits(), &entry.stat.size.to_le_bytes()),
    }
}
