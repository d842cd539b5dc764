//! `node/process.native`: what the process was started with, and its end.

use everytick_engine::{Bytes, Context, NativeModule, Result, natives};
use everytick_web::agent::{end, execution};
use everytick_web::{Ending, Entry};
use everytick_world::Files;

pub(crate) const NATIVES: NativeModule = natives!("node/process.native", {
    "entry" => entry,
    "args" => arguments,
    "environment" => environment,
    "cwd" => cwd,
    "chdir" => chdir,
    "umask" => umask,
    "readStdin" => read_stdin,
    "heapSize" => heap_size,
    "exit" => exit,
});

fn entry(cx: Context<'_>) -> Result<(String, Option<String>)> {
    Ok(match &execution(cx).program.entry {
        Entry::File(path) => (path.to_string_lossy().into_owned(), None),
        Entry::Source { name, text } => (name.clone(), Some(text.clone())),
    })
}

fn arguments(cx: Context<'_>) -> Result<Vec<String>> {
    Ok(execution(cx).program.arguments.clone())
}

fn environment(cx: Context<'_>) -> Result<Vec<(String, String)>> {
    Ok(execution(cx).program.environment.clone())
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
    let bytes = execution(cx).program.disk.stdin();
    bytes.map(|bytes| Bytes(bytes.to_vec())).map_err(|errno| cx.throw_error(format!("read {}", errno.code())))
}

/// The real figure would differ between a restored heap and a new one, so it is rounded far up.
fn heap_size(cx: Context<'_>) -> Result<f64> {
    Ok(cx.live_bytes().next_multiple_of(16 << 20) as f64)
}

fn exit(cx: Context<'_>, code: i32) -> Result<()> {
    Err(end(cx, Ending::Exited(code)))
}
