//! What a page has left undone when its run ends. None of it may pass for success.

use everytick_engine::{Context, NativeModule, Result, natives};
use everytick_web::testing::{Selection, TestStatus};
use everytick_web::{Ending, Limit, agent};

use crate::{browser, input};

pub(crate) const NATIVES: NativeModule = natives!("browser/review.native", {
    "noteMissingScript" => |cx, problem: String| {
        agent::execution(cx).remarks.borrow_mut().lacks(problem);
        Ok(())
    },
    "setEvaluating" => set_evaluating,
});

fn set_evaluating(cx: Context<'_>, module: String, is_evaluating: bool) -> Result<()> {
    let browser = browser(cx);
    let mut modules = browser.evaluating.borrow_mut();
    match modules.iter().position(|each| *each == module) {
        Some(index) if !is_evaluating => drop(modules.remove(index)),
        _ => modules.extend(is_evaluating.then_some(module)),
    }
    Ok(())
}

/// A run of some of a page's tests need not get to the input that is meant for the others.
fn is_whole(cx: Context<'_>) -> bool {
    let execution = agent::execution(cx);
    execution.program.test_plan.as_ref().is_none_or(|plan| match plan.selection {
        Selection::Nothing => false,
        Selection::Everything => true,
        _ => execution.remarks.borrow().tests.records.len() == 1,
    })
}

/// How a page ends once nothing more can happen.
pub(crate) fn ending(cx: Context<'_>) -> Ending {
    let (execution, left) = (agent::execution(cx), input::describe_step_left(cx).filter(|_| is_whole(cx)));
    let mut remarks = execution.remarks.borrow_mut();
    match left {
        Some(problem) if remarks.errors.is_empty() => Ending::Failed(problem),
        // The error is likely the cause, and is what a search is to report.
        left => {
            remarks.notices.extend(left);
            Ending::Exited((!remarks.errors.is_empty()).into())
        }
    }
}

/// Called however the run has ended.
pub(crate) fn remark(cx: Context<'_>) {
    let (execution, browser) = (agent::execution(cx), browser(cx));
    let is_whole = is_whole(cx);
    let mut remarks = execution.remarks.borrow_mut();
    // A worker with a thread of its own keeps its own counts.
    if is_whole && !execution.is_real() {
        remarks.notices.extend(browser.surroundings.scenario.unused(&browser.used_keys.borrow()));
    }
    let has_failed =
        remarks.tests.records.iter().any(|test| matches!(test.status, TestStatus::Failed(_) | TestStatus::Running));
    let is_tested = execution.program.test_plan.is_some();
    let may_pass = match execution.ending() {
        // An interval that is left running does not fail a test.
        Some(Ending::CutOff(Limit::Endless, _)) => is_tested,
        ending => ending == Some(Ending::Exited(0)),
    };
    if has_failed || !may_pass || execution.is_piloted() {
        return;
    }
    let waiting = browser.evaluating.borrow().first().filter(|_| is_tested).map(|module| {
        format!("the module {module} never got past a top-level await, so the rest of it has not run. Settle what it awaits.")
    });
    let unloaded = (!browser.input.borrow().has_loaded).then(|| format!("{}.", input::NEVER_LOADED));
    let left = input::describe_step_left(cx).filter(|_| is_whole);
    unloaded.or(waiting).or(left).into_iter().for_each(|problem| remarks.lacks(problem));
}
