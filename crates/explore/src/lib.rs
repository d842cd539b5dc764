//! The search for every order that the platform allows. No engine.
//!
//! A run logs each race that it decides. To get another run, [`explore`] keeps the decisions before one race, gives
//! that race to another contender, and solves for times at which all of that holds. So every outcome is a concrete
//! run, and when no race is left to reverse, the search is complete.

mod confirmation;
mod explain;
mod kinds;
mod left_out;
mod local_settings;
mod outcome;
pub mod report;
mod search;
pub mod shard;
mod shrink;
mod solver;
mod threads;
mod token;

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

pub use confirmation::Confirmation;
use everytick_loop::{Bounds, Millis, Record, Replay, Schedule, Setup, Site};
pub use explain::{Difficulty, Explanation, SwappedJob};
pub use kinds::Kind;
pub use left_out::{Bound, LeftOut};
pub use local_settings::LocalSettings;
pub use outcome::{End, Outcome};
pub use regex_lite::Regex;
pub use search::{Coverage, Gap, Progress, Reductions};
use shard::Shard;
pub use token::{Token, TokenError};

/// One finished run.
pub struct Run {
    pub outcome: Outcome,
    pub record: Record,
    pub program: Box<dyn Inspect>,
}

/// What a run can tell about its program. It is asked only of the few runs that a report shows.
pub trait Inspect {
    /// As in `app.js:4`.
    fn place(&self, site: Site) -> String;
    fn source_line(&self, site: Site) -> Option<String>;
    /// Changes when any of the run's inputs does.
    fn fingerprint(&self) -> u32;
}

/// Makes runs, on one thread.
pub type Runner<'a> = Box<dyn FnMut(Setup) -> Run + 'a>;

#[derive(Clone, Debug)]
pub struct Options {
    pub bounds: Bounds,
    /// The budget of the search. Shrinking and replaying come on top.
    pub runs: u64,
    /// A search that cannot finish ends once it has tried each single delay, and has made this many runs.
    pub enough_runs: Option<u64>,
    pub reductions: Reductions,
    /// Each variant of these kinds gets one run in the default order, on top of the budget.
    pub varied: BTreeSet<Kind>,
    pub jobs: usize,
    /// Seeds the random runs, and the program itself.
    pub seed: u64,
    /// The search only copies this and `local` into tokens.
    pub epoch: Millis,
    pub local: LocalSettings,
    pub fail_on: Option<Regex>,
    pub expect_one: bool,
    /// These are tried right after the default run.
    pub saved_schedules: Vec<Token>,
    /// Stop once one outcome has passed and one has failed.
    pub stops_when_mixed: bool,
    pub shard: Option<Shard>,
}

impl Options {
    /// For a test, whose sockets stay on one machine.
    pub fn for_test() -> Options {
        Options { bounds: Bounds { connects_at_once: true, ..Bounds::default() }, ..Options::default() }
    }

    /// For a whole program. Unlike a test's, its own servers stand in for services nearby, and so its sockets are slower.
    pub fn for_program() -> Options {
        let loopback = 100;
        let bounds = Bounds { loopback, total: loopback * Bounds::DELAYS_IN_TOTAL, ..Bounds::default() };
        Options { bounds, ..Options::default() }
    }
}

