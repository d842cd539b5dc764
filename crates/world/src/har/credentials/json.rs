//! The named values of JSON. It need not be valid or alone: it may be cut short, come in lines or events, or stand in
//! a page. Nothing is parsed into numbers or objects, so what is not replaced keeps its bytes.

use std::borrow::Cow;
use std::ops::Range;

use super::names::Place;
use super::walk::{Edits, Walk, apply};

/// An object or an array that is open.
#[derive(Default)]
struct Frame<'a> {
    is_array: bool,
    /// Of the object that holds the member at hand. An array's items count as members where the array is one.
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
        let (mut frame, mut outer) = (Frame::default(), Vec::new());
        let (mut at, mut previous) = (0, b',');
        while let Some(&byte) = bytes.get(at) {
            let mut end = at + 1;
            match byte {
                b'{' | b'[' => {
                    let (parent, name) = match byte {
                        b'[' => (frame.parent.clone(), frame.name.clone()),
                        _ => (frame.name.clone(), Cow::default()),
                    };
                    outer.push(std::mem::replace(
                        &mut frame,
                        Frame { is_array: byte == b'[', parent, name, ..Frame::default() },
                    ));
                }
                b'}' | b']' => {
                    let closed = std::mem::replace(&mut frame, outer.pop().unwrap_or_default());
                    edits.extend(self.labelled(text, closed));
                }
                b',' if !frame.is_array => frame.name = Cow::default(),
                b'"' => {
                    end = end_of_string(bytes, at);
                    let is_key = b"{,".contains(&previous) && bytes[end..].trim_ascii_start().starts_with(b":");
                    if is_key {
                        frame.name = decode(&text[at..end]);
                        // A longer name is no credential's, and every item within would copy it.
                        frame.name = Some(frame.name).filter(|name| name.len() <= 256).unwrap_or_default();
                    } else {
                        edits.extend(self.member(text, at..end, &mut frame));
                    }
                }
                b'0'..=b'9' if b":[,".contains(&previous) && !frame.name.is_empty() => {
                    end = at + bytes[at..].iter().take_while(|byte| b"0123456789.eE+-".contains(byte)).count();
                    if bytes[at..end].iter().all(u8::is_ascii_digit) {
                        edits.extend(self.member(text, at..end, &mut frame));
                    }
                }
                _ => {}
            }
            previous = if byte.is_ascii_whitespace() { previous } else { byte };
            at = end;
        }
        edits.extend(outer.into_iter().chain([frame]).filter_map(|open| self.labelled(text, open)));
        apply(text, edits)
    }

    fn member<'a>(
        &mut self,
        text: &'a str,
        range: Range<usize>,
        frame: &mut Frame<'a>,
    ) -> Option<(Range<usize>, String)> {
        if frame.name.eq_ignore_ascii_case("value") && !frame.is_array && frame.labelled.is_none() {
            frame.labelled = Some(range);
            return None;
        }
        if ["name", "key"].iter().any(|label| frame.name.eq_ignore_ascii_case(label)) {
            frame.label = decode(&text[range.clone()]);
        }
        // A GraphQL query writes `password: "…"`. In an answer that would be a script's code.
        let before =
            text[..range.start].trim_end().strip_suffix(':').filter(|_| !self.is_in_answer).unwrap_or_default();
        let bare_name =
            before.rsplit(|each: char| !each.is_ascii_alphanumeric() && each != '_').next().unwrap_or_default();
        self.value(text, range, &frame.parent, if bare_name.is_empty() { &frame.name } else { bare_name })
    }

    fn labelled(&mut self, text: &str, frame: Frame<'_>) -> Option<(Range<usize>, String)> {
        let range = frame.labelled?;
        self.value(text, range.clone(), &frame.parent, "value").or_else(|| self.value(text, range, "", &frame.label))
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

/// Past its quote. One that is never closed ends with its line, so that a stray quote in a page misleads no further.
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
