//! The phases of Node's loop. Each notes its callbacks as it begins, so that later ones wait for the next turn.

use std::mem::take;

use super::io::Polled;
use super::{NodeLoop, NodeStep, Running, TimerId};
use crate::trace::What;
use crate::{Aspect, Contender, Job, Millis, Moment, RaceKind, Reason, Timeline};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Outside,
    /// The one timers phase that comes before the first turn.
    FirstTimers,
    Pending,
    IdleAndPrepare,
    Poll,
    PendingAgain(u8),
    Check,
    Close,
    Timers,
}

impl Phase {
    pub fn is_timers(self) -> bool {
        matches!(self, Phase::FirstTimers | Phase::Timers)
    }

    pub fn name(self) -> &'static str {
        match self {
            Phase::Outside => "outside",
            Phase::FirstTimers | Phase::Timers => "timers",
            Phase::Pending | Phase::PendingAgain(_) => "pending",
            Phase::IdleAndPrepare => "idle, prepare",
            Phase::Poll => "poll",
            Phase::Check => "check",
            Phase::Close => "close",
        }
    }
}

/// How far a timers phase has come.
#[derive(Clone, Copy)]
pub(super) struct TimersPass {
    now: Moment,
    /// The duration of the list that is running.
    list: Option<Millis>,
    /// The timer that is due next, while the ticks of the one before it are drained.
    pub found: Option<TimerId>,
}

impl<T: Copy> NodeLoop<T> {
    /// `uv__run_pending`.
    pub(super) fn run_pending(&mut self) -> Option<NodeStep<T>> {
        if take(&mut self.is_new_phase) {
            self.pending_in_phase = self.io.pending.len();
        }
        self.pending_in_phase = self.pending_in_phase.checked_sub(1)?;
        let callback = self.io.pending.pop_front()?;
        self.run_once(callback, Reason::Pending)
    }

    /// `uv__run_idle` and `uv__run_prepare` run nothing that a program can see. Then comes the wait with which poll
    /// begins, for as long as `uv__backend_timeout` allows.
    pub(super) fn run_idle_and_prepare(&mut self, time: &mut Timeline) -> Option<NodeStep<T>> {
        if !take(&mut self.is_new_phase) {
            return None;
        }
        time.count_turn();
        let is_busy = self.immediates.keep_loop_alive()
            || self.io.has_work()
            || !self.is_alive()
            || self.immediates.first_job().is_some_and(|job| wakes_spuriously(time, job, false));
        let (holds_timers, is_drained) = (self.timers_held_until.is_some(), self.drain.abandoned_in.is_none());
        time.mark_poll(|| Some(self.io.order_of_readiness().filter(|_| is_drained)?.with(holds_timers.into())));
        if is_busy {
            time.park_now();
            return Some(NodeStep::Wait);
        }
        time.trace(|| What::Sleep);
        self.delay_monitors.sleep(time);
        if let Some(held) = self.timers_held_until {
            time.sleep([held]);
        } else {
            time.sleep(self.timers.expiries());
        }
        Some(NodeStep::Wait)
    }

    /// `uv__io_poll`, once it has waited.
    pub(super) fn run_poll(&mut self, time: &mut Timeline) -> Option<NodeStep<T>> {
        if take(&mut self.is_new_phase) {
            self.delay_monitors.wake(time);
            self.io.begin_batch();
        }
        if let Some(phase) = self.drain.abandoned_in.take() {
            // Starting up nearly always leaves V8 a task for the first poll, behind what the pool has finished.
            let is_usual = phase == Phase::Outside && !self.io.has_finished_requests();
            if wakes_spuriously(time, time.task(), is_usual) {
                self.drain.begin();
                return Some(NodeStep::Drain);
            }
            self.drain.is_due_at_check = self.drains_before_immediates;
        }
        let (job, task, polled) = self.io.next_in_batch()?;
        let why = match polled {
            Polled::Request => Reason::FinishedRequest,
            Polled::NativeImmediate => Reason::WorkerEnd,
            Polled::AsyncHandle => Reason::Message,
            Polled::Handle(_) => Reason::ReadyHandle,
        };
        // The job of a handle is whichever packet made it ready, and the host observes which request has finished.
        match polled {
            Polled::Handle(id) => time.observe(id),
            Polled::NativeImmediate | Polled::AsyncHandle => time.observe(job.id),
            Polled::Request => {}
        }
        match polled {
            Polled::Request | Polled::NativeImmediate => self.run_once((job, task), why),
            Polled::AsyncHandle | Polled::Handle(_) => Some(NodeStep::Run { job, task, why }),
        }
    }

