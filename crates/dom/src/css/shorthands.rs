//! Splitting a shorthand's value among its longhands.

use super::grammar::{Grammar, in_any_order};
use super::properties::{Form, Longhand, Shorthand};
use super::value::{self, COMMA, SLASH, Value, Values, split_commas};

/// A value for each longhand, or `None` where the shorthand left it out.
pub(super) type Parts = Vec<Option<Vec<Value>>>;

/// How many longhands of `border` can be given. It only resets the others, which are those of `border-image`.
pub(super) const BORDER_LINES: usize = 12;

/// The keywords of `white-space`, and what each means for collapsing and for wrapping.
pub const WHITE_SPACE: [(&str, [&str; 2]); 6] = [
    ("normal", ["collapse", "wrap"]),
    ("nowrap", ["collapse", "nowrap"]),
    ("pre", ["preserve", "nowrap"]),
    ("pre-wrap", ["preserve", "wrap"]),
    ("pre-line", ["preserve-breaks", "wrap"]),
    ("break-spaces", ["break-spaces", "wrap"]),
];

impl Longhand {
    /// The normal form of a valid value.
    pub fn accept(self, values: &[Value]) -> Option<Vec<Value>> {
        let normal = self.definition().grammar.whole(values)?;
        Some(match (self.name(), &normal[..]) {
            ("display", [outer, inner]) => vec![Value::word(&match (outer.as_word(), inner.as_word()) {
                (outer, "flow") => outer.to_owned(),
                ("inline", "flow-root") => "inline-block".to_owned(),
                ("inline", inner) if inner != "ruby" => format!("inline-{inner}"),
                (_, inner) => inner.to_owned(),
            })],
            ("aspect-ratio", [.., Value::Number(..)]) if !normal.contains(&SLASH) => {
                [normal, vec![SLASH, Value::Number(1.0, "")]].concat()
            }
            (name, _)
                if name.ends_with("-position") && name != "list-style-position" && !name.starts_with("text")
                    || matches!(name, "transform-origin" | "perspective-origin") =>
            {
                split_commas(&normal).map(with_both_axes).collect::<Vec<_>>().join(&COMMA)
            }
            _ => normal,
        })
    }
}

/// A position with its horizontal part first.
fn with_both_axes(position: &[Value]) -> Vec<Value> {
    let mut position = position.to_vec();
    if position.len() == 1 {
        position.push(Value::word("center"));
    }
    if let [first, second] = &position[..]
        && (matches!(first.as_word(), "top" | "bottom") || matches!(second.as_word(), "left" | "right"))
    {
        position.reverse();
    }
    position
}

impl Shorthand {
    pub fn split(&self, values: &[Value]) -> Option<Vec<Values>> {
        let grammars: Vec<&Grammar> = self.longhands.iter().map(|each| &each.definition().grammar).collect();
        let parts = match self.form {
            _ if values.is_empty() => None,
            Form::Sides => sides(&grammars, values).map(|sides| sides.into_iter().map(Some).collect()),
            Form::Radius => radius(values),
            Form::Line => line(&grammars, values),
            Form::Border => line(&grammars[..BORDER_LINES], values).map(|parts| [parts, vec![None; 5]].concat()),
            Form::BorderImage => super::border_image::split(&grammars, values),
            Form::AnyOrder if self.name == "list-style" => list_style(&grammars, values),
            Form::AnyOrder => any(&grammars, values),
            Form::Layers => self.layers(values),
            Form::Slashes => slashes(grammars.len(), values, self.name.starts_with("grid")),
            Form::Flex => flex(values),
            Form::Font => font(&grammars, values),
            Form::Grid => grid(values, self.name == "grid"),
            Form::WhiteSpace => match WHITE_SPACE.iter().find(|each| values.len() == 1 && values[0].is(each.0)) {
                Some((_, words)) => Some(words.iter().map(|word| Some(vec![Value::word(word)])).collect()),
                None => any(&grammars, values),
            },
            _ => None,
        }?;
        let fill = |(longhand, part): (&Longhand, Option<Vec<Value>>)| match part {
            Some(part) => longhand.accept(&part).map(Values::from),
            None => Some(longhand.definition().initial.clone()),
        };
        self.longhands.iter().zip(parts).map(fill).collect()
    }

