//! For GitHub Actions: an annotation for each cause, and a summary of the job.

use std::io::{Result, Write};
use std::path::{Path, PathBuf};

use super::causes::{causes, split_place};
use super::summary;
use crate::report::{Report, Verdict};

/// GitHub refuses a summary of over 1 MiB.
const MOST_CAUSES_IN_SUMMARY: usize = 100;

/// Each annotation is one line, so nothing that a test has printed can pass for a command.
pub(super) fn annotate(out: &mut dyn Write, report: &Report) -> Result<()> {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    for cause in causes(report) {
        let level = if cause.tests[0].verdict == Verdict::NotReached { "warning" } else { "error" };
        let (file, line) = split_place(cause.place()).unwrap_or((cause.place(), 1));
        let (file, title) = (property(&in_workspace(file.as_ref()).to_string_lossy()), property(&cause.heading()));
        writeln!(out, "::{level} file={file},line={line},title={title}::{}", data(&cause.lines().join("\n")))?;
    }
    writeln!(out, "{}", summary(report))
}

fn in_workspace(file: &Path) -> PathBuf {
    let relative = || pathdiff::diff_paths(std::path::absolute(file).ok()?, std::env::var_os("GITHUB_WORKSPACE")?);
    relative().map_or_else(|| file.to_owned(), path_clean::clean)
}

/// Markdown, in which the project's text stands only within HTML blocks.
pub fn job_summary(report: &Report) -> String {
    let text = |text: &str| quick_xml::escape::escape(text).replace('\n', "&#10;");
    let causes = causes(report);
    let entries = causes.iter().take(MOST_CAUSES_IN_SUMMARY).map(|cause| {
        format!(
            "<details><summary>{}</summary><pre>{}</pre></details>\n\n",
            text(&cause.heading()),
            text(&cause.lines().join("\n"))
        )
    });
    format!("### everytick\n\n{}\n\n{}", summary(report), String::from_iter(entries))
}
