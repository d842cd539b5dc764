//! `node/process.native`: what the process was started with, and its end.

use everytick_engine::{Bytes, Callback, Context, NativeModule, Result, natives};
use everytick_loop::node::Phase;
use everytick_runtime::agent;
use everytick_runtime::agent::messaging::AgentHandle;
use everytick_runtime::{Ending, Entry, Process, Run};
use everytick_world::{Files, real};

use crate::child_process::table;
use crate::computation::Computation;
use crate::driver::Loop;
use crate::pool;

const SIMULATED_CORES: usize = 4;

pub(crate) const NATIVES: NativeModule = natives!("node/process.native", {
    "entry" => entry,
    "args" => arguments,
    "nodeFlags" => node_flags,
    "environment" => environment,
    "variable" => |cx, name: String| Ok(variable_at_start(cx, &name)),
    "setPoolSize" => pool::set_size,
    "setZoneVariable" => everytick_runtime::local_time::set_zone_variable,
    "cwd" => cwd,
    "chdir" => chdir,
    "umask" => umask,
    "readStdin" => read_stdin,
    "awaitStdin" => await_stdin,
    "pid" => pid,
    "parentPid" => |cx: Context<'_>| Ok(table::parent_pid(cx)),
    "parallelism" => parallelism,
    "activeResources" => active_resources,
    "heapSize" => heap_size,
    "heapLimit" => |cx: Context<'_>| Ok(Run::of(cx).config.limits.memory as f64),
    "exit" => exit,
    "fail" => fail,
});

fn entry(cx: Context<'_>) -> Result<(String, Option<String>)> {
    Ok(match &Process::of(cx).config.entry {
        Entry::File(path) => (path.to_string_lossy().into_owned(), None),
        Entry::Source { name, text } => (name.clone(), Some(text.clone())),
    })
}

fn arguments(cx: Context<'_>) -> Result<Vec<String>> {
    Ok(Process::of(cx).config.arguments.clone())
}

fn environment(cx: Context<'_>) -> Result<Vec<(String, String)>> {
    Ok(Process::of(cx).config.environment.to_vec())
}

pub(crate) fn variable_at_start(cx: Context<'_>, name: &str) -> Option<String> {
    Process::of(cx).config.environment.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.clone())
}

fn node_flags(cx: Context<'_>) -> Result<Vec<String>> {
    Ok(Process::of(cx).config.node_flags.clone())
}

fn fail(cx: Context<'_>, problem: String) -> Result<()> {
    Err(agent::end(cx, Ending::Failed(problem)))
}

fn cwd(cx: Context<'_>) -> Result<String> {
    Ok(cx.state::<Files>().cwd().to_string_lossy().into_owned())
}

fn chdir(cx: Context<'_>, path: String) -> Result<Option<(&'static str, i32, &'static str)>> {
    let failure = cx.state::<Files>().chdir(path.as_ref()).err();
    Ok(failure.map(|errno| (errno.code(), errno.number(), errno.description())))
}

fn umask(cx: Context<'_>, mask: Option<u32>) -> Result<u32> {
    let mut files = cx.state::<Files>();
    let old = files.umask();
    files.set_umask(mask.unwrap_or(old));
    Ok(old)
}

fn read_stdin(cx: Context<'_>) -> Result<Bytes> {
    let bytes = Run::of(cx).config.disk.stdin();
    bytes.map(|bytes| Bytes(bytes.to_vec())).map_err(|errno| cx.throw_error(format!("read {}", errno.code())))
}

/// Waits for standard input in a real run, on its own thread, so that it neither holds up the pool nor keeps the loop
/// alive.
fn await_stdin(cx: Context<'_>, done: Callback) -> Result<()> {
    let (address, job) = (AgentHandle::of(cx), agent::new_job(cx, Phase::Poll, "input"));
    let wait = move || {
        let bytes = real::read_stdin().unwrap_or_default();
        address.post(move |cx| pool::deliver_through_poll(cx, job, Computation::done("input", Bytes(bytes)), done));
    };
    let thread = std::thread::Builder::new().spawn(wait);
    thread.map(drop).map_err(|error| cx.throw_error(format!("standard input cannot be read: {error}")))
}

fn active_resources(cx: Context<'_>) -> Result<Vec<&'static str>> {
    let (io, timers, immediates) = cx.state::<Loop>().referenced();
    let kinds = [("TCPSocketWrap", io), ("Timeout", timers), ("Immediate", immediates)];
    Ok(kinds.into_iter().flat_map(|(kind, count)| std::iter::repeat_n(kind, count)).collect())
}

fn pid(cx: Context<'_>) -> Result<u32> {
    Ok(if agent::is_real(cx) { std::process::id() } else { table::pid(cx) })
}

fn parallelism(cx: Context<'_>) -> Result<usize> {
    Ok(if agent::is_real(cx) { std::thread::available_parallelism().map_or(1, usize::from) } else { SIMULATED_CORES })
}

/// The exact size differs between a restored heap and a new one, so it is rounded far up.
fn heap_size(cx: Context<'_>) -> Result<f64> {
    Ok(cx.live_bytes().next_multiple_of(16 << 20) as f64)
}

fn exit(cx: Context<'_>, code: i32) -> Result<()> {
    Err(crate::threads::exit(cx, code))
}
