//! The tests that one run has declared, and what became of them.

use std::cell::RefMut;
use std::path::PathBuf;
use std::sync::Arc;

use everytick_loop::Site;
use everytick_runtime::{Diagnostics, State};

use crate::plan::{Mode, Selection, TestId};

/// What the runner has reported in one run.
#[derive(Clone, Default)]
pub(crate) struct Tests {
    /// As JSON, for the adapter.
    pub settings: Arc<str>,
    pub is_page: bool,
    pub known: KnownSelection,
    /// In the order of their declaration.
    pub records: Vec<TestRecord>,
    /// How many tests have begun since the chosen one did.
    pub later_tests: Option<usize>,
    /// How many tasks the run had had when the chosen test ended.
    pub chosen_ended_at: u64,
    /// No test or hook is left to run.
    pub is_runner_done: bool,
    /// What the program found missing before the latest test began.
    pub probes: Vec<String>,
    /// The file that is to blame for an error outside all tests.
    pub loading: usize,
    /// The files whose loading has started I/O, and how many arrivals the run had expected when that was last checked.
    pub with_work: Vec<usize>,
    pub arrivals: u64,
    /// The run has left the loading in its default order, though it has another.
    pub has_skipped_race: bool,
    /// The files that have declared a hook for the tests of all files.
    pub with_root_hooks: Vec<usize>,
    /// Set once the adapter has stopped its runner short, since what follows does not happen in a real run.
    pub at_stop: Option<Diagnostics>,
}

/// How much of its selection a run has depended on so far. Until it differs, other runs can go on from a snapshot of it.
#[derive(Clone, Default)]
pub(crate) struct KnownSelection {
    pub starts_frozen: bool,
    pub files: Option<Arc<[PathBuf]>>,
    pub mode: Option<Mode>,
    /// How many of the records have been searched for the chosen test.
    pub searched: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TestRecord {
    pub id: TestId,
    pub site: Option<Site>,
    pub status: TestStatus,
    /// False for a test that is declared as skipped.
    pub has_run: bool,
    /// It runs beside others, which its own search leaves out.
    pub is_concurrent: bool,
    /// What the program had found missing by the time that the test failed.
    pub lacks: Vec<String>,
    /// How many tasks the run had had when it began, and when it ended.
    pub tasks: std::ops::Range<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum TestStatus {
    Declared,
    /// Only in a listing: its group has not been run as a whole.
    Untried,
    /// It is no test of this run, as when another says `only`.
    Excluded,
    Running,
    Passed,
    Failed(String),
    /// With the reason, which may be empty.
    Skipped(String),
    Todo(String),
}

impl TestStatus {
    pub fn is_over(&self) -> bool {
        !matches!(self, TestStatus::Declared | TestStatus::Running)
    }
}

impl TestRecord {
    /// The first failure of a test stands.
    pub fn report(&mut self, status: TestStatus) {
        if !matches!(self.status, TestStatus::Failed(_)) {
            self.status = status;
        }
    }
}

impl Tests {
    /// Among the states of a run that has a plan.
    pub fn of(states: &[State]) -> RefMut<'_, Tests> {
        State::find(states).expect("a plan gives its run this state")
    }

    pub fn status(&self, id: &TestId) -> Option<&TestStatus> {
        Some(&self.records[self.position(id)?].status)
    }

    pub fn position(&self, id: &TestId) -> Option<usize> {
        self.records.iter().position(|record| record.id == *id)
    }

    /// Whether the run so far would have been the same with this selection.
    pub fn is_ahead(&self, selection: &Selection) -> bool {
        let KnownSelection { starts_frozen, files, mode, searched } = &self.known;
        let is_ahead_of = |id| {
            self.position(id)
                .is_none_or(|number| number >= *searched && self.records[number].status == TestStatus::Declared)
        };
        *starts_frozen == selection.starts_frozen()
            && files.as_ref().is_none_or(|files| **files == *selection.files)
            && mode.is_none_or(|mode| mode == selection.mode && selection.test.as_ref().is_some_and(is_ahead_of))
    }
}
