//! Copies of a run between two tasks or microtasks. Later runs go on from them, and so skip the program's loading.
//!
//! Up to its first deviation, every run is the default run. So a snapshot of the default run serves each run that has
//! not deviated before it. One from before the chosen test's turn serves the file's later tests too. Real time decides
//! where snapshots are taken, which is harmless: a run is the same wherever it starts from.

mod copying;
mod replayable;
mod usage;

use std::sync::atomic::Ordering;
use std::sync::{Arc, Weak};
use std::time::Duration;

pub use copying::{Shared, TryClone, Uncopyable};
use everytick_engine::{Context, Engine, Result};
use everytick_loop::Timeline;
use everytick_world::Stopwatch;
pub use replayable::{Deterministic, Replayable};
use usage::Reservation;
pub use usage::{Statistics, reserved_bytes};

use crate::agent::{Agent, AgentState, EngineHooks};
use crate::heaps::{Heap, Reuse, preload};
use crate::run::RunState;
use crate::{Config, Selection, State};

/// For each heap.
const USUAL_SNAPSHOTS: usize = 5;
/// A run as long as an app's gets more, each of which must spare it this many times its cost.
const MOST_SNAPSHOTS: usize = 24;
const GAIN_OF_FURTHER: u32 = 3;
/// Of those, how many may serve other tests. The last of them moves on through the file, and leaves one
/// more behind before a race of an arrival.
const MOST_SHARED: usize = 2;
/// A heap whose snapshots hold this much takes no more, which leaves memory for those of other threads.
const ENOUGH_BYTES: usize = 256 << 20;
/// The first runs of a program compile it and load built-in files, and may be its only ones.
const RUNS_WITHOUT: u32 = 2;
/// A snapshot must spare a run this much, and more than it takes to copy its heap.
const LEAST_GAIN: Duration = Duration::from_micros(40);
/// One from before a race serves at least this many runs, which share its cost.
const RUNS_PER_RACE: u32 = 4;
const BYTES_PER_MICROSECOND: usize = 8 << 10;

