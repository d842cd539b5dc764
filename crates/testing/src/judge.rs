//! Explores one test. It passes only if every run of its search has passed.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use everytick_explore::{End, Exploration, Finding, Options, Outcome, Runner, Token, explore};
use everytick_loop::{Replay, Setup};
use everytick_runtime::{Ending, RunResult};
use everytick_subject::exploring::for_search;
use everytick_subject::{Request, Subject, command_line};
use everytick_world::Stopwatch;
use serde::{Deserialize, Serialize};

use crate::Job;
use crate::listing::{heaps, request_for};
use crate::plan::{Selection, TestRunner, WHOLE_FILE};
use crate::records::{TestStatus, Tests};
use crate::report::{TestResult, Verdict, Witness};

#[derive(Serialize, Deserialize)]
pub(crate) struct TestToJudge {
    pub path: PathBuf,
    pub runner: TestRunner,
    pub in_place: TestStatus,
    /// Schedules in which it has failed before.
    pub saved_schedules: Vec<Token>,
    pub threads: usize,
    pub blank: TestResult,
}

pub(crate) struct Judge<'a> {
    job: &'a Job,
    /// Of the latest file. Runs of one subject share its loading.
    subjects: Vec<(PathBuf, Selection, Subject)>,
}

impl<'a> Judge<'a> {
    pub fn new(job: &'a Job) -> Judge<'a> {
        Judge { job, subjects: Vec::new() }
    }

    /// A test is explored with as little of its file as makes it fare as it does in its place.
    pub fn judge(&mut self, task: TestToJudge) -> TestResult {
        let stopwatch = Stopwatch::start();
        let all = [Selection::Alone, Selection::WithEarlier, Selection::Everything];
        let mut selections = all.into_iter().skip(if task.blank.name == WHOLE_FILE { 2 } else { 0 });
        let result = selections.find_map(|selection| self.search(&task, selection).transpose());
        let result = result.expect("the whole file is always searched");
        let result = result.unwrap_or_else(|message| TestResult { message, ..task.blank });
        TestResult { seconds: stopwatch.elapsed().as_secs_f64(), ..result }
    }

    /// None if the test needs more of its file than `selection` gives it.
    fn search(&mut self, task: &TestToJudge, selection: Selection) -> Result<Option<TestResult>, String> {
        let (job, name) = (self.job, &task.blank.name);
        let request = request_for(job, &task.path, selection, task.runner);
        let test = (selection != Selection::Everything).then(|| name.clone());
        let words = Request { test: test.clone(), ..request.clone() }.words();
        let subject = self.subject(task, selection, request)?;
        let subject = &test.as_ref().map_or_else(|| subject.clone(), |name| subject.for_test(name));
        let run = &|setup| {
            let mut run = subject.run(&heaps(selection), setup, None);
            if test.is_none() && name != WHOLE_FILE {
                narrow_to(name, &mut run);
            }
            run
        };

        let (saved_schedules, jobs) =
            (task.saved_schedules.iter().map(|token| token.schedule.clone()).collect(), task.threads);
        let options = Options { jobs, saved_schedules, stops_when_mixed: true, shard: None, ..job.options.clone() };
        let (first, is_futile) = (OnceLock::new(), AtomicBool::new(false));
        let new_runner = || -> Runner<'_> {
            Box::new(|setup| {
                let is_default = setup.strategy.is_none();
                let run = run(setup);
                let default_run = is_default.then(|| {
                    let status = Tests::of(&run.states).status(name).cloned();
                    let differs = test.is_some() && !fares_alike(&task.in_place, status.as_ref(), &run.ending);
                    first.get_or_init(|| (status, differs))
                });
                let run = as_pass_or_failure(for_search(subject, run), &options);
                if default_run.is_some_and(|(_, differs)| *differs || !run.outcome.is_verdict()) {
                    is_futile.store(true, Ordering::Relaxed);
                }
                run
            })
        };
        let exploration = explore(&options, &new_runner, &is_futile, &mut |_| {});
        let Some((status, false)) = first.get() else { return Ok(None) };
        let result = conclude(&exploration, &words, run, task.blank.clone());
        // A test that has skipped itself is searched, since it may not do so in every order.
        let left_out = status.as_ref().and_then(|status| task.blank.clone().left_out(status));
        Ok(Some(left_out.filter(|_| result.verdict == Verdict::Passed).unwrap_or(result)))
    }

