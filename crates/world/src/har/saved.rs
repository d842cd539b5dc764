//! The members of a HAR file that are read. Writers leave out, or set to null, much that the format requires.

use std::fmt;

use serde::de::Visitor;
use serde::{Deserialize, Deserializer};

#[derive(Deserialize)]
struct File {
    log: Log,
}

#[derive(Deserialize)]
pub(super) struct Log {
    pub creator: Option<Pair>,
    pub entries: Vec<Entry>,
}

impl Log {
    pub fn parse(bytes: &[u8]) -> Result<Log, String> {
        let file = serde_json::from_str::<File>(&encoding_rs::UTF_8.decode(bytes).0);
        file.map(|file| file.log).map_err(|error| error.to_string())
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entry {
    #[serde(default)]
    pub started_date_time: LenientString,
    pub time: Option<f64>,
    pub request: Request,
    #[serde(default, deserialize_with = "or_default")]
    pub response: Response,
    /// Chromium's and Safari's word for an answer from the cache.
    #[serde(default, rename = "_fromCache")]
    pub from_cache: Option<serde_json::Value>,
    #[serde(default, rename = "_fetchType")]
    pub fetch_type: LenientString,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Request {
    pub method: String,
    pub url: LenientString,
    #[serde(default, deserialize_with = "or_default")]
    pub headers: Vec<Pair>,
    #[serde(default, deserialize_with = "or_default")]
    pub post_data: Content,
    pub body_size: Option<f64>,
    /// Written by everytick: the placeholders for credentials in the URL and the body.
    #[serde(default, rename = "_placeholders")]
    pub placeholders: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Response {
    /// Browsers write 0 or -1 for a request that failed.
    pub status: Option<i32>,
    pub status_text: LenientString,
    #[serde(deserialize_with = "or_default")]
    pub headers: Vec<Pair>,
    #[serde(deserialize_with = "or_default")]
    pub content: Content,
    #[serde(rename = "redirectURL")]
    pub redirect_url: LenientString,
    #[serde(rename = "_error")]
    pub error: LenientString,
    /// Playwright's name for `_error`.
    #[serde(rename = "_failureText")]
    pub failure_text: LenientString,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Pair {
    pub name: LenientString,
    pub value: LenientString,
    pub file_name: LenientString,
}

/// The body of an answer, or of a request.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Content {
    pub size: Option<f64>,
    pub mime_type: LenientString,
    pub text: Option<LenientString>,
    pub encoding: LenientString,
    /// Where Firefox leaves out the text, it says so here, in the user's language.
    pub comment: LenientString,
    #[serde(deserialize_with = "or_default")]
    pub params: Vec<Pair>,
    /// Playwright's: the name of a file beside the recording.
    #[serde(rename = "_file")]
    pub file: LenientString,
    /// Written by everytick: the body is still in its `Content-Encoding`.
    #[serde(rename = "_compressed")]
    pub is_compressed: bool,
}

fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(deserializer: D) -> Result<T, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

/// A string that may be null, or hold half of a surrogate pair as browsers' strings do.
#[derive(Default)]
pub(super) struct LenientString(pub String);

impl std::ops::Deref for LenientString {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<'de> Deserialize<'de> for LenientString {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<LenientString, D::Error> {
        deserializer.deserialize_option(LenientString::default())
    }
}

impl<'de> Visitor<'de> for LenientString {
    type Value = LenientString;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_none<E>(self) -> Result<LenientString, E> {
        Ok(self)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<LenientString, D::Error> {
        deserializer.deserialize_bytes(self)
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<LenientString, E> {
        Ok(LenientString(String::from_utf8_lossy(bytes).into_owned()))
    }
}
