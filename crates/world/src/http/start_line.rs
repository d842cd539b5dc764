//! The first line of a message. httparse's own reading of it knows fewer versions than Node and more methods, and
//! drops text that is not UTF-8.

use super::framing::{Malformed, Parsed, Rules};

pub const METHODS: [&str; 35] = [
    "GET",
    "POST",
    "ACL",
    "BIND",
    "CHECKOUT",
    "CONNECT",
    "COPY",
    "DELETE",
    "HEAD",
    "LINK",
    "LOCK",
    "M-SEARCH",
    "MERGE",
    "MKACTIVITY",
    "MKCALENDAR",
    "MKCOL",
    "MOVE",
    "NOTIFY",
    "OPTIONS",
    "PATCH",
    "PROPFIND",
    "PROPPATCH",
    "PURGE",
    "PUT",
    "QUERY",
    "REBIND",
    "REPORT",
    "SEARCH",
    "SOURCE",
    "SUBSCRIBE",
    "TRACE",
    "UNBIND",
    "UNLINK",
    "UNLOCK",
    "UNSUBSCRIBE",
];

#[derive(Debug, PartialEq, Eq)]
pub struct StartLine<'a> {
    /// Empty in a response.
    pub method: &'static str,
    /// 0 in a request.
    pub status: u16,
    /// A request's target, or a response's reason.
    pub text: &'a [u8],
    pub version: (u8, u8),
}

/// Why reading stopped. `None` if it was only for want of bytes.
type Stop = Option<Malformed>;

pub(super) fn parse(bytes: &[u8], is_request: bool, rules: Rules) -> Parsed<(usize, StartLine<'_>)> {
    let mut reader = LineReader { bytes, at: 0, rules };
    match if is_request { reader.request_line() } else { reader.status_line() } {
        Ok(line) => Ok(Some((reader.at, line))),
        Err(stop) => stop.map_or(Ok(None), Err),
    }
}

pub(super) fn overflow(at: usize) -> Malformed {
    Malformed::new("HPE_HEADER_OVERFLOW", "Header overflow", at)
}

struct LineReader<'a> {
    bytes: &'a [u8],
    at: usize,
    rules: Rules,
}

