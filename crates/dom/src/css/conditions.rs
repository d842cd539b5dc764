//! Media queries and `@supports` conditions.

use cssparser::{ParseError, Parser, Token};

use super::MAX_DEPTH;
use super::block::{expand, read_declaration};
use super::math::{self, Scale};
use super::value::{self, Value, split_commas, text_of};
use crate::selector::Selectors;

/// A desktop with a mouse, and a user with no preferences. Each feature has its value first, then its other values.
const DISCRETE: &[(&str, &str)] = &[
    ("any-hover", "hover none"),
    ("any-pointer", "fine coarse none"),
    ("color-gamut", "srgb p3 rec2020"),
    ("display-mode", "browser fullscreen minimal-ui standalone"),
    ("dynamic-range", "standard high"),
    ("forced-colors", "none active"),
    ("hover", "hover none"),
    ("overflow-block", "scroll none paged"),
    ("overflow-inline", "scroll none"),
    ("pointer", "fine coarse none"),
    ("prefers-color-scheme", "light dark"),
    ("prefers-contrast", "no-preference more less custom"),
    ("prefers-reduced-motion", "no-preference reduce"),
    ("prefers-reduced-transparency", "no-preference reduce"),
    ("scripting", "enabled none initial-only"),
    ("update", "fast slow none"),
];

/// Three-valued: `None` is unknown, which is false in the end but stays unknown under `not`.
type Truth = Option<bool>;

/// The normal form of a media query list, and whether it matches.
pub fn evaluate_media(text: &str, viewport: (f64, f64)) -> (String, bool) {
    let Some(values) = value::parse(&text.to_ascii_lowercase()) else { return ("not all".to_owned(), false) };
    let evaluate = |values: &[Value]| match query(values, viewport) {
        Some(truth) => {
            let is_padded = matches!(values, [all, and, ..] if all.is("all") && and.is("and"));
            (text_of(&values[if is_padded { 2 } else { 0 }..]).replace("< =", "<=").replace("> =", ">="), truth)
        }
        None => ("not all".to_owned(), None),
    };
    if values.is_empty() {
        return (String::new(), true);
    }
    let (texts, truths): (Vec<String>, Vec<Truth>) = split_commas(&values).map(evaluate).unzip();
    (texts.join(", "), truths.contains(&Some(true)))
}

/// `None` if it is malformed.
fn query(values: &[Value], viewport: (f64, f64)) -> Option<Truth> {
    let (is_negated, kind, rest) = match values {
        [first, Value::Word(kind), rest @ ..] if first.is("not") || first.is("only") => (first.is("not"), kind, rest),
        [Value::Word(kind), rest @ ..] if &**kind != "not" => (false, kind, rest),
        _ => return condition(values, viewport, &|_| None),
    };
    let features = match rest {
        _ if matches!(&**kind, "and" | "or" | "only" | "not") => return None,
        [] => Some(true),
        [and, rest @ ..] if and.is("and") => condition(rest, viewport, &|_| None)?,
        _ => return None,
    };
    let truth = if matches!(&**kind, "all" | "screen") { features } else { Some(false) };
    Some(truth.map(|truth| truth != is_negated))
}

/// `not`, `and` and `or` around features in parentheses. `None` if it is malformed. `style` answers `style()`.
pub(crate) fn condition(values: &[Value], size: (f64, f64), style: &dyn Fn(&[Value]) -> Truth) -> Option<Truth> {
    let operand = |value: &Value| match value {
        Value::Function(name, inside) if &**name == "style" => Some(style(inside)),
        Value::Function(name, _) if !name.is_empty() => Some(None),
        Value::Function(_, inside) => Some(condition(inside, size, style).unwrap_or_else(|| feature(inside, size))),
        _ => None,
    };
    if let [not, only] = values {
        return operand(only).filter(|_| not.is("not")).map(|truth| truth.map(|truth| !truth));
    }
    let joined_by = |word| values.len() % 2 == 1 && values.iter().skip(1).step_by(2).all(|each| each.is(word));
    let decisive = [("and", false), ("or", true)].into_iter().find(|each| joined_by(each.0))?.1;
    let truths: Vec<Truth> = values.iter().step_by(2).map(operand).collect::<Option<_>>()?;
    Some(if truths.contains(&Some(decisive)) { Some(decisive) } else { (!truths.contains(&None)).then_some(!decisive) })
}

