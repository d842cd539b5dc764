//! A subject as a trace shows it.

use std::rc::Rc;

use everytick_explore::report::{self, Setting};
use everytick_explore::{Exploration, Token};
use everytick_loop::{Replay, Schedule, Setup};
use everytick_runtime::{Ending, Heaps, Limit, RunResult, ShownFiles, Sources};
use everytick_trace::viewer::{Outcome, Races};
use everytick_trace::{EndKind, File, Recording, Trace};

use crate::exploring::exit_code;
use crate::{Host, Subject};

/// How many statements of each job a viewer gets, unless the user says.
pub const STATEMENTS_FOR_VIEWER: u32 = 1000;
/// The viewer gets traces of the first outcomes, up to this many outcomes and this many events.
const MOST_TRACED_OUTCOMES: usize = 100;
const MOST_EVENTS_OF_OUTCOMES: usize = 1_000_000;

/// Takes the events out of `run`.
pub fn trace_of(subject: &Subject, run: &mut RunResult) -> Trace {
    let (mut events, mut shown) = (std::mem::take(&mut run.record.trace), ShownFiles::new(&run.sources));
    crate::blame::fit_to_conduct(&mut events, &run.sources);
    for site in events.iter_mut().filter_map(|event| event.what.site_mut()) {
        *site = shown.show(*site);
    }
    let kind = match run.ending {
        Ending::Starved(site) => {
            EndKind::Starved { site: site.map(|site| shown.show(site)), by: run.diagnostics.starving.in_words() }
        }
        Ending::CutOff(Limit::Endless | Limit::Tasks | Limit::Until(_) | Limit::Interrupted, _) => EndKind::StillAlive,
        _ if run.diagnostics.has_stalled => EndKind::StillAlive,
        _ => EndKind::Over,
    };
    let limit = if let Ending::CutOff(limit, _) = run.ending { Some(limit.cause()) } else { None };
    let ending = everytick_trace::Ending { kind, limit, exit: exit_code(&run.ending), in_words: run.describe_ending() };
    let (title, is_page) = (subject.title().to_owned(), subject.host() == Host::Browser);
    let file = |(name, text)| File { name: run.sources.short_name(name), text, is_package: Sources::is_package(name) };
    Trace::new(Recording { title, is_page, events, files: shown.files().map(file).collect(), ending })
}

/// Traces the outcomes of a search, each beside the default run.
pub fn races(
    subject: &Subject,
    exploration: &Exploration,
    setting: &Setting<'_>,
    command: &dyn Fn(&Token) -> String,
) -> Races {
    let heaps = Rc::new(Heaps::restored());
    let trace = |schedule: &Schedule| {
        let strategy = Some(Box::new(Replay(schedule.clone())) as _);
        let setup = Setup {
            bounds: exploration.bounds,
            strategy,
            trace: true,
            statements: STATEMENTS_FOR_VIEWER,
            ..Setup::default()
        };
        trace_of(subject, &mut subject.run(&heaps, setup, None))
    };
    let (usual, mut events) = (trace(&Schedule::default()), 0);
    let findings = exploration.outcomes.iter().chain(&exploration.cut_off).enumerate();
    let outcomes = findings.map(|(index, finding)| {
        let has_room = index < MOST_TRACED_OUTCOMES && events < MOST_EVENTS_OF_OUTCOMES;
        let trace = has_room.then(|| trace(&finding.token.schedule)).inspect(|own| events += own.events().len());
        let divergence =
            |own: &Trace| if finding.token.schedule.is_empty() { [0, 0] } else { usual.first_divergence(own) };
        Outcome {
            failed: finding.failure.is_some(),
            heading: report::heading(finding, index + 1),
            details: report::causes(&finding.explanation),
            command: command(&finding.token),
            trace: trace.map(|own| (own.for_viewer(), divergence(&own))),
        }
    });
    Races { verdict: report::verdict(exploration, setting), outcomes: outcomes.collect(), usual: usual.for_viewer() }
}
