//! The search: breadth-first by deviations from the default run, and at random once that cannot finish.
//!
//! Runs are made in batches whose size and content do not depend on the number of threads. So neither does the result.

pub(crate) mod branch;
pub(crate) mod expand;
mod frontier;
mod random;
mod reductions;

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{PoisonError, RwLock};

use branch::Branch;
use everytick_loop::{Bounds, Id, Millis, Replay, Schedule, Setup, Strategy, Variant};
use expand::{Expansion, Parent};
use frontier::Frontier;
use random::Random;
pub use reductions::Reductions;
use reductions::SetAside;
use serde::{Deserialize, Serialize};

use crate::outcome::{Cost, Found, Witness};
use crate::shard::{Shard, Split};
use crate::threads::SearchThreads;
use crate::{End, Kind, Options, Runner};

const LARGEST_BATCH: u64 = 256;
/// The search stops after this many runs have reached a limit. A run that took seconds counts as several.
const MOST_SPENT_ON_LIMITS: u64 = 100;
const WEIGHT_OF_COSTLY_RUN: u64 = 34;
/// Once a failure is known, this many more runs look for one that needs less delay.
const RUNS_FOR_CHEAPER_FAILURE: u64 = 30;
/// The budget must have this many runs for each variant.
const RUNS_PER_VARIANT: u64 = 4;
const VARIANTS_IN_BATCH: usize = 4;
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
    /// The budget was too small for all variants.
    Variants,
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

    /// Every order with up to this many delays has been tried. None if the search is complete, or has a gap.
    pub fn delays_covered(&self) -> Option<u32> {
        self.untried_depth
            .filter(|_| self.gaps.iter().all(|gap| *gap == Gap::Variants))
            .map(|depth| depth.saturating_sub(1))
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
    Variant(Variant),
    Branch(u32, Branch),
    Random { number: u64 },
}

/// What the search keeps of a run.
#[derive(Default)]
struct RunSummary {
    was_run: bool,
    witness: Option<Witness>,
    expansion: Expansion,
    variants: Vec<Variant>,
    races: usize,
    spent_on_limits: u64,
    read_clock: bool,
}

