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
use super::{Agent, AgentHost, Keep, State};
use crate::execution::{Heap, Output};
use crate::{Execution, Program, Remarks, Sources};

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
pub type GoOn = fn(Context<'_>) -> Result<()>;

/// The checkpoints of one heap, all of one program.
#[derive(Default)]
pub(crate) struct Checkpoints {
    program: Weak<Program>,
    /// The test that the latest runs were for, and how many of them there were.
    test: Option<Arc<str>>,
    runs: u32,
    all: Vec<Checkpoint>,
}

struct Checkpoint {
    heap: Snapshot,
    timeline: Timeline,
    go_on: GoOn,
    /// Whether it lies before the chosen test.
    is_shared: bool,
    rest: Rest,
    states: Vec<State>,
}

#[derive(Clone)]
struct Rest {
    sources: Sources,
    remarks: Remarks,
    overlay: Box<Overlay>,
    output: Output,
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
pub(super) fn join(heap: &mut Heap, host: &mut AgentHost) -> Option<GoOn> {
    let (execution, checkpoints) = (&host.execution, &mut heap.checkpoints);
    // What the embedder's functions do, and what goes to a sink, would not be done again.
    let is_self_contained = execution.program.functions.is_empty() && execution.output.borrow().sink.is_none();
    let mut time = execution.timeline.borrow_mut();
    if !execution.heaps.are_reused() || !is_self_contained || !time.can_join_a_fork() {
        return None;
    }
    let is_alike = checkpoints.all.first().is_none_or(|first| first.timeline.bounds() == time.bounds());
    if checkpoints.program.as_ptr() != Arc::as_ptr(&execution.program) || !is_alike {
        *checkpoints = Checkpoints { program: Arc::downgrade(&execution.program), ..Checkpoints::default() };
    }
    if let Some(test) = execution.chosen_test.get().filter(|&test| checkpoints.test.as_ref() != Some(test)) {
        checkpoints.all.retain(|checkpoint| checkpoint.is_shared && checkpoint.rest.remarks.tests.is_ahead(test));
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
    let (go_on, expects_reruns) = (found.map(|checkpoint| checkpoint.go_on), checkpoints.runs > RUNS_WITHOUT);
    let has_use = (expects_reruns || checkpoints.test.is_some()) && checkpoints.all.len() < MOST_CHECKPOINTS;
    if has_use && index == checkpoints.all.len().checked_sub(1) {
        let (all, since_last, states) = (std::mem::take(&mut checkpoints.all), Stopwatch::start(), host.states.clone());
        host.agent.get_mut().trail = Some(Trail { all, expects_reruns, is_asked_for: false, since_last, states });
    }
    go_on
}

/// Has the run offered before its next microtask too. `node:test` runs its tests in the task that declares them.
pub(crate) fn ask_for_one(cx: Context<'_>) {
    if let Some(trail) = &mut cx.state::<Agent>().trail {
        trail.is_asked_for = true;
    }
}

/// For a driver to call where no JavaScript is on the stack, and `go_on` would do the rest.
pub fn offer(cx: Context<'_>, go_on: GoOn) {
    let agent = &mut *cx.state::<Agent>();
    let Some(mut trail) = agent.trail.take() else { return };
    trail.is_asked_for = false;
    let worth = || LEAST_GAIN + Duration::from_micros((cx.live_bytes() / BYTES_PER_MICROSECOND) as u64);
    if cx.state::<Timeline>().can_be_forked() && trail.since_last.elapsed() > worth() {
        let Execution { chosen_test, remarks, .. } = &*agent.execution;
        let is_shared = chosen_test.get().is_some_and(|test| remarks.borrow().tests.is_ahead(test));
        let has_room = is_shared || trail.expects_reruns && trail.all.len() < MOST_CHECKPOINTS;
        if has_room && let Some(checkpoint) = Checkpoint::take(cx, agent, &trail.states, go_on, is_shared) {
            trail.all.truncate(if is_shared { MOST_SHARED - 1 } else { MOST_CHECKPOINTS });
            trail.all.push(checkpoint);
        }
        trail.since_last = Stopwatch::start();
    }
    agent.trail = Some(trail);
}

impl Checkpoint {
    fn take(cx: Context<'_>, agent: &Agent, states: &[State], go_on: GoOn, is_shared: bool) -> Option<Checkpoint> {
        let execution = &agent.execution;
        let is_tied_to_the_outside = cx.has_shared_memory() || !execution.under_way.borrow().is_empty();
        if is_tied_to_the_outside || cx.is_terminated() || cx.live_bytes() > MOST_BYTES / MOST_CHECKPOINTS {
            return None;
        }
        let states = states.iter().map(Keep::keep).collect::<Option<_>>()?;
        let rest = Rest {
            sources: execution.sources.borrow().clone(),
            remarks: execution.remarks.borrow().clone(),
            overlay: Box::new(execution.files.borrow_mut().overlay()?.clone()),
            output: execution.output.borrow().clone(),
            replayed: execution.replayed.borrow().clone(),
            address: agent.address.clone(),
            files: agent.files.clone(),
            random: agent.random,
            gate: agent.gate.clone(),
            meter: agent.meter.paused(),
            rejections: agent.rejections.clone(),
        };
        Some(Checkpoint {
            heap: cx.snapshot(),
            timeline: execution.timeline.borrow().fork(),
            go_on,
            is_shared,
            rest,
            states,
        })
    }

    fn restore(&self, host: &mut AgentHost) {
        let Rest { sources, remarks, overlay, output, replayed, address, files, random, gate, meter, rejections } =
            self.rest.clone();
        let (execution, agent) = (&host.execution, host.agent.get_mut());
        execution.sources.replace(sources);
        execution.remarks.replace(remarks);
        execution.files.replace(Files::Simulated(overlay));
        execution.output.replace(output);
        execution.replayed.replace(replayed);
        address.forget_others();
        (agent.address, agent.files, agent.random, agent.gate, agent.meter, agent.rejections) =
            (address, files, random, gate, meter, rejections);
        host.states = self.states.iter().map(|state| state.keep().expect("it is a copy itself")).collect();
        let shared = host.states.iter().filter(|state| state.is_shared).map(|state| (state.id, state.clone()));
        execution.shared_states.borrow_mut().extend(shared);
    }
}
