//! Tasks that kept the main thread for long, and what had to wait for them.

use everytick_loop::Micros;
use everytick_loop::trace::{LONG_TASK, Note, What};

use super::Finding;
use crate::jobs::{Life, Owner, When};
use crate::words::{count, milliseconds};
use crate::{EndKind, Trace};

const FRAME: Micros = 16_667;
const MOST_NAMED: usize = 3;

/// A task, with the ticks and microtasks that follow it.
struct Stretch<'a> {
    task: &'a Life,
    start: When,
    end: When,
    in_microjobs: Micros,
    busy_at: Option<everytick_loop::Site>,
}

impl Stretch<'_> {
    fn is_long(&self) -> bool {
        self.end.time - self.start.time >= LONG_TASK * 1000
    }
}

pub(super) fn find(trace: &Trace) -> Vec<Finding> {
    let mut stretches = stretches(trace);
    if matches!(trace.recording.ending.kind, EndKind::Starved(_)) {
        stretches.pop();
    }
    stretches.retain(Stretch::is_long);
    if stretches.is_empty() {
        return Vec::new();
    }
    let can_be_held =
        |job: &&Life| job.agent == 0 && job.owner != Owner::Builtin && !job.is_frame() && !job.is_microjob();
    let mut by_readiness: Vec<_> =
        trace.jobs.all.iter().filter(can_be_held).filter_map(|job| Some((job.ready_at()?, job))).collect();
    by_readiness.sort_by_key(|(ready, _)| *ready);
    let finding = |stretch: &Stretch<'_>| {
        let [from, to] = [stretch.start.time, stretch.end.time - 1000]
            .map(|time| by_readiness.partition_point(|(ready, _)| *ready < time));
        let ran_later = |job: &&Life| job.start.is_some_and(|start| start.event > stretch.end.event);
        describe(
            trace,
            stretch,
            &by_readiness[from..to].iter().map(|(_, job)| *job).filter(ran_later).collect::<Vec<_>>(),
        )
    };
    stretches.iter().filter_map(finding).collect()
}

/// The long ones, and the last.
fn stretches(trace: &Trace) -> Vec<Stretch<'_>> {
    let mut stretches: Vec<Stretch<'_>> = Vec::new();
    for (index, event) in trace.events().iter().enumerate().filter(|(_, event)| event.agent.0 == 0) {
        let Some(job) = trace.jobs.running_at(index) else { continue };
        let now = When { event: index, time: event.time };
        if matches!(event.what, What::Start { .. }) && !job.is_microjob() {
            stretches.pop_if(|last| !last.is_long());
            stretches.push(Stretch { task: job, start: now, end: now, in_microjobs: 0, busy_at: None });
        }
        let Some(stretch) = stretches.last_mut() else { continue };
        stretch.end = now;
        match event.what {
            What::Note(Note::Busy, site) => stretch.busy_at = site,
            What::End { .. } if job.is_microjob() => {
                stretch.in_microjobs += job.start.map_or(0, |start| now.time - start.time)
            }
            _ => {}
        }
    }
    stretches
}

fn describe(trace: &Trace, stretch: &Stretch<'_>, held: &[&Life]) -> Option<Finding> {
    let (task, length, is_page) = (stretch.task, stretch.end.time - stretch.start.time, trace.recording.is_page);
    // A script that computes and then ends keeps nobody waiting.
    if !is_page && task.serial == 1 && held.is_empty() {
        return None;
    }
    let delay = |job: &&Life| {
        let waited = stretch.end.time - job.ready_at().unwrap_or_default();
        format!("{} by {}", trace.name(job.noun(), job.site), milliseconds(waited))
    };
    let frames = is_page.then(|| count(((length + FRAME / 2) / FRAME) as usize, "frame"));
    let others = held.len().checked_sub(MOST_NAMED + 1).map(|more| count(more + 1, "more task"));
    let mut victims: Vec<String> =
        frames.into_iter().chain(held.iter().take(MOST_NAMED).map(delay)).chain(others).collect();
    // The press and the release of a click read alike.
    victims.dedup();
    let held_up = if victims.is_empty() { String::new() } else { format!(" It held up {}.", victims.join("; ")) };
    let is_in_microjobs = 2 * stretch.in_microjobs > length;
    let name = trace.name(task.noun(), task.site).replacen("the", "The", 1);
    let with = if is_in_microjobs { ", with its microtasks," } else { "" };
    Some(Finding {
        kind: "long task",
        text: format!("{name}{with} kept the thread for {}.{held_up}", milliseconds(length)),
        cure: match (is_page, is_in_microjobs) {
            (true, true) => {
                "Microtasks let nothing in. Split the work with setTimeout or scheduler.yield(), or use a Worker."
            }
            (true, false) => "Split the work with setTimeout or scheduler.yield(), or move it to a Worker.",
            (false, true) => "Ticks and microtasks let nothing in. Split the work with setImmediate, or use a Worker.",
            (false, false) => "Split the work with setImmediate, or move it to a Worker.",
        },
        site: stretch.busy_at.or(task.first_statement).or(task.site),
        event: stretch.start.event,
    })
}
