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
use crate::threads::Crew;
use crate::{Difficulty, End, Options, Runner};

const LARGEST_BATCH: u64 = 256;
/// The search stops once runs that reach a limit add up to this much. One that takes seconds counts for many.
const MOST_SPENT_ON_LIMITS: u64 = 100;
const WEIGHT_OF_COSTLY_RUN: u64 = 34;
/// Shards part once each can have this many subtrees, which evens out their sizes, or after this many runs for each.
const SUBTREES_PER_SHARD: u64 = 16;
const COMMON_RUNS_PER_SHARD: u64 = 4;

/// A reason, other than its budget, why a search is not complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gap {
    Interrupted,
    /// Some runs gave no verdict.
    CutOff,
    TooManyLimits,
    /// A race that came again and again was reversed only now and then.
    Spin,
    /// A run had too many races to reverse them all.
    LongRun,
    /// A run went elsewhere than its times were solved for.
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
    /// Where the shards of the search parted, if they did.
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

enum Job {
    Default,
    Suspect(usize),
    Branch(u32, Branch),
    Random { number: u64 },
}

/// What is left of a run once its thread is done with it.
#[derive(Default)]
struct Tried {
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
    /// How many races the default run had.
    length: usize,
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
    let work = |runner: &mut Runner<'_>, job: &Job| match job {
        Job::Branch(deviations, _) if interrupt.load(Ordering::Relaxed) => Tried::skipped(Some(*deviations)),
        Job::Random { .. } if interrupt.load(Ordering::Relaxed) => Tried::skipped(None),
        _ => shared.read().unwrap_or_else(PoisonError::into_inner).try_job(options, runner, job),
    };
    std::thread::scope(|scope| {
        let crew = Crew::new(scope, options.jobs, new_runner, &work);
        let mut jobs: Vec<Job> =
            [Job::Default].into_iter().chain((0..options.suspects.len()).map(Job::Suspect)).collect();
        while !jobs.is_empty() {
            let are_random = matches!(jobs[0], Job::Random { .. });
            let results = crew.run(runner, jobs);
            let mut search = shared.write().unwrap_or_else(PoisonError::into_inner);
            results.into_iter().for_each(|tried| search.merge(options, tried, are_random));
            on_progress(Progress {
                runs: search.coverage.runs,
                outcomes: search.found.verdicts,
                failures: search.found.failures,
            });
            jobs = search.next_batch(options, interrupt.load(Ordering::Relaxed));
        }
    });
    let Search { frontier, found, mut coverage, .. } = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
    coverage.untried_depth = frontier.depth();
    coverage.gaps.extend(found.has_overflowed.then_some(Gap::TooManyOutcomes));
    (found, coverage)
}

impl Tried {
    fn skipped(deviations: Option<u32>) -> Tried {
        let expansion = Expansion { dropped: deviations, gaps: vec![Gap::Interrupted], ..Expansion::default() };
        Tried { expansion, ..Tried::default() }
    }
}

impl Search {
    fn try_job(&self, options: &Options, runner: &mut Runner<'_>, job: &Job) -> Tried {
        let (strategy, to_expand) = match job {
            Job::Default => (None, Some((0, 0))),
            Job::Suspect(index) => (Some(Box::new(Replay(options.suspects[*index].clone())) as _), None),
            Job::Branch(deviations, branch) => {
                (Some(branch.clone().into_strategy()), Some((branch.race + 1, *deviations)))
            }
            Job::Random { number } => {
                (Some(Box::new(Random::new(Id(options.seed).with(*number), self.length)) as _), None)
            }
        };
        let run = runner(Setup { bounds: options.bounds, strategy, log: to_expand.is_some(), ..Setup::default() });
        let (outcome, record) = (run.outcome, run.record);
        let mut expansion = Expansion::default();
        if let Some((log, (first, deviations))) = record.log.as_ref().zip(to_expand) {
            // Else "no solution" could prove a false "complete".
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
        Tried { was_run: true, witness, expansion, races, spent_on_limits, read_clock: record.read_clock }
    }

    fn merge(&mut self, options: &Options, mut tried: Tried, is_random: bool) {
        let coverage = &mut self.coverage;
        if coverage.runs == 0 {
            self.length = tried.races;
        }
        coverage.runs += u64::from(tried.was_run);
        coverage.random_runs += u64::from(tried.was_run && is_random);
        coverage.read_clock |= tried.read_clock;
        coverage.met_impossible |= tried.expansion.met_impossible;
        coverage.gaps.extend(tried.expansion.gaps.drain(..));
        self.spent_on_limits += tried.spent_on_limits;
        self.frontier.add(tried.expansion);
        tried.witness.into_iter().for_each(|witness| self.found.add(options, witness));
    }

    /// Empty when the search is over.
    fn next_batch(&mut self, options: &Options, is_interrupted: bool) -> Vec<Job> {
        options.shard.into_iter().for_each(|shard| self.split_if_due(shard));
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
            return self
                .frontier
                .take(size as usize)
                .into_iter()
                .map(|(depth, branch)| Job::Branch(depth, branch))
                .collect();
        }
        // A program whose few branches are all tried does not need thousands of random runs on top.
        let most_random = if can_finish { (runs - random_runs).max(100) } else { options.runs };
        let Shard { index, count } = options.shard.unwrap_or(Shard::WHOLE);
        let own = |number| Job::Random { number: number * u64::from(count) + u64::from(index) };
        (random_runs..most_random.min(random_runs + size)).map(own).collect()
    }

    /// Up to here every shard has made the same runs, and so has the same frontier to deal out.
    fn split_if_due(&mut self, shard: Shard) {
        let (count, branches, runs) = (u64::from(shard.count), self.frontier.len() as u64, self.coverage.runs);
        let is_due = branches >= SUBTREES_PER_SHARD * count || runs >= COMMON_RUNS_PER_SHARD * count || branches == 0;
        if is_due && self.coverage.split.is_none() {
            self.coverage.split = Some(Split { common_runs: runs, frontier: self.frontier.keep_share(shard) });
        }
    }
}
