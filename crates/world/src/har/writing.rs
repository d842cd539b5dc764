//! One exchange as an entry of a HAR file.

use std::time::{Duration, UNIX_EPOCH};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::{text, url_as_sent};
use crate::http::{Failure, Head, Headers, Request, coding, header};

#[derive(Default)]
pub(super) struct RecordedExchange {
    /// Since 1970.
    pub started: Duration,
    pub took: Duration,
    pub request: Request,
    /// What stands for credentials in the request's URL and body.
    pub placeholders: Vec<String>,
    /// With status 0 if none came.
    pub head: Head,
    pub body: Vec<u8>,
    /// The size of a body that is left out because it cannot be searched for credentials.
    pub withheld: usize,
    pub failure: Option<Failure>,
}

impl RecordedExchange {
    pub fn to_entry(&self) -> String {
        let took = self.took.as_millis() as u64;
        let entry = json!({
            "startedDateTime": humantime::format_rfc3339_micros(UNIX_EPOCH + self.started).to_string(),
            "time": took,
            "request": self.request(),
            "response": self.response(),
            "cache": {},
            "timings": { "send": 0, "wait": took, "receive": 0 },
        });
        format!("{entry:#}")
    }

    fn request(&self) -> Value {
        let Request { method, url, headers, body } = &self.request;
        let url = url_as_sent(url);
        let mut saved = json!({
            "method": method,
            "url": url.as_ref().map(url::Url::as_str),
            "httpVersion": "HTTP/1.1",
            "cookies": [],
            "headers": pairs(headers.iter().cloned()),
            "queryString": pairs(url.iter().flat_map(|url| url.query_pairs().into_owned())),
            "headersSize": -1,
            "bodySize": body.len(),
        });
        if !body.is_empty() {
            saved["postData"] = content(body, headers);
        }
        if !self.placeholders.is_empty() {
            saved["_placeholders"] = self.placeholders.clone().into();
        }
        saved
    }

    fn response(&self) -> Value {
        let Head { status, status_text, headers } = &self.head;
        let mut content = content(&self.body, headers);
        if header(headers, "content-encoding").is_some() {
            content["_compressed"] = true.into();
        }
        if self.withheld > 0 {
            content["size"] = self.withheld.into();
            content["comment"] = format!("Left out: its coding is {}.", coding::declared(headers).join(", ")).into();
        }
        json!({
            "status": status,
            "statusText": status_text,
            "httpVersion": "HTTP/1.1",
            "cookies": [],
            "headers": pairs(headers.iter().cloned()),
            "content": content,
            "redirectURL": header(headers, "location").unwrap_or_default(),
            "headersSize": -1,
            "bodySize": self.body.len(),
            "_error": self.failure.as_ref().map(|Failure { code, message }| format!("{code}: {message}")),
        })
    }
}

fn pairs(pairs: impl Iterator<Item = (String, String)>) -> Value {
    pairs.map(|(name, value)| json!({ "name": name, "value": value })).collect()
}

fn content(body: &[u8], headers: &Headers) -> Value {
    let (size, kind) = (body.len(), header(headers, "content-type").unwrap_or_default());
    // Other readers take `text` for a translation from the body's own charset.
    let reads_alike =
        |text: &&str| text::charset_of(kind).is_none_or(|charset| charset.decode_without_bom_handling(body).0 == *text);
    match str::from_utf8(body).ok().filter(reads_alike) {
        Some(text) => json!({ "size": size, "mimeType": kind, "text": text }),
        None => json!({ "size": size, "mimeType": kind, "text": BASE64_STANDARD.encode(body), "encoding": "base64" }),
    }
}
