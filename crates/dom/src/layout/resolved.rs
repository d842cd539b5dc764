//! The properties for which `getComputedStyle` shows what layout made of them:
//! <https://drafts.csswg.org/cssom/#resolved-values>

use taffy::{DetailedLayoutInfo, Position};

use super::inline::relative_shift;
use super::{BoxId, Content, Layout, transform};
use crate::NodeId;
use crate::css::properties::{Longhand, Property};
use crate::css::value::{COMMA, Value, Values};
use crate::style::Computed;

const SIDES: [&str; 4] = ["top", "right", "bottom", "left"];

impl Layout {
    /// Whether a property's resolved value needs layout.
    pub fn decides(property: &str) -> bool {
        Property::named(property).into_iter().flat_map(Property::longhands).any(|longhand| {
            let name = longhand.definition().physical[0].name();
            let side = name.trim_start_matches("margin-").trim_start_matches("padding-");
            SIDES.contains(&side)
                || matches!(name, "width" | "height" | "transform" | "transform-origin" | "perspective-origin")
                || matches!(name, "grid-template-columns" | "grid-template-rows" | "min-width" | "min-height")
        })
    }

    pub(crate) fn resolved(&self, element: Option<NodeId>, style: &Computed, longhand: Longhand) -> Values {
        let name = longhand.definition().physical[usize::from(style.is("direction", "rtl"))].name();
        let own = element.and_then(|element| self.of_element.get(&element)).copied();
        let is_item = || own.is_some_and(|id| self.boxes[self.boxes[id].anchor].style.holds_items);
        let pixels = |lengths: &[f32]| lengths.iter().map(|&length| Value::px(length.into())).collect();
        match (name, style.first(name)) {
            ("line-height", Value::Number(factor, "")) => [Value::px(factor * style.font.size)].into(),
            ("min-width" | "min-height", value) if value.is("auto") && !is_item() => pixels(&[0.0]),
            ("transform", Value::Function(..)) => {
                let size = own.map_or([0.0; 2], |id| self.size_of(id));
                let matrix = transform::listed(style, size);
                let (name, numbers) = match matrix.is_2d() {
                    true => ("matrix", matrix.to_2d().to_array().to_vec()),
                    false => ("matrix3d", matrix.to_array().to_vec()),
                };
                let numbers = Vec::from_iter(numbers.into_iter().map(|number| [Value::Number(number, "")]));
                [Value::Function(name.into(), numbers.join(&COMMA).into())].into()
            }
            _ => own.and_then(|id| self.used(id, name)).map_or_else(|| style.resolved(longhand), |used| pixels(&used)),
        }
    }

    fn used(&self, id: BoxId, name: &str) -> Option<Vec<f32>> {
        let found = &self.boxes[id];
        let place = &found.place;
        let size = if found.style.is("box-sizing", "border-box") { place.size } else { place.content_box_size() };
        let side = |edges: taffy::Rect<f32>, name: &str| {
            Some([edges.top, edges.right, edges.bottom, edges.left][SIDES.iter().position(|each| *each == name)?])
        };
        Some(match (name, name.split_once('-'), &found.details) {
            ("width", ..) => vec![size.width],
            ("height", ..) => vec![size.height],
            ("transform-origin" | "perspective-origin", ..) => {
                transform::origin(&found.style, name, self.size_of(id)).map(|each| each as f32).into()
            }
            ("grid-template-columns" | "grid-template-rows", _, DetailedLayoutInfo::Grid(grid))
                if found.style.holds_items =>
            {
                let tracks = if name.ends_with("rows") { &grid.rows } else { &grid.columns };
                Some(tracks.positions.iter().map(|track| track.end - track.start).collect())
                    .filter(|all: &Vec<f32>| !all.is_empty())?
            }
            (_, Some(("margin", name)), _) => vec![side(place.margin, name)?],
            (_, Some(("padding", name)), _) if !found.style.word("display").ends_with("table") => {
                vec![side(place.padding, name)?]
            }
            _ if SIDES.contains(&name) => vec![side(self.insets(id)?, name)?],
            _ => return None,
        })
    }

    fn insets(&self, id: BoxId) -> Option<taffy::Rect<f32>> {
        let (found, own) = (&self.boxes[id], &self.boxes[id].place);
        match found.taffy.position {
            Position::Relative => {
                let mut outers = self.chain(id).skip(1).map(|each| &self.boxes[each]);
                let outer = outers.find(|each| !matches!(each.content, Content::Lines(_)))?;
                let left = relative_shift(&found.style, ["left", "right"], outer.place.content_box_width());
                let top = relative_shift(&found.style, ["top", "bottom"], outer.place.content_box_height());
                Some(taffy::Rect { top, right: -left, bottom: -top, left })
            }
            Position::Absolute | Position::Fixed => {
                let area = self.padding_box(found.anchor);
                let (left, top) = (own.location.x - area.x, own.location.y - area.y);
                let (right, bottom) = (area.width - left - own.size.width, area.height - top - own.size.height);
                let (left, top) = (left - own.margin.left, top - own.margin.top);
                Some(taffy::Rect { top, right: right - own.margin.right, bottom: bottom - own.margin.bottom, left })
            }
            _ => None,
        }
    }
}
