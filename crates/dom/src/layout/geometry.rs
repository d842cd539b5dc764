//! Where boxes are in the viewport: <https://drafts.csswg.org/cssom-view/>

use taffy::{Overflow, Position};

use super::transform::{self, Matrix};
use super::{BoxId, Content, Layout, VIEWPORT};
use crate::NodeId;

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

    fn contains(&self, x: f32, y: f32) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }

    fn inside(self, edges: taffy::Rect<f32>) -> Rect {
        let (width, height) = (self.width - edges.horizontal_axis_sum(), self.height - edges.vertical_axis_sum());
        Rect { x: self.x + edges.left, y: self.y + edges.top, width: width.max(0.0), height: height.max(0.0) }
    }

    /// Around those that have an area, or else the first.
    pub fn around(parts: &[Rect]) -> Option<Rect> {
        let solid = parts.iter().copied().filter(|part| part.width > 0.0 && part.height > 0.0);
        solid.reduce(Rect::union).or(parts.first().copied())
    }
}

impl Layout {
    /// Each part of an element's border box. If `as_shown`, after scrolling and transforms.
    pub fn rects(&self, element: NodeId, as_shown: bool) -> Vec<Rect> {
        if let Some(&id) = self.of_element.get(&element) {
            return vec![self.to_viewport(id, as_shown).apply(self.border_box(id))];
        }
        let parts = |&id: &BoxId| {
            let (holder, matrix) = (&self.boxes[id], self.to_viewport(id, as_shown));
            let whole = (!matches!(holder.content, Content::Lines(_))).then(|| self.border_box(id));
            let own = holder.fragments.iter().filter(move |(owner, _)| *owner == element).map(|(_, rect)| *rect);
            whole.into_iter().chain(own).map(move |rect| matrix.apply(rect))
        };
        self.spread.get(&element).into_iter().flatten().flat_map(parts).collect()
    }

    /// The border box, the padding box and the content box, from the corner of the first. None for an inline element.
    pub fn edges(&self, element: NodeId) -> Option<[Rect; 3]> {
        let id = *self.of_element.get(&element)?;
        let padding_box = self.padding_box(id);
        Some([self.border_box(id), padding_box, padding_box.inside(self.boxes[id].place.padding)])
    }

    /// What clips an element, nearest first, each with its padding box in the viewport. The last is the viewport.
    pub fn clips(&self, element: NodeId) -> Vec<(NodeId, Rect)> {
        let clip = |id: BoxId| Some((self.boxes[id].element?, self.to_viewport(id, true).apply(self.padding_box(id))));
        self.containers(element)
            .filter(|&id| self.boxes[id].taffy.overflow.y != Overflow::Visible)
            .filter_map(clip)
            .collect()
    }

    pub fn is_contained_by(&self, element: NodeId, ancestor: NodeId) -> bool {
        self.containers(element).any(|id| self.boxes[id].element == Some(ancestor))
    }

    /// The elements under a point of the viewport, the topmost first. Those in a `z-index` are above those in none.
    pub fn elements_at(&self, x: f32, y: f32) -> Vec<NodeId> {
        let mut hits = Vec::new();
        let mut waiting = vec![(VIEWPORT, Vec::new())];
        while let Some((id, mut level)) = waiting.pop() {
            let Some(found) = self.boxes.get(id) else { break };
            if found.element.is_some() && id != VIEWPORT && self.is_layered(id) {
                level.push((found.style.length("z-index", 0.0) as i32, id));
            }
            let matrix = self.to_viewport(id, true);
            let parts = found
                .fragments
                .iter()
                .rev()
                .copied()
                .chain(found.element.filter(|_| id != VIEWPORT).map(|own| (own, self.border_box(id))));
            for (element, _) in parts.filter(|(_, rect)| matrix.apply(*rect).contains(x, y)) {
                if self.clips(element).iter().all(|(_, clip)| clip.contains(x, y)) {
                    hits.push(([&level[..], &[(0, VIEWPORT)]].concat(), hits.len(), element));
                }
            }
            // A positioned box with no `z-index` lets the layers inside it compete with those outside.
            let is_open = level.last().is_some_and(|last| last.1 == id) && found.style.is("z-index", "auto");
            let inner = |&child: &BoxId| {
                let escapes = is_open && self.is_layered(child) && !self.boxes[child].style.is("z-index", "auto");
                (child, level[..level.len() - usize::from(escapes)].to_vec())
            };
            waiting.extend(found.children.iter().rev().map(inner));
        }
        hits.sort_by(|a, b| (&b.0, b.1).cmp(&(&a.0, a.1)));
        hits.into_iter().map(|hit| hit.2).collect()
    }

    fn is_layered(&self, id: BoxId) -> bool {
        self.boxes[id].taffy.position != Position::Static
            || (self.boxes[id].element.is_some() && transform::is_transformed(&self.boxes[id].style))
    }

    fn containers(&self, element: NodeId) -> impl Iterator<Item = BoxId> {
        let own = self.of_element.get(&element).or_else(|| self.spread.get(&element)?.first());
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

    fn to_viewport(&self, id: BoxId, as_shown: bool) -> Matrix {
        self.chain(id).filter(|&each| each != VIEWPORT).fold(Matrix::IDENTITY, |inner, each| {
            let found = &self.boxes[each];
            let (stuck_x, stuck_y) = self.sticky_offset(each);
            let is_fixed = found.anchor == VIEWPORT && found.taffy.position == Position::Fixed;
            let (scroll_x, scroll_y) = if as_shown && !is_fixed { self.offset_of(found.anchor) } else { (0.0, 0.0) };
            let taffy::Point { x, y } = found.place.location;
            let shift = Matrix::shift((x + stuck_x - scroll_x).into(), (y + stuck_y - scroll_y).into());
            let is_moved =
                as_shown && !matches!(found.content, Content::Lines(_)) && transform::is_transformed(&found.style);
            let size = [found.place.size.width.into(), found.place.size.height.into()];
            if is_moved { shift.after(transform::whole(&found.style, size)).after(inner) } else { shift.after(inner) }
        })
    }
}
