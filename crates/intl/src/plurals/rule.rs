//! The condition of one plural category, such as `v = 0 and i % 10 = 2..4`. ICU4X's operands have no negative
//! exponent, and treat huge numbers otherwise than ICU's.
//! See <https://unicode.org/reports/tr35/tr35-numbers.html#Plural_rules_syntax>.

use std::ops::RangeInclusive;

use fixed_decimal::UnsignedDecimal;

/// ICU keeps this many digits on each side of the point.
const MOST_DIGITS: i16 = 18;

/// A number as it is shown: `significand` times ten to the `exponent`.
pub(super) struct Operands {
    number: UnsignedDecimal,
    exponent: i16,
}

impl Operands {
    pub fn new(significand: &UnsignedDecimal, exponent: i16) -> Self {
        Self { number: significand.clone().multiplied_pow10(exponent), exponent }
    }

    fn get(&self, name: char) -> f64 {
        let (shown, nonzero) = (*self.number.magnitude_range().start(), self.number.nonzero_magnitude_end().min(0));
        let digits = |magnitudes: std::ops::Range<i16>| {
            magnitudes.rev().fold(0, |whole, magnitude| 10 * whole + u64::from(self.number.digit_at(magnitude))) as f64
        };
        match name {
            'n' => self.number.to_string().parse().expect("it is a decimal number"),
            'i' => digits(0..MOST_DIGITS),
            'v' => f64::from(-shown),
            'w' => f64::from(-nonzero),
            'f' => digits(shown.max(-MOST_DIGITS)..0),
            't' => digits(nonzero.max(-MOST_DIGITS)..0),
            _ => self.exponent.into(),
        }
    }
}

struct Relation {
    operand: char,
    modulus: Option<f64>,
    is_negated: bool,
    ranges: Vec<RangeInclusive<f64>>,
}

/// It holds if all the relations of any one alternative do.
pub(super) struct Rule(Vec<Vec<Relation>>);

impl Rule {
    /// Examples follow the condition, after an `@`.
    pub fn parse(text: &str) -> Self {
        let condition = text.split('@').next().unwrap_or(text);
        Self(condition.split(" or ").map(|all| all.split(" and ").filter_map(Relation::parse).collect()).collect())
    }

    pub fn holds(&self, operands: &Operands) -> bool {
        self.0.iter().any(|all| all.iter().all(|relation| relation.holds(operands)))
    }
}

impl Relation {
    fn parse(text: &str) -> Option<Self> {
        let (left, right) = text.split_once('=')?;
        let number =
            |text: &str| text.trim_matches([' ', '!']).parse::<f64>().expect("CLDR's rules have whole numbers");
        let range = |text: &str| {
            text.split_once("..").map_or_else(|| number(text)..=number(text), |(low, high)| number(low)..=number(high))
        };
        Some(Self {
            operand: left.trim_start().chars().next()?,
            modulus: left.split_once('%').map(|(_, modulus)| number(modulus)),
            is_negated: left.ends_with('!'),
            ranges: right.split(',').map(range).collect(),
        })
    }

    fn holds(&self, operands: &Operands) -> bool {
        let value = operands.get(self.operand);
        let value = self.modulus.map_or(value, |modulus| value % modulus);
        self.is_negated != (value.fract() == 0.0 && self.ranges.iter().any(|range| range.contains(&value)))
    }
}
