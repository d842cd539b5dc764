//! What both hosts share: one execution, the gate to user code, and the web's common interfaces.

pub mod agent;
pub mod embedding;
mod encoding;
mod execution;
mod host;
mod intl;
pub mod local_time;
pub mod outside;
pub mod pending;
pub mod ports;
mod runtime;
mod url;
mod values;

pub use agent::{Agent, State, TryClone};
use everytick_engine::{Context, NativeModule, Realm, Result, Value};
pub use execution::{
    Config, DEFAULT_EPOCH, Denied, Diagnostics, Ending, Entry, Heaps, Limit, Limits, Run, RunResult, Scripts, Sink,
    Sources, Stream, Until, World,
};
use host::host;
pub use host::{Builtins, Harness, Host, NativeTask, launcher};
pub use runtime::print;

const NATIVES: &[NativeModule] =
    &[everytick_engine::MODULE_NATIVES, everytick_engine::REALM_NATIVES, embedding::NATIVES, runtime::NATIVES];

pub const BUILTINS: Builtins = Builtins {
    scripts: everytick_engine::include_bundle!(),
    natives: &[
        encoding::NATIVES,
        intl::information::NATIVES,
        intl::dates::NATIVES,
        intl::locales::NATIVES,
        intl::numbers::NATIVES,
        intl::text::NATIVES,
        outside::NATIVES,
        url::NATIVES,
        values::NATIVES,
    ],
    states: || vec![State::new(encoding::Decoders::default()), State::new(outside::Exchanges::default())],
};

/// Calls a function that a built-in file exports.
pub fn call_builtin<'js>(cx: Context<'js>, file: &str, name: &str, arguments: &[Value<'js>]) -> Result<Value<'js>> {
    cx.require(file)?.get(name)?.call(&cx.undefined(), arguments)
}

/// A realm that no host has booted in, such as a `vm` context, is served by the first.
pub fn call_hook<'js>(cx: Context<'js>, name: &str, arguments: &[Value<'js>]) -> Result<Value<'js>> {
    const HOST: &str = "web/host.js";
    call_builtin(if cx.has_loaded(HOST) { cx } else { cx.in_realm(Realm::FIRST) }, HOST, name, arguments)
}
