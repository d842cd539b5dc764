//! What a run under a test plan comes to. It exits with 0 only if its runner has said how each of its tests ended.

use everytick_runtime::{Ending, Limit, RunResult, State};

use crate::plan::{Mode, Selection};
use crate::records::{TestRecord, TestStatus, Tests};

const HOOK_NEVER_ENDS: &str = "a hook after the test never ends: nothing is left that could wake it";
const FILE_NEVER_ENDS: &str = "the file never ends: it waits for a server, socket, port or worker that nothing will \
                               reach. Close that, or check what the file awaits.";

/// Gives the run the ending and the errors of the tests that it was for: the chosen one, or else all.
pub(crate) fn conclude(run: &mut RunResult, selection: &Selection) {
    // A run that could not start has no states.
    if run.states.is_empty() {
        return run.states.push(State::of_agent(Tests::default()));
    }
    let mut tests = std::mem::take(&mut *Tests::of(&run.states));
    if let Some(diagnostics) = tests.at_stop.take() {
        (run.diagnostics, run.ending) = (diagnostics, Ending::Exited(0));
    }
    if selection.mode != Mode::Nothing {
        settle(run, &mut tests, selection);
    }
    let diagnostics = &mut run.diagnostics;
    diagnostics.left_out = selection.test.as_ref().and_then(|id| match tests.status(id)? {
        TestStatus::Skipped(_) | TestStatus::Excluded => Some("skipped"),
        TestStatus::Todo(_) => Some("marked as todo"),
        _ => None,
    });
    std::mem::take(&mut tests.probes).into_iter().for_each(|probe| diagnostics.note_unsupported(probe));
    // Packages try APIs, and go on without those that are missing. A test that passes was not harmed. In a page, the same
    // list holds scripts that did not load and input that never came.
    if run.ending == Ending::Exited(0) && !tests.is_page {
        diagnostics.notices.append(&mut diagnostics.unsupported);
        tests.probes.clone_from(&diagnostics.notices);
    }
    *Tests::of(&run.states) = tests;
}

fn settle(run: &mut RunResult, tests: &mut Tests, selection: &Selection) {
    let chosen = selection.test.as_ref();
    let is_followed = |test: &TestRecord| selection.leftovers.is_some() && test.status == TestStatus::Running;
    let is_own = |test: &&mut TestRecord| chosen.is_none_or(|id| test.id == *id) || is_followed(test);
    let (unfinished, is_done) = (why_unfinished(run), tests.is_runner_done);
    let is_stuck = run.diagnostics.has_stalled && !is_done;
    // Once a later test has begun, it is that one which is stuck.
    let is_in_own_hooks = chosen.is_some() && tests.later_tests.is_none_or(|count| count == 0);
    let (mut failures, mut unstarted, mut is_known) = (Vec::new(), None, chosen.is_none());
    for TestRecord { id, status, .. } in tests.records.iter_mut().filter(is_own) {
        match (&*status, &unfinished) {
            (TestStatus::Running, Some(reason)) => *status = TestStatus::Failed(reason.clone()),
            (TestStatus::Passed, _) if is_stuck && is_in_own_hooks => {
                *status = TestStatus::Failed(HOOK_NEVER_ENDS.to_owned());
            }
            (TestStatus::Declared, _) => unstarted = unstarted.or(Some(id.name.clone())),
            _ => {}
        }
        is_known = true;
        if let TestStatus::Failed(message) = status {
            failures.push(message.clone());
        }
    }
    let unstarted = unstarted.or(chosen.filter(|_| !is_known).map(|id| id.name.clone()));
    match run.ending {
        Ending::Exited(_) | Ending::CutOff(Limit::Endless, _) if !failures.is_empty() => {
            (run.diagnostics.errors, run.ending) = (failures, Ending::Exited(1));
        }
        // What the tests have left open is not held against them.
        Ending::CutOff(Limit::Endless, _) if is_done => run.ending = Ending::Exited(0),
        _ => {}
    }
    if run.ending != Ending::Exited(0) {
        return;
    }
    if !run.diagnostics.errors.is_empty() {
        run.ending = Ending::Exited(1);
    } else if let Some(name) = unstarted {
        run.ending = Ending::Failed(format!(
            "the test `{name}` did not start. Either the file has no such test, or the program ended before its turn. \
             `everytick test` lists the names."
        ));
    } else if is_stuck {
        run.ending = Ending::Failed(FILE_NEVER_ENDS.to_owned());
    }
}

/// Why a test that is still running has failed. None if a limit ended the run, which says nothing about the test.
fn why_unfinished(run: &RunResult) -> Option<String> {
    Some(match &run.ending {
        Ending::CutOff(Limit::Endless, _) => "the test never ends: it was still waiting after 10 minutes".to_owned(),
        Ending::Exited(_) if run.diagnostics.has_stalled => {
            "the test never ends: nothing is left that could wake it".to_owned()
        }
        Ending::Exited(code) => (run.diagnostics.errors.last().cloned())
            .unwrap_or_else(|| format!("the program ended, with exit code {code}, before the test did")),
        _ => return None,
    })
}
