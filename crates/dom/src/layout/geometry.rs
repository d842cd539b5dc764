//! Where boxes are in the viewport: <https://drafts.csswg.org/cssom-view/>

use taffy::{Overflow, Position};

use super::transform::{self, Matrix};
use super::{BoxId, Content, Layout, LayoutBox, VIEWPORT};
use crate::NodeId;
use crate::css::math::is_anchored;

/// Layout does not follow these, or some of their values.
const IGNORED_PROPERTIES: [&str; 11] = [
    "writing-mode",
    "zoom",
    "column-count",
    "column-width",
    "position-anchor",
    "position-area",
    "offset-path",
    "grid-template-columns",
    "grid-template-rows",
    "field-sizing",
    "content-visibility",
];

/// These may refer to an anchor, which layout does not follow either.
const ANCHORED_PROPERTIES: &str = "top right bottom left width height min-width min-height max-width max-height \
    margin-top margin-right margin-bottom margin-left";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    fn union(self, other: Rect) -> Rect {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) =
            ((self.x + self.width).max(other.x + other.width), (self.y + self.height).max(other.y + other.height));
        Rect { x, y, width: right - x, height: bottom - y }
    }

    pub(super) fn extended_back(self, by: f32) -> Rect {
        Rect { x: self.x - by, y: self.y - by, width: self.width + by, height: self.height + by }
    }

    pub(super) fn contains(&self, (x, y): (f32, f32)) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }

    fn inside(self, edges: taffy::Rect<f32>) -> Rect {
        let (width, height) = (self.width - edges.horizontal_axis_sum(), self.height - edges.vertical_axis_sum());
        Rect { x: self.x + edges.left, y: self.y + edges.top, width: width.max(0.0), height: height.max(0.0) }
    }

    /// The bounding box of the parts that have an area, or else the first part.
    pub fn around(parts: &[Rect]) -> Option<Rect> {
        let solid = parts.iter().copied().filter(|part| part.width > 0.0 && part.height > 0.0);
        solid.reduce(Rect::union).or(parts.first().copied())
    }
}

impl Layout {
    /// Each part of an element's border box. If `as_shown`, after scrolling and transforms.
    pub fn rects(&self, element: NodeId, as_shown: bool) -> Vec<Rect> {
        if let Some(&id) = self.of_element.get(&element) {
            return vec![transform::apply(&self.to_viewport(id, as_shown), self.border_box(id))];
        }
        // Of the leaves, only a `br` has no box.
        if as_shown && self.of_leaf.contains_key(&element) {
            return self.text_rects(element, 0..1);
        }
        let parts = |&id: &BoxId| {
            let (holder, matrix) = (&self.boxes[id], self.to_viewport(id, as_shown));
            let whole = (!matches!(holder.content, Content::Lines(_))).then(|| self.border_box(id));
            let own = holder.fragments.iter().filter(move |(owner, _)| *owner == element).map(|(_, rect)| *rect);
            whole.into_iter().chain(own).map(move |rect| transform::apply(&matrix, rect))
        };
        self.fragment_boxes.get(&element).into_iter().flatten().flat_map(parts).collect()
    }

    /// The border box, the padding box and the content box, from the corner of the first. None for an inline element.
    pub fn edges(&self, element: NodeId) -> Option<[Rect; 3]> {
        let id = *self.of_element.get(&element)?;
        let padding_box = self.padding_box(id);
        Some([self.border_box(id), padding_box, padding_box.inside(self.boxes[id].place.padding)])
    }

    /// What clips an element, nearest first, each with its padding box in the viewport. The last is the viewport.
    pub fn clips(&self, element: NodeId) -> Vec<(NodeId, Rect)> {
        let clip = |id: BoxId| {
            Some((self.boxes[id].element?, transform::apply(&self.to_viewport(id, true), self.padding_box(id))))
        };
        let is_clipping = |&id: &BoxId| self.boxes[id].taffy.overflow.y != Overflow::Visible;
        self.containers(element).filter(is_clipping).filter_map(clip).collect()
    }

