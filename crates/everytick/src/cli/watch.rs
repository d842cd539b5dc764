//! For `--watch`: waits until files of the project change.

#![expect(clippy::disallowed_methods, reason = "no run is under way")]

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use everytick_testing::{Changes, matching_paths};

/// Polling needs no watch on each folder, and works in containers and on network drives.
const INTERVAL: Duration = Duration::from_millis(200);

/// The size and the time of each file outside `node_modules` and hidden folders.
#[derive(PartialEq)]
pub struct Stamps(BTreeMap<PathBuf, (u64, Option<SystemTime>)>);

impl Stamps {
    /// `outputs` are left out, since writing them would start the next round.
    pub fn take(folder: &Path, outputs: &[PathBuf]) -> Stamps {
        let paths =
            matching_paths(folder, "**/{*,.*}").unwrap_or_default().into_iter().filter(|path| !outputs.contains(path));
        let stamp = |path: PathBuf| {
            let file = std::fs::metadata(&path).ok().filter(std::fs::Metadata::is_file)?;
            Some((path, (file.len(), file.modified().ok())))
        };
        Stamps(paths.filter_map(stamp).collect())
    }

    /// Waits for a change, and then until the files are still. None after an interruption.
    pub fn next_changes(&mut self, take: &dyn Fn() -> Stamps, interrupted: &AtomicBool) -> Option<Changes> {
        let mut latest = take();
        loop {
            everytick_world::real::pause(INTERVAL);
            let before = std::mem::replace(&mut latest, take());
            if interrupted.load(Ordering::Relaxed) {
                return None;
            } else if latest == before && latest != *self {
                break;
            }
        }
        let (old, new) = (&std::mem::replace(self, latest).0, &self.0);
        let paths =
            BTreeSet::from_iter(old.keys().chain(new.keys()).filter(|path| old.get(*path) != new.get(*path)).cloned());
        let names = paths.iter().filter(|path| old.contains_key(*path) != new.contains_key(*path)).cloned().collect();
        Some(Changes::new(paths, names))
    }
}
