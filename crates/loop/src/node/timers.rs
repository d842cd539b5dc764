//! Node's timers: one first-in first-out list for each duration, and the lists ordered by expiry.
//!
//! A list runs all its due timers before the next list runs any, so timers do not go by deadline. A list's expiry is
//! brought up to date only when the loop finds that its first timer is not yet due.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use derive_where::derive_where;
use rustc_hash::FxHashMap;
use slab::Slab;

use super::Phase;
use crate::{Contender, Id, Job, Millis, Moment, Site, Timeline, noun};

/// Valid until the timer is cancelled, or has run for the last time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimerId(pub NonZeroU32);

impl TimerId {
    fn at(index: usize) -> TimerId {
        TimerId(NonZeroU32::MIN.saturating_add(index as u32))
    }

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Copy, Debug)]
pub struct TimerOptions {
    pub duration: Millis,
    pub repeats: bool,
    pub referenced: bool,
    /// See [`Contender::is_inert`].
    pub is_inert: bool,
}

/// Kept small, since a program may have millions of timers.
#[derive(Clone, Copy)]
struct Timer<T> {
    task: T,
    job: CompactJob,
    start: Moment,
    duration: u32,
    repeats: bool,
    referenced: bool,
    is_inert: bool,
    is_listed: bool,
    previous: Option<TimerId>,
    next: Option<TimerId>,
}

/// A job without its noun, which follows from `repeats`.
#[derive(Clone, Copy)]
struct CompactJob {
    serial: u64,
    id: Id,
    chain: Id,
    site: Option<Site>,
}

impl From<Job> for CompactJob {
    fn from(Job { serial, id, chain, site, .. }: Job) -> CompactJob {
        CompactJob { serial, id, chain, site }
    }
}

fn noun_of(repeats: bool) -> &'static str {
    if repeats { noun::INTERVAL } else { noun::TIMEOUT }
}

impl<T> Timer<T> {
    fn job(&self) -> Job {
        let CompactJob { serial, id, chain, site } = self.job;
        Job { serial, id, chain, site, noun: noun_of(self.repeats) }
    }

    fn duration(&self) -> Millis {
        self.duration.into()
    }

    fn due(&self) -> Moment {
        self.start + self.duration()
    }
}

#[derive(Clone)]
struct List {
    /// The list's expiry, its rank among lists with the same expiry, and the timer that set the expiry.
    key: Contender,
    first: Option<TimerId>,
    last: Option<TimerId>,
    /// How many of its timers are not inert.
    active: usize,
}

