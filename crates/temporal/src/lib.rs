//! What `Temporal` computes. It runs no JavaScript, and holds no state: each value comes and goes as plain data.

mod fields;
mod operand;
mod operations;
mod options;

pub use operations::{Request, perform};
pub use temporal_rs::TemporalError;
pub use temporal_rs::error::ErrorKind;
