//! Time that passes within a callback: by computing, and by reading the clock.

use std::time::Duration;

use everytick_engine::{Context, FUEL_PER_POLL, Result};
use everytick_loop::{Micros, Millis, Timeline};
use everytick_world::Stopwatch;

use super::{Agent, end, execution, site, turns};
use crate::Ending;
use crate::execution::Progress;

/// About what V8 gets through: this many calls and turns of loops make a millisecond. Less than that is free.
const FUEL_PER_MILLISECOND: i64 = 100_000;
/// A long callback lets other agents catch up this often, so that an endless one can be terminated.
const POLLS_PER_TURN: i64 = 500;
const READS_PER_TURN: u64 = 4096;

/// Measures the running task.
#[derive(Default)]
pub(super) struct Meter {
    start: Millis,
    polls: i64,
    reads: u64,
    /// Started only once the task has proved long.
    stopwatch: Option<Stopwatch>,
    /// The earliest of the time limits that the running code is under, and whether that has stopped it.
    deadline: Option<Micros>,
    has_timed_out: bool,
}

impl Meter {
    pub fn starting_at(start: Millis) -> Meter {
        Meter { start, ..Meter::default() }
    }

    fn computed(&self) -> Millis {
        self.polls * FUEL_PER_POLL as i64 / FUEL_PER_MILLISECOND
    }
}

/// The program reads the clock, which moves it on a little, and more and more in a busy-wait.
pub fn read(cx: Context<'_>) -> Micros {
    let site = site(cx);
    let time = cx.state::<Timeline>().read_clock(site);
    let reads = {
        let meter = &mut cx.state::<Agent>().meter;
        meter.reads += 1;
        meter.reads
    };
    if reads.is_multiple_of(READS_PER_TURN) {
        // If the run is over, it has been terminated, which the engine notices by itself.
        let _ = turns::give_way_to_agents(cx);
    }
    enforce_time_limit(cx);
    time
}

/// Runs `code`, and gives nothing if it had to be stopped for taking longer than `limit`. It cannot catch that.
pub fn with_time_limit<T>(cx: Context<'_>, limit: Millis, code: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
    let own = cx.state::<Timeline>().peek_clock() + limit * 1000;
    let outer = cx.state::<Agent>().meter.deadline;
    let is_earliest = outer.is_none_or(|outer| own < outer);
    cx.state::<Agent>().meter.deadline = if is_earliest { Some(own) } else { outer };
    let result = code();
    let (me, has_timed_out) = {
        let Agent { id, meter, .. } = &mut *cx.state::<Agent>();
        meter.deadline = outer;
        (*id, is_earliest && std::mem::take(&mut meter.has_timed_out))
    };
    if has_timed_out && !execution(cx).is_over_for(me) && cx.resume() { Ok(None) } else { result.map(Some) }
}

fn enforce_time_limit(cx: Context<'_>) {
    let meter = &mut cx.state::<Agent>().meter;
    if meter.deadline.is_some_and(|deadline| cx.state::<Timeline>().peek_clock() >= deadline) {
        meter.has_timed_out = true;
        cx.terminate();
    }
}

pub(super) fn charge_fuel(cx: Context<'_>) {
    let (polls, limit) = {
        let Agent { meter, execution, .. } = &mut *cx.state::<Agent>();
        let before = meter.computed();
        meter.polls += 1;
        let mut time = cx.state::<Timeline>();
        time.work((meter.computed() - before) * 1000);
        let real_time = meter.stopwatch.as_ref().map_or(Duration::ZERO, Stopwatch::elapsed);
        meter.stopwatch.get_or_insert_with(Stopwatch::start);
        let progress = Progress { computed: meter.computed(), elapsed: time.now().ms - meter.start, real_time };
        (meter.polls, execution.program.limits.within_task(time.now().ms, &progress))
    };
    if let Some(limit) = limit {
        let _ = end(cx, Ending::CutOff(limit, site(cx)));
    } else if polls % POLLS_PER_TURN == 0 {
        let _ = turns::give_way_to_agents(cx);
    }
    enforce_time_limit(cx);
}
