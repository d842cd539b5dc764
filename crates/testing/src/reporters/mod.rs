//! Verdicts for people and for CI servers.

mod causes;
mod github;
mod junit;
mod spec;
mod tap;

use std::io::{Result, Write};

use everytick_explore::Confirmation;
use everytick_explore::report::{self, count, delays_in_words, printable, timing};
use everytick_trace::viewer;
pub use github::job_summary;

use crate::report::{Report, TestResult, Verdict};

/// Of a test's error.
const MOST_LINES: usize = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    #[default]
    Spec,
    Tap,
    Junit,
    Github,
    Quiet,
}

/// Writes each result as it comes, where its style allows that.
pub struct Reporter {
    style: Style,
    written: usize,
    last_file: Option<String>,
}

impl Reporter {
    pub fn new(style: Style) -> Reporter {
        Reporter { style, written: 0, last_file: None }
    }

    pub fn result(&mut self, out: &mut dyn Write, test: &TestResult) -> Result<()> {
        let opens_file = self.last_file.replace(test.file.clone()).as_ref() != Some(&test.file);
        self.written += 1;
        match self.style {
            Style::Spec => spec::result(out, test, opens_file),
            Style::Tap => tap::result(out, test, self.written),
            Style::Junit | Style::Github | Style::Quiet => Ok(()),
        }
    }

    /// Writes the results that it has not been given yet, and the end.
    pub fn finish(mut self, out: &mut dyn Write, report: &Report) -> Result<()> {
        report.tests.iter().skip(self.written).try_for_each(|test| self.result(out, test))?;
        match self.style {
            Style::Spec | Style::Quiet => spec::end(out, report),
            Style::Github => github::annotate(out, report),
            Style::Tap => tap::end(out, report),
            Style::Junit => junit::write(out, report),
        }
    }
}

/// `races` are by the number of their test.
pub fn for_viewer(report: &Report, mut races: Vec<(usize, viewer::Races)>) -> viewer::Suite {
    let mut shown = Vec::new();
    for cause in causes::causes(report) {
        // Each flake has its own trace, so each is listed.
        let count = if cause.tests[0].verdict == Verdict::Flaky { cause.tests.len() } else { 1 };
        for (index, &test) in cause.tests.iter().enumerate().take(count) {
            let alone = causes::Cause { tests: vec![test] };
            let own = if index == 0 { &cause } else { &alone };
            shown.push(viewer::Cause {
                verdict: if matches!(test.verdict, Verdict::Flaky | Verdict::Failed) {
                    viewer::Verdict::Fails
                } else {
                    viewer::Verdict::None
                },
                heading: if index == 0 { own.heading() } else { format!("↳ {}", printable(&test.name)) },
                details: own.lines(),
                races: races
                    .iter()
                    .position(|(number, _)| *number == test.number)
                    .map(|place| races.swap_remove(place).1),
            });
        }
    }
    viewer::Suite { summary: summary(report), causes: shown }
}

/// The verdict, with what it rests on.
fn verdict_in_words(test: &TestResult) -> String {
    let covered = test.delays.filter(|&delays| delays > 0).map(|delays| format!(": {}", delays_in_words(delays)));
    let (extent, runs) = (if test.complete { "Complete" } else { "Partial" }, count(test.runs, "run"));
    let search = format!("{extent}, {runs}{}", covered.unwrap_or_default());
    match (test.verdict, &test.witness) {
        (Verdict::Flaky, _) if test.is_accepted => "flaky, as the baseline accepts".to_owned(),
        (_, _) if test.is_accepted => "cannot run, as the baseline accepts".to_owned(),
        (Verdict::NotReached, _) => "NOT REACHED".to_owned(),
        (Verdict::Passed, _) => format!("passes ({search})"),
        (Verdict::Flaky, Some(witness)) if !witness.fails_by_default => {
            format!("FLAKY ({})", timing(witness.explanation.difficulty))
        }
        (Verdict::Flaky, _) => "FLAKY (it fails in the default order, and passes in another)".to_owned(),
        (Verdict::Failed, _) => format!("FAILS in every order tried ({search})"),
        (Verdict::CannotRun, _) => "CANNOT RUN".to_owned(),
        (Verdict::Skipped, _) => "skipped".to_owned(),
        (Verdict::Todo, _) => "to do".to_owned(),
    }
}

/// The error, what brings it about, and the commands that show it.
fn details(test: &TestResult, source: Vec<String>) -> Vec<String> {
    let mut lines: Vec<String> = test.message.lines().take(MOST_LINES).map(printable).collect();
    lines.extend(test.message.lines().nth(MOST_LINES).map(|_| "...".to_owned()));
    if let Some(witness) = &test.witness {
        let causes = report::causes(&witness.explanation);
        lines.extend((witness.fails_by_default && !causes.is_empty()).then(|| "It passes in this order:".to_owned()));
        lines.extend(causes.iter().map(|line| line.strip_prefix("  ").unwrap_or(line).to_owned()));
        lines.extend(source.into_iter().chain(witness.cure.iter().map(|cure| format!("Cure: {cure}"))));
        lines.extend([format!("Replay: {}", witness.replay), format!("Trace:  {}", witness.trace)]);
    }
    lines.extend(test.confirmation.iter().flat_map(Confirmation::lines));
    lines
}

fn is_trouble(test: &TestResult) -> bool {
    !test.is_accepted && !matches!(test.verdict, Verdict::Passed | Verdict::Skipped | Verdict::Todo)
}

fn summary(report: &Report) -> String {
    let (passed, partial) = (report.count(Verdict::Passed), report.partial_passes());
    let others = [
        (Verdict::Flaky, "flaky"),
        (Verdict::Failed, "failed"),
        (Verdict::CannotRun, "could not run"),
        (Verdict::NotReached, "not reached"),
        (Verdict::Skipped, "skipped"),
        (Verdict::Todo, "to do"),
    ];
    let mut counted = others.map(|(verdict, word)| (report.count(verdict), word)).to_vec();
    counted.push((report.tests.iter().filter(|test| test.is_accepted).count(), "accepted by the baseline"));
    let others: String =
        counted.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!(", {count} {word}")).collect();
    let tests = count(report.tests.len() as u64, "test");
    format!("{tests}: {passed} passed ({} Complete, {partial} Partial){others}.", passed - partial)
}
