//! Flakes that come from other tests: a port that two files share, and an order that the runner shuffles.

use std::collections::BTreeSet;

use everytick_explore::{Difficulty, Explanation, Kind, Token};
use everytick_loop::{Schedule, Variation};
use everytick_runtime::{Ending, RunResult};
use everytick_subject::exploring::fingerprint;
use serde::{Deserialize, Serialize};

use crate::cure;
use crate::judge::{TestToJudge, replaying};
use crate::loaded::LoadedGroup;
use crate::plan::{Mode, Selection};
use crate::records::TestStatus;
use crate::report::{TestResult, Verdict, Witness};

/// How a test fails if another process has its port.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct PortFailure {
    pub port: u16,
    error: String,
    witness: Witness,
}

impl PortFailure {
    pub fn apply(mut self, other_file: &str, result: TestResult) -> TestResult {
        let need = format!("{other_file}, which the runner runs at the same time, is listening on port {}", self.port);
        self.witness.explanation.needs = vec![need];
        TestResult { verdict: Verdict::Flaky, message: self.error, witness: Some(self.witness), ..result }
    }
}

fn is_varied(loaded: &LoadedGroup<'_>) -> bool {
    loaded.job.options.varied.contains(&Kind::Tests)
}

/// A port that the program computes, as from its process or its worker, would not be the same in another file.
pub(crate) fn shared_ports(loaded: &LoadedGroup<'_>, run: &RunResult) -> BTreeSet<u16> {
    let is_shared = |port: &u16| is_varied(loaded) && loaded.group().is_parallel && run.sources.mentions(*port);
    run.diagnostics.fixed_ports.iter().copied().filter(is_shared).collect()
}

/// The error and the witness of one run, if it fails.
fn failure(
    loaded: &LoadedGroup<'_>,
    file: usize,
    selection: &Selection,
    schedule: Schedule,
) -> Option<(String, Witness)> {
    let options = &loaded.job.options;
    let (bounds, seed, epoch, local) = (options.bounds, options.seed, options.epoch, options.local.clone());
    let mut token = Token { bounds, seed, epoch, local, fingerprint: 0, schedule };
    let run = loaded.runner(selection.clone())(replaying(&token));
    let has_failed = matches!(run.ending, Ending::Exited(1..)) && run.diagnostics.unsupported.is_empty();
    token.fingerprint = has_failed.then(|| fingerprint(loaded.subject.input_hash(), &run.files))?;
    let error = run.diagnostics.errors.first().cloned().unwrap_or_else(|| run.describe_ending());
    let [replay, trace] = loaded.commands(file, selection, &token);
    let explanation = Explanation { difficulty: Difficulty::Ordinary, ..Explanation::default() };
    let (mode, sites, cure) = (selection.mode, Vec::new(), Some(cure::of_variation(Variation::PortInUse).to_owned()));
    Some((error, Witness { fails_by_default: false, explanation, schedule: token, replay, trace, mode, sites, cure }))
}

/// For a test that passes with this selection, and has listened on these ports.
pub(crate) fn without_ports(
    loaded: &LoadedGroup<'_>,
    task: &TestToJudge,
    selection: &Selection,
    ports: &BTreeSet<u16>,
) -> Vec<PortFailure> {
    let without = |&port: &u16| {
        let delays = [(Variation::PortInUse.of_run(port.into()), port.into())].into();
        let (error, witness) = failure(loaded, task.id.file, selection, Schedule { delays, ..Schedule::default() })?;
        Some(PortFailure { port, error, witness })
    };
    ports.iter().filter_map(without).collect()
}

/// `result` is of a test that fares otherwise alone than in its place. In a shuffled order it can be either.
pub(crate) fn when_shuffled(loaded: &LoadedGroup<'_>, task: &TestToJudge, result: TestResult) -> TestResult {
    if !is_varied(loaded) || !loaded.group().is_shuffled {
        return result;
    }
    let alone = failure(loaded, task.id.file, &loaded.select(Mode::Alone, Some(&task.id)), Schedule::default());
    let (message, mut witness, need) = match (&task.in_place, result.verdict, alone, result.witness.clone()) {
        (TestStatus::Passed, Verdict::Passed, Some((error, witness)), _) => (error, witness, "first"),
        (TestStatus::Failed(_), Verdict::Failed, None, Some(witness)) => {
            (result.message.clone(), witness, "after the tests above it")
        }
        _ => return result,
    };
    let needs = vec![format!("the runner, which shuffles the tests, takes this one {need}")];
    (witness.fails_by_default, witness.explanation) =
        (false, Explanation { difficulty: Difficulty::Ordinary, needs, ..Explanation::default() });
    witness.cure = Some(cure::SHUFFLED.to_owned());
    TestResult { verdict: Verdict::Flaky, message, witness: Some(witness), ..result }
}
