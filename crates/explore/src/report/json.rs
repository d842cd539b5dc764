//! The report for a program. `docs/formats.md` describes it.

use std::collections::BTreeSet;

use everytick_loop::{Bounds, Millis};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::reason;
use crate::shard::{Shard, ShardReport, Split};
use crate::{Confirmation, Coverage, End, Explanation, Exploration, Finding, Gap, LeftOut, Options, Outcome, Token};

#[derive(Serialize, Deserialize)]
pub struct Report {
    format: u32,
    pub runtime: String,
    complete: bool,
    runs: u64,
    random_runs: u64,
    untried_depth: Option<u32>,
    gaps: Vec<String>,
    read_clock: bool,
    #[serde(with = "BoundsJson")]
    bounds: Bounds,
    outcomes: Vec<OutcomeJson>,
    cut_off: Vec<OutcomeJson>,
    left_out: Option<LeftOut>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<ShardJson>,
}

/// [`Bounds`] in a report.
#[derive(Clone, Serialize, Deserialize)]
pub struct BoundsJson {
    lag: Millis,
    disk: Millis,
    network: Millis,
    loopback: Option<Millis>,
    total: Option<Millis>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    connects_at_once: bool,
}

impl From<Bounds> for BoundsJson {
    fn from(Bounds { lag, disk, network, loopback, total, connects_at_once, .. }: Bounds) -> BoundsJson {
        BoundsJson { lag, disk, network, loopback: Some(loopback), total: Some(total), connects_at_once }
    }
}

