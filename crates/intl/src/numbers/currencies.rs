//! The symbols, names and digits of currencies.

use super::{CurrencyDisplay, Options};
use crate::corrections::correction;
use crate::{Resource, Resources, Result, Tree, Unsupported, supplemental};

/// Currencies that are in use, but newer than the list in the bundles.
const NEWER: [&str; 3] = ["SLE", "XCG", "ZWG"];

/// Currencies that the bundles leave out, and that some locale does not write as a plain code.
const WITH_UNKNOWN_SYMBOLS: &str = "ATS BEF BGM BGO CSK CYP DEM EEK ESP FIM FRF GRD IEP ILP ILR ITL LTL LUF LVL MRO MTP \
    PTE RHD RUR SDD SLE UAK UYW VEF XCG XEU ZWG";

/// The code for no currency at all. It is written as `¤`, except in these languages.
const NO_CURRENCY: (&str, &str) = ("XXX", "ca cs de fi hr id ja nb nl no ru sk th vi zh");

pub fn currency_digits(code: &str) -> i32 {
    let meta = supplemental("curr/supplementalData", "CurrencyMeta").and_then(|all| all.child(code));
    // Node's data gives the Serbian dinar its two digits.
    meta.filter(|_| code != "RSD").map_or(2, |meta| meta.integers()[0])
}

/// For `Intl.supportedValuesOf`.
pub fn currencies() -> Vec<&'static str> {
    let named = supplemental("curr/en", "Currencies").into_iter().flat_map(Resource::entries);
    let mut codes: Vec<_> = named.map(|(code, _)| code).chain(NEWER).collect();
    codes.sort_unstable();
    codes
}

/// Whether CLDR knows a currency that the bundles leave out. Its code is then no stand-in for its name.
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
    locale: &'code str,
    code: &'code str,
    is_generic: bool,
    resources: Resources,
}

/// How a locale writes amounts of one currency, where that differs from its other amounts.
pub(super) struct OwnFormat {
    pub pattern: String,
    pub decimal: String,
    pub group: String,
}

impl<'code> Currency<'code> {
    pub fn new(locale: &'code str, code: &'code str, display: CurrencyDisplay) -> Result<Self> {
        let has_unknown_symbol =
            display != CurrencyDisplay::Code && WITH_UNKNOWN_SYMBOLS.split(' ').any(|it| it == code);
        if has_unknown_symbol || display == CurrencyDisplay::Name && is_left_out(code) {
            let advice = "it has those of the currencies in common use. Use `currencyDisplay: 'code'`";
            return Err(Unsupported::new(format!("The symbol or name of the currency {code}"), advice));
        }
        let is_generic =
            code == NO_CURRENCY.0 && !NO_CURRENCY.1.split(' ').any(|it| locale.split('-').next() == Some(it));
        Ok(Self { locale, code, is_generic, resources: Resources::open(Tree::Currency, locale)? })
    }

    fn entry(&self, code: &str, index: usize) -> Option<Resource> {
        self.resources.get(&format!("Currencies/{code}"))?.items().nth(index)
    }

    pub fn symbol(&self, display: CurrencyDisplay) -> Option<String> {
        let narrow = || self.resources.string(&format!("Currencies%narrow/{}", self.code));
        let usual = || correction(self.locale, &format!("symbol {}", self.code)).or(self.entry(self.code, 0)?.string());
        match display {
            CurrencyDisplay::Code => None,
            _ if self.is_generic => Some("¤".to_owned()),
            CurrencyDisplay::Symbol => usual(),
            CurrencyDisplay::NarrowSymbol => narrow().or_else(usual),
            CurrencyDisplay::Name => self.entry(self.code, 1)?.string(),
        }
    }

    /// In ICU, a format that the country's own currency has applies to all other currencies too.
    pub(super) fn own_format(&self) -> Option<OwnFormat> {
        let of_country = || {
            let history =
                supplemental("curr/supplementalData", "CurrencyMap")?.child(self.locale.rsplit('-').next()?)?;
            self.entry(&history.items().next()?.child("id")?.string()?, 2)
        };
        let [pattern, decimal, group] = self.entry(self.code, 2).or_else(of_country)?.strings().try_into().ok()?;
        Some(OwnFormat { pattern, decimal, group })
    }

    /// The pattern with the currency's name, such as `{0} US dollars`.
    pub(super) fn name_pattern(&self, options: &Options, category: &str) -> String {
        let find =
            |table: &str| [category, "other"].iter().find_map(|it| self.resources.string(&format!("{table}/{it}")));
        let name = find(&format!("CurrencyPlurals/{}", self.code)).or_else(|| self.symbol(options.currency_display));
        let pattern = find("CurrencyUnitPatterns").expect("the root locale has one");
        pattern.replace("{1}", name.as_deref().unwrap_or(self.code))
    }
}
