//! The head of a message, and what its fields say about the body and the connection.

use httparse::{EMPTY_HEADER, Error, Status};

use super::framing::{Malformed, Parsed, Part, Phase, Rules, Step};
use super::start_line::{self, StartLine};

/// Lengths pass through JavaScript numbers.
pub(super) const LONGEST_BODY: u64 = (1 << 53) - 1;

pub(super) type Field<'a> = httparse::Header<'a>;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Head<'a> {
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
    let Some((used, fields)) = parse_fields(bytes, line_end, start.text.len(), rules)? else { return Ok(None) };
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

/// Reads from `start` through the blank line. `size_so_far` already counts against the limit.
pub(super) fn parse_fields(
    bytes: &[u8],
    start: usize,
    size_so_far: usize,
    rules: Rules,
) -> Parsed<(usize, Vec<Field<'_>>)> {
    let rest = &bytes[start..];
    let end = end_of_fields(rest);
    let section = &rest[..end.unwrap_or(rest.len())];
    let overflow = start_line::overflow(start + section.len());
    // White space is not counted, so it needs a limit of its own.
    if section.len() / 4 > rules.head_limit.max(256) {
        return Err(overflow);
    }
    let mut fields = vec![EMPTY_HEADER; memchr::memchr_iter(b'\n', section).count()];
    let parsed = httparse::parse_headers(section, &mut fields).map_err(|error| explain(error, section, start))?;
    let bare_feed = memchr::memchr_iter(b'\n', section).find(|&at| !section[..at].ends_with(b"\r"));
    if let Some(at) = bare_feed.filter(|_| !rules.lenient) {
        return Err(Malformed::new("HPE_CR_EXPECTED", "Missing expected CR after header value", start + at));
    }
    let (size, found) = match parsed {
        Status::Complete((used, found)) => {
            (found.iter().map(|field| field.name.len() + field.value.len()).sum(), Some((start + used, found.len())))
        }
        Status::Partial => (section.iter().filter(|byte| !b": \t\r\n".contains(byte)).count(), None),
    };
    if size_so_far + size >= rules.head_limit {
        return Err(overflow);
    }
    Ok(found.map(|(used, count)| {
        fields.truncate(count);
        (used, fields)
    }))
}

fn end_of_fields(bytes: &[u8]) -> Option<usize> {
    let mut line_starts = std::iter::once(0).chain(memchr::memchr_iter(b'\n', bytes).map(|at| at + 1));
    line_starts.find_map(|at| match bytes[at..] {
        [b'\n', ..] => Some(at + 1),
        [b'\r', b'\n', ..] => Some(at + 2),
        _ => None,
    })
}

/// httparse does not say where it failed, so this finds the longest start that it accepts.
fn explain(error: Error, section: &[u8], start: usize) -> Malformed {
    let mut room = vec![EMPTY_HEADER; section.len()];
    let lengths: Vec<usize> = (1..=section.len()).collect();
    let at = lengths.partition_point(|&length| httparse::parse_headers(&section[..length], &mut room).is_ok());
    let (code, reason) = match error {
        Error::HeaderValue if section[..at].ends_with(b"\r") => {
            ("HPE_LF_EXPECTED", "Missing expected LF after header value")
        }
        Error::HeaderValue => ("HPE_INVALID_HEADER_TOKEN", "Invalid header value char"),
        Error::NewLine => ("HPE_STRICT", "Expected LF after headers"),
        _ => ("HPE_INVALID_HEADER_TOKEN", "Invalid header token"),
    };
    Malformed::new(code, reason, start + at)
}

type Refusal = (&'static str, &'static str);

impl Facts {
    fn note(&mut self, &Field { name, value }: &Field<'_>, is_request: bool, rules: Rules) -> Result<(), Refusal> {
        let is = |known: &str| name.eq_ignore_ascii_case(known);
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
        }
        for coding in words(value).filter(|coding| !coding.is_empty()) {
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
