//! Commands and their flags.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, CommandFactory, Parser, Subcommand, value_parser};
use everytick_explore::shard::Shard;
use everytick_explore::{Kind, Regex};
use everytick_subject::Mode;
use everytick_testing::reporters::Style;

use super::program_flags::{EnvironmentFlags, ProgramFlags, RunnerFlags};
use super::values;
use crate::search::parse_pattern;
use crate::{Error, Program, Schedule, Search};

pub const TEST_WORKER: &str = "test-worker";

const EXAMPLES: &str = "Examples:
  everytick test                           find the flaky tests of this project
  everytick app.js                         run a script on a virtual clock
  everytick trace --html trace.html app.js see why each callback ran when it did
  everytick explore --fail-on BUG app.js   try every order that timing allows
  everytick play                           learn the loop in a playground";
const RUN_EXAMPLES: &str = "Examples:
  everytick run app.js --its-own-flag
  everytick run --click '#go' page.html
  everytick run --real server.js";
const TRACE_EXAMPLES: &str = "Examples:
  everytick trace app.js
  everytick trace --html trace.html --click '#go' page.html";
const EXPLORE_EXAMPLES: &str = "Examples:
  everytick explore --expect-one app.js
  everytick explore --lag 100ms --html races.html page.html
  everytick explore --shard 0/4 --report shard-0.json app.js";
const TEST_EXAMPLES: &str = "Examples:
  everytick test
  everytick test --name 'saves' --runs 5000 test/cart.test.js
  everytick test --confirm test/cart.test.js
  everytick test --baseline everytick-baseline.json --time 5m --reporter github";
const MERGE_EXAMPLES: &str = "Examples:
  everytick merge shard-*.json
  everytick merge --reporter junit --output junit.xml shard-*.json";
const COMPLETION_EXAMPLES: &str = "Examples:
  everytick completions bash > ~/.local/share/bash-completion/completions/everytick
  everytick completions fish > ~/.config/fish/completions/everytick.fish";

/// The JavaScript event loop of browsers and of Node.js, made exact, visible and searchable.
#[derive(Parser)]
#[command(name = "everytick", version, after_help = EXAMPLES)]
pub enum Command {
    /// Explore each test of a project, and name the flaky ones
    #[command(after_help = TEST_EXAMPLES)]
    Test(TestFlags),
    /// Run a script, a page or a built app in the order that Node or Chromium would, on a virtual clock
    #[command(after_help = RUN_EXAMPLES)]
    Run(RunFlags),
    /// Show why each callback ran when it did, in the terminal or in a viewer
    #[command(after_help = TRACE_EXAMPLES)]
    Trace(TraceFlags),
    /// Find every order that real timing allows, and say which ones fail
    #[command(after_help = EXPLORE_EXAMPLES)]
    Explore(ExploreFlags),
    /// Join the reports of the shards of `explore` or `test`, and give their verdict
    #[command(after_help = MERGE_EXAMPLES)]
    Merge(MergeFlags),
    /// Serve a playground on this machine: an editor beside the viewer
    Play(PlayFlags),
    /// Print the script that completes this command in a shell
    #[command(after_help = COMPLETION_EXAMPLES)]
    Completions { shell: clap_complete::Shell },
    /// Do one job of the playground
    #[command(hide = true)]
    PlayOnce,
    /// Explore the tests that `everytick test` sends
    #[command(hide = true, name = TEST_WORKER)]
    TestWorker(TestFlags),
}

#[derive(Args)]
pub struct PlayFlags {
    /// The port on 127.0.0.1, or 0 for any that is free [default: 8425, if that is free]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
}

#[derive(Args)]
pub struct TraceFlags {
    /// Write the viewer, as one file that works offline
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Write each event as a line of JSON
    #[arg(long, value_name = "FILE")]
    pub jsonl: Option<PathBuf>,
    /// Write a trace that Perfetto opens
    #[arg(long, value_name = "FILE")]
    pub perfetto: Option<PathBuf>,
    /// How many statements of each job to keep [default: 1000 with --html, else 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub statements: Option<u32>,
    /// Show every job of packages, and every repeat
    #[arg(long)]
    pub unfold: bool,
    #[command(flatten)]
    pub run: RunFlags,
}

