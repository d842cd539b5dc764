//! The credentials that a recording has met, each with its placeholder.
//!
//! Placeholders are numbered, and not hashed: a hash would let a password be guessed.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::shapes::is_opaque;

/// A secret that is shorter than this would turn up in other values by chance.
const SHORTEST: usize = 6;
/// From this length, it cannot be part of another word by chance either.
pub(super) const UNMISTAKABLE: usize = 12;
pub(super) const REDACTED: &str = "REDACTED";

/// The first or the last bytes of a secret, or of a word.
pub(super) type Key = [u8; SHORTEST];

#[derive(Default)]
pub(in crate::har) struct Secrets {
    placeholders: FxHashMap<String, String>,
    issued: FxHashSet<String>,
    /// The secrets that are searched for in every text, by their last bytes.
    by_tail: FxHashMap<Key, Vec<String>>,
    /// The secrets that came in a response. However short they are, the program will send their placeholders back.
    handed_out: FxHashSet<String>,
    /// For each secret since [`Self::take_new`], the keys of its first and last words, which no escaping changes.
    /// None if it has no such word.
    new: Vec<Option<Key>>,
    /// The names of the fields in which secrets were found.
    pub(super) names: BTreeSet<String>,
}

impl Secrets {
    /// `shape` makes the placeholder of a secret that an answer hands out, from its number.
    pub(super) fn placeholder_for(&mut self, secret: &str, shape: Option<&dyn Fn(usize) -> String>) -> String {
        if self.issued.contains(secret) {
            return secret.to_owned();
        }
        if let Some(known) = self.placeholders.get(secret) {
            return known.clone();
        }
        let number = self.issued.len() + 1;
        let placeholder = shape.map_or_else(|| plain(secret, number), |shape| shape(number));
        self.handed_out.extend(shape.map(|_| secret.to_owned()));
        if let Some(tail) = secret.as_bytes().last_chunk().filter(|_| is_distinctive(secret)) {
            self.by_tail.entry(*tail).or_default().push(secret.to_owned());
            let mut keys = keys(secret);
            self.new.extend([keys.next(), keys.last()]);
        }
        self.issued.insert(placeholder.clone());
        self.placeholders.insert(secret.to_owned(), placeholder.clone());
        placeholder
    }

    pub(super) fn handed_out(&self, value: &str) -> Option<&String> {
        self.placeholders.get(self.handed_out.get(value).filter(|_| value.len() >= 3)?)
    }

    pub(super) fn take_new(&mut self) -> Vec<Option<Key>> {
        std::mem::take(&mut self.new)
    }

    /// Where `text` has known secrets of at least this length, in order, with their placeholders.
    pub(super) fn find(&self, text: &str, shortest: usize) -> Vec<(Range<usize>, String)> {
        let (bytes, mut found) = (text.as_bytes(), Vec::<(Range<usize>, String)>::new());
        let is_in_word = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphanumeric);
        for end in (SHORTEST..=bytes.len()).take_while(|_| !self.by_tail.is_empty()) {
            let Some(candidates) = bytes[..end].last_chunk().and_then(|tail| self.by_tail.get(tail)) else { continue };
            let is_here = |secret: &&String| {
                let stands_alone = || !is_in_word(end) && !is_in_word((end - secret.len()).wrapping_sub(1));
                secret.len() >= shortest
                    && bytes[..end].ends_with(secret.as_bytes())
                    && (secret.len() >= UNMISTAKABLE || stands_alone())
            };
            let Some(secret) = candidates.iter().filter(is_here).max_by_key(|secret| secret.len()) else { continue };
            let start = end - secret.len();
            while found.pop_if(|(range, _)| range.start >= start).is_some() {}
            let start = found.last().map_or(start, |(range, _)| range.end.max(start));
            found.push((start..end, self.placeholders[secret].clone()));
        }
        found
    }
}

/// The start and the end of each run of letters and digits that is long enough. A secret may be joined to other
/// letters at one end.
pub(super) fn keys(text: &str) -> impl Iterator<Item = Key> {
    let words = text.as_bytes().split(|byte| !byte.is_ascii_alphanumeric());
    words.filter_map(|word| Some([*word.first_chunk()?, *word.last_chunk()?])).flatten()
}

/// Whether meeting it elsewhere means meeting the secret. That is not so for `admin`, `123456` or `password`.
fn is_distinctive(secret: &str) -> bool {
    let is_of_one_kind = secret.chars().all(char::is_alphabetic) || secret.chars().all(|each| each.is_ascii_digit());
    !is_of_one_kind || secret.len() >= 8 && !secret.eq_ignore_ascii_case("password")
}

/// A placeholder that needs no escaping and is valid base64. A number stays one, since JSON may not quote it.
pub(super) fn plain(secret: &str, number: usize) -> String {
    if secret.bytes().all(|byte| byte.is_ascii_digit()) {
        (900_000_000 + number).to_string()
    } else {
        format!("{REDACTED}{number:04}")
    }
}

/// For a program that checks or splits its token: the length, the separators and a prefix such as `sk_live_` stay, and
/// hexadecimal stays so.
pub(super) fn shaped_like(secret: &str, number: usize) -> String {
    let is_separator = |byte: u8| b".-_|=~".contains(&byte);
    let is_label = |word: &&str| {
        word.len() <= 7 && word.strip_suffix('_').is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_lowercase()))
    };
    let prefix: usize = secret.split_inclusive('_').take(2).take_while(is_label).map(str::len).sum();
    let mut bytes = secret.as_bytes().to_vec();
    let mut places: Vec<usize> = (prefix..bytes.len()).filter(|&at| !is_separator(bytes[at])).collect();
    if !is_opaque(secret) || places.len() < 16 {
        return plain(secret, number);
    }
    let is_hexadecimal = places.iter().all(|&at| bytes[at].is_ascii_hexdigit());
    if is_hexadecimal && bytes.len() == 36 && places.len() == 32 {
        // The version and the variant of a UUID.
        places.retain(|&at| at != 14 && at != 19);
    }
    let start = if is_hexadecimal { "deadbeef" } else { REDACTED };
    let number = number.to_string();
    let filling = [start, &"0".repeat(places.len().saturating_sub(start.len() + number.len())), &number].concat();
    for (at, byte) in places.into_iter().zip(filling.bytes()) {
        bytes[at] = byte;
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
