//! From the entries of a HAR file, as browsers and tools save them, to the exchanges that the program had.

use std::time::Duration;

use encoding_rs::WINDOWS_1252;
use jiff::Timestamp;
use rustc_hash::FxHashMap;
use url::Url;

use super::container::Container;
use super::fields::Fields;
use super::matching::BodyMatch;
use super::saved::{Content, Entry, Log, Pair, Response};
use super::{CREATOR, HUNG_UP, text, url_as_sent};
use crate::http::{Failure, Head, Headers, content_length, header, is_bodiless, is_hop_by_hop, is_token};

/// Firefox saves this many bytes of a body.
const FIREFOX_LIMIT: usize = 1 << 20;

/// Parts of the names that browsers give to failures, with Node's code for each. Any other is a reset.
const BROWSER_FAILURES: [(&str, &str); 12] = [
    ("CONNECTION_REFUSED", "ECONNREFUSED"),
    ("NAME_NOT_RESOLVED", "ENOTFOUND"),
    ("UNKNOWN_HOST", "ENOTFOUND"),
    ("TIMED_OUT", "ETIMEDOUT"),
    ("NET_TIMEOUT", "ETIMEDOUT"),
    ("ADDRESS_UNREACHABLE", "EHOSTUNREACH"),
    ("INTERNET_DISCONNECTED", "ENETUNREACH"),
    ("CERT_AUTHORITY_INVALID", "UNABLE_TO_VERIFY_LEAF_SIGNATURE"),
    ("CERT_DATE_INVALID", "CERT_HAS_EXPIRED"),
    ("CERT_COMMON_NAME_INVALID", "ERR_TLS_CERT_ALTNAME_INVALID"),
    ("net::ERR_ABORTED", HUNG_UP),
    ("NS_BINDING_ABORTED", HUNG_UP),
];

pub(super) struct Exchange {
    pub method: String,
    pub url: Url,
    pub headers: Headers,
    pub fields: Fields,
    pub placeholders: Vec<String>,
    pub body: BodyMatch,
    /// An error says why the reply cannot be replayed.
    pub reply: Result<SavedReply, String>,
    /// For a 304 that the browser has hidden from the page, and that a conditional request still gets.
    pub not_modified: Option<Head>,
}

#[derive(Clone)]
pub(super) struct SavedReply {
    pub head: Option<Head>,
    pub body: Vec<u8>,
    pub failure: Option<Failure>,
    pub took: Duration,
}

struct EntryReader<'a> {
    container: Container<'a>,
    /// Unlike a browser, everytick saves bytes as they came, and has no cache.
    is_by_everytick: bool,
    exchanges: Vec<Exchange>,
    /// The last whole answer to a GET of each URL.
    cache: FxHashMap<Url, usize>,
}

/// The exchanges, in the order of their requests.
pub(super) fn read(log: Log, container: Container<'_>) -> Result<Vec<Exchange>, String> {
    let is_by_everytick = log.creator.is_some_and(|creator| &*creator.name == CREATOR);
    let mut reader = EntryReader { container, is_by_everytick, exchanges: Vec::new(), cache: FxHashMap::default() };
    // An entry with no date stays behind the one before it.
    let dated = log.entries.into_iter().scan(Timestamp::MIN, |last, entry| {
        *last = entry.started_date_time.parse().unwrap_or(*last);
        Some((*last, entry))
    });
    let mut entries: Vec<_> = dated.collect();
    entries.sort_by_key(|(started, _)| *started);
    entries.into_iter().try_for_each(|(_, entry)| reader.add(entry))?;
    Ok(reader.exchanges)
}

