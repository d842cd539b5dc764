//! The responses that a scenario gives in place of a server.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::scenario::routes::JsonMembers;

/// The status that the Fetch standard gives a network error.
pub(crate) const NETWORK_ERROR: u16 = 0;

/// The responses for one key, in the order of the requests. The last one then repeats.
#[derive(Clone, Debug)]
pub(crate) struct MockResponses(Vec<MockResponse>);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a response such as {\"status\": 200, \"body\": \"{}\"}")]
pub(crate) struct MockResponse {
    status: Option<u16>,
    #[serde(default)]
    headers: JsonMembers<String>,
    /// Text, or any other JSON, which is sent as it was written so that no number is rounded.
    body: Option<Box<RawValue>>,
    /// A body that comes in pieces, `interval` milliseconds apart.
    #[serde(default)]
    chunks: Vec<String>,
    #[serde(default)]
    pub interval: u32,
    /// The connection fails.
    #[serde(default)]
    error: bool,
}

impl<'de> Deserialize<'de> for MockResponses {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<MockResponses, D::Error> {
        let responses = deserializer.deserialize_any(OneOrMore)?;
        if responses.is_empty() {
            return Err(Error::custom("a list of responses is empty; give at least one"));
        }
        responses.iter().try_for_each(MockResponse::check).map_err(Error::custom)?;
        Ok(MockResponses(responses))
    }
}

struct OneOrMore;

impl<'de> Visitor<'de> for OneOrMore {
    type Value = Vec<MockResponse>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a response such as {\"status\": 200, \"body\": \"{}\"}")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Vec<MockResponse>, A::Error> {
        Ok(vec![MockResponse::deserialize(MapAccessDeserializer::new(map))?])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec<MockResponse>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list))
    }
}

impl MockResponses {
    pub fn varies(&self) -> bool {
        self.0.len() > 1
    }

    /// A field that has no effect, and why.
    pub fn unused_field(&self) -> Option<&'static str> {
        self.0.iter().find_map(|each| {
            let has_answer = each.status.is_some() || each.body.is_some() || !each.chunks.is_empty();
            let failure = (each.error && has_answer).then_some("its status and body go unused, as \"error\" is true");
            failure.or((each.interval > 0 && each.chunks.is_empty()).then_some("its \"interval\" needs \"chunks\""))
        })
    }

    pub fn nth(&self, index: usize) -> &MockResponse {
        &self.0[index.min(self.0.len() - 1)]
    }
}

impl MockResponse {
    fn check(&self) -> Result<(), String> {
        if let Some(status) = self.status.filter(|status| !(200..600).contains(status)) {
            return Err(format!("a response has status {status}; use one from 200 to 599, or \"error\": true"));
        }
        if !self.chunks.is_empty() && self.body.is_some() {
            return Err("a response has both \"body\" and \"chunks\"; keep one".to_owned());
        }
        let is_token = |name: &str| !name.is_empty() && name.bytes().all(everytick_world::http::is_token);
        let is_line = |value: &str| !value.contains(['\0', '\r', '\n']);
        match self.headers.0.iter().find(|(name, value)| !is_token(name) || !is_line(value)) {
            Some((name, _)) => Err(format!("the header {name:?} needs a name without spaces and a value of one line")),
            None => Ok(()),
        }
    }

    pub fn status(&self) -> u16 {
        if self.error { NETWORK_ERROR } else { self.status.unwrap_or(200) }
    }

    /// A browser shows each byte of a value as one character.
    pub fn headers(&self) -> Vec<(String, String)> {
        let as_bytes = |value: &str| value.bytes().map(char::from).collect();
        let mut headers: Vec<_> =
            self.headers.0.iter().map(|(name, value)| (name.to_lowercase(), as_bytes(value))).collect();
        if !headers.iter().any(|(name, _)| name == "content-type") {
            let is_text = self.body.as_ref().is_none_or(|body| body.get().starts_with('"'));
            headers
                .push(("content-type".to_owned(), if is_text { "text/plain" } else { "application/json" }.to_owned()));
        }
        headers
    }

    pub fn chunks(&self) -> Vec<String> {
        let Some(json) = self.body.as_deref().map(RawValue::get) else { return self.chunks.clone() };
        vec![serde_json::from_str(json).unwrap_or_else(|_| without_spaces(json))]
    }
}

fn without_spaces(json: &str) -> String {
    let (mut is_quoted, mut is_escaped) = (false, false);
    let is_kept = |&character: &char| {
        is_quoted ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        is_quoted || !character.is_ascii_whitespace()
    };
    json.chars().filter(is_kept).collect()
}
