//! `everytick explore`.

use std::io::Write;

use everytick::exploring::runner;
use everytick::subject::{Host, Subject};
use everytick::tracing::races;
use everytick_explore::report::{self, Setting};
use everytick_explore::{End, Options, Progress, Token, explore};
use everytick_loop::Bounds;
use everytick_trace::viewer::Content;
use everytick_web::Heaps;
use indicatif::{ProgressBar, ProgressStyle};

use super::draft::Draft;
use super::flags::ExploreFlags;
use super::on_interrupt;

const FOUND_FAILURE: u8 = 1;
const NOT_COMPLETE: u8 = 3;
/// A search that ends sooner shows no progress.
const QUIET_SECONDS: f32 = 0.5;

pub fn run(flags: ExploreFlags) -> Result<u8, String> {
    let request = flags.program.request()?;
    let options = Options {
        bounds: Bounds { lag: flags.lag, disk: flags.disk_latency, network: flags.network_latency },
        runs: flags.runs,
        jobs: flags.jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from),
        seed: request.seed,
        epoch: request.epoch,
        fail_on: flags.fail_on,
        expect_one: flags.expect_one,
    };
    let subject = Subject::prepare(request)?;
    let (draft, page) = (Draft::start(flags.report.as_deref(), "--report")?, Draft::start_page(flags.html.as_deref())?);

    let bar = ProgressBar::new(options.runs);
    bar.set_style(ProgressStyle::with_template("{bar:30} {pos}/{len} runs, {msg}").map_err(|error| error.to_string())?);
    let mut show = |Progress { runs, outcomes, failures }| {
        if bar.elapsed().as_secs_f32() > QUIET_SECONDS {
            bar.set_message(format!("{outcomes} outcomes, {failures} failing. Ctrl-C stops and reports."));
            bar.set_position(runs);
        }
    };
    let exploration = explore(&options, &|| runner(&subject, Heaps::restored()), &*on_interrupt()?, &mut show);
    bar.finish_and_clear();

    let is_node = subject.host() == Host::Node;
    let replay = |token: &Token| flags.program.command("run", token);
    let setting = Setting { runtime: subject.host().runtime(), has_disk: is_node, replay: &replay };
    // A reader that has seen enough, such as `head`, is no reason to lose the report file or the verdict.
    let _ = std::io::stdout().write_all(report::text(&exploration, &setting).as_bytes());
    if let Some(draft) = draft {
        draft.finish(|out| writeln!(out, "{:#}", report::json(&exploration, &setting)))?;
    }
    if let Some(page) = page {
        let races = races(&subject, &exploration, &setting, &|token| flags.program.command("trace", token));
        page.finish(|out| Content::Races(Box::new(races)).write_page(out))?;
    }
    match &exploration.default.end {
        _ if exploration.has_failure() => Ok(FOUND_FAILURE),
        End::Unable(problem) => Err(problem.clone()),
        _ if flags.require_complete && !exploration.coverage.is_complete() => Ok(NOT_COMPLETE),
        _ if exploration.outcomes.is_empty() => {
            Err("every run was cut off, so nothing is known. Give the program an end.".to_owned())
        }
        _ => Ok(0),
    }
}
