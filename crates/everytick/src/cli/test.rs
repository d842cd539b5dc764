//! `everytick test`, and its worker processes.

use std::process::Command;

use everytick_explore::{Kind, Options};
use everytick_testing::groups::find;
use everytick_testing::worker::{self, Next};
use everytick_testing::{InstalledNode, Job, Progress, Suite};
use everytick_world::Disk;

use super::flags::{ReportingFlags, TEST_WORKER, TestFlags};
use super::interrupt::Interrupt;
use super::progress::Bar;
use super::settings::Settings;
use super::verdicts::{TestOutputs, read_schedules};
use super::{CommandResult, say, watchdog};
use crate::{Program, Search};

const RUNS_PER_TEST: u64 = 500;
const ENOUGH_RUNS_PER_TEST: u64 = 200;

pub fn run(mut flags: TestFlags) -> CommandResult {
    let (job, mut outputs) = prepare(&mut flags)?;
    if job.request.scenario.as_ref().is_some_and(|path| path.exists() && !path.is_file()) {
        return Err("--scenario needs a regular file here, not a pipe: each test page reads it anew.".into());
    }
    let saved = flags.reporting.schedules.as_deref().map(read_schedules).transpose()?.unwrap_or_default();
    let suite = Suite { found: find(&job.request, &flags.paths, job.settings.runner)?, names: flags.name, saved };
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

    let (interrupt, bar, mut judged) = (Interrupt::listen()?, Bar::new(0), 0);
    let report =
        everytick_testing::run(&job, &suite, &new_worker, &interrupt.is_set, &mut |progress| match progress {
            Progress::Listed(count) => bar.0.inc_length(count as u64),
            Progress::Judged => {
                judged += 1;
                bar.show(judged, || "tests.".to_owned());
            }
            Progress::Result(test) => bar.0.suspend(|| outputs.show(test)),
            Progress::Slowdown(text) => bar.0.suspend(|| say(text)),
        })?;
    drop(bar);
    interrupt.conclude(outputs.close(&report, flags.search.shard.is_some()))
}

/// A worker has the flags of its parent.
pub fn work(mut flags: TestFlags) -> CommandResult {
    let (job, outputs) = prepare(&mut flags)?;
    watchdog::start(&job.request);
    let after_task = || match outputs.files.check_not_inputs() {
        Err(problem) => Next::Fail(problem),
        Ok(()) if watchdog::holds_much_memory(&job.request) => Next::Retire,
        Ok(()) => Next::Continue,
    };
    Ok(worker::serve(&job, &after_task).map(|()| 0)?)
}

fn prepare(flags: &mut TestFlags) -> Result<(Job, TestOutputs), Box<dyn std::error::Error>> {
    Settings::read()?.fill_in(flags);
    let program = flags.environment.apply(Program::file("")).node(flags.environment.node_for_tests());
    let mut request = program.resolved_request()?;
    // A worker's standard input brings its tasks.
    request.disk = Some(Disk::without_stdin());
    let varied = flags.vary.take().unwrap_or(Kind::ALL.into());
    let search = Options { runs: RUNS_PER_TEST, varied, enough_runs: Some(ENOUGH_RUNS_PER_TEST), ..Options::default() };
    let search = flags.search.apply(Search(search));
    let options =
        Options { seed: request.config.seed, epoch: request.config.epoch, local: request.local.clone(), ..search.0 };
    // Shards would overwrite one another's files, so these are left to `merge`.
    let of_shard = flags.search.shard.map(|_| ReportingFlags { reporter: None, output: None, schedules: None });
    let outputs = TestOutputs::open(of_shard.as_ref().unwrap_or(&flags.reporting), &flags.search.verdict)?;
    Ok((Job { request, settings: flags.runner.settings(), options }, outputs))
}
