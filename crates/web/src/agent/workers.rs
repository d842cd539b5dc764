//! Starting a worker.

use std::sync::atomic::Ordering;

use everytick_engine::fiber::Fiber;
use everytick_engine::{Context, Result};
use everytick_loop::Timeline;

use super::mail::{self, Address, Journey};
use super::{Agent, AgentKind, State, end, errors, execution};
use crate::{Ending, Execution};

/// Each worker has a heap of its own, so workers that spawn workers without end must be stopped.
const MOST_WORKERS: usize = 256;

impl Agent {
    /// Adds a worker, for which `start` is the first thing to arrive. So its `main` must begin with
    /// [`turns::wait`](super::turns::wait). The caller must have given way.
    pub fn spawn(
        cx: Context<'_>,
        kind: &'static AgentKind,
        states: impl FnOnce(&Execution) -> Vec<State> + Send + 'static,
        journey: Journey,
        start: impl FnOnce(Context<'_>) + Send + 'static,
    ) -> Result<Address> {
        let (execution, parent) = (execution(cx), Address::of(cx));
        if parent.cluster().living.load(Ordering::SeqCst) >= MOST_WORKERS {
            cx.state::<Timeline>().cancel_job(journey.job);
            let what = format!("Having more than {MOST_WORKERS} workers at once");
            return Err(errors::unsupported(cx, &what, "terminate the workers that have finished"));
        }
        let time_origin = cx.state::<Timeline>().peek_clock();
        let id = cx.state::<Timeline>().spawn(journey.job);
        let address = parent.add_child(id);
        let (shared, own) = (execution.clone(), address.clone());
        let fiber = Fiber::new(move || {
            if !shared.is_over_for(id) {
                Agent::run_as(&shared, id, own, time_origin, kind, states(&shared));
            }
            shared.timeline.borrow_mut().end_agent(id);
        });
        let fiber = fiber.map_err(|error| end(cx, Ending::Failed(format!("a worker could not start: {error}"))))?;
        execution.workers.borrow_mut().push((id, fiber));
        parent.cluster().living.fetch_add(1, Ordering::SeqCst);
        mail::deliver(cx, &address, Some(journey), start);
        Ok(address)
    }
}

/// Ends a worker that the running agent has started, and all its descendants.
pub fn terminate(cx: Context<'_>, number: u32) -> Result<()> {
    super::turns::give_way_to_agents(cx)?;
    Address::of(cx).child(number).into_iter().for_each(|child| child.stop(cx));
    Ok(())
}

/// A worker's last act.
pub(super) fn leave(cx: Context<'_>) {
    let address = Address::of(cx);
    address.stop(cx);
    address.cluster().living.fetch_sub(1, Ordering::SeqCst);
}
