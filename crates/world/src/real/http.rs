//! One HTTP or HTTPS exchange, on the calling thread. Redirects and content codings are left to the caller.
//!
//! The response is read by the parser that models Node's, so its reason, fields and errors are as in Node.

use std::io;

use url::{Position, Url};

use super::connection::{AbortHandle, Connection};
use super::tls;
use crate::Errno;
use crate::http::framing::{self, Field, Malformed, MessagePart, Phase, Rules};
use crate::http::{Failure, Head, Part, Request, content_length, header, is_hop_by_hop};

/// The limit is Chromium's. A Node program's own parser applies its lower one afterwards.
const RULES: Rules = Rules { reads_requests: false, head_limit: 256 << 10, lenient: false, allows_control_bytes: true };

/// Gives each part to `take`, for as long as that wants more.
pub fn exchange(request: &Request, abort: &AbortHandle, mut take: impl FnMut(Part) -> bool) {
    let outcome = try_exchange(request, abort, &mut take);
    abort.watch(None);
    if let Err(failure) = outcome {
        take(Part::Failure(failure));
    }
}

fn try_exchange(request: &Request, abort: &AbortHandle, take: &mut dyn FnMut(Part) -> bool) -> Result<(), Failure> {
    let url = Url::parse(&request.url).map_err(|error| Failure::new("ERR_INVALID_URL", error.to_string()))?;
    let wire = [&head_of(request, &url)[..], &request.body].concat();
    let mut reader = ResponseReader { request, abort, take, has_received: false };
    if let Some(connection) = Connection::reuse(&url) {
        let outcome = reader.send_request(connection, &wire);
        // The server may have closed it just then. Only a request that changes nothing is safe to repeat.
        if outcome.is_ok() || reader.has_received || !["GET", "HEAD", "OPTIONS"].contains(&request.method.as_str()) {
            return outcome;
        }
    }
    reader.send_request(Connection::open(&url)?, &wire)
}

fn head_of(request: &Request, url: &Url) -> Vec<u8> {
    let Request { method, headers, body, .. } = request;
    // As the program wrote it: a parsed URL has lost its dot segments.
    let after_scheme = request.url.split_once("://").map_or("", |(_, rest)| rest);
    let target = after_scheme.find('/').map_or("/", |start| &after_scheme[start..]);
    let mut head = format!("{method} {} HTTP/1.1\r\n", target.split('#').next().unwrap_or_default());
    if header(headers, "host").is_none() {
        head += &format!("Host: {}\r\n", &url[Position::BeforeHost..Position::AfterPort]);
    }
    let is_length_right = content_length(headers) == Some(body.len());
    for (name, value) in headers {
        if !is_hop_by_hop(name) && (is_length_right || !name.eq_ignore_ascii_case("content-length")) {
            head += &format!("{name}: {value}\r\n");
        }
    }
    if !is_length_right && (!body.is_empty() || ["POST", "PUT", "PATCH"].contains(&method.as_str())) {
        head += &format!("Content-Length: {}\r\n", body.len());
    }
    head.chars().map(|each| each as u8).chain(*b"\r\n").collect()
}

struct ResponseReader<'a> {
    request: &'a Request,
    abort: &'a AbortHandle,
    take: &'a mut dyn FnMut(Part) -> bool,
    /// Whether the server has sent anything.
    has_received: bool,
}

impl ResponseReader<'_> {
    fn send_request(&mut self, mut connection: Connection, wire: &[u8]) -> Result<(), Failure> {
        if !self.abort.watch(Some(&connection)) {
            return Ok(());
        }
        // A server may refuse a request and close before it has all of it. Its answer can still be read.
        let unsent = connection.send(wire).err();
        unsent.as_ref().and_then(tls::failure_of).map_or(Ok(()), Err)?;
        let (mut phase, mut keeps_alive) = (Phase::ResponseHead, false);
        let (mut unread, mut buffer) = (Vec::new(), vec![0; 64 << 10]);
        loop {
            let count = connection.receive(&mut buffer).map_err(failure_of_read)?;
            match (count, phase) {
                (0, Phase::BodyUntilClose) => {
                    self.deliver([Part::End]);
                    return Ok(());
                }
                (0, Phase::ResponseHead) => return Err(Failure::new("ECONNRESET", "socket hang up")),
                (0, _) => return Err(Failure::new("ECONNRESET", "aborted")),
                _ => self.has_received = true,
            }
            unread.extend(&buffer[..count]);
            let mut parts = Vec::new();
            let parsed = self.parse(&mut unread, &mut phase, &mut keeps_alive, &mut parts);
            if phase == Phase::Complete {
                // The connection is kept before the last parts are delivered, so that the next request finds it.
                if self.abort.watch(None) && keeps_alive && unread.is_empty() && unsent.is_none() {
                    connection.keep();
                }
                self.deliver(parts.into_iter().chain([Part::End]));
                return Ok(());
            }
            if !self.deliver(parts) {
                return Ok(());
            }
            parsed.map_err(|Malformed { code, reason, .. }| Failure::new(code, format!("Parse Error: {reason}")))?;
        }
    }

    /// Moves what it can of `unread` into `parts`.
    fn parse(
        &self,
        unread: &mut Vec<u8>,
        phase: &mut Phase,
        keeps_alive: &mut bool,
        parts: &mut Vec<Part>,
    ) -> Result<(), Malformed> {
        let mut at = 0;
        while at < unread.len() && *phase != Phase::Complete {
            let Some(step) = framing::advance(*phase, &unread[at..], RULES)? else { break };
            *phase = step.next;
            match step.part {
                MessagePart::Head(head) if head.start.status < 200 => *phase = Phase::ResponseHead,
                MessagePart::Head(head) => {
                    let headers = head.fields.iter().map(Field::to_pair).filter(|(name, _)| !is_hop_by_hop(name));
                    let status_text = encoding_rs::mem::decode_latin1(head.start.text).into_owned();
                    parts.push(Part::Head(Head { status: head.start.status, status_text, headers: headers.collect() }));
                    *keeps_alive = head.keeps_alive;
                    if self.request.method == "HEAD" {
                        *phase = Phase::Complete;
                    }
                }
                MessagePart::Body => parts.push(Part::Chunk(unread[at..at + step.used].to_vec())),
                MessagePart::Trailers(_) | MessagePart::Nothing => {}
            }
            at += step.used;
        }
        unread.drain(..at);
        Ok(())
    }

    /// False if the caller wants no more parts.
    fn deliver(&mut self, parts: impl IntoIterator<Item = Part>) -> bool {
        parts.into_iter().all(&mut *self.take)
    }
}

fn failure_of_read(error: io::Error) -> Failure {
    tls::failure_of(&error).unwrap_or_else(|| {
        let code = Errno::from(error).code();
        Failure::new(code, format!("read {code}"))
    })
}
