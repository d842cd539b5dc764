//! Starting and ending workers.

use std::sync::atomic::Ordering;

use everytick_engine::fiber::Fiber;
use everytick_engine::{Context, Result};
use everytick_loop::{AgentId, Timeline};

use super::messaging::{self, AgentHandle, Delay};
use super::{Agent, State, end};
use crate::local_time::ZoneVariable;
use crate::{Ending, Host, Limit, Run};

impl Agent {
    /// Adds a worker, for which `start` is the first thing to arrive. So its `main` must begin with
    /// [`turns::wait`](super::turns::wait). The caller must have yielded.
    pub fn spawn(
        cx: Context<'_>,
        host: &'static dyn Host,
        states: impl FnOnce(&Run) -> Vec<State> + Send + 'static,
        delay: Delay,
        start: impl FnOnce(Context<'_>) + Clone + Send + 'static,
    ) -> Result<AgentHandle> {
        let (run, parent) = (Run::of(cx), AgentHandle::of(cx));
        let most = run.config.limits.workers;
        if parent.cluster().living.load(Ordering::SeqCst) >= most {
            cx.state::<Timeline>().cancel_job(delay.job);
            return Err(end(cx, Ending::CutOff(Limit::Workers(most), delay.job.site)));
        }
        let zone = cx.state::<ZoneVariable>().clone();
        let states = move |run: &Run| [states(run), vec![State::of_agent(zone)]].concat();
        let time_origin = cx.state::<Timeline>().peek_clock();
        let id = if run.is_real() { AgentId::MAIN } else { cx.state::<Timeline>().spawn(delay.job) };
        let handle = parent.add_child(id);
        let (shared, own) = (run.clone(), handle.clone());
        let started = if run.is_real() {
            super::real::start_worker(&run, own, time_origin, host, states).map_err(|error| error.to_string())
        } else {
            let fiber = Fiber::new(move || {
                if !shared.is_over_for(id) {
                    Agent::run_as(&shared, id, own, time_origin, host, states(&shared));
                }
                shared.timeline.borrow_mut().end_agent(id);
            });
            fiber.map(|fiber| run.workers.borrow_mut().push((id, fiber))).map_err(|error| error.to_string())
        };
        started.map_err(|error| end(cx, Ending::Failed(format!("a worker could not start: {error}"))))?;
        parent.cluster().living.fetch_add(1, Ordering::SeqCst);
        messaging::deliver(cx, &handle, Some(delay), start);
        Ok(handle)
    }
}

/// Ends a worker that the running agent has started, and all its descendants.
pub fn terminate(cx: Context<'_>, number: u32) -> Result<()> {
    super::turns::yield_to_agents(cx)?;
    if let Some(child) = AgentHandle::of(cx).child(number) {
        child.stop(cx);
    }
    Ok(())
}

/// Lets the running worker's heap grow by only this much. If it needs more it ends, and the run goes on.
pub fn limit_memory(cx: Context<'_>, bytes: usize) {
    cx.limit_memory(cx.live_bytes().saturating_add(bytes));
    cx.state::<Agent>().has_own_memory_limit = true;
}

/// Takes an ending worker out of its agent cluster.
pub(super) fn leave(cx: Context<'_>) {
    let handle = AgentHandle::of(cx);
    handle.stop(cx);
    super::atomics::forget_waits_of(&handle);
    cx.state::<Timeline>().end_all_jobs();
    handle.cluster().living.fetch_sub(1, Ordering::SeqCst);
}
