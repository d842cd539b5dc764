//! Language tags: their canonical form, and which of them each class of `Intl` has.

mod available;
pub mod information;
mod posix;
mod tags;

pub use available::{Service, best_available};
pub use posix::from_posix;
pub use tags::{canonicalize, maximize, minimize, with_options};

use crate::supplemental;

/// The ten digits of a numbering system. Those that spell numbers by rules, such as `roman`, have none.
pub fn digits(numbering_system: &str) -> Option<[char; 10]> {
    let system = supplemental("numberingSystems", "numberingSystems")?.child(numbering_system)?;
    let digits = system
        .child("desc")?
        .string()
        .filter(|_| system.child("algorithmic").and_then(|it| it.integer()) == Some(0))?;
    Vec::from_iter(digits.chars()).try_into().ok()
}

/// Replaces the ASCII digits in a text.
pub(crate) fn with_digits(text: &str, digits: &[char; 10]) -> String {
    text.chars().map(|each| each.to_digit(10).map_or(each, |digit| digits[digit as usize])).collect()
}

pub fn default_numbering_system(locale: &str) -> crate::Result<String> {
    let resources = crate::Resources::open(crate::Tree::Main, locale)?;
    Ok(resources.string("NumberElements/default").unwrap_or_else(|| "latn".to_owned()))
}
