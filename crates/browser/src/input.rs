//! Plays a scenario's steps. Like a real user, it does not wait for a busy page, but only for a step to be possible.

use std::collections::VecDeque;

use everytick_engine::{Context, NativeModule, Result, Thrown, natives};
use everytick_loop::browser::{Source, TaskId};
use everytick_loop::noun::CLICK;
use everytick_loop::trace::{Note, What};
use everytick_loop::{Act, AgentId, Arrival, ArrivalId, Expected, Job, Millis, Moment, SlotKind, Timeline};
use everytick_runtime::agent::{self, site};
use everytick_runtime::pending::{self, Pending, PendingTable};
use everytick_runtime::{Ending, Run, Stream, call_builtin};
use rustc_hash::FxHashMap;

use crate::driver::{Loop, Task};
use crate::scenario::steps::{InputCall, InputStep, RELEASE};
use crate::{Browser, browser, navigation, unfinished};

/// The default waits: the first step lets the page draw once, and the others follow closely.
const FIRST_WAIT: Millis = 20;
const LATER_WAIT: Millis = 1;
/// A user who looks for an element sees a few frames first, and a few more before the next step. No search shortens that.
const TIME_TO_LOOK: Millis = 100;
/// A search lets a button stay down for this many times its lag, since a real click takes about 100 ms.
const LAGS_IN_A_PRESS: Millis = 8;

pub(crate) const NEVER_LOADED: &str = "the page never finished loading. Have each of its requests answered, and call document.close() after document.open()";

pub(crate) const NATIVES: NativeModule = natives!("browser/input.native", {
    "log" => log,
    "notice" => |cx, text: String| {
        Run::of(cx).diagnostics.borrow_mut().notices.push(text);
        Ok(())
    },
    "pageLoaded" => page_loaded,
});

/// A step, and one of its parts.
type Position = (usize, usize);

#[derive(Clone, Default)]
pub(crate) struct Input {
    /// False again during a navigation.
    pub has_loaded: bool,
    next: Position,
    /// What has arrived and has not been done.
    queued: VecDeque<(Position, TaskId)>,
    /// When the page loaded or the last input arrived, and the job that the next is named after.
    previous: Option<(Moment, Job)>,
    /// The task that a trace gives as the next input's cause. The previous input may not have run by then.
    cause: u64,
    under_way: Option<(ArrivalId, Job)>,
    /// The next part is tried after each task, and sets out once it is possible.
    is_held: bool,
    /// What has kept it from that, the last time.
    obstacle: Option<String>,
    /// When the page loaded or the last part was done, or the held one was found impossible.
    pub idle_since: Millis,
    /// When each line that a step waits for was first logged.
    logged: FxHashMap<String, Moment>,
}

impl Input {
    /// Whether the first page has loaded, and only the page can now move the scenario on.
    pub fn is_idle(&self) -> bool {
        self.previous.is_some() && self.under_way.is_none() && self.queued.is_empty()
    }

    pub fn is_blocked(&self) -> bool {
        self.obstacle.is_some()
    }

    fn advance(&mut self, steps: &[InputStep]) {
        let (step, part) = self.next;
        self.next = if part + 1 < steps[step].parts.len() { (step, part + 1) } else { (step + 1, 0) };
        let is_held = |next: &InputStep| next.looks_first || steps[step].is_deliberate() && !next.is_check();
        self.is_held = self.next.1 == 0 && steps.get(self.next.0).is_some_and(is_held);
    }
}

/// The console's standard output.
pub(crate) fn log(cx: Context<'_>, text: String) -> Result<()> {
    everytick_runtime::print(cx, Stream::Stdout, text.as_bytes())?;
    let browser = browser(cx);
    let steps = &browser.page_config.scenario.input;
    for line in text.lines() {
        let is_awaited = steps.iter().any(|step| step.after.as_deref() == Some(line));
        if is_awaited && !browser.input.borrow().logged.contains_key(line) {
            let site = site(cx);
            let now = cx.state::<Timeline>().update_time(site);
            browser.input.borrow_mut().logged.insert(line.to_owned(), now);
            expect_next(cx, &browser);
        }
    }
    Ok(())
}

