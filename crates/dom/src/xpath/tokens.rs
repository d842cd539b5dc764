//! <https://www.w3.org/TR/xpath-10/#exprlex>

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// Punctuation, or an operator.
    Symbol(&'static str),
    /// A prefix, which may be empty, and a local name, which may be `*`.
    Name(&'a str, &'a str),
    Literal(&'a str),
    Number(f64),
    Variable,
}

const OPERANDS_END_WITH: [&str; 4] = [")", "]", ".", ".."];
const NAMED_OPERATORS: [&str; 5] = ["and", "or", "div", "mod", "*"];
/// Each comes before those that it starts with.
const SYMBOLS: [&str; 20] =
    ["//", "::", "..", "!=", "<=", ">=", "/", ".", "(", ")", "[", "]", "@", ",", "|", "+", "-", "=", "<", ">"];

pub(super) fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\n' | '\r')
}

/// None if something in the text is no token.
pub(super) fn tokenize(mut text: &str) -> Option<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start_matches(is_space);
        if text.is_empty() {
            return Some(tokens);
        }
        let follows_operand = tokens.last().is_some_and(|last| match last {
            Token::Symbol(symbol) => OPERANDS_END_WITH.contains(symbol),
            _ => true,
        });
        let (token, rest) = first_token(text, follows_operand)?;
        tokens.push(token);
        text = rest;
    }
}

fn first_token(text: &str, follows_operand: bool) -> Option<(Token<'_>, &str)> {
    let is_digit = |character: char| character.is_ascii_digit();
    if let Some(quote) = text.chars().next().filter(|first| matches!(first, '"' | '\'')) {
        return text[1..].split_once(quote).map(|(literal, rest)| (Token::Literal(literal), rest));
    }
    if text.strip_prefix('.').unwrap_or(text).starts_with(is_digit) {
        let rest = text.trim_start_matches(is_digit);
        let rest = rest.strip_prefix('.').map_or(rest, |fraction| fraction.trim_start_matches(is_digit));
        return Some((Token::Number(text[..text.len() - rest.len()].parse().ok()?), rest));
    }
    if let Some(symbol) = SYMBOLS.into_iter().find(|symbol| text.starts_with(symbol)) {
        return Some((Token::Symbol(symbol), &text[symbol.len()..]));
    }
    if let Some(name) = text.strip_prefix('$') {
        return qualified_name(name).filter(|(_, local, _)| *local != "*").map(|(.., rest)| (Token::Variable, rest));
    }
    if follows_operand {
        let (name, rest) = local_name(text)?;
        return NAMED_OPERATORS.into_iter().find(|each| *each == name).map(|operator| (Token::Symbol(operator), rest));
    }
    qualified_name(text).map(|(prefix, local, rest)| (Token::Name(prefix, local), rest))
}

fn qualified_name(text: &str) -> Option<(&str, &str, &str)> {
    let (first, rest) = local_name(text)?;
    match rest.trim_start_matches(is_space).strip_prefix(':') {
        Some(local) if first != "*" && !local.starts_with(':') => {
            local_name(local.trim_start_matches(is_space)).map(|(local, rest)| (first, local, rest))
        }
        _ => Some(("", first, rest)),
    }
}

fn local_name(text: &str) -> Option<(&str, &str)> {
    if text.starts_with('*') {
        return Some(text.split_at(1));
    }
    let continues = |each: char| each.is_alphanumeric() || matches!(each, '_' | '-' | '.' | '\u{300}'..='\u{36f}');
    let end = text.find(|each| !continues(each)).unwrap_or(text.len());
    text.starts_with(|first: char| first.is_alphabetic() || first == '_').then(|| text.split_at(end))
}
