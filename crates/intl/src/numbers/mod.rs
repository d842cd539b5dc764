//! `Intl.NumberFormat`. Around the digits go the affixes of a pattern, and around those the name of a unit or currency.

mod affixes;
mod currencies;
mod notation;
mod options;
mod pattern;
mod range;
mod rounding;
mod symbols;
mod units;
mod value;

use std::collections::BTreeMap;

use affixes::Affixes;
pub(crate) use currencies::Currency;
pub use currencies::{currencies, currency_digits};
use fixed_decimal::Decimal;
use notation::Rounded;
pub(crate) use notation::Rounder;
pub use options::*;
use pattern::{NumberPattern, Signs};
use symbols::{Symbols, number_element};
pub use units::units;
pub use value::Number;

use crate::plurals::{CATEGORIES, PluralType, Plurals};
use crate::{Parts, Resources, Result, Tree, Width};

struct Groups {
    /// The size of the group just before the decimal point.
    first: i16,
    others: i16,
    /// A number with fewer integer digits is not grouped.
    least_digits: i16,
}

pub struct NumberFormat {
    style: Style,
    sign_display: SignDisplay,
    rounder: Rounder,
    plurals: Plurals,
    symbols: Symbols,
    pattern: NumberPattern,
    groups: Option<Groups>,
    /// The name of the unit or currency, by plural category.
    names: BTreeMap<&'static str, Affixes>,
    range_pattern: String,
}

impl NumberFormat {
    pub fn new(options: &Options) -> Result<Self> {
        let resources = Resources::open(Tree::Main, &options.locale)?;
        let element = |path| number_element(&resources, options, path).expect("the root locale has every pattern");
        let (mut symbols, mut pattern) = (Symbols::new(&resources, options), element(pattern_path(options)));
        let mut names = BTreeMap::new();
        if options.style == Style::Currency {
            let currency = Currency::new(&options.locale, &options.currency, options.currency_display)?;
            let is_named = options.currency_display == CurrencyDisplay::Name;
            let symbol = currency.symbol(if is_named { CurrencyDisplay::Symbol } else { options.currency_display });
            symbols.currency = symbol.unwrap_or_else(|| options.currency.clone());
            if let Some(own) = currency.own_format() {
                (pattern, symbols.decimal, symbols.group) = (own.pattern, own.decimal, own.group);
            }
            for category in CATEGORIES.into_iter().filter(|_| is_named) {
                names.insert(
                    category,
                    Affixes::around_placeholder(&currency.name_pattern(options, category), "currency"),
                );
            }
        } else if let Some((unit, width)) = named_unit(options) {
            let units = units::Units::new(&options.locale, width)?;
            for category in CATEGORIES {
                names.insert(category, Affixes::around_placeholder(&units.pattern(unit, category)?, "unit"));
            }
        }
        let pattern = NumberPattern::parse(&pattern);
        Ok(Self {
            style: options.style,
            sign_display: options.sign_display,
            rounder: Rounder::new(options)?,
            plurals: Plurals::new(&options.locale, PluralType::Cardinal),
            groups: Groups::new(&resources, &pattern, options),
            range_pattern: element("miscPatterns/range"),
            symbols,
            pattern,
            names,
        })
    }

    pub fn format(&self, number: Number) -> String {
        self.write(&self.round(number), false).text()
    }

    pub fn format_to_parts(&self, number: Number) -> Parts {
        affixes::trim(&self.write(&self.round(number), false))
    }

