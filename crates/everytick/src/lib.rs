//! The JavaScript event loop of browsers and of Node.js, made exact, visible and searchable.
//!
//! A [`Program`] says what to run, and in which [`Host`]. It can be [run](Program::run) to its end,
//! [started](Program::start) as a [`Runtime`] that you take step by step, or [explored](Program::explore).
//!
//! ```
//! use std::time::Duration;
//!
//! use everytick::Program;
//!
//! let program = Program::source("let total = 0; setInterval(() => (total = add(total, 2)), 100);")
//!     .function("add", |(one, other): (u32, u32)| one.checked_add(other).ok_or("too large"));
//! let mut runtime = program.start()?;
//! runtime.advance(Duration::from_secs(1))?;
//! assert_eq!(runtime.eval::<u32>("total")?, 20);
//! # Ok::<(), everytick::Error>(())
//! ```
//!
//! The `cli` feature, which is on by default, builds the `everytick` command. A library has no need of it.

#![deny(missing_docs)]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod error;
mod event;
mod outcome;
mod program;
mod runtime;
mod search;

pub use error::{Error, Limit};
pub use event::{Event, EventKind};
pub use everytick_loop::node::NodeVersion;
pub use everytick_runtime::Stream;
pub use everytick_subject::Host;
pub use outcome::Outcome;
pub use program::Program;
pub use runtime::{Runtime, Step};
pub use search::{Finding, Report, Schedule, Search};
