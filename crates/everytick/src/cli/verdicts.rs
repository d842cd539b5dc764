//! Where the verdicts of `everytick test` go, and the exit code that they come to.

use std::io::ErrorKind;
use std::path::Path;

use everytick_subject::exploring::COULD_NOT_RUN;
use everytick_testing::Saved;
use everytick_testing::report::{Report, TestResult, Verdict};
use everytick_testing::reporters::{Reporter, Style};
use everytick_world::{lock_for_update, reads};

use super::flags::{ReportingFlags, VerdictFlags};
use super::output::{OutputFile, OutputFiles};
use super::stored::JsonFile;
use super::{CommandResult, FOUND_FAILURE, NOT_COMPLETE, print};

pub struct TestOutputs {
    pub files: OutputFiles,
    terminal: Reporter,
    output: Option<(OutputFile, Style)>,
    json: Option<OutputFile>,
    schedules: Option<OutputFile>,
    requires_complete: bool,
}

impl TestOutputs {
    pub fn open(reporting: &ReportingFlags, verdict: &VerdictFlags) -> Result<TestOutputs, String> {
        let (mut files, style) = (OutputFiles::default(), reporting.reporter.unwrap_or_default());
        let output = files.add(reporting.output.as_deref(), "--output")?.map(|file| (file, style));
        Ok(TestOutputs {
            terminal: Reporter::new(if output.is_some() { Style::Spec } else { style }),
            output,
            json: files.add(verdict.report.as_deref(), "--report")?,
            schedules: files.add(reporting.schedules.as_deref(), "--schedules")?,
            requires_complete: verdict.require_complete,
            files,
        })
    }

    pub fn show(&mut self, test: &TestResult) {
        // A write error will happen again at the end of the report, and is reported then.
        let _ = print(|out| self.terminal.result(out, test));
    }

    /// A shard exits with 0 whatever it has found, or a scheduler would run it again.
    pub fn close(self, report: &Report, is_shard: bool) -> CommandResult {
        // One file that cannot be written is no reason to lose the others.
        let written = [
            self.json.map(|file| file.write_json(report)),
            self.output.map(|(file, style)| file.write(|out| Reporter::new(style).finish(out, report))),
            self.schedules.map(|file| save_schedules(&file, report)),
        ];
        print(|out| self.terminal.finish(out, report))?;
        written.into_iter().flatten().collect::<Result<(), _>>()?;
        Ok(match () {
            () if is_shard => 0,
            () if report.count(Verdict::Flaky) + report.count(Verdict::Failed) > 0 => FOUND_FAILURE,
            () if report.count(Verdict::CannotRun) > 0 => COULD_NOT_RUN,
            () if self.requires_complete && report.partial_passes() > 0 => NOT_COMPLETE,
            () => 0,
        })
    }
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
