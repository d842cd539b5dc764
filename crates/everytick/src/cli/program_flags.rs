//! The flags that say what to run, and in what environment.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use clap::{Args, value_parser};
use everytick_runtime::Limits;
use everytick_subject::Code;
use everytick_testing::InstalledNode;
use everytick_testing::Runner;
use everytick_testing::plan::RunnerSettings;
use everytick_testing::single::SingleTest;

use super::values::{self, Until};
use crate::program::millis;
use crate::{Error, Host, NodeVersion, Program};

#[derive(Args)]
#[command(mut_group("RunnerFlags", |group| group.requires("a_test")))]
pub struct ProgramFlags {
    #[command(flatten)]
    pub environment: EnvironmentFlags,
    /// Run one test of a test file, as `everytick test` does
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, group = "a_test", help_heading = "Test files")]
    test: Option<String>,
    /// The same, after the tests that come before it
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, group = "a_test", help_heading = "Test files")]
    test_in_order: Option<String>,
    /// Load these test files too, as Mocha does; may be repeated
    #[arg(long, value_name = "PATH", requires = "a_test", help_heading = "Test files")]
    with: Vec<PathBuf>,
    /// Which config of the runner applies, if the file has several
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, requires = "a_test", help_heading = "Test files")]
    project: Option<String>,
    #[command(flatten)]
    runner: RunnerFlags,
    /// Run this code instead of a file
    #[arg(short = 'e', long = "eval", value_name = "CODE", allow_hyphen_values = true)]
    code: Option<String>,
    /// The script or page, or `-` for standard input; then the program's own arguments
    #[arg(value_name = "FILE", required_unless_present = "code", trailing_var_arg = true)]
    words: Vec<OsString>,
}

#[derive(Args, Clone)]
pub struct RunnerFlags {
    /// node, mocha, jest, vitest, ava, tape, tap or uvu [default: the one that `npm test` starts]
    #[arg(long, value_name = "NAME", help_heading = "Test files")]
    pub runner: Option<Runner>,
    /// Load this module before each test file; may be repeated
    #[arg(long, value_name = "MODULE", help_heading = "Test files")]
    pub require: Vec<PathBuf>,
    /// For tests that set none of their own [default: the runner's]
    #[arg(long, value_name = "TIME", value_parser = values::duration, help_heading = "Test files")]
    pub timeout: Option<Duration>,
    /// Let `only` leave out the other tests of node:test
    #[arg(long, help_heading = "Test files")]
    pub test_only: bool,
    /// End a run one virtual second after its tests, and not once its loop is empty
    #[arg(long, help_heading = "Test files")]
    pub test_force_exit: bool,
}

#[derive(Args, Clone)]
pub struct EnvironmentFlags {
    /// Where the code runs [default: browser for .html, else node]
    #[arg(long, value_parser = values::host())]
    host: Option<Host>,
    /// A JSON file with a page's input, its network, and what must hold
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Click the first element that matches, once the page has loaded; may be repeated
    #[arg(long, value_name = "SELECTOR")]
    click: Vec<String>,
    /// The folder that a page is served from [default: its own]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// Answer requests to outside hosts from this recording
    #[arg(long, value_name = "FILE")]
    har: Option<PathBuf>,
    /// Match requests to that recording without this field of a query or a body, such as a nonce; may be repeated
    #[arg(long, value_name = "NAME", requires = "har", allow_hyphen_values = true)]
    har_ignore: Vec<String>,
    /// The seed of Math.random and, unless the run is real, of crypto [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The date at which virtual time starts [default: 2026-01-01]
    #[arg(long, value_name = "DATE", value_parser = values::date)]
    epoch: Option<SystemTime>,
    /// The time zone, such as UTC or Europe/Berlin [default: TZ, or the system's]
    #[arg(long, value_name = "ZONE", allow_hyphen_values = true)]
    time_zone: Option<String>,
    /// The default locale, such as de-DE [default: from LC_ALL, LC_MESSAGES or LANG]
    #[arg(long, value_name = "TAG")]
    locale: Option<String>,
    /// The version of Node to behave as: 22, 24 or 26 [default: 26; for tests, the nearest to the `node` on the PATH]
    #[arg(long, value_name = "VERSION")]
    pub node: Option<NodeVersion>,
    /// Cut the run off at this virtual time, or `never` [default: once it looks endless]
    #[arg(long, value_name = "TIME", value_parser = values::until)]
    until: Option<Until>,
    /// Ticks and microtasks in a row after which the loop counts as starved
    #[arg(long, value_name = "N", default_value_t = Limits::default().microtasks)]
    max_microtasks: u64,
    /// The size to which a heap may grow
    #[arg(long, value_name = "MIB", default_value_t = (Limits::default().memory >> 20) as u32, value_parser = value_parser!(u32).range(8..=1 << 20))]
    max_memory: u32,
    /// The size to which a stack may grow
    #[arg(long, value_name = "MIB", default_value_t = (Limits::USUAL.stack >> 20) as u32, value_parser = value_parser!(u32).range(1..=4096))]
    max_stack: u32,
    /// How much output is kept of a run, where runs are compared
    #[arg(long, value_name = "MIB", default_value_t = (Limits::USUAL.output >> 20) as u32)]
    max_output: u32,
    /// Workers at once
    #[arg(long, value_name = "N", default_value_t = Limits::USUAL.workers)]
    max_workers: usize,
}

