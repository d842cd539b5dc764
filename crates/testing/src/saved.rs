//! Schedules in which tests have failed, kept to be tried first.

use everytick_explore::Token;
use serde::{Deserialize, Serialize};

use crate::report::{Report, Verdict};

#[derive(Serialize, Deserialize)]
pub struct Saved {
    format: u32,
    schedules: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    file: String,
    test: String,
    schedule: Token,
}

impl Default for Saved {
    fn default() -> Saved {
        Saved { format: Saved::FORMAT, schedules: Vec::new() }
    }
}

impl Saved {
    pub const FORMAT: u32 = 1;

    pub(crate) fn of_test(&self, file: &str, test: &str) -> Vec<Token> {
        let own = self.schedules.iter().filter(|entry| entry.file == file && entry.test == test);
        own.map(|entry| entry.schedule.clone()).collect()
    }

    /// The schedule of a test that now passes stays, as a guard against its return.
    pub fn update(&mut self, report: &Report) {
        for test in report.tests.iter().filter(|test| test.verdict == Verdict::Flaky) {
            let Some(witness) = test.witness.as_ref().filter(|witness| !witness.fails_by_default) else { continue };
            self.schedules.retain(|entry| entry.file != test.file || entry.test != test.name);
            let (file, test, schedule) = (test.file.clone(), test.name.clone(), witness.schedule.clone());
            self.schedules.push(Entry { file, test, schedule });
        }
        self.schedules.sort_by(|one, other| (&one.file, &one.test).cmp(&(&other.file, &other.test)));
    }
}
