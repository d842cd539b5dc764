//! Where our bundles, which are Chromium's, differ from Node's. The list comes from comparing, in each language, all
//! data for numbers and display names, and the usual patterns and zones of dates.

use crate::resources::lineage;

/// A locale with those below it, what differs, and Node's value. The empty locale is the root.
const CORRECTIONS: &[(&str, &str, &str)] = &[
    ("en-CA", "Countries%short/MO", "Macau"),
    ("hi-Latn", "Scripts/Saur", "Sourashtra"),
    ("en", "Scripts/Saur", "Sourashtra"),
    ("fr-CH", "group \u{202f}", "'"),
    ("ru", "symbol UAH", "₴"),
    ("uk", "symbol UAH", "₴"),
    ("en-IE", "a.m.", "am"),
    ("en-IE", "p.m.", "pm"),
    ("ko", "y년 M월 ~ M월", "y년 MMM~MMM"),
    ("ko", "y년 M월 d일 ~ d일", "y년 MMM d일~d일"),
    ("ko", "meta:America_Central/ld", "미 중부 하계 표준시"),
    ("ko", "meta:America_Central/lg", "미 중부 시간"),
    ("ko", "meta:America_Central/ls", "미 중부 표준시"),
    ("ko", "meta:America_Eastern/ld", "미 동부 하계 표준시"),
    ("ko", "meta:America_Eastern/lg", "미 동부 시간"),
    ("ko", "meta:America_Eastern/ls", "미 동부 표준시"),
    ("ko", "meta:America_Pacific/ld", "미 태평양 하계 표준시"),
    ("ko", "meta:America_Pacific/lg", "미 태평양 시간"),
    ("ko", "meta:America_Pacific/ls", "미 태평양 표준시"),
    ("ko", "meta:America_Mountain/ld", "미 산지 하계 표준시"),
    ("ko", "meta:America_Mountain/lg", "미 산지 시간"),
    ("ko", "meta:America_Mountain/ls", "미 산악 표준시"),
    // Patterns for an hour with a zone.
    ("am", "HH'h' v", "H v"),
    ("el", "HH'h' (vvvv)", "HH (vvvv)"),
    ("es-419", "H 'h' v", "HH v"),
    ("fa", "سHH v", "H (v)"),
    ("fi", "HH 'h' v", "H v"),
    ("fr", "H 'h' v", "HH 'h' v"),
    ("fr", "HH 'h' v", "HH 'h' v"),
    ("he", "HH'h' v", "H v"),
    ("hr", "HH 'h' v", "HH (v)"),
    ("hu", "HH'h' v", "H v"),
    ("id", "HH'j' v", "HH v"),
    ("it", "'h'HH v", "HH v"),
    ("ml", "v HH'h'", "v HH"),
    ("pt", "HH'h', v", "HH v"),
    ("ro", "'h' HH v", "HH v"),
    ("ru", "HH 'ч'. v", "HH v"),
    ("sk", "HH 'h', v", "H v"),
    ("sk", "HH'h' v", "H v"),
    ("uk", "HH 'год' v", "HH v"),
    ("vi", "HH'h' v", "HH 'giờ' v"),
    ("zh-Hant", "HH'h' v", "H時 v"),
    ("", "HH 'č'. v", "HH v"),
    ("", "H 'h' v", "H v"),
    ("", "HH 'h' v", "HH v"),
    ("", "HH'h' v", "HH v"),
];

pub(crate) fn correction(locale: &str, subject: &str) -> Option<String> {
    let is_within = |wider: &str| lineage(locale).any(|name| name.replace('_', "-") == wider);
    CORRECTIONS
        .iter()
        .find(|&&(wider, each, _)| each == subject && (wider.is_empty() || is_within(wider)))
        .map(|it| it.2.to_owned())
}
