//! Taking turns. Workers are coroutines of the main agent, and the timeline says whose turn it is.

use everytick_engine::{Context, Result, fiber};
use everytick_loop::{AgentId, Contender, Millis, Queue, Timeline, Turn};

use super::{Agent, is_real, real};
use crate::{Ending, pending};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaitResult {
    Resumed,
    /// Nothing will ever happen again. Only the main agent hears of it.
    Stalled,
}

/// With this agent parked, lets everything happen that comes before it goes on.
pub fn wait(cx: Context<'_>) -> Result<WaitResult> {
    let (run, me, process, handle) = {
        let agent = cx.state::<Agent>();
        (agent.run.clone(), agent.id, agent.process.number, agent.state.handle.clone())
    };
    loop {
        if me == AgentId::MAIN {
            run.reap_workers();
        }
        run.select_process(process);
        if run.is_over_for(me) {
            return Err(cx.terminate());
        }
        if run.is_real() && real::sleep(cx, &run, &handle)? == WaitResult::Stalled {
            return Ok(WaitResult::Stalled);
        }
        let turn = run.handoff.take().unwrap_or_else(|| cx.state::<Timeline>().advance());
        let whose = match turn {
            Turn::Arrival(agent, _) | Turn::Resume(agent) => agent,
            Turn::Stalled => AgentId::MAIN,
        };
        if whose != me {
            run.handoff.set(Some(turn));
            if me == AgentId::MAIN {
                run.resume_worker(whose)
            } else {
                fiber::suspend()
            }
            continue;
        }
        match turn {
            Turn::Arrival(_, arrival) => pending::arrive(cx, &run, arrival),
            Turn::Resume(_) if handle.is_stopped() => return Err(cx.terminate()),
            Turn::Resume(_) => {
                handle.run_messages(cx);
                return Ok(WaitResult::Resumed);
            }
            Turn::Stalled => return Ok(WaitResult::Stalled),
        }
    }
}

/// In the middle of a callback, lets everything happen that comes before the present moment.
pub fn yield_now(cx: Context<'_>) -> Result<()> {
    if is_real(cx) {
        return yield_to_agents(cx);
    }
    cx.state::<Timeline>().disturb_turn();
    cx.state::<Timeline>().yield_now();
    wait(cx).map(drop)
}

/// To be called before an agent does what another agent can see.
pub fn yield_to_agents(cx: Context<'_>) -> Result<()> {
    let is_shared = cx.state::<Timeline>().has_several_agents();
    match is_shared {
        true => yield_now(cx),
        // A real thread needs no turn, but may have been told to end.
        false if cx.state::<Agent>().state.handle.is_stopped() => Err(cx.terminate()),
        false => Ok(()),
    }
}

/// Time passes, and nothing else runs on this agent.
pub fn block(cx: Context<'_>, milliseconds: u32) -> Result<()> {
    if is_real(cx) {
        everytick_world::real::pause(std::time::Duration::from_millis(milliseconds.into()));
    }
    cx.state::<Timeline>().work(i64::from(milliseconds) * 1000);
    yield_to_agents(cx)
}

/// When a wait that begins now is to end.
pub(super) fn deadline(cx: Context<'_>, timeout: Millis) -> Contender {
    let job = super::new_job(cx, Queue::Atomics, "end of the wait");
    let mut time = cx.state::<Timeline>();
    // The job only gives the deadline a name to race under.
    time.cancel_job(job);
    Contender::exactly(job, time.update_time(job.site) + timeout, 0)
}

pub(super) fn has_passed(cx: Context<'_>, deadline: Option<Contender>) -> bool {
    let mut time = cx.state::<Timeline>();
    let now = time.now();
    deadline.is_some_and(|deadline| time.is_due(deadline.job, deadline.earliest, now))
}

/// In the middle of a callback, sleeps until something arrives or until `deadline`.
pub(super) fn sleep(cx: Context<'_>, deadline: Option<Contender>) -> Result<WaitResult> {
    cx.state::<Timeline>().sleep(deadline);
    let result = wait(cx)?;
    cx.state::<Agent>().state.timing.has_waited();
    Ok(result)
}

/// As a system call that blocks until something arrives. True if the time was up. `awaited` is for when nothing ever can.
pub fn block_until_woken(cx: Context<'_>, timeout: Option<Millis>, awaited: &str) -> Result<bool> {
    let deadline = timeout.map(|ms| deadline(cx, ms));
    if sleep(cx, deadline)? == WaitResult::Stalled {
        return Err(super::end(
            cx,
            Ending::Failed(format!("the program waits for ever for {awaited}. Give it a timeout.")),
        ));
    }
    Ok(has_passed(cx, deadline))
}