    /// A property of an element, or of a box around it, that would move it if layout knew of it.
    pub fn ignored_property(&self, element: NodeId) -> Option<&'static str> {
        let own = self.of_element.get(&element).map(|&id| (id, false));
        own.into_iter().chain(self.containers(element).map(|id| (id, true))).find_map(|(id, is_outer)| {
            let LayoutBox { style, content, taffy, .. } = &self.boxes[id];
            let matters = |name: &&str| match *name {
                "column-count" | "column-width" => is_outer && style.length(name, 0.0) != 1.0,
                "zoom" => !style.is(name, "normal") && style.length(name, 0.0) != 1.0,
                "position-anchor" | "position-area" => taffy.position.is_out_of_flow() && !style.is(name, "none"),
                "grid-template-columns" | "grid-template-rows" => style.is(name, "subgrid"),
                "field-sizing" => matches!(content, Content::Replaced(_)),
                "content-visibility" => style.is(name, "hidden"),
                _ => true,
            };
            IGNORED_PROPERTIES.into_iter().filter(|name| style.has(name)).find(matters).or_else(|| {
                ANCHORED_PROPERTIES.split(' ').any(|name| is_anchored(style.first(name))).then_some("anchor()")
            })
        })
    }

    pub fn is_contained_by(&self, element: NodeId, ancestor: NodeId) -> bool {
        self.containers(element).any(|id| self.boxes[id].element == Some(ancestor))
    }

    fn containers(&self, element: NodeId) -> impl Iterator<Item = BoxId> {
        let own = self.of_element.get(&element).or_else(|| self.fragment_boxes.get(&element)?.first());
        let own = own.or_else(|| Some(&self.of_leaf.get(&element)?.0));
        own.into_iter().flat_map(|&id| self.chain(id).skip(1))
    }

    /// A box, and each one that its place depends on, up to the viewport.
    pub(super) fn chain(&self, id: BoxId) -> impl Iterator<Item = BoxId> {
        std::iter::successors(Some(id), |&each| (each != VIEWPORT).then(|| self.boxes[each].anchor))
    }

    pub(super) fn border_box(&self, id: BoxId) -> Rect {
        let size = self.boxes[id].place.size;
        Rect { x: 0.0, y: 0.0, width: size.width, height: size.height }
    }

    pub(super) fn padding_box(&self, id: BoxId) -> Rect {
        self.border_box(id).inside(self.boxes[id].place.border)
    }

    pub(super) fn size_of(&self, id: BoxId) -> [f64; 2] {
        let size = self.boxes[id].place.size;
        [size.width.into(), size.height.into()]
    }

    pub(super) fn to_viewport(&self, id: BoxId, as_shown: bool) -> Matrix {
        self.chain(id).fold(Matrix::identity(), |inner, each| {
            let (x, y) = self.corner(each, as_shown);
            if as_shown { self.transformed(each, inner) } else { inner }.then(&transform::shift(x.into(), y.into()))
        })
    }

    /// Where a box is, from the corner of its anchor.
    pub(super) fn corner(&self, id: BoxId, is_scrolled: bool) -> (f32, f32) {
        let found = &self.boxes[id];
        let (stuck_x, stuck_y) = self.sticky_offset(id);
        let is_fixed = id == VIEWPORT || found.anchor == VIEWPORT && found.taffy.position == Position::Fixed;
        let (scroll_x, scroll_y) = if is_scrolled && !is_fixed { self.offset_of(found.anchor) } else { (0.0, 0.0) };
        (found.place.location.x + stuck_x - scroll_x, found.place.location.y + stuck_y - scroll_y)
    }

    /// Adds a box's perspective and transform to `inner`, which maps a descendant to the box's coordinates.
    fn transformed(&self, id: BoxId, inner: Matrix) -> Matrix {
        let LayoutBox { style, content, contains_fixed, .. } = &self.boxes[id];
        if !contains_fixed {
            return if inner.is_2d() || matches!(content, Content::Lines(_)) { inner } else { inner.project_to_2d() };
        }
        let seen = inner.then(&transform::perspective(style, self.size_of(id)));
        let held = if transform::preserves_3d(style) { seen } else { seen.project_to_2d() };
        held.then(&transform::whole(style, self.size_of(id)))
    }
}