#[derive(Parser)]
pub struct RunFlags {
    #[command(flatten)]
    pub program: ProgramFlags,
    /// Replay an order that `explore` has found
    #[arg(long, value_name = "TOKEN", conflicts_with_all = ["seed", "epoch", "time_zone", "locale", "node"])]
    pub schedule: Option<Schedule>,
    /// Keep the files that the program writes, under this folder
    #[arg(long, value_name = "DIR")]
    save_files: Option<PathBuf>,
    /// Use the real clock, disk and network, with workers on threads
    #[arg(long, conflicts_with_all = ["schedule", "save_files", "epoch", "har"])]
    pub real: bool,
    /// Save the HTTP exchanges with outside hosts, for --har
    #[arg(long, value_name = "FILE", requires = "real")]
    pub record_har: Option<PathBuf>,
    /// Keep passwords, tokens, keys and cookies in that recording
    #[arg(long, requires = "record_har")]
    record_credentials: bool,
}

#[derive(Args, Clone)]
pub struct SearchFlags {
    /// How many runs a search may make [default: 10000, or 500 for each test]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub runs: Option<u64>,
    /// How much a busy machine may delay one callback [default: 25ms]
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    pub lag: Option<Duration>,
    /// How long a file operation, or other work of the thread pool, may take [default: 25ms]
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    pub disk_latency: Option<Duration>,
    /// How long a packet or a response may take to arrive [default: 1s; on loopback 100ms, or 5ms in a test]
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    pub network_latency: Option<Duration>,
    /// How much a whole run may lose to lag, the disk and loopback [default: 10 times the longest of those bounds]
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    pub total_delay: Option<Duration>,
    /// An outcome fails if a line of its output matches
    #[arg(long, value_name = "REGEX", value_parser = parse_pattern)]
    fail_on: Option<Regex>,
    /// An outcome fails if it differs from the default run
    #[arg(long)]
    expect_one: bool,
    /// Make each failure happen in real Node or Chromium, which runs your code for real
    #[arg(long)]
    pub confirm: bool,
    /// How many runs are made at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Do part I of N, from 0, and leave the verdict to `merge`
    #[arg(long, value_name = "I/N", requires = "report")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub verdict: VerdictFlags,
}

#[derive(Args, Clone)]
pub struct VerdictFlags {
    /// Exit with 3 unless the search was complete
    #[arg(long)]
    pub require_complete: bool,
    /// Write every outcome or verdict to this file, as JSON
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
}

#[derive(Args)]
pub struct ExploreFlags {
    #[command(flatten)]
    pub search: SearchFlags,
    /// Write a viewer that shows each outcome beside the default run
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    #[command(flatten)]
    pub program: ProgramFlags,
}

#[derive(Args, Clone)]
pub struct TestFlags {
    /// Only the tests whose name, or whose suite's, matches; may be repeated
    #[arg(long, value_name = "REGEX", value_parser = parse_pattern, aliases = ["test-name-pattern", "grep"])]
    pub name: Vec<Regex>,
    /// Leave out these files, or else the tests whose name matches; may be repeated
    #[arg(long, value_name = "PATTERN")]
    pub exclude: Vec<String>,
    /// Only the tests that read a file which has changed since this commit [default: HEAD]
    #[arg(long, value_name = "REF", num_args = 0..=1, default_missing_value = "HEAD")]
    pub changed: Option<String>,
    /// Whenever a file changes, search the tests that read it
    #[arg(long, conflicts_with_all = ["shard", "update_baseline"])]
    pub watch: bool,
    /// End after this time, which is spent on all tests alike
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    pub time: Option<Duration>,
    /// Neither use nor keep earlier verdicts
    #[arg(long)]
    pub no_cache: bool,
    /// Write a page with each cause, and the viewer on each flake
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// What to vary beside timing: none, or some of clock,files,cuts,seeds,gc,tests [default: all]
    #[arg(long, value_name = "KINDS", value_parser = values::kinds)]
    pub vary: Option<BTreeSet<Kind>>,
    #[command(flatten)]
    pub runner: RunnerFlags,
    #[command(flatten)]
    pub reporting: ReportingFlags,
    #[command(flatten)]
    pub search: SearchFlags,
    #[command(flatten)]
    pub environment: EnvironmentFlags,
    /// Files, folders and glob patterns [default: the files that `npm test` runs]
    pub paths: Vec<PathBuf>,
}

