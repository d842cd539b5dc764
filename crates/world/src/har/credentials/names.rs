//! Which names belong to credentials. The last word of a name says what its value is: `access_token` holds a token,
//! and `token_type` a type. Where a name leaves doubt, the value must look the part too.

use super::shapes::is_opaque;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Header,
    /// Of a query or a form.
    Parameter,
    Body,
    /// The name is the segment before.
    Path,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Suspicion {
    None,
    /// A credential if the value looks random.
    Slight,
    /// A credential unless the value is short, or has spaces.
    Likely,
    Certain,
}

/// These count at the end of a longer word too, as in `csrftoken` or `JSESSIONID`.
const ENDINGS: &[&str] = &[
    "token",
    "secret",
    "password",
    "passwd",
    "passwort",
    "userpass",
    "passphrase",
    "passcode",
    "credential",
    "authorization",
    "jwt",
    "apikey",
    "sessionid",
    "sessid",
    "codeverifier",
    "samlresponse",
    "clientassertion",
    "mnemonic",
    "seedphrase",
    "authcode",
    "authorizationcode",
    "verificationcode",
    "recoverycode",
    "backupcode",
    "devicecode",
    "securitycode",
    "accesscode",
    "otpcode",
    "mfacode",
    "pincode",
    "cardnumber",
    "connectionstring",
];
const CERTAIN: &[&str] = &[
    "pwd",
    "pw",
    "pswd",
    "psw",
    "tkn",
    "otp",
    "totp",
    "cvv",
    "cvc",
    "csrf",
    "xsrf",
    "bearer",
    "secrets",
    "passwords",
    "apikeys",
];
const LIKELY: &[&str] = &[
    "auth",
    "authentication",
    "signature",
    "sig",
    "hmac",
    "session",
    "sid",
    "cookie",
    "credentials",
    "pass",
    "pin",
    "assertion",
    "verifier",
    "oauth",
];
const SLIGHT: &[&str] =
    &["key", "keys", "code", "codes", "ticket", "tokens", "sessions", "cookies", "access", "refresh", "appid"];
/// Before `key`.
const SECRET_KEYS: &[&str] = &[
    "api",
    "secret",
    "private",
    "access",
    "auth",
    "license",
    "licence",
    "signing",
    "encryption",
    "master",
    "app",
    "application",
    "client",
    "subscription",
    "session",
    "consumer",
    "admin",
    "service",
    "shared",
    "account",
    "ssh",
    "security",
    "recovery",
    "write",
    "developer",
];
/// Before a word such as `token` or `key`, these make it one that opens nothing.
const PUBLIC: &[&str] = &[
    "page",
    "paging",
    "pagination",
    "next",
    "prev",
    "previous",
    "continuation",
    "cursor",
    "scroll",
    "skip",
    "sync",
    "delta",
    "resume",
    "idempotency",
    "public",
    "publishable",
    "cache",
    "surrogate",
    "sort",
    "partition",
    "websocket",
    "status",
    "error",
    "country",
    "promo",
    "coupon",
    "allow",
    "max",
];
/// At the end of a name, these say something about a credential without being it.
const DESCRIPTIVE: &[&str] = &[
    "type",
    "types",
    "kind",
    "url",
    "uri",
    "endpoint",
    "path",
    "host",
    "domain",
    "name",
    "username",
    "user",
    "login",
    "email",
    "title",
    "label",
    "description",
    "message",
    "error",
    "reason",
    "format",
    "length",
    "size",
    "count",
    "limit",
    "remaining",
    "reset",
    "used",
    "expires",
    "expiry",
    "expiration",
    "ttl",
    "timeout",
    "lifetime",
    "at",
    "in",
    "on",
    "date",
    "time",
    "timestamp",
    "created",
    "updated",
    "method",
    "methods",
    "mode",
    "scheme",
    "provider",
    "algorithm",
    "alg",
    "version",
    "supported",
    "required",
    "enabled",
    "policy",
    "scope",
    "scopes",
    "role",
    "roles",
    "status",
    "state",
    "issuer",
    "audience",
    "realm",
    "region",
    "prefix",
    "symbol",
    "address",
    "file",
    "ref",
    "use",
    "usage",
];
/// At the end of a name, these add nothing.
const NEUTRAL: &[&str] = &["value", "header", "text", "plain", "raw", "hash", "base", "confirm", "confirmation", "v"];
/// Objects whose members are named after a form's fields, and hold words about them.
const PROSE: &[&str] = &["error", "errors", "messages", "labels", "validation"];

/// An answer's members that are named after no more than their place in it.
const WRAPPERS: &[&str] = &["", "data", "result", "value"];
const LOGINS: &[&str] = &["login", "signin", "logon", "authenticate"];

