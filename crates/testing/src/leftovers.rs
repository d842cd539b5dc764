//! Explores where the work that a test has left over can land among the tests that follow it.
//!
//! Only the races of that work are reversed. A later test's own races are those of its own search.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock};

use everytick_explore::{Options, Runner, explore};
use everytick_loop::Positions;
use everytick_runtime::{Ending, RunResult};
use everytick_subject::exploring::for_search;
use everytick_world::lock;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::cure;
use crate::judge::{Judged, TestToJudge, as_pass_or_failure, options_for, replaying};
use crate::loaded::LoadedGroup;
use crate::plan::{Mode, Selection, TestId};
use crate::records::{TestStatus, Tests};
use crate::report::{TestResult, Verdict, Witness};

/// The verdicts of several tests rest on this search, so it gets the usual budget of several.
const BUDGETS: u64 = 3;

/// What tests mean for the verdicts of later ones.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Effects {
    /// The tests that they make flaky, each with its error.
    flaky: Vec<(TestId, String, Witness)>,
    /// The tests in which their work can land in orders that were not tried, each with the delays that were covered.
    partial: Vec<(TestId, Option<u32>)>,
}

impl Effects {
    pub fn extend(&mut self, more: Effects) {
        self.flaky.extend(more.flaky);
        self.partial.extend(more.partial);
    }

    pub fn has_flake(&self) -> bool {
        !self.flaky.is_empty()
    }

    /// A test that is made flaky gets a result even if it has none of its own, since it is another shard's.
    pub fn apply(&self, id: &TestId, own: Option<TestResult>, blank: impl Fn() -> TestResult) -> Option<TestResult> {
        let flaky = self.flaky.iter().find(|(victim, ..)| victim == id).cloned();
        match (own, flaky) {
            (Some(own), _) if own.verdict != Verdict::Passed => Some(own),
            (own, Some((_, message, witness))) => {
                let (verdict, witness) = (Verdict::Flaky, Some(witness));
                Some(TestResult { verdict, complete: false, message, witness, ..own.unwrap_or_else(blank) })
            }
            (own, None) => own.map(|mut own| {
                self.partial.iter().filter(|(test, _)| test == id).for_each(|(_, delays)| own.narrow_to(*delays));
                own
            }),
        }
    }
}

/// What has gone wrong in a run.
struct Failure {
    /// None if it is outside all tests.
    test: Option<TestId>,
    error: String,
}

fn failures(run: &RunResult) -> Vec<Failure> {
    let tests = Tests::of(&run.states);
    let mut failures = Vec::from_iter(tests.records.iter().filter_map(|record| match &record.status {
        TestStatus::Failed(error) => Some(Failure { test: Some(record.id.clone()), error: error.clone() }),
        _ => None,
    }));
    if matches!(run.ending, Ending::Exited(code) if code != 0) {
        let is_unclaimed = |error: &&String| failures.iter().all(|failure| failure.error != **error);
        let unclaimed = run.diagnostics.errors.iter().find(is_unclaimed).cloned();
        failures.extend(unclaimed.map(|error| Failure { test: None, error }));
    }
    failures
}

/// With no `left_over`, it explores the whole group instead, for tests that run at the same time.
pub(crate) fn search(loaded: &LoadedGroup<'_>, task: &TestToJudge, left_over: Option<Positions>, judged: &mut Judged) {
    // Each test has had its variants in its own search.
    let options = Options { varied: BTreeSet::new(), ..options_for(loaded, task) };
    let is_whole = left_over.is_none();
    let is_usual_budget = options.enough_runs.is_some() && !is_whole;
    let options = Options { runs: options.runs * if is_usual_budget { BUDGETS } else { 1 }, ..options };
    let selection = match left_over.map(Arc::new) {
        None => loaded.select(Mode::Everything, None),
        leftovers => Selection { leftovers, ..loaded.select(Mode::WithEarlier, Some(&task.id)) },
    };
    let (run, reached) = (loaded.runner(selection.clone()), Mutex::new(FxHashSet::default()));
    let usual_errors = OnceLock::new();
    // What fails in the default order too has its own verdict.
    let new_failure = |run: &RunResult| {
        let mut failures = failures(run);
        let is_usual = |failure: &Failure| match &failure.test {
            Some(id) => task.failing_in_place.contains(id),
            None => *usual_errors.get_or_init(|| false),
        };
        failures.retain(|failure| !is_usual(failure));
        failures.into_iter().next()
    };
    let new_runner = || -> Runner<'_> {
        Box::new(|setup| {
            let is_default = setup.strategy.is_none();
            let mut run = run(setup);
            if is_default {
                usual_errors.get_or_init(|| failures(&run).iter().any(|failure| failure.test.is_none()));
            }
            let tests = Tests::of(&run.states);
            let later = tests.records.iter().skip_while(|record| record.id != task.id).skip(1);
            lock(&reached)
                .extend(later.filter(|record| record.has_run || record.is_concurrent).map(|record| record.id.clone()));
            drop(tests);
            // A later test that lacks an API, or reaches a limit, says so in its own search.
            let has_failed = new_failure(&run).is_some();
            (run.ending, run.diagnostics.unsupported) = (Ending::Exited(has_failed.into()), Vec::new());
            as_pass_or_failure(for_search(&loaded.subject, run), &options)
        })
    };
    let exploration = explore(&options, &new_runner, &AtomicBool::new(false), &mut |_| {});
    let Judged { result, on_later_tests, .. } = judged;
    result.runs += exploration.coverage.runs;
    let finding = exploration.outcomes.iter().find(|finding| finding.outcome.exit != 0);
    let found = finding.filter(|_| exploration.default.exit == 0).and_then(|finding| {
        let Failure { test, error } = new_failure(&run(replaying(&finding.token)))?;
        Some((test, error, finding))
    });
    if !exploration.coverage.is_complete() {
        let delays = exploration.coverage.delays_covered();
        result.narrow_to(delays);
        on_later_tests.partial.extend(lock(&reached).drain().map(|id| (id, delays)));
    }
    let Some((test, error, finding)) = found else { return };
    // An error outside all tests shows only in a run that goes on to it.
    let last = test.as_ref().filter(|_| !is_whole);
    let replayed = loaded.select(last.map_or(Mode::Everything, |_| Mode::WithEarlier), last);
    let witness = Witness::new(loaded, test.as_ref().unwrap_or(&task.id).file, &replayed, finding, finding);
    match test.filter(|id| *id != task.id) {
        Some(id) if is_whole => on_later_tests.flaky.push((id, error, witness)),
        Some(id) => {
            let message = format!("after work that the earlier test \"{}\" has left running: {error}", task.id.name);
            on_later_tests.flaky.push((id, message, Witness { cure: Some(cure::LEFTOVER.to_owned()), ..witness }));
        }
        None if result.verdict != Verdict::Passed => {}
        None => (result.verdict, result.message, result.witness) = (Verdict::Flaky, error, Some(witness)),
    }
}