#[derive(Args, Clone, Default, PartialEq)]
pub struct ReportingFlags {
    /// How to report on tests [default: spec]
    #[arg(long, value_name = "STYLE", value_parser = values::style(), alias = "test-reporter")]
    pub reporter: Option<Style>,
    /// Write the report of --reporter to this file, and the spec report to the terminal
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Keep the schedules of flaky tests in this file, and try them first
    #[arg(long, value_name = "FILE")]
    pub schedules: Option<PathBuf>,
    /// Accept the flaky tests, and those that cannot run, which this file lists
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// Write that file [default: everytick-baseline.json], to accept all that are found now
    #[arg(long)]
    pub update_baseline: bool,
}

#[derive(Args)]
pub struct MergeFlags {
    #[command(flatten)]
    pub verdict: VerdictFlags,
    #[command(flatten)]
    pub reporting: ReportingFlags,
    /// The report of each shard
    #[arg(value_name = "REPORT", required = true)]
    pub shards: Vec<PathBuf>,
}

/// `everytick FILE` means `everytick run FILE`. Exits on a bad flag, and after `--help`.
pub fn parse(mut words: Vec<OsString>) -> Command {
    let is_ours = |word: &OsString| {
        let is_command = word.to_str().is_some_and(Command::has_subcommand);
        is_command || ["help", "-h", "--help", "-V", "--version"].iter().any(|ours| word == ours)
    };
    if words.get(1).is_some_and(|first| !is_ours(first)) {
        words.insert(1, "run".into());
    }
    // Building the flags of every command would be a tenth of a small program's run.
    let run = words.get(1).filter(|&first| first == "run").and_then(|_| RunFlags::try_parse_from(&words[1..]).ok());
    run.map_or_else(|| Command::parse_from(words), Command::Run)
}

/// What follows the file goes to the program, even if it was meant for `command`. A `--` before the file says that it
/// was not. Those of the `gates` are an error, and any other flag of ours gets a notice.
pub fn check_arguments(command: &str, arguments: &[String], gates: &[&str]) -> Result<(), String> {
    if arguments.is_empty() || std::env::args_os().rev().skip(arguments.len()).any(|word| word == "--") {
        return Ok(());
    }
    let all = Command::command();
    let ours = || all.find_subcommand(command).into_iter().flat_map(|command| command.get_arguments());
    let names = arguments.iter().filter_map(|word| word.strip_prefix("--")?.split('=').next());
    for name in names.filter(|&name| ours().any(|flag| flag.get_long() == Some(name))) {
        let notice = format!(
            "--{name} comes after the file, so it goes to the program. Move it before the file, or put -- before the \
             file if the program is meant."
        );
        if gates.contains(&name) {
            return Err(notice);
        }
        super::say(&notice);
    }
    Ok(())
}

impl RunFlags {
    pub fn writes_files(&self) -> bool {
        self.save_files.is_some() || self.record_har.is_some()
    }

    pub fn program(&self) -> Result<Program, Error> {
        let mut program = self.save_files.iter().fold(self.program.program(true)?, Program::save_files);
        if self.real {
            program.request.mode =
                Mode::Real { har: self.record_har.clone(), keeps_credentials: self.record_credentials };
        }
        Ok(program)
    }
}

impl SearchFlags {
    /// Overrides the settings of `search` with the flags that were given.
    pub fn apply(&self, mut search: Search) -> Search {
        search = self.runs.into_iter().fold(search, Search::runs);
        search = self.lag.into_iter().fold(search, Search::lag);
        search = self.disk_latency.into_iter().fold(search, Search::disk_latency);
        search = self.network_latency.into_iter().fold(search, Search::network_latency);
        search = self.total_delay.into_iter().fold(search, Search::total_delay);
        (search.0.fail_on, search.0.expect_one, search.0.shard) = (self.fail_on.clone(), self.expect_one, self.shard);
        search.jobs(self.jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from))
    }
}
