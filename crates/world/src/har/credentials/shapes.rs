//! Values that are credentials whatever their name.

use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};

/// What well-known services put before their keys.
const PREFIXES: &[&str] = &[
    "sk_live_",
    "sk_test_",
    "rk_live_",
    "rk_test_",
    "whsec_",
    "sk-",
    "ghp_",
    "gho_",
    "ghu_",
    "ghs_",
    "ghr_",
    "github_pat_",
    "glpat-",
    "xoxa-",
    "xoxb-",
    "xoxp-",
    "xoxr-",
    "xoxs-",
    "xapp-",
    "AKIA",
    "ASIA",
    "AIza",
    "ya29.",
    "GOCSPX-",
    "npm_",
    "pypi-",
    "hf_",
    "SG.",
    "shpat_",
    "shpss_",
    "dop_v1_",
];
/// The schemes of `Authorization`.
const SCHEMES: &[&str] = &["bearer", "basic", "token", "digest", "oauth", "negotiate", "ntlm", "apikey", "bot", "dpop"];

/// Whether it looks random, as no word, name or file name does.
pub(super) fn is_opaque(value: &str) -> bool {
    let bytes = value.as_bytes();
    let changes = |class: fn(&u8) -> bool| bytes.windows(2).filter(|pair| class(&pair[0]) != class(&pair[1])).count();
    let has_extension = value.rsplit_once('.').is_some_and(|(_, end)| end.len() <= 4);
    bytes.len() >= 16
        && bytes.iter().all(|&byte| is_in_token(byte))
        && bytes.iter().any(u8::is_ascii_alphabetic)
        && !has_extension
        && (changes(u8::is_ascii_digit) >= 3 || changes(u8::is_ascii_uppercase) * 3 > bytes.len())
}

/// Splits `Bearer abc` after the space. The first half is empty if there is no scheme.
pub(super) fn split_scheme(value: &str) -> (&str, &str) {
    let scheme = value.split_once(' ').map(|halves| halves.0);
    let scheme = scheme.filter(|scheme| SCHEMES.iter().any(|known| scheme.eq_ignore_ascii_case(known)));
    value.split_at(scheme.map_or(0, |scheme| scheme.len() + 1))
}

/// The secret half of what follows `Basic`. Services that take a key there take it as the user.
pub(super) fn basic_password(encoded: &str) -> Option<String> {
    let pair = String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok()?;
    let (user, password) = pair.split_once(':').filter(|_| !pair.contains(char::is_control))?;
    Some(if password.len() > 1 { password } else { user }.to_owned())
}

/// The header as it is written, and the claims decoded, of a signed JSON Web Token.
pub(super) fn split_jwt(value: &str) -> Option<(&str, String)> {
    let [header, claims, _] = value.split('.').collect::<Vec<_>>()[..] else { return None };
    let claims = String::from_utf8(BASE64_URL_SAFE_NO_PAD.decode(claims.trim_end_matches('=')).ok()?).ok()?;
    header.starts_with("eyJ").then_some((header, claims))
}

/// Where `text` has credentials, in order.
pub(super) fn find(text: &str) -> Vec<Range<usize>> {
    let (bytes, mut found, mut at) = (text.as_bytes(), Vec::new(), 0);
    while at < bytes.len() {
        let starts_word = bytes[at].is_ascii() && (at == 0 || bytes[at] == b':' || !is_in_word(bytes[at - 1]));
        match starts_word.then(|| find_at(text, at)).flatten() {
            Some(range) => {
                at = range.end;
                found.push(range);
            }
            None => at += 1,
        }
    }
    found
}

fn find_at(text: &str, at: usize) -> Option<Range<usize>> {
    // A full stop at the end belongs to the sentence.
    let run = |from: usize, accepts: fn(u8) -> bool| {
        let length = text[from..].bytes().take(1 << 16).take_while(|&byte| accepts(byte)).count();
        text[from..from + length].trim_end_matches('.')
    };
    let (rest, is_dotted): (_, fn(u8) -> bool) = (&text[at..], |byte| is_in_word(byte) || byte == b'.');
    let starts_with = |word: &str| rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    let (start, token) = if rest.starts_with("eyJ") {
        let token = run(at, is_dotted);
        // One that is not signed ends with its second dot.
        let unsigned = rest.get(..=token.len()).filter(|whole| whole.ends_with('.') && token.matches('.').count() == 1);
        (at, unsigned.or(Some(token).filter(|token| token.matches('.').count() >= 2))?)
    } else if starts_with("bearer ") {
        let token = run(at + 7, is_in_token);
        let is_parameter = token.trim_end_matches('=').contains('=')
            || rest[7 + token.len()..].starts_with('"') && token.ends_with('=') && token.len() < 20;
        let is_word = token.len() < 20 && token.bytes().skip(1).all(|byte| byte.is_ascii_lowercase());
        let is_all = at == 0 && 7 + token.len() == text.len();
        (at + 7, Some(token).filter(|token| token.len() >= 6 && !is_parameter && (!is_word || is_all))?)
    } else if starts_with("basic ") {
        (at + 6, Some(run(at + 6, is_in_token)).filter(|token| token.len() >= 8 && basic_password(token).is_some())?)
    } else if let Some(label) = rest.strip_prefix("-----BEGIN ") {
        label[..label.floor_char_boundary(32)].find("PRIVATE KEY")?;
        let end = rest.find("-----END ").and_then(|end| Some(end + 14 + rest[end + 9..].find("-----")?));
        (at, &rest[..end.unwrap_or(rest.len())])
    } else if rest.starts_with("://") {
        // The password in `postgres://user:password@host`.
        let (user_info, _) =
            run(at + 3, |byte| byte.is_ascii_graphic() && !b"/?#\"'<>\\".contains(&byte)).rsplit_once('@')?;
        let password =
            user_info.split_once(':').map(|halves| halves.1).or(Some(user_info).filter(|user| is_opaque(user)));
        password
            .filter(|password| !password.is_empty())
            .map(|password| (at + 3 + user_info.len() - password.len(), password))?
    } else {
        let prefix = PREFIXES.iter().find(|prefix| rest.starts_with(**prefix))?;
        let token = run(at, if prefix.ends_with('.') { is_dotted } else { is_in_word });
        let key = token.get(prefix.len()..)?;
        let is_key = is_opaque(key) || key.len() >= 16 && key.bytes().all(|byte| byte.is_ascii_alphanumeric());
        (at, Some(token).filter(|_| is_key)?)
    };
    Some(start..start + token.len())
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_-".contains(&byte)
}

fn is_in_token(byte: u8) -> bool {
    is_in_word(byte) || b".~+/=%|".contains(&byte)
}