impl ProgramFlags {
    /// `is_replay` is false for a search.
    pub fn program(&self, is_replay: bool) -> Result<Program, Error> {
        let mut words = self.words.iter();
        let program = match &self.code {
            Some(text) => Program::source(text),
            None => words.next().filter(|&file| file != "-").map_or(Program::of(Code::Stdin), Program::file),
        };
        let mut program = self.environment.apply(program.arguments(words.map(|word| word.to_string_lossy())));
        let Some(name) = self.test.clone().or(self.test_in_order.clone()) else { return Ok(program) };
        program = program.node(self.environment.node_for_tests());
        let (is_in_order, with, project) = (self.test_in_order.is_some(), self.with.clone(), self.project.clone());
        let test = SingleTest { name, is_in_order, is_replay, with, project };
        program.request = test.request(program.resolved_request()?, self.runner.settings()).map_err(Error::Input)?;
        Ok(program)
    }
}

impl RunnerFlags {
    pub fn settings(&self) -> RunnerSettings {
        RunnerSettings {
            runner: self.runner,
            timeout: self.timeout.map(|time| millis(time).min(i32::MAX.into()) as u32),
            preloads: self.require.clone(),
            honours_only: self.test_only,
            forces_exit: self.test_force_exit,
        }
    }
}

impl EnvironmentFlags {
    pub fn node_for_tests(&self) -> NodeVersion {
        let installed = || InstalledNode::find().map(|node| NodeVersion::nearest(node.major));
        self.node.or_else(installed).unwrap_or_default()
    }

    pub fn apply(&self, mut program: Program) -> Program {
        let text = |word: OsString| word.to_string_lossy().into_owned();
        program.request.clicks.clone_from(&self.click);
        program =
            program.system_time_zone().environment(std::env::vars_os().map(|(name, value)| (text(name), text(value))));
        program = self.host.into_iter().fold(program, Program::host);
        program = self.root.iter().fold(program, Program::root);
        program = self.scenario.iter().fold(program, Program::scenario);
        program = self.har.iter().fold(program, Program::har);
        program = self.har_ignore.iter().fold(program, Program::har_ignore);
        program = self.seed.into_iter().fold(program, Program::seed);
        program = self.epoch.into_iter().fold(program, Program::epoch);
        program = self.time_zone.iter().fold(program, Program::time_zone);
        program = self.locale.iter().fold(program, Program::locale);
        program = self.node.into_iter().fold(program, Program::node);
        program = self.until.map(|until| until.0).into_iter().fold(program, Program::until);
        let [memory, stack, output] =
            [self.max_memory, self.max_stack, self.max_output].map(|size| (size as usize) << 20);
        program = program.max_memory(memory).max_stack(stack).max_output(output);
        program.max_microtasks(self.max_microtasks).max_workers(self.max_workers)
    }
}
