//! Trace events, as an embedder gets them.

use std::time::Duration;

use everytick_loop::trace::{self, What};
use everytick_runtime::{Sources, Stream};

/// One step of a [traced](crate::Program::trace) run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// Since the start, on the run's own clock.
    pub time: Duration,
    /// 0 for the main thread, and then one number for each worker.
    pub thread: u32,
    /// What happened.
    pub kind: EventKind,
}

/// A job is one callback: a task, a tick or a microtask. Its number is unique in its run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum EventKind {
    /// The job `cause` has asked for `job`, such as a `timeout` or an `await`, at a `site` such as `app.js:4`.
    /// The `queue` is `microtask`, `nextTick`, or the name of a task source or phase.
    #[non_exhaustive]
    Enqueue { job: u64, queue: &'static str, what: &'static str, site: Option<String>, cause: Option<u64> },
    /// The job starts. `why` is the rule that picked it, in words that may change between releases.
    #[non_exhaustive]
    Start { job: u64, why: &'static str },
    /// The job has ended.
    #[non_exhaustive]
    End { job: u64 },
    /// The job will never run.
    #[non_exhaustive]
    Cancel { job: u64 },
    /// Node's loop has entered a phase.
    #[non_exhaustive]
    Phase { name: &'static str },
    /// A page has taken a `step` of rendering: `style`, `layout` or `paint`. If `forced`, a read made it do so.
    #[non_exhaustive]
    Render { step: &'static str, forced: bool },
    /// The program has printed.
    #[non_exhaustive]
    Output { stream: Stream, text: String },
    /// Two million events have gone untaken. Until they are taken, only output is added.
    Full,
}

pub(crate) fn convert(events: Vec<trace::Event>, sources: &Sources) -> Vec<Event> {
    let event = |trace::Event { agent, time, what }| {
        let kind = match what {
            What::Enqueue { job, queue, cause, .. } => {
                let site = job.site.map(|site| sources.describe(site));
                EventKind::Enqueue { job: job.serial, queue: queue.name(), what: job.noun, site, cause }
            }
            What::Start { job, why } => EventKind::Start { job, why: why.in_words() },
            What::End { job } => EventKind::End { job },
            What::Cancel { job } => EventKind::Cancel { job },
            What::Phase(phase) => EventKind::Phase { name: phase.name() },
            What::Render { step, forced, .. } => EventKind::Render { step: step.name(), forced },
            What::Stdout(text) => EventKind::Output { stream: Stream::Stdout, text },
            What::Stderr(text) => EventKind::Output { stream: Stream::Stderr, text },
            What::Full => EventKind::Full,
            _ => return None,
        };
        Some(Event { time: Duration::from_micros(time.unsigned_abs()), thread: agent.0, kind })
    };
    events.into_iter().filter_map(event).collect()
}
