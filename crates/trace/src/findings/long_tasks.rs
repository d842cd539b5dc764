//! Tasks that kept the main thread for long, and what had to wait for them.

use everytick_loop::Micros;
use everytick_loop::trace::{LONG_TASK, Note, What};

use super::Finding;
use crate::jobs::{Owner, TracedJob, When};
use crate::words::{count, milliseconds};
use crate::{EndKind, Trace};

const FRAME: Micros = 16_667;
const MOST_NAMED: usize = 3;

/// A task, with the ticks and microtasks that follow it.
struct BusyPeriod<'a> {
    task: &'a TracedJob,
    start: When,
    end: When,
    in_microtasks: Micros,
    busy_at: Option<everytick_loop::Site>,
}

impl BusyPeriod<'_> {
    fn is_long(&self) -> bool {
        self.end.time - self.start.time >= LONG_TASK * 1000
    }
}

pub(super) fn find(trace: &Trace) -> Vec<Finding> {
    let mut periods = busy_periods(trace);
    if matches!(trace.recording.ending.kind, EndKind::Starved(_)) {
        periods.pop();
    }
    periods.retain(BusyPeriod::is_long);
    if periods.is_empty() {
        return Vec::new();
    }
    let can_be_held = |job: &&TracedJob| {
        job.agent == 0 && job.owner != Owner::Builtin && !job.is_frame() && !job.is_tick_or_microtask()
    };
    let mut by_readiness: Vec<_> =
        trace.jobs.all.iter().filter(can_be_held).filter_map(|job| Some((job.ready_at()?, job))).collect();
    by_readiness.sort_by_key(|(ready, _)| *ready);
    let finding = |period: &BusyPeriod<'_>| {
        let [from, to] = [period.start.time, period.end.time - 1000]
            .map(|time| by_readiness.partition_point(|(ready, _)| *ready < time));
        let ran_later = |job: &&TracedJob| job.start.is_some_and(|start| start.event > period.end.event);
        let held: Vec<_> = by_readiness[from..to].iter().map(|(_, job)| *job).filter(ran_later).collect();
        describe(trace, period, &held)
    };
    periods.iter().filter_map(finding).collect()
}

/// The long periods, and the last one even if it is short.
fn busy_periods(trace: &Trace) -> Vec<BusyPeriod<'_>> {
    let mut periods: Vec<BusyPeriod<'_>> = Vec::new();
    for (index, event) in trace.events().iter().enumerate().filter(|(_, event)| event.agent.0 == 0) {
        let Some(job) = trace.jobs.running_at(index) else { continue };
        let now = When { event: index, time: event.time };
        if matches!(event.what, What::Start { .. }) && !job.is_tick_or_microtask() {
            periods.pop_if(|last| !last.is_long());
            periods.push(BusyPeriod { task: job, start: now, end: now, in_microtasks: 0, busy_at: None });
        }
        let Some(period) = periods.last_mut() else { continue };
        period.end = now;
        match event.what {
            What::Note(Note::Busy, site) => period.busy_at = site,
            What::End { .. } if job.is_tick_or_microtask() => {
                period.in_microtasks += job.start.map_or(0, |start| now.time - start.time)
            }
            _ => {}
        }
    }
    periods
}

fn describe(trace: &Trace, period: &BusyPeriod<'_>, held: &[&TracedJob]) -> Option<Finding> {
    let (task, length, is_page) = (period.task, period.end.time - period.start.time, trace.recording.is_page);
    // A script that computes and then ends keeps nobody waiting.
    if !is_page && task.is_first() && held.is_empty() {
        return None;
    }
    let delay = |job: &&TracedJob| {
        let waited = period.end.time - job.ready_at().unwrap_or_default();
        format!("{} by {}", trace.name(job.noun(), job.site), milliseconds(waited))
    };
    let frames = is_page.then(|| count(((length + FRAME / 2) / FRAME) as usize, "frame"));
    let others = held.len().checked_sub(MOST_NAMED + 1).map(|more| count(more + 1, "more task"));
    let mut delayed: Vec<String> =
        frames.into_iter().chain(held.iter().take(MOST_NAMED).map(delay)).chain(others).collect();
    // The press and the release of a click have the same text.
    delayed.dedup();
    let held_up = if delayed.is_empty() { String::new() } else { format!(" It held up {}.", delayed.join("; ")) };
    let is_in_microtasks = 2 * period.in_microtasks > length;
    let name = trace.name(task.noun(), task.site).replacen("the", "The", 1);
    let with = if is_in_microtasks { ", with its microtasks," } else { "" };
    Some(Finding {
        kind: "long task",
        text: format!("{name}{with} kept the thread for {}.{held_up}", milliseconds(length)),
        cure: match (is_page, is_in_microtasks) {
            (true, true) => {
                "Microtasks let nothing in. Split the work with setTimeout or scheduler.yield(), or use a Worker."
            }
            (true, false) => "Split the work with setTimeout or scheduler.yield(), or move it to a Worker.",
            (false, true) => "Ticks and microtasks let nothing in. Split the work with setImmediate, or use a Worker.",
            (false, false) => "Split the work with setImmediate, or move it to a Worker.",
        },
        site: period.busy_at.or(task.first_statement).or(task.site),
        event: period.start.event,
    })
}
