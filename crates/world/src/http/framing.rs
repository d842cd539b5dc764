//! Where the parts of an HTTP/1 message begin and end. The whole state is a [`Phase`], which the caller keeps.

pub use super::field_lines::Field;
use super::field_lines::{self, is_blank};
pub use super::head::MessageHead;
pub use super::start_line::METHODS;
use super::{head, is_token};

const LONGEST_CHUNK_LINE: usize = 16 * 1024;

/// What the parser expects next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The message is whole.
    Complete,
    RequestHead,
    ResponseHead,
    /// The last message said that no other would follow.
    Closed,
    BodyUntilClose,
    /// The rest of a body with a `Content-Length`, in bytes.
    Body(u64),
    ChunkSize,
    Chunk(u64),
    ChunkEnd,
    Trailers,
    /// A request whose last transfer coding is not `chunked`, so that nothing tells where it ends.
    Unframed,
}

#[derive(Clone, Copy)]
pub struct Rules {
    pub reads_requests: bool,
    /// The size, in names, values and target, at which a head is refused.
    pub head_limit: usize,
    /// All that Node's `insecureHTTPParser` allows, such as bare line feeds, folded lines and conflicting lengths.
    pub lenient: bool,
    /// Whether the values of fields may hold control characters.
    pub allows_control_bytes: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub enum MessagePart<'a> {
    Head(MessageHead<'a>),
    /// All the bytes that the step used.
    Body,
    Trailers(Vec<Field<'a>>),
    /// Only framing.
    Nothing,
}

#[derive(Debug, PartialEq, Eq)]
pub struct ParseStep<'a> {
    pub part: MessagePart<'a>,
    pub used: usize,
    pub next: Phase,
}

/// A parse error, with llhttp's code and reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Malformed {
    pub code: &'static str,
    pub reason: &'static str,
    pub at: usize,
}

impl Malformed {
    pub fn new(code: &'static str, reason: &'static str, at: usize) -> Malformed {
        Malformed { code, reason, at }
    }
}

/// `None` until more bytes have come.
pub type Parsed<T> = Result<Option<T>, Malformed>;

/// Takes the next part from the start of `bytes`, which is not empty unless the phase is [`Phase::Unframed`].
pub fn advance(phase: Phase, bytes: &[u8], rules: Rules) -> Parsed<ParseStep<'_>> {
    let blank = bytes.iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
    let skip = |used, next| Ok(Some(ParseStep { part: MessagePart::Nothing, used, next }));
    match phase {
        Phase::RequestHead | Phase::ResponseHead | Phase::Closed if blank > 0 => skip(blank, phase),
        Phase::RequestHead | Phase::ResponseHead => head::parse(bytes, phase == Phase::RequestHead, rules),
        Phase::Closed | Phase::Complete => {
            Err(Malformed::new("HPE_CLOSED_CONNECTION", "Data after `Connection: close`", 1))
        }
        Phase::Unframed => {
            Err(Malformed::new("HPE_INVALID_TRANSFER_ENCODING", "Request has invalid `Transfer-Encoding`", 0))
        }
        Phase::BodyUntilClose => Ok(Some(ParseStep { part: MessagePart::Body, used: bytes.len(), next: phase })),
        Phase::Body(left) => Ok(Some(take_body(bytes, left, Phase::Body, Phase::Complete))),
        Phase::Chunk(left) => Ok(Some(take_body(bytes, left, Phase::Chunk, Phase::ChunkEnd))),
        Phase::ChunkSize => match chunk_size(bytes, rules)? {
            Some((used, 0)) => skip(used, Phase::Trailers),
            Some((used, size)) => skip(used, Phase::Chunk(size)),
            None => Ok(None),
        },
        Phase::ChunkEnd => match bytes {
            [b'\r'] => Ok(None),
            [b'\r', b'\n', ..] => skip(2, Phase::ChunkSize),
            [b'\r' | b'\n', ..] if rules.lenient => skip(1, Phase::ChunkSize),
            _ if rules.lenient => skip(0, Phase::ChunkSize),
            [b'\n', ..] => Err(Malformed::new("HPE_CR_EXPECTED", "Missing expected CR after chunk data", 1)),
            _ => Err(Malformed::new("HPE_STRICT", "Expected LF after chunk data", 1)),
        },
        Phase::Trailers => {
            let found = field_lines::parse(bytes, 0, 0, rules)?;
            let has = |name| !rules.lenient && found.iter().flat_map(|(_, fields)| fields).any(|field| field.is(name));
            if has("content-length") {
                let reason = "Content-Length can't be present with Transfer-Encoding";
                return Err(Malformed::new("HPE_INVALID_CONTENT_LENGTH", reason, 0));
            } else if has("transfer-encoding") && rules.reads_requests {
                let reason = "Invalid `Transfer-Encoding` header value";
                return Err(Malformed::new("HPE_INVALID_TRANSFER_ENCODING", reason, 0));
            }
            Ok(found.map(|(used, fields)| ParseStep {
                part: MessagePart::Trailers(fields),
                used,
                next: Phase::Complete,
            }))
        }
    }
}

