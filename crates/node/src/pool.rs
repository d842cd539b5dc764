//! Puts trips on the thread pool, and brings their results back through poll.

use std::collections::VecDeque;

use everytick_engine::{Callback, Context, Result, Value};
use everytick_loop::node::Phase;
use everytick_loop::pool::{Pool, Work, WorkRequest};
use everytick_loop::{Arrival, Job, Millis, Timeline};
use everytick_runtime::agent::messaging::AgentHandle;
use everytick_runtime::agent::{self, turns};
use everytick_runtime::{Agent, Stream};
use everytick_world::real::{self, RealFiles};
use everytick_world::{Fd, Files, Overlay, Printed};

use crate::computation::Computation;
use crate::driver::{Loop, Task};
use crate::fs::FsRequest;

/// The simulated pool, which all agents share.
#[derive(Default)]
pub(crate) struct Threads(Pool<Errand, Callback>);

#[derive(Default)]
pub(crate) struct Trips {
    /// In order of completion, which is the order in which poll delivers them.
    finished: VecDeque<(Errand, Callback)>,
}

/// What a trip is for.
enum Errand {
    File(FsRequest),
    Compute(Computation),
}

impl Work for Errand {
    type World = Files;

    fn conflicts(&self, other: &Errand) -> bool {
        matches!((self, other), (Errand::File(one), Errand::File(other)) if one.conflicts(other))
    }

    fn step(&mut self, files: &mut Files) -> bool {
        match self {
            Errand::File(trip) => trip.step(files),
            Errand::Compute(computation) => {
                computation.perform();
                true
            }
        }
    }

    fn takes(&self) -> Millis {
        match self {
            Errand::File(_) => 0,
            Errand::Compute(computation) => computation.takes,
        }
    }
}

impl Errand {
    fn copy(&self) -> Option<Errand> {
        if let Errand::File(trip) = self { Some(Errand::File(trip.clone())) } else { None }
    }

    fn noun(&self) -> &'static str {
        match self {
            Errand::File(trip) => trip.noun(),
            Errand::Compute(computation) => computation.noun,
        }
    }

    fn conclude(self, cx: Context<'_>) -> Result<std::result::Result<Value<'_>, Value<'_>>> {
        match self {
            Errand::File(trip) => trip.conclude(cx),
            Errand::Compute(computation) => computation.conclude(cx).map(Ok),
        }
    }
}

/// `done` gets an error or null, and then the result.
pub(crate) fn submit(cx: Context<'_>, trip: FsRequest, done: Callback) {
    send(cx, Errand::File(trip), done);
}

/// `done` gets null and the result.
pub(crate) fn compute(cx: Context<'_>, computation: Computation, done: Callback) {
    send(cx, Errand::Compute(computation), done);
}

fn send(cx: Context<'_>, mut work: Errand, done: Callback) {
    // If the run is over, it has been terminated, which the engine notices by itself.
    let _ = turns::yield_to_agents(cx);
    let job = agent::new_job(cx, Phase::Poll, work.noun());
    cx.state::<Timeline>().trace_wait(job, None);
    cx.state::<Loop>().io.begin_request();
    if !agent::is_real(cx) {
        let time = &mut cx.state::<Timeline>();
        let trip = WorkRequest { owner: time.current(), job, work, task: done };
        return cx.state::<Threads>().0.submit(time, trip);
    }
    let owner = AgentHandle::of(cx);
    real::on_the_pool(move || {
        let mut files = Files::Real(RealFiles::default());
        while !work.step(&mut files) {}
        owner.post(move |cx| {
            let now = cx.state::<Timeline>().now();
            cx.state::<Timeline>().trace_ready(job, now);
            finish(cx, job, work, done)
        });
    });
}

/// Gives `done` the result of a quick `computation` as if it came from the pool.
pub(crate) fn deliver_through_poll(cx: Context<'_>, job: Job, mut computation: Computation, done: Callback) {
    computation.perform();
    cx.state::<Loop>().io.begin_request();
    finish(cx, job, Errand::Compute(computation), done);
}

pub(crate) fn abandon(cx: Context<'_>) {
    let owner = cx.state::<Agent>().id;
    cx.state::<Threads>().0.abandon(&mut cx.state::<Timeline>(), owner);
}

/// Makes the calls of `trip` on the loop's own thread, and gives its value or its error.
pub(crate) fn perform_blocking(cx: Context<'_>, trip: FsRequest) -> Result<std::result::Result<Value<'_>, Value<'_>>> {
    let mut work = Errand::File(trip);
    // In whole milliseconds, or a file would be newer than `Date.now()`.
    let now = (cx.state::<Timeline>().peek_clock() / 1000) as f64;
    set_file_time(cx, now);
    let is_contested = cx.state::<Threads>().0.conflicts_with(&work);
    if is_contested {
        turns::yield_now(cx)?;
        let job = agent::new_job(cx, Phase::Poll, work.noun());
        let time = &mut cx.state::<Timeline>();
        cx.state::<Threads>().0.perform_blocking(time, job, &mut work, &mut cx.state::<Files>());
        // The job only gave the calls a name to race under.
        time.cancel_job(job);
    } else {
        let files = &mut cx.state::<Files>();
        while !work.step(files) {}
    }
    pass_on_output(cx)?;
    work.conclude(cx)
}

/// Takes in `arrival` if it is the end of a trip.
pub(crate) fn on_arrival(cx: Context<'_>, arrival: &Arrival) {
    set_file_time(cx, arrival.at.ms as f64);
    let trip = cx.state::<Threads>().0.finish(&mut cx.state::<Timeline>(), arrival, &mut cx.state::<Files>());
    trip.into_iter().for_each(|WorkRequest { job, work, task, .. }| finish(cx, job, work, task));
}

fn finish(cx: Context<'_>, job: Job, work: Errand, done: Callback) {
    cx.state::<Trips>().finished.push_back((work, done));
    cx.state::<Loop>().io.finish_request(job, Task::Native(deliver_oldest, 0));
}

fn deliver_oldest(cx: Context<'_>, _: u32) -> Result<()> {
    let Some((work, done)) = cx.state::<Trips>().finished.pop_front() else { return Ok(()) };
    pass_on_output(cx)?;
    let arguments = match work.conclude(cx)? {
        Ok(value) => [cx.null(), value],
        Err(error) => [error, cx.undefined()],
    };
    let result = cx.call_callback(done, &cx.undefined(), &arguments);
    cx.release_callback(done);
    result.map(drop)
}

fn set_file_time(cx: Context<'_>, since_start: f64) {
    let epoch = cx.state::<Agent>().run.config.epoch;
    cx.state::<Files>().overlay().into_iter().for_each(|overlay| overlay.set_time(epoch as f64 + since_start));
}

fn pass_on_output(cx: Context<'_>) -> Result<()> {
    let printed = cx.state::<Files>().overlay().map(Overlay::take_printed).unwrap_or_default();
    printed.into_iter().try_for_each(|Printed { fd, bytes }| {
        everytick_runtime::print(cx, if fd == Fd(1) { Stream::Stdout } else { Stream::Stderr }, &bytes)
    })
}

impl everytick_runtime::TryClone for Threads {
    fn try_clone(&self) -> Option<Self> {
        self.0.copy(Errand::copy).map(Threads)
    }
}

impl everytick_runtime::TryClone for Trips {
    fn try_clone(&self) -> Option<Self> {
        let finished = self.finished.iter().map(|(errand, done)| Some((errand.copy()?, *done)));
        Some(Trips { finished: finished.collect::<Option<_>>()? })
    }
}
