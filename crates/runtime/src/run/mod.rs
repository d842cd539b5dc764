//! One run of a program: its timeline, its files and how it ends.

mod output;
mod sources;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use everytick_engine::Context;
use everytick_engine::fiber::Fiber;
use everytick_loop::{AgentId, Clock, Record, Setup, Site, Timeline, Turn};
use everytick_world::har::{Recorder, UsedEntries};
use everytick_world::real::{Reactor, RealFiles};
use everytick_world::{Errno, Files, Loopback, Network, Overlay, Stopwatch};
pub(crate) use output::Output;
pub use output::{Sink, Stream};
pub(crate) use sources::LazySourceMap;
pub use sources::{ProgramMaps, ShownFiles, Sources, decode_source_map};

use crate::agent::statements::StatementTrace;
use crate::config::Progress;
use crate::embedding::Stepper;
use crate::pending::PendingTable;
use crate::{Agent, Config, Heaps, Limit, Process, Selection, State, World};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    /// A limit was reached, at this place if there is one.
    CutOff(Limit, Option<Site>),
    /// Ticks or microtasks, queued at this place, never let the loop go on.
    Starved(Option<Site>),
    /// The main thread waits at this place for a notification that nothing is left to send.
    Deadlocked(Option<Site>),
    /// The run could not be done. The text names the cause and the fix.
    Failed(String),
}

impl Ending {
    pub fn of_failed_recording(error: std::io::Error) -> Ending {
        Ending::Failed(format!("the recording could not be written: {error}. Give --record-har another file."))
    }
}

/// What a run has to say beside the program's own output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnostics {
    /// The first line of each uncaught error.
    pub errors: Vec<String>,
    /// What the program tried to use and everytick lacks, and what else keeps the run from counting as a pass.
    pub unsupported: Vec<String>,
    pub notices: Vec<String>,
    /// The program would have waited for ever.
    pub has_stalled: bool,
    /// A step of a page's scenario never became possible. The run could not be done, but another order may get through.
    pub has_failed_step: bool,
    /// A test has outlasted its runner's timeout, and was let off for the delays that the search had added.
    pub has_overrun: bool,
    /// The addresses on this machine that refused a connection, and at which the program had never listened.
    pub absent_services: Vec<String>,
    /// The ports that the program has listened on, of those that it has named itself.
    pub fixed_ports: BTreeSet<u16>,
    /// Why the chosen test does not count, such as "skipped".
    pub left_out: Option<&'static str>,
    pub starving: Starving,
}

/// What was still being queued once the loop counted as starved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Starving {
    pub ticks: bool,
    pub microtasks: bool,
}

impl Starving {
    pub fn in_words(self) -> &'static str {
        match (self.ticks, self.microtasks) {
            (true, true) => "ticks and microtasks",
            (true, false) => "ticks",
            (false, _) => "microtasks",
        }
    }
}

impl Diagnostics {
    pub fn note_absent_service(&mut self, address: String) {
        if !self.absent_services.contains(&address) {
            self.absent_services.push(address);
        }
    }

    pub fn note_unsupported(&mut self, lack: String) {
        if !self.unsupported.contains(&lack) {
            self.unsupported.push(lack);
        }
    }
}

/// A run dereferences to its [`RunState`].
pub struct Run {
    pub config: Arc<Config>,
    /// The first, whose end is the run's.
    pub process: Rc<Process>,
    pub selection: OnceCell<Selection>,
    initial: RunState,
    /// Takes the place of `initial` if the run goes on from a snapshot.
    restored: OnceCell<RunState>,
    /// See [`State::of_run`].
    pub(crate) states: RefCell<Vec<State>>,
    pub(crate) timeline: RefCell<Timeline>,
    pub(crate) statement_trace: RefCell<StatementTrace>,
    pub(crate) heaps: Rc<Heaps>,
    pub(crate) ending: RefCell<Option<Ending>>,
    pub(crate) workers: RefCell<Vec<(AgentId, Fiber)>>,
    /// The states that the main agent has ended with, if a harness wants them.
    pub(crate) last_states: RefCell<Vec<State>>,
    /// A turn that one agent took from the timeline, and that belongs to another.
    pub(crate) handoff: Cell<Option<Turn>>,
    /// In a real run, where each thread has a `Run` of its own.
    pub(crate) reactor: Option<RefCell<Reactor>>,
    /// Set if an embedder takes the run step by step.
    pub(crate) stepper: OnceCell<Rc<Stepper>>,
    stopwatch: OnceCell<Stopwatch>,
}

