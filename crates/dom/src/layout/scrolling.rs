//! Scroll offsets, and sticky positioning.

use taffy::Position;

use super::{BoxId, Layout};
use crate::{NodeId, Tree};

impl Layout {
    /// The document stands for the viewport.
    pub fn scroll_offset(&self, scroller: NodeId) -> (f32, f32) {
        self.scroll_offsets.get(&scroller).copied().unwrap_or_default()
    }

    /// How far the content reaches beyond the padding box, whether or not that scrolls.
    pub fn overflow(&self, element: NodeId) -> (f32, f32) {
        let place = self.of_element.get(&element).map(|&id| &self.boxes[id].place);
        place.map_or((0.0, 0.0), |place| (place.scroll_width().round(), place.scroll_height().round()))
    }

    /// Keeps within the range that can be scrolled, and says whether anything moved.
    pub fn scroll_to(&mut self, scroller: NodeId, x: f32, y: f32) -> bool {
        let scrolls = self.of_element.get(&scroller).is_some_and(|&id| self.is_scroller(id));
        let (most_x, most_y) = if scrolls { self.overflow(scroller) } else { (0.0, 0.0) };
        let offset = (x.round().min(most_x).max(0.0) + 0.0, y.round().min(most_y).max(0.0) + 0.0);
        if offset == self.scroll_offset(scroller) {
            return false;
        }
        self.scroll_offsets.insert(scroller, offset);
        self.moves += 1;
        if scrolls && !self.scrolled.contains(&scroller) {
            self.scrolled.push(scroller);
        }
        true
    }

    pub(super) fn clamp_scroll_offsets(&mut self, tree: &Tree) {
        let mut offsets: Vec<_> = self.scroll_offsets.iter().map(|(&scroller, &offset)| (scroller, offset)).collect();
        offsets.sort_by_key(|(scroller, _)| tree.serial(*scroller));
        for (scroller, (x, y)) in offsets {
            self.scroll_to(scroller, x, y);
        }
    }

    fn is_scroller(&self, id: BoxId) -> bool {
        self.boxes[id].taffy.overflow.y.is_scroll_container()
    }

    pub(super) fn offset_of(&self, id: BoxId) -> (f32, f32) {
        self.boxes[id].element.map_or((0.0, 0.0), |element| self.scroll_offset(element))
    }

    /// How far a sticky box has moved to stay in view, within its parent.
    pub(super) fn sticky_offset(&self, id: BoxId) -> (f32, f32) {
        let sticky = &self.boxes[id];
        let outer = (sticky.taffy.position == Position::Sticky)
            .then(|| self.chain(id).skip(1).find(|&each| self.is_scroller(each)));
        let Some(scroller) = outer.flatten() else { return (0.0, 0.0) };
        let from_scroller =
            self.chain(id).take_while(|&each| each != scroller).map(|each| self.boxes[each].place.location);
        let corner = from_scroller.fold(taffy::Point::ZERO, |sum, location| sum + location);
        let (own, parent, port) = (&sticky.place, &self.boxes[sticky.anchor].place, &self.boxes[scroller].place);
        let (scroll_x, scroll_y) = self.offset_of(scroller);
        let is_unbounded = sticky.anchor == scroller;

        // Each pair is a start and a length.
        let along = |[near, far]: [&str; 2], own: (f32, f32), seen: (f32, f32), slack: (f32, f32)| {
            let inset = |name| (!sticky.style.is(name, "auto")).then(|| sticky.style.length(name, seen.1));
            let (back, ahead) = if is_unbounded { (f32::INFINITY, f32::INFINITY) } else { slack };
            let pushed = inset(near).map_or(0.0, |inset| (seen.0 + inset - own.0).min(ahead).max(0.0));
            let pulled = inset(far).map_or(0.0, |inset| (own.0 + own.1 + inset - seen.0 - seen.1).min(back).max(0.0));
            if pushed > 0.0 { pushed } else { -pulled }
        };
        let (left, top) = (
            own.location.x - parent.border.left - parent.padding.left,
            own.location.y - parent.border.top - parent.padding.top,
        );
        let right = parent.content_box_width() - left - own.size.width - own.margin.right;
        let bottom = parent.content_box_height() - top - own.size.height - own.margin.bottom;
        let seen_x = (scroll_x + port.border.left + port.padding.left, port.content_box_width());
        let seen_y = (scroll_y + port.border.top + port.padding.top, port.content_box_height());
        (
            along(["left", "right"], (corner.x, own.size.width), seen_x, (left - own.margin.left, right)),
            along(["top", "bottom"], (corner.y, own.size.height), seen_y, (top - own.margin.top, bottom)),
        )
    }
}
