//! The responses that a scenario gives in place of a server.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::routes::JsonMembers;
use super::sequence::Answer;

/// The status that the Fetch standard gives a network error.
pub(crate) const NETWORK_ERROR: u16 = 0;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Response"))]
#[serde(deny_unknown_fields, expecting = "a response such as {\"status\": 200, \"body\": \"{}\"}")]
pub(crate) struct MockResponse {
    status: Option<u16>,
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "std::collections::BTreeMap<String, String>"))]
    headers: JsonMembers<String>,
    /// Text, or any other JSON, which is sent as it was written so that no number is rounded.
    #[cfg_attr(test, schemars(with = "Option<serde_json::Value>"))]
    body: Option<Box<RawValue>>,
    /// A body that comes in pieces, "interval" milliseconds apart.
    #[serde(default)]
    chunks: Vec<String>,
    #[serde(default)]
    pub interval: u32,
    /// If true, the connection fails.
    #[serde(default)]
    error: bool,
}

impl Answer for MockResponse {
    const EXAMPLE: &str = "a response such as {\"status\": 200, \"body\": \"{}\"}";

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
}

impl MockResponse {
    /// A field that has no effect, and why.
    pub fn unused_field(&self) -> Option<&'static str> {
        let has_answer = self.status.is_some() || self.body.is_some() || !self.chunks.is_empty();
        let failure = (self.error && has_answer).then_some("its status and body go unused, as \"error\" is true");
        failure.or((self.interval > 0 && self.chunks.is_empty()).then_some("its \"interval\" needs \"chunks\""))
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
        self.body.as_deref().map_or_else(|| self.chunks.clone(), |body| vec![text_of(body)])
    }
}

/// A string stands for itself, and any other value for its JSON.
pub(super) fn text_of(value: &RawValue) -> String {
    serde_json::from_str(value.get()).unwrap_or_else(|_| without_spaces(value.get()))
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
