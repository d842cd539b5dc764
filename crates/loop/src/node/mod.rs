//! Node's loop: libuv's `uv_run`, with Node's timer lists and immediates on top.
//!
//! The loop runs no callback itself. [`NodeLoop::next`] tells the host what to do, and goes on from there when it is
//! called again. So the loop is plain data, and can be copied between any two callbacks.
//!
//! <https://docs.libuv.org/en/v1.x/design.html#the-i-o-loop>

mod async_handles;
mod delay_monitors;
mod drain;
mod immediates;
mod io;
mod phases;
mod timers;
mod version;

use derive_where::derive_where;

use crate::trace::What;
use crate::{Contender, Job, Moment, Reason, Site, Timeline};
pub use async_handles::{AsyncHandleId, AsyncHandles};
pub use delay_monitors::DelayMonitors;
use drain::Drain;
pub use immediates::ImmediateId;
use immediates::Immediates;
pub use io::{HandleId, Io};
pub use phases::Phase;
use phases::TimersPass;
use timers::Timers;
pub use timers::{TimerId, TimerOptions};
pub use version::NodeVersion;

/// libuv repeats the pending phase up to this many times after poll, so that write callbacks are prompt.
const PENDING_ROUNDS_AFTER_POLL: u8 = 8;

/// What the host must do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeStep<T> {
    /// Run the task, then call [`NodeLoop::finish_task`].
    Run { job: Job, task: T, why: Reason },
    /// Run ticks and microtasks until none is left.
    Drain,
    /// The agent is parked: advance the timeline until it resumes.
    Wait,
    /// Nothing keeps the loop alive. Emit `beforeExit`, and go on only if it then [`NodeLoop::is_alive`].
    Idle,
}

/// What [`NodeLoop::finish_task`] must clean up.
#[derive(Clone, Copy, Default)]
enum Running<T> {
    Timer {
        id: TimerId,
        next_start: Option<Moment>,
    },
    Once(T),
    #[default]
    Nothing,
}

#[derive(Clone)]
#[derive_where(Default)]
pub struct NodeLoop<T> {
    pub io: Io<T>,
    pub delay_monitors: DelayMonitors,
    /// An embedder keeps the loop alive, since it may have more for it to do.
    pub is_held_open: bool,
    /// Ticks that a handled throw has left run as the check phase begins, as they did before Node 26.
    pub drains_before_immediates: bool,
    timers: Timers<T>,
    immediates: Immediates<T>,
    phase: Phase,
    is_new_phase: bool,
    pass: Option<TimersPass>,
    /// Node sets libuv's timer at least 1 ms ahead, even for an overdue list. No timer runs before then.
    timers_held_until: Option<Contender>,
    pending_in_phase: usize,
    closing_in_phase: Vec<(Job, T)>,
    running: Running<T>,
    drain: Drain,
}

impl<T: Copy> NodeLoop<T> {
    /// `uv_run`. Each phase's function gives the host's next step, or None once the phase is over.
    pub fn next(&mut self, time: &mut Timeline) -> NodeStep<T> {
        self.drain.end(time);
        // Ticks and microtasks follow each callback. Between timers, `run_timers` decides when.
        if !self.phase.is_timers() && self.drain.begin_if_due() {
            return NodeStep::Drain;
        }
        loop {
            let (step, next_phase) = match self.phase {
                Phase::Outside => (None, self.if_alive(Phase::FirstTimers)),
                // libuv does not ask again whether the loop is alive, so one whole turn always follows.
                Phase::FirstTimers => (self.run_timers(time), Phase::Pending),

                Phase::Pending => (self.run_pending(), Phase::IdleAndPrepare),
                Phase::IdleAndPrepare => (self.run_idle_and_prepare(time), Phase::Poll),
                Phase::Poll => (self.run_poll(time), self.pending_or_check(1)),
                Phase::PendingAgain(round) => (self.run_pending(), self.pending_or_check(round + 1)),
                Phase::Check => (self.run_check(), Phase::Close),
                Phase::Close => (self.run_closing_handles(), Phase::Timers),
                Phase::Timers => (self.run_timers(time), self.if_alive(Phase::Pending)),
            };
            if let Some(step) = step {
                if let NodeStep::Run { why, .. } = step {
                    time.observe(why);
                    if why != Reason::FinishedRequest {
                        time.disturb_turn();
                    }
                }
                return step;
            }
            if self.drain.begin_at_end_of_phase() {
                return NodeStep::Drain;
            }
            (self.phase, self.is_new_phase) = (next_phase, true);
            time.trace(|| What::Phase(next_phase));
            if next_phase == Phase::Outside {
                return NodeStep::Idle;
            }
        }
    }

