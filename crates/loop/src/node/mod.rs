//! Node's loop: libuv's `uv_run`, with Node's timer lists and immediates on top.
//!
//! <https://docs.libuv.org/en/v1.x/design.html#the-i-o-loop>

mod async_handles;
mod immediates;
mod io;
mod timers;

use crate::trace::What;
use crate::{Aspect, Contender, Job, Moment, RaceKind, Site, Timeline};
pub use async_handles::{AsyncHandleId, AsyncHandles};
pub use immediates::ImmediateId;
use immediates::Immediates;
use io::Polled;
pub use io::{HandleId, Io};
use timers::Timers;
pub use timers::{TimerId, TimerOptions};

/// libuv runs pending callbacks this many more times after poll, so that write callbacks are prompt.
const PENDING_ROUNDS_AFTER_POLL: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeStep<T> {
    /// Run the task, then call [`NodeLoop::finish_task`].
    Run { job: Job, task: T, why: &'static str },
    /// Run ticks and microtasks until none is left.
    Drain,
    /// The agent is parked: advance the timeline until it resumes.
    Wait,
    /// Nothing keeps the loop alive. Emit `beforeExit`, and go on only if it then [`NodeLoop::is_alive`].
    Idle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Outside,
    /// The one timers phase that comes before the first turn.
    OpeningTimers,
    Pending,
    /// Idle and prepare hold nothing that a program can see. They end with the wait of poll.
    Prepare,
    Poll,
    PendingAfterPoll(u8),
    Check,
    Close,
    Timers,
}

/// How far a timers phase has come.
#[derive(Clone, Copy)]
struct TimersPass {
    now: Moment,
    /// The duration of the list that is running.
    list: Option<i64>,
    /// A timer that was found due before the ticks of the one ahead of it were drained.
    found: Option<TimerId>,
}

#[derive(Clone, Copy)]
enum Running<T> {
    Timer { id: TimerId, next_start: Option<Moment> },
    Once(T),
    Kept,
}

#[derive(Clone)]
pub struct NodeLoop<T> {
    pub io: Io<T>,
    /// An embedder keeps the loop alive, since it may have more for it to do.
    pub is_held_open: bool,
    timers: Timers<T>,
    immediates: Immediates<T>,
    phase: Stage,
    pass: Option<TimersPass>,
    /// libuv's one timer, when Node found a list overdue as it set that timer, and so set it 1 ms ahead.
    timers_held_until: Option<Contender>,
    pending_in_phase: usize,
    closing_in_phase: Vec<(Job, T)>,
    running: Running<T>,
    owed: Owed,
    /// Where a throw has left ticks in the queue, with no drain to come.
    postponed_in: Option<Stage>,
}

/// What the last callback has left to do.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owed {
    Nothing,
    Drain,
    /// A timer or immediate threw, so the next one of the phase runs ahead of its ticks.
    DrainLater,
    /// They are being drained. That ends the callback that queued them, and so its lag.
    Lag,
}

impl<T: Copy> Default for NodeLoop<T> {
    fn default() -> Self {
        NodeLoop {
            io: Io::new(),
            is_held_open: false,
            timers: Timers::new(),
            immediates: Immediates::new(),
            phase: Stage::Outside,
            pass: None,
            timers_held_until: None,
            pending_in_phase: 0,
            closing_in_phase: Vec::new(),
            running: Running::Kept,
            owed: Owed::Nothing,
            postponed_in: None,
        }
    }
}

impl<T: Copy> NodeLoop<T> {
    pub fn next(&mut self, time: &mut Timeline) -> NodeStep<T> {
        if self.owed == Owed::Lag {
            self.owed = Owed::Nothing;
            time.renew_lag(0);
        }
        loop {
            if let Some(step) = self.step_of_phase(time) {
                return step;
            }
            if self.owed != Owed::Nothing {
                self.owed = Owed::Lag;
                return NodeStep::Drain;
            }
            let next = match self.phase {
                Stage::Outside if self.is_alive() => Stage::OpeningTimers,
                // libuv does not ask again whether it is alive, so one whole turn always follows.
                Stage::OpeningTimers => Stage::Pending,
                Stage::Pending => Stage::Prepare,
                Stage::Prepare => Stage::Poll,
                Stage::Poll => self.pending_again(1),
                Stage::PendingAfterPoll(round) => self.pending_again(round + 1),
                Stage::Check => Stage::Close,
                Stage::Close => Stage::Timers,
                Stage::Timers if self.is_alive() => Stage::Pending,
                Stage::Outside | Stage::Timers => Stage::Outside,
            };
            self.enter(time, next);
            match next {
                Stage::Prepare => return NodeStep::Wait,
                Stage::Outside => return NodeStep::Idle,
                _ => {}
            }
        }
    }

