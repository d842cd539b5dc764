//! What a page has left undone when its run ends, so that such a run does not count as a success.

use everytick_engine::{Context, NativeModule, Result, Thrown, natives};
use everytick_runtime::{Ending, Run, Stream, agent};

use crate::{browser, input};

pub(crate) const NATIVES: NativeModule = natives!("browser/unfinished.native", {
    "noteMissingScript" => |cx, problem: String| {
        Run::of(cx).diagnostics.borrow_mut().note_unsupported(problem);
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

pub(crate) fn runs_whole_page(cx: Context<'_>) -> bool {
    Run::of(cx).config.harness.as_ref().is_none_or(|harness| harness.runs_whole_program(cx))
}

/// Ends the run with exit code 1, as for an uncaught error. Any agent may call it.
pub(crate) fn fail(cx: Context<'_>, problem: &str) -> Thrown {
    let run = Run::of(cx);
    run.diagnostics.borrow_mut().errors.push(problem.to_owned());
    // It fails only if the run is over already.
    everytick_runtime::print(cx, Stream::Stderr, format!("Failed: {problem}\n").as_bytes()).ok();
    agent::end(cx, Ending::Exited(1))
}

/// Ends a run whose scenario has been played.
pub(crate) fn end(cx: Context<'_>) -> Thrown {
    let browser = browser(cx);
    browser.page_config.scenario.final_checks().for_each(|check| input::note_final_call(cx, check));
    let unmet = browser.timeout.borrow().unmet.clone().unwrap_or_default();
    if !unmet.is_empty() {
        return fail(cx, &unmet.join("\n"));
    }
    let has_errors = !Run::of(cx).diagnostics.borrow().errors.is_empty();
    agent::end(cx, Ending::Exited(has_errors.into()))
}

/// Reports unused parts of the scenario and unfinished work, however the run has ended.
pub(crate) fn report(cx: Context<'_>) {
    let (run, browser) = (Run::of(cx), browser(cx));
    let runs_whole_page = runs_whole_page(cx);
    let mut diagnostics = run.diagnostics.borrow_mut();
    // A worker with a thread of its own keeps its own counts.
    if runs_whole_page && !run.is_real() {
        diagnostics.notices.extend(browser.page_config.scenario.unused(&browser.used_keys.borrow()));
    }
    let (harness, ending) = (run.config.harness.as_ref(), run.ending());
    let may_pass =
        |ending: Ending| harness.map_or(ending == Ending::Exited(0), |harness| harness.may_pass(cx, &ending));
    if !ending.is_some_and(may_pass) || run.is_stepped() {
        return;
    }
    let waiting = browser.evaluating.borrow().first().filter(|_| harness.is_some()).map(|module| {
        format!("the module {module} never got past a top-level await, so the rest of it has not run. Settle what it awaits.")
    });
    let unloaded = (!browser.input.borrow().has_loaded).then(|| format!("{}.", input::NEVER_LOADED));
    let left = input::describe_step_left(cx).filter(|_| runs_whole_page);
    let is_unchecked =
        browser.timeout.borrow().unmet.is_none() && browser.page_config.scenario.final_checks().next().is_some();
    let unchecked = (is_unchecked && runs_whole_page).then(|| {
        "the scenario's \"finally\" was not checked, as the page's tests ended the run. Check it in a test.".to_owned()
    });
    if let Some(problem) = unloaded.or(waiting).or(left).or(unchecked) {
        diagnostics.note_unsupported(problem);
    }
}
