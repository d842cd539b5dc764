//! Finds the files to test, the runner of each, and which of them that runner loads into one process.

#![expect(clippy::disallowed_methods, reason = "no run has begun, and each will read the files through the world")]

mod discover;
mod finder;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use everytick_explore::report::count;
use everytick_project::{Installed, Runner, TestCommand};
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
    /// Which runners were chosen, in lines for the user.
    pub fn describe(&self) -> Vec<String> {
        let mut runners: Vec<(String, u64)> = Vec::new();
        for FileGroup { files, command, package, .. } in self.groups.iter().map(|group| &**group) {
            let name = match (command.runner, package) {
                _ if everytick_subject::is_page(&files[0]) => "the browser host".to_owned(),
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

pub(crate) fn absolute(folder: &Path, path: &Path) -> PathBuf {
    folder.join(path).clean()
}
