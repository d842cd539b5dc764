//! The canonical, the longest and the shortest form of a language tag.

use icu_locale::extensions::{transform, unicode};
use icu_locale::subtags::{Variants, language, variant};
use icu_locale::{LanguageIdentifier, Locale, LocaleCanonicalizer, LocaleExpander};

use crate::{Resource, supplemental};

/// A language for private use, which no alias or likely subtag mentions.
const UNKNOWN_LANGUAGE: &str = "qaa";

/// <https://tc39.es/ecma402/#sec-canonicalizeunicodelocaleid>. None if the tag is not well formed.
pub fn canonicalize(tag: &str) -> Option<String> {
    rewrite(tag, |locale| {
        LocaleCanonicalizer::new_extended().canonicalize(locale);
        if locale.id.variants[..] == [variant!("posix")] {
            locale.id.variants = Variants::new();
            locale.extensions.unicode.keywords.set(unicode::key!("va"), unicode::value!("posix"));
        }
        for (key, value) in locale.extensions.unicode.keywords.clone().iter() {
            if let Some(value) = preferred_value(key.as_str(), &value.to_string()).and_then(|it| it.parse().ok()) {
                locale.extensions.unicode.keywords.set(*key, value);
            }
        }
        let key = transform::key!("m0");
        if locale.extensions.transform.fields.get(&key).is_some_and(|value| value.to_string() == "names") {
            locale.extensions.transform.fields.set(key, "prprname".parse().expect("it is a subtag"));
        }
    })
}

pub fn maximize(tag: &str) -> Option<String> {
    rewrite(tag, |locale| add_likely_subtags(&mut locale.id))
}

pub fn minimize(tag: &str) -> Option<String> {
    rewrite(tag, |locale| {
        add_likely_subtags(&mut locale.id);
        LocaleExpander::new_extended().minimize(&mut locale.id);
    })
}

/// ICU4X leaves the language unknown where ICU has English.
fn add_likely_subtags(id: &mut LanguageIdentifier) {
    id.script.take_if(|script| script.as_str() == "Zzzz");
    id.region.take_if(|region| region.as_str() == "ZZ");
    LocaleExpander::new_extended().maximize(id);
    if id.language.is_unknown() {
        id.language = language!("en");
        LocaleExpander::new_extended().maximize(id);
    }
}

/// Replaces subtags and Unicode extension keys, as `new Intl.Locale` does. None if a value is not well formed.
pub fn with_options(
    tag: &str,
    [language, script, region]: [Option<&str>; 3],
    keywords: &[(String, String)],
) -> Option<String> {
    let rest = &tag[tag.find('-').unwrap_or(tag.len())..];
    let tag = language.map_or_else(|| tag.to_owned(), |language| [language, rest].concat());
    let (script, region) = (script.map(str::parse).transpose().ok()?, region.map(str::parse).transpose().ok()?);
    let parse = |(key, value): &(String, String)| Some((key.parse().ok()?, value.parse().ok()?));
    let keywords: Vec<_> = keywords.iter().map(parse).collect::<Option<_>>()?;
    canonicalize(&rewrite(&tag, |locale| {
        (locale.id.script, locale.id.region) = (script.or(locale.id.script), region.or(locale.id.region));
        for (key, value) in keywords {
            locale.extensions.unicode.keywords.set(key, value);
        }
    })?)
}

/// ICU4X does not parse languages of five to eight letters, such as the `default` that many programs pass.
fn rewrite(tag: &str, change: impl FnOnce(&mut Locale)) -> Option<String> {
    let (language, rest) = tag.split_at(tag.find('-').unwrap_or(tag.len()));
    let is_long = (5..=8).contains(&language.len()) && language.bytes().all(|byte| byte.is_ascii_alphabetic());
    let mut locale = Locale::try_from_str(&[if is_long { UNKNOWN_LANGUAGE } else { language }, rest].concat()).ok()?;
    change(&mut locale);
    let text = locale.to_string();
    Some(if is_long { text.replacen(UNKNOWN_LANGUAGE, &language.to_ascii_lowercase(), 1) } else { text })
}

/// What replaces an old value of a Unicode extension key.
fn preferred_value(key: &str, value: &str) -> Option<String> {
    if value == "yes" && matches!(key, "kb" | "kc" | "kh" | "kk" | "kn") {
        return Some("true".to_owned());
    }
    let (bundle, old_key) = match key {
        "ca" => ("keyTypeData", "calendar"),
        "ks" => ("keyTypeData", "colstrength"),
        "ms" => ("keyTypeData", "measure"),
        "tz" => ("timezoneTypes", "timezone"),
        _ => return None,
    };
    let find = |table: &str, key: &str, value: &str| {
        let mut entries = supplemental(bundle, &format!("{table}/{key}"))?.entries();
        Resource::string(entries.find(|(name, _)| name.eq_ignore_ascii_case(value))?.1).filter(|it| !it.is_empty())
    };
    let old_value = find("typeAlias", old_key, value).map_or_else(|| value.to_owned(), |it| it.replace('/', ":"));
    find("bcpTypeAlias", key, value).or_else(|| find("typeMap", old_key, &old_value))
}
