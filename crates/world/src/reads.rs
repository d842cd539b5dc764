//! The files on the real disk that this process has read, so that a command never writes its output over one.

#![expect(clippy::disallowed_methods, reason = "only the real disk knows which paths are one file")]

use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::{Mutex, OnceLock};

use rustc_hash::FxHashSet;

use crate::lock;

/// A device and an inode.
type FileId = (u64, u64);

static READ: OnceLock<Mutex<FxHashSet<FileId>>> = OnceLock::new();

/// Reads are tracked only after this call.
pub fn start_tracking() {
    READ.get_or_init(Mutex::default);
}

pub(crate) fn track(path: &Path) {
    if let Some(read) = READ.get() {
        lock(read).extend(identity(path));
    }
}

/// Whether the file has been read, under any of its names.
pub fn was_read(path: &Path) -> bool {
    READ.get().is_some_and(|read| identity(path).is_some_and(|file| lock(read).contains(&file)))
}

/// Reads an earlier output, to check it or to add to it. That does not make it an input.
pub fn read_earlier_output(path: &Path) -> std::io::Result<Vec<u8>> {
    std::fs::read(path)
}

/// False unless both exist.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    identity(one).is_some_and(|file| Some(file) == identity(other))
}

fn identity(path: &Path) -> Option<FileId> {
    std::fs::metadata(path).ok().map(|metadata| (metadata.dev(), metadata.ino()))
}
