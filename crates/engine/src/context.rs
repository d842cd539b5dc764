//! The right to use an entered engine: host state, exceptions, termination and fuel.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ffi::{CString, c_int};
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::engine::scramble;
use crate::state::StateCache;
use crate::{Engine, Host, IntoJs, Realm, Value, sys};

/// How many calls and backward jumps pass between calls of [`Host::fuel_spent`]. QuickJS fixes the number.
pub const FUEL_PER_POLL: u32 = 10_000;

/// An exception is pending. [`Context::catch`] takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("JavaScript threw an exception")]
pub struct Thrown;

pub type Result<T> = std::result::Result<T, Thrown>;

/// What lasts for one call of [`Engine::enter`].
pub(crate) struct Session<'a> {
    pub engine: &'a Engine,
    pub host: &'a dyn Host,
    pub state_cache: StateCache,
    /// Points to QuickJS's termination flag, which is too hot to read through a call.
    pub terminated: *const bool,
    pub panic: Cell<Option<Box<dyn Any + Send>>>,
    pub metered: Cell<bool>,
    /// Borrowed while Rust has a view of a typed array's bytes.
    pub lent_bytes: RefCell<()>,
}

#[derive(Clone, Copy)]
pub struct Context<'js> {
    pub(crate) session: &'js Session<'js>,
    /// Always a realm that the engine has.
    pub(crate) realm: Realm,
    /// Makes `'js` invariant, so that the values of two engines cannot be mixed.
    brand: PhantomData<Cell<&'js ()>>,
}

impl<'js> Context<'js> {
    pub(crate) fn new(session: &'js Session<'js>) -> Self {
        Self { session, realm: Realm::FIRST, brand: PhantomData }
    }

    /// Gives the context of the first realm.
    ///
    /// # Safety
    /// The context's engine must be entered, and stay so for `'js`.
    pub(crate) unsafe fn from_raw(context: *mut sys::JSContext) -> Self {
        // SAFETY: `enter` stored its session there.
        Self::new(unsafe { &*sys::et_session(context).cast() })
    }

    /// Valid for `'js`, and used by this thread alone. Every call into C rests on that.
    #[inline]
    pub(crate) fn raw(self) -> *mut sys::JSContext {
        let first = self.session.engine.context.as_ptr();
        // SAFETY: the first context is live, and knows the others.
        if self.realm == Realm::FIRST { first } else { unsafe { sys::et_realm(first, self.realm.number()) } }
    }

