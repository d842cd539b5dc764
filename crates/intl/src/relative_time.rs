//! `Intl.RelativeTimeFormat`.

use serde::Deserialize;

use crate::numbers::{self, NumberFormat};
use crate::{Parts, Resources, Result, Tree, Width};

choices! {
    Numeric { Always, Auto }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    pub locale: String,
    pub numbering_system: String,
    pub style: Width,
    pub numeric: Numeric,
}

pub struct RelativeTimeFormat {
    resources: Resources,
    numbers: NumberFormat,
    style: Width,
    numeric: Numeric,
}

impl RelativeTimeFormat {
    pub fn new(Options { locale, numbering_system, style, numeric }: &Options) -> Result<Self> {
        let (locale, numbering_system) = (locale.clone(), numbering_system.clone());
        let resources = Resources::open(Tree::Main, &locale)?;
        let numbers = NumberFormat::new(&numbers::Options { locale, numbering_system, ..Default::default() })?;
        Ok(Self { resources, numbers, style: *style, numeric: *numeric })
    }

    /// `unit` is singular, such as `day`.
    pub fn format_to_parts(&self, value: f64, unit: &str) -> Parts {
        let string = |path: &str| self.resources.string(&format!("fields/{unit}{}/{path}", self.style.suffix()));
        let mut parts = Parts::default();
        // ICU takes a value within half a hundredth of a whole number for that number.
        let hundredths = (value * 100.0).round();
        let may_be_a_word = self.numeric == Numeric::Auto && value.abs() < 2.1 && hundredths % 100.0 == 0.0;
        if let Some(word) = may_be_a_word.then(|| string(&format!("relative/{}", hundredths as i32 / 100))).flatten() {
            parts.push("literal", &word);
            return parts;
        }
        let direction = if value.is_sign_negative() { "past" } else { "future" };
        let of_category = |category| string(&format!("relativeTime/{direction}/{category}"));
        let pattern = of_category(self.numbers.category(value.abs().into())).or_else(|| of_category("other"));
        for (index, text) in pattern.unwrap_or_default().split("{0}").enumerate() {
            if index > 0 {
                parts.append(&self.numbers.format_to_parts(value.abs().into()));
            }
            parts.push("literal", text);
        }
        parts
    }
}
