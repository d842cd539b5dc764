//! Where the verdicts of `everytick test` go, and the exit code that they come to.

use std::io::{ErrorKind, Write};
use std::path::Path;

use everytick_subject::exploring::COULD_NOT_RUN;
use everytick_testing::report::{Report, TestResult, Verdict};
use everytick_testing::reporters::{Reporter, Style, for_viewer, job_summary};
use everytick_testing::{Baseline, Saved};
use everytick_trace::viewer::{Content, Races};
use everytick_world::{lock_for_update, reads};

use super::flags::{ReportingFlags, VerdictFlags};
use super::output::{OutputFile, OutputFiles};
use super::stored::JsonFile;
use super::{CommandResult, FOUND_FAILURE, NOT_COMPLETE, print, say};

const USUAL_BASELINE: &str = "everytick-baseline.json";

pub struct TestOutputs {
    pub files: OutputFiles,
    terminal: Reporter,
    output: Option<(OutputFile, Style)>,
    json: Option<OutputFile>,
    schedules: Option<OutputFile>,
    pub page: Option<OutputFile>,
    baseline: Option<(OutputFile, Baseline)>,
    pub updates_baseline: bool,
    style: Style,
    requires_complete: bool,
}

impl TestOutputs {
    pub fn open(reporting: &ReportingFlags, verdict: &VerdictFlags) -> Result<TestOutputs, String> {
        let (mut files, style) = (OutputFiles::default(), reporting.reporter.unwrap_or_default());
        let output = files.add(reporting.output.as_deref(), "--output")?.map(|file| (file, style));
        let baseline = reporting.baseline.as_deref().or(reporting.update_baseline.then_some(USUAL_BASELINE.as_ref()));
        let baseline = baseline.map(|path| open_baseline(&mut files, path, reporting.update_baseline)).transpose()?;
        Ok(TestOutputs {
            page: None,
            baseline,
            updates_baseline: reporting.update_baseline,
            style,
            terminal: Reporter::new(if output.is_some() { Style::Spec } else { style }),
            output,
            json: files.add(verdict.report.as_deref(), "--report")?,
            schedules: files.add(reporting.schedules.as_deref(), "--schedules")?,
            requires_complete: verdict.require_complete,
            files,
        })
    }

    fn is_accepted(&self, test: &TestResult) -> bool {
        self.baseline.iter().any(|(_, baseline)| baseline.accepts(test))
            || self.updates_baseline && Baseline::can_accept(test)
    }

    /// With `confirms`, a result is not whole yet, so TAP has to wait for the end.
    pub fn show(&mut self, test: &TestResult, confirms: bool) {
        if !(confirms && self.style == Style::Tap && self.output.is_none()) {
            let test = TestResult { is_accepted: self.is_accepted(test), ..test.clone() };
            // A write error will happen again at the end of the report, and is reported then.
            let _ = print(|out| self.terminal.result(out, &test));
        }
    }

    /// A shard exits with 0 whatever it has found, or a scheduler would run it again.
    pub fn close(self, mut report: Report, races: Vec<(usize, Races)>, is_shard: bool) -> CommandResult {
        report.tests.iter_mut().for_each(|test| test.is_accepted = self.is_accepted(test));
        let report = &report;
        // One file that cannot be written is no reason to lose the others.
        let written = [
            self.json.map(|file| file.write_json(report)),
            self.output.map(|(file, style)| file.write(|out| Reporter::new(style).finish(out, report))),
            self.schedules.map(|file| save_schedules(&file, report)),
            self.page.map(|page| page.write(|out| Content::Suite(for_viewer(report, races)).write_page(out))),
            std::env::var_os("GITHUB_STEP_SUMMARY")
                .filter(|_| self.style == Style::Github)
                .map(|file| append_summary(file.as_ref(), report)),
        ];
        print(|out| self.terminal.finish(out, report))?;
        let updated =
            self.baseline.map(|(file, baseline)| close_baseline(&file, baseline, report, self.updates_baseline));
        written.into_iter().chain([updated]).flatten().collect::<Result<(), _>>()?;
        Ok(match () {
            () if is_shard => 0,
            () if report.count(Verdict::Flaky) + report.count(Verdict::Failed) > 0 => FOUND_FAILURE,
            () if report.count(Verdict::CannotRun) > 0 => COULD_NOT_RUN,
            () if report.count(Verdict::NotReached) > 0 => NOT_COMPLETE,
            () if self.requires_complete && report.partial_passes() > 0 => NOT_COMPLETE,
            () => 0,
        })
    }
}

fn open_baseline(files: &mut OutputFiles, path: &Path, updates: bool) -> Result<(OutputFile, Baseline), String> {
    let baseline = match reads::read_earlier_output(path) {
        Ok(bytes) => JsonFile::of(path, &bytes)?.parse_format("a baseline", Baseline::FORMAT)?,
        Err(error) if error.kind() == ErrorKind::NotFound && updates => Baseline::default(),
        Err(error) => {
            return Err(format!("cannot read {}: {}. --update-baseline writes it.", path.display(), error.kind()));
        }
    };
    Ok((files.add_kept(path, "--baseline", updates)?, baseline))
}

fn close_baseline(file: &OutputFile, mut baseline: Baseline, report: &Report, updates: bool) -> Result<(), String> {
    let (path, unneeded) = (file.path.display(), baseline.unneeded(report).join("\n  "));
    if updates {
        baseline.update(report);
        return file
            .write_json(&baseline)
            .map(|()| say(&format!("wrote {path}. Commit it, and name it with --baseline.")));
    } else if !unneeded.is_empty() {
        say(&format!(
            "these entries of {path} are no longer needed, and --update-baseline removes them:\n  {unneeded}"
        ));
    }
    Ok(())
}

#[expect(clippy::disallowed_types, reason = "other steps of the job have written to it too")]
fn append_summary(path: &Path, report: &Report) -> Result<(), String> {
    let file = std::fs::File::options().append(true).create(true).open(path);
    let written = file.and_then(|mut file| file.write_all(job_summary(report).as_bytes()));
    written.map_err(|error| format!("cannot write {}: {}. Check GITHUB_STEP_SUMMARY.", path.display(), error.kind()))
}

pub fn read_schedules(path: &Path) -> Result<Saved, String> {
    match reads::read_earlier_output(path) {
        Ok(bytes) => JsonFile::of(path, &bytes)?.parse_format("a file of schedules", Saved::FORMAT),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Saved::default()),
        Err(error) => Err(format!("cannot read {}: {}. Give --schedules another path.", path.display(), error.kind())),
    }
}

/// The file is read anew, since another job may have added to it meanwhile.
fn save_schedules(file: &OutputFile, report: &Report) -> Result<(), String> {
    // Where a file system has no locks, only jobs that end in the same moment can still collide.
    let _lock = lock_for_update(&file.path);
    let mut saved = read_schedules(&file.path)?;
    saved.update(report);
    file.write_json(&saved)
}
