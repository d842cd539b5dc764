//! The Node host.
