//! The search against brute force.
//!
//! The brute force is a second model of Node's loop, which shares no code with the first. It has no constraints and no
//! races: it tries every whole-millisecond latency and pause.

mod support;

use std::collections::BTreeSet;

use everytick_explore::Options;
use everytick_loop::Bounds;
use proptest::prelude::*;
use support::{Call, Program};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct List {
    expiry: i64,
    rank: usize,
    duration: i64,
    /// When each timer was set, and its callback.
    timers: Vec<(i64, usize)>,
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    clock: i64,
    /// How late the clock may become before the running callback has used up its lag.
    limit: i64,
    lists: Vec<List>,
    ranks: usize,
    last_reading: Option<i64>,
    timers_held_until: Option<i64>,
    immediates: Vec<usize>,
    /// When each read finishes, and its callback.
    reads: Vec<(i64, usize)>,
    order: Vec<usize>,
}

type States = BTreeSet<State>;

fn then(states: States, step: impl Fn(State) -> States) -> States {
    states.into_iter().flat_map(step).collect()
}

fn pause(state: State) -> States {
    (state.clock..=state.limit).map(|clock| State { clock, ..state.clone() }).collect()
}

impl State {
    fn is_alive(&self) -> bool {
        !(self.lists.is_empty() && self.immediates.is_empty() && self.reads.is_empty())
    }

    fn next_timer(&self) -> Option<i64> {
        self.timers_held_until.or(self.lists.first().map(|list| list.expiry))
    }

    fn file(&mut self, duration: i64, timers: Vec<(i64, usize)>) {
        self.ranks += 1;
        self.lists.push(List { expiry: timers[0].0 + duration, rank: self.ranks, duration, timers });
        self.lists.sort();
    }
}

struct BruteForce<'a> {
    program: &'a Program,
    bounds: Bounds,
}

impl BruteForce<'_> {
    fn outputs(&self) -> BTreeSet<String> {
        let main = self.callback(State { limit: self.bounds.lag, ..State::default() }, 0);
        let (mut states, mut outputs) = (then(main, |state| self.timers_phase(state)), BTreeSet::new());
        while !states.is_empty() {
            let (alive, ended): (States, States) = states.into_iter().partition(State::is_alive);
            outputs.extend(ended.iter().map(|state| support::print(&state.order)));
            states = then(alive, |state| self.poll(state));
            states = then(states, |mut state| {
                let immediates = std::mem::take(&mut state.immediates);
                self.each(state, &immediates)
            });
            states = then(states, |state| self.timers_phase(state));
        }
        outputs
    }

    fn each(&self, state: State, callbacks: &[usize]) -> States {
        callbacks.iter().fold([state].into(), |states, &callback| then(states, |state| self.callback(state, callback)))
    }

    fn callback(&self, mut state: State, callback: usize) -> States {
        state.order.push(callback);
        let mut states = States::from([state]);
        for (child, call) in self.program.calls_of(callback) {
            let paused = if matches!(call, Call::Timeout(_) | Call::Read) { then(states, pause) } else { states };
            states = then(paused, |state| self.call(state, child, call));
        }
        let ended = then(states, |state| pause(State { limit: state.limit + i64::from(callback == 0), ..state }));
        ended.into_iter().map(|state| State { limit: state.clock + self.bounds.lag, ..state }).collect()
    }

    fn call(&self, mut state: State, child: usize, call: Call) -> States {
        match call {
            Call::Tick => state.order.push(child),
            Call::Soon | Call::Frame => state.immediates.push(child),
            Call::Timeout(duration) => {
                state.last_reading = Some(state.clock);
                match state.lists.iter_mut().find(|list| list.duration == duration) {
                    Some(list) => list.timers.push((state.clock, child)),
                    None => state.file(duration, vec![(state.clock, child)]),
                }
            }
            Call::Read => {
                let taking = |latency| [state.reads.clone(), vec![(state.clock + latency, child)]].concat();
                return (0..=self.bounds.disk)
                    .map(|latency| State { reads: taking(latency), ..state.clone() })
                    .collect();
            }
        }
        [state].into()
    }

    fn poll(&self, mut state: State) -> States {
        if state.immediates.is_empty() {
            let wake = state.reads.iter().map(|read| read.0).chain(state.next_timer()).min().unwrap();
            (state.clock, state.limit) = (state.clock.max(wake), state.limit.max(wake + self.bounds.lag));
        }
        then(pause(state), |state| self.deliver(state, Vec::new()))
    }

    /// Within one millisecond, reads finish in any order, and before or after the poll.
    fn deliver(&self, state: State, batch: Vec<usize>) -> States {
        let first = state.reads.iter().map(|read| read.0).min().unwrap_or(i64::MAX);
        let has_reason_to_return = !batch.is_empty()
            || !state.immediates.is_empty()
            || state.next_timer().is_some_and(|due| due <= state.clock);
        let mut states =
            if first >= state.clock && has_reason_to_return { self.each(state.clone(), &batch) } else { States::new() };
        for index in (0..state.reads.len()).filter(|&index| state.reads[index].0 == first && first <= state.clock) {
            let mut state = state.clone();
            let (_, callback) = state.reads.remove(index);
            states.extend(self.deliver(state, [batch.clone(), vec![callback]].concat()));
        }
        states
    }

    fn timers_phase(&self, state: State) -> States {
        if state.lists.is_empty() {
            return [State { timers_held_until: None, ..state }].into();
        }
        then(pause(state), |state| match state.timers_held_until {
            Some(until) if until > state.clock => [state].into(),
            _ => self.run_lists(state.clock, State { last_reading: None, timers_held_until: None, ..state }),
        })
    }

    fn run_lists(&self, now: i64, mut state: State) -> States {
        match state.lists.first() {
            Some(list) if list.expiry <= now => self.run_list(now, list.duration, state),
            first => {
                let overdue = |reading: &i64| first.is_some_and(|list| list.expiry <= *reading);
                state.timers_held_until = state.last_reading.filter(overdue).map(|reading| reading + 1);
                [state].into()
            }
        }
    }

    fn run_list(&self, now: i64, duration: i64, mut state: State) -> States {
        let index = state.lists.iter().position(|list| list.duration == duration).unwrap();
        if state.lists[index].timers.first().is_some_and(|(start, _)| start + duration <= now) {
            let (_, callback) = state.lists[index].timers.remove(0);
            return then(self.callback(state, callback), |state| self.run_list(now, duration, state));
        }
        let List { timers, .. } = state.lists.remove(index);
        if !timers.is_empty() {
            state.file(duration, timers);
        }
        self.run_lists(now, state)
    }
}

fn calls() -> impl Strategy<Value = Call> {
    prop_oneof![5 => (1..9_i64).prop_map(Call::Timeout), 2 => Just(Call::Soon), 1 => Just(Call::Tick), 2 => Just(Call::Read)]
}

proptest! {
    #![proptest_config(support::seeded(500))]

    #[test]
    fn no_order_is_missed_and_none_is_impossible(program in support::programs(calls(), 6), lag in 0..3_i64, disk in 0..4_i64) {
        let bounds = Bounds { lag, disk, network: 0, ..Bounds::default() };
        let exploration = support::explore(support::in_node, &program, &Options { bounds, runs: 1_000_000, ..Options::default() });
        prop_assert!(exploration.coverage.is_complete(), "{:?}", exploration.coverage);
        prop_assert_eq!(support::outputs(&exploration), BruteForce { program: &program, bounds }.outputs());
    }
}
