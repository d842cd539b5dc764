//! The files on the real disk that this process has read, so that a command never writes its output over one.

#![expect(clippy::disallowed_methods, reason = "only the real disk knows which paths are one file")]

use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashSet;

/// A device and an inode.
type FileId = (u64, u64);

static READ: OnceLock<Mutex<FxHashSet<FileId>>> = OnceLock::new();

/// Until this is called, nothing is noted.
pub fn start_noting() {
    READ.get_or_init(Mutex::default);
}

pub(crate) fn note(path: &Path) {
    if let Some(mut read) = lock() {
        read.extend(identity(path));
    }
}

/// Under any of its names.
pub fn was_read(path: &Path) -> bool {
    lock().is_some_and(|read| identity(path).is_some_and(|file| read.contains(&file)))
}

/// Reads an earlier output, to check it or to add to it. That does not make it an input.
pub fn read_earlier_output(path: &Path) -> std::io::Result<Vec<u8>> {
    std::fs::read(path)
}

/// False unless both exist.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    identity(one).is_some_and(|file| Some(file) == identity(other))
}

fn lock() -> Option<MutexGuard<'static, FxHashSet<FileId>>> {
    Some(READ.get()?.lock().unwrap_or_else(PoisonError::into_inner))
}

fn identity(path: &Path) -> Option<FileId> {
    std::fs::metadata(path).ok().map(|metadata| (metadata.dev(), metadata.ino()))
}
