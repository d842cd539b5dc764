//! The nearest order that the bounds rule out, so that a user knows what wider bounds would find.

use std::collections::BTreeMap;

use everytick_loop::{Bounds, Deviation, Log, Millis, Record, Schedule, Setup, SlotKind};
use serde::{Deserialize, Serialize};

use crate::explain::explain;
use crate::outcome::Found;
use crate::search::branch::{Branch, ParentRun};
use crate::search::expand::SOLVER_STEPS;
use crate::shrink::shrink;
use crate::solver::{Solver, Unsolved};
use crate::{Explanation, Replayer, SwappedJob};

/// An order that needs more than this on top of a bound is not worth a mention.
const REACH: Millis = 60_000;
const MOST_TRIES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Bound {
    #[serde(rename = "--lag")]
    Lag,
    #[serde(rename = "--disk-latency")]
    Disk,
    #[serde(rename = "--network-latency")]
    Network,
    #[serde(rename = "--total-delay")]
    Total,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LeftOut {
    pub swap: Option<[SwappedJob; 2]>,
    pub needs: Vec<String>,
    /// The bounds that the order exceeds, each with the value that it needs.
    pub flags: BTreeMap<Bound, Millis>,
}

/// Looks one deviation away from the default run, which is the same run under any bounds.
pub(crate) fn nearest(replayer: &mut Replayer<'_, '_>, found: &Found) -> Option<LeftOut> {
    let bounds = replayer.bounds;
    let narrow = replayer.log(&Schedule::default()).record.log?;
    let [lag, disk, network, loopback] =
        [bounds.lag, bounds.disk, bounds.network, bounds.loopback].map(|ms| ms + REACH);
    let wide = Bounds { lag, disk, network, loopback, ..bounds };
    let replayer = &mut Replayer { runner: replayer.runner, bounds: wide };
    let mut branches = ruled_out(&narrow, &replayer.log(&Schedule::default()).record.log?);
    branches.sort_by_key(Branch::largest_shift);

    branches.into_iter().take(MOST_TRIES).find_map(|branch| {
        let run = (replayer.runner)(Setup { bounds: wide, strategy: Some(branch.into_strategy()), ..Setup::default() });
        if !run.outcome.is_verdict() || run.outcome.is_costly() || found.contains(&run.outcome) {
            return None;
        }
        let schedule = shrink(replayer, run.record.schedule, &run.outcome);
        let run = replayer.order(&schedule);
        beyond(bounds, &run.record, explain(&replayer.order(&Schedule::default()), &run))
    })
}

/// None if the run is within the bounds.
pub(crate) fn beyond(bounds: Bounds, run: &Record, Explanation { swap, needs, .. }: Explanation) -> Option<LeftOut> {
    let flags = bounds_exceeded(run, bounds);
    (!flags.is_empty()).then_some(LeftOut { swap, needs, flags })
}

/// The branches that are possible in the second log of a run, and not in the first.
fn ruled_out(narrow: &Log, wide: &Log) -> Vec<Branch> {
    let (mut within, mut beyond, parent) =
        (Solver::new(narrow, SOLVER_STEPS), Solver::new(wide, SOLVER_STEPS), ParentRun::of(wide));
    let mut branches = Vec::new();
    for (index, (decision, widened)) in narrow.decisions.iter().zip(&wide.decisions).enumerate() {
        for winner in (0..narrow.race(decision).contenders.len()).filter(|&each| each != decision.winner) {
            if within.solve(decision, winner) == Err(Unsolved::Impossible)
                && let Ok(times) = beyond.solve(widened, winner)
            {
                branches.push(Branch::new(wide, parent.clone(), index, winner, times));
            }
        }
    }
    branches
}

fn bounds_exceeded(run: &Record, bounds: Bounds) -> BTreeMap<Bound, Millis> {
    let (mut lag, mut disk, mut network, mut loopback) = (0, 0, 0, 0);
    for deviation in &run.deviations {
        match *deviation {
            Deviation::Late { kind: SlotKind::Disk, latency, .. } => disk = latency.max(disk),
            Deviation::Late { kind: SlotKind::Network, latency, .. } => network = latency.max(network),
            Deviation::Late { kind: SlotKind::Loopback, latency, .. } => loopback = latency.max(loopback),
            // Pauses are added up, since they may all fall within one callback.
            Deviation::Late { ms, .. } | Deviation::Pause { ms, .. } => lag += ms.max(0),
            Deviation::Overtake { .. } | Deviation::Setting { .. } => {}
        }
    }
    let all = [
        (Bound::Lag, lag, bounds.lag),
        (Bound::Disk, disk, bounds.disk),
        (Bound::Network, loopback, bounds.loopback),
        (Bound::Network, network, bounds.network),
    ];
    let exceeded = all.into_iter().filter(|(_, needed, bound)| needed > bound);
    let mut flags: BTreeMap<_, _> = exceeded.map(|(which, needed, _)| (which, needed)).collect();
    // A flag that raises one bound raises the total too.
    let total = flags.values().map(|ms| ms * Bounds::DELAYS_IN_TOTAL).fold(bounds.total, Millis::max);
    flags.extend(Some((Bound::Total, run.total_delay())).filter(|&(_, needed)| needed > total));
    flags
}
