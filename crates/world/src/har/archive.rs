//! Answering from a HAR file.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use url::Url;

use super::as_sent;
use crate::http::{Head, Part, Request, is_hop_by_hop};

pub struct Archive(Vec<Exchange>);

struct Exchange {
    method: String,
    url: Url,
    sent: Vec<u8>,
    answer: Vec<Part>,
}

#[derive(Deserialize)]
struct File {
    log: Log,
}

#[derive(Deserialize)]
struct Log {
    entries: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    request: SavedRequest,
    response: SavedResponse,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SavedRequest {
    method: String,
    url: String,
    post_data: Option<Content>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct SavedResponse {
    /// Browsers write 0 or -1 for a request that failed.
    status: i32,
    status_text: String,
    headers: Vec<Header>,
    content: Content,
    #[serde(rename = "_error")]
    error: Option<String>,
}

#[derive(Deserialize)]
struct Header {
    name: String,
    value: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Content {
    text: Option<String>,
    encoding: Option<String>,
    /// The body is still in its `Content-Encoding`.
    #[serde(rename = "_compressed")]
    is_compressed: bool,
}

impl Archive {
    pub fn parse(bytes: &[u8]) -> Result<Archive, String> {
        let File { log } =
            serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0).map_err(|error| error.to_string())?;
        let mut exchanges = Vec::new();
        for Entry { request, response } in log.entries {
            // Browsers list `data:` URLs too.
            let Some(url) = as_sent(&request.url) else { continue };
            let bad_body = |error| format!("a body of {url} is not base64: {error}");
            let sent = request.post_data.unwrap_or_default().bytes().map_err(bad_body)?;
            let answer = response.parts(request.method == "HEAD").map_err(bad_body)?;
            exchanges.push(Exchange { method: request.method, url, sent, answer });
        }
        Ok(Archive(exchanges))
    }

    /// Whether anything was asked of the host and port of `url`.
    pub fn knows_origin_of(&self, url: &str) -> bool {
        as_sent(url).is_some_and(|url| self.0.iter().any(|exchange| exchange.url.origin() == url.origin()))
    }

    /// The entries with the method and the URL of `request`, in order: only those with its body, if there are any.
    pub fn matches(&self, request: &Request) -> Vec<usize> {
        let url = as_sent(&request.url);
        let is_alike = |exchange: &Exchange| exchange.method == request.method && Some(&exchange.url) == url.as_ref();
        let alike = (0..self.0.len()).filter(|&index| is_alike(&self.0[index]));
        let (same, others): (Vec<_>, _) = alike.partition(|&index| self.0[index].sent == request.body);
        if same.is_empty() { others } else { same }
    }

    pub fn answer(&self, entry: usize) -> Vec<Part> {
        self.0[entry].answer.clone()
    }
}

impl Content {
    fn bytes(self) -> Result<Vec<u8>, base64::DecodeError> {
        let text = self.text.unwrap_or_default();
        if self.encoding.as_deref() == Some("base64") { BASE64_STANDARD.decode(text) } else { Ok(text.into_bytes()) }
    }
}

impl SavedResponse {
    fn parts(self, is_head_only: bool) -> Result<Vec<Part>, base64::DecodeError> {
        let failure = |error: String| {
            Part::Failure(if error.starts_with("ECONNREFUSED") { "ECONNREFUSED" } else { "ECONNRESET" }, error)
        };
        let Some(status) = u16::try_from(self.status).ok().filter(|status| (200..1000).contains(status)) else {
            return Ok(vec![failure(self.error.unwrap_or_else(|| "the recorded request failed".to_owned()))]);
        };
        let (is_compressed, body) = (self.content.is_compressed, self.content.bytes()?);
        let mut headers = Vec::new();
        for Header { name, value } in self.headers {
            match name.to_ascii_lowercase().as_str() {
                "content-encoding" if !is_compressed => {}
                "content-length" if !is_head_only => headers.push((name, body.len().to_string())),
                lower if lower.starts_with(':') || is_hop_by_hop(lower) => {}
                // Firefox joins repeated headers with line breaks.
                _ => headers.extend(value.lines().map(|line| (name.clone(), line.to_owned()))),
            }
        }
        let head = Part::Head(Head { status, status_text: self.status_text, headers });
        let chunk = (!body.is_empty()).then_some(Part::Chunk(body));
        Ok([Some(head), chunk, Some(self.error.map_or(Part::End, failure))].into_iter().flatten().collect())
    }
}
