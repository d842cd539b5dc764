//! The loop of a page or a worker: the HTML standard's processing model, with Chromium's choices as the usual ones.
//!
//! The loop runs no task itself. [`BrowserLoop::next`] tells the host what to do, and goes on from there when it is
//! called again. So the loop is plain data, and can be copied between any two tasks.
//!
//! <https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model>

mod deadlines;
mod frames;
mod idle;
mod queues;
mod timers;

use derive_where::derive_where;

use crate::trace::What;
use crate::{Arrival, Aspect, Job, Micros, Millis, RaceKind, Reason, Site, Timeline, noun};
use frames::Frames;
use idle::{Idle, LONGEST_PERIOD};
pub use queues::{Level, Priority, Source, TaskId};
use queues::{Queued, Queues};
use timers::Timers;
pub use timers::{TimerId, TimerKind};

/// What the host must do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrowserStep<T> {
    /// Run the task and then a microtask checkpoint. If `last`, it will not run again.
    Run { job: Job, task: T, why: Reason, last: bool },
    /// The agent is parked: advance the timeline until it resumes.
    Wait,
}

/// Which browser's timers a run has. They differ in the clamp, in zero timeouts and in an interval's next period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrowserProfile {
    Chromium,
    Firefox,
}

impl Timeline {
    /// Chosen once for a run, when it first matters.
    fn browser_profile(&mut self) -> BrowserProfile {
        if let Some(profile) = self.browser_profile {
            return profile;
        }
        let is_firefox = self.deviates(RaceKind::BrowserProfile, self.task().aspect(Aspect::BrowserProfile));
        *self.browser_profile.insert(if is_firefox { BrowserProfile::Firefox } else { BrowserProfile::Chromium })
    }
}

#[derive(Clone, Copy, Default)]
enum LastStep {
    #[default]
    Run,
    Wait,
}

#[derive(Clone)]
#[derive_where(Default)]
pub struct BrowserLoop<T> {
    queues: Queues<T>,
    timers: Timers<T>,
    frames: Frames<T>,
    idle: Idle<T>,
    /// The source of the task that is running, or that ran last.
    source: Option<Source>,
    last_step: LastStep,
}

impl<T: Copy> BrowserLoop<T> {
    /// The processing model. Each call begins after a task and its microtasks, or after a wait.
    pub fn next(&mut self, time: &mut Timeline) -> BrowserStep<T> {
        match self.last_step {
            LastStep::Wait => {
                // 1. Choose a task queue.
                if let Some((source, why)) = self.choose_task_queue(time) {
                    // 2. Run its oldest task.
                    // 3. Perform a microtask checkpoint. The host does both, in `run_task` of its driver.
                    self.last_step = LastStep::Run;
                    return self.run_oldest_task(time, source, why);
                }
            }
            LastStep::Run => {
                time.renew_lag(0);
                time.count_turn();
                // 4. Update the rendering. As in the standard, that is a task of the rendering source: `arrive` queues
                // it at a rendering opportunity, and the host's `updateRendering` has its steps.
                self.frames.expect_next_opportunity(time);
            }
        }
        if self.queues.is_empty() {
            // 5. With no task to run, start an idle period.
            self.idle.expect_period(time, self.frames.is_wanted());
            time.trace(|| What::Sleep);
            time.sleep(self.timers.deadlines());
        } else {
            // Input, responses and frames that came during the task must be queued before the next is chosen.
            time.park_now();
        }
        self.last_step = LastStep::Wait;
        BrowserStep::Wait
    }

    fn choose_task_queue(&mut self, time: &mut Timeline) -> Option<(Source, Reason)> {
        // Timers that have fallen due go behind whatever was queued or has arrived during the last task.
        self.timers.queue_those_due(time, &mut self.queues);
        if self.source.take() == Some(Source::Rendering) {
            self.queues.note_frame();
        }
        self.queues.choose(time)
    }

    fn run_oldest_task(&mut self, time: &mut Timeline, source: Source, why: Reason) -> BrowserStep<T> {
        let Queued { job, task, timer, .. } = self.queues.take(source, 0).expect("a chosen queue has a task");
        (self.source, self.timers.nesting_level) = (Some(source), 0);
        if source == Source::Rendering {
            self.frames.begin(time, job);
            self.idle.follows_frame = true;
        }
        let last = timer.is_none_or(|timer| self.timers.begin(time, &mut self.queues, timer));
        BrowserStep::Run { job, task, why, last }
    }

    /// Queues the tasks of a rendering opportunity or an idle period. False if `arrival` is neither.
    pub fn arrive(&mut self, time: &mut Timeline, arrival: &Arrival) -> bool {
        if let Some(task) = self.frames.arrive(time, arrival.id, arrival.at) {
            self.queues.push(Source::Rendering, arrival.job, task, None);
        } else if let Some(callbacks) = self.idle.arrive(arrival.id) {
            for (job, task) in callbacks {
                self.queues.push(Source::Idle, job, task, None);
            }
        } else {
            return false;
        }
        true
    }
}

