//! A request as the list of fields by which it is matched: those of its path, its query and its body. How a body was
//! written down is not among them: its compression, its multipart boundary, its escapes and the order of its names.

use std::collections::BTreeMap;

use memchr::memmem;
use serde_json::value::RawValue;
use url::Url;

use super::forms;
use crate::http::{Headers, coding};

/// Joins the parts of a nested name.
const SEPARATOR: &str = "\0";
/// What lies deeper in JSON is compared as text.
const DEEPEST: usize = 32;
/// The value of `--har-ignore` that stands for the whole body.
pub(super) const WHOLE_BODY: &str = "*";
/// Stands in an entry for any bytes: for a credential, or the content of a file that the browser has not saved.
const WILDCARD: &[u8] = b"\0any\0";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Source {
    Path,
    Query,
    Body,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Field {
    pub source: Source,
    name: String,
    /// In JSON the first byte tells a string from the rest.
    pub value: Vec<u8>,
}

impl Field {
    pub fn place(&self) -> (Source, &str) {
        (self.source, &self.name)
    }

    /// Its name as `--har-ignore` takes it.
    pub fn shown_name(&self) -> String {
        if self.name.is_empty() { WHOLE_BODY.to_owned() } else { self.name.replace(SEPARATOR, ".") }
    }

    /// Whether `wanted` names this field or one that holds it, at any depth.
    fn is_named(&self, wanted: &str) -> bool {
        match self.source {
            Source::Body if wanted == WHOLE_BODY => true,
            Source::Path => false,
            _ => format!(".{}.", self.shown_name()).contains(&format!(".{wanted}.")),
        }
    }

    /// Puts a wildcard for each placeholder. If there was one, gives the value as it was.
    pub fn replace_placeholders(&mut self, placeholders: &[String]) -> Option<Vec<u8>> {
        let find = |text: &[u8]| {
            let found = placeholders.iter().filter_map(|each| Some((memmem::find(text, each.as_bytes())?, each.len())));
            found.min_by_key(|&(at, length)| (at, std::cmp::Reverse(length)))
        };
        let (mut replaced, mut rest) = (Vec::new(), &self.value[..]);
        while let Some((at, length)) = find(rest) {
            replaced.extend([&rest[..at], WILDCARD].concat());
            rest = &rest[at + length..];
        }
        let replaced = (!replaced.is_empty()).then(|| [&replaced, rest].concat())?;
        Some(std::mem::replace(&mut self.value, replaced))
    }

    pub fn has_wildcard(&self) -> bool {
        memmem::find(&self.value, WILDCARD).is_some()
    }

    /// Whether `other` is this field with anything in the place of each wildcard.
    pub fn admits(&self, other: &Field) -> bool {
        if self.place() != other.place() {
            return false;
        }
        let Some(at) = memmem::find(&self.value, WILDCARD) else { return self.value == other.value };
        let Some(mut rest) = other.value.strip_prefix(&self.value[..at]) else { return false };
        let mut pattern = &self.value[at + WILDCARD.len()..];
        while let Some(at) = memmem::find(pattern, WILDCARD) {
            let Some(found) = memmem::find(rest, &pattern[..at]) else { return false };
            (rest, pattern) = (&rest[found + at..], &pattern[at + WILDCARD.len()..]);
        }
        rest.ends_with(pattern)
    }
}

#[derive(Default)]
pub(super) struct Fields(Vec<Field>);

impl Fields {
    pub fn of_url(url: &Url) -> Fields {
        let mut fields = Fields::default();
        for segment in url.path().split('/') {
            fields.push(Source::Path, "", forms::decode_escapes(segment).as_bytes());
        }
        fields.add_pairs(Source::Query, url.query().unwrap_or_default());
        fields
    }

    /// `lacks_files` says that an empty file may be one that was not saved.
    pub fn add_body(&mut self, body: &[u8], headers: &Headers, lacks_files: bool) {
        let codings = coding::declared(headers);
        let decoded = (!codings.is_empty()).then(|| coding::decode(&codings, body.to_vec()).ok()).flatten();
        let body = decoded.as_ref().map_or(body, |decoded| &decoded.0);
        if let Some(members) = forms::members(body) {
            for member in members {
                self.add_member(&member.name, member.file_name.as_deref(), &body[member.content], lacks_files);
            }
        } else if let Some(text) = str::from_utf8(body).ok().filter(|text| forms::is_urlencoded(text)) {
            self.add_pairs(Source::Body, text);
        } else if !body.is_empty() {
            self.add_value(Source::Body, "", body);
        }
    }

    pub fn add_member(&mut self, name: &str, file_name: Option<&str>, content: &[u8], lacks_files: bool) {
        if let Some(file_name) = file_name {
            self.push(Source::Body, &format!("{name}{SEPARATOR}filename"), file_name.as_bytes());
        }
        match content {
            b"" | b"(binary)" if lacks_files && file_name.is_some() => self.push(Source::Body, name, WILDCARD),
            _ if file_name.is_some() => self.push(Source::Body, name, content),
            _ => self.add_value(Source::Body, name, content),
        }
    }

    /// The fields that are not ignored, sorted by name. Those with one name keep their order.
    pub fn without(mut self, ignored: &[String]) -> Vec<Field> {
        self.0.retain(|field| !ignored.iter().any(|name| field.is_named(name)));
        self.0.sort_by(|first, second| first.place().cmp(&second.place()));
        self.0
    }

    fn add_pairs(&mut self, source: Source, text: &str) {
        for pair in text.split('&').filter(|pair| !pair.is_empty()) {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            self.add_value(source, &forms::decode(name), forms::decode(value).as_bytes());
        }
    }

    fn add_value(&mut self, source: Source, name: &str, value: &[u8]) {
        let json = value.strip_prefix("\u{feff}".as_bytes()).unwrap_or(value);
        let is_nested = matches!(json.trim_ascii_start(), [b'{' | b'[', ..]);
        match is_nested.then(|| serde_json::from_slice(json).ok()).flatten() {
            Some(json) => self.add_json(source, name, json, 0),
            None => self.push(source, name, value),
        }
    }

    /// Numbers stay as they were written, since parsing would make two long ones equal.
    fn add_json(&mut self, source: Source, name: &str, json: &RawValue, depth: usize) {
        let text = json.get();
        let members: Option<Vec<(String, &RawValue)>> = match text.as_bytes()[0] {
            b'{' if depth < DEEPEST => serde_json::from_str::<BTreeMap<_, _>>(text).ok().map(Vec::from_iter),
            b'[' if depth < DEEPEST => serde_json::from_str::<Vec<_>>(text)
                .ok()
                .map(|items| items.into_iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()),
            _ => None,
        };
        let Some(members) = members else {
            let string = serde_json::from_str::<String>(text).map(|string| format!("\"{string}"));
            return self.push(source, name, string.as_deref().unwrap_or(text).as_bytes());
        };
        self.push(source, name, &text.as_bytes()[..1]);
        for (key, member) in members {
            let name = if name.is_empty() { key } else { format!("{name}{SEPARATOR}{key}") };
            self.add_json(source, &name, member, depth + 1);
        }
    }

    fn push(&mut self, source: Source, name: &str, value: &[u8]) {
        self.0.push(Field { source, name: name.to_owned(), value: value.to_vec() });
    }
}
