//! `browser/rendering.native`: when a page needs a frame, and the clock of its animations.

use everytick_engine::{Context, NativeModule, Result, natives};
use everytick_loop::{Micros, Timeline};

use everytick_runtime::agent::site;
use everytick_runtime::pending::PendingTable;
use everytick_runtime::{Agent, call_builtin};

use crate::browser;
use crate::driver::{Loop, PendingTask, Task};
use crate::navigation::in_top_page;

pub(crate) const NATIVES: NativeModule = natives!("browser/rendering.native", {
    "requestFrame" => request_frame,
    "setFrameAlarms" => set_frame_alarms,
    "frameTimestamp" => |cx: Context<'_>| Ok(on_own_clock(cx, cx.state::<Loop>().frame_timestamp())),
    "animationTime" => animation_time,
    "previewSoon" => |cx: Context<'_>| {
        let now = cx.state::<Timeline>().peek_clock();
        browser(cx).rendering.borrow_mut().changed_since.get_or_insert(now);
        Ok(())
    },
    "framesAlone" => |cx| Ok(browser(cx).rendering.borrow().frames_alone),
});

const UPDATE: Task = Task::Native(update, 0);

#[derive(Clone, Default)]
pub(crate) struct Rendering {
    /// A task's number, and the animation clock's time, which is fixed during that task.
    clock: (u64, Micros),
    /// The number of the last frame's task.
    last_frame: u64,
    /// How many frames in a row have had no other task between them, and none to come.
    frames_alone: u32,
    unpainted: Option<Unpainted>,
    /// Since when the page has had changes that may move the focus or hover.
    changed_since: Option<Micros>,
}

/// When tracing: tasks have run since the page was last drawn.
#[derive(Clone, Copy)]
struct Unpainted {
    /// The display's first tick since the first of them began.
    tick: Micros,
    /// The length of the trace, and the time, when the last of them ended.
    last_task_ended: (usize, Micros),
}

/// In milliseconds, as `performance.now()` counts them.
pub(crate) fn on_own_clock(cx: Context<'_>, time: Micros) -> f64 {
    (time - cx.state::<Agent>().time_origin).max(0) as f64 / 1000.0
}

fn is_window(cx: Context<'_>) -> bool {
    cx.state::<Agent>().is_main()
}

fn update(cx: Context<'_>, _: u32) -> Result<()> {
    if !is_window(cx) {
        return call_builtin(cx, "browser/rendering/frame-callbacks.js", "runCallbacks", &[]).map(drop);
    }
    {
        let (browser, task) = (browser(cx), cx.state::<Timeline>().tasks());
        let mut rendering = browser.rendering.borrow_mut();
        rendering.unpainted = None;
        let is_more_to_come =
            cx.state::<Loop>().has_timers() || cx.state::<PendingTable>().all::<PendingTask>().next().is_some();
        let is_alone = std::mem::replace(&mut rendering.last_frame, task) + 1 == task && !is_more_to_come;
        rendering.frames_alone = if is_alone { rendering.frames_alone + 1 } else { 0 };
    }
    call_builtin(in_top_page(cx), "browser/rendering/update.js", "updateRendering", &[]).map(drop)
}

/// Asks for a frame if that would move the focus or hover. Finding out takes a layout, so while tasks keep coming it is
/// checked only once a frame.
pub(crate) fn preview(cx: Context<'_>) -> Result<()> {
    let Some(since) = browser(cx).rendering.borrow().changed_since else { return Ok(()) };
    let is_late = cx.state::<Loop>().tick_after(since) <= cx.state::<Timeline>().peek_clock();
    let may_wait = cx.state::<Loop>().is_frame_wanted() || cx.state::<Loop>().has_tasks() && !is_late;
    if may_wait || !is_window(cx) {
        return Ok(());
    }
    browser(cx).rendering.borrow_mut().changed_since = None;
    call_builtin(in_top_page(cx), "browser/rendering/preview.js", "preview", &[]).map(drop)
}

/// A page that cannot observe frames gets none, since each would be one more race. A trace still shows where the page
/// would have been painted, if that time has passed or if `is_last`.
pub(crate) fn trace_unwatched_frame(cx: Context<'_>, is_last: bool) {
    let is_traced_page = cx.state::<Timeline>().is_tracing() && is_window(cx);
    if !is_traced_page || cx.state::<Loop>().is_frame_wanted() && !is_last {
        return;
    }
    let Some(Unpainted { tick, last_task_ended: (earliest, ended) }) = browser(cx).rendering.borrow().unpainted else {
        return;
    };
    if is_last || tick <= cx.state::<Timeline>().peek_clock() {
        browser(cx).rendering.borrow_mut().unpainted = None;
        let first = cx.state::<Timeline>().trace_length();
        crate::dom::tracing::trace_paint(cx);
        cx.state::<Timeline>().redate_trace(earliest, first, tick.max(ended));
    }
}

/// A task that began at `start` is over, and may have changed the page.
pub(crate) fn note_task_for_trace(cx: Context<'_>, start: Micros) {
    let time = cx.state::<Timeline>();
    if time.is_tracing() && is_window(cx) {
        let browser = browser(cx);
        let unpainted = &mut browser.rendering.borrow_mut().unpainted;
        let tick = unpainted.map_or_else(|| cx.state::<Loop>().tick_after(start), |unpainted| unpainted.tick);
        *unpainted = Some(Unpainted { tick, last_task_ended: (time.trace_length(), time.peek_clock()) });
    }
}

fn request_frame(cx: Context<'_>) -> Result<()> {
    if !cx.state::<Loop>().is_frame_wanted() {
        let site = site(cx);
        cx.state::<Loop>().request_frame(&mut cx.state::<Timeline>(), site, UPDATE);
    }
    Ok(())
}

fn set_frame_alarms(cx: Context<'_>, times: Vec<f64>) -> Result<()> {
    /// Clamps times, so that adding to one cannot overflow.
    const LATEST: f64 = (1_u64 << 52) as f64;
    let origin = cx.state::<Agent>().time_origin;
    let times: Vec<_> = times.iter().map(|ms| origin + (ms * 1000.0).round().clamp(0.0, LATEST) as Micros).collect();
    cx.state::<Loop>().set_frame_alarms(&mut cx.state::<Timeline>(), &times, UPDATE);
    Ok(())
}

fn animation_time(cx: Context<'_>) -> Result<f64> {
    let (browser, time) = (browser(cx), cx.state::<Timeline>());
    let clock = &mut browser.rendering.borrow_mut().clock;
    if clock.0 != time.tasks() {
        *clock = (time.tasks(), clock.1.max(cx.state::<Loop>().display_time(&time)));
    }
    Ok(on_own_clock(cx, clock.1))
}
