//! How long a page gets to make a step possible, or to come to rest after the last one, and what is checked then.
//!
//! An app with a clock or a poll never runs out of tasks, so its run has to be ended. The delays that a search adds do
//! not count, and so they alone never fail it.

use everytick_engine::{Context, Result};
use everytick_loop::browser::Source;
use everytick_loop::{Millis, Reason, SlotKind, Timeline};
use everytick_runtime::agent::messaging::{self, Delay};
use everytick_runtime::pending::PendingTable;
use everytick_runtime::{Agent, Run, Until, agent};

use crate::driver::{self, Loop, PendingTask, Task};
use crate::folder::EntryKind;
use crate::{backend, browser, input, unfinished};

#[derive(Clone, Default)]
pub(crate) struct Timeout {
    has_alarm: bool,
    /// What `finally` has found the last time, if it has been checked.
    pub unmet: Option<Vec<String>>,
}

/// What the page was doing when its loop last waited.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Activity {
    Busy,
    /// It had no task, and nothing was on the network.
    Resting,
}

fn is_network_busy(cx: Context<'_>) -> bool {
    let is_of_network = |PendingTask(source, _): &PendingTask| matches!(source, Source::Networking | Source::WebSocket);
    backend::is_busy(cx) || cx.state::<PendingTable>().all().any(is_of_network)
}

/// Whether the run is to be ended once the last step lies a timeout back.
fn ends_run(cx: Context<'_>) -> bool {
    let config = &browser(cx).page_config;
    (config.entry == EntryKind::Folder || config.scenario.gives_an_end())
        && Run::of(cx).config.limits.until == Until::Endless
}

pub(crate) fn applies(cx: Context<'_>) -> bool {
    cx.state::<Agent>().is_main() && (ends_run(cx) || !browser(cx).page_config.scenario.input.is_empty())
}

pub(crate) fn before_wait(cx: Context<'_>) -> Activity {
    set_alarm(cx);
    if cx.state::<Loop>().has_tasks() || is_network_busy(cx) { Activity::Busy } else { Activity::Resting }
}

/// How far the time is past the timeout. None unless the scenario waits for the page.
fn overdue(cx: Context<'_>) -> Option<Millis> {
    let (browser, time) = (browser(cx), cx.state::<Timeline>());
    let input = browser.input.borrow();
    let overdue = input.is_idle().then(|| time.now().ms - input.idle_since - browser.page_config.scenario.timeout())?;
    Some(if overdue > 0 { overdue - time.added_delay() } else { overdue })
}

/// Ends the run if its time is up.
pub(crate) fn check(cx: Context<'_>, activity: Activity) -> Result<()> {
    let Some(overdue) = overdue(cx).filter(|&overdue| overdue > 0 && unfinished::runs_whole_page(cx)) else {
        return Ok(());
    };
    if ends_run(cx) || browser(cx).input.borrow().is_blocked() {
        input::give_up(cx)?;
    }
    // A page that polls may be between two states just now, so it gets the same time again to show the right one.
    let is_last_chance = overdue > browser(cx).page_config.scenario.timeout();
    if ends_run(cx) && (activity == Activity::Resting || is_last_chance) && (meets_finally(cx)? || is_last_chance) {
        return Err(unfinished::end(cx));
    }
    Ok(())
}

/// A server's timers can keep a run going while the page has nothing to wake it.
fn set_alarm(cx: Context<'_>) {
    let browser = browser(cx);
    let is_needed = browser.backend.borrow().is_some() && !browser.timeout.borrow().has_alarm && ends_run(cx);
    let Some(overdue) = is_needed.then(|| overdue(cx)).flatten() else { return };
    let wait = 1 + if overdue > 0 { browser.page_config.scenario.timeout() - overdue } else { -overdue }.max(0);
    let job = agent::new_job(cx, Source::UserInteraction, "scenario's timeout");
    cx.state::<Timeline>().cancel_job(job);
    let delay = Delay { job, kind: SlotKind::Delivery, lane: None, shortest: wait, usual: wait, longest: wait };
    messaging::after(cx, delay, |cx| crate::browser(cx).timeout.borrow_mut().has_alarm = false);
    browser.timeout.borrow_mut().has_alarm = true;
}

/// Checks the scenario's `finally`, in a task of its own.
pub(crate) fn meets_finally(cx: Context<'_>) -> Result<bool> {
    let browser = browser(cx);
    if browser.page_config.scenario.final_checks().next().is_some() {
        let job = agent::new_job(cx, Source::UserInteraction, "final check");
        driver::run_task(cx, job, Reason::Input, Task::Native(check_finally, 0))?;
    }
    Ok(browser.timeout.borrow().unmet.as_ref().is_none_or(Vec::is_empty))
}

fn check_finally(cx: Context<'_>, _: u32) -> Result<()> {
    let (browser, mut unmet) = (browser(cx), Vec::new());
    for check in browser.page_config.scenario.final_checks() {
        match input::call(cx, "perform", &check)? {
            Some((problem, true)) => unmet.push(format!("\"finally\" {problem}")),
            Some((problem, false)) => {
                return Err(agent::end(cx, everytick_runtime::Ending::Failed(format!("\"finally\" {problem}"))));
            }
            None => {}
        }
    }
    browser.timeout.borrow_mut().unmet = Some(unmet);
    Ok(())
}