    /// Ends the task that [`NodeStep::Run`] gave, and gives it back if it will not run again.
    pub fn finish_task(&mut self, time: &mut Timeline, threw: bool) -> Option<T> {
        (self.owed, self.postponed_in) = (Owed::Drain, None);
        if threw {
            self.postpone_ticks();
        }
        match std::mem::replace(&mut self.running, Running::Kept) {
            Running::Timer { id, next_start } => self.timers.end(time, id, next_start),
            Running::Once(task) => Some(task),
            Running::Kept => None,
        }
    }

    /// A callback or a tick threw, and a listener handled that. Node leaves the ticks until after the next callback.
    pub fn postpone_ticks(&mut self) {
        let was_callback = self.owed == Owed::Drain;
        // These phases drain once more as they end, unless that is the drain that threw.
        let is_drain_to_come = match self.phase {
            Stage::OpeningTimers | Stage::Timers => self.pass.is_some(),
            Stage::Check => was_callback || self.immediates.has_more_in_phase(),
            _ => false,
        };
        self.postponed_in = (!is_drain_to_come).then_some(self.phase);
        self.owed = if is_drain_to_come { Owed::DrainLater } else { Owed::Lag };
    }

    pub fn is_alive(&self) -> bool {
        self.has_work_ahead() || self.is_held_open
    }

    pub fn has_work_ahead(&self) -> bool {
        self.timers.keep_loop_alive() || self.immediates.keep_loop_alive() || self.io.keeps_loop_alive()
    }

    /// How many handles and requests, timers, and immediates keep the loop alive.
    pub fn referenced(&self) -> (usize, usize, usize) {
        (self.io.active, self.timers.referenced, self.immediates.referenced)
    }

    fn pending_again(&self, round: u8) -> Stage {
        let goes_on = round <= PENDING_ROUNDS_AFTER_POLL && !self.io.pending.is_empty();
        if goes_on { Stage::PendingAfterPoll(round) } else { Stage::Check }
    }

    fn enter(&mut self, time: &mut Timeline, phase: Stage) {
        self.phase = phase;
        time.trace(|| What::Phase(phase.phase()));
        match phase {
            Stage::Outside => {}
            Stage::OpeningTimers | Stage::Timers => self.pass = self.begin_timers(time),
            Stage::Pending | Stage::PendingAfterPoll(_) => self.pending_in_phase = self.io.pending.len(),
            Stage::Prepare => self.park_for_poll(time),
            Stage::Poll => self.io.begin_batch(),
            Stage::Check => {
                self.io.begin_native_immediates();
                self.immediates.begin_phase();
            }
            Stage::Close => std::mem::swap(&mut self.closing_in_phase, &mut self.io.closing),
        }
    }

    fn park_for_poll(&mut self, time: &mut Timeline) {
        time.count_turn();
        if self.immediates.keep_loop_alive()
            || self.io.has_work()
            || !self.is_alive()
            || self.immediates.first_job().is_some_and(|job| is_stirred(time, job, false))
        {
            time.park_now();
        } else if let Some(held) = self.timers_held_until {
            time.sleep([held]);
        } else {
            time.sleep(self.timers.expiries());
        }
    }

    fn step_of_phase(&mut self, time: &mut Timeline) -> Option<NodeStep<T>> {
        if self.phase == Stage::Poll {
            self.meet_stray_task(time);
        }
        let ((job, task), why) = match self.phase {
            Stage::OpeningTimers | Stage::Timers => return self.step_of_timers(time),
            _ if self.owed == Owed::Drain => return self.take_drain(),
            Stage::Outside | Stage::Prepare => return None,
            Stage::Pending | Stage::PendingAfterPoll(_) => {
                self.pending_in_phase = self.pending_in_phase.checked_sub(1)?;
                (self.io.pending.pop_front()?, "the pending phase runs callbacks that libuv put off")
            }
            Stage::Poll => match self.io.next_in_batch()? {
                Polled::Finished(job, task) => ((job, task), "poll delivers finished requests in order of completion"),
                Polled::Ready(job, task) => {
                    return Some(NodeStep::Run { job, task, why: "poll found the handle ready" });
                }
                Polled::Woken(job, task) => {
                    return Some(NodeStep::Run {
                        job,
                        task,
                        why: "poll empties each port that has messages, oldest port first",
                    });
                }
                Polled::NativeImmediate(job, task) => ((job, task), "poll hears of a worker's end ahead of any port"),
            },
            Stage::Check => match self.io.next_native_immediate() {
                Some(native) => (native, "the check phase hears of a worker's end ahead of any immediate"),
                None => (self.immediates.next_in_phase()?, "the check phase runs the immediates set before it began"),
            },
            Stage::Close => (self.closing_in_phase.pop()?, "the close phase runs close callbacks, last closed first"),
        };
        self.running = Running::Once(task);
        Some(NodeStep::Run { job, task, why })
    }

