//! Time that passes within a callback: by computing, by reading the clock, and by spinning on shared memory.

use std::time::Duration;

use everytick_engine::{Context, FUEL_PER_POLL, Result};
use everytick_loop::trace::{LONG_TASK, Note, What};
use everytick_loop::{Micros, Millis, Site, Timeline};
use everytick_world::Stopwatch;

use super::{Agent, AgentState, end, innermost_site, site, turns};
use crate::config::TaskProgress;
use crate::{Ending, Run};

/// About what V8 gets through: this many calls and turns of loops make a millisecond. Less than that is free.
const FUEL_PER_MILLISECOND: i64 = 100_000;
/// A long callback lets other agents catch up after this much work, so that an endless one can be terminated.
const STRIDE: Millis = 5;
/// The stride of an agent with shared memory, which may be spinning until another agent writes.
const STRIDE_WHILE_SHARING: Millis = 1;
/// A stride grows to the callback's work so far divided by this, so that a very long callback makes few choices.
const STRIDES_PER_CALLBACK: Millis = 16;
/// Other agents can get in before each of this many atomic operations of a callback, and then once a stride.
const INTERLEAVED_ACCESSES: u64 = 64;
/// A spin is an atomic access that finds the same value as the last. Its cost grows by a microsecond per this many.
const SPINS_PER_STEP: Micros = 16;
const LONGEST_SPIN: Micros = 1000;

/// Measures real time from its first reading, so that short tasks and short runs never read the real clock.
#[derive(Default)]
pub(super) struct LazyStopwatch(Option<Stopwatch>);

impl LazyStopwatch {
    pub fn elapsed(&mut self) -> Duration {
        self.0.get_or_insert_with(Stopwatch::start).elapsed()
    }
}

impl Clone for LazyStopwatch {
    /// A copy is for another run, whose real time starts anew.
    fn clone(&self) -> LazyStopwatch {
        LazyStopwatch(None)
    }
}

/// Measures the running task.
#[derive(Clone, Default)]
pub(super) struct TaskTiming {
    start: Millis,
    polls: i64,
    /// Time spent on work of any kind. Unlike the clock it leaves out pauses, and so is the same in every run.
    worked: Millis,
    is_long: bool,
    /// How much it had worked when it last let other agents catch up.
    caught_up_at: Millis,
    /// How much it had worked when it last took in arrivals.
    arrivals_taken_at: Millis,
    accesses: u64,
    last_access: (usize, u64),
    spins: Micros,
    pub stopwatch: LazyStopwatch,
    /// The earliest of the time limits that the running code is under, and whether that has stopped it.
    deadline: Option<Micros>,
    has_timed_out: bool,
}

impl TaskTiming {
    pub fn starting_at(start: Millis) -> TaskTiming {
        TaskTiming { start, ..TaskTiming::default() }
    }

    /// Starts the counts anew after `Atomics.wait`, so that other agents can get in between its next accesses.
    pub fn has_waited(&mut self) {
        (self.accesses, self.spins, self.stopwatch) = (0, 0, LazyStopwatch::default());
    }

    fn computed(&self) -> Millis {
        self.polls * FUEL_PER_POLL as i64 / FUEL_PER_MILLISECOND
    }
}

/// The program reads the clock, which moves it on a little, and more and more in a busy-wait.
pub(super) fn read(cx: Context<'_>) -> (Micros, Option<Site>) {
    let site = innermost_site(cx);
    let time = spend(cx, |time| time.read_clock(site));
    yield_if_ahead(cx);
    enforce_time_limit(cx);
    (time, site)
}

pub(super) fn charge_shared_access(cx: Context<'_>, offset: usize, value: u64) {
    let (accesses, spins) = {
        let timing = &mut cx.state::<Agent>().state.timing;
        let is_spin = std::mem::replace(&mut timing.last_access, (offset, value)) == (offset, value);
        timing.spins = if is_spin { timing.spins + 1 } else { 0 };
        timing.accesses += 1;
        (timing.accesses, timing.spins)
    };
    if spins >= SPINS_PER_STEP {
        spend(cx, |time| time.work((spins / SPINS_PER_STEP).min(LONGEST_SPIN)));
        yield_if_ahead(cx);
    } else if accesses <= INTERLEAVED_ACCESSES {
        let _ = turns::yield_to_agents(cx);
    }
}

