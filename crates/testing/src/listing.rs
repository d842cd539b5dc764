//! The tests of one file, and how each fares when the whole file runs in the default order.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use everytick_explore::Regex;
use everytick_loop::Setup;
use everytick_subject::exploring::fingerprint;
use everytick_subject::testing::WHOLE_FILE;
use everytick_subject::{Code, Host, Request, Subject, is_page};
use everytick_web::testing::{Selection, TestPlan, TestRecord, TestStatus};
use everytick_web::{Ending, Heaps, Run};

use crate::Job;

/// Between the names of suites, and before that of their test.
pub(crate) const SEPARATOR: &str = " > ";

thread_local! {
    pub(crate) static HEAPS: Rc<Heaps> = Rc::new(Heaps::restored());
}

pub(crate) struct File {
    pub path: PathBuf,
    request: Request,
    pub fingerprint: u32,
    pub tests: Vec<Test>,
}

pub(crate) struct Test {
    pub name: String,
    /// As in `app.test.js:4`.
    pub site: Option<String>,
    pub among_the_others: TestStatus,
}

impl File {
    pub fn request(&self, selection: Selection) -> Request {
        let plan = TestPlan { selection, ..self.request.test_plan.clone().unwrap_or_default() };
        Request { test_plan: Some(plan), ..self.request.clone() }
    }

    /// The default run, and a hash of what it has read.
    pub fn run(&self, selection: Selection) -> Result<(Run, u32), String> {
        let subject = Subject::prepare(self.request(selection))?;
        let run = HEAPS.with(|heaps| subject.run(heaps, Setup::default(), None));
        let inputs = fingerprint(subject.setting(), &run.files);
        Ok((run, inputs))
    }
}

impl Test {
    pub fn matches(&self, patterns: &[Regex]) -> bool {
        let names = || {
            self.name.split(SEPARATOR).map(str::to_owned).chain([self.name.clone(), self.name.replace(SEPARATOR, " ")])
        };
        patterns.is_empty() || patterns.iter().any(|pattern| names().any(|name| pattern.is_match(&name)))
    }
}

pub(crate) fn list(job: &Job, path: &Path) -> Result<File, String> {
    let mut file =
        File { path: path.to_owned(), request: request_for(&job.request, path), fingerprint: 0, tests: Vec::new() };
    // A test that ends the process, or never ends, keeps later ones from being declared. So first none is run.
    let (listing, inputs) = file.run(Selection::Nothing)?;
    let has_loaded = listing.ending == Ending::Exited(0) && !listing.remarks.tests.is_empty();
    let mut fails_as_a_whole = !has_loaded;
    if has_loaded {
        let (whole, _) = file.run(Selection::Everything)?;
        file.tests = tests_of(&listing, &whole);
        let is_explained =
            file.tests.iter().any(|test| matches!(test.among_the_others, TestStatus::Failed(_) | TestStatus::Running));
        fails_as_a_whole = whole.ending != Ending::Exited(0) && !is_explained;
    }
    file.tests.extend(fails_as_a_whole.then(|| Test {
        name: WHOLE_FILE.to_owned(),
        site: None,
        among_the_others: TestStatus::Declared,
    }));
    Ok(File { fingerprint: inputs, ..file })
}

fn tests_of(listing: &Run, whole: &Run) -> Vec<Test> {
    let known: std::collections::BTreeSet<_> = whole.remarks.tests.iter().map(|test| &test.name).collect();
    let unreached = listing.remarks.tests.iter().filter(|test| !known.contains(&test.name)).map(|test| (test, listing));
    let all = whole.remarks.tests.iter().map(|test| (test, whole)).chain(unreached);
    let test = |(TestRecord { name, site, status }, run): (&TestRecord, &Run)| Test {
        name: name.clone(),
        site: site.map(|site| run.sources.describe(site)),
        among_the_others: status.clone(),
    };
    all.filter(|(test, _)| test.status != TestStatus::Excluded).map(test).collect()
}

/// A page is served from the project's folder, so that it reaches the code that it tests.
fn request_for(usual: &Request, path: &Path) -> Request {
    let request = Request { code: Code::File(path.to_owned()), ..usual.clone() };
    if !is_page(path) && usual.host != Some(Host::Browser) {
        return Request { root: None, scenario: None, clicks: Vec::new(), ..request };
    }
    let beside = Some(path.with_extension("scenario.json")).filter(|file| file.exists());
    let is_within = !path.starts_with("..") && usual.cwd.join(path).starts_with(&usual.cwd);
    let root = request.root.or(is_within.then(|| ".".into()));
    Request { scenario: beside.or(request.scenario), root, host: usual.host.filter(|_| !is_page(path)), ..request }
}
