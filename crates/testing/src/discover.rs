//! Finds test files as `node --test` does, and pages that are named like them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};
use walkdir::{DirEntry, WalkDir};

const NAMED_AS_TESTS: &str = "**/{test,test-*,*.test,*-test,*_test}.{js,cjs,mjs,ts,cts,mts,html,htm}";
const IN_TEST_FOLDER: &str = "**/test/**/*.{js,cjs,mjs,ts,cts,mts}";
const SCRIPTS: &str = "**/*.{js,cjs,mjs,ts,cts,mts}";
const DECLARATIONS: &str = "**/*.d.{ts,cts,mts}";

/// Each of `paths` is a file, a folder or a glob pattern. With none, the current folder is searched.
pub fn find_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, String> {
    let mut found = BTreeSet::new();
    for path in paths {
        let files = match path {
            _ if path.is_dir() => Some(usual_tests(path)?)
                .filter(|files| !files.is_empty())
                .map_or_else(|| matching(path, &[SCRIPTS]), Ok)?,
            _ if path.exists() => vec![plain(path)],
            _ => by_pattern(&plain(path))?,
        };
        if files.is_empty() {
            return Err(format!("there is no test file at {}. Check the path.", path.display()));
        }
        found.extend(files);
    }
    if paths.is_empty() {
        found.extend(usual_tests(Path::new("."))?);
    }
    if found.is_empty() {
        let advice =
            "Name them, or call them as `node --test` expects: *.test.js, test-*.js, or any script in a test folder";
        return Err(format!("there are no test files in this folder. {advice}."));
    }
    Ok(found.into_iter().collect())
}

fn usual_tests(folder: &Path) -> Result<Vec<PathBuf>, String> {
    matching(folder, &[NAMED_AS_TESTS, IN_TEST_FOLDER])
}

fn by_pattern(pattern: &Path) -> Result<Vec<PathBuf>, String> {
    let is_literal = |folder: &&Path| !folder.to_string_lossy().contains(['*', '?', '[', '{']);
    let folder = Path::new(".").join(pattern.ancestors().skip(1).find(is_literal).unwrap_or(Path::new("")));
    if folder.is_dir() { matching(&folder, &[&pattern.to_string_lossy()]) } else { Ok(Vec::new()) }
}

fn matching(folder: &Path, patterns: &[&str]) -> Result<Vec<PathBuf>, String> {
    let wanted = patterns.iter().copied().map(matcher).collect::<Result<Vec<_>, _>>()?;
    let declarations = matcher(DECLARATIONS)?;
    let is_searched = |entry: &DirEntry| {
        entry.depth() == 0
            || entry.file_name() != "node_modules" && !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).into_iter().filter_entry(is_searched) {
        let path =
            plain(entry.map_err(|error| format!("cannot look for tests: {error}. Name the test files."))?.path());
        if wanted.iter().any(|glob| glob.is_match(&path)) && !declarations.is_match(&path) && path.is_file() {
            files.push(path);
        }
    }
    Ok(files)
}

fn matcher(pattern: &str) -> Result<GlobMatcher, String> {
    let glob = GlobBuilder::new(pattern).literal_separator(true).build();
    Ok(glob.map_err(|error| format!("{error}. Check the pattern."))?.compile_matcher())
}

fn plain(path: &Path) -> PathBuf {
    path.strip_prefix(".").unwrap_or(path).to_owned()
}
