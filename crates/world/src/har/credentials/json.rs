//! The named values of JSON. It need not be valid or alone: it may be cut short, come in lines or events, or stand in
//! a page. Nothing is parsed into numbers or objects, so what is not replaced keeps its bytes.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::names::{self, Place};
use super::walk::{Edits, Walk, apply};

/// <https://www.rfc-editor.org/rfc/rfc7518#section-6>
const PRIVATE_KEY_MEMBERS: [&str; 7] = ["d", "k", "p", "q", "dp", "dq", "qi"];

/// An object or an array that is open.
#[derive(Default)]
struct OpenValue<'a> {
    is_array: bool,
    /// The name of the object that holds the current member. An array's items take the array's name and parent.
    parent: Cow<'a, str>,
    name: Cow<'a, str>,
    /// The strings and numbers in it, with their names. What one means may depend on a later one.
    members: Vec<(Cow<'a, str>, Range<usize>)>,
    /// Those in its array `params` or `args`.
    arguments: Vec<Range<usize>>,
}

impl Walk<'_> {
    pub(super) fn json(&mut self, text: &str) -> Option<String> {
        memchr::memchr(b'"', text.as_bytes())?;
        let (bytes, mut edits) = (text.as_bytes(), FxHashMap::default());
        let (mut current, mut outer) = (OpenValue::default(), Vec::new());
        let (mut at, mut previous) = (0, b',');
        while let Some(&byte) = bytes.get(at) {
            let mut end = at + 1;
            match byte {
                b'{' | b'[' => {
                    let (parent, name) = match byte {
                        b'[' => (current.parent.clone(), current.name.clone()),
                        _ => (current.name.clone(), Cow::default()),
                    };
                    outer.push(std::mem::replace(
                        &mut current,
                        OpenValue { is_array: byte == b'[', parent, name, ..OpenValue::default() },
                    ));
                }
                b'}' | b']' => {
                    let closed = std::mem::replace(&mut current, outer.pop().unwrap_or_default());
                    edits.extend(self.close(text, closed, &mut current));
                }
                b',' if !current.is_array => current.name = Cow::default(),
                b'"' => {
                    end = end_of_string(bytes, at);
                    let is_key = b"{,".contains(&previous) && bytes[end..].trim_ascii_start().starts_with(b":");
                    if is_key {
                        current.name = decode(&text[at..end]);
                        // A longer name is no credential's, and every item within would copy it.
                        current.name = Some(current.name).filter(|name| name.len() <= 256).unwrap_or_default();
                    } else {
                        edits.extend(self.member(text, at..end, &mut current));
                    }
                }
                b'0'..=b'9' if b":[,".contains(&previous) && !current.name.is_empty() => {
                    end = at + bytes[at..].iter().take_while(|byte| b"0123456789.eE+-".contains(byte)).count();
                    if bytes[at..end].iter().all(u8::is_ascii_digit) {
                        edits.extend(self.member(text, at..end, &mut current));
                    }
                }
                _ => {}
            }
            previous = if byte.is_ascii_whitespace() { previous } else { byte };
            at = end;
        }
        while let Some(next) = outer.pop() {
            let closed = std::mem::replace(&mut current, next);
            edits.extend(self.close(text, closed, &mut current));
        }
        edits.extend(self.close(text, current, &mut OpenValue::default()));
        apply(text, edits.into_iter().collect())
    }

    /// `callback({ … });` is a script, but its argument is data.
    pub(super) fn jsonp(&mut self, text: &str) -> Option<String> {
        let (callback, rest) = text.split_once('(')?;
        let argument = rest.trim_end().trim_end_matches(';').strip_suffix(')')?;
        serde_json::from_str::<serde::de::IgnoredAny>(argument).ok()?;
        Some(format!("{callback}({}{}", self.field(Place::Body, "", "", argument)?, &rest[argument.len()..]))
    }

    fn member<'a>(
        &mut self,
        text: &'a str,
        range: Range<usize>,
        current: &mut OpenValue<'a>,
    ) -> Option<(Range<usize>, String)> {
        current.members.push((current.name.clone(), range.clone()));
        // A GraphQL query writes `password: "…"`. In an answer that would be a script's code.
        let before =
            text[..range.start].trim_end().strip_suffix(':').filter(|_| !self.is_in_answer).unwrap_or_default();
        let bare_name =
            before.rsplit(|each: char| !each.is_ascii_alphanumeric() && each != '_').next().unwrap_or_default();
        self.value(text, range, &current.parent, if bare_name.is_empty() { &current.name } else { bare_name })
    }

    /// Replaces the members that are credentials because of what stands beside them.
    fn close(&mut self, text: &str, closed: OpenValue<'_>, outer: &mut OpenValue<'_>) -> Edits {
        let read = |range: &Range<usize>| decode(&text[range.clone()]);
        let member = |wanted: &str| closed.members.iter().find(|(name, _)| name == wanted);
        let mut found: Vec<(Cow<'_, str>, &Range<usize>)> = Vec::new();
        if closed.is_array {
            if let [(_, label), (_, value)] = &closed.members[..]
                && (outer.is_array || !names::is_list_of_names(&closed.name, &read(value)))
            {
                found.push((read(label), value));
            }
            if ["params", "args", "arguments"].contains(&&*closed.name) {
                outer.arguments.extend(closed.members.iter().map(|(_, range)| range.clone()));
            }
        } else {
            // As in `{ "name": "password", "value": "…" }`.
            let ending_in = |ends: &'static [&str]| {
                let has_end = |name: &str, end: &str| {
                    name.get(name.len().saturating_sub(end.len())..).is_some_and(|own| own.eq_ignore_ascii_case(end))
                };
                closed.members.iter().filter(move |(name, _)| ends.iter().any(|end| has_end(name, end)))
            };
            if let Some((_, value)) = ending_in(&["value"]).next() {
                found.extend(ending_in(&["name", "key", "field", "type"]).map(|(_, label)| (read(label), value)));
            }
            if member("kty").is_some() {
                let private = PRIVATE_KEY_MEMBERS.into_iter().filter_map(member);
                found.extend(private.map(|(_, range)| ("private_key".into(), range)));
            }
            if let Some((_, method)) = member("method") {
                let secret = self.secret_arguments(text, &read(method), &closed.arguments);
                found.extend(secret.iter().map(|range| ("password".into(), range)));
            }
        }
        // A label that is a sentence is no name.
        found.retain(|(name, range)| name.len() <= 64 && names::is_credential(Place::Body, "", name, &read(range)));
        found.into_iter().filter_map(|(name, range)| self.value(text, range.clone(), "", &name)).collect()
    }

    fn value(&mut self, text: &str, range: Range<usize>, parent: &str, name: &str) -> Option<(Range<usize>, String)> {
        let written = &text[range.clone()];
        let value = decode(written);
        let changed = self.field(Place::Body, parent, name, &value)?;
        let changed = match value {
            Cow::Owned(_) => serde_json::Value::from(changed).to_string(),
            Cow::Borrowed(inner) => written.replacen(inner, &changed, 1),
        };
        Some((range, changed))
    }
}

/// The position after the closing quote. An unclosed string ends with its line, so a stray quote affects no more.
fn end_of_string(bytes: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while let Some(length) = bytes.get(at..).and_then(|rest| memchr::memchr3(b'"', b'\\', b'\n', rest)) {
        match bytes[at + length] {
            b'"' => return at + length + 1,
            b'\n' => return at + length,
            _ => at += length + 2,
        }
    }
    bytes.len()
}

/// A string with its quotes, or a number. It is borrowed if it is just what is written.
fn decode(written: &str) -> Cow<'_, str> {
    let inner = written.strip_prefix('"').map_or(written, |rest| rest.strip_suffix('"').unwrap_or(rest));
    let unescaped = inner.contains('\\').then(|| serde_json::from_str(written).ok()).flatten();
    unescaped.map_or(Cow::Borrowed(inner), Cow::Owned)
}
