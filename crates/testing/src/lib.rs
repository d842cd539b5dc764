//! `everytick test`: finds tests, explores each one by itself, and reports which are flaky.
//!
//! All JavaScript runs in [workers](worker), which are child processes. So a test that takes all memory, or never comes
//! back from a built-in function, costs only its own verdict.

mod baseline;
mod budget;
mod cache;
mod changes;
mod collector;
mod conclusion;
mod cure;
mod flakes;
pub mod groups;
mod inputs;
mod judge;
mod leftovers;
mod listing;
mod loaded;
mod natives;
mod other_tests;
pub mod plan;
mod pool;
mod records;
pub mod report;
pub mod reporters;
mod saved;
mod scheduler;
mod side;
pub mod single;
pub mod worker;

use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub use baseline::Baseline;
pub use budget::{Budget, Override};
pub use changes::Changes;
use collector::Collector;
use everytick_explore::{Confirmation, Options, Regex};
pub use everytick_project::{InstalledNode, Runner, matching_paths};
use everytick_subject::Request;
use everytick_subject::races::MOST_EVENTS_OF_OUTCOMES;
use everytick_trace::viewer::Races;
use everytick_world::Stopwatch;
use flakes::LoadedFlake;
use pool::Pool;
use report::{Report, TestResult, Verdict};
pub use saved::Saved;
use scheduler::Scheduler;

const INTERRUPTED: &str = "everytick was interrupted before it had a verdict.";
const OUT_OF_TIME: &str = "the time was up before its turn. Raise --time.";

/// How each test is run and explored. Every worker has its own copy.
pub struct Job {
    /// Its code is left aside.
    pub request: Request,
    pub settings: plan::RunnerSettings,
    /// The shard is one of the tests, not of their searches.
    pub options: Options,
}

/// Which tests there are to explore, and what is to come of them.
pub struct Suite {
    pub found: groups::Found,
    /// A test runs if its name, with or without its suites, matches any of these. If there are none, all do.
    pub names: Vec<Regex>,
    /// If set, only the tests that these concern run.
    pub changes: Option<Changes>,
    /// The last that matches a test applies.
    pub overrides: Vec<Override>,
    pub saved: Saved,
    pub cache: Option<PathBuf>,
    /// Since the command began.
    pub stopwatch: Stopwatch,
    pub time: Option<Duration>,
    pub confirms: bool,
    pub traces: bool,
}

pub enum Progress<'a> {
    /// What has just begun, as in "searching a.test.js: saves".
    Working(&'a str),
    /// This many more searches are to be made.
    Listed(usize),
    /// Some search has ended.
    Judged,
    /// Results come in the order of the tests. None is confirmed yet.
    Result(&'a TestResult),
    Notice(&'a str),
}

pub struct Finished {
    pub report: Report,
    /// With [`Suite::traces`]: for the viewer, by the number of each flaky test that it has room for.
    pub races: Vec<(usize, Races)>,
}

/// `new_worker` gives a command that calls [`worker::serve`] with the same job. Once `interrupted` is set, the tests that
/// have no verdict yet cannot run.
pub fn run(
    job: &Job,
    suite: &Suite,
    new_worker: &dyn Fn() -> Command,
    interrupted: &AtomicBool,
    on_progress: &mut dyn FnMut(Progress<'_>),
) -> Result<Finished, String> {
    let is_stopped =
        || interrupted.load(Ordering::Relaxed) || suite.time.is_some_and(|time| suite.stopwatch.elapsed() >= time);
    let mut pool = Pool::new(job.options.jobs, new_worker, &is_stopped, &suite.found.sides);
    let mut scheduler = Scheduler::new(job, suite, on_progress);
    let ended = scheduler.run(&mut pool);
    let (Scheduler { cache, mut collector, .. }, slowdown) = (scheduler, pool.slowdown.take());
    drop(pool);
    // The threads that serve workers may hold on to these for as long as this process lives.
    let close_sides = || suite.found.sides.iter().for_each(|side| side.close());
    ended.inspect_err(|_| close_sides())?;
    match interrupted.load(Ordering::Relaxed) {
        true => collector.settle(Verdict::CannotRun, INTERRUPTED, suite.time.is_some()),
        false => collector.settle(Verdict::NotReached, OUT_OF_TIME, true),
    }
    collector.give_out();
    let Collector { mut results, count, matching, fingerprint, on_progress, .. } = collector;
    cache.save().err().into_iter().chain(slowdown).for_each(|text| on_progress(Progress::Notice(&text)));

    let (mut trials, mut races, mut events) = (Vec::new(), Vec::new(), 0);
    let is_wanted =
        |(test, ..): &&(TestResult, _, _)| test.verdict == Verdict::Flaky && !interrupted.load(Ordering::Relaxed);
    for result in results.iter().filter(is_wanted).filter(|_| suite.confirms || suite.traces) {
        on_progress(Progress::Working(&format!("replaying {}: {}", result.0.file, result.0.name)));
        let flake = LoadedFlake::new(job, &suite.found, result);
        if let Some(flake) = flake.as_ref().ok().filter(|_| suite.traces && events < MOST_EVENTS_OF_OUTCOMES) {
            let (own, length) = flake.races();
            races.push((result.0.number, own));
            events += length;
        }
        trials.extend(suite.confirms.then(|| (result.0.number, flake.and_then(|flake| flake.trial()))));
    }
    // A real run does the project's global set-up anew.
    close_sides();
    for (number, trial) in trials {
        let (test, ..) = results.iter_mut().find(|(test, ..)| test.number == number).expect("it has come from there");
        on_progress(Progress::Working(&format!("confirming {}: {}", test.file, test.name)));
        test.confirmation = Some(trial.map_or_else(Confirmation::refused, |trial| trial.perform(interrupted)));
    }
    match (count, matching) {
        (0, _) => Err("the scripts that were found declare no tests. Name the test files.".to_owned()),
        (_, 0) if suite.names.is_empty() => {
            Err(format!("--exclude leaves none of the {count} tests. Check its patterns."))
        }
        (_, 0) => Err(format!("none of the {count} tests has a name that matches --name. Check the pattern.")),
        _ => {
            let tests = results.into_iter().map(|(test, ..)| test).collect();
            Ok(Finished { report: Report::new(job, suite, tests, fingerprint.0 as u32), races })
        }
    }
}
