//! Goes through URLs, headers and bodies, and through what is encoded within them, and replaces each credential.
//! All else keeps its bytes. Each method gives None if there was nothing to replace.

use std::ops::Range;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use url::{Position, Url};

use super::names::{self, Place};
use super::secrets::{self, Key, REDACTED, Secrets, UNMISTAKABLE};
use super::shapes;
use crate::har::{forms, text};

/// Of one encoding within another, such as a URL in JSON in a form.
const DEEPEST: usize = 5;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

pub(super) type Edits = Vec<(Range<usize>, String)>;

pub(super) struct Walk<'a> {
    secrets: &'a mut Secrets,
    pub is_in_answer: bool,
    /// The last segment of the path of the request.
    endpoint: String,
    /// The exchange is being seen for the first time, so every secret that is known was known before it ended.
    is_new: bool,
    depth: usize,
    /// Those that have been put in.
    pub placeholders: Vec<String>,
    /// Of the words that have been seen, if the exchange is new.
    pub keys: Vec<Key>,
}

impl<'a> Walk<'a> {
    pub fn new(secrets: &'a mut Secrets, is_new: bool) -> Walk<'a> {
        Walk {
            secrets,
            is_in_answer: false,
            endpoint: String::new(),
            is_new,
            depth: 0,
            placeholders: Vec::new(),
            keys: Vec::new(),
        }
    }

    pub fn url(&mut self, url: &Url) -> Option<String> {
        let (path, mut edits) = (url.path(), Edits::new());
        // The last segment of a webhook's URL is all that guards it.
        let is_webhook = url[..Position::AfterPath].contains("hook");
        let mut previous = "";
        for (range, segment) in split(path, '/') {
            let name = if is_webhook && range.end == path.len() { "token" } else { previous };
            let decoded = forms::decode_escapes(segment);
            let changed = match decoded
                .strip_prefix("bot")
                .filter(|rest| rest.split_once(':').is_some_and(|(_, key)| shapes::is_opaque(key)))
            {
                Some(token) => Some(format!("bot{}", self.credential("bot", token))),
                None => self.field(Place::Path, "", name, &decoded),
            };
            edits.extend(
                changed.filter(|changed| *changed != decoded).map(|changed| (range, escape(&changed, segment))),
            );
            previous = segment;
        }
        self.endpoint = path.trim_end_matches('/').rsplit('/').next().unwrap_or_default().to_owned();
        let path = apply(path, edits).unwrap_or_else(|| path.to_owned());
        let query = url.query().map(|query| format!("?{}", self.pairs(query).as_deref().unwrap_or(query)));
        let target = path + &query.unwrap_or_default();
        self.note_words(&target);
        let whole = format!("{}{}", &url[..Position::BeforePath], self.known(&target, 0).unwrap_or(target));
        (whole != url.as_str()).then_some(whole)
    }

    pub fn header(&mut self, name: &str, value: &str) -> Option<String> {
        let cookies = match name.to_ascii_lowercase().as_str() {
            "cookie" => usize::MAX,
            // Attributes follow the first pair.
            "set-cookie" => 1,
            "sec-websocket-protocol" => return self.subprotocols(value),
            "host" | "content-length" | "content-encoding" => return None,
            _ => return self.field(Place::Header, "", name, value),
        };
        let mut edits = Edits::new();
        for (range, pair) in split(value, ';').take(cookies) {
            let (name, value) = pair.split_once('=').unwrap_or(("", pair));
            let decoded = forms::decode_escapes(value.trim().trim_matches('"'));
            // Any cookie may be a session's. But one such as `lang=en-GB` must not be replaced in other places too.
            let is_certain = shapes::is_opaque(&decoded)
                || shapes::split_jwt(&decoded).is_some()
                || names::is_credential(Place::Header, "", name.trim(), &decoded);
            if decoded.is_empty() || decoded == REDACTED {
                continue;
            }
            self.secrets.names.insert("cookies".to_owned());
            let changed = if is_certain { self.credential("cookies", &decoded) } else { REDACTED.to_owned() };
            edits.push((range.end - value.len()..range.end, changed));
        }
        self.note_words(value);
        let changed = apply(value, edits);
        self.known(changed.as_deref().unwrap_or(value), 0).or(changed)
    }

    /// A page can set no other header of a WebSocket, so tokens go here: `bearer, TOKEN` or `api-key.TOKEN`.
    fn subprotocols(&mut self, list: &str) -> Option<String> {
        let (mut edits, mut previous) = (Edits::new(), "");
        for (range, item) in split(list, ',') {
            let (name, value) = match item.trim() {
                whole if names::is_credential(Place::Header, "", previous, whole) => (previous, whole),
                whole if shapes::is_opaque(whole) => ("sec-websocket-protocol token", whole),
                whole => whole.rsplit_once('.').unwrap_or(("", whole)),
            };
            let changed = self.field(Place::Body, "", name, value);
            let end = range.start + item.trim_end().len();
            previous = if changed.is_some() { "" } else { item.trim() };
            edits.extend(changed.map(|changed| (end - value.len()..end, changed)));
        }
        self.note_words(list);
        let changed = apply(list, edits);
        self.text(changed.as_deref().unwrap_or(list)).or(changed)
    }

    /// Those of a remote procedure's positional arguments that may be credentials.
    pub fn secret_arguments<'r>(&mut self, text: &str, method: &str, all: &'r [Range<usize>]) -> &'r [Range<usize>] {
        match all {
            _ if names::takes_password(method) => all,
            _ if !names::is_login(method) => &[],
            _ => {
                // The answer may hand out a token.
                "login".clone_into(&mut self.endpoint);
                // The user's name comes first, and answers that repeat it must stay as they are.
                let has_user = all.len() > 1 && !shapes::is_opaque(text[all[0].clone()].trim_matches('"'));
                &all[usize::from(has_user)..]
            }
        }
    }

    fn xml_rpc(&mut self, text: &str) -> Option<String> {
        let (method, _) = text.split_once("<methodName>")?.1.split_once('<')?;
        let contents = split(text, '<').filter_map(|(range, piece)| {
            let content = piece.strip_prefix("string>").or_else(|| piece.strip_prefix("value>"))?;
            (!content.trim().is_empty()).then(|| range.end - content.len()..range.end)
        });
        let all: Vec<_> = contents.collect();
        let secret = self.secret_arguments(text, method, &all).iter();
        apply(text, secret.map(|range| (range.clone(), self.credential("password", &text[range.clone()]))).collect())
    }

    /// `kind` is its `Content-Type`, in lower case.
    pub fn body(&mut self, bytes: &[u8], kind: &str) -> Option<Vec<u8>> {
        let Some(members) = forms::members(bytes) else { return self.content(bytes, kind, "") };
        let (mut changed, mut done) = (Vec::new(), 0);
        for member in members {
            let head = &bytes[done..member.content.start];
            changed.extend(text::edit(head, "", |head| self.known(head, 0)).as_deref().unwrap_or(head));
            let content = &bytes[member.content.clone()];
            changed.extend(self.content(content, &member.content_type, &member.name).as_deref().unwrap_or(content));
            done = member.content.end;
        }
        changed.extend(&bytes[done..]);
        (changed != bytes).then_some(changed)
    }

    /// `name` is that of the form's field, if it is one.
    fn content(&mut self, bytes: &[u8], kind: &str, name: &str) -> Option<Vec<u8>> {
        text::edit(bytes, kind, |text| {
            let is_json = text.trim_start().starts_with(['{', '[']);
            let is_code = ["javascript", "ecmascript", "text/css"].iter().any(|word| kind.contains(word)) && !is_json;
            // A guess there would break the script or the file.
            if is_code || text.contains('\0') && !names::is_credential(Place::Body, "", name, text) {
                self.note_words(text);
                let changed = self.jsonp(text);
                return self.known(changed.as_deref().unwrap_or(text), UNMISTAKABLE).or(changed);
            }
            self.field(Place::Parameter, "", name, text)
        })
    }

    /// A decoded value, with the name that it has and that of the object that holds it.
    pub fn field(&mut self, place: Place, parent: &str, name: &str, value: &str) -> Option<String> {
        if names::is_credential(place, parent, name, value)
            && !(self.is_in_answer && names::is_prose(parent, name, value))
        {
            let shown = if place == Place::Path { "a path" } else { name };
            return Some(self.credential(shown, value)).filter(|changed| changed != value);
        }
        let token = value.trim_end();
        if self.is_in_answer && self.depth <= 1 && names::is_handed_out_by(&self.endpoint, parent, name, token) {
            let changed = self.credential(&self.endpoint.clone(), token) + &value[token.len()..];
            return Some(changed).filter(|changed| changed != value);
        }
        if let Some(placeholder) = self.secrets.handed_out(value).filter(|_| self.is_new && !self.is_in_answer) {
            self.placeholders.push(placeholder.clone());
            return Some(placeholder.clone());
        }
        self.text(value)
    }

    /// A decoded text of any kind.
    pub fn text(&mut self, text: &str) -> Option<String> {
        if text.len() < 4 {
            return None;
        }
        let passes: [fn(&mut Self, &str) -> Option<String>; 7] =
            [Self::json, Self::markup, Self::xml_rpc, Self::settings, Self::parameters, Self::shapes, |walk, text| {
                walk.known(text, 0)
            }];
        let mut changed: Option<String> = None;
        self.depth += 1;
        for pass in &passes[if self.depth > DEEPEST { 5 } else { 0 }..] {
            changed = pass(self, changed.as_deref().unwrap_or(text)).or(changed);
        }
        self.depth -= 1;
        self.note_words(text);
        changed
    }

    fn note_words(&mut self, text: &str) {
        if self.is_new {
            self.keys.extend(secrets::keys(text));
        }
    }

    /// A whole query or form.
    fn pairs(&mut self, text: &str) -> Option<String> {
        let edits = split(text.trim_end(), '&').filter_map(|(range, pair)| {
            let (name, value) = pair.split_once('=').unwrap_or(("", pair));
            self.parameter(name, value).map(|changed| (range.end - value.len()..range.end, changed))
        });
        apply(text, edits.collect())
    }

    /// The lines of a file of settings, such as `password: …` in YAML or `API_KEY=…`.
    fn settings(&mut self, text: &str) -> Option<String> {
        // In a page or a script, such a line is code.
        if !text.contains('\n') || text.trim_start().starts_with(['<', '{', '[']) || text.contains(");") {
            return None;
        }
        let edits = split(text, '\n').filter_map(|(range, line)| {
            let (name, rest) = line.split_once([':', '='])?;
            let name = name.trim().trim_start_matches("export ").trim_start_matches("- ");
            let value = rest.trim().trim_matches(['"', '\'']);
            let is_setting = !name.contains(' ') && !value.contains([' ', '&']) && !value.starts_with(['$', '{', '[']);
            let is_secret = is_setting && names::is_credential(Place::Body, "", name, value);
            let start = range.end - rest.len() + rest.find(value).filter(|_| is_secret)?;
            Some((start..start + value.len(), self.field(Place::Body, "", name, value)?))
        });
        apply(text, edits.collect())
    }

    /// Those of a form, or of the URLs within a text.
    fn parameters(&mut self, text: &str) -> Option<String> {
        let mut edits = Edits::new();
        let (bytes, mut done) = (text.as_bytes(), 0);
        // In code or markup, `;name=` starts a statement.
        let is_one_value = text.contains('=') && !text.contains(['\n', '<', '(']);
        for at in memchr::memchr_iter(b'=', bytes) {
            let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-.%[]$".contains(byte);
            let start = at - bytes[done.min(at)..at].iter().rev().take_while(is_in_name).count();
            let ends: &[u8] = match bytes[..start] {
                _ if start == at => continue,
                [.., b'?' | b'&' | b'#'] | [.., b'&', b'a', b'm', b'p', b';'] => b"&#\"'<>\\`",
                [.., b';'] | [.., b';', b' '] if is_one_value => b"&#\"'<>\\`;?",
                _ => continue,
            };
            done = at
                + 1
                + bytes[at + 1..].iter().take_while(|byte| !byte.is_ascii_whitespace() && !ends.contains(byte)).count();
            let value = &text[at + 1..done];
            // These are the blanks of a template.
            if !value.starts_with(['=', '$', '{']) {
                edits.extend(self.parameter(&text[start..at], value).map(|changed| (at + 1..done, changed)));
            }
        }
        let changed = apply(text, edits);
        let text = changed.as_deref().unwrap_or(text);
        // A relative URL, such as `/next?a=b`, has been dealt with.
        forms::is_urlencoded(text).then(|| self.pairs(text)).flatten().or(changed)
    }

    fn parameter(&mut self, name: &str, value: &str) -> Option<String> {
        let changed = self.field(Place::Parameter, "", &forms::decode(name), &forms::decode(value))?;
        Some(escape(&changed, value))
    }

    fn shapes(&mut self, text: &str) -> Option<String> {
        let found = shapes::find(text).into_iter();
        apply(
            text,
            found.map(|range| (range.clone(), self.credential("values shaped like tokens", &text[range]))).collect(),
        )
    }

    fn known(&mut self, text: &str, shortest: usize) -> Option<String> {
        let edits = self.secrets.find(text, shortest);
        self.placeholders.extend(edits.iter().map(|(_, placeholder)| placeholder.clone()));
        apply(text, edits)
    }

    /// What stands for `value`.
    fn credential(&mut self, name: &str, value: &str) -> String {
        let (scheme, secret) = shapes::split_scheme(value);
        if names::is_blank(secret) {
            return value.to_owned();
        }
        // A program that is handed a JSON Web Token reads its claims. Without the signature, it opens nothing.
        let signed = shapes::split_jwt(secret).filter(|_| self.is_in_answer).map(|(header, claims)| {
            format!("{header}.{}", BASE64_URL_SAFE_NO_PAD.encode(self.text(&claims).unwrap_or(claims)))
        });
        let shape = |number| match &signed {
            Some(signed) => format!("{signed}.{}", secrets::plain(secret, number)),
            None => secrets::shaped_like(secret, number),
        };
        let placeholder = self.secrets.placeholder_for(secret, self.is_in_answer.then_some(&shape));
        if placeholder != secret {
            self.secrets.names.insert(name.to_owned());
            // The secret within `Basic …`, or after a scheme that is not known, may turn up by itself.
            let last_word = secret.rsplit([' ', '=', ':']).next().filter(|word| shapes::is_opaque(word));
            let password = scheme.eq_ignore_ascii_case("basic ").then(|| shapes::basic_password(secret)).flatten();
            password
                .as_deref()
                .into_iter()
                .chain(last_word)
                .for_each(|inner| drop(self.secrets.placeholder_for(inner, None)));
        }
        self.placeholders.push(placeholder.clone());
        format!("{scheme}{placeholder}")
    }
}

/// Escapes `changed` unless what it replaces had no escapes.
fn escape(changed: &str, old: &str) -> String {
    if old.contains(['%', '+']) { utf8_percent_encode(changed, ESCAPED).to_string() } else { changed.to_owned() }
}

fn split(text: &str, separator: char) -> impl Iterator<Item = (Range<usize>, &str)> {
    text.split(separator).scan(0, |start, piece| {
        let range = *start..*start + piece.len();
        *start = range.end + 1;
        Some((range, piece))
    })
}

/// The edits must not overlap.
pub(super) fn apply(text: &str, mut edits: Edits) -> Option<String> {
    edits.retain(|(range, changed)| text[range.clone()] != **changed);
    edits.sort_by_key(|(range, _)| range.start);
    let (mut whole, mut done) = (String::new(), 0);
    for (range, changed) in &edits {
        whole.extend([&text[done..range.start], changed]);
        done = range.end;
    }
    (!edits.is_empty()).then(|| whole + &text[done..])
}
