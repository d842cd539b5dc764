//! `Intl.Collator`.

mod search;

use std::cmp::Ordering;

use icu_collator::options::{AlternateHandling, CaseLevel, CollatorOptions, Strength};
use icu_collator::preferences::CollationCaseFirst;
use icu_collator::{CollatorBorrowed, CollatorPreferences};
use icu_locale::Locale;
use serde::Deserialize;

use crate::{Result, Unsupported, locales};

/// The collations that a language has in its script, besides its standard one and those of all languages.
const COLLATIONS: [(&str, &[&str]); 8] = [
    ("ar-Arab", &["compat"]),
    ("bn-Beng es-Latn fi-Latn kn-Knda sv-Latn vi-Latn", &["trad"]),
    ("de-Latn", &["phonebk"]),
    ("ja-Jpan", &["unihan"]),
    ("ko-Kore", &["searchjl", "unihan"]),
    ("ln-Latn", &["phonetic"]),
    ("si-Sinh", &["dict"]),
    ("yue-Hans yue-Hant zh-Hans zh-Hant", &["pinyin", "stroke", "unihan", "zhuyin"]),
];

/// These languages search in their sort order. German uses phone book order, and the others the root order.
const SEARCH_AS_THEY_SORT: &str = "az bs ca da es fi fo gl hr is nb nn no sr-Latn sv tr";

/// These languages have alphabets of their own in CLDR, but not in ICU4X's data.
const WITHOUT_DATA: &str = "haw kl lkt se smn yi";

choices! {
    Usage { Sort, Search }
    Sensitivity { Variant, Base, Accent, Case }
}

/// The collations of a locale, or of all locales.
pub fn collations(tag: Option<&str>) -> Vec<&'static str> {
    let likely = tag.and_then(locales::maximize);
    let is_among =
        |starts: &str| starts.split(' ').any(|start| likely.as_ref().is_none_or(|tag| tag.starts_with(start)));
    let own = COLLATIONS.iter().filter(|(starts, _)| is_among(starts));
    let mut names: Vec<_> = own.flat_map(|(_, names)| names.iter().copied()).chain(["emoji", "eor"]).collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// An option that is absent has the locale's default.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    pub locale: String,
    pub usage: Usage,
    pub sensitivity: Sensitivity,
    pub ignore_punctuation: Option<bool>,
    pub collation: Option<String>,
    pub numeric: bool,
    pub case_first: Option<String>,
}

pub struct Collator {
    collator: CollatorBorrowed<'static>,
    searches: bool,
    pub collation: String,
}

impl Collator {
    pub fn new(options: &Options) -> Result<Self> {
        let likely = locales::maximize(&options.locale).unwrap_or_default();
        let is = |language: &str| likely.strip_prefix(language).is_some_and(|rest| rest.starts_with('-'));
        let searches = options.usage == Usage::Search;
        if WITHOUT_DATA.split(' ').any(is) || searches && is("sk") {
            let what = format!("{} in the locale '{}'", if searches { "Searching" } else { "Sorting" }, options.locale);
            return Err(Unsupported::new(what, "it has no data for that. Choose another locale"));
        }
        let (locale, collation) = match options.collation.as_deref() {
            _ if searches && is("de") => ("de", Some("phonebk")),
            _ if searches && SEARCH_AS_THEY_SORT.split(' ').any(is) => (options.locale.as_str(), None),
            _ if searches => ("und", None),
            Some("searchjl") => return Err(Unsupported::new("The collation 'searchjl'", "use the standard one")),
            None if options.locale == "sr-ME" => ("sr", None),
            None if is("zh") => (options.locale.as_str(), Some(if is("zh-Hant") { "stroke" } else { "pinyin" })),
            collation => (options.locale.as_str(), collation),
        };
        // Danish puts capitals first only when it sorts.
        let keys = [("co", collation), ("kf", options.case_first.as_deref().or(searches.then_some("false")))];
        let keywords: String = keys.iter().filter_map(|(key, value)| Some(format!("-{key}-{}", (*value)?))).collect();
        let tag = format!("{locale}-u{keywords}-kn-{}", options.numeric);
        let preferences = CollatorPreferences::from(tag.parse().unwrap_or(Locale::UNKNOWN));
        Ok(Self {
            collator: CollatorBorrowed::try_new(preferences, levels(options)).expect("the root locale has an order"),
            searches,
            collation: collation.filter(|_| !searches).unwrap_or("default").to_owned(),
        })
    }

    pub fn compare(&self, left: &[u16], right: &[u16]) -> Result<Ordering> {
        Ok(match self.searches {
            true => self.collator.compare_utf16(&search::respell(left)?, &search::respell(right)?),
            false => self.collator.compare_utf16(left, right),
        })
    }

    pub fn ignores_punctuation(&self) -> bool {
        self.collator.resolved_options().alternate_handling == AlternateHandling::Shifted
    }

    pub fn case_first(&self) -> &'static str {
        match self.collator.resolved_options().case_first {
            CollationCaseFirst::Upper => "upper",
            CollationCaseFirst::Lower => "lower",
            _ => "false",
        }
    }
}

fn levels(options: &Options) -> CollatorOptions {
    let mut levels = CollatorOptions::default();
    levels.strength = Some(match options.sensitivity {
        Sensitivity::Base | Sensitivity::Case => Strength::Primary,
        Sensitivity::Accent => Strength::Secondary,
        Sensitivity::Variant => Strength::Tertiary,
    });
    levels.case_level = (options.sensitivity == Sensitivity::Case).then_some(CaseLevel::On);
    levels.alternate_handling = options
        .ignore_punctuation
        .map(|ignores| if ignores { AlternateHandling::Shifted } else { AlternateHandling::NonIgnorable });
    levels
}
