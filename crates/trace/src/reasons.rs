//! Why each job ran when it did: the loop's rule, set against what was in the queues at that moment.
//!
//! The queues are rebuilt from the events, so a run pays nothing for this. They hold only the program's own jobs,
//! since a reason must not rest on what its reader cannot see.

use std::borrow::Cow;
use std::collections::BTreeSet;

use everytick_loop::browser::Level;
use everytick_loop::node::Phase;
use everytick_loop::trace::{Event, What};
use everytick_loop::{Micros, Queue, Reason, noun};

use crate::Trace;
use crate::jobs::{Jobs, Owner, TracedJob};

/// A timer that is due this soon would run next but for the job. Node's shortest delay is a millisecond.
const SOON: Micros = 1000;
const WAITED_FOR_TIMER: &str = "nothing else was ready, so the loop waited until this timer was due";
const WAITED: &str = "nothing else was ready, so the loop waited for it";

#[derive(Clone, Copy)]
pub(crate) struct Why {
    /// With `{}` for the job that is `passed`.
    words: &'static str,
    passed: Option<u32>,
}

impl Why {
    pub fn of(reason: Reason) -> Why {
        Why::plain(reason.in_words())
    }

    fn plain(words: &'static str) -> Why {
        Why { words, passed: None }
    }

    fn passing(job: &TracedJob, words: &'static str) -> Why {
        Why { words, passed: Some(job.serial as u32) }
    }
}

impl Trace {
    pub(crate) fn why(&self, job: &TracedJob) -> Cow<'static, str> {
        match job.why.passed.and_then(|serial| self.jobs.get(serial.into())) {
            _ if job.start.is_none() => "".into(),
            Some(passed) => job.why.words.replace("{}", &self.name(passed.noun(), passed.shown_site())).into(),
            None => job.why.words.into(),
        }
    }
}

/// Jobs by a rank, and then by their serial numbers.
type Ranked = BTreeSet<(i64, u64)>;

/// The state of one agent's loop.
#[derive(Default)]
struct Loop {
    ticks: Ranked,
    microtasks: Ranked,
    /// Node's immediates, or a page's tasks that are ready.
    tasks: Ranked,
    /// Due or not, by the time for which they are set.
    timers: Ranked,
    /// Built-in ones too.
    microtask_count: usize,
    /// The event and the time at which the last timers phase began.
    timers_phase: (usize, Micros),
    /// The queue of the last task, or of the last tick or microtask since then that is shown.
    last_queue: Option<Queue>,
    /// The ends of the last job that is shown and of the last of all, unless the loop has waited since.
    last_ends: [Option<usize>; 2],
    asleep_since: Option<Micros>,
}

/// A job is about to start.
struct Moment<'a> {
    jobs: &'a Jobs,
    state: &'a Loop,
    job: &'a TracedJob,
    now: Micros,
    has_waited: bool,
}

pub(crate) fn derive(events: &[Event], jobs: &mut Jobs) {
    let agents = events.iter().map(|event| event.agent.0).chain(jobs.all.iter().map(|job| job.agent)).max();
    let mut loops: Vec<Loop> = (0..=agents.unwrap_or(0)).map(|_| Loop::default()).collect();
    for (index, event) in events.iter().enumerate() {
        let serial = match event.what {
            What::Enqueue { job, .. } => job.serial,
            What::Ready { job, .. } | What::Start { job, .. } | What::End { job } | What::Cancel { job } => job,
            What::Sleep => {
                loops[event.agent.0 as usize].asleep_since = Some(event.time);
                continue;
            }
            What::Phase(phase) if phase.is_timers() => {
                loops[event.agent.0 as usize].timers_phase = (index, event.time);
                continue;
            }
            _ => continue,
        };
        let Some(job) = jobs.get(serial) else { continue };
        let state = &mut loops[job.agent as usize];
        match event.what {
            What::Start { why: reason, .. } => {
                state.leave(job);
                let is_later = |since: Micros| job.ready_at().is_some_and(|ready| ready / 1000 > since / 1000);
                // Node may sleep for a millisecond beside an overdue timer, which a reader would call ready.
                let has_waited = (state.asleep_since.take().filter(|&since| is_later(since)))
                    .is_some_and(|since| state.timers.first().is_none_or(|&(due, _)| due > since));
                let why = Moment { jobs, state, job, now: event.time, has_waited }.explain(reason);
                if job.owner != Owner::Builtin || !job.is_tick_or_microtask() {
                    state.last_queue = Some(job.queue);
                }
                if has_waited {
                    jobs.waits_after.extend(std::mem::take(&mut state.last_ends).into_iter().flatten());
                }
                jobs.all[serial as usize - 1].why = why.unwrap_or(Why::of(reason));
            }
            What::End { .. } => state.last_ends[usize::from(job.owner == Owner::Builtin)..].fill(Some(index)),
            What::Cancel { .. } => state.leave(job),
            _ => state.join(job, index),
        }
    }
    jobs.waits_after.sort_unstable();
    jobs.waits_after.dedup();
}

