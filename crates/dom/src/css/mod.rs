//! The CSS language: values, properties, declarations, conditions and rules. Nothing here knows of elements.

pub mod block;
pub(crate) mod color;
pub mod conditions;
mod grammar;
pub(crate) mod math;
pub mod properties;
pub mod rules;
pub(crate) mod shorthand_text;
pub(crate) mod shorthands;
pub(crate) mod value;
pub(crate) mod variables;

/// How deep brackets, rules and references may nest. What is deeper is invalid, so that recursion stays bounded.
pub(crate) const DEEPEST: usize = 128;
