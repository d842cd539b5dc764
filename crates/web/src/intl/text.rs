//! Collation, case, lists, segments and display names, for the files of those names in `js/intl/`.

use everytick_engine::{Context, NativeModule, Result, Utf16, natives};
use everytick_intl::casing;
use everytick_intl::collation::{self, Collator};
use everytick_intl::lists::ListFormat;

use super::{formatter, refuse};

pub const NATIVES: NativeModule = natives!("web/intl/text.native", {
    "compare" => compare,
    "resolveCollator" => resolve_collator,
    "collations" => collations,
    "changeCase" => change_case,
    "listLiterals" => list_literals,
});

fn compare(cx: Context<'_>, key: String, Utf16(left): Utf16, Utf16(right): Utf16) -> Result<i32> {
    let order = formatter(cx, &key, Collator::new)?.compare(&left, &right);
    Ok(order.map_err(|lack| refuse(cx, lack))? as i32)
}

fn resolve_collator(cx: Context<'_>, key: String) -> Result<(bool, String, &'static str)> {
    let collator = formatter(cx, &key, Collator::new)?;
    Ok((collator.ignores_punctuation(), collator.collation.clone(), collator.case_first()))
}

fn collations(_: Context<'_>, language: Option<String>) -> Result<Vec<&'static str>> {
    Ok(collation::collations(language.as_deref()))
}

fn change_case(_: Context<'_>, Utf16(text): Utf16, language: String, to_upper: bool) -> Result<Utf16> {
    Ok(Utf16(casing::change_case(&text, &language, to_upper)))
}

fn list_literals(cx: Context<'_>, key: String, count: usize, last: String) -> Result<Vec<String>> {
    Ok(formatter(cx, &key, ListFormat::new)?.literals(count, &last))
}
