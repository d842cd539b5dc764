//! One thread of JavaScript, the main one or a worker, and what the engine asks of it.

mod atomics;
pub mod clock;
pub mod costs;
pub mod errors;
pub mod gate;
pub mod messaging;
pub mod real;
pub mod rejections;
pub mod statements;
pub mod turns;
pub mod variations;
pub mod workers;

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::rc::Rc;

use everytick_engine::{
    Context, EngineError, JobKind, Location, Realm, Result, ScriptId, SharedCell, Thrown, Value, Wait, WaitOutcome,
};
use everytick_loop::{AgentId, Id, Job, Micros, Queue, Reading, Site, Timeline};
use everytick_world::Files;
use rustc_hash::FxHashMap;

use self::messaging::AgentHandle;
use crate::local_time::{self, LocalZone, ZoneVariable};
use crate::pending::PendingTable;
use crate::run::Output;
use crate::{Ending, Host, Limit, NativeTask, Process, Run, State, host, snapshot};

/// How deep a report looks for the calls that tell two jobs from one line apart.
const MOST_CALLERS: usize = 16;

pub struct Agent {
    pub run: Rc<Run>,
    pub process: Rc<Process>,
    pub id: AgentId,
    /// When the agent was made. Its `performance.now()` counts from there.
    pub time_origin: Micros,
    pub(crate) host: &'static dyn Host,
    pub(crate) state: AgentState,
    /// Running out of memory ends only this agent.
    has_own_memory_limit: bool,
    /// Held in a real run, except while only another thread or the outside can wake the agent.
    active_request: Option<messaging::ActiveRequest>,
    /// How many more of the running job's statements a trace shows.
    statements_left: u32,
    /// See [`statements::untraced`].
    is_untraced: bool,
    /// Set while the run may take snapshots.
    pub(crate) recorder: Option<snapshot::Recorder>,
}

/// The part of an agent that a snapshot copies.
#[derive(Clone)]
pub(crate) struct AgentState {
    pub handle: AgentHandle,
    /// The number that [`Site::file`] has for each script.
    files: FxHashMap<ScriptId, u32>,
    random: Id,
    gate: gate::Gate,
    timing: clock::TaskTiming,
    rejections: Vec<rejections::Rejection>,
    waits: atomics::Waits,
    variations: variations::Variations,
}

impl Agent {
    /// Runs the main agent to its end.
    pub fn run_main(run: &Rc<Run>, host: &'static dyn Host, mut states: Vec<State>) {
        states.push(zone_of(&run.process));
        states.extend(run.config.harness.iter().flat_map(|harness| (harness.builtins().states)()));
        Agent::run_as(run, run.process.clone(), AgentId::MAIN, AgentHandle::first(AgentId::MAIN), 0, host, states);
    }

