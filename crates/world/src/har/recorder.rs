//! Writing a HAR file. It is whole after every entry, so a run that is killed loses nothing.

#![expect(clippy::disallowed_types, reason = "a recording goes to the real disk")]

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, UNIX_EPOCH};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::as_sent;
use crate::http::{Head, Headers, Part, Request};

const ENDING: &str = "\n]}}\n";
/// A header whose name holds one of these is taken for a credential.
const CREDENTIAL_WORDS: [&str; 9] =
    ["auth", "cookie", "credential", "key", "password", "secret", "session", "signature", "token"];

pub struct Recorder {
    /// With what must come before the next entry.
    file: Mutex<(File, &'static str)>,
    keeps_credentials: bool,
}

impl Recorder {
    pub fn create(path: &Path, keeps_credentials: bool) -> io::Result<Recorder> {
        let mut file = File::create(path)?;
        let creator = json!({ "name": "everytick", "version": env!("CARGO_PKG_VERSION") });
        write!(file, r#"{{"log": {{"version": "1.2", "creator": {creator}, "entries": [{ENDING}"#)?;
        Ok(Recorder { file: Mutex::new((file, "\n")), keeps_credentials })
    }

    /// `started` is in milliseconds since 1970, and `took` in milliseconds.
    pub fn add(&self, request: &Request, answer: &[Part], started: i64, took: i64) -> io::Result<()> {
        let entry = json!({
            "startedDateTime": humantime::format_rfc3339_millis(UNIX_EPOCH + Duration::from_millis(started as u64)).to_string(),
            "time": took,
            "request": self.request(request),
            "response": self.response(answer),
            "cache": {},
            "timings": { "send": 0, "wait": took, "receive": 0 },
        });
        let (file, separator) = &mut *self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::End(-(ENDING.len() as i64)))?;
        file.write_all(format!("{}{entry:#}{ENDING}", std::mem::replace(separator, ",\n")).as_bytes())
    }

    fn request(&self, request: &Request) -> Value {
        let url = as_sent(&request.url);
        let query =
            url.iter().flat_map(|url| url.query_pairs()).map(|(name, value)| json!({ "name": name, "value": value }));
        let mut saved = json!({
            "method": request.method,
            "url": url.as_ref().map(url::Url::as_str),
            "httpVersion": "HTTP/1.1",
            "cookies": [],
            "headers": self.headers(&request.headers),
            "queryString": query.collect::<Value>(),
            "headersSize": -1,
            "bodySize": request.body.len(),
        });
        if !request.body.is_empty() {
            saved["postData"] = content(&request.body, &request.headers);
        }
        saved
    }

    fn response(&self, answer: &[Part]) -> Value {
        let (mut head, mut body, mut error) = (&Head::default(), Vec::new(), None);
        for part in answer {
            match part {
                Part::Head(given) => head = given,
                Part::Chunk(bytes) => body.extend_from_slice(bytes),
                Part::Failure(code, message) => error = Some(format!("{code}: {message}")),
                Part::End => {}
            }
        }
        let mut content = content(&body, &head.headers);
        if header(&head.headers, "content-encoding").is_some() {
            content["_compressed"] = true.into();
        }
        json!({
            "status": head.status,
            "statusText": head.status_text,
            "httpVersion": "HTTP/1.1",
            "cookies": [],
            "headers": self.headers(&head.headers),
            "content": content,
            "redirectURL": header(&head.headers, "location").unwrap_or_default(),
            "headersSize": -1,
            "bodySize": body.len(),
            "_error": error,
        })
    }

    fn headers(&self, headers: &Headers) -> Value {
        let is_credential = |name: &str| CREDENTIAL_WORDS.iter().any(|word| name.to_ascii_lowercase().contains(word));
        let kept = headers.iter().filter(|(name, _)| self.keeps_credentials || !is_credential(name));
        kept.map(|(name, value)| json!({ "name": name, "value": value })).collect()
    }
}

fn header<'a>(headers: &'a Headers, wanted: &str) -> Option<&'a str> {
    headers.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value.as_str())
}

fn content(body: &[u8], headers: &Headers) -> Value {
    let (size, kind) = (body.len(), header(headers, "content-type").unwrap_or_default());
    match str::from_utf8(body) {
        Ok(text) => json!({ "size": size, "mimeType": kind, "text": text }),
        Err(_) => json!({ "size": size, "mimeType": kind, "text": BASE64_STANDARD.encode(body), "encoding": "base64" }),
    }
}
