//! Starts and ends tasks, calls user code while it counts the depth, and runs microtasks.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use everytick_engine::{Callback, Context, JobKind, Realm, Result, Value};
use everytick_loop::{Job, Millis, Queue, Reason, Site, Timeline};

use super::clock::{LazyStopwatch, TaskTiming};
use super::{Agent, AgentState, end, errors, innermost_site, rejections, statements, variations};
use crate::config::USUAL_TASKS;
use crate::snapshot::{self, Continuation};
use crate::{Ending, host};

/// V8 collects garbage too seldom for a short program to see it. So WeakRefs hold on for this many tasks.
const TASKS_PER_COLLECTION: u64 = 10_000;
const TASKS_PER_READING: u64 = 256;
/// Once the loop counts as starved, this many more jobs run to find out who queues them.
const JOBS_TO_FIND_CULPRIT: u64 = 64;

/// Set whenever a task of any run starts. Whoever watches the process for a stuck callback clears it.
pub static PULSE: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Default)]
pub(super) struct Gate {
    /// How many calls into user code are on the stack. A running checkpoint counts as one.
    depth: u32,
    tasks: u64,
    stopwatch: LazyStopwatch,
    /// The time and the number of tasks at which the limits were last renewed.
    renewed_at: (Millis, u64),
    /// Since the task began.
    ticks_and_microtasks: u64,
    is_starved: bool,
    /// Where the jobs that starve the loop are queued.
    culprit: Option<Site>,
    /// When tracing: the engine's microtask queue, and where each waiting reaction was registered.
    microtasks: VecDeque<Job>,
    reactions: Vec<Option<Site>>,
    /// Built-in code that waits for the end of the next checkpoint.
    cleanups: Vec<Callback>,
}

impl Agent {
    /// The real time since the run became long. Reading it is slow, so most tasks get zero. So does a stepped run, whose
    /// embedder sets the pace.
    fn real_time_of_long_run(&mut self) -> Duration {
        let tasks = self.state.gate.tasks;
        if tasks < USUAL_TASKS || !tasks.is_multiple_of(TASKS_PER_READING) || self.run.stepper.get().is_some() {
            return Duration::ZERO;
        }
        self.state.gate.stopwatch.elapsed()
    }
}

/// The program has made progress, as from one test to the next. Only what follows can make it look endless.
pub fn renew_limits(cx: Context<'_>) {
    let (state, time) = (&mut cx.state::<Agent>().state, cx.state::<Timeline>());
    (state.gate.renewed_at, state.gate.stopwatch) = ((time.now().ms, time.tasks()), LazyStopwatch::default());
    state.timing.stopwatch = LazyStopwatch::default();
    PULSE.store(true, Ordering::Relaxed);
}

/// Waits for another process, whose real time does not count against the running callback.
pub fn untimed<T>(cx: Context<'_>, wait: impl FnOnce() -> T) -> T {
    let result = wait();
    cx.state::<Agent>().state.timing.stopwatch = LazyStopwatch::default();
    result
}

/// Begins a task, unless the run has reached a limit. [`end_job`] ends it.
pub fn start_task(cx: Context<'_>, job: Job, why: Reason) -> Result<()> {
    // It is written only when clear, since writes from many threads would contend.
    if !PULSE.load(Ordering::Relaxed) {
        PULSE.store(true, Ordering::Relaxed);
    }
    let (ending, tasks) = {
        let (mut agent, mut time) = (cx.state::<Agent>(), cx.state::<Timeline>());
        agent.state.timing = TaskTiming::starting_at(time.now().ms);
        agent.state.gate.ticks_and_microtasks = 0;
        agent.state.gate.tasks += 1;
        let real_time = agent.real_time_of_long_run();
        let config = &agent.run.config;
        let since =
            agent.run.stepper.get().map_or(agent.state.gate.renewed_at, |stepper| stepper.unattended_since.get());
        let limit = config
            .interruption()
            .or_else(|| agent.run.check_real_time(&time))
            .or_else(|| config.limits.between_tasks(time.now().ms, time.tasks(), since, real_time));
        let ending = limit.map(|limit| Ending::CutOff(limit, job.site));
        let ending = ending.or_else(|| agent.run.planned_ending(time.tasks()));
        if ending.is_none() {
            if cx.take_has_run_program() {
                time.note_effect();
            }
            time.start_task(job, why);
        }
        (ending, agent.state.gate.tasks)
    };
    if let Some(ending) = ending {
        return Err(end(cx, ending));
    }
    if tasks.is_multiple_of(TASKS_PER_COLLECTION) {
        cx.clear_kept_objects();
        queue_finalizers(cx)?;
    }
    variations::collect_if_due(cx)?;
    cx.reset_fuel();
    cx.set_origin(None);
    if cx.state::<Timeline>().is_tracing() {
        statements::follow_job(cx);
    }
    Ok(())
}

/// For a program's own call of `gc`.
pub(crate) fn collect_garbage(cx: Context<'_>) -> Result<()> {
    cx.clear_kept_objects();
    cx.collect_garbage();
    queue_finalizers(cx)
}

fn queue_finalizers(cx: Context<'_>) -> Result<()> {
    while let Some(cleanup) = cx.take_finalization() {
        host(cx).call_hook(cx, "queueFinalizer", &[cleanup])?;
    }
    Ok(())
}

/// Ends the job or task that started last.
pub fn end_job(cx: Context<'_>) {
    if cx.state::<Timeline>().is_tracing() {
        host(cx).trace_changes(cx);
        cx.state::<Timeline>().end_job();
        statements::follow_job(cx);
    }
}