impl<'a> LineReader<'a> {
    fn request_line(&mut self) -> Result<StartLine<'a>, Stop> {
        let method = self.one_of(&METHODS, "HPE_INVALID_METHOD", "Invalid method encountered")?;
        self.one_of(&[" "], "HPE_INVALID_METHOD", "Expected space after method")?;
        self.take_while(|byte| byte == b' ')?;
        let is_well_begun = matches!(self.bytes[self.at], b'/' | b'*' | b'A'..=b'Z' | b'a'..=b'z');
        if !is_well_begun && method != "CONNECT" {
            return Err(self.malformed("HPE_INVALID_URL", "Unexpected start char in url"));
        }
        let start = self.at;
        if self.bytes[start].is_ascii_alphabetic() && method != "CONNECT" {
            self.take_while(|byte| byte.is_ascii_alphabetic())?;
            let reason =
                if self.bytes[self.at] <= b' ' { "Invalid characters in url" } else { "Unexpected char in url schema" };
            self.one_of(&["://"], "HPE_INVALID_URL", reason)?;
        }
        self.take_while(|byte| byte.is_ascii_graphic())?;
        let text = &self.bytes[start..self.at];
        let version = match self.bytes[self.at] {
            b'\r' | b'\n' => (0, 9),
            b' ' => self.take_while(|byte| byte == b' ').and_then(|_| self.version())?,
            _ if text.contains(&b'?') => return Err(self.malformed("HPE_INVALID_URL", "Invalid char in url query")),
            _ => return Err(self.malformed("HPE_INVALID_URL", "Invalid char in url path")),
        };
        self.line_end("HPE_INVALID_VERSION", "Expected CRLF after version")?;
        Ok(StartLine { method, status: 0, text, version })
    }

    fn status_line(&mut self) -> Result<StartLine<'a>, Stop> {
        let version = self.version()?;
        self.one_of(&[" "], "HPE_INVALID_VERSION", "Expected space after version")?;
        let digits = self.take_while(|byte| byte.is_ascii_digit())?;
        if digits.len() != 3 || !b" \r\n".contains(&self.bytes[self.at]) {
            let reason = if digits.len() < 3 { "Invalid status code" } else { "Invalid response status" };
            return Err(self.malformed("HPE_INVALID_STATUS", reason));
        }
        let status = digits.iter().fold(0, |sum, digit| sum * 10 + u16::from(digit - b'0'));
        self.at += usize::from(self.bytes[self.at] == b' ');
        let text = self.take_while(|byte| byte != b'\r' && byte != b'\n')?;
        self.line_end("HPE_CR_EXPECTED", "Missing expected CR after response line")?;
        Ok(StartLine { method: "", status, text, version })
    }

    fn version(&mut self) -> Result<(u8, u8), Stop> {
        self.one_of(&["HTTP/"], "HPE_INVALID_CONSTANT", "Expected HTTP/, RTSP/ or ICE/")?;
        if self.rules.lenient {
            const DIGITS: [&str; 10] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
            let major = self.one_of(&DIGITS, "HPE_INVALID_VERSION", "Invalid major version")?;
            self.one_of(&["."], "HPE_INVALID_VERSION", "Expected dot")?;
            let minor = self.one_of(&DIGITS, "HPE_INVALID_VERSION", "Invalid minor version")?;
            return Ok((major.as_bytes()[0] - b'0', minor.as_bytes()[0] - b'0'));
        }
        let number =
            self.one_of(&["1.1", "1.0", "0.9", "2.0"], "HPE_INVALID_VERSION", "Invalid HTTP version")?.as_bytes();
        Ok((number[0] - b'0', number[2] - b'0'))
    }

    fn line_end(&mut self, code: &'static str, reason: &'static str) -> Result<(), Stop> {
        if matches!(self.bytes[self.at..], [b'\r', next, ..] if next != b'\n') {
            self.at += 1;
            let reason = if code == "HPE_CR_EXPECTED" { "Expected LF after CR" } else { reason };
            return if self.rules.lenient { Ok(()) } else { Err(self.malformed("HPE_STRICT", reason)) };
        }
        self.one_of(if self.rules.lenient { &["\r\n", "\n"] } else { &["\r\n"] }, code, reason).map(drop)
    }

    /// No word may be the start of another.
    fn one_of(
        &mut self,
        words: &[&'static str],
        code: &'static str,
        reason: &'static str,
    ) -> Result<&'static str, Stop> {
        let rest = &self.bytes[self.at..];
        if let Some(word) = words.iter().find(|word| rest.starts_with(word.as_bytes())) {
            self.at += word.len();
            return Ok(word);
        }
        let shared = |word: &&str| word.bytes().zip(rest).take_while(|(ours, theirs)| ours == *theirs).count();
        self.at += words.iter().map(shared).max().unwrap_or(0);
        Err(self.malformed(code, reason).filter(|_| self.at < self.bytes.len()))
    }

    /// Succeeds only if another byte follows.
    fn take_while(&mut self, accepts: impl Fn(u8) -> bool) -> Result<&'a [u8], Stop> {
        let rest = &self.bytes[self.at..];
        let count = rest.iter().take_while(|&&byte| accepts(byte)).count();
        self.at += count;
        if count >= self.rules.head_limit.max(4) {
            return Err(Some(overflow(self.at)));
        }
        if count < rest.len() { Ok(&rest[..count]) } else { Err(None) }
    }

    fn malformed(&self, code: &'static str, reason: &'static str) -> Stop {
        Some(Malformed::new(code, reason, self.at))
    }
}