    /// `uv__run_check`, where Node runs its immediates.
    pub(super) fn run_check(&mut self) -> Option<NodeStep<T>> {
        if take(&mut self.drain.is_due_at_check) {
            self.drain.begin();
            return Some(NodeStep::Drain);
        }
        if self.is_new_phase
            && let Some(own) = self.immediates.take_own()
        {
            return self.run_once(own, Reason::Immediate);
        }
        if take(&mut self.is_new_phase) {
            self.io.begin_native_immediates();
            self.immediates.begin_phase();
        }
        if let Some(native) = self.io.next_native_immediate() {
            return self.run_once(native, Reason::WorkerEnd);
        }
        let immediate = self.immediates.next_in_phase()?;
        self.run_once(immediate, Reason::Immediate)
    }

    /// `uv__run_closing_handles`.
    pub(super) fn run_closing_handles(&mut self) -> Option<NodeStep<T>> {
        if take(&mut self.is_new_phase) {
            std::mem::swap(&mut self.closing_in_phase, &mut self.io.closing);
        }
        let callback = self.closing_in_phase.pop()?;
        self.run_once(callback, Reason::Close)
    }

    /// `uv__run_timers`, and Node's `processTimers` within it. Node drains the ticks of one timer only once it knows
    /// that another is due, or as the phase ends.
    pub(super) fn run_timers(&mut self, time: &mut Timeline) -> Option<NodeStep<T>> {
        if take(&mut self.is_new_phase) {
            self.pass = self.begin_timers(time);
            self.delay_monitors.run_due(time);
        }
        let pass = self.pass.as_mut()?;
        loop {
            let Some(list) = pass.list else {
                pass.list = self.timers.expired_list(time, pass.now);
                if pass.list.is_none() {
                    self.pass = None;
                    self.hold_overdue_timers(time);
                    return None;
                }
                if self.drain.begin_if_due() {
                    return Some(NodeStep::Drain);
                }
                continue;
            };
            let found = pass.found.take().filter(|&id| self.timers.heads_list(id, list));
            let Some(id) = found.or_else(|| self.timers.due_in_list(time, list, pass.now)) else {
                pass.list = None;
                continue;
            };
            if self.drain.begin_if_due() {
                pass.found = Some(id);
                return Some(NodeStep::Drain);
            }
            let (job, task, next_start) = self.timers.begin(time, id);
            self.running = Running::Timer { id, next_start };
            let why = if self.phase == Phase::FirstTimers { Reason::TimerDueAtStart } else { Reason::TimerDue };
            return Some(NodeStep::Run { job, task, why });
        }
    }

    /// The clock is read once for the whole phase, so no timer that is set during it can run in it.
    fn begin_timers(&mut self, time: &mut Timeline) -> Option<TimersPass> {
        if self.timers.is_empty() {
            self.timers_held_until = None;
            return None;
        }
        let now = time.update_time(None);
        if self.timers_held_until.is_some_and(|held| !time.is_due(held.job, held.earliest, now)) {
            return None;
        }
        (self.timers_held_until, self.timers.last_reading) = (None, None);
        Some(TimersPass { now, list: None, found: None })
    }

    fn hold_overdue_timers(&mut self, time: &mut Timeline) {
        self.timers_held_until = self.timers.last_reading.and_then(|reading| {
            let overdue = time.first_due(self.timers.expiries(), reading)?;
            Some(Contender::exactly(overdue.job, reading + 1, 0))
        });
    }

    fn run_once(&mut self, (job, task): (Job, T), why: Reason) -> Option<NodeStep<T>> {
        self.running = Running::Once(task);
        Some(NodeStep::Run { job, task, why })
    }
}

/// V8's own tasks, such as collecting garbage, wake the loop and end with a drain. That is a choice only where
/// `observer` could tell: an unreferenced immediate, or a task that threw and left its ticks in the queue.
fn wakes_spuriously(time: &mut Timeline, observer: Job, is_usual: bool) -> bool {
    time.deviates(RaceKind::SpuriousWakeup, observer.aspect(Aspect::SpuriousWakeup)) != is_usual
}
