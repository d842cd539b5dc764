//! `browser/threads.native`: answers from the threads on which a browser decodes media and composites frames.

use everytick_engine::{Callback, Context, NativeModule, Result, natives};
use everytick_loop::browser::Source;
use everytick_loop::{Expected, SlotKind, Timeline};
use everytick_runtime::{agent, pending};

use crate::driver::{PendingTask, Task};

pub(crate) const NATIVES: NativeModule = natives!("browser/threads.native", {
    "awaitDecoder" => |cx, callback| expect(cx, Source::MediaElement, "media decoding", callback),
    "awaitCapture" => |cx, callback| expect(cx, Source::DomManipulation, "view transition's update", callback),
});

fn expect(cx: Context<'_>, source: Source, noun: &'static str, callback: Callback) -> Result<()> {
    let job = agent::new_job(cx, source, noun);
    let expected = {
        let mut time = cx.state::<Timeline>();
        let (from, longest) = (time.update_time(job.site), time.bounds().lag);
        Expected { to: time.current(), job, kind: SlotKind::Delivery, lane: None, from, usual: 1, longest }
    };
    pending::expect(cx, expected, PendingTask(source, Task::Call(callback)));
    Ok(())
}
