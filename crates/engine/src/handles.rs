//! How host state refers to JavaScript values: by number, so that it can be dropped without touching the heap.

use crate::{Context, FromJs, IntoJs, Result, Value, sys};

/// A value kept alive until it is released. After that, it reads as `undefined`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Handle(u64);

/// A kept function, with the context data that was current when it was kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Callback(Handle);

impl<'js> Context<'js> {
    pub fn keep(self, value: Value<'js>) -> Handle {
        // SAFETY: the value is this context's.
        Handle(unsafe { sys::et_keep(self.raw(), value.raw(), false) })
    }

    pub fn get(self, handle: Handle) -> Value<'js> {
        // SAFETY: the table checks handles, and the result is ours.
        unsafe { Value::from_owned(self, sys::et_kept_value(self.raw(), handle.0)) }
    }

    /// Gets the value and releases the handle.
    pub fn take(self, handle: Handle) -> Value<'js> {
        let value = self.get(handle);
        self.release(handle);
        value
    }

    pub fn release(self, handle: Handle) {
        // SAFETY: the table checks handles.
        unsafe { sys::et_release(self.raw(), handle.0) }
    }

    pub fn keep_callback(self, function: &Value<'js>) -> Callback {
        // SAFETY: the function is this context's.
        Callback(Handle(unsafe { sys::et_keep(self.raw(), function.raw(), true) }))
    }

    pub fn callback_function(self, callback: Callback) -> Value<'js> {
        self.get(callback.0)
    }

    /// Calls the function under its own context data. It stays kept.
    pub fn call_callback(self, callback: Callback, this: &Value<'js>, arguments: &[Value<'js>]) -> Result<Value<'js>> {
        self.with_callback(callback, |function| function.call(this, arguments))
    }

    /// Gives `body` what was kept, under its own context data. That may be an object which holds the function.
    pub fn with_callback<R>(self, callback: Callback, body: impl FnOnce(Value<'js>) -> R) -> R {
        // SAFETY: the table checks handles.
        let outer_data = unsafe { sys::et_enter_callback(self.raw(), callback.0.0) };
        let result = body(self.callback_function(callback));
        // SAFETY: the context takes back the value that it gave up.
        unsafe { sys::et_leave_callback(self.raw(), outer_data) };
        result
    }

    pub fn release_callback(self, callback: Callback) {
        self.release(callback.0);
    }

    /// Has `hook` hear of each callback from now on, and perhaps of each promise. True if a callback is running.
    pub fn set_async_hook(self, hook: &Value<'js>, watches_promises: bool) -> bool {
        // SAFETY: the hook is this context's.
        unsafe { sys::et_set_async_hook(self.raw(), hook.raw(), watches_promises) }
    }
}

/// Keeps the value.
impl<'js> FromJs<'js> for Handle {
    fn from_js(value: &Value<'js>) -> Result<Self> {
        Ok(value.context().keep(value.clone()))
    }
}

/// Keeps the function.
impl<'js> FromJs<'js> for Callback {
    fn from_js(value: &Value<'js>) -> Result<Self> {
        if value.is_function() { Ok(value.context().keep_callback(value)) } else { Err(value.mismatch("a function")) }
    }
}

/// Gives the value, which stays kept.
impl<'js> IntoJs<'js> for Handle {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        Ok(cx.get(self))
    }
}

/// Gives the function, which stays kept.
impl<'js> IntoJs<'js> for Callback {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        Ok(cx.callback_function(self))
    }
}
