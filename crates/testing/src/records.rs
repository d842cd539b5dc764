//! The tests that one run has declared, and what became of them.

use std::cell::RefMut;
use std::sync::Arc;

use everytick_loop::Site;
use everytick_runtime::State;

use crate::plan::{TestPlan, TestRunner};

/// What the runner has reported in one run.
#[derive(Clone, Default)]
pub(crate) struct Tests {
    pub plan: TestPlan,
    pub is_page: bool,
    /// In the order of their declaration.
    pub records: Vec<TestRecord>,
    /// One of Mocha's globals was called.
    pub uses_mocha: bool,
    /// No test or hook is left to run.
    pub is_runner_done: bool,
    /// What the program found missing before the tests of this run began.
    pub probes: Vec<String>,
    /// How many of the records the runner has searched for the chosen test.
    pub searched: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TestRecord {
    /// With its suites, and unique in its file.
    pub name: Arc<str>,
    pub site: Option<Site>,
    pub runner: TestRunner,
    pub status: TestStatus,
    /// False for a test that is declared as skipped.
    pub has_run: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum TestStatus {
    Declared,
    /// It is no test of this run, as when another says `only`.
    Excluded,
    Running,
    Passed,
    Failed(String),
    /// With the reason, which may be empty.
    Skipped(String),
    Todo(String),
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

    pub fn status(&self, name: &str) -> Option<&TestStatus> {
        Some(&self.records[self.position(name)?].status)
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.records.iter().position(|record| *record.name == *name)
    }

    /// Whether the run so far would have been the same with this test as the chosen one.
    pub fn is_ahead(&self, name: &str) -> bool {
        self.position(name)
            .is_none_or(|number| number >= self.searched && self.records[number].status == TestStatus::Declared)
    }
}
