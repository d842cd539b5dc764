//! The Node host.

pub mod modules;
