//! The outcome of a run, and the simplest known schedule for each outcome.

use everytick_loop::{Bounds, Millis, Record, Schedule};
use rustc_hash::FxHashMap;

use crate::{Difficulty, Options};

/// Beyond either of these, only failures are still kept; at twice that, nothing is.
const MOST_OUTCOMES: usize = 10_000;
const MOST_BYTES: usize = 128 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum End {
    Exited,
    /// The text names the code that starves the loop.
    Starved(String),
    /// It reached a limit. If `costly`, that took seconds.
    CutOff {
        reason: String,
        costly: bool,
    },
    /// It needed something that everytick lacks, or its input could not be played.
    Unable(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    pub stdout: String,
    pub stderr: String,
    pub exit: i32,
    /// The first line of each uncaught error.
    pub errors: Vec<String>,
    pub end: End,
}

impl Outcome {
    /// False for a run that neither passed nor failed.
    pub fn is_verdict(&self) -> bool {
        matches!(self.end, End::Exited | End::Starved(_))
    }

    pub(crate) fn is_costly(&self) -> bool {
        matches!(self.end, End::Starved(_) | End::CutOff { costly: true, .. })
    }

    /// Why it fails, if it does.
    fn failure(&self, options: &Options, default: Option<&Outcome>) -> Option<String> {
        match &self.end {
            End::Exited => {}
            End::Starved(reason) => return Some(reason.clone()),
            End::CutOff { .. } | End::Unable(_) => return None,
        }
        let mut lines = self.stdout.lines().chain(self.stderr.lines());
        let matches = options.fail_on.as_ref().is_some_and(|pattern| lines.any(|line| pattern.is_match(line)));
        let differs = options.expect_one && default.is_some_and(Outcome::is_verdict);
        (self.errors.first().cloned())
            .or_else(|| matches.then(|| "a line matches --fail-on".to_owned()))
            .or_else(|| (self.exit != 0).then(|| format!("exit code {}", self.exit)))
            .or_else(|| differs.then(|| "it differs from the default run".to_owned()))
    }

    /// Runs with no verdict are told apart by their reason alone.
    pub(crate) fn identity(&self) -> Option<Outcome> {
        let (stdout, stderr, errors) = Default::default();
        (!self.is_verdict()).then(|| Outcome { stdout, stderr, exit: 0, errors, end: self.end.clone() })
    }
}

/// Orders the schedules of one outcome, from the likeliest on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost {
    /// It needs more than the total delay that the bounds allow.
    pub is_out_of_bounds: bool,
    pub difficulty: Difficulty,
    lateness: Millis,
    choices: usize,
}

impl Cost {
    pub fn of(record: &Record, bounds: Bounds) -> Cost {
        let (difficulty, lateness, choices) = (Difficulty::of(record), record.lateness(), record.schedule.len());
        Cost { is_out_of_bounds: record.total_delay() > bounds.total, difficulty, lateness, choices }
    }
}

/// An outcome, with a schedule that gives it.
pub(crate) struct Witness {
    pub outcome: Outcome,
    pub failure: Option<String>,
    pub bounds: Bounds,
    pub schedule: Schedule,
    pub cost: Cost,
    pub fingerprint: u32,
}

/// The outcomes so far, in the order of their discovery. The first is the default run's.
#[derive(Default)]
pub(crate) struct Found {
    witnesses: Vec<Witness>,
    index: FxHashMap<Outcome, usize>,
    bytes: usize,
    pub verdicts: usize,
    pub failures: usize,
    pub has_overflowed: bool,
}

impl Found {
    pub fn len(&self) -> usize {
        self.witnesses.len()
    }

    /// If within the bounds one outcome has passed and one has failed: the delay that it takes to see both.
    pub fn delay_of_mixed(&self) -> Option<Millis> {
        let least = |fails: bool| {
            let counts = |each: &&Witness| each.outcome.is_verdict() && each.failure.is_some() == fails;
            let costs = self.witnesses.iter().filter(counts).map(|each| each.cost);
            costs.filter(|cost| !cost.is_out_of_bounds).min()
        };
        let cost = least(true)?.max(least(false)?);
        Some(if cost.difficulty <= Difficulty::Ordinary { 0 } else { cost.lateness })
    }

    pub fn of_default_run(&self) -> &Outcome {
        &self.witnesses[0].outcome
    }

    pub fn contains(&self, outcome: &Outcome) -> bool {
        self.position(outcome).is_some()
    }

    /// Whether [`Self::add`] would keep this run.
    pub fn wants(&self, outcome: &Outcome, cost: Cost) -> bool {
        self.position(outcome).is_none_or(|index| cost < self.witnesses[index].cost)
    }

    pub fn add(&mut self, options: &Options, mut witness: Witness) {
        if !self.wants(&witness.outcome, witness.cost) {
            return;
        }
        if let Some(index) = self.position(&witness.outcome) {
            witness.failure = self.witnesses[index].failure.take();
            self.witnesses[index] = witness;
            return;
        }
        witness.failure = witness.outcome.failure(options, self.witnesses.first().map(|first| &first.outcome));
        let room = if witness.failure.is_some() { 2 } else { 1 };
        if self.len() >= room * MOST_OUTCOMES || self.bytes >= room * MOST_BYTES {
            self.has_overflowed = true;
            return;
        }
        self.bytes += witness.outcome.stdout.len() + witness.outcome.stderr.len();
        self.verdicts += usize::from(witness.outcome.is_verdict());
        self.failures += usize::from(witness.failure.is_some());
        self.index.insert(witness.outcome.identity().unwrap_or_else(|| witness.outcome.clone()), self.len());
        self.witnesses.push(witness);
    }

    pub fn into_ranked(mut self) -> Vec<Witness> {
        self.witnesses.sort_by_key(|witness| (witness.failure.is_none(), witness.cost));
        self.witnesses
    }

    fn position(&self, outcome: &Outcome) -> Option<usize> {
        self.index.get(outcome.identity().as_ref().unwrap_or(outcome)).copied()
    }
}
