//! The verdicts of a job, as its JSON report has them. `docs/formats.md` describes that.

use std::collections::BTreeSet;

use everytick_explore::report::{BoundsJson, bounds_in_words, varied_in_words};
use everytick_explore::shard::{Shard, ShardReport, assemble};
use everytick_explore::{Confirmation, Explanation, Kind, LocalSettings, Token};
use everytick_loop::Bounds;
use serde::{Deserialize, Serialize};

use crate::groups::FileGroup;
use crate::listing::Test;
use crate::plan::Mode;
use crate::records::TestStatus;
use crate::{Job, Suite};

#[derive(Serialize, Deserialize)]
pub struct Report {
    format: u32,
    #[serde(with = "BoundsJson")]
    pub bounds: Bounds,
    /// What was varied beside timing.
    #[serde(default)]
    pub varied: BTreeSet<Kind>,
    /// The most runs for one test.
    pub budget: u64,
    pub seconds: f64,
    /// It was made under `--time`.
    #[serde(default, rename = "timed")]
    pub is_timed: bool,
    /// It may leave out some tests of a file.
    #[serde(default, rename = "filtered")]
    pub is_filtered: bool,
    pub tests: Vec<TestResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<OfShard>,
}

/// What only `merge` needs.
#[derive(Serialize, Deserialize)]
struct OfShard {
    #[serde(flatten)]
    shard: Shard,
    version: String,
    command: String,
    seed: u64,
    epoch: i64,
    #[serde(default)]
    local: LocalSettings,
    names: Vec<String>,
    fail_on: Option<String>,
    #[serde(default)]
    expect_one: bool,
    fingerprint: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TestResult {
    /// Its place among all the tests of its suite.
    pub number: usize,
    pub file: String,
    pub name: String,
    pub site: Option<String>,
    pub verdict: Verdict,
    pub complete: bool,
    /// If the search is not complete, it has still tried every order with up to this many delays.
    pub delays: Option<u32>,
    pub runs: u64,
    pub seconds: f64,
    /// The error, or the reason why the test was left out.
    pub message: String,
    #[serde(rename = "failure")]
    pub witness: Option<Witness>,
    /// If the test has its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bounds: Option<BoundsJson>,
    /// The baseline has it.
    #[serde(default, rename = "accepted", skip_serializing_if = "std::ops::Not::not")]
    pub is_accepted: bool,
    #[serde(flatten)]
    pub confirmation: Option<Confirmation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Passed,
    Flaky,
    Failed,
    CannotRun,
    NotReached,
    Skipped,
    Todo,
}

/// An order in which a test fails, or gives no verdict.
#[derive(Clone, Serialize, Deserialize)]
pub struct Witness {
    pub fails_by_default: bool,
    /// Of that order or, if it is the default one, of an order in which the test passes.
    #[serde(flatten)]
    pub explanation: Explanation,
    pub schedule: Token,
    pub replay: String,
    pub trace: String,
    /// How much of its file the order runs.
    #[serde(default)]
    pub mode: Mode,
    /// The lines that are to blame, as in `app.js:4`.
    #[serde(default)]
    pub sites: Vec<String>,
    pub cure: Option<String>,
}

impl TestResult {
    /// Until there is evidence of more, a test cannot run.
    pub(crate) fn blank(group: &FileGroup, test: &Test) -> TestResult {
        let name = &test.id.name;
        TestResult {
            number: 0,
            file: group.files[test.id.file].display().to_string(),
            name: group.label.as_ref().map_or_else(|| name.to_string(), |label| format!("{name} [{label}]")),
            site: test.site.clone(),
            verdict: Verdict::CannotRun,
            complete: false,
            delays: None,
            runs: 0,
            seconds: 0.0,
            message: String::new(),
            witness: None,
            bounds: None,
            is_accepted: false,
            confirmation: None,
        }
    }