    fn if_alive(&self, phase: Phase) -> Phase {
        if self.is_alive() { phase } else { Phase::Outside }
    }

    fn pending_or_check(&self, round: u8) -> Phase {
        let repeats = round <= PENDING_ROUNDS_AFTER_POLL && !self.io.pending.is_empty();
        if repeats { Phase::PendingAgain(round) } else { Phase::Check }
    }

    /// Ends the task that [`NodeStep::Run`] gave, and gives it back if it will not run again.
    pub fn finish_task(&mut self, time: &mut Timeline, threw: bool) -> Option<T> {
        self.drain = Drain::DUE;
        if threw {
            self.postpone_ticks();
        }
        match std::mem::replace(&mut self.running, Running::Nothing) {
            Running::Timer { id, next_start } => self.timers.end(time, id, next_start),
            Running::Once(task) => Some(task),
            Running::Nothing => None,
        }
    }

    /// A callback or a tick threw, and a listener handled that. Node leaves the ticks until after the next callback.
    pub fn postpone_ticks(&mut self) {
        // The timers and check phases drain once more as they end, unless that last drain is what threw.
        let is_drain_to_come = match self.phase {
            Phase::FirstTimers | Phase::Timers => self.pass.is_some(),
            Phase::Check => self.drain == Drain::DUE || self.immediates.has_more_in_phase(),
            _ => false,
        };
        self.drain = if is_drain_to_come { Drain::POSTPONED } else { Drain::abandoned(self.phase) };
    }

    /// `uv__loop_alive`.
    pub fn is_alive(&self) -> bool {
        self.has_work_ahead() || self.is_held_open
    }

    pub fn has_work_ahead(&self) -> bool {
        self.timers.keep_loop_alive() || self.immediates.keep_loop_alive() || self.io.keeps_loop_alive()
    }

    /// Whether no callback waits for its phase, and so the next can only come from a timer or an arrival.
    pub fn has_nothing_queued(&self) -> bool {
        !self.io.has_work()
            && !self.io.has_finished_requests()
            && self.immediates.first_job().is_none()
            && !self.io.has_async_work()
    }

    /// How many handles and requests, timers, and immediates keep the loop alive.
    pub fn referenced(&self) -> (usize, usize, usize) {
        (self.io.active, self.timers.referenced, self.immediates.referenced)
    }
}

/// Timers and immediates.
impl<T: Copy> NodeLoop<T> {
    pub fn set_timer(&mut self, time: &mut Timeline, site: Option<Site>, options: TimerOptions, task: T) -> TimerId {
        self.timers.set(time, site, options, task)
    }

    /// Starts the timer anew, at the back of its list.
    pub fn refresh_timer(&mut self, time: &mut Timeline, site: Option<Site>, id: TimerId) {
        self.timers.refresh(time, site, id);
    }

    pub fn referenced_timers(&self) -> impl Iterator<Item = Job> {
        self.timers.referenced_jobs()
    }

    pub fn set_timer_referenced(&mut self, id: TimerId, referenced: bool) {
        self.timers.set_referenced(id, referenced);
    }

    pub fn cancel_timer(&mut self, time: &mut Timeline, id: TimerId) -> Option<T> {
        if matches!(self.running, Running::Timer { id: running, .. } if running == id) {
            self.running = Running::Nothing;
        }
        if let Some(pass) = &mut self.pass {
            pass.found = pass.found.filter(|&found| found != id);
        }
        self.timers.cancel(time, id)
    }

    pub fn set_immediate(&mut self, time: &mut Timeline, site: Option<Site>, task: T) -> ImmediateId {
        self.immediates.push(time.new_job(Phase::Check, "immediate", site), task)
    }

    /// Node's own immediate, which precedes the program's. Only one may wait at a time.
    pub fn set_own_immediate(&mut self, job: Job, task: T) {
        self.immediates.set_own(job, task);
    }

    pub fn set_immediate_referenced(&mut self, id: ImmediateId, referenced: bool) {
        self.immediates.set_referenced(id, referenced);
    }

    pub fn cancel_immediate(&mut self, time: &mut Timeline, id: ImmediateId) -> Option<T> {
        let (job, task) = self.immediates.take(id)?;
        time.cancel_job(job);
        Some(task)
    }
}
