//! The children of a simulated run. Each is an agent with a process of its own, on the run's files and network.

use std::sync::Arc;

use everytick_engine::{Context, FromJs, Result, Value};
use everytick_loop::node::Phase;
use everytick_loop::trace::{Note, What};
use everytick_loop::{Millis, Queue, Reason, SlotKind, Timeline};
use everytick_runtime::agent::messaging::{self, AgentHandle, Delay, SharedJob};
use everytick_runtime::agent::{self, turns};
use everytick_runtime::server::{Listener, ServerEvent};
use everytick_runtime::{Agent, Config, Ending, Entry, Process, Run, State, call_builtin};
use everytick_world::real::ExitStatus;
use everytick_world::{Errno, Files};

use super::stdio::{self, Descriptors};
use super::table::{self, Processes};
use super::{Launch, note_exit};
use crate::net::remote::Remote;
use crate::net::{Sockets, Watcher};
use crate::{Node, agent_states, driver};

/// How long Node takes to reach its script: on the fastest machine, and usually.
const NODE_STARTS_IN: (Millis, Millis) = (15, 30);
const UTILITY_STARTS_IN: (Millis, Millis) = (0, 1);
/// From a process's last callback until its parent can hear of its end.
const TEARDOWN: Millis = 1;

/// What a simulated process runs.
#[derive(Clone)]
pub(super) struct Program {
    /// `sh`, `cat` and the like. None for Node.
    utility: Option<String>,
    entry: Entry,
    arguments: Vec<String>,
    node_flags: Vec<String>,
}

/// What the main agent of a child knows of itself. It is empty in any other agent.
#[derive(Clone, Default)]
pub(crate) struct Child(Option<Birth>);

#[derive(Clone)]
enum Parent {
    /// With the handle that its loop has for the child.
    Node(AgentHandle, Watcher),
    /// The child is the server of a page's scenario.
    Page(Listener<ServerEvent>),
}

#[derive(Clone)]
struct Birth {
    parent: Parent,
    start: SharedJob,
    utility: Option<String>,
    name: String,
    has_started: bool,
}

pub(super) fn spawn(cx: Context<'_>, handle: Watcher, launch: Launch) -> Result<std::result::Result<u32, Errno>> {
    let Some(Program { utility, entry, arguments, node_flags }) = launch.program else {
        return Ok(Err(Errno::ENOEXEC));
    };
    let number = cx.state::<Processes>().next_number();
    let descriptors = match stdio::add_process(cx, number, launch.cwd.as_ref(), &launch.stdio) {
        Ok(descriptors) => descriptors,
        Err(errno) => return Ok(Err(errno)),
    };
    let (environment, cwd) = (launch.environment, launch.cwd.into());
    let shared = Config { harness: None, functions: Vec::new(), ..Config::clone(&Run::of(cx).config) };
    let config = Arc::new(Config { entry, arguments, node_flags, environment, cwd, ..shared });

    let start = SharedJob::new(cx, Queue::Process, "child's start");
    let (shortest, usual) = if utility.is_some() { UTILITY_STARTS_IN } else { NODE_STARTS_IN };
    let bounds = cx.state::<Timeline>().bounds();
    // Starting computes, reads from the disk, and waits for a core like any callback.
    let longest = 2 * usual + bounds.disk + bounds.lag;
    let delay = Delay { job: start.job(cx), kind: SlotKind::Delivery, lane: None, shortest, usual, longest };
    let name = launch.arguments.into_iter().next().unwrap_or(launch.file);
    let birth = Birth { parent: Parent::Node(AgentHandle::of(cx), handle), start, utility, name, has_started: false };
    let agent = start_agent(cx, number, config, descriptors, birth, delay)?;
    Ok(Ok(table::add(cx, number, agent, launch.is_detached)))
}

/// The page does not load until its server listens, so how long that takes to start is of no account.
pub(crate) fn spawn_server(
    cx: Context<'_>,
    config: Arc<Config>,
    on_event: Listener<ServerEvent>,
) -> Result<AgentHandle> {
    let processes = [State::of_run(&Run::of(cx), Processes::default)];
    let table = &mut *State::find::<Processes>(&processes).expect("it has just been made");
    let number = table.next_number();
    let descriptors = stdio::add_server(cx, number, &config.cwd).map_err(|errno| {
        let problem = format!("the server cannot start in {}: {errno}. Check its \"cwd\".", config.cwd.display());
        agent::end(cx, Ending::Failed(problem))
    })?;
    let start = SharedJob::new(cx, Queue::Process, "server's start");
    let delay = Delay { job: start.job(cx), kind: SlotKind::Delivery, lane: None, shortest: 0, usual: 0, longest: 0 };
    let birth = Birth { parent: Parent::Page(on_event), start, utility: None, name: "node".into(), has_started: false };
    let agent = start_agent(cx, number, config, descriptors, birth, delay)?;
    table.add_server(number, agent.clone());
    Ok(agent)
}