/// Whether it is what an answer from a path such as `/api/token` hands out. `endpoint` is the last segment of that path.
pub(super) fn is_handed_out_by(endpoint: &str, parent: &str, name: &str, value: &str) -> bool {
    let is_login = || LOGINS.iter().any(|word| words_of(endpoint).concat().ends_with(word));
    parent.is_empty()
        && WRAPPERS.contains(&name)
        && is_opaque(value)
        && (is_login() || is_credential(Place::Path, "", endpoint, value))
}

/// Whether a remote procedure takes a user and a password, as `auth.signIn` does.
pub(super) fn is_login(method: &str) -> bool {
    let words = words_of(method);
    let ends_in_login = |length| LOGINS.iter().any(|login| words[..length].concat().ends_with(login));
    (1..=words.len()).any(ends_in_login) || words.last().is_some_and(|word| word == "auth" || word == "authorize")
}

/// Whether any argument of a remote procedure may be a password, as with `changePassword`.
pub(super) fn takes_password(method: &str) -> bool {
    words_of(method).iter().any(|word| ["password", "passphrase", "unlock"].iter().any(|end| word.ends_with(end)))
}

/// Whether an array of two is like `"grants": ["password", "refresh_token"]`, and so no name with its value.
pub(super) fn is_list_of_names(name: &str, second: &str) -> bool {
    let is_descriptive = |name| words_of(name).last().is_some_and(|word| DESCRIPTIVE.contains(&word.as_str()));
    let is_name = second.bytes().all(|byte| byte.is_ascii_alphabetic() || b"_-".contains(&byte))
        && (is_descriptive(second) || suspicion_of(&words_of(second), Place::Body) != Suspicion::None);
    !name.is_empty() && (is_name || is_descriptive(name))
}

/// `parent` names the object that has `name` as a member.
pub(super) fn is_credential(place: Place, parent: &str, name: &str, value: &str) -> bool {
    if name.is_empty() || is_blank(value) {
        return false;
    }
    let words = words_of(name);
    if words.first().is_some_and(|word| word == "has" || word == "is") {
        return false;
    }
    let mut suspicion = suspicion_of(&words, place);
    if suspicion < Suspicion::Certain && !parent.is_empty() {
        suspicion = suspicion.max(suspicion_within(&words_of(parent), &words));
    }
    let is_number = value.bytes().all(|byte| byte.is_ascii_digit());
    match (place, suspicion) {
        (_, Suspicion::None) => false,
        (Place::Path, _) => is_opaque(value),
        (Place::Header, Suspicion::Slight) => is_opaque(value) || words.last().is_some_and(|word| word == "key"),
        (Place::Header, _) => true,
        (_, Suspicion::Certain) => !is_number || value.len() >= 3 || place == Place::Parameter,
        (_, Suspicion::Likely) if words.last().is_some_and(|word| word == "pin" || word == "pass") => value.len() >= 4,
        (Place::Parameter, Suspicion::Likely) => value.len() >= 4,
        (_, Suspicion::Likely) => value.len() >= 8 && !value.contains(char::is_whitespace) && !is_place_or_date(value),
        // An API key or an OAuth code, and not a search term or a coupon.
        (Place::Parameter, Suspicion::Slight) if words.len() == 1 && !value.contains(' ') => {
            let is_short_code = value.len() < 12 && !value.contains(char::is_lowercase);
            value.len() >= 16
                || value.len() >= 8 && value.contains(|each: char| each.is_ascii_digit()) && !is_short_code
        }
        (_, Suspicion::Slight) => is_opaque(value),
    }
}

/// Whether a value in an answer speaks of a credential, as a label or a complaint does.
pub(super) fn is_prose(parent: &str, name: &str, value: &str) -> bool {
    let (subject, value) = (words_of(name).pop().unwrap_or_default(), value.to_lowercase());
    let is_in_prose = words_of(parent).last().is_some_and(|word| PROSE.contains(&word.as_str()));
    value == subject || value.contains(' ') && (is_in_prose || value.contains(&subject)) && !value.starts_with("-----")
}

/// What programs send when they have no credential, and versions of packages such as `jsonwebtoken`.
pub(super) fn is_blank(value: &str) -> bool {
    let version = value.trim_start_matches(['^', '~', '>', '=']);
    let is_version = version.len() < 12
        && version.contains('.')
        && version.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    is_version
        || ["", "undefined", "null", "none", "true", "false"].iter().any(|word| value.trim().eq_ignore_ascii_case(word))
}

