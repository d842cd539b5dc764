//! Attributes that count as declarations: <https://html.spec.whatwg.org/multipage/rendering.html#presentational-hints>

use html5ever::{local_name, ns};

use crate::editable::Editability;
use crate::{Element, NodeId, Tree};

const SIZED_BY_ATTRIBUTES: [&str; 9] = ["embed", "iframe", "img", "object", "svg", "table", "td", "th", "video"];
/// <https://svgwg.org/svg2-draft/styling.html#PresentationAttributes>
const PRESENTATION_ATTRIBUTES: &str = "clip-rule color cursor display dominant-baseline fill fill-opacity fill-rule \
    font-family font-size font-style font-weight opacity pointer-events stroke stroke-dasharray stroke-dashoffset \
    stroke-linecap stroke-linejoin stroke-miterlimit stroke-opacity stroke-width text-anchor transform-origin visibility";

pub(super) fn hints(tree: &Tree, id: NodeId, element: &Element) -> String {
    let mut hints = sizes(element);
    if element.name.ns != ns!(svg) {
        return hints + editing_hints(element) + &table_hints(tree, id, element).unwrap_or_default();
    }
    if element.name.local != local_name!("svg") {
        hints += "transform-origin:0 0;";
    }
    for attribute in element.attributes() {
        let (name, value) = (&*attribute.name.local, attribute.value.trim());
        if PRESENTATION_ATTRIBUTES.split(' ').any(|known| known == name) && !value.contains([';', '!']) {
            let is_length = matches!(name, "font-size" | "stroke-width") && value.parse::<f64>().is_ok();
            hints.extend([name, ":", value, if is_length { "px;" } else { ";" }]);
        }
    }
    hints
}

fn editing_hints(element: &Element) -> &'static str {
    match element.editability() {
        None => "",
        Some(Editability::ReadOnly) => "-webkit-user-modify:read-only;",
        Some(Editability::RichText) => "-webkit-user-modify:read-write;overflow-wrap:break-word;",
        Some(Editability::PlainText) => {
            "-webkit-user-modify:read-write-plaintext-only;overflow-wrap:break-word;white-space:pre-wrap;"
        }
    }
}

/// What a table's attributes give the table itself, or one of its cells.
fn table_hints(tree: &Tree, id: NodeId, element: &Element) -> Option<String> {
    let is_cell = matches!(&*element.name.local, "td" | "th");
    let table = match &*element.name.local {
        "table" => element,
        _ if is_cell => tree.element(tree.composed_lineage(id).find(|&each| tree.is(each, &local_name!("table")))?)?,
        _ => return None,
    };
    let pixels = |text: &str| text.trim().split(|each: char| !each.is_ascii_digit()).next()?.parse::<u32>().ok();
    let border = table.attribute(&local_name!("border")).map(|text| pixels(text).unwrap_or(1));
    let border = border.filter(|&width| width > 0).map(|width| match is_cell {
        true => "border-width:1px;border-style:inset;".to_owned(),
        false => format!("border-width:{width}px;border-style:outset;"),
    });
    let room = if is_cell {
        let padding = table.attribute(&local_name!("cellpadding")).filter(|text| !text.is_empty());
        padding.map(|text| format!("padding:{}px;", pixels(text).unwrap_or(0)))
    } else {
        table.attribute(&local_name!("cellspacing")).and_then(pixels).map(|gap| format!("border-spacing:{gap}px;"))
    };
    Some(border.into_iter().chain(room).collect())
}

fn sizes(element: &Element) -> String {
    if !SIZED_BY_ATTRIBUTES.contains(&&*element.name.local) {
        return String::new();
    }
    let hint = |name| {
        let text = element.attribute(&name)?.trim();
        let digits = text.trim_end_matches(|each: char| !each.is_ascii_digit());
        let unit = match &text[digits.len()..] {
            unit @ ("em" | "rem") if element.name.ns == ns!(svg) => unit,
            "%" => "%",
            _ => "px",
        };
        Some(format!("{name}:{}{unit};", digits.parse::<f64>().ok()?))
    };
    [local_name!("width"), local_name!("height")].into_iter().filter_map(hint).collect()
}
