//! The kernel between the loop and the hosts.
//!
//! - A [`Config`] is what is the same in every run of a program.
//! - A [`Run`] is one of those runs, with its timeline, its files and what is [`pending`].
//! - A [`Process`] in that run has the environment, the standard streams and the exit.
//! - An [`Agent`] is a thread of JavaScript in a process, and its [`Host`] makes it Node's or a browser's.
//! - A [`snapshot`] is a copy of all three, from which later runs go on.

pub mod agent;
mod config;
pub mod embedding;
mod heaps;
mod host;
pub mod local_time;
mod natives;
pub mod pending;
pub mod ports;
mod process;
mod run;
pub mod server;
pub mod snapshot;
mod state;

pub use agent::Agent;
pub use config::{Config, DEFAULT_EPOCH, Denied, Entry, Limit, Limits, Progress, Scripts, Until, World};
use everytick_engine::{Context, NativeModule, Result, Value};
pub use heaps::Heaps;
use host::host;
pub use host::{Advice, Builtins, Harness, Host, NativeTask, Selection, launcher};
pub use natives::print;
pub use process::Process;
pub use run::{
    Diagnostics, Ending, ProgramMaps, Run, RunResult, RunState, ShownFiles, Sink, Sources, Stream, decode_source_map,
};
pub use snapshot::{TryClone, Uncopyable};
pub use state::State;

const NATIVES: &[NativeModule] =
    &[everytick_engine::MODULE_NATIVES, everytick_engine::REALM_NATIVES, embedding::NATIVES, natives::NATIVES];

/// Calls a function that a built-in file exports.
pub fn call_builtin<'js>(cx: Context<'js>, file: &str, name: &str, arguments: &[Value<'js>]) -> Result<Value<'js>> {
    cx.require(file)?.get(name)?.call(&cx.undefined(), arguments)
}
