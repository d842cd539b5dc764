//! `everytick test`: finds tests, explores each one by itself, and reports which are flaky.
//!
//! All JavaScript runs in [workers](worker), which are child processes. So a test that takes all memory, or never comes
//! back from a built-in function, costs only its own verdict.

mod collector;
mod conclusion;
pub mod groups;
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
mod side;
pub mod single;
pub mod worker;

use std::collections::VecDeque;
use std::process::Command;
use std::sync::atomic::AtomicBool;

use collector::Collector;
use everytick_explore::{Options, Regex};
pub use everytick_project::{InstalledNode, Runner};
use everytick_subject::Request;
use pool::Pool;
use report::{Report, TestResult};
pub use saved::Saved;
use worker::{Task, Work};

/// How each test is run and explored. Every worker has its own copy.
pub struct Job {
    /// Its code is left aside.
    pub request: Request,
    pub settings: plan::RunnerSettings,
    /// The shard is one of the tests, not of their searches.
    pub options: Options,
}

/// Which tests there are to explore.
pub struct Suite {
    pub found: groups::Found,
    /// A test runs if its name, with or without its suites, matches any of these. If there are none, all do.
    pub names: Vec<Regex>,
    pub saved: Saved,
}

pub enum Progress<'a> {
    /// This many more tests are to be explored.
    Listed(usize),
    /// Some test has its verdict.
    Judged,
    /// Results come in the order of the tests.
    Result(&'a TestResult),
    /// Why runs were slower than they could be. It comes last, if at all.
    Slowdown(&'a str),
}

/// `new_worker` gives a command that calls [`worker::serve`] with the same job. Once `interrupted` is set, the tests that
/// have no verdict yet cannot run.
pub fn run(
    job: &Job,
    suite: &Suite,
    new_worker: &dyn Fn() -> Command,
    interrupted: &AtomicBool,
    on_progress: &mut dyn FnMut(Progress<'_>),
) -> Result<Report, String> {
    let stopwatch = everytick_world::Stopwatch::start();
    let mut pool = Pool::new(job.options.jobs, new_worker, interrupted, &suite.found.sides);
    let queues =
        suite.found.groups.iter().map(|group| VecDeque::from([Task { group: group.clone(), work: Work::List }]));
    let mut collector = Collector::new(job, suite, on_progress);
    let ended = pool.run(queues.collect(), &mut |group, task, done| collector.take(group, task, done));
    // The threads that serve workers may hold on to these for as long as this process lives.
    suite.found.sides.iter().for_each(|side| side.close());
    ended?;
    let Collector { results, count, matching, fingerprint, .. } = collector;
    if count == 0 {
        return Err("the scripts that were found declare no tests. Name the test files.".to_owned());
    }
    if matching == 0 {
        return Err(format!("none of the {count} tests has a name that matches --name. Check the pattern."));
    }
    if let Some(slowdown) = &pool.slowdown {
        on_progress(Progress::Slowdown(slowdown));
    }
    Ok(Report::new(job, &suite.names, results, fingerprint.0 as u32, stopwatch.elapsed().as_secs_f64()))
}
