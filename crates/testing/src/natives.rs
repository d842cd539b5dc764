//! `testing/plan.native`: how a runner's adapter learns the plan, and reports on its tests.

use everytick_engine::{Context, NativeModule, Result, natives};
use everytick_loop::Timeline;
use everytick_runtime::agent;
use everytick_runtime::snapshot;
use everytick_runtime::{Ending, Run};

use crate::plan::{Selection, TestPlan, TestRunner};
use crate::records::{TestRecord, TestStatus, Tests};

pub(crate) const NATIVES: NativeModule = natives!("testing/plan.native", {
    "settings" => settings,
    "noteMochaCall" => |cx| update(cx, |tests| tests.uses_mocha = true),
    "declareTest" => declare_test,
    "findChosen" => find_chosen,
    "isChosenOver" => is_chosen_over,
    "beginTest" => begin_test,
    "reportTest" => report_test,
    "failFile" => fail_file,
    "noteRunnerDone" => |cx| update(cx, |tests| tests.is_runner_done = true),
    "freezeTiming" => freeze_timing,
    "endRun" => end_run,
});

type Settings = (&'static str, bool, Option<u32>, Vec<String>, bool, bool);

fn settings(cx: Context<'_>) -> Result<Settings> {
    let TestPlan { selection, runner, timeout, preloads, honours_only, forces_exit } = &cx.state::<Tests>().plan;
    let mode = match selection {
        Selection::Nothing => "nothing",
        Selection::Everything => "everything",
        Selection::Alone => "alone",
        Selection::WithEarlier => "with earlier",
    };
    let preloads = preloads.iter().map(|path| path.to_string_lossy().into_owned()).collect();
    Ok((mode, *runner == TestRunner::Mocha, *timeout, preloads, *honours_only, *forces_exit))
}

fn update(cx: Context<'_>, change: impl FnOnce(&mut Tests)) -> Result<()> {
    change(&mut cx.state::<Tests>());
    Ok(())
}

fn declare_test(cx: Context<'_>, name: String, is_mocha: bool) -> Result<usize> {
    snapshot::request(cx);
    let (site, runner) = (agent::site(cx), if is_mocha { TestRunner::Mocha } else { TestRunner::Node });
    let records = &mut cx.state::<Tests>().records;
    records.push(TestRecord { name: name.into(), site, runner, status: TestStatus::Declared, has_run: false });
    Ok(records.len() - 1)
}

fn find_chosen(cx: Context<'_>) -> Result<Option<usize>> {
    let (run, tests) = (Run::of(cx), &mut *cx.state::<Tests>());
    let first = std::mem::replace(&mut tests.searched, tests.records.len());
    Ok((first..tests.searched).find(|&number| run.chosen_test.get() == Some(&tests.records[number].name)))
}

fn is_chosen_over(cx: Context<'_>) -> Result<bool> {
    let (run, tests) = (Run::of(cx), cx.state::<Tests>());
    let chosen = run.chosen_test.get().and_then(|name| tests.status(name));
    Ok(chosen.is_some_and(|status| !matches!(status, TestStatus::Declared | TestStatus::Running)))
}

/// True if it is the chosen test.
fn begin_test(cx: Context<'_>, number: usize, runs_body: bool) -> Result<bool> {
    snapshot::request(cx);
    let (run, tests) = (Run::of(cx), &mut *cx.state::<Tests>());
    let (diagnostics, chosen) = (&mut run.diagnostics.borrow_mut(), run.chosen_test.get());
    let is_chosen = chosen == Some(&tests.records[number].name);
    if is_chosen || chosen.is_none() && !tests.records.iter().any(|record| record.has_run) {
        tests.probes.append(&mut diagnostics.unsupported);
    }
    if is_chosen && tests.plan.selection == Selection::WithEarlier {
        // What the tests before it have done wrong is their own verdict.
        diagnostics.errors.clear();
        cx.state::<Timeline>().vary(true);
    }
    tests.records[number].report(TestStatus::Running);
    (tests.records[number].has_run, tests.is_runner_done) = (runs_body, false);
    run.planned_ending.take();
    Ok(is_chosen)
}

fn report_test(cx: Context<'_>, number: usize, status: String, text: Option<String>) -> Result<()> {
    let text = text.unwrap_or_default();
    let status = match status.as_str() {
        "excluded" => TestStatus::Excluded,
        "passed" => TestStatus::Passed,
        "skipped" => TestStatus::Skipped(text),
        "todo" => TestStatus::Todo(text),
        _ => {
            agent::errors::note_caught(cx, &text);
            TestStatus::Failed(text)
        }
    };
    update(cx, |tests| tests.records[number].report(status))
}

fn fail_file(cx: Context<'_>, error: String) -> Result<()> {
    Run::of(cx).diagnostics.borrow_mut().errors.push(error);
    Ok(())
}

fn freeze_timing(cx: Context<'_>) -> Result<()> {
    cx.state::<Timeline>().vary(false);
    Ok(())
}

fn end_run(cx: Context<'_>, code: i32, more_tasks: u32) -> Result<()> {
    if more_tasks == 0 {
        return Err(agent::end(cx, Ending::Exited(code)));
    }
    let last_task = cx.state::<Timeline>().tasks() + u64::from(more_tasks);
    Run::of(cx).planned_ending.replace(Some((last_task, Ending::Exited(code))));
    Ok(())
}
