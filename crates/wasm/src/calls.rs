//! Runs a function. The code stops for each call of JavaScript and whenever its fuel runs out, and is then resumed.

use everytick_engine::{Context, Rest, Result, Thrown, Value};
use everytick_runtime::agent::costs;
use everytick_runtime::call_builtin;
use wasmi::{Error, ResumableCall, TrapCode, Val, ValType};

use crate::image::store;
use crate::values::Plain;

/// wasmi's fuel counts instructions. V8 gets through about 30 in the time that it needs for one unit of the engine's.
const FUEL_PER_POLL: u64 = 30 * everytick_engine::FUEL_PER_POLL as u64;
/// wasmi goes from one instruction to the next by a call, which only an optimiser turns into a jump. Stopping this often
/// keeps those calls within the stack's reserve, however it was compiled.
const FUEL_PER_STRETCH: u64 = 10_000;

pub(crate) fn call<'js>(cx: Context<'js>, address: usize, Rest(arguments): Rest<'js>) -> Result<Value<'js>> {
    let function = store(cx).functions[address].0;
    let ty = function.ty(&store(cx).inner);
    let inputs = from_js(cx, ty.params(), &arguments)?;
    let mut outputs: Vec<Val> = ty.results().iter().copied().map(Val::default_for_ty).collect();
    let mut progress = function.call_resumable(&mut store(cx).inner, &inputs, &mut outputs);
    loop {
        store(cx).detach_stale_buffers(cx, None);
        progress = match progress {
            Ok(ResumableCall::Finished) => break,
            Ok(ResumableCall::HostTrap(stopped)) => {
                let results = call_host(cx)?.unwrap_or_default();
                stopped.resume(&mut store(cx).inner, &results, &mut outputs)
            }
            Ok(ResumableCall::OutOfFuel(stopped)) => {
                refuel(cx, stopped.required_fuel())?;
                stopped.resume(&mut store(cx).inner, &mut outputs)
            }
            // If JavaScript is called with no frame left to return to, wasmi has nothing to resume.
            Err(error) => {
                outputs = call_host(cx)?.ok_or_else(|| throw_trap(cx, &error))?;
                break;
            }
        };
    }
    let mut results = to_js(cx, &outputs)?;
    if results.len() > 1 { cx.value(results) } else { cx.value(results.pop()) }
}

fn from_js<'js>(cx: Context<'js>, types: &[ValType], values: &[Value<'js>]) -> Result<Vec<Val>> {
    let (missing, mut converted) = (cx.undefined(), Vec::with_capacity(types.len()));
    for (index, &ty) in types.iter().enumerate() {
        let plain = Plain::from_js(values.get(index).unwrap_or(&missing), ty)?;
        converted.push(store(cx).adopt(plain));
    }
    Ok(converted)
}

fn to_js<'js>(cx: Context<'js>, values: &[Val]) -> Result<Vec<Value<'js>>> {
    let mut converted = Vec::with_capacity(values.len());
    for value in values {
        let plain = store(cx).export(value);
        converted.push(cx.value(plain)?);
    }
    Ok(converted)
}

/// Makes the call of JavaScript for which the code has stopped, if there is one.
fn call_host(cx: Context<'_>) -> Result<Option<Vec<Val>>> {
    let Some((callee, ty, arguments)) = store(cx).inner.data_mut().host_call.take() else { return Ok(None) };
    let result = cx.get(callee).call(&cx.undefined(), &to_js(cx, &arguments)?)?;
    let types = ty.results();
    if types.len() > 1 { from_js(cx, types, &result.to::<Vec<_>>()?) } else { from_js(cx, types, &[result]) }.map(Some)
}

/// Counts the fuel that it gives as work, which moves the clock and enforces the limits.
fn refuel(cx: Context<'_>, required: u64) -> Result<()> {
    let polls = {
        let store = &mut *store(cx);
        let (fuel, before) = (required.max(FUEL_PER_STRETCH), store.fuel_given);
        store.fuel_given += fuel - store.inner.get_fuel().unwrap_or_default().min(fuel);
        store.inner.set_fuel(fuel).expect("the engine counts fuel");
        store.fuel_given / FUEL_PER_POLL - before / FUEL_PER_POLL
    };
    (0..polls).try_for_each(|_| cx.poll_host())
}

/// Cuts the run off if memories or tables have asked for more than it may have.
pub(crate) fn check_memory(cx: Context<'_>) -> Result<()> {
    let bytes = store(cx).inner.data().bytes;
    costs::allow_memory(cx, bytes)
}

/// With V8's words.
pub(crate) fn trap_message(error: &Error) -> String {
    let message = match error.as_trap_code() {
        Some(TrapCode::UnreachableCodeReached) => "unreachable",
        Some(TrapCode::MemoryOutOfBounds) => "memory access out of bounds",
        Some(TrapCode::TableOutOfBounds) => "table index is out of bounds",
        Some(TrapCode::IndirectCallToNull | TrapCode::BadSignature) => "function signature mismatch",
        Some(TrapCode::IntegerDivisionByZero) => "divide by zero",
        Some(TrapCode::IntegerOverflow) => "divide result unrepresentable",
        Some(TrapCode::BadConversionToInteger) => "float unrepresentable in integer range",
        _ => return error.to_string(),
    };
    message.into()
}

fn throw_trap(cx: Context<'_>, error: &Error) -> Thrown {
    if error.as_trap_code() == Some(TrapCode::StackOverflow) {
        return cx.throw_range_error("Maximum call stack size exceeded");
    }
    let make = || call_builtin(cx, "web/wasm/errors.js", "RuntimeError", &[cx.value(trap_message(error))?]);
    check_memory(cx).and_then(|()| make()).map_or(Thrown, |error| cx.throw(error))
}
