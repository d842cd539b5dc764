//! What `Intl` computes. It runs no JavaScript and holds no state.
//!
//! Algorithms come from ICU4X. Patterns and names come from ICU's resource bundles, through [`Resources`]: those are
//! what V8 formats with, while ICU4X's own data lacks most units and the patterns for arbitrary fields of a date.

mod archive;
mod bundle;
pub mod locales;
mod parts;
mod resources;

pub use bundle::Resource;
pub use parts::{Part, Parts};
pub use resources::{Resources, Tree, supplemental};

/// Something that Node can answer and this crate cannot.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{what} is not supported: {advice}")]
pub struct Unsupported {
    pub what: String,
    pub advice: String,
}

impl Unsupported {
    pub fn new(what: impl Into<String>, advice: impl Into<String>) -> Self {
        Self { what: what.into(), advice: advice.into() }
    }
}

pub type Result<T> = std::result::Result<T, Unsupported>;
