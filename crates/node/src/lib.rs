//! The Node host.

pub mod buffer;
pub mod modules;