/// The rest of a host's `main`.
pub type Continuation = fn(Context<'_>) -> Result<()>;

/// The snapshots of one heap, all of one config.
#[derive(Default)]
pub(crate) struct Snapshots {
    config: Weak<Config>,
    /// What the latest runs were for, and how many of them there were.
    selection: Option<Selection>,
    runs: u32,
    /// Oldest first.
    pub all: Vec<Snapshot>,
    /// The memory of those that served only an earlier test. Using it again spares a page fault for each page.
    pub spare: Vec<everytick_engine::Snapshot>,
}

impl Snapshots {
    pub fn has_any_of(&self, config: &Arc<Config>) -> bool {
        !self.all.is_empty() && self.config.as_ptr() == Arc::as_ptr(config)
    }
}

pub(crate) struct Snapshot {
    heap: everytick_engine::Snapshot,
    /// The built-in files that the heap holds.
    builtins: Vec<&'static str>,
    memory: Reservation,
    timeline: Timeline,
    run: RunState,
    agent: AgentState,
    /// Those of the run, of its process, and of the main agent and its realms.
    states: Vec<State>,
    agents_created: u32,
    continuation: Continuation,
    /// Whether it lies before the chosen test.
    is_shared: bool,
}

/// Holds a heap's snapshots during a run that may add to them.
pub(crate) struct Recorder {
    pub all: Vec<Snapshot>,
    pub spare: Vec<everytick_engine::Snapshot>,
    /// If not, it adds only those that other tests can share.
    expects_reruns: bool,
    /// See [`request`].
    pub is_requested: bool,
    since_last: Stopwatch,
    states: Vec<State>,
}

/// Brings a run that has not begun to the last snapshot on its way, if there is one.
pub(crate) fn restore_latest(heap: &mut Heap, hooks: &mut EngineHooks) -> Option<Continuation> {
    let (run, snapshots) = (hooks.run.clone(), &mut heap.snapshots);
    // What the embedder's functions do, and what goes to a sink, would not be done again.
    let is_self_contained = run.config.functions.is_empty() && run.process.with_output(|output| output.sink.is_none());
    let mut time = run.timeline.borrow_mut();
    if !run.heaps.are_reused() || !is_self_contained || !time.can_start_from_snapshot() {
        return None;
    }
    let has_same_bounds = snapshots.all.first().is_none_or(|first| first.timeline.bounds() == time.bounds());
    if snapshots.config.as_ptr() != Arc::as_ptr(&run.config) || !has_same_bounds {
        *snapshots = Snapshots { config: Arc::downgrade(&run.config), ..Snapshots::default() };
    }
    let is_new = |&selection: &&Selection| snapshots.selection.as_ref().is_none_or(|old| !Arc::ptr_eq(old, selection));
    if let Some(selection) = run.selection.get().filter(is_new) {
        let is_outdated = |each: &mut Snapshot| !(each.is_shared && run.is_ahead_of_its_selection(&each.states));
        snapshots.spare.extend(snapshots.all.extract_if(.., is_outdated).map(|snapshot| snapshot.heap));
        snapshots.spare.retain(|heap| heap.size() <= ENOUGH_BYTES / USUAL_SNAPSHOTS);
        (snapshots.selection, snapshots.runs) = (Some(selection.clone()), 0);
    }
    snapshots.runs = snapshots.runs.saturating_add(1);
    let index = time.start_from_snapshot(snapshots.all.iter().map(|snapshot| &snapshot.timeline));
    drop(time);
    let continuation = index.map(|index| {
        let snapshot = &mut snapshots.all[index];
        snapshot.restore_heap(&mut heap.engine, &heap.loaded, hooks);
        snapshot.restore(hooks);
        snapshot.continuation
    });
    let expects_reruns = snapshots.runs > RUNS_WITHOUT;
    let wants_more = (expects_reruns || snapshots.selection.is_some()) && snapshots.all.len() < MOST_SNAPSHOTS;
    if wants_more && index == snapshots.all.len().checked_sub(1) {
        let (all, since_last, states) = (std::mem::take(&mut snapshots.all), Stopwatch::start(), hooks.states.clone());
        let spare = std::mem::take(&mut snapshots.spare);
        hooks.agent.get_mut().recorder =
            Some(Recorder { all, spare, expects_reruns, is_requested: false, since_last, states });
    }
    continuation
}

/// Asks for an [`offer`] before the next microtask too, since `node:test` runs its tests in the task that declares them.
pub fn request(cx: Context<'_>) {
    if let Some(recorder) = &mut cx.state::<Agent>().recorder {
        recorder.is_requested = true;
    }
}

/// Takes a snapshot if one pays. No JavaScript may be on the stack, and `continuation` must do the rest of the run.
pub fn offer(cx: Context<'_>, continuation: Continuation) {
    let agent = &mut *cx.state::<Agent>();
    let Some(mut recorder) = agent.recorder.take() else { return };
    recorder.is_requested = false;
    if cx.state::<Timeline>().can_take_snapshot() && !cx.is_terminated() {
        recorder.consider(cx, agent, continuation);
    }
    agent.recorder = Some(recorder);
}

impl Recorder {
    fn consider(&mut self, cx: Context<'_>, agent: &Agent, continuation: Continuation) {
        let cost = LEAST_GAIN + Duration::from_micros((cx.snapshot_size() / BYTES_PER_MICROSECOND) as u64);
        let gain = self.since_last.elapsed();
        let is_before_race = agent.run.selection.get().is_some() && cx.state::<Timeline>().has_racing_arrivals();
        if gain * if is_before_race { RUNS_PER_RACE } else { 1 } <= cost && agent.run.heaps.reuse != Reuse::Eager {
            return;
        }
        let is_shared = agent.run.is_ahead_of_its_selection(&self.states);
        let is_needed = |snapshot: &Snapshot| cx.state::<Timeline>().has_arrival_race_since(&snapshot.timeline);
        let most_kept = MOST_SHARED - 1 + usize::from(self.all.get(MOST_SHARED - 1).is_some_and(is_needed));
        let kept = if is_shared { self.all.len().min(most_kept) } else { self.all.len() };
        let kept_bytes: usize = self.all[..kept].iter().map(|snapshot| snapshot.memory.0).sum();
        let is_worth_more = kept < MOST_SNAPSHOTS && self.expects_reruns && gain > cost * GAIN_OF_FURTHER;
        if kept >= USUAL_SNAPSHOTS && !is_worth_more {
            return;
        }
        let has_room = kept_bytes < ENOUGH_BYTES;
        if (is_shared || self.expects_reruns || is_before_race)
            && has_room
            && let Err(reason) = self.take(cx, agent, continuation, is_shared, kept)
        {
            agent.run.config.snapshots.add_lost_time(reason, gain.saturating_sub(cost));
        }
        self.since_last = Stopwatch::start();
    }

    /// Adds a snapshot, in place of those after the first `kept`.
    fn take(
        &mut self,
        cx: Context<'_>,
        agent: &Agent,
        continuation: Continuation,
        is_shared: bool,
        kept: usize,
    ) -> std::result::Result<(), Uncopyable> {
        let run = &agent.run;
        if !run.workers.borrow().is_empty() {
            return Err(Uncopyable::Worker);
        }
        let agents_created = agent.state.handle.count_if_alone()?;
        if cx.has_shared_memory() {
            return Err(Uncopyable::SharedMemory);
        }
        let states = self.states.iter().map(State::copy).collect::<std::result::Result<_, _>>()?;
        let replaced = self.all.drain(kept..).next().map(|snapshot| snapshot.heap).or_else(|| self.spare.pop());
        self.all.push(Snapshot {
            memory: Reservation::new(cx.snapshot_size(), &run.config.limits)?,
            heap: cx.try_snapshot(replaced).ok_or(Uncopyable::OutOfMemory)?,
            builtins: cx.loaded_builtins(),
            timeline: run.timeline.borrow().snapshot(),
            run: RunState::clone(run),
            agent: agent.state.clone(),
            states,
            agents_created,
            continuation,
            is_shared,
        });
        Ok(())
    }
}

impl Snapshot {
    /// The heap gains the built-in files that the last run went on to load, so that later runs need not.
    fn restore_heap(&mut self, engine: &mut Engine, wanted: &[&'static str], hooks: &EngineHooks) {
        let restore = |engine: &mut Engine, heap| engine.restore(heap).expect("a snapshot stays with its heap");
        restore(engine, &self.heap);
        if wanted.starts_with(&self.builtins) && wanted.len() > self.builtins.len() {
            match preload(engine, wanted, hooks) {
                Ok(builtins) => (self.heap, self.builtins) = (engine.snapshot(), builtins),
                Err(_) => restore(engine, &self.heap),
            }
        }
    }

    /// Restores all but the heap and the timeline.
    fn restore(&self, hooks: &mut EngineHooks) {
        hooks.run.restore(self.run.clone());
        self.agent.handle.reset(self.agents_created);
        hooks.agent.get_mut().state = self.agent.clone();
        hooks.states = self.states.iter().map(|state| state.copy().expect("it is a copy itself")).collect();
        State::share(&hooks.states, &hooks.run);
        hooks.run.config.snapshots.restores.fetch_add(1, Ordering::Relaxed);
    }
}
