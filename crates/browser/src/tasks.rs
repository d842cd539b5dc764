//! `browser/tasks.native`: task queues, timers and idle periods.

use everytick_engine::{Callback, Context, FromJs, NativeModule, Result, Value, natives};
use everytick_loop::Timeline;
use everytick_loop::browser::{Priority, Source, TaskId, TimerId, TimerKind};
use everytick_runtime::agent::{clock, new_job, site};

use crate::driver::{Loop, Task};

pub(crate) const NATIVES: NativeModule = natives!("browser/tasks.native", {
    "queueTask" => queue_task,
    "runningTask" => |cx: Context<'_>| Ok(cx.state::<Timeline>().task().serial),
    "cancelTask" => cancel_task,
    "transferTask" => transfer_task,
    "setTimer" => set_timer,
    "delayTask" => delay_task,
    "cancelTimer" => cancel_timer,
    "transferTimer" => transfer_timer,
    "requestIdle" => request_idle,
    "idleDeadline" => idle_deadline,
});

/// A task source as JavaScript names it, and what reports call its tasks.
struct NamedSource(Source, &'static str);

impl<'js> FromJs<'js> for NamedSource {
    fn from_js(value: &Value<'js>) -> Result<NamedSource> {
        let posted = |priority| NamedSource(Source::Scheduler(priority), "posted task");
        if value.is_number() {
            return Ok(NamedSource(Source::Port(value.to()?), "message"));
        }
        Ok(match value.to::<String>()?.as_str() {
            "parser" => NamedSource(Source::Parser, "parser"),
            "timer" => NamedSource(Source::Timer, "timeout"),
            "dom-manipulation" => NamedSource(Source::DomManipulation, "event"),
            "networking" => NamedSource(Source::Networking, "response"),
            "body-reading" => NamedSource(Source::BodyReading, "read"),
            "file-reading" => NamedSource(Source::FileReading, "read"),
            "posted-message" => NamedSource(Source::PostedMessage, "message"),
            "intersections" => NamedSource(Source::Intersections, "intersection callback"),
            "media-element" => NamedSource(Source::MediaElement, "media event"),
            "broadcast" => NamedSource(Source::Broadcast, "broadcast"),
            "websocket" => NamedSource(Source::WebSocket, "socket event"),
            "remote-event" => NamedSource(Source::RemoteEvent, "server event"),
            "database-access" => NamedSource(Source::DatabaseAccess, "database error"),
            "performance-timeline" => NamedSource(Source::PerformanceTimeline, "performance observer"),
            "idle-timeout" => NamedSource(Source::IdleTimeout, "idle callback"),
            "user-blocking continuation" => posted(Priority::UserBlockingContinuation),
            "user-blocking" => posted(Priority::UserBlocking),
            "user-visible continuation" => posted(Priority::UserVisibleContinuation),
            "user-visible" => posted(Priority::UserVisible),
            "background continuation" => posted(Priority::BackgroundContinuation),
            "background" => posted(Priority::Background),
            _ => return Err(value.mismatch("a task source")),
        })
    }
}

fn queue_task(cx: Context<'_>, NamedSource(source, noun): NamedSource, callback: Callback) -> Result<u64> {
    clock::catch_up(cx)?;
    let job = new_job(cx, source, noun);
    Ok(cx.state::<Loop>().queue(source, job, Task::Call(callback)).0)
}

fn cancel_task(cx: Context<'_>, id: u64) -> Result<()> {
    let task = cx.state::<Loop>().cancel_task(&mut cx.state::<Timeline>(), TaskId(id));
    if let Some(task) = task {
        task.release(cx);
    }
    Ok(())
}

fn transfer_task(cx: Context<'_>, id: u64, NamedSource(source, _): NamedSource) -> Result<()> {
    cx.state::<Loop>().transfer_task(TaskId(id), source);
    Ok(())
}

fn start_timer(cx: Context<'_>, kind: TimerKind, delay: f64, callback: Callback) -> Result<u32> {
    /// Clamps delays, so that sums of them still fit in microseconds.
    const LONGEST: f64 = (1_u64 << 42) as f64;
    let (site, delay) = (site(cx), delay.clamp(0.0, LONGEST) as i64);
    if delay == 0 {
        clock::catch_up(cx)?;
    }
    Ok(cx.state::<Loop>().set_timer(&mut cx.state::<Timeline>(), site, kind, delay, Task::Call(callback)).0)
}

fn set_timer(cx: Context<'_>, callback: Callback, delay: f64, repeats: bool) -> Result<u32> {
    start_timer(cx, if repeats { TimerKind::Interval } else { TimerKind::Timeout }, delay, callback)
}

fn delay_task(cx: Context<'_>, NamedSource(source, _): NamedSource, callback: Callback, delay: f64) -> Result<u32> {
    start_timer(cx, TimerKind::Delayed(source), delay, callback)
}

fn cancel_timer(cx: Context<'_>, id: u32) -> Result<()> {
    let task = cx.state::<Loop>().cancel_timer(&mut cx.state::<Timeline>(), TimerId(id));
    if let Some(task) = task {
        task.release(cx);
    }
    Ok(())
}

fn transfer_timer(cx: Context<'_>, id: u32, NamedSource(source, _): NamedSource) -> Result<()> {
    cx.state::<Loop>().transfer_timer(TimerId(id), source);
    Ok(())
}

fn request_idle(cx: Context<'_>, callback: Callback) -> Result<()> {
    let site = site(cx);
    cx.state::<Loop>().request_idle(&mut cx.state::<Timeline>(), site, Task::Call(callback));
    Ok(())
}

fn idle_deadline(cx: Context<'_>) -> Result<f64> {
    Ok(crate::rendering::on_own_clock(cx, cx.state::<Loop>().idle_deadline(&cx.state::<Timeline>())))
}
