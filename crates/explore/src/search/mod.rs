//! The search: breadth-first by deviations from the default run, and at random once that cannot finish.
//!
//! Runs are made in batches whose size and content do not depend on the number of threads. So neither does the result.

pub(crate) mod branch;
pub(crate) mod expand;
mod frontier;
mod random;

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{PoisonError, RwLock};

use branch::Branch;
use everytick_loop::{Id, Replay, Setup};
use expand::{Expansion, expand};
use frontier::Frontier;
use random::Random;
use serde::{Deserialize, Serialize};

use crate::outcome::{Found, Witness};
use crate::shard::{Shard, Split};
use crate::threads::SearchThreads;
use crate::{Difficulty, End, Options, Runner};

const LARGEST_BATCH: u64 = 256;
/// The search stops after this many runs have reached a limit. A run that took seconds counts as several.
const MOST_SPENT_ON_LIMITS: u64 = 100;
const WEIGHT_OF_COSTLY_RUN: u64 = 34;
/// Shards split the search once each can have this many subtrees, which evens out their sizes.
const SUBTREES_PER_SHARD: u64 = 16;
/// They split it at the latest after this many runs for each shard.
const COMMON_RUNS_PER_SHARD: u64 = 4;

/// A reason, other than its budget, why a search is not complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gap {
    Interrupted,
    /// Some runs gave no verdict.
    CutOff,
    TooManyLimits,
    /// A race repeated so often that only some repeats were reversed.
    Spin,
    /// A run had too many races to reverse them all.
    LongRun,
    /// A run did not follow the decisions that its times were solved for.
    Departed,
    /// An outcome did not come again when its schedule was replayed.
    Unrepeatable,
    TooManyOutcomes,
}

#[derive(Clone, Debug, Default)]
pub struct Coverage {
    pub runs: u64,
    /// How many of them were random.
    pub random_runs: u64,
    /// The fewest deviations of any schedule that was not tried. None if all were.
    pub untried_depth: Option<u32>,
    pub gaps: BTreeSet<Gap>,
    pub read_clock: bool,
    /// Where the shards split the search, if they did.
    pub split: Option<Split>,
    pub(crate) met_impossible: bool,
}

impl Coverage {
    pub fn is_complete(&self) -> bool {
        self.untried_depth.is_none() && self.gaps.is_empty()
    }

    /// Whether it is worth asking what wider bounds would add.
    pub(crate) fn wants_left_out(&self) -> bool {
        self.met_impossible && !self.gaps.contains(&Gap::Interrupted) && !self.gaps.contains(&Gap::CutOff)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub runs: u64,
    pub outcomes: usize,
    pub failures: usize,
}

enum Plan {
    Default,
    Saved(usize),
    Branch(u32, Branch),
    Random { number: u64 },
}

/// What the search keeps of a run.
#[derive(Default)]
struct RunSummary {
    was_run: bool,
    witness: Option<Witness>,
    expansion: Expansion,
    races: usize,
    spent_on_limits: u64,
    read_clock: bool,
}

/// Threads read this during a batch, and the main one changes it between batches.
#[derive(Default)]
struct Search {
    frontier: Frontier,
    found: Found,
    coverage: Coverage,
    default_races: usize,
    spent_on_limits: u64,
}

pub(crate) fn search<'a>(
    options: &Options,
    runner: &mut Runner<'a>,
    new_runner: &(dyn Fn() -> Runner<'a> + Sync),
    interrupt: &AtomicBool,
    on_progress: &mut dyn FnMut(Progress),
) -> (Found, Coverage) {
    let shared = RwLock::new(Search::default());
    let work = |runner: &mut Runner<'_>, plan: &Plan| match plan {
        Plan::Branch(deviations, _) if interrupt.load(Ordering::Relaxed) => RunSummary::skipped(Some(*deviations)),
        Plan::Random { .. } if interrupt.load(Ordering::Relaxed) => RunSummary::skipped(None),
        _ => shared.read().unwrap_or_else(PoisonError::into_inner).run_plan(options, runner, plan),
    };
    std::thread::scope(|scope| {
        let threads = SearchThreads::new(scope, options.jobs, new_runner, &work);
        let mut plans: Vec<Plan> =
            [Plan::Default].into_iter().chain((0..options.saved_schedules.len()).map(Plan::Saved)).collect();
        while !plans.is_empty() {
            let are_random = matches!(plans[0], Plan::Random { .. });
            let results = threads.run(runner, plans);
            let mut search = shared.write().unwrap_or_else(PoisonError::into_inner);
            for summary in results {
                search.merge(options, summary, are_random);
            }
            on_progress(Progress {
                runs: search.coverage.runs,
                outcomes: search.found.verdicts,
                failures: search.found.failures,
            });
            plans = search.next_batch(options, interrupt.load(Ordering::Relaxed));
        }
    });
    let Search { frontier, found, mut coverage, .. } = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
    coverage.untried_depth = frontier.depth();
    coverage.gaps.extend(found.has_overflowed.then_some(Gap::TooManyOutcomes));
    (found, coverage)
}

impl RunSummary {
    fn skipped(deviations: Option<u32>) -> RunSummary {
        let expansion = Expansion { dropped: deviations, gaps: vec![Gap::Interrupted], ..Expansion::default() };
        RunSummary { expansion, ..RunSummary::default() }
    }
}

