//! From a point to the nearest place for a caret, as Chromium finds it.

use std::rc::Rc;

use super::inline::Run;
use super::lines::{LAYOUT_UNIT, alignment, break_line};
use super::shapes::Point;
use super::{BoxId, Content, Layout, LineId};
use crate::NodeId;

/// A text and an offset in it, or an element and 0 for before it or 1 for after it, or None for inside it.
/// The last field is the line, which tells the end of one that wraps from the start of the next.
type Caret = (NodeId, Option<u32>, Option<LineId>);

/// The top and the bottom of a line, and each offset that a caret can have on it with its distance from the left.
type FieldLine = (f32, f32, Vec<(u32, f32)>);

impl Layout {
    /// The caret for a point of the viewport, at which `element` has been hit.
    pub fn caret_at(&self, element: NodeId, point: Point) -> Option<Caret> {
        let holds_point = |&id: &BoxId| self.locate(id, point).is_some_and(|(at, _)| self.border_box(id).contains(at));
        let parts = self.fragment_boxes.get(&element).map_or(&[][..], |parts| parts);
        let own = self.of_element.get(&element).or(parts.iter().find(|id| holds_point(id)).or(parts.first()));
        let (mut id, mut inside) = (*own?, element);
        // The middle of an even number of lines lies exactly between two, where rounding must not decide.
        let point = (point.0, point.1 + 2.0 * LAYOUT_UNIT);
        loop {
            let (found, ((x, y), _)) = (&self.boxes[id], self.locate(id, point)?);
            inside = found.element.unwrap_or(inside);
            match found.content {
                Content::Replaced(_) => return Some((inside, Some((x > found.place.size.width / 2.0).into()), None)),
                Content::Lines(_) => {
                    let above = found.lines.partition_point(|line| line.area.y + line.area.height <= y);
                    let line = (id, above.min(found.lines.len().saturating_sub(1)));
                    // On Linux, a point above or below all the lines means their start or their end.
                    let x = if above > line.1 {
                        f32::INFINITY
                    } else if y < 0.0 {
                        f32::NEG_INFINITY
                    } else {
                        x
                    };
                    return self.caret_in_line(line, x).or(Some((inside, None, None)));
                }
                Content::Boxes => match self.nearest_child(id, point) {
                    Some(child) => id = child,
                    None => return Some((inside, None, None)),
                },
            }
        }
    }

    /// Among blocks it is the first that reaches below the point, or else the last. Among items it is the closest.
    fn nearest_child(&self, parent: BoxId, point: Point) -> Option<BoxId> {
        let takes_caret = |&id: &BoxId| {
            let found = &self.boxes[id];
            let is_in_flow =
                !found.taffy.position.is_out_of_flow() && (found.element.is_none() || !found.style.has("float"));
            is_in_flow
                && found.generator.is_none()
                && found.place.size.height > 0.0
                && found.style.is("visibility", "visible")
        };
        let children = self.boxes[parent].children.iter().copied().filter(takes_caret);
        let located = Vec::from_iter(children.filter_map(|id| Some((id, self.locate(id, point)?.0))));
        let distance = |&(id, (x, y)): &(BoxId, Point)| {
            let size = self.boxes[id].place.size;
            (x - x.clamp(0.0, size.width.max(0.0))).hypot(y - y.clamp(0.0, size.height))
        };
        let nearest = if matches!(self.boxes[parent].taffy.display, taffy::Display::Flex | taffy::Display::Grid) {
            located.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
        } else {
            located.iter().find(|(id, (_, y))| *y < self.boxes[*id].place.size.height).or(located.last())
        };
        nearest.map(|&(id, _)| id)
    }

    /// The caret on a line that is closest to `x` of the viewport.
    pub fn caret_on_line(&self, line: LineId, x: f32) -> Option<Caret> {
        self.line(line)?;
        self.caret_in_line(line, self.locate(line.0, (x, 0.0))?.0.0)
    }

    fn caret_in_line(&self, line: LineId, x: f32) -> Option<Caret> {
        let glyphs = self.glyphs_on(line);
        let solid = || glyphs.iter().filter(|glyph| !glyph.is_break);
        let last = solid().rfind(|glyph| !glyph.is_wrap);
        let (node, offset) = match solid().find(|glyph| x < glyph.right) {
            Some(glyph) => (glyph.node, if x <= (glyph.left + glyph.right) / 2.0 { glyph.start } else { glyph.end }),
            None => last.map(|last| (last.node, last.end)).or(glyphs.first().map(|only| (only.node, only.start)))?,
        };
        Some((node, Some(offset), Some(line)))
    }

    /// The lines that a text field would show of `text`, from the corner of its content box.
    pub fn field_lines(&self, field: NodeId, text: &str, is_multiline: bool) -> Vec<FieldLine> {
        let Some(found) = self.of_element.get(&field).map(|&id| &self.boxes[id]) else { return Vec::new() };
        let (style, room): (&Rc<_>, _) = (&found.style, found.place.content_box_width());
        let mut run = Run::new(style);
        // An input keeps its spaces whatever its style says, and does not wrap.
        run.add_text(None, &if is_multiline { text.to_owned() } else { text.replace(' ', "\u{a0}") }, style);
        run.add_text(None, if is_multiline { "\n" } else { "" }, style);
        let (mut start, mut lines, mut glyphs) = (0, Vec::new(), run.glyphs.iter().peekable());
        while start < run.pieces.len() {
            let (end, used) = break_line(&run.pieces, start, if is_multiline { room } else { f32::INFINITY });
            let mut x = (room - used).max(0.0) * alignment(style.word("text-align"), style.is("direction", "rtl"));
            let mut stops = Vec::from_iter(glyphs.peek().map(|first| (first.start, x)));
            while let Some(glyph) = glyphs.next_if(|glyph| (glyph.piece as usize) < end) {
                x += glyph.width;
                stops.extend((glyph.width > 0.0).then_some((glyph.end, x)));
            }
            let top = lines.len() as f32 * style.font.line_height();
            lines.push((top, top + style.font.line_height(), stops));
            start = end;
        }
        lines
    }
}
