//! `browser/history.native`: the session history is kept outside the page, so going back takes a round trip.

use everytick_engine::{Callback, Context, NativeModule, Result, natives};
use everytick_loop::browser::Source;
use everytick_loop::{Expected, Lane, SlotKind, Timeline};
use everytick_runtime::agent::new_job;
use everytick_runtime::pending;

use crate::driver::{PendingTask, Task};

pub(crate) const NATIVES: NativeModule = natives!("browser/history.native", {
    "requestTraversal" => request_traversal,
});

/// Keeps traversals in order, apart from the lanes of ports and broadcasts.
const LANE: Lane = Lane(1 << 40);

fn request_traversal(cx: Context<'_>, callback: Callback) -> Result<()> {
    let job = new_job(cx, Source::DomManipulation, "history traversal");
    let expected = {
        let mut time = cx.state::<Timeline>();
        let (to, from, longest) = (time.current(), time.update_time(job.site), time.bounds().lag);
        Expected { to, job, kind: SlotKind::Delivery, lane: Some(LANE), from, usual: 1, longest }
    };
    pending::expect(cx, expected, PendingTask(Source::DomManipulation, Task::Call(callback)));
    Ok(())
}
