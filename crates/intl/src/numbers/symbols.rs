//! A locale's digits and signs.

use super::{Options, Style};
use crate::corrections::correction;
use crate::{Resources, locales};

pub(super) struct Symbols {
    pub digits: [char; 10],
    pub decimal: String,
    pub group: String,
    pub minus: String,
    pub plus: String,
    pub approximately: String,
    pub percent: String,
    /// The type of the percent sign's part.
    pub percent_kind: &'static str,
    pub exponential: String,
    pub infinity: String,
    pub nan: String,
    pub currency: String,
}

/// What a numbering system lacks, it takes from the Latin one.
pub(super) fn number_element(resources: &Resources, options: &Options, path: &str) -> Option<String> {
    let find = |system: &str| resources.string(&format!("NumberElements/{system}/{path}"));
    find(&options.numbering_system).or_else(|| find("latn"))
}

impl Symbols {
    pub fn new(resources: &Resources, options: &Options) -> Self {
        let find = |name: &str| number_element(resources, options, &format!("symbols/{name}"));
        let symbol = |name: &str| find(name).expect("the root locale has every symbol");
        let monetary = |name: &str| find(name).filter(|_| options.style == Style::Currency);
        let group = monetary("currencyGroup").unwrap_or_else(|| symbol("group"));
        Self {
            digits: locales::digits(&options.numbering_system).or_else(|| locales::digits("latn")).expect("it has ten"),
            decimal: monetary("currencyDecimal").unwrap_or_else(|| symbol("decimal")),
            group: correction(&options.locale, &format!("group {group}")).unwrap_or(group),
            minus: symbol("minusSign"),
            plus: symbol("plusSign"),
            approximately: symbol("approximatelySign"),
            percent: symbol("percentSign"),
            percent_kind: if options.style == Style::Unit { "unit" } else { "percentSign" },
            exponential: symbol("exponential"),
            infinity: symbol("infinity"),
            nan: symbol("nan"),
            currency: String::new(),
        }
    }
}
