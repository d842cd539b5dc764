//! `node/timers.native`: timeouts and immediates.
//!
//! A program may set a million of them. So the usual kind, with no arguments, is made, fired and cleared here without
//! JavaScript, and the classes in `js/timers` deal with all the rest.

use std::num::NonZeroU32;

use everytick_engine::{Callback, Context, NativeModule, Rest, Result, Value, natives};
use everytick_loop::Timeline;
use everytick_loop::node::{ImmediateId, TimerId, TimerOptions};
use everytick_runtime::agent::site;
use everytick_runtime::{Agent, call_builtin};

use crate::driver::{Loop, LoopTimes, Task};
use crate::ticks::check_callback;

pub(crate) const NATIVES: NativeModule = natives!("node/timers.native", {
    "setTimeoutLike" => set_timeout_like,
    "clearTimeoutLike" => clear_timeout_like,
    "startTimeout" => start_timeout,
    "setTimer" => set_timer,
    "setInertTimer" => set_inert_timer,
    "refreshTimer" => refresh_timer,
    "setTimerReferenced" => set_timer_referenced,
    "cancelTimer" => cancel_timer,
    "setImmediateLike" => set_immediate_like,
    "setImmediate" => set_immediate,
    "setImmediateReferenced" => set_immediate_referenced,
    "cancelImmediate" => cancel_immediate,
    "loopTimes" => loop_times,
    "startDelayMonitor" => start_delay_monitor,
    "stopDelayMonitor" => stop_delay_monitor,
    "takeDelays" => take_delays,
});

const TIMEOUTS: &str = "node/timers/timeout.js";
const DELAYS: std::ops::RangeInclusive<f64> = 1.0..=i32::MAX as f64;

// The field indices of the classes Timeout and Immediate.
const ID: u32 = 0;
const EXTRAS: u32 = 1;
const CALLBACK: u32 = 2;
const TIMEOUT_DELAY: u32 = 3;

fn set_timeout_like<'js>(
    cx: Context<'js>,
    model: Value<'js>,
    callback: Value<'js>,
    delay: Value<'js>,
    Rest(arguments): Rest<'js>,
) -> Result<Value<'js>> {
    check_callback(&callback)?;
    let duration = if delay.is_undefined() || delay.as_number() == Some(0.0) { Some(1.0) } else { delay.as_number() };
    let Some(duration) = duration.filter(|duration| DELAYS.contains(duration) && arguments.is_empty()) else {
        return cx.require(TIMEOUTS)?.get("Timeout")?.construct(&[callback, delay, cx.value(arguments)?]);
    };
    let timeout = model.new_like(&[cx.undefined(), cx.undefined(), callback, cx.value(duration)?])?;
    let id = start(cx, Task::Timeout(cx.keep_callback(&timeout)), duration, false, true);
    timeout.set_field(ID, &cx.value(id)?);
    Ok(timeout)
}

fn clear_timeout_like<'js>(cx: Context<'js>, model: Value<'js>, timeout: Value<'js>) -> Result<()> {
    if !timeout.is_like(&model) {
        return if timeout.is_nullish() { Ok(()) } else { call_builtin(cx, TIMEOUTS, "clear", &[timeout]).map(drop) };
    }
    timeout.set_field(CALLBACK, &cx.null());
    let Some(id) = timeout.field(ID).as_number() else { return Ok(()) };
    timeout.set_field(TIMEOUT_DELAY, &cx.value(-1)?);
    cancel_timer(cx, id as u32)
}

pub(crate) fn fire_timeout(timeout: Value<'_>) -> Result<Value<'_>> {
    let callback = timeout.field(CALLBACK);
    if timeout.field(EXTRAS).is_undefined() && callback.is_function() {
        callback.call(&timeout, &[])
    } else {
        call_builtin(timeout.context(), TIMEOUTS, "fire", &[timeout])
    }
}

/// Marks a timeout that has left the loop as no longer active.
pub(crate) fn retire_timeout(timeout: &Value<'_>) {
    timeout.set_field(ID, &timeout.context().undefined());
    if !timeout.field(EXTRAS).is_undefined() {
        // It fails only if the run is over.
        let _ = call_builtin(timeout.context(), TIMEOUTS, "forgetNumber", std::slice::from_ref(timeout));
    }
}

fn start_timeout<'js>(
    cx: Context<'js>,
    timeout: Value<'js>,
    duration: f64,
    repeats: bool,
    referenced: bool,
) -> Result<u32> {
    Ok(start(cx, Task::Timeout(cx.keep_callback(&timeout)), duration, repeats, referenced))
}

fn set_timer(cx: Context<'_>, callback: Callback, duration: f64, repeats: bool, referenced: bool) -> Result<u32> {
    Ok(start(cx, Task::Call(callback), duration, repeats, referenced))
}