fn feature(values: &[Value], size: (f64, f64)) -> Truth {
    let (width, height) = size;
    let measure = |name: &str| match name.strip_prefix("device-").unwrap_or(name) {
        "width" | "inline-size" => Some(width),
        "height" | "block-size" => Some(height),
        "aspect-ratio" => Some(width / height),
        "resolution" | "pixel-ratio" => Some(1.0),
        "color" => Some(8.0),
        "color-index" | "monochrome" | "grid" => Some(0.0),
        _ => None,
    };
    let amount = |values: &[Value]| match values {
        [Value::Word(name)] => measure(name),
        [above, Value::Delim('/'), below] => Some(above.as_number()? / below.as_number()?),
        [only] => math::simplify(only, &|quantity| Scale::initial(size).absolute(quantity))?.as_number(),
        _ => None,
    };
    let discrete = |name: &str| match name {
        "orientation" => Some(if width > height { "landscape portrait" } else { "portrait landscape" }),
        _ => DISCRETE.iter().find(|each| each.0 == name).map(|each| each.1),
    };
    match values {
        [Value::Word(name)] => match discrete(name) {
            Some(words) => Some(!words.starts_with("no")),
            None => Some(measure(name)? != 0.0),
        },
        [Value::Word(name), Value::Delim(':'), Value::Word(wanted)] => {
            Some(discrete(name)?.split(' ').position(|word| word == &**wanted)? == 0)
        }
        [Value::Word(name), Value::Delim(':'), wanted @ ..] => {
            let (name, wanted) = (name.trim_start_matches("-webkit-"), amount(wanted)?);
            Some(match name.split_at_checked(4) {
                Some(("min-", name)) => measure(name)? >= wanted,
                Some(("max-", name)) => measure(name)? <= wanted,
                _ => measure(name)? == wanted,
            })
        }
        _ => {
            let is_comparison = |value: &Value| matches!(value, Value::Delim('<' | '>' | '='));
            let parts: Vec<&[Value]> = values.chunk_by(|a, b| is_comparison(a) == is_comparison(b)).collect();
            let compare = |three: &[&[Value]]| {
                let sign = ['<', '=', '>'][(amount(three[0])?.partial_cmp(&amount(three[2])?)? as i8 + 1) as usize];
                Some(three[1].contains(&Value::Delim(sign)))
            };
            match parts.len() {
                3 => compare(&parts),
                5 => Some(compare(&parts)? & compare(&parts[2..])?),
                _ => None,
            }
        }
    }
}

/// Whether a `@supports` condition holds.
pub fn supports(text: &str) -> bool {
    Parser::new(text).parse_entirely(|input| supports_condition(input, 0)).unwrap_or(false)
}

fn supports_condition(input: &mut Parser<'_>, depth: usize) -> Result<bool, ParseError<()>> {
    if input.try_parse(|input| input.expect_ident_matching("not")).is_ok() {
        return Ok(!supports_operand(input, depth)?);
    }
    let mut holds = supports_operand(input, depth)?;
    while !input.is_exhausted() {
        match &*input.expect_ident()?.to_ascii_lowercase() {
            "and" => holds &= supports_operand(input, depth)?,
            "or" => holds |= supports_operand(input, depth)?,
            _ => return Err(ParseError::custom(())),
        }
    }
    Ok(holds)
}

fn supports_operand(input: &mut Parser<'_>, depth: usize) -> Result<bool, ParseError<()>> {
    let token = input.next()?.clone();
    if depth > MAX_DEPTH || !matches!(token, Token::Function(_) | Token::ParenthesisBlock) {
        return Err(ParseError::custom(()));
    }
    input.parse_nested_block(|inside| {
        let start = inside.position();
        let nested = inside.try_parse(|inside| inside.parse_entirely(|inside| supports_condition(inside, depth + 1)));
        let declared = inside.try_parse(read_declaration).is_ok_and(|(name, text, _)| expand(&name, text).is_some());
        while inside.next().is_ok() {}
        Ok(match &token {
            Token::Function(name) => &**name == "selector" && Selectors::parse(inside.slice_from(start)).is_ok(),
            _ => nested.unwrap_or(declared),
        })
    })
}