    pub fn global(self) -> Value<'js> {
        // SAFETY: the context is live, and the result is ours.
        unsafe { Value::from_owned(self, sys::JS_GetGlobalObject(self.raw())) }
    }

    #[inline]
    pub fn undefined(self) -> Value<'js> {
        Value::immediate(self, sys::JS_TAG_UNDEFINED, 0)
    }

    pub fn null(self) -> Value<'js> {
        Value::immediate(self, sys::JS_TAG_NULL, 0)
    }

    pub fn object(self) -> Result<Value<'js>> {
        // SAFETY: the context is live, and the result is ours.
        unsafe { self.attempt(|context| sys::JS_NewObject(context)) }
    }

    pub fn big_int(self, number: i64) -> Result<Value<'js>> {
        // SAFETY: the context is live, and the result is ours.
        unsafe { self.attempt(|context| sys::JS_NewBigInt64(context, number)) }
    }

    pub fn value(self, value: impl IntoJs<'js>) -> Result<Value<'js>> {
        value.into_js(self)
    }

    /// Takes the pending exception. After termination it is an error that only says so.
    pub fn catch(self) -> Value<'js> {
        if !self.has_exception() {
            return self.undefined();
        }
        // SAFETY: the context is live, and the result is ours.
        unsafe { Value::from_owned(self, sys::JS_GetException(self.raw())) }
    }

    pub fn throw(self, value: Value<'js>) -> Thrown {
        // SAFETY: the context is live, and takes over the value.
        unsafe { sys::JS_Throw(self.raw(), value.into_raw()) };
        Thrown
    }

    pub fn throw_error(self, message: impl AsRef<str>) -> Thrown {
        self.throw_new(sys::ErrorClass::Error, message.as_ref())
    }

    pub fn throw_type_error(self, message: impl AsRef<str>) -> Thrown {
        self.throw_new(sys::ErrorClass::TypeError, message.as_ref())
    }

    pub fn throw_range_error(self, message: impl AsRef<str>) -> Thrown {
        self.throw_new(sys::ErrorClass::RangeError, message.as_ref())
    }

    /// Ends the run. No JavaScript runs again, not even a `finally` block, until the engine is restored.
    pub fn terminate(self) -> Thrown {
        // SAFETY: the context is live.
        unsafe { sys::et_terminate(self.raw()) };
        self.throw(self.undefined())
    }

    /// Lets JavaScript run again after [`Self::terminate`], once what was to be stopped has unwound. False if memory ran
    /// out or a native panicked, from which there is no way back.
    pub fn resume(self) -> bool {
        let panic = self.session.panic.take();
        let can_resume = panic.is_none() && !self.out_of_memory();
        self.session.panic.set(panic);
        if can_resume {
            // SAFETY: the context is live.
            unsafe { sys::et_resume(self.raw()) };
        }
        can_resume
    }

    #[inline]
    pub fn is_terminated(self) -> bool {
        // SAFETY: the runtime is live, and only this thread writes to it.
        unsafe { *self.session.terminated }
    }

    /// Whether the run passed its memory limit, which also terminates it.
    pub fn out_of_memory(self) -> bool {
        self.session.engine.heap.exhausted.get()
    }

    /// Whether it was the system, and not the limit, that left the run out of memory.
    pub fn was_refused_memory(self) -> bool {
        self.out_of_memory() && self.session.engine.heap.arena.was_refused.get()
    }

    /// Lowers the memory limit, until the next restore.
    pub fn limit_memory(self, bytes: usize) {
        let heap = &self.session.engine.heap;
        heap.limit.set(bytes.min(heap.full_limit));
    }

    /// The size of all that is allocated now, uncollected cycles included.
    pub fn live_bytes(self) -> usize {
        // SAFETY: the context is live.
        unsafe { sys::et_live_bytes(self.raw()) }
    }

    /// Frees unreachable cycles now, which tests of leaks and finalizers need. All else is freed at once anyway.
    pub fn collect_garbage(self) {
        // SAFETY: the context is live, and each `Value` holds a reference that keeps it from being collected.
        unsafe { sys::JS_RunGC(sys::JS_GetRuntime(self.raw())) }
    }

    /// Makes `sort` compare the items of a short array in the order of V8 before version 14.
    pub fn sort_short_arrays_by_runs(self) {
        // SAFETY: the context is live.
        unsafe { sys::et_sort_short_arrays_by_runs(self.raw()) }
    }

    /// Restarts the countdown to [`Host::fuel_spent`].
    pub fn reset_fuel(self) {
        self.replace_fuel(FUEL_PER_POLL as c_int);
    }

    /// Runs trusted code that the program should not pay for: the countdown ends as it began, and
    /// [`Host::fuel_spent`] is not called.
    pub fn without_fuel<R>(self, body: impl FnOnce() -> R) -> R {
        let was_metered = self.session.metered.replace(false);
        let fuel = self.replace_fuel(c_int::MAX);
        let result = body();
        self.replace_fuel(fuel);
        self.session.metered.set(was_metered);
        result
    }

    /// Counts work that was done outside the engine as [`FUEL_PER_POLL`]. Fails if the host ends the run for it.
    pub fn poll_host(self) -> Result<()> {
        if self.session.metered.get() {
            self.session.host.fuel_spent(self);
        }
        self.ensure_running()
    }

    pub(crate) fn spend_fuel(self, amount: u32) {
        let left = self.replace_fuel(1);
        self.replace_fuel((left - amount as c_int).max(1));
    }

    pub fn seed_random(self, seed: u64) {
        // SAFETY: the context is live.
        unsafe { sys::et_set_random_state(self.raw(), scramble(seed)) }
    }

    fn replace_fuel(self, fuel: c_int) -> c_int {
        // SAFETY: the context is live.
        unsafe { sys::et_replace_fuel(self.raw(), fuel) }
    }

    pub(crate) fn has_exception(self) -> bool {
        // SAFETY: the context is live.
        unsafe { sys::JS_HasException(self.raw()) }
    }

    #[inline]
    pub(crate) fn ensure_running(self) -> Result<()> {
        self.assert_no_bytes_lent();
        if self.is_terminated() { Err(self.terminate()) } else { Ok(()) }
    }

    /// Makes a call into C that may throw, unless the run is over.
    ///
    /// # Safety
    /// `call` must return an owned value of this context, or the exception marker.
    pub(crate) unsafe fn attempt(self, call: impl FnOnce(*mut sys::JSContext) -> sys::JSValue) -> Result<Value<'js>> {
        self.ensure_running()?;
        let raw = call(self.raw());
        if raw.tag == i64::from(sys::JS_TAG_EXCEPTION) {
            return Err(Thrown);
        }
        // SAFETY: the caller promised so.
        Ok(unsafe { Value::from_owned(self, raw) })
    }

    /// As `attempt`, for a call that reports an exception by a negative result.
    pub(crate) fn attempt_status(self, call: impl FnOnce(*mut sys::JSContext) -> c_int) -> Result<()> {
        self.ensure_running()?;
        if call(self.raw()) < 0 { Err(Thrown) } else { self.ensure_running() }
    }

    /// Runs Rust on behalf of C, unless the run is over. A panic is kept for `enter`, since it cannot pass through C.
    pub(crate) fn guard<R>(self, body: impl FnOnce() -> R) -> Option<R> {
        if self.is_terminated() {
            return None;
        }
        let on_panic = |panic| {
            self.session.panic.set(self.session.panic.take().or(Some(panic)));
            self.terminate();
        };
        catch_unwind(AssertUnwindSafe(body)).map_err(on_panic).ok()
    }

    fn throw_new(self, class: sys::ErrorClass, message: &str) -> Thrown {
        self.assert_no_bytes_lent();
        let message = c_string(message);
        // SAFETY: the context is live, and the message is copied.
        unsafe { sys::et_throw_error(self.raw(), class, message.as_ptr()) };
        Thrown
    }
}

/// For names and messages, where a zero byte may be replaced.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).expect("zero bytes were replaced")
}
