//! `#web/testing.native`: which tests of a file a run is to make, and what became of them.

use std::path::PathBuf;
use std::sync::Arc;

use everytick_engine::{Context, NativeModule, Result, natives};
use everytick_loop::{Site, Timeline};

use crate::agent::{self, checkpoints, execution};
use crate::{Agent, Ending, Execution};

pub(crate) const NATIVES: NativeModule = natives!("web/testing.native", {
    "testPlan" => test_plan,
    "noteMochaCall" => note_mocha_call,
    "declareTest" => declare_test,
    "findChosen" => find_chosen,
    "isChosenOver" => is_chosen_over,
    "beginTest" => begin_test,
    "reportTest" => report_test,
    "failFile" => fail_file,
    "noteRunnerDone" => note_runner_done,
    "addedDelay" => added_delay,
    "freezeTiming" => freeze_timing,
    "endRun" => end_run,
});

/// What is the same for all the tests of a file, so that they can share its loading.
#[derive(Clone, Debug, Default)]
pub struct TestPlan {
    pub selection: Selection,
    /// None until the file has been looked at.
    pub runner: Option<TestRunner>,
    /// In milliseconds, for tests that set none of their own.
    pub timeout: Option<u32>,
    /// Modules that Node loads first.
    pub preloads: Vec<PathBuf>,
    /// As Node's `--test-only`.
    pub honours_only: bool,
    /// As Node's `--test-force-exit`: the run does not wait for its loop to empty.
    pub forces_exit: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Selection {
    /// The tests are only declared.
    Nothing,
    #[default]
    Everything,
    /// The chosen test alone.
    Alone,
    /// The chosen test after those before it, which always run in the default order.
    WithEarlier,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum TestRunner {
    Node,
    Mocha,
}

/// What the runner has reported in one run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tests {
    /// In the order of their declaration.
    pub records: Vec<TestRecord>,
    /// One of Mocha's globals was called.
    pub uses_mocha: bool,
    /// No test or hook is left to run.
    pub is_runner_done: bool,
    /// What the program found missing before the tests of this run began.
    pub probes: Vec<String>,
    /// How many of the records the runner has searched for the chosen test.
    searched: usize,
    /// The run ends once it has had this many tasks, with this exit code.
    end: Option<(u64, i32)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestRecord {
    /// With its suites, and unique in its file.
    pub name: Arc<str>,
    pub site: Option<Site>,
    pub runner: TestRunner,
    pub status: TestStatus,
    /// False for a test that is declared as skipped.
    pub has_run: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum TestStatus {
    Declared,
    /// It is no test of this run, as when another says `only`.
    Excluded,
    Running,
    Passed,
    Failed(String),
    /// With the reason, which may be empty.
    Skipped(String),
    Todo(String),
}

impl Tests {
    pub fn find(&self, name: &str) -> Option<&TestRecord> {
        Some(&self.records[self.position(name)?])
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.records.iter().position(|record| *record.name == *name)
    }

    /// Whether the run so far would have been the same with this test as the chosen one.
    pub(crate) fn is_ahead(&self, name: &str) -> bool {
        self.position(name)
            .is_none_or(|number| number >= self.searched && self.records[number].status == TestStatus::Declared)
    }
}

impl Execution {
    /// Says which test a run that has not begun is for.
    pub fn choose_test(&self, name: &str) {
        self.chosen_test.get_or_init(|| name.into());
    }

    /// How the run ends, if its tests are over and what they left has had its share of tasks.
    pub(crate) fn end_of_tests(&self, tasks: u64) -> Option<Ending> {
        self.program.test_plan.as_ref()?;
        let (last_task, code) = self.remarks.borrow().tests.end?;
        (tasks >= last_task).then_some(Ending::Exited(code))
    }
}

type PlanForScript = (&'static str, bool, Option<u32>, Vec<String>, bool, bool);

fn test_plan(cx: Context<'_>) -> Result<Option<PlanForScript>> {
    let execution = execution(cx);
    let plan = execution.program.test_plan.as_ref().filter(|_| cx.state::<Agent>().is_main());
    Ok(plan.map(|TestPlan { selection, runner, timeout, preloads, honours_only, forces_exit }| {
        let mode = match selection {
            Selection::Nothing => "nothing",
            Selection::Everything => "everything",
            Selection::Alone => "alone",
            Selection::WithEarlier => "with earlier",
        };
        let preloads = preloads.iter().map(|path| path.to_string_lossy().into_owned()).collect();
        (mode, *runner == Some(TestRunner::Mocha), *timeout, preloads, *honours_only, *forces_exit)
    }))
}

fn note_mocha_call(cx: Context<'_>) -> Result<()> {
    execution(cx).remarks.borrow_mut().tests.uses_mocha = true;
    Ok(())
}

fn declare_test(cx: Context<'_>, name: String, is_mocha: bool) -> Result<usize> {
    checkpoints::ask_for_one(cx);
    let (site, execution) = (agent::site(cx), execution(cx));
    let runner = if is_mocha { TestRunner::Mocha } else { TestRunner::Node };
    let records = &mut execution.remarks.borrow_mut().tests.records;
    records.push(TestRecord { name: name.into(), site, runner, status: TestStatus::Declared, has_run: false });
    Ok(records.len() - 1)
}

fn find_chosen(cx: Context<'_>) -> Result<Option<usize>> {
    let execution = execution(cx);
    let tests = &mut execution.remarks.borrow_mut().tests;
    let first = std::mem::replace(&mut tests.searched, tests.records.len());
    Ok((first..tests.searched).find(|&number| execution.chosen_test.get() == Some(&tests.records[number].name)))
}

fn is_chosen_over(cx: Context<'_>) -> Result<bool> {
    let execution = execution(cx);
    let tests = &execution.remarks.borrow().tests;
    let chosen = execution.chosen_test.get().and_then(|name| tests.find(name));
    Ok(chosen.is_some_and(|test| !matches!(test.status, TestStatus::Declared | TestStatus::Running)))
}

/// True if it is the chosen test.
fn begin_test(cx: Context<'_>, number: usize, runs_body: bool) -> Result<bool> {
    checkpoints::ask_for_one(cx);
    report_test(cx, number, "running".to_owned(), None)?;
    let execution = execution(cx);
    let remarks = &mut *execution.remarks.borrow_mut();
    let (tests, chosen) = (&mut remarks.tests, execution.chosen_test.get());
    let is_chosen = chosen == Some(&tests.records[number].name);
    if is_chosen || chosen.is_none() && !tests.records.iter().any(|record| record.has_run) {
        tests.probes.append(&mut remarks.unsupported);
    }
    if is_chosen && execution.program.test_plan.as_ref().is_some_and(|plan| plan.selection == Selection::WithEarlier) {
        // What the tests before it have done wrong is their own verdict.
        remarks.errors.clear();
        cx.state::<Timeline>().vary(true);
    }
    (tests.records[number].has_run, tests.is_runner_done, tests.end) = (runs_body, false, None);
    Ok(is_chosen)
}

/// The first failure of a test stands.
fn report_test(cx: Context<'_>, number: usize, status: String, text: Option<String>) -> Result<()> {
    let (execution, text) = (execution(cx), text.unwrap_or_default());
    let status = match status.as_str() {
        "excluded" => TestStatus::Excluded,
        "running" => TestStatus::Running,
        "passed" => TestStatus::Passed,
        "skipped" => TestStatus::Skipped(text),
        "todo" => TestStatus::Todo(text),
        _ => TestStatus::Failed(text),
    };
    let test = &mut execution.remarks.borrow_mut().tests.records[number];
    if !matches!(test.status, TestStatus::Failed(_)) {
        test.status = status;
    }
    Ok(())
}

fn fail_file(cx: Context<'_>, error: String) -> Result<()> {
    execution(cx).remarks.borrow_mut().errors.push(error);
    Ok(())
}

fn note_runner_done(cx: Context<'_>) -> Result<()> {
    execution(cx).remarks.borrow_mut().tests.is_runner_done = true;
    Ok(())
}

fn added_delay(cx: Context<'_>) -> Result<f64> {
    Ok(cx.state::<Timeline>().added_delay() as f64)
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
    execution(cx).remarks.borrow_mut().tests.end = Some((last_task, code));
    Ok(())
}