    fn layers(&self, values: &[Value]) -> Option<Parts> {
        let grammars: Vec<&Grammar> = self.longhands.iter().map(|each| each.definition().grammar.item()).collect();
        let has_images = matches!(&*self.name, "background" | "mask");
        let mut lists = vec![Vec::new(); grammars.len()];
        for layer in split_commas(values) {
            let parts = if has_images { image_layer(&grammars, layer) } else { any(&grammars, layer) }?;
            for ((list, part), longhand) in lists.iter_mut().zip(parts).zip(&self.longhands) {
                // Only the last layer has a colour.
                if longhand.name() == "background-color" {
                    list.clear();
                }
                list.push(part.unwrap_or_else(|| longhand.definition().initial.to_vec()));
            }
        }
        Some(lists.into_iter().map(|list| Some(list.join(&COMMA))).collect())
    }
}

pub(super) fn any(grammars: &[&Grammar], values: &[Value]) -> Option<Parts> {
    let (used, parts) = in_any_order(grammars, values);
    (used == values.len() && used > 0).then_some(parts)
}

/// Each side that is left out takes the opposite one's value, or the first.
fn sides(grammars: &[&Grammar], mut values: &[Value]) -> Option<Vec<Vec<Value>>> {
    let mut sides: Vec<Vec<Value>> = Vec::new();
    for grammar in grammars {
        let (used, side) = match values {
            [] => (0, sides.get(sides.len().saturating_sub(2))?.clone()),
            _ => grammar.prefix(values)?,
        };
        values = &values[used..];
        sides.push(side);
    }
    values.is_empty().then_some(sides)
}

fn radius(values: &[Value]) -> Option<Parts> {
    let length = Grammar::new("<lp+>");
    let mut axes = values.splitn(2, |value| *value == SLASH).map(|axis| sides(&[&length; 4], axis));
    let across = axes.next()??;
    let down = axes.next().unwrap_or_else(|| Some(across.clone()))?;
    Some(across.into_iter().zip(down).map(|(x, y)| Some(if x == y { x } else { [x, y].concat() })).collect())
}

/// A width, a style and a colour, each for one or more sides.
fn line(grammars: &[&Grammar], values: &[Value]) -> Option<Parts> {
    let sides = grammars.len() / 3;
    let parts = any(&grammars.iter().copied().step_by(sides).collect::<Vec<_>>(), values)?;
    Some(parts.into_iter().flat_map(|part| vec![part; sides]).collect())
}

/// `none` goes to both the image and the type, unless one is given.
fn list_style(grammars: &[&Grammar], values: &[Value]) -> Option<Parts> {
    let (nones, rest): (Vec<Value>, Vec<Value>) = values.iter().cloned().partition(|value| value.is("none"));
    let mut parts = if rest.is_empty() { vec![None; 3] } else { any(grammars, &rest)? };
    if let Some(none) = nones.first() {
        parts[2].get_or_insert_with(|| vec![none.clone()]);
    }
    Some(parts)
}

/// The size can only follow the position, after a slash. One box is both the origin and the clip.
fn image_layer(grammars: &[&Grammar], values: &[Value]) -> Option<Parts> {
    const SIZE: usize = 2;
    let (mut values, mut size) = (values.to_vec(), None);
    if let Some(slash) = values.iter().position(|value| *value == SLASH) {
        let (used, found) = grammars[SIZE].prefix(&values[slash + 1..])?;
        values.drain(slash..=slash + used);
        size = Some(found);
    }
    let mut parts = any(&[&grammars[..SIZE], &grammars[SIZE + 1..]].concat(), &values)?;
    parts.insert(SIZE, size);
    let is_box = |part: &Option<Vec<Value>>| part.as_ref().is_some_and(|part| part[0].as_word().ends_with("-box"));
    if let Some(origin) = parts.iter().position(is_box) {
        parts[origin + 1] = parts.get(origin + 1)?.clone().or_else(|| parts[origin].clone());
    }
    Some(parts)
}

