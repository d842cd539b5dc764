//! `everytick explore`.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use everytick::exploring::runner;
use everytick::subject::{Host, Subject};
use everytick_explore::report::{self, Setting};
use everytick_explore::{End, Options, Progress, Token, explore};
use everytick_loop::Bounds;
use everytick_web::Heaps;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::SIGINT;
use tempfile::NamedTempFile;

use super::flags::ExploreFlags;

const FOUND_FAILURE: u8 = 1;
const NOT_COMPLETE: u8 = 3;
/// What a shell reports for a command that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;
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
    // Made first, so that a bad path does not cost a whole search.
    let draft = flags.report.as_deref().map(|path| Ok::<_, String>((draft_of(path)?, path))).transpose()?;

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
    let replay = |token: &Token| flags.program.replay_command(token);
    let setting = Setting { runtime: if is_node { "Node 26" } else { "browser" }, has_disk: is_node, replay: &replay };
    // A reader that has seen enough, such as `head`, is no reason to lose the report file or the verdict.
    let _ = std::io::stdout().write_all(report::text(&exploration, &setting).as_bytes());
    if let Some((mut draft, path)) = draft {
        let written = draft.write_all(format!("{:#}\n", report::json(&exploration, &setting)).as_bytes());
        written.and_then(|()| Ok(draft.persist(path).map(drop)?)).map_err(|error| cannot_write(path, &error))?;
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

/// A flag that the first Ctrl-C sets. A second one ends the process.
fn on_interrupt() -> Result<Arc<AtomicBool>, String> {
    let interrupted = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register_conditional_shutdown(SIGINT, INTERRUPTED, interrupted.clone())
        .and_then(|_| signal_hook::flag::register(SIGINT, interrupted.clone()))
        .map_err(|error| format!("cannot listen for Ctrl-C: {error}."))?;
    Ok(interrupted)
}

/// A file that takes the place of `path` only once it is whole.
fn draft_of(path: &Path) -> Result<NamedTempFile, String> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let anyone_may_read = std::os::unix::fs::PermissionsExt::from_mode(0o666);
    tempfile::Builder::new()
        .permissions(anyone_may_read)
        .tempfile_in(folder)
        .map_err(|error| cannot_write(path, &error))
}

fn cannot_write(path: &Path, error: &std::io::Error) -> String {
    format!("cannot write {}: {}. Give --report another path.", path.display(), error.kind())
}
