//! The answers that a scenario gives in place of a server.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use url::Url;

/// The answers to one key, in the order of asking. The last one stands from then on.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Fixtures(Vec<Fixture>);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a response such as {\"status\": 200, \"body\": \"{}\"}")]
pub(crate) struct Fixture {
    status: Option<u16>,
    #[serde(default)]
    headers: BTreeMap<String, String>,
    /// Text, or any other JSON, which is then sent as JSON.
    #[serde(default)]
    body: Value,
    /// A body that comes in pieces, `interval` milliseconds apart.
    #[serde(default)]
    chunks: Vec<String>,
    #[serde(default)]
    pub interval: u32,
    /// The connection fails.
    #[serde(default)]
    error: bool,
}

impl TryFrom<Value> for Fixtures {
    type Error = String;

    fn try_from(written: Value) -> Result<Fixtures, String> {
        let list = if written.is_array() { written } else { Value::Array(vec![written]) };
        let fixtures: Vec<Fixture> = serde_json::from_value(list).map_err(|error| error.to_string())?;
        if fixtures.is_empty() {
            return Err("a list of responses is empty; give at least one".to_owned());
        }
        fixtures.iter().try_for_each(Fixture::check)?;
        Ok(Fixtures(fixtures))
    }
}

impl Fixtures {
    pub fn varies(&self) -> bool {
        self.0.len() > 1
    }

    pub fn nth(&self, index: usize) -> &Fixture {
        &self.0[index.min(self.0.len() - 1)]
    }
}

impl Fixture {
    fn check(&self) -> Result<(), String> {
        if let Some(status) = self.status.filter(|status| !(200..600).contains(status)) {
            return Err(format!("a response has status {status}; use one from 200 to 599, or \"error\": true"));
        }
        if !self.chunks.is_empty() && !self.body.is_null() {
            return Err("a response has both \"body\" and \"chunks\"; keep one".to_owned());
        }
        let is_token = |name: &str| {
            !name.is_empty()
                && name.chars().all(|each| each.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(each))
        };
        let is_line = |value: &str| !value.contains(['\0', '\r', '\n']);
        match self.headers.iter().find(|(name, value)| !is_token(name) || !is_line(value)) {
            Some((name, _)) => Err(format!("the header {name:?} needs a name without spaces and a value of one line")),
            None => Ok(()),
        }
    }

    /// 0 for a network error.
    pub fn status(&self) -> u16 {
        if self.error { 0 } else { self.status.unwrap_or(200) }
    }

    /// A browser shows each byte of a value as one character.
    pub fn headers(&self) -> Vec<(String, String)> {
        let as_bytes = |value: &str| value.bytes().map(char::from).collect();
        let mut headers: Vec<_> =
            self.headers.iter().map(|(name, value)| (name.to_lowercase(), as_bytes(value))).collect();
        if !headers.iter().any(|(name, _)| name == "content-type") {
            let is_text = self.body.is_null() || self.body.is_string();
            headers
                .push(("content-type".to_owned(), if is_text { "text/plain" } else { "application/json" }.to_owned()));
        }
        headers
    }

    pub fn chunks(&self) -> Vec<String> {
        match &self.body {
            Value::Null => self.chunks.clone(),
            Value::String(text) => vec![text.clone()],
            json => vec![json.to_string()],
        }
    }
}

/// A key is a URL or a path from the root, which may follow a method. One with no query stands for any query, and one
/// with no method for any method. The most exact key wins.
pub(crate) fn look_up<'a, T>(
    table: &'a BTreeMap<String, T>,
    origin: &Url,
    method: &str,
    url: &Url,
) -> Option<(&'a String, &'a T)> {
    let mut bare = url.clone();
    bare.set_query(None);
    let exactness = |key: &str| {
        let is_method = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_uppercase());
        let (only, address) = match key.split_once(' ') {
            Some((word, address)) if is_method(word) => (Some(word), address),
            _ => (None, key),
        };
        let address = origin.join(address).ok()?;
        let fits = only.is_none_or(|only| only.eq_ignore_ascii_case(method)) && (address == *url || address == bare);
        fits.then_some((address == *url, only.is_some()))
    };
    table.iter().filter_map(|entry| Some((exactness(entry.0)?, entry))).max_by_key(|found| found.0).map(|found| found.1)
}
