//! Finds test files as `node --test` does, and pages that are named like them.

#![expect(clippy::disallowed_methods, reason = "no run has begun, and each will read the files through the world")]

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::glob::{self, Segment};

const SCRIPTS: [&str; 6] = ["js", "cjs", "mjs", "ts", "cts", "mts"];

#[derive(Clone, Serialize, Deserialize)]
pub struct TestFile {
    pub(crate) path: PathBuf,
    /// It is not named like a test, so it counts only if it declares some.
    pub(crate) may_be_no_test: bool,
}

/// Each of `paths` is a file, a folder or a glob pattern. With none, the current folder is searched.
pub fn find_files(paths: &[PathBuf]) -> Result<Vec<TestFile>, String> {
    let mut found = BTreeMap::new();
    for path in paths {
        let (files, may_be_no_test) = match path {
            _ if path.is_dir() => {
                let (tests, others): (Vec<_>, _) = files_in(path)?.into_iter().partition(|file| is_usual_test(file));
                let scripts = || others.into_iter().filter(|file| is_script(file)).collect();
                if tests.is_empty() { (scripts(), true) } else { (tests, false) }
            }
            _ if path.exists() => (vec![path.clone()], false),
            _ => (by_pattern(&path.to_string_lossy())?, false),
        };
        if files.is_empty() {
            return Err(format!("there is no test file at {}. Check the path.", path.display()));
        }
        files.iter().for_each(|file| *found.entry(plain(file)).or_insert(true) &= may_be_no_test);
    }
    if paths.is_empty() {
        let tests = files_in(Path::new("."))?.into_iter().filter(|file| is_usual_test(file));
        found.extend(tests.map(|file| (plain(&file), false)));
    }
    if found.is_empty() {
        let advice =
            "Name them, or call them as `node --test` expects: *.test.js, test-*.js, or any script in a test folder";
        return Err(format!("there are no test files in this folder. {advice}."));
    }
    Ok(found.into_iter().map(|(path, may_be_no_test)| TestFile { path, may_be_no_test }).collect())
}

fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|end| SCRIPTS.iter().any(|script| end == *script))
}

fn is_usual_test(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_named = stem.starts_with("test-")
        || stem.strip_suffix("test").is_some_and(|start| start.is_empty() || start.ends_with(['.', '_', '-']));
    let is_in_test_folder = path.parent().is_some_and(|folder| folder.iter().any(|name| name == "test"));
    if is_script(path) { is_named || is_in_test_folder } else { is_named && everytick_subject::is_page(path) }
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let mut files = Vec::new();
    walk(folder, &[Segment::Globstar], &mut files)?;
    Ok(files)
}

fn by_pattern(pattern: &str) -> Result<Vec<PathBuf>, String> {
    let mut files = Vec::new();
    let start = Path::new(if pattern.starts_with('/') { "/" } else { "." });
    for segments in
        glob::parse(pattern).map_err(|fault| format!("{pattern} is not a file, and as a pattern {fault}."))?
    {
        // A pattern such as `test/**` also meets fixtures.
        let is_open = matches!(segments.last(), Some(Segment::Globstar));
        let first = files.len();
        walk(start, &segments, &mut files)?;
        files.extract_if(first.., |file| is_open && !is_script(file) && !is_usual_test(file)).for_each(drop);
    }
    Ok(files)
}

/// Adds the files that `segments` lead to from `path`. Wildcards pass over `node_modules`.
fn walk(path: &Path, segments: &[Segment], files: &mut Vec<PathBuf>) -> Result<(), String> {
    let Some((segment, rest)) = segments.split_first() else {
        let is_declaration = is_script(path) && path.with_extension("").extension().is_some_and(|end| end == "d");
        let is_typescript = path.to_string_lossy().ends_with("ts");
        files.extend((path.is_file() && !(is_declaration && is_typescript)).then(|| path.to_owned()));
        return Ok(());
    };
    match segment {
        Segment::Literal(name) => walk(&path.join(name), rest, files)?,
        Segment::Wildcard(tokens) => {
            for (name, _) in entries(path)?.iter().filter(|(name, _)| glob::is_match(tokens, &name.to_string_lossy())) {
                walk(&path.join(name), rest, files)?;
            }
        }
        Segment::Globstar => {
            walk(path, rest, files)?;
            for (name, is_folder) in entries(path)?.iter().filter(|(name, _)| !name.to_string_lossy().starts_with('.'))
            {
                if *is_folder || rest.is_empty() {
                    walk(&path.join(name), if *is_folder { segments } else { rest }, files)?;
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

fn plain(path: &Path) -> PathBuf {
    path.components().filter(|component| *component != Component::CurDir).collect()
}
