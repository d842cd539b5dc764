//! Component values: the one form that both specified and computed values take.

use std::fmt::{self, Write};
use std::sync::Arc;

use cssparser::{ParseError, Parser, Token, serialize_identifier, serialize_string};

use super::MAX_DEPTH;
use super::math::known_unit;

pub type Values = Arc<[Value]>;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Word(Arc<str>),
    /// The unit is empty for a plain number, and `%` for a percentage.
    Number(f64, &'static str),
    Text(Arc<str>),
    Hash(Arc<str>),
    /// The name is in lower case, and empty for plain parentheses.
    Function(Arc<str>, Values),
    Brackets(Values),
    Delim(char),
    /// A word that a grammar took for a colour.
    NamedColor(Arc<str>),
    Rgba([u8; 3], f32),
}

pub const COMMA: Value = Value::Delim(',');
pub const SLASH: Value = Value::Delim('/');

impl Value {
    pub fn word(word: &str) -> Value {
        Value::Word(word.into())
    }

    pub fn px(length: f64) -> Value {
        Value::Number(length, "px")
    }

    pub fn is(&self, word: &str) -> bool {
        matches!(self, Value::Word(own) if own.eq_ignore_ascii_case(word))
    }

    /// The word, or the empty string for any other value.
    pub fn as_word(&self) -> &str {
        if let Value::Word(word) = self { word } else { "" }
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Value::Number(number, _) = self { Some(*number) } else { None }
    }
}

/// `None` if the text holds something that no property's value can.
pub fn parse(text: &str) -> Option<Vec<Value>> {
    read(&mut Parser::new(text), 0).ok()
}

fn read(input: &mut Parser<'_>, depth: usize) -> Result<Vec<Value>, ParseError<()>> {
    let invalid = || ParseError::custom(());
    let mut values = Vec::new();
    while let Ok(token) = input.next().cloned() {
        let mut inside = || match depth {
            MAX_DEPTH => Err(invalid()),
            _ => input.parse_nested_block(|inner| read(inner, depth + 1)).map(Values::from),
        };
        values.push(match token {
            Token::Ident(word) => Value::word(&word),
            Token::Number { value, int_value, .. } => Value::Number(int_value.map_or(widen(value), f64::from), ""),
            Token::Percentage { unit_value, .. } => Value::Number(widen(unit_value) * 100.0, "%"),
            Token::Dimension { value, unit, .. } => Value::Number(widen(value), known_unit(&unit).ok_or_else(invalid)?),
            Token::QuotedString(text) => Value::Text((*text).into()),
            Token::Hash(name) | Token::IDHash(name) => Value::Hash((*name).into()),
            Token::UnquotedUrl(url) => Value::Function("url".into(), [Value::Text((*url).into())].into()),
            Token::Function(name) => Value::Function(name.to_ascii_lowercase().into(), inside()?),
            Token::ParenthesisBlock => Value::Function("".into(), inside()?),
            Token::SquareBracketBlock => Value::Brackets(inside()?),
            Token::Comma => COMMA,
            Token::Colon => Value::Delim(':'),
            Token::Delim(sign) => Value::Delim(sign),
            _ => return Err(invalid()),
        });
    }
    Ok(values)
}

/// The tokenizer keeps single precision. This recovers the decimal that was written, so that 1.2 times 10 is 12.
fn widen(number: f32) -> f64 {
    number.clamp(f32::MIN, f32::MAX).to_string().parse().unwrap_or_default()
}

/// Six significant digits, as Chromium prints numbers.
pub fn number_text(number: f64) -> String {
    let scientific = format!("{number:.5e}");
    let (digits, exponent) = scientific.split_once('e').unwrap_or(("0", "0"));
    match exponent.parse::<i32>().unwrap_or_default() {
        -4..=5 => (scientific.parse::<f64>().unwrap_or_default() + 0.0).to_string(),
        exponent => format!("{}e{exponent:+03}", digits.trim_end_matches('0').trim_end_matches('.')),
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Word(word) | Value::NamedColor(word) => serialize_identifier(word, out),
            Value::Number(whole, "") if whole.fract() == 0.0 && whole.abs() < 1e10 => write!(out, "{}", *whole as i64),
            Value::Number(number, unit) => write!(out, "{}{unit}", number_text(*number)),
            Value::Text(text) => serialize_string(text, out),
            Value::Hash(name) => write!(out, "#{name}"),
            Value::Function(name, arguments) => write!(out, "{name}({})", text_of(arguments)),
            Value::Brackets(names) => write!(out, "[{}]", text_of(names)),
            Value::Delim(sign) => out.write_char(*sign),
            Value::Rgba([red, green, blue], 1.0) => write!(out, "rgb({red}, {green}, {blue})"),
            Value::Rgba([red, green, blue], alpha) => {
                // Alpha is a byte, shown with two decimals if they are enough to tell it from its neighbours.
                let byte = (alpha * 255.0).round();
                let short = (byte / 2.55).round() / 100.0;
                let shown = if (short * 255.0).round() == byte { short } else { (byte / 0.255).round() / 1000.0 };
                write!(out, "rgba({red}, {green}, {blue}, {shown})")
            }
        }
    }
}

pub fn text_of(values: &[Value]) -> String {
    let mut text = String::new();
    for value in values {
        if !text.is_empty() && !matches!(value, Value::Delim(',' | ':')) {
            text.push(' ');
        }
        write!(text, "{value}").expect("a string takes any text");
    }
    text
}

pub fn split_commas(values: &[Value]) -> impl Iterator<Item = &[Value]> {
    values.split(|value| *value == COMMA)
}