impl Default for Options {
    fn default() -> Options {
        Options {
            bounds: Bounds::default(),
            runs: 10_000,
            enough_runs: Some(1000),
            reductions: Reductions::ALL,
            varied: BTreeSet::new(),
            jobs: 1,
            seed: 0,
            epoch: 0,
            local: LocalSettings::default(),
            fail_on: None,
            expect_one: false,
            saved_schedules: Vec::new(),
            stops_when_mixed: false,
            shard: None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub outcome: Outcome,
    /// Why it fails, if it does.
    pub failure: Option<String>,
    pub token: Token,
    pub explanation: Explanation,
    pub confirmation: Option<Confirmation>,
}

impl Finding {
    fn rank(&self) -> impl Ord + use<> {
        (self.failure.is_none(), self.explanation.difficulty)
    }
}

#[derive(Clone, Debug)]
pub struct Exploration {
    pub bounds: Bounds,
    pub default: Outcome,
    /// Failures first, then by how easily real timing brings them about.
    pub outcomes: Vec<Finding>,
    /// Runs that gave no verdict: one for each reason.
    pub cut_off: Vec<Finding>,
    pub left_out: Option<LeftOut>,
    pub coverage: Coverage,
}

impl Exploration {
    pub fn has_failure(&self) -> bool {
        self.outcomes.iter().any(|finding| finding.failure.is_some())
    }

    /// Why the search cannot count as a pass even though nothing failed, if there is such a reason.
    pub fn doubt(&self) -> Option<String> {
        if let Some(finding) = self.cut_off.first() {
            return Some(format!("one order gave no verdict: {}", report::reason(&finding.outcome)));
        }
        let gap = [Gap::CutOff, Gap::Unrepeatable].into_iter().find(|gap| self.coverage.gaps.contains(gap))?;
        Some(gap.in_words().to_owned())
    }
}

/// `new_runner` is called once on each thread. Setting `interrupt` ends the search with what it has found.
pub fn explore<'a>(
    options: &Options,
    new_runner: &(dyn Fn() -> Runner<'a> + Sync),
    interrupt: &AtomicBool,
    on_progress: &mut dyn FnMut(Progress),
) -> Exploration {
    let mut runner = new_runner();
    let (found, mut coverage) = search::search(options, &mut runner, new_runner, interrupt, on_progress);
    let mut replayer = Replayer { runner: &mut runner, bounds: options.bounds };
    let default = found.of_default_run().clone();
    let usual_order = (found.len() > 1).then(|| replayer.order(&Schedule::default()));
    let mut left_out = if coverage.wants_left_out() && !options.stops_when_mixed {
        left_out::nearest(&mut replayer, &found)
    } else {
        None
    };

    let mut ranked = found.into_ranked();
    if usual_order.is_some() {
        shrink::shrink_first(&mut ranked, options, replayer.runner, new_runner);
    }

    let (mut outcomes, mut cut_off) = (Vec::new(), Vec::new());
    for witness in ranked {
        let outcome::Witness { outcome, failure, bounds, schedule, mut cost, mut fingerprint } = witness;
        let mut explanation = Explanation::default();
        replayer.bounds = bounds;
        // A run that reached a limit can take many seconds, so it is not repeated.
        if let Some(usual_order) = usual_order.as_ref().filter(|_| !outcome.is_costly()) {
            let replayed = replayer.order(&schedule);
            if replayed.outcome != outcome || replayed.record.schedule != schedule {
                coverage.gaps.insert(Gap::Unrepeatable);
                continue;
            }
            // A shrunk schedule may read other files than the one that was found.
            fingerprint = replayed.program.fingerprint();
            explanation = explain::explain(usual_order, &replayed);
            cost = outcome::Cost::of(&replayed.record, bounds);
            if cost.is_out_of_bounds && outcome.is_verdict() && (left_out.is_none() || failure.is_some()) {
                left_out = left_out::beyond(bounds, &replayed.record, explanation.clone());
            }
        } else if !schedule.is_empty() {
            explanation.difficulty = cost.difficulty;
        }
        if cost.is_out_of_bounds && outcome.is_verdict() {
            continue;
        }
        let Options { seed, epoch, .. } = *options;
        let token = Token { bounds, seed, epoch, local: options.local.clone(), fingerprint, schedule };
        let list = if outcome.is_verdict() { &mut outcomes } else { &mut cut_off };
        list.push(Finding { outcome, failure, token, explanation, confirmation: None });
    }
    outcomes.sort_by_key(Finding::rank);
    Exploration { bounds: options.bounds, default, outcomes, cut_off, left_out, coverage }
}

struct Replayer<'r, 'a> {
    runner: &'r mut Runner<'a>,
    bounds: Bounds,
}

impl Replayer<'_, '_> {
    fn run(&mut self, schedule: &Schedule) -> Run {
        self.replay(schedule, Setup::default())
    }

    fn log(&mut self, schedule: &Schedule) -> Run {
        self.replay(schedule, Setup { log: true, ..Setup::default() })
    }

    fn order(&mut self, schedule: &Schedule) -> Run {
        self.replay(schedule, Setup { order: true, ..Setup::default() })
    }

    fn replay(&mut self, schedule: &Schedule, watching: Setup) -> Run {
        (self.runner)(Setup { bounds: self.bounds, strategy: Some(Box::new(Replay(schedule.clone()))), ..watching })
    }
}