fn start_agent(
    cx: Context<'_>,
    number: u32,
    config: Arc<Config>,
    descriptors: Descriptors,
    birth: Birth,
    delay: Delay,
) -> Result<AgentHandle> {
    let child = Child(Some(birth));
    let states = move |run: &Run, process: &Process| {
        State::of_process(process, || descriptors);
        agent_states(run, process, child, Default::default(), Default::default(), Default::default())
    };
    let begin = |cx: Context<'_>| cx.state::<Child>().0.iter_mut().for_each(|birth| birth.has_started = true);
    Agent::spawn_process(cx, &Node, number, config, states, delay, begin)
}

pub(crate) fn is_child(cx: Context<'_>) -> bool {
    cx.state::<Child>().0.is_some()
}

/// The running child's `argv[0]`, and which utility it is.
pub(super) fn invocation(cx: Context<'_>) -> Result<Option<(String, Option<String>)>> {
    Ok(cx.state::<Child>().0.as_ref().map(|birth| (birth.name.clone(), birth.utility.clone())))
}

pub(crate) fn main(cx: Context<'_>) -> Result<()> {
    let result = run(cx);
    let birth = cx.state::<Child>().0.take();
    if let Some(birth) = birth {
        tear_down(cx, birth);
    }
    result
}

fn run(cx: Context<'_>) -> Result<()> {
    let birth = loop {
        turns::wait(cx)?;
        match cx.state::<Child>().0.clone() {
            Some(birth) if birth.has_started => break birth,
            _ => cx.state::<Timeline>().sleep(None),
        }
    };
    if let Parent::Page(on_event) = birth.parent {
        cx.state::<Sockets>().remote = Some(Remote::new(cx.state::<Agent>().id, on_event));
    }
    cx.state::<Timeline>().trace(|| What::Note(Note::ChildStarts, None));
    let (file, function) = match birth.utility {
        Some(_) => ("node/child_process/utilities.js", "main"),
        None => ("node/child_process/node-child.js", "main"),
    };
    driver::run_task(cx, birth.start.job(cx), Reason::MainScript, || call_builtin(cx, file, function, &[]).map(drop))?;
    driver::run_to_exit(cx)
}

/// Closes all that the process has open, and tells its parent.
fn tear_down(cx: Context<'_>, Birth { parent, .. }: Birth) {
    let (parent, handle) = match parent {
        Parent::Node(parent, handle) => (parent, handle),
        Parent::Page(on_event) => return on_event(cx, ServerEvent::Exited(table::code_of(table::note_end(cx).1))),
    };
    crate::pool::abandon(cx);
    crate::net::abandon(cx);
    let descriptors = std::mem::take(&mut *cx.state::<Descriptors>());
    descriptors.close(cx, handle);
    if let Some(overlay) = cx.state::<Files>().overlay() {
        overlay.end_process();
    }
    let (pid, status) = table::note_end(cx);
    let shared_job = SharedJob::new(cx, Phase::Poll, "child's exit");
    let (job, longest) = (shared_job.job(cx), TEARDOWN + cx.state::<Timeline>().bounds().lag);
    let delay = Delay { job, kind: SlotKind::Delivery, lane: None, shortest: 0, usual: TEARDOWN, longest };
    messaging::deliver(cx, &parent, Some(delay), move |cx| reap(cx, handle, pid, status, shared_job));
}

fn reap(cx: Context<'_>, handle: Watcher, pid: u32, status: ExitStatus, job: SharedJob) {
    cx.state::<Processes>().remove(pid);
    note_exit(cx, handle, pid, status, job.job(cx));
}

impl<'js> FromJs<'js> for Program {
    fn from_js(value: &Value<'js>) -> Result<Program> {
        let name: String = value.get("name")?.to()?;
        let entry = match value.get("source")?.to()? {
            Some(text) => Entry::Source { name, text },
            None => Entry::File(name.into()),
        };
        let (utility, arguments) = (value.get("utility")?.to()?, value.get("args")?.to()?);
        Ok(Program { utility, entry, arguments, node_flags: value.get("execArgv")?.to()? })
    }
}
