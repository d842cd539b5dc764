//! `#web/runtime.native`: what built-in JavaScript needs from the agent that it runs in.

use std::sync::Arc;

use everytick_engine::{Compiled, Context, NativeModule, Result, SourceKind, Value, natives};
use everytick_loop::Timeline;

use crate::agent::{Agent, clock, end, errors, gate, rejections, statements, turns, variations};
use crate::run::Output;
use crate::{Ending, Limit, Process, Run, Sources, Stream};

/// What a shell reports for a program that a closed pipe has killed.
const BROKEN_PIPE: i32 = 141;

pub(crate) const NATIVES: NativeModule = natives!("web/runtime.native", {
    "invoke" => invoke,
    "checkpoint" => gate::checkpoint,
    "queueMicrotask" => queue_microtask,
    "reportException" => report_exception,
    "printUncaught" => errors::print_uncaught,
    "placeOf" => place_of,
    "sourceLine" => source_line,
    "takeRejections" => rejections::take,
    "noteOverflowedTimer" => statements::note_overflowed_timer,
    "noteUnhandledRejection" => statements::note_unhandled_rejection,
    "unsupported" => unsupported,
    "write" => write,
    "now" => now,
    "peekNow" => peek_now,
    "addedDelay" => |cx: Context<'_>| Ok(cx.state::<Timeline>().added_delay() as f64),
    "noteOverrun" => note_overrun,
    "timeOrigin" => time_origin,
    "fillRandom" => fill_random,
    "getContextData" => get_context_data,
    "setContextData" => set_context_data,
    "compileFunction" => compile_function,
    "compileModule" => compile_module,
    "runScript" => run_script,
    "evaluateScript" => evaluate_script,
    "checkScript" => check_script,
    "collectGarbage" => gate::collect_garbage,
    "offerCollection" => variations::offer_collection,
    "callWithin" => call_within,
});

/// Writes the program's output.
pub fn print(cx: Context<'_>, stream: Stream, bytes: &[u8]) -> Result<()> {
    turns::yield_to_agents(cx)?;
    let is_child = cx.state::<Agent>().process.number != 0;
    let Some(stream) = (if is_child { crate::host(cx).redirect(cx, stream, bytes) } else { Some(stream) }) else {
        return Ok(());
    };
    let run = Run::of(cx);
    let (mut output, most) = (cx.state::<Output>(), run.config.limits.output);
    output.trace(&mut cx.state::<Timeline>(), stream, bytes);
    match output.write(stream, bytes) {
        Ok(()) if output.kept_bytes() > most => Err(end(cx, Ending::CutOff(Limit::Output(most), None))),
        Ok(()) => Ok(()),
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Err(Process::exit(cx, BROKEN_PIPE)),
        Err(error) => Err(end(cx, Ending::Failed(format!("the program's output could not be written: {error}")))),
    }
}

fn write<'js>(cx: Context<'js>, fd: u32, data: Value<'js>) -> Result<()> {
    let bytes = if data.is_string() { data.to::<String>()?.into_bytes() } else { data.with_bytes(<[u8]>::to_vec)? };
    print(cx, if fd == 1 { Stream::Stdout } else { Stream::Stderr }, &bytes)
}

fn invoke<'js>(
    cx: Context<'js>,
    callback: Value<'js>,
    this: Value<'js>,
    arguments: Vec<Value<'js>>,
) -> Result<Option<Value<'js>>> {
    gate::enter(cx.of_function(&callback), || callback.call(&this, &arguments))
}

fn queue_microtask<'js>(cx: Context<'js>, callback: Value<'js>) -> Result<()> {
    cx.queue_microtask(&callback)
}

fn report_exception<'js>(cx: Context<'js>, error: Value<'js>) -> Result<()> {
    errors::report(cx, error, cx.user_location())
}

fn place_of<'js>(cx: Context<'js>, error: Value<'js>) -> Result<Option<errors::Place>> {
    Ok(errors::place(cx, error.error_location().or_else(|| cx.throw_location())))
}

fn source_line(cx: Context<'_>, name: String, line: u32) -> Result<Option<String>> {
    Ok(Run::of(cx).sources.borrow().line_of(&name, line).map(str::to_owned))
}

fn note_overrun(cx: Context<'_>) -> Result<()> {
    Run::of(cx).diagnostics.borrow_mut().has_overrun = true;
    Ok(())
}

fn unsupported(cx: Context<'_>, what: String, advice: String) -> Result<()> {
    Err(errors::unsupported(cx, &what, &advice))
}

fn now(cx: Context<'_>) -> Result<f64> {
    let clock = variations::read_monotonic(cx);
    Ok((clock - cx.state::<Agent>().time_origin) as f64 / 1000.0)
}

