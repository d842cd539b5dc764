//! One job of the playground: it reads a request from standard input, and writes the viewer's content to standard
//! output.

use std::io::{BufWriter, Write};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use everytick_explore::report::Setting;
use everytick_explore::{Options, explore};
use everytick_loop::Setup;
use everytick_playground::{PlayRequest, RESOURCES};
use everytick_runtime::{Config, Heaps, Limits};
use everytick_subject::exploring::{COULD_NOT_RUN, runner};
use everytick_subject::races::races;
use everytick_subject::tracing::{STATEMENTS_FOR_VIEWER, trace_of};
use everytick_subject::{Code, Host, Request, Subject};
use everytick_trace::viewer::Content;
use everytick_world::Disk;

/// After this a search reports what it has, and after twice this a run is cut off.
pub const TIME: Duration = Duration::from_secs(5);
const LIMITS: Limits = Limits { microtasks: 50_000, memory: 128 << 20, ..Limits::USUAL };
/// The memory limit for all heaps, simulated files and the trace together.
const MOST_RESIDENT_BYTES: usize = 1 << 30;
const RUNS: u64 = 2000;
const FOLDER: &str = "/playground";

pub fn run() -> crate::cli::CommandResult {
    let play = serde_json::from_reader(std::io::stdin().lock())?;
    let mut out = BufWriter::new(std::io::stdout().lock());
    let (written, code) = match content_for(&play) {
        Ok(content) => (serde_json::to_writer(&mut out, &content).map_err(Into::into), 0),
        Err(problem) => (out.write_all(problem.as_bytes()), COULD_NOT_RUN),
    };
    written.and_then(|()| out.flush()).map(|()| code).map_err(Into::into)
}

fn content_for(play: &PlayRequest) -> Result<Content, String> {
    let [search_is_over, run_is_over] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
    watch([(TIME, search_is_over.clone()), (2 * TIME, run_is_over.clone())]);
    let subject = Subject::prepare(request_for(play, run_is_over))?;
    if !play.explores {
        let setup = Setup { trace: true, statements: STATEMENTS_FOR_VIEWER, ..Setup::default() };
        let mut run = subject.run(&Rc::new(Heaps::always_new()), setup, None);
        return Ok(Content::Trace(Box::new(trace_of(&subject, &mut run).for_viewer())));
    }
    let options = Options { runs: RUNS, ..Options::default() };
    let exploration = explore(&options, &|| runner(&subject, Heaps::restored()), &search_is_over, &mut |_| {});
    let setting = Setting { runtime: subject.runtime(), has_disk: !play.is_page, replay: &|_| String::new() };
    Ok(Content::Races(Box::new(races(&subject, &exploration, &setting, setting.replay))))
}

/// The program sees a disk that holds only itself and the lessons' files, and no environment.
fn request_for(play: &PlayRequest, interrupted: Arc<AtomicBool>) -> Request {
    let name = if play.is_page && play.code.trim_start().starts_with('<') { "page.html" } else { "app.js" };
    let own = [(name, play.code.as_str()), ("scenario.json", play.scenario.as_str())];
    let files: Vec<_> =
        own.iter().chain(RESOURCES).map(|(name, text)| (Path::new(FOLDER).join(name), text.as_bytes())).collect();
    Request {
        host: Some(if play.is_page { Host::Browser } else { Host::Node }),
        scenario: (play.is_page && !play.scenario.trim().is_empty()).then(|| "scenario.json".into()),
        config: Config { limits: LIMITS, interrupted, ..Config::new(FOLDER.into()) },
        disk: Some(Disk::of_files(files.iter().map(|(path, bytes)| (path.as_path(), *bytes)))),
        ..Request::new(Code::File(name.into()), FOLDER.into())
    }
}

/// Sets each flag when its time has come, and ends the process if it grows too large.
fn watch(alarms: [(Duration, Arc<AtomicBool>); 2]) {
    let stopwatch = everytick_world::Stopwatch::start();
    std::thread::spawn(move || {
        while memory_stats::memory_stats().is_none_or(|memory| memory.physical_mem < MOST_RESIDENT_BYTES) {
            for (time, flag) in &alarms {
                flag.store(stopwatch.elapsed() >= *time, Ordering::Relaxed);
            }
            everytick_world::real::pause(Duration::from_millis(20));
        }
        std::process::exit(COULD_NOT_RUN.into());
    });
}
