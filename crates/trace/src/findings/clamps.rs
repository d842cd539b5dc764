//! Timers that waited longer than their delays, since they were nested in other timers.

use everytick_loop::trace::{Note, What};

use super::Finding;
use crate::Trace;

pub(super) fn find(trace: &Trace) -> Vec<Finding> {
    let events = trace.events();
    let is_clamp = |&event: &usize| matches!(events[event].what, What::Note(Note::ClampedTimer { .. }, _));
    let clamps: Vec<usize> = trace.jobs.notes.iter().copied().filter(is_clamp).collect();
    let Some(&first) = clamps.first() else { return Vec::new() };
    let is_free = |&event: &usize| match events[event].what {
        What::Sleep => true,
        What::Start { job, .. } => trace.jobs.get(job).is_some_and(|job| !job.is_tick_or_microtask()),
        _ => false,
    };
    // The events at which a thread could have run the timer.
    let chances: Vec<usize> = (first..events.len()).filter(is_free).collect();
    let finding = |event: usize| {
        let What::Note(Note::ClampedTimer { asked, given }, site) = events[event].what else { return None };
        let later = chances[chances.partition_point(|&chance| chance < event)..].iter().map(|&chance| &events[chance]);
        // An interval is set again just before its own task starts.
        let own_tasks = usize::from(trace.jobs.running_at(event).is_none());
        let chance = later.filter(|chance| chance.agent == events[event].agent).nth(own_tasks)?;
        let timer = events[event..].iter().find_map(|next| match next.what {
            What::Wait { job, .. } if next.agent == events[event].agent => trace.jobs.get(job),
            _ => None,
        })?;
        // A delay has cost nothing if it ran down while the thread was busy, or if its timer was cleared.
        (timer.start.is_some() && chance.time < timer.ready_at()?).then(|| Finding {
            kind: "clamped timer",
            text: format!("A timer of {asked} ms waited {given} ms, since it was set deep within other timers."),
            cure: "To let the loop in without waiting, use scheduler.yield() or a MessageChannel.",
            site,
            event,
        })
    };
    clamps.into_iter().filter_map(finding).collect()
}
