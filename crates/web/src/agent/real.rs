//! Agents in a real run: each has a thread, an execution and a timeline of its own.

use std::rc::Rc;
use std::time::Duration;

use everytick_engine::{Context, Result};
use everytick_loop::{AgentId, Micros, Setup, Timeline};

use super::mail::Address;
use super::turns::Woken;
use super::{Agent, AgentKind, State, execution};
use crate::{Ending, Execution, Heaps, Remarks};

/// As much as the main thread usually has, since the engine's limit on recursion assumes that.
const STACK: usize = 8 << 20;

/// Sleeps until the timeline has something that is due, taking in what comes from outside meanwhile.
pub(super) fn sleep(cx: Context<'_>, execution: &Execution, address: &Address) -> Result<Woken> {
    let kind = cx.state::<Agent>().kind;
    pass_on_remarks(execution, address);
    loop {
        if address.run_errands(cx) {
            cx.state::<Timeline>().unpark(AgentId::MAIN);
        }
        execution.program.interruption().into_iter().for_each(|limit| execution.end(Ending::CutOff(limit, None)));
        if address.is_stopped() || execution.is_over_for(AgentId::MAIN) {
            return Err(cx.terminate());
        }
        if cx.state::<Timeline>().is_runnable()
            && execution.reactor.as_ref().is_some_and(|own| !own.borrow().has_sockets())
        {
            return Ok(Woken::Resumed);
        }
        let longest = cx.state::<Timeline>().time_to_wait();
        if longest.is_none() {
            cx.state::<Agent>().activity = None;
            if kind.ends_when_quiet && address.number() == 0 && address.cluster().is_quiet() {
                return Ok(Woken::Stalled);
            }
        }
        let timeout = longest.map(|micros| Duration::from_micros(micros as u64));
        let news = execution.reactor.as_ref().map(|reactor| reactor.borrow_mut().wait(timeout)).unwrap_or_default();
        cx.state::<Agent>().activity.get_or_insert_with(|| address.activity());
        for readiness in news {
            (kind.on_readiness)(cx, readiness);
            cx.state::<Timeline>().unpark(AgentId::MAIN);
        }
        if cx.state::<Timeline>().time_to_wait() == Some(0) {
            return Ok(Woken::Resumed);
        }
    }
}

pub(super) fn start_worker(
    parent: &Execution,
    address: Address,
    time_origin: Micros,
    kind: &'static AgentKind,
    states: impl FnOnce(&Execution) -> Vec<State> + Send + 'static,
) -> std::io::Result<()> {
    let (program, sink) = (parent.program.clone(), parent.output.borrow().sink.clone());
    let run = move || {
        let mut ending = None;
        let run = Execution::run(&program, &Rc::new(Heaps::always_new()), Setup::default(), sink, |execution| {
            Agent::run_as(execution, AgentId::MAIN, address.clone(), time_origin, kind, states(execution));
            pass_on_remarks(execution, &address);
            ending = execution.ending.borrow().clone();
        });
        // The place of a cut-off means something only to this thread, so it goes along as text.
        let ending = match run.ending {
            Ending::Exited(_) => ending,
            _ => Some(Ending::Failed(format!("in a worker, {}", run.describe_ending()))),
        };
        if let Some((main, ending)) = main_of(&address).zip(ending) {
            main.post(|cx| execution(cx).end(ending));
        }
    };
    std::thread::Builder::new().stack_size(STACK).spawn(run).map(drop)
}

/// None for the main agent itself.
fn main_of(address: &Address) -> Option<Address> {
    std::iter::successors(address.parent(), Address::parent).last()
}

fn pass_on_remarks(own: &Execution, address: &Address) {
    if address.number() == 0 || *own.remarks.borrow() == Remarks::default() {
        return;
    }
    let Remarks { errors, unsupported, notices, .. } = own.remarks.take();
    let add = move |cx: Context<'_>| {
        let execution = execution(cx);
        let mut remarks = execution.remarks.borrow_mut();
        remarks.errors.extend(errors);
        remarks.notices.extend(notices);
        unsupported.into_iter().for_each(|remark| remarks.lacks(remark));
    };
    if let Some(main) = main_of(address) {
        main.post(add);
    }
}
