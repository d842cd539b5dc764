//! How a runner is started, and which of its tests a run is to make. The kernel knows a plan as the run's [`Harness`].

use std::path::PathBuf;
use std::sync::Arc;

use everytick_engine::{Context, Result, Value};
use everytick_loop::Positions;
use everytick_loop::node::NodeVersion;
use everytick_project::InstalledNode;
use everytick_project::Runner;
use everytick_runtime::{Builtins, Ending, Harness, Limit, Run, RunResult, State};
use everytick_subject::{Code, Host, Request, flag_with_value};
use everytick_world::Seen;
use serde::{Deserialize, Serialize};

use crate::groups::{FileGroup, absolute, is_page};
use crate::inputs::{Journal, Source};
use crate::records::{TestStatus, Tests};
use crate::side::Side;
use crate::{conclusion, natives};

/// The name of the one test that a file is if it declares none, or if it fails outside its tests.
pub const WHOLE_FILE: &str = "(the file)";
/// Work that a test or the loading of another file leaves over is followed into at most this many tests.
pub(crate) const MOST_LATER_TESTS: usize = 10;
/// A test's sockets stay on its own machine, which cuts no write that fits one segment. This is the size on macOS.
const LOOPBACK_SEGMENT: usize = 16 << 10;
const RUNNERS_PACKAGES: [&str; 11] =
    ["mocha", "jest", "@jest", "vitest", "@vitest", "ava", "tape", "tap", "@tapjs", "libtap", "uvu"];

/// What the user asks of the runner, beyond the project's own config.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RunnerSettings {
    /// In place of the one that the project names.
    pub runner: Option<Runner>,
    /// In milliseconds, for tests that set none of their own.
    pub timeout: Option<u32>,
    /// Modules that are loaded before the test files.
    pub preloads: Vec<PathBuf>,
    /// As Node's `--test-only`.
    pub honours_only: bool,
    /// As Node's `--test-force-exit`: the run does not wait for its loop to empty.
    pub forces_exit: bool,
}

/// What is the same for all the tests of a group of files, so that they can share its loading.
pub(crate) struct TestPlan {
    pub settings: RunnerSettings,
    pub group: FileGroup,
    pub side: Arc<Side>,
    pub journal: Arc<Journal>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// The tests are only declared.
    Nothing,
    #[default]
    Everything,
    /// The chosen test alone.
    Alone,
    /// The chosen test after those before it.
    WithEarlier,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct TestId {
    /// An index into the files of its group.
    pub file: usize,
    /// With its suites, and unique in its file.
    pub name: Arc<str>,
}

#[derive(Clone, Default)]
pub(crate) struct Selection {
    /// Absolute paths.
    pub files: Vec<PathBuf>,
    pub mode: Mode,
    pub test: Option<TestId>,
    /// If set, the run goes on into later tests until the chosen test's jobs from these positions have landed.
    pub leftovers: Option<Arc<Positions>>,
    /// A search leaves the earlier tests in their default order. A schedule that is replayed may delay their jobs.
    pub is_replay: bool,
    /// For a test alone: a search leaves the loading of the files in its default order.
    pub skips_loading: bool,
}

impl Selection {
    pub fn of(run: &Run) -> &Selection {
        Selection::within(run.selection.get())
    }

    fn within(given: Option<&everytick_runtime::Selection>) -> &Selection {
        given.and_then(|given| given.downcast_ref()).expect("a run with a plan has a selection")
    }

    /// Whether nothing is varied until the chosen test begins.
    pub fn starts_frozen(&self) -> bool {
        self.mode == Mode::WithEarlier && !self.is_replay || self.skips_loading
    }
}

impl TestPlan {
    /// The request for the group's `file`. A page is served from the project's folder, so that it reaches the code that
    /// it tests.
    pub fn request(self: &Arc<Self>, usual: &Request, file: usize) -> Request {
        let (path, command) = (&self.group.files[file], &self.group.command);
        let mut request = Request { code: Code::File(path.clone()), ..usual.clone() };
        request.config.harness = Some(self.clone());
        request.config.longest_whole_write = LOOPBACK_SEGMENT;
        if !is_page(path) && usual.host != Some(Host::Browser) {
            let installed = InstalledNode::find().filter(|node| NodeVersion::nearest(node.major) == usual.local.node);
            let implied = installed.into_iter().flat_map(InstalledNode::loading_flags).map(str::to_owned);
            request.config.node_flags = implied.chain(command.node_flags.iter().cloned()).collect();
            for (name, value) in &command.environment {
                request.config.environment.retain(|(other, _)| other != name);
                request.config.environment.push((name.clone(), value.clone()));
            }
            return Request { root: None, scenario: None, clicks: Vec::new(), ..request };
        }
        if !everytick_subject::is_page(path) && is_page(path) {
            return Request { host: None, ..request };
        }
        let beside = path.with_extension("scenario.json");
        self.journal.note(Source::File(absolute(&usual.config.cwd, &beside), Seen::Entry));
        let beside = Some(beside).filter(|file| file.exists());
        let is_within = !path.starts_with("..") && usual.config.cwd.join(path).starts_with(&usual.config.cwd);
        let root = request.root.or(is_within.then(|| ".".into()));
        Request { scenario: beside.or(request.scenario), root, host: usual.host.filter(|_| !is_page(path)), ..request }
    }
}

impl Harness for TestPlan {
    fn builtins(&self) -> Builtins {
        let states = || vec![State::of_agent(Tests::default())];
        Builtins { scripts: everytick_engine::include_bundle!(), natives: &[natives::NATIVES], states }
    }

