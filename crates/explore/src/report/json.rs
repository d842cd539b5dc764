//! The report for a program. `docs/formats.md` describes it.

use serde_json::{Value, json};

use super::{Setting, failure_in_words, reason};
use crate::{Explanation, Exploration, Finding};

const FORMAT: u32 = 1;

pub fn json(exploration: &Exploration, setting: &Setting<'_>) -> Value {
    let Exploration { bounds, outcomes, cut_off, left_out, coverage, .. } = exploration;
    let left_out = left_out.as_ref().map(|left_out| {
        let needed = left_out.needs.iter().map(|(bound, ms)| (bound.flag().to_owned(), json!(ms)));
        json!({ "swap": swap(&left_out.explanation), "needs": left_out.explanation.needs, "flags": Value::from_iter(needed) })
    });
    json!({
        "format": FORMAT,
        "runtime": setting.runtime,
        "complete": coverage.is_complete(),
        "runs": coverage.runs,
        "random_runs": coverage.random_runs,
        "untried_depth": coverage.untried_depth,
        "gaps": Value::from_iter(coverage.gaps.iter().map(|gap| gap.in_words())),
        "read_clock": coverage.read_clock,
        "bounds": { "lag": bounds.lag, "disk": bounds.disk, "network": bounds.network },
        "outcomes": Value::from_iter(outcomes.iter().map(finding)),
        "cut_off": Value::from_iter(cut_off.iter().map(finding)),
        "left_out": left_out,
    })
}

fn finding(Finding { outcome, failure, token, explanation }: &Finding) -> Value {
    let lines = |text: &str| Value::from_iter(text.split_terminator('\n'));
    let failure = failure.as_ref().map(|failure| failure_in_words(failure, outcome));
    json!({
        "stdout": lines(&outcome.stdout),
        "stderr": lines(&outcome.stderr),
        "exit": outcome.exit,
        "errors": outcome.errors,
        "failed": failure.is_some(),
        "reason": failure.or((!outcome.is_verdict()).then(|| reason(outcome).to_owned())),
        "timing": explanation.difficulty.name(),
        "swap": swap(explanation),
        "needs": explanation.needs,
        "schedule": token.to_string(),
    })
}

fn swap(explanation: &Explanation) -> Option<Value> {
    let parties = explanation.swap.as_ref()?.iter();
    Some(parties.map(|party| json!({ "what": party.noun, "site": party.place, "source": party.source_line })).collect())
}