fn is_timer(job: &TracedJob) -> bool {
    matches!(job.kind, noun::TIMEOUT | noun::INTERVAL)
}

fn due(timer: &TracedJob) -> Micros {
    timer.wait.flatten().unwrap_or(timer.queued.time)
}

/// The event at which the job joins its queue.
fn joins_at(job: &TracedJob) -> Option<usize> {
    if job.wait.is_some() { job.ready.map(|ready| ready.event) } else { Some(job.queued.event) }
}

fn level(job: &TracedJob) -> Option<Level> {
    if let Queue::Source(source) = job.queue { Some(source.level()) } else { None }
}

impl Loop {
    fn queue_of(&mut self, job: &TracedJob) -> Option<&mut Ranked> {
        match job.queue {
            Queue::NextTick => Some(&mut self.ticks),
            Queue::Microtask => Some(&mut self.microtasks),
            Queue::Source(_) => Some(&mut self.tasks),
            Queue::Phase(Phase::Check) if job.wait.is_none() => Some(&mut self.tasks),
            _ => None,
        }
    }

    fn join(&mut self, job: &TracedJob, event: usize) {
        self.microtask_count += usize::from(job.queue == Queue::Microtask);
        if job.owner != Owner::Program {
            return;
        }
        if is_timer(job) {
            self.timers.insert((due(job), job.serial));
        }
        if let Some(queue) = self.queue_of(job).filter(|_| joins_at(job) == Some(event)) {
            queue.insert((event as i64, job.serial));
        }
    }

    fn leave(&mut self, job: &TracedJob) {
        self.microtask_count -= usize::from(job.queue == Queue::Microtask);
        if is_timer(job) {
            self.timers.remove(&(due(job), job.serial));
        }
        if let Some((queue, event)) = self.queue_of(job).zip(joins_at(job)) {
            queue.remove(&(event as i64, job.serial));
        }
    }
}

/// Each function gives None if the queues add nothing to the loop's rule.
impl<'a> Moment<'a> {
    fn explain(&self, reason: Reason) -> Option<Why> {
        match reason {
            Reason::Microtask => self.of_microtask(),
            Reason::Tick => self.of_tick(),
            Reason::TimerDueAtStart | Reason::TimerDue => self.of_timer(reason),
            Reason::Immediate => self.of_immediate(),
            Reason::FinishedRequest | Reason::ReadyHandle | Reason::Message => self.waited(),
            Reason::PageLoad | Reason::Input | Reason::Frame => self.of_task(),
            Reason::NextTask => self.of_task().or_else(|| self.waited()),
            _ => None,
        }
    }

