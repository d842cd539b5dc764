//! From the declarations that apply to an element to its computed values.

use rustc_hash::FxHashMap;

use super::Computed;
use super::custom::{self, Registry};
use crate::css::block::{Declaration, Name, Specified, expand};
use crate::css::math::{self, Scale};
use crate::css::properties::Longhand;
use crate::css::value::{COMMA, Value, Values, split_commas};
use crate::css::{color, variables};
use crate::layout::Font;

/// These properties are computed first, in this order, because others depend on them.
const FIRST: [&str; 5] = ["font-family", "font-weight", "font-size", "line-height", "color"];
const SIZE_KEYWORDS: [(&str, f64); 8] = [
    ("xx-small", 9.0),
    ("x-small", 10.0),
    ("small", 13.0),
    ("medium", 16.0),
    ("large", 18.0),
    ("x-large", 24.0),
    ("xx-large", 32.0),
    ("xxx-large", 48.0),
];
const LINES: [[&str; 2]; 4] = [
    ["border-top-width", "border-top-style"],
    ["border-right-width", "border-right-style"],
    ["border-bottom-width", "border-bottom-style"],
    ["border-left-width", "border-left-style"],
];

pub(super) struct Declared<'a> {
    pub declaration: &'a Declaration,
    /// From the browser's own sheet.
    pub is_default: bool,
}

/// `declared` comes weakest first. It is laid over `start`, if that is given, and else over what is inherited.
pub(super) fn compute(
    declared: &[Declared<'_>],
    start: Option<&Computed>,
    parent: Option<&Computed>,
    outer: &Scale,
    registry: &Registry,
) -> Computed {
    let is_root = parent.is_none();
    let initial = Computed { size_factor: Some(1.0), ..Computed::default() };
    let parent = parent.unwrap_or(&initial);
    let outer = Scale { root_font_size: if is_root { 16.0 } else { outer.root_font_size }, ..*outer };
    let mut style = start.cloned().unwrap_or_else(|| inherit(parent, registry, &outer));
    let undeclared = style.custom.clone();
    let has_typed = custom::declare(&mut style, declared, parent, registry, &parent.font.scale(&outer));

    let mut winners = winners(declared, &style);
    let rank =
        |(longhand, _): &(Longhand, _)| FIRST.iter().position(|name| *name == longhand.name()).unwrap_or(FIRST.len());
    winners.sort_by_key(rank);
    let (first, rest) = winners.split_at(winners.partition_point(|each| rank(each) < FIRST.len()));
    for &(longhand, declaration) in first {
        apply(&mut style, longhand, declaration, parent, &outer);
        update_font(&mut style);
    }
    if has_typed {
        let scale = style.font.scale(&outer);
        style.custom = undeclared;
        custom::declare(&mut style, declared, parent, registry, &scale);
    }
    rest.iter().for_each(|&(longhand, declaration)| apply(&mut style, longhand, declaration, parent, &outer));
    style.is_container = style.has("container-type") || style.has("container-name");
    update_font(&mut style);
    adjust(&mut style, is_root || parent.holds_items);
    let display = style.word("display");
    style.holds_items =
        display.ends_with("flex") || display.ends_with("grid") || (display == "contents" && parent.holds_items);
    style
}

fn apply(style: &mut Computed, longhand: Longhand, declaration: &Declaration, parent: &Computed, outer: &Scale) {
    let Some(values) = substitute(style, longhand, declaration, parent) else {
        style.values.insert(longhand, parent.of(longhand).clone());
        return;
    };
    let font = if longhand.name() == "font-size" { &parent.font } else { &style.font };
    let values = absolute(longhand, &values, &font.scale(outer));
    let values = against_parent(style, longhand.name(), values, parent);
    style.values.insert(longhand, values.into());
}

fn inherit(parent: &Computed, registry: &Registry, outer: &Scale) -> Computed {
    let inherited = parent.values.iter().filter(|(longhand, _)| longhand.definition().is_inherited);
    let values = inherited.map(|(longhand, values)| (*longhand, values.clone())).collect();
    Computed {
        values,
        custom: custom::inherit(parent, registry, outer),
        container: outer.container,
        size_factor: parent.size_factor,
        font: parent.font,
        ..Computed::default()
    }
}

/// The last declaration of each physical longhand.
fn winners<'a>(declared: &[Declared<'a>], style: &Computed) -> Vec<(Longhand, &'a Declaration)> {
    let direction = declared.iter().rfind(|each| each.declaration.name.as_str() == "direction");
    let is_rtl = direction.map_or(style.is("direction", "rtl"), |each| each.declaration.value.text() == "rtl");
    let (mut winners, mut defaults) = (FxHashMap::default(), FxHashMap::default());
    for &Declared { declaration, is_default } in declared {
        let Name::Standard(longhand) = declaration.name else { continue };
        let longhand = longhand.definition().physical[usize::from(is_rtl)];
        defaults.extend(is_default.then_some((longhand, declaration)));
        match declaration.value {
            Specified::Keyword("revert-layer") => {}
            Specified::Keyword("revert") => {
                winners.extend([(longhand, *defaults.get(&longhand).unwrap_or(&declaration))])
            }
            _ => winners.extend([(longhand, declaration)]),
        }
    }
    winners.into_iter().collect()
}

