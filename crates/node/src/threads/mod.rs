//! `node/worker/threads.native`: starting and ending the threads of `node:worker_threads`.

pub(crate) mod environment;
pub(crate) mod ports;

use everytick_engine::{Callback, Context, NativeModule, Result, Thrown, natives};
use everytick_loop::node::{AsyncHandleId, Phase};
use everytick_loop::{Millis, Queue, Reason, SlotKind, Timeline};
use everytick_runtime::agent::messaging::{self, AgentHandle, Delay, SharedJob};
use everytick_runtime::agent::{turns, workers};
use everytick_runtime::ports::{PortId, Ports};
use everytick_runtime::snapshot::Shared;
use everytick_runtime::{Agent, Process, Run, call_builtin};
use rustc_hash::FxHashMap;

use self::environment::Environment;
use crate::child_process::{simulated, table};
use crate::driver::{self, Loop, Task};
use crate::{Node, agent_states};

pub(crate) const NATIVES: NativeModule = natives!("node/worker/threads.native", {
    "spawn" => spawn,
    "setReferenced" => set_referenced,
    "terminate" => workers::terminate,
    "threadId" => thread_id,
});

/// How long a thread takes to boot: on the fastest machine, and usually.
const FASTEST_START: Millis = 5;
const USUAL_START: Millis = 20;
/// From a worker's last callback until its parent can hear of its end.
const TEARDOWN: Millis = 1;
/// The exit code of a worker that is stopped from outside.
const TERMINATED: i32 = 1;

/// The ports of a process, which its threads share even when they are OS threads.
pub(crate) type ProcessPorts = Shared<Ports<AgentHandle>>;

/// One thread's view of the others.
#[derive(Clone, Default)]
pub(crate) struct Thread {
    children: FxHashMap<u32, ChildWorker>,
    /// None in the main thread.
    worker: Option<WorkerState>,
}

#[derive(Clone)]
struct ChildWorker {
    /// An async handle that is never sent to. It only keeps the parent's loop alive.
    keep_alive: AsyncHandleId,
    on_exit: Callback,
    code: i32,
    is_out_of_memory: bool,
}

#[derive(Clone)]
struct WorkerState {
    parent: AgentHandle,
    shared_job: SharedJob,
    /// The ports that it is given, for `boot` in `js/worker/thread.js`.
    ports: Vec<PortId>,
    memory_limit: Option<usize>,
    exit_code: i32,
}

fn process_ports(cx: Context<'_>) -> ProcessPorts {
    cx.state::<ProcessPorts>().share()
}

fn spawn(
    cx: Context<'_>,
    ports: Vec<PortId>,
    shares_env: bool,
    memory_limit: Option<usize>,
    on_exit: Callback,
) -> Result<u32> {
    turns::yield_to_agents(cx)?;
    let shared_job = SharedJob::new(cx, Queue::Process, "worker's start");
    let bounds = cx.state::<Timeline>().bounds();
    // Booting reads from the disk, and waits for a core like any callback.
    let (job, longest) = (shared_job.job(cx), USUAL_START + bounds.disk + bounds.lag);
    let delay =
        Delay { job, kind: SlotKind::Delivery, lane: None, shortest: FASTEST_START, usual: USUAL_START, longest };
    let worker = Some(WorkerState { parent: AgentHandle::of(cx), shared_job, ports, memory_limit, exit_code: 0 });
    let (thread, process_ports) = (Thread { children: FxHashMap::default(), worker }, process_ports(cx));
    let environment = if shares_env { cx.state::<Environment>().share() } else { Environment::default() };
    let states = move |run: &Run, process: &Process| {
        agent_states(run, process, Default::default(), thread, process_ports, environment)
    };
    let number = Agent::spawn(cx, &Node, states, delay, |_| {})?.number();
    let keep_alive = cx.state::<Loop>().io.async_handles.open(Task::Call(on_exit));
    cx.state::<Thread>().children.insert(number, ChildWorker { keep_alive, on_exit, code: 0, is_out_of_memory: false });
    set_referenced(cx, number, true)?;
    Ok(number)
}