impl EntryReader<'_> {
    fn add(&mut self, entry: Entry) -> Result<(), String> {
        // Browsers list `data:` and `ws:` URLs too.
        let Some(url) = url_as_sent(&entry.request.url) else { return Ok(()) };
        let bad_body =
            |error| format!("a body of {}{} is not base64: {error}", url.origin().ascii_serialization(), url.path());
        let (request, headers) = (&entry.request, headers_of(&entry.request.headers));
        let mut fields = Fields::of_url(&url);
        let body = self.bytes(&request.post_data, None).map_err(bad_body)?.unwrap_or_default();
        fields.add_body(&body, &headers, !self.is_by_everytick);
        let params = if body.is_empty() { &request.post_data.params[..] } else { &[] };
        for Pair { name, value, file_name } in params {
            fields.add_member(name, Some(&**file_name).filter(|name| !name.is_empty()), value.as_bytes(), true);
        }
        let size = content_length(&headers).or(request.body_size.map(|size| size as usize)).filter(|&size| size > 0);
        let is_multipart = header(&headers, "content-type").is_some_and(|kind| kind.starts_with("multipart/"));
        let body_match = match size.filter(|_| body.is_empty() && params.is_empty()) {
            None => BodyMatch::Saved,
            Some(_) if is_multipart => BodyMatch::Nothing,
            Some(size) => BodyMatch::Length(size),
        };
        let mut placeholders = request.placeholders.clone();
        placeholders.retain(|placeholder| !placeholder.is_empty());

        let head = self.head(&entry.response);
        let not_modified = head.clone().filter(|head| head.status == 304 && !self.is_by_everytick);
        let kind = head.as_ref().and_then(|head| header(&head.headers, "content-type"));
        let body = self.bytes(&entry.response.content, Some(kind.unwrap_or_default())).map_err(bad_body)?;
        let reply = self.reply(&entry, &url, head, body);
        let is_whole =
            |reply: &SavedReply| reply.failure.is_none() && reply.head.as_ref().is_some_and(|head| head.status == 200);
        if request.method == "GET" && reply.as_ref().is_ok_and(is_whole) {
            self.cache.insert(url.clone(), self.exchanges.len());
        }
        let method = entry.request.method;
        self.exchanges.push(Exchange {
            method,
            url,
            headers,
            fields,
            placeholders,
            body: body_match,
            reply,
            not_modified,
        });
        Ok(())
    }

    /// The inner error says why an attached file is not there. `kind` is the type of an answer.
    fn bytes(&mut self, content: &Content, kind: Option<&str>) -> Result<Result<Vec<u8>, String>, String> {
        let text = content.text.as_deref().unwrap_or_default().as_bytes();
        let bytes = if !content.file.is_empty() {
            self.container.read(&content.file)
        } else if &*content.encoding == "base64" {
            let decoded = data_url::forgiving_base64::decode_to_vec(text);
            return decoded.map(Ok).map_err(|error| error.to_string());
        } else {
            Ok(text.to_vec())
        };
        let Some(kind) = kind.filter(|_| !self.is_by_everytick) else { return Ok(bytes) };
        Ok(bytes.map(|bytes| str::from_utf8(&bytes).ok().and_then(|text| as_received(text, kind)).unwrap_or(bytes)))
    }

    /// None if the request got no response.
    fn head(&self, response: &Response) -> Option<Head> {
        let status = response.status?.try_into().ok().filter(|status| (200..1000).contains(status))?;
        let mut headers = headers_of(&response.headers);
        headers.retain(|(name, _)| response.content.is_compressed || !name.eq_ignore_ascii_case("content-encoding"));
        // An answer from the cache is saved without most of its headers.
        let kind = Some(&*response.content.mime_type).filter(|kind| kind.contains('/'));
        let location = Some(&*response.redirect_url).filter(|url| !url.is_empty() && is_redirect(status));
        for (name, value) in [("content-type", kind), ("location", location)] {
            let missing = value.filter(|_| header(&headers, name).is_none());
            headers.extend(missing.map(|value| (name.to_owned(), one_line(value))));
        }
        Some(Head { status, status_text: one_line(&response.status_text), headers })
    }

    fn reply(
        &self,
        entry: &Entry,
        url: &Url,
        head: Option<Head>,
        body: Result<Vec<u8>, String>,
    ) -> Result<SavedReply, String> {
        let took = Duration::from_millis(entry.time.unwrap_or_default() as u32 as u64);
        let mut failure = failure_of(&entry.response);
        let Some(mut head) = head else {
            let failure = failure.or_else(|| Some(Failure::new("ECONNRESET", "the recorded request failed")));
            return Ok(SavedReply { head: None, body: Vec::new(), failure, took });
        };
        let is_revalidated = head.status == 304 && !self.is_by_everytick;
        if is_revalidated {
            (head.status, head.status_text) = (200, if head.status_text.is_empty() { "" } else { "OK" }.to_owned());
        }
        // Chromium also reports an abort for a response that the page read through a stream, or did not read.
        failure.take_if(|failure| failure.code == HUNG_UP && !self.is_by_everytick);
        if is_bodiless(&entry.request.method, head.status) {
            return Ok(SavedReply { head: Some(head), body: Vec::new(), failure: None, took });
        }
        let (mut body, stated_length) = (body?, content_length(&head.headers));
        let Content { size, text, file, comment, .. } = &entry.response.content;
        let size = size.unwrap_or_default();
        let should_have_body = size > 0.0
            || text.is_none() && (size < 0.0 || !comment.is_empty())
            || stated_length > Some(0) && !self.is_by_everytick
            || is_revalidated;
        let is_missing = body.is_empty()
            && file.is_empty()
            && should_have_body
            && failure.is_none()
            && (self.is_by_everytick || !is_redirect(head.status));
        if is_missing {
            let is_cached = is_revalidated || entry.from_cache.is_some() || entry.fetch_type.ends_with("Cache");
            let earlier =
                self.cache.get(url).filter(|_| is_cached).and_then(|&at| self.exchanges[at].reply.as_ref().ok());
            let earlier = earlier.ok_or("the body of its answer was not saved")?;
            let older = earlier.head.iter().flat_map(|head| &head.headers);
            let older: Headers = older.filter(|(name, _)| header(&head.headers, name).is_none()).cloned().collect();
            head.headers.extend(older);
            body.clone_from(&earlier.body);
        } else if body.len().abs_diff(FIREFOX_LIMIT) < 4 && size > body.len() as f64 {
            return Err("only the first MiB of its answer was saved, as Firefox does unless \
                        devtools.netmonitor.responseBodyLimit is 0"
                .to_owned());
        }
        // `Content-Length` must match the decoded body. After a failure it must not, or the failure would be hidden.
        let is_length = |name: &str| name.eq_ignore_ascii_case("content-length");
        if failure.is_none() {
            for (_, length) in head.headers.iter_mut().filter(|(name, _)| is_length(name)) {
                *length = body.len().to_string();
            }
        } else if stated_length <= Some(body.len()) {
            head.headers.retain(|(name, _)| !is_length(name));
        }
        Ok(SavedReply { head: Some(head), body, failure, took })
    }
}

