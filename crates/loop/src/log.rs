//! A run's races and constraints on time, from which the solver finds the times for another order.

use std::ops::Range;

use crate::{
    Contender, Id, Job, Millis, Moment, Order, Point, Race, RaceKind, Site, Slot, SlotKind, Variant, Variation,
};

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
    /// A bit for each of the first 63 contenders that a search may make the winner, and one for any of the rest.
    alternatives: u64,
    id: Id,
    kind: RaceKind,
    contenders: Range<usize>,
    floor: Moment,
    usual: usize,
}

impl Decision {
    /// The contenders that a search may make the winner.
    pub fn alternatives(&self) -> impl Iterator<Item = usize> {
        (0..self.contenders.len()).filter(|&each| each != self.winner && self.alternatives & 1 << each.min(63) != 0)
    }
}

/// A place in a run that other runs reach too, in the same state but for their times.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub kind: MarkKind,
    /// Stands for that state.
    pub key: Id,
    /// How many decisions and points come before it.
    pub decisions: usize,
    pub points: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    /// The loop is about to poll. If the turn before it `was_quiet`, that has run only the callbacks of work requests,
    /// and they could not tell which other requests had finished.
    Poll { was_quiet: bool },
    /// Only steps of one operation follow, and all their orders end alike. `end` counts the decisions before its end,
    /// and is None if it failed or did not end.
    Confluence { end: Option<usize> },
}

#[derive(Clone, Debug, Default)]
pub struct Log {
    /// The time of each point.
    pub times: Vec<Millis>,
    pub orders: Vec<Order>,
    pub ceilings: Vec<Ceiling>,
    pub decisions: Vec<Decision>,
    pub marks: Vec<Mark>,
    /// Only of a default run.
    pub variants: Vec<Variant>,
    contenders: Vec<Contender>,
    /// The points before the run's first deviation, each with the number of decisions before it.
    pub(crate) usual_slots: Vec<(usize, Slot)>,
    /// A search reverses only the races of work that is left over, which soon ends however often it repeats.
    pub is_restricted: bool,
    /// A work request has printed, which shows when it finished and not only when its callback ran.
    pub has_printing_request: bool,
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
        self.truncated |= self.orders.len() + self.contenders.len() + self.marks.len() > MOST_ENTRIES;
        (!self.truncated).then_some(self)
    }

    pub(crate) fn decide(&mut self, race: &Race<'_>, winner: usize, may_win: impl Fn(&Contender) -> bool) {
        let allowed = race.contenders.iter().enumerate().filter(|(_, each)| may_win(each));
        let alternatives = allowed.fold(0, |bits, (index, _)| bits | 1 << index.min(63));
        let start = self.contenders.len();
        self.contenders.extend_from_slice(race.contenders);
        self.decisions.push(Decision {
            winner,
            points: self.times.len(),
            orders: self.orders.len(),
            ceilings: self.ceilings.len(),
            alternatives,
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
    /// `job` stopped until `at`, for `ms` longer than usual (or, if negative, was quicker): before `site`, or else at
    /// its end.
    Pause { job: Job, site: Option<Site>, ms: Millis, at: Millis },
    /// `job` arrived at `at`, `ms` later than usual (or, if negative, earlier), and `latency` after it was asked for.
    Late { job: Job, kind: SlotKind, ms: Millis, latency: Millis, at: Millis },
    /// `winner` went ahead of `loser`.
    Overtake { kind: RaceKind, winner: Job, loser: Job },
    /// A variation had this value, first for the code at `site`.
    Setting { variation: Variation, site: Option<Site>, value: Millis },
}