/// Runs user code, and reports what it throws. Gives nothing if it threw; fails only if the run is over.
pub fn enter<'js>(cx: Context<'js>, user_code: impl FnOnce() -> Result<Value<'js>>) -> Result<Option<Value<'js>>> {
    cx.state::<Agent>().state.gate.depth += 1;
    let result = errors::report_thrown(cx, user_code());
    let is_checkpoint_due = {
        let mut agent = cx.state::<Agent>();
        agent.state.gate.depth -= 1;
        agent.state.gate.depth == 0 && agent.host.checkpoints_on_empty_stack()
    };
    let result = result?;
    if is_checkpoint_due {
        checkpoint(cx)?;
    }
    Ok(result)
}

/// <https://html.spec.whatwg.org/multipage/webappapis.html#perform-a-microtask-checkpoint>
///
/// Does nothing while user code is on the stack.
pub fn checkpoint(cx: Context<'_>) -> Result<()> {
    if cx.state::<Agent>().state.gate.depth == 0 {
        run_microtasks(cx, Reason::Microtask, None)?;
        if rejections::are_noted(cx) {
            host(cx).call_hook(cx.in_realm(Realm::FIRST), "reportRejections", &[])?;
        }
        let cleanups = std::mem::take(&mut cx.state::<Agent>().state.gate.cleanups);
        for cleanup in cleanups {
            let function = cx.callback_function(cleanup);
            cx.release_callback(cleanup);
            function.call(&cx.undefined(), &[])?;
        }
    }
    Ok(())
}

/// Calls `cleanup`, which must run none of the program's code, at the end of the next checkpoint.
pub fn after_checkpoint(cx: Context<'_>, cleanup: Callback) -> Result<()> {
    cx.state::<Agent>().state.gate.cleanups.push(cleanup);
    Ok(())
}

/// Runs microtasks until none is left. A snapshot can be taken between two if there is a
/// `continuation` that starts with this call.
pub fn run_microtasks(cx: Context<'_>, why: Reason, continuation: Option<Continuation>) -> Result<()> {
    cx.state::<Agent>().state.gate.depth += 1;
    while cx.has_job() {
        let mut agent = cx.state::<Agent>();
        if let Some(continuation) =
            continuation.filter(|_| agent.recorder.as_ref().is_some_and(|recorder| recorder.is_requested))
        {
            agent.state.gate.depth -= 1;
            drop(agent);
            snapshot::offer(cx, continuation);
            agent = cx.state::<Agent>();
            agent.state.gate.depth += 1;
        }
        let job = agent.state.gate.microtasks.pop_front();
        drop(agent);
        run_microjob(cx.of_next_job(), job, why, || cx.run_job())?;
    }
    cx.state::<Agent>().state.gate.depth -= 1;
    Ok(())
}

/// Runs one tick or microtask, which has a `job` when tracing. Gives nothing if it threw.
pub fn run_microjob<T>(
    cx: Context<'_>,
    job: Option<Job>,
    why: Reason,
    run: impl FnOnce() -> Result<T>,
) -> Result<Option<T>> {
    count_microjob(cx)?;
    let Some(job) = job else { return errors::report_thrown(cx, run()) };
    host(cx).trace_changes(cx);
    cx.state::<Timeline>().start_job(job, why);
    statements::follow_job(cx);
    let result = errors::report_thrown(cx, run())?;
    end_job(cx);
    Ok(result)
}

/// Names a tick that the running code queues, if a trace or a report of starvation needs that.
pub fn new_microjob(cx: Context<'_>, queue: Queue, noun: &'static str) -> Option<Job> {
    let is_watched = cx.state::<Timeline>().is_tracing() || cx.state::<Agent>().state.gate.is_starved;
    if is_watched { name_microjob(cx, queue, noun, innermost_site(cx)) } else { None }
}

pub(super) fn note_reaction(cx: Context<'_>) -> u32 {
    let site = innermost_site(cx);
    let reactions = &mut cx.state::<Agent>().state.gate.reactions;
    reactions.push(site);
    reactions.len() as u32
}

pub(super) fn note_microtask(cx: Context<'_>, kind: JobKind, registered: Option<u32>) {
    let reaction = |token: u32| cx.state::<Agent>().state.gate.reactions.get(token.checked_sub(1)? as usize).copied();
    let site = registered.and_then(reaction).unwrap_or_else(|| innermost_site(cx));
    let job = name_microjob(cx, Queue::Microtask, kind.name(), site);
    cx.state::<Agent>().state.gate.microtasks.extend(job);
}

fn name_microjob(cx: Context<'_>, queue: Queue, noun: &'static str, site: Option<Site>) -> Option<Job> {
    let (Agent { state: AgentState { gate, .. }, run, .. }, mut time) =
        (&mut *cx.state::<Agent>(), cx.state::<Timeline>());
    if gate.is_starved {
        gate.culprit = site.or(gate.culprit);
        let starving = &mut run.diagnostics.borrow_mut().starving;
        *if queue == Queue::NextTick { &mut starving.ticks } else { &mut starving.microtasks } = true;
    }
    time.is_tracing().then(|| time.new_tick_or_microtask(queue, noun, site))
}

fn count_microjob(cx: Context<'_>) -> Result<()> {
    let mut agent = cx.state::<Agent>();
    agent.state.gate.ticks_and_microtasks += 1;
    let Some(excess) = agent.state.gate.ticks_and_microtasks.checked_sub(agent.run.config.limits.microtasks) else {
        return Ok(());
    };
    agent.state.gate.is_starved = true;
    let culprit = agent.state.gate.culprit;
    drop(agent);
    cx.observe_jobs(true);
    if excess < JOBS_TO_FIND_CULPRIT { Ok(()) } else { Err(end(cx, Ending::Starved(culprit))) }
}
