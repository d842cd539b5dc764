//! The report for a person.

use std::collections::BTreeSet;

use everytick_loop::{Bounds, Millis};

use super::difference::{difference, excerpt, printable};
use super::{Setting, duration, reason};
use crate::{Confirmation, Difficulty, Explanation, Exploration, Finding, Kind, LeftOut, Outcome};

/// How many failing outcomes are shown, and how many passing ones.
const MOST_SHOWN: usize = 5;
const MOST_NEEDS: usize = 6;

pub fn text(exploration: &Exploration, setting: &Setting<'_>) -> String {
    let Exploration { default, outcomes, cut_off, left_out, coverage, .. } = exploration;
    let (failing, passing) = outcomes.split_at(outcomes.partition_point(|finding| finding.failure.is_some()));
    let mut paragraphs = Vec::new();
    for (group, first, verb) in [(failing, 1, "fail"), (passing, failing.len() + 1, "pass")] {
        let shown = group.iter().zip(first..).take(MOST_SHOWN);
        paragraphs.extend(shown.map(|(finding, number)| outcome(finding, number, default, setting)));
        paragraphs.extend(group.get(MOST_SHOWN..).filter(|rest| !rest.is_empty()).map(|rest| sum_up(rest, verb)));
    }
    paragraphs.extend(cut_off.iter().take(MOST_SHOWN).map(|finding| outcome(finding, 0, default, setting)));
    let mut closing: Vec<String> = left_out.iter().map(nearest).collect();
    if coverage.read_clock {
        closing.push(
            "The program reads the clock. What it prints or does for other readings alone was not searched.".into(),
        );
    }
    closing.push(verdict(exploration, setting));
    paragraphs.push(closing.join("\n"));
    paragraphs.join("\n\n") + "\n"
}

pub fn timing(difficulty: Difficulty) -> String {
    match difficulty {
        Difficulty::UnderLoad(delay) => format!("under load, with {} of delay", duration(delay, " ")),
        Difficulty::StandardOnly => "allowed by the standard, though not Chromium's order".to_owned(),
        other => other.name().to_owned(),
    }
}

/// One line on an outcome.
pub fn heading(finding: &Finding, number: usize) -> String {
    let timing = timing(finding.explanation.difficulty);
    match &finding.failure {
        _ if !finding.outcome.is_verdict() => {
            format!("No verdict: {}", reason(&finding.outcome).replace(char::is_control, " "))
        }
        Some(failure) => format!("Outcome {number} FAILS ({timing}): {}", printable(failure)),
        None => format!("Outcome {number} passes ({timing})"),
    }
}

fn outcome(finding: &Finding, number: usize, default: &Outcome, setting: &Setting<'_>) -> String {
    let mut lines = vec![heading(finding, number)];
    let Finding { outcome, explanation, token, .. } = finding;
    let is_default = explanation.difficulty == Difficulty::Default;
    for (name, usual, own) in
        [("Output", &default.stdout, &outcome.stdout), ("Standard error", &default.stderr, &outcome.stderr)]
    {
        let (against, shown) =
            if is_default { ("", excerpt(own)) } else { (", against the default run", difference(usual, own)) };
        lines.extend((!shown.is_empty()).then(|| format!("  {name}{against}:")));
        lines.extend(shown.iter().map(|line| format!("    {line}").trim_end().to_owned()));
    }
    if outcome.exit != default.exit && outcome.is_verdict() && default.is_verdict() {
        lines.push(format!("  Exit code: {}, not {}", outcome.exit, default.exit));
    }
    lines.extend(causes(explanation));
    lines.push(format!("  Replay: {}", (setting.replay)(token)));
    lines.extend(finding.confirmation.iter().flat_map(Confirmation::lines).map(|line| format!("  {line}")));
    lines.join("\n")
}

/// The lines on what swapped, and on what that needs.
pub fn causes(explanation: &Explanation) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(jobs @ [first, second]) = &explanation.swap {
        let overtaken = if first == second { "an earlier one".to_owned() } else { second.to_string() };
        lines.push(printable(&format!("  Swap: {first} comes before {overtaken}")));
        let distinct = &jobs[..if first.place == second.place { 1 } else { 2 }];
        let sourced = distinct.iter().filter_map(|job| job.place.as_ref().zip(job.source_line.as_ref()));
        lines.extend(sourced.map(|(place, line)| printable(&format!("      {place} | {}", line.trim()))));
    }
    for (need, lead) in
        explanation.needs.iter().take(MOST_NEEDS).zip(std::iter::once("Needs:").chain(std::iter::repeat("  and ")))
    {
        lines.push(printable(&format!("  {lead} {need}")));
    }
    lines.extend(explanation.needs.len().checked_sub(MOST_NEEDS + 1).map(|more| format!("    and  {} more", more + 1)));
    lines
}

