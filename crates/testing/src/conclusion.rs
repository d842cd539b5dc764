//! What a run under a test plan comes to. It exits with 0 only if its runner has said how each of its tests ended.

use std::rc::Rc;

use everytick_loop::Setup;
use everytick_web::testing::{Selection, TestPlan, TestRecord, TestRunner, TestStatus};
use everytick_web::{Ending, Heaps, Limit, Run};

use crate::{Host, Reach, Request, Subject};

/// The name of the one test that a file is if it declares none, or if it fails outside its tests.
pub const WHOLE_FILE: &str = "(the file)";

const HOOK_NEVER_ENDS: &str = "a hook after the test never ends: nothing is left that could wake it";
const FILE_NEVER_ENDS: &str = "the file never ends: it waits for a server, socket, port or worker that nothing will \
                               reach. Close that, or check what the file awaits.";

/// Finds out whose tests a file has, by loading it with Mocha's globals and seeing whether it uses them.
pub fn settle_runner(request: &mut Request, heaps: &Rc<Heaps>) -> Result<(), String> {
    let Some(plan) = request.test_plan.clone().filter(|plan| plan.runner.is_none()) else { return Ok(()) };
    request.disk.get_or_insert_default();
    let test_plan = Some(TestPlan { selection: Selection::Nothing, runner: Some(TestRunner::Mocha), ..plan.clone() });
    let mut loading = Request { test_plan, test: None, ..request.clone() };
    if let Reach::Real { .. } = loading.reach {
        loading.reach = Request::new(request.code.clone(), request.cwd.clone()).reach;
    }
    let subject = Subject::prepare(loading)?;
    let is_mocha = subject.host() == Host::Browser || {
        let tests = subject.run(heaps, Setup::default(), None).remarks.tests;
        let has_own_test = tests.records.iter().any(|test| test.runner == TestRunner::Mocha);
        has_own_test || tests.uses_mocha && tests.records.is_empty()
    };
    let runner = Some(if is_mocha { TestRunner::Mocha } else { TestRunner::Node });
    request.test_plan = Some(TestPlan { runner, ..plan });
    Ok(())
}

/// Gives the run the ending and the errors of the tests that it was for: the `chosen` one, or else all.
pub(crate) fn conclude(run: &mut Run, selection: Selection, chosen: Option<&str>, host: Host) {
    if selection != Selection::Nothing {
        settle(run, chosen);
    }
    let probes = std::mem::take(&mut run.remarks.tests.probes);
    // Packages try APIs as they load, and go on without those that are missing. A test that passes was not harmed.
    if run.ending == Ending::Exited(0) && host == Host::Node {
        run.remarks.notices.extend(probes);
    } else {
        run.remarks.unsupported.retain(|lack| !probes.contains(lack));
        run.remarks.unsupported.splice(0..0, probes);
    }
}

fn settle(run: &mut Run, chosen: Option<&str>) {
    let is_own = |test: &&mut TestRecord| chosen.is_none_or(|name| *test.name == *name);
    let (unfinished, is_done) = (why_unfinished(run), run.remarks.tests.is_runner_done);
    let is_stuck = run.remarks.has_stalled && !is_done;
    let (mut failures, mut unstarted, mut is_known) = (Vec::new(), None, chosen.is_none());
    for TestRecord { name, status, .. } in run.remarks.tests.records.iter_mut().filter(is_own) {
        match (&*status, &unfinished) {
            (TestStatus::Running, Some(reason)) => *status = TestStatus::Failed(reason.clone()),
            (TestStatus::Passed, _) if is_stuck && chosen.is_some() => {
                *status = TestStatus::Failed(HOOK_NEVER_ENDS.to_owned());
            }
            (TestStatus::Declared, _) => unstarted = unstarted.or(Some(name.to_string())),
            _ => {}
        }
        is_known = true;
        if let TestStatus::Failed(message) = status {
            failures.push(message.clone());
        }
    }
    let unstarted = unstarted.or(chosen.filter(|_| !is_known).map(str::to_owned));
    match run.ending {
        Ending::Exited(_) | Ending::CutOff(Limit::Endless, _) if !failures.is_empty() => {
            (run.remarks.errors, run.ending) = (failures, Ending::Exited(1));
        }
        // What the tests have left open is not held against them.
        Ending::CutOff(Limit::Endless, _) if is_done => run.ending = Ending::Exited(0),
        _ => {}
    }
    if run.ending != Ending::Exited(0) {
        return;
    }
    if !run.remarks.errors.is_empty() {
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
fn why_unfinished(run: &Run) -> Option<String> {
    Some(match &run.ending {
        Ending::CutOff(Limit::Endless, _) => "the test never ends: it was still waiting after 10 minutes".to_owned(),
        Ending::Exited(_) if run.remarks.has_stalled => {
            "the test never ends: nothing is left that could wake it".to_owned()
        }
        Ending::Exited(code) => (run.remarks.errors.last().cloned())
            .unwrap_or_else(|| format!("the program ended, with exit code {code}, before the test did")),
        _ => return None,
    })
}
