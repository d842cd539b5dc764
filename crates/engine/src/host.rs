//! What the engine asks of, and tells, the program that embeds it.

use std::any::{Any, TypeId};
use std::ffi::{c_int, c_void};

use crate::{Context, JobKind, Location, Realm, Result, SharedCell, Value, Wait, WaitOutcome, sys};

/// Hooks are called in the middle of the engine's work, so they should record facts and not run JavaScript. None is
/// called after termination. `()` is a host that has no state and ignores everything.
#[allow(unused_variables, reason = "the defaults do nothing")]
pub trait Host {
    /// The `RefCell<T>` for which `id` is `TypeId::of::<T>()`.
    fn state(&self, id: TypeId) -> Option<&dyn Any> {
        None
    }

    /// As [`Self::state`], for a host that keeps some state for each realm.
    fn realm_state(&self, id: TypeId, realm: Realm) -> Option<&dyn Any> {
        self.state(id)
    }

    /// Called after each [`FUEL_PER_POLL`](crate::FUEL_PER_POLL) calls and backward jumps, and during long regular
    /// expression matches. It may terminate the run or suspend its fiber.
    fn fuel_spent(&self, cx: Context<'_>) {}

    /// Milliseconds since 1970.
    fn date_now(&self, cx: Context<'_>) -> f64 {
        0.0
    }

    /// The bits that `Math.random` is to use, in place of those that the engine has drawn.
    fn random_bits(&self, cx: Context<'_>, drawn: u64) -> u64 {
        drawn
    }

    /// The milliseconds by which local time is ahead of UTC. If `is_local`, `time` is itself a local time.
    fn local_offset(&self, cx: Context<'_>, time: i64, is_local: bool) -> i32 {
        0
    }

    /// What a date's `toString` calls the time zone.
    fn time_zone_name(&self, cx: Context<'_>, time: i64) -> String {
        "Coordinated Universal Time".to_owned()
    }

    /// A promise was rejected with no handler or, if `handled`, such a promise has now got one.
    fn promise_rejection<'js>(&self, cx: Context<'js>, promise: &Value<'js>, reason: &Value<'js>, handled: bool) {}

    /// While jobs are observed: a `then` or an `await` has begun to wait. The result comes back in `job_queued`.
    fn reaction_registered(&self, cx: Context<'_>) -> u32 {
        0
    }

