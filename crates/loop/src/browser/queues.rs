//! Task queues: one for each task source, each first in, first out.

use std::collections::{BTreeMap, VecDeque};

use derive_where::derive_where;

use super::timers::TimerId;
use crate::{Aspect, Contender, Job, Moment, RaceKind, Reason, Timeline};

/// The priorities of `scheduler.postTask`, highest first. A continuation is what `scheduler.yield` resumes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    UserBlockingContinuation,
    UserBlocking,
    UserVisibleContinuation,
    UserVisible,
    BackgroundContinuation,
    Background,
}

/// <https://html.spec.whatwg.org/multipage/webappapis.html#generic-task-sources>
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Parser,
    UserInteraction,
    Rendering,
    Timer,
    DomManipulation,
    Networking,
    /// Bodies that are in memory already. A response can overtake their reading.
    BodyReading,
    FileReading,
    PostedMessage,
    Broadcast,
    Intersections,
    MediaElement,
    WebSocket,
    /// The events of an `EventSource`.
    RemoteEvent,
    /// IndexedDB.
    DatabaseAccess,
    WebLocks,
    /// What else is answered from outside the page: caches, the quota, the clipboard and permissions.
    Storage,
    PerformanceTimeline,
    /// V8's own tasks, such as the end of an `Atomics.waitAsync`.
    Engine,
    /// Each port, and each end of a worker, has a queue of its own.
    Port(u32),
    Scheduler(Priority),
    /// Idle callbacks that have timed out.
    IdleTimeout,
    Idle,
}

impl Source {
    pub fn name(self) -> &'static str {
        match self {
            Source::Parser => "parser",
            Source::Engine => "engine",
            Source::UserInteraction => "user interaction",
            Source::Rendering => "rendering",
            Source::Timer => "timer",
            Source::DomManipulation => "DOM manipulation",
            Source::Networking => "networking",
            Source::BodyReading => "body reading",
            Source::FileReading => "file reading",
            Source::PostedMessage => "posted message",
            Source::MediaElement => "media element",
            Source::Broadcast => "broadcast",
            Source::Intersections => "intersection observer",
            Source::WebSocket => "WebSocket",
            Source::RemoteEvent => "remote event",
            Source::DatabaseAccess => "database access",
            Source::WebLocks => "web locks",
            Source::Storage => "storage",
            Source::PerformanceTimeline => "performance timeline",
            Source::Port(_) => "port",
            Source::Scheduler(_) => "scheduler",
            Source::IdleTimeout | Source::Idle => "idle",
        }
    }

    /// Whether its tasks are replies of another process, which come at a time that a search varies by itself.
    pub(super) fn has_replies(self) -> bool {
        matches!(self, Source::DatabaseAccess | Source::WebLocks | Source::Storage)
    }

    pub fn level(self) -> Level {
        match self {
            Source::Parser => Level::Parser,
            Source::UserInteraction => Level::Input,
            Source::Rendering => Level::Rendering,
            Source::Scheduler(priority) if priority < Priority::UserVisible => Level::Urgent(priority),
            Source::Scheduler(priority) if priority > Priority::UserVisible => Level::Background(priority),
            Source::Idle => Level::Idle,
            _ => Level::Ordinary,
        }
    }
}

/// Chromium's order among task sources. Within one level, the task that was queued first goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Parser,
    Input,
    Rendering,
    Urgent(Priority),
    Ordinary,
    Background(Priority),
    Idle,
}

