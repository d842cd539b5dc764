//! Agents in a real run: each has a thread, a [`Run`] and a timeline of its own.

use std::rc::Rc;
use std::time::Duration;

use everytick_engine::{Context, Result};
use everytick_loop::{AgentId, Micros, Setup, Timeline};

use super::messaging::AgentHandle;
use super::turns::WaitResult;
use super::{Agent, State};
use crate::{Diagnostics, Ending, Heaps, Host, Process, Run};

/// As much as the main thread usually has, since the engine's limit on recursion assumes that.
const STACK: usize = 8 << 20;

/// Sleeps until the timeline has something that is due, taking in what comes from outside meanwhile.
pub(super) fn sleep(cx: Context<'_>, run: &Run, handle: &AgentHandle) -> Result<WaitResult> {
    let host = crate::host(cx);
    pass_on_diagnostics(run, handle);
    loop {
        if handle.run_messages(cx) {
            cx.state::<Timeline>().unpark(AgentId::MAIN);
        }
        if let Some(limit) = run.config.interruption() {
            run.end(Ending::CutOff(limit, None));
        }
        if handle.is_stopped() || run.is_over_for(AgentId::MAIN) {
            return Err(cx.terminate());
        }
        if cx.state::<Timeline>().is_runnable() && run.reactor.as_ref().is_some_and(|own| !own.borrow().has_sockets()) {
            return Ok(WaitResult::Resumed);
        }
        let longest = cx.state::<Timeline>().time_to_wait();
        if longest.is_none() {
            cx.state::<Agent>().active_request = None;
            if host.ends_when_quiet() && handle.number() == 0 && handle.cluster().is_quiet() {
                return Ok(WaitResult::Stalled);
            }
        }
        let timeout = longest.map(|micros| Duration::from_micros(micros as u64));
        let events = run.reactor.as_ref().map(|reactor| reactor.borrow_mut().wait(timeout)).unwrap_or_default();
        cx.state::<Agent>().active_request.get_or_insert_with(|| handle.active_request());
        for readiness in events {
            host.on_readiness(cx, readiness);
            cx.state::<Timeline>().unpark(AgentId::MAIN);
        }
        if cx.state::<Timeline>().time_to_wait() == Some(0) {
            return Ok(WaitResult::Resumed);
        }
    }
}

pub(super) fn start_worker(
    parent: &Run,
    handle: AgentHandle,
    time_origin: Micros,
    host: &'static dyn Host,
    states: impl FnOnce(&Run, &Process) -> Vec<State> + Send + 'static,
) -> std::io::Result<()> {
    let (config, sink) = (parent.config.clone(), parent.process.with_output(|output| output.sink.clone()));
    let run = move || {
        let mut ending = None;
        let result = Run::perform(&config, &Rc::new(Heaps::always_new()), Setup::default(), sink, |run| {
            Agent::run_as(
                run,
                run.process.clone(),
                AgentId::MAIN,
                handle.clone(),
                time_origin,
                host,
                states(run, &run.process),
            );
            pass_on_diagnostics(run, &handle);
            ending = run.ending.borrow().clone();
        });
        // The place of a cut-off means something only to this thread, so it goes along as text.
        let ending = match result.ending {
            Ending::Exited(_) => ending,
            _ => Some(Ending::Failed(format!("in a worker, {}", result.describe_ending()))),
        };
        if let Some(ending) = ending {
            handle.root().post(|cx| Run::of(cx).end(ending));
        }
    };
    std::thread::Builder::new().stack_size(STACK).spawn(run).map(drop)
}

fn pass_on_diagnostics(own: &Run, handle: &AgentHandle) {
    if handle.number() == 0 || *own.diagnostics.borrow() == Diagnostics::default() {
        return;
    }
    let Diagnostics { errors, unsupported, notices, .. } = own.diagnostics.take();
    let add = move |cx: Context<'_>| {
        let run = Run::of(cx);
        let mut diagnostics = run.diagnostics.borrow_mut();
        diagnostics.errors.extend(errors);
        diagnostics.notices.extend(notices);
        unsupported.into_iter().for_each(|lack| diagnostics.note_unsupported(lack));
    };
    handle.root().post(add);
}
