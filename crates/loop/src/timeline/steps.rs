//! What a program did and was told, in a run that keeps its order. From these a real runtime is made to repeat the run.

use super::{AgentId, Lane, Timeline};
use crate::{Job, Millis, Site, SlotKind};

#[derive(Clone, Debug)]
pub struct Step {
    pub agent: AgentId,
    pub at: Millis,
    /// How many of the run's deviations came before it.
    pub deviations: usize,
    pub act: Act,
}

#[derive(Clone, Debug)]
pub enum Act {
    /// Without `has_site`, no frame of the program was on the stack.
    Ask {
        job: Job,
        has_site: bool,
    },
    /// The job follows from the one with the serial `earlier`, with no code in between.
    Follow {
        job: Job,
        earlier: u64,
    },
    Expect {
        job: Job,
        kind: SlotKind,
        lane: Option<Lane>,
    },
    Start(Job),
    /// Clocks are in milliseconds.
    Read {
        reading: Reading,
        site: Site,
        value: f64,
    },
    /// A page's. The first is for the page itself. The response is left out for a file of its folder.
    Request {
        method: String,
        url: String,
        response: Option<Response>,
    },
    /// The name of a part of a page's input, and its arguments.
    Input(Vec<String>),
}

/// A status, headers and a body.
pub type Response = (u16, Vec<(String, String)>, String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reading {
    Date,
    Monotonic,
    Random,
}

impl Timeline {
    pub fn note_step(&mut self, act: impl FnOnce() -> Act) {
        if self.keeps_order() {
            let (agent, at, deviations) = (self.current, self.now().ms, self.chooser.deviations.len());
            self.steps.push(Step { agent, at, deviations, act: act() });
        }
    }
}
