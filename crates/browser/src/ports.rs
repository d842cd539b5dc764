//! `browser/ports.native`: the ends of channels, which carry messages within an agent and between agents.
//!
//! A MessagePort, either side of a worker and a BroadcastChannel are each one port. A message lies in the inbox of the
//! port that it is for, and so goes along when that port is transferred. A task only says "take the next one".

use std::collections::{BTreeMap, VecDeque};

use everytick_engine::{Bytes, Callback, Context, NativeModule, Result, natives};
use everytick_loop::browser::Source;
use everytick_loop::{AgentId, Expected, Job, Lane, SlotKind, Timeline};
use everytick_web::agent::{new_job, turns};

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

type PortId = u32;

/// Serialized tokens, buffers and transferred ports. Only JavaScript looks inside.
type Message = (String, Vec<Bytes>, Vec<PortId>);

struct Letter {
    message: Message,
    /// Names the delivery after the call that posted it, until a task is made of that.
    job: Option<Job>,
}

enum Link {
    Twin(PortId),
    Broadcast(String),
}

#[derive(Clone, Copy)]
struct Listener {
    agent: AgentId,
    callback: Callback,
    /// Chromium wakes a MessagePort for one message, and queues tasks for the others only when that has been handled.
    is_paced: bool,
}

struct Port {
    link: Link,
    listener: Option<Listener>,
    inbox: VecDeque<Letter>,
    /// How many of the letters, from the front, have a task.
    announced: usize,
    is_delivering: bool,
}

/// Every open port of a run, oldest first.
#[derive(Default)]
pub(crate) struct Ports {
    open: BTreeMap<PortId, Port>,
    last_id: PortId,
}

impl Ports {
    fn add(&mut self, link: Link, inbox: VecDeque<Letter>) -> PortId {
        self.last_id += 1;
        self.open.insert(self.last_id, Port { link, listener: None, inbox, announced: 0, is_delivering: false });
        self.last_id
    }

    fn recipients(&self, sender: PortId) -> Vec<PortId> {
        match self.open.get(&sender).map(|port| &port.link) {
            Some(Link::Twin(twin)) => vec![*twin],
            Some(Link::Broadcast(name)) => {
                let hears = |port: &Port| matches!(&port.link, Link::Broadcast(other) if other == name);
                self.open.iter().filter(|&(&id, port)| id != sender && hears(port)).map(|(&id, _)| id).collect()
            }
            None => Vec::new(),
        }
    }
}

impl Port {
    fn source(&self, id: PortId) -> Source {
        match self.link {
            Link::Twin(_) => Source::Port(id),
            Link::Broadcast(_) => Source::Broadcast,
        }
    }

    /// Makes a task for each of the first `count` letters that has none yet.
    fn announce(&mut self, cx: Context<'_>, id: PortId, count: usize) {
        let Some(Listener { agent: to, .. }) = self.listener else { return };
        let (source, task) = (self.source(id), Task::Native(deliver, id));
        for letter in self.inbox.iter_mut().take(count).skip(self.announced) {
            self.announced += 1;
            let job = letter.job.take().unwrap_or_else(|| new_job(cx, source.name(), "message"));
            let mut time = cx.state::<Timeline>();
            // A broadcast passes through the browser's own process even within one agent.
            if to == time.current() && source != Source::Broadcast {
                cx.state::<Loop>().queue(source, job, task);
                continue;
            }
            // The broadcasts that one agent hears keep their order, whichever channels they are for.
            let lane = Lane(if source == Source::Broadcast { 1 << 32 | u64::from(to.0) } else { id.into() });
            let (from, longest) = (time.mark(job.site), time.bounds().lag);
            drop(time);
            let expected = Expected { to, job, kind: SlotKind::Delivery, lane: Some(lane), from, usual: 0, longest };
            driver::send(cx, expected, source, task);
        }
    }

