//! What a run did, step by step. Recording it changes nothing about the run.

use crate::node::Phase;
use crate::{AgentId, Job, Micros, Millis, Queue, Reason, Site};

/// From here on a trace keeps only output and notes, so that an endless run cannot fill the memory.
pub const MOST_EVENTS: usize = 2_000_000;
/// As in the Long Tasks standard.
pub const LONG_TASK: Millis = 50;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub agent: AgentId,
    pub time: Micros,
    pub what: What,
}

/// Jobs are named by their serial numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum What {
    Enqueue {
        job: Job,
        queue: Queue,
        cause: Option<u64>,
        /// No code of the program asked for this tick or microtask, so it has the site of its cause.
        inherits_site: bool,
    },
    /// The job is in no queue yet: it waits for something to arrive at `agent`, or `until` a time.
    Wait {
        job: u64,
        agent: AgentId,
        until: Option<Micros>,
        /// Of a timer in Node, which has a list for each.
        duration: Option<u32>,
    },
    /// The wait ended `at` this time, which lies in the past if the agent was busy.
    Ready {
        job: u64,
        at: Micros,
    },
    /// `why` is the rule that chose the job.
    Start {
        job: u64,
        why: Reason,
    },
    End {
        job: u64,
    },
    Cancel {
        job: u64,
    },
    /// The loop has no job to run. It sleeps, unless a timer is due or something has arrived.
    Sleep,
    /// Node's loop entered a phase.
    Phase(Phase),
    /// If `forced`, the step was taken for a read at `site`, and not for a frame.
    Render {
        step: RenderStep,
        forced: bool,
        site: Option<Site>,
    },
    /// Defines a stack: a call that has come to `site`, on top of the stack `caller`. Stacks count up from 0.
    Stack {
        caller: Option<u32>,
        name: String,
        code: Code,
        site: Site,
    },
    /// The statement at the top of this stack is about to run.
    Statement(u32),
    /// The running job goes on, but no more of its statements are shown.
    MoreStatements,
    /// The page's markup has changed: the `removed` UTF-16 units `from` this one gave way to the `inserted`.
    Dom {
        from: u32,
        removed: u32,
        inserted: String,
    },
    Stdout(String),
    Stderr(String),
    Note(Note, Option<Site>),
    /// [`MOST_EVENTS`] has been reached.
    Full,
}

impl What {
    pub fn site_mut(&mut self) -> Option<&mut Site> {
        match self {
            What::Enqueue { job: Job { site, .. }, .. } | What::Render { site, .. } | What::Note(_, site) => {
                site.as_mut()
            }
            What::Stack { site, .. } => Some(site),
            _ => None,
        }
    }
}

/// What a call on a stack runs: a function, or the top level of a script or of an ES module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Function,
    Script,
    Module,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RenderStep {
    Style,
    Layout,
    Paint,
}

impl RenderStep {
    pub fn name(self) -> &'static str {
        ["style", "layout", "paint"][self as usize]
    }
}

/// What is worth pointing out, and no other event shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    ClampedTimer {
        asked: Millis,
        given: Millis,
    },
    OverflowedTimer {
        asked: String,
        given: Millis,
    },
    UnhandledRejection,
    /// This agent is the main thread of a child process.
    ChildStarts,
    /// The first line of an error that nothing caught.
    Uncaught(String),
    /// The page has loaded. A scenario's input counts its waits from here.
    Loaded,
    /// The job is a part of this step of a scenario's input. Steps count from 0.
    Input {
        job: u64,
        step: usize,
    },
    /// The running task was here when it had worked for [`LONG_TASK`].
    Busy,
    /// The run reached a limit while this task, or a tick or microtask that follows it, was here.
    CutOff {
        task: u64,
    },
    /// At the end of a run in Node: this would have kept the process alive.
    KeepsAlive(&'static str),
}
