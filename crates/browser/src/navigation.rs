//! `browser/navigation.native`: which page is the top one, and going back and forward.

use everytick_dom::NodeId;
use everytick_engine::{Callback, Context, NativeModule, Realm, Result, natives};
use everytick_loop::browser::Source;
use everytick_loop::{Expected, Lane, SlotKind, Timeline};
use everytick_runtime::agent::new_job;
use everytick_runtime::{Agent, pending};

use crate::browser;
use crate::driver::{PendingTask, Task};

pub(crate) const NATIVES: NativeModule = natives!("browser/navigation.native", {
    "noteNavigation" => |cx| {
        browser(cx).input.borrow_mut().has_loaded = false;
        Ok(())
    },
    "becomeTop" => become_top,
    "requestTraversal" => request_traversal,
});

/// Keeps traversals in order, apart from the lanes of ports and broadcasts.
const LANE: Lane = Lane(1 << 40);

/// The realm and the document that a navigation has put in place of the first.
#[derive(Clone, Copy)]
pub(crate) struct TopPage(pub Realm, pub NodeId);

impl Default for TopPage {
    fn default() -> TopPage {
        TopPage(Realm::FIRST, NodeId::PAGE)
    }
}

pub(crate) fn in_top_page(cx: Context<'_>) -> Context<'_> {
    cx.in_realm(cx.state::<TopPage>().0)
}

fn become_top(cx: Context<'_>) -> Result<()> {
    *cx.state::<TopPage>() = TopPage(cx.realm(), crate::dom::document(cx));
    begin_time(cx);
    Ok(())
}

/// A page's clock counts from the start of its navigation, which every script follows.
pub(crate) fn begin_time(cx: Context<'_>) {
    cx.state::<Agent>().time_origin = cx.state::<Timeline>().peek_clock() - 1000;
}

/// The session history is kept outside the page, so going back takes a round trip.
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
