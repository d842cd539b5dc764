//! How replies reach an agent: in order, and in bursts, as through one of Chromium's message pipes.
//!
//! A pipe has one arrival under way at most, and none while it has tasks. So a search does not try the many ways in
//! which replies could arrive one by one and still run in the same order.

use std::collections::{BTreeMap, VecDeque};

use everytick_engine::{Callback, Context, Result};
use everytick_loop::browser::{Source, TaskId};
use everytick_loop::{Millis, Site, SlotKind, Timeline};
use everytick_runtime::agent::gate;
use everytick_runtime::agent::messaging::{self, AgentHandle, Delay, SharedJob};

use super::with_storage;
use crate::driver::{self, Loop, Task};

/// Chromium manages no more in that time. Without this, a loop of requests could hold up the clock for ever.
const ROUND_TRIPS_PER_MILLISECOND: u64 = 16;

pub(super) type ClientId = u32;

/// A window or a worker.
#[derive(Clone)]
pub(super) struct Client {
    pub agent: AgentHandle,
    pub callback: Callback,
}

/// A request, a connection or a transaction of a client, and the line that asked for it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Address {
    pub client: ClientId,
    pub id: u32,
    pub site: Option<Site>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PipeName {
    Database(usize),
    Databases,
    Locks,
    Quota,
    Caches,
    Clipboard,
    Permissions,
}

impl PipeName {
    fn source(self) -> Source {
        match self {
            PipeName::Database(_) | PipeName::Databases => Source::DatabaseAccess,
            PipeName::Locks => Source::WebLocks,
            PipeName::Quota | PipeName::Caches | PipeName::Clipboard | PipeName::Permissions => Source::Storage,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Reply {
    pub pipe: PipeName,
    pub to: Address,
    pub noun: &'static str,
    /// What the client is told, with the numbers that go with it.
    pub kind: &'static str,
    pub values: Vec<u64>,
    /// How long it takes on an ideal machine.
    pub usual: Millis,
}

impl Reply {
    pub fn new(pipe: PipeName, to: Address, noun: &'static str, kind: &'static str) -> Reply {
        Reply { pipe, to, noun, kind, values: Vec::new(), usual: 1 }
    }
}

#[derive(Clone)]
struct Pipe {
    name: PipeName,
    agent: AgentHandle,
    replies: VecDeque<(Reply, SharedJob)>,
    /// How many of the replies, from the front, have arrived, and how many of those have a task.
    arrived: usize,
    with_task: usize,
    /// From the sending of a burst to the end of its last task.
    is_busy: bool,
    bursts: u64,
    /// Tasks up to this one have waited through a reply. Chromium never keeps them waiting for a further round trip.
    behind: TaskId,
}

#[derive(Clone, Default)]
pub(super) struct Pipes {
    pub clients: BTreeMap<ClientId, Client>,
    all: Vec<Pipe>,
}

impl Pipes {
    pub fn send(&mut self, cx: Context<'_>, reply: Reply) {
        let Some(Client { agent, .. }) = self.clients.get(&reply.to.client) else { return };
        if agent.is_stopped() {
            return;
        }
        let name = reply.pipe;
        let index = self.all.iter().position(|pipe| pipe.name == name && pipe.agent == *agent).unwrap_or_else(|| {
            let (agent, replies) = (agent.clone(), VecDeque::new());
            self.all.push(Pipe {
                name,
                agent,
                replies,
                arrived: 0,
                with_task: 0,
                is_busy: false,
                bursts: 0,
                behind: TaskId(0),
            });
            self.all.len() - 1
        });
        let (pipe, job) = (&mut self.all[index], SharedJob::at(cx, name.source(), reply.noun, reply.to.site));
        pipe.replies.push_back((reply, job));
        if pipe.is_busy {
            let job = job.job(cx);
            cx.state::<Timeline>().trace_wait(job, None);
        } else {
            pipe.send_burst(cx, index as u32);
        }
    }
}

impl Pipe {
    fn send_burst(&mut self, cx: Context<'_>, index: u32) {
        self.is_busy = !self.replies.is_empty();
        let Some((Reply { usual, .. }, job)) = self.replies.front() else { return };
        self.bursts += 1;
        let shortest = Millis::from(self.bursts.is_multiple_of(ROUND_TRIPS_PER_MILLISECOND));
        let usual = shortest.max(*usual);
        let (job, longest) = (job.job(cx), usual + cx.state::<Timeline>().bounds().lag);
        let delay = Delay { job, kind: SlotKind::Delivery, lane: None, shortest, usual, longest };
        messaging::deliver(cx, &self.agent, Some(delay), move |cx| {
            with_storage(cx, |storage, _| {
                // Chromium wakes a pipe for one message, and queues tasks for the others when that has been handled.
                let pipe = &mut storage.pipes.all[index as usize];
                (pipe.arrived, pipe.with_task) = (pipe.replies.len(), 1);
                let job = pipe.replies[0].1.job(cx);
                cx.state::<Loop>().queue_arrival(pipe.name.source(), job, Task::Native(deliver, index), pipe.behind);
            });
        });
    }

    fn go_on(&mut self, cx: Context<'_>, index: u32) {
        for (_, job) in self.replies.range(self.with_task..self.arrived) {
            let (job, mut time) = (job.job(cx), cx.state::<Timeline>());
            let now = time.now();
            time.trace_ready(job, now);
            cx.state::<Loop>().queue(self.name.source(), job, Task::Native(deliver, index));
        }
        self.with_task = self.arrived;
        if self.arrived == 0 {
            self.send_burst(cx, index);
        }
    }
}

fn deliver(cx: Context<'_>, index: u32) -> Result<()> {
    let next = with_storage(cx, |storage, _| {
        let pipe = &mut storage.pipes.all[index as usize];
        let (reply, _) = pipe.replies.pop_front()?;
        (pipe.arrived, pipe.with_task) = (pipe.arrived - 1, pipe.with_task - 1);
        pipe.behind = cx.state::<Loop>().last_task_id();
        Some((storage.pipes.clients.get(&reply.to.client)?.callback, reply))
    });
    let result = next.map_or(Ok(()), |(callback, Reply { to, kind, values, .. })| {
        driver::call_unless_closed(cx, callback, &[cx.value(to.id)?, cx.value(kind)?, cx.value(values)?])?;
        gate::checkpoint(cx)
    });
    if !cx.is_terminated() {
        with_storage(cx, |storage, _| storage.pipes.all[index as usize].go_on(cx, index));
    }
    result
}
