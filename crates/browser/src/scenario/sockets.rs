//! What a scenario has the other end of a WebSocket say.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::responses::text_of;
use super::routes::{JsonMembers, glob};
use super::sequence::Answer;

/// The other end of one connection. A message is a string, or any other value, which is sent as JSON.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Socket"))]
#[serde(deny_unknown_fields)]
pub(crate) struct MockSocket {
    /// What it sends by itself, once the connection is open.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "Vec<serde_json::Value>"))]
    messages: Vec<Box<RawValue>>,
    /// The milliseconds before each of "messages", and before "close".
    #[serde(default)]
    pub interval: u32,
    /// What it sends in answer to a message of the page's. In a key, * stands for any text.
    #[serde(default)]
    #[cfg_attr(test, schemars(with = "std::collections::BTreeMap<String, Vec<serde_json::Value>>"))]
    replies: JsonMembers<Vec<Box<RawValue>>>,
    /// The code with which it closes after its "messages". With 1006, the connection breaks.
    pub close: Option<u16>,
    /// If true, the connection fails.
    #[serde(default)]
    pub error: bool,
}

impl Answer for MockSocket {
    const EXAMPLE: &str = "a socket such as {\"messages\": [\"hello\"], \"replies\": {\"ping\": [\"pong\"]}}";

    fn check(&self) -> Result<(), String> {
        match self.close.filter(|code| !(1000..5000).contains(code)) {
            Some(code) => Err(format!("a socket closes with the code {code}; use one from 1000 to 4999")),
            None => Ok(()),
        }
    }
}

impl MockSocket {
    pub fn messages(&self) -> Vec<String> {
        self.messages.iter().map(|message| text_of(message)).collect()
    }

    /// By the longest key that matches.
    pub fn replies_to(&self, message: &str) -> Vec<String> {
        let fitting = self.replies.0.iter().filter(|(key, _)| glob(key, 0).is_some_and(|key| key.is_match(message)));
        let best = fitting.max_by_key(|(key, _)| (key == message, key.len()));
        best.into_iter().flat_map(|(_, replies)| replies).map(|reply| text_of(reply)).collect()
    }
}
