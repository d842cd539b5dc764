//! Puts trips on the thread pool, and brings their results back through poll.

use std::collections::VecDeque;

use everytick_engine::{Callback, Context, Result};
use everytick_loop::pool::{Pool, Trip, Work};
use everytick_loop::{Arrival, Timeline};
use everytick_web::agent::{self, turns};
use everytick_web::{Agent, Stream};
use everytick_world::{Fd, Files, Printed};

use crate::driver::{Loop, Task};
use crate::fs::FileTrip;

#[derive(Default)]
pub(crate) struct Trips {
    pool: Pool<FileTrip, Callback>,
    /// In order of completion, which is the order in which poll delivers them.
    finished: VecDeque<(FileTrip, Callback)>,
}

/// `done` gets an error or null, and then the result.
pub(crate) fn submit(cx: Context<'_>, work: FileTrip, done: Callback) {
    let job = agent::new_job(cx, "poll", work.noun());
    cx.state::<Trips>().pool.submit(&mut cx.state::<Timeline>(), Trip { job, work, task: done });
    cx.state::<Loop>().io.begin_request();
}

/// Makes the calls of `work` on the loop's own thread.
pub(crate) fn perform_blocking(cx: Context<'_>, work: &mut FileTrip) -> Result<()> {
    let now = cx.state::<Timeline>().peek_clock() as f64 / 1000.0;
    set_file_time(cx, now);
    let is_contested = cx.state::<Trips>().pool.is_in_the_way_of(work);
    if is_contested {
        turns::give_way(cx)?;
        let job = agent::new_job(cx, "poll", work.noun());
        let time = &mut cx.state::<Timeline>();
        cx.state::<Trips>().pool.perform_blocking(time, job, work, &mut cx.state::<Files>());
        // The job only gave the calls a name to race under.
        time.cancel_job(job);
    } else {
        let files = &mut cx.state::<Files>();
        while !work.step(files) {}
    }
    pass_on_output(cx)
}

/// Takes in `arrival` if it is the end of a trip.
pub(crate) fn on_arrival(cx: Context<'_>, arrival: &Arrival) {
    set_file_time(cx, arrival.at.ms as f64);
    let Trips { pool, finished } = &mut *cx.state::<Trips>();
    if let Some(Trip { job, work, task }) = pool.finish(&mut cx.state::<Timeline>(), arrival, &mut cx.state::<Files>())
    {
        finished.push_back((work, task));
        cx.state::<Loop>().io.finish_request(job, Task::Native(deliver_oldest, 0));
    }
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
    let epoch = cx.state::<Agent>().execution.program.epoch;
    cx.state::<Files>().set_time(epoch as f64 + since_start);
}

fn pass_on_output(cx: Context<'_>) -> Result<()> {
    let printed = cx.state::<Files>().take_printed();
    printed.into_iter().try_for_each(|Printed { fd, bytes }| {
        everytick_web::print(cx, if fd == Fd(1) { Stream::Stdout } else { Stream::Stderr }, &bytes)
    })
}
