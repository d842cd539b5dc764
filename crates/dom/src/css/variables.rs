//! Putting custom properties' text in the place of `var()`.

use cssparser::{ParseError, Parser, Token};

use super::MAX_DEPTH;

/// Properties that each use the last one twice grow without bound. Past this many bytes a value is invalid.
const MAX_BYTES: usize = 2 << 20;

pub fn has_references(text: &str) -> bool {
    text.as_bytes().windows(4).any(|each| each.eq_ignore_ascii_case(b"var(") || each.eq_ignore_ascii_case(b"env("))
}

pub type Lookup<'a> = dyn FnMut(&str) -> Option<std::sync::Arc<str>> + 'a;

/// `None` if a reference has neither a value nor a fallback.
pub fn substitute(text: &str, lookup: &mut Lookup<'_>) -> Option<String> {
    let mut out = String::new();
    copy(&mut Parser::new(text), lookup, &mut out, 0).ok()?;
    Some(out.trim().to_owned())
}

fn copy(input: &mut Parser<'_>, lookup: &mut Lookup<'_>, out: &mut String, depth: usize) -> Result<(), ParseError<()>> {
    loop {
        if depth > MAX_DEPTH || out.len() > MAX_BYTES {
            return Err(ParseError::custom(()));
        }
        let start = input.position();
        let Ok(token) = input.next_including_whitespace_and_comments().cloned() else { return Ok(()) };
        match token {
            Token::Function(name) if name.eq_ignore_ascii_case("var") || name.eq_ignore_ascii_case("env") => {
                input.parse_nested_block(|inside| reference(inside, lookup, out, depth + 1))?;
                // What follows must stay a token of its own: `var(--two)px` is no length.
                let state = input.state();
                if matches!(input.next_including_whitespace(), Ok(Token::Ident(_) | Token::Delim('%'))) {
                    out.push_str("/**/");
                }
                input.reset(&state);
            }
            Token::Function(_) | Token::ParenthesisBlock | Token::SquareBracketBlock | Token::CurlyBracketBlock => {
                out.push_str(input.slice_from(start));
                input.parse_nested_block(|inside| copy(inside, lookup, out, depth + 1))?;
                out.push(match token {
                    Token::SquareBracketBlock => ']',
                    Token::CurlyBracketBlock => '}',
                    _ => ')',
                });
            }
            _ => out.push_str(input.slice_from(start)),
        }
    }
}

fn reference(
    input: &mut Parser<'_>,
    lookup: &mut Lookup<'_>,
    out: &mut String,
    depth: usize,
) -> Result<(), ParseError<()>> {
    let name = input.expect_ident()?.clone();
    let value = if name.starts_with("safe-area-inset-") { Some("0px".into()) } else { lookup(&name) };
    let Some(value) = value else {
        input.expect_comma()?;
        input.skip_whitespace();
        return copy(input, lookup, out, depth);
    };
    out.push_str(&value);
    while input.next().is_ok() {}
    Ok(())
}