    fn subject(&mut self, task: &TestToJudge, selection: Selection, request: Request) -> Result<Subject, String> {
        self.subjects.retain(|(path, ..)| *path == task.path);
        if let Some((.., subject)) = self.subjects.iter().find(|(_, own, _)| *own == selection) {
            return Ok(subject.clone());
        }
        let subject = Subject::prepare(request)?;
        self.subjects.push((task.path.clone(), selection, subject.clone()));
        Ok(subject)
    }
}

/// Whether a default run with part of a file has ended for a test as that of the whole file has.
fn fares_alike(in_place: &TestStatus, status: Option<&TestStatus>, ending: &Ending) -> bool {
    let has_passed = *ending == Ending::Exited(0);
    match in_place {
        TestStatus::Passed => has_passed && status == Some(in_place),
        TestStatus::Skipped(_) => has_passed,
        TestStatus::Failed(_) => !has_passed,
        _ => true,
    }
}

/// Gives a run of a whole file the ending of one of its tests.
fn narrow_to(name: &str, run: &mut RunResult) {
    let status = Tests::of(&run.states).status(name).cloned();
    match (status, &run.ending) {
        (Some(TestStatus::Failed(error)), _) => (run.diagnostics.errors, run.ending) = (vec![error], Ending::Exited(1)),
        (Some(TestStatus::Passed | TestStatus::Skipped(_) | TestStatus::Todo(_)), Ending::Exited(_)) => {
            (run.diagnostics.errors, run.ending) = (Vec::new(), Ending::Exited(0));
        }
        (_, Ending::Exited(_)) => run.ending = Ending::Failed("the file ended before this test's turn.".to_owned()),
        _ => {}
    }
}

/// A test's output and the wording of its failure may vary with no consequence.
fn as_pass_or_failure(run: everytick_explore::Run, options: &Options) -> everytick_explore::Run {
    let Outcome { stdout, stderr, exit, end, .. } = run.outcome;
    let judges_output = options.fail_on.is_some() || options.expect_one;
    let (stdout, stderr) = if judges_output { (stdout, stderr) } else { Default::default() };
    let outcome = Outcome { stdout, stderr, errors: Vec::new(), exit: (exit != 0).into(), end };
    everytick_explore::Run { outcome, ..run }
}

fn conclude(exploration: &Exploration, words: &str, run: &dyn Fn(Setup) -> RunResult, blank: TestResult) -> TestResult {
    let Exploration { default, outcomes, cut_off, coverage, .. } = exploration;
    let result = TestResult { complete: coverage.is_complete(), runs: coverage.runs, ..blank };
    if let End::Unable(message) | End::CutOff { reason: message, .. } = &default.end {
        return TestResult { message: message.clone(), ..result };
    }
    let witness = |finding: &Finding, explained: &Finding| Witness {
        fails_by_default: finding.token.schedule.is_empty(),
        explanation: explained.explanation.clone(),
        schedule: finding.token.clone(),
        replay: command_line("run", &finding.token, words),
        trace: command_line("trace", &finding.token, words),
    };
    let passing = outcomes.iter().find(|finding| finding.failure.is_none());
    if let Some(failing) = outcomes.iter().find(|finding| finding.failure.is_some()) {
        let explained = passing.filter(|_| failing.token.schedule.is_empty()).unwrap_or(failing);
        let verdict = if passing.is_some() { Verdict::Flaky } else { Verdict::Failed };
        let (message, witness) = (describe(failing, run), Some(witness(failing, explained)));
        return TestResult { verdict, message, witness, ..result };
    }
    match exploration.doubt() {
        Some(message) => TestResult { message, witness: cut_off.first().map(|each| witness(each, each)), ..result },
        None => TestResult { verdict: Verdict::Passed, ..result },
    }
}

fn describe(Finding { outcome, failure, token, .. }: &Finding, run: &dyn Fn(Setup) -> RunResult) -> String {
    if outcome.exit == 0 || outcome.end != End::Exited {
        return failure.clone().unwrap_or_default();
    }
    let strategy = Some(Box::new(Replay(token.schedule.clone())) as _);
    let run = run(Setup { bounds: token.bounds, strategy, ..Setup::default() });
    run.diagnostics.errors.first().cloned().unwrap_or_else(|| run.describe_ending())
}
