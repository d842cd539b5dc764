//! Keeping credentials out of a recording, so that it still replays.
//!
//! A value is a credential by its [name](names) or its [shape](shapes). It gets a [placeholder](secrets), which then
//! stands for it wherever else it turns up, also in earlier entries. So a replayed program that is handed a
//! placeholder, and sends it back, makes the very request that the file holds.

mod json;
mod markup;
mod names;
mod secrets;
mod shapes;
mod walk;

use std::collections::BTreeSet;

use names::Place;
use rustc_hash::FxHashMap;
use secrets::Key;
pub(super) use secrets::Secrets;
use walk::Walk;

use super::url_as_sent;
use super::writing::RecordedExchange;
use crate::http::{Headers, coding};

/// The headers that carry credentials, with their names in lower case.
pub(super) fn headers_with_credentials(headers: &Headers) -> Headers {
    let found = headers.iter().filter(|(name, value)| names::is_credential(Place::Header, "", name, value));
    found.map(|(name, value)| (name.to_ascii_lowercase(), value.clone())).collect()
}

#[derive(Default)]
pub(super) struct Redactor {
    secrets: Secrets,
    exchanges: Vec<RecordedExchange>,
    /// The exchanges that have a word with this key, so that a new secret is not looked for in all of them.
    index: FxHashMap<Key, Vec<u32>>,
}

impl Redactor {
    pub fn new(environment: &[(String, String)]) -> Redactor {
        let mut redactor = Redactor::default();
        // `PWD` and `SSH_AUTH_SOCK` hold paths.
        for (name, value) in environment.iter().filter(|(_, value)| !value.starts_with('/')) {
            if names::is_credential(Place::Body, "", name, value) {
                redactor.secrets.placeholder_for(value, None);
            }
        }
        redactor
    }

    /// Gives the redacted exchange. If an earlier one has changed too, gives all of them, and true.
    pub fn add(&mut self, exchange: RecordedExchange) -> (&[RecordedExchange], bool) {
        let (own, mut has_changed_earlier) = (self.exchanges.len(), false);
        self.exchanges.push(exchange);
        self.secrets.take_new();
        for key in self.redact(own, true).1 {
            let holders = self.index.entry(key).or_default();
            if holders.last() != Some(&(own as u32)) {
                holders.push(own as u32);
            }
        }
        let mut candidates = BTreeSet::new();
        for key in self.secrets.take_new() {
            candidates.insert(own);
            match key {
                Some(key) => candidates.extend(self.index.get(&key).into_iter().flatten().map(|&at| at as usize)),
                None => candidates.extend(0..=own),
            }
        }
        for candidate in candidates {
            has_changed_earlier |= self.redact(candidate, false).0 && candidate != own;
        }
        (&self.exchanges[if has_changed_earlier { 0 } else { own }..], has_changed_earlier)
    }

    pub fn names(&self) -> Vec<String> {
        self.secrets.names.iter().cloned().collect()
    }

    /// Gives whether anything has changed, and the keys of the words that are left.
    fn redact(&mut self, index: usize, is_new: bool) -> (bool, Vec<Key>) {
        let RecordedExchange { request, placeholders, head, body, withheld, failure, .. } = &mut self.exchanges[index];
        let mut walk = Walk::new(&mut self.secrets, is_new);
        let mut has_changed = replace_with(&mut request.url, |url| walk.url(&url_as_sent(url)?));
        has_changed |= walk.message_body(&mut request.headers, &mut request.body).unwrap_or_else(|_| {
            // A body that cannot be searched is left out. A replay then matches the request by its length.
            request.headers.retain(|(name, _)| !name.eq_ignore_ascii_case("content-length"));
            request.headers.push(("content-length".to_owned(), std::mem::take(&mut request.body).len().to_string()));
            true
        });
        placeholders.append(&mut walk.placeholders);
        placeholders.sort();
        placeholders.dedup();
        has_changed |= walk.headers(&mut request.headers);

        walk.is_in_answer = true;
        has_changed |= walk.message_body(&mut head.headers, body).unwrap_or_else(|_| {
            *withheld = std::mem::take(body).len();
            true
        });
        has_changed |= walk.headers(&mut head.headers);
        for text in failure.iter_mut().map(|failure| &mut failure.message).chain([&mut head.status_text]) {
            has_changed |= replace_with(text, |text| walk.text(text));
        }
        (has_changed, walk.keys)
    }
}

impl Walk<'_> {
    fn headers(&mut self, headers: &mut Headers) -> bool {
        headers.iter_mut().fold(false, |has_changed, (name, value)| {
            replace_with(value, |value| self.header(name, value)) | has_changed
        })
    }

    /// Fails if the body cannot be decoded.
    fn message_body(&mut self, headers: &mut Headers, body: &mut Vec<u8>) -> Result<bool, String> {
        let kind = crate::http::header(headers, "content-type").unwrap_or_default().to_ascii_lowercase();
        let declared = coding::declared(headers);
        let decoded = match declared.is_empty() {
            // Some clients and stores compress without saying so.
            true if body.starts_with(&[0x1f, 0x8b]) => coding::decode(&["gzip".to_owned()], body.clone()).ok(),
            true => None,
            false => Some(coding::decode(&declared, body.clone())?),
        };
        let (plain, codings) = decoded.as_ref().map_or((&body[..], &[][..]), |(plain, codings)| (plain, codings));
        let Some(redacted) = self.body(plain, &kind) else { return Ok(false) };
        *body = coding::encode(codings, redacted);
        // The old length would reveal a password's length.
        for (_, length) in headers.iter_mut().filter(|(name, _)| name.eq_ignore_ascii_case("content-length")) {
            *length = body.len().to_string();
        }
        Ok(true)
    }
}

impl Secrets {
    pub fn redact_url(&mut self, url: &url::Url) -> String {
        Walk::new(self, false).url(url).unwrap_or_else(|| url.to_string())
    }
}

/// Replaces `text` if `change` gives a new one, and says whether it did.
fn replace_with(text: &mut String, change: impl FnOnce(&str) -> Option<String>) -> bool {
    change(text).map(|changed| *text = changed).is_some()
}
