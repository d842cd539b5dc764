//! Runs a Node program: the main script, the loop, and the way out.

use everytick_engine::{Callback, Context, Result};
use everytick_loop::node::{NodeLoop, NodeStep};
use everytick_loop::trace::{Note, What};
use everytick_loop::{Job, Micros, Millis, Queue, Reason, Timeline};
use everytick_runtime::agent::turns::{self, WaitResult};
use everytick_runtime::agent::{errors, gate};
use everytick_runtime::embedding;
use everytick_runtime::snapshot;
use everytick_runtime::{Run, call_builtin, launcher};

use crate::ticks::{drain, finish_drain};
use crate::timers;

/// So that a top-level `setTimeout(f, 0)` usually precedes `setImmediate`, as it does in Node.
const MAIN_SCRIPT_TAKES: Millis = 1;

const LIFECYCLE: &str = "node/process/lifecycle.js";

pub(crate) type Loop = NodeLoop<Task>;

/// When the loop began, and how long it has waited since.
#[derive(Clone, Default)]
pub(crate) struct LoopTimes {
    pub start: Option<Micros>,
    pub idle: Micros,
}

#[derive(Clone, Copy)]
pub(crate) enum Task {
    Call(Callback),
    Timeout(Callback),
    Immediate(Callback),
    /// A function of the host, with a number that means something to it.
    Native(fn(Context<'_>, u32) -> Result<()>, u32),
}

impl Task {
    pub fn release(self, cx: Context<'_>) {
        if let Task::Timeout(timeout) = self {
            timers::retire_timeout(&cx.callback_function(timeout));
        }
        if let Task::Call(kept) | Task::Timeout(kept) | Task::Immediate(kept) = self {
            cx.release_callback(kept);
        }
    }

    fn run(self, cx: Context<'_>) -> Result<()> {
        match self {
            Task::Call(callback) => cx.call_callback(callback, &cx.undefined(), &[]).map(drop),
            Task::Timeout(timeout) => cx.with_callback(timeout, timers::fire_timeout).map(drop),
            Task::Immediate(immediate) => cx.with_callback(immediate, timers::fire_immediate).map(drop),
            Task::Native(function, argument) => function(cx, argument),
        }
    }
}

pub(crate) fn main(cx: Context<'_>) -> Result<()> {
    let job = cx.state::<Timeline>().new_job(Queue::Process, "main script", None);
    let start = || call_builtin(cx, LIFECYCLE, "start", &[cx.value(launcher(cx, "node")?)?]).map(drop);
    run_task(cx, job, Reason::MainScript, start)?;
    run_to_exit(cx)
}

/// Everything that follows a thread's first task.
pub(crate) fn run_to_exit(cx: Context<'_>) -> Result<()> {
    drain(cx, Some(finish_first_drain))?;
    after_first_drain(cx)
}

fn finish_first_drain(cx: Context<'_>) -> Result<()> {
    finish_drain(cx, Some(finish_first_drain))?;
    after_first_drain(cx)
}

fn after_first_drain(cx: Context<'_>) -> Result<()> {
    snapshot::offer(cx, leave_first_task);
    leave_first_task(cx)
}

fn leave_first_task(cx: Context<'_>) -> Result<()> {
    cx.state::<Timeline>().renew_lag(MAIN_SCRIPT_TAKES);
    cx.state::<LoopTimes>().start = Some(cx.state::<Timeline>().peek_clock());
    embedding::after_task(cx)?;
    loop_to_exit(cx)
}

fn loop_to_exit(cx: Context<'_>) -> Result<()> {
    loop {
        if run_loop(cx)? == WaitResult::Stalled {
            return stall(cx);
        }
        run_lifecycle(cx, "emitBeforeExit", "beforeExit event", Reason::BeforeExit)?;
        drain(cx, None)?;
        cx.state::<Timeline>().renew_lag(0);
        if !cx.state::<Loop>().is_alive() {
            break;
        }
    }
    run_lifecycle(cx, "emitExit", "exit event", Reason::Exit)?;
    gate::run_microtasks(cx, Reason::MicrotaskAtExit, None)?;
    exit(cx)
}

/// Tells the trace what would have kept the process alive.
pub(crate) fn trace_holders(cx: Context<'_>) {
    if !cx.state::<Timeline>().is_tracing() {
        return;
    }
    let event_loop = cx.state::<Loop>();
    let timers = event_loop.referenced_timers().map(|job| (job.noun, job.site));
    let handles = event_loop.io.active_handles().into_iter().map(|handle| crate::net::describe_handle(cx, handle));
    let ports = event_loop.io.async_handles.keep_loop_alive().then_some(("worker or port", None));
    for (noun, site) in timers.chain(handles).chain(ports) {
        cx.state::<Timeline>().trace(|| What::Note(Note::KeepsAlive(noun), site));
    }
}

/// `uv_run`.
fn run_loop(cx: Context<'_>) -> Result<WaitResult> {
    loop {
        let step = cx.state::<Loop>().next(&mut cx.state::<Timeline>());
        match step {
            NodeStep::Run { job, task, why } => {
                let threw = run_task(cx, job, why, || task.run(cx))?;
                let finished = cx.state::<Loop>().finish_task(&mut cx.state::<Timeline>(), threw);
                finished.into_iter().for_each(|task| task.release(cx));
            }
            NodeStep::Drain => {
                drain(cx, Some(finish_drain_in_loop))?;
                after_drain_in_loop(cx)?;
            }
            NodeStep::Wait if wait_idly(cx)? == WaitResult::Stalled => return Ok(WaitResult::Stalled),
            NodeStep::Wait => {}
            NodeStep::Idle => return Ok(WaitResult::Resumed),
        }
    }
}

fn wait_idly(cx: Context<'_>) -> Result<WaitResult> {
    let start = cx.state::<Timeline>().peek_clock();
    let result = embedding::wait_for_work(cx)?;
    cx.state::<LoopTimes>().idle += cx.state::<Timeline>().peek_clock() - start;
    Ok(result)
}

fn finish_drain_in_loop(cx: Context<'_>) -> Result<()> {
    finish_drain(cx, Some(finish_drain_in_loop))?;
    after_drain_in_loop(cx)?;
    loop_to_exit(cx)
}

fn after_drain_in_loop(cx: Context<'_>) -> Result<()> {
    if cx.state::<Loop>().io.async_handles.is_dispatching() {
        turns::yield_to_agents(cx)?;
    }
    embedding::after_task(cx)?;
    snapshot::offer(cx, loop_to_exit);
    Ok(())
}

/// True if the task threw, and a listener handled that.
pub(crate) fn run_task(cx: Context<'_>, job: Job, why: Reason, task: impl FnOnce() -> Result<()>) -> Result<bool> {
    gate::start_task(cx, job, why)?;
    let threw = errors::report_thrown(cx, task())?.is_none();
    gate::end_job(cx);
    Ok(threw)
}

fn run_lifecycle(cx: Context<'_>, function: &str, noun: &'static str, why: Reason) -> Result<()> {
    let job = cx.state::<Timeline>().new_job(Queue::Process, noun, None);
    run_task(cx, job, why, || call_lifecycle(cx, function).map(drop)).map(drop)
}

/// Node would wait for ever, so no `exit` event comes.
fn stall(cx: Context<'_>) -> Result<()> {
    let notice = "the run has ended with a server, socket, port or worker still waiting, which nothing outside a simulated run can reach.";
    Run::of(cx).diagnostics.borrow_mut().notices.push(notice.to_owned());
    Run::of(cx).diagnostics.borrow_mut().has_stalled = true;
    exit(cx)
}

fn exit(cx: Context<'_>) -> Result<()> {
    let code = call_lifecycle(cx, "exitStatus")?.to()?;
    Err(crate::threads::exit(cx, code))
}

fn call_lifecycle<'js>(cx: Context<'js>, function: &str) -> Result<everytick_engine::Value<'js>> {
    call_builtin(cx, LIFECYCLE, function, &[])
}
