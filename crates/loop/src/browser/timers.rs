//! `setTimeout`, `setInterval`, and other tasks that wait for a time.
//!
//! <https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps>

use derive_where::derive_where;
use rustc_hash::FxHashMap;

use super::BrowserProfile;
use super::deadlines::{Deadline, Deadlines, Key, SHORTEST_FLEXIBLE};
use super::queues::{Queues, Source, TaskId};
use crate::trace::{Note, What};
use crate::{Contender, Job, Micros, Millis, Moment, Timeline};

const CLAMPED_DELAY: Millis = 4;
/// A timer that is set this deep within timers, or deeper, is clamped.
const CHROMIUM_CLAMP_LEVEL: u32 = 6;
const FIREFOX_CLAMP_LEVEL: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimerId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimerKind {
    Timeout,
    Interval,
    /// A task of this source that waits first. It is never clamped, and starts no nesting.
    Delayed(Source),
}

#[derive(Clone, Copy)]
enum TimerState {
    Waiting(Key),
    Queued(TaskId),
}

#[derive(Clone)]
struct Timer<T> {
    kind: TimerKind,
    delay: Millis,
    job: Job,
    task: T,
    nesting_level: u32,
    due: Moment,
    /// The part of a millisecond that the program's clock showed when it was set.
    fraction: Micros,
    state: TimerState,
}

impl<T: Copy> Timer<T> {
    fn queue(&mut self, queues: &mut Queues<T>, id: TimerId) {
        let source = if let TimerKind::Delayed(source) = self.kind { source } else { Source::Timer };
        self.state = TimerState::Queued(queues.push(source, self.job, self.task, Some(id)));
    }
}

#[derive(Clone)]
#[derive_where(Default)]
pub(super) struct Timers<T> {
    /// Boxed, since a table is half empty and is moved as it grows.
    timers: FxHashMap<TimerId, Box<Timer<T>>>,
    waiting: Deadlines,
    ids: u32,
    ranks: u64,
    /// The nesting level of the running task, which its microtasks share.
    pub nesting_level: u32,
}

impl<T: Copy> Timers<T> {
    /// The timers that could be the next to fall due, soonest first.
    pub fn deadlines(&self) -> impl Iterator<Item = Contender> {
        self.waiting.contenders()
    }

    pub fn count(&self) -> usize {
        self.timers.len()
    }

    pub fn set(
        &mut self,
        time: &mut Timeline,
        queues: &mut Queues<T>,
        job: Job,
        kind: TimerKind,
        delay: Millis,
        task: T,
    ) -> TimerId {
        self.ids += 1;
        let id = TimerId(self.ids);
        let is_nested = !matches!(kind, TimerKind::Delayed(_));
        let (wait, nesting_level) =
            if is_nested { (self.clamp(time, job, delay), self.nesting_level + 1) } else { (delay, 0) };
        let now = time.update_time(job.site);
        let fraction = time.peek_clock() % 1000;
        let timer = Box::new(Timer {
            kind,
            delay,
            job,
            task,
            nesting_level,
            due: now + wait,
            fraction,
            state: TimerState::Waiting((0, 0)),
        });
        if wait == 0 {
            self.queue_at_once(time, queues, id, timer)
        } else {
            self.wait(time, id, timer, Some(wait))
        }
        id
    }

    pub fn cancel(&mut self, time: &mut Timeline, queues: &mut Queues<T>, id: TimerId) -> Option<T> {
        let timer = self.timers.remove(&id)?;
        match timer.state {
            TimerState::Waiting(key) => drop(self.waiting.remove(key)),
            TimerState::Queued(task) => drop(queues.remove(task)),
        }
        time.cancel_job(timer.job);
        Some(timer.task)
    }

    /// Moves a delayed task to another source, whether it still waits or is queued.
    pub fn transfer(&mut self, queues: &mut Queues<T>, id: TimerId, source: Source) {
        if let Some(timer) = self.timers.get_mut(&id) {
            timer.kind = TimerKind::Delayed(source);
            if let TimerState::Queued(task) = timer.state {
                queues.transfer(task, source);
            }
        }
    }

    pub fn queue_those_due(&mut self, time: &mut Timeline, queues: &mut Queues<T>) {
        while let Some(Deadline { timer: id, due, .. }) = self.waiting.take_due(time) {
            time.trace_ready(due.job, due.earliest);
            if let Some(timer) = self.timers.get_mut(&id) {
                timer.queue(queues, id);
            }
        }
    }

    /// A timer's task is about to run. True if it will not run again.
    pub fn begin(&mut self, time: &mut Timeline, queues: &mut Queues<T>, id: TimerId) -> bool {
        let Some(mut timer) = self.timers.remove(&id) else { return true };
        self.nesting_level = timer.nesting_level;
        time.show_at_least(timer.due.ms * 1000 + timer.fraction);
        if timer.kind != TimerKind::Interval {
            return true;
        }
        // Unlike the standard, both browsers start the next period before the callback.
        let period = self.clamp(time, timer.job, timer.delay);
        timer.job = time.next_job(Source::Timer, timer.job.noun, timer.job);
        timer.nesting_level = timer.nesting_level.saturating_add(1);
        if period == 0 {
            timer.due = time.now();
            self.queue_at_once(time, queues, id, timer);
        } else if time.browser_profile() == BrowserProfile::Firefox {
            timer.due = time.now() + period;
            self.wait(time, id, timer, Some(period));
        } else {
            // Chromium keeps to multiples of the period, and skips the runs that it has missed.
            timer.due = timer.due + period;
            while time.is_due(timer.job, timer.due, time.now()) {
                timer.due = timer.due + period;
            }
            self.wait(time, id, timer, None);
        }
        false
    }

    fn clamp(&self, time: &mut Timeline, job: Job, delay: Millis) -> Millis {
        let is_clamped = delay < CLAMPED_DELAY
            && self.nesting_level >= FIREFOX_CLAMP_LEVEL
            && (self.nesting_level >= CHROMIUM_CLAMP_LEVEL || time.browser_profile() == BrowserProfile::Firefox);
        if !is_clamped {
            return delay;
        }
        time.trace(|| What::Note(Note::ClampedTimer { asked: delay, given: CLAMPED_DELAY }, job.site));
        CLAMPED_DELAY
    }

    /// Chromium queues a zero timeout at the call, ahead of timers that have fallen due during the running task.
    fn queue_at_once(&mut self, time: &mut Timeline, queues: &mut Queues<T>, id: TimerId, mut timer: Box<Timer<T>>) {
        if !self.waiting.is_empty() && time.browser_profile() == BrowserProfile::Firefox {
            // The job has been named already, but joins its queue behind those.
            time.trace_wait(timer.job, Some(timer.due));
            self.queue_those_due(time, queues);
            time.trace_ready(timer.job, timer.due);
        }
        timer.queue(queues, id);
        self.timers.insert(id, timer);
    }

    fn wait(&mut self, time: &mut Timeline, id: TimerId, mut timer: Box<Timer<T>>, from_now: Option<Millis>) {
        time.trace_wait(timer.job, Some(timer.due));
        self.ranks += 1;
        let deadline =
            Deadline { timer: id, due: Contender::exactly(timer.job, timer.due, self.ranks), delay: from_now };
        let is_flexible = matches!(timer.kind, TimerKind::Delayed(_)) || timer.delay >= SHORTEST_FLEXIBLE;
        timer.state = TimerState::Waiting(self.waiting.insert(deadline, is_flexible));
        self.timers.insert(id, timer);
    }
}
