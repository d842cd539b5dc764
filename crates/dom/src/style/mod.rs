//! From style sheets to each element's computed values.

mod cascade;
mod computed;
mod computing;
mod index;
mod sheets;

pub(crate) use cascade::{Cascade, Styled};
pub use computed::Computed;
pub use sheets::Sheets;
