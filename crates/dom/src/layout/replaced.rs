//! The sizes of elements whose content is not laid out: images, frames and form controls.

use html5ever::{LocalName, local_name, ns};
use rustc_hash::FxHashMap;
use taffy::Size;

use crate::style::Computed;
use crate::{Element, NodeId, Tree};

const NAMES: [&str; 12] = [
    "audio", "canvas", "embed", "iframe", "img", "input", "meter", "object", "progress", "select", "textarea", "video",
];
const USUAL: (f32, f32) = (300.0, 150.0);

#[derive(Clone, Copy)]
pub(super) struct Natural {
    pub size: Size<f32>,
    keeps_ratio: bool,
    pub baseline: Baseline,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Baseline {
    /// That of one line in the middle.
    Text,
    BorderEdge,
    MarginEdge,
}

impl Natural {
    pub fn ratio(&self) -> Option<f32> {
        Some(self.size.width / self.size.height).filter(|ratio| self.keeps_ratio && ratio.is_normal())
    }
}

pub(super) fn is_replaced(tree: &Tree, id: NodeId) -> bool {
    tree.element(id).is_some_and(|element| element.name.ns == ns!(svg) || NAMES.contains(&&*element.name.local))
}

pub(super) fn natural(
    tree: &Tree,
    id: NodeId,
    style: &Computed,
    images: &FxHashMap<NodeId, (f32, f32)>,
) -> Option<Natural> {
    let element = tree.element(id).filter(|_| is_replaced(tree, id))?;
    let (font, line) = (&style.font, style.font.line_height());
    let ((width, height), keeps_ratio, baseline) = match &*element.name.local {
        "img" => (images.get(&id).copied().unwrap_or_default(), true, Baseline::MarginEdge),
        "canvas" => {
            let size =
                (number(element, local_name!("width"), USUAL.0), number(element, local_name!("height"), USUAL.1));
            (size, true, Baseline::MarginEdge)
        }
        "svg" => {
            let corners = element.attribute(&local_name!("viewBox")).unwrap_or_default().split([' ', ',']);
            match corners.filter_map(|each| each.parse::<f32>().ok()).collect::<Vec<_>>()[..] {
                [_, _, width, height] if width > 0.0 => {
                    ((USUAL.0, USUAL.0 * height / width), true, Baseline::MarginEdge)
                }
                _ => (USUAL, false, Baseline::MarginEdge),
            }
        }
        "input" => input(element, style),
        "textarea" => {
            let columns = number(element, local_name!("cols"), 20.0);
            (
                ((columns * font.width('0')).ceil() + 15.0, number(element, local_name!("rows"), 2.0) * line),
                false,
                Baseline::MarginEdge,
            )
        }
        "select" => {
            let widest =
                tree.options(id).map(|option| font.text_width(tree.text_content(option).trim())).fold(0.0, f32::max);
            let rows =
                number(element, local_name!("size"), if element.has(&local_name!("multiple")) { 4.0 } else { 1.0 });
            ((widest.ceil() + 20.0, rows * (line + 2.0)), false, Baseline::Text)
        }
        _ => (USUAL, false, Baseline::MarginEdge),
    };
    Some(Natural { size: Size { width, height }, keeps_ratio, baseline })
}

fn input(element: &Element, style: &Computed) -> ((f32, f32), bool, Baseline) {
    let (font, line) = (&style.font, style.font.line_height());
    let label = |usual| font.text_width(element.attribute(&local_name!("value")).unwrap_or(usual));
    let (size, baseline) = match &*element.attribute(&local_name!("type")).unwrap_or_default().to_ascii_lowercase() {
        "checkbox" | "radio" => ((13.0, 13.0), Baseline::BorderEdge),
        "range" => ((129.0, 16.0), Baseline::BorderEdge),
        "submit" => ((label("Submit"), line), Baseline::Text),
        "reset" => ((label("Reset"), line), Baseline::Text),
        "button" => ((label(""), line), Baseline::Text),
        _ => (((number(element, local_name!("size"), 20.0) * 0.6 + 0.675) * font.size as f32, line), Baseline::Text),
    };
    (size, false, baseline)
}

fn number(element: &Element, attribute: LocalName, usual: f32) -> f32 {
    element.attribute(&attribute).and_then(|text| text.trim().parse::<u16>().ok()).map_or(usual, f32::from)
}
