//! The files and folders that a glob pattern leads to.

use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use crate::glob::{self, Segment};

/// The files and folders that fit `pattern`, sorted. A relative pattern starts at `folder`.
pub fn matching_paths(folder: &Path, pattern: &str) -> Result<Vec<PathBuf>, String> {
    let mut paths = Vec::new();
    let start = if pattern.starts_with('/') { Path::new("/") } else { folder };
    for segments in
        glob::parse(pattern).map_err(|fault| format!("{pattern} is not a file, and as a pattern {fault}."))?
    {
        walk(start, &segments, &mut paths)?;
    }
    paths.sort();
    paths.dedup();
    Ok(paths)
}

/// What fits any of `patterns`, but none of those that start with `!`.
pub(crate) fn selected_paths(folder: &Path, patterns: &[String]) -> Result<Vec<PathBuf>, String> {
    let (mut included, mut excluded) = (Vec::new(), Vec::new());
    for pattern in patterns {
        match pattern.strip_prefix('!') {
            Some(pattern) => excluded.extend(matching_paths(folder, pattern)?),
            None => included.extend(matching_paths(folder, pattern)?),
        }
    }
    excluded.sort();
    included.retain(|path| excluded.binary_search(path).is_err());
    included.sort();
    included.dedup();
    Ok(included)
}

/// Adds what `segments` lead to from `path`. Wildcards pass over `node_modules`.
fn walk(path: &Path, segments: &[Segment], paths: &mut Vec<PathBuf>) -> Result<(), String> {
    let Some((segment, rest)) = segments.split_first() else {
        paths.extend(path.exists().then(|| plain(path)));
        return Ok(());
    };
    match segment {
        Segment::Literal(name) => walk(&path.join(name), rest, paths)?,
        Segment::Wildcard(tokens) => {
            for (name, _) in entries(path)?.iter().filter(|(name, _)| glob::is_match(tokens, &name.to_string_lossy())) {
                walk(&path.join(name), rest, paths)?;
            }
        }
        Segment::Globstar => {
            walk(path, rest, paths)?;
            for (name, is_folder) in entries(path)?.iter().filter(|(name, _)| !name.to_string_lossy().starts_with('.'))
            {
                if *is_folder || rest.is_empty() {
                    walk(&path.join(name), if *is_folder { segments } else { rest }, paths)?;
                }
            }
        }
    }
    Ok(())
}

/// Each name, and whether it is a folder. A link to one does not count, since it could lead round in a circle.
fn entries(folder: &Path) -> Result<Vec<(PathBuf, bool)>, String> {
    let read = || -> std::io::Result<Vec<(PathBuf, bool)>> {
        let describe = |entry: std::fs::DirEntry| Ok((entry.file_name().into(), entry.file_type()?.is_dir()));
        std::fs::read_dir(folder)?.map(|entry| describe(entry?)).collect()
    };
    match read() {
        Ok(all) => Ok(all.into_iter().filter(|(name, _)| name.as_os_str() != "node_modules").collect()),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(Vec::new()),
        Err(error) => Err(format!("cannot look for tests in {}: {error}. Name the test files.", folder.display())),
    }
}

pub(crate) fn plain(path: &Path) -> PathBuf {
    path.components().filter(|component| *component != Component::CurDir).collect()
}