/// The specified value, with references filled in. `None` stands for the parent's computed value.
fn substitute(style: &Computed, longhand: Longhand, declaration: &Declaration, parent: &Computed) -> Option<Values> {
    let read = |property: &str, text: &str| {
        let text = variables::substitute(text, &mut |name| style.custom.get(name).cloned())?;
        expand(property, &text)?.into_iter().find(|(name, _)| *name == declaration.name).map(|(_, value)| value)
    };
    let value = match &declaration.value {
        Specified::Unparsed(text) => read(declaration.name.as_str(), text),
        Specified::FromShorthand(shorthand, text) => read(shorthand, text),
        plain => Some(plain.clone()),
    };
    let inherits = match value {
        Some(Specified::Values(values)) => return Some(values),
        Some(Specified::Keyword("initial")) => false,
        Some(Specified::Keyword("inherit")) => true,
        _ => longhand.definition().is_inherited,
    };
    // The size must pass through `against_parent`, which keeps its factor.
    match longhand.name() {
        "font-size" if inherits => Some([Value::Number(100.0, "%")].into()),
        "font-size" | "font-weight" | "color" if !inherits => Some(longhand.definition().initial.clone()),
        _ if inherits && parent.values.contains_key(&longhand) => None,
        _ => Some(longhand.definition().initial.clone()),
    }
}

/// The part of computing that needs only lengths.
pub(super) fn absolute(longhand: Longhand, values: &[Value], scale: &Scale) -> Vec<Value> {
    let name = longhand.name();
    let convert = |value: &Value| match (value.as_word(), value) {
        ("thin", _) if name.ends_with("-width") && name != "scrollbar-width" => Value::px(1.0),
        ("medium", _) if name.ends_with("-width") => Value::px(3.0),
        ("thick", _) => Value::px(5.0),
        ("normal", _) if name == "font-weight" => Value::Number(400.0, ""),
        ("bold", _) if name == "font-weight" => Value::Number(700.0, ""),
        ("normal", _) if name == "font-stretch" => Value::Number(100.0, "%"),
        (side @ ("left" | "top" | "center" | "right" | "bottom"), _) if is_position(name) && values.len() == 2 => {
            let share = if side == "center" { 0.5 } else { f64::from(matches!(side, "right" | "bottom")) };
            Value::Number(share * 100.0, "%")
        }
        // A size in `em` stays relative, because `medium` is smaller in a monospace font.
        (_, Value::Number(factor, "em")) if name == "font-size" => Value::Number(factor * 100.0, "%"),
        _ => absolute_value(value, scale),
    };
    let values: Vec<Value> = values.iter().map(convert).collect();
    match (name, &values[..]) {
        (_, [Value::Number(number, _)]) if name.ends_with("opacity") => vec![Value::Number(number.clamp(0.0, 1.0), "")],
        ("box-shadow" | "text-shadow", [first, ..]) if !first.is("none") => {
            let lengths = if name == "box-shadow" { 4 } else { 3 };
            split_commas(&values).map(|shadow| whole_shadow(shadow, lengths)).collect::<Vec<_>>().join(&COMMA)
        }
        _ => values,
    }
}

fn is_position(name: &str) -> bool {
    matches!(name, "background-position" | "object-position" | "transform-origin" | "perspective-origin")
}

pub(super) fn absolute_value(value: &Value, scale: &Scale) -> Value {
    let simplified = math::is_math(value).then(|| math::simplify(value, &|each| scale.absolute(each))).flatten();
    simplified.unwrap_or_else(|| match value {
        Value::Number(number, unit) => {
            let (number, unit) = scale.absolute((*number, unit));
            Value::Number(number, unit)
        }
        Value::NamedColor(name) => color::named(name).unwrap_or_else(|| value.clone()),
        Value::Function(name, arguments) if let ("light-dark", [light, ..]) = (&**name, &arguments[..]) => {
            absolute_value(light, scale)
        }
        Value::Function(name, arguments) => {
            Value::Function(name.clone(), arguments.iter().map(|each| absolute_value(each, scale)).collect())
        }
        _ => value.clone(),
    })
}

