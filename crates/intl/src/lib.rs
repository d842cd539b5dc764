//! What `Intl` computes. It runs no JavaScript.
//!
//! Algorithms come from ICU4X. Patterns and names come from ICU's resource bundles, through [`Resources`]: those are
//! what V8 formats with, while ICU4X's own data lacks most units and the patterns for arbitrary fields of a date.

/// Enums for options, read from ECMA-402's spelling of their values. The first value of each is its default.
macro_rules! choices {
    ($($name:ident { $default:ident, $($other:ident),+ })+) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
        #[serde(rename_all = "camelCase")]
        pub enum $name {
            #[default]
            $default,
            $($other),+
        }
    )+};
}

mod archive;
mod bundle;
mod cache;
pub mod casing;
pub mod collation;
mod corrections;
pub mod dates;
pub mod display_names;
mod languages;
pub mod lists;
pub mod locales;
pub mod numbers;
mod parts;
pub mod plurals;
pub mod relative_time;
mod resources;
pub mod segments;
pub mod time_zone;

use bundle::Resource;
pub use cache::cached;
pub use parts::{Part, Parts};
use resources::{Resources, Tree, supplemental};

choices! {
    Width { Short, Long, Narrow }
}

impl Width {
    /// What ends the key of a list pattern or a date's field in this width.
    fn suffix(self) -> &'static str {
        match self {
            Self::Long => "",
            Self::Short => "-short",
            Self::Narrow => "-narrow",
        }
    }
}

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
