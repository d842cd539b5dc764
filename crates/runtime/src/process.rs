//! A process: what a main agent shares with its workers, and does not share with another program of the run.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use everytick_engine::{Context, Thrown};
use everytick_loop::Micros;

use crate::run::Output;
use crate::{Agent, Config, Ending, Sink, State, agent};

/// Its working folder, descriptors and umask are in the run's [`Overlay`](everytick_world::Overlay), under its number.
pub struct Process {
    /// 0 for the process that the run starts with. Only a simulated run has others.
    pub number: u32,
    /// It has the entry, the arguments and the environment that the process was started with.
    pub config: Arc<Config>,
    pub started: Micros,
    /// What a host adds with [`State::of_process`], such as the thread pool. The first also has the run's output.
    pub(crate) states: RefCell<Vec<State>>,
}

impl Process {
    pub(crate) fn first(config: Arc<Config>, sink: Option<Sink>) -> Process {
        let process = Process { number: 0, config, started: 0, states: RefCell::default() };
        State::of_process(&process, || Output { sink, ..Output::default() });
        process
    }

    /// The process of the running agent.
    pub fn of(cx: Context<'_>) -> Rc<Process> {
        cx.state::<Agent>().process.clone()
    }

    /// Ends the first process, and with it the run.
    pub fn exit(cx: Context<'_>, code: i32) -> Thrown {
        agent::end(cx, Ending::Exited(code))
    }

    /// Lends state that a host has added with [`State::of_process`], to an agent that may belong to another process.
    pub fn with_state<S: 'static, T>(&self, action: impl FnOnce(&mut S) -> T) -> T {
        action(&mut State::find(&self.states.borrow()).expect("the process is made with this state"))
    }

    pub(crate) fn with_output<T>(&self, action: impl FnOnce(&mut Output) -> T) -> T {
        self.with_state(action)
    }
}
