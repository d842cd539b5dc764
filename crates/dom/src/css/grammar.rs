//! The notation in which standards give a property's values, and a matcher that also puts a value in its normal form.
//!
//! It is greedy and never backs up, which is enough for the grammars in `longhands.txt`.

use super::value::{COMMA, Value, split_commas};
use super::{color, math};

#[derive(Debug)]
pub enum Grammar {
    Word(&'static str),
    Delim(char),
    Type(&'static str),
    /// `a | b`: the longest match wins.
    OneOf(Vec<Grammar>),
    /// `a || b`: one or more, in any order.
    AnyOf(Vec<Grammar>),
    Sequence(Vec<Grammar>),
    Repeat(Box<Grammar>, usize, usize),
    /// `a#`
    List(Box<Grammar>),
}

const ABBREVIATIONS: &[(&str, &str)] = &[
    ("size", "<lp+>|min-content|max-content|fit-content|stretch|-webkit-fill-available"),
    ("box", "border-box|padding-box|content-box"),
    ("line-style", "none|hidden|dotted|dashed|solid|double|groove|ridge|inset|outset"),
    ("line-width", "<length+>|thin|medium|thick"),
    ("position", "[left|center|right|top|bottom|<lp>]{1,4}"),
    ("repeat", "repeat-x|repeat-y|[repeat|space|round|no-repeat]{1,2}"),
    ("place", "[safe|unsafe]? [center|start|end|flex-start|flex-end|self-start|self-end|left|right]"),
    ("baseline", "[first|last]? baseline"),
    ("line", "auto|[span||<integer>||<name>]"),
    ("track", "<lp+>|<flex>|auto|min-content|max-content|<minmax()>|<fit-content()>"),
    ("easing", "linear|ease|ease-in|ease-out|ease-in-out|step-start|step-end|<cubic-bezier()>|<steps()>|<linear()>"),
    (
        "blend",
        "normal|multiply|screen|overlay|darken|lighten|color-dodge|color-burn|hard-light|soft-light|difference|\
         exclusion|hue|saturation|color|luminosity|plus-lighter",
    ),
];

/// Each transform function: its name, the type of its arguments, and their least and greatest number.
const TRANSFORMS: &[(&str, &str, usize, usize)] = &[
    ("matrix", "number", 6, 6),
    ("matrix3d", "number", 16, 16),
    ("perspective", "length", 1, 1),
    ("rotate", "angle", 1, 1),
    ("rotate3d", "number", 4, 4),
    ("rotateX", "angle", 1, 1),
    ("rotateY", "angle", 1, 1),
    ("rotateZ", "angle", 1, 1),
    ("scale", "factor", 1, 2),
    ("scale3d", "factor", 3, 3),
    ("scaleX", "factor", 1, 1),
    ("scaleY", "factor", 1, 1),
    ("scaleZ", "factor", 1, 1),
    ("skew", "angle", 1, 2),
    ("skewX", "angle", 1, 1),
    ("skewY", "angle", 1, 1),
    ("translate", "lp", 1, 2),
    ("translate3d", "lp", 3, 3),
    ("translateX", "lp", 1, 1),
    ("translateY", "lp", 1, 1),
    ("translateZ", "length", 1, 1),
];
const FILTERS: &str = "blur brightness contrast drop-shadow grayscale hue-rotate invert opacity saturate sepia url";
const SHAPES: &str = "circle ellipse inset path polygon ray rect shape url xywh";
const GENERIC_FAMILIES: &str = "serif sans-serif monospace cursive fantasy system-ui math";
const RESERVED: &str = "initial inherit unset revert revert-layer default";

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|each| each.eq_ignore_ascii_case(word))
}

/// The levels of the notation, from the one that binds most loosely.
const ONE_OF: u8 = 0;
const ANY_OF: u8 = 1;
const SEQUENCE: u8 = 2;

impl Grammar {
    pub fn new(mut text: &'static str) -> Grammar {
        Grammar::read(&mut text, ONE_OF)
    }

    fn read(text: &mut &'static str, level: u8) -> Grammar {
        let mut parts = Vec::new();
        loop {
            parts.push(if level == SEQUENCE { Grammar::read_repeated(text) } else { Grammar::read(text, level + 1) });
            *text = text.trim_start();
            let rest = match level {
                ONE_OF => text.strip_prefix('|'),
                ANY_OF => text.strip_prefix("||"),
                _ => Some(*text).filter(|rest| !rest.is_empty() && !rest.starts_with(['|', ']'])),
            };
            let Some(rest) = rest else { break };
            *text = rest.trim_start();
        }
        match level {
            _ if parts.len() == 1 => parts.remove(0),
            ONE_OF => Grammar::OneOf(parts),
            ANY_OF => Grammar::AnyOf(parts),
            _ => Grammar::Sequence(parts),
        }
    }