impl Search {
    fn run_plan(&self, options: &Options, runner: &mut Runner<'_>, plan: &Plan) -> RunSummary {
        let (strategy, to_expand) = match plan {
            Plan::Default => (None, Some((0, 0))),
            Plan::Saved(index) => (Some(Box::new(Replay(options.saved_schedules[*index].clone())) as _), None),
            Plan::Branch(deviations, branch) => {
                (Some(branch.clone().into_strategy()), Some((branch.race + 1, *deviations)))
            }
            Plan::Random { number } => {
                (Some(Box::new(Random::new(Id(options.seed).with(*number), self.default_races)) as _), None)
            }
        };
        let run = runner(Setup { bounds: options.bounds, strategy, log: to_expand.is_some(), ..Setup::default() });
        let (outcome, record) = (run.outcome, run.record);
        let mut expansion = Expansion::default();
        if let Some((log, (first, deviations))) = record.log.as_ref().zip(to_expand) {
            // Otherwise the solver could find no solution where one exists, and the search would claim to be complete.
            assert!(log.is_satisfied(), "a run has broken its own constraints, which is a fault of everytick");
            expansion = expand(log, first, deviations, &self.frontier);
        }
        expansion.gaps.extend(record.departed.then_some(Gap::Departed));
        expansion.gaps.extend((!outcome.is_verdict()).then_some(Gap::CutOff));
        let spent_on_limits = match outcome.end {
            _ if outcome.is_costly() => WEIGHT_OF_COSTLY_RUN,
            End::CutOff { .. } => 1,
            _ => 0,
        };
        let (difficulty, schedule) = (Difficulty::of(&record), record.schedule);
        let witness = self.found.wants(&outcome, difficulty, &schedule);
        let witness = witness.then(|| Witness {
            outcome,
            failure: None,
            schedule,
            difficulty,
            fingerprint: run.program.fingerprint(),
        });
        let races = record.log.map_or(0, |log| log.decisions.len());
        RunSummary { was_run: true, witness, expansion, races, spent_on_limits, read_clock: record.read_clock }
    }

    fn merge(&mut self, options: &Options, mut summary: RunSummary, is_random: bool) {
        let coverage = &mut self.coverage;
        if coverage.runs == 0 {
            self.default_races = summary.races;
        }
        coverage.runs += u64::from(summary.was_run);
        coverage.random_runs += u64::from(summary.was_run && is_random);
        coverage.read_clock |= summary.read_clock;
        coverage.met_impossible |= summary.expansion.met_impossible;
        coverage.gaps.extend(summary.expansion.gaps.drain(..));
        self.spent_on_limits += summary.spent_on_limits;
        self.frontier.add(summary.expansion);
        if let Some(witness) = summary.witness {
            self.found.add(options, witness);
        }
    }

    /// Empty when the search is over.
    fn next_batch(&mut self, options: &Options, is_interrupted: bool) -> Vec<Plan> {
        if let Some(shard) = options.shard {
            self.split_if_due(shard);
        }
        let Coverage { runs, random_runs, .. } = self.coverage;
        let (left, first_half) = (options.runs.saturating_sub(runs), options.runs.div_ceil(2));
        // Once it is known that the search cannot be complete, the second half of the budget goes to random runs.
        let can_finish = self.frontier.dropped.is_none();
        self.frontier.trim(if can_finish { left } else { first_half.saturating_sub(runs) });
        let has_skipped = [Gap::Spin, Gap::LongRun, Gap::Departed].iter().any(|gap| self.coverage.gaps.contains(gap));
        let has_enough = options.stops_when_mixed && self.found.is_mixed();
        if left == 0 || has_enough || self.frontier.depth().is_none() && !has_skipped {
            return Vec::new();
        }
        if is_interrupted || self.spent_on_limits >= MOST_SPENT_ON_LIMITS {
            self.coverage.gaps.insert(if is_interrupted { Gap::Interrupted } else { Gap::TooManyLimits });
            return Vec::new();
        }
        let size = if self.spent_on_limits > 0 { 2 } else { (1 + runs / 4).min(LARGEST_BATCH) }.min(left);
        if self.frontier.len() > 0 {
            let branches = self.frontier.take(size as usize);
            return branches.into_iter().map(|(depth, branch)| Plan::Branch(depth, branch)).collect();
        }
        // A program whose few branches are all tried does not need thousands of random runs on top.
        let most_random = if can_finish { (runs - random_runs).max(100) } else { options.runs };
        let Shard { index, count } = options.shard.unwrap_or(Shard::WHOLE);
        let own = |number| Plan::Random { number: number * u64::from(count) + u64::from(index) };
        (random_runs..most_random.min(random_runs + size)).map(own).collect()
    }

    /// Up to here every shard has made the same runs, and so has the same frontier to divide.
    fn split_if_due(&mut self, shard: Shard) {
        let (count, branches, runs) = (u64::from(shard.count), self.frontier.len() as u64, self.coverage.runs);
        let is_due = branches >= SUBTREES_PER_SHARD * count || runs >= COMMON_RUNS_PER_SHARD * count || branches == 0;
        if is_due && self.coverage.split.is_none() {
            self.coverage.split = Some(Split { common_runs: runs, frontier: self.frontier.keep_share(shard) });
        }
    }
}
