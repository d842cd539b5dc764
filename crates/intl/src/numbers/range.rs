//! Two numbers as a range, such as `3–5 km`.

use super::affixes::{Affixes, trim};
use super::{Number, NumberFormat};
use crate::{Part, Parts};

impl NumberFormat {
    /// Each part with its `source`: `shared`, `startRange` or `endRange`.
    pub fn format_range(&self, start: Number, end: Number) -> Vec<(Part, &'static str)> {
        let (start, end) = (self.round(start), self.round(end));
        if start == end {
            return trim(&self.write(&start, true)).0.into_iter().map(|part| (part, "shared")).collect();
        }
        let [first, second] = [&start, &end].map(|rounded| self.affixes(rounded, false));
        // A single character, such as `$`, is repeated.
        let (mut shared, first, second) = match first == second && first.length() > 1 {
            true => (first, Affixes::default(), Affixes::default()),
            false => (Affixes::default(), first, second),
        };
        let has_exponent = self.rounder.shows_exponent() && matches!(start.significand, Number::Finite(_));
        let separator = self.separator(has_exponent || first.length() > 0);
        let (first, second) = (self.wrap(first, self.digits(&start)), self.wrap(second, self.digits(&end)));
        let name = self.name(self.plurals.range_category(start.category(&self.plurals), end.category(&self.plurals)));

        // ICU places the two numbers before it spaces a shared currency, so each is then off by that space.
        let first_start = name.prefix.length() + shared.prefix.length();
        let second_start = first_start + first.length() + separator.length();
        let spans = [("startRange", first_start, first.length()), ("endRange", second_start, second.length())];

        let numbers = Parts([first.0, separator.0, second.0].concat());
        shared.space_currency(&numbers);
        let mut end = 0;
        let with_source = |part: Part| {
            let start = end;
            end += part.text.chars().count();
            let span = spans.iter().find(|(_, from, length)| *from <= start && end <= from + length);
            (part, span.map_or("shared", |span| span.0))
        };
        trim(&name.wrap(shared.wrap(numbers))).0.into_iter().map(with_source).collect()
    }

    /// The text between the two numbers. It gets spaces if the first number has more than digits.
    fn separator(&self, is_spaced: bool) -> Parts {
        let text = self.range_pattern.trim_start_matches("{0}").trim_end_matches("{1}");
        let text = if is_spaced { format!(" {} ", text.trim_matches(' ')) } else { text.to_owned() };
        Parts(vec![Part { kind: "literal", text }])
    }
}