impl BoundsJson {
    pub fn serialize<S: Serializer>(bounds: &Bounds, serializer: S) -> Result<S::Ok, S::Error> {
        Serialize::serialize(&BoundsJson::from(*bounds), serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Bounds, D::Error> {
        let BoundsJson { lag, disk, network, loopback, total, connects_at_once } =
            Deserialize::deserialize(deserializer)?;
        Ok(match loopback.zip(total) {
            Some((loopback, total)) => {
                Bounds { lag, disk, network, loopback, total, connects_at_once, ..Bounds::default() }
            }
            None => Bounds::of_first_formats(lag, disk, network),
        })
    }
}

#[derive(Serialize, Deserialize)]
struct OutcomeJson {
    stdout: Vec<String>,
    stderr: Vec<String>,
    exit: i32,
    errors: Vec<String>,
    failed: bool,
    reason: Option<String>,
    #[serde(flatten)]
    explanation: Explanation,
    schedule: Token,
    #[serde(flatten)]
    confirmation: Option<Confirmation>,
}

/// What only `merge` needs.
#[derive(Serialize, Deserialize)]
struct ShardJson {
    #[serde(flatten)]
    shard: Shard,
    version: String,
    /// What follows the schedule in a command that replays one.
    command: String,
    budget: u64,
    fail_on: Option<String>,
    expect_one: bool,
    split: Option<Split>,
    gaps: BTreeSet<Gap>,
}

impl Report {
    pub const FORMAT: u32 = 1;

    pub fn new(exploration: &Exploration, runtime: &str) -> Report {
        let Exploration { bounds, outcomes, cut_off, left_out, coverage, .. } = exploration;
        Report {
            format: Report::FORMAT,
            runtime: runtime.to_owned(),
            complete: coverage.is_complete(),
            runs: coverage.runs,
            random_runs: coverage.random_runs,
            untried_depth: coverage.untried_depth,
            gaps: coverage.gaps.iter().map(|gap| gap.in_words().to_owned()).collect(),
            read_clock: coverage.read_clock,
            bounds: *bounds,
            outcomes: outcomes.iter().map(OutcomeJson::new).collect(),
            cut_off: cut_off.iter().map(OutcomeJson::new).collect(),
            left_out: left_out.clone(),
            shard: None,
        }
    }

    /// The report of a whole search, or of a shard if `options` name one. One shard of several is never complete.
    pub fn of_search(exploration: &Exploration, runtime: &str, options: &Options, command: String) -> Report {
        let of_shard = |shard| ShardJson {
            shard,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            command,
            budget: options.runs,
            fail_on: options.fail_on.as_ref().map(ToString::to_string),
            expect_one: options.expect_one,
            split: exploration.coverage.split,
            gaps: exploration.coverage.gaps.clone(),
        };
        let whole = Report::new(exploration, runtime);
        let complete = whole.complete && options.shard.is_none_or(|shard| shard.count == 1);
        Report { shard: options.shard.map(of_shard), complete, ..whole }
    }

    /// In a shard's report: what follows the schedule in a command that replays one.
    pub fn command(&self) -> &str {
        self.shard.as_ref().map_or("", |shard| &shard.command)
    }

    /// None unless it is the report of a shard.
    pub fn into_part(self, file: String) -> Option<ShardReport<Exploration>> {
        let ShardJson { shard, version, command, budget, fail_on, expect_one, split, gaps } = self.shard?;
        let Report { runs, random_runs, untried_depth, read_clock, bounds, left_out, .. } = self;
        let outcomes: Vec<_> = self.outcomes.into_iter().map(|entry| entry.into_finding(true)).collect();
        let cut_off: Vec<_> = self.cut_off.into_iter().map(|entry| entry.into_finding(false)).collect();
        let usual = outcomes.iter().chain(&cut_off).min_by_key(|finding| finding.explanation.difficulty)?.clone();
        let [time_zone, locale, node] = usual.token.local.shared_settings();
        let shared_settings = vec![
            ("version of everytick", version),
            ("program or its flags", command),
            ("--runs", budget.to_string()),
            ("bounds, such as --lag", super::bounds_in_words(bounds, true)),
            ("--fail-on", fail_on.unwrap_or_default()),
            ("--expect-one", expect_one.to_string()),
            ("--seed", usual.token.seed.to_string()),
            ("--epoch", usual.token.epoch.to_string()),
            time_zone,
            locale,
            node,
            ("hash of the program's files", format!("{:08x}", usual.token.fingerprint)),
            ("start of the search", split.map_or("cut short".to_owned(), |split| format!("{:08x}", split.frontier))),
        ];
        let coverage = Coverage { runs, random_runs, untried_depth, gaps, read_clock, split, met_impossible: false };
        let content = Exploration { bounds, default: usual.outcome, outcomes, cut_off, left_out, coverage };
        Some(ShardReport { file, shard, shared_settings, content })
    }
}

impl OutcomeJson {
    fn new(Finding { outcome, failure, token, explanation, confirmation }: &Finding) -> OutcomeJson {
        let lines = |text: &str| text.split_terminator('\n').map(str::to_owned).collect();
        OutcomeJson {
            stdout: lines(&outcome.stdout),
            stderr: lines(&outcome.stderr),
            exit: outcome.exit,
            errors: outcome.errors.clone(),
            failed: failure.is_some(),
            reason: failure.clone().or((!outcome.is_verdict()).then(|| reason(outcome).to_owned())),
            explanation: explanation.clone(),
            schedule: token.clone(),
            confirmation: confirmation.clone(),
        }
    }

    fn into_finding(self, is_verdict: bool) -> Finding {
        let OutcomeJson { stdout, stderr, exit, errors, failed, reason, explanation, schedule, confirmation } = self;
        let text = |lines: Vec<String>| lines.into_iter().map(|line| line + "\n").collect();
        let cut_off = || End::CutOff { reason: reason.clone().unwrap_or_default(), costly: false };
        let end = if is_verdict { End::Exited } else { cut_off() };
        let outcome = Outcome { stdout: text(stdout), stderr: text(stderr), exit, errors, end };
        Finding { outcome, failure: reason.filter(|_| failed), token: schedule, explanation, confirmation }
    }
}
