//! One run of a program: everything that its agents share.

mod heaps;
mod limits;
mod output;
mod program;
mod sources;

use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use everytick_engine::fiber::Fiber;
use everytick_loop::{AgentId, ArrivalId, Record, Setup, Site, Timeline, Turn};
use everytick_world::Files;
pub use heaps::Heaps;
pub(crate) use limits::Progress;
pub use limits::{Limit, Limits, Until};
pub(crate) use output::MOST_CAPTURED;
use output::Output;
pub use output::{Sink, Stream};
pub use program::{DEFAULT_EPOCH, Entry, Program, Scripts};
use rustc_hash::FxHashMap;
pub use sources::Sources;

use crate::State;
use crate::agent::mail::Errand;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    /// A limit was reached, at this place if there is one.
    CutOff(Limit, Option<Site>),
    /// Ticks or microtasks, queued at this place, never let the loop go on.
    Starved(Option<Site>),
    /// The run could not be done. The text names the cause and the fix.
    Failed(String),
}

/// What a run has to say beside the program's own output.
#[derive(Debug, Default)]
pub struct Remarks {
    /// The first line of each uncaught error.
    pub errors: Vec<String>,
    /// What the program tried to use and everytick lacks.
    pub unsupported: Vec<String>,
    pub notices: Vec<String>,
}

impl Remarks {
    pub(crate) fn lacks(&mut self, remark: String) {
        if !self.unsupported.contains(&remark) {
            self.unsupported.push(remark);
        }
    }
}

pub struct Execution {
    pub program: Arc<Program>,
    pub sources: RefCell<Sources>,
    pub remarks: RefCell<Remarks>,
    pub(crate) timeline: RefCell<Timeline>,
    pub(crate) files: RefCell<Files>,
    pub(crate) heaps: Rc<Heaps>,
    pub(crate) output: RefCell<Output>,
    pub(crate) ending: RefCell<Option<Ending>>,
    pub(crate) workers: RefCell<Vec<(AgentId, Fiber)>>,
    pub(crate) shared_states: RefCell<FxHashMap<TypeId, State>>,
    /// What agents will do when something arrives for them.
    pub(crate) under_way: RefCell<FxHashMap<ArrivalId, Errand>>,
    /// A turn that one agent drew for another.
    pub(crate) handoff: Cell<Option<Turn>>,
}

/// A finished run.
pub struct Run {
    pub ending: Ending,
    /// Empty if the output went to a sink.
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub remarks: Remarks,
    pub record: Record,
    pub sources: Sources,
    pub files: Files,
}

impl Run {
    /// How the run ended, in words.
    pub fn describe_ending(&self) -> String {
        let at = |site: &Option<Site>, lead| {
            site.map(|site| format!("{lead} {}", self.sources.describe(site))).unwrap_or_default()
        };
        match &self.ending {
            Ending::Exited(code) => format!("exit code {code}"),
            Ending::CutOff(limit, site) => format!("cut off{}: {limit}", at(site, " at")),
            Ending::Starved(site) => format!(
                "the loop is starved: ticks or microtasks{} keep queueing more, so no timer, I/O or frame gets a turn. \
                 Let the loop in with a timeout, or raise --max-microtasks.",
                at(site, " from")
            ),
            Ending::Failed(problem) => problem.clone(),
        }
    }
}

impl Execution {
    /// Makes one run. `host` runs the main agent.
    pub fn run(
        program: &Arc<Program>,
        heaps: &Rc<Heaps>,
        setup: Setup,
        sink: Option<Sink>,
        host: impl FnOnce(&Rc<Execution>),
    ) -> Run {
        let execution = Rc::new(Execution {
            program: program.clone(),
            sources: RefCell::new(Sources::new(&program.cwd)),
            remarks: RefCell::default(),
            timeline: RefCell::new(Timeline::new(setup)),
            files: RefCell::new(Files::new(program.disk.clone(), program.cwd.clone())),
            heaps: heaps.clone(),
            output: RefCell::new(Output { sink, ..Output::default() }),
            ending: RefCell::default(),
            workers: RefCell::default(),
            shared_states: RefCell::default(),
            under_way: RefCell::default(),
            handoff: Cell::default(),
        });
        host(&execution);
        execution.end(Ending::Exited(0));
        execution.reap_workers();
        let Ok(execution) = Rc::try_unwrap(execution) else { unreachable!("every agent has ended") };
        let Output { stdout, stderr, .. } = execution.output.into_inner();
        Run {
            ending: execution.ending.into_inner().unwrap_or(Ending::Exited(0)),
            stdout,
            stderr,
            remarks: execution.remarks.into_inner(),
            record: execution.timeline.into_inner().take_record(),
            sources: execution.sources.into_inner(),
            files: execution.files.into_inner(),
        }
    }

    /// The first ending counts.
    pub fn end(&self, ending: Ending) {
        self.ending.borrow_mut().get_or_insert(ending);
    }

    pub(crate) fn is_over_for(&self, agent: AgentId) -> bool {
        self.ending.borrow().is_some() || !self.timeline.borrow().is_living(agent)
    }

    /// Lets a worker run until it parks or ends.
    pub(crate) fn resume_worker(&self, agent: AgentId) {
        let index = self.workers.borrow().iter().position(|(id, _)| *id == agent);
        let Some((_, mut fiber)) = index.map(|index| self.workers.borrow_mut().remove(index)) else { return };
        if !fiber.resume() {
            self.workers.borrow_mut().push((agent, fiber));
        }
    }

    /// Lets each worker that has been ended unwind, which gives back its heap and its stack.
    pub(crate) fn reap_workers(&self) {
        let find_ended = || self.workers.borrow().iter().map(|(id, _)| *id).find(|&id| self.is_over_for(id));
        while let Some(agent) = find_ended() {
            self.resume_worker(agent);
        }
    }
}
