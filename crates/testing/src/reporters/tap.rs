//! <https://testanything.org/tap-version-13-specification.html>

use std::io::{Result, Write};

use everytick_explore::report::printable;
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
        Verdict::Skipped => format!(" # SKIP {}", escape(&test.message)),
        Verdict::Todo => format!(" # TODO {}", escape(&test.message)),
        _ => String::new(),
    };
    let status = if is_trouble(test) { "not ok" } else { "ok" };
    writeln!(out, "{status} {number} - {}: {}{}", escape(&test.file), escape(&test.name), directive.trim_end())?;
    // JSON strings are YAML too.
    writeln!(out, "  ---\n  verdict: {}", json!(verdict_in_words(test)))?;
    if is_trouble(test) {
        writeln!(out, "  at: {}\n  details:", json!(test.site.as_ref().unwrap_or(&test.file)))?;
        details(test).iter().try_for_each(|line| writeln!(out, "    - {}", json!(line)))?;
    }
    writeln!(out, "  ...")
}

pub(super) fn end(out: &mut dyn Write, report: &Report) -> Result<()> {
    if report.tests.is_empty() {
        writeln!(out, "{VERSION}")?;
    }
    writeln!(out, "1..{}\n# {}", report.tests.len(), summary(report))
}
