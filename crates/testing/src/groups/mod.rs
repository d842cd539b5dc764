//! Finds the files to test, the runner of each, and which of them that runner loads into one process.

#![expect(clippy::disallowed_methods, reason = "no run has begun, and each will read the files through the world")]

mod discover;
mod finder;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use discover::is_page;
use everytick_explore::Regex;
use everytick_explore::report::count;
use everytick_project::{Installed, Runner, TestCommand, matching_paths};
pub use finder::find;
use path_clean::PathClean;
use serde::{Deserialize, Serialize};

use crate::plan::{Mode, Selection, TestId};
use crate::side::Side;

/// The files that a runner loads into one process: all of them under Mocha, and one under most others.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct FileGroup {
    /// As the user would type them.
    pub files: Vec<PathBuf>,
    /// With the flags and the environment that the runner's config adds.
    pub command: TestCommand,
    /// The runner's. For a page it is Mocha's, which only a page with `describe` and `it` needs.
    pub package: Option<Installed>,
    pub why_not_installed: Option<String>,
    /// The number of its side process.
    pub side: usize,
    /// Which of the runner's configs applies, in the terms of its adapter.
    pub project: serde_json::Value,
    /// Set if one of its files is in another group too.
    pub label: Option<String>,
    /// The paths that give this group again, if it has several files.
    pub with: Vec<PathBuf>,
    /// Its file is not named like a test, so it counts only if it declares some.
    pub may_be_no_test: bool,
    /// Its runner runs it at the same time as the other groups of its command.
    pub is_parallel: bool,
    /// Its runner takes its tests in a random order.
    pub is_shuffled: bool,
}

#[derive(Default)]
pub struct Found {
    pub(crate) groups: Vec<Arc<FileGroup>>,
    pub(crate) sides: Vec<Arc<Side>>,
    /// The other commands of the `test` script.
    passed_over: Vec<String>,
    pub(crate) excluded_names: Vec<Regex>,
}

impl FileGroup {
    /// A file with no project around it, such as a page or a plain script.
    pub fn of_file(path: PathBuf, folder: &Path) -> FileGroup {
        let (arguments, node_flags, environment, launcher) = Default::default();
        let (runner, folder) = (Runner::Node, folder.to_owned());
        let command = TestCommand { runner, folder, arguments, node_flags, environment, launcher };
        let (package, why_not_installed, side, project, label, with, may_be_no_test) = Default::default();
        let (files, is_parallel, is_shuffled) = (vec![path], false, false);
        FileGroup {
            files,
            command,
            package,
            why_not_installed,
            side,
            project,
            label,
            with,
            may_be_no_test,
            is_parallel,
            is_shuffled,
        }
    }

    /// Adds the Mocha that a page would use.
    pub fn into_page(self) -> FileGroup {
        let installed = TestCommand { runner: Runner::Mocha, ..self.command.clone() }.installed();
        FileGroup { package: installed.clone().ok().flatten(), why_not_installed: installed.err(), ..self }
    }

    pub fn select(&self, cwd: &Path, mode: Mode, test: Option<TestId>) -> Selection {
        let files = self.files.iter().map(|file| absolute(cwd, file)).collect();
        Selection { files, mode, test, ..Selection::default() }
    }
}

impl Found {
    /// Each of `patterns` is a path or a glob pattern if that leads to a test file, and else a pattern for names.
    pub fn exclude(&mut self, patterns: &[String], cwd: &Path) -> Result<(), String> {
        let all = Vec::from_iter(self.groups.iter().flat_map(|group| &group.files).map(|file| absolute(cwd, file)));
        let mut excluded = Vec::new();
        for pattern in patterns {
            let paths = paths_at(cwd, pattern);
            match (all.iter().any(|file| paths.iter().any(|path| file.starts_with(path))), Regex::new(pattern)) {
                (true, _) => excluded.extend(paths),
                (false, Ok(name)) => self.excluded_names.push(name),
                (false, Err(_)) if pattern.contains('*') => {}
                (false, Err(error)) => {
                    return Err(format!(
                        "--exclude {pattern} is no test file and no regular expression: {error}. Check it."
                    ));
                }
            }
        }
        for group in self.groups.iter_mut().map(Arc::make_mut) {
            let count = group.files.len();
            group.files.retain(|file| !excluded.iter().any(|path| absolute(cwd, file).starts_with(path)));
            if group.files.len() < count {
                group.with.clone_from(&group.files);
            }
        }
        self.groups.retain(|group| !group.files.is_empty());
        if self.groups.is_empty() {
            Err("--exclude leaves no test file. Check its patterns.".to_owned())
        } else {
            Ok(())
        }
    }

    /// Which runners were chosen, in lines for the user.
    pub fn describe(&self) -> Vec<String> {
        let mut runners: Vec<(String, u64)> = Vec::new();
        for FileGroup { files, command, package, .. } in self.groups.iter().map(|group| &**group) {
            let name = match (command.runner, package) {
                _ if is_page(&files[0]) => "the browser host".to_owned(),
                (Runner::Node, _) | (_, None) => command.runner.to_string(),
                (runner, Some(package)) => format!("{runner} {}", package.version),
            };
            match runners.iter_mut().find(|(known, _)| *known == name) {
                Some((_, sum)) => *sum += files.len() as u64,
                None => runners.push((name, files.len() as u64)),
            }
        }
        let runners =
            Vec::from_iter(runners.iter().map(|(name, files)| format!("{} with {name}", count(*files, "file"))));
        let others = Some(self.passed_over.join("`, `")).filter(|list| !list.is_empty());
        let others = others.map(|list| format!("`npm test` also runs `{list}`, which everytick leaves out."));
        [format!("testing {}.", runners.join(", and "))].into_iter().chain(others).collect()
    }
}

/// What a path or a glob pattern leads to.
pub fn paths_at(cwd: &Path, pattern: &str) -> Vec<PathBuf> {
    let own = Some(absolute(cwd, pattern.as_ref())).filter(|path| !pattern.is_empty() && path.exists());
    own.map_or_else(|| matching_paths(cwd, pattern).unwrap_or_default(), |path| vec![path])
}

pub(crate) fn absolute(folder: &Path, path: &Path) -> PathBuf {
    folder.join(path).clean()
}
