//! `Intl.PluralRules`, and the plural categories that formats choose their patterns by.

use icu_locale::Locale;
use icu_plurals::{PluralCategory, PluralOperands, PluralRuleType};
use serde::Deserialize;

use crate::numbers::{self, Number, Rounder};
use crate::{Resource, Result, supplemental};

pub(crate) const CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

choices! {
    PluralType { Cardinal, Ordinal }
}

fn name(category: PluralCategory) -> &'static str {
    match category {
        PluralCategory::Zero => "zero",
        PluralCategory::One => "one",
        PluralCategory::Two => "two",
        PluralCategory::Few => "few",
        PluralCategory::Many => "many",
        PluralCategory::Other => "other",
    }
}

pub(crate) struct Plurals {
    rules: icu_plurals::PluralRules,
    /// Rows of the categories of a start, an end and their range.
    ranges: Option<Resource>,
}

impl Plurals {
    pub fn new(locale: &str, kind: PluralType) -> Self {
        let locale = locale.parse().unwrap_or(Locale::UNKNOWN);
        let kind = if kind == PluralType::Ordinal { PluralRuleType::Ordinal } else { PluralRuleType::Cardinal };
        let set = supplemental("pluralRanges", &format!("locales/{}", locale.id.language)).and_then(Resource::string);
        Self {
            rules: icu_plurals::PluralRules::try_new(locale.into(), kind.into()).expect("the root locale has rules"),
            ranges: set.and_then(|set| supplemental("pluralRanges", &format!("rules/{set}"))),
        }
    }

    pub fn category(&self, operands: PluralOperands) -> &'static str {
        name(self.rules.category_for(operands))
    }

    pub fn range_category(&self, start: &str, end: &str) -> &'static str {
        let mut rows = self.ranges.into_iter().flat_map(Resource::items).map(Resource::strings);
        let row = rows.find(|row| row[0] == start && row[1] == end);
        row.and_then(|row| CATEGORIES.into_iter().find(|&category| category == row[2])).unwrap_or("other")
    }
}

#[derive(Deserialize)]
pub struct Options {
    #[serde(rename = "type")]
    pub kind: PluralType,
    /// The locale, the notation and the digits.
    #[serde(flatten)]
    pub number: numbers::Options,
}

pub struct PluralRules {
    plurals: Plurals,
    rounder: Rounder,
}

impl PluralRules {
    pub fn new(options: &Options) -> Result<Self> {
        Ok(Self {
            plurals: Plurals::new(&options.number.locale, options.kind),
            rounder: Rounder::new(&options.number)?,
        })
    }

    pub fn select(&self, number: Number) -> &'static str {
        self.rounder.round(number).category(&self.plurals)
    }

    pub fn select_range(&self, start: Number, end: Number) -> &'static str {
        self.plurals.range_category(self.select(start), self.select(end))
    }

    pub fn categories(&self) -> Vec<&'static str> {
        let has = |wanted: &&str| self.plurals.rules.categories().any(|category| name(category) == *wanted);
        CATEGORIES.into_iter().filter(has).collect()
    }
}
