//! Two numbers as a range, such as `3–5 km`.

use super::affixes::{Affixes, trim};
use super::{Number, NumberFormat};
use crate::Parts;

impl NumberFormat {
    /// The parts in order, by their `source`: `shared`, `startRange` or `endRange`.
    pub fn format_range(&self, start: Number, end: Number) -> Vec<(&'static str, Parts)> {
        let (start, end) = (self.round(start), self.round(end));
        if start == end {
            return vec![("shared", trim(&self.write(&start, true)))];
        }
        let [first, second] = [&start, &end].map(|rounded| self.affixes(rounded, false));
        // A single character, such as `$`, is repeated.
        let is_shared = first == second && first.length() > 1;
        let repeats = self.rounder.shows_exponent() || !is_shared && first.length() > 0;
        let (mut shared, own) = match is_shared {
            true => (first, [Affixes::default(), Affixes::default()]),
            false => (Affixes::default(), [first, second]),
        };
        let [first, second] = own;
        let (first, second) = (self.wrap(first, self.digits(&start)), self.wrap(second, self.digits(&end)));

        let (before, rest) = self.range_pattern.split_once("{0}").expect("a range has a start");
        let (between, after) = rest.split_once("{1}").expect("a range has an end");
        let space = |is_spaced: bool| if repeats && !is_spaced { " " } else { "" };
        let mut separator = Parts::default();
        separator.push("literal", &[space(between.starts_with(' ')), between, space(between.ends_with(' '))].concat());

        shared.space_currency(&Parts([first.0.as_slice(), &second.0].concat()));
        let category = self.plurals.range_category(start.category(&self.plurals), end.category(&self.plurals));
        let name = self.name(category);
        let mut prefix = name.prefix;
        prefix.append(&shared.prefix);
        prefix.push("literal", before);
        let mut suffix = Parts::default();
        suffix.push("literal", after);
        suffix.append(&shared.suffix);
        suffix.append(&name.suffix);
        let numbers = [("startRange", first), ("shared", separator), ("endRange", second)];
        let shown = numbers.into_iter().filter(|_| !name.hides_number && !shared.hides_number);
        let sections = [("shared", prefix)].into_iter().chain(shown).chain([("shared", suffix)]);
        sections.map(|(source, parts)| (source, trim(&parts))).collect()
    }
}