    fn first(&self, queue: &Ranked) -> Option<&'a TracedJob> {
        self.jobs.get(queue.first()?.1)
    }

    fn timer_due_by(&self, time: Micros) -> Option<&'a TracedJob> {
        self.first(&self.state.timers).filter(|timer| due(timer) <= time)
    }

    fn waited(&self) -> Option<Why> {
        self.has_waited.then(|| Why::plain(if is_timer(self.job) { WAITED_FOR_TIMER } else { WAITED }))
    }

    fn of_microtask(&self) -> Option<Why> {
        if self.job.starts_module() {
            return Some(Why::plain("an ES module starts in a microtask, once it and its imports have loaded"));
        }
        if let Some(tick) = self.first(&self.state.ticks) {
            return Some(Why::passing(tick, "microtasks are emptied before ticks get a turn, so {} waits"));
        }
        if let Some(timer) = self.timer_due_by(self.now + SOON) {
            return Some(Why::passing(timer, "microtasks go before timers, so {} waits"));
        }
        if let Some(task) = self.first(&self.state.tasks) {
            let words = match task.queue {
                Queue::Phase(_) => "microtasks go before immediates, so {} waits",
                _ if task.is_frame() => "microtasks go before rendering, so {} waits",
                _ => "microtasks go before tasks, so {} waits",
            };
            return Some(Why::passing(task, words));
        }
        if self.state.last_queue == Some(Queue::NextTick) {
            return Some(Why::plain("the ticks have run, so microtasks are next"));
        }
        let later = self.first(&self.state.microtasks)?;
        Some(Why::passing(later, "microtasks run in the order in which they were queued, so {} waits"))
    }

    fn of_tick(&self) -> Option<Why> {
        if let Some(microtask) = self.first(&self.state.microtasks) {
            return Some(Why::passing(microtask, "ticks run ahead of microtasks, so {} waits"));
        }
        if self.state.last_queue == Some(Queue::Microtask) && self.state.microtask_count == 0 {
            return Some(Why::plain("no microtask is left, so ticks get their turn"));
        }
        if let Some(timer) = self.timer_due_by(self.now + SOON) {
            return Some(Why::passing(timer, "ticks go before timers, so {} waits"));
        }
        if let Some(immediate) = self.first(&self.state.tasks) {
            return Some(Why::passing(immediate, "ticks go before immediates, so {} waits"));
        }
        let later = self.first(&self.state.ticks)?;
        Some(Why::passing(later, "ticks run in the order in which they were queued, so {} waits"))
    }

    /// Of a timer in Node.
    fn of_timer(&self, reason: Reason) -> Option<Why> {
        let (other, immediate) = (self.timer_due_by(self.now), self.first(&self.state.tasks));
        let rank = |timer: &TracedJob| (due(timer), timer.serial);
        if let Some(sooner) = other.filter(|other| rank(other) < rank(self.job)) {
            let words = match sooner.duration == self.job.duration {
                true => {
                    "timers with one delay run in the order in which they were set, and {} is set again only after each run"
                }
                false => "Node keeps a list of timers for each delay, and this one's list goes first, so {} waits",
            };
            return Some(Why::passing(sooner, words));
        }
        if reason == Reason::TimerDueAtStart {
            return Some(Why::passing(immediate?, "the timer was already due when the loop began, so {} waits"));
        }
        match (other, immediate) {
            (Some(other), _) if due(other) == due(self.job) => {
                Some(Why::passing(other, "it is due at the same time as {}, and was set first"))
            }
            (Some(other), _) => Some(Why::passing(other, "it was due before {}, which waits")),
            (None, Some(immediate)) => {
                Some(Why::passing(immediate, "the timer is due, and the loop is in its timers phase, so {} waits"))
            }
            (None, None) => self.waited(),
        }
    }

    fn of_immediate(&self) -> Option<Why> {
        if let Some(timer) = self.timer_due_by(self.now + SOON) {
            let (event, time) = self.state.timers_phase;
            let words = match timer.queued.event < event && due(timer) > time {
                true => "the last timers phase came too early for {}, and the check phase comes before the next",
                false => "the check phase comes before the next timers phase, so {} waits",
            };
            return Some(Why::passing(timer, words));
        }
        let later = self.first(&self.state.tasks)?;
        Some(Why::passing(later, "immediates run in the order in which they were set, so {} waits"))
    }

    /// Of a task in a browser.
    fn of_task(&self) -> Option<Why> {
        let other = self.first(&self.state.tasks)?;
        let words = match (level(self.job)?, level(other)?) {
            // The two may be the press and the release of one click.
            (Level::Input, Level::Input) => return None,
            (own, theirs) if own == theirs && joins_at(self.job) < joins_at(other) => {
                "it was queued before {}, which waits"
            }
            (own, Level::Rendering) if own > Level::Rendering => {
                "a task has been waiting since the last frame, so {} waits"
            }
            (own, theirs) if own >= theirs => return None,
            (Level::Parser, _) => "loading the page goes ahead of other tasks, so {} waits",
            (Level::Input, _) => "input goes ahead of other tasks, so {} waits",
            (Level::Rendering, _) => "a frame that is due goes ahead of other tasks, so {} waits",
            (_, Level::Idle) => "tasks go before idle callbacks, so {} waits",
            _ => "it has a higher priority than {}, which waits",
        };
        Some(Why::passing(other, words))
    }
}
