//! A safe wrapper around the patched QuickJS. `docs/engine.md` explains the design.
//!
//! ```
//! use everytick_engine::{Engine, SourceKind};
//!
//! let mut engine = Engine::new(64 << 20)?;
//! let fresh = engine.snapshot();
//! for _ in 0..2 {
//!     let runs = engine.enter(&(), |cx| {
//!         let script = cx.compile("count.js", "globalThis.runs = (globalThis.runs ?? 0) + 1", SourceKind::Script, 1, 1)?;
//!         cx.run_script(&script)?.to::<u32>()
//!     });
//!     assert_eq!(runs, Ok(1));
//!     engine.restore(&fresh)?;
//! }
//! # Ok::<(), everytick_engine::EngineError>(())
//! ```

#![allow(unsafe_code, reason = "this crate puts a safe interface on the C engine")]

mod address_space;
mod allocator;
mod arena;
mod builtins;
mod bytes;
mod code;
mod context;
mod convert;
mod engine;
mod error_locations;
mod fdlibm;
pub mod fiber;
mod fields;
mod handles;
mod heap;
mod host;
mod inspect;
mod jobs;
mod modules;
mod natives;
mod numbered;
mod realms;
mod shared;
mod state;
mod statements;
mod value;

use everytick_quickjs_sys as sys;

/// A macro, so that a signal handler can have the text as part of a constant.
macro_rules! memory_refused {
    () => {
        "the system refused more memory. Raise `ulimit -v`, free some memory, or use fewer --jobs or workers."
    };
}
pub(crate) use memory_refused;

pub use allocator::Allocator;
pub use builtins::Bundle;
pub use bytes::Bytes;
pub use code::{Compiled, Location, ScriptId, SourceKind};
pub use context::{Context, FUEL_PER_POLL, Result, Thrown};
pub use convert::{FromJs, IntoJs, Utf16};
pub use engine::{Engine, EngineError, Snapshot};
pub use handles::{Callback, Handle};
pub use host::Host;
pub use inspect::PromiseState;
pub use modules::MODULE_NATIVES;
pub use natives::{Arguments, Native, NativeFunction, NativeModule, Rest};
pub use numbered::Marks;
pub use realms::{REALM_NATIVES, Realm};
pub use shared::{SharedBuffer, SharedCell, Wait, WaitOutcome};
pub use statements::Frame;
pub use sys::JobKind;
pub use value::Value;
