//! A run's races and constraints on time, from which the solver finds the times for another order.

use std::ops::Range;

use crate::{Contender, Id, Job, Millis, Moment, Order, Point, Race, RaceKind, Site, Slot, SlotKind};

/// A log stops growing here, at some tens of megabytes.
const MOST_ENTRIES: usize = 400_000;

/// `point <= max(under)`. Together with two [`Order`]s, it makes a point the later of two moments.
#[derive(Clone, Copy, Debug)]
pub struct Ceiling {
    pub point: Point,
    pub under: [Moment; 2],
}

/// A race that was run, and how much of the log came before it.
#[derive(Clone, Debug)]
pub struct Decision {
    pub winner: usize,
    pub points: usize,
    pub orders: usize,
    pub ceilings: usize,
    /// If not, a search keeps this winner.
    pub is_reversible: bool,
    id: Id,
    kind: RaceKind,
    contenders: Range<usize>,
    floor: Moment,
    usual: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Log {
    /// The time of each point.
    pub times: Vec<Millis>,
    pub orders: Vec<Order>,
    pub ceilings: Vec<Ceiling>,
    pub decisions: Vec<Decision>,
    contenders: Vec<Contender>,
    /// The points before the run's first deviation, each with the number of decisions before it.
    pub(crate) usual_slots: Vec<(usize, Slot)>,
    /// The run went on after the log was full.
    pub truncated: bool,
}

impl Log {
    pub(crate) fn new() -> Log {
        Log { times: vec![0], orders: Vec::with_capacity(512), contenders: Vec::with_capacity(256), ..Log::default() }
    }

    pub fn race(&self, decision: &Decision) -> Race<'_> {
        let Decision { id, kind, floor, usual, .. } = *decision;
        Race { id, kind, contenders: &self.contenders[decision.contenders.clone()], floor, usual }
    }

    /// Whether the run's own times meet every constraint. If not, "no solution" would prove nothing.
    pub fn is_satisfied(&self) -> bool {
        let at = |moment: Moment| self.times[moment.point.index()] + moment.offset;
        self.orders.iter().all(|order| at(order.earlier) <= at(order.later))
            && self
                .ceilings
                .iter()
                .all(|each| self.times[each.point.index()] <= at(each.under[0]).max(at(each.under[1])))
    }

    /// The log, if it has room for more.
    pub(crate) fn open(&mut self) -> Option<&mut Log> {
        self.truncated |= self.orders.len() + self.contenders.len() > MOST_ENTRIES;
        (!self.truncated).then_some(self)
    }

    pub(crate) fn decide(&mut self, race: &Race<'_>, winner: usize, is_reversible: bool) {
        let start = self.contenders.len();
        self.contenders.extend_from_slice(race.contenders);
        self.decisions.push(Decision {
            winner,
            points: self.times.len(),
            orders: self.orders.len(),
            ceilings: self.ceilings.len(),
            is_reversible,
            id: race.id,
            kind: race.kind,
            contenders: start..self.contenders.len(),
            floor: race.floor,
            usual: race.usual,
        });
    }

    pub(crate) fn require(&mut self, orders: impl IntoIterator<Item = Order>) {
        let can_fail = |order: &Order| order.earlier.point != order.later.point || !order.holds();
        self.orders.extend(orders.into_iter().filter(can_fail));
    }
}

/// One way in which a run differs from the default run, in terms that a report can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deviation {
    /// `job` stopped for `ms` longer than usual (or, if negative, was quicker): before `site`, or else at its end.
    Pause { job: Job, site: Option<Site>, ms: Millis },
    /// `job` arrived `ms` later than usual (or, if negative, earlier), `latency` after it was asked for.
    Late { job: Job, kind: SlotKind, ms: Millis, latency: Millis },
    /// `winner` went ahead of `loser`.
    Overtake { kind: RaceKind, winner: Job, loser: Job },
}
