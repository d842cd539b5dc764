//! From style sheets to each element's computed values.

mod cascade;
mod computed;
mod computing;
mod containers;
mod custom;
mod hints;
mod index;
mod scopes;
mod sheets;

pub(crate) use cascade::{AFTER, BEFORE, Cascade, PSEUDO_ELEMENTS, Styled};
pub use computed::Computed;
pub(crate) use computing::compute_alone;
pub(crate) use containers::{Container, Containers};
pub use sheets::Sheets;
