//! The stretches of time for which the main thread was busy.

use everytick_loop::trace::{LONG_TASK, Note, What};
use everytick_loop::{Micros, Queue, Site};

use crate::jobs::{Owner, TracedJob, When};
use crate::{EndKind, Trace};

/// A task, with the ticks and microtasks that follow it.
pub(super) struct BusyPeriod<'a> {
    pub task: &'a TracedJob,
    pub start: When,
    pub end: When,
    /// The first of its jobs that is shown, which for an ES module is not the task.
    pub first_shown: Option<&'a TracedJob>,
    in_microtasks: Micros,
    pub has_ticks: bool,
    /// Where it was once it had become long, or where it was cut off.
    busy_at: Option<Site>,
    pub is_cut_off: bool,
}

impl<'a> BusyPeriod<'a> {
    fn of(task: &'a TracedJob, start: When) -> BusyPeriod<'a> {
        let (first_shown, in_microtasks, has_ticks, busy_at, is_cut_off) = Default::default();
        BusyPeriod { task, start, end: start, first_shown, in_microtasks, has_ticks, busy_at, is_cut_off }
    }

    pub fn length(&self) -> Micros {
        self.end.time - self.start.time
    }

    fn is_long(&self) -> bool {
        self.length() >= LONG_TASK * 1000
    }

    pub fn is_mostly_microtasks(&self) -> bool {
        2 * self.in_microtasks > self.length()
    }

    pub fn site(&self) -> Option<Site> {
        self.busy_at.or(self.task.first_statement).or(self.task.site)
    }
}

/// The periods that make long tasks. The one that starves the loop is a finding of its own.
pub(super) fn long(trace: &Trace) -> Vec<BusyPeriod<'_>> {
    let mut periods: Vec<BusyPeriod<'_>> = Vec::new();
    for (index, event) in trace.events().iter().enumerate().filter(|(_, event)| event.agent.0 == 0) {
        let now = When { event: index, time: event.time };
        let job = trace.jobs.running_at(index);
        if let (What::Start { .. }, Some(task)) = (&event.what, job.filter(|job| !job.is_tick_or_microtask())) {
            periods.pop_if(|last| !last.is_long());
            periods.push(BusyPeriod::of(task, now));
        }
        let Some(period) = periods.last_mut() else { continue };
        let is_in_microtask = job.is_some_and(|job| job.is_tick_or_microtask() && !job.starts_module());
        if is_in_microtask && !matches!(event.what, What::Start { .. }) {
            period.in_microtasks += now.time - period.end.time;
        }
        // Once the trace is full, only its number tells which task is running.
        if let What::Note(Note::CutOff { task }, site) = event.what
            && period.task.serial == task
        {
            (period.end, period.busy_at, period.is_cut_off) = (now, site.or(period.busy_at), true);
            break;
        }
        let Some(job) = job else { continue };
        period.end = now;
        if job.owner != Owner::Builtin {
            period.first_shown = period.first_shown.or(Some(job));
            period.has_ticks |= job.queue == Queue::NextTick;
        }
        if let What::Note(Note::Busy, site) = event.what {
            period.busy_at = site;
        }
    }
    // The limits on memory and output leave no note, but the task has no end.
    if let Some(last) = periods.last_mut().filter(|_| trace.recording.ending.limit.is_some()) {
        last.is_cut_off |= last.task.end.is_none() && trace.jobs.running_at(trace.events().len() - 1).is_some();
    }
    periods.pop_if(|last| !last.is_long() || matches!(trace.recording.ending.kind, EndKind::Starved { .. }));
    periods
}
