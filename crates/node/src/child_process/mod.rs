//! `node/child_process.native`: starting a process, and hearing of its end.

mod real;
pub(crate) mod simulated;
pub(crate) mod stdio;
pub(crate) mod table;

use everytick_engine::{Context, FromJs, NativeModule, Result, Value, natives};
use everytick_loop::{Job, Millis, Timeline};
use everytick_runtime::agent::{self, turns};
use everytick_world::real::ExitStatus;
use rustc_hash::FxHashMap;

use self::stdio::Stdio;
use crate::driver::Loop;
use crate::net::{SystemError, Watcher};

pub(crate) const NATIVES: NativeModule = natives!("node/child_process.native", {
    "spawn" => spawn,
    "takeStatus" => take_status,
    "block" => block,
    "openDescriptor" => stdio::open_descriptor,
    "hasSocket" => |cx: Context<'_>, fd: u32| Ok(stdio::socket_of(cx, fd).is_some()),
    "invocation" => simulated::invocation,
});

/// How the children of an agent have ended, by their ids, until its JavaScript asks.
#[derive(Clone, Default)]
pub(crate) struct Statuses(FxHashMap<u32, ExitStatus>);

/// What `js/child_process.native.d.ts` calls `Launch`.
struct Launch {
    file: String,
    arguments: Vec<String>,
    environment: Vec<(String, String)>,
    cwd: String,
    stdio: Vec<Stdio>,
    is_detached: bool,
    user: Option<u32>,
    group: Option<u32>,
    /// Only in a simulated run.
    program: Option<simulated::Program>,
}

/// Gives the child's id, or an error. Poll finds `handle` ready once the child has ended.
fn spawn(cx: Context<'_>, handle: Watcher, launch: Launch) -> Result<Value<'_>> {
    turns::yield_to_agents(cx)?;
    let started =
        if agent::is_real(cx) { real::spawn(cx, handle, &launch) } else { simulated::spawn(cx, handle, launch)? };
    started.map_or_else(|errno| cx.value(SystemError(errno)), |pid| cx.value(pid))
}

fn note_exit(cx: Context<'_>, handle: Watcher, pid: u32, status: ExitStatus, job: Job) {
    cx.state::<Statuses>().0.insert(pid, status);
    cx.state::<Loop>().io.make_ready(&mut cx.state::<Timeline>(), handle.1, job);
}

fn take_status(cx: Context<'_>, pid: u32) -> Result<Option<(Option<i32>, Option<i32>)>> {
    let status = cx.state::<Statuses>().0.remove(&pid);
    cx.state::<Timeline>().observe(status);
    Ok(status.map(|status| match status {
        ExitStatus::Code(code) => (Some(code), None),
        ExitStatus::Signal(number) => (None, Some(number)),
    }))
}

fn block(cx: Context<'_>, timeout: Option<f64>) -> Result<bool> {
    turns::block_until_woken(cx, timeout.map(|ms| ms.ceil() as Millis), "a child process that nothing is left to end")
}

impl<'js> FromJs<'js> for Launch {
    fn from_js(value: &Value<'js>) -> Result<Launch> {
        Ok(Launch {
            file: value.get("file")?.to()?,
            arguments: value.get("args")?.to()?,
            environment: value.get("environment")?.to()?,
            cwd: value.get("cwd")?.to()?,
            stdio: value.get("stdio")?.to()?,
            is_detached: value.get("detached")?.to()?,
            user: value.get("uid")?.to()?,
            group: value.get("gid")?.to()?,
            program: value.get("program")?.to()?,
        })
    }
}