fn sum_up(findings: &[Finding], verb: &str) -> String {
    let groups = findings.chunk_by(|a, b| a.explanation.difficulty.name() == b.explanation.difficulty.name());
    let counts: Vec<String> =
        groups.map(|group| format!("{}: {}", group[0].explanation.difficulty.name(), group.len())).collect();
    format!("More outcomes that {verb}: {} ({}). --report FILE lists them all.", findings.len(), counts.join("; "))
}

pub fn nearest(LeftOut { swap, needs, flags }: &LeftOut) -> String {
    let effect =
        swap.as_ref().map_or("another outcome".to_owned(), |[first, second]| format!("{first} before {second}"));
    let flags: Vec<String> =
        flags.iter().map(|(bound, ms)| format!("{} {}", bound.flag(), duration(round_up(*ms), ""))).collect();
    format!("Nearest order left out: {effect}. It needs: {}. Try {}.", needs.join("; "), flags.join(" "))
        .replace(char::is_control, " ")
}

/// To the next of 1, 2, 5, 10, 20 and so on.
fn round_up(ms: Millis) -> Millis {
    let unit = Millis::pow(10, ms.max(1).ilog10());
    [1, 2, 5].map(|step| step * unit).into_iter().find(|&round| round >= ms).unwrap_or(10 * unit)
}

/// The report's last line.
pub fn verdict(exploration: &Exploration, setting: &Setting<'_>) -> String {
    let failing = exploration.outcomes.partition_point(|finding| finding.failure.is_some());
    let Exploration { bounds, coverage, outcomes, .. } = exploration;
    let found = format!(
        "{}{} in {} ({}, {}).",
        count(outcomes.len() as u64, "outcome"),
        if failing > 0 { format!(", {failing} failing,") } else { String::new() },
        count(coverage.runs, "run"),
        setting.runtime,
        bounds_in_words(*bounds, setting.has_disk),
    );
    if coverage.is_complete() {
        return format!("Complete: {found}");
    }
    let systematic = match coverage.untried_depth {
        Some(0 | 1) if coverage.runs - coverage.random_runs == 1 => "only the default run".to_owned(),
        Some(0 | 1) => "some orders with 1 delay".to_owned(),
        Some(depth) if coverage.gaps.is_empty() => delays_in_words(depth - 1),
        Some(depth) => format!("orders with at most {}", count((depth - 1).into(), "delay")),
        None => count(coverage.runs - coverage.random_runs, "planned order"),
    };
    let random = if coverage.random_runs > 0 {
        format!(", and {}", count(coverage.random_runs, "random one"))
    } else {
        String::new()
    };
    let gaps: String = coverage.gaps.iter().flat_map(|gap| [gap.in_words(), " "]).collect();
    format!("Partial: {found} Tried {systematic}{random}. {gaps}Others may exist.")
}

pub fn delays_in_words(delays: u32) -> String {
    format!("every order with at most {}", count(delays.into(), "delay"))
}

/// To follow the bounds.
pub fn varied_in_words(varied: &BTreeSet<Kind>) -> String {
    let names: Vec<_> = varied.iter().map(|kind| kind.name()).collect();
    if names.is_empty() { String::new() } else { format!("; also varied: {}", names.join(", ")) }
}

/// A page has no disk and no loopback.
pub fn bounds_in_words(bounds: Bounds, has_disk: bool) -> String {
    let [lag, disk, loopback, total, network] =
        [bounds.lag, bounds.disk, bounds.loopback, bounds.total, bounds.network].map(|ms| duration(ms, " "));
    let local = if has_disk { format!(", disk {disk}, loopback {loopback}") } else { String::new() };
    let total = if bounds.total < Bounds::LONGEST { format!(", {total} in all") } else { String::new() };
    format!("lag up to {lag}{local}{total}; network up to {network}")
}

pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
