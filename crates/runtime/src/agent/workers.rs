//! Starting and ending workers, and the main agents of child processes.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use everytick_engine::fiber::Fiber;
use everytick_engine::{Context, Result};
use everytick_loop::{AgentId, Micros, Timeline};

use super::messaging::{self, AgentHandle, Delay};
use super::{Agent, State, end, zone_of};
use crate::local_time::ZoneVariable;
use crate::{Config, Ending, Host, Limit, Process, Run};

impl Agent {
    /// Adds a worker, for which `start` is the first thing to arrive. So its `main` must begin with
    /// [`turns::wait`](super::turns::wait). The caller must have yielded.
    pub fn spawn(
        cx: Context<'_>,
        host: &'static dyn Host,
        states: impl FnOnce(&Run, &Process) -> Vec<State> + Send + 'static,
        delay: Delay,
        start: impl FnOnce(Context<'_>) + Clone + Send + 'static,
    ) -> Result<AgentHandle> {
        let (run, parent) = (Run::of(cx), AgentHandle::of(cx));
        let zone = cx.state::<ZoneVariable>().clone();
        let states = move |run: &Run, process: &Process| [states(run, process), vec![State::of_agent(zone)]].concat();
        let time_origin = cx.state::<Timeline>().peek_clock();
        add_agent(cx, &parent, delay, start, |id, handle| match run.is_real() {
            true => {
                super::real::start_worker(&run, handle, time_origin, host, states).map_err(|error| error.to_string())
            }
            false => start_fiber(&run, Process::of(cx), id, handle, time_origin, host, states),
        })
    }

    /// As [`Agent::spawn`], for the main agent of a new process in a simulated run. It outlives the agent that starts it.
    pub fn spawn_process(
        cx: Context<'_>,
        host: &'static dyn Host,
        number: u32,
        config: Arc<Config>,
        states: impl FnOnce(&Run, &Process) -> Vec<State> + 'static,
        delay: Delay,
        start: impl FnOnce(Context<'_>) + Clone + Send + 'static,
    ) -> Result<AgentHandle> {
        let started = cx.state::<Timeline>().peek_clock();
        let process = Rc::new(Process { number, config, started, states: RefCell::default() });
        let states = move |run: &Run, process: &Process| [states(run, process), vec![zone_of(process)]].concat();
        add_agent(cx, &AgentHandle::of(cx).root(), delay, start, |id, handle| {
            start_fiber(&Run::of(cx), process, id, handle, started, host, states)
        })
    }
}

fn add_agent(
    cx: Context<'_>,
    parent: &AgentHandle,
    delay: Delay,
    start: impl FnOnce(Context<'_>) + Clone + Send + 'static,
    launch: impl FnOnce(AgentId, AgentHandle) -> std::result::Result<(), String>,
) -> Result<AgentHandle> {
    let most = Run::of(cx).config.limits.workers;
    if parent.cluster().living.load(Ordering::SeqCst) >= most {
        cx.state::<Timeline>().cancel_job(delay.job);
        return Err(end(cx, Ending::CutOff(Limit::Workers(most), delay.job.site)));
    }
    let id = if super::is_real(cx) { AgentId::MAIN } else { cx.state::<Timeline>().spawn(delay.job) };
    let handle = parent.add_child(id);
    launch(id, handle.clone())
        .map_err(|error| end(cx, Ending::Failed(format!("a worker could not start: {error}"))))?;
    parent.cluster().living.fetch_add(1, Ordering::SeqCst);
    messaging::deliver(cx, &handle, Some(delay), start);
    Ok(handle)
}

fn start_fiber(
    run: &Rc<Run>,
    process: Rc<Process>,
    id: AgentId,
    handle: AgentHandle,
    time_origin: Micros,
    host: &'static dyn Host,
    states: impl FnOnce(&Run, &Process) -> Vec<State> + 'static,
) -> std::result::Result<(), String> {
    let shared = run.clone();
    let fiber = Fiber::new(move || {
        if !shared.is_over_for(id) {
            let states = states(&shared, &process);
            Agent::run_as(&shared, process, id, handle, time_origin, host, states);
        }
        shared.timeline.borrow_mut().end_agent(id);
    });
    fiber.map(|fiber| run.workers.borrow_mut().push((id, fiber))).map_err(|error| error.to_string())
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
