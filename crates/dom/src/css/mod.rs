//! The CSS language: values, properties, declarations, conditions and rules. Nothing here knows of elements.

pub mod block;
mod border_image;
pub(crate) mod color;
pub mod conditions;
mod grammar;
pub(crate) mod math;
pub mod properties;
pub mod registration;
pub mod rules;
pub(crate) mod shorthand_text;
pub(crate) mod shorthands;
pub(crate) mod value;
pub(crate) mod variables;

/// How deep brackets, rules and references may nest, so that recursion stays bounded. cssparser stops at 75 brackets.
pub(crate) const MAX_DEPTH: usize = 72;

pub(crate) fn is_too_deep(text: &str) -> bool {
    let mut depth = 0_usize;
    text.bytes().any(|byte| {
        depth = (depth + usize::from(b"([{".contains(&byte))).saturating_sub(b")]}".contains(&byte).into());
        depth >= MAX_DEPTH
    })
}
