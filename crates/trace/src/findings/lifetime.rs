//! What keeps a program from ending.

use everytick_loop::trace::{Note, What};
use everytick_loop::{Micros, Queue, Site, noun};

use super::Finding;
use crate::words::milliseconds;
use crate::{EndKind, Trace};

const KIND: &str = "kept alive";
/// A last timer that is shorter than this is not felt.
const FELT_WAIT: Micros = 1_000_000;

pub(super) fn find(trace: &Trace) -> Vec<Finding> {
    match (trace.recording.ending.kind, trace.recording.is_page) {
        (EndKind::StillAlive, false) => {
            let holder = |what: &What| {
                if let What::Note(Note::KeepsAlive(noun), site) = *what { Some((noun, site)) } else { None }
            };
            trace
                .events()
                .iter()
                .filter_map(|event| holder(&event.what))
                .map(|(noun, site)| holding(trace, noun, site))
                .collect()
        }
        (EndKind::StillAlive, true) => {
            let waiting =
                trace.jobs.all.iter().filter(|job| job.start.is_none() && job.end.is_none() && job.site.is_some());
            waiting.map(|job| holding(trace, job.noun(), job.site)).collect()
        }
        (EndKind::Over, false) => forgotten_timeout(trace).into_iter().collect(),
        _ => Vec::new(),
    }
}

fn holding(trace: &Trace, noun: &str, site: Option<Site>) -> Finding {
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

/// The loser of a `Promise.race`, for one: the process waits for it, and then nothing comes of it.
fn forgotten_timeout(trace: &Trace) -> Option<Finding> {
    let mut tasks: Vec<_> = trace
        .jobs
        .all
        .iter()
        .filter(|job| job.agent == 0 && !job.is_microjob())
        .filter_map(|job| Some((job.start?, job)))
        .collect();
    tasks.retain(|(_, job)| job.serial == 1 || job.queue != Queue::Process);
    tasks.sort_by_key(|(start, _)| start.event);
    let [.., (_, before), (start, last)] = tasks[..] else { return None };
    let wait = start.time - before.end?.time;
    if last.kind() != noun::TIMEOUT || wait < FELT_WAIT {
        return None;
    }
    // If the program went on after an await, or printed, then it wanted the wait.
    let has_effect = trace.jobs.all.iter().any(|job| {
        job.start.is_some_and(|own| own.event >= start.event)
            && job.queue != Queue::Process
            && (job.has_printed || job.is_microjob() && job.first_statement.is_some())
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
