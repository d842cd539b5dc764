//! The queue that a job is in, as a trace shows it.

use crate::browser::Source;
use crate::node::Phase;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Queue {
    Phase(Phase),
    Source(Source),
    Microtask,
    NextTick,
    Rejections,
    /// What Node runs outside its loop: the main script, `beforeExit` and `exit`.
    Process,
    /// Responses from outside hosts.
    Network,
    Atomics,
    Embedder,
    /// V8's threads, which compile modules.
    WebAssembly,
}

impl Queue {
    pub fn name(self) -> &'static str {
        match self {
            Queue::Phase(phase) => phase.name(),
            Queue::Source(source) => source.name(),
            Queue::Microtask => "microtask",
            Queue::NextTick => "nextTick",
            Queue::Rejections => "rejections",
            Queue::Process => "process",
            Queue::Network => "network",
            Queue::Atomics => "atomics",
            Queue::WebAssembly => "webassembly",
            Queue::Embedder => "embedder",
        }
    }
}

impl From<Phase> for Queue {
    fn from(phase: Phase) -> Queue {
        Queue::Phase(phase)
    }
}

impl From<Source> for Queue {
    fn from(source: Source) -> Queue {
        Queue::Source(source)
    }
}
