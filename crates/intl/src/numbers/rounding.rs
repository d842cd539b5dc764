//! Rounds a number to the digits that are shown.

use fixed_decimal::{Decimal, RoundingIncrement, SignedRoundingMode as Signed, UnsignedRoundingMode as Unsigned};

use super::{Digits, RoundingMode, RoundingPriority, TrailingZeroDisplay};

impl Digits {
    /// Leaves exactly the digits to show, with the zeros that pad them.
    pub(super) fn round(&self, number: &mut Decimal) {
        let lowest_shown = match self.maximum_significant_digits {
            Some(most) => self.round_to_significant_digits(number, most),
            None => self.round_to_fraction_digits(number),
        };
        number.trim_start();
        number.trim_end();
        if self.trailing_zero_display == TrailingZeroDisplay::Auto || number.nonzero_magnitude_end() < 0 {
            number.pad_end(lowest_shown);
        }
        number.pad_start(self.minimum_integer_digits);
    }

    fn round_to_fraction_digits(&self, number: &mut Decimal) -> i16 {
        let zeros = (1..4).take_while(|&power| self.rounding_increment.is_multiple_of(10_u16.pow(power))).count();
        let increment = match self.rounding_increment / 10_u16.pow(zeros as u32) {
            2 => RoundingIncrement::MultiplesOf2,
            5 => RoundingIncrement::MultiplesOf5,
            25 => RoundingIncrement::MultiplesOf25,
            _ => RoundingIncrement::MultiplesOf1,
        };
        number.round_with_mode_and_increment(zeros as i16 - self.maximum_fraction_digits, self.mode(), increment);
        -self.minimum_fraction_digits
    }

    /// Rounds to the fraction digits instead, if `roundingPriority` favours them.
    fn round_to_significant_digits(&self, number: &mut Decimal, most: i16) -> i16 {
        let by_fraction = -self.maximum_fraction_digits;
        let uses_significant = |number: &Decimal| match self.rounding_priority {
            RoundingPriority::Auto => true,
            RoundingPriority::MorePrecision => number.nonzero_magnitude_start() - most < by_fraction,
            RoundingPriority::LessPrecision => number.nonzero_magnitude_start() - most >= by_fraction,
        };
        let lowest = if uses_significant(number) { number.nonzero_magnitude_start() - most + 1 } else { by_fraction };
        let before = number.clone();
        number.round_with_mode(lowest, self.mode());
        // Rounding up can add a digit at the front, which moves the significant digits.
        match uses_significant(if number.is_zero() { &before } else { number }) {
            true => number.nonzero_magnitude_start() - self.minimum_significant_digits + 1,
            false => -self.minimum_fraction_digits,
        }
    }

    fn mode(&self) -> Signed {
        match self.rounding_mode {
            RoundingMode::Ceil => Signed::Ceil,
            RoundingMode::Floor => Signed::Floor,
            RoundingMode::HalfCeil => Signed::HalfCeil,
            RoundingMode::HalfFloor => Signed::HalfFloor,
            RoundingMode::Expand => Signed::Unsigned(Unsigned::Expand),
            RoundingMode::Trunc => Signed::Unsigned(Unsigned::Trunc),
            RoundingMode::HalfExpand => Signed::Unsigned(Unsigned::HalfExpand),
            RoundingMode::HalfTrunc => Signed::Unsigned(Unsigned::HalfTrunc),
            RoundingMode::HalfEven => Signed::Unsigned(Unsigned::HalfEven),
        }
    }
}