/// The part of a run that a snapshot copies, beside its timeline and its [`State`]s.
#[derive(Clone)]
pub struct RunState {
    pub sources: RefCell<Sources>,
    pub diagnostics: RefCell<Diagnostics>,
    /// The run ends in this way once it has had this many tasks.
    pub planned_ending: RefCell<Option<(u64, Ending)>>,
    /// The entries of the recording that have answered a request.
    pub replayed: RefCell<UsedEntries>,
    pub(crate) files: RefCell<Files>,
    pub(crate) pending: RefCell<PendingTable>,
}

impl std::ops::Deref for Run {
    type Target = RunState;

    fn deref(&self) -> &RunState {
        self.restored.get().unwrap_or(&self.initial)
    }
}

/// A finished run.
pub struct RunResult {
    pub ending: Ending,
    /// Empty if the output went to a sink.
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub diagnostics: Diagnostics,
    pub record: Record,
    pub sources: Sources,
    pub files: Files,
    /// Empty unless the run had a harness.
    pub states: Vec<State>,
}

impl RunResult {
    /// How the run ended, in words.
    pub fn describe_ending(&self) -> String {
        let at = |site: &Option<Site>, lead| {
            site.map(|site| format!("{lead} {}", self.sources.describe(site))).unwrap_or_default()
        };
        match &self.ending {
            Ending::Exited(code) => format!("exit code {code}"),
            Ending::CutOff(limit, site) => {
                let advice = limit.advice().map(|advice| format!(" {advice}"));
                format!("cut off{}: {}.{}", at(site, " at"), limit.cause(), advice.unwrap_or_default())
            }
            Ending::Starved(site) => format!(
                "the loop is starved: {}{} keep queueing more, so no timer, I/O or frame gets a turn. \
                 Let the loop in with a timeout, or raise --max-microtasks.",
                self.diagnostics.starving.in_words(),
                at(site, " from")
            ),
            Ending::Deadlocked(site) => format!(
                "deadlock: the main thread is blocked in Atomics.wait{}, and no other thread can ever notify it. \
                 Store a new value before each notify, or give the wait a timeout.",
                at(site, " at")
            ),
            Ending::Failed(problem) => problem.clone(),
        }
    }
}

impl Run {
    /// The run of the running agent.
    pub fn of(cx: Context<'_>) -> Rc<Run> {
        cx.state::<Agent>().run.clone()
    }

    /// Makes one run. `start` runs the main agent.
    pub fn perform(
        config: &Arc<Config>,
        heaps: &Rc<Heaps>,
        setup: Setup,
        sink: Option<Sink>,
        start: impl FnOnce(&Rc<Run>),
    ) -> RunResult {
        let (clock, reactor): (Option<Clock>, _) = match *config.world {
            World::Simulated { .. } => (None, None),
            World::Real { stopwatch, .. } => {
                (Some(Box::new(move || stopwatch.elapsed().as_micros() as i64)), Some(Reactor::new()))
            }
        };
        let files = match clock.is_some() && !config.denied.disk {
            true => Files::Real(RealFiles::default()),
            false => {
                let overlay = Overlay::new(config.disk.clone(), config.cwd.clone());
                Files::Simulated(Box::new(overlay.starting_at(config.epoch as f64)))
            }
        };
        let failure = reactor.as_ref().and_then(|reactor| reactor.as_ref().err().copied());
        let (sources, files) = (RefCell::new(Sources::new(&config.cwd, config.disk.clone())), RefCell::new(files));
        let (diagnostics, planned_ending, replayed, pending) = Default::default();
        let run = Rc::new(Run {
            config: config.clone(),
            process: Rc::new(Process::first(config.clone(), sink)),
            selection: OnceCell::new(),
            initial: RunState { sources, diagnostics, planned_ending, replayed, files, pending },
            restored: OnceCell::new(),
            states: RefCell::default(),
            statement_trace: RefCell::new(StatementTrace::new(if setup.trace { setup.statements } else { 0 })),
            timeline: RefCell::new(Timeline::new(Setup { clock, ..setup })),
            heaps: heaps.clone(),
            ending: RefCell::default(),
            workers: RefCell::default(),
            last_states: RefCell::default(),
            handoff: Cell::default(),
            reactor: reactor.and_then(Result::ok).map(RefCell::new),
            stepper: OnceCell::new(),
            stopwatch: OnceCell::new(),
        });
        match failure {
            Some(errno) => run.end_for_want_of_a_loop(errno),
            None => start(&run),
        }
        run.end(Ending::Exited(0));
        run.reap_workers();
        let output = run.process.with_output(std::mem::take);
        output.end_trace(&mut run.timeline.borrow_mut());
        let Ok(run) = Rc::try_unwrap(run) else { unreachable!("every agent has ended") };
        let ending = run.finish_recording().or(run.ending.take()).unwrap_or(Ending::Exited(0));
        let Output { stdout, stderr, .. } = output;
        let state = run.restored.into_inner().unwrap_or(run.initial);
        let mut result = RunResult {
            ending,
            stdout,
            stderr,
            diagnostics: state.diagnostics.into_inner(),
            record: run.timeline.into_inner().take_record(),
            sources: state.sources.into_inner(),
            files: state.files.into_inner(),
            states: run.last_states.into_inner(),
        };
        if let Some(harness) = &config.harness {
            harness.conclude(&mut result, run.selection.get());
        }
        result
    }

