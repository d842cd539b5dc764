//! Copies of a run between two tasks or microtasks, from which later runs go on. That spares them the loading of the
//! program.
//!
//! A checkpoint lies on the default run, and serves each run that has not deviated before it. One that was taken before
//! the chosen test had its turn serves the file's later tests too. Where they are taken depends on real time, which is
//! harmless: a run is the same wherever it starts from.

use std::sync::{Arc, Weak};
use std::time::Duration;

use everytick_engine::{Context, Result, ScriptId, Snapshot};
use everytick_loop::{Id, Timeline};
use everytick_world::har::UsedEntries;
use everytick_world::{Files, Overlay, Stopwatch};
use rustc_hash::FxHashMap;

use super::clock::Meter;
use super::gate::Gate;
use super::mail::Address;
use super::rejections::Note;
use super::{Agent, EngineHooks, State};
use crate::heaps::Heap;
use crate::pending::PendingTable;
use crate::run::Output;
use crate::{Config, Diagnostics, Ending, Sources, TryClone};

const MOST_CHECKPOINTS: usize = 4;
/// Of those, how many may serve other tests. The last of them moves on through the file.
const MOST_SHARED: usize = 2;
const MOST_BYTES: usize = 256 << 20;
/// The first runs of a program compile it and load built-in files, and may be its only ones.
const RUNS_WITHOUT: u32 = 2;
/// A checkpoint must spare a run this much, and more than it takes to copy its heap.
const LEAST_GAIN: Duration = Duration::from_micros(40);
const BYTES_PER_MICROSECOND: usize = 8 << 10;

