//! `testing/plan.native`: how a runner's adapter learns the plan, and reports on its tests.

use std::any::Any;

use everytick_engine::{Context, NativeModule, Result, natives};
use everytick_loop::{Site, Timeline};
use everytick_runtime::agent::{self, gate, variations};
use everytick_runtime::{Ending, Run, snapshot};
use everytick_world::Files;

use crate::inputs::Source;
use crate::plan::{MOST_LATER_TESTS, Mode, Selection, TestId, TestPlan};
use crate::records::{KnownSelection, TestRecord, TestStatus, Tests};

/// Unless it is a timer, work that is left over is followed into no further test once this many tasks have overtaken it.
const MOST_LATER_TASKS: u64 = 100;

/// A test may fill a cache in a loop, which stamps each entry. That must not use up the time of the tests beside it.
const PLAIN_READS: i64 = 20_000;

pub(crate) const NATIVES: NativeModule = natives!("testing/plan.native", {
    "settings" => |cx: Context<'_>| Ok(cx.state::<Tests>().settings.to_string()),
    "files" => files,
    "mode" => mode,
    "ask" => ask,
    "abort" => |cx, problem: String| Err::<(), _>(agent::end(cx, Ending::Failed(problem))),
    "readText" => read_text,
    "requestSnapshot" => request_snapshot,
    "forgetProbes" => forget_probes,
    "noteLoading" => note_loading,
    "noteRootHook" => |cx| update(cx, |tests| tests.with_root_hooks.push(tests.loading)),
    "here" => |cx| Ok(agent::site(cx).map(|Site { file, line, column, blamed }| (file, line, column, blamed))),
    "declareTest" => declare_test,
    "findChosen" => find_chosen,
    "isLoadingOver" => is_loading_over,
    "isChosenOver" => is_chosen_over,
    "beginTest" => begin_test,
    "noteConcurrent" => |cx, number: usize| update(cx, |tests| tests.records[number].is_concurrent = true),
    "reportTest" => report_test,
    "failFile" => fail_file,
    "noteRunnerDone" => |cx| update(cx, |tests| tests.is_runner_done = true),
    "noteStop" => note_stop,
    "endRun" => end_run,
});

pub(crate) fn begin_run(cx: Context<'_>, settings: String, is_page: bool) {
    let starts_frozen = Selection::of(&Run::of(cx)).starts_frozen();
    let known = KnownSelection { starts_frozen, ..KnownSelection::default() };
    *cx.state::<Tests>() = Tests { settings: settings.into(), is_page, known, ..Tests::default() };
    cx.state::<Timeline>().vary(!starts_frozen);
    cx.state::<Timeline>().plain_reads = PLAIN_READS;
}

fn update(cx: Context<'_>, change: impl FnOnce(&mut Tests)) -> Result<()> {
    change(&mut cx.state::<Tests>());
    Ok(())
}

fn note_loading(cx: Context<'_>, file: usize) -> Result<()> {
    let (tests, arrivals) = (&mut *cx.state::<Tests>(), cx.state::<Timeline>().arrivals_so_far());
    tests.with_work.extend((std::mem::replace(&mut tests.arrivals, arrivals) < arrivals).then_some(tests.loading));
    tests.loading = file;
    Ok(())
}

fn files(cx: Context<'_>) -> Result<Vec<String>> {
    let (run, known) = (Run::of(cx), &mut cx.state::<Tests>().known);
    plan_of(&run).journal.note_start();
    let files = known.files.get_or_insert_with(|| Selection::of(&run).files.as_slice().into());
    Ok(files.iter().map(|path| path.to_string_lossy().into_owned()).collect())
}