/// What a host asks of the loop.
impl<T: Copy> BrowserLoop<T> {
    pub fn queue(&mut self, source: Source, job: Job, task: T) -> TaskId {
        self.queues.push(source, job, task, None)
    }

    /// For a reply that has just arrived, at a time that a search may vary. It overtakes no task up to `behind`.
    pub fn queue_arrival(&mut self, source: Source, job: Job, task: T, behind: TaskId) {
        self.queues.push_arrival(source, job, task, behind);
    }

    /// Of the task that was queued last.
    pub fn last_task_id(&self) -> TaskId {
        self.queues.last_id()
    }

    /// Tells whether the task that has just ended ran any of the program's code.
    pub fn note_task_end(&mut self, has_run_program: bool) {
        self.queues.follows_unseen_task = !has_run_program && !self.source.is_some_and(Source::has_replies);
    }

    pub fn has_tasks(&self) -> bool {
        !self.queues.is_empty()
    }

    pub fn cancel_task(&mut self, time: &mut Timeline, id: TaskId) -> Option<T> {
        let queued = self.queues.remove(id)?;
        time.cancel_job(queued.job);
        Some(queued.task)
    }

    pub fn transfer_task(&mut self, id: TaskId, source: Source) {
        self.queues.transfer(id, source);
    }

    pub fn set_timer(
        &mut self,
        time: &mut Timeline,
        site: Option<Site>,
        kind: TimerKind,
        delay: Millis,
        task: T,
    ) -> TimerId {
        let job = match kind {
            TimerKind::Timeout => time.new_job(Source::Timer, noun::TIMEOUT, site),
            TimerKind::Interval => time.new_job(Source::Timer, noun::INTERVAL, site),
            TimerKind::Delayed(source) => time.new_job(source, "delayed task", site),
        };
        self.timers.set(time, &mut self.queues, job, kind, delay, task)
    }

    pub fn cancel_timer(&mut self, time: &mut Timeline, id: TimerId) -> Option<T> {
        self.timers.cancel(time, &mut self.queues, id)
    }

    pub fn transfer_timer(&mut self, id: TimerId, source: Source) {
        self.timers.transfer(&mut self.queues, id, source);
    }

    /// Has `task` update the rendering at the next frame, unless a frame has been requested already.
    pub fn request_frame(&mut self, time: &mut Timeline, site: Option<Site>, task: T) {
        if !self.frames.is_wanted() {
            let job = time.new_job(Source::Rendering, noun::FRAME, site);
            self.frames.request(time, job, task, self.source == Some(Source::UserInteraction));
        }
    }

    pub fn is_frame_wanted(&self) -> bool {
        self.frames.is_wanted()
    }

    pub fn set_refresh_rate(&mut self, frames_a_second: u32) {
        self.frames.period = 1_000_000_u32.div_ceil(frames_a_second).into();
    }

    /// How many timers wait, or are queued.
    pub fn timer_count(&self) -> usize {
        self.timers.count()
    }

    pub fn has_timers(&self) -> bool {
        self.timers.deadlines().next().is_some()
    }

    /// At the end of a frame, asks for the first frame at or after each of `times`, and for no others.
    pub fn set_frame_alarms(&mut self, time: &mut Timeline, times: &[Micros], task: T) {
        self.frames.set_alarms(time, times, task);
    }

    /// In a frame, when it began. In any other task, the display's last tick.
    pub fn display_time(&self, time: &Timeline) -> Micros {
        let is_in_frame = self.source == Some(Source::Rendering);
        if is_in_frame { self.frames.timestamp } else { self.frames.last_tick(time.peek_clock()) }
    }

    /// The display's first tick after `time`.
    pub fn tick_after(&self, time: Micros) -> Micros {
        self.frames.last_tick(time) + self.frames.period
    }

    /// When the frame that is running began.
    pub fn frame_timestamp(&self) -> Micros {
        self.frames.timestamp
    }

    pub fn request_idle(&mut self, time: &mut Timeline, site: Option<Site>, task: T) {
        if self.source == Some(Source::Idle) {
            self.idle.next_period_from = self.idle.deadline / 1000;
        }
        self.idle.callbacks.push((time.new_job(Source::Idle, "idle callback", site), task));
    }

    /// An idle period ends before the next timer and the next frame. Its callbacks share that deadline. If it has
    /// passed, a new period begins.
    pub fn idle_deadline(&mut self, time: &Timeline) -> Micros {
        if self.idle.deadline <= time.peek_clock() {
            let timer = self.timers.deadlines().next().map(|timer| timer.earliest.ms * 1000);
            let frame = self.frames.is_wanted().then(|| self.frames.next_tick(time.now().ms));
            let longest = time.peek_clock() + LONGEST_PERIOD * 1000;
            self.idle.deadline = timer.into_iter().chain(frame).fold(longest, Micros::min);
        }
        self.idle.deadline
    }
}
