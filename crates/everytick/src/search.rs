//! Exploring a program.

use std::fmt;
use std::str::FromStr;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use everytick_explore::report::{self, Setting};
use everytick_explore::{End, Exploration, Options, Progress, Regex, Token};
use everytick_loop::Bounds;
use everytick_runtime::Heaps;
use everytick_subject::exploring::runner;
use everytick_subject::{PAGE_RUNTIME, Subject, command_line};

use crate::program::millis;
use crate::{Error, Outcome, Program};

/// How far a search goes, and what counts as a failure beside an uncaught error, a non-zero exit and a starved loop.
#[derive(Clone, Debug)]
#[must_use]
pub struct Search(pub(crate) Options);

impl Default for Search {
    fn default() -> Search {
        Search(Options::for_program())
    }
}

impl Search {
    /// 10,000 runs on one thread, and the bounds that `everytick explore` has.
    pub fn new() -> Search {
        Search::default()
    }

    /// The budget, which a search that cannot finish then spends in full. Shrinking and replaying come on top.
    pub fn runs(self, runs: u64) -> Search {
        Search(Options { runs: runs.max(1), enough_runs: None, ..self.0 })
    }

    /// How many threads make runs. The report is the same for any number.
    pub fn jobs(self, jobs: usize) -> Search {
        Search(Options { jobs: jobs.max(1), ..self.0 })
    }

    /// What one callback may lose by starting late and by pausing.
    pub fn lag(mut self, time: Duration) -> Search {
        self.0.bounds.lag = millis(time);
        self.with_room_for(time)
    }

    /// How long one file operation may take.
    pub fn disk_latency(mut self, time: Duration) -> Search {
        self.0.bounds.disk = millis(time);
        self.with_room_for(time)
    }

    /// How long anything may be under way on the network, loopback included, or from an asynchronous Rust function.
    pub fn network_latency(mut self, time: Duration) -> Search {
        (self.0.bounds.network, self.0.bounds.loopback) = (millis(time), millis(time));
        self.0.bounds.connects_at_once = false;
        self.with_room_for(time)
    }

    /// What a whole run may lose to lag, the disk and loopback. Call it last, since setting one of those raises it.
    pub fn total_delay(mut self, time: Duration) -> Search {
        self.0.bounds.total = millis(time);
        self
    }

    fn with_room_for(mut self, delay: Duration) -> Search {
        self.0.bounds.total = self.0.bounds.total.max(millis(delay) * Bounds::DELAYS_IN_TOTAL).min(Bounds::LONGEST);
        self
    }

    /// An outcome fails if a line of its output matches this regular expression.
    pub fn fail_on(self, pattern: &str) -> Result<Search, Error> {
        Ok(Search(Options { fail_on: Some(parse_pattern(pattern).map_err(Error::Input)?), ..self.0 }))
    }

    /// An outcome fails if it differs from the default run.
    pub fn expect_one(self) -> Search {
        Search(Options { expect_one: true, ..self.0 })
    }
}

pub(crate) fn parse_pattern(text: &str) -> Result<Regex, String> {
    Regex::new(text)
        .map_err(|error| format!("this is not a regular expression: {error}; put \\ before a special character"))
}

/// One order of events. As text it is the token that `--schedule` takes, and stays valid in later releases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schedule(pub(crate) Token);

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Schedule {
    type Err = Error;

    fn from_str(token: &str) -> Result<Schedule, Error> {
        token.parse().map(Schedule).map_err(|error| Error::Input(error.to_string()))
    }
}

/// An outcome that a search has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// It has no notes and no events.
    pub outcome: Outcome,
    /// Why it fails, if it does.
    pub failure: Option<String>,
    /// The delays that bring it about, in words.
    pub needs: Vec<String>,
    /// For [`Program::replay`].
    pub schedule: Schedule,
}

/// What a search has found. It displays as `everytick explore` prints it.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) exploration: Exploration,
    pub(crate) runtime: String,
    /// What follows the schedule in a command that replays one.
    pub(crate) words: String,
}

impl Report {
    /// Every outcome: failures first, and then by how easily real timing brings them about.
    pub fn findings(&self) -> Vec<Finding> {
        let finding = |everytick_explore::Finding { outcome, failure, token, explanation, .. }| {
            let everytick_explore::Outcome { stdout, stderr, exit, errors, .. } = outcome;
            let outcome = Outcome { stdout, stderr, exit_code: exit, errors, ..Outcome::default() };
            Finding { outcome, failure, needs: explanation.needs, schedule: Schedule(token) }
        };
        self.exploration.outcomes.iter().cloned().map(finding).collect()
    }

    /// Whether any outcome fails.
    pub fn has_failure(&self) -> bool {
        self.exploration.has_failure()
    }

    /// Whether every order within the bounds was either run or shown to be impossible.
    pub fn is_complete(&self) -> bool {
        self.exploration.coverage.is_complete()
    }

    /// How many runs the search made.
    pub fn runs(&self) -> u64 {
        self.exploration.coverage.runs
    }

    /// Why the search gives no verdict on the program, if it gives none.
    pub(crate) fn problem(&self) -> Option<String> {
        match &self.exploration.default.end {
            _ if self.has_failure() => None,
            End::Unable(problem) => Some(problem.clone()),
            End::CutOff { reason, .. } if self.exploration.outcomes.is_empty() => Some(format!(
                "every run was cut off, so nothing is known. Give the program an end. The default run: {reason}"
            )),
            _ => None,
        }
    }

    pub(crate) fn with_setting<T>(&self, tell: impl FnOnce(&Setting<'_>) -> T) -> T {
        let replay = &|token: &Token| command_line("run", token, &self.words);
        tell(&Setting { runtime: &self.runtime, has_disk: self.runtime != PAGE_RUNTIME, replay })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.with_setting(|setting| report::text(&self.exploration, setting)))
    }
}

impl Program {
    /// Tries the orders that real timing can give it. Rust functions are called anew in each run, and must give the
    /// same results for the same calls.
    ///
    /// It is an [`Error::Input`] if nothing failed and some run gave no verdict, as when it reached a limit.
    pub fn explore(&self, search: &Search) -> Result<Report, Error> {
        let report = self.search(&self.prepare()?, search, &AtomicBool::new(false), &mut |_| {})?;
        let doubt = || report.exploration.doubt().filter(|_| !report.has_failure());
        report.problem().or_else(doubt).map_or(Ok(report), |problem| Err(Error::Input(problem)))
    }

    pub(crate) fn search(
        &self,
        subject: &Subject,
        search: &Search,
        interrupt: &AtomicBool,
        on_progress: &mut dyn FnMut(Progress),
    ) -> Result<Report, Error> {
        self.require_simulated("explored")?;
        let local = self.request.local.clone();
        let options =
            Options { seed: self.request.config.seed, epoch: self.request.config.epoch, local, ..search.0.clone() };
        let exploration =
            everytick_explore::explore(&options, &|| runner(subject, Heaps::restored()), interrupt, on_progress);
        Ok(Report { exploration, runtime: subject.runtime(), words: self.request.words() })
    }
}
