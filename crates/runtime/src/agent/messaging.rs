//! Messages from one agent to another. They are `Send`, since the other agent may be an OS thread.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, Weak};

use everytick_engine::Context;
use everytick_loop::{AgentId, Arrival, ArrivalId, Expected, Job, Lane, Millis, Queue, Site, SlotKind, Timeline};
use everytick_world::lock;
use everytick_world::real::Waker;

use super::atomics::Waiter;
use super::{Agent, is_real, new_job};
use crate::Uncopyable;
use crate::pending::{self, Pending};

/// What an agent is asked to do. It must run no JavaScript: the agent may be in the middle of a callback.
type Message = Box<dyn FnOnce(Context<'_>) + Send>;

/// What all the agents of a run share, on whichever threads they are.
#[derive(Default)]
pub(super) struct AgentCluster {
    created: AtomicU32,
    pub living: AtomicUsize,
    pub waiters: Mutex<Vec<Waiter>>,
    active_requests: AtomicUsize,
    main: OnceLock<Waker>,
}

impl AgentCluster {
    pub fn is_quiet(&self) -> bool {
        self.active_requests.load(Ordering::SeqCst) == 0
    }
}

/// Keeps a real run from ending while it lives, as an active request keeps libuv's loop alive.
pub struct ActiveRequest(Arc<AgentCluster>);

impl ActiveRequest {
    fn new(cluster: &Arc<AgentCluster>) -> ActiveRequest {
        cluster.active_requests.fetch_add(1, Ordering::SeqCst);
        ActiveRequest(cluster.clone())
    }
}

impl Clone for ActiveRequest {
    fn clone(&self) -> ActiveRequest {
        ActiveRequest::new(&self.0)
    }
}

impl Drop for ActiveRequest {
    fn drop(&mut self) {
        if self.0.active_requests.fetch_sub(1, Ordering::SeqCst) == 1
            && self.0.created.load(Ordering::SeqCst) > 1
            && let Some(waker) = self.0.main.get()
        {
            waker.wake();
        }
    }
}

/// Names an agent, to itself and to the others.
#[derive(Clone)]
pub struct AgentHandle(Arc<AgentRecord>);

struct AgentRecord {
    number: u32,
    /// What its own timeline calls it.
    agent: AgentId,
    cluster: Arc<AgentCluster>,
    parent: Weak<AgentRecord>,
    messages: Mutex<VecDeque<(Message, ActiveRequest)>>,
    /// Set once the agent runs on a thread of its own.
    waker: OnceLock<Waker>,
    is_stopped: AtomicBool,
    children: Mutex<Vec<AgentHandle>>,
}

impl PartialEq for AgentHandle {
    fn eq(&self, other: &AgentHandle) -> bool {
        self.number() == other.number()
    }
}

impl AgentHandle {
    pub(super) fn first(agent: AgentId) -> AgentHandle {
        AgentHandle::new(Arc::default(), Weak::new(), agent)
    }

    pub(super) fn add_child(&self, agent: AgentId) -> AgentHandle {
        let child = AgentHandle::new(self.0.cluster.clone(), Arc::downgrade(&self.0), agent);
        let mut children = lock(&self.0.children);
        children.retain(|each| !each.is_stopped());
        children.push(child.clone());
        // A stop that came from another thread just now has not seen this child.
        child.0.is_stopped.fetch_or(self.is_stopped(), Ordering::SeqCst);
        child
    }

    fn new(cluster: Arc<AgentCluster>, parent: Weak<AgentRecord>, agent: AgentId) -> AgentHandle {
        let number = cluster.created.fetch_add(1, Ordering::SeqCst);
        let (messages, waker, is_stopped, children) = Default::default();
        AgentHandle(Arc::new(AgentRecord { number, agent, cluster, parent, messages, waker, is_stopped, children }))
    }

    /// The handle of the running agent.
    pub fn of(cx: Context<'_>) -> AgentHandle {
        cx.state::<Agent>().state.handle.clone()
    }

    /// Agents are numbered in the order of their creation. The main agent is 0.
    pub fn number(&self) -> u32 {
        self.0.number
    }

    /// One of the workers that this agent has started, unless that has been stopped.
    pub fn child(&self, number: u32) -> Option<AgentHandle> {
        lock(&self.0.children).iter().find(|child| child.number() == number).cloned()
    }

    /// Whether the agent has ended, or will before it next does anything that others can see.
    pub fn is_stopped(&self) -> bool {
        self.0.is_stopped.load(Ordering::SeqCst)
    }

    /// Ends the agent and all its descendants, even in the middle of a callback.
    pub fn stop(&self, cx: Context<'_>) {
        self.0.is_stopped.store(true, Ordering::SeqCst);
        lock(&self.0.messages).clear();
        self.wake(cx);
        let children = std::mem::take(&mut *lock(&self.0.children));
        children.iter().for_each(|child| child.stop(cx));
    }

    /// How many agents the run has had, if this one is all that is left of them and of their shared memory.
    pub(crate) fn count_if_alone(&self) -> Result<u32, Uncopyable> {
        let AgentRecord { cluster, messages, .. } = &*self.0;
        if cluster.living.load(Ordering::SeqCst) > 0 || !lock(messages).is_empty() {
            Err(Uncopyable::Worker)
        } else if !lock(&cluster.waiters).is_empty() {
            Err(Uncopyable::SharedMemory)
        } else {
            Ok(cluster.created.load(Ordering::SeqCst))
        }
    }

    /// Takes a main agent's handle back to where [`Self::count_if_alone`] gave `created`.
    pub(crate) fn reset(&self, created: u32) {
        let AgentRecord { cluster, messages, is_stopped, children, .. } = &*self.0;
        lock(messages).clear();
        lock(children).clear();
        lock(&cluster.waiters).clear();
        is_stopped.store(false, Ordering::SeqCst);
        cluster.created.store(created, Ordering::SeqCst);
        cluster.living.store(0, Ordering::SeqCst);
    }

    pub(super) fn cluster(&self) -> &AgentCluster {
        &self.0.cluster
    }

    /// The main agent of the first process.
    pub fn root(&self) -> AgentHandle {
        self.0.parent.upgrade().map_or_else(|| self.clone(), |parent| AgentHandle(parent).root())
    }

    /// The agent begins to run on the thread that `waker` wakes.
    pub(super) fn attach_to_thread(&self, waker: Waker) -> ActiveRequest {
        self.0.cluster.main.get_or_init(|| waker.clone());
        self.0.waker.get_or_init(|| waker);
        self.active_request()
    }

    /// In a real run, whether anything but this agent is still at work.
    pub(crate) fn are_others_active(&self) -> bool {
        self.0.cluster.active_requests.load(Ordering::SeqCst) > 1
    }

    pub fn active_request(&self) -> ActiveRequest {
        ActiveRequest::new(&self.0.cluster)
    }

    /// In a real run, any thread can give the agent a message.
    pub fn post(&self, message: impl FnOnce(Context<'_>) + Send + 'static) {
        let mut messages = lock(&self.0.messages);
        if !self.is_stopped() {
            messages.push_back((Box::new(message), self.active_request()));
            if let Some(waker) = self.0.waker.get().filter(|_| messages.len() == 1) {
                waker.wake();
            }
        }
    }

    /// False if there were none.
    pub(super) fn run_messages(&self, cx: Context<'_>) -> bool {
        let messages = std::mem::take(&mut *lock(&self.0.messages));
        let had_some = !messages.is_empty();
        messages.into_iter().for_each(|(message, _activity)| message(cx));
        had_some
    }

    fn wake(&self, cx: Context<'_>) {
        if is_real(cx) {
            if let Some(waker) = self.0.waker.get() {
                waker.wake();
            }
        } else {
            cx.state::<Timeline>().unpark(self.0.agent);
        }
    }
}

/// How long a message takes on the virtual clock.
#[derive(Clone, Copy)]
pub struct Delay {
    pub job: Job,
    pub kind: SlotKind,
    pub lane: Option<Lane>,
    pub shortest: Millis,
    pub usual: Millis,
    pub longest: Millis,
}

/// Has the agent at `to` run `message`: after a `delay`, or else before it next sees anything of the world.
///
/// The caller must have yielded since it last computed, or be handling an arrival.
pub fn deliver(
    cx: Context<'_>,
    to: &AgentHandle,
    delay: Option<Delay>,
    message: impl FnOnce(Context<'_>) + Clone + Send + 'static,
) {
    match delay {
        _ if is_real(cx) && *to != AgentHandle::of(cx) => to.post(message),
        Some(delay) => {
            expect(cx, to.0.agent, delay, message);
        }
        None if *to == AgentHandle::of(cx) => message(cx),
        None if to.is_stopped() => {}
        None => {
            to.post(message);
            to.wake(cx);
        }
    }
}

/// Has the running agent itself run `message` after a `delay`, unless that is [cancelled](pending::cancel).
pub fn after(cx: Context<'_>, delay: Delay, message: impl FnOnce(Context<'_>) + Clone + 'static) -> ArrivalId {
    expect(cx, AgentHandle::of(cx).0.agent, delay, message)
}

fn expect(
    cx: Context<'_>,
    to: AgentId,
    delay: Delay,
    message: impl FnOnce(Context<'_>) + Clone + 'static,
) -> ArrivalId {
    let Delay { job, kind, lane, shortest, usual, longest } = delay;
    let from = cx.state::<Timeline>().update_time(job.site) + shortest;
    let expected = Expected { to, job, kind, lane, from, usual: usual - shortest, longest: longest - shortest };
    pending::expect(cx, expected, InTransit(message))
}

#[derive(Clone)]
struct InTransit<F>(F);

impl<F: FnOnce(Context<'_>) + Clone + 'static> Pending for InTransit<F> {
    fn arrive(self, cx: Context<'_>, _: Arrival) {
        self.0(cx);
    }
}

/// A job that one agent names and another may run.
#[derive(Clone, Copy)]
pub struct SharedJob(Job);

impl SharedJob {
    pub fn new(cx: Context<'_>, queue: impl Into<Queue>, noun: &'static str) -> SharedJob {
        SharedJob(new_job(cx, queue, noun))
    }

    /// For a job that was asked for at `site`, perhaps in an earlier task or by another agent.
    pub fn at(cx: Context<'_>, queue: impl Into<Queue>, noun: &'static str, site: Option<Site>) -> SharedJob {
        let site = site.filter(|_| !is_real(cx));
        SharedJob(cx.state::<Timeline>().new_job(queue, noun, site))
    }

    /// The job, as the running agent knows it. Each real thread numbers the user's files in its own way.
    pub fn job(self, cx: Context<'_>) -> Job {
        Job { site: self.0.site.filter(|_| !is_real(cx)), ..self.0 }
    }

    pub fn cancel(self, cx: Context<'_>) {
        cx.state::<Timeline>().cancel_job(self.0);
    }
}