fn mode(cx: Context<'_>) -> Result<&'static str> {
    Ok(match cx.state::<Tests>().known.mode.insert(Selection::of(&Run::of(cx)).mode) {
        Mode::Nothing => "nothing",
        Mode::Everything => "everything",
        Mode::Alone => "alone",
        Mode::WithEarlier => "with earlier",
    })
}

/// A worker asks too, and has no `Tests`.
fn plan_of(run: &Run) -> &TestPlan {
    let plan = run.config.harness.as_deref().and_then(|harness| (harness as &dyn Any).downcast_ref());
    plan.expect("only a test plan brings these natives")
}

fn ask(cx: Context<'_>, question: String) -> Result<String> {
    let run = Run::of(cx);
    let TestPlan { side, journal, .. } = plan_of(&run);
    journal.note(Source::Question(question.as_str().into()));
    Ok(gate::untimed(cx, || side.ask(&question)).to_string())
}

/// A page has no other way to the files of its runner.
fn read_text(cx: Context<'_>, path: String) -> Result<Option<String>> {
    let bytes = cx.state::<Files>().read_whole(path.as_ref()).ok();
    Ok(bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
}

fn request_snapshot(cx: Context<'_>) -> Result<()> {
    snapshot::request(cx);
    Ok(())
}

fn forget_probes(cx: Context<'_>) -> Result<()> {
    Run::of(cx).diagnostics.borrow_mut().unsupported.clear();
    Ok(())
}

fn declare_test(cx: Context<'_>, name: String, file: usize, site: Option<(u32, u32, u32, u32)>) -> Result<usize> {
    snapshot::request(cx);
    let last_file = cx.state::<Tests>().loading;
    note_loading(cx, last_file)?;
    let site = site.map(|(file, line, column, blamed)| Site { file, line, column, blamed });
    let (id, records) = (TestId { file, name: name.into() }, &mut cx.state::<Tests>().records);
    records.push(TestRecord {
        id,
        site,
        status: TestStatus::Declared,
        has_run: false,
        is_concurrent: false,
        lacks: Vec::new(),
        tasks: 0..0,
    });
    Ok(records.len() - 1)
}

fn find_chosen(cx: Context<'_>) -> Result<Option<usize>> {
    let (run, tests) = (Run::of(cx), &mut *cx.state::<Tests>());
    let first = std::mem::replace(&mut tests.known.searched, tests.records.len());
    let chosen = Selection::of(&run).test.as_ref();
    Ok((first..tests.records.len()).find(|&number| chosen == Some(&tests.records[number].id)))
}

fn is_loading_over(cx: Context<'_>, has_waited_enough: bool) -> Result<bool> {
    let (run, mut tests, mut time) = (Run::of(cx), cx.state::<Tests>(), cx.state::<Timeline>());
    let Selection { files, test, .. } = Selection::of(&run);
    let has_own_work = test.as_ref().is_some_and(|id| tests.with_work.contains(&id.file));
    let is_late = files.len() > 1
        && test.as_ref().and_then(|id| tests.position(id)).is_some_and(|number| number >= MOST_LATER_TESTS);
    let is_over = !is_late || has_own_work || has_waited_enough || !time.expects_arrivals();
    if is_over {
        tests.has_skipped_race = Selection::of(&run).skips_loading && (has_own_work || time.has_frozen_race());
        time.vary(true);
    }
    Ok(is_over)
}

fn is_chosen_over(cx: Context<'_>) -> Result<bool> {
    let (run, tests) = (Run::of(cx), cx.state::<Tests>());
    let Selection { test, leftovers, .. } = Selection::of(&run);
    let time = cx.state::<Timeline>();
    let is_followed = leftovers.is_some()
        && tests.later_tests.is_some_and(|count| count < MOST_LATER_TESTS)
        && (time.expects_leftovers(true)
            || time.expects_leftovers(false) && time.tasks() < tests.chosen_ended_at + MOST_LATER_TASKS);
    Ok(!is_followed && test.as_ref().and_then(|id| tests.status(id)).is_some_and(TestStatus::is_over))
}

/// True if it is the chosen test.
fn begin_test(cx: Context<'_>, number: usize, runs_body: bool) -> Result<bool> {
    snapshot::request(cx);
    gate::renew_limits(cx);
    let (run, tests) = (Run::of(cx), &mut *cx.state::<Tests>());
    let (diagnostics, selection) = (&mut run.diagnostics.borrow_mut(), Selection::of(&run));
    let is_first_try = tests.records[number].status == TestStatus::Declared;
    let is_chosen = is_first_try && selection.test.as_ref() == Some(&tests.records[number].id);
    if is_chosen || selection.test.is_none() && !tests.records.iter().any(|record| record.has_run) {
        tests.probes.append(&mut diagnostics.unsupported);
    }
    if is_chosen && selection.mode == Mode::WithEarlier {
        // What the tests before it have done wrong is their own verdict.
        diagnostics.errors.clear();
        cx.state::<Timeline>().vary(true);
    }
    if is_chosen {
        cx.state::<Timeline>().begin_stretch(selection.leftovers.clone());
        variations::restart(cx);
    }
    tests.later_tests = if is_chosen { Some(0) } else { tests.later_tests.map(|count| count + usize::from(runs_body)) };
    tests.records[number].report(TestStatus::Running);
    tests.records[number].tasks.start = cx.state::<Timeline>().tasks();
    (tests.records[number].has_run, tests.is_runner_done) = (runs_body, false);
    run.planned_ending.take();
    Ok(is_chosen)
}

fn report_test(cx: Context<'_>, number: usize, status: String, text: Option<String>) -> Result<()> {
    if cx.state::<Tests>().at_stop.is_some() {
        return Ok(());
    }
    let text = text.unwrap_or_default();
    let status = match status.as_str() {
        "excluded" => TestStatus::Excluded,
        "passed" => TestStatus::Passed,
        "skipped" => TestStatus::Skipped(text),
        "todo" => TestStatus::Todo(text),
        _ => TestStatus::Failed(describe_failure(cx, text)),
    };
    let (run, Tests { records, probes, chosen_ended_at, .. }) = (Run::of(cx), &mut *cx.state::<Tests>());
    let record = &mut records[number];
    if matches!(status, TestStatus::Failed(_)) && !matches!(record.status, TestStatus::Failed(_)) {
        record.lacks = run.diagnostics.borrow().unsupported.iter().rev().chain(&*probes).cloned().collect();
    }
    if Selection::of(&run).test.as_ref() == Some(&record.id) {
        cx.state::<Timeline>().end_stretch();
        *chosen_ended_at = cx.state::<Timeline>().tasks();
    }
    record.tasks.end = cx.state::<Timeline>().tasks();
    record.report(status);
    Ok(())
}

fn describe_failure(cx: Context<'_>, text: String) -> String {
    agent::errors::note_caught(cx, &text);
    Run::of(cx).sources.borrow().map_stack(&text)
}

fn fail_file(cx: Context<'_>, error: String) -> Result<()> {
    let error = describe_failure(cx, error);
    Run::of(cx).diagnostics.borrow_mut().errors.push(error);
    Ok(())
}

/// True if the run has to go on, to show what the chosen test has left over.
fn note_stop(cx: Context<'_>) -> Result<bool> {
    let (mut tests, mut time) = (cx.state::<Tests>(), cx.state::<Timeline>());
    (tests.at_stop, tests.is_runner_done) = (Some(Run::of(cx).diagnostics.borrow().clone()), true);
    time.settle();
    Ok(Selection::of(&Run::of(cx)).leftovers.is_none() && time.expects_leftovers(false))
}

fn end_run(cx: Context<'_>, code: i32, more_tasks: u32) -> Result<()> {
    if more_tasks == 0 {
        return Err(agent::end(cx, Ending::Exited(code)));
    }
    let last_task = cx.state::<Timeline>().tasks() + u64::from(more_tasks);
    Run::of(cx).planned_ending.replace(Some((last_task, Ending::Exited(code))));
    Ok(())
}
