//! Explores one test.

use std::sync::atomic::Ordering;

use everytick_explore::{End, Exploration, Finding, Options, Outcome, Runner, explore};
use everytick_loop::{Replay, Setup};
use everytick_subject::exploring::for_search;
use everytick_subject::testing::WHOLE_FILE;
use everytick_subject::{Request, Subject, command_line};
use everytick_web::Ending;
use everytick_web::testing::{Selection, TestStatus};
use everytick_world::Stopwatch;

use crate::Job;
use crate::listing::{File, HEAPS, Test};
use crate::report::{TestResult, Verdict, Witness};

const INTERRUPTED: &str = "the search was interrupted before its turn";

pub(crate) fn judge(job: &Job, file: &File, test: &Test, number: usize, threads: usize) -> TestResult {
    let stopwatch = Stopwatch::start();
    let blank = TestResult {
        number,
        file: file.path.display().to_string(),
        name: test.name.clone(),
        site: test.site.clone(),
        verdict: Verdict::CannotRun,
        complete: false,
        runs: 0,
        seconds: 0.0,
        message: String::new(),
        witness: None,
    };
    let result = match left_out(&test.among_the_others, &blank) {
        Some(result) => result,
        None if job.request.interrupted.load(Ordering::Relaxed) => {
            TestResult { message: INTERRUPTED.to_owned(), ..blank }
        }
        None => try_alone(job, file, test, threads, &blank).unwrap_or_else(|message| TestResult { message, ..blank }),
    };
    TestResult { seconds: stopwatch.elapsed().as_secs_f64(), ..result }
}

fn left_out(status: &TestStatus, blank: &TestResult) -> Option<TestResult> {
    let (verdict, why) = match status {
        TestStatus::Skipped(why) => (Verdict::Skipped, why),
        TestStatus::Todo(why) => (Verdict::Todo, why),
        _ => return None,
    };
    Some(TestResult { verdict, message: why.clone(), ..blank.clone() })
}

/// A test is explored alone, unless the tests before it make a difference to it.
fn try_alone(job: &Job, file: &File, test: &Test, threads: usize, blank: &TestResult) -> Result<TestResult, String> {
    let search = |selection| search(job, file.request(selection), threads, blank.clone());
    if test.name == WHOLE_FILE {
        return search(Selection::Everything);
    }
    let alone = Selection::Alone(test.name.clone());
    let (run, _) = file.run(alone.clone())?;
    let status = run.remarks.tests.iter().find(|each| each.name == test.name).map(|each| &each.status);
    let passes = run.ending == Ending::Exited(0) && status == Some(&TestStatus::Passed);
    match test.among_the_others {
        TestStatus::Passed if !passes => search(Selection::WithEarlier(test.name.clone())),
        TestStatus::Failed(_) if run.ending == Ending::Exited(0) => search(Selection::WithEarlier(test.name.clone())),
        _ => status.and_then(|status| left_out(status, blank)).map_or_else(|| search(alone), Ok),
    }
}

fn search(job: &Job, request: Request, threads: usize, blank: TestResult) -> Result<TestResult, String> {
    let (words, subject) = (request.words(), Subject::prepare(request)?);
    let suspects = job.saved.of_test(&blank.file, &blank.name);
    let options = Options { jobs: threads, suspects, stops_when_mixed: true, shard: None, ..job.options.clone() };
    let Exploration { default, outcomes, coverage, .. } =
        explore(&options, &|| runner(&subject, &options), &job.request.interrupted, &mut |_| {});
    let result = TestResult { complete: coverage.is_complete(), runs: coverage.runs, ..blank };
    if let End::Unable(message) | End::CutOff { reason: message, .. } = default.end {
        return Ok(TestResult { message, ..result });
    }
    let passing = outcomes.iter().find(|finding| finding.failure.is_none());
    let Some(failing) = outcomes.iter().find(|finding| finding.failure.is_some()) else {
        let verdict = if passing.is_some() { Verdict::Passed } else { Verdict::CannotRun };
        return Ok(TestResult { verdict, ..result });
    };
    let fails_by_default = failing.token.schedule.is_empty();
    let witness = Witness {
        fails_by_default,
        explanation: passing.filter(|_| fails_by_default).unwrap_or(failing).explanation.clone(),
        schedule: failing.token.clone(),
        replay: command_line("run", &failing.token, &words),
        trace: command_line("trace", &failing.token, &words),
    };
    let verdict = if passing.is_some() { Verdict::Flaky } else { Verdict::Failed };
    Ok(TestResult { verdict, message: describe(&subject, failing), witness: Some(witness), ..result })
}

/// A test passes or fails. Its output and the wording of its failure may vary with no consequence.
fn runner<'a>(subject: &'a Subject, options: &Options) -> Runner<'a> {
    let judges_output = options.fail_on.is_some() || options.expect_one;
    Box::new(move |setup| {
        let run = for_search(subject, HEAPS.with(|heaps| subject.run(heaps, setup, None)));
        let Outcome { stdout, stderr, exit, end, .. } = run.outcome;
        let (stdout, stderr) = if judges_output { (stdout, stderr) } else { Default::default() };
        everytick_explore::Run {
            outcome: Outcome { stdout, stderr, errors: Vec::new(), exit: (exit != 0).into(), end },
            ..run
        }
    })
}

fn describe(subject: &Subject, Finding { outcome, failure, token, .. }: &Finding) -> String {
    if outcome.exit == 0 || outcome.end != End::Exited {
        return failure.clone().unwrap_or_default();
    }
    let setup =
        Setup { bounds: token.bounds, strategy: Some(Box::new(Replay(token.schedule.clone()))), ..Setup::default() };
    let run = HEAPS.with(|heaps| subject.run(heaps, setup, None));
    run.remarks.errors.first().cloned().unwrap_or_else(|| run.describe_ending())
}