    fn meet_stray_task(&mut self, time: &mut Timeline) {
        // Starting up nearly always leaves V8 a task for the first poll, behind what the pool has finished.
        let usually = |phase| phase == Stage::Outside && !self.io.has_finished_requests();
        if self.postponed_in.take().is_some_and(|phase| is_stirred(time, time.task(), usually(phase))) {
            self.owed = Owed::Drain;
        }
    }

    fn take_drain(&mut self) -> Option<NodeStep<T>> {
        (self.owed == Owed::Drain).then(|| {
            self.owed = Owed::Lag;
            NodeStep::Drain
        })
    }

    /// The clock is read once for the whole phase, so nothing that is set during it can run in it.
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

    /// Node drains the ticks of one timer only once it knows that another is due, or as the phase ends.
    fn step_of_timers(&mut self, time: &mut Timeline) -> Option<NodeStep<T>> {
        let mut pass = self.pass.take()?;
        let step = loop {
            let Some(list) = pass.list else {
                pass.list = self.timers.expired_list(time, pass.now);
                if pass.list.is_none() {
                    self.hold_overdue_timers(time);
                    return None;
                }
                match self.take_drain() {
                    Some(drain) => break drain,
                    None => continue,
                }
            };
            let found = pass.found.take().filter(|&id| self.timers.heads_list(id, list));
            let Some(id) = found.or_else(|| self.timers.due_in_list(time, list, pass.now)) else {
                pass.list = None;
                continue;
            };
            if let Some(drain) = self.take_drain() {
                pass.found = Some(id);
                break drain;
            }
            let (job, task, next_start) = self.timers.begin(time, id);
            self.running = Running::Timer { id, next_start };
            break NodeStep::Run { job, task, why: "the timers phase runs each expired list's due timers in order" };
        };
        self.pass = Some(pass);
        Some(step)
    }

    fn hold_overdue_timers(&mut self, time: &mut Timeline) {
        self.timers_held_until = self.timers.last_reading.and_then(|reading| {
            let overdue = time.first_due(self.timers.expiries(), reading)?;
            Some(Contender::exactly(overdue.job, reading + 1, 0))
        });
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
            self.running = Running::Kept;
        }
        if let Some(pass) = &mut self.pass {
            pass.found = pass.found.filter(|&found| found != id);
        }
        self.timers.cancel(time, id)
    }

    pub fn set_immediate(&mut self, time: &mut Timeline, site: Option<Site>, task: T) -> ImmediateId {
        self.immediates.push(time.new_job(Phase::Check, "immediate", site), task)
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

/// V8's own tasks, such as collecting garbage, wake the loop and end with a drain. Only an unreferenced immediate can
/// tell, or the ticks that a throw has left.
fn is_stirred(time: &mut Timeline, witness: Job, usually: bool) -> bool {
    time.deviates(RaceKind::SpuriousWakeup, witness.aspect(Aspect::SpuriousWakeup)) != usually
}

impl Stage {
    fn phase(self) -> Phase {
        match self {
            Stage::Outside => Phase::Outside,
            Stage::OpeningTimers | Stage::Timers => Phase::Timers,
            Stage::Pending | Stage::PendingAfterPoll(_) => Phase::Pending,
            Stage::Prepare => Phase::IdleAndPrepare,
            Stage::Poll => Phase::Poll,
            Stage::Check => Phase::Check,
            Stage::Close => Phase::Close,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Outside,
    Timers,
    Pending,
    IdleAndPrepare,
    Poll,
    Check,
    Close,
}

impl Phase {
    pub fn name(self) -> &'static str {
        ["outside", "timers", "pending", "idle, prepare", "poll", "check", "close"][self as usize]
    }
}
