//! Where the bundles, which are Chromium's, differ from Node's. Comparing all that numbers and names use found these.

/// A locale with those below it, what differs, and Node's value.
const CORRECTIONS: [(&str, &str, &str); 6] = [
    ("en-CA", "Countries%short/MO", "Macau"),
    ("hi-Latn", "Scripts/Saur", "Sourashtra"),
    ("en", "Scripts/Saur", "Sourashtra"),
    ("fr-CH", "group \u{202f}", "'"),
    ("ru", "symbol UAH", "₴"),
    ("uk", "symbol UAH", "₴"),
];

pub(crate) fn correction(locale: &str, subject: &str) -> Option<String> {
    let is_within = |wider| locale.strip_prefix(wider).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'));
    CORRECTIONS.into_iter().find(|&(wider, each, _)| each == subject && is_within(wider)).map(|it| it.2.to_owned())
}
