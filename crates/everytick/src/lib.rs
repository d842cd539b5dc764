//! The JavaScript event loop of browsers and of Node.js, made exact, visible and searchable.
//!
//! The supported interface is the `everytick` command. What this library exports is hidden from the documentation:
//! it serves that command and its tests, and may change in any release.

#[doc(hidden)]
pub mod exploring;
#[doc(hidden)]
pub mod subject;
#[doc(hidden)]
pub mod tracing;
