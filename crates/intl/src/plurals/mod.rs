//! `Intl.PluralRules`, and the plural categories that formats choose their patterns by.

mod rule;

use fixed_decimal::UnsignedDecimal;
use rule::{Operands, Rule};
use serde::Deserialize;

use crate::locales::{Service, best_available};
use crate::numbers::{self, Number, Rounder};
use crate::{Resource, Result, supplemental};

pub(crate) const CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

choices! {
    PluralType { Cardinal, Ordinal }
}

pub(crate) struct Plurals {
    /// The rule of each of the locale's categories, in order, except `other`.
    rules: Vec<(&'static str, Rule)>,
    /// Rows of the categories of a start, an end and their range.
    ranges: Option<Resource>,
}

impl Plurals {
    pub fn new(locale: &str, kind: PluralType) -> Self {
        let find = |bundle, table: &str| {
            let of = |name: &str| supplemental(bundle, table)?.child(&name.replace('-', "_"))?.string();
            let set = of(best_available(Service::PluralRules, locale)?).or_else(|| of(locale.split('-').next()?))?;
            supplemental(bundle, "rules")?.child(&set)
        };
        let texts = find("plurals", if kind == PluralType::Ordinal { "locales_ordinals" } else { "locales" });
        let rule = |&category| Some((category, Rule::parse(&texts?.child(category)?.string()?)));
        Self { rules: CATEGORIES[..5].iter().filter_map(rule).collect(), ranges: find("pluralRanges", "locales") }
    }

    /// The category of `significand` times ten to the `exponent`.
    pub fn category(&self, significand: &UnsignedDecimal, exponent: i16) -> &'static str {
        let operands = Operands::new(significand, exponent);
        // With an exponent two rules can hold, and ICU tries them in the order of the alphabet.
        let holding = self.rules.iter().filter(|(_, rule)| rule.holds(&operands));
        holding.map(|&(category, _)| category).min().unwrap_or("other")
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
        self.plurals.rules.iter().map(|&(category, _)| category).chain(["other"]).collect()
    }
}
