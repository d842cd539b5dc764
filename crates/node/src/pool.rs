//! Puts work on the thread pool, and brings its results back through poll.

use std::collections::VecDeque;

use everytick_engine::{Callback, Context, Result, Value};
use everytick_loop::node::Phase;
use everytick_loop::pool::{Pool, Work, WorkRequest};
use everytick_loop::{Arrival, ArrivalId, Job, Millis, Timeline};
use everytick_runtime::agent::messaging::AgentHandle;
use everytick_runtime::agent::{self, turns};
use everytick_runtime::{Agent, Stream};
use everytick_world::real::{self, RealFiles};
use everytick_world::{Fd, Files, Overlay, Printed};

use crate::computation::Computation;
use crate::driver::{Loop, Task};
use crate::fs::{FsRequest, times, watch};
use crate::zlib;

/// The simulated pool, which the agents of a process share.
#[derive(Clone, Default)]
pub(crate) struct ThreadPool(Pool<PoolWork, Callback>, Option<Option<String>>);

const SIZE_VARIABLE: &str = "UV_THREADPOOL_SIZE";

/// The program has changed the variable that gives the pool its size, which counts until the first request.
pub(crate) fn set_size(cx: Context<'_>, size: Option<String>) -> Result<()> {
    cx.state::<ThreadPool>().1 = Some(size);
    Ok(())
}

#[derive(Clone, Default)]
pub(crate) struct FinishedWork {
    /// In order of completion, which is the order in which poll delivers them.
    finished: VecDeque<(Option<ArrivalId>, PoolWork, Callback)>,
}

#[derive(Clone)]
enum PoolWork {
    File(FsRequest),
    Compute(Computation),
    /// Only in a simulated run. It becomes a finished `Compute` when its result arrives.
    Zlib(zlib::Advance),
}

impl Work for PoolWork {
    type World = Files;

    fn conflicts(&self, other: &PoolWork) -> bool {
        matches!((self, other), (PoolWork::File(one), PoolWork::File(other)) if one.conflicts(other))
    }

    fn step(&mut self, files: &mut Files) -> bool {
        match self {
            PoolWork::File(request) => request.step(files),
            PoolWork::Compute(computation) => {
                computation.perform();
                true
            }
            PoolWork::Zlib(_) => true,
        }
    }

    fn hash_of_query(&self) -> Option<u64> {
        if let PoolWork::File(request) = self { request.hash_of_query() } else { None }
    }

    fn visible_calls(&self) -> u8 {
        if let PoolWork::File(request) = self { request.visible_calls() } else { 0 }
    }

    fn takes(&self) -> Millis {
        match self {
            PoolWork::File(_) | PoolWork::Zlib(_) => 0,
            PoolWork::Compute(computation) => computation.takes,
        }
    }
}

impl PoolWork {
    fn noun(&self) -> &'static str {
        match self {
            PoolWork::File(request) => request.noun(),
            PoolWork::Compute(computation) => computation.noun,
            PoolWork::Zlib(_) => zlib::NOUN,
        }
    }

    fn conclude(self, cx: Context<'_>) -> Result<std::result::Result<Value<'_>, Value<'_>>> {
        match self {
            PoolWork::File(request) => request.conclude(cx),
            PoolWork::Compute(computation) => computation.conclude(cx).map(Ok),
            PoolWork::Zlib(_) => unreachable!("`on_arrival` has replaced it"),
        }
    }
}

/// `done` gets an error or null, and then the result.
pub(crate) fn submit(cx: Context<'_>, request: FsRequest, done: Callback) {
    send(cx, PoolWork::File(request), done);
}

/// `done` gets null and the result.
pub(crate) fn compute(cx: Context<'_>, computation: Computation, done: Callback) {
    send(cx, PoolWork::Compute(computation), done);
}

/// As [`compute`], for a stream that belongs to the running agent.
pub(crate) fn advance_zlib(cx: Context<'_>, advance: zlib::Advance, done: Callback) {
    send(cx, PoolWork::Zlib(advance), done);
}

