//! `everytick test`.

use std::path::PathBuf;

use everytick_explore::Options;
use everytick_subject::exploring::CANNOT;
use everytick_testing::report::{Report, TestResult, Verdict};
use everytick_testing::reporters::{Reporter, Style};
use everytick_testing::{Job, Progress, Saved, find_files};
use everytick_web::testing::Selection;
use everytick_world::Disk;

use super::draft::Draft;
use super::flags::{ReportingFlags, TestFlags, VerdictFlags};
use super::program_flags::test_plan;
use super::progress::Bar;
use super::settings::Settings;
use super::stored::Stored;
use super::{Done, FOUND_FAILURE, NOT_COMPLETE, on_interrupt, print};
use crate::{Program, Search};

const RUNS_PER_TEST: u64 = 500;

pub fn run(mut flags: TestFlags) -> Done {
    fill_in(&mut flags, Settings::read()?);
    let mut request = flags.around.apply(Program::file("")).settled_request()?;
    super::watchdog::start(&request);
    request.test_plan = Some(test_plan(Selection::Everything, flags.timeout, flags.require));
    (request.disk, request.interrupted) = (Some(Disk::new()), on_interrupt()?);
    let search = flags.search.apply(Search::new().runs(RUNS_PER_TEST));
    let options = Options { seed: request.seed, epoch: request.epoch, local: request.local.clone(), ..search.0 };
    let saved = read_saved(flags.reporting.schedules.as_ref())?;
    let job = Job { request, files: find_files(&flags.paths)?, options, names: flags.name, saved };
    // Shards would overwrite one another's files, so these are left to `merge`.
    let is_shard = flags.search.shard.is_some();
    let reporting =
        if is_shard { ReportingFlags { reporter: None, output: None, schedules: None } } else { flags.reporting };
    let mut outlets = Outlets::open(&reporting, &flags.search.verdict)?;

    let (bar, mut judged) = (Bar::new(0), 0);
    let report = everytick_testing::run(&job, &mut |progress| match progress {
        Progress::Listed(count) => bar.0.set_length(count as u64),
        Progress::Judged => {
            judged += 1;
            bar.show(judged, || "tests.".to_owned());
        }
        Progress::Result(test) => bar.0.suspend(|| outlets.show(test)),
    })?;
    drop(bar);
    super::unless_interrupted(outlets.close(&report, is_shard), &job.request.interrupted)
}

/// A flag goes before a setting.
fn fill_in(flags: &mut TestFlags, settings: Settings) {
    let TestFlags { search, reporting, .. } = flags;
    search.runs = search.runs.or(settings.runs);
    let times = [
        (&mut search.lag, settings.lag),
        (&mut search.disk_latency, settings.disk_latency),
        (&mut search.network_latency, settings.network_latency),
        (&mut flags.timeout, settings.timeout),
    ];
    times.into_iter().for_each(|(flag, setting)| *flag = flag.or(setting.map(|time| time.0)));
    if reporting.reporter.is_none() {
        (reporting.reporter, reporting.output) = (settings.reporter, reporting.output.take().or(settings.output));
    }
    reporting.schedules = reporting.schedules.take().or(settings.schedules);
    flags.require.splice(0..0, settings.require);
    if flags.paths.is_empty() {
        flags.paths = settings.files;
    }
}

fn read_saved(path: Option<&PathBuf>) -> Result<Saved, String> {
    let read = |path: &PathBuf| Stored::read(path)?.parse_format("a file of schedules", Saved::FORMAT);
    path.filter(|path| path.exists()).map_or_else(|| Ok(Saved::default()), read)
}

/// Where verdicts go.
pub struct Outlets {
    terminal: Reporter,
    output: Option<(Draft, Style)>,
    json: Option<Draft>,
    schedules: Option<(Draft, Saved)>,
    requires_complete: bool,
}

impl Outlets {
    pub fn open(reporting: &ReportingFlags, verdict: &VerdictFlags) -> Result<Outlets, String> {
        let style = reporting.reporter.unwrap_or_default();
        let output = Draft::start(reporting.output.as_deref(), "--output")?.map(|draft| (draft, style));
        let saved = read_saved(reporting.schedules.as_ref())?;
        Ok(Outlets {
            terminal: Reporter::new(if output.is_some() { Style::Spec } else { style }),
            output,
            json: Draft::start(verdict.report.as_deref(), "--report")?,
            schedules: Draft::start(reporting.schedules.as_deref(), "--schedules")?.map(|draft| (draft, saved)),
            requires_complete: verdict.require_complete,
        })
    }

    fn show(&mut self, test: &TestResult) {
        // The same fault will meet the end of the report, and is told then.
        let _ = print(|out| self.terminal.result(out, test));
    }

    /// A shard exits with 0 whatever it has found, or a scheduler would run it again.
    pub fn close(self, report: &Report, is_shard: bool) -> Done {
        self.json.map(|draft| draft.finish_json(report)).transpose()?;
        self.output.map(|(draft, style)| draft.finish(|out| Reporter::new(style).finish(out, report))).transpose()?;
        if let Some((draft, mut saved)) = self.schedules {
            saved.update(report);
            draft.finish_json(&saved)?;
        }
        print(|out| self.terminal.finish(out, report))?;
        Ok(match () {
            () if is_shard => 0,
            () if report.count(Verdict::Flaky) + report.count(Verdict::Failed) > 0 => FOUND_FAILURE,
            () if report.count(Verdict::CannotRun) > 0 => CANNOT,
            () if self.requires_complete && report.partial_passes() > 0 => NOT_COMPLETE,
            () => 0,
        })
    }
}
