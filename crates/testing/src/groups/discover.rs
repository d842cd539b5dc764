//! Finds test files as `node --test` does, and pages that are named like them.

use std::path::{Path, PathBuf};

use everytick_project::matching_paths;
use everytick_subject::{INDEX, is_scenario};

const SCRIPTS: [&str; 6] = ["js", "cjs", "mjs", "ts", "cts", "mts"];

pub(super) struct TestFile {
    pub path: PathBuf,
    /// It is not named like a test, so it counts only if it declares some.
    pub may_be_no_test: bool,
}

/// The files that are named like tests, below `folder`.
pub(super) fn usual_tests(folder: &Path) -> Result<Vec<TestFile>, String> {
    let is_test = |file: &PathBuf| is_test_in(folder, file);
    Ok(files_at(folder, "**")?
        .into_iter()
        .filter(is_test)
        .map(|path| TestFile { path, may_be_no_test: false })
        .collect())
}

/// `path` is a file, a folder or a glob pattern, and starts at `folder`.
pub(super) fn tests_at(folder: &Path, path: &Path) -> Result<Vec<TestFile>, String> {
    let (whole, pattern) = (super::absolute(folder, path), path.to_string_lossy());
    let is_test = |file: &PathBuf| is_test_in(folder, file);
    let (files, may_be_no_test) = if whole.is_dir() {
        let (tests, others): (Vec<_>, _) = files_at(&whole, "**")?.into_iter().partition(is_test);
        let scripts = || others.into_iter().filter(|file| is_script(file)).collect();
        if tests.is_empty() { (scripts(), true) } else { (tests, false) }
    } else if whole.exists() {
        (vec![whole], false)
    } else {
        // A pattern such as `test/**` also meets fixtures.
        let is_meant = |file: &PathBuf| !pattern.ends_with("**") || is_script(file) || is_test(file);
        (files_at(folder, &pattern)?.iter().map(|file| super::absolute(folder, file)).filter(is_meant).collect(), false)
    };
    Ok(files.into_iter().map(|path| TestFile { path, may_be_no_test }).collect())
}

/// Whether `path` is the folder of a built app: it has an index, and nothing that is named like a test.
pub(super) fn is_app(folder: &Path, path: &Path) -> bool {
    let whole = super::absolute(folder, path);
    let is_spec =
        |file: &Path| file.file_stem().is_some_and(|stem| stem.to_string_lossy().to_lowercase().ends_with("spec"));
    let is_test = |file: &PathBuf| is_test_in(folder, file) || is_spec(file);
    whole.join(INDEX).is_file()
        && !whole.join("package.json").exists()
        && files_at(&whole, "**").is_ok_and(|files| !files.iter().any(is_test))
}

fn files_at(folder: &Path, pattern: &str) -> Result<Vec<PathBuf>, String> {
    let is_declaration =
        |path: &Path| [".d.ts", ".d.cts", ".d.mts"].iter().any(|end| path.to_string_lossy().ends_with(end));
    Ok(matching_paths(folder, pattern)?.into_iter().filter(|path| path.is_file() && !is_declaration(path)).collect())
}

fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|end| SCRIPTS.iter().any(|script| end == *script))
}

/// A scenario is a test of its own if it names its app. It is not parsed, so that a malformed one gets its error.
fn is_test_in(folder: &Path, file: &Path) -> bool {
    let names_app = || std::fs::read(file).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains("\"app\":"));
    is_usual_test(file.strip_prefix(folder).unwrap_or(file)) || is_scenario(file) && names_app()
}

/// Whether a file or folder that has been found runs in the browser host.
pub(crate) fn is_page(path: &Path) -> bool {
    everytick_subject::is_page(path) || is_scenario(path) || path.is_dir()
}

fn is_usual_test(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_named = stem.starts_with("test-")
        || stem.strip_suffix("test").is_some_and(|start| start.is_empty() || start.ends_with(['.', '_', '-']));
    let is_in_test_folder = path.parent().is_some_and(|folder| folder.iter().any(|name| name == "test"));
    if is_script(path) { is_named || is_in_test_folder } else { is_named && everytick_subject::is_page(path) }
}
