//! Number formats and plural rules, for `js/intl/number-format.js` and `plural-rules.js`.

use everytick_engine::{Context, NativeModule, Result, Value, natives};
use everytick_intl::numbers::{self, Number, NumberFormat};
use everytick_intl::plurals::PluralRules;

use super::{formatter, pairs, throw_unsupported};

pub const NATIVES: NativeModule = natives!("web/intl/numbers.native", {
    "format" => format,
    "formatToParts" => format_to_parts,
    "formatRangeToParts" => format_range_to_parts,
    "currencyDigits" => |_, code: String| Ok(numbers::currency_digits(&code)),
    "currencies" => |_| Ok(numbers::currencies()),
    "units" => |_| Ok(numbers::units()),
    "select" => select,
    "selectRange" => select_range,
    "pluralCategories" => plural_categories,
});

/// A number, or a decimal literal in a string.
fn number(value: &Value<'_>) -> Result<Number> {
    match value.as_number() {
        Some(number) => Ok(number.into()),
        None => {
            Number::parse(&value.to::<String>()?).map_err(|unsupported| throw_unsupported(value.context(), unsupported))
        }
    }
}

fn format<'js>(cx: Context<'js>, key: String, value: Value<'js>) -> Result<String> {
    Ok(formatter(cx, &key, NumberFormat::new)?.format(number(&value)?))
}

fn format_to_parts<'js>(cx: Context<'js>, key: String, value: Value<'js>) -> Result<Vec<(&'static str, String)>> {
    Ok(pairs(formatter(cx, &key, NumberFormat::new)?.format_to_parts(number(&value)?)))
}

fn format_range_to_parts<'js>(
    cx: Context<'js>,
    key: String,
    start: Value<'js>,
    end: Value<'js>,
) -> Result<Vec<(&'static str, String, &'static str)>> {
    let parts = formatter(cx, &key, NumberFormat::new)?.format_range(number(&start)?, number(&end)?);
    Ok(parts.into_iter().map(|(part, source)| (part.kind, part.text, source)).collect())
}

fn select(cx: Context<'_>, key: String, number: f64) -> Result<&'static str> {
    Ok(formatter(cx, &key, PluralRules::new)?.select(number.into()))
}

fn select_range(cx: Context<'_>, key: String, start: f64, end: f64) -> Result<&'static str> {
    Ok(formatter(cx, &key, PluralRules::new)?.select_range(start.into(), end.into()))
}

fn plural_categories(cx: Context<'_>, key: String) -> Result<Vec<&'static str>> {
    Ok(formatter(cx, &key, PluralRules::new)?.categories())
}
