//! The named values of JSON. It need not be valid or alone: it may be cut short, come in lines or events, or stand in
//! a page. Nothing is parsed into numbers or objects, so what is not replaced keeps its bytes.

use std::borrow::Cow;
use std::ops::Range;

use super::names::Place;
use super::walk::{Edits, Walk, apply};

/// An object or an array that is open.
#[derive(Default)]
struct OpenValue<'a> {
    is_array: bool,
    /// The name of the object that holds the current member. An array's items take the array's name and parent.
    parent: Cow<'a, str>,
    name: Cow<'a, str>,
    /// The two halves of `{ "name": "password", "value": "…" }`, which may come in either order.
    label: Cow<'a, str>,
    labelled: Option<Range<usize>>,
}

impl Walk<'_> {
    pub(super) fn json(&mut self, text: &str) -> Option<String> {
        memchr::memchr(b'"', text.as_bytes())?;
        let (bytes, mut edits) = (text.as_bytes(), Edits::new());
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
                    edits.extend(self.labelled(text, closed));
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
        edits.extend(outer.into_iter().chain([current]).filter_map(|open| self.labelled(text, open)));
        apply(text, edits)
    }

    fn member<'a>(
        &mut self,
        text: &'a str,
        range: Range<usize>,
        current: &mut OpenValue<'a>,
    ) -> Option<(Range<usize>, String)> {
        if current.name.eq_ignore_ascii_case("value") && !current.is_array && current.labelled.is_none() {
            current.labelled = Some(range);
            return None;
        }
        if ["name", "key"].iter().any(|label| current.name.eq_ignore_ascii_case(label)) {
            current.label = decode(&text[range.clone()]);
        }
        // A GraphQL query writes `password: "…"`. In an answer that would be a script's code.
        let before =
            text[..range.start].trim_end().strip_suffix(':').filter(|_| !self.is_in_answer).unwrap_or_default();
        let bare_name =
            before.rsplit(|each: char| !each.is_ascii_alphanumeric() && each != '_').next().unwrap_or_default();
        self.value(text, range, &current.parent, if bare_name.is_empty() { &current.name } else { bare_name })
    }

    fn labelled(&mut self, text: &str, current: OpenValue<'_>) -> Option<(Range<usize>, String)> {
        let range = current.labelled?;
        self.value(text, range.clone(), &current.parent, "value")
            .or_else(|| self.value(text, range, "", &current.label))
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