fn page_loaded(cx: Context<'_>) -> Result<()> {
    let browser = browser(cx);
    browser.input.borrow_mut().has_loaded = true;
    cx.state::<Timeline>().trace(|| What::Note(Note::Loaded, None));
    // A page loads again after a navigation, or if a script has written it anew.
    if browser.input.borrow().previous.is_some() {
        return Ok(());
    }
    let first = browser.page_config.scenario.input.first();
    if first.is_some() {
        agent::turns::yield_to_agents(cx)?;
    }
    let (mut input, mut time) = (browser.input.borrow_mut(), cx.state::<Timeline>());
    let now = if first.is_some() { time.update_time(None) } else { time.now() };
    (input.previous, input.idle_since) = (Some((now, Job { site: None, ..time.task() })), now.ms);
    input.cause = time.task().serial;
    input.is_held = first.is_some_and(|step| step.looks_first);
    drop((input, time));
    expect_next(cx, &browser);
    Ok(())
}

/// Schedules the next input, unless it still waits for a console line, for the previous input or to become possible.
fn expect_next(cx: Context<'_>, browser: &Browser) -> Option<()> {
    let (mut input, mut time) = (browser.input.borrow_mut(), cx.state::<Timeline>());
    let (step, part) = input.next;
    let steps = &browser.page_config.scenario.input;
    let InputStep { noun, after, wait, parts, looks_first } = steps.get(step)?;
    let (mut from, earlier) = input.previous.filter(|_| input.under_way.is_none() && !input.is_held)?;
    if let Some(line) = after {
        from = time.later_of(from, *input.logged.get(line)?);
    }
    let unstated = if input.next == (0, 0) && after.is_none() { FIRST_WAIT } else { LATER_WAIT };
    let delay = if input.obstacle.take().is_some_and(|_| !looks_first) {
        LATER_WAIT
    } else {
        wait.filter(|_| part == 0).map_or(unstated, Millis::from)
    };
    let looks = |index: usize| steps.get(index).is_some_and(InputStep::is_deliberate);
    let is_deliberate = part == 0 && (looks(step) || looks(step.wrapping_sub(1)));
    let least = if is_deliberate { wait.map_or(TIME_TO_LOOK, |wait| TIME_TO_LOOK.min(wait.into())) } else { 0 };
    let (from, delay) = (from + least, (delay - least).max(0));
    let (kind, usual, slack) = match (*noun, parts[part].0) {
        (CLICK, RELEASE) => (SlotKind::Release, 0, time.bounds().lag * LAGS_IN_A_PRESS),
        _ => (SlotKind::Delivery, delay, time.bounds().lag),
    };
    let (job, longest) =
        (time.next_job(Source::UserInteraction, noun, Job { serial: input.cause, ..earlier }), usual + slack);
    time.trace(|| What::Note(Note::Input { job: job.serial, step }, None));
    let expected = Expected { to: AgentId::MAIN, job, kind, lane: None, from, usual, longest };
    input.under_way = Some((cx.state::<PendingTable>().expect(&mut time, expected, NextInput), job));
    Some(())
}

#[derive(Clone)]
struct NextInput;

impl Pending for NextInput {
    fn arrive(self, cx: Context<'_>, arrival: Arrival) {
        let browser = browser(cx);
        let mut input = browser.input.borrow_mut();
        let task = cx.state::<Loop>().queue(Source::UserInteraction, arrival.job, Task::Native(perform, 0));
        let position = input.next;
        input.queued.push_back((position, task));
        input.advance(&browser.page_config.scenario.input);
        (input.previous, input.under_way) = (Some((arrival.at, arrival.job)), None);
        drop(input);
        expect_next(cx, &browser);
    }
}

/// Why a call could not be done, and whether that may pass.
type Obstacle = (String, bool);

/// `purpose` is `perform`, or `probe` to ask only whether it is possible.
pub(crate) fn call(cx: Context<'_>, purpose: &str, (function, arguments): &InputCall) -> Result<Option<Obstacle>> {
    if !browser(cx).input.borrow().has_loaded && *function != RELEASE {
        return Ok(Some((format!("never happened: {NEVER_LOADED}"), true)));
    }
    let cx = navigation::in_top_page(cx);
    call_builtin(cx, "browser/input.js", purpose, &[cx.value(*function)?, cx.value(arguments.clone())?])?.to()
}

/// For a trace of steps, by which a run can be played in a real browser.
fn note_call(cx: Context<'_>, (function, arguments): &InputCall) {
    cx.state::<Timeline>().note_step(|| Act::Input([&[(*function).to_owned()], &**arguments].concat()));
}

pub(crate) fn note_final_call(cx: Context<'_>, (_, arguments): InputCall) {
    note_call(cx, &("checkFinally", arguments));
}

