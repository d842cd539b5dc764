//! Watching real files.

use std::ffi::OsString;
use std::path::Path;

use notify::event::{EventKind, ModifyKind, RenameMode};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::Errno;

/// It watches until it is dropped.
pub struct FileWatcher(#[expect(dead_code, reason = "it is held for its drop")] RecommendedWatcher);

impl FileWatcher {
    /// `deliver` is called on another thread, with whether libuv would call the event `rename`, and the file's name.
    pub fn new(path: &Path, deliver: impl Fn(bool, OsString) + Send + 'static) -> Result<FileWatcher, Errno> {
        std::fs::metadata(path)?;
        let on_event = move |event: notify::Result<notify::Event>| {
            let Ok(notify::Event { kind, paths, .. }) = event else { return };
            let is_rename = match kind {
                // A rename has been reported by each of its ends already.
                EventKind::Access(_) | EventKind::Modify(ModifyKind::Name(RenameMode::Both)) => return,
                EventKind::Modify(kind) => matches!(kind, ModifyKind::Name(_)),
                _ => true,
            };
            paths.iter().filter_map(|path| path.file_name()).for_each(|name| deliver(is_rename, name.to_owned()));
        };
        let errno = |error: notify::Error| match error.kind {
            notify::ErrorKind::Io(error) => Errno::from(error),
            _ => Errno::ENOSPC,
        };
        let mut watcher = notify::recommended_watcher(on_event).map_err(errno)?;
        watcher.watch(path, RecursiveMode::NonRecursive).map_err(errno)?;
        Ok(FileWatcher(watcher))
    }
}
