//! `node/worker/ports.native`: when Node delivers the messages that wait in a port.
//!
//! Posting puts a message into the inbox at once, and wakes the loop of the port's owner. Poll then takes messages out
//! until none is left, those that come meanwhile included.

use everytick_engine::{Callback, Context, NativeModule, Result, Value, natives};
use everytick_loop::Timeline;
use everytick_loop::node::{AsyncHandleId, Phase};
use everytick_runtime::agent::messaging::{self, AgentHandle, SharedJob};
use everytick_runtime::agent::{new_job, turns};
use everytick_runtime::ports::{Link, Message, PortId, QueuedMessage};
use rustc_hash::FxHashMap;

use super::process_ports;
use crate::driver::{Loop, Task};

pub(crate) const NATIVES: NativeModule = natives!("node/worker/ports.native", {
    "openChannel" => open_channel,
    "joinBroadcast" => join_broadcast,
    "adopt" => adopt,
    "setStarted" => set_started,
    "setReferenced" => set_referenced,
    "isOpen" => is_open,
    "post" => post,
    "take" => take,
    "detach" => detach,
    "close" => close,
});

/// A port that keeps getting messages lets the loop go on after this many, or after as many as it had at first.
const MESSAGES_PER_POLL: usize = 1000;
/// What reports call the messages that Node sends for itself.
const NOUNS: [&str; 5] =
    ["worker's script", "online event", "worker's error", "worker's output", "call for more output"];

/// The ports that one agent owns.
#[derive(Clone, Default)]
pub(crate) struct OwnedPorts(FxHashMap<PortId, PortHandle>);

#[derive(Clone, Copy)]
struct PortHandle {
    async_handle: AsyncHandleId,
    /// Called with each message, and finally with no argument when the port closes.
    callback: Callback,
    is_started: bool,
    is_closing: bool,
}

/// Whether this is the empty message that says that the entangled port has closed. No real message is empty.
fn is_close_message(queued: &QueuedMessage) -> bool {
    queued.message.0.is_empty()
}

fn handle(cx: Context<'_>, id: PortId) -> Option<PortHandle> {
    cx.state::<OwnedPorts>().0.get(&id).copied()
}

fn open_channel(cx: Context<'_>) -> Result<(PortId, PortId)> {
    Ok(process_ports(cx).lock().open_channel())
}

fn join_broadcast(cx: Context<'_>, name: String) -> Result<PortId> {
    turns::yield_to_agents(cx)?;
    Ok(process_ports(cx).lock().join_broadcast(name))
}

fn adopt(cx: Context<'_>, id: PortId, callback: Callback) -> Result<()> {
    let async_handle = cx.state::<Loop>().io.async_handles.open(Task::Native(deliver, id));
    cx.state::<OwnedPorts>().0.insert(id, PortHandle { async_handle, callback, is_started: false, is_closing: false });
    process_ports(cx).lock().open.entry(id).and_modify(|port| port.reader = Some(AgentHandle::of(cx)));
    trigger_async(cx, id);
    Ok(())
}

fn set_started(cx: Context<'_>, id: PortId, is_started: bool) -> Result<()> {
    cx.state::<OwnedPorts>().0.entry(id).and_modify(|handle| handle.is_started = is_started);
    trigger_async(cx, id);
    Ok(())
}

fn set_referenced(cx: Context<'_>, id: PortId, is_referenced: bool) -> Result<()> {
    if let Some(PortHandle { async_handle, .. }) = handle(cx, id) {
        cx.state::<Loop>().io.async_handles.set_keeps_loop_alive(async_handle, is_referenced);
    }
    Ok(())
}

fn is_open(cx: Context<'_>, id: PortId) -> Result<bool> {
    Ok(handle(cx, id).is_some_and(|handle| !handle.is_closing))
}

/// False if the message transfers the port that it is sent to, which nothing can then reach.
fn post(cx: Context<'_>, sender: PortId, message: Message, noun: Option<String>) -> Result<bool> {
    turns::yield_to_agents(cx)?;
    let noun = NOUNS.into_iter().find(|&known| Some(known) == noun.as_deref()).unwrap_or("message");
    let transferred = message.2.clone();
    let sender = if is_open(cx, sender)? { sender } else { PortId::MAX };
    let copies = process_ports(cx).lock().address(sender, message);
    let (mut is_sent, mut is_lost) = (false, false);
    for (id, message) in copies {
        is_lost |= transferred.contains(&id);
        is_sent |= !is_lost && enqueue(cx, id, message, noun);
    }
    if !is_sent {
        dispose(cx, transferred);
    }
    Ok(!is_lost)
}

