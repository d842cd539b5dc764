//! `everytick merge`.

use everytick_explore::report::Report as SearchReport;
use everytick_explore::shard::{self, ShardReport};
use everytick_testing::report::Report as TestReport;

use super::flags::{MergeFlags, ReportingFlags};
use super::output::OutputFiles;
use super::settings::Settings;
use super::stored::JsonFile;
use super::verdicts::TestOutputs;
use super::{CommandResult, explore};
use crate::Report;

pub fn run(mut flags: MergeFlags) -> CommandResult {
    let names = flags.shards.iter().map(|path| path.display().to_string());
    let files = flags.shards.iter().map(|path| JsonFile::read(path)).collect::<Result<Vec<_>, _>>()?;
    let files: Vec<_> = names.zip(files).collect();
    if files[0].1.has("tests") {
        let parts = parts(&files, "a report of `everytick test`", TestReport::FORMAT, TestReport::into_part)?;
        Settings::read()?.fill_in_reporting(&mut flags.reporting);
        return TestOutputs::open(&flags.reporting, &flags.verdict)?.close(
            TestReport::merge(parts)?,
            Vec::new(),
            false,
        );
    }
    if flags.reporting != ReportingFlags::default() {
        return Err(
            "--reporter, --output, --schedules and --baseline are for the shards of `everytick test`. Leave them out."
                .into(),
        );
    }
    let (mut runtime, mut words) = Default::default();
    let parts =
        parts(&files, "a report of `everytick explore`", SearchReport::FORMAT, |report: SearchReport, file| {
            (runtime, words) = (report.runtime.clone(), report.command().to_owned());
            report.into_part(file)
        })?;
    let found = Report { exploration: shard::merge(parts)?, runtime, words };
    let report_file = OutputFiles::default().add(flags.verdict.report.as_deref(), "--report")?;
    report_file.map(|file| file.write_json(&SearchReport::new(&found.exploration, &found.runtime))).transpose()?;
    explore::give_verdict(&found, &flags.verdict)
}

fn parts<Whole: serde::de::DeserializeOwned, Content>(
    files: &[(String, JsonFile<'_>)],
    what: &str,
    format: u32,
    mut into_part: impl FnMut(Whole, String) -> Option<ShardReport<Content>>,
) -> Result<Vec<ShardReport<Content>>, String> {
    let part = |(name, stored): &(String, JsonFile<'_>)| {
        into_part(stored.parse_format(what, format)?, name.clone())
            .ok_or_else(|| format!("{name} is not the report of a shard. Make each with --shard I/N --report FILE."))
    };
    files.iter().map(part).collect()
}