    /// The plural category of the number as it is shown: 1 is `one` in English, but 1.0 is `other`.
    pub fn category(&self, number: Number) -> &'static str {
        self.round(number).category(&self.plurals)
    }

    fn round(&self, mut number: Number) -> Rounded {
        if let (Style::Percent, Number::Finite(decimal)) = (self.style, &mut number) {
            decimal.multiply_pow10(2);
        }
        self.rounder.round(number)
    }

    fn write(&self, rounded: &Rounded, is_approximate: bool) -> Parts {
        let number = self.wrap(self.affixes(rounded, is_approximate), self.digits(rounded));
        if self.names.is_empty() { number } else { self.name(rounded.category(&self.plurals)).wrap(number) }
    }

    fn wrap(&self, mut affixes: Affixes, digits: Parts) -> Parts {
        affixes.space_currency(&digits);
        affixes.wrap(digits)
    }

    fn name(&self, category: &str) -> Affixes {
        self.names.get(category).cloned().unwrap_or_default()
    }

    fn affixes(&self, rounded: &Rounded, is_approximate: bool) -> Affixes {
        let (is_negative, is_zero) = (rounded.significand.is_negative(), rounded.significand.is_zero_or_nan());
        let has_sign = match self.sign_display {
            SignDisplay::Auto => is_negative,
            SignDisplay::Always => true,
            SignDisplay::ExceptZero => !is_zero,
            SignDisplay::Negative => is_negative && !is_zero,
            SignDisplay::Never => false,
        };
        let signs = Signs { is_approximate, is_minus: has_sign && is_negative, is_plus: has_sign && !is_negative };
        match self.rounder.compact_pattern(rounded, &self.plurals) {
            Some(compact) => compact.affixes(signs, &self.symbols, "compact"),
            None => self.pattern.affixes(signs, &self.symbols, "literal"),
        }
    }

    /// The number without its sign, and with its exponent.
    fn digits(&self, rounded: &Rounded) -> Parts {
        let (symbols, mut parts) = (&self.symbols, Parts::default());
        match &rounded.significand {
            Number::NotANumber => parts.push("nan", &symbols.nan),
            Number::Infinite { .. } => parts.push("infinity", &symbols.infinity),
            Number::Finite(decimal) => {
                self.write_decimal(decimal, &mut parts);
                if self.rounder.shows_exponent() {
                    parts.push("exponentSeparator", &symbols.exponential);
                    parts.push("exponentMinusSign", if rounded.exponent < 0 { &symbols.minus } else { "" });
                    let exponent = Decimal::from(rounded.exponent);
                    parts.push("exponentInteger", &self.spell(&exponent, 0, *exponent.magnitude_range().end()));
                }
            }
        }
        parts
    }

    fn write_decimal(&self, decimal: &Decimal, parts: &mut Parts) {
        let (lowest, mut highest) = decimal.magnitude_range().into_inner();
        if let Some(groups) = self.groups.as_ref().filter(|groups| highest >= groups.least_digits - 1) {
            while highest >= groups.first {
                let end = highest - (highest - groups.first) % groups.others;
                parts.push("integer", &self.spell(decimal, end, highest));
                parts.push("group", &self.symbols.group);
                highest = end - 1;
            }
        }
        parts.push("integer", &self.spell(decimal, 0, highest));
        if lowest < 0 {
            parts.push("decimal", &self.symbols.decimal);
            parts.push("fraction", &self.spell(decimal, lowest, -1));
        }
    }

    fn spell(&self, decimal: &Decimal, lowest: i16, highest: i16) -> String {
        (lowest..=highest)
            .rev()
            .map(|magnitude| self.symbols.digits[usize::from(decimal.digit_at(magnitude))])
            .collect()
    }
}

impl Groups {
    fn new(resources: &Resources, pattern: &NumberPattern, options: &Options) -> Option<Self> {
        let of_locale = resources.string("NumberElements/minimumGroupingDigits")?.parse::<i16>().ok()?;
        let (leading, (first, others)) = match options.use_grouping {
            Grouping::Never => return None,
            Grouping::Always => (1, pattern.group_sizes().unwrap_or((3, 3))),
            Grouping::Auto if options.notation != Notation::Compact => (of_locale, pattern.group_sizes()?),
            Grouping::Auto | Grouping::Min2 => (2, pattern.group_sizes()?),
        };
        Some(Self { first, others, least_digits: first + leading })
    }
}

/// A percent sign comes from the number's pattern, unless it is spelled out or a compact pattern takes that one's place.
fn named_unit(options: &Options) -> Option<(&str, Width)> {
    let (unit, width) = match options.style {
        Style::Percent => ("percent", Width::Short),
        Style::Unit => (options.unit.as_str(), options.unit_display),
        Style::Decimal | Style::Currency => return None,
    };
    // ICU overlooks a denominator here, so `percent-per-day` comes out as `%`.
    (!unit.starts_with("percent") || width == Width::Long || options.notation == Notation::Compact)
        .then_some((unit, width))
}

fn pattern_path(options: &Options) -> &'static str {
    match options.style {
        Style::Percent | Style::Unit if named_unit(options).is_none() => "patterns/percentFormat",
        Style::Currency if options.currency_display == CurrencyDisplay::Name => "patterns/decimalFormat",
        Style::Currency if options.currency_sign == CurrencySign::Accounting => "patterns/accountingFormat",
        Style::Currency => "patterns/currencyFormat",
        Style::Decimal | Style::Percent | Style::Unit => "patterns/decimalFormat",
    }
}
