//! From style sheets to each element's computed values.

mod cascade;
mod computed;
mod computing;
mod index;
mod sheets;

pub(crate) use cascade::{Cascade, PSEUDO_ELEMENTS, Styled};
pub use computed::Computed;
pub use sheets::Sheets;
