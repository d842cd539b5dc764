//! Explores one test. It passes only if every run of its search has passed.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use everytick_explore::report::{nearest, users_frame};
use everytick_explore::{End, Exploration, Finding, Options, Outcome, Runner, Token, explore};
use everytick_loop::{Positions, Replay, Setup};
use everytick_project::Runner as TestRunner;
use everytick_runtime::{Ending, RunResult};
use everytick_subject::exploring::for_search;
use everytick_world::{Stopwatch, lock};
use serde::{Deserialize, Serialize};

use crate::budget::Budget;
use crate::cure;
use crate::leftovers::{self, Effects};
use crate::loaded::LoadedGroup;
use crate::other_tests::{self, PortFailure};
use crate::plan::{MOST_LATER_TESTS, Mode, Selection, TestId, WHOLE_FILE};
use crate::records::{TestStatus, Tests};
use crate::report::{TestResult, Verdict, Witness};

/// A run of many files costs as many runs of one, so it gets a share of the budget. It gets at least this many runs.
const LEAST_RUNS_OF_GROUP: u64 = 10;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct TestToJudge {
    /// Its place in its listing.
    pub index: usize,
    pub id: TestId,
    pub in_place: TestStatus,
    /// The tests of its group that did not pass in their place.
    pub failing_in_place: Arc<[TestId]>,
    /// Schedules in which it has failed before.
    pub saved_schedules: Vec<Token>,
    /// It is the first of tests that run at the same time, so it gets the search of them all together too.
    pub leads_concurrent: bool,
    pub budget: Budget,
    pub threads: usize,
    pub blank: TestResult,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Judged {
    pub result: TestResult,
    pub on_later_tests: Effects,
    pub without_ports: Vec<PortFailure>,
}

impl Judged {
    pub fn new(result: TestResult) -> Judged {
        Judged { result, on_later_tests: Effects::default(), without_ports: Vec::new() }
    }
}

/// A test is explored with as little of its file as makes it fare as it does in its place.
pub(crate) fn judge(loaded: &LoadedGroup<'_>, task: TestToJudge) -> Judged {
    let stopwatch = Stopwatch::start();
    let (group, whole) = (loaded.group(), loaded.select(Mode::Everything, None));
    let [alone, with_earlier] = [Mode::Alone, Mode::WithEarlier].map(|mode| loaded.select(mode, Some(&task.id)));
    // Otherwise each test of a large suite would try every moment at which one job of the loading can end.
    let is_late = group.command.runner == TestRunner::Mocha && group.files.len() > 1 && task.index >= MOST_LATER_TESTS;
    let after_loading = is_late.then(|| Selection { skips_loading: true, ..alone.clone() });
    let parts = after_loading.into_iter().chain([alone, with_earlier]).filter(|_| *task.id.name != *WHOLE_FILE);
    let (mut judged, left_over) = parts
        .chain([whole])
        .find_map(|selection| search(loaded, &task, selection))
        .expect("the whole file is always searched");
    if judged.result.verdict == Verdict::Passed && !left_over.is_empty() {
        leftovers::search(loaded, &task, Some(left_over), &mut judged);
    }
    if task.leads_concurrent && task.budget.runs > 1 {
        leftovers::search(loaded, &task, None, &mut judged);
    }
    blame_frame(loaded, &mut judged.result);
    judged.result.seconds = stopwatch.elapsed().as_secs_f64();
    judged
}

/// If no two jobs have swapped, the line to look at is the one that has failed.
fn blame_frame(loaded: &LoadedGroup<'_>, TestResult { verdict, message, witness, .. }: &mut TestResult) {
    let Some(witness) = witness else { return };
    if *verdict != Verdict::Flaky {
        (witness.cure, witness.sites) = (None, Vec::new());
    }
    if let Some((file, line)) = users_frame(message).filter(|_| witness.sites.is_empty()) {
        let file = Path::new(file).strip_prefix(loaded.subject.cwd()).unwrap_or(file.as_ref());
        witness.sites.push(format!("{}:{line}", file.display()));
    }
}

/// What a search has to know of its default run.
struct DefaultRun {
    status: Option<TestStatus>,
    /// The test needs more of its file than the run gave it.
    differs: bool,
    has_passed: bool,
    probes: Vec<String>,
    absent_services: Vec<String>,
    error: Option<String>,
    ports: BTreeSet<u16>,
}

/// Gives the result, and where the test has left work over. None if it needs more of its file than it is given.
fn search(loaded: &LoadedGroup<'_>, task: &TestToJudge, selection: Selection) -> Option<(Judged, Positions)> {
    let (id, mode, is_whole) = (&task.id, selection.mode, selection.mode == Mode::Everything);
    let run_all = loaded.runner(selection.clone());
    let run = |setup| {
        let mut run = run_all(setup);
        if is_whole && *id.name != *WHOLE_FILE {
            narrow_to(id, &mut run);
        }
        run
    };

    let mut options = options_for(loaded, task);
    options.saved_schedules.clone_from(&task.saved_schedules);
    if is_whole {
        options.runs = (options.runs / loaded.group().files.len() as u64).max(options.runs.min(LEAST_RUNS_OF_GROUP));
    }
    let (first, is_futile, left_over) = (OnceLock::new(), AtomicBool::new(false), Mutex::new(Positions::new()));
    let new_runner = || -> Runner<'_> {
        Box::new(|setup| {
            let is_default = setup.strategy.is_none();
            let mut run = run(setup);
            if is_default {
                first.get_or_init(|| DefaultRun::of(loaded, &run, task, is_whole));
            } else if let Some(first) = first.get() {
                first.weigh(&mut run);
            }
            lock(&left_over).append(&mut run.record.leftovers);
            let run = as_pass_or_failure(for_search(&loaded.subject, run), &options);
            if is_default && (first.get().is_some_and(|first| first.differs) || !run.outcome.is_verdict()) {
                is_futile.store(true, Ordering::Relaxed);
            }
            run
        })
    };
    // Saved schedules are weighed against the default run, so no other thread may get to them first.
    if options.jobs > 1 && !options.saved_schedules.is_empty() {
        new_runner()(Setup { bounds: options.bounds, ..Setup::default() });
    }
    let exploration = explore(&options, &new_runner, &is_futile, &mut |_| {});
    let first = first.get().filter(|first| !first.differs)?;
    let witness =
        |finding: &Finding, explained: &Finding| Witness::new(loaded, id.file, &selection, finding, explained);
    let result = first.doubt_failure(conclude(&exploration, &witness, &run, task.blank.clone()));
    // A test that has skipped itself is searched, since it may not do so in every order.
    let left_out = first.status.as_ref().and_then(|status| task.blank.clone().left_out(status));
    let left_over = std::mem::take(&mut *lock(&left_over));
    let mut judged = Judged::new(left_out.filter(|_| result.verdict == Verdict::Passed).unwrap_or(result));
    if mode != Mode::Alone && *id.name != *WHOLE_FILE {
        judged.result = other_tests::when_shuffled(loaded, task, judged.result);
    }
    if judged.result.verdict == Verdict::Passed {
        judged.without_ports = other_tests::without_ports(loaded, task, &selection, &first.ports);
    }
    Some((judged, left_over))
}

