//! The one place where the choices of a run are made and logged.

use rustc_hash::FxHashSet;

use super::leftovers::Leftovers;
use crate::{
    Ceiling, Contender, Deviation, Id, Job, Log, Millis, Moment, Order, Point, Race, RaceKind, Schedule, Slot,
    SlotKind, Strategy,
};

#[derive(Default)]
pub(super) struct Chooser {
    pub strategy: Option<Box<dyn Strategy>>,
    pub log: Option<Log>,
    pub taken: Schedule,
    pub deviations: Vec<Deviation>,
    /// While set, everything goes as usual, and leaves nothing in the log that a search could change.
    pub is_frozen: bool,
    /// While frozen, it has decided a race between two callbacks.
    pub has_frozen_race: bool,
    pub leftovers: Leftovers,
    held: FxHashSet<Id>,
    points: u32,
}

/// A point to be placed: not before any of `after`, nor later than any of `before`.
pub(super) struct Placement<'a, Before> {
    pub id: Id,
    pub kind: SlotKind,
    pub after: &'a [Moment],
    pub before: Before,
    pub usual: Millis,
}

impl Chooser {
    pub fn new(strategy: Option<Box<dyn Strategy>>, log: bool) -> Chooser {
        Chooser { strategy, log: log.then(Log::new), ..Chooser::default() }
    }

    /// The copy has no strategy.
    pub fn copy(&self, with_log: bool) -> Chooser {
        let (taken, deviations, held) = (self.taken.clone(), self.deviations.clone(), self.held.clone());
        let log = self.log.as_ref().filter(|_| with_log).cloned();
        Chooser { strategy: None, log, taken, deviations, held, leftovers: self.leftovers.clone(), ..*self }
    }

    /// False in a plain run, where only the usual winner matters and identities are not needed.
    pub fn is_steered(&self) -> bool {
        self.strategy.is_some() || self.log.is_some()
    }

    pub fn is_held(&self, job: Job) -> bool {
        self.held.contains(&job.id)
    }

    /// Runs a race. If `placed`, the caller then gives the winner a time within the others' limits. That implies
    /// the winner's guard, so the guard is not logged.
    pub fn race(&mut self, id: Id, kind: RaceKind, contenders: &mut [Contender], floor: Moment, placed: bool) -> usize {
        if contenders.len() == 1 {
            self.held.remove(&contenders[0].job.id);
            return 0;
        }
        if !self.held.is_empty() {
            contenders.iter_mut().for_each(|each| each.held = each.rank.is_none() && self.held.contains(&each.job.id));
        }
        let mut race = Race { id, kind, contenders, floor, usual: 0 };
        race.usual = usual_winner(&race);
        if self.is_frozen {
            let is_callback = |each: &usize| !contenders[*each].job.is_loop() && !contenders[*each].is_inert;
            let rivals = || (0..contenders.len()).filter(is_callback).filter(|&each| race.can_win(each));
            self.has_frozen_race = self.has_frozen_race || rivals().nth(1).is_some();
            return race.usual;
        }
        let wanted = self.strategy.as_mut().map(|strategy| strategy.pick(&race));
        let winner = wanted.filter(|&wanted| wanted != race.usual && race.can_win(wanted)).unwrap_or(race.usual);
        if winner != race.usual {
            self.taken.picks.insert(id, contenders[winner].tag());
            self.held.extend(race.overtaken_by(winner).map(|loser| loser.job.id));
            if !contenders[winner].held {
                let (winner, loser) = (contenders[winner].job, contenders[race.usual].job);
                self.deviations.push(Deviation::Overtake { kind, winner, loser });
            }
        }
        if contenders[winner].held {
            self.held.remove(&contenders[winner].job.id);
        }
        if let Some(log) = self.log.as_mut().and_then(Log::open) {
            log.decide(&race, winner, |other| self.leftovers.allows_reversal(&contenders[winner], other));
            if !placed || contenders[winner].rank.is_some() {
                log.require(race.guard(winner));
            }
        }
        winner
    }

    pub fn place(&mut self, placement: Placement<'_, impl Iterator<Item = Moment> + Clone>) -> Moment {
        let Placement { id, kind, after, before, usual } = placement;
        let earliest = after.iter().map(|moment| moment.ms).max().unwrap_or(0);
        let latest = before.clone().map(|moment| moment.ms).min().unwrap_or(Millis::MAX).max(earliest);
        let usual = usual.clamp(earliest, latest);
        if self.is_frozen {
            return Moment::ORIGIN + usual;
        }
        let slot = Slot { id, point: self.next_point(), kind, earliest, usual, latest };
        let ms = self.strategy.as_mut().map_or(usual, |strategy| strategy.place(&slot).clamp(earliest, latest));
        if ms != usual {
            self.taken.delays.insert(id, ms - earliest);
        }
        let placed = Moment { point: slot.point, offset: 0, ms };
        if let Some(log) = self.log.as_mut().and_then(Log::open) {
            log.usual_slots.extend(self.taken.is_empty().then_some((log.decisions.len(), slot)));
            log.times.push(ms);
            log.require(after.iter().map(|&earlier| Order { earlier, later: placed }));
            log.require(before.map(|later| Order { earlier: placed, later }));
        }
        placed
    }

    /// A setting is put to the strategy as a slot with no point, and so is kept among a schedule's delays.
    pub fn setting(&mut self, id: Id) -> Millis {
        let slot =
            Slot { id, point: Point::ORIGIN, kind: SlotKind::Setting, earliest: 0, usual: 0, latest: u32::MAX.into() };
        let value = self.strategy.as_mut().map_or(0, |strategy| strategy.place(&slot).clamp(0, slot.latest));
        if value != 0 {
            self.taken.delays.insert(id, value);
        }
        if let Some(log) = self.log.as_mut().and_then(Log::open) {
            log.usual_slots.extend(self.taken.is_empty().then_some((log.decisions.len(), slot)));
        }
        value
    }

    pub fn later_of(&mut self, first: Moment, second: Moment) -> Moment {
        if first.point == second.point {
            return if first.offset < second.offset { second } else { first };
        }
        let later = Moment { point: self.next_point(), offset: 0, ms: first.ms.max(second.ms) };
        if let Some(log) = self.log.as_mut().and_then(Log::open) {
            log.times.push(later.ms);
            log.require([first, second].map(|earlier| Order { earlier, later }));
            log.ceilings.push(Ceiling { point: later.point, under: [first, second] });
        }
        later
    }

    fn next_point(&mut self) -> Point {
        // Only a run far too long to log can wrap.
        self.points = self.points.wrapping_add(1);
        Point(self.points)
    }
}

fn usual_winner(race: &Race<'_>) -> usize {
    let all = 0..race.contenders.len();
    let preferred = all.clone().min_by_key(|&each| race.preference(each)).unwrap_or(0);
    if race.can_win(preferred) {
        return preferred;
    }
    all.filter(|&each| race.can_win(each)).min_by_key(|&each| race.preference(each)).unwrap_or(preferred)
}
