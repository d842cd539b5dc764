//! Node's timers: one first-in first-out list for each duration, and the lists ordered by expiry.
//!
//! A list runs all its due timers before the next list runs any, so timers do not go by deadline. A list's expiry is
//! brought up to date only when the loop finds that its first timer is not yet due.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use slab::Slab;

use crate::{Contender, Job, Millis, Moment, Site, Timeline};

/// Valid until the timer is cancelled, or has run for the last time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimerId(pub u32);

#[derive(Clone, Copy, Debug)]
pub struct TimerOptions {
    pub duration: Millis,
    pub repeats: bool,
    pub referenced: bool,
}

#[derive(Clone)]
struct Timer<T> {
    options: TimerOptions,
    task: T,
    job: Job,
    start: Moment,
    /// Its neighbours in its list; None while it is in no list.
    links: Option<Links>,
}

#[derive(Clone, Copy)]
struct Links {
    previous: Option<TimerId>,
    next: Option<TimerId>,
}

#[derive(Clone)]
struct List {
    /// The list in a race: its expiry, its rank among lists that tie, and the timer that gave it that expiry.
    key: Contender,
    first: Option<TimerId>,
    last: Option<TimerId>,
}

#[derive(Clone)]
pub(super) struct Timers<T> {
    timers: Slab<Timer<T>>,
    lists: FxHashMap<Millis, List>,
    /// The duration of each list, by expiry and rank.
    by_expiry: BTreeMap<(Millis, Option<u64>), Millis>,
    ranks: u64,
    pub referenced: usize,
    /// The last time that the clock was read to start a timer.
    pub last_reading: Option<Moment>,
}

impl<T: Copy> Timers<T> {
    pub fn new() -> Timers<T> {
        let (timers, lists, by_expiry) = Default::default();
        Timers { timers, lists, by_expiry, ranks: 0, referenced: 0, last_reading: None }
    }

    pub fn keep_loop_alive(&self) -> bool {
        self.referenced > 0
    }

    pub fn referenced_jobs(&self) -> impl Iterator<Item = Job> {
        self.timers.iter().filter(|(_, timer)| timer.options.referenced).map(|(_, timer)| timer.job)
    }

    pub fn is_empty(&self) -> bool {
        self.lists.is_empty()
    }

    /// The lists, soonest first.
    pub fn expiries(&self) -> impl Iterator<Item = Contender> {
        self.by_expiry.values().map(|duration| self.lists[duration].key)
    }

    pub fn set(&mut self, time: &mut Timeline, site: Option<Site>, options: TimerOptions, task: T) -> TimerId {
        let job = time.new_job("timers", if options.repeats { "interval" } else { "timeout" }, site);
        let start = self.read_clock(time, site);
        time.trace_wait(job, Some(start + options.duration));
        self.referenced += usize::from(options.referenced);
        let id = TimerId(self.timers.insert(Timer { options, task, job, start, links: None }) as u32);
        self.append(id);
        id
    }

    pub fn refresh(&mut self, time: &mut Timeline, site: Option<Site>, id: TimerId) {
        if self.timers.contains(id.0 as usize) {
            let job = time.new_job("timers", self.timer(id).job.noun, site);
            let start = self.read_clock(time, site);
            self.restart(time, id, job, start);
        }
    }

    pub fn set_referenced(&mut self, id: TimerId, referenced: bool) {
        if let Some(timer) = self.timers.get_mut(id.0 as usize) {
            let was = std::mem::replace(&mut timer.options.referenced, referenced);
            self.referenced = self.referenced + usize::from(referenced) - usize::from(was);
        }
    }

    pub fn cancel(&mut self, time: &mut Timeline, id: TimerId) -> Option<T> {
        let Timer { options, job, .. } = *self.timers.get(id.0 as usize)?;
        if self.unlink(id) {
            time.cancel_job(job);
        }
        // Node leaves the list of an unreferenced timer in place, since sockets reuse such lists often.
        if options.referenced && self.lists.get(&options.duration).is_some_and(|list| list.first.is_none()) {
            self.remove_list(options.duration);
        }
        Some(self.remove(id))
    }

    /// The duration of the list that has expired first by `now`.
    pub fn expired_list(&self, time: &mut Timeline, now: Moment) -> Option<Millis> {
        let list = time.first_due(self.expiries(), now)?;
        Some(self.by_expiry[&(list.earliest.ms, list.rank)])
    }

