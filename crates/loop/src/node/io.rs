//! Handles and requests: what libuv's poll, pending and close phases work on.

use std::collections::VecDeque;
use std::hash::Hash;

use derive_where::derive_where;
use rustc_hash::FxHashMap;

use super::async_handles::{AsyncHandleId, AsyncHandles};
use crate::{Id, Job, Timeline};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HandleId(pub u32);

#[derive(Clone)]
struct Handle<T> {
    on_ready: T,
    keeps_loop_alive: bool,
    /// The job that will run `on_ready`, while the handle is ready.
    ready: Option<Job>,
}

/// Where epoll lists a ready descriptor, first to last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Place {
    /// The kernel leaves what it reported on its list until the next poll, in the same order.
    JustReported(usize),
    /// In the order of becoming ready.
    Woken,
    /// libuv tells the kernel of new watchers only as it polls.
    NewlyWatched(usize),
}

/// One entry of an epoll batch. The pool and all async handles share one descriptor.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Ready {
    Wakeup,
    Handle(HandleId),
}

/// Whose callback poll has found.
#[derive(Clone, Copy)]
pub(super) enum Polled {
    Request,
    NativeImmediate,
    AsyncHandle,
    Handle(HandleId),
}

#[derive(Clone)]
#[derive_where(Default)]
pub struct Io<T> {
    handles: FxHashMap<HandleId, Handle<T>>,
    opened: u32,
    /// Handles that keep the loop alive, and requests.
    pub(super) active: usize,
    ready: VecDeque<Ready>,
    /// How many at the front of `ready` the running poll has seen.
    in_batch: usize,
    /// The descriptors whose place in the next batch is not [`Place::Woken`].
    places: FxHashMap<Ready, Place>,
    finished: VecDeque<(Job, T)>,
    /// How many of `finished` are being delivered.
    delivering: usize,
    /// Whether [`Ready::Wakeup`] is among `ready`.
    is_woken: bool,
    pub async_handles: AsyncHandles<T>,
    /// What other threads have asked of Node itself. It runs before any async handle, or before any immediate.
    native_immediates: VecDeque<(Job, T)>,
    /// How many native immediates belong to the batch that is running.
    native_immediates_due: usize,
    pub(super) pending: VecDeque<(Job, T)>,
    pub(super) closing: Vec<(Job, T)>,
}

impl<T: Copy> Io<T> {
    /// Adds a handle that keeps the loop alive. Poll runs `on_ready` whenever it finds the handle ready.
    pub fn open(&mut self, on_ready: T) -> HandleId {
        self.opened += 1;
        self.active += 1;
        self.handles.insert(HandleId(self.opened), Handle { on_ready, keeps_loop_alive: true, ready: None });
        HandleId(self.opened)
    }

    /// A handle keeps the loop alive while it is both active and referenced.
    pub fn set_keeps_loop_alive(&mut self, id: HandleId, keeps: bool) {
        if let Some(handle) = self.handles.get_mut(&id) {
            let kept = std::mem::replace(&mut handle.keeps_loop_alive, keeps);
            self.active = self.active + usize::from(keeps) - usize::from(kept);
        }
    }

    /// The handles that keep the loop alive, oldest first.
    pub fn active_handles(&self) -> Vec<HandleId> {
        let mut active: Vec<_> =
            self.handles.iter().filter(|(_, each)| each.keeps_loop_alive).map(|(id, _)| *id).collect();
        active.sort_by_key(|id| id.0);
        active
    }

    /// The handle was not waiting for anything, and now is.
    pub fn start_watching(&mut self, id: HandleId) {
        let place = Place::NewlyWatched(self.places.len());
        self.places.entry(Ready::Handle(id)).or_insert(place);
    }

    /// The next poll will find the handle ready. If it is so already, `job` is not needed.
    pub fn make_ready(&mut self, time: &mut Timeline, id: HandleId, job: Job) {
        if self.set_ready(time, id, job) {
            self.ready.push_back(Ready::Handle(id));
        }
    }

    /// From the handle's own callback: the running poll calls it again before any other, as for a second read.
    pub fn make_ready_again(&mut self, time: &mut Timeline, id: HandleId, job: Job) {
        if self.set_ready(time, id, job) {
            self.ready.push_front(Ready::Handle(id));
            self.in_batch += 1;
        }
    }

    /// Queues `on_close` for the close phase, and gives back the handle's own task.
    pub fn close(&mut self, time: &mut Timeline, id: HandleId, job: Job, on_close: T) -> Option<T> {
        self.closing.push((job, on_close));
        self.set_keeps_loop_alive(id, false);
        let handle = self.handles.remove(&id)?;
        if let Some(never_run) = handle.ready {
            time.cancel_job(never_run);
        }
        Some(handle.on_ready)
    }

    /// Queues a callback for the pending phase, as libuv does for a write that succeeded at once.
    pub fn defer(&mut self, job: Job, task: T) {
        self.pending.push_back((job, task));
    }

    /// A work request went to the pool. It keeps the loop alive until its callback has been taken.
    pub fn begin_request(&mut self) {
        self.active += 1;
    }

    pub fn drop_request(&mut self) {
        self.active -= 1;
    }

