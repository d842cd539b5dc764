//! A pipe that is named in the place of a file, as by a shell's `<(...)`.

use std::collections::BTreeMap;
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// The whole contents of a pipe, cached since it can be read only once. None if `path` is not a readable pipe.
pub fn read_pipe(path: &Path) -> Option<Vec<u8>> {
    static READ: Mutex<BTreeMap<PathBuf, Option<Vec<u8>>>> = Mutex::new(BTreeMap::new());
    std::fs::metadata(path).ok().filter(|found| found.file_type().is_fifo())?;
    crate::lock(&READ).entry(path.to_owned()).or_insert_with(|| std::fs::read(path).ok()).clone()
}
