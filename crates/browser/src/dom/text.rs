//! The natives that `js/style/text.native.d.ts` declares.

use everytick_dom::NodeId;
use everytick_dom::layout::LineId;
use everytick_engine::{NativeModule, natives};

use super::layout::{Snapped, with_layout};

/// JavaScript has one number for a line, so that it can compare two.
const LINES_IN_A_BOX: usize = 1 << 28;

pub const NATIVES: NativeModule = natives!("browser/style/text.native", {
    "shownOffsets" => |cx, node| with_layout(cx, node, |layout, id| {
        Vec::from_iter(layout.shown_offsets(id).into_iter().map(|(part, line)| (part.start, part.end, number_of(line))))
    }),
    "textRects" => |cx, node, start: u32, end: u32| {
        with_layout(cx, node, |layout, id| Vec::from_iter(layout.text_rects(id, start..end).into_iter().map(Snapped)))
    },
    "caretAt" => |cx, node, x: f64, y: f64| {
        with_layout(cx, node, |layout, id| layout.caret_at(id, (x as f32, y as f32)).map(numbered))
    },
    "caretOnLine" => |cx, node, line: f64, x: f64| with_layout(cx, node, |layout, _| {
        layout.caret_on_line((line as usize / LINES_IN_A_BOX, line as usize % LINES_IN_A_BOX), x as f32).map(numbered)
    }),
    "fieldLines" => |cx, node, text: String, is_multiline: bool| with_layout(cx, node, |layout, id| {
        let widen = |stops: Vec<(u32, f32)>| Vec::from_iter(stops.into_iter().map(|(offset, x)| (offset, f64::from(x))));
        let lines = layout.field_lines(id, &text, is_multiline).into_iter();
        Vec::from_iter(lines.map(|(top, bottom, stops)| (f64::from(top), f64::from(bottom), widen(stops))))
    }),
});

fn number_of((id, index): LineId) -> f64 {
    (id * LINES_IN_A_BOX + index) as f64
}

fn numbered((node, offset, line): (NodeId, Option<u32>, Option<LineId>)) -> (u32, Option<u32>, Option<f64>) {
    (node.number(), offset, line.map(number_of))
}
