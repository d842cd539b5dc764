//! HTTP exchanges with hosts outside the program.

/// Names and values, in order. Each character of a value stands for one byte.
pub type Headers = Vec<(String, String)>;

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub method: String,
    pub url: String,
    pub headers: Headers,
    pub body: Vec<u8>,
}

#[derive(Clone, Debug, Default)]
pub struct Head {
    pub status: u16,
    pub status_text: String,
    pub headers: Headers,
}

/// What comes back: a head, any number of chunks and the end, unless a failure cuts that short.
#[derive(Clone, Debug)]
pub enum Part {
    Head(Head),
    Chunk(Vec<u8>),
    End,
    /// A code as Node gives it, and a message.
    Failure(&'static str, String),
}

/// Whether a header is about one connection, and so means nothing on another.
pub(crate) fn is_hop_by_hop(name: &str) -> bool {
    ["connection", "keep-alive", "transfer-encoding"].iter().any(|known| name.eq_ignore_ascii_case(known))
}
