//! Splitting a `style` attribute into declarations. Values stay as they were written.

use cssparser::{Delimiter, ParseError, Parser, parse_important};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declaration {
    pub name: String,
    pub value: String,
    pub important: bool,
}

/// The well-formed declarations, in order. A malformed one is skipped up to its semicolon, as CSS does.
pub fn parse_declarations(text: &str) -> Vec<Declaration> {
    let mut input = Parser::new(text);
    let mut declarations = Vec::new();
    while !input.is_exhausted() {
        declarations.extend(input.parse_until_after(Delimiter::Semicolon, parse_declaration));
    }
    declarations
}

fn parse_declaration(input: &mut Parser<'_>) -> Result<Declaration, ParseError<()>> {
    let name = input.expect_ident()?;
    let name = if name.starts_with("--") { name.to_string() } else { name.to_ascii_lowercase() };
    input.expect_colon()?;
    let start = input.position();
    input.parse_until_before(Delimiter::Bang, |value| value.expect_no_error_token().map_err(ParseError::<()>::from))?;
    let value = input.slice_from(start).trim().to_owned();
    let important = input.try_parse(parse_important).is_ok();
    if value.is_empty() { Err(ParseError::custom(())) } else { Ok(Declaration { name, value, important }) }
}
