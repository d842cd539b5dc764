//! The lines of a head or a trailer, from the first field through the blank line. httparse has none of llhttp's
//! lenient rules for them, and does not say where it failed.

use std::borrow::Cow;

use super::framing::{Malformed, Parsed, Rules};
use super::is_token;
use super::start_line::overflow;

const INVALID: &str = "HPE_INVALID_HEADER_TOKEN";

#[derive(Debug, PartialEq, Eq)]
pub struct Field<'a> {
    pub name: &'a [u8],
    pub value: Cow<'a, [u8]>,
}

impl Field<'_> {
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name.as_bytes())
    }

    /// Each character stands for one byte.
    pub fn to_pair(&self) -> (String, String) {
        let text = |bytes| encoding_rs::mem::decode_latin1(bytes).into_owned();
        (text(self.name), text(&self.value))
    }
}

/// Reads from `start`. `size` already counts against the limit.
pub(super) fn parse(bytes: &[u8], start: usize, mut size: usize, rules: Rules) -> Parsed<(usize, Vec<Field<'_>>)> {
    let (mut fields, mut at) = (Vec::new(), start);
    let end = loop {
        match bytes[at..] {
            [] | [b'\r'] => break None,
            [b'\r', b'\n', ..] => break Some(at + 2),
            [b'\r' | b'\n', ..] if rules.lenient => break Some(at + 1),
            [b' ', ..] if rules.lenient && at == start => at += 1,
            [b' ', ..] if at == start => {
                return Err(Malformed::new("HPE_UNEXPECTED_SPACE", "Unexpected space after start line", at + 1));
            }
            [b'\r', ..] => return Err(Malformed::new("HPE_STRICT", "Expected LF after headers", at + 1)),
            _ => {}
        }
        let Some((next, field)) = field(bytes, at, rules)? else {
            size += bytes[at..].iter().filter(|byte| !b": \t\r\n".contains(byte)).count();
            break None;
        };
        (at, size) = (next, size + field.name.len() + field.value.len());
        fields.push(field);
    };
    let reached = end.unwrap_or(bytes.len());
    // White space is not counted, so it needs a limit of its own.
    if size >= rules.head_limit || (reached - start) / 4 > rules.head_limit.max(256) {
        return Err(overflow(reached));
    }
    Ok(end.map(|end| (end, fields)))
}

/// Also gives where the next line starts. Its first byte has come, and shows that the value does not go on.
fn field(bytes: &[u8], start: usize, rules: Rules) -> Parsed<(usize, Field<'_>)> {
    let past =
        |from: usize, accepts: &dyn Fn(u8) -> bool| from + bytes[from..].iter().take_while(|&&b| accepts(b)).count();
    let colon = past(start, &is_token);
    match bytes.get(colon) {
        None => return Ok(None),
        Some(b':') if colon > start => {}
        Some(_) => return Err(Malformed::new(INVALID, "Invalid header token", colon)),
    }
    let is_in_value = |byte: u8| match byte {
        b'\r' | b'\n' => false,
        0 => rules.lenient,
        _ => byte == b'\t' || !byte.is_ascii_control() || rules.allows_control_bytes,
    };
    let (mut value, mut at) = (Cow::Borrowed(&[][..]), colon + 1);
    loop {
        let from = if value.is_empty() { past(at, &is_blank) } else { at };
        let end = past(from, &is_in_value);
        if value.is_empty() {
            value = Cow::Borrowed(&bytes[from..end]);
        } else {
            value.to_mut().extend(&bytes[from..end]);
        }
        at = match bytes[end..] {
            [] | [b'\r'] => return Ok(None),
            [b'\r', b'\n', ..] => end + 2,
            [b'\n', ..] if rules.lenient => end + 1,
            [b'\n', ..] if !value.is_empty() => {
                return Err(Malformed::new("HPE_CR_EXPECTED", "Missing expected CR after header value", end));
            }
            [b'\r', ..] if value.is_empty() => {
                return Err(Malformed::new("HPE_STRICT", "Expected LF after CR", end + 1));
            }
            [b'\r', ..] => {
                return Err(Malformed::new("HPE_LF_EXPECTED", "Missing expected LF after header value", end + 1));
            }
            _ => return Err(Malformed::new(INVALID, "Invalid header value char", end)),
        };
        match bytes.get(at) {
            None => return Ok(None),
            Some(&byte) if !is_blank(byte) => break,
            Some(_) if rules.lenient => {}
            Some(_) if value.is_empty() => return Err(Malformed::new(INVALID, "Invalid header value char", at)),
            Some(_) => return Err(Malformed::new(INVALID, "Unexpected whitespace after header value", at)),
        }
    }
    let length = value.iter().rposition(|&byte| !is_blank(byte)).map_or(0, |last| last + 1);
    match &mut value {
        Cow::Borrowed(line) => *line = &line[..length],
        Cow::Owned(lines) => lines.truncate(length),
    }
    Ok(Some((at, Field { name: &bytes[start..colon], value })))
}

pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}
