//! How a scenario names an element. `js/scenario/locators.js` finds it.

use serde::{Deserialize, Deserializer, Serialize};
use serde_untagged::UntaggedEnumVisitor;

/// A CSS selector, or a description of the element as its user knows it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
pub(crate) enum Locator {
    Selector(String),
    Description(Box<Description>),
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Description {
    /// Its ARIA role, such as "button" or "listitem".
    role: Option<String>,
    /// Its accessible name. It goes with "role".
    name: Option<String>,
    /// The text of its label.
    label: Option<String>,
    /// Its own text.
    text: Option<String>,
    placeholder: Option<String>,
    alt: Option<String>,
    title: Option<String>,
    /// Its data-testid attribute.
    test_id: Option<String>,
    /// A CSS selector.
    css: Option<String>,
    /// Text that it or its descendants have.
    has_text: Option<String>,
    /// Texts must match whole, and in the same case.
    #[serde(default)]
    exact: bool,
    /// One of its ancestors.
    within: Option<Locator>,
    /// Which of the matches: 0 is the first, and -1 the last.
    nth: Option<i32>,
}

impl Locator {
    pub fn to_json(&self) -> String {
        serde_json::json!(self).to_string()
    }
}

impl Description {
    fn check(&self) -> Result<(), &'static str> {
        let Description { role, label, text, placeholder, alt, title, test_id, css, .. } = self;
        if self.name.is_some() && role.is_none() {
            Err("a \"name\" needs a \"role\", as in {\"role\": \"button\", \"name\": \"Save\"}")
        } else if [role, label, text, placeholder, alt, title, test_id, css].iter().all(|each| each.is_none()) {
            Err(
                "an element needs a \"role\", \"label\", \"text\", \"placeholder\", \"alt\", \"title\", \"testId\" or \"css\"",
            )
        } else {
            Ok(())
        }
    }
}

impl<'de> Deserialize<'de> for Locator {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Locator, D::Error> {
        let locator = UntaggedEnumVisitor::new()
            .expecting("a CSS selector, or an object such as {\"role\": \"button\", \"name\": \"Save\"}")
            .string(|selector| Ok(Locator::Selector(selector.to_owned())))
            .map(|map| map.deserialize().map(Locator::Description))
            .deserialize(deserializer)?;
        if let Locator::Description(description) = &locator {
            description.check().map_err(serde::de::Error::custom)?;
        }
        Ok(locator)
    }
}