/// Threads read this during a batch, and the main one changes it between batches.
#[derive(Default)]
struct Search {
    frontier: Frontier,
    set_aside: SetAside,
    /// How many runs it had made when it had both a pass and a failure.
    mixed_at: Option<u64>,
    found: Found,
    coverage: Coverage,
    default_races: usize,
    /// Those that have yet to be run, last first.
    variants: Vec<Variant>,
    variant_runs: u64,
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
        Plan::Random { .. } | Plan::Variant(_) if interrupt.load(Ordering::Relaxed) => RunSummary::skipped(None),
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
        let mut bounds = options.bounds;
        let (strategy, to_expand) = match plan {
            Plan::Default => (None, Some((0, 0))),
            Plan::Saved(index) => {
                let saved = &options.saved_schedules[*index];
                // The choices of a token of the first formats are counted with every packet, and keep their own bound.
                if !saved.bounds.drops_futile_packets {
                    let Bounds { loopback, total, .. } = saved.bounds;
                    bounds = Bounds { loopback, total, drops_futile_packets: false, connects_at_once: false, ..bounds };
                }
                (Some(Box::new(Replay(saved.schedule.clone())) as _), None)
            }
            Plan::Variant(Variant { settings, proof, .. }) => {
                let replay = |settings: &[(Id, Millis)]| -> Option<Box<dyn Strategy>> {
                    Some(Box::new(Replay(Schedule {
                        delays: settings.iter().copied().collect(),
                        ..Schedule::default()
                    })))
                };
                let mut trial = || runner(Setup { bounds, strategy: replay(settings), ..Setup::default() }).outcome;
                if !proof.is_empty() && trial() == *self.found.of_default_run() {
                    return RunSummary { was_run: true, ..RunSummary::default() };
                }
                (replay(if proof.is_empty() { settings } else { proof }), None)
            }
            Plan::Branch(deviations, branch) => {
                (Some(branch.clone().into_strategy()), Some((branch.race + 1, *deviations)))
            }
            Plan::Random { number } => {
                (Some(Box::new(Random::new(Id(options.seed).with(*number), self.default_races)) as _), None)
            }
        };
        let run = runner(Setup { bounds, strategy, log: to_expand.is_some(), ..Setup::default() });
        let (outcome, record) = (run.outcome, run.record);
        let mut expansion = Expansion::default();
        if let Some((log, (first, deviations))) = record.log.as_ref().zip(to_expand) {
            // Otherwise the solver could find no solution where one exists, and the search would claim to be complete.
            assert!(log.is_satisfied(), "a run has broken its own constraints, which is a fault of everytick");
            let reach = (bounds.total + record.total_delay().min(bounds.total)).saturating_add(record.leeway);
            let parent = Parent { log, first, deviations, reach };
            expansion = parent.expand(options.reductions, &self.frontier, &self.set_aside);
        }
        expansion.gaps.extend(record.departed.then_some(Gap::Departed));
        expansion.gaps.extend((!outcome.is_verdict()).then_some(Gap::CutOff));
        let spent_on_limits = match outcome.end {
            _ if outcome.is_costly() => WEIGHT_OF_COSTLY_RUN,
            End::CutOff { .. } => 1,
            _ => 0,
        };
        let (cost, schedule) = (Cost::of(&record, bounds), record.schedule);
        let witness = self.found.wants(&outcome, cost).then(|| Witness {
            outcome,
            failure: None,
            bounds,
            schedule,
            cost,
            fingerprint: run.program.fingerprint(),
        });
        let (races, variants) = record.log.map(|log| (log.decisions.len(), log.variants)).unwrap_or_default();
        RunSummary {
            was_run: true,
            witness,
            expansion,
            variants,
            races,
            spent_on_limits,
            read_clock: record.read_clock,
        }
    }

    fn merge(&mut self, options: &Options, mut summary: RunSummary, is_random: bool) {
        let coverage = &mut self.coverage;
        if coverage.runs == 0 {
            self.default_races = summary.races;
            self.variants = summary.variants;
            self.variants.retain(|variant| options.varied.contains(&Kind::of(variant.variation)));
            // Seeds come last, since there can be many.
            self.variants.sort_by_key(|variant| Kind::of(variant.variation) == Kind::Seeds);
            let most = usize::try_from(options.runs / RUNS_PER_VARIANT).unwrap_or(usize::MAX);
            coverage.gaps.extend((self.variants.len() > most).then_some(Gap::Variants));
            self.variants.truncate(most);
            self.variants.reverse();
        }
        coverage.runs += u64::from(summary.was_run);
        coverage.random_runs += u64::from(summary.was_run && is_random);
        coverage.read_clock |= summary.read_clock;
        coverage.met_impossible |= summary.expansion.met_impossible;
        coverage.gaps.extend(summary.expansion.gaps.drain(..));
        self.spent_on_limits += summary.spent_on_limits;
        self.set_aside.sift(&mut summary.expansion);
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
        let branches = self.next_orders(options, is_interrupted);
        let is_settled = options.stops_when_mixed && self.found.delay_of_mixed().is_some();
        if !branches.is_empty() || self.variants.is_empty() {
            return branches;
        }
        if is_settled || is_interrupted || self.spent_on_limits >= MOST_SPENT_ON_LIMITS {
            self.coverage.gaps.insert(if is_interrupted { Gap::Interrupted } else { Gap::Variants });
            return Vec::new();
        }
        let batch = self.variants.split_off(self.variants.len().saturating_sub(VARIANTS_IN_BATCH));
        self.variant_runs += batch.len() as u64;
        batch.into_iter().rev().map(Plan::Variant).collect()
    }

    /// Empty once no other order is to be tried.
    fn next_orders(&mut self, options: &Options, is_interrupted: bool) -> Vec<Plan> {
        if self.variant_runs > 0 {
            return Vec::new();
        }
        let Coverage { runs, random_runs, .. } = self.coverage;
        let (left, (systematic, _)) = (options.runs.saturating_sub(runs), self.divide_budget(options));
        self.frontier.trim(systematic.min(left));
        let has_skipped = [Gap::Spin, Gap::LongRun, Gap::Departed].iter().any(|gap| self.coverage.gaps.contains(gap));
        let has_enough = options.stops_when_mixed && self.has_cheapest_failure();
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
        let (_, most_random) = self.divide_budget(options);
        let Shard { index, count } = options.shard.unwrap_or(Shard::WHOLE);
        let own = |number| Plan::Random { number: number * u64::from(count) + u64::from(index) };
        (random_runs..most_random.min(random_runs + size)).map(own).collect()
    }

    /// How many more branches may be run, and how many random runs may be made in all.
    fn divide_budget(&mut self, options: &Options) -> (u64, u64) {
        let Coverage { runs, random_runs, .. } = self.coverage;
        let planned = runs - random_runs;
        match (self.frontier.dropped, options.enough_runs.filter(|&enough| enough < options.runs)) {
            // A program whose few branches are all tried does not need thousands of random runs on top.
            (None, enough) => (options.runs, planned.max(100).min(enough.map_or(u64::MAX, |enough| enough / 2))),
            // It cannot finish, so it ends once it has tried each single delay and has made enough runs.
            (Some(2..), Some(enough)) => {
                self.frontier.assured = Some(1);
                let systematic = (enough - enough / 4).saturating_sub(runs).max(self.frontier.count_up_to(1));
                (systematic, enough.saturating_sub(planned).max(enough / 8))
            }
            _ => (options.runs.div_ceil(2).saturating_sub(runs), options.runs),
        }
    }

    /// Whether there is a pass and a failure, and no branch is left that is likely to fail with less delay.
    fn has_cheapest_failure(&mut self) -> bool {
        let Some(delay) = self.found.delay_of_mixed() else { return false };
        self.frontier.keep_below(delay);
        let since = *self.mixed_at.get_or_insert(self.coverage.runs);
        self.frontier.len() == 0 || self.coverage.runs >= since + RUNS_FOR_CHEAPER_FAILURE
    }

    /// Up to here every shard has made the same runs, and so has the same frontier to divide.
    fn split_if_due(&mut self, shard: Shard) {
        let (count, branches, runs) = (u64::from(shard.count), self.frontier.len() as u64, self.coverage.runs);
        let is_due = branches >= SUBTREES_PER_SHARD * count || runs >= COMMON_RUNS_PER_SHARD * count || branches == 0;
        if is_due && self.coverage.split.is_none() {
            if shard.count > 1 {
                self.set_aside.forget_states();
            }
            self.coverage.split = Some(Split { common_runs: runs, frontier: self.frontier.keep_share(shard) });
        }
    }
}