    pub(crate) fn restore(&self, state: RunState) {
        assert!(self.restored.set(state).is_ok(), "a run is restored only before it begins");
    }

    /// Gives an ending if the recording could not be written.
    fn finish_recording(&self) -> Option<Ending> {
        let notice = self.config.world.recorder().map(Recorder::finish)?;
        notice.map(|notice| self.diagnostics.borrow_mut().notices.extend(notice)).err().map(Ending::of_failed_recording)
    }

    /// Reports progress, and gives the limit on real time if it is reached. Most runs have neither, and read no clock.
    pub(crate) fn check_real_time(&self, time: &Timeline) -> Option<Limit> {
        let Config { limits, on_progress, .. } = &*self.config;
        if limits.real_time.is_none() && on_progress.is_none() {
            return None;
        }
        let real_time = self.stopwatch.get_or_init(Stopwatch::start).elapsed();
        if let Some(report) = on_progress {
            report(Progress { real_time, now: time.now().ms, tasks: time.tasks() });
        }
        limits.real_time.filter(|&most| real_time >= most).map(Limit::RealTime)
    }

    pub(crate) fn planned_ending(&self, tasks: u64) -> Option<Ending> {
        self.planned_ending.borrow().as_ref().filter(|(last, _)| tasks >= *last).map(|(_, ending)| ending.clone())
    }

    /// Whether a run with these states would serve other selections too.
    pub(crate) fn is_ahead_of_its_selection(&self, states: &[State]) -> bool {
        let harness = self.config.harness.as_ref().zip(self.selection.get());
        harness.is_some_and(|(harness, selection)| harness.is_ahead(states, selection))
    }

    pub fn is_real(&self) -> bool {
        self.reactor.is_some()
    }

    /// A network of this run's world, with no sockets yet.
    pub fn new_network(&self) -> Network {
        let real = self.reactor.as_ref().map(|reactor| reactor.borrow().network());
        let real = real.and_then(|network| network.map_err(|errno| self.end_for_want_of_a_loop(errno)).ok());
        let Some(mut real) = real else { return Network::Simulated(Loopback::new()) };
        real.is_denied = self.config.denied.network;
        Network::Real(real)
    }

    fn end_for_want_of_a_loop(&self, errno: Errno) {
        self.end(Ending::Failed(format!("a loop could not start: {errno}. Check `ulimit -n`.")));
    }

    pub fn is_stepped(&self) -> bool {
        self.stepper.get().is_some()
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending.borrow().clone()
    }

    /// The first ending counts.
    pub fn end(&self, ending: Ending) {
        self.ending.borrow_mut().get_or_insert(ending);
    }

    pub(crate) fn is_over_for(&self, agent: AgentId) -> bool {
        self.ending.borrow().is_some() || !self.timeline.borrow().is_alive(agent)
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
            self.select_process(0);
        }
    }

    /// Simulated system calls are made by this process from now on.
    pub(crate) fn select_process(&self, number: u32) {
        if let Some(overlay) = self.files.borrow_mut().overlay() {
            overlay.select_process(number);
        }
    }
}
