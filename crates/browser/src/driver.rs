//! Runs the loop of a page or a worker.

use everytick_engine::{Callback, Context, Realm, Result, Value};
use everytick_loop::browser::{BrowserLoop, BrowserStep, Source};
use everytick_loop::{Arrival, Job, Reason, Timeline, noun};
use everytick_runtime::agent::turns::WaitResult;
use everytick_runtime::agent::{self, errors, gate};
use everytick_runtime::embedding;
use everytick_runtime::pending::Pending;
use everytick_runtime::snapshot;
use everytick_runtime::{Agent, Ending, call_builtin, launcher};

use crate::workers::Closing;
use crate::{backend, browser, input, navigation, rendering, server, timeout, unfinished};

pub(crate) type Loop = BrowserLoop<Task>;

/// Tasks are built-in code, which calls the user's through the gate.
#[derive(Clone, Copy)]
pub(crate) enum Task {
    Call(Callback),
    /// A function of the host, with a number that means something to it. Only these can go to another agent.
    Native(fn(Context<'_>, u32) -> Result<()>, u32),
}

impl Task {
    pub fn release(self, cx: Context<'_>) {
        if let Task::Call(callback) = self {
            cx.release_callback(callback);
        }
    }

    fn run(self, cx: Context<'_>) -> Result<()> {
        match self {
            // A task starts without context data: a timer does not inherit the priority of a posted task.
            Task::Call(callback) => call_unless_closed(cx, callback, &[]),
            Task::Native(function, argument) => function(cx, argument),
        }
    }
}

/// The realms of the frames that have been removed, or have gone on to another page.
#[derive(Clone, Default)]
pub(crate) struct ClosedRealms(pub Vec<Realm>);

pub(crate) fn call_unless_closed<'js>(cx: Context<'js>, callback: Callback, arguments: &[Value<'js>]) -> Result<()> {
    let function = cx.callback_function(callback);
    let is_closed = cx.state::<ClosedRealms>().0.contains(&cx.of_function(&function).realm());
    if is_closed { Ok(()) } else { function.call(&cx.undefined(), arguments).map(drop) }
}

/// A task that is queued when it arrives.
#[derive(Clone)]
pub(crate) struct PendingTask(pub Source, pub Task);

impl Pending for PendingTask {
    fn arrive(self, cx: Context<'_>, arrival: Arrival) {
        cx.state::<Loop>().queue(self.0, arrival.job, self.1);
    }
}

pub(crate) fn main_of_page(cx: Context<'_>) -> Result<()> {
    if let Some(rate) = browser(cx).page_config.scenario.refresh_rate {
        cx.state::<Loop>().set_refresh_rate(rate);
    }
    // The time origin is the start of navigation, which every script follows.
    cx.state::<Timeline>().show_at_least(1);
    match &browser(cx).page_config.scenario.server {
        Some(program) => backend::start(cx, program, queue_loading)?,
        None => queue_loading(cx),
    }
    loop_to_the_end(cx)
}

fn queue_loading(cx: Context<'_>) {
    let job = agent::new_job(cx, Source::Parser, "parser");
    cx.state::<Loop>().queue(Source::Parser, job, Task::Native(load, 0));
}

fn load(cx: Context<'_>, _: u32) -> Result<()> {
    let scenario = &browser(cx).page_config.scenario;
    if scenario.server.is_some() {
        navigation::begin_time(cx);
    }
    let (url, html) = server::open_page(cx)?;
    launcher(cx, "page")?.map(|launch| launch.call(&cx.undefined(), &[])).transpose()?;
    match &scenario.url {
        Some(route) => call_builtin(cx, "browser/navigation/top.js", "openAt", &[cx.value(route)?, cx.value(url)?]),
        None => call_builtin(cx, "browser/parser/parser.js", "loadPage", &[cx.value(url)?, cx.value(html)?]),
    }
    .map(drop)
}

fn loop_to_the_end(cx: Context<'_>) -> Result<()> {
    run_loop(cx)?;
    if let Some(problem) = backend::describe_wait(cx) {
        return Err(agent::end(cx, Ending::Failed(format!("{problem}."))));
    }
    let is_whole = unfinished::runs_whole_page(cx);
    if is_whole && input::describe_step_left(cx).is_none() {
        timeout::meets_finally(cx)?;
    }
    rendering::trace_unwatched_frame(cx, true);
    if is_whole {
        input::give_up(cx)?;
    }
    Err(unfinished::end(cx))
}

/// For a page, returns once nothing more can happen. For a worker, returns once it has closed itself, and fails once
/// it has been ended.
pub(crate) fn run_loop(cx: Context<'_>) -> Result<()> {
    let has_timeout = timeout::applies(cx);
    loop {
        let step = cx.state::<Loop>().next(&mut cx.state::<Timeline>());
        match step {
            BrowserStep::Run { job, task, why, last } => {
                run_task(cx, job, why, task)?;
                let has_run_program = cx.take_has_run_program();
                if has_run_program {
                    cx.state::<Timeline>().note_effect();
                }
                cx.state::<Loop>().note_task_end(has_run_program);
                if last {
                    task.release(cx);
                }
                if cx.state::<Closing>().0 {
                    return Ok(());
                }
                embedding::after_task(cx)?;
                snapshot::offer(cx, loop_to_the_end);
            }
            BrowserStep::Wait => {
                let activity = has_timeout.then(|| timeout::before_wait(cx));
                if embedding::wait_for_work(cx)? == WaitResult::Stalled {
                    return Ok(());
                }
                activity.map(|activity| timeout::check(cx, activity)).transpose()?;
            }
        }
    }
}

pub(crate) fn run_task(cx: Context<'_>, job: Job, why: Reason, task: Task) -> Result<()> {
    let cx = navigation::in_top_page(cx);
    if job.noun != noun::FRAME {
        rendering::trace_unwatched_frame(cx, false);
    }
    let start = cx.state::<Timeline>().peek_clock();
    gate::start_task(cx, job, why)?;
    errors::report_thrown(cx, task.run(cx))?;
    gate::checkpoint(navigation::in_top_page(cx))?;
    if cx.state::<Agent>().is_main() {
        input::retry(cx)?;
    }
    rendering::preview(cx)?;
    gate::end_job(cx);
    rendering::note_task_for_trace(cx, start);
    Ok(())
}
