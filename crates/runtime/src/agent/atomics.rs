//! `Atomics.wait`, `waitAsync` and `notify`.
//!
//! <https://tc39.es/ecma262/#sec-dowait>

use everytick_engine::{Context, Handle, Result, SharedCell, Wait, WaitOutcome};
use everytick_loop::{ArrivalId, Aspect, Job, Millis, Queue, SlotKind, Timeline};
use everytick_world::lock;
use rustc_hash::FxHashMap;

use super::messaging::{self, AgentHandle, Delay, SharedJob};
use super::turns::{self, WaitResult};
use super::{Agent, AgentState, end, new_job, site};
use crate::Ending;

/// Longer than anyone waits, and short enough to add and to turn into microseconds.
const FOR_EVER: f64 = (1_u64 << 42) as f64;

/// One entry in the list that all agents share, which is in the order of arrival.
pub(super) struct Waiter {
    cell: SharedCell,
    agent: AgentHandle,
    /// Tells it from that agent's other waits.
    number: u32,
}

/// An agent's own record of its waits.
#[derive(Clone, Default)]
pub(super) struct Waits {
    count: u32,
    promised: FxHashMap<u32, Promised>,
}

/// A call of `waitAsync` whose promise is pending.
#[derive(Clone)]
struct Promised {
    resolve: Handle,
    timeout: Option<(Millis, ArrivalId)>,
    outcome: &'static str,
}

pub(super) fn wait<'js>(cx: Context<'js>, Wait { cell, expected, timeout, resolve }: Wait<'js>) -> Result<WaitOutcome> {
    if resolve.is_none() && !cx.state::<Agent>().host.may_block() {
        return Err(cx.throw_type_error("Atomics.wait cannot be called in this context"));
    }
    turns::yield_to_agents(cx)?;
    let (agent, number) = {
        let AgentState { handle, waits, .. } = &mut cx.state::<Agent>().state;
        // The value is read under the lock, so that no notification can fall between that and joining the list.
        let mut waiters = lock(&handle.cluster().waiters);
        if cell.load() != expected {
            return Ok(WaitOutcome::NotEqual);
        }
        if timeout == 0.0 {
            return Ok(WaitOutcome::TimedOut);
        }
        waits.count = waits.count.wrapping_add(1);
        waiters.push(Waiter { cell, agent: handle.clone(), number: waits.count });
        (handle.clone(), waits.count)
    };
    let timeout = (timeout < FOR_EVER).then(|| timeout.ceil() as Millis);
    let Some(resolve) = resolve else { return block(cx, &agent, number, timeout) };
    let timeout = timeout.map(|ms| (ms, set_timeout(cx, number, ms)));
    let promised = Promised { resolve: cx.keep(resolve), timeout, outcome: "ok" };
    cx.state::<Agent>().state.waits.promised.insert(number, promised);
    Ok(WaitOutcome::Ok)
}

pub(super) fn notify(cx: Context<'_>, cell: &SharedCell, count: u32) -> u32 {
    if turns::yield_to_agents(cx).is_err() {
        return 0;
    }
    let is_woken = |waiter: &mut Waiter| waiter.cell == *cell && !waiter.agent.is_stopped();
    let woken: Vec<_> =
        lock(&AgentHandle::of(cx).cluster().waiters).extract_if(.., is_woken).take(count as usize).collect();
    for &Waiter { ref agent, number, .. } in &woken {
        let shared_job = SharedJob::new(cx, Queue::Atomics, "notification");
        messaging::deliver(cx, agent, None, move |cx| settle(cx, number, shared_job.job(cx), "ok"));
    }
    woken.len() as u32
}

pub(super) fn forget_waits_of(agent: &AgentHandle) {
    lock(&agent.cluster().waiters).retain(|waiter| waiter.agent != *agent);
}

fn block(cx: Context<'_>, agent: &AgentHandle, number: u32, timeout: Option<Millis>) -> Result<WaitOutcome> {
    let deadline = timeout.map(|ms| turns::deadline(cx, ms));
    loop {
        if turns::sleep(cx, deadline)? == WaitResult::Stalled {
            return Err(end(cx, Ending::Deadlocked(site(cx))));
        }
        if !lock(&agent.cluster().waiters).iter().any(|waiter| waiter.is(agent, number)) {
            return Ok(WaitOutcome::Ok);
        }
        if turns::has_passed(cx, deadline) {
            return Ok(if withdraw(agent, number) { WaitOutcome::TimedOut } else { WaitOutcome::Ok });
        }
    }
}

impl Waiter {
    fn is(&self, agent: &AgentHandle, number: u32) -> bool {
        self.agent == *agent && self.number == number
    }
}

/// False if a notification has taken the waiter off the list already.
fn withdraw(agent: &AgentHandle, number: u32) -> bool {
    lock(&agent.cluster().waiters).extract_if(.., |waiter| waiter.is(agent, number)).next().is_some()
}

fn set_timeout(cx: Context<'_>, number: u32, ms: Millis) -> ArrivalId {
    let job = new_job(cx, Queue::Atomics, "end of the wait");
    let delay = Delay { job, kind: SlotKind::Delivery, lane: None, shortest: ms, usual: ms, longest: ms };
    messaging::after(cx, delay, move |cx| {
        // The timeline leaves a tie open, but an older wait that is no longer must end first.
        let is_ahead = |(&other, promised): (&u32, &Promised)| {
            (other < number && promised.timeout.is_some_and(|(timeout, _)| timeout <= ms)).then_some(other)
        };
        let mut ahead: Vec<_> = cx.state::<Agent>().state.waits.promised.iter().filter_map(is_ahead).collect();
        ahead.sort_unstable();
        for other in ahead {
            let job = cx.state::<Timeline>().next_job(Queue::Atomics, job.noun, job.aspect(Aspect::Nth(other.into())));
            time_out(cx, other, job);
        }
        time_out(cx, number, job);
    })
}

fn time_out(cx: Context<'_>, number: u32, job: Job) {
    if withdraw(&AgentHandle::of(cx), number) {
        settle(cx, number, job, "timed-out");
    } else {
        cx.state::<Timeline>().cancel_job(job);
    }
}

/// Queues the task that resolves the promise of a wait. One that blocks has no promise, and needs none.
fn settle(cx: Context<'_>, number: u32, job: Job, outcome: &'static str) {
    let timeout = cx.state::<Agent>().state.waits.promised.get_mut(&number).map(|promised| {
        promised.outcome = outcome;
        promised.timeout.take()
    });
    let Some(timeout) = timeout else { return cx.state::<Timeline>().cancel_job(job) };
    if let Some((_, arrival)) = timeout {
        crate::pending::cancel(cx, arrival);
    }
    super::queue_task(cx, job, resolve, number);
}

fn resolve(cx: Context<'_>, number: u32) -> Result<()> {
    let promised = cx.state::<Agent>().state.waits.promised.remove(&number);
    let Some(Promised { resolve, outcome, .. }) = promised else { return Ok(()) };
    cx.take(resolve).call(&cx.undefined(), &[cx.value(outcome)?]).map(drop)
}