    fn read_repeated(text: &mut &'static str) -> Grammar {
        let once = Box::new(Grammar::read_single(text));
        let (grammar, length) = match *text.as_bytes() {
            [b'?', ..] => (Grammar::Repeat(once, 0, 1), 1),
            [b'+', ..] => (Grammar::Repeat(once, 1, usize::MAX), 1),
            [b'#', ..] => (Grammar::List(once), 1),
            [b'{', least, b',', most, ..] => (Grammar::Repeat(once, (least - b'0').into(), (most - b'0').into()), 5),
            _ => (*once, 0),
        };
        *text = &text[length..];
        grammar
    }

    fn read_single(text: &mut &'static str) -> Grammar {
        if let Some(mut inside) = text.strip_prefix('[') {
            let group = Grammar::read(&mut inside, ONE_OF);
            *text = &inside[1..];
            return group;
        }
        if let Some((name, rest)) = text.strip_prefix('<').and_then(|rest| rest.split_once('>')) {
            *text = rest;
            let abbreviation = ABBREVIATIONS.iter().find(|each| each.0 == name);
            return abbreviation.map_or(Grammar::Type(name), |each| Grammar::new(each.1));
        }
        let (word, rest) = text.split_at(text.find([' ', '|', ']', '?', '+', '#', '{']).unwrap_or(text.len()));
        *text = rest;
        if word == "/" { Grammar::Delim('/') } else { Grammar::Word(word) }
    }

    /// The grammar of one item, if this is that of a list.
    pub fn item(&self) -> &Grammar {
        if let Grammar::List(item) = self { item } else { self }
    }

    pub fn whole(&self, values: &[Value]) -> Option<Vec<Value>> {
        self.prefix(values).filter(|found| found.0 == values.len() && found.0 > 0).map(|found| found.1)
    }

    /// How many of the first values match, and their normal form.
    pub fn prefix(&self, values: &[Value]) -> Option<(usize, Vec<Value>)> {
        let (mut used, mut normal) = (0, Vec::new());
        let mut take = |grammar: &Grammar| {
            let (count, found) = grammar.prefix(&values[used..])?;
            used += count;
            normal.extend(found);
            Some(count)
        };
        match self {
            Grammar::Word(word) => return values.first()?.is(word).then(|| (1, vec![Value::word(word)])),
            Grammar::Delim(sign) => {
                return (*values.first()? == Value::Delim(*sign)).then(|| (1, vec![values[0].clone()]));
            }
            Grammar::Type("family") => return family(values),
            Grammar::Type(name) => return Some((1, vec![of_type(name, values.first()?)?])),
            Grammar::OneOf(options) => {
                return options.iter().rev().filter_map(|each| each.prefix(values)).max_by_key(|m| m.0);
            }
            Grammar::AnyOf(parts) => {
                let (count, found) = in_any_order(&parts.iter().collect::<Vec<_>>(), values);
                return (count > 0).then(|| (count, found.into_iter().flatten().flatten().collect()));
            }
            Grammar::Sequence(parts) => parts.iter().try_for_each(|part| take(part).map(drop))?,
            Grammar::Repeat(once, least, most) => {
                if (0..*most).take_while(|_| take(once).is_some_and(|count| count > 0)).count() < *least {
                    return None;
                }
            }
            Grammar::List(item) => {
                let items: Vec<_> = split_commas(values).map(|each| item.whole(each)).collect::<Option<_>>()?;
                return Some((values.len(), items.join(&COMMA)));
            }
        }
        Some((used, normal))
    }
}

/// Gives each value to the first part that is still empty and takes it. Says how many values were used.
pub fn in_any_order(parts: &[&Grammar], values: &[Value]) -> (usize, Vec<Option<Vec<Value>>>) {
    let mut found = vec![None; parts.len()];
    let mut used = 0;
    while let Some((index, (count, normal))) = (0..parts.len())
        .filter(|&index| found[index].is_none())
        .find_map(|index| Some((index, parts[index].prefix(&values[used..]).filter(|each| each.0 > 0)?)))
    {
        found[index] = Some(normal);
        used += count;
    }
    (used, found)
}