fn set_referenced(cx: Context<'_>, number: u32, is_referenced: bool) -> Result<()> {
    if let Some(child) = cx.state::<Thread>().children.get(&number) {
        cx.state::<Loop>().io.async_handles.set_keeps_loop_alive(child.keep_alive, is_referenced);
    }
    Ok(())
}

fn thread_id(cx: Context<'_>) -> Result<u32> {
    Ok(if simulated::is_child(cx) { 0 } else { AgentHandle::of(cx).number() })
}

pub(crate) fn main(cx: Context<'_>) -> Result<()> {
    // Node's threads all count time from the start of the process.
    let started = Process::of(cx).started;
    cx.state::<Agent>().time_origin = started;
    let result = turns::wait(cx).and_then(|_| boot(cx)).and_then(|()| driver::run_to_exit(cx));
    let worker = cx.state::<Thread>().worker.take();
    if let Some(worker) = worker {
        tear_down(cx, worker);
    }
    result
}

fn boot(cx: Context<'_>) -> Result<()> {
    let given = cx.state::<Thread>().worker.as_mut().map(|worker| {
        worker.exit_code = TERMINATED;
        (worker.shared_job, worker.ports.clone(), worker.memory_limit)
    });
    let Some((shared_job, ports, memory_limit)) = given else { return Ok(()) };
    if let Some(bytes) = memory_limit {
        workers::limit_memory(cx, bytes);
    }
    let boot = || call_builtin(cx, "node/worker/thread.js", "boot", &[cx.value(ports)?]).map(drop);
    driver::run_task(cx, shared_job.job(cx), Reason::WorkerStart, boot).map(drop)
}

/// Closes a worker's ports, sockets and work requests, and tells its parent.
fn tear_down(cx: Context<'_>, WorkerState { parent, ports, exit_code, .. }: WorkerState) {
    ports::abandon(cx, ports);
    crate::net::abandon(cx);
    crate::pool::abandon(cx);
    let (number, is_out_of_memory) = (AgentHandle::of(cx).number(), cx.out_of_memory());
    let shared_job = SharedJob::new(cx, Phase::Poll, "worker's exit");
    let (job, longest) = (shared_job.job(cx), TEARDOWN + cx.state::<Timeline>().bounds().lag);
    let delay = Delay { job, kind: SlotKind::Delivery, lane: None, shortest: 0, usual: TEARDOWN, longest };
    messaging::deliver(cx, &parent, Some(delay), move |cx| {
        if let Some(child) = cx.state::<Thread>().children.get_mut(&number) {
            (child.code, child.is_out_of_memory) = (exit_code, is_out_of_memory);
        }
        let job = shared_job.job(cx);
        cx.state::<Loop>().io.set_native_immediate(job, Task::Native(join, number));
    });
}

fn join(cx: Context<'_>, number: u32) -> Result<()> {
    let child = cx.state::<Thread>().children.remove(&number);
    let Some(ChildWorker { keep_alive, on_exit, code, is_out_of_memory }) = child else { return Ok(()) };
    cx.state::<Loop>().io.async_handles.remove(keep_alive);
    let result = cx.call_callback(on_exit, &cx.undefined(), &[cx.value(code)?, cx.value(is_out_of_memory)?]);
    cx.release_callback(on_exit);
    result.map(drop)
}

/// Ends the running thread: the whole process, if it is the main one.
pub(crate) fn exit(cx: Context<'_>, code: i32) -> Thrown {
    // Other threads first catch up, since what they would have done by now must not be lost.
    if let Err(thrown) = turns::yield_to_agents(cx) {
        return thrown;
    }
    if simulated::is_child(cx) {
        table::set_exit_code(cx, code & 0xff);
        return cx.terminate();
    }
    let is_worker = cx.state::<Thread>().worker.as_mut().map(|worker| worker.exit_code = code).is_some();
    if is_worker { cx.terminate() } else { Process::exit(cx, code & 0xff) }
}
