//! libuv's async handles, by which any thread can wake a loop. Each message port is one.
//!
//! They share one descriptor with the thread pool. When poll finds that ready, it goes round all of them in the order
//! in which they were opened, and calls those that have been woken by the time that it gets to them.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::Job;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AsyncHandleId(u32);

#[derive(Clone)]
struct AsyncHandle<T> {
    on_wake: T,
    keeps_loop_alive: bool,
    is_closing: bool,
    /// The job that will run `on_wake`.
    woken: Option<Job>,
}

/// The round's stay at one waker.
#[derive(Clone)]
struct Visit {
    id: AsyncHandleId,
    calls: usize,
    most_calls: usize,
}

#[derive(Clone)]
pub struct AsyncHandles<T> {
    all: FxHashMap<AsyncHandleId, AsyncHandle<T>>,
    opened: u32,
    referenced: usize,
    /// Those that the round has passed. One that is opened meanwhile joins these, ahead of the rest.
    passed: VecDeque<AsyncHandleId>,
    ahead: VecDeque<AsyncHandleId>,
    visit: Option<Visit>,
}

impl<T: Copy> AsyncHandles<T> {
    pub(super) fn new() -> AsyncHandles<T> {
        let (all, passed, ahead) = Default::default();
        AsyncHandles { all, opened: 0, referenced: 0, passed, ahead, visit: None }
    }

    /// Adds a waker that does not keep the loop alive.
    pub fn open(&mut self, on_wake: T) -> AsyncHandleId {
        self.opened += 1;
        let id = AsyncHandleId(self.opened);
        self.all.insert(id, AsyncHandle { on_wake, keeps_loop_alive: false, is_closing: false, woken: None });
        self.passed.push_back(id);
        id
    }

    pub fn set_keeps_loop_alive(&mut self, id: AsyncHandleId, keeps: bool) {
        if let Some(waker) = self.all.get_mut(&id) {
            let kept = std::mem::replace(&mut waker.keeps_loop_alive, keeps);
            self.referenced = self.referenced + usize::from(keeps) - usize::from(kept);
        }
    }

    pub fn is_pending(&self, id: AsyncHandleId) -> bool {
        self.all.get(&id).is_some_and(|waker| waker.woken.is_some())
    }

    /// In a waker's first call of a round: the round stays for up to this many, as long as it is woken again.
    pub fn allow_calls(&mut self, most: usize) {
        if let Some(visit) = self.visit.as_mut().filter(|visit| visit.calls == 1) {
            visit.most_calls = most;
        }
    }

    /// No round will come to it again, though one that is there already may stay.
    pub fn begin_closing(&mut self, id: AsyncHandleId) {
        self.all.entry(id).and_modify(|waker| waker.is_closing = true);
    }

    /// Gives the job that will now never run, if there is one.
    pub fn remove(&mut self, id: AsyncHandleId) -> Option<Job> {
        self.set_keeps_loop_alive(id, false);
        self.all.remove(&id)?.woken
    }

    /// Whether the callback that ran last was a waker's, so that what other threads do now may still be seen.
    pub fn is_dispatching(&self) -> bool {
        self.visit.is_some()
    }

    pub fn keep_loop_alive(&self) -> bool {
        self.referenced > 0
    }

    pub(super) fn async_send(&mut self, id: AsyncHandleId, job: Job) {
        self.all.entry(id).and_modify(|waker| waker.woken = Some(job));
    }

    pub(super) fn begin_round(&mut self) {
        self.ahead.append(&mut self.passed);
    }

    pub(super) fn next_in_round(&mut self) -> Option<(Job, T)> {
        if let Some(visit) = self.visit.as_mut().filter(|visit| visit.calls < visit.most_calls)
            && let Some(waker) = self.all.get_mut(&visit.id)
            && let Some(job) = waker.woken.take()
        {
            visit.calls += 1;
            return Some((job, waker.on_wake));
        }
        self.visit = None;
        while let Some(id) = self.ahead.pop_front() {
            let Some(waker) = self.all.get_mut(&id).filter(|waker| !waker.is_closing) else { continue };
            self.passed.push_back(id);
            if let Some(job) = waker.woken.take() {
                self.visit = Some(Visit { id, calls: 1, most_calls: 1 });
                return Some((job, waker.on_wake));
            }
        }
        None
    }
}
