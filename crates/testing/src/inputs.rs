//! What the runs of a group of files depend on: what they saw of the disk, and what the side process told them.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use everytick_loop::Id;
use everytick_world::{Disk, Seen, lock};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::side::Side;

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Source {
    File(PathBuf, Seen),
    /// Asking again covers every config and compiler that the answer has come from.
    Question(Arc<str>),
}

/// With the hash of what it gave.
pub(crate) type Input = (Source, u64);

impl Source {
    pub fn hash(&self, disk: &Disk, side: &Side) -> u64 {
        match self {
            Source::File(path, seen) => disk.hash_of(path, *seen),
            Source::Question(question) => Id(0).with_bytes(side.ask(question).as_bytes()).0,
        }
    }
}

/// A worker's. Its groups share the start of their runner, which is read only once.
pub(crate) struct Journal {
    disk: Disk,
    sources: Mutex<Sources>,
}

#[derive(Default)]
struct Sources {
    new: FxHashSet<Source>,
    of_start: Option<FxHashSet<Source>>,
    /// Those that the parent knows of, for the present group.
    reported: FxHashSet<Source>,
}

impl Journal {
    pub fn new(disk: Option<Disk>) -> Arc<Journal> {
        Arc::new(Journal { disk: disk.unwrap_or_default(), sources: Mutex::default() })
    }

    pub fn note(&self, source: Source) {
        lock(&self.sources).new.insert(source);
    }

    /// The runner has started, and has loaded nothing of the project.
    pub fn note_start(&self) {
        let sources = &mut *lock(&self.sources);
        if sources.of_start.is_none() {
            sources.new.extend(self.disk.take_journal().into_iter().map(|(path, seen)| Source::File(path, seen)));
            sources.of_start = Some(sources.new.union(&sources.reported).cloned().collect());
        }
    }

    pub fn begin_group(&self, shares_start: bool) {
        let sources = &mut *lock(&self.sources);
        let of_start = sources.of_start.take().filter(|_| shares_start);
        *sources = Sources { new: of_start.clone().unwrap_or_default(), of_start, reported: FxHashSet::default() };
    }

    /// What the present group has come to depend on since the last call.
    pub fn take(&self, side: &Side) -> Vec<Input> {
        let Sources { new, reported, .. } = &mut *lock(&self.sources);
        let files = self.disk.take_journal().into_iter().map(|(path, seen)| Source::File(path, seen));
        let unreported = new.drain().chain(files).filter(|source| reported.insert(source.clone()));
        unreported.map(|source| (source.hash(&self.disk, side), source)).map(|(hash, source)| (source, hash)).collect()
    }
}
