//! The tests of one group of files, and how each fares when the whole group runs in the default order.

use std::collections::BTreeSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use everytick_explore::{Exploration, Kind, Options, Regex, Runner, explore};
use everytick_runtime::{Ending, RunResult};
use everytick_subject::exploring::{fingerprint, for_search};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::loaded::LoadedGroup;
use crate::other_tests::shared_ports;
use crate::plan::{Mode, TestId, WHOLE_FILE};
use crate::records::{TestRecord, TestStatus, Tests};
use crate::report::{TestResult, Verdict};

/// Between the names of suites, and before that of their test.
pub(crate) const SEPARATOR: &str = " > ";
/// For the search of tests that only some orders declare.
const MOST_RUNS_OF_LOADING: u64 = 100;
/// In tasks.
const COST_OF_RESTORING: u64 = 10;
/// Of a search that cannot finish.
const USUAL_RUNS: u64 = 200;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Listing {
    /// Of all that the files and their tests have read.
    pub fingerprint: u32,
    pub tests: Vec<Test>,
    /// Those on which it listens while other files run.
    pub ports: BTreeSet<u16>,
    /// The files that have declared a hook for the tests of all files.
    with_root_hooks: Vec<usize>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Test {
    pub id: TestId,
    /// As in `app.test.js:4`.
    pub site: Option<String>,
    /// How it fares among the other tests.
    pub in_place: TestStatus,
    pub is_concurrent: bool,
    /// False for an assertion of tap outside all tests: only the search of its whole file says something about it.
    pub has_body: bool,
    /// No order can change that: it is never run, or the whole group has just one order.
    is_settled: bool,
    /// A filter on names must not hide it, since it may stand for tests that would match.
    is_always_chosen: bool,
    /// Only of a whole file: why its run gave no answer.
    pub why_unanswered: Option<String>,
    /// How many it has taken in its place.
    tasks: u64,
}

impl Listing {
    /// What the tests do together is unknown, whatever they do alone.
    pub fn with_no_answer(mut self, reason: String) -> Listing {
        self.tests.retain(|test| *test.id.name != *WHOLE_FILE);
        self.tests.push(Test { why_unanswered: Some(reason), ..Test::whole_file(0, true) });
        self
    }

    /// Whether these files do no more than declare tests, as far as a runner can tell.
    pub fn keeps_to_itself(&self, files: &BTreeSet<usize>) -> bool {
        let has_tests = |file| self.tests.iter().any(|test| test.id.file == file && *test.id.name != *WHOLE_FILE);
        files.iter().all(|&file| has_tests(file) && !self.with_root_hooks.contains(&file))
    }

    /// For a listing of tests that were only declared.
    pub fn untried(mut self) -> Listing {
        for test in self.tests.iter_mut().filter(|test| test.in_place == TestStatus::Declared) {
            (test.in_place, test.has_body, test.is_settled) = (TestStatus::Untried, true, false);
        }
        self
    }
}

impl Test {
    fn whole_file(file: usize, is_always_chosen: bool) -> Test {
        let (id, in_place) = (TestId { file, name: WHOLE_FILE.into() }, TestStatus::Declared);
        Test {
            id,
            site: None,
            in_place,
            is_concurrent: false,
            has_body: true,
            is_settled: false,
            is_always_chosen,
            why_unanswered: None,
            tasks: 0,
        }
    }

    /// None if the test needs a search of its own. With `is_one_run_enough`, the run of the whole group can be that.
    pub fn known_result(&self, blank: TestResult, is_one_run_enough: bool) -> Option<TestResult> {
        if let Some(message) = self.why_unanswered.clone() {
            return Some(TestResult { message, ..blank });
        }
        match (self.is_settled || is_one_run_enough).then_some(&self.in_place)? {
            TestStatus::Passed => {
                Some(TestResult { verdict: Verdict::Passed, complete: self.is_settled, runs: 1, ..blank })
            }
            status => blank.left_out(status),
        }
    }

    pub fn is_named(&self, pattern: &Regex) -> bool {
        let name = &*self.id.name;
        name.split(SEPARATOR).chain([name, &name.replace(SEPARATOR, " ")]).any(|name| pattern.is_match(name))
    }

    pub fn matches(&self, patterns: &[Regex]) -> bool {
        patterns.is_empty() || self.is_always_chosen || patterns.iter().any(|pattern| self.is_named(pattern))
    }

    pub fn is_excluded(&self, patterns: &[Regex]) -> bool {
        !self.is_always_chosen && patterns.iter().any(|pattern| self.is_named(pattern))
    }

    /// About what its search takes: each run makes all its tasks, and there are more runs the more tasks can swap.
    pub fn cost(&self) -> u64 {
        (self.tasks + COST_OF_RESTORING) * (self.tasks.saturating_mul(self.tasks) / 8).clamp(1, USUAL_RUNS)
    }
}

/// What one default run of a group has shown.
#[derive(Default)]
struct DefaultRun {
    tests: Vec<(TestRecord, Option<String>)>,
    ending: Option<Ending>,
    is_runner_done: bool,
    /// The file that was loaded last.
    file: usize,
    /// It has failed for want of an API, or could not load a script.
    lacks_something: bool,
    fingerprint: u32,
    ports: BTreeSet<u16>,
    with_root_hooks: Vec<usize>,
}

impl DefaultRun {
    fn of(loaded: &LoadedGroup<'_>, run: &RunResult) -> DefaultRun {
        let with_site = |test: &TestRecord| (test.clone(), test.site.map(|site| run.sources.describe(site)));
        let tests = Tests::of(&run.states);
        DefaultRun {
            tests: tests.records.iter().map(with_site).collect(),
            ending: Some(run.ending.clone()),
            is_runner_done: tests.is_runner_done,
            file: tests.loading,
            lacks_something: !run.diagnostics.unsupported.is_empty(),
            fingerprint: fingerprint(loaded.subject.input_hash(), &run.files),
            ports: shared_ports(loaded, run),
            with_root_hooks: tests.with_root_hooks.clone(),
        }
    }

    fn has(&self, is_wanted: impl Fn(&TestStatus) -> bool) -> bool {
        self.tests.iter().any(|(test, _)| is_wanted(&test.status))
    }

    fn has_passed(&self) -> bool {
        self.ending == Some(Ending::Exited(0))
    }
}

/// Without `runs_tests`, it only finds out which tests the files declare.
pub(crate) fn list(loaded: &LoadedGroup<'_>, runs_tests: bool) -> Listing {
    let options = &loaded.job.options;
    let (mut whole, mut has_one_order) = (DefaultRun::default(), false);
    if runs_tests {
        let (default_run, exploration) = search(loaded, Mode::Everything, 1, &|_| {});
        let has_others =
            !default_run.ports.is_empty() || loaded.group().is_shuffled && options.varied.contains(&Kind::Tests);
        has_one_order = exploration.coverage.is_complete() && options.fail_on.is_none() && !has_others;
        whole = default_run;
    }
    // A test that ends the process, or never ends, keeps later ones from being declared. So they are also listed with
    // none run, and in other orders.
    let (mut declared, varies) = (DefaultRun::default(), AtomicBool::new(false));
    let has_all = has_one_order && whole.has_passed() || options.runs == 1 && whole.is_runner_done;
    if !runs_tests || !(whole.tests.is_empty() || has_all) {
        let first = OnceLock::new();
        let compare = |run: &RunResult| {
            let ids = FxHashSet::from_iter(Tests::of(&run.states).records.iter().map(|test| test.id.clone()));
            varies.fetch_or(!ids.is_subset(first.get_or_init(|| ids.clone())), Ordering::Relaxed);
        };
        declared = search(loaded, Mode::Nothing, options.runs.min(MOST_RUNS_OF_LOADING), &compare).0;
    }

    let has_loaded = whole.has(|status| *status != TestStatus::Declared) || declared.has_passed();
    let mut tests = if has_loaded { tests_of(&whole, &declared, has_one_order) } else { Vec::new() };
    let is_explained = whole.has(|status| matches!(status, TestStatus::Failed(_) | TestStatus::Running));
    let is_lack_unseen = whole.lacks_something && !is_explained;
    let is_in_doubt = runs_tests && !whole.has_passed() && !is_explained || is_lack_unseen || varies.into_inner();
    if is_in_doubt || whole.tests.is_empty() && tests.is_empty() && !loaded.group().may_be_no_test {
        tests.push(Test::whole_file(whole.file, is_in_doubt));
    }
    let with_root_hooks = [whole.with_root_hooks, declared.with_root_hooks].concat();
    Listing {
        fingerprint: whole.fingerprint.wrapping_add(declared.fingerprint),
        tests,
        ports: whole.ports,
        with_root_hooks,
    }
}

/// Gives what the default run has shown. `watch` sees every run.
fn search(
    loaded: &LoadedGroup<'_>,
    mode: Mode,
    runs: u64,
    watch: &(dyn Fn(&RunResult) + Sync),
) -> (DefaultRun, Exploration) {
    let (default_run, subject, run) = (OnceLock::new(), &loaded.subject, loaded.runner(loaded.select(mode, None)));
    let new_runner = || -> Runner<'_> {
        Box::new(|setup| {
            let is_default = setup.strategy.is_none();
            let run = run(setup);
            watch(&run);
            if is_default {
                default_run.get_or_init(|| DefaultRun::of(loaded, &run));
            }
            let mut run = for_search(subject, run);
            // With one outcome, there is nothing to shrink or to explain.
            (run.outcome.stdout, run.outcome.stderr, run.outcome.errors, run.outcome.exit) = Default::default();
            run
        })
    };
    let Options { bounds, seed, .. } = loaded.job.options;
    let varied = if mode == Mode::Everything { loaded.job.options.varied.clone() } else { BTreeSet::new() };
    let options = Options { bounds, seed, runs, varied, stops_when_mixed: true, ..Options::default() };
    let exploration = explore(&options, &new_runner, &AtomicBool::new(false), &mut |_| {});
    (default_run.into_inner().unwrap_or_default(), exploration)
}

fn tests_of(whole: &DefaultRun, declared: &DefaultRun, has_one_order: bool) -> Vec<Test> {
    let known = FxHashSet::from_iter(whole.tests.iter().map(|(test, _)| &test.id));
    let unreached = declared.tests.iter().filter(|(test, _)| !known.contains(&test.id));
    let test =
        |(TestRecord { id, status, has_run, is_concurrent, tasks, .. }, site): &(TestRecord, Option<String>)| Test {
            id: id.clone(),
            site: site.clone(),
            in_place: status.clone(),
            is_concurrent: *is_concurrent,
            has_body: *has_run,
            tasks: tasks.end.saturating_sub(tasks.start),
            is_settled: has_one_order || !has_run && !is_concurrent || matches!(status, TestStatus::Todo(_)),
            ..Test::whole_file(0, false)
        };
    whole.tests.iter().chain(unreached).filter(|(test, _)| test.status != TestStatus::Excluded).map(test).collect()
}
