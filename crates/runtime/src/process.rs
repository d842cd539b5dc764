//! A process: what a main agent shares with its workers, and would not share with another program of the run.

use std::cell::RefCell;
use std::sync::Arc;

use everytick_engine::{Context, Thrown};

use crate::run::Output;
use crate::{Config, Ending, Sink, State, agent};

/// A run has one process. Its working folder, descriptors and umask are the `process` of the run's
/// [`Overlay`](everytick_world::Overlay).
pub struct Process {
    config: Arc<Config>,
    /// Its standard streams, and what a host adds with [`State::of_process`], such as the thread pool.
    pub(crate) states: RefCell<Vec<State>>,
}

impl Process {
    pub(crate) fn new(config: Arc<Config>, sink: Option<Sink>) -> Process {
        let process = Process { config, states: RefCell::default() };
        State::of_process(&process, || Output { sink, ..Output::default() });
        process
    }

    /// The variables that it was started with.
    pub fn environment(&self) -> &[(String, String)] {
        &self.config.environment
    }

    /// Ends the process of the running agent, and with it the run.
    pub fn exit(cx: Context<'_>, code: i32) -> Thrown {
        agent::end(cx, Ending::Exited(code))
    }

    pub(crate) fn with_output<T>(&self, action: impl FnOnce(&mut Output) -> T) -> T {
        action(&mut State::find(&self.states.borrow()).expect("a process is made with its output"))
    }
}
