//! libuv's async handles, by which any thread can wake a loop. Each message port is one.
//!
//! They share one descriptor with the thread pool. When poll finds it ready, libuv visits the handles in the order in
//! which they were opened, and calls each that is pending by the time that it gets there.

use std::collections::VecDeque;

use derive_where::derive_where;
use rustc_hash::FxHashMap;

use crate::Job;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AsyncHandleId(u32);

#[derive(Clone)]
struct AsyncHandle<T> {
    callback: T,
    keeps_loop_alive: bool,
    is_closing: bool,
    /// The job that will run `callback`, once something has been sent.
    pending: Option<Job>,
}

/// The handle whose callback is running.
#[derive(Clone)]
struct Dispatch {
    id: AsyncHandleId,
    calls: usize,
    most_calls: usize,
}

#[derive(Clone)]
#[derive_where(Default)]
pub struct AsyncHandles<T> {
    all: FxHashMap<AsyncHandleId, AsyncHandle<T>>,
    opened: u32,
    referenced: usize,
    /// Those that libuv has visited in this poll. A handle that is opened meanwhile goes behind these.
    visited: VecDeque<AsyncHandleId>,
    unvisited: VecDeque<AsyncHandleId>,
    dispatch: Option<Dispatch>,
}

impl<T: Copy> AsyncHandles<T> {
    /// Adds a handle that does not keep the loop alive.
    pub fn open(&mut self, callback: T) -> AsyncHandleId {
        self.opened += 1;
        let id = AsyncHandleId(self.opened);
        self.all.insert(id, AsyncHandle { callback, keeps_loop_alive: false, is_closing: false, pending: None });
        self.visited.push_back(id);
        id
    }

    pub fn set_keeps_loop_alive(&mut self, id: AsyncHandleId, keeps: bool) {
        if let Some(handle) = self.all.get_mut(&id) {
            let kept = std::mem::replace(&mut handle.keeps_loop_alive, keeps);
            self.referenced = self.referenced + usize::from(keeps) - usize::from(kept);
        }
    }

    pub fn is_pending(&self, id: AsyncHandleId) -> bool {
        self.all.get(&id).is_some_and(|handle| handle.pending.is_some())
    }

    /// From a handle's first callback in a poll: allows up to `most` calls in a row, as long as it is pending again.
    pub fn allow_calls(&mut self, most: usize) {
        if let Some(dispatch) = self.dispatch.as_mut().filter(|dispatch| dispatch.calls == 1) {
            dispatch.most_calls = most;
        }
    }

    /// No poll will visit the handle again, though one that is calling it now may go on.
    pub fn begin_closing(&mut self, id: AsyncHandleId) {
        self.all.entry(id).and_modify(|handle| handle.is_closing = true);
    }

    /// Gives the job that will now never run, if there is one.
    pub fn remove(&mut self, id: AsyncHandleId) -> Option<Job> {
        self.set_keeps_loop_alive(id, false);
        self.all.remove(&id)?.pending
    }

    /// Whether the last callback was an async handle's, so that this poll may still see what other threads send.
    pub fn is_dispatching(&self) -> bool {
        self.dispatch.is_some()
    }

    pub fn keep_loop_alive(&self) -> bool {
        self.referenced > 0
    }

    pub(super) fn is_any_pending(&self) -> bool {
        self.all.values().any(|handle| handle.pending.is_some())
    }

    pub(super) fn async_send(&mut self, id: AsyncHandleId, job: Job) {
        self.all.entry(id).and_modify(|handle| handle.pending = Some(job));
    }

    pub(super) fn begin_dispatch(&mut self) {
        self.unvisited.append(&mut self.visited);
    }

    pub(super) fn next_pending(&mut self) -> Option<(Job, T)> {
        if let Some(dispatch) = self.dispatch.as_mut().filter(|dispatch| dispatch.calls < dispatch.most_calls)
            && let Some(handle) = self.all.get_mut(&dispatch.id)
            && let Some(job) = handle.pending.take()
        {
            dispatch.calls += 1;
            return Some((job, handle.callback));
        }
        self.dispatch = None;
        while let Some(id) = self.unvisited.pop_front() {
            let Some(handle) = self.all.get_mut(&id).filter(|handle| !handle.is_closing) else { continue };
            self.visited.push_back(id);
            if let Some(job) = handle.pending.take() {
                self.dispatch = Some(Dispatch { id, calls: 1, most_calls: 1 });
                return Some((job, handle.callback));
            }
        }
        None
    }
}
