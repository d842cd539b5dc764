//! What keeps a program from ending.

use everytick_loop::trace::{Event, Note, What};
use everytick_loop::{Micros, Queue, Site, noun};

use super::Finding;
use crate::jobs::TracedJob;
use crate::words::milliseconds;
use crate::{EndKind, Trace};

const KIND: &str = "kept alive";
/// Nobody notices a last timer that is shorter than this.
const NOTICEABLE_WAIT: Micros = 1_000_000;

pub(super) fn find(trace: &Trace) -> Vec<Finding> {
    // A run that was cut off in the middle of a callback was not waiting for anything.
    if trace.jobs.notes.iter().any(|&event| matches!(trace.events()[event].what, What::Note(Note::CutOff { .. }, _))) {
        return Vec::new();
    }
    match (trace.recording.ending.kind, trace.recording.is_page) {
        (EndKind::StillAlive, false) => {
            let finding = |event: &Event| match event.what {
                What::Note(Note::KeepsAlive(noun), site) => Some(kept_alive_by(trace, noun, site)),
                _ => None,
            };
            trace.events().iter().filter_map(finding).collect()
        }
        (EndKind::StillAlive, true) => {
            let waiting =
                trace.jobs.all.iter().filter(|job| job.start.is_none() && job.end.is_none() && job.site.is_some());
            waiting.map(|job| kept_alive_by(trace, job.noun(), job.site)).collect()
        }
        (EndKind::Over, false) => forgotten_timeout(trace).into_iter().collect(),
        _ => Vec::new(),
    }
}

fn kept_alive_by(trace: &Trace, noun: &str, site: Option<Site>) -> Finding {
    let (whole, cure) = match (trace.recording.is_page, noun) {
        (true, _) => ("page busy", "Stop it once its work is done, or give the run an end with --until."),
        (false, noun::TIMEOUT | noun::INTERVAL) => {
            ("process alive", "Clear it once its work is done, or call unref() on it.")
        }
        (false, _) => ("process alive", "Close it once its work is done, or call unref() on it."),
    };
    Finding {
        kind: KIND,
        text: format!("This {noun} keeps the {whole}."),
        cure,
        site,
        event: trace.events().len().saturating_sub(1),
    }
}

/// A last timeout that the process waits for in vain, such as the loser of a `Promise.race`.
fn forgotten_timeout(trace: &Trace) -> Option<Finding> {
    let is_task = |job: &&TracedJob| !job.is_tick_or_microtask() && (job.is_first() || job.queue != Queue::Process);
    let on_main_thread = trace.jobs.all.iter().filter(|job| job.agent == 0);
    let mut tasks: Vec<_> = on_main_thread.filter(is_task).filter_map(|job| Some((job.start?, job))).collect();
    tasks.sort_by_key(|(start, _)| start.event);
    let [.., (_, before), (start, last)] = tasks[..] else { return None };
    let wait = start.time - before.end?.time;
    if last.kind != noun::TIMEOUT || wait < NOTICEABLE_WAIT {
        return None;
    }
    // If the program went on after an await, or printed, then it wanted the wait.
    let has_effect = trace.jobs.all.iter().any(|job| {
        job.start.is_some_and(|own| own.event >= start.event)
            && job.queue != Queue::Process
            && (job.has_printed || job.is_tick_or_microtask() && job.first_statement.is_some())
    });
    (!has_effect).then(|| Finding {
        kind: KIND,
        text: format!(
            "This timeout alone kept the process alive for the last {}, and nothing waited for it.",
            milliseconds(wait)
        ),
        cure: "Clear it once it is no longer needed, or call unref() on it.",
        site: last.site,
        event: start.event,
    })
}
