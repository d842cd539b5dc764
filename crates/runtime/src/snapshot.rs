//! Copies of a run between two tasks or microtasks, from which later runs go on. That spares them the loading of the
//! program.
//!
//! A snapshot lies on the default run, and serves each run that has not deviated before it. One that was taken before
//! the chosen test had its turn serves the file's later tests too. Where they are taken depends on real time, which is
//! harmless: a run is the same wherever it starts from.

use std::sync::{Arc, Weak};
use std::time::Duration;

use everytick_engine::{Context, Result, ScriptId};
use everytick_loop::{Id, Timeline};
use everytick_world::har::UsedEntries;
use everytick_world::{Files, Overlay, Stopwatch};
use rustc_hash::FxHashMap;

use crate::agent::clock::TaskTiming;
use crate::agent::gate::Gate;
use crate::agent::messaging::AgentHandle;
use crate::agent::rejections::Note;
use crate::agent::{Agent, EngineHooks};
use crate::heaps::Heap;
use crate::pending::PendingTable;
use crate::run::Output;
use crate::{Config, Diagnostics, Ending, Sources, State, TryClone};

const MOST_SNAPSHOTS: usize = 4;
/// Of those, how many may serve other tests. The last of them moves on through the file.
const MOST_SHARED: usize = 2;
const MOST_BYTES: usize = 256 << 20;
/// The first runs of a program compile it and load built-in files, and may be its only ones.
const RUNS_WITHOUT: u32 = 2;
/// A snapshot must spare a run this much, and more than it takes to copy its heap.
const LEAST_GAIN: Duration = Duration::from_micros(40);
const BYTES_PER_MICROSECOND: usize = 8 << 10;