/// With `repeats_names`, a grid line that is left out takes the name of the opposite one.
fn slashes(count: usize, values: &[Value], repeats_names: bool) -> Option<Parts> {
    let mut parts: Parts = values.split(|value| *value == SLASH).map(|part| Some(part.to_vec())).collect();
    while parts.len() < count {
        let opposite = parts[parts.len().saturating_sub(count / 2)].clone();
        parts.push(opposite.filter(|line| repeats_names && matches!(line[..], [Value::Word(_)])));
    }
    (parts.len() == count).then_some(parts)
}

fn flex(values: &[Value]) -> Option<Parts> {
    let number = |number| Value::Number(number, "");
    if matches!(values, [only] if only.is("none")) {
        return Some(vec![Some(vec![number(0.0)]), Some(vec![number(0.0)]), None]);
    }
    let parts = any(&[&Grammar::new("<number+>{1,2}"), &Grammar::new("auto|content|<size>")], values)?;
    let factor = |index| parts[0].as_ref().and_then(|factors| factors.get(index)).cloned().unwrap_or(number(1.0));
    let basis = parts[1].clone().unwrap_or(vec![Value::Number(0.0, "%")]);
    Some(vec![Some(vec![factor(0)]), Some(vec![factor(1)]), Some(basis)])
}

fn font(grammars: &[&Grammar], values: &[Value]) -> Option<Parts> {
    const SYSTEM: [&str; 6] = ["caption", "icon", "menu", "message-box", "small-caption", "status-bar"];
    if matches!(values, [only] if SYSTEM.contains(&only.as_word())) {
        return font(grammars, &value::parse("16px Arial")?);
    }
    let values: Vec<Value> = values.iter().skip_while(|value| value.is("normal")).cloned().collect();
    let size = values.iter().position(|value| grammars[4].whole(std::slice::from_ref(value)).is_some())?;
    let looks: Vec<Value> = values[..size].iter().filter(|value| !value.is("normal")).cloned().collect();
    let looks_grammars = [grammars[0], &Grammar::new("small-caps"), grammars[2], grammars[3]];
    let mut parts = if looks.is_empty() { vec![None; 4] } else { any(&looks_grammars, &looks)? };
    let (height, family) = match &values[size + 1..] {
        [Value::Delim('/'), height, family @ ..] => (Some(vec![height.clone()]), family),
        family => (None, family),
    };
    parts.extend([Some(vec![values[size].clone()]), height, Some(family.to_vec())]);
    Some(parts)
}

fn grid(values: &[Value], may_flow: bool) -> Option<Parts> {
    let mut parts = vec![None; 6];
    let axes: Vec<&[Value]> = values.split(|value| *value == SLASH).collect();
    let is_area = |value: &&Value| matches!(value, Value::Text(_));
    let has_areas = axes[0].iter().any(|value| is_area(&value));
    if axes.len() > 2 || (axes.len() == 1 && !has_areas && !matches!(values, [only] if only.is("none"))) {
        return None;
    }
    for (index, axis) in axes.iter().enumerate() {
        let (flow, tracks): (Vec<Value>, Vec<Value>) =
            axis.iter().cloned().partition(|value| may_flow && (value.is("auto-flow") || value.is("dense")));
        if flow.is_empty() {
            parts[index] = Some(tracks);
        } else {
            let dense = flow.into_iter().filter(|value| value.is("dense"));
            parts[3] = Some([Value::word(["row", "column"][index])].into_iter().chain(dense).collect());
            parts[4 + index] = Some(tracks).filter(|tracks| !tracks.is_empty());
        }
    }
    if has_areas {
        let row = |(index, value): (usize, &Value)| match (value, axes[0].get(index + 1)) {
            (Value::Text(_), None | Some(Value::Text(_) | Value::Brackets(_))) => Some(Value::word("auto")),
            (Value::Text(_), _) => None,
            _ => Some(value.clone()),
        };
        parts[0] = Some(axes[0].iter().enumerate().filter_map(row).collect());
        parts[2] = Some(axes[0].iter().filter(is_area).cloned().collect());
    }
    Some(parts)
}
