//! A run that has yet to be made: an earlier run up to one race, which goes another way.

use std::sync::Arc;

use everytick_loop::{Id, Log, Millis, Race, Slot, SlotKind, Strategy};

/// The part of a run's log that its branches need.
pub(crate) struct ParentRun {
    /// The tag of each race's winner.
    winners: Box<[u32]>,
    times: Box<[Millis]>,
}

impl ParentRun {
    pub fn of(log: &Log) -> Arc<ParentRun> {
        let winners = log.decisions.iter().map(|decision| log.race(decision).contenders[decision.winner].tag());
        Arc::new(ParentRun { winners: winners.collect(), times: log.times.as_slice().into() })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.winners) + size_of_val(&*self.times)
    }
}

#[derive(Clone)]
pub(crate) struct Branch {
    parent: Arc<ParentRun>,
    /// The index of the race that goes another way.
    pub race: usize,
    winner: u32,
    /// How many points come before that race.
    points: usize,
    /// Each is a point, and how far the times from that point on differ from the parent's.
    shifts: Box<[(u32, Millis)]>,
}

impl Branch {
    /// `times` are the solver's, if it had to move any.
    pub fn new(log: &Log, parent: Arc<ParentRun>, race: usize, winner: usize, times: Option<Vec<Millis>>) -> Branch {
        let mut shifts: Vec<(u32, Millis)> = Vec::new();
        for (point, (new, old)) in times.iter().flatten().zip(&log.times).enumerate() {
            if shifts.last().map_or(0, |last| last.1) != new - old {
                shifts.push((point as u32, new - old));
            }
        }
        let decision = &log.decisions[race];
        Branch {
            parent,
            race,
            winner: log.race(decision).contenders[winner].tag(),
            points: decision.points,
            shifts: shifts.into(),
        }
    }

    pub fn identity(&self) -> Id {
        Id(self.race as u64).with(self.winner.into())
    }

    /// The furthest that any point moves.
    pub fn largest_shift(&self) -> Millis {
        self.shifts.iter().map(|(_, shift)| shift.abs()).max().unwrap_or(0)
    }

    pub fn bytes(&self) -> usize {
        size_of::<Branch>() + size_of_val(&*self.shifts)
    }

    pub fn into_strategy(self) -> Box<dyn Strategy> {
        Box::new(BranchStrategy { branch: self, races: 0, has_departed: false })
    }
}

/// Repeats the parent's decisions, reverses the branch's race, and then makes the usual choices.
struct BranchStrategy {
    branch: Branch,
    races: usize,
    /// A program that reads the clock can take another path when times change.
    has_departed: bool,
}

impl Strategy for BranchStrategy {
    fn pick(&mut self, race: &Race<'_>) -> usize {
        if self.has_departed || self.races > self.branch.race {
            return race.usual;
        }
        let planned =
            if self.races == self.branch.race { self.branch.winner } else { self.branch.parent.winners[self.races] };
        self.races += 1;
        let winner = race.find(planned).filter(|&winner| race.can_win(winner));
        self.has_departed = winner.is_none();
        winner.unwrap_or(race.usual)
    }

    fn place(&mut self, slot: &Slot) -> Millis {
        let Branch { parent, points, shifts, .. } = &self.branch;
        if self.has_departed || slot.kind == SlotKind::Setting || slot.point.index() >= *points {
            return slot.usual;
        }
        let applying = shifts.partition_point(|(from, _)| *from <= slot.point.0).checked_sub(1);
        parent.times[slot.point.index()] + applying.map_or(0, |index| shifts[index].1)
    }

    fn departed(&self) -> bool {
        self.has_departed || self.races <= self.branch.race
    }
}
