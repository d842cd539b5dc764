//! Collation, case, lists, segments and display names, for the files of those names in `js/intl/`.

use everytick_engine::{Context, NativeModule, Result, Utf16, natives};
use everytick_intl::casing;
use everytick_intl::collation::{self, Collator};
use everytick_intl::display_names::DisplayNames;
use everytick_intl::lists::ListFormat;
use everytick_intl::segments::Segmenter;

use super::{formatter, throw_unsupported};

pub const NATIVES: NativeModule = natives!("web/intl/text.native", {
    "compare" => compare,
    "resolveCollator" => resolve_collator,
    "collations" => |_, tag: Option<String>| Ok(collation::collations(tag.as_deref())),
    "changeCase" => change_case,
    "listLiterals" => list_literals,
    "segment" => segment,
    "displayName" => display_name,
});

fn compare(cx: Context<'_>, key: String, Utf16(left): Utf16, Utf16(right): Utf16) -> Result<i32> {
    let order = formatter(cx, &key, Collator::new)?.compare(&left, &right);
    Ok(order.map_err(|unsupported| throw_unsupported(cx, unsupported))? as i32)
}

fn resolve_collator(cx: Context<'_>, key: String) -> Result<(bool, String, &'static str)> {
    let collator = formatter(cx, &key, Collator::new)?;
    Ok((collator.ignores_punctuation(), collator.collation.clone(), collator.case_first()))
}

fn change_case(_: Context<'_>, Utf16(text): Utf16, language: String, to_upper: bool) -> Result<Utf16> {
    Ok(Utf16(casing::change_case(&text, &language, to_upper)))
}

fn list_literals(cx: Context<'_>, key: String, count: usize, last: String) -> Result<Vec<String>> {
    Ok(formatter(cx, &key, ListFormat::new)?.literals(count, &last))
}

fn segment(cx: Context<'_>, key: String, Utf16(text): Utf16) -> Result<(Vec<usize>, Vec<bool>)> {
    let segments = formatter(cx, &key, Segmenter::new)?
        .segment(&text)
        .map_err(|unsupported| throw_unsupported(cx, unsupported))?;
    Ok(segments.into_iter().map(|segment| (segment.end, segment.is_word_like)).unzip())
}

fn display_name(cx: Context<'_>, key: String, code: String) -> Result<Option<String>> {
    formatter(cx, &key, DisplayNames::new)?.of(&code).map_err(|unsupported| throw_unsupported(cx, unsupported))
}
