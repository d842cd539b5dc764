//! The resolved options of a number format, under ECMA-402's names. The defaults are those of `new Intl.NumberFormat()`.

use serde::Deserialize;

use crate::Width;

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    /// The negotiated locale, without extensions.
    pub locale: String,
    pub numbering_system: String,
    pub style: Style,
    pub currency: String,
    pub currency_display: CurrencyDisplay,
    pub currency_sign: CurrencySign,
    pub unit: String,
    pub unit_display: Width,
    pub use_grouping: Grouping,
    pub notation: Notation,
    pub compact_display: Width,
    pub sign_display: SignDisplay,
    #[serde(flatten)]
    pub digits: Digits,
}

/// <https://tc39.es/ecma402/#sec-setnumberformatdigitoptions>
#[derive(Clone, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Digits {
    pub minimum_integer_digits: i16,
    pub minimum_fraction_digits: i16,
    pub maximum_fraction_digits: i16,
    pub minimum_significant_digits: i16,
    /// If there is one, and the priority is `Auto`, the fraction digits do not count.
    pub maximum_significant_digits: Option<i16>,
    pub rounding_increment: u16,
    pub rounding_mode: RoundingMode,
    pub rounding_priority: RoundingPriority,
    pub trailing_zero_display: TrailingZeroDisplay,
}

impl Default for Digits {
    fn default() -> Self {
        Self {
            minimum_integer_digits: 1,
            minimum_fraction_digits: 0,
            maximum_fraction_digits: 3,
            minimum_significant_digits: 1,
            maximum_significant_digits: None,
            rounding_increment: 1,
            rounding_mode: RoundingMode::HalfExpand,
            rounding_priority: RoundingPriority::Auto,
            trailing_zero_display: TrailingZeroDisplay::Auto,
        }
    }
}

choices! {
    Style { Decimal, Percent, Currency, Unit }
    CurrencyDisplay { Symbol, NarrowSymbol, Code, Name }
    CurrencySign { Standard, Accounting }
    Grouping { Auto, Always, Min2, Never }
    Notation { Standard, Scientific, Engineering, Compact }
    SignDisplay { Auto, Always, ExceptZero, Negative, Never }
    RoundingMode { HalfExpand, Ceil, Floor, Expand, Trunc, HalfCeil, HalfFloor, HalfTrunc, HalfEven }
    RoundingPriority { Auto, MorePrecision, LessPrecision }
    TrailingZeroDisplay { Auto, StripIfInteger }
}