    fn launcher<'js>(&self, cx: Context<'js>, host: &str) -> Result<Value<'js>> {
        let (settings, FileGroup { command, package, project, why_not_installed, .. }) = (&self.settings, &self.group);
        let settings = serde_json::json!([
            settings,
            { "command": command, "package": package, "project": project, "whyNotInstalled": why_not_installed }
        ]);
        natives::begin_run(cx, settings.to_string(), host == "page");
        cx.require(&format!("testing/{host}.js"))?.get("launch")
    }

    fn starts_entry(&self) -> bool {
        self.group.command.runner == Runner::Node
    }

    fn is_ahead(&self, states: &[State], selection: &everytick_runtime::Selection) -> bool {
        Tests::of(states).is_ahead(Selection::within(Some(selection)))
    }

    fn runs_whole_program(&self, cx: Context<'_>) -> bool {
        match Selection::of(&Run::of(cx)).mode {
            Mode::Nothing => false,
            Mode::Everything => true,
            Mode::Alone | Mode::WithEarlier => cx.state::<Tests>().records.len() == 1,
        }
    }

    fn is_runners(&self, script: &str) -> bool {
        let package = script.rsplit_once("/node_modules/").and_then(|(_, rest)| rest.split('/').next());
        package.is_some_and(|name| RUNNERS_PACKAGES.contains(&name) || name.starts_with("jest-"))
    }

    /// An interval that is left running does not fail a test.
    fn may_pass(&self, cx: Context<'_>, ending: &Ending) -> bool {
        let records = &cx.state::<Tests>().records;
        let has_failed = records.iter().any(|test| matches!(test.status, TestStatus::Failed(_) | TestStatus::Running));
        !has_failed && matches!(ending, Ending::Exited(0) | Ending::CutOff(Limit::Endless, _))
    }

    fn conclude(&self, result: &mut RunResult, selection: Option<&everytick_runtime::Selection>) {
        conclusion::conclude(result, Selection::within(selection));
    }

    fn flags(&self, selection: Option<&everytick_runtime::Selection>) -> Vec<String> {
        let (Selection { mode, test, .. }, FileGroup { with, label, .. }) = (Selection::within(selection), &self.group);
        let with = with.iter().map(|path| ("--with", path.display().to_string()));
        let choice = if *mode == Mode::WithEarlier { "--test-in-order" } else { "--test" };
        let choice = (choice, test.as_ref().map_or(WHOLE_FILE, |test| &test.name).to_owned());
        let flags = with.chain(label.clone().map(|label| ("--project", label))).chain([choice]);
        self.settings.flags().into_iter().chain(flags.flat_map(|(flag, value)| flag_with_value(flag, value))).collect()
    }
}

impl RunnerSettings {
    pub(crate) fn flags(&self) -> Vec<String> {
        let switches = [("--test-only", self.honours_only), ("--test-force-exit", self.forces_exit)];
        let switches = switches.into_iter().filter(|(_, is_on)| *is_on).map(|(switch, _)| switch.to_owned());
        let runner = self.runner.map(|runner| ("--runner", runner.name().to_owned()));
        let timeout = self.timeout.map(|timeout| ("--timeout", format!("{timeout}ms")));
        let preloads = self.preloads.iter().map(|module| ("--require", module.display().to_string()));
        let flags = runner.into_iter().chain(timeout).chain(preloads);
        switches.chain(flags.flat_map(|(flag, value)| flag_with_value(flag, value))).collect()
    }
}