/// The rest of a host's `main`.
pub type Continuation = fn(Context<'_>) -> Result<()>;

/// The checkpoints of one heap, all of one program.
#[derive(Default)]
pub(crate) struct Checkpoints {
    config: Weak<Config>,
    /// The test that the latest runs were for, and how many of them there were.
    test: Option<Arc<str>>,
    runs: u32,
    all: Vec<Checkpoint>,
}

struct Checkpoint {
    heap: Snapshot,
    timeline: Timeline,
    continuation: Continuation,
    /// Whether it lies before the chosen test.
    is_shared: bool,
    rest: Rest,
    states: Vec<State>,
}

#[derive(Clone)]
struct Rest {
    sources: Sources,
    diagnostics: Diagnostics,
    overlay: Box<Overlay>,
    output: Output,
    pending: PendingTable,
    planned_ending: Option<(u64, Ending)>,
    replayed: UsedEntries,
    address: Address,
    files: FxHashMap<ScriptId, u32>,
    random: Id,
    gate: Gate,
    meter: Meter,
    rejections: Vec<Note>,
}

/// The checkpoints, while a run that may add to them holds them.
pub(super) struct Trail {
    all: Vec<Checkpoint>,
    /// If not, it adds only those that other tests can share.
    expects_reruns: bool,
    is_asked_for: bool,
    since_last: Stopwatch,
    states: Vec<State>,
}

impl Trail {
    pub fn is_asked_for(&self) -> bool {
        self.is_asked_for
    }
}

impl Checkpoints {
    pub fn are_any(&self) -> bool {
        !self.all.is_empty()
    }

    pub fn clear(&mut self) {
        self.all.clear();
    }

    pub(super) fn take_back(&mut self, trail: Trail) {
        self.all = trail.all;
    }
}

/// Brings the heap and the state of a run that has not begun to the last checkpoint on its way, if there is one.
pub(super) fn join(heap: &mut Heap, host: &mut EngineHooks) -> Option<Continuation> {
    let (run, checkpoints) = (&host.run, &mut heap.checkpoints);
    // What the embedder's functions do, and what goes to a sink, would not be done again.
    let is_self_contained = run.config.functions.is_empty() && run.output.borrow().sink.is_none();
    let mut time = run.timeline.borrow_mut();
    if !run.heaps.are_reused() || !is_self_contained || !time.can_join_a_fork() {
        return None;
    }
    let is_alike = checkpoints.all.first().is_none_or(|first| first.timeline.bounds() == time.bounds());
    if checkpoints.config.as_ptr() != Arc::as_ptr(&run.config) || !is_alike {
        *checkpoints = Checkpoints { config: Arc::downgrade(&run.config), ..Checkpoints::default() };
    }
    if let Some(test) = run.chosen_test.get().filter(|&test| checkpoints.test.as_ref() != Some(test)) {
        checkpoints.all.retain(|checkpoint| checkpoint.is_shared && run.is_ahead_of_its_test(&checkpoint.states));
        (checkpoints.test, checkpoints.runs) = (Some(test.clone()), 0);
    }
    checkpoints.runs = checkpoints.runs.saturating_add(1);
    let index = time.join_fork(checkpoints.all.iter().map(|checkpoint| &checkpoint.timeline));
    drop(time);
    let found = index.map(|index| &checkpoints.all[index]);
    if let Some(checkpoint) = found {
        heap.engine.restore(&checkpoint.heap).expect("a checkpoint stays with its heap");
        checkpoint.restore(host);
    }
    let (continuation, expects_reruns) =
        (found.map(|checkpoint| checkpoint.continuation), checkpoints.runs > RUNS_WITHOUT);
    let has_use = (expects_reruns || checkpoints.test.is_some()) && checkpoints.all.len() < MOST_CHECKPOINTS;
    if has_use && index == checkpoints.all.len().checked_sub(1) {
        let (all, since_last, states) = (std::mem::take(&mut checkpoints.all), Stopwatch::start(), host.states.clone());
        host.agent.get_mut().trail = Some(Trail { all, expects_reruns, is_asked_for: false, since_last, states });
    }
    continuation
}

/// Has the run offered before its next microtask too. `node:test` runs its tests in the task that declares them.
pub fn ask_for_one(cx: Context<'_>) {
    if let Some(trail) = &mut cx.state::<Agent>().trail {
        trail.is_asked_for = true;
    }
}

/// For a driver to call where no JavaScript is on the stack, and `continuation` would do the rest.
pub fn offer(cx: Context<'_>, continuation: Continuation) {
    let agent = &mut *cx.state::<Agent>();
    let Some(mut trail) = agent.trail.take() else { return };
    trail.is_asked_for = false;
    let worth = || LEAST_GAIN + Duration::from_micros((cx.live_bytes() / BYTES_PER_MICROSECOND) as u64);
    if cx.state::<Timeline>().can_be_forked() && trail.since_last.elapsed() > worth() {
        let is_shared = agent.run.is_ahead_of_its_test(&trail.states);
        let has_room = is_shared || trail.expects_reruns && trail.all.len() < MOST_CHECKPOINTS;
        if has_room && let Some(checkpoint) = Checkpoint::take(cx, agent, &trail.states, continuation, is_shared) {
            trail.all.truncate(if is_shared { MOST_SHARED - 1 } else { MOST_CHECKPOINTS });
            trail.all.push(checkpoint);
        }
        trail.since_last = Stopwatch::start();
    }
    agent.trail = Some(trail);
}

impl Checkpoint {
    fn take(
        cx: Context<'_>,
        agent: &Agent,
        states: &[State],
        continuation: Continuation,
        is_shared: bool,
    ) -> Option<Checkpoint> {
        let run = &agent.run;
        let is_tied_to_the_outside = cx.has_shared_memory();
        if is_tied_to_the_outside || cx.is_terminated() || cx.live_bytes() > MOST_BYTES / MOST_CHECKPOINTS {
            return None;
        }
        let states = states.iter().map(TryClone::try_clone).collect::<Option<_>>()?;
        let rest = Rest {
            sources: run.sources.borrow().clone(),
            diagnostics: run.diagnostics.borrow().clone(),
            overlay: Box::new(run.files.borrow_mut().overlay()?.clone()),
            output: run.output.borrow().clone(),
            pending: run.pending.borrow().clone(),
            planned_ending: run.planned_ending.borrow().clone(),
            replayed: run.replayed.borrow().clone(),
            address: agent.address.clone(),
            files: agent.files.clone(),
            random: agent.random,
            gate: agent.gate.clone(),
            meter: agent.meter.paused(),
            rejections: agent.rejections.clone(),
        };
        Some(Checkpoint {
            heap: cx.snapshot(),
            timeline: run.timeline.borrow().fork(),
            continuation,
            is_shared,
            rest,
            states,
        })
    }

    fn restore(&self, host: &mut EngineHooks) {
        let Rest {
            sources,
            diagnostics,
            overlay,
            output,
            pending,
            planned_ending,
            replayed,
            address,
            files,
            random,
            gate,
            meter,
            rejections,
        } = self.rest.clone();
        let (run, agent) = (&host.run, host.agent.get_mut());
        run.sources.replace(sources);
        run.diagnostics.replace(diagnostics);
        run.files.replace(Files::Simulated(overlay));
        run.output.replace(output);
        run.pending.replace(pending);
        run.planned_ending.replace(planned_ending);
        run.replayed.replace(replayed);
        address.forget_others();
        (agent.address, agent.files, agent.random, agent.gate, agent.meter, agent.rejections) =
            (address, files, random, gate, meter, rejections);
        host.states = self.states.iter().map(|state| state.try_clone().expect("it is a copy itself")).collect();
        let shared = host.states.iter().filter(|state| state.is_shared).map(|state| (state.id, state.clone()));
        run.shared_states.borrow_mut().extend(shared);
    }
}