#[derive(Clone)]
#[derive_where(Default)]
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
    pub fn keep_loop_alive(&self) -> bool {
        self.referenced > 0
    }

    pub fn referenced_jobs(&self) -> impl Iterator<Item = Job> {
        self.timers.iter().filter(|(_, timer)| timer.referenced).map(|(_, timer)| timer.job())
    }

    pub fn is_empty(&self) -> bool {
        self.lists.is_empty()
    }

    /// The lists, soonest first.
    pub fn expiries(&self) -> impl Iterator<Item = Contender> {
        self.by_expiry
            .values()
            .map(|duration| &self.lists[duration])
            .map(|list| Contender { is_inert: list.active == 0, ..list.key })
    }

    pub fn set(&mut self, time: &mut Timeline, site: Option<Site>, options: TimerOptions, task: T) -> TimerId {
        let TimerOptions { duration, repeats, referenced, is_inert } = options;
        let job = time.new_job(Phase::Timers, noun_of(repeats), site);
        let start = self.read_clock(time, site);
        self.referenced += usize::from(referenced);
        let (job, duration) = (job.into(), u32::try_from(duration).unwrap_or(u32::MAX));
        let timer = Timer {
            task,
            job,
            start,
            duration,
            repeats,
            referenced,
            is_inert,
            is_listed: false,
            previous: None,
            next: None,
        };
        time.trace_listed(timer.job(), timer.due(), duration);
        let id = TimerId::at(self.timers.insert(timer));
        self.append(id);
        id
    }

    pub fn refresh(&mut self, time: &mut Timeline, site: Option<Site>, id: TimerId) {
        if self.timers.contains(id.index()) {
            let job = time.new_job(Phase::Timers, noun_of(self.timer(id).repeats), site);
            let start = self.read_clock(time, site);
            self.restart(time, id, job, start);
        }
    }

    pub fn set_referenced(&mut self, id: TimerId, referenced: bool) {
        if let Some(timer) = self.timers.get_mut(id.index()) {
            let was = std::mem::replace(&mut timer.referenced, referenced);
            self.referenced = self.referenced + usize::from(referenced) - usize::from(was);
        }
    }

    pub fn cancel(&mut self, time: &mut Timeline, id: TimerId) -> Option<T> {
        let timer = *self.timers.get(id.index())?;
        if self.unlink(id) {
            time.cancel_job(timer.job());
        }
        // Node leaves the list of an unreferenced timer in place, since sockets reuse such lists often.
        if timer.referenced && self.lists.get(&timer.duration()).is_some_and(|list| list.first.is_none()) {
            self.remove_list(timer.duration());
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
        time.observe(duration);
        let Some(id) = list.first else {
            self.remove_list(duration);
            return None;
        };
        if time.is_due(self.timer(id).job(), self.timer(id).due(), now) {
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
        time.observe(id);
        self.unlink(id);
        let timer = *self.timer(id);
        (timer.job(), timer.task, timer.repeats.then(|| self.read_clock(time, None)))
    }

    /// An interval rejoins its list only now, after its callback. Gives the task if it will not run again.
    pub fn end(&mut self, time: &mut Timeline, id: TimerId, next_start: Option<Moment>) -> Option<T> {
        let (job, is_listed) = (self.timer(id).job(), self.timer(id).is_listed);
        match next_start {
            Some(start) => {
                let next = time.next_job(Phase::Timers, job.noun, job);
                self.restart(time, id, next, start);
                None
            }
            None => (!is_listed).then(|| self.remove(id)),
        }
    }

    fn read_clock(&mut self, time: &mut Timeline, site: Option<Site>) -> Moment {
        *self.last_reading.insert(time.update_time(site))
    }

    fn restart(&mut self, time: &mut Timeline, id: TimerId, job: Job, start: Moment) {
        if self.unlink(id) {
            time.cancel_job(self.timer(id).job());
        }
        let timer = &mut self.timers[id.index()];
        (timer.job, timer.start) = (job.into(), start);
        time.trace_listed(job, timer.due(), timer.duration);
        self.append(id);
    }

    fn remove(&mut self, id: TimerId) -> T {
        let timer = self.timers.remove(id.index());
        self.referenced -= usize::from(timer.referenced);
        timer.task
    }

    fn remove_list(&mut self, duration: Millis) {
        if let Some(List { key, .. }) = self.lists.remove(&duration) {
            self.by_expiry.remove(&(key.earliest.ms, key.rank));
        }
    }

    /// Files the list of `first` under that timer's deadline, behind any list with the same expiry.
    fn new_key(&mut self, first: TimerId) -> Contender {
        let timer = *self.timer(first);
        self.ranks += 1;
        let key = Contender::exactly(timer.job(), timer.due(), self.ranks);
        self.by_expiry.insert((key.earliest.ms, key.rank), timer.duration());
        key
    }

    fn append(&mut self, id: TimerId) {
        let (duration, active) = (self.timer(id).duration(), usize::from(!self.timer(id).is_inert));
        let previous = match self.lists.get_mut(&duration) {
            Some(list) => {
                list.active += active;
                list.first.get_or_insert(id);
                list.last.replace(id)
            }
            None => {
                let key = self.new_key(id);
                self.lists.insert(duration, List { key, first: Some(id), last: Some(id), active });
                None
            }
        };
        let timer = &mut self.timers[id.index()];
        (timer.is_listed, timer.previous, timer.next) = (true, previous, None);
        if let Some(neighbour) = self.neighbour(previous) {
            neighbour.next = Some(id);
        }
    }

    /// False if the timer was in no list.
    fn unlink(&mut self, id: TimerId) -> bool {
        let timer = &mut self.timers[id.index()];
        if !std::mem::take(&mut timer.is_listed) {
            return false;
        }
        let (previous, next) = (timer.previous, timer.next);
        if let Some(list) = self.lists.get_mut(&timer.duration()) {
            list.active -= usize::from(!timer.is_inert);
            list.first = if previous.is_none() { next } else { list.first };
            list.last = if next.is_none() { previous } else { list.last };
        }
        if let Some(neighbour) = self.neighbour(previous) {
            neighbour.next = next;
        }
        if let Some(neighbour) = self.neighbour(next) {
            neighbour.previous = previous;
        }
        true
    }

    fn neighbour(&mut self, id: Option<TimerId>) -> Option<&mut Timer<T>> {
        self.timers.get_mut(id?.index())
    }

    fn timer(&self, id: TimerId) -> &Timer<T> {
        &self.timers[id.index()]
    }
}
