//! `node/timers.native`: timers, immediates and ticks.

use everytick_engine::{Callback, Context, NativeModule, Result, natives};
use everytick_loop::Timeline;
use everytick_loop::node::{ImmediateId, TimerId, TimerOptions};
use everytick_web::agent::{gate, site};

use crate::driver::{Loop, Task, Ticks};

pub(crate) const NATIVES: NativeModule = natives!("node/timers.native", {
    "setTimer" => set_timer,
    "refreshTimer" => refresh_timer,
    "setTimerReferenced" => set_timer_referenced,
    "cancelTimer" => cancel_timer,
    "setImmediate" => set_immediate,
    "setImmediateReferenced" => set_immediate_referenced,
    "cancelImmediate" => cancel_immediate,
    "queueTick" => queue_tick,
});

fn set_timer(cx: Context<'_>, callback: Callback, duration: f64, repeats: bool, referenced: bool) -> Result<u32> {
    let (site, options) = (site(cx), TimerOptions { duration: duration as i64, repeats, referenced });
    Ok(cx.state::<Loop>().set_timer(&mut cx.state::<Timeline>(), site, options, Task::Call(callback)).0)
}

fn refresh_timer(cx: Context<'_>, id: u32) -> Result<()> {
    let site = site(cx);
    cx.state::<Loop>().refresh_timer(&mut cx.state::<Timeline>(), site, TimerId(id));
    Ok(())
}

fn set_timer_referenced(cx: Context<'_>, id: u32, referenced: bool) -> Result<()> {
    cx.state::<Loop>().set_timer_referenced(TimerId(id), referenced);
    Ok(())
}

fn cancel_timer(cx: Context<'_>, id: u32) -> Result<()> {
    let task = cx.state::<Loop>().cancel_timer(&mut cx.state::<Timeline>(), TimerId(id));
    task.into_iter().for_each(|task| task.release(cx));
    Ok(())
}

fn set_immediate(cx: Context<'_>, callback: Callback) -> Result<f64> {
    let site = site(cx);
    Ok(cx.state::<Loop>().set_immediate(&mut cx.state::<Timeline>(), site, Task::Call(callback)).0 as f64)
}

fn set_immediate_referenced(cx: Context<'_>, id: f64, referenced: bool) -> Result<()> {
    cx.state::<Loop>().set_immediate_referenced(ImmediateId(id as u64), referenced);
    Ok(())
}

fn cancel_immediate(cx: Context<'_>, id: f64) -> Result<()> {
    let task = cx.state::<Loop>().cancel_immediate(&mut cx.state::<Timeline>(), ImmediateId(id as u64));
    task.into_iter().for_each(|task| task.release(cx));
    Ok(())
}

fn queue_tick(cx: Context<'_>, callback: Callback) -> Result<()> {
    let job = gate::new_microjob(cx, "nextTick", "tick");
    cx.state::<Ticks>().0.push_back((job, callback));
    Ok(())
}