fn refuse(cx: Context<'_>, (step, _): Position, problem: &str) -> Thrown {
    agent::end(cx, Ending::Failed(format!("input step {} {problem}", step + 1)))
}

fn perform(cx: Context<'_>, _: u32) -> Result<()> {
    let browser = browser(cx);
    let Some((position, _)) = browser.input.borrow_mut().queued.pop_front() else { return Ok(()) };
    let part = &browser.page_config.scenario.input[position.0].parts[position.1];
    let obstacle = call(cx, "perform", part)?;
    if obstacle.is_none() {
        note_call(cx, part);
    }
    let mut input = browser.input.borrow_mut();
    input.idle_since = cx.state::<Timeline>().now().ms;
    let problem = match obstacle {
        Some((problem, true)) => problem,
        Some((problem, false)) => return Err(refuse(cx, position, &problem)),
        None => return Ok(()),
    };
    // What was to follow has to wait too.
    for (_, task) in std::mem::take(&mut input.queued) {
        cx.state::<Loop>().cancel_task(&mut cx.state::<Timeline>(), task);
    }
    if let Some((arrival, job)) = input.under_way.take() {
        pending::cancel(cx, arrival);
        cx.state::<Timeline>().cancel_job(job);
    }
    (input.next, input.is_held, input.obstacle) = (position, true, Some(problem));
    Ok(())
}

/// At the end of a task: lets a held step go on if that is now possible. An expectation that holds takes no task.
pub(crate) fn retry(cx: Context<'_>) -> Result<()> {
    let browser = browser(cx);
    let steps = &browser.page_config.scenario.input;
    loop {
        let input = browser.input.borrow();
        let is_logged = |step: &&InputStep| step.after.as_ref().is_none_or(|line| input.logged.contains_key(line));
        let position = input.next;
        let Some(step) = steps.get(position.0).filter(|_| input.is_held && input.is_idle()).filter(is_logged) else {
            return Ok(());
        };
        drop(input);
        let part = &step.parts[position.1];
        if let Some((problem, may_pass)) = call(cx, "probe", part)? {
            browser.input.borrow_mut().obstacle = Some(problem.clone());
            return if may_pass { Ok(()) } else { Err(refuse(cx, position, &problem)) };
        }
        agent::turns::yield_to_agents(cx)?;
        let (mut input, now) = (browser.input.borrow_mut(), cx.state::<Timeline>().update_time(None));
        (input.previous, input.idle_since) = (input.previous.map(|(_, job)| (now, job)), now.ms);
        input.is_held = false;
        if step.is_check() {
            note_call(cx, part);
            input.obstacle = None;
            input.advance(steps);
        }
        drop(input);
        expect_next(cx, &browser);
    }
}

/// The first step that has not been done, and why.
pub(crate) fn describe_step_left(cx: Context<'_>) -> Option<String> {
    let browser = browser(cx);
    let input = browser.input.borrow();
    let (index, _) = input.queued.front().map_or(input.next, |queued| queued.0);
    let reason = match (&browser.page_config.scenario.input.get(index)?.after, &input.obstacle) {
        _ if !input.has_loaded => NEVER_LOADED.to_owned(),
        (Some(line), _) if !input.logged.contains_key(line) => {
            format!("the page did not log the line {line:?}. Check the step's \"after\"")
        }
        (_, Some(obstacle)) => return Some(format!("input step {} {obstacle}", index + 1)),
        _ => "the tests were over before its turn. Have a test wait for it, or take the step out".to_owned(),
    };
    Some(format!("input step {} never happened: {reason}.", index + 1))
}

/// Ends the run, if a step is left that will not become possible.
pub(crate) fn give_up(cx: Context<'_>) -> Result<()> {
    let (Some(problem), browser, run) = (describe_step_left(cx), browser(cx), Run::of(cx)) else { return Ok(()) };
    let input = browser.input.borrow();
    let step = &browser.page_config.scenario.input[input.next.0];
    if let Some(part) = step.parts.get(input.next.1) {
        note_call(cx, part);
    }
    if step.is_check() && input.has_loaded {
        return Err(unfinished::fail(cx, &problem));
    }
    let mut diagnostics = run.diagnostics.borrow_mut();
    if !diagnostics.errors.is_empty() {
        // The error is likely the cause, and is what a search is to report.
        diagnostics.notices.push(problem);
        return Err(agent::end(cx, Ending::Exited(1)));
    }
    diagnostics.errors.push(problem.clone());
    diagnostics.has_failed_step = true;
    Err(agent::end(cx, Ending::Failed(problem)))
}
