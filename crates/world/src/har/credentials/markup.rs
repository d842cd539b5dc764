//! The named values of XML and HTML: `<Password>…</Password>`, a form's `<input>`, `token="…"` and `<meta name="csrf-token">`.

use std::ops::Range;

use super::names::{self, Place};
use super::shapes::is_opaque;
use super::walk::{Edits, Walk, apply};

const CDATA: &str = "<![CDATA[";

impl Walk<'_> {
    pub(super) fn markup(&mut self, text: &str) -> Option<String> {
        let mut edits = Edits::new();
        for start in memchr::memchr_iter(b'<', text.as_bytes()).map(|at| at + 1) {
            let end = text[start..].find('<').map_or(text.len(), |length| start + length);
            let Some((tag, content)) = text[start..end].split_once('>') else { continue };
            let element = tag.split(char::is_whitespace).next().unwrap_or_default();
            for (at, _) in tag.match_indices("=\"") {
                let name = tag[..at].rsplit([' ', '\n', '\t', '"']).next().unwrap_or_default();
                let value = tag[at + 2..].split('"').next().unwrap_or_default();
                if is_opaque(value) && names::is_credential(Place::Body, "", name, value) {
                    let range = start + at + 2..start + at + 2 + value.len();
                    edits.extend(self.field(Place::Body, "", name, value).map(|changed| (range, changed)));
                }
            }
            let section = text[end..].strip_prefix(CDATA).map(|rest| &rest[..rest.find(['<', ']']).unwrap_or(0)]);
            let (name, value) = if ["input", "meta"].iter().any(|known| element.eq_ignore_ascii_case(known)) {
                let value = attribute(tag, "value").or_else(|| attribute(tag, "content"));
                let Some((name, value)) = attribute(tag, "name").zip(value) else { continue };
                (&tag[name], start + value.start..start + value.end)
            } else if let Some(section) = section.filter(|_| element != "code" && !element.starts_with('/')) {
                (element, end + CDATA.len()..end + CDATA.len() + section.len())
            } else if element != "code" && text[end..].strip_prefix("</").is_some_and(|rest| rest.starts_with(element))
            {
                (element, end - content.len()..end)
            } else {
                continue;
            };
            if names::is_credential(Place::Body, "", name, &text[value.clone()]) {
                edits.extend(self.field(Place::Body, "", name, &text[value.clone()]).map(|changed| (value, changed)));
            }
        }
        apply(text, edits)
    }
}

/// Where `tag` has the quoted value of an attribute.
fn attribute(tag: &str, name: &str) -> Option<Range<usize>> {
    let (at, _) = tag
        .match_indices(name)
        .find(|&(at, _)| tag[..at].ends_with(char::is_whitespace) && tag[at + name.len()..].starts_with('='))?;
    let start = at + name.len() + "=\"".len();
    let quote = tag[start - 1..].chars().next().filter(|quote| "\"'".contains(*quote))?;
    Some(start..start + tag[start..].find(quote)?)
}