fn send(cx: Context<'_>, mut work: PoolWork, done: Callback) {
    // If the run is over, it has been terminated, which the engine notices by itself.
    let _ = turns::yield_to_agents(cx);
    let job = agent::new_job(cx, Phase::Poll, work.noun());
    cx.state::<Timeline>().trace_wait(job, None);
    cx.state::<Loop>().io.begin_request();
    if !agent::is_real(cx) {
        let time = &mut cx.state::<Timeline>();
        let request = WorkRequest { owner: time.current(), job, work, task: done };
        let ThreadPool(pool, changed_size) = &mut *cx.state::<ThreadPool>();
        pool.start_threads(|| {
            changed_size.take().unwrap_or_else(|| crate::process::variable_at_start(cx, SIZE_VARIABLE))
        });
        return pool.submit(time, request);
    }
    let owner = AgentHandle::of(cx);
    real::on_the_pool(move || {
        let mut files = Files::Real(RealFiles::default());
        while !work.step(&mut files) {}
        owner.post(move |cx| {
            let now = cx.state::<Timeline>().now();
            cx.state::<Timeline>().trace_ready(job, now);
            finish(cx, None, job, work, done)
        });
    });
}

/// Gives `done` the result of a finished `computation` as if it came from the pool.
pub(crate) fn deliver_through_poll(cx: Context<'_>, job: Job, computation: Computation, done: Callback) {
    cx.state::<Loop>().io.begin_request();
    finish(cx, None, job, PoolWork::Compute(computation), done);
}

pub(crate) fn abandon(cx: Context<'_>) {
    let owner = cx.state::<Agent>().id;
    cx.state::<ThreadPool>().0.abandon(&mut cx.state::<Timeline>(), owner);
}

/// Makes the calls of `request` on the loop's own thread, and gives its value or its error.
pub(crate) fn perform_blocking(
    cx: Context<'_>,
    request: FsRequest,
) -> Result<std::result::Result<Value<'_>, Value<'_>>> {
    let mut work = PoolWork::File(request);
    // In whole milliseconds, or a file would be newer than `Date.now()`.
    let now = cx.state::<Timeline>().peek_clock() / 1000;
    times::set(cx, now);
    cx.state::<Timeline>().disturb_turn();
    let is_contested = cx.state::<ThreadPool>().0.conflicts_with(&work);
    if is_contested {
        turns::yield_now(cx)?;
        let job = agent::new_job(cx, Phase::Poll, work.noun());
        let time = &mut cx.state::<Timeline>();
        cx.state::<ThreadPool>().0.perform_blocking(time, job, &mut work, &mut cx.state::<Files>());
        // The job only gave the calls a name to race under.
        time.cancel_job(job);
    } else {
        let mut visible_calls = work.visible_calls();
        while !work.step(&mut cx.state::<Files>()) {
            if visible_calls > 0 {
                visible_calls -= 1;
                watch::wake_watchers(cx, None);
                turns::yield_to_agents(cx)?;
            }
        }
    }
    watch::wake_watchers(cx, None);
    pass_on_output(cx)?;
    work.conclude(cx)
}

/// Takes in `arrival` if it is the end of a work request.
pub(crate) fn on_arrival(cx: Context<'_>, arrival: &Arrival) {
    times::set(cx, arrival.at.ms);
    let request = cx.state::<ThreadPool>().0.finish(&mut cx.state::<Timeline>(), arrival, &mut cx.state::<Files>());
    watch::wake_watchers(cx, Some(arrival.job));
    let Some(WorkRequest { job, mut work, task, .. }) = request else { return };
    if let PoolWork::Zlib(advance) = work {
        work = PoolWork::Compute(advance.perform(cx));
    }
    finish(cx, Some(arrival.id), job, work, task);
}

fn finish(cx: Context<'_>, arrival: Option<ArrivalId>, job: Job, work: PoolWork, done: Callback) {
    cx.state::<FinishedWork>().finished.push_back((arrival, work, done));
    cx.state::<Loop>().io.finish_request(job, Task::Native(deliver_oldest, 0));
}

fn deliver_oldest(cx: Context<'_>, _: u32) -> Result<()> {
    let Some((arrival, work, done)) = cx.state::<FinishedWork>().finished.pop_front() else { return Ok(()) };
    cx.state::<Timeline>().observe(arrival);
    pass_on_output(cx)?;
    let arguments = match work.conclude(cx)? {
        Ok(value) => [cx.null(), value],
        Err(error) => [error, cx.undefined()],
    };
    let result = cx.call_callback(done, &cx.undefined(), &arguments);
    cx.release_callback(done);
    result.map(drop)
}

fn pass_on_output(cx: Context<'_>) -> Result<()> {
    let printed = cx.state::<Files>().overlay().map(Overlay::take_printed).unwrap_or_default();
    printed.into_iter().try_for_each(|Printed { fd, bytes }| {
        cx.state::<Timeline>().observe((fd.0, &bytes));
        cx.state::<Timeline>().note_printing_request();
        everytick_runtime::print(cx, if fd == Fd(1) { Stream::Stdout } else { Stream::Stderr }, &bytes)
    })
}
