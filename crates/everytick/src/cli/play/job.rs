//! One job of the playground: it reads a request from the first line of standard input, and writes the viewer's content
//! to standard output. When standard input ends, it stops early and writes what it has.

use std::io::{BufWriter, Write, stdin};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use everytick_explore::report::Setting;
use everytick_explore::{Gap, Options, Runner, explore};
use everytick_loop::Schedule;
use everytick_playground::{PlayRequest, resources};
use everytick_runtime::{Config, Heaps, Limits};
use everytick_subject::exploring::{COULD_NOT_RUN, runner};
use everytick_subject::races::TracedRun;
use everytick_subject::{Code, Host, Request, Subject};
use everytick_trace::viewer::Content;
use everytick_world::{Disk, Stopwatch};

use super::watch::{SEARCH_TIME, Watch};

const LIMITS: Limits =
    Limits { real_time: Some(Duration::from_secs(10)), microtasks: 50_000, memory: 128 << 20, ..Limits::USUAL };
const RUNS: u64 = 2000;
const FOLDER: &str = "/playground";

pub fn run() -> crate::cli::CommandResult {
    let mut line = String::new();
    stdin().read_line(&mut line)?;
    let play = serde_json::from_str(&line)?;
    let mut out = BufWriter::new(std::io::stdout().lock());
    let (written, code) = match content_for(&play, &Watch::start()) {
        Ok(content) => (serde_json::to_writer(&mut out, &content).map_err(Into::into), 0),
        Err(problem) => (out.write_all(problem.as_bytes()), COULD_NOT_RUN),
    };
    written.and_then(|()| out.flush()).map(|()| code).map_err(Into::into)
}

fn content_for(play: &PlayRequest, watch: &Watch) -> Result<Content, String> {
    let subject = &Subject::prepare(request_for(play, watch.run_is_over.clone()))?;
    let options = Options { runs: RUNS, ..Options::for_program() };
    let heaps = Rc::new(if play.explores { Heaps::restored() } else { Heaps::always_new() });
    let trace = |schedule: &Schedule| {
        watch.begin_run();
        TracedRun::new(subject, &heaps, options.bounds, schedule)
    };
    let usual = trace(&Schedule::default());
    if !play.explores {
        return Ok(Content::Trace(Box::new(usual.for_viewer())));
    }
    let search = || {
        let timed_runner = || -> Runner<'_> {
            let mut run = runner(subject, Heaps::restored());
            Box::new(move |setup| {
                watch.begin_run();
                run(setup)
            })
        };
        let mut exploration = explore(&options, &timed_runner, watch.begin_search(), &mut |_| {});
        // A replay that Stop has cut short is no fault.
        exploration.coverage.gaps.retain(|gap| *gap != Gap::Unrepeatable || !watch.is_stopped());
        let setting = Setting { runtime: &subject.runtime(), has_disk: !play.is_page, replay: &|_| String::new() };
        let tracing = Stopwatch::start();
        let trace_in_time = |schedule: &Schedule| (tracing.elapsed() < SEARCH_TIME).then(|| trace(schedule));
        usual.with_outcomes(&exploration, &setting, setting.replay, &trace_in_time)
    };
    Ok(Content::Races(Box::new(usual.without_search().unwrap_or_else(search))))
}

/// The program sees a disk that holds only itself and the lessons' files, and no environment.
fn request_for(play: &PlayRequest, interrupted: Arc<AtomicBool>) -> Request {
    let name = if play.is_page && play.code.trim_start().starts_with('<') { "page.html" } else { "app.js" };
    let own = [(name, play.code.as_str()), ("scenario.json", play.scenario.as_str())];
    let in_folder = |name: &str| Path::new(FOLDER).join(name);
    let files: Vec<_> = (own.into_iter().map(|(name, text)| (in_folder(name), text)))
        .chain(resources().map(|(name, text)| (in_folder(name), text)))
        .collect();
    Request {
        host: Some(if play.is_page { Host::Browser } else { Host::Node }),
        scenario: (play.is_page && !play.scenario.trim().is_empty()).then(|| "scenario.json".into()),
        config: Config { limits: LIMITS, interrupted, ..Config::new(FOLDER.into()) },
        disk: Some(Disk::of_files(files.iter().map(|(path, text)| (path.as_path(), text.as_bytes())))),
        ..Request::new(Code::File(name.into()), FOLDER.into())
    }
}
