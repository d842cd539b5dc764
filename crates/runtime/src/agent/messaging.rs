//! The one way in which an agent reaches another. Whatever crosses is `Send`, since the other may be an OS thread.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use everytick_engine::Context;
use everytick_loop::{AgentId, Arrival, ArrivalId, Expected, Job, Lane, Millis, Queue, SlotKind, Timeline};

use everytick_world::real::Waker;

use super::atomics::Waiter;
use super::{Agent, is_real, new_job};
use crate::pending::{self, Pending};

/// What an agent is asked to do. It must run no JavaScript: the agent may be in the middle of a callback.
type Errand = Box<dyn FnOnce(Context<'_>) + Send>;

/// Locks what agents share. A panic ends the whole run, so a poisoned lock need not spread it.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What all the agents of a run share, on whichever threads they are.
#[derive(Default)]
pub(super) struct Cluster {
    born: AtomicU32,
    pub living: AtomicUsize,
    pub waiters: Mutex<Vec<Waiter>>,
    activities: AtomicUsize,
    main: OnceLock<Waker>,
}

impl Cluster {
    pub fn is_quiet(&self) -> bool {
        self.activities.load(Ordering::SeqCst) == 0
    }
}

/// While one of these lives, something may still happen in a real run.
pub struct Activity(Arc<Cluster>);

impl Drop for Activity {
    fn drop(&mut self) {
        if self.0.activities.fetch_sub(1, Ordering::SeqCst) == 1 && self.0.born.load(Ordering::SeqCst) > 1 {
            self.0.main.get().into_iter().for_each(Waker::wake);
        }
    }
}

/// Names an agent, to itself and to the others.
#[derive(Clone)]
pub struct Address(Arc<Mailbox>);

struct Mailbox {
    number: u32,
    /// What its own timeline calls it.
    agent: AgentId,
    cluster: Arc<Cluster>,
    parent: Weak<Mailbox>,
    errands: Mutex<VecDeque<(Errand, Activity)>>,
    /// Set once the agent runs on a thread of its own.
    waker: OnceLock<Waker>,
    is_stopped: AtomicBool,
    children: Mutex<Vec<Address>>,
}

impl PartialEq for Address {
    fn eq(&self, other: &Address) -> bool {
        self.number() == other.number()
    }
}

impl Address {
    pub(super) fn first(agent: AgentId) -> Address {
        Address::within(Arc::default(), Weak::new(), agent)
    }

    pub(super) fn add_child(&self, agent: AgentId) -> Address {
        let child = Address::within(self.0.cluster.clone(), Arc::downgrade(&self.0), agent);
        let mut children = lock(&self.0.children);
        children.retain(|each| !each.is_stopped());
        children.push(child.clone());
        // A stop that came from another thread just now has not seen this child.
        child.0.is_stopped.fetch_or(self.is_stopped(), Ordering::SeqCst);
        child
    }

    fn within(cluster: Arc<Cluster>, parent: Weak<Mailbox>, agent: AgentId) -> Address {
        let number = cluster.born.fetch_add(1, Ordering::SeqCst);
        let (errands, waker, is_stopped, children) = Default::default();
        Address(Arc::new(Mailbox { number, agent, cluster, parent, errands, waker, is_stopped, children }))
    }

    /// The address of the running agent.
    pub fn of(cx: Context<'_>) -> Address {
        cx.state::<Agent>().address.clone()
    }

    /// Counts up through a run. The main agent's is 0.
    pub fn number(&self) -> u32 {
        self.0.number
    }

    /// One of the workers that this agent has started, unless that has been stopped.
    pub fn child(&self, number: u32) -> Option<Address> {
        lock(&self.0.children).iter().find(|child| child.number() == number).cloned()
    }

    /// Whether the agent has ended, or will before it next does anything that others can see.
    pub fn is_stopped(&self) -> bool {
        self.0.is_stopped.load(Ordering::SeqCst)
    }

    /// Ends the agent and all its descendants, even in the middle of a callback.
    pub fn stop(&self, cx: Context<'_>) {
        self.0.is_stopped.store(true, Ordering::SeqCst);
        lock(&self.0.errands).clear();
        self.rouse(cx);
        let children = std::mem::take(&mut *lock(&self.0.children));
        children.iter().for_each(|child| child.stop(cx));
    }

    /// Makes a main agent's address as it was before the agent had a worker or waited on shared memory.
    pub(super) fn forget_others(&self) {
        let Mailbox { cluster, errands, is_stopped, children, .. } = &*self.0;
        lock(errands).clear();
        lock(children).clear();
        lock(&cluster.waiters).clear();
        is_stopped.store(false, Ordering::SeqCst);
        cluster.born.store(1, Ordering::SeqCst);
        cluster.living.store(0, Ordering::SeqCst);
    }

    pub(super) fn cluster(&self) -> &Cluster {
        &self.0.cluster
    }

    pub(super) fn parent(&self) -> Option<Address> {
        self.0.parent.upgrade().map(Address)
    }

    /// The agent begins to run on the thread that `waker` wakes.
    pub(super) fn attend(&self, waker: Waker) -> Activity {
        self.0.cluster.main.get_or_init(|| waker.clone());
        self.0.waker.get_or_init(|| waker);
        self.activity()
    }

    /// In a real run, whether anything but this agent is still at work.
    pub(crate) fn has_busy_company(&self) -> bool {
        self.0.cluster.activities.load(Ordering::SeqCst) > 1
    }

    pub fn activity(&self) -> Activity {
        self.0.cluster.activities.fetch_add(1, Ordering::SeqCst);
        Activity(self.0.cluster.clone())
    }

    /// In a real run, any thread can give the agent an errand.
    pub fn post(&self, errand: impl FnOnce(Context<'_>) + Send + 'static) {
        let mut errands = lock(&self.0.errands);
        if !self.is_stopped() {
            errands.push_back((Box::new(errand), self.activity()));
            self.0.waker.get().filter(|_| errands.len() == 1).into_iter().for_each(Waker::wake);
        }
    }

    /// False if there were none.
    pub(super) fn run_errands(&self, cx: Context<'_>) -> bool {
        let errands = std::mem::take(&mut *lock(&self.0.errands));
        let had_some = !errands.is_empty();
        errands.into_iter().for_each(|(errand, _activity)| errand(cx));
        had_some
    }

    fn rouse(&self, cx: Context<'_>) {
        if is_real(cx) {
            self.0.waker.get().into_iter().for_each(Waker::wake);
        } else {
            cx.state::<Timeline>().unpark(self.0.agent);
        }
    }
}

/// How long something is under way on the virtual clock.
#[derive(Clone, Copy)]
pub struct Journey {
    pub job: Job,
    pub kind: SlotKind,
    pub lane: Option<Lane>,
    pub shortest: Millis,
    pub usual: Millis,
    pub longest: Millis,
}

/// Has the agent at `to` run `errand`: after a `journey`, or else before it next sees anything of the world.
///
/// The caller must have given way since it last computed, or be taking in an arrival.
pub fn deliver(
    cx: Context<'_>,
    to: &Address,
    journey: Option<Journey>,
    errand: impl FnOnce(Context<'_>) + Clone + Send + 'static,
) {
    match journey {
        _ if is_real(cx) && *to != Address::of(cx) => to.post(errand),
        Some(journey) => {
            expect(cx, to.0.agent, journey, errand);
        }
        None if *to == Address::of(cx) => errand(cx),
        None if to.is_stopped() => {}
        None => {
            to.post(errand);
            to.rouse(cx);
        }
    }
}

/// Has the running agent itself run `errand` after a `journey`, unless that is [cancelled](pending::cancel).
pub fn after(cx: Context<'_>, journey: Journey, errand: impl FnOnce(Context<'_>) + Clone + 'static) -> ArrivalId {
    expect(cx, Address::of(cx).0.agent, journey, errand)
}

fn expect(
    cx: Context<'_>,
    to: AgentId,
    journey: Journey,
    errand: impl FnOnce(Context<'_>) + Clone + 'static,
) -> ArrivalId {
    let Journey { job, kind, lane, shortest, usual, longest } = journey;
    let from = cx.state::<Timeline>().update_time(job.site) + shortest;
    let expected = Expected { to, job, kind, lane, from, usual: usual - shortest, longest: longest - shortest };
    pending::expect(cx, expected, InTransit(errand))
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
pub struct Ticket(Job);

impl Ticket {
    pub fn new(cx: Context<'_>, queue: impl Into<Queue>, noun: &'static str) -> Ticket {
        Ticket(new_job(cx, queue, noun))
    }

    /// The job, as the running agent knows it. Each real thread numbers the user's files in its own way.
    pub fn job(self, cx: Context<'_>) -> Job {
        Job { site: self.0.site.filter(|_| !is_real(cx)), ..self.0 }
    }

    pub fn cancel(self, cx: Context<'_>) {
        cx.state::<Timeline>().cancel_job(self.0);
    }
}
