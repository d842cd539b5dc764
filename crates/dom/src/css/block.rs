//! A list of declarations, as in a rule or a `style` attribute: <https://drafts.csswg.org/cssom/#css-declaration-blocks>

use std::sync::Arc;

use cssparser::{Delimiter, ParseError, Parser, Token, parse_important};

use super::MAX_DEPTH;
use super::properties::{Longhand, Property, SHORTHANDS, Shorthand};
use super::shorthand_text::Stage;
use super::value::{self, Values, text_of};
use super::variables::has_references;

const KEYWORDS: [&str; 5] = ["initial", "inherit", "unset", "revert", "revert-layer"];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Name {
    Standard(Longhand),
    Custom(Arc<str>),
}

impl Name {
    pub fn as_str(&self) -> &str {
        match self {
            Name::Standard(longhand) => longhand.name(),
            Name::Custom(name) => name,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Specified {
    Values(Values),
    /// A CSS-wide keyword, such as `inherit`.
    Keyword(&'static str),
    /// A custom property's text, or a value that cannot be read until its `var()` is known.
    Unparsed(Arc<str>),
    /// The name and the text of a shorthand that sets this longhand, and has a `var()`.
    FromShorthand(&'static str, Arc<str>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    pub name: Name,
    pub value: Specified,
    pub is_important: bool,
}

fn is_custom(name: &str) -> bool {
    name.len() > 2 && name.starts_with("--")
}

/// The longhands that `name` sets.
pub fn names_of(name: &str) -> Vec<Name> {
    if is_custom(name) {
        return vec![Name::Custom(name.into())];
    }
    Property::named(name).into_iter().flat_map(Property::longhands).map(Name::Standard).collect()
}

/// The longhands and values that a declaration sets, or `None` if it is invalid. `text` must be balanced.
pub fn expand(name: &str, text: &str) -> Option<Vec<(Name, Specified)>> {
    let each = |value: Specified| Some(names_of(name).into_iter().map(|name| (name, value.clone())).collect());
    let property = if is_custom(name) { None } else { Some(Property::named(name)?) };
    if let Some(keyword) = KEYWORDS.iter().find(|keyword| keyword.eq_ignore_ascii_case(text)) {
        return each(Specified::Keyword(keyword));
    }
    let values = match property {
        Some(Property::Short(shorthand)) if has_references(text) => {
            return each(Specified::FromShorthand(&shorthand.name, text.into()));
        }
        Some(Property::Short(shorthand)) => shorthand.split(&value::parse(text)?)?,
        Some(Property::Long(longhand)) if !has_references(text) => vec![longhand.accept(&value::parse(text)?)?.into()],
        _ => return each(Specified::Unparsed(text.into())),
    };
    Some(names_of(name).into_iter().zip(values.into_iter().map(Specified::Values)).collect())
}

/// Skips tokens, and fails at one that no value may hold.
fn skip_value(input: &mut Parser<'_>, may_have_braces: bool, depth: usize) -> Result<(), ParseError<()>> {
    while let Ok(token) = input.next() {
        match token {
            _ if token.is_parse_error() || depth > MAX_DEPTH => return Err(ParseError::custom(())),
            Token::Semicolon if depth == 0 => return Err(ParseError::custom(())),
            Token::CurlyBracketBlock if !may_have_braces => return Err(ParseError::custom(())),
            Token::Function(_) | Token::ParenthesisBlock | Token::SquareBracketBlock | Token::CurlyBracketBlock => {
                input.parse_nested_block(|inside| skip_value(inside, true, depth + 1))?;
            }
            _ => {}
        }
    }
    Ok(())
}

/// A name, the text of its value and whether it is important.
pub(super) fn read_declaration<'i>(input: &mut Parser<'i>) -> Result<(String, &'i str, bool), ParseError<()>> {
    let name = input.expect_ident()?;
    let name = if is_custom(name) { name.to_string() } else { name.to_ascii_lowercase() };
    input.expect_colon()?;
    let start = input.position();
    input.parse_until_before(Delimiter::Bang, |value| skip_value(value, is_custom(&name), 0))?;
    let text = input.slice_from(start).trim();
    let is_important = input.try_parse(parse_important).is_ok();
    input.expect_exhausted()?;
    Ok((name, text, is_important))
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Block(pub(crate) Vec<Declaration>);

impl Block {
    /// Keeps the valid declarations, as CSS does.
    pub fn parse(text: &str) -> Block {
        let mut input = Parser::new(text);
        let mut block = Block::default();
        while !input.is_exhausted() {
            if let Ok((name, text, is_important)) = input.parse_until_after(Delimiter::Semicolon, read_declaration) {
                block.append(&name, text, is_important);
            }
        }
        block
    }

    /// Adds a declaration as the parser does: last, unless the property has an important declaration already.
    pub(crate) fn append(&mut self, name: &str, text: &str, is_important: bool) {
        for (name, value) in expand(name, text).unwrap_or_default() {
            match self.0.iter().position(|each| each.name == name) {
                Some(index) if self.0[index].is_important && !is_important => continue,
                Some(index) => drop(self.0.remove(index)),
                None => {}
            }
            self.0.push(Declaration { name, value, is_important });
        }
    }

    /// What `setProperty` does. Says whether the declaration is valid.
    pub fn set(&mut self, name: &str, text: &str, is_important: bool) -> bool {
        // A value that leaves a bracket or a string open would swallow its neighbours in the attribute.
        let probe = format!("--value:{text}\n;");
        let mut input = Parser::new(&probe);
        let read = input.parse_until_before(Delimiter::Semicolon, read_declaration);
        let is_closed = input.expect_semicolon().is_ok() && input.is_exhausted();
        let Some(expanded) = read.ok().filter(|read| is_closed && !read.2).and_then(|read| expand(name, read.1)) else {
            return false;
        };
        for (name, value) in expanded {
            let declaration = Declaration { name, value, is_important };
            match self.0.iter_mut().find(|each| each.name == declaration.name) {
                Some(present) => *present = declaration,
                None => self.0.push(declaration),
            }
        }
        true
    }

    pub fn remove(&mut self, name: &str) {
        let names = names_of(name);
        self.0.retain(|each| !names.contains(&each.name));
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|each| each.name.as_str())
    }

    fn find(&self, name: &Name) -> Option<&Declaration> {
        self.0.iter().find(|each| each.name == *name)
    }

    pub fn is_important(&self, name: &str) -> bool {
        let names = names_of(name);
        !names.is_empty() && names.iter().all(|name| self.find(name).is_some_and(|found| found.is_important))
    }

    /// What `getPropertyValue` gives.
    pub fn value(&self, name: &str) -> String {
        match Property::named(name) {
            Some(Property::Short(shorthand)) => self.shorthand_value(shorthand),
            _ => names_of(name).first().and_then(|name| self.find(name)).map(|found| found.value.text()),
        }
        .unwrap_or_default()
    }

    fn shorthand_value(&self, shorthand: &Shorthand) -> Option<String> {
        let found = shorthand.longhands.iter().map(|&longhand| self.find(&Name::Standard(longhand)));
        let parts: Vec<&Declaration> = found.collect::<Option<_>>()?;
        if parts.iter().any(|part| part.is_important != parts[0].is_important) {
            return None;
        }
        let is_uniform = parts.iter().all(|part| part.value == parts[0].value);
        match &parts[0].value {
            Specified::Keyword(keyword) if is_uniform => return Some((*keyword).to_owned()),
            Specified::FromShorthand(owner, text) if is_uniform && *owner == shorthand.name => {
                return Some(text.to_string());
            }
            _ => {}
        }
        let values = parts
            .iter()
            .map(|part| if let Specified::Values(values) = &part.value { Some(values.clone()) } else { None });
        shorthand.join(&values.collect::<Option<Vec<_>>>()?, Stage::Specified)
    }

    /// Each name and value, with longhands joined into shorthands where they can be.
    pub fn entries(&self) -> Vec<(&str, String, bool)> {
        let mut joined: Vec<Longhand> = Vec::new();
        let mut entries = Vec::new();
        for Declaration { name, value, is_important } in &self.0 {
            let mut entry = (name.as_str(), value.text(), *is_important);
            if let Name::Standard(longhand) = name {
                if joined.contains(longhand) {
                    continue;
                }
                let fits = |each: &&Shorthand| {
                    each.longhands.len() <= self.0.len()
                        && each.longhands.contains(longhand)
                        && !each.longhands.iter().any(|part| joined.contains(part))
                };
                let found = SHORTHANDS.iter().filter(fits).find_map(|each| Some((each, self.shorthand_value(each)?)));
                if let Some((shorthand, text)) = found {
                    joined.extend(&shorthand.longhands);
                    entry = (&shorthand.name, text, *is_important);
                }
            }
            entries.push(entry);
        }
        entries
    }

    /// What `cssText` gives.
    pub fn text(&self) -> String {
        let show =
            |(name, text, is_important)| format!("{name}: {text}{};", if is_important { " !important" } else { "" });
        self.entries().into_iter().map(show).collect::<Vec<_>>().join(" ")
    }
}

impl Specified {
    pub fn text(&self) -> String {
        match self {
            Specified::Values(values) => text_of(values),
            Specified::Keyword(keyword) => (*keyword).to_owned(),
            Specified::Unparsed(text) => text.to_string(),
            Specified::FromShorthand(..) => String::new(),
        }
    }
}
