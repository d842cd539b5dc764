//! `everytick test`, and its worker processes.

use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::Ordering;

use everytick_explore::{Kind, Options};
use everytick_testing::groups::find;
use everytick_testing::reporters::Style;
use everytick_testing::worker::{self, Next};
use everytick_testing::{Changes, Finished, InstalledNode, Job, Override, Progress, Suite};
use everytick_world::{Disk, Stopwatch};

use super::flags::{ReportingFlags, TEST_WORKER, TestFlags};
use super::interrupt::Interrupt;
use super::progress::Status;
use super::settings::Settings;
use super::verdicts::{TestOutputs, read_schedules};
use super::watch::Stamps;
use super::{CommandResult, say, watchdog};
use crate::{Program, Search};

const RUNS_PER_TEST: u64 = 500;
const ENOUGH_RUNS_PER_TEST: u64 = 200;

pub fn run(flags: TestFlags) -> CommandResult {
    let cwd = std::env::current_dir().map_err(|error| format!("cannot tell the current folder: {error}."))?;
    let mut changes = flags.changed.as_ref().map(|reference| Changes::since(reference, &cwd)).transpose()?;
    let mut interrupt = None;
    if !flags.watch {
        return search(flags, changes, &mut interrupt);
    }
    let outputs = prepare(&mut flags.clone())?.1.files.paths();
    let take = || Stamps::take(&cwd, &outputs);
    let mut stamps = take();
    loop {
        // A config that is broken now may be mended by the next change.
        search(flags.clone(), changes, &mut interrupt).map(drop).unwrap_or_else(|problem| say(&problem.to_string()));
        let interrupt = listen(&mut interrupt)?;
        if !interrupt.is_set.load(Ordering::Relaxed) {
            say("watching for changes. Ctrl-C ends that.");
        }
        changes = stamps.next_changes(&take, &interrupt.is_set);
        if changes.is_none() {
            return interrupt.conclude(Ok(0));
        }
    }
}

/// Until there is something to report, Ctrl-C just ends the process.
fn listen(interrupt: &mut Option<Interrupt>) -> Result<&Interrupt, String> {
    let listening = interrupt.take().map_or_else(Interrupt::listen, Ok)?;
    Ok(interrupt.insert(listening))
}

fn cache_folder() -> Option<PathBuf> {
    let named = std::env::var_os("EVERYTICK_CACHE").filter(|folder| !folder.is_empty());
    named.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("everytick")))
}

fn search(mut flags: TestFlags, changes: Option<Changes>, interrupt: &mut Option<Interrupt>) -> CommandResult {
    let stopwatch = Stopwatch::start();
    let (job, mut outputs, overrides) = prepare(&mut flags)?;
    if job.request.scenario.as_ref().is_some_and(|path| path.exists() && !path.is_file()) {
        return Err("--scenario needs a regular file here, not a pipe: each test page reads it anew.".into());
    }
    let status = Status::new(flags.reporting.reporter == Some(Style::Quiet));
    let bar = &status.bar.0;
    status.set("loading the runner's config");
    let saved = flags.reporting.schedules.as_deref().map(read_schedules).transpose()?.unwrap_or_default();
    let mut found = find(&job.request, &flags.paths, job.settings.runner)?;
    found.exclude(&flags.exclude, &job.request.config.cwd)?;
    let (cache, confirms, traces) =
        (cache_folder().filter(|_| !flags.no_cache), flags.search.confirm, flags.html.is_some());
    let suite = Suite {
        found,
        names: flags.name,
        changes,
        overrides,
        saved,
        cache,
        stopwatch,
        time: flags.time,
        confirms,
        traces,
    };
    let say = |text: &str| bar.suspend(|| say(text));
    suite.found.describe().iter().for_each(|line| say(line));
    let node = job.request.local.node;
    match InstalledNode::find() {
        _ if flags.environment.node.is_some() => {}
        Some(InstalledNode { major, .. }) if major == node.major() => {}
        Some(InstalledNode { major, .. }) => {
            say(&format!("`node` is version {major}, so the tests run as in {node}, the nearest."))
        }
        None => say(&format!("there is no `node` on the PATH, so the tests run as in {node}. --node chooses another.")),
    }
    let binary = std::env::current_exe().map_err(|error| format!("cannot find everytick's own file: {error}."))?;
    let new_worker = || {
        let mut command = Command::new(&binary);
        command.arg(TEST_WORKER).args(std::env::args_os().skip(2));
        command
    };

    let interrupt = listen(interrupt)?;
    let Finished { report, races } =
        everytick_testing::run(&job, &suite, &new_worker, &interrupt.is_set, &mut |progress| match progress {
            Progress::Working(words) => status.set(words),
            Progress::Listed(count) => bar.inc_length(count as u64),
            Progress::Judged => bar.inc(1),
            Progress::Result(test) => bar.suspend(|| outputs.show(test, confirms)),
            Progress::Notice(text) => say(text),
        })?;
    if suite.changes.is_some() && report.tests.is_empty() {
        say("no test reads a file that has changed.");
    }
    drop(status);
    // What an interruption has cut short is not for a baseline to accept.
    outputs.updates_baseline &= !interrupt.is_set.load(Ordering::Relaxed);
    interrupt.conclude(outputs.close(report, races, flags.search.shard.is_some()))
}

/// A worker has the flags of its parent.
pub fn work(mut flags: TestFlags) -> CommandResult {
    let (job, outputs, _) = prepare(&mut flags)?;
    watchdog::start(&job.request);
    let after_task = || match outputs.files.check_not_inputs() {
        Err(problem) => Next::Fail(problem),
        Ok(()) if watchdog::holds_much_memory(&job.request) => Next::Retire,
        Ok(()) => Next::Continue,
    };
    Ok(worker::serve(&job, &after_task).map(|()| 0)?)
}

fn prepare(flags: &mut TestFlags) -> Result<(Job, TestOutputs, Vec<Override>), Box<dyn std::error::Error>> {
    let overrides = Settings::read()?.fill_in(flags);
    let program = flags.environment.apply(Program::file("")).node(flags.environment.node_for_tests());
    let mut request = program.resolved_request()?;
    // A worker's standard input brings its tasks.
    request.disk = Some(Disk::without_stdin().with_journal());
    let varied = flags.vary.take().unwrap_or(Kind::ALL.into());
    let search =
        Options { runs: RUNS_PER_TEST, varied, enough_runs: Some(ENOUGH_RUNS_PER_TEST), ..Options::for_test() };
    let search = flags.search.apply(Search(search));
    let options =
        Options { seed: request.config.seed, epoch: request.config.epoch, local: request.local.clone(), ..search.0 };
    // Shards would overwrite one another's files, so these are left to `merge`.
    let of_shard = flags.search.shard.map(|_| ReportingFlags::default());
    let mut outputs = TestOutputs::open(of_shard.as_ref().unwrap_or(&flags.reporting), &flags.search.verdict)?;
    outputs.page = outputs.files.add_page(flags.html.as_deref())?;
    let overrides =
        overrides.iter().map(|each| each.apply_to(&options, &request.config.cwd)).collect::<Result<_, _>>()?;
    Ok((Job { request, settings: flags.runner.settings(), options }, outputs, overrides))
}
