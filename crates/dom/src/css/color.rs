//! Colours. Those in sRGB become [`Value::Rgba`]; those in other spaces, and mixtures, stay as they were written.

use cssparser::color::{parse_hash_color, parse_named_color};

use super::math::{fixed, simplify};
use super::value::{COMMA, SLASH, Value, split_commas};

/// Chromium's system colours, in a light colour scheme.
const SYSTEM: &[(&str, [u8; 3])] = &[
    ("accentcolor", [0, 117, 255]),
    ("accentcolortext", [255; 3]),
    ("activetext", [255, 0, 0]),
    ("buttonborder", [0; 3]),
    ("buttonface", [239; 3]),
    ("buttontext", [0; 3]),
    ("canvas", [255; 3]),
    ("canvastext", [0; 3]),
    ("field", [255; 3]),
    ("fieldtext", [0; 3]),
    ("graytext", [128; 3]),
    ("highlight", [0, 65, 198]),
    ("highlighttext", [255; 3]),
    ("linktext", [0, 0, 238]),
    ("mark", [255, 255, 0]),
    ("marktext", [0; 3]),
    ("visitedtext", [85, 26, 139]),
    ("-webkit-focus-ring-color", [16; 3]),
];

/// The colour that a name in lower case stands for. `currentcolor` has none of its own.
pub fn named(name: &str) -> Option<Value> {
    if name == "transparent" {
        return Some(Value::Rgba([0; 3], 0.0));
    }
    let system = || SYSTEM.iter().find(|each| each.0 == name).map(|each| each.1);
    parse_named_color(name).ok().map(<[u8; 3]>::from).or_else(system).map(|channels| Value::Rgba(channels, 1.0))
}

/// The specified form of a value, if it is a colour.
pub fn specified(value: &Value) -> Option<Value> {
    match value {
        Value::Rgba(..) | Value::NamedColor(_) => Some(value.clone()),
        Value::Hash(digits) => parse_hash_color(digits.as_bytes()).ok().map(|(r, g, b, a)| Value::Rgba([r, g, b], a)),
        Value::Word(word) => {
            let name = word.to_ascii_lowercase();
            (name == "currentcolor" || named(&name).is_some()).then(|| Value::NamedColor(name.into()))
        }
        Value::Function(name, arguments) => match &**name {
            "rgb" | "rgba" | "hsl" | "hsla" | "hwb" if arguments.first()?.is("from") => Some(value.clone()),
            "rgb" | "rgba" | "hsl" | "hsla" | "hwb" => from_channels(&name[..3], arguments),
            "light-dark" => match split_commas(arguments).collect::<Vec<_>>()[..] {
                [[light], [dark]] => {
                    Some(Value::Function(name.clone(), [specified(light)?, COMMA, specified(dark)?].into()))
                }
                _ => None,
            },
            "oklch" | "oklab" => {
                let mut arguments = arguments.to_vec();
                if let Value::Number(lightness, "%") = *arguments.first()? {
                    arguments[0] = Value::Number(lightness / 100.0, "");
                }
                Some(Value::Function(name.clone(), arguments.into()))
            }
            "lab" | "lch" | "color" | "color-mix" | "contrast-color" => Some(value.clone()),
            _ => None,
        },
        _ => None,
    }
}

fn from_channels(space: &str, arguments: &[Value]) -> Option<Value> {
    let quantity = |value: &Value| match simplify(value, &fixed) {
        Some(Value::Number(number, unit @ ("" | "%" | "deg"))) => Some((number, unit)),
        _ => value.is("none").then_some((0.0, "")),
    };
    let (channels, alpha) = match arguments {
        [a, b, c] | [a, Value::Delim(','), b, Value::Delim(','), c] => ([a, b, c], None),
        [a, b, c, sign, alpha] if *sign == SLASH => ([a, b, c], Some(alpha)),
        [a, Value::Delim(','), b, Value::Delim(','), c, Value::Delim(','), alpha] => ([a, b, c], Some(alpha)),
        _ => return None,
    };
    let share =
        |(number, unit): (f64, &str), whole: f64| (number / if unit == "%" { 100.0 } else { whole }).clamp(0.0, 1.0);
    let [a, b, c] = [quantity(channels[0])?, quantity(channels[1])?, quantity(channels[2])?];
    let hue = |saturation: f64, lightness: f64| {
        [0.0, 8.0, 4.0].map(|start: f64| {
            let sector = (start + a.0 / 30.0).rem_euclid(12.0);
            lightness - saturation * lightness.min(1.0 - lightness) * (sector - 3.0).min(9.0 - sector).clamp(-1.0, 1.0)
        })
    };
    let shares = match (space, share(b, 100.0), share(c, 100.0)) {
        ("hsl", saturation, lightness) => hue(saturation, lightness),
        ("hwb", white, black) if white + black >= 1.0 => [white / (white + black); 3],
        ("hwb", white, black) => hue(1.0, 0.5).map(|pure| pure * (1.0 - white - black) + white),
        _ => [a, b, c].map(|channel| share(channel, 255.0)),
    };
    let alpha = alpha.map_or(Some(1.0), |alpha| Some(share(quantity(alpha)?, 1.0)))?;
    Some(Value::Rgba(shares.map(|share| (share * 255.0 + 1e-9).round() as u8), alpha as f32))
}
