//! Taking turns. Workers are coroutines of the main agent, and the timeline says whose turn it is.

use everytick_engine::{Context, Result, fiber};
use everytick_loop::{AgentId, Timeline, Turn};

use super::{Agent, is_real, real};
use crate::pending;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaitResult {
    Resumed,
    /// Nothing will ever happen again. Only the main agent hears of it.
    Stalled,
}

/// With this agent parked, lets everything happen that comes before it goes on.
pub fn wait(cx: Context<'_>) -> Result<WaitResult> {
    let (run, me, handle) = {
        let agent = cx.state::<Agent>();
        (agent.run.clone(), agent.id, agent.state.handle.clone())
    };
    loop {
        if me == AgentId::MAIN {
            run.reap_workers();
        }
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