    fn announce_news(&mut self, cx: Context<'_>, id: PortId) {
        let me = cx.state::<Timeline>().current();
        if !self.listener.is_some_and(|listener| listener.is_paced && listener.agent == me) {
            self.announce(cx, id, usize::MAX);
        } else if !self.is_delivering {
            self.announce(cx, id, 1);
        }
    }
}

fn open_channel(cx: Context<'_>) -> Result<(PortId, PortId)> {
    let browser = browser(cx);
    let mut ports = browser.ports.borrow_mut();
    let second = ports.last_id + 2;
    let first = ports.add(Link::Twin(second), VecDeque::new());
    Ok((first, ports.add(Link::Twin(first), VecDeque::new())))
}

fn join_broadcast(cx: Context<'_>, name: String) -> Result<PortId> {
    turns::give_way_to_agents(cx)?;
    Ok(browser(cx).ports.borrow_mut().add(Link::Broadcast(name), VecDeque::new()))
}

fn listen(cx: Context<'_>, id: PortId, is_paced: bool, callback: Callback) -> Result<()> {
    turns::give_way_to_agents(cx)?;
    let agent = cx.state::<Timeline>().current();
    match browser(cx).ports.borrow_mut().open.get_mut(&id) {
        Some(port) if port.listener.is_none() => {
            port.listener = Some(Listener { agent, callback, is_paced });
            port.announce_news(cx, id);
        }
        _ => cx.release_callback(callback),
    }
    Ok(())
}

fn post(cx: Context<'_>, sender: PortId, message: Message) -> Result<()> {
    turns::give_way_to_agents(cx)?;
    let browser = browser(cx);
    let mut ports = browser.ports.borrow_mut();
    let recipients = ports.recipients(sender);
    let copies = std::iter::repeat_n(message, recipients.len());
    for (id, message) in recipients.into_iter().zip(copies) {
        let Some(port) = ports.open.get_mut(&id) else { continue };
        if port.listener.is_none_or(|listener| cx.state::<Timeline>().is_living(listener.agent)) {
            let job = Some(new_job(cx, port.source(id).name(), "message"));
            port.inbox.push_back(Letter { message, job });
            port.announce_news(cx, id);
        }
    }
    Ok(())
}

fn deliver(cx: Context<'_>, id: PortId) -> Result<()> {
    let browser = browser(cx);
    let next = browser.ports.borrow_mut().open.get_mut(&id).and_then(|port| {
        let next = (port.listener?.callback, port.inbox.pop_front()?);
        port.announced -= 1;
        port.is_delivering = true;
        Some(next)
    });
    let Some((callback, letter)) = next else { return Ok(()) };
    let result = cx.callback_function(callback).call(&cx.undefined(), &[cx.value(letter.message)?]);
    if let Some(port) = browser.ports.borrow_mut().open.get_mut(&id) {
        port.is_delivering = false;
        port.announce(cx, id, usize::MAX);
    }
    result.map(drop)
}

/// Takes a port out of the table, so that the tasks which are under way for it find nothing.
fn withdraw(cx: Context<'_>, id: PortId) -> Result<Option<Port>> {
    turns::give_way_to_agents(cx)?;
    let port = browser(cx).ports.borrow_mut().open.remove(&id);
    if let Some(listener) = port.as_ref().and_then(|port| port.listener) {
        cx.release_callback(listener.callback);
    }
    Ok(port)
}

fn detach(cx: Context<'_>, id: PortId) -> Result<PortId> {
    let Some(Port { link: Link::Twin(twin), inbox, .. }) = withdraw(cx, id)? else { return Ok(id) };
    let browser = browser(cx);
    let mut ports = browser.ports.borrow_mut();
    let new_id = ports.add(Link::Twin(twin), inbox);
    if let Some(twin) = ports.open.get_mut(&twin) {
        twin.link = Link::Twin(new_id);
    }
    Ok(new_id)
}

fn close(cx: Context<'_>, id: PortId) -> Result<()> {
    for job in withdraw(cx, id)?.into_iter().flat_map(|port| port.inbox).filter_map(|letter| letter.job) {
        cx.state::<Timeline>().cancel_job(job);
    }
    Ok(())
}
