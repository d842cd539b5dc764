//! The flaky tests, and those that cannot run, which a project has accepted. A test is known by its file and its name.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::plan::WHOLE_FILE;
use crate::report::{Report, TestResult, Verdict};

#[derive(Serialize, Deserialize)]
pub struct Baseline {
    format: u32,
    tests: Vec<Entry>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Entry {
    file: String,
    test: String,
    verdict: Verdict,
}

impl Default for Baseline {
    fn default() -> Baseline {
        Baseline { format: Baseline::FORMAT, tests: Vec::new() }
    }
}

impl Entry {
    fn of(test: &TestResult) -> Entry {
        Entry { file: test.file.clone(), test: test.name.clone(), verdict: test.verdict }
    }

    /// A search that a time limit has cut short does not show that a flake is gone.
    fn why_unneeded(&self, report: &Report) -> Option<&'static str> {
        let of_file = || report.tests.iter().filter(|test| test.file == self.file);
        match of_file().find(|test| test.name == self.test) {
            Some(test) => match test.verdict {
                Verdict::Passed if test.complete || !report.is_timed || self.verdict != Verdict::Flaky => {
                    Some("it passes")
                }
                Verdict::Skipped | Verdict::Todo => Some("it is skipped"),
                Verdict::Flaky if self.verdict == Verdict::CannotRun => Some("it runs now"),
                _ => None,
            },
            None if !Path::new(&self.file).exists() => Some("its file is gone"),
            None => {
                let is_listed = of_file().count() > 0 && of_file().all(|test| test.name != WHOLE_FILE);
                (is_listed && !report.is_filtered).then_some("its file has no such test")
            }
        }
    }
}

impl Baseline {
    pub const FORMAT: u32 = 1;

    /// A test that fails in every order is never accepted.
    pub fn can_accept(test: &TestResult) -> bool {
        matches!(test.verdict, Verdict::Flaky | Verdict::CannotRun)
    }

    pub fn accepts(&self, test: &TestResult) -> bool {
        Baseline::can_accept(test) && self.tests.contains(&Entry::of(test))
    }

    /// A line for each entry that is no longer needed.
    pub fn unneeded(&self, report: &Report) -> Vec<String> {
        let line = |entry: &Entry| Some(format!("{}: {} ({})", entry.file, entry.test, entry.why_unneeded(report)?));
        self.tests.iter().filter_map(line).collect()
    }

    /// The entries of tests that the report says nothing about stay.
    pub fn update(&mut self, report: &Report) {
        let new = Vec::from_iter(report.tests.iter().filter(|test| Baseline::can_accept(test)).map(Entry::of));
        let is_replaced = |old: &Entry| new.iter().any(|entry| (&entry.file, &entry.test) == (&old.file, &old.test));
        self.tests.retain(|entry| entry.why_unneeded(report).is_none() && !is_replaced(entry));
        self.tests.extend(new);
        self.tests.sort_by(|one, other| (&one.file, &one.test).cmp(&(&other.file, &other.test)));
    }
}
