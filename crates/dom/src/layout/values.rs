//! CSS values that a script gives for no element, as it does to a canvas or a `DOMMatrix`.

use std::iter::once;

use super::font::Font;
use super::transform::{Matrix, operation};
use crate::css::block::{Block, Specified, expand};
use crate::css::color;
use crate::css::math::{Scale, fixed, simplify};
use crate::css::value::{Value, Values, number_text, text_of};
use crate::style::{Computed, compute_alone};

pub struct Transform {
    pub elements: [f64; 16],
    pub is_2d: bool,
    pub is_absolute: bool,
}

/// The value of the first longhand that `name` sets. None for a CSS-wide keyword, and for a value with `var()`.
fn specified(name: &str, text: &str) -> Option<Values> {
    match expand(name, text.trim())?.into_iter().next()?.1 {
        Specified::Values(values) => Some(values),
        _ => None,
    }
}

pub fn is_value(name: &str, text: &str) -> bool {
    specified(name, text).is_some()
}

fn is_absolute(value: &Value) -> bool {
    match *value {
        Value::Number(number, unit) => matches!(fixed((number, unit)).1, "" | "px" | "deg"),
        Value::Function(_, ref arguments) => arguments.iter().all(is_absolute),
        _ => true,
    }
}

/// <https://drafts.fxtf.org/geometry/#parse-a-string-into-an-abstract-matrix>
pub fn parse_transform(text: &str) -> Option<Transform> {
    let (values, mut matrix, mut is_2d) = (specified("transform", text)?, Matrix::identity(), true);
    for value in values.iter() {
        let Value::Function(name, arguments) = value else { continue };
        let absolute = Vec::from_iter(arguments.iter().map(|each| simplify(each, &fixed).unwrap_or(each.clone())));
        matrix = operation(name, &absolute, [0.0; 2]).then(&matrix);
        is_2d &= !name.ends_with("3d")
            && !matches!(&**name, "perspective" | "rotateX" | "rotateY" | "scaleZ" | "translateZ");
    }
    Some(Transform { elements: matrix.to_array(), is_2d, is_absolute: values.iter().all(is_absolute) })
}

/// <https://html.spec.whatwg.org/#serialisation-of-a-color>
pub fn parse_color(text: &str) -> Option<String> {
    let value = match specified("color", text)?.first()? {
        Value::NamedColor(name) => color::named(name).unwrap_or(Value::Rgba([0; 3], 1.0)),
        other => other.clone(),
    };
    Some(match value {
        Value::Rgba([red, green, blue], 1.0) => format!("#{red:02x}{green:02x}{blue:02x}"),
        other => other.to_string(),
    })
}

fn font_style(text: &str, size: f64) -> Option<Computed> {
    let style = |text: &str, parent| {
        let mut block = Block::default();
        block.set("font", text, false).then(|| compute_alone(&block, parent, &Scale::initial((0.0, 0.0))))
    };
    specified("font", text)?;
    style(text, style(&format!("{size}px serif"), None).as_ref())
}

/// The `font` of a canvas. `size` is what a relative size refers to.
pub fn parse_font(text: &str, size: f64) -> Option<String> {
    let style = font_style(text, size)?;
    let weight = match &*style.text("font-weight") {
        "400" => "normal".to_owned(),
        "700" => "bold".to_owned(),
        other => other.to_owned(),
    };
    let traits =
        [style.text("font-style"), weight, style.text("font-variant")].into_iter().filter(|each| each != "normal");
    let rest = format!("{}px {}", number_text(style.font.size), text_of(style.get("font-family")));
    Some(Vec::from_iter(traits.chain(once(rest))).join(" "))
}

/// The width of a text, and the ascent, descent, size and x-height of its font.
pub fn measure_text(font: &str, text: &str) -> [f64; 5] {
    let font = font_style(font, 0.0).map_or_else(Font::default, |style| style.font);
    [font.text_width(text), font.ascent(), font.descent(), font.size as f32, font.x_height()].map(f64::from)
}
