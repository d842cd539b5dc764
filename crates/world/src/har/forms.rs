//! The two encodings of a form. Both are told by their shape, since programs often send them under another type.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem;

/// Whether `text` is of the form `name=value&…`.
pub(super) fn is_urlencoded(text: &str) -> bool {
    let name = text.split_once('=').map_or("", |(name, _)| name);
    !name.is_empty()
        && name.chars().all(|each| each.is_alphanumeric() || "_-.%[]+&*$:@/".contains(each))
        && !text.trim_end().contains(char::is_control)
}

/// A name or a value of such a form, or of a query.
pub(super) fn decode(text: &str) -> Cow<'_, str> {
    if text.contains('+') { decode_escapes(&text.replace('+', " ")).into_owned().into() } else { decode_escapes(text) }
}

/// Escapes that are not UTF-8 stay as they are, so that two values never become one.
pub(super) fn decode_escapes(text: &str) -> Cow<'_, str> {
    percent_encoding::percent_decode_str(text).decode_utf8().unwrap_or(Cow::Borrowed(text))
}

/// One part of a multipart body.
pub(super) struct Member {
    pub name: String,
    pub file_name: Option<String>,
    pub content_type: String,
    pub content: Range<usize>,
}

/// None if `body` is not multipart. Its first line gives the boundary.
pub(super) fn members(body: &[u8]) -> Option<Vec<Member>> {
    let start = if body.starts_with(b"\r\n") { 2 } else { 0 };
    let mut at = start + memmem::find(body[start..].starts_with(b"--").then(|| &body[start..])?, b"\r\n")?;
    let delimiter = [b"\r\n", &body[start..at]].concat();
    let mut members = Vec::new();
    while body[at..].starts_with(b"\r\n") {
        let Some(length) = memmem::find(&body[at..], b"\r\n\r\n") else { break };
        let (head, from) = (String::from_utf8_lossy(&body[at..at + length]), at + length + 4);
        // Searched from the blank line, since an empty part may share its line end with the delimiter.
        let end = memmem::find(&body[from - 2..], &delimiter).map_or(body.len(), |length| from - 2 + length);
        let field = |wanted: &str| {
            let mut fields = head.lines().filter_map(|line| line.split_once(':'));
            fields.find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map_or("", |(_, value)| value.trim())
        };
        let parameter = |wanted: &str| {
            let mut parameters = field("content-disposition").split(';').filter_map(|each| each.split_once('='));
            parameters.find(|(name, _)| name.trim() == wanted).map(|(_, value)| value.trim_matches('"').to_owned())
        };
        members.push(Member {
            name: parameter("name").unwrap_or_else(|| members.len().to_string()),
            file_name: parameter("filename"),
            content_type: field("content-type").to_owned(),
            content: from..end.max(from),
        });
        at = body.len().min(end + delimiter.len());
    }
    (!members.is_empty()).then_some(members)
}
