//! Where the parts of an HTTP/1 message begin and end. The whole state is a [`Phase`], which the caller keeps.

use httparse::Status;

use super::head::{self, Field, Head};

const LONGEST_CHUNK_LINE: usize = 16 * 1024;

/// What comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// The message is whole.
    Complete,
    RequestHead,
    ResponseHead,
    /// The last message said that no other would follow.
    Closed,
    BodyUntilClose,
    /// This many bytes.
    Body(u64),
    ChunkSize,
    Chunk(u64),
    ChunkEnd,
    Trailers,
    /// A request whose last transfer coding is not `chunked`, so that nothing tells where it ends.
    Unframed,
}

#[derive(Clone, Copy)]
pub(super) struct Rules {
    /// The size, in names, values and target, at which a head is refused.
    pub head_limit: usize,
    /// Allows bare line feeds and conflicting lengths.
    pub lenient: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Part<'a> {
    Head(Head<'a>),
    /// All the bytes that the step used.
    Body,
    Trailers(Vec<Field<'a>>),
    /// Only framing.
    Nothing,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Step<'a> {
    pub part: Part<'a>,
    pub used: usize,
    pub next: Phase,
}

/// Named and worded as in Node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Malformed {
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
pub(super) type Parsed<T> = Result<Option<T>, Malformed>;

/// Takes the next part from the start of `bytes`, which is not empty.
pub(super) fn advance(phase: Phase, bytes: &[u8], rules: Rules) -> Parsed<Step<'_>> {
    let blank = bytes.iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
    let skip = |used, next| Ok(Some(Step { part: Part::Nothing, used, next }));
    match phase {
        Phase::RequestHead | Phase::ResponseHead | Phase::Closed if blank > 0 => skip(blank, phase),
        Phase::RequestHead | Phase::ResponseHead => head::parse(bytes, phase == Phase::RequestHead, rules),
        Phase::Closed | Phase::Complete => {
            Err(Malformed::new("HPE_CLOSED_CONNECTION", "Data after `Connection: close`", 1))
        }
        Phase::Unframed => {
            Err(Malformed::new("HPE_INVALID_TRANSFER_ENCODING", "Request has invalid `Transfer-Encoding`", 0))
        }
        Phase::BodyUntilClose => Ok(Some(Step { part: Part::Body, used: bytes.len(), next: phase })),
        Phase::Body(left) => Ok(Some(take_body(bytes, left, Phase::Body, Phase::Complete))),
        Phase::Chunk(left) => Ok(Some(take_body(bytes, left, Phase::Chunk, Phase::ChunkEnd))),
        Phase::ChunkSize => match chunk_size(bytes)? {
            Some((used, 0)) => skip(used, Phase::Trailers),
            Some((used, size)) => skip(used, Phase::Chunk(size)),
            None => Ok(None),
        },
        Phase::ChunkEnd => match bytes {
            [b'\r'] => Ok(None),
            [b'\r', b'\n', ..] => skip(2, Phase::ChunkSize),
            _ => Err(Malformed::new("HPE_STRICT", "Expected LF after chunk data", 1)),
        },
        Phase::Trailers => {
            let found = head::parse_fields(bytes, 0, 0, rules)?;
            let mut trailers = found.iter().flat_map(|(_, fields)| fields);
            if trailers.any(|field| field.name.eq_ignore_ascii_case("content-length")) && !rules.lenient {
                return Err(Malformed::new(
                    "HPE_INVALID_CONTENT_LENGTH",
                    "Content-Length can't be present with Transfer-Encoding",
                    0,
                ));
            }
            Ok(found.map(|(used, fields)| Step { part: Part::Trailers(fields), used, next: Phase::Complete }))
        }
    }
}

fn take_body(bytes: &[u8], left: u64, unfinished: fn(u64) -> Phase, finished: Phase) -> Step<'static> {
    let used = left.min(bytes.len() as u64);
    let next = if used < left { unfinished(left - used) } else { finished };
    Step { part: Part::Body, used: used as usize, next }
}

fn chunk_size(bytes: &[u8]) -> Parsed<(usize, u64)> {
    let digits = bytes.iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
    let invalid = Malformed::new("HPE_INVALID_CHUNK_SIZE", "Invalid character in chunk size", digits);
    let line = &bytes[..bytes.len().min(digits + LONGEST_CHUNK_LINE + ";\r\n".len())];
    match httparse::parse_chunk_size(line) {
        // httparse also lets a size be absent, and an extension hold a line feed.
        Ok(Status::Complete((used, _))) if digits == 0 || line[..used - 1].contains(&b'\n') => Err(invalid),
        Ok(Status::Complete((_, size))) if size > head::LONGEST_BODY => {
            Err(Malformed { reason: "Chunk size overflow", ..invalid })
        }
        Ok(Status::Complete(_)) if !b";\r".contains(&line[digits]) => Err(invalid),
        Ok(Status::Complete((used, size))) => match problem_in_extensions(&line[digits..used - 2]) {
            Some(reason) => Err(Malformed::new("HPE_STRICT", reason, used)),
            None => Ok(Some((used, size))),
        },
        Ok(Status::Partial) if line.len() == bytes.len() => Ok(None),
        Ok(Status::Partial) => {
            Err(Malformed::new("HPE_CHUNK_EXTENSIONS_OVERFLOW", "Chunk extensions overflow", line.len()))
        }
        Err(httparse::InvalidChunkSize) => Err(invalid),
    }
}

/// httparse skips them unread. `text` is empty or begins with a semicolon.
fn problem_in_extensions(mut text: &[u8]) -> Option<&'static str> {
    let past_token = |text: &[u8]| {
        text.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(byte)).count()
    };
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
