//! `node/ticks.native`: `process.nextTick` and `queueMicrotask`, and the draining of both.

use std::collections::VecDeque;

use everytick_engine::{Callback, Context, Handle, Location, NativeModule, Rest, Result, Value, natives};
use everytick_loop::{Job, Queue, Reason};
use everytick_runtime::agent::{gate, rejections};
use everytick_runtime::call_builtin;
use everytick_runtime::snapshot::Continuation;

use crate::driver::Loop;

pub(crate) const NATIVES: NativeModule = natives!("node/ticks.native", {
    "nextTick" => next_tick,
    "queueMicrotask" => queue_microtask,
    "isAnyQueued" => is_any_queued,
    "setAsyncHook" => set_async_hook,
});

#[derive(Clone, Default)]
pub(crate) struct Ticks {
    /// Each callback, with its number of arguments and its origin.
    callbacks: VecDeque<(Callback, usize, Option<Location>)>,
    arguments: VecDeque<Handle>,
    /// Empty unless tracing.
    jobs: VecDeque<Job>,
}

/// Throws Node's error for anything but a function.
pub(crate) fn check_callback(callback: &Value<'_>) -> Result<()> {
    if callback.is_function() {
        return Ok(());
    }
    let cx = callback.context();
    call_builtin(cx, "node/internal/validate.js", "validateFunction", &[callback.clone(), cx.value("callback")?])
        .map(drop)
}

fn next_tick<'js>(cx: Context<'js>, callback: Value<'js>, Rest(arguments): Rest<'js>) -> Result<()> {
    check_callback(&callback)?;
    let job = gate::new_microjob(cx, Queue::NextTick, "tick");
    let mut ticks = cx.state::<Ticks>();
    ticks.callbacks.push_back((cx.keep_callback(&callback), arguments.len(), cx.origin()));
    for argument in arguments {
        ticks.arguments.push_back(cx.keep(argument));
    }
    if let Some(job) = job {
        ticks.jobs.push_back(job);
    }
    Ok(())
}

fn queue_microtask<'js>(cx: Context<'js>, callback: Value<'js>) -> Result<()> {
    check_callback(&callback)?;
    cx.queue_microtask(&callback)
}

fn set_async_hook<'js>(cx: Context<'js>, hook: Value<'js>, watches_promises: bool) -> Result<bool> {
    Ok(cx.set_async_hook(&hook, watches_promises))
}

pub(crate) fn is_any_queued(cx: Context<'_>) -> Result<bool> {
    Ok(cx.has_job() || !cx.state::<Ticks>().callbacks.is_empty())
}

/// All ticks, then all microtasks, and again until both are empty; rejections are reported last.
///
/// `continuation` calls [`finish_drain`], and then does the rest of the run.
pub(crate) fn drain(cx: Context<'_>, continuation: Option<Continuation>) -> Result<()> {
    if run_ticks(cx)? { finish_drain(cx, continuation) } else { Ok(()) }
}

/// The rest of [`drain`], starting with the microtasks.
pub(crate) fn finish_drain(cx: Context<'_>, continuation: Option<Continuation>) -> Result<()> {
    loop {
        gate::run_microtasks(cx, Reason::Microtask, continuation)?;
        if cx.state::<Ticks>().callbacks.is_empty() {
            if !rejections::are_noted(cx) {
                return Ok(());
            }
            let job = gate::new_microjob(cx, Queue::Rejections, "rejection report");
            let report = || call_builtin(cx, "node/process/rejections.js", "reportRejections", &[]);
            gate::run_microjob(cx, job, Reason::Rejections, report)?;
        }
        if !run_ticks(cx)? {
            return Ok(());
        }
    }
}

/// False if a tick threw, which leaves the rest in the queue.
fn run_ticks(cx: Context<'_>) -> Result<bool> {
    let mut arguments = Vec::new();
    loop {
        let mut ticks = cx.state::<Ticks>();
        let Some((callback, count, origin)) = ticks.callbacks.pop_front() else { return Ok(true) };
        if count > 0 {
            arguments.extend(ticks.arguments.drain(..count).map(|argument| cx.take(argument)));
        }
        let job = ticks.jobs.pop_front();
        drop(ticks);
        cx.set_origin(origin);
        let run = || cx.call_callback(callback, &cx.undefined(), &arguments).map(drop);
        let result = gate::run_microjob(cx, job, Reason::Tick, run)?;
        cx.release_callback(callback);
        arguments.clear();
        if result.is_none() {
            cx.state::<Loop>().postpone_ticks();
            return Ok(false);
        }
    }
}