    /// A further search concerns the test, and has covered only these delays, if any.
    pub(crate) fn narrow_to(&mut self, delays: Option<u32>) {
        self.delays = if std::mem::take(&mut self.complete) { delays } else { self.delays.min(delays) };
    }

    /// None unless the test is skipped or still to do.
    pub(crate) fn left_out(self, status: &TestStatus) -> Option<TestResult> {
        let (verdict, reason) = match status {
            TestStatus::Skipped(reason) => (Verdict::Skipped, reason),
            TestStatus::Todo(reason) => (Verdict::Todo, reason),
            _ => return None,
        };
        Some(TestResult { verdict, message: reason.clone(), ..self })
    }
}

impl Report {
    pub const FORMAT: u32 = 1;

    pub(crate) fn new(job: &Job, suite: &Suite, tests: Vec<TestResult>, fingerprint: u32) -> Report {
        let (options, excluded) = (&job.options, &suite.found.excluded_names);
        let shard = options.shard.map(|shard| OfShard {
            shard,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            command: [job.request.words(), job.settings.flags().join(" ")].join(" "),
            seed: options.seed,
            epoch: options.epoch,
            local: options.local.clone(),
            names: suite
                .names
                .iter()
                .map(ToString::to_string)
                .chain(excluded.iter().map(|name| format!("not {name}")))
                .collect(),
            fail_on: options.fail_on.as_ref().map(ToString::to_string),
            expect_one: options.expect_one,
            fingerprint,
        });
        Report {
            format: Report::FORMAT,
            bounds: options.bounds,
            varied: options.varied.clone(),
            budget: options.runs,
            seconds: suite.stopwatch.elapsed().as_secs_f64(),
            is_timed: suite.time.is_some(),
            is_filtered: !suite.names.is_empty() || !excluded.is_empty() || suite.changes.is_some(),
            tests,
            shard,
        }
    }

    /// Of those that the baseline does not have.
    pub fn count(&self, verdict: Verdict) -> usize {
        self.tests.iter().filter(|test| test.verdict == verdict && !test.is_accepted).count()
    }

    /// How many of the tests that passed did so in a search that was not complete.
    pub fn partial_passes(&self) -> usize {
        self.tests.iter().filter(|test| test.verdict == Verdict::Passed && !test.complete).count()
    }

    /// None unless it is the report of a shard.
    pub fn into_part(mut self, file: String) -> Option<ShardReport<Report>> {
        let OfShard { shard, version, command, seed, epoch, local, names, fail_on, expect_one, fingerprint } =
            self.shard.take()?;
        let [time_zone, locale, node] = local.shared_settings();
        let shared_settings = vec![
            ("version of everytick", version),
            ("flags", command),
            ("--runs", self.budget.to_string()),
            ("bounds, such as --lag", bounds_in_words(self.bounds, true)),
            ("--vary", varied_in_words(&self.varied)),
            ("--seed", seed.to_string()),
            ("--epoch", epoch.to_string()),
            time_zone,
            locale,
            node,
            ("--name", names.join(" ")),
            ("--fail-on", fail_on.unwrap_or_default()),
            ("--expect-one", expect_one.to_string()),
            ("hash of the tests and of what they read", format!("{fingerprint:08x}")),
        ];
        Some(ShardReport { file, shard, shared_settings, content: self })
    }

    pub fn merge(parts: Vec<ShardReport<Report>>) -> Result<Report, String> {
        let whole = assemble(parts)?.into_iter().reduce(|mut whole, part| {
            whole.tests.extend(part.tests);
            Report { seconds: whole.seconds.max(part.seconds), ..whole }
        });
        let mut whole = whole.expect("there is a shard");
        // Any shard may find that one of its tests makes another flaky.
        whole.tests.sort_by_key(|test| (test.number, test.verdict == Verdict::Passed));
        whole.tests.dedup_by_key(|test| test.number);
        Ok(whole)
    }
}
