//! `everytick test`: finds tests, explores each one by itself, and reports which are flaky.
//!
//! All JavaScript runs in [workers](worker), which are child processes. So a test that takes all memory, or never comes
//! back from a built-in function, costs only its own verdict.

mod conclusion;
mod discover;
mod glob;
mod judge;
mod listing;
mod natives;
pub mod plan;
mod pool;
mod records;
pub mod report;
pub mod reporters;
mod saved;
pub mod worker;

use std::collections::VecDeque;
use std::process::Command;
use std::sync::atomic::AtomicBool;

pub use discover::{TestFile, find_files};
use everytick_explore::shard::Shard;
use everytick_explore::{Options, Regex};
use everytick_loop::Id;
use everytick_subject::Request;
use listing::{Listing, Test};
use pool::{NoAnswer, Pool};
use report::{Report, TestResult, Verdict};
pub use saved::Saved;
use worker::Task;

/// How each test is run and explored. Every worker has its own copy.
pub struct Job {
    /// Its code is left aside.
    pub request: Request,
    /// Its selection and its runner are left aside.
    pub plan: plan::TestPlan,
    /// The shard is one of the tests, not of their searches.
    pub options: Options,
}

/// Which tests there are to explore.
pub struct Suite {
    pub files: Vec<TestFile>,
    /// A test runs if its name, with or without its suites, matches any of these. If there are none, all do.
    pub names: Vec<Regex>,
    pub saved: Saved,
}

pub enum Progress<'a> {
    /// This many tests are to be explored.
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
    let mut pool = Pool::new(job.options.jobs, new_worker, interrupted);
    let listings = list(&mut pool, &suite.files)?;
    let all: Vec<_> = listings.iter().flat_map(|file| file.tests.iter().map(move |test| (file, test))).collect();
    if all.is_empty() {
        return Err("the scripts that were found declare no tests. Name the test files.".to_owned());
    }
    let chosen: Vec<_> = all.iter().copied().filter(|(_, test)| test.matches(&suite.names)).collect();
    if chosen.is_empty() {
        return Err(format!("none of the {} tests has a name that matches --name. Check the pattern.", all.len()));
    }
    let shard = job.options.shard.unwrap_or(Shard::WHOLE);
    let own: Vec<_> = chosen.into_iter().enumerate().filter(|(number, _)| shard.has(*number)).collect();
    on_progress(Progress::Listed(own.len()));
    let tests = judge(&mut pool, job, &suite.saved, &own, on_progress)?;
    if let Some(slowdown) = &pool.slowdown {
        on_progress(Progress::Slowdown(slowdown));
    }
    let fingerprint = listings.iter().fold(Id(0), |hash, file| hash.with(file.fingerprint.into()));
    let fingerprint = all.iter().fold(fingerprint, |hash, (_, test)| hash.with_bytes(test.name.as_bytes()));
    Ok(Report::new(job, &suite.names, tests, fingerprint.0 as u32, stopwatch.elapsed().as_secs_f64()))
}

fn list(pool: &mut Pool<'_>, files: &[TestFile]) -> Result<Vec<Listing>, String> {
    let mut ask = |indices: &[usize], runs_tests: bool| {
        let task = |&index: &usize| VecDeque::from([(index, Task::List { file: files[index].clone(), runs_tests })]);
        let mut answers = Vec::new();
        pool.run(indices.iter().map(task).collect(), &mut |index, answer| answers.push((index, answer)))?;
        answers.sort_by_key(|(index, _)| *index);
        Ok::<Vec<(usize, Result<Listing, NoAnswer>)>, String>(answers)
    };
    let mut answers = ask(&Vec::from_iter(0..files.len()), true)?;
    // A test that has ended its worker must not take the other tests of its file along.
    let lost: Vec<_> = answers.iter().filter(|(_, answer)| answer.is_err()).map(|(index, _)| *index).collect();
    for (index, declared) in ask(&lost, false)? {
        if let (Ok(listing), Err(reason)) = (declared, &answers[index].1) {
            answers[index].1 = Ok(listing.with_no_answer(reason));
        }
    }
    let settle = |(index, answer): (usize, Result<Listing, NoAnswer>)| {
        answer.unwrap_or_else(|reason| Listing::empty(&files[index].path).with_no_answer(&reason))
    };
    Ok(answers.into_iter().map(settle).collect())
}

fn judge(
    pool: &mut Pool<'_>,
    job: &Job,
    saved: &Saved,
    tests: &[(usize, (&Listing, &Test))],
    on_progress: &mut dyn FnMut(Progress<'_>),
) -> Result<Vec<TestResult>, String> {
    let blank = |index: usize| TestResult::blank(tests[index].0, tests[index].1.0, tests[index].1.1);
    let mut early: Vec<_> = (0..tests.len()).map(|index| tests[index].1.1.known_result(blank(index))).collect();
    let open: Vec<_> = (0..tests.len()).filter(|&index| early[index].is_none()).collect();
    let threads = (job.options.jobs / open.len().max(1)).max(1);
    let task = |&index: &usize| {
        let ((_, (file, test)), blank) = (tests[index], blank(index));
        let (path, runner, saved_schedules) = (file.path.clone(), file.runner, saved.of_test(&blank.file, &blank.name));
        let in_place = test.in_place.clone();
        (index, Task::Judge(Box::new(judge::TestToJudge { path, runner, in_place, saved_schedules, threads, blank })))
    };
    let by_file = open.chunk_by(|&one, &other| std::ptr::eq(tests[one].1.0, tests[other].1.0));
    let queues = by_file.map(|indices| indices.iter().map(task).collect()).collect();

    let (mut results, mut next) = (Vec::<TestResult>::new(), 0);
    (open.len()..tests.len()).for_each(|_| on_progress(Progress::Judged));
    let mut take = |judged: Option<(usize, TestResult)>| {
        if let Some((index, result)) = judged {
            early[index] = Some(result);
            on_progress(Progress::Judged);
        }
        while let Some(result) = early.get_mut(next).and_then(Option::take) {
            // That a whole file got no answer says nothing new, once one of its tests got none for the same reason.
            let mut of_file = results.iter().rev().take_while(|earlier| earlier.file == result.file);
            let is_repeat = tests[next].1.1.why_unanswered.is_some()
                && of_file.any(|earlier| earlier.verdict == Verdict::CannotRun && earlier.message == result.message);
            next += 1;
            if !is_repeat {
                on_progress(Progress::Result(&result));
                results.push(result);
            }
        }
    };
    take(None);
    pool.run(queues, &mut |index, answer| {
        take(Some((index, answer.unwrap_or_else(|NoAnswer(message)| TestResult { message, ..blank(index) }))));
    })?;
    Ok(results)
}