fn family(values: &[Value]) -> Option<(usize, Vec<Value>)> {
    let words: Vec<&str> = values.iter().map(Value::as_word).take_while(|word| !word.is_empty()).collect();
    let name = match (&words[..], values.first()?) {
        ([word], _) if is_among(word, GENERIC_FAMILIES) => Value::word(&word.to_ascii_lowercase()),
        ([word], _) => Value::word(word),
        ([], Value::Text(name)) if Value::word(name).to_string() == **name && !is_among(name, GENERIC_FAMILIES) => {
            if name.is_empty() || is_among(name, RESERVED) {
                values[0].clone()
            } else {
                Value::word(name)
            }
        }
        ([], Value::Text(_)) => values[0].clone(),
        ([], _) => return None,
        _ => Value::Text(words.join(" ").into()),
    };
    Some((words.len().max(1), vec![name]))
}

/// A type whose name ends in `+` takes no negative number.
fn of_type(name: &str, value: &Value) -> Option<Value> {
    if let Some(name) = name.strip_suffix('+') {
        return of_type(name, value).filter(|value| value.as_number().is_none_or(|number| number >= 0.0));
    }
    match (name, value) {
        ("length" | "lp", Value::Number(0.0, "")) => Some(Value::px(0.0)),
        ("angle", Value::Number(0.0, "")) => Some(Value::Number(0.0, "deg")),
        ("factor", Value::Number(percent, "%")) => Some(Value::Number(percent / 100.0, "")),
        ("integer", Value::Number(number, _)) if number.fract() != 0.0 => None,
        ("length", _) => numeric(value, "px", "%"),
        ("lp", _) => numeric(value, "px", "px"),
        ("percentage", _) => numeric(value, "%", "%"),
        ("number" | "integer", _) => numeric(value, "", "%"),
        ("factor", _) => numeric(value, "", ""),
        ("angle", _) => numeric(value, "deg", "%"),
        ("time", _) => numeric(value, "s", "%"),
        ("flex", _) => numeric(value, "fr", "%"),
        ("anchored", _) => math::is_anchored(value).then(|| value.clone()),
        ("color", _) => color::specified(value),
        ("name", Value::Word(word)) if !is_among(word, RESERVED) => Some(value.clone()),
        ("string", Value::Text(_)) | ("line-names", Value::Brackets(_)) => Some(value.clone()),
        ("transform", Value::Function(name, arguments)) => transform(name, arguments),
        (_, Value::Function(function, arguments)) => {
            let is_image = function.ends_with("-gradient") || function.ends_with("image-set") || &**function == "url";
            let fits = match name {
                "image" => is_image,
                "filter" => is_among(function, FILTERS),
                "shape" => is_among(function, SHAPES),
                _ => name.strip_suffix("()") == Some(function),
            };
            let has_colors = is_image || name == "filter";
            let normal =
                |each: &Value| has_colors.then(|| color::specified(each)).flatten().unwrap_or_else(|| each.clone());
            let is_track = matches!(name, "minmax()" | "repeat()");
            let arguments = arguments.iter().map(|each| if is_track { zeros_as_lengths(each) } else { normal(each) });
            fits.then(|| Value::Function(function.clone(), arguments.collect()))
        }
        _ => None,
    }
}

fn zeros_as_lengths(value: &Value) -> Value {
    match value {
        Value::Number(0.0, "") => Value::px(0.0),
        Value::Function(name, inside) if &**name == "minmax" => {
            Value::Function(name.clone(), inside.iter().map(zeros_as_lengths).collect())
        }
        _ => value.clone(),
    }
}

fn numeric(value: &Value, unit: &str, percent_as: &'static str) -> Option<Value> {
    (math::kind_of(value, percent_as)? == unit).then(|| match math::simplify(value, &math::fixed) {
        _ if !math::is_math(value) => value.clone(),
        Some(number @ Value::Number(..)) => Value::Function("calc".into(), [number].into()),
        simpler => simpler.unwrap_or_else(|| value.clone()),
    })
}

fn transform(name: &str, arguments: &[Value]) -> Option<Value> {
    let &(name, kind, least, most) = TRANSFORMS.iter().find(|each| each.0.eq_ignore_ascii_case(name))?;
    let read = |(index, argument): (usize, &[Value])| {
        let [value] = argument else { return None };
        Some([of_type(if name == "rotate3d" && index == 3 { "angle" } else { kind }, value)?])
    };
    let arguments: Vec<_> = split_commas(arguments).enumerate().map(read).collect::<Option<_>>()?;
    (least..=most).contains(&arguments.len()).then(|| Value::Function(name.into(), arguments.join(&COMMA).into()))
}