/// False if the port is gone.
fn enqueue(cx: Context<'_>, id: PortId, message: Message, noun: &'static str) -> bool {
    let ports = process_ports(cx);
    let mut ports = ports.lock();
    let Some(port) = ports.open.get_mut(&id) else { return false };
    port.inbox.push_back(QueuedMessage { message, shared_job: Some(SharedJob::new(cx, Phase::Poll, noun)) });
    // Only the first message wakes the owner, which checks for more after each one that it takes.
    let owner = port.reader.clone().filter(|_| port.inbox.len() == 1);
    drop(ports);
    if let Some(owner) = &owner {
        messaging::deliver(cx, owner, None, move |cx| trigger_async(cx, id));
    }
    true
}

/// Wakes a port of this agent if it has something to deliver.
fn trigger_async(cx: Context<'_>, id: PortId) {
    let Some(PortHandle { async_handle, is_started, .. }) = handle(cx, id) else { return };
    if cx.state::<Loop>().io.async_handles.is_pending(async_handle) {
        return;
    }
    let shared_job = process_ports(cx).lock().open.get_mut(&id).and_then(|port| {
        port.inbox
            .front_mut()
            .filter(|queued| is_started || is_close_message(queued))
            .map(|queued| queued.shared_job.take())
    });
    if let Some(shared_job) = shared_job {
        let job = shared_job.map_or_else(|| new_job(cx, Phase::Poll, "message"), |shared_job| shared_job.job(cx));
        cx.state::<Loop>().io.async_send(async_handle, job);
    }
}

/// Takes out the next message, and says how many messages there were.
fn next_message(cx: Context<'_>, id: PortId, is_wanted: bool) -> Option<(Message, usize)> {
    let (count, queued) = process_ports(cx).lock().open.get_mut(&id).and_then(|port| {
        Some((port.inbox.len(), port.inbox.pop_front_if(|queued| is_wanted || is_close_message(queued))?))
    })?;
    if let Some(shared_job) = queued.shared_job {
        shared_job.cancel(cx);
    }
    if is_close_message(&queued) {
        begin_closing(cx, id);
        return None;
    }
    Some((queued.message, count))
}

fn deliver(cx: Context<'_>, id: PortId) -> Result<()> {
    let Some(PortHandle { callback, is_started, .. }) = handle(cx, id) else { return Ok(()) };
    let Some((message, count)) = next_message(cx, id, is_started) else { return Ok(()) };
    cx.state::<Loop>().io.async_handles.allow_calls(count.max(MESSAGES_PER_POLL));
    // An endless exchange of messages never leaves poll, but must still move the clock.
    cx.state::<Timeline>().count_turn();
    let result = cx.call_callback(callback, &cx.undefined(), &[cx.value(message)?]);
    trigger_async(cx, id);
    result.map(drop)
}

fn take(cx: Context<'_>, id: PortId) -> Result<Value<'_>> {
    turns::yield_to_agents(cx)?;
    let message = next_message(cx, id, true).map(|(message, _)| message);
    trigger_async(cx, id);
    cx.value(message)
}

fn detach(cx: Context<'_>, id: PortId) -> Result<PortId> {
    begin_closing(cx, id);
    Ok(process_ports(cx).lock().detach(id).0)
}

fn close(cx: Context<'_>, id: PortId) -> Result<()> {
    begin_closing(cx, id);
    Ok(())
}

fn begin_closing(cx: Context<'_>, id: PortId) {
    let Some(PortHandle { async_handle, is_closing: false, .. }) = handle(cx, id) else { return };
    cx.state::<OwnedPorts>().0.entry(id).and_modify(|handle| handle.is_closing = true);
    let job = new_job(cx, Phase::Close, "port's close event");
    cx.state::<Loop>().io.close_async(async_handle, job, Task::Native(finish_closing, id));
}

fn finish_closing(cx: Context<'_>, id: PortId) -> Result<()> {
    turns::yield_to_agents(cx)?;
    let Some(PortHandle { async_handle, callback, .. }) = cx.state::<OwnedPorts>().0.remove(&id) else { return Ok(()) };
    let never_run = cx.state::<Loop>().io.async_handles.remove(async_handle);
    if let Some(job) = never_run {
        cx.state::<Timeline>().cancel_job(job);
    }
    dispose(cx, vec![id]);
    let result = cx.call_callback(callback, &cx.undefined(), &[]);
    cx.release_callback(callback);
    result.map(drop)
}

/// Removes ports, and those in the messages that they never delivered. Each entangled port is told.
fn dispose(cx: Context<'_>, mut ids: Vec<PortId>) {
    while let Some(id) = ids.pop() {
        let Some(port) = process_ports(cx).lock().open.remove(&id) else { continue };
        if let Link::Entangled(sibling) = port.link {
            enqueue(cx, sibling, Message::default(), "closing of the port");
        }
        ids.extend(port.discard(cx));
    }
}

/// Closes the ports of a worker that has ended, and the `given` ones, which it may not have adopted yet.
pub(super) fn abandon(cx: Context<'_>, mut given: Vec<PortId>) {
    given.extend(cx.state::<OwnedPorts>().0.keys());
    given.sort_unstable_by(|first, second| second.cmp(first));
    dispose(cx, given);
}
