//! The branches of one run: each other way in which each of its races can go.

use everytick_loop::{Id, Job, Log, Race, RaceKind};
use rustc_hash::FxHashMap;

use super::Gap;
use super::branch::{Branch, ParentRun};
use super::frontier::Frontier;
use crate::solver::{Solver, Unsolved};

/// The solver's budget for one run: about a tenth of a second.
pub(crate) const SOLVER_STEPS: u64 = 20_000_000;
/// When one run has had the same race this often, the program spins. From then on only repeats number 128, 256 and
/// so on are reversed.
const REPEATS_BEFORE_SPIN: u32 = 64;

pub(super) struct Candidate {
    pub deviations: u32,
    /// The two places in the program that swap.
    pub pair: Id,
    pub branch: Branch,
}

#[derive(Default)]
pub(super) struct Expansion {
    pub candidates: Vec<Candidate>,
    /// The size of what the candidates share.
    pub shared_bytes: usize,
    /// The fewest deviations of any branch for which the frontier had no room.
    pub dropped: Option<u32>,
    pub gaps: Vec<Gap>,
    pub met_impossible: bool,
}

/// Reverses each race from `first` on. The run's ancestors have reversed the earlier ones.
pub(super) fn expand(log: &Log, first: usize, deviations: u32, frontier: &Frontier) -> Expansion {
    let mut expansion = Expansion::default();
    expansion.gaps.extend(log.truncated.then_some(Gap::LongRun));
    let (mut solver, mut parent) = (Solver::new(log, SOLVER_STEPS), None);
    let mut repeats = FxHashMap::<Id, u32>::default();
    for (index, decision) in log.decisions.iter().enumerate().skip(first).filter(|(_, each)| each.is_reversible) {
        let race = log.race(decision);
        for winner in (0..race.contenders.len()).filter(|&each| each != decision.winner) {
            let deviations = deviations + cost(&race, winner);
            let pair = place(race.contenders[winner].job).with(place(race.contenders[decision.winner].job).0);
            let repeats = repeats.entry(pair.with(race.kind as u64)).or_default();
            if !frontier.has_room_for(deviations, pair, *repeats) {
                expansion.dropped = Some(expansion.dropped.unwrap_or(deviations).min(deviations));
                continue;
            }
            if *repeats > REPEATS_BEFORE_SPIN && !repeats.is_power_of_two() {
                *repeats += 1;
                expansion.gaps.extend((!expansion.gaps.contains(&Gap::Spin)).then_some(Gap::Spin));
                continue;
            }
            match solver.solve(decision, winner) {
                Ok(times) => {
                    *repeats += 1;
                    let parent = parent.get_or_insert_with(|| ParentRun::of(log));
                    expansion.shared_bytes = parent.bytes();
                    let branch = Branch::new(log, parent.clone(), index, winner, times);
                    expansion.candidates.push(Candidate { deviations, pair, branch });
                }
                Err(Unsolved::Impossible) => expansion.met_impossible = true,
                Err(Unsolved::GaveUp) => {
                    expansion.gaps.push(Gap::LongRun);
                    return expansion;
                }
            }
        }
    }
    expansion
}

/// Holding a contender back is one deviation, however long it lasts. So releasing it costs nothing.
fn cost(race: &Race<'_>, winner: usize) -> u32 {
    if race.kind == RaceKind::BrowserProfile || race.contenders[winner].held {
        return 0;
    }
    race.overtaken_by(winner).take(2).count().max(1) as u32
}

fn place(job: Job) -> Id {
    let line =
        job.site.map_or(0, |site| u64::from(site.file) << 48 | u64::from(site.line) << 20 | u64::from(site.column));
    Id(line).with_bytes(job.noun.as_bytes())
}
