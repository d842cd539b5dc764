//! What a run under a test plan comes to.

use everytick_web::testing::{Selection, TestRecord, TestStatus};
use everytick_web::{Ending, Limit, Run};

/// The name of the one test that a file is if it declares none, or if it fails outside its tests.
pub const WHOLE_FILE: &str = "(the file)";

/// Settles each test that was still running, and gives the run the exit code and the errors of those that it was for.
pub(crate) fn conclude(run: &mut Run, selection: &Selection) {
    let name = match selection {
        Selection::Nothing => return,
        Selection::Everything => None,
        Selection::Alone(name) | Selection::WithEarlier(name) => Some(name),
    };
    let is_own = |test: &&mut TestRecord| name.is_none_or(|name| test.name == *name);
    let unfinished = why_unfinished(run);
    let (mut failures, mut has_run) = (Vec::new(), false);
    for TestRecord { status, .. } in run.remarks.tests.iter_mut().filter(is_own) {
        if let Some(reason) = unfinished.as_ref().filter(|_| *status == TestStatus::Running) {
            *status = TestStatus::Failed(reason.clone());
            run.ending = Ending::Exited(1);
        }
        has_run |= !matches!(status, TestStatus::Declared | TestStatus::Excluded);
        failures.extend(if let TestStatus::Failed(message) = status { Some(message.clone()) } else { None });
    }
    let Ending::Exited(code) = run.ending else { return };
    // What the tests before it have done wrong is their own verdict.
    if matches!(selection, Selection::WithEarlier(_)) && has_run {
        (run.remarks.errors, run.ending) = (Vec::new(), Ending::Exited(0));
    }
    if !failures.is_empty() {
        (run.remarks.errors, run.ending) = (failures, Ending::Exited(1));
    } else if let Some(name) = name.filter(|_| !has_run && code == 0) {
        run.ending = Ending::Failed(format!(
            "the test `{name}` did not start. Either the file has no such test, or the program ended before its turn. \
             `everytick test` lists the names."
        ));
    }
}

/// None if the run was cut off for another reason than that the test has no end.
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