fn spend<T>(cx: Context<'_>, work: impl FnOnce(&mut Timeline) -> T) -> T {
    let mut time = cx.state::<Timeline>();
    let before = time.now().ms;
    let result = work(&mut time);
    cx.state::<Agent>().state.timing.worked += time.now().ms - before;
    result
}

/// Lets the other agents catch up, if this one has got far enough ahead.
fn yield_if_ahead(cx: Context<'_>) {
    let shortest = if cx.has_shared_memory() { STRIDE_WHILE_SHARING } else { STRIDE };
    note_if_long(cx);
    let mut agent = cx.state::<Agent>();
    let TaskTiming { worked, caught_up_at, .. } = agent.state.timing;
    if worked - caught_up_at >= shortest.max(worked / STRIDES_PER_CALLBACK) || agent.state.handle.is_stopped() {
        agent.state.timing.caught_up_at = worked;
        drop(agent);
        // If the run is over, it has been terminated, which the engine notices by itself.
        let _ = turns::yield_to_agents(cx);
    }
}

/// Takes in what has arrived while the running callback worked, so that it is ahead of a task that is queued now.
pub fn catch_up(cx: Context<'_>) -> Result<()> {
    let mut agent = cx.state::<Agent>();
    let is_behind = agent.state.timing.worked > agent.state.timing.arrivals_taken_at;
    agent.state.timing.arrivals_taken_at = agent.state.timing.worked;
    drop(agent);
    if is_behind { turns::yield_now(cx) } else { Ok(()) }
}

fn note_if_long(cx: Context<'_>) {
    let is_long = cx.state::<Agent>().state.timing.worked >= LONG_TASK;
    if is_long && !std::mem::replace(&mut cx.state::<Agent>().state.timing.is_long, true) {
        let site = site(cx);
        cx.state::<Timeline>().trace(|| What::Note(Note::Busy, site));
    }
}

/// Runs `code`, and gives nothing if it had to be stopped for taking longer than `limit`. It cannot catch that.
pub fn with_time_limit<T>(cx: Context<'_>, limit: Millis, code: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
    let own = cx.state::<Timeline>().peek_clock() + limit * 1000;
    let outer = cx.state::<Agent>().state.timing.deadline;
    let is_earliest = outer.is_none_or(|outer| own < outer);
    cx.state::<Agent>().state.timing.deadline = if is_earliest { Some(own) } else { outer };
    let result = code();
    let (me, has_timed_out) = {
        let Agent { id, state: AgentState { timing, .. }, .. } = &mut *cx.state::<Agent>();
        timing.deadline = outer;
        (*id, is_earliest && std::mem::take(&mut timing.has_timed_out))
    };
    if has_timed_out && !Run::of(cx).is_over_for(me) && cx.resume() { Ok(None) } else { result.map(Some) }
}

fn enforce_time_limit(cx: Context<'_>) {
    let timing = &mut cx.state::<Agent>().state.timing;
    if timing.deadline.is_some_and(|deadline| cx.state::<Timeline>().peek_clock() >= deadline) {
        timing.has_timed_out = true;
        cx.terminate();
    }
}

pub(super) fn charge_fuel(cx: Context<'_>) {
    let limit = {
        let Agent { state: AgentState { timing, .. }, run, .. } = &mut *cx.state::<Agent>();
        let before = timing.computed();
        timing.polls += 1;
        timing.worked += timing.computed() - before;
        let mut time = cx.state::<Timeline>();
        time.work((timing.computed() - before) * 1000);
        let real_time = timing.stopwatch.elapsed();
        let progress = TaskProgress { computed: timing.computed(), elapsed: time.now().ms - timing.start, real_time };
        let limit = run.config.interruption().or_else(|| run.check_real_time(&time));
        limit.or_else(|| run.config.limits.within_task(time.now().ms, &progress))
    };
    if let Some(limit) = limit {
        let site = site(cx);
        let task = cx.state::<Timeline>().task().serial;
        cx.state::<Timeline>().trace(|| What::Note(Note::CutOff { task }, site));
        let _ = end(cx, Ending::CutOff(limit, site));
    } else {
        yield_if_ahead(cx);
    }
    enforce_time_limit(cx);
}
