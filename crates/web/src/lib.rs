//! What both hosts share: one execution, the gate to user code, and the web's common interfaces.

pub mod agent;
pub mod embedding;
mod encoding;
mod execution;
mod intl;
pub mod local_time;
pub mod outside;
pub mod ports;
mod runtime;
pub mod testing;
mod url;
mod values;

pub use agent::{Agent, AgentKind, Keep, State};
use everytick_engine::{Bundle, Context, NativeModule, Realm, Result, Value};
pub use execution::{
    DEFAULT_EPOCH, Denied, Ending, Entry, Execution, Heaps, Limit, Limits, Program, Remarks, Run, Scripts, Sink,
    Sources, Stream, Until, World,
};
pub use runtime::print;

const SCRIPTS: Bundle = everytick_engine::include_bundle!();
const NATIVES: &[NativeModule] = &[
    everytick_engine::MODULE_NATIVES,
    everytick_engine::REALM_NATIVES,
    embedding::NATIVES,
    encoding::NATIVES,
    intl::information::NATIVES,
    intl::dates::NATIVES,
    intl::locales::NATIVES,
    intl::numbers::NATIVES,
    intl::text::NATIVES,
    outside::NATIVES,
    runtime::NATIVES,
    testing::NATIVES,
    url::NATIVES,
    values::NATIVES,
];

/// Calls a function that a built-in file exports.
pub fn call_builtin<'js>(cx: Context<'js>, file: &str, name: &str, arguments: &[Value<'js>]) -> Result<Value<'js>> {
    cx.require(file)?.get(name)?.call(&cx.undefined(), arguments)
}

/// A realm that no host has booted in, such as a `vm` context, is served by the first.
fn call_host<'js>(cx: Context<'js>, name: &str, arguments: &[Value<'js>]) -> Result<Value<'js>> {
    const HOST: &str = "web/host.js";
    call_builtin(if cx.has_loaded(HOST) { cx } else { cx.in_realm(Realm::FIRST) }, HOST, name, arguments)
}