fn is_redirect(status: u16) -> bool {
    matches!(status, 301..=303 | 307 | 308)
}

/// Browsers save a text as UTF-8, whatever it came as. None if these are the bytes that came.
fn as_received(text: &str, kind: &str) -> Option<Vec<u8>> {
    if let Some(charset) = text::charset_of(kind) {
        return text::encode(text, charset);
    }
    // Chromium reads plain text that names no charset as windows-1252, even when it is UTF-8.
    let is_plain =
        kind.starts_with("text/") && !["html", "xml", "script", "json"].iter().any(|word| kind.contains(word));
    is_plain.then(|| text::encode(text, WINDOWS_1252)).flatten().filter(|bytes| str::from_utf8(bytes).is_ok())
}

fn failure_of(response: &Response) -> Option<Failure> {
    let error = [&response.error, &response.failure_text].into_iter().find(|error| !error.is_empty())?;
    let is_code = |code: &&str| code.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_'));
    if let Some((code, message)) = error.split_once(": ").filter(|(code, _)| is_code(code)) {
        return Some(Failure::new(code, message));
    }
    let known = BROWSER_FAILURES.iter().find(|(name, _)| error.contains(name));
    Some(Failure::new(known.map_or("ECONNRESET", |known| known.1), &**error))
}

/// The saved headers, without hop-by-hop ones and the pseudo-headers of HTTP/2.
fn headers_of(saved: &[Pair]) -> Headers {
    let is_kept = |name: &str| !name.is_empty() && name.bytes().all(is_token) && !is_hop_by_hop(name);
    let kept = saved.iter().filter(|field| is_kept(&field.name));
    // Firefox joins repeated headers with line breaks.
    kept.flat_map(|field| field.value.split('\n').map(|line| (field.name.to_owned(), one_line(line)))).collect()
}

/// A header value with one character for each byte. Browsers save a value that is UTF-8 decoded.
fn one_line(text: &str) -> String {
    let is_bytes = text.chars().all(|each| each <= '\u{ff}');
    let text = if is_bytes { text.into() } else { encoding_rs::mem::decode_latin1(text.as_bytes()) };
    text.replace(|each: char| each.is_ascii_control() && each != '\t', "")
}
