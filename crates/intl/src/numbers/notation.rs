//! Splits a number into the digits that are shown and a power of ten.

use std::collections::BTreeMap;

use fixed_decimal::Decimal;

use super::pattern::NumberPattern;
use super::{CurrencyDisplay, Digits, Notation, Number, Options, Style};
use crate::plurals::Plurals;
use crate::{Resources, Result, Tree, Width};

/// A number as it is shown: `significand` times ten to the `exponent`.
#[derive(Clone, PartialEq)]
pub(crate) struct Rounded {
    pub significand: Number,
    pub exponent: i16,
}

impl Rounded {
    pub fn category(&self, plurals: &Plurals) -> &'static str {
        let Number::Finite(significand) = &self.significand else { return "other" };
        plurals.category(significand, self.exponent)
    }
}

/// The compact forms of the numbers of one magnitude.
#[derive(Default)]
struct CompactForms {
    exponent: i16,
    /// By plural category, or by exact value. None where the number is written out.
    patterns: BTreeMap<&'static str, Option<NumberPattern>>,
}

/// The notation and the digit options, which number formats and plural rules share.
pub(crate) struct Rounder {
    notation: Notation,
    digits: Digits,
    /// By magnitude.
    compact: BTreeMap<i16, CompactForms>,
}

impl Rounder {
    pub fn new(options: &Options) -> Result<Self> {
        let compact = if options.notation == Notation::Compact { compact_forms(options)? } else { BTreeMap::new() };
        Ok(Self { notation: options.notation, digits: options.digits.clone(), compact })
    }

    pub fn round(&self, mut number: Number) -> Rounded {
        let Number::Finite(decimal) = &mut number else { return Rounded { significand: number, exponent: 0 } };
        let mut exponent = self.exponent_for(decimal, 0);
        decimal.multiply_pow10(-exponent);
        self.digits.round(decimal);
        // 999,999 has become 1000K, and should be 1M.
        let next = self.exponent_for(decimal, exponent);
        if next != exponent && !decimal.is_zero() {
            decimal.multiply_pow10(exponent - next);
            self.digits.round(decimal);
            exponent = next;
        }
        Rounded { significand: number, exponent }
    }

    fn exponent_for(&self, decimal: &Decimal, scale: i16) -> i16 {
        let magnitude = decimal.nonzero_magnitude_start() + scale;
        match self.notation {
            Notation::Standard => 0,
            Notation::Scientific => magnitude,
            Notation::Engineering => magnitude - magnitude.rem_euclid(3),
            Notation::Compact => self.forms_for(magnitude).map_or(0, |forms| forms.exponent),
        }
    }

    fn forms_for(&self, magnitude: i16) -> Option<&CompactForms> {
        Some(self.compact.range(..=magnitude).next_back()?.1)
    }

    pub fn shows_exponent(&self) -> bool {
        matches!(self.notation, Notation::Scientific | Notation::Engineering)
    }

    pub(super) fn compact_pattern(&self, rounded: &Rounded, plurals: &Plurals) -> Option<&NumberPattern> {
        let Number::Finite(significand) = &rounded.significand else { return None };
        let patterns = &self.forms_for(significand.nonzero_magnitude_start() + rounded.exponent)?.patterns;
        let is_one = significand.clone().absolute.trimmed_start().trimmed_end() == 1_u8.into()
            && !rounded.significand.is_negative();
        let exact = patterns.get("1").filter(|_| is_one);
        exact.or_else(|| patterns.get(plurals.category(significand, 0))).or(patterns.get("other"))?.as_ref()
    }
}

fn compact_forms(options: &Options) -> Result<BTreeMap<i16, CompactForms>> {
    let resources = Resources::open(Tree::Main, &options.locale)?;
    let has_symbol = options.style == Style::Currency && options.currency_display != CurrencyDisplay::Name;
    let kind = if has_symbol { "currencyFormat" } else { "decimalFormat" };
    let widths = &["patternsLong", "patternsShort"][usize::from(options.compact_display != Width::Long)..];
    let systems = [options.numbering_system.as_str(), "latn"];
    let paths = widths.iter().flat_map(|width| systems.map(|system| format!("NumberElements/{system}/{width}/{kind}")));
    let tables = paths.map(|path| resources.all(&path)).find(|tables| !tables.is_empty()).unwrap_or_default();

    let mut by_magnitude = BTreeMap::<_, CompactForms>::new();
    for (power, texts) in tables.into_iter().flat_map(|table| table.entries()) {
        let magnitude = power.len() as i16 - 1;
        let forms = by_magnitude.entry(magnitude).or_default();
        for (category, text) in texts.entries().filter_map(|(category, text)| Some((category, text.string()?))) {
            if forms.patterns.contains_key(category) {
                continue;
            }
            let pattern = (text != "0").then(|| NumberPattern::parse(&text));
            if let Some(zeros @ 1..) = pattern.as_ref().map(NumberPattern::zeros).filter(|_| forms.exponent == 0) {
                forms.exponent = magnitude + 1 - zeros;
            }
            forms.patterns.insert(category, pattern);
        }
    }
    Ok(by_magnitude)
}
