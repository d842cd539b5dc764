//! Which tests of a file a run is to make. The kernel knows a plan as the run's [`Harness`].

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use everytick_engine::{Context, Result, Value};
use everytick_loop::Setup;
use everytick_runtime::{Builtins, Ending, Harness, Heaps, Limit, RunResult, State};
use everytick_subject::{Host, Mode, Request, Subject, flag_with_value};

use crate::records::{TestStatus, Tests};
use crate::{conclusion, natives};

/// The name of the one test that a file is if it declares none, or if it fails outside its tests.
pub const WHOLE_FILE: &str = "(the file)";
/// A test's sockets stay on its own machine, which cuts no write that fits one segment. This is the size on macOS.
const LOOPBACK_SEGMENT: usize = 16 << 10;

/// What is the same for all the tests of a file, so that they can share its loading.
#[derive(Clone, Debug, Default)]
pub struct TestPlan {
    pub selection: Selection,
    pub runner: TestRunner,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum TestRunner {
    Node,
    #[default]
    Mocha,
}

impl TestPlan {
    pub fn apply_to(self, mut request: Request) -> Request {
        request.config.harness = Some(Arc::new(self));
        request.config.longest_whole_write = LOOPBACK_SEGMENT;
        request
    }

    /// Finds out whose tests a file has, by loading it with Mocha's globals and seeing whether it uses them.
    pub fn detect_runner(&self, request: &Request, heaps: &Rc<Heaps>) -> std::result::Result<TestRunner, String> {
        let plan = TestPlan { selection: Selection::Nothing, runner: TestRunner::Mocha, ..self.clone() };
        let mut loading = plan.apply_to(Request { test: None, ..request.clone() });
        if let Mode::Real { .. } = loading.mode {
            loading.mode = Mode::Simulated { har: None };
        }
        let subject = Subject::prepare(loading)?;
        let is_mocha = subject.host() == Host::Browser || {
            let run = subject.run(heaps, Setup::default(), None);
            let tests = Tests::of(&run.states);
            let has_own_test = tests.records.iter().any(|test| test.runner == TestRunner::Mocha);
            has_own_test || tests.uses_mocha && tests.records.is_empty()
        };
        Ok(if is_mocha { TestRunner::Mocha } else { TestRunner::Node })
    }
}

impl Harness for TestPlan {
    fn builtins(&self) -> Builtins {
        let states = || vec![State::of_agent(Tests::default())];
        Builtins { scripts: everytick_engine::include_bundle!(), natives: &[natives::NATIVES], states }
    }

    fn launcher<'js>(&self, cx: Context<'js>, host: &str) -> Result<Value<'js>> {
        *cx.state::<Tests>() = Tests { plan: self.clone(), is_page: host == "page", ..Tests::default() };
        cx.require(&format!("testing/{host}.js"))?.get("launch")
    }

    fn is_ahead(&self, states: &[State], test: &str) -> bool {
        Tests::of(states).is_ahead(test)
    }

    fn runs_whole_program(&self, cx: Context<'_>) -> bool {
        match self.selection {
            Selection::Nothing => false,
            Selection::Everything => true,
            Selection::Alone | Selection::WithEarlier => cx.state::<Tests>().records.len() == 1,
        }
    }

    /// An interval that is left running does not fail a test.
    fn may_pass(&self, cx: Context<'_>, ending: &Ending) -> bool {
        let records = &cx.state::<Tests>().records;
        let has_failed = records.iter().any(|test| matches!(test.status, TestStatus::Failed(_) | TestStatus::Running));
        !has_failed && matches!(ending, Ending::Exited(0) | Ending::CutOff(Limit::Endless, _))
    }

    fn conclude(&self, result: &mut RunResult, test: Option<&str>) {
        conclusion::conclude(result, self.selection, test);
        result.diagnostics.left_out = test.and_then(|name| match Tests::of(&result.states).status(name)? {
            TestStatus::Skipped(_) | TestStatus::Excluded => Some("skipped"),
            TestStatus::Todo(_) => Some("marked as todo"),
            _ => None,
        });
    }

    fn flags(&self, test: Option<&str>) -> Vec<String> {
        let switches = [("--test-only", self.honours_only), ("--test-force-exit", self.forces_exit)];
        let switches = switches.into_iter().filter(|(_, is_on)| *is_on).map(|(switch, _)| switch.to_owned());
        let timeout = self.timeout.map(|timeout| ("--timeout", format!("{timeout}ms")));
        let preloads = self.preloads.iter().map(|module| ("--require", module.display().to_string()));
        let choice = if self.selection == Selection::WithEarlier { "--test-in-order" } else { "--test" };
        let flags = timeout.into_iter().chain(preloads).chain([(choice, test.unwrap_or(WHOLE_FILE).to_owned())]);
        switches.chain(flags.flat_map(|(flag, value)| flag_with_value(flag, value))).collect()
    }
}
