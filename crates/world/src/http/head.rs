//! The head of a message, and what its fields say about the body and the connection.

use super::field_lines::{self, Field};
use super::framing::{Malformed, MessagePart, ParseStep, Parsed, Phase, Rules};
use super::start_line::{self, StartLine};

/// Lengths pass through JavaScript numbers.
pub(super) const LONGEST_BODY: u64 = (1 << 53) - 1;

#[derive(Debug, PartialEq, Eq)]
pub struct MessageHead<'a> {
    pub start: StartLine<'a>,
    pub fields: Vec<Field<'a>>,
    pub keeps_alive: bool,
    /// Another protocol follows the message.
    pub upgrades: bool,
    /// A request with a Host field and no Expect field, which a server need not look into.
    pub is_plain: bool,
}

#[derive(Default)]
struct FramingFields {
    length: Option<u64>,
    /// Whether the last transfer coding is `chunked`, if there is any.
    is_chunked: Option<bool>,
    says_close: bool,
    says_keep_alive: bool,
    says_upgrade: bool,
    names_upgrade: bool,
    has_host: bool,
    has_expect: bool,
}

pub(super) fn parse(bytes: &[u8], is_request: bool, rules: Rules) -> Parsed<ParseStep<'_>> {
    let Some((line_end, start)) = start_line::parse(bytes, is_request, rules)? else { return Ok(None) };
    let Some((used, fields)) = field_lines::parse(bytes, line_end, start.text.len(), rules)? else { return Ok(None) };
    let mut framing = FramingFields::default();
    for field in &fields {
        framing.add(field, is_request, rules).map_err(|(code, reason)| Malformed::new(code, reason, used))?;
    }
    let wants_upgrade = framing.says_upgrade && framing.names_upgrade;
    let upgrades = start.method == "CONNECT" || wants_upgrade && (is_request || start.status == 101);
    let is_bodiless = start.method == "CONNECT" || matches!(start.status, 100..200 | 204 | 304);
    let next = match (framing.is_chunked, framing.length) {
        _ if is_bodiless => Phase::Complete,
        (Some(true), _) => Phase::ChunkSize,
        (Some(false), _) if is_request && !rules.lenient => Phase::Unframed,
        (Some(false), _) => Phase::BodyUntilClose,
        (None, Some(length @ 1..)) => Phase::Body(length),
        (None, None) if !is_request => Phase::BodyUntilClose,
        (None, _) => Phase::Complete,
    };
    let persists =
        if start.version.0 > 0 && start.version.1 > 0 { !framing.says_close } else { framing.says_keep_alive };
    let (keeps_alive, is_plain) = (persists && next != Phase::BodyUntilClose, framing.has_host && !framing.has_expect);
    Ok(Some(ParseStep {
        part: MessagePart::Head(MessageHead { start, fields, keeps_alive, upgrades, is_plain }),
        used,
        next,
    }))
}

type CodeAndReason = (&'static str, &'static str);

impl FramingFields {
    fn add(&mut self, field: &Field<'_>, is_request: bool, rules: Rules) -> Result<(), CodeAndReason> {
        let (is, value) = (|name| field.is(name), &*field.value);
        if is("content-length") {
            return self.add_length(value, rules);
        } else if is("transfer-encoding") {
            return self.add_codings(value, is_request, rules);
        } else if is("connection") || is("proxy-connection") {
            for word in words(value) {
                self.says_close |= word.eq_ignore_ascii_case(b"close");
                self.says_keep_alive |= word.eq_ignore_ascii_case(b"keep-alive");
                self.says_upgrade |= word.eq_ignore_ascii_case(b"upgrade");
            }
        }
        self.names_upgrade |= is("upgrade") && !value.is_empty();
        self.has_host |= is("host");
        self.has_expect |= is("expect");
        Ok(())
    }

    fn add_length(&mut self, value: &[u8], rules: Rules) -> Result<(), CodeAndReason> {
        const INVALID: &str = "HPE_INVALID_CONTENT_LENGTH";
        if self.is_chunked.is_some() && !rules.lenient {
            return Err((INVALID, "Content-Length can't be present with Transfer-Encoding"));
        } else if self.length.is_some() {
            return Err(("HPE_UNEXPECTED_CONTENT_LENGTH", "Duplicate Content-Length"));
        } else if value.is_empty() {
            return Err((INVALID, "Empty Content-Length"));
        } else if !value.iter().all(u8::is_ascii_digit) {
            return Err((INVALID, "Invalid character in Content-Length"));
        }
        let length = String::from_utf8_lossy(value).parse().ok().filter(|&length| length <= LONGEST_BODY);
        self.length = Some(length.ok_or((INVALID, "Content-Length overflow"))?);
        Ok(())
    }

    fn add_codings(&mut self, value: &[u8], is_request: bool, rules: Rules) -> Result<(), CodeAndReason> {
        const INVALID: &str = "HPE_INVALID_TRANSFER_ENCODING";
        if self.length.is_some() && !rules.lenient {
            return Err((INVALID, "Transfer-Encoding can't be present with Content-Length"));
        } else if value.is_empty() {
            return Err((INVALID, "Empty Transfer-Encoding"));
        }
        for coding in words(value) {
            if self.is_chunked == Some(true) && is_request && !rules.lenient {
                return Err((INVALID, "Invalid `Transfer-Encoding` header value"));
            }
            self.is_chunked = Some(coding.eq_ignore_ascii_case(b"chunked"));
        }
        Ok(())
    }
}

fn words(list: &[u8]) -> impl Iterator<Item = &[u8]> {
    list.split(|&byte| byte == b',').map(<[u8]>::trim_ascii)
}
