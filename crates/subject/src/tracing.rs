//! A subject as a trace shows it.

use everytick_loop::Site;
use everytick_runtime::{Ending, Limit, RunResult, ShownFiles, Sources};
use everytick_trace::{EndKind, File, Problem, Recording, Trace};

use crate::exploring::exit_code;
use crate::{Host, Subject};

/// How many statements of each job a viewer gets, unless the user says.
pub const STATEMENTS_FOR_VIEWER: u32 = 1000;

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
    let problems = problems_of(run, &mut |site| shown.show(site));
    let (title, is_page) = (subject.title().to_owned(), subject.host() == Host::Browser);
    let file = |(name, text)| File { name: run.sources.short_name(name), text, is_package: Sources::is_package(name) };
    Trace::new(Recording { title, is_page, events, files: shown.files().map(file).collect(), ending, problems })
}

fn problems_of(run: &RunResult, show: &mut dyn FnMut(Site) -> Site) -> Vec<Problem> {
    let ending = match run.ending {
        Ending::Exited(_) => None,
        Ending::Failed(_) => Some((true, None)),
        Ending::CutOff(_, site) => Some((false, site)),
        Ending::Starved(site) | Ending::Deadlocked(site) => Some((true, site)),
    };
    let ending = ending.map(|(is_error, site)| Problem { text: run.describe_ending(), is_error, site: site.map(show) });
    let remark = |is_error| move |text: &String| Problem { text: text.clone(), is_error, site: None };
    let lacks = run.diagnostics.unsupported.iter().map(remark(true));
    ending.into_iter().chain(lacks).chain(run.diagnostics.notices.iter().map(remark(false))).collect()
}