pub(crate) fn options_for(loaded: &LoadedGroup<'_>, task: &TestToJudge) -> Options {
    let Budget { bounds, runs, enough_runs } = task.budget;
    Options {
        bounds,
        runs,
        enough_runs,
        jobs: task.threads,
        stops_when_mixed: true,
        shard: None,
        ..loaded.job.options.clone()
    }
}

impl DefaultRun {
    fn of(loaded: &LoadedGroup<'_>, run: &RunResult, task: &TestToJudge, is_whole: bool) -> DefaultRun {
        let (tests, has_passed) = (Tests::of(&run.states), run.ending == Ending::Exited(0));
        let status = tests.status(&task.id).cloned();
        let fares_alike = match task.in_place {
            TestStatus::Passed => has_passed && status == Some(TestStatus::Passed),
            TestStatus::Skipped(_) | TestStatus::Untried => has_passed,
            TestStatus::Failed(_) => !has_passed,
            _ => true,
        };
        DefaultRun {
            status,
            differs: !is_whole && !fares_alike || tests.has_skipped_race,
            has_passed,
            probes: tests.probes.clone(),
            absent_services: run.diagnostics.absent_services.clone(),
            error: run.diagnostics.errors.first().cloned(),
            ports: other_tests::shared_ports(loaded, run),
        }
    }

    /// Judges another run in the light of this one.
    fn weigh(&self, run: &mut RunResult) {
        // What the test has passed without is not why it fails.
        run.diagnostics.unsupported.retain(|lack| !self.probes.contains(lack));
        // A pass that the runner would have timed out is no proof that the test can pass.
        if !self.has_passed && run.diagnostics.has_overrun && run.ending == Ending::Exited(0) {
            run.ending = Ending::Exited(1);
        }
    }

    /// A failure is the project's own only if the simulation cannot be its cause.
    fn doubt_failure(&self, result: TestResult) -> TestResult {
        let with_error = |cause: &str| [cause].into_iter().chain(self.error.as_deref()).collect::<Vec<_>>().join("\n");
        match (result.verdict, self.absent_services.first()) {
            (Verdict::Failed, Some(address)) => {
                let cause = format!(
                    "it needs a service at {address}, and a simulated run reaches only the servers that it starts \
                     itself. Start one in the test, or replace it with a stand-in."
                );
                TestResult { verdict: Verdict::CannotRun, complete: false, message: with_error(&cause), ..result }
            }
            (Verdict::CannotRun, _) if !self.error.as_ref().is_some_and(|error| is_told(error, &result.message)) => {
                TestResult { message: with_error(&result.message), ..result }
            }
            _ => result,
        }
    }
}