    fn run_as(
        run: &Rc<Run>,
        process: Rc<Process>,
        id: AgentId,
        handle: AgentHandle,
        time_origin: Micros,
        host: &'static dyn Host,
        mut states: Vec<State>,
    ) {
        states.extend(host.builtins().iter().flat_map(|builtins| (builtins.states)()));
        states.extend([State::of_agent(crate::embedding::Calls::default()), State::of_agent(LocalZone::default())]);
        states.push(State::of_process(&run.process, Output::default));
        let active_request = run.reactor.as_ref().map(|reactor| handle.attach_to_thread(reactor.borrow().waker()));
        run.select_process(process.number);
        let config = &run.config;
        let random = Id(config.seed).with(handle.number().into());
        let is_worker = handle.number() != 0;
        let (files, gate, timing, rejections, waits, variations) = Default::default();
        let agent = Agent {
            run: run.clone(),
            process,
            id,
            time_origin,
            host,
            state: AgentState { handle, files, random, gate, timing, rejections, waits, variations },
            has_own_memory_limit: false,
            active_request,
            statements_left: 0,
            is_untraced: false,
            recorder: None,
        };
        let mut hooks = EngineHooks { run: run.clone(), agent: RefCell::new(agent), states };
        let mut heap = match run.heaps.take(host, config, is_worker, &hooks) {
            Ok(heap) => heap,
            Err(problem) => return run.end(Ending::Failed(problem)),
        };
        if let Err(problem) = heap.engine.limit_stack(config.limits.stack) {
            return run.end(Ending::Failed(problem.to_string()));
        }
        let continuation = if is_worker { None } else { snapshot::restore_latest(&mut heap, &mut hooks) };
        if continuation.is_none() {
            heap.rewind();
        }
        let loaded = heap.engine.enter(&hooks, |cx| {
            if continuation.is_some() {
                hooks.states.iter().for_each(|state| state.resume(cx));
            }
            let result = continuation.map_or_else(|| begin(cx), |continuation| continuation(cx));
            if cx.take_has_run_program() {
                cx.state::<Timeline>().note_effect();
            }
            if is_worker {
                workers::leave(cx)
            } else {
                host.on_end(cx)
            }
            if cx.was_refused_memory() {
                run.end(Ending::Failed(EngineError::MemoryRefused.to_string()));
            } else if cx.out_of_memory() && !cx.state::<Agent>().has_own_memory_limit {
                run.end(Ending::CutOff(Limit::Memory(config.limits.memory), None));
            } else if result.is_err() && !cx.is_terminated() {
                let error = cx.catch().to_text().unwrap_or_default();
                run.end(Ending::Failed(format!("internal error, which is a fault of everytick: {error}")));
            }
            run.heaps.are_reused().then(|| cx.loaded_builtins())
        });
        heap.loaded = loaded.unwrap_or_default();
        if let Some(recorder) = hooks.agent.into_inner().recorder {
            (heap.snapshots.all, heap.snapshots.spare) = (recorder.all, recorder.spare);
        }
        if !is_worker && config.harness.is_some() {
            run.last_states.replace(hooks.states);
        }
        run.heaps.give_back(heap);
    }

    pub fn is_main(&self) -> bool {
        self.state.handle.number() == 0
    }

    /// Seeded in a simulated run, and from the system in a real one.
    pub(crate) fn fill_random(&mut self, bytes: &mut [u8], salt: Option<u64>) {
        if self.run.is_real() {
            return everytick_world::real::fill_random(bytes);
        }
        for chunk in bytes.chunks_mut(8) {
            self.state.random = self.state.random.with(salt.unwrap_or(0));
            chunk.copy_from_slice(&self.state.random.0.to_le_bytes()[..chunk.len()]);
        }
    }
}

fn zone_of(process: &Process) -> State {
    let zone = process.config.environment.iter().find(|(name, _)| name == "TZ").map(|(_, value)| value.clone());
    State::of_agent(ZoneVariable(zone))
}

fn begin(cx: Context<'_>) -> Result<()> {
    cx.seed_random(cx.state::<Agent>().state.random.0);
    variations::begin(cx);
    cx.observe_jobs(cx.state::<Timeline>().is_tracing());
    if cx.state::<Agent>().is_main() {
        crate::embedding::install_functions(cx)?;
    }
    host(cx).main(cx)
}

pub fn is_real(cx: Context<'_>) -> bool {
    cx.state::<Timeline>().is_real()
}

/// Ends the whole run.
pub fn end(cx: Context<'_>, ending: Ending) -> Thrown {
    Run::of(cx).end(ending);
    cx.terminate()
}

/// Where the program is now. If that is in a package, the site also has the user's own line to blame.
pub fn site(cx: Context<'_>) -> Option<Site> {
    let site = innermost_site(cx)?;
    if cx.state::<Timeline>().keeps_order() {
        let frames = cx.user_frames(MOST_CALLERS).into_iter().map(|frame| site_of(cx, frame.location));
        let stack = frames.filter(|&site| !Run::of(cx).sources.borrow().is_in_package(site)).collect();
        cx.state::<Timeline>().note_stack(stack);
    }
    let is_in_package = Run::of(cx).sources.borrow().is_in_package(site);
    Some(if is_in_package { blame(cx, site) } else { site })
}