    /// While jobs are observed: a job has joined the queue. Jobs run in the order in which they are reported.
    fn job_queued(&self, cx: Context<'_>, kind: JobKind, registered: Option<u32>) {}

    /// Called before each operation of `Atomics` on shared memory, with the element's place in its buffer and its
    /// present value. It may terminate the run or suspend its fiber.
    fn shared_access(&self, cx: Context<'_>, offset: usize, value: u64) {}

    /// It may run JavaScript, terminate the run or suspend its fiber.
    fn wait<'js>(&self, cx: Context<'js>, wait: Wait<'js>) -> Result<WaitOutcome> {
        Err(cx.throw_type_error("Atomics.wait cannot be called in this context"))
    }

    /// Wakes up to `count` waiters, and says how many there were.
    fn notify(&self, cx: Context<'_>, cell: &SharedCell, count: u32) -> u32 {
        0
    }

    /// While statements are wanted: a marked one is about to run, or one of the program's functions resumes.
    fn statement(&self, cx: Context<'_>) {}

    /// A stack trace has given the program this line and column for `location`.
    fn location_shown(&self, cx: Context<'_>, location: Location, shown: (u32, u32)) {}
}

impl Host for () {}

pub(crate) static HOOKS: sys::Hooks = sys::Hooks {
    date_now,
    random_bits,
    local_offset,
    time_zone_suffix,
    reaction_registered,
    job_queued,
    shared_access,
    wait,
    notify,
    statement,
    location_shown,
};

pub(crate) unsafe extern "C" fn poll(context: *mut sys::JSContext, _: *mut c_void) -> c_int {
    // SAFETY: QuickJS calls back with its context, while the engine is entered.
    let cx = unsafe { Context::from_raw(context) };
    cx.guard(|| {
        if cx.session.metered.get() {
            cx.session.host.fuel_spent(cx);
        }
    });
    cx.is_terminated().into()
}

pub(crate) unsafe extern "C" fn promise_rejection(
    context: *mut sys::JSContext,
    promise: sys::JSValue,
    reason: sys::JSValue,
    handled: bool,
    _: *mut c_void,
) {
    // SAFETY: as in `poll`, and the values are that context's.
    let (cx, promise, reason) = unsafe {
        let cx = Context::from_raw(context);
        (cx, Value::from_borrowed(cx, promise), Value::from_borrowed(cx, reason))
    };
    cx.guard(|| cx.session.host.promise_rejection(cx, &promise, &reason, handled));
}

unsafe extern "C" fn date_now(context: *mut sys::JSContext) -> f64 {
    // SAFETY: as in `poll`.
    let cx = unsafe { Context::from_raw(context) };
    cx.guard(|| cx.session.host.date_now(cx)).unwrap_or_default()
}

unsafe extern "C" fn random_bits(context: *mut sys::JSContext, drawn: u64) -> u64 {
    // SAFETY: as in `poll`.
    let cx = unsafe { Context::from_raw(context) };
    cx.guard(|| cx.session.host.random_bits(cx, drawn)).unwrap_or(drawn)
}

unsafe extern "C" fn local_offset(context: *mut sys::JSContext, time: i64, is_local: bool) -> i32 {
    // SAFETY: as in `poll`.
    let cx = unsafe { Context::from_raw(context) };
    cx.guard(|| cx.session.host.local_offset(cx, time, is_local)).unwrap_or_default()
}

unsafe extern "C" fn time_zone_suffix(context: *mut sys::JSContext, time: i64) -> sys::JSValue {
    // SAFETY: as in `poll`.
    let cx = unsafe { Context::from_raw(context) };
    let name = cx.guard(|| cx.session.host.time_zone_name(cx, time)).unwrap_or_default();
    cx.value(format!(" ({name})")).unwrap_or_else(|_| Value::immediate(cx, sys::JS_TAG_EXCEPTION, 0)).into_raw()
}

unsafe extern "C" fn reaction_registered(context: *mut sys::JSContext) -> u32 {
    // SAFETY: as in `poll`.
    let cx = unsafe { Context::from_raw(context) };
    cx.guard(|| cx.session.host.reaction_registered(cx)).unwrap_or_default()
}

unsafe extern "C" fn job_queued(context: *mut sys::JSContext, kind: JobKind, registered: Option<&u32>) {
    // SAFETY: as in `poll`.
    let cx = unsafe { Context::from_raw(context) };
    cx.guard(|| cx.session.host.job_queued(cx, kind, registered.copied()));
}

unsafe extern "C" fn shared_access(context: *mut sys::JSContext, offset: usize, value: u64) {
    // SAFETY: as in `poll`.
    let cx = unsafe { Context::from_raw(context) };
    cx.guard(|| cx.session.host.shared_access(cx, offset, value));
}

unsafe extern "C" fn wait(
    context: *mut sys::JSContext,
    cell: &sys::Cell,
    expected: i64,
    timeout: f64,
    resolve: sys::JSValue,
) -> sys::WaitOutcome {
    // SAFETY: as in `promise_rejection`.
    let (cx, resolve) = unsafe {
        let cx = Context::from_raw(context);
        (cx, Value::from_borrowed(cx, resolve))
    };
    let resolve = resolve.is_function().then_some(resolve);
    let ask = |cell| cx.guard(|| cx.session.host.wait(cx, Wait { cell, expected, timeout, resolve }));
    match SharedCell::new(cx, cell).and_then(ask) {
        Some(Ok(WaitOutcome::Ok)) => sys::WaitOutcome::Ok,
        Some(Ok(WaitOutcome::NotEqual)) => sys::WaitOutcome::NotEqual,
        Some(Ok(WaitOutcome::TimedOut)) => sys::WaitOutcome::TimedOut,
        Some(Err(_)) | None => sys::WaitOutcome::Threw,
    }
}

unsafe extern "C" fn notify(context: *mut sys::JSContext, cell: &sys::Cell, count: u32) -> u32 {
    // SAFETY: as in `poll`.
    let cx = unsafe { Context::from_raw(context) };
    SharedCell::new(cx, cell).and_then(|cell| cx.guard(|| cx.session.host.notify(cx, &cell, count))).unwrap_or_default()
}

unsafe extern "C" fn statement(context: *mut sys::JSContext) {
    // SAFETY: as in `poll`.
    let cx = unsafe { Context::from_raw(context) };
    cx.guard(|| cx.session.host.statement(cx));
}

unsafe extern "C" fn location_shown(context: *mut sys::JSContext, location: sys::Location, line: c_int, column: c_int) {
    // SAFETY: as in `poll`.
    let cx = unsafe { Context::from_raw(context) };
    if let Some(location) = Location::of(location) {
        cx.guard(|| cx.session.host.location_shown(cx, location, (line as u32, column as u32)));
    }
}