impl Level {
    fn reason(self) -> Reason {
        match self {
            Level::Parser => Reason::PageLoad,
            Level::Input => Reason::Input,
            Level::Rendering => Reason::Frame,
            Level::Urgent(_) | Level::Ordinary | Level::Background(_) => Reason::NextTask,
            Level::Idle => Reason::Idle,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TaskId(pub u64);

#[derive(Clone, Copy)]
pub(super) struct Queued<T> {
    id: TaskId,
    pub job: Job,
    pub task: T,
    pub timer: Option<TimerId>,
    /// When the loop first could have run it.
    first_seen: Option<Moment>,
    /// For a reply that could just as well have arrived later: the last task that it cannot overtake.
    arrival: Option<TaskId>,
}

#[derive(Clone)]
#[derive_where(Default)]
pub(super) struct Queues<T> {
    /// No queue in here is empty.
    queues: BTreeMap<Source, VecDeque<Queued<T>>>,
    count: u64,
    /// Tasks up to this one have waited through a frame, and go ahead of the next, or slow frames would starve them.
    waited_through_frame: TaskId,
    /// The last task was not a reply, and ran none of the program's code.
    pub follows_unseen_task: bool,
}

impl<T: Copy> Queues<T> {
    pub fn is_empty(&self) -> bool {
        self.queues.is_empty()
    }

    pub fn push(&mut self, source: Source, job: Job, task: T, timer: Option<TimerId>) -> TaskId {
        self.count += 1;
        let id = TaskId(self.count);
        self.queues.entry(source).or_default().push_back(Queued {
            id,
            job,
            task,
            timer,
            first_seen: None,
            arrival: None,
        });
        id
    }

    pub fn push_arrival(&mut self, source: Source, job: Job, task: T, behind: TaskId) {
        self.push(source, job, task, None);
        if let Some(queued) = self.queues.get_mut(&source).and_then(VecDeque::back_mut) {
            queued.arrival = Some(behind);
        }
    }

    pub fn last_id(&self) -> TaskId {
        TaskId(self.count)
    }

    pub fn remove(&mut self, id: TaskId) -> Option<Queued<T>> {
        let position = |(source, queue): (&Source, &VecDeque<Queued<T>>)| {
            Some((*source, queue.binary_search_by_key(&id, |queued| queued.id).ok()?))
        };
        let (source, index) = self.queues.iter().find_map(position)?;
        self.take(source, index)
    }

    /// Puts a task into another queue, at the place that its age gives it.
    pub fn transfer(&mut self, id: TaskId, source: Source) {
        if let Some(queued) = self.remove(id) {
            let queue = self.queues.entry(source).or_default();
            queue.insert(queue.partition_point(|other| other.id < id), queued);
        }
    }

    pub fn note_frame(&mut self) {
        self.waited_through_frame = TaskId(self.count);
    }

    /// The standard lets a browser choose any queue that has a task. The usual choice is Chromium's.
    pub fn choose(&mut self, time: &mut Timeline) -> Option<(Source, Reason)> {
        let usual = self.queues.keys().copied().min_by_key(|&source| self.precedence(source))?;
        let source = if time.is_steered() && self.queues.len() > 1 { self.race(time, usual) } else { usual };
        let why = if source == usual { source.level().reason() } else { Reason::AnyQueue };
        Some((source, why))
    }

    fn precedence(&self, source: Source) -> (Level, TaskId) {
        let oldest = self.queues[&source][0].id;
        let has_waited = |(other, queue): (&Source, &VecDeque<Queued<T>>)| {
            matches!(other.level(), Level::Urgent(_) | Level::Ordinary) && queue[0].id <= self.waited_through_frame
        };
        if source == Source::Rendering && self.queues.iter().any(has_waited) {
            return (Level::Ordinary, TaskId(u64::MAX));
        }
        (source.level(), oldest)
    }

    /// Lets the strategy choose a queue. Other queues may keep a task waiting for at most the lag.
    fn race(&mut self, time: &mut Timeline, usual: Source) -> Source {
        if self.queues[&usual][0].arrival.is_some() {
            return usual;
        }
        let highest_posted = self.queues.keys().find(|source| matches!(source, Source::Scheduler(_))).copied();
        let may_go = |source: &Source| match source {
            Source::Scheduler(_) => Some(*source) == highest_posted,
            Source::Idle => false,
            _ => *source == usual || !source.has_replies() || self.may_overtake(*source),
        };
        let mut sources: Vec<Source> = self.queues.keys().copied().filter(may_go).collect();
        sources.sort_by_key(|&source| self.precedence(source));
        let (now, lag) = (time.now(), time.bounds().lag);
        let mut contenders = Vec::with_capacity(sources.len());
        for (place, source) in sources.iter().enumerate() {
            let Some(oldest) = self.queues.get_mut(source).and_then(VecDeque::front_mut) else { return usual };
            let latest = *oldest.first_seen.get_or_insert(now) + lag;
            let earliest = if place == 0 { Moment::ORIGIN } else { now };
            contenders.push(Contender::between(oldest.job.aspect(Aspect::QueueHead), earliest, latest, 0));
        }
        sources[time.race(RaceKind::Queue, &mut contenders)]
    }

    fn may_overtake(&self, source: Source) -> bool {
        let Queued { arrival, first_seen, .. } = self.queues[&source][0];
        // Another run has the same order of callbacks: in it, the reply overtakes one task earlier, or arrives later.
        if self.follows_unseen_task || (arrival.is_some() && first_seen.is_some()) {
            return false;
        }
        let must_go_first = |(other, queue): (&Source, &VecDeque<Queued<T>>)| {
            *other != source && other.level() <= Level::Ordinary && Some(queue[0].id) <= arrival
        };
        !self.queues.iter().any(must_go_first)
    }

    pub fn take(&mut self, source: Source, index: usize) -> Option<Queued<T>> {
        let queue = self.queues.get_mut(&source)?;
        let queued = queue.remove(index);
        if queue.is_empty() {
            self.queues.remove(&source);
        }
        queued
    }
}
