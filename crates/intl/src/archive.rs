//! The files of ICU's data that `build/main.rs` keeps.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

static FILES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/files.bin"));

/// Each file's name and where it ends. A table of slices would have to be relocated at every start of the program.
static INDEX: &str = include_str!(concat!(env!("OUT_DIR"), "/index.txt"));

static BY_NAME: LazyLock<FxHashMap<&str, &[u8]>> = LazyLock::new(|| {
    let mut start = 0;
    let ends = INDEX.lines().filter_map(|line| line.split_once(' '));
    ends.map(|(name, end)| {
        let end = end.parse().expect("the build script wrote a number");
        (name, &FILES[std::mem::replace(&mut start, end)..end])
    })
    .collect()
});

/// A file such as `unit/de.res`, without its header.
pub(crate) fn file(name: &str) -> Option<&'static [u8]> {
    BY_NAME.get(name).copied()
}
