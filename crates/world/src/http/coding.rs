//! Content codings: bodies that travel compressed.

use std::io::{self, Read};

use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder, GzEncoder, MultiGzDecoder, ZlibDecoder, ZlibEncoder};

use super::{Failure, Headers, Part, header};

/// A body that grows past this is not decoded.
const LONGEST: u64 = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coding {
    Gzip,
    Zlib,
    /// What some servers mean by `deflate`.
    Raw,
}

/// The names in `Content-Encoding`, in the order in which they were applied.
pub(crate) fn declared(headers: &Headers) -> Vec<String> {
    let names = header(headers, "content-encoding").unwrap_or_default().split(',');
    let names = names.map(|name| name.trim().to_ascii_lowercase());
    // Servers put other things there too, such as a charset, and clients pass over those.
    names.filter(|name| ["gzip", "x-gzip", "deflate", "br", "zstd"].contains(&name.as_str())).collect()
}

/// Undoes the codings `names`, and gives them too. An error says why it cannot.
pub(crate) fn decode(names: &[String], mut body: Vec<u8>) -> Result<(Vec<u8>, Vec<Coding>), String> {
    let mut codings = Vec::new();
    for name in names.iter().rev() {
        let coding = match (name.as_str(), body.first()) {
            (_, None) => break,
            ("gzip" | "x-gzip", _) => Coding::Gzip,
            ("deflate", Some(first)) if first & 0x0f == 8 => Coding::Zlib,
            ("deflate", _) => Coding::Raw,
            _ => return Err(format!("everytick has no decoder for the content coding {name}")),
        };
        let decoded = match coding {
            Coding::Gzip => read(MultiGzDecoder::new(&body[..]).take(LONGEST)),
            Coding::Zlib => read(ZlibDecoder::new(&body[..]).take(LONGEST)),
            Coding::Raw => read(DeflateDecoder::new(&body[..]).take(LONGEST)),
        };
        body = decoded.map_err(|error| format!("it is not valid {name}: {error}"))?;
        if body.len() as u64 == LONGEST {
            return Err("it is over 1 GiB once it is decoded".to_owned());
        }
        codings.insert(0, coding);
    }
    Ok((body, codings))
}

pub(crate) fn encode(codings: &[Coding], body: Vec<u8>) -> Vec<u8> {
    let level = Compression::default();
    let apply = |body: Vec<u8>, coding: &Coding| match coding {
        Coding::Gzip => read(GzEncoder::new(&body[..], level)),
        Coding::Zlib => read(ZlibEncoder::new(&body[..], level)),
        Coding::Raw => read(DeflateEncoder::new(&body[..], level)),
    };
    codings.iter().try_fold(body, apply).expect("compressing within memory cannot fail")
}

fn read(mut reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).map(|_| bytes)
}

/// Turns an answer into what a page sees of it. A compressed body is passed on once it is whole.
#[derive(Clone, Default)]
pub struct Decoder {
    names: Vec<String>,
    body: Vec<u8>,
}

impl Decoder {
    pub fn take(&mut self, part: Part) -> Vec<Part> {
        match part {
            Part::Head(ref head) => self.names = declared(&head.headers),
            Part::Chunk(bytes) if !self.names.is_empty() => {
                self.body.extend(bytes);
                return Vec::new();
            }
            Part::End if !self.body.is_empty() => {
                return match decode(&self.names, std::mem::take(&mut self.body)) {
                    Ok((body, _)) => vec![Part::Chunk(body), Part::End],
                    Err(problem) => vec![Part::Failure(Failure::new(UNDECODABLE, problem))],
                };
            }
            _ => {}
        }
        vec![part]
    }
}

/// The code of a [`Decoder`]'s failure.
pub const UNDECODABLE: &str = "ERR_CONTENT_DECODING_FAILED";