fn take_body(bytes: &[u8], left: u64, unfinished: fn(u64) -> Phase, finished: Phase) -> ParseStep<'static> {
    let used = left.min(bytes.len() as u64);
    let next = if used < left { unfinished(left - used) } else { finished };
    ParseStep { part: MessagePart::Body, used: used as usize, next }
}

fn chunk_size(bytes: &[u8], rules: Rules) -> Parsed<(usize, u64)> {
    const INVALID: &str = "HPE_INVALID_CHUNK_SIZE";
    let line = &bytes[..bytes.len().min(LONGEST_CHUNK_LINE + "1;\r\n".len())];
    let (mut size, mut at) = (0, 0);
    while let Some(digit) = line.get(at).and_then(|&byte| char::from(byte).to_digit(16)) {
        (size, at) = (size * 16 + u64::from(digit), at + 1);
        if size > head::LONGEST_BODY {
            return Err(Malformed::new(INVALID, "Chunk size overflow", at));
        }
    }
    let has_digits = at > 0;
    at += line[at..].iter().take_while(|&&byte| rules.lenient && is_blank(byte)).count();
    if line.get(at).is_some_and(|byte| !has_digits || !b";\r\n".contains(byte)) {
        return Err(Malformed::new(INVALID, "Invalid character in chunk size", at));
    }
    let end = memchr::memchr2(b'\r', b'\n', line).filter(|&end| line[end] == b'\n' || end + 1 < line.len());
    let Some(end) = end else {
        let overflow = Malformed::new("HPE_CHUNK_EXTENSIONS_OVERFLOW", "Chunk extensions overflow", line.len());
        return if line.len() == bytes.len() { Ok(None) } else { Err(overflow) };
    };
    let extensions = &line[at..end];
    if let Some(reason) = problem_in_extensions(extensions) {
        return Err(Malformed::new("HPE_STRICT", reason, end));
    }
    let missing_return = match extensions.iter().rfind(|byte| b";=".contains(byte)) {
        None => "Missing expected CR after chunk size",
        Some(b';') => "Missing expected CR after chunk extension name",
        Some(_) => "Missing expected CR after chunk extension value",
    };
    match line[end..] {
        [b'\r', b'\n', ..] => Ok(Some((end + 2, size))),
        _ if rules.lenient => Ok(Some((end + 1, size))),
        [b'\r', ..] => Err(Malformed::new("HPE_STRICT", "Expected LF after chunk size", end + 1)),
        _ => Err(Malformed::new("HPE_CR_EXPECTED", missing_return, end + 1)),
    }
}

/// `text` is empty or begins with a semicolon.
fn problem_in_extensions(mut text: &[u8]) -> Option<&'static str> {
    let past_token = |text: &[u8]| text.iter().take_while(|&&byte| is_token(byte)).count();
    let mut problem = "";
    while let [b';', rest @ ..] = text {
        if matches!(rest, [] | [b' ', ..]) {
            return Some("Invalid character in chunk extensions");
        }
        (text, problem) = (&rest[past_token(rest)..], "Invalid character in chunk extensions name");
        let [b'=', value @ ..] = text else { continue };
        (text, problem) = (&value[past_token(value)..], "Invalid character in chunk extensions value");
        let [b'"', quoted @ ..] = text else { continue };
        (text, problem) = (quoted, "Invalid character in chunk extensions quote value");
        loop {
            match text {
                [b'"', rest @ ..] => break text = rest,
                [b'\\', _, rest @ ..] | [b'\t' | b' '..=b'~' | 0x80.., rest @ ..] => text = rest,
                _ => return Some(problem),
            }
        }
    }
    (!text.is_empty()).then_some(problem)
}