/// The colour, every length, and then `inset`.
fn whole_shadow(shadow: &[Value], lengths: usize) -> Vec<Value> {
    let color = shadow.iter().find(|each| color::specified(each).is_some()).cloned();
    let given = shadow.iter().filter(|each| each.as_number().is_some()).cloned();
    let all = given.chain(std::iter::repeat(Value::px(0.0))).take(lengths);
    let color = color.unwrap_or(Value::NamedColor("currentcolor".into()));
    [color].into_iter().chain(all).chain(shadow.iter().filter(|each| each.is("inset")).cloned()).collect()
}

fn against_parent(style: &mut Computed, name: &str, values: Vec<Value>, parent: &Computed) -> Vec<Value> {
    let weight = || parent.length("font-weight", 0.0);
    let number = |number| Value::Number(number, "");
    vec![match (name, &values[0]) {
        ("color", Value::NamedColor(_)) => parent.first("color").clone(),
        ("font-weight", word) if word.is("bolder") => {
            number([400.0, 700.0, 900.0][usize::from(weight() >= 350.0) + usize::from(weight() >= 550.0)])
        }
        ("font-weight", word) if word.is("lighter") => {
            number([100.0, 400.0, 700.0][usize::from(weight() >= 550.0) + usize::from(weight() >= 750.0)])
        }
        ("line-height", length) if !matches!(length, Value::Word(_) | Value::Number(_, "")) => {
            Value::px(math::resolve(length, style.font.size).unwrap_or(0.0))
        }
        ("font-size", size) => {
            let relative = match size {
                Value::Number(percent, "%") => Some(percent / 100.0),
                _ => [("larger", 1.2), ("smaller", 1.0 / 1.2)].iter().find(|each| size.is(each.0)).map(|each| each.1),
            };
            let keyword = SIZE_KEYWORDS.iter().find(|each| size.is(each.0)).map(|each| each.1 / 16.0);
            style.size_factor = keyword.or(relative.zip(parent.size_factor).map(|(own, outer)| own * outer));
            let length = relative.map(|factor| factor * parent.font.size).or(math::resolve(size, parent.font.size));
            Value::px(length.unwrap_or(0.0).clamp(0.0, 10_000.0))
        }
        _ => return values,
    }]
}

fn update_font(style: &mut Computed) {
    if let Some(factor) = style.size_factor {
        let medium = if matches!(style.get("font-family"), [only] if only.is("monospace")) { 13.0 } else { 16.0 };
        style.values.insert(Longhand::known("font-size"), [Value::px(factor * medium)].into());
    }
    style.font = Font::of(style);
}

/// What one property does to the computed value of another.
fn adjust(style: &mut Computed, is_item: bool) {
    let set = |style: &mut Computed, name: &str, value: Value| {
        drop(style.values.insert(Longhand::known(name), [value].into()))
    };
    for [width, kind] in LINES {
        let given = if matches!(style.word(kind), "none" | "hidden") { 0.0 } else { style.length(width, 0.0) };
        set(style, width, Value::px(if given > 0.0 { given.floor().max(1.0).into() } else { 0.0 }));
    }
    let is_out_of_flow = matches!(style.word("position"), "absolute" | "fixed");
    if is_out_of_flow {
        set(style, "float", Value::word("none"));
    }
    if is_item || is_out_of_flow || style.has("float") {
        let display = style.word("display");
        let is_plain = matches!(display, "inline" | "ruby" | "ruby-text") || display.starts_with("table-");
        set(style, "display", Value::word(if is_plain { "block" } else { display.trim_start_matches("inline-") }));
    }
    for (axis, other) in [("overflow-x", "overflow-y"), ("overflow-y", "overflow-x")] {
        match (style.word(axis), matches!(style.word(other), "visible" | "clip")) {
            ("visible", false) | ("overlay", _) => set(style, axis, Value::word("auto")),
            ("clip", false) => set(style, axis, Value::word("hidden")),
            _ => {}
        }
    }
}

/// The style that a block gives something that is not in the tree.
pub(crate) fn compute_alone(block: &crate::css::block::Block, parent: Option<&Computed>, scale: &Scale) -> Computed {
    let declared = Vec::from_iter(block.0.iter().map(|declaration| Declared { declaration, is_default: false }));
    compute(&declared, None, parent, scale, &Registry::default())
}