    /// The first timer of a list, if it is due by `now`. If it is not, the list takes its new place among the others.
    pub fn due_in_list(&mut self, time: &mut Timeline, duration: Millis, now: Moment) -> Option<TimerId> {
        let list = self.lists.get(&duration)?;
        let Some(id) = list.first else {
            self.remove_list(duration);
            return None;
        };
        let Timer { job, start, .. } = *self.timer(id);
        if time.is_due(job, start + duration, now) {
            return Some(id);
        }
        let key = self.new_key(id);
        if let Some(list) = self.lists.get_mut(&duration) {
            let old = std::mem::replace(&mut list.key, key);
            self.by_expiry.remove(&(old.earliest.ms, old.rank));
        }
        None
    }

    /// Whether `id` still is the timer that heads the list.
    pub fn heads_list(&self, id: TimerId, duration: Millis) -> bool {
        self.lists.get(&duration).is_some_and(|list| list.first == Some(id))
    }

    /// Takes a timer out of its list to run it. For an interval, also gives the start of its next period.
    pub fn begin(&mut self, time: &mut Timeline, id: TimerId) -> (Job, T, Option<Moment>) {
        self.unlink(id);
        let Timer { job, task, options, .. } = *self.timer(id);
        (job, task, options.repeats.then(|| self.read_clock(time, None)))
    }

    /// An interval rejoins its list only now, after its callback. Gives the task if it will not run again.
    pub fn end(&mut self, time: &mut Timeline, id: TimerId, next_start: Option<Moment>) -> Option<T> {
        let Timer { job, links, .. } = *self.timer(id);
        match next_start {
            Some(start) => {
                let next = time.next_job("timers", job.noun, job);
                self.restart(time, id, next, start);
                None
            }
            None => links.is_none().then(|| self.remove(id)),
        }
    }

    fn read_clock(&mut self, time: &mut Timeline, site: Option<Site>) -> Moment {
        *self.last_reading.insert(time.mark(site))
    }

    fn restart(&mut self, time: &mut Timeline, id: TimerId, job: Job, start: Moment) {
        if self.unlink(id) {
            time.cancel_job(self.timer(id).job);
        }
        let timer = &mut self.timers[id.0 as usize];
        (timer.job, timer.start) = (job, start);
        time.trace_wait(job, Some(start + timer.options.duration));
        self.append(id);
    }

    fn remove(&mut self, id: TimerId) -> T {
        let timer = self.timers.remove(id.0 as usize);
        self.referenced -= usize::from(timer.options.referenced);
        timer.task
    }

    fn remove_list(&mut self, duration: Millis) {
        if let Some(List { key, .. }) = self.lists.remove(&duration) {
            self.by_expiry.remove(&(key.earliest.ms, key.rank));
        }
    }

    /// Files the list of `first` under that timer's deadline, behind any list with the same expiry.
    fn new_key(&mut self, first: TimerId) -> Contender {
        let Timer { job, start, options, .. } = *self.timer(first);
        self.ranks += 1;
        let key = Contender::exactly(job, start + options.duration, self.ranks);
        self.by_expiry.insert((key.earliest.ms, key.rank), options.duration);
        key
    }

    fn append(&mut self, id: TimerId) {
        let duration = self.timer(id).options.duration;
        let previous = match self.lists.get_mut(&duration) {
            Some(list) => {
                list.first.get_or_insert(id);
                list.last.replace(id)
            }
            None => {
                let key = self.new_key(id);
                self.lists.insert(duration, List { key, first: Some(id), last: Some(id) });
                None
            }
        };
        self.timers[id.0 as usize].links = Some(Links { previous, next: None });
        if let Some(links) = self.links_mut(previous) {
            links.next = Some(id);
        }
    }

    /// False if the timer was in no list.
    fn unlink(&mut self, id: TimerId) -> bool {
        let timer = &mut self.timers[id.0 as usize];
        let Some(Links { previous, next }) = timer.links.take() else { return false };
        if let Some(list) = self.lists.get_mut(&timer.options.duration) {
            list.first = if previous.is_none() { next } else { list.first };
            list.last = if next.is_none() { previous } else { list.last };
        }
        if let Some(links) = self.links_mut(previous) {
            links.next = next;
        }
        if let Some(links) = self.links_mut(next) {
            links.previous = previous;
        }
        true
    }

    fn links_mut(&mut self, id: Option<TimerId>) -> Option<&mut Links> {
        self.timers[id?.0 as usize].links.as_mut()
    }

    fn timer(&self, id: TimerId) -> &Timer<T> {
        &self.timers[id.0 as usize]
    }
}
