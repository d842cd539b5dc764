//! The branches of one run: each other way in which each of its races can go.

use everytick_loop::{Contender, Id, Job, Log, Mark, MarkKind, Millis, Race, RaceKind};
use rustc_hash::FxHashMap;

use super::Gap;
use super::branch::{Branch, ParentRun};
use super::frontier::Frontier;
use super::reductions::{Reductions, SetAside, TimedMarks, confluences};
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
    /// Its share of memory.
    pub bytes: usize,
    /// It is needed only if the mark with this key proves timed.
    pub waits_for: Option<Id>,
}

#[derive(Default)]
pub(super) struct Expansion {
    /// Of the run itself.
    pub deviations: u32,
    pub candidates: Vec<Candidate>,
    /// The polls from which the run branches.
    pub states: Vec<Mark>,
    /// The keys of the marks that the run has shown to be timed.
    pub timed: Vec<Id>,
    /// The fewest deviations of any branch for which the frontier had no room.
    pub dropped: Option<u32>,
    pub gaps: Vec<Gap>,
    pub met_impossible: bool,
}

/// A run that is to be expanded.
pub(super) struct Parent<'a> {
    pub log: &'a Log,
    /// Its ancestors have reversed the races before this one.
    pub first: usize,
    pub deviations: u32,
    /// If a winner is further than this from winning, it would need more than the total delay in any run like this one.
    pub reach: Millis,
}

impl Parent<'_> {
    pub fn expand(&self, reductions: Reductions, frontier: &Frontier, set_aside: &SetAside) -> Expansion {
        let Parent { log, first, .. } = *self;
        let mut expansion = Expansion { deviations: self.deviations, ..Expansion::default() };
        expansion.gaps.extend(log.truncated.then_some(Gap::LongRun));
        let (mut solver, mut parent) = (Solver::new(log, SOLVER_STEPS), None);
        let (mut timed, mut second_solver) = (TimedMarks::of(log), Solver::new(log, SOLVER_STEPS));
        let mut repeats = FxHashMap::<Id, u32>::default();
        let mut marks = log.marks.iter().filter(|mark| matches!(mark.kind, MarkKind::Poll { .. })).peekable();
        let is_undisturbed = |(races, _): &(std::ops::Range<usize>, Id)| self.is_undisturbed(races.clone());
        let mut confluences =
            confluences(log, first).filter(|_| reductions.confluences).filter(is_undisturbed).peekable();
        let (mut poll, mut is_known) = (None::<&Mark>, false);
        'races: for (index, decision) in log.decisions.iter().enumerate().skip(first) {
            poll = std::iter::from_fn(|| marks.next_if(|mark| mark.decisions <= index)).last().or(poll);
            while confluences.next_if(|(races, _)| races.end <= index).is_some() {}
            let confluence = confluences.peek().filter(|(races, _)| races.contains(&index)).map(|(_, key)| *key);
            let race = log.race(decision);
            let is_quiet = |next: &&&Mark| next.kind == MarkKind::Poll { was_quiet: true } && !log.has_printing_request;
            let ends_poll = reductions.quiet_turns
                && race.contenders[decision.winner].job.is_loop()
                && race.kind == RaceKind::Arrival;
            let next_poll = marks.peek().filter(is_quiet).filter(|_| ends_poll).map(|next| next.key);
            for winner in decision.alternatives() {
                if self.is_out_of_reach(&race, winner) {
                    expansion.met_impossible = true;
                    continue;
                }
                let state = poll.filter(|mark| reductions.known_states && mark.decisions >= first);
                if let Some(&state) =
                    state.filter(|mark| expansion.states.last().is_none_or(|last| last.key != mark.key))
                {
                    expansion.states.push(state);
                    is_known |= set_aside.knows(state.key, self.deviations);
                }
                let contender = &race.contenders[winner];
                let is_inert = reductions.inert_timers && contender.is_inert;
                let inert_since = poll.filter(|mark| is_inert && contender.earliest.point.index() < mark.points);
                let waits_for = confluence
                    .or(inert_since.map(|mark| mark.key))
                    .or(next_poll.filter(|_| contender.is_request))
                    .filter(|&key| set_aside.takes(key));
                let deviations = self.deviations + cost(&race, winner);
                let pair = place(contender.job).with(place(race.contenders[decision.winner].job).0);
                let (repeats, is_wanted) =
                    (repeats.entry(pair.with(race.kind as u64)).or_default(), waits_for.is_none());
                if is_wanted && !is_known && !frontier.has_room_for(deviations, pair, *repeats) {
                    expansion.dropped = Some(expansion.dropped.unwrap_or(deviations).min(deviations));
                    continue;
                }
                if is_wanted && !log.is_restricted && *repeats > REPEATS_BEFORE_SPIN && !repeats.is_power_of_two() {
                    *repeats += 1;
                    expansion.gaps.extend((!expansion.gaps.contains(&Gap::Spin)).then_some(Gap::Spin));
                    continue;
                }
                match solver.solve(decision, winner) {
                    Ok(times) => {
                        *repeats += u32::from(is_wanted);
                        let parent = parent.get_or_insert_with(|| ParentRun::of(log));
                        let branch = Branch::new(log, parent.clone(), index, winner, times);
                        expansion.candidates.push(Candidate {
                            deviations,
                            pair,
                            bytes: branch.bytes(),
                            branch,
                            waits_for,
                        });
                    }
                    Err(Unsolved::Impossible) if is_inert => {}
                    Err(Unsolved::Impossible) => {
                        expansion.met_impossible = true;
                        timed.add(index, || second_solver.impossible_from(decision, winner));
                    }
                    Err(Unsolved::GaveUp) => {
                        expansion.gaps.push(Gap::LongRun);
                        break 'races;
                    }
                }
            }
        }
        let share = parent.map_or(0, |parent| parent.bytes()) / expansion.candidates.len().max(1);
        expansion.candidates.iter_mut().for_each(|each| each.bytes += share);
        Expansion { timed: timed.keys(), ..expansion }
    }

    fn is_out_of_reach(&self, race: &Race<'_>, winner: usize) -> bool {
        race.guard(winner).any(|order| order.earlier.ms - order.later.ms > self.reach)
    }

    /// Whether no timer can fire during these races.
    fn is_undisturbed(&self, races: std::ops::Range<usize>) -> bool {
        self.log.decisions[races].iter().map(|decision| self.log.race(decision)).all(|race| {
            let is_timer = |each: &Contender| each.rank.is_some_and(|rank| rank != Contender::RANK_OF_NOW);
            race.contenders
                .iter()
                .enumerate()
                .all(|(index, each)| !is_timer(each) || self.is_out_of_reach(&race, index))
        })
    }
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
