//! Plays a scenario's input. Like a real user, it does not wait for a busy page.

use std::collections::VecDeque;

use everytick_engine::{Context, NativeModule, Result, natives};
use everytick_loop::browser::Source;
use everytick_loop::noun::CLICK;
use everytick_loop::trace::{Note, What};
use everytick_loop::{Act, AgentId, Arrival, Expected, Job, Millis, Moment, SlotKind, Timeline};
use everytick_runtime::agent::{self, site};
use everytick_runtime::pending::{Pending, PendingTable};
use everytick_runtime::{Ending, Run, Stream, call_builtin};
use rustc_hash::FxHashMap;

use crate::driver::{Loop, Task};
use crate::scenario::steps::{InputCall, InputStep, RELEASE};
use crate::{Browser, browser};

/// The default waits: the first step lets the page draw once, and the others follow closely.
const FIRST_WAIT: Millis = 20;
const LATER_WAIT: Millis = 1;
/// A search lets a button stay down for this many times its lag, since a real click takes about 100 ms.
const LAGS_IN_A_PRESS: Millis = 8;

pub(crate) const NEVER_LOADED: &str = "the page never finished loading. Call document.close() after document.open()";

pub(crate) const NATIVES: NativeModule = natives!("browser/input.native", {
    "log" => log,
    "notice" => |cx, text: String| {
        Run::of(cx).diagnostics.borrow_mut().notices.push(text);
        Ok(())
    },
    "pageLoaded" => page_loaded,
});

#[derive(Clone, Default)]
pub(crate) struct Input {
    pub has_loaded: bool,
    /// The step that comes next, and which of its parts.
    step: usize,
    part: usize,
    /// What the queued tasks will call, each with the number of its step.
    queued: VecDeque<(usize, InputCall)>,
    /// When the page loaded or the last input arrived, and the job that the next is named after.
    previous: Option<(Moment, Job)>,
    is_under_way: bool,
    /// When each line that a step waits for was first logged.
    logged: FxHashMap<String, Moment>,
}

/// The console's standard output.
fn log(cx: Context<'_>, text: String) -> Result<()> {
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
    // A page that a script has written anew loads a second time.
    if !browser.page_config.scenario.input.is_empty() && browser.input.borrow().previous.is_none() {
        agent::turns::yield_to_agents(cx)?;
        let mut time = cx.state::<Timeline>();
        browser.input.borrow_mut().previous = Some((time.update_time(None), Job { site: None, ..time.task() }));
        drop(time);
        expect_next(cx, &browser);
    }
    Ok(())
}

/// Schedules the next input, unless it still waits for a console line or for the previous input.
fn expect_next(cx: Context<'_>, browser: &Browser) -> Option<()> {
    let (mut input, mut time) = (browser.input.borrow_mut(), cx.state::<Timeline>());
    let InputStep { noun, after, wait, parts } = browser.page_config.scenario.input.get(input.step)?;
    let (mut from, earlier) = input.previous.filter(|_| !input.is_under_way)?;
    if let Some(line) = after {
        from = time.later_of(from, *input.logged.get(line)?);
    }
    let unstated = if (input.step, input.part) == (0, 0) && after.is_none() { FIRST_WAIT } else { LATER_WAIT };
    let (kind, usual, slack) = match (*noun, parts[input.part].0) {
        (CLICK, RELEASE) => (SlotKind::Release, 0, time.bounds().lag * LAGS_IN_A_PRESS),
        _ => (SlotKind::Delivery, wait.filter(|_| input.part == 0).map_or(unstated, Millis::from), time.bounds().lag),
    };
    let (job, longest) = (time.next_job(Source::UserInteraction, noun, earlier), usual + slack);
    time.trace(|| What::Note(Note::Input { job: job.serial, step: input.step }, None));
    let expected = Expected { to: AgentId::MAIN, job, kind, lane: None, from, usual, longest };
    cx.state::<PendingTable>().expect(&mut time, expected, NextInput);
    input.is_under_way = true;
    Some(())
}

#[derive(Clone)]
struct NextInput;

impl Pending for NextInput {
    fn arrive(self, cx: Context<'_>, arrival: Arrival) {
        let browser = browser(cx);
        let mut input = browser.input.borrow_mut();
        let (number, step) = (input.step + 1, &browser.page_config.scenario.input[input.step]);
        let call = step.parts[input.part].clone();
        input.queued.push_back((number, call));
        cx.state::<Loop>().queue(Source::UserInteraction, arrival.job, Task::Native(perform, 0));
        input.part = (input.part + 1) % step.parts.len();
        input.step += usize::from(input.part == 0);
        (input.previous, input.is_under_way) = (Some((arrival.at, arrival.job)), false);
        drop(input);
        expect_next(cx, &browser);
    }
}

/// The first step that has not been done, and why.
pub(crate) fn describe_step_left(cx: Context<'_>) -> Option<String> {
    let browser = browser(cx);
    let input = browser.input.borrow();
    let number = input.queued.front().map_or(input.step + 1, |queued| queued.0);
    let reason = match &browser.page_config.scenario.input.get(number - 1)?.after {
        _ if !input.has_loaded => NEVER_LOADED.to_owned(),
        Some(line) if !input.logged.contains_key(line) => {
            format!("the page did not log the line {line:?}. Check the step's \"after\"")
        }
        _ => "the tests were over before its turn. Have a test wait for it, or take the step out".to_owned(),
    };
    Some(format!("input step {number} never happened: {reason}."))
}

fn perform(cx: Context<'_>, _: u32) -> Result<()> {
    let Some((number, (function, arguments))) = browser(cx).input.borrow_mut().queued.pop_front() else {
        return Ok(());
    };
    cx.state::<Timeline>().note_step(|| Act::Input([&[function.to_owned()], &*arguments].concat()));
    let arguments = arguments.iter().map(|argument| cx.value(argument)).collect::<Result<Vec<_>>>()?;
    match call_builtin(cx, "browser/input.js", function, &arguments)?.to::<Option<String>>()? {
        Some(problem) => Err(agent::end(cx, Ending::Failed(format!("input step {number} cannot {problem}")))),
        None => Ok(()),
    }
}