/// The rest of a host's `main`.
pub type Continuation = fn(Context<'_>) -> Result<()>;

/// The snapshots of one heap, all of one program.
#[derive(Default)]
pub(crate) struct Snapshots {
    config: Weak<Config>,
    /// The test that the latest runs were for, and how many of them there were.
    test: Option<Arc<str>>,
    runs: u32,
    all: Vec<Snapshot>,
}

struct Snapshot {
    heap: everytick_engine::Snapshot,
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
    handle: AgentHandle,
    files: FxHashMap<ScriptId, u32>,
    random: Id,
    gate: Gate,
    timing: TaskTiming,
    rejections: Vec<Note>,
}

/// The snapshots, while a run that may add to them holds them.
pub(crate) struct Recorder {
    all: Vec<Snapshot>,
    /// If not, it adds only those that other tests can share.
    expects_reruns: bool,
    is_asked_for: bool,
    since_last: Stopwatch,
    states: Vec<State>,
}

impl Recorder {
    pub fn is_asked_for(&self) -> bool {
        self.is_asked_for
    }
}

impl Snapshots {
    pub fn are_any(&self) -> bool {
        !self.all.is_empty()
    }

    pub fn clear(&mut self) {
        self.all.clear();
    }

    pub(crate) fn take_back(&mut self, recorder: Recorder) {
        self.all = recorder.all;
    }
}

/// Brings the heap and the state of a run that has not begun to the last snapshot on its way, if there is one.
pub(crate) fn join(heap: &mut Heap, host: &mut EngineHooks) -> Option<Continuation> {
    let (run, snapshots) = (&host.run, &mut heap.snapshots);
    // What the embedder's functions do, and what goes to a sink, would not be done again.
    let is_self_contained = run.config.functions.is_empty() && run.output.borrow().sink.is_none();
    let mut time = run.timeline.borrow_mut();
    if !run.heaps.are_reused() || !is_self_contained || !time.can_join_a_fork() {
        return None;
    }
    let is_alike = snapshots.all.first().is_none_or(|first| first.timeline.bounds() == time.bounds());
    if snapshots.config.as_ptr() != Arc::as_ptr(&run.config) || !is_alike {
        *snapshots = Snapshots { config: Arc::downgrade(&run.config), ..Snapshots::default() };
    }
    if let Some(test) = run.chosen_test.get().filter(|&test| snapshots.test.as_ref() != Some(test)) {
        snapshots.all.retain(|snapshot| snapshot.is_shared && run.is_ahead_of_its_test(&snapshot.states));
        (snapshots.test, snapshots.runs) = (Some(test.clone()), 0);
    }
    snapshots.runs = snapshots.runs.saturating_add(1);
    let index = time.join_fork(snapshots.all.iter().map(|snapshot| &snapshot.timeline));
    drop(time);
    let found = index.map(|index| &snapshots.all[index]);
    if let Some(snapshot) = found {
        heap.engine.restore(&snapshot.heap).expect("a snapshot stays with its heap");
        snapshot.restore(host);
    }
    let (continuation, expects_reruns) = (found.map(|snapshot| snapshot.continuation), snapshots.runs > RUNS_WITHOUT);
    let has_use = (expects_reruns || snapshots.test.is_some()) && snapshots.all.len() < MOST_SNAPSHOTS;
    if has_use && index == snapshots.all.len().checked_sub(1) {
        let (all, since_last, states) = (std::mem::take(&mut snapshots.all), Stopwatch::start(), host.states.clone());
        host.agent.get_mut().recorder = Some(Recorder { all, expects_reruns, is_asked_for: false, since_last, states });
    }
    continuation
}

/// Has the run offered before its next microtask too. `node:test` runs its tests in the task that declares them.
pub fn request(cx: Context<'_>) {
    if let Some(recorder) = &mut cx.state::<Agent>().recorder {
        recorder.is_asked_for = true;
    }
}

/// For a driver to call where no JavaScript is on the stack, and `continuation` would do the rest.
pub fn offer(cx: Context<'_>, continuation: Continuation) {
    let agent = &mut *cx.state::<Agent>();
    let Some(mut recorder) = agent.recorder.take() else { return };
    recorder.is_asked_for = false;
    let worth = || LEAST_GAIN + Duration::from_micros((cx.live_bytes() / BYTES_PER_MICROSECOND) as u64);
    if cx.state::<Timeline>().can_be_forked() && recorder.since_last.elapsed() > worth() {
        let is_shared = agent.run.is_ahead_of_its_test(&recorder.states);
        let has_room = is_shared || recorder.expects_reruns && recorder.all.len() < MOST_SNAPSHOTS;
        if has_room && let Some(snapshot) = Snapshot::take(cx, agent, &recorder.states, continuation, is_shared) {
            recorder.all.truncate(if is_shared { MOST_SHARED - 1 } else { MOST_SNAPSHOTS });
            recorder.all.push(snapshot);
        }
        recorder.since_last = Stopwatch::start();
    }
    agent.recorder = Some(recorder);
}

impl Snapshot {
    fn take(
        cx: Context<'_>,
        agent: &Agent,
        states: &[State],
        continuation: Continuation,
        is_shared: bool,
    ) -> Option<Snapshot> {
        let run = &agent.run;
        let is_tied_to_the_outside = cx.has_shared_memory();
        if is_tied_to_the_outside || cx.is_terminated() || cx.live_bytes() > MOST_BYTES / MOST_SNAPSHOTS {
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
            handle: agent.handle.clone(),
            files: agent.files.clone(),
            random: agent.random,
            gate: agent.gate.clone(),
            timing: agent.timing.paused(),
            rejections: agent.rejections.clone(),
        };
        Some(Snapshot {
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
            handle,
            files,
            random,
            gate,
            timing,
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
        handle.forget_others();
        (agent.handle, agent.files, agent.random, agent.gate, agent.timing, agent.rejections) =
            (handle, files, random, gate, timing, rejections);
        host.states = self.states.iter().map(|state| state.try_clone().expect("it is a copy itself")).collect();
        let shared = host.states.iter().filter(|state| state.is_shared).map(|state| (state.id, state.clone()));
        run.shared_states.borrow_mut().extend(shared);
    }
}
