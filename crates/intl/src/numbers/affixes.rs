//! What stands before and after a number.

use icu_properties::props::{BidiControl, GeneralCategory, GeneralCategoryGroup, VariationSelector};
use icu_properties::{CodePointMapData, CodePointSetData};

use crate::Parts;

/// Every locale puts this between a currency's letters and a digit.
const CURRENCY_SPACING: &str = "\u{a0}";

#[derive(Clone, Default, PartialEq)]
pub(super) struct Affixes {
    pub prefix: Parts,
    pub suffix: Parts,
    /// The affixes stand for the number too, as the French `mille` does.
    pub hides_number: bool,
}

impl Affixes {
    /// From a pattern such as `{0} km`. Its text becomes parts of the type `kind`.
    pub fn around_placeholder(pattern: &str, kind: &'static str) -> Self {
        let (before, after) = pattern.split_once("{0}").unwrap_or((pattern, ""));
        let mut affixes = Self { hides_number: !pattern.contains("{0}"), ..Self::default() };
        affixes.prefix.push(kind, before);
        affixes.suffix.push(kind, after);
        affixes
    }

    pub fn length(&self) -> usize {
        self.prefix.length() + self.suffix.length()
    }

    /// Keeps a currency's letters from touching `number`, which is to go between the affixes.
    pub fn space_currency(&mut self, number: &Parts) {
        let is_digit =
            |character: Option<char>| character.is_some_and(|it| category(it) == GeneralCategory::DecimalNumber);
        let is_wordy = |character: Option<char>| {
            let groups = GeneralCategoryGroup::Symbol.union(GeneralCategoryGroup::Separator);
            character.is_some_and(|it| !groups.contains(category(it)))
        };
        let before = self.prefix.0.last().filter(|part| part.kind == "currency");
        if is_wordy(before.and_then(|part| part.text.chars().last())) && is_digit(number.text().chars().next()) {
            self.prefix.push("literal", CURRENCY_SPACING);
        }
        let after = self.suffix.0.first().filter(|part| part.kind == "currency");
        if is_wordy(after.and_then(|part| part.text.chars().next())) && is_digit(number.text().chars().last()) {
            self.suffix.0.insert(0, crate::Part { kind: "literal", text: CURRENCY_SPACING.to_owned() });
        }
    }

    pub fn wrap(self, number: Parts) -> Parts {
        let mut parts = self.prefix;
        parts.0.extend(number.0.into_iter().filter(|_| !self.hides_number).chain(self.suffix.0));
        parts
    }
}

fn category(character: char) -> GeneralCategory {
    CodePointMapData::<GeneralCategory>::new().get(character)
}

/// Spaces and marks of direction at the ends of a part are literals of their own.
pub(super) fn trim(untrimmed: &Parts) -> Parts {
    let is_ignorable = |character: char| {
        category(character) == GeneralCategory::SpaceSeparator
            || CodePointSetData::new::<BidiControl>().contains(character)
            || CodePointSetData::new::<VariationSelector>().contains(character)
    };
    let mut parts = Parts::default();
    for part in &untrimmed.0 {
        let rest = if part.kind == "group" { &part.text } else { part.text.trim_start_matches(is_ignorable) };
        let middle = if part.kind == "group" { rest } else { rest.trim_end_matches(is_ignorable) };
        parts.push("literal", &part.text[..part.text.len() - rest.len()]);
        parts.push(part.kind, middle);
        parts.push("literal", &rest[middle.len()..]);
    }
    parts
}
