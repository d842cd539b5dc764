//! One thread of JavaScript, the main one or a worker, and what the engine asks of it.

mod atomics;
pub mod checkpoints;
pub mod clock;
pub mod costs;
pub mod errors;
pub mod gate;
pub mod mail;
pub mod real;
pub mod rejections;
mod state;
pub mod turns;
pub mod watching;
pub mod workers;

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::rc::Rc;

use everytick_engine::{
    Bundle, Context, EngineError, Host, JobKind, Location, NativeModule, Realm, Result, ScriptId, SharedCell, Thrown,
    Value, Wait, WaitOutcome,
};
use everytick_loop::{AgentId, Arrival, Id, Job, Micros, Queue, Site, Timeline};
use everytick_world::Files;
use everytick_world::real::Readiness;
use rustc_hash::FxHashMap;

use self::mail::Address;
pub use self::state::{Keep, State};
use crate::local_time::{self, LocalZone, ZoneVariable};
use crate::{Ending, Execution, Limit};

pub type NativeTask = fn(Context<'_>, u32) -> Result<()>;

/// What makes an agent Node's, a page's or a worker's.
pub struct AgentKind {
    pub scripts: Bundle,
    pub natives: &'static [NativeModule],
    /// The built-in file that defines the globals.
    pub boot: &'static str,
    /// Runs the program and the loop.
    pub main: fn(Context<'_>) -> Result<()>,
    /// Takes in something that has arrived. It must run no JavaScript: the agent may be in the middle of a callback.
    pub on_arrival: fn(Context<'_>, Arrival),
    /// The same for news of a real socket.
    pub on_readiness: fn(Context<'_>, Readiness),
    /// Whether a real run ends once no agent has anything to do. If not, it waits for the outside.
    pub ends_when_quiet: bool,
    /// Whether microtasks run as soon as no user code is on the stack, as in a browser.
    pub checkpoints_on_empty_stack: bool,
    /// Whether `Atomics.wait` is allowed.
    pub may_block: bool,
    /// Queues a task of the engine's own, which calls the function with the number.
    pub queue_task: fn(Context<'_>, Job, NativeTask, u32),
    /// Begins or ends a wait for something that the loop knows nothing of, and must stay alive for.
    pub keep_alive: fn(Context<'_>, bool),
    /// What to do about a global or a method of this name that was missing.
    pub advice: fn(&str) -> Option<String>,
    /// Tells a trace what has changed since it was last told, such as the DOM.
    pub trace_changes: fn(Context<'_>),
    /// The same once the agent's work is over. It must run no JavaScript.
    pub trace_end: fn(Context<'_>),
    /// The main agent's run is over. No script can run.
    pub on_end: fn(Context<'_>),
}

pub struct Agent {
    pub execution: Rc<Execution>,
    pub id: AgentId,
    address: Address,
    /// When the agent was made. Its `performance.now()` counts from there.
    pub time_origin: Micros,
    kind: &'static AgentKind,
    files: FxHashMap<ScriptId, u32>,
    random: Id,
    gate: gate::Gate,
    meter: clock::Meter,
    rejections: Vec<rejections::Note>,
    waits: atomics::Waits,
    /// Running out of memory ends only this agent.
    has_own_memory_limit: bool,
    /// In a real run, unless only another thread or the outside can wake it.
    activity: Option<mail::Activity>,
    /// How many more of the running job's statements a trace shows.
    statements_left: u32,
    is_unwatched: bool,
    /// Set while the run may leave checkpoints.
    trail: Option<checkpoints::Trail>,
}

impl Agent {
    /// Runs the main agent to its end.
    pub fn run(execution: &Rc<Execution>, id: AgentId, kind: &'static AgentKind, mut states: Vec<State>) {
        let zone = execution.program.environment.iter().find(|(name, _)| name == "TZ").map(|(_, value)| value.clone());
        states.push(State::plain(ZoneVariable(zone)));
        Agent::run_as(execution, id, Address::first(id), 0, kind, states);
    }

    fn run_as(
        execution: &Rc<Execution>,
        id: AgentId,
        address: Address,
        time_origin: Micros,
        kind: &'static AgentKind,
        mut states: Vec<State>,
    ) {
        states.extend([
            State::new(crate::encoding::Decoders::default()),
            State::new(crate::outside::Exchanges::default()),
            State::new(crate::embedding::Calls::default()),
            State::plain(LocalZone::default()),
        ]);
        let activity = execution.reactor.as_ref().map(|reactor| address.attend(reactor.borrow().waker()));
        let program = &execution.program;
        let random = Id(program.seed).with(address.number().into());
        let is_worker = address.number() != 0;
        let (files, gate, meter, rejections, waits) = Default::default();
        let agent = Agent {
            execution: execution.clone(),
            id,
            address,
            time_origin,
            kind,
            files,
            random,
            gate,
            meter,
            rejections,
            waits,
            has_own_memory_limit: false,
            activity,
            statements_left: 0,
            is_unwatched: false,
            trail: None,
        };
        let mut host = AgentHost { execution: execution.clone(), agent: RefCell::new(agent), states };
        let mut heap = match execution.heaps.take(kind, is_worker, program.limits.memory, &host) {
            Ok(heap) => heap,
            Err(problem) => return execution.end(Ending::Failed(problem)),
        };
        if let Err(problem) = heap.engine.limit_stack(program.limits.stack) {
            return execution.end(Ending::Failed(problem.to_string()));
        }
        let go_on = if is_worker { None } else { checkpoints::join(&mut heap, &mut host) };
        if go_on.is_none() {
            heap.rewind();
        }
        let loaded = heap.engine.enter(&host, |cx| {
            let result = go_on.map_or_else(|| begin(cx, kind), |go_on| go_on(cx));
            if !is_worker && cx.state::<Timeline>().is_tracing() {
                (kind.trace_end)(cx);
            }
            if is_worker {
                workers::leave(cx);
            } else {
                (kind.on_end)(cx);
            }
            if cx.was_refused_memory() {
                execution.end(Ending::Failed(EngineError::MemoryRefused.to_string()));
            } else if cx.out_of_memory() && !cx.state::<Agent>().has_own_memory_limit {
                execution.end(Ending::CutOff(Limit::Memory(program.limits.memory), None));
            } else if result.is_err() && !cx.is_terminated() {
                let error = cx.catch().to_text().unwrap_or_default();
                execution.end(Ending::Failed(format!("internal error, which is a fault of everytick: {error}")));
            }
            execution.heaps.are_reused().then(|| cx.loaded_builtins())
        });
        heap.loaded = loaded.unwrap_or_default();
        host.agent.into_inner().trail.into_iter().for_each(|trail| heap.checkpoints.take_back(trail));
        execution.heaps.give_back(heap);
    }

    pub(crate) fn is_main(&self) -> bool {
        self.address.number() == 0
    }

    /// Seeded in a simulated run, and fit for keys in a real one.
    pub(crate) fn fill_random(&mut self, bytes: &mut [u8]) {
        if self.execution.is_real() {
            return everytick_world::real::fill_random(bytes);
        }
        for chunk in bytes.chunks_mut(8) {
            self.random = self.random.with(0);
            chunk.copy_from_slice(&self.random.0.to_le_bytes()[..chunk.len()]);
        }
    }
}

fn begin(cx: Context<'_>, kind: &AgentKind) -> Result<()> {
    cx.seed_random(cx.state::<Agent>().random.0);
    cx.observe_jobs(cx.state::<Timeline>().is_tracing());
    if cx.state::<Agent>().is_main() {
        crate::embedding::install_functions(cx)?;
    }
    (kind.main)(cx)
}

pub fn execution(cx: Context<'_>) -> Rc<Execution> {
    cx.state::<Agent>().execution.clone()
}

pub fn is_real(cx: Context<'_>) -> bool {
    cx.state::<Timeline>().is_real()
}

/// Ends the whole run.
pub fn end(cx: Context<'_>, ending: Ending) -> Thrown {
    execution(cx).end(ending);
    cx.terminate()
}

/// Where the user's code is now.
pub fn site(cx: Context<'_>) -> Option<Site> {
    cx.user_location().map(|location| site_of(cx, location))
}

fn site_of(cx: Context<'_>, Location { script, line, column }: Location) -> Site {
    let Agent { files, execution, .. } = &mut *cx.state::<Agent>();
    let file = *files.entry(script).or_insert_with(|| execution.sources.borrow_mut().index_of(cx.script_name(script)));
    // The engine has no position for a loop with an empty body at the very start.
    Site { file, line: line.max(1), column }
}

/// Names a job that the running code asks for.
pub fn new_job(cx: Context<'_>, queue: impl Into<Queue>, noun: &'static str) -> Job {
    let site = site(cx);
    cx.state::<Timeline>().new_job(queue, noun, site)
}

/// Queues a task that no loop has a rule of its own for.
pub(crate) fn queue_task(cx: Context<'_>, job: Job, function: NativeTask, argument: u32) {
    let queue = cx.state::<Agent>().kind.queue_task;
    queue(cx, job, function, argument);
}

pub(crate) fn keep_alive(cx: Context<'_>, begins: bool) {
    let keep_alive = cx.state::<Agent>().kind.keep_alive;
    keep_alive(cx, begins);
}

struct AgentHost {
    execution: Rc<Execution>,
    agent: RefCell<Agent>,
    states: Vec<State>,
}

impl Host for AgentHost {
    fn realm_state(&self, id: TypeId, realm: Realm) -> Option<&dyn Any> {
        if id == TypeId::of::<Timeline>() {
            Some(&self.execution.timeline)
        } else if id == TypeId::of::<Agent>() {
            Some(&self.agent)
        } else if id == TypeId::of::<Files>() {
            Some(&self.execution.files)
        } else {
            self.states.iter().find(|state| state.id == id).map(|state| state.of_realm(realm))
        }
    }

    fn fuel_spent(&self, cx: Context<'_>) {
        clock::charge_fuel(cx);
    }

    fn date_now(&self, cx: Context<'_>) -> f64 {
        (self.execution.program.epoch + clock::read(cx) / 1000) as f64
    }

    fn local_offset(&self, cx: Context<'_>, time: i64, is_local: bool) -> i32 {
        local_time::offset(cx, time, is_local)
    }

    fn time_zone_name(&self, cx: Context<'_>, time: i64) -> String {
        local_time::zone_name(cx, time)
    }

    fn promise_rejection<'js>(&self, cx: Context<'js>, promise: &Value<'js>, reason: &Value<'js>, handled: bool) {
        rejections::note(cx, promise, reason, handled);
    }

    fn reaction_registered(&self, cx: Context<'_>) -> u32 {
        gate::note_reaction(cx)
    }

    fn job_queued(&self, cx: Context<'_>, kind: JobKind, registered: Option<u32>) {
        gate::note_microtask(cx, kind, registered);
    }

    fn shared_access(&self, cx: Context<'_>, offset: usize, value: u64) {
        clock::charge_shared_access(cx, offset, value);
    }

    fn wait<'js>(&self, cx: Context<'js>, wait: Wait<'js>) -> Result<WaitOutcome> {
        atomics::wait(cx, wait)
    }

    fn notify(&self, cx: Context<'_>, cell: &SharedCell, count: u32) -> u32 {
        atomics::notify(cx, cell, count)
    }

    fn statement(&self, cx: Context<'_>) {
        watching::note_statement(cx);
    }
}
