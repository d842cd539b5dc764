//! HTTP: the parser of its messages, and exchanges with hosts outside the program.

pub mod coding;
mod field_lines;
pub mod framing;
mod head;
pub mod hpack;
pub mod response;
mod start_line;
#[cfg(test)]
mod tests;

/// Names and values, in order. Each character of a value stands for one byte.
pub type Headers = Vec<(String, String)>;

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub method: String,
    pub url: String,
    pub headers: Headers,
    pub body: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Head {
    pub status: u16,
    pub status_text: String,
    pub headers: Headers,
}

/// What comes back: a head, any number of chunks and the end, unless a failure cuts that short.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Head(Head),
    Chunk(Vec<u8>),
    End,
    Failure(Failure),
}

impl Part {
    pub fn is_last(&self) -> bool {
        matches!(self, Part::End | Part::Failure(..))
    }
}

/// Why an exchange failed, with Node's error code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub code: String,
    pub message: String,
}

impl Failure {
    pub fn new(code: &str, message: impl Into<String>) -> Failure {
        Failure { code: code.to_owned(), message: message.into() }
    }
}

/// The value of the first header with this name.
pub(crate) fn header<'a>(headers: &'a Headers, wanted: &str) -> Option<&'a str> {
    headers.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value.as_str())
}

pub(crate) fn content_length(headers: &Headers) -> Option<usize> {
    header(headers, "content-length")?.trim().parse().ok()
}

pub(crate) fn is_bodiless(method: &str, status: u16) -> bool {
    method == "HEAD" || matches!(status, 204 | 304)
}

/// Whether a header is about one connection, and so means nothing on another.
pub(crate) fn is_hop_by_hop(name: &str) -> bool {
    ["connection", "keep-alive", "transfer-encoding"].iter().any(|known| name.eq_ignore_ascii_case(known))
}

pub fn is_token(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte)
}
