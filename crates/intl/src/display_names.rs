//! `Intl.DisplayNames`.

use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::corrections::correction;
use crate::dates::Calendar;
use crate::numbers::{Currency, CurrencyDisplay};
use crate::resources::lineage;
use crate::{Resources, Result, Tree, Width, archive, locales};

/// The former codes of countries that ICU still names, as it does their successors.
const FORMER_COUNTRIES: &str = "AN BU CS DD DY FX HV NH RH SU TP UK VD YD YU ZR";

choices! {
    NameType { Language, Region, Script, Currency, Calendar, DateTimeField }
    Fallback { Code, None }
    LanguageDisplay { Dialect, Standard }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    pub locale: String,
    pub style: Width,
    #[serde(rename = "type")]
    pub kind: NameType,
    pub fallback: Fallback,
    pub language_display: LanguageDisplay,
}

pub struct DisplayNames {
    options: Options,
    main: Resources,
    languages: Resources,
    regions: Resources,
    /// The names that `build/names.rs` adds to the bundles, by code.
    others: FxHashMap<&'static str, &'static str>,
}

impl DisplayNames {
    pub fn new(options: &Options) -> Result<Self> {
        let open = |tree| Resources::open(tree, &options.locale);
        let files = lineage(&options.locale).filter_map(|name| archive::file(&format!("names/{name}.txt")));
        let texts: Vec<_> = files.filter_map(|file| str::from_utf8(file).ok()).collect();
        Ok(Self {
            main: open(Tree::Main)?,
            languages: open(Tree::Language)?,
            regions: open(Tree::Region)?,
            others: texts.into_iter().rev().flat_map(str::lines).filter_map(|line| line.split_once(' ')).collect(),
            options: options.clone(),
        })
    }

    /// `code` is well formed for the type, and that of a language is canonical.
    pub fn of(&self, code: &str) -> Result<Option<String>> {
        let name = match self.options.kind {
            NameType::Language => return Ok(self.locale(code)),
            NameType::Region => self.region(code),
            NameType::Script => self.find(&self.languages, "Scripts", code),
            NameType::Currency => {
                let (upper, display) = (code.to_ascii_uppercase(), CurrencyDisplay::Name);
                Currency::new(&self.options.locale, &upper, display)?.symbol(display)
            }
            NameType::Calendar => self.find(&self.languages, "Types", &format!("calendar/{}", Calendar::key_of(code))),
            NameType::DateTimeField => {
                self.main.string(&format!("fields/{}{}/dn", field_key(code), self.options.style.suffix()))
            }
        };
        Ok(self.or_code(name, code))
    }

    fn or_code(&self, name: Option<String>, code: &str) -> Option<String> {
        name.or_else(|| (self.options.fallback == Fallback::Code).then(|| code.to_owned()))
    }

    fn find(&self, resources: &Resources, table: &str, key: &str) -> Option<String> {
        let string = |path: String| correction(&self.options.locale, &path).or_else(|| resources.string(&path));
        let short = string(format!("{table}%short/{key}")).filter(|_| self.options.style != Width::Long);
        short.or_else(|| string(format!("{table}/{key}")))
    }

    fn other(&self, code: &str) -> Option<String> {
        self.others.get(code).map(|&name| name.to_owned())
    }

    fn region(&self, code: &str) -> Option<String> {
        if FORMER_COUNTRIES.split(' ').any(|former| former == code) {
            let successor = locales::canonicalize(&format!("und-{code}"))?;
            return self.regions.string(&format!("Countries/{}", successor.strip_prefix("und-")?));
        }
        // The bundles lack the regions that have numbers, and have other names for a few countries than Node has.
        let is_in_bundles = match code {
            "FK" => false,
            "HK" | "MO" | "PS" => self.options.style != Width::Long,
            _ => !code.bytes().all(|byte| byte.is_ascii_digit()),
        };
        if is_in_bundles { self.find(&self.regions, "Countries", code) } else { self.other(code) }
    }

    fn language(&self, code: &str) -> Option<String> {
        self.find(&self.languages, "Languages", &code.replace('-', "_")).or_else(|| self.other(code))
    }

    /// A language, and in brackets the subtags that its name does not cover: `Chinese (Simplified, China)`.
    fn locale(&self, tag: &str) -> Option<String> {
        let mut subtags = tag.split('-').peekable();
        let language = subtags.next().map(|language| if language == "und" { "root" } else { language })?;
        let script = subtags.next_if(|it| it.len() == 4 && it.starts_with(char::is_uppercase));
        let region = subtags.next_if(|it| it.len() < 4);
        let variants = Vec::from_iter(subtags).join("_");

        let whole = Vec::from_iter([Some(language), script, region].into_iter().flatten()).join("-");
        let (name, script, region) = match self.language(&whole) {
            Some(dialect) if self.options.language_display == LanguageDisplay::Dialect => (dialect, None, None),
            _ => (self.or_code(self.language(language), language)?, script, region),
        };
        let details = [
            script.map(|it| self.or_code(self.find(&self.languages, "Scripts", it), it)),
            region.map(|it| self.or_code(self.region(it), it)),
            (!variants.is_empty()).then(|| self.or_code(self.other(&variants), &variants.to_ascii_uppercase())),
        ];
        self.qualify(name, details.into_iter().flatten().collect::<Option<_>>()?)
    }

    fn qualify(&self, name: String, details: Vec<String>) -> Option<String> {
        let pattern = |key| self.languages.string(&format!("localeDisplayPattern/{key}"));
        let (whole, separator) = (pattern("pattern")?, pattern("separator")?);
        let fill = |pattern: &str, first: &str, second: &str| pattern.replace("{0}", first).replace("{1}", second);
        let Some(details) = details.into_iter().reduce(|first, second| fill(&separator, &first, &second)) else {
            return Some(name);
        };
        let inner = match whole.contains('（') {
            true => details.replace('（', "［").replace('）', "］"),
            false => details.replace('(', "[").replace(')', "]"),
        };
        Some(fill(&whole, &name, &inner))
    }
}

fn field_key(code: &str) -> &str {
    match code {
        "weekOfYear" => "week",
        "dayPeriod" => "dayperiod",
        "timeZoneName" => "zone",
        _ => code,
    }
}
