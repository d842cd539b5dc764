//! `browser/ports.native`: when Chromium delivers a port's messages. Each task takes the oldest one.

use std::sync::{Arc, Mutex};

use everytick_engine::{Callback, Context, NativeModule, Result, natives};
use everytick_loop::browser::Source;
use everytick_loop::{Lane, SlotKind, Timeline};
use everytick_runtime::agent::messaging::{self, AgentHandle, Delay, SharedJob};
use everytick_runtime::agent::turns;
use everytick_runtime::ports::{Link, Message, Port, PortId, QueuedMessage};
use everytick_world::lock;

use crate::browser;
use crate::driver::{self, Loop, Task};

pub(crate) const NATIVES: NativeModule = natives!("browser/ports.native", {
    "openChannel" => open_channel,
    "joinBroadcast" => join_broadcast,
    "listen" => listen,
    "post" => post,
    "detach" => detach,
    "close" => close,
});

/// Keeps the lanes of broadcasts apart from those of ports.
const BROADCAST_LANES: u64 = 1 << 32;

pub(crate) type Ports = Arc<Mutex<everytick_runtime::ports::Ports<Listener>>>;

#[derive(Clone)]
pub(crate) struct Listener {
    agent: AgentHandle,
    callback: Callback,
    /// Chromium wakes a MessagePort for one message, and queues tasks for the others only when that has been handled.
    wakes_once: bool,
    /// How many of the messages, from the front, have a task.
    with_task: usize,
    is_delivering: bool,
}

fn ports(cx: Context<'_>) -> Ports {
    browser(cx).ports.clone()
}

fn source_of(port: &Port<Listener>, id: PortId) -> Source {
    match port.link {
        Link::Entangled(_) => Source::Port(id),
        Link::Broadcast(_) => Source::Broadcast,
    }
}

/// Makes a task for each of the first `count` messages that has none yet.
fn queue_tasks(cx: Context<'_>, port: &mut Port<Listener>, id: PortId, count: usize) {
    let source = source_of(port, id);
    let Some(Listener { agent: to, with_task, .. }) = &mut port.reader else { return };
    // A broadcast passes through the browser's own process even within one agent.
    let is_direct = *to == AgentHandle::of(cx) && source != Source::Broadcast;
    // The broadcasts that one agent hears keep their order, whichever channels they are for.
    let lane =
        Some(Lane(if source == Source::Broadcast { BROADCAST_LANES | u64::from(to.number()) } else { id.into() }));
    for queued in port.inbox.iter_mut().take(count).skip(*with_task) {
        *with_task += 1;
        let shared_job = queued.shared_job.take().unwrap_or_else(|| SharedJob::new(cx, source, "message"));
        let delay = (!is_direct).then(|| {
            let (job, longest) = (shared_job.job(cx), cx.state::<Timeline>().bounds().lag);
            Delay { job, kind: SlotKind::Delivery, lane, shortest: 0, usual: 0, longest }
        });
        messaging::deliver(cx, to, delay, move |cx| {
            let job = shared_job.job(cx);
            cx.state::<Loop>().queue(source, job, Task::Native(deliver, id));
        });
    }
}

fn on_new_message(cx: Context<'_>, port: &mut Port<Listener>, id: PortId) {
    match &port.reader {
        Some(listener) if !listener.wakes_once || listener.agent != AgentHandle::of(cx) => {
            queue_tasks(cx, port, id, usize::MAX)
        }
        Some(listener) if !listener.is_delivering => queue_tasks(cx, port, id, 1),
        _ => {}
    }
}

fn open_channel(cx: Context<'_>) -> Result<(PortId, PortId)> {
    Ok(lock(&ports(cx)).open_channel())
}

fn join_broadcast(cx: Context<'_>, name: String) -> Result<PortId> {
    turns::yield_to_agents(cx)?;
    Ok(lock(&ports(cx)).join_broadcast(name))
}

fn listen(cx: Context<'_>, id: PortId, wakes_once: bool, callback: Callback) -> Result<()> {
    turns::yield_to_agents(cx)?;
    match lock(&ports(cx)).open.get_mut(&id) {
        Some(port) if port.reader.is_none() => {
            port.reader =
                Some(Listener { agent: AgentHandle::of(cx), callback, wakes_once, with_task: 0, is_delivering: false });
            on_new_message(cx, port, id);
        }
        _ => cx.release_callback(callback),
    }
    Ok(())
}

fn post(cx: Context<'_>, sender: PortId, message: Message) -> Result<()> {
    turns::yield_to_agents(cx)?;
    let ports = ports(cx);
    let mut ports = lock(&ports);
    for (id, message) in ports.address(sender, message) {
        let Some(port) = ports.open.get_mut(&id) else { continue };
        if port.reader.as_ref().is_none_or(|listener| !listener.agent.is_stopped()) {
            let shared_job = Some(SharedJob::new(cx, source_of(port, id), "message"));
            port.inbox.push_back(QueuedMessage { message, shared_job });
            on_new_message(cx, port, id);
        }
    }
    Ok(())
}

fn deliver(cx: Context<'_>, id: PortId) -> Result<()> {
    let ports = ports(cx);
    let next = lock(&ports).open.get_mut(&id).and_then(|port| {
        let (listener, queued) = (port.reader.as_mut()?, port.inbox.pop_front()?);
        listener.with_task -= 1;
        listener.is_delivering = true;
        Some((listener.callback, queued))
    });
    let Some((callback, queued)) = next else { return Ok(()) };
    let result = driver::call_unless_closed(cx, callback, &[cx.value(queued.message)?]);
    if let Some(port) = lock(&ports).open.get_mut(&id) {
        if let Some(listener) = &mut port.reader {
            listener.is_delivering = false;
        }
        queue_tasks(cx, port, id, usize::MAX);
    }
    result
}

fn detach(cx: Context<'_>, id: PortId) -> Result<PortId> {
    turns::yield_to_agents(cx)?;
    let (new_id, listener) = lock(&ports(cx)).detach(id);
    if let Some(listener) = listener {
        cx.release_callback(listener.callback);
    }
    Ok(new_id)
}

fn close(cx: Context<'_>, id: PortId) -> Result<()> {
    turns::yield_to_agents(cx)?;
    let Some(port) = lock(&ports(cx)).open.remove(&id) else { return Ok(()) };
    if let Some(listener) = &port.reader {
        cx.release_callback(listener.callback);
    }
    port.discard(cx);
    Ok(())
}
