//! The processes of a simulated run, and the signals that they send one another.

use everytick_engine::{Context, Result};
use everytick_runtime::agent::messaging::{self, AgentHandle};
use everytick_runtime::agent::{self, turns};
use everytick_runtime::{Ending, Process};
use everytick_world::Errno;
use everytick_world::real::ExitStatus;

use crate::signals;

/// The id of the first process. The others follow it.
const FIRST_PID: u32 = 4000;
const INIT: u32 = 1;
/// SIGUSR1, SIGPIPE, SIGCHLD, SIGCONT, SIGURG and SIGWINCH do not end Node.
const HARMLESS: [i32; 6] = [10, 13, 17, 18, 23, 28];
/// SIGSTOP, SIGTSTP, SIGTTIN and SIGTTOU.
const STOPPING: std::ops::RangeInclusive<i32> = 19..=22;
const LAST_SIGNAL: i32 = 64;
/// What a shell adds to the number of the signal that killed a program.
const KILLED: i32 = 128;

#[derive(Clone, Default)]
pub(crate) struct Processes {
    started: u32,
    /// Until its parent has heard of its end.
    children: Vec<Child>,
    /// Pairs of a process's id and a signal that it listens for.
    watched: Vec<(u32, i32)>,
}

#[derive(Clone)]
struct Child {
    pid: u32,
    parent: u32,
    group: u32,
    agent: AgentHandle,
    /// Set as soon as it is bound to end.
    status: Option<ExitStatus>,
}

impl Processes {
    pub(super) fn next_number(&mut self) -> u32 {
        self.started += 1;
        self.started
    }

    pub(super) fn add_server(&mut self, number: u32, agent: AgentHandle) {
        let pid = FIRST_PID + number;
        self.children.push(Child { pid, parent: INIT, group: pid, agent, status: None });
    }

    pub(super) fn remove(&mut self, pid: u32) {
        self.children.retain(|child| child.pid != pid);
    }

    fn child(&mut self, pid: u32) -> Option<&mut Child> {
        self.children.iter_mut().find(|child| child.pid == pid)
    }

    fn group_of(&mut self, pid: u32) -> u32 {
        self.child(pid).map_or(FIRST_PID, |child| child.group)
    }
}

/// As a shell shows it.
pub(super) fn code_of(status: ExitStatus) -> i32 {
    match status {
        ExitStatus::Code(code) => code,
        ExitStatus::Signal(signal) => KILLED + signal,
    }
}

pub(crate) fn pid(cx: Context<'_>) -> u32 {
    FIRST_PID + Process::of(cx).number
}

pub(crate) fn parent_pid(cx: Context<'_>) -> u32 {
    cx.state::<Processes>().child(pid(cx)).map_or(INIT, |child| child.parent)
}

/// Gives the id of the new child of the running process.
pub(super) fn add(cx: Context<'_>, number: u32, agent: AgentHandle, is_detached: bool) -> u32 {
    let (parent, pid, table) = (pid(cx), FIRST_PID + number, &mut cx.state::<Processes>());
    let group = if is_detached { pid } else { table.group_of(parent) };
    table.children.push(Child { pid, parent, group, agent, status: None });
    pid
}

/// Sets how the running child ends, unless a signal has.
pub(crate) fn set_exit_code(cx: Context<'_>, code: i32) {
    if let Some(child) = cx.state::<Processes>().child(pid(cx)) {
        child.status.get_or_insert(ExitStatus::Code(code));
    }
}

/// The running child has ended, and its own children are orphans. Gives its id and its status.
pub(super) fn note_end(cx: Context<'_>) -> (u32, ExitStatus) {
    let (pid, table) = (pid(cx), &mut cx.state::<Processes>());
    table.watched.retain(|&(watcher, _)| watcher != pid);
    table.children.retain(|child| child.parent != pid || !child.agent.is_stopped());
    table.children.iter_mut().filter(|child| child.parent == pid).for_each(|child| child.parent = INIT);
    let Some(child) = table.child(pid) else { return (pid, ExitStatus::Code(1)) };
    let status = *child.status.get_or_insert(ExitStatus::Code(1));
    if child.parent == INIT {
        table.remove(pid);
    }
    (pid, status)
}

pub(crate) fn set_watched(cx: Context<'_>, signal: i32, is_watched: bool) -> Result<()> {
    turns::yield_to_agents(cx)?;
    let (entry, watched) = ((pid(cx), signal), &mut cx.state::<Processes>().watched);
    watched.retain(|&each| each != entry);
    watched.extend(is_watched.then_some(entry));
    Ok(())
}

/// Signal 0 only asks whether the process exists. A negative id names a group, and 0 the sender's own.
pub(crate) fn kill(cx: Context<'_>, target: i32, signal: i32) -> Result<std::result::Result<(), Errno>> {
    if !(0..=LAST_SIGNAL).contains(&signal) {
        return Ok(Err(Errno::EINVAL));
    }
    turns::yield_to_agents(cx)?;
    let mut all: Vec<_> = cx.state::<Processes>().children.iter().map(|child| (child.pid, child.group)).collect();
    all.push((FIRST_PID, FIRST_PID));
    let group = if target == 0 { cx.state::<Processes>().group_of(pid(cx)) } else { target.unsigned_abs() };
    all.retain(|&(pid, own_group)| if target > 0 { pid == target.unsigned_abs() } else { own_group == group });
    if all.is_empty() {
        return Ok(Err(Errno::ESRCH));
    }
    if signal != 0 {
        all.into_iter().try_for_each(|(pid, _)| send(cx, pid, signal))?;
    }
    if AgentHandle::of(cx).is_stopped() { Err(cx.terminate()) } else { Ok(Ok(())) }
}

fn send(cx: Context<'_>, pid: u32, signal: i32) -> Result<()> {
    let is_watched = cx.state::<Processes>().watched.contains(&(pid, signal));
    let child = cx.state::<Processes>().child(pid).map(|child| child.agent.clone());
    if is_watched {
        let agent = child.unwrap_or_else(|| AgentHandle::of(cx).root());
        messaging::deliver(cx, &agent, None, move |cx| signals::queue(cx, signal as u32));
    } else if STOPPING.contains(&signal) {
        return Err(agent::errors::unsupported(cx, "Stopping a process", "send it another signal"));
    } else if !HARMLESS.contains(&signal) {
        let Some(agent) = child else { return Err(agent::end(cx, Ending::Exited(KILLED + signal))) };
        if let Some(child) = cx.state::<Processes>().child(pid) {
            child.status.get_or_insert(ExitStatus::Signal(signal));
        }
        agent.stop(cx);
    }
    Ok(())
}
