//! <https://testanything.org/tap-version-13-specification.html>

use std::io::{Result, Write};

use everytick_explore::report::{escaped, printable};
use serde_json::json;

use super::{details, is_trouble, summary, verdict_in_words};
use crate::report::{Report, TestResult, Verdict};

const VERSION: &str = "TAP version 13";

pub(super) fn result(out: &mut dyn Write, test: &TestResult, number: usize) -> Result<()> {
    if number == 1 {
        writeln!(out, "{VERSION}")?;
    }
    let escape = |text: &str| printable(text).replace('\\', "\\\\").replace('#', "\\#");
    let directive = match test.verdict {
        _ if test.is_accepted => " # TODO accepted by the baseline".to_owned(),
        Verdict::Skipped => format!(" # SKIP {}", escape(&test.message)),
        Verdict::Todo => format!(" # TODO {}", escape(&test.message)),
        _ => String::new(),
    };
    let status = if is_trouble(test) || test.is_accepted { "not ok" } else { "ok" };
    writeln!(out, "{status} {number} - {}: {}{}", escape(&test.file), escape(&test.name), directive.trim_end())?;
    // `prove` reads only a part of YAML: it takes a quoted item with a colon for a key, but it knows literal blocks.
    writeln!(out, "  ---\n  verdict: {}", json!(verdict_in_words(test)))?;
    if is_trouble(test) {
        writeln!(out, "  at: {}", json!(printable(test.site.as_ref().unwrap_or(&test.file))))?;
        // A block takes its indentation from its first line.
        let details = details(test, Vec::new()).join("\n");
        writeln!(out, "  details: |")?;
        let lines = details.trim_start().split('\n').filter(|line| !line.trim().is_empty());
        lines.map(escaped).try_for_each(|line| writeln!(out, "    {line}"))?;
    }
    writeln!(out, "  ...")
}

pub(super) fn end(out: &mut dyn Write, report: &Report) -> Result<()> {
    if report.tests.is_empty() {
        writeln!(out, "{VERSION}")?;
    }
    writeln!(out, "1..{}\n# {}", report.tests.len(), summary(report))
}
