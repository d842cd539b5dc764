//! The sizes of elements whose content is not laid out: images, frames and form controls.

use html5ever::{LocalName, local_name, ns};
use rustc_hash::FxHashMap;
use taffy::Size;

use crate::style::Computed;
use crate::{Element, NodeId, Tree};

const NAMES: [&str; 12] = [
    "audio", "canvas", "embed", "iframe", "img", "input", "meter", "object", "progress", "select", "textarea", "video",
];
const DEFAULT_SIZE: (f32, f32) = (300.0, 150.0);

#[derive(Clone, Copy)]
pub(super) struct Natural {
    pub size: Size<f32>,
    keeps_ratio: bool,
    pub baseline: Baseline,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Baseline {
    /// The baseline of one line of text, centred in the box.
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
        "video" if images.contains_key(&id) => (images[&id], true, Baseline::MarginEdge),
        "audio" => ((300.0, 54.0), false, Baseline::MarginEdge),
        "canvas" => {
            let size = (
                number(element, local_name!("width"), DEFAULT_SIZE.0),
                number(element, local_name!("height"), DEFAULT_SIZE.1),
            );
            (size, true, Baseline::MarginEdge)
        }
        "svg" => {
            let corners = element.attribute(&local_name!("viewBox")).unwrap_or_default().split([' ', ',']);
            match corners.filter_map(|each| each.parse::<f32>().ok()).collect::<Vec<_>>()[..] {
                [_, _, width, height] if width > 0.0 => {
                    ((DEFAULT_SIZE.0, DEFAULT_SIZE.0 * height / width), true, Baseline::MarginEdge)
                }
                _ => (DEFAULT_SIZE, false, Baseline::MarginEdge),
            }
        }
        "input" => input(element, style),
        "textarea" => {
            let columns = number(element, local_name!("cols"), 20.0);
            let rows = number(element, local_name!("rows"), 2.0);
            (((columns * font.width('0')).ceil() + 15.0, rows * line), false, Baseline::MarginEdge)
        }
        "select" => {
            let widest =
                tree.options(id).map(|option| font.text_width(tree.text_content(option).trim())).fold(0.0, f32::max);
            let rows =
                number(element, local_name!("size"), if element.has(&local_name!("multiple")) { 4.0 } else { 1.0 });
            ((widest.ceil() + 20.0, rows * (line + 2.0)), false, Baseline::Text)
        }
        _ => (DEFAULT_SIZE, false, Baseline::MarginEdge),
    };
    Some(Natural { size: Size { width, height }, keeps_ratio, baseline })
}

fn input(element: &Element, style: &Computed) -> ((f32, f32), bool, Baseline) {
    let (font, line) = (&style.font, style.font.line_height());
    let label = |default| font.text_width(element.attribute(&local_name!("value")).unwrap_or(default));
    let (size, baseline) = match &*element.attribute(&local_name!("type")).unwrap_or_default().to_ascii_lowercase() {
        "checkbox" | "radio" => ((13.0, 13.0), Baseline::BorderEdge),
        "range" => ((129.0, 16.0), Baseline::BorderEdge),
        "submit" => ((label("Submit"), line), Baseline::Text),
        "reset" => ((label("Reset"), line), Baseline::Text),
        "button" => ((label(""), line), Baseline::Text),
        kind @ ("date" | "datetime-local" | "month" | "time" | "week") => {
            (date_or_time(element, kind, style), Baseline::Text)
        }
        _ => (((number(element, local_name!("size"), 20.0) * 0.6 + 0.675) * font.size as f32, line), Baseline::Text),
    };
    (size, false, baseline)
}

/// The fields at their widest in American English, each with a pixel of padding, and then the picker's icon.
fn date_or_time(element: &Element, kind: &str, style: &Computed) -> (f32, f32) {
    let text = |name| element.attribute(&name).unwrap_or_default();
    let year = "0".repeat(text(local_name!("max")).find('-').unwrap_or(6).clamp(4, 6));
    let step = text(local_name!("step")).parse().ok().filter(|&step: &f64| step > 0.0).unwrap_or(60.0);
    let seconds = |name| text(name).split(':').nth(2).and_then(|part| part.parse().ok()).unwrap_or(0.0);
    let amounts = [step, seconds(local_name!("value")), seconds(local_name!("min"))];
    let (time, time_fields) = match [1.0, 60.0].map(|unit| amounts.iter().any(|amount| amount % unit != 0.0)) {
        [true, _] => ("00:00:00.000 AM", 5.0),
        [_, true] => ("00:00:00 AM", 4.0),
        _ => ("00:00 AM", 3.0),
    };
    let (widest, fields) = match kind {
        "date" => (format!("mm/dd/{year}"), 3.0),
        "month" => (format!("September {year}"), 2.0),
        "week" => (format!("Week 00, {year}"), 2.0),
        "time" => (time.to_owned(), time_fields),
        _ => (format!("mm/dd/{year}, {time}"), 3.0 + time_fields),
    };
    let (font, em) = (&style.font, style.font.size as f32);
    let (icon, margin) = if kind == "time" { (1.05 * em + 6.0, 8.0) } else { (em + 4.0, 0.0) };
    ((font.text_width(&widest) + 2.0 * fields).ceil() + margin + icon, icon.max(font.line_height() + 2.0))
}

fn number(element: &Element, attribute: LocalName, default: f32) -> f32 {
    element.attribute(&attribute).and_then(|text| text.trim().parse::<u16>().ok()).map_or(default, f32::from)
}
