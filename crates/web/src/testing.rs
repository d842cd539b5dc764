//! `#web/testing.native`: which tests of a file a run is to make, and what became of them.

use std::path::PathBuf;

use everytick_engine::{Context, NativeModule, Result, natives};
use everytick_loop::{Site, Timeline};

use crate::agent::{self, execution};
use crate::{Agent, Ending};

pub(crate) const NATIVES: NativeModule = natives!("web/testing.native", {
    "testPlan" => test_plan,
    "declareTest" => declare_test,
    "reportTest" => report_test,
    "addedDelay" => added_delay,
    "varyTiming" => vary_timing,
    "endRun" => end_run,
});

#[derive(Clone, Debug, Default)]
pub struct TestPlan {
    pub selection: Selection,
    /// In milliseconds, for tests that set none of their own.
    pub timeout: Option<u32>,
    /// Modules that Node loads first.
    pub preloads: Vec<PathBuf>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Selection {
    /// The tests are only declared.
    Nothing,
    #[default]
    Everything,
    Alone(String),
    /// The tests before it run as well, always in the default order.
    WithEarlier(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestRecord {
    /// With its suites, and unique in its file.
    pub name: String,
    pub site: Option<Site>,
    pub status: TestStatus,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TestStatus {
    Declared,
    /// Another test says `only`.
    Excluded,
    Running,
    Passed,
    Failed(String),
    /// With the reason, which may be empty.
    Skipped(String),
    Todo(String),
}

type PlanForScript = (&'static str, Option<String>, Option<u32>, Vec<String>);

fn test_plan(cx: Context<'_>) -> Result<Option<PlanForScript>> {
    let execution = execution(cx);
    let plan = execution.program.test_plan.as_ref().filter(|_| cx.state::<Agent>().is_main());
    Ok(plan.map(|TestPlan { selection, timeout, preloads }| {
        let (mode, name) = match selection {
            Selection::Nothing => ("nothing", None),
            Selection::Everything => ("everything", None),
            Selection::Alone(name) => ("alone", Some(name.clone())),
            Selection::WithEarlier(name) => ("with earlier", Some(name.clone())),
        };
        (mode, name, *timeout, preloads.iter().map(|path| path.to_string_lossy().into_owned()).collect())
    }))
}

fn declare_test(cx: Context<'_>, name: String) -> Result<usize> {
    let (site, execution) = (agent::site(cx), execution(cx));
    let tests = &mut execution.remarks.borrow_mut().tests;
    tests.push(TestRecord { name, site, status: TestStatus::Declared });
    Ok(tests.len() - 1)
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
    let tests = &mut execution.remarks.borrow_mut().tests;
    if let Some(test) = tests.get_mut(number).filter(|test| !matches!(test.status, TestStatus::Failed(_))) {
        test.status = status;
    }
    Ok(())
}

fn added_delay(cx: Context<'_>) -> Result<f64> {
    Ok(cx.state::<Timeline>().added_delay() as f64)
}

fn vary_timing(cx: Context<'_>, varies: bool) -> Result<()> {
    cx.state::<Timeline>().vary(varies);
    Ok(())
}

fn end_run(cx: Context<'_>) -> Result<()> {
    Err(agent::end(cx, Ending::Exited(0)))
}
