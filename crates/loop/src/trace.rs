//! What a run did, step by step. Recording it changes nothing about the run.

use crate::{AgentId, Job, Micros};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub agent: AgentId,
    pub time: Micros,
    pub what: What,
}

/// Jobs are named by their serial numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum What {
    /// `queue` is `microtask`, `nextTick`, or the name of a task source or phase.
    Enqueue {
        job: Job,
        queue: &'static str,
        cause: Option<u64>,
    },
    /// `why` is the rule that picked the job.
    Start {
        job: u64,
        why: &'static str,
    },
    End {
        job: u64,
    },
    Cancel {
        job: u64,
    },
    /// Node's loop entered a phase.
    Phase(&'static str),
    /// A page recalculated its `style`, its `layout`, or would `paint`. If `forced`, a script's read made it do so.
    Render {
        step: &'static str,
        forced: bool,
    },
    Stdout(String),
    Stderr(String),
}