fn is_told(error: &str, message: &str) -> bool {
    error.contains(message.trim_end_matches('.'))
}

/// Gives a run of a whole file the ending of one of its tests.
fn narrow_to(id: &TestId, run: &mut RunResult) {
    let tests = Tests::of(&run.states);
    let (record, diagnostics) = (tests.position(id).map(|number| &tests.records[number]), &mut run.diagnostics);
    if let Some(record) = record.filter(|record| record.status.is_over() && !tests.is_page) {
        diagnostics.unsupported.clone_from(&record.lacks);
    }
    match (record.map(|record| &record.status), &run.ending) {
        (Some(TestStatus::Failed(error)), _) => {
            (diagnostics.errors, run.ending) = (vec![error.clone()], Ending::Exited(1))
        }
        (Some(TestStatus::Passed | TestStatus::Skipped(_) | TestStatus::Todo(_)), Ending::Exited(_)) => {
            (diagnostics.errors, run.ending) = (Vec::new(), Ending::Exited(0));
        }
        (_, Ending::Exited(_)) => run.ending = Ending::Failed("the file ended before this test's turn.".to_owned()),
        _ => {}
    }
}

/// A test's output and the wording of its failure may vary with no consequence.
pub(crate) fn as_pass_or_failure(run: everytick_explore::Run, options: &Options) -> everytick_explore::Run {
    let Outcome { stdout, stderr, exit, end, .. } = run.outcome;
    let judges_output = options.fail_on.is_some() || options.expect_one;
    let (stdout, stderr) = if judges_output { (stdout, stderr) } else { Default::default() };
    let outcome = Outcome { stdout, stderr, errors: Vec::new(), exit: (exit != 0).into(), end };
    everytick_explore::Run { outcome, ..run }
}

impl Witness {
    /// `explained` is the finding whose order is to be explained.
    pub(crate) fn new(
        loaded: &LoadedGroup<'_>,
        file: usize,
        selection: &Selection,
        finding: &Finding,
        explained: &Finding,
    ) -> Witness {
        let (schedule, [replay, trace]) = (finding.token.clone(), loaded.commands(file, selection, &finding.token));
        let (fails_by_default, explanation) = (schedule.schedule.is_empty(), explained.explanation.clone());
        let (mode, cure) = (selection.mode, Some(cure::of(&explanation).to_owned()));
        let sites = explanation.swap.iter().flatten().filter_map(|job| job.place.clone()).collect();
        Witness { fails_by_default, explanation, schedule, replay, trace, mode, sites, cure }
    }
}

fn conclude(
    exploration: &Exploration,
    witness: &dyn Fn(&Finding, &Finding) -> Witness,
    run: &dyn Fn(Setup) -> RunResult,
    blank: TestResult,
) -> TestResult {
    let Exploration { default, outcomes, cut_off, coverage, left_out, .. } = exploration;
    let (complete, delays) = (coverage.is_complete(), coverage.delays_covered());
    let result = TestResult { complete, delays, runs: coverage.runs, ..blank };
    if let End::Unable(message) | End::CutOff { reason: message, .. } = &default.end {
        return TestResult { message: message.clone(), ..result };
    }
    let passing = outcomes.iter().find(|finding| finding.failure.is_none());
    if let Some(failing) = outcomes.iter().find(|finding| finding.failure.is_some()) {
        let explained = passing.filter(|_| failing.token.schedule.is_empty()).unwrap_or(failing);
        let verdict = if passing.is_some() { Verdict::Flaky } else { Verdict::Failed };
        let (message, witness) = (describe(failing, run), Some(witness(failing, explained)));
        return TestResult { verdict, message, witness, ..result };
    }
    match exploration.doubt() {
        Some(message) => TestResult { message, witness: cut_off.first().map(|each| witness(each, each)), ..result },
        None => TestResult { verdict: Verdict::Passed, message: left_out.iter().map(nearest).collect(), ..result },
    }
}

pub(crate) fn replaying(token: &Token) -> Setup {
    Setup { bounds: token.bounds, strategy: Some(Box::new(Replay(token.schedule.clone()))), ..Setup::default() }
}

fn describe(Finding { outcome, failure, token, .. }: &Finding, run: &dyn Fn(Setup) -> RunResult) -> String {
    if outcome.exit == 0 || outcome.end != End::Exited {
        return failure.clone().unwrap_or_default();
    }
    let run = run(replaying(token));
    run.diagnostics.errors.first().cloned().unwrap_or_else(|| run.describe_ending())
}
