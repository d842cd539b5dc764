//! `web/wasm/store.native`: WebAssembly on wasmi. `docs/engine.md` explains the design.
//!
//! JavaScript names each function, table, memory and global by its address: its place among those of its kind.

#![allow(unsafe_code, reason = "the engine reads and writes the memories of wasmi")]

mod calls;
mod image;
mod memories;
mod module;
mod natives;
mod store;
mod values;

use everytick_runtime::State;
pub use natives::NATIVES;

/// What the natives keep in each agent.
pub fn state() -> State {
    State::of_agent(image::AgentStore::default())
}
