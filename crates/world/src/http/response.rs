//! Turns the bytes of one response into its parts, however they are cut.

use super::framing::{self, MessagePart, Phase, Rules};
use super::{Failure, Head, Part, is_bodiless};

/// Chromium's limit on a head.
const RULES: Rules = Rules { reads_requests: false, head_limit: 256 << 10, lenient: true, allows_control_bytes: true };
const SWITCHING_PROTOCOLS: u16 = 101;

pub struct ResponseReader {
    method: String,
    unread: Vec<u8>,
    /// None once the last part has been given.
    phase: Option<Phase>,
}

impl ResponseReader {
    pub fn new(method: String) -> ResponseReader {
        ResponseReader { method, unread: Vec::new(), phase: Some(Phase::ResponseHead) }
    }

    /// No bytes mean that the connection has ended. What follows a switch of protocols counts as the body.
    pub fn take(&mut self, bytes: &[u8]) -> Vec<Part> {
        let failure = |message: &str| Part::Failure(Failure::new("ECONNRESET", message));
        let Some(mut phase) = self.phase.take() else { return Vec::new() };
        if bytes.is_empty() {
            return vec![if phase == Phase::BodyUntilClose { Part::End } else { failure("the connection has closed") }];
        }
        self.unread.extend(bytes);
        let (mut parts, mut rest) = (Vec::new(), &self.unread[..]);
        while !rest.is_empty() && phase != Phase::Complete {
            let step = match framing::advance(phase, rest, RULES) {
                Ok(Some(step)) => step,
                Ok(None) => break,
                Err(malformed) => return [parts, vec![failure(malformed.reason)]].concat(),
            };
            phase = step.next;
            match (step.part, parts.last_mut()) {
                (MessagePart::Head(head), _) => {
                    let status = head.start.status;
                    phase = match status {
                        SWITCHING_PROTOCOLS => Phase::BodyUntilClose,
                        ..200 => Phase::ResponseHead,
                        _ if is_bodiless(&self.method, status) => Phase::Complete,
                        _ => phase,
                    };
                    let status_text = encoding_rs::mem::decode_latin1(head.start.text).into_owned();
                    let headers = head.fields.iter().map(framing::Field::to_pair).collect();
                    parts.extend((phase != Phase::ResponseHead).then_some(Part::Head(Head {
                        status,
                        status_text,
                        headers,
                    })));
                }
                (MessagePart::Body, Some(Part::Chunk(earlier))) => earlier.extend(&rest[..step.used]),
                (MessagePart::Body, _) => parts.push(Part::Chunk(rest[..step.used].to_vec())),
                _ => {}
            }
            rest = &rest[step.used..];
        }
        self.unread = rest.to_vec();
        self.phase = Some(phase).filter(|&phase| phase != Phase::Complete);
        parts.extend(self.phase.is_none().then_some(Part::End));
        parts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The status, the body, and whether it ended well.
    fn read(method: &str, bytes: &str, size: usize) -> (Vec<u16>, String, bool) {
        let mut reader = ResponseReader::new(method.to_owned());
        let pieces = bytes.as_bytes().chunks(size).chain([&[][..]]);
        let (mut statuses, mut body, mut ends) = (Vec::new(), String::new(), Vec::new());
        for part in pieces.flat_map(|piece| reader.take(piece)) {
            match part {
                Part::Head(head) => statuses.push(head.status),
                Part::Chunk(chunk) => body += str::from_utf8(&chunk).unwrap(),
                end => ends.push(end == Part::End),
            }
        }
        assert_eq!(ends.len(), 1, "{bytes}");
        (statuses, body, ends[0])
    }

    #[test]
    fn a_response_is_the_same_wherever_it_is_cut() {
        for (method, bytes, status, body, ends_well) in [
            ("GET", "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nab", 200, "ab", true),
            ("GET", "HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\nab", 200, "ab", false),
            ("HEAD", "HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\n", 200, "", true),
            ("GET", "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 204 No Content\r\n\r\n", 204, "", true),
            (
                "GET",
                "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n1\r\nb\r\n0\r\n\r\n",
                200,
                "ab",
                true,
            ),
            ("GET", "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\nz\r\n", 200, "a", false),
            ("GET", "HTTP/1.1 101 Go\r\nConnection: upgrade\r\nUpgrade: websocket\r\n\r\nab", 101, "ab", true),
        ] {
            for size in 1..=bytes.len() {
                assert_eq!(read(method, bytes, size), (vec![status], body.to_owned(), ends_well), "{bytes} by {size}");
            }
        }
    }

    #[test]
    fn a_damaged_response_still_ends_once() {
        let whole = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n0\r\nT: 1\r\n\r\n";
        for at in 0..whole.len() {
            for damage in ["", "\r", "\n", ":", " ", "f", "1", "\0"] {
                let (statuses, ..) = read("GET", &format!("{}{damage}{}", &whole[..at], &whole[at + 1..]), 1 + at % 7);
                assert!(statuses.len() <= 1);
            }
        }
    }
}