fn set_inert_timer(cx: Context<'_>, callback: Callback, duration: f64, referenced: bool) -> Result<u32> {
    let options = TimerOptions { duration: duration as i64, repeats: false, referenced, is_inert: true };
    Ok(start_with(cx, Task::Call(callback), options))
}

fn start(cx: Context<'_>, task: Task, duration: f64, repeats: bool, referenced: bool) -> u32 {
    start_with(cx, task, TimerOptions { duration: duration as i64, repeats, referenced, is_inert: false })
}

fn start_with(cx: Context<'_>, task: Task, options: TimerOptions) -> u32 {
    let site = site(cx);
    cx.state::<Loop>().set_timer(&mut cx.state::<Timeline>(), site, options, task).0.get()
}

fn timer_id(number: u32) -> TimerId {
    TimerId(NonZeroU32::new(number).unwrap_or(NonZeroU32::MAX))
}

fn refresh_timer(cx: Context<'_>, id: u32) -> Result<()> {
    let site = site(cx);
    cx.state::<Loop>().refresh_timer(&mut cx.state::<Timeline>(), site, timer_id(id));
    Ok(())
}

fn set_timer_referenced(cx: Context<'_>, id: u32, referenced: bool) -> Result<()> {
    cx.state::<Loop>().set_timer_referenced(timer_id(id), referenced);
    Ok(())
}

fn cancel_timer(cx: Context<'_>, id: u32) -> Result<()> {
    let task = cx.state::<Loop>().cancel_timer(&mut cx.state::<Timeline>(), timer_id(id));
    if let Some(task) = task {
        task.release(cx);
    }
    Ok(())
}

fn set_immediate_like<'js>(
    cx: Context<'js>,
    model: Value<'js>,
    callback: Value<'js>,
    Rest(arguments): Rest<'js>,
) -> Result<Value<'js>> {
    check_callback(&callback)?;
    let arguments = if arguments.is_empty() { cx.undefined() } else { cx.value(arguments)? };
    let immediate = model.new_like(&[cx.undefined(), arguments, callback, cx.value(true)?])?;
    let id = queue_immediate(cx, Task::Immediate(cx.keep_callback(&immediate)));
    immediate.set_field(ID, &cx.value(id)?);
    Ok(immediate)
}

pub(crate) fn fire_immediate(immediate: Value<'_>) -> Result<Value<'_>> {
    let arguments = immediate.field(EXTRAS).to::<Option<Vec<Value<'_>>>>()?;
    immediate.set_field(ID, &immediate.context().undefined());
    immediate.field(CALLBACK).call(&immediate, &arguments.unwrap_or_default())
}

fn set_immediate(cx: Context<'_>, callback: Callback) -> Result<f64> {
    Ok(queue_immediate(cx, Task::Call(callback)))
}

fn queue_immediate(cx: Context<'_>, task: Task) -> f64 {
    let site = site(cx);
    cx.state::<Loop>().set_immediate(&mut cx.state::<Timeline>(), site, task).0 as f64
}

fn set_immediate_referenced(cx: Context<'_>, id: f64, referenced: bool) -> Result<()> {
    cx.state::<Loop>().set_immediate_referenced(ImmediateId(id as u64), referenced);
    Ok(())
}

fn cancel_immediate(cx: Context<'_>, id: f64) -> Result<()> {
    let task = cx.state::<Loop>().cancel_immediate(&mut cx.state::<Timeline>(), ImmediateId(id as u64));
    if let Some(task) = task {
        task.release(cx);
    }
    Ok(())
}

fn start_delay_monitor(cx: Context<'_>, resolution: f64) -> Result<u32> {
    Ok(cx.state::<Loop>().delay_monitors.start(&cx.state::<Timeline>(), resolution.min(*DELAYS.end()) as i64))
}

fn stop_delay_monitor(cx: Context<'_>, id: u32) -> Result<()> {
    cx.state::<Loop>().delay_monitors.stop(id);
    Ok(())
}

fn take_delays(cx: Context<'_>, id: u32, resets: bool) -> Result<Vec<(f64, f64)>> {
    let delays = cx.state::<Loop>().delay_monitors.take(id, resets);
    Ok(delays.into_iter().map(|(micros, times)| (micros as f64 * 1000.0, times as f64)).collect())
}

fn loop_times(cx: Context<'_>) -> Result<(f64, f64)> {
    let (times, origin) = (cx.state::<LoopTimes>(), cx.state::<Agent>().time_origin);
    Ok((times.start.map_or(-1.0, |start| (start - origin) as f64 / 1000.0), times.idle as f64 / 1000.0))
}
