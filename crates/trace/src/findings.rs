//! What in a run is likely to be a mistake, each with its line and the usual cure.

mod clamps;
mod lifetime;
mod long_tasks;
mod periods;

use everytick_loop::Site;
use everytick_loop::trace::{Note, RenderStep, What};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::words::count;
use crate::{EndKind, Trace};

/// A task that forces layout this often from one place does so in a loop.
const REFLOWS_OF_A_LOOP: usize = 3;

#[derive(Clone, Debug)]
pub struct Finding {
    /// One of a few fixed phrases, such as "long task".
    pub kind: &'static str,
    pub text: String,
    pub cure: &'static str,
    pub site: Option<Site>,
    /// Where the viewer shows it.
    pub event: usize,
}

/// One finding of each kind for each place, in the order of the run.
pub(crate) fn find(trace: &Trace) -> Vec<Finding> {
    let noted = trace.jobs.notes.iter().filter_map(|&event| match &trace.events()[event].what {
        What::Note(note, site) => of_note(trace, note, *site, event),
        _ => None,
    });
    let all = long_tasks::find(trace).into_iter().chain(forced_reflows(trace)).chain(clamps::find(trace)).chain(noted);
    let mut findings = IndexMap::with_hasher(FxBuildHasher);
    for finding in all.chain(starvation(trace)).chain(lifetime::find(trace)) {
        findings.entry((finding.kind, finding.site)).or_insert((finding, 0)).1 += 1;
    }
    findings.sort_by_key(|_, (finding, _)| finding.event);
    let with_repeats = |(finding, times): (Finding, usize)| match times {
        1 => finding,
        _ => {
            Finding { text: format!("{} The same happened {} in all.", finding.text, count(times, "time")), ..finding }
        }
    };
    findings.into_values().map(with_repeats).collect()
}

fn of_note(trace: &Trace, note: &Note, site: Option<Site>, event: usize) -> Option<Finding> {
    let (kind, text, cure) = match note {
        Note::OverflowedTimer { asked, given } => (
            "overflowed timer",
            format!("A delay of {asked} ms does not fit in 32 bits, so the timer waited {given} ms."),
            "Wait in several steps of at most 2,147,483,647 ms, which is 24.8 days.",
        ),
        Note::UnhandledRejection => (
            "unhandled rejection",
            match trace.recording.is_page {
                true => "A promise was rejected, and had no handler by the next task.".to_owned(),
                false => "A promise was rejected, and had no handler once no microtask was left.".to_owned(),
            },
            "Await the promise, or give it a catch in the task that makes it. Wait for several with Promise.all.",
        ),
        Note::Busy | Note::ClampedTimer { .. } | Note::CutOff { .. } | Note::KeepsAlive(_) => return None,
        Note::Uncaught(_) | Note::ChildStarts | Note::Loaded | Note::Input { .. } => return None,
    };
    Some(Finding { kind, text, cure, site, event })
}

fn forced_reflows(trace: &Trace) -> Vec<Finding> {
    if !trace.recording.is_page {
        return Vec::new();
    }
    // By task and place: the first event, and how many there were.
    let (mut reflows, mut task) = (FxHashMap::<(u64, Site), (usize, usize)>::default(), 0);
    for (index, event) in trace.events().iter().enumerate().filter(|(_, event)| event.agent.0 == 0) {
        match event.what {
            What::Start { job, .. } if trace.jobs.get(job).is_some_and(|job| !job.is_tick_or_microtask()) => task = job,
            What::Render { step: RenderStep::Layout, forced: true, site: Some(site) } => {
                reflows.entry((task, site)).or_insert((index, 0)).1 += 1
            }
            _ => {}
        }
    }
    let in_loops = reflows.into_iter().filter(|(_, (_, times))| *times >= REFLOWS_OF_A_LOOP);
    let finding = |((_, site), (event, times))| Finding {
        kind: "forced reflow",
        text: format!("This read made the browser lay the page out {} in one task.", count(times, "time")),
        cure: "Do all the reading first, and then all the writing.",
        site: Some(site),
        event,
    };
    let mut findings: Vec<Finding> = in_loops.map(finding).collect();
    findings.sort_by_key(|finding| finding.event);
    findings
}

fn starvation(trace: &Trace) -> Option<Finding> {
    let EndKind::Starved { site, by } = trace.recording.ending.kind else { return None };
    let first = trace.jobs.all.iter().find(|job| job.is_tick_or_microtask() && job.site == site);
    Some(Finding {
        kind: "starved loop",
        text: match trace.recording.is_page {
            true => format!("The {by} from here keep queueing more, so no timer, input or frame ever gets a turn."),
            false => format!("The {by} from here keep queueing more, so no timer or I/O ever gets a turn."),
        },
        cure: match trace.recording.is_page {
            true => "Let the loop in now and then, with setTimeout or scheduler.yield().",
            false => "Let the loop in now and then, with setImmediate.",
        },
        site,
        event: first.map_or(0, |job| job.queued.event),
    })
}
