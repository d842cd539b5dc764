//! For a terminal: a line for each test, and then all that is known of those in trouble.

use std::io::{Result, Write};

use everytick_explore::report::{bounds_in_words, count, printable, varied_in_words};

use super::causes::causes;
use super::{summary, verdict_in_words};
use crate::report::{Report, TestResult, Verdict};

pub(super) fn result(out: &mut dyn Write, test: &TestResult, opens_file: bool) -> Result<()> {
    if opens_file {
        writeln!(out, "{}", printable(&test.file))?;
    }
    let (mark, reason) = match test.verdict {
        _ if test.is_accepted => ('-', ""),
        Verdict::Passed => ('✔', test.message.as_str()),
        Verdict::Flaky | Verdict::Failed => ('✖', ""),
        Verdict::CannotRun | Verdict::NotReached => ('?', ""),
        Verdict::Skipped | Verdict::Todo => ('-', test.message.as_str()),
    };
    let reason = if reason.is_empty() { String::new() } else { format!(" ({})", printable(reason)) };
    writeln!(out, "  {mark} {}: {}{reason}", printable(&test.name), verdict_in_words(test))
}

pub(super) fn end(out: &mut dyn Write, report: &Report) -> Result<()> {
    for cause in causes(report) {
        writeln!(out, "\n{}", cause.heading())?;
        cause.lines().iter().try_for_each(|line| writeln!(out, "{}", format!("  {line}").trim_end()))?;
    }
    let runs = count(report.tests.iter().map(|test| test.runs).sum(), "run");
    let budget =
        if report.is_timed { "as --time allows".to_owned() } else { format!("up to {} for each test", report.budget) };
    let (seconds, bounds) = (report.seconds, bounds_in_words(report.bounds, true));
    let varied = varied_in_words(&report.varied);
    writeln!(out, "\n{}\n{runs} in {seconds:.1} s ({budget}, {bounds}{varied}).", summary(report))
}
