//! Finds times at which a run's log holds up to one race, and that race goes to another contender.
//!
//! Every constraint caps one point: `x <= y + c`, or `x <= max(y + c, z + d)`. Solutions of such a system stay
//! solutions when all points shift, and the pointwise maximum of two is one as well. So there is no need to search:
//! starting from the run's own times, lower whatever a new constraint caps, and whatever that caps in turn. The origin
//! is lowered like any other point, which is the same as a pause for everything that stays.

use std::collections::VecDeque;

use everytick_loop::{Ceiling, Decision, Log, Millis, Moment, Order};

const UNBOUNDED: Millis = Millis::MAX / 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unsolved {
    /// No timing within the bounds gives that order.
    Impossible,
    /// The solver has used up its steps, so nothing is known.
    GaveUp,
}

pub(crate) struct Solver<'a> {
    log: &'a Log,
    /// For each point, the constraints in which it caps another, oldest first. Built at first need.
    orders: Index,
    ceilings: Index,
    steps_left: u64,
}

/// One prefix of the log, with the parts of a guard that have been added to it so far.
struct System<'a> {
    decision: &'a Decision,
    added: Vec<Order>,
    /// Constraints on earlier points are left out.
    first_point: usize,
}

impl<'a> Solver<'a> {
    pub fn new(log: &'a Log, steps: u64) -> Solver<'a> {
        Solver { log, orders: Index::default(), ceilings: Index::default(), steps_left: steps }
    }

    /// The new times of the points before `decision`, or None if they can stay as they are.
    pub fn solve(&mut self, decision: &Decision, winner: usize) -> Result<Option<Vec<Millis>>, Unsolved> {
        let race = self.log.race(decision);
        if race.can_win(winner) {
            return Ok(None);
        }
        if race.guard(winner).any(|order| order.earlier.point == order.later.point && !order.holds()) {
            return Err(Unsolved::Impossible);
        }
        self.build_indexes();
        self.spend(decision.points as u64 / 8)?;
        let mut times = self.log.times[..decision.points].to_vec();
        let mut system = System { decision, added: Vec::new(), first_point: 0 };
        for order in race.guard(winner) {
            self.add(&mut system, &mut times, order)?;
        }
        let origin = times[0];
        times.iter_mut().for_each(|time| *time -= origin);
        Ok(Some(times))
    }

    /// For a winner that is impossible: a point from which on the log alone rules it out, whatever the times before.
    pub fn impossible_from(&mut self, decision: &Decision, winner: usize) -> usize {
        self.build_indexes();
        let broken = self.log.race(decision).guard(winner).filter(|order| !order.holds()).collect::<Vec<_>>();
        let from = |order: Order| {
            let first_point = order.earlier.point.index().min(order.later.point.index());
            let system = System { decision, added: Vec::new(), first_point };
            let is_impossible = order.earlier.point == order.later.point
                || self.check_possible(&system, order) == Err(Unsolved::Impossible);
            is_impossible.then_some(first_point)
        };
        broken.into_iter().filter_map(from).max().unwrap_or(0)
    }

    /// Makes `times`, which solve `system`, meet `order` too.
    fn add(&mut self, system: &mut System<'_>, times: &mut [Millis], order: Order) -> Result<(), Unsolved> {
        let (capped, cap) = (order.earlier.point.index(), order.later.point.index());
        let mut queue = VecDeque::new();
        if lower(times, order) {
            queue.push_back(capped);
            // Usually the cap stays where it is. If it follows, the two may lower each other for ever.
            let before = times[cap];
            if !self.propagate(system, times, &mut queue, |times| times[cap] == before)? {
                self.check_possible(system, order)?;
                queue.push_back(cap);
            }
        }
        system.added.push(order);
        self.propagate(system, times, &mut queue, |_| true).map(drop)
    }

    /// With the capped point held still and all others as late as they can be, the cap must be late enough.
    fn check_possible(&mut self, system: &System<'_>, order: Order) -> Result<(), Unsolved> {
        let mut latest = vec![UNBOUNDED; system.decision.points];
        latest[order.earlier.point.index()] = 0;
        let mut queue = VecDeque::from([order.earlier.point.index()]);
        let holds = |latest: &[Millis]| order.earlier.offset <= at(latest, order.later);
        if self.propagate(system, &mut latest, &mut queue, holds)? { Ok(()) } else { Err(Unsolved::Impossible) }
    }

    /// Lowers what the points in `queue` cap, until every constraint holds. False if `goes_on` stopped it sooner.
    fn propagate(
        &mut self,
        system: &System<'_>,
        times: &mut [Millis],
        queue: &mut VecDeque<usize>,
        goes_on: impl Fn(&[Millis]) -> bool,
    ) -> Result<bool, Unsolved> {
        while let Some(point) = queue.pop_front() {
            let logged = self.orders.before(point, system.decision.orders).map(|index| self.log.orders[index]);
            let added = system.added.iter().copied().filter(|order| order.later.point.index() == point);
            let mut steps = 1;
            for order in logged.chain(added) {
                steps += 1;
                if order.earlier.point.index() >= system.first_point && lower(times, order) {
                    queue.push_back(order.earlier.point.index());
                }
            }
            for index in self.ceilings.before(point, system.decision.ceilings) {
                let Ceiling { point, under } = self.log.ceilings[index];
                let cap = at(times, under[0]).max(at(times, under[1]));
                if cap < times[point.index()] && cap < UNBOUNDED / 2 {
                    times[point.index()] = cap;
                    queue.push_back(point.index());
                }
            }
            self.spend(steps)?;
            if !goes_on(times) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn spend(&mut self, steps: u64) -> Result<(), Unsolved> {
        self.steps_left = self.steps_left.saturating_sub(steps);
        if self.steps_left == 0 { Err(Unsolved::GaveUp) } else { Ok(()) }
    }

    fn build_indexes(&mut self) {
        if self.orders.starts.is_empty() {
            let Log { times, orders, ceilings, .. } = self.log;
            self.orders = Index::new(times.len(), orders.iter().map(|order| order.later).enumerate());
            let caps = ceilings.iter().enumerate().flat_map(|(index, each)| each.under.map(|cap| (index, cap)));
            self.ceilings = Index::new(times.len(), caps);
        }
    }
}

fn at(times: &[Millis], moment: Moment) -> Millis {
    times[moment.point.index()] + moment.offset
}

/// True if the earlier point had to move.
fn lower(times: &mut [Millis], order: Order) -> bool {
    let cap = at(times, order.later) - order.earlier.offset;
    let time = &mut times[order.earlier.point.index()];
    let moves = cap < *time;
    *time = cap.min(*time);
    moves
}

/// Lists of constraints, one for each point, laid end to end.
#[derive(Default)]
struct Index {
    starts: Vec<u32>,
    entries: Vec<u32>,
}

impl Index {
    fn new(points: usize, caps: impl Iterator<Item = (usize, Moment)> + Clone) -> Index {
        let mut starts = vec![0; points + 2];
        caps.clone().for_each(|(_, cap)| starts[cap.point.index() + 2] += 1);
        (1..starts.len()).for_each(|point| starts[point] += starts[point - 1]);
        let mut entries = vec![0; starts[points + 1] as usize];
        for (index, cap) in caps {
            let next = &mut starts[cap.point.index() + 1];
            entries[*next as usize] = index as u32;
            *next += 1;
        }
        Index { starts, entries }
    }

    fn before(&self, point: usize, end: usize) -> impl Iterator<Item = usize> {
        let list = &self.entries[self.starts[point] as usize..self.starts[point + 1] as usize];
        list.iter().map(|&index| index as usize).take_while(move |&index| index < end)
    }
}