fn is_place_or_date(value: &str) -> bool {
    let is_date = matches!(value.as_bytes(), [b'1' | b'2', _, _, _, b'-', _, _, b'-', ..]);
    is_date || value.starts_with("http://") || value.starts_with("https://")
}

fn suspicion_of(words: &[String], place: Place) -> Suspicion {
    let mut words = words;
    while let [rest @ .., last] = words
        && !rest.is_empty()
        && NEUTRAL.contains(&last.as_str())
    {
        words = rest;
    }
    let Some((last, before)) = words.split_last() else { return Suspicion::None };
    let own = suspicion_at_end(words);
    if own == Suspicion::Certain || DESCRIPTIVE.contains(&last.as_str()) {
        return own;
    }
    // As in `password_new`, `x-auth-extra` or `token_id`.
    let earlier = (1..=before.len()).map(|length| suspicion_at_end(&words[..length])).max().unwrap_or(Suspicion::None);
    own.max(match earlier {
        Suspicion::Certain if last != "id" => Suspicion::Likely,
        Suspicion::Likely if place == Place::Header => Suspicion::Likely,
        Suspicion::Certain | Suspicion::Likely => Suspicion::Slight,
        _ => Suspicion::None,
    })
}

fn suspicion_at_end(words: &[String]) -> Suspicion {
    let (last, joined) = (words.last().map_or("", String::as_str), words.concat());
    let is_public = |ending: &str| {
        let rest = &joined[..joined.len() - ending.len()];
        // Either a word of its own, or all that stands before the ending in a word such as `skiptoken`.
        let tails = (0..words.len()).map(|start| words[..start].iter().map(String::len).sum::<usize>());
        tails.filter_map(|start| rest.get(start..)).any(|tail| PUBLIC.contains(&tail) || tail == "nextpage")
    };
    let qualifies_key =
        |ending| joined.strip_suffix(ending).is_some_and(|rest| SECRET_KEYS.iter().any(|word| rest.ends_with(word)));
    let (ending, suspicion) = match ENDINGS.iter().find(|ending| joined.ends_with(**ending)) {
        Some(ending) => (*ending, Suspicion::Certain),
        None if CERTAIN.contains(&last) => (last, Suspicion::Certain),
        None if qualifies_key("key") => ("key", Suspicion::Certain),
        None if qualifies_key("keys") => ("keys", Suspicion::Certain),
        None if LIKELY.contains(&last) => (last, Suspicion::Likely),
        None if SLIGHT.contains(&last) => (last, Suspicion::Slight),
        None => return Suspicion::None,
    };
    // `previous_password` and `sync_secret` do open something.
    let can_be_public = !["pass", "secret"].iter().any(|word| ending.starts_with(word));
    if can_be_public && is_public(ending) { Suspicion::None } else { suspicion }
}

/// For a member of an object such as `token: { value }`, `session: { id }` or `secrets: { db }`.
fn suspicion_within(parent: &[String], words: &[String]) -> Suspicion {
    let outer = suspicion_at_end(parent);
    match (outer, words.last().map_or("", String::as_str)) {
        (Suspicion::None, _) => Suspicion::None,
        (_, last) if DESCRIPTIVE.contains(&last) || words.iter().any(|word| PUBLIC.contains(&word.as_str())) => {
            Suspicion::None
        }
        (_, "value" | "data") => outer,
        (Suspicion::Slight, "id") => Suspicion::None,
        (_, "id") => outer.min(Suspicion::Likely),
        (_, "access" | "refresh") => outer.max(Suspicion::Likely),
        // An `authorization` or a `token` is often a record with ordinary members too.
        _ => match parent.last().map_or("", String::as_str) {
            "password" | "passwords" | "secrets" | "apikeys" | "keys" => outer,
            "credentials" | "secret" => Suspicion::Likely,
            _ => Suspicion::Slight,
        },
    }
}

/// In lower case. `X-APIKey`, `x_api_key2` and `x[apiKey]` all give x, api and key.
fn words_of(name: &str) -> Vec<String> {
    let (bytes, mut words, mut start) = (name.as_bytes(), Vec::new(), 0);
    // No name of a credential is longer, and the work grows with the square of the words.
    for at in 0..=bytes.len().min(128) {
        let is = |at: usize, test: fn(&u8) -> bool| bytes.get(at).is_some_and(test);
        let starts_word = at > start
            && is(at, u8::is_ascii_uppercase)
            && (is(at - 1, u8::is_ascii_lowercase) || is(at + 1, u8::is_ascii_lowercase));
        let is_letter = is(at, u8::is_ascii_alphabetic);
        if starts_word || !is_letter {
            words.extend((at > start).then(|| name[start..at].to_ascii_lowercase()));
            start = at + usize::from(!is_letter);
        }
    }
    words
}
