//! `node/signals.native`: signals to and from the process.

use everytick_engine::{Callback, Context, NativeModule, Result, natives};
use everytick_loop::node::Phase;
use everytick_runtime::agent::{self, messaging::AgentHandle};
use everytick_runtime::{TryClone, Uncopyable};
use everytick_world::Errno;
use everytick_world::real::{self, Signals};

use crate::child_process::table;
use crate::driver::{Loop, Task};

pub(crate) const NATIVES: NativeModule = natives!("node/signals.native", {
    "onSignal" => on_signal,
    "setWatched" => set_watched,
    "kill" => kill,
});

#[derive(Default)]
pub(crate) struct SignalWatcher {
    callback: Option<Callback>,
    real: Option<Signals>,
}

/// An error's `code` and `errno`.
type MaybeError = Option<(&'static str, i32)>;

fn to_error(result: std::result::Result<(), Errno>) -> MaybeError {
    result.err().map(|errno| (errno.code(), -errno.number()))
}

fn on_signal(cx: Context<'_>, callback: Callback) -> Result<()> {
    cx.state::<SignalWatcher>().callback = Some(callback);
    Ok(())
}

fn set_watched(cx: Context<'_>, number: i32, is_watched: bool) -> Result<MaybeError> {
    if !agent::is_real(cx) {
        return table::set_watched(cx, number, is_watched).map(|()| None);
    }
    let (address, watch) = (AgentHandle::of(cx), &mut *cx.state::<SignalWatcher>());
    let deliver = move |number| address.post(move |cx| queue(cx, number as u32));
    let signals = watch.real.take().map_or_else(|| Signals::new(deliver), Ok);
    Ok(to_error(signals.and_then(|signals| watch.real.insert(signals).set_watched(number, is_watched))))
}

fn kill(cx: Context<'_>, process: i32, number: i32) -> Result<MaybeError> {
    Ok(to_error(if agent::is_real(cx) { real::kill(process, number) } else { table::kill(cx, process, number)? }))
}

/// Neither a listener for a signal nor a pending signal keeps the loop alive.
pub(crate) fn queue(cx: Context<'_>, number: u32) {
    let job = agent::new_job(cx, Phase::Poll, "signal");
    cx.state::<Loop>().io.set_native_immediate(job, Task::Native(deliver, number));
}

fn deliver(cx: Context<'_>, number: u32) -> Result<()> {
    let Some(callback) = cx.state::<SignalWatcher>().callback else { return Ok(()) };
    cx.call_callback(callback, &cx.undefined(), &[cx.value(number)?]).map(drop)
}

impl TryClone for SignalWatcher {
    fn try_clone(&self) -> std::result::Result<Self, Uncopyable> {
        self.real.is_none().then_some(SignalWatcher { real: None, ..*self }).ok_or(Uncopyable::Outside)
    }
}
