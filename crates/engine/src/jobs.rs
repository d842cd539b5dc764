//! The microtask queue, and the host's duties between tasks.

use std::ptr;

use crate::{Context, Result, Value, sys};

impl<'js> Context<'js> {
    pub fn has_job(self) -> bool {
        // SAFETY: the context is live.
        unsafe { sys::JS_IsJobPending(sys::JS_GetRuntime(self.raw())) }
    }

    /// Runs the oldest microtask, if there is one.
    pub fn run_job(self) -> Result<()> {
        let mut job_context = ptr::null_mut();
        // SAFETY: the context is live.
        self.attempt_status(|context| unsafe {
            sys::JS_ExecutePendingJob(sys::JS_GetRuntime(context), &mut job_context)
        })
    }

    /// Whatever the callback throws comes out of [`Self::run_job`].
    pub fn queue_microtask(self, callback: &Value<'js>) -> Result<()> {
        // SAFETY: the callback is this context's.
        self.attempt_status(|context| unsafe { sys::et_queue_microtask(context, callback.raw()) })
    }

    /// Turns the host's job hooks on or off. A snapshot includes the setting.
    pub fn observe_jobs(self, observe: bool) {
        // SAFETY: the context is live.
        unsafe { sys::et_observe_jobs(self.raw(), observe) }
    }

    /// The value that follows continuations: each job and [`Callback`](crate::Callback) runs with the one that was
    /// current when it was registered.
    pub fn context_data(self) -> Value<'js> {
        // SAFETY: the context is live, and the result is ours.
        unsafe { Value::from_owned(self, sys::et_context_data(self.raw())) }
    }

    pub fn set_context_data(self, data: Value<'js>) {
        self.replace_context_data(data);
    }

    /// Runs `report` under the context data that was current when something was last thrown.
    pub fn as_at_throw<R>(self, report: impl FnOnce() -> R) -> R {
        // SAFETY: the context is live, and the result is ours.
        let outer =
            self.replace_context_data(unsafe { Value::from_owned(self, sys::et_context_data_at_throw(self.raw())) });
        let result = report();
        self.set_context_data(outer);
        result
    }

    pub(crate) fn replace_context_data(self, data: Value<'js>) -> Value<'js> {
        // SAFETY: the context takes over one of its own values, and gives up another.
        unsafe { Value::from_owned(self, sys::et_replace_context_data(self.raw(), data.into_raw())) }
    }

    /// Grows when a collection could newly show: as a WeakRef is made or read, or a first finalizer is waiting.
    pub fn weak_references(self) -> usize {
        // SAFETY: the context is live.
        unsafe { sys::et_weak_references(self.raw()) }
    }

    /// Lets go of the targets of the WeakRefs made or read since the last call.
    pub fn clear_kept_objects(self) {
        // SAFETY: the context is live.
        unsafe { sys::et_clear_kept_objects(self.raw()) }
    }

    /// A function that runs one waiting FinalizationRegistry callback, for the host to call in a task.
    pub fn take_finalization(self) -> Option<Value<'js>> {
        // SAFETY: the context is live, and the result is ours. Only termination can make this fail.
        unsafe { self.attempt(|context| sys::et_take_finalization(context)) }.ok().filter(Value::is_object)
    }
}
