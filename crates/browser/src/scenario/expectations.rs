//! What a scenario says must hold. `js/scenario/expectations.js` checks it.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};
use serde_untagged::UntaggedEnumVisitor;

use super::locators::Locator;

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(
    deny_unknown_fields,
    rename_all = "camelCase",
    expecting = "an object such as {\"expect\": \"#n\", \"text\": \"2\"}"
)]
pub(crate) struct Expectation {
    /// The element that the other fields are about. With none of them, it must be visible.
    pub expect: Option<Locator>,
    /// The page's URL, or its path with the query and the fragment.
    pub expect_url: Option<String>,
    /// Its whole text, with white space collapsed. A list has the text of each element that matches.
    text: Option<Texts>,
    /// A part of its text.
    contains: Option<String>,
    /// A regular expression that its text matches.
    matches: Option<String>,
    /// The value of a field, to expect, fill in or select. A list is for a select with several choices.
    pub value: Option<Texts>,
    /// How many elements match.
    count: Option<u32>,
    /// If true, no element matches.
    absent: Option<bool>,
    /// If false, no element that matches is visible.
    visible: Option<bool>,
    checked: Option<bool>,
    enabled: Option<bool>,
    focused: Option<bool>,
    /// Attributes and their values. null is for one that it must not have.
    attributes: Option<BTreeMap<String, Option<String>>>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
pub(crate) enum Texts {
    One(String),
    Each(Vec<String>),
}

impl<'de> Deserialize<'de> for Texts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Texts, D::Error> {
        UntaggedEnumVisitor::new()
            .expecting("text in quotes, or a list of texts")
            .string(|text| Ok(Texts::One(text.to_owned())))
            .seq(|list| list.deserialize().map(Texts::Each))
            .deserialize(deserializer)
    }
}

impl Expectation {
    pub fn of_visibility(locator: Locator) -> Expectation {
        Expectation { expect: Some(locator), ..Expectation::default() }
    }

    /// Without the fields that were left out.
    fn fields(&self) -> serde_json::Map<String, serde_json::Value> {
        let serde_json::Value::Object(fields) = serde_json::json!(self) else { unreachable!("it is a struct") };
        fields.into_iter().filter(|(_, value)| !value.is_null()).collect()
    }

    /// Fails if a field would have no effect, since that would make it hold for no reason.
    pub fn check(&self) -> Result<(), String> {
        let is_stray = |name: &&String| self.expect.is_none() && *name != "expectUrl";
        match self.fields().keys().find(is_stray) {
            Some(name) => Err(format!("{name:?} needs \"expect\" beside it, with the element that it is about")),
            None => Ok(()),
        }
    }

    /// None if it expects nothing.
    pub fn to_json(&self) -> Option<String> {
        (self.expect.is_some() || self.expect_url.is_some()).then(|| serde_json::Value::from(self.fields()).to_string())
    }
}
