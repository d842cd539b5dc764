//! What a number format takes: ECMA-402's "Intl mathematical value".

use fixed_decimal::{Decimal, Sign};

use crate::{Result, Unsupported};

/// The limit on each side of the decimal point. A `Decimal` holds 32,767, and rounding and scaling need some room.
const MOST_DIGITS: i64 = 32_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    Finite(Decimal),
    Infinite { is_negative: bool },
    NotANumber,
}

impl From<f64> for Number {
    /// With the fewest digits that tell it from its neighbours, so 1.005 rounds up to 1.01.
    fn from(number: f64) -> Self {
        match number {
            _ if number.is_nan() => Self::NotANumber,
            _ if number.is_infinite() => Self::Infinite { is_negative: number < 0.0 },
            _ => Self::parse(&format!("{number:e}")).expect("a double has few digits"),
        }
    }
}

impl Number {
    /// Reads a decimal literal, such as `-.5e3`, exactly. Other text is not a number.
    pub fn parse(text: &str) -> Result<Self> {
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (significand, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (integer, fraction) = significand.split_once('.').unwrap_or((significand, ""));
        let all_digits = [integer, fraction].concat();
        let is_literal = !all_digits.is_empty() && all_digits.bytes().all(|byte| byte.is_ascii_digit());
        let (true, Ok(exponent)) = (is_literal, exponent.parse::<f64>()) else { return Ok(Self::NotANumber) };

        let digits = all_digits.trim_matches('0');
        let mut decimal = Decimal::from(0);
        if !digits.is_empty() {
            let trailing_zeros = all_digits.len() - all_digits.trim_end_matches('0').len();
            let lowest = i64::from(exponent as i32) - fraction.len() as i64 + trailing_zeros as i64;
            if lowest < -MOST_DIGITS || lowest.max(0) + digits.len() as i64 > MOST_DIGITS {
                return Err(Unsupported::new(
                    format!("Formatting a number of over {MOST_DIGITS} digits"),
                    "round it first",
                ));
            }
            decimal = digits.parse().expect("they are few enough digits");
            decimal.multiply_pow10(lowest as i16);
        }
        decimal.sign = if text.starts_with('-') { Sign::Negative } else { Sign::None };
        Ok(Self::Finite(decimal))
    }

    pub(super) fn is_negative(&self) -> bool {
        match self {
            Self::Finite(decimal) => decimal.sign == Sign::Negative,
            Self::Infinite { is_negative } => *is_negative,
            Self::NotANumber => false,
        }
    }

    /// Zero and NaN show no sign under `exceptZero` or `negative`.
    pub(super) fn is_zero_or_nan(&self) -> bool {
        matches!(self, Self::Finite(decimal) if decimal.is_zero()) || *self == Self::NotANumber
    }
}