/// As [`site`], with no blame.
pub(crate) fn innermost_site(cx: Context<'_>) -> Option<Site> {
    cx.user_location().map(|location| site_of(cx, location))
}

/// Blames the nearest frame outside packages, or else the line that led to the running job.
fn blame(cx: Context<'_>, site: Site) -> Site {
    let cause = cx.state::<Timeline>().task().site;
    let run = Run::of(cx);
    let sources = &mut *run.sources.borrow_mut();
    let blamed = match (cx.origin(), cause) {
        (Some(origin), _) => sources.add_blamed(&cx.script_name(origin.script), origin.line.max(1), origin.column),
        (None, Some(cause)) => sources.blame_of(cause),
        (None, None) => 0,
    };
    Site { blamed, ..site }
}

fn site_of(cx: Context<'_>, Location { script, line, column }: Location) -> Site {
    let Agent { state: AgentState { files, .. }, run, .. } = &mut *cx.state::<Agent>();
    let file = *files.entry(script).or_insert_with(|| run.sources.borrow_mut().index_of(cx.script_name(script)));
    // The engine has no position for a loop with an empty body at the very start.
    Site::new(file, line.max(1), column)
}

/// With no frame of the program's, a job has the site of its task. If a package began that task, the user's code may
/// have run since.
fn inherited_site(cx: Context<'_>) -> Option<Site> {
    cx.origin()?;
    let site = cx.state::<Timeline>().task().site?;
    let is_in_package = Run::of(cx).sources.borrow().is_in_package(site);
    is_in_package.then(|| blame(cx, site))
}

/// Names a job that the running code asks for.
pub fn new_job(cx: Context<'_>, queue: impl Into<Queue>, noun: &'static str) -> Job {
    let site = site(cx).or_else(|| inherited_site(cx));
    cx.state::<Timeline>().new_job(queue, noun, site)
}

/// Queues a task that no loop has a rule of its own for.
pub fn queue_task(cx: Context<'_>, job: Job, function: NativeTask, argument: u32) {
    host(cx).queue_task(cx, job, function, argument);
}

/// Begins or ends a wait that the loop must stay alive for.
pub fn keep_alive(cx: Context<'_>, begins: bool) {
    host(cx).keep_alive(cx, begins);
}

/// What the engine calls back into, and where natives find their state.
pub(crate) struct EngineHooks {
    pub(crate) run: Rc<Run>,
    pub(crate) agent: RefCell<Agent>,
    pub(crate) states: Vec<State>,
}

impl everytick_engine::Host for EngineHooks {
    fn realm_state(&self, id: TypeId, realm: Realm) -> Option<&dyn Any> {
        if id == TypeId::of::<Timeline>() {
            Some(&self.run.timeline)
        } else if id == TypeId::of::<Agent>() {
            Some(&self.agent)
        } else if id == TypeId::of::<Files>() {
            Some(&self.run.files)
        } else if id == TypeId::of::<PendingTable>() {
            Some(&self.run.pending)
        } else {
            self.states.iter().find(|state| state.id == id).map(|state| state.in_realm(realm))
        }
    }

    fn fuel_spent(&self, cx: Context<'_>) {
        clock::charge_fuel(cx);
    }

    fn date_now(&self, cx: Context<'_>) -> f64 {
        let date = (self.run.config.epoch + variations::read_date(cx)) as f64;
        variations::note_reading(cx, Reading::Date, date);
        date
    }

    fn random_bits(&self, cx: Context<'_>, drawn: u64) -> u64 {
        let bits = variations::salt(cx, true).map_or(drawn, |salt| Id(drawn).with(salt).0);
        // The engine makes a number from the top 52 bits.
        variations::note_reading(cx, Reading::Random, (bits >> 12) as f64 / (1u64 << 52) as f64);
        bits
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
        statements::note_statement(cx);
    }

    fn location_shown(&self, cx: Context<'_>, Location { script, line, column }: Location, shown: (u32, u32)) {
        self.run.sources.borrow_mut().note_shown(&cx.script_name(script), shown, (line, column));
    }
}
