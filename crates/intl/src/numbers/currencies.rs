//! The symbols, names and digits of currencies.

use super::{CurrencyDisplay, Options};
use crate::{Resource, Resources, Result, Tree, Unsupported, supplemental};

/// In use, but newer than the choice of currencies in the bundles.
const NEWER: [&str; 3] = ["SLE", "XCG", "ZWG"];

pub fn currency_digits(code: &str) -> i32 {
    let meta = supplemental("curr/supplementalData", "CurrencyMeta").and_then(|all| all.child(code));
    meta.map_or(2, |meta| meta.integers()[0])
}

/// For `Intl.supportedValuesOf`.
pub fn currencies() -> Vec<&'static str> {
    let named = supplemental("curr/en", "Currencies").into_iter().flat_map(Resource::entries);
    let mut codes: Vec<_> = named.map(|(code, _)| code).chain(NEWER).collect();
    codes.sort_unstable();
    codes
}

/// Whether CLDR knows a currency that the bundles leave out. Falling back to its code might then be wrong.
fn is_left_out(code: &str) -> bool {
    let lists = supplemental("supplementalData", "idValidity/currency").into_iter().flat_map(Resource::items);
    // `ARL~M` stands for `ARL` and `ARM`.
    let covers = |entry: String| match entry.split_once('~') {
        Some((first, last)) => first <= code && code <= [&first[..2], last].concat().as_str(),
        None => entry == code,
    };
    supplemental("curr/en", &format!("Currencies/{code}")).is_none() && lists.flat_map(Resource::strings).any(covers)
}

pub(crate) struct Currency<'code> {
    code: &'code str,
    resources: Resources,
}

/// How a locale writes amounts of one currency, where that differs from its other amounts.
pub(super) struct OwnFormat {
    pub pattern: String,
    pub decimal: String,
    pub group: String,
}

impl<'code> Currency<'code> {
    pub fn new(locale: &str, code: &'code str, display: CurrencyDisplay) -> Result<Self> {
        if display != CurrencyDisplay::Code && is_left_out(code) {
            let advice = "it has those of the currencies in common use. Use `currencyDisplay: 'code'`";
            return Err(Unsupported::new(format!("The symbol or name of the currency {code}"), advice));
        }
        Ok(Self { code, resources: Resources::open(Tree::Currency, locale)? })
    }

    fn entry(&self, index: usize) -> Option<Resource> {
        self.resources.get(&format!("Currencies/{}", self.code))?.items().nth(index)
    }

    pub fn symbol(&self, display: CurrencyDisplay) -> Option<String> {
        let narrow = || self.resources.string(&format!("Currencies%narrow/{}", self.code));
        match display {
            CurrencyDisplay::Code => None,
            CurrencyDisplay::Symbol => self.entry(0)?.string(),
            CurrencyDisplay::NarrowSymbol => narrow().or_else(|| self.entry(0)?.string()),
            CurrencyDisplay::Name => self.entry(1)?.string(),
        }
    }

    pub(super) fn own_format(&self) -> Option<OwnFormat> {
        let [pattern, decimal, group] = self.entry(2)?.strings().try_into().ok()?;
        Some(OwnFormat { pattern, decimal, group })
    }

    /// Such as `{0} US dollars`.
    pub(super) fn name_pattern(&self, options: &Options, category: &str) -> String {
        let find =
            |table: &str| [category, "other"].iter().find_map(|it| self.resources.string(&format!("{table}/{it}")));
        let name = find(&format!("CurrencyPlurals/{}", self.code)).or_else(|| self.symbol(options.currency_display));
        let pattern = find("CurrencyUnitPatterns").expect("the root locale has one");
        pattern.replace("{1}", name.as_deref().unwrap_or(self.code))
    }
}
