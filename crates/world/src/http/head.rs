//! The head of a message, and what its fields say about the body and the connection.

use super::field_lines::{self, Field};
use super::framing::{Malformed, Parsed, Part, Phase, Rules, Step};
use super::start_line::{self, StartLine};

/// Lengths pass through JavaScript numbers.
pub(super) const LONGEST_BODY: u64 = (1 << 53) - 1;

#[derive(Debug, PartialEq, Eq)]
pub struct Head<'a> {
    pub start: StartLine<'a>,
    pub fields: Vec<Field<'a>>,
    pub keeps_alive: bool,
    /// Another protocol follows the message.
    pub upgrades: bool,
    /// A request with a Host field and no Expect field, which a server need not look into.
    pub is_plain: bool,
}

#[derive(Default)]
struct Facts {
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

pub(super) fn parse(bytes: &[u8], is_request: bool, rules: Rules) -> Parsed<Step<'_>> {
    let Some((line_end, start)) = start_line::parse(bytes, is_request, rules)? else { return Ok(None) };
    let Some((used, fields)) = field_lines::parse(bytes, line_end, start.text.len(), rules)? else { return Ok(None) };
    let mut facts = Facts::default();
    for field in &fields {
        facts.note(field, is_request, rules).map_err(|(code, reason)| Malformed::new(code, reason, used))?;
    }
    let wants_upgrade = facts.says_upgrade && facts.names_upgrade;
    let upgrades = start.method == "CONNECT" || wants_upgrade && (is_request || start.status == 101);
    let is_bodiless = start.method == "CONNECT" || matches!(start.status, 100..200 | 204 | 304);
    let next = match (facts.is_chunked, facts.length) {
        _ if is_bodiless => Phase::Complete,
        (Some(true), _) => Phase::ChunkSize,
        (Some(false), _) if is_request && !rules.lenient => Phase::Unframed,
        (Some(false), _) => Phase::BodyUntilClose,
        (None, Some(length @ 1..)) => Phase::Body(length),
        (None, None) if !is_request => Phase::BodyUntilClose,
        (None, _) => Phase::Complete,
    };
    let persists = if start.version.0 > 0 && start.version.1 > 0 { !facts.says_close } else { facts.says_keep_alive };
    let (keeps_alive, is_plain) = (persists && next != Phase::BodyUntilClose, facts.has_host && !facts.has_expect);
    Ok(Some(Step { part: Part::Head(Head { start, fields, keeps_alive, upgrades, is_plain }), used, next }))
}

type Refusal = (&'static str, &'static str);

impl Facts {
    fn note(&mut self, field: &Field<'_>, is_request: bool, rules: Rules) -> Result<(), Refusal> {
        let (is, value) = (|name| field.is(name), &*field.value);
        if is("content-length") {
            return self.note_length(value, rules);
        } else if is("transfer-encoding") {
            return self.note_codings(value, is_request, rules);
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

    fn note_length(&mut self, value: &[u8], rules: Rules) -> Result<(), Refusal> {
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

    fn note_codings(&mut self, value: &[u8], is_request: bool, rules: Rules) -> Result<(), Refusal> {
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