    pub fn finish_request(&mut self, job: Job, task: T) {
        self.finished.push_back((job, task));
        self.wake_poll();
    }

    /// `uv_async_send`. The handle must not be pending already.
    pub fn async_send(&mut self, id: AsyncHandleId, job: Job) {
        self.async_handles.async_send(id, job);
        self.wake_poll();
    }

    /// Queues `on_close` for the close phase, which must then remove the handle.
    pub fn close_async(&mut self, id: AsyncHandleId, job: Job, on_close: T) {
        self.async_handles.begin_closing(id);
        self.closing.push((job, on_close));
    }

    /// A native immediate does not keep the loop alive.
    pub fn set_native_immediate(&mut self, job: Job, task: T) {
        self.native_immediates.push_back((job, task));
        self.wake_poll();
    }

    pub(super) fn begin_native_immediates(&mut self) {
        self.native_immediates_due = self.native_immediates.len();
    }

    pub(super) fn next_native_immediate(&mut self) -> Option<(Job, T)> {
        self.native_immediates_due = self.native_immediates_due.checked_sub(1)?;
        self.native_immediates.pop_front()
    }

    fn wake_poll(&mut self) {
        if !std::mem::replace(&mut self.is_woken, true) {
            self.ready.push_back(Ready::Wakeup);
        }
    }

    pub(super) fn keeps_loop_alive(&self) -> bool {
        self.active > 0 || self.async_handles.keep_loop_alive() || !self.pending.is_empty() || !self.closing.is_empty()
    }

    pub(super) fn has_work(&self) -> bool {
        !(self.ready.is_empty() && self.pending.is_empty() && self.closing.is_empty())
    }

    /// Whether the running poll has yet to visit an async handle that is pending.
    pub(super) fn has_async_work(&self) -> bool {
        !self.native_immediates.is_empty() || self.async_handles.is_any_pending()
    }

    pub(super) fn has_finished_requests(&self) -> bool {
        !self.finished.is_empty()
    }

    /// A hash of what decides the order of the next batch. None if other threads have a part in it.
    pub(super) fn order_of_readiness(&self) -> Option<Id> {
        let is_open = |ready: &Ready| !matches!(ready, Ready::Handle(id) if !self.handles.contains_key(id));
        let mut places: Vec<_> = self.places.iter().filter(|(ready, _)| is_open(ready)).collect();
        // The pool keeps its place only beside a socket that does.
        if places.iter().all(|(ready, place)| **ready == Ready::Wakeup || !matches!(place, Place::JustReported(_))) {
            places.retain(|(ready, _)| **ready != Ready::Wakeup);
        }
        places.sort_unstable_by_key(|(_, place)| **place);
        let mut hash = Id(self.ready.len() as u64);
        self.ready.iter().for_each(|ready| ready.hash(&mut hash));
        places.iter().for_each(|(ready, place)| (ready, std::mem::discriminant(*place)).hash(&mut hash));
        (!self.is_woken).then_some(hash)
    }

    pub(super) fn begin_batch(&mut self) {
        self.in_batch = self.ready.len();
        // A poll that sleeps empties the kernel's list. So the pool keeps its old place only beside a socket that does.
        let is_kept_socket =
            |ready: &Ready| *ready != Ready::Wakeup && matches!(self.places.get(ready), Some(Place::JustReported(_)));
        if !self.ready.iter().any(is_kept_socket) {
            self.places.remove(&Ready::Wakeup);
        }
        let place = |ready: &Ready| self.places.get(ready).copied().unwrap_or(Place::Woken);
        self.ready.make_contiguous().sort_by_key(place);
        self.places.clear();
        self.places.extend(self.ready.iter().copied().zip((0..).map(Place::JustReported)));
    }

    pub(super) fn next_in_batch(&mut self) -> Option<(Job, T, Polled)> {
        while self.delivering == 0 {
            if let Some((job, task)) = self.next_native_immediate() {
                return Some((job, task, Polled::NativeImmediate));
            }
            if let Some((job, task)) = self.async_handles.next_pending() {
                return Some((job, task, Polled::AsyncHandle));
            }
            self.in_batch = self.in_batch.checked_sub(1)?;
            match self.ready.pop_front()? {
                // Whatever finishes while these are delivered waits for the next poll.
                Ready::Wakeup => {
                    (self.is_woken, self.delivering) = (false, self.finished.len());
                    self.begin_native_immediates();
                    self.async_handles.begin_dispatch();
                }
                Ready::Handle(id) => {
                    if let Some(Handle { on_ready, ready, .. }) = self.handles.get_mut(&id)
                        && let Some(job) = ready.take()
                    {
                        return Some((job, *on_ready, Polled::Handle(id)));
                    }
                }
            }
        }
        self.delivering -= 1;
        self.active -= 1;
        self.finished.pop_front().map(|(job, task)| (job, task, Polled::Request))
    }

    fn set_ready(&mut self, time: &mut Timeline, id: HandleId, job: Job) -> bool {
        let Some(handle) = self.handles.get_mut(&id).filter(|handle| handle.ready.is_none()) else {
            time.cancel_job(job);
            return false;
        };
        handle.ready = Some(job);
        true
    }
}
