//! The tests of one file, and how each fares when the whole file runs in the default order.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use everytick_explore::{Exploration, Options, Regex, Runner, explore};
use everytick_runtime::{Ending, Heaps, RunResult};
use everytick_subject::exploring::{fingerprint, for_search};
use everytick_subject::{Code, Host, Request, Subject, is_page};
use serde::{Deserialize, Serialize};

use crate::plan::{Selection, TestPlan, TestRunner, WHOLE_FILE};
use crate::pool::NoAnswer;
use crate::records::{TestRecord, TestStatus, Tests};
use crate::report::{TestResult, Verdict};
use crate::{Job, TestFile};

/// Between the names of suites, and before that of their test.
const SEPARATOR: &str = " > ";
/// For the search of tests that only some orders declare.
const MOST_RUNS_OF_LOADING: u64 = 100;

thread_local! {
    static HEAPS: Rc<Heaps> = Rc::new(Heaps::restored());
    static HEAPS_WITH_EARLIER: Rc<Heaps> = Rc::new(Heaps::restored());
}

/// A heap keeps the snapshots of one plan, and a file's tests can go back and forth between these two.
pub(crate) fn heaps(selection: Selection) -> Rc<Heaps> {
    if selection == Selection::WithEarlier { &HEAPS_WITH_EARLIER } else { &HEAPS }.with(Rc::clone)
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Listing {
    pub path: PathBuf,
    pub runner: TestRunner,
    /// Of all that the file and its tests have read.
    pub fingerprint: u32,
    pub tests: Vec<Test>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Test {
    pub name: String,
    /// As in `app.test.js:4`.
    pub site: Option<String>,
    /// How it fares among the file's other tests.
    pub in_place: TestStatus,
    /// No order can change that: it is never run, or the whole file has just one order.
    is_settled: bool,
    /// A filter on names must not hide it, since it may stand for tests that would match.
    is_always_chosen: bool,
    /// Only of a whole file: why its run gave no answer.
    pub why_unanswered: Option<String>,
}

impl Listing {
    pub fn empty(path: &Path) -> Listing {
        Listing { path: path.to_owned(), runner: TestRunner::default(), fingerprint: 0, tests: Vec::new() }
    }

    /// What the tests do together is unknown, whatever they do alone.
    pub fn with_no_answer(mut self, NoAnswer(reason): &NoAnswer) -> Listing {
        self.tests.retain(|test| test.name != WHOLE_FILE);
        self.tests.push(Test { why_unanswered: Some(reason.clone()), ..Test::whole_file(true) });
        self
    }
}

impl Test {
    fn whole_file(is_always_chosen: bool) -> Test {
        let (name, in_place) = (WHOLE_FILE.to_owned(), TestStatus::Declared);
        Test { name, site: None, in_place, is_settled: false, is_always_chosen, why_unanswered: None }
    }

    pub fn matches(&self, patterns: &[Regex]) -> bool {
        let names = || {
            self.name.split(SEPARATOR).map(str::to_owned).chain([self.name.clone(), self.name.replace(SEPARATOR, " ")])
        };
        let is_named = |pattern: &Regex| names().any(|name| pattern.is_match(&name));
        patterns.is_empty() || self.is_always_chosen || patterns.iter().any(is_named)
    }

    /// None if it needs a search of its own.
    pub fn known_result(&self, blank: TestResult) -> Option<TestResult> {
        if let Some(message) = self.why_unanswered.clone() {
            return Some(TestResult { message, ..blank });
        }
        match self.is_settled.then_some(&self.in_place)? {
            TestStatus::Passed => Some(TestResult { verdict: Verdict::Passed, complete: true, runs: 1, ..blank }),
            status => blank.left_out(status),
        }
    }
}

/// What one default run of a file has shown.
#[derive(Default)]
struct DefaultRun {
    tests: Vec<(TestRecord, Option<String>)>,
    ending: Option<Ending>,
    /// It has used a missing API, or could not load a script.
    lacks_something: bool,
    fingerprint: u32,
}

impl DefaultRun {
    fn of(subject: &Subject, run: &RunResult) -> DefaultRun {
        let with_site = |test: &TestRecord| (test.clone(), test.site.map(|site| run.sources.describe(site)));
        let tests = Tests::of(&run.states).records.iter().map(with_site).collect();
        let (ending, lacks_something) = (Some(run.ending.clone()), !run.diagnostics.unsupported.is_empty());
        DefaultRun { tests, ending, lacks_something, fingerprint: fingerprint(subject.input_hash(), &run.files) }
    }

    fn has(&self, is_wanted: impl Fn(&TestStatus) -> bool) -> bool {
        self.tests.iter().any(|(test, _)| is_wanted(&test.status))
    }

    fn has_passed(&self) -> bool {
        self.ending == Some(Ending::Exited(0))
    }
}

/// Without `runs_tests`, it only finds out which tests the file declares.
pub(crate) fn list(job: &Job, file: &TestFile, runs_tests: bool) -> Result<Listing, String> {
    let request = request_for(job, &file.path, Selection::Nothing, TestRunner::default());
    let runner = job.plan.detect_runner(&request, &heaps(Selection::Nothing))?;
    let search = |selection, runs, watch: &(dyn Fn(&RunResult) + Sync)| {
        let subject = Subject::prepare(request_for(job, &file.path, selection, runner))?;
        Ok::<_, String>(search_file(job, &subject, runs, watch))
    };

    let (mut whole, mut has_one_order) = (DefaultRun::default(), false);
    if runs_tests {
        let (default_run, exploration) = search(Selection::Everything, 1, &|_| {})?;
        (whole, has_one_order) = (default_run, exploration.coverage.is_complete() && job.options.fail_on.is_none());
    }
    // A test that ends the process, or never ends, keeps later ones from being declared. So they are also listed with
    // none run, and in other orders.
    let (mut declared, varies) = (DefaultRun::default(), AtomicBool::new(false));
    if !runs_tests || !(whole.tests.is_empty() || has_one_order && whole.has_passed()) {
        let first = OnceLock::new();
        let compare = |run: &RunResult| {
            let names = BTreeSet::from_iter(Tests::of(&run.states).records.iter().map(|test| test.name.clone()));
            varies.fetch_or(!names.is_subset(first.get_or_init(|| names.clone())), Ordering::Relaxed);
        };
        declared = search(Selection::Nothing, job.options.runs.min(MOST_RUNS_OF_LOADING), &compare)?.0;
    }

    let has_loaded = whole.has(|status| *status != TestStatus::Declared) || declared.has_passed();
    let mut tests = if has_loaded { tests_of(&whole, &declared, has_one_order) } else { Vec::new() };
    let is_explained = whole.has(|status| matches!(status, TestStatus::Failed(_) | TestStatus::Running));
    let is_lack_unseen = whole.lacks_something && tests.iter().all(|test| test.is_settled);
    let is_in_doubt = runs_tests && !whole.has_passed() && !is_explained || is_lack_unseen || varies.into_inner();
    if is_in_doubt || tests.is_empty() && !file.may_be_no_test {
        tests.push(Test::whole_file(is_in_doubt));
    }
    Ok(Listing {
        path: file.path.clone(),
        runner,
        fingerprint: whole.fingerprint.wrapping_add(declared.fingerprint),
        tests,
    })
}

/// Gives what the default run has shown. `watch` sees every run.
fn search_file(
    job: &Job,
    subject: &Subject,
    runs: u64,
    watch: &(dyn Fn(&RunResult) + Sync),
) -> (DefaultRun, Exploration) {
    let default_run = OnceLock::new();
    let new_runner = || -> Runner<'_> {
        Box::new(|setup| {
            let is_default = setup.strategy.is_none();
            let run = subject.run(&heaps(Selection::Everything), setup, None);
            watch(&run);
            if is_default {
                default_run.get_or_init(|| DefaultRun::of(subject, &run));
            }
            let mut run = for_search(subject, run);
            // With one outcome, there is nothing to shrink or to explain.
            (run.outcome.stdout, run.outcome.stderr, run.outcome.errors, run.outcome.exit) = Default::default();
            run
        })
    };
    let (bounds, seed) = (job.options.bounds, job.options.seed);
    let options = Options { bounds, seed, runs, stops_when_mixed: true, ..Options::default() };
    let exploration = explore(&options, &new_runner, &AtomicBool::new(false), &mut |_| {});
    (default_run.into_inner().unwrap_or_default(), exploration)
}

fn tests_of(whole: &DefaultRun, declared: &DefaultRun, has_one_order: bool) -> Vec<Test> {
    let known = BTreeSet::from_iter(whole.tests.iter().map(|(test, _)| &test.name));
    let unreached = declared.tests.iter().filter(|(test, _)| !known.contains(&test.name));
    let test = |(TestRecord { name, status, has_run, .. }, site): &(TestRecord, Option<String>)| Test {
        name: name.to_string(),
        site: site.clone(),
        in_place: status.clone(),
        is_settled: has_one_order || !has_run || matches!(status, TestStatus::Todo(_)),
        ..Test::whole_file(false)
    };
    whole.tests.iter().chain(unreached).filter(|(test, _)| test.status != TestStatus::Excluded).map(test).collect()
}

/// A page is served from the project's folder, so that it reaches the code that it tests.
pub(crate) fn request_for(job: &Job, path: &Path, selection: Selection, runner: TestRunner) -> Request {
    let (usual, plan) = (&job.request, TestPlan { selection, runner, ..job.plan.clone() });
    let request = plan.apply_to(Request { code: Code::File(path.to_owned()), ..usual.clone() });
    if !is_page(path) && usual.host != Some(Host::Browser) {
        return Request { root: None, scenario: None, clicks: Vec::new(), ..request };
    }
    let beside = Some(path.with_extension("scenario.json")).filter(|file| file.exists());
    let is_within = !path.starts_with("..") && usual.config.cwd.join(path).starts_with(&usual.config.cwd);
    let root = request.root.or(is_within.then(|| ".".into()));
    Request { scenario: beside.or(request.scenario), root, host: usual.host.filter(|_| !is_page(path)), ..request }
}