fn peek_now(cx: Context<'_>) -> Result<f64> {
    Ok((cx.state::<Timeline>().peek_clock() - cx.state::<Agent>().time_origin) as f64 / 1000.0)
}

fn time_origin(cx: Context<'_>) -> Result<f64> {
    let since_epoch = cx.state::<Agent>().time_origin as f64 / 1000.0;
    Ok(Run::of(cx).config.epoch as f64 + since_epoch)
}

fn fill_random<'js>(cx: Context<'js>, array: Value<'js>) -> Result<()> {
    let salt = variations::salt(cx, false);
    array.with_bytes_mut(|bytes| cx.state::<Agent>().fill_random(bytes, salt))
}

fn get_context_data(cx: Context<'_>) -> Result<Value<'_>> {
    Ok(cx.context_data())
}

fn set_context_data<'js>(cx: Context<'js>, data: Value<'js>) -> Result<()> {
    cx.set_context_data(data);
    Ok(())
}

fn compile(
    cx: Context<'_>,
    name: &str,
    source: &str,
    kind: SourceKind<'_>,
    (line, column): (Option<i64>, Option<i64>),
    referrer: Option<u32>,
) -> Result<Compiled> {
    let [(line, added_lines), (column, added_columns)] = [line, column].map(split_start);
    let start = (line, column);
    let run = Run::of(cx);
    let marks = run.statement_trace.borrow().follows(name);
    let compiled = run.config.scripts.compile(cx, name, source, kind, start, marks);
    let mut sources = run.sources.borrow_mut();
    let (compiled, text) = compiled.inspect_err(|_| sources.add_text(name, source.into(), start))?;
    sources.add_script(name, text, start, (added_lines, added_columns), referrer.is_some());
    let compiled = compiled.with_referrer(referrer.unwrap_or(0)).in_package(Sources::is_package(name));
    // Finding them decodes the source map, which only a search or a trace has a use for.
    let is_blamed = || cx.state::<Timeline>().is_steered() || cx.state::<Timeline>().is_tracing();
    let is_of_page = start == (1, 1) && name.starts_with("http://") && is_blamed();
    let compiled =
        compiled.with_package_bounds(if is_of_page { sources.find_package_bounds(name) } else { Arc::default() });
    Ok(compiled.shifted(line, added_lines, added_columns))
}

/// Code may claim to start anywhere. Gives the nearest line or column that a file could have, and what is left over.
fn split_start(claimed: Option<i64>) -> (u32, i32) {
    const FARTHEST: i64 = 1 << 22;
    let claimed = claimed.unwrap_or(1);
    let real = claimed.clamp(1, FARTHEST);
    (real as u32, claimed.saturating_sub(real) as i32)
}

fn compile_function(
    cx: Context<'_>,
    name: String,
    source: String,
    parameters: Vec<String>,
    line: Option<i64>,
    column: Option<i64>,
    referrer: Option<u32>,
) -> Result<Value<'_>> {
    let parameters: Vec<&str> = parameters.iter().map(String::as_str).collect();
    let compiled =
        compile(cx, &name, &source, SourceKind::Function { parameters: &parameters }, (line, column), referrer)?;
    statements::untraced(cx, || cx.load(&compiled))
}

fn compile_module(
    cx: Context<'_>,
    name: String,
    source: String,
    line: Option<i64>,
    column: Option<i64>,
    referrer: Option<u32>,
) -> Result<Value<'_>> {
    cx.load(&compile(cx, &name, &source, SourceKind::Module, (line, column), referrer)?)
}

fn evaluate_script(
    cx: Context<'_>,
    name: String,
    source: String,
    line: Option<i64>,
    column: Option<i64>,
    referrer: Option<u32>,
) -> Result<Value<'_>> {
    cx.run_script(&compile(cx, &name, &source, SourceKind::Script, (line, column), referrer)?)
}

fn check_script(
    cx: Context<'_>,
    name: String,
    source: String,
    line: Option<i64>,
    column: Option<i64>,
    referrer: Option<u32>,
) -> Result<()> {
    compile(cx, &name, &source, SourceKind::Script, (line, column), referrer).map(drop)
}

fn call_within<'js>(cx: Context<'js>, limit: u32, callback: Value<'js>) -> Result<bool> {
    Ok(clock::with_time_limit(cx, limit.into(), || callback.call(&cx.undefined(), &[]))?.is_some())
}

fn run_script(cx: Context<'_>, name: String, source: String, line: Option<i64>, column: Option<i64>) -> Result<()> {
    gate::enter(cx, || evaluate_script(cx, name, source, line, column, None)).map(drop)
}
