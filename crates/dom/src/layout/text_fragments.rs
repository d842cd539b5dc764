//! Where the characters of text are: <https://drafts.csswg.org/cssom-view/#dom-range-getclientrects>

use std::ops::Range;

use super::inline::{Glyph, PieceKind, Run};
use super::lines::{LineBox, rounded};
use super::{BoxId, Content, Layout, Rect, transform};
use crate::NodeId;

/// The box of a run, and the index of one of its lines.
pub type LineId = (usize, usize);

/// A glyph on its line, measured from the corner of its run's box.
#[derive(Clone, Copy)]
pub(super) struct PlacedGlyph {
    pub node: NodeId,
    pub start: u32,
    pub end: u32,
    pub left: f32,
    pub right: f32,
    span: usize,
    /// It is a `br`, or a line feed that is kept.
    pub is_break: bool,
    /// It is the collapsible space at which its line wraps.
    pub is_wrap: bool,
}

/// What a range covers of one line.
#[derive(Clone, Copy)]
struct Part {
    line: LineId,
    span: usize,
    left: f32,
    right: f32,
}

impl Layout {
    pub(super) fn line(&self, (id, index): LineId) -> Option<(&Run, &LineBox)> {
        let found = self.boxes.get(id)?;
        let Content::Lines(run) = &found.content else { return None };
        Some((run, found.lines.get(index)?))
    }

    /// The glyphs that nodes have on a line. A collapsible space at its end has no width, or is gone if it does not wrap.
    pub(super) fn glyphs_on(&self, id: LineId) -> Vec<PlacedGlyph> {
        let Some((run, line)) = self.line(id) else { return Vec::new() };
        let is_solid = |&piece: &usize| matches!(run.pieces[piece].kind, PieceKind::Text | PieceKind::Atom(_));
        let last_solid = line.pieces.clone().rev().find(is_solid);
        let wraps = line.pieces.end < run.pieces.len()
            && !run.pieces[line.pieces.clone()].iter().any(|piece| piece.kind == PieceKind::Break);
        let first = run.glyphs.partition_point(|glyph| (glyph.piece as usize) < line.pieces.start);
        let mut glyphs = run.glyphs.iter().enumerate().skip(first).peekable();
        let (mut x, mut placed) = (line.area.x, Vec::new());
        for index in line.pieces.clone() {
            let piece = &run.pieces[index];
            let mut width = match piece.kind {
                PieceKind::Atom(atom) => {
                    self.boxes[atom].place.size.width + self.boxes[atom].place.margin.horizontal_axis_sum()
                }
                _ => piece.width,
            };
            if matches!(piece.kind, PieceKind::Open | PieceKind::Close) {
                x = rounded(x);
            }
            let mut left = x;
            while let Some((number, glyph)) = glyphs.next_if(|(_, glyph)| glyph.piece as usize == index) {
                let is_wrap = glyph.collapses && last_solid < Some(index);
                width = if is_wrap { 0.0 } else { width };
                let right = left + if piece.kind == PieceKind::Text { glyph.width } else { width };
                let leaf = run.leaves.get(run.leaves.partition_point(|(_, glyphs)| glyphs.end <= number));
                if let Some(&(node, _)) = leaf.filter(|leaf| leaf.1.contains(&number) && (wraps || !is_wrap)) {
                    let (Glyph { start, end, .. }, is_break) = (*glyph, piece.kind == PieceKind::Break);
                    placed.push(PlacedGlyph { node, start, end, left, right, span: piece.span, is_break, is_wrap });
                }
                left = right;
            }
            x += width;
        }
        placed
    }

    /// The stretches of a node's glyphs that have nothing left out between them, and lie on one line.
    fn text_fragments(&self, node: NodeId) -> Vec<(LineId, Vec<PlacedGlyph>)> {
        let Some((id, glyphs)) = self.of_leaf.get(&node) else { return Vec::new() };
        let mut fragments = Vec::new();
        for line in self.lines_with(*id, glyphs).map(|index| (*id, index)) {
            let own = Vec::from_iter(self.glyphs_on(line).into_iter().filter(|glyph| glyph.node == node));
            fragments.extend(own.chunk_by(|a, b| a.end == b.start && !b.is_break).map(|part| (line, part.to_vec())));
        }
        fragments
    }

    fn lines_with(&self, id: BoxId, glyphs: &Range<usize>) -> Range<usize> {
        let Content::Lines(run) = &self.boxes[id].content else { return 0..0 };
        let line_of = |glyph: usize| {
            self.boxes[id].lines.partition_point(|line| line.pieces.end <= run.glyphs[glyph].piece as usize)
        };
        line_of(glyphs.start)..line_of(glyphs.end - 1) + 1
    }

    /// The offsets that are shown of a text node, or 0 to 1 for a `br` or an atom, each with its line.
    pub fn shown_offsets(&self, node: NodeId) -> Vec<(Range<u32>, LineId)> {
        let offsets =
            |(line, glyphs): (LineId, Vec<PlacedGlyph>)| (glyphs[0].start..glyphs[glyphs.len() - 1].end, line);
        self.text_fragments(node).into_iter().map(offsets).collect()
    }

    /// The rectangles in the viewport of part of a text node, or of a `br`.
    pub fn text_rects(&self, node: NodeId, Range { start, end }: Range<u32>) -> Vec<Rect> {
        let (mut parts, mut touching, mut last_before) = (Vec::<Part>::new(), Vec::<Part>::new(), None);
        for (line, mut glyphs) in self.text_fragments(node) {
            glyphs.retain(|glyph| !glyph.is_wrap);
            let (Some(&first), Some(&last)) = (glyphs.first(), glyphs.last()) else { continue };
            let left = glyphs.iter().find(|glyph| glyph.end > start).map_or(last.right, |glyph| glyph.left);
            let right = glyphs.iter().rfind(|glyph| glyph.start < end).map_or(first.left, |glyph| glyph.right);
            let part = Part { line, span: first.span, left, right: right.max(left) };
            let overlaps = start < last.end && end > first.start;
            let touches = (start == last.end || end == first.start) && !first.is_break;
            last_before = if last.end <= start { (!first.is_break).then_some(part) } else { last_before };
            let list = if overlaps { &mut parts } else { &mut touching };
            match list.last_mut() {
                _ if !overlaps && !touches => {}
                Some(former) if former.line == line && !first.is_break => former.right = part.right,
                _ => list.push(part),
            }
        }
        // A fragment that the range only touches counts if no other does. Collapsed spaces count as the end of theirs.
        let found = [parts, touching].into_iter().find(|list| !list.is_empty());
        found.unwrap_or(Vec::from_iter(last_before)).into_iter().filter_map(|part| self.rect_of(part)).collect()
    }

    fn rect_of(&self, Part { line: id, span, left, right }: Part) -> Option<Rect> {
        let (run, line) = self.line(id)?;
        let span = &run.spans[span];
        let (font, (dx, dy)) = (&span.style.font, span.offset);
        let x = -rounded(-left);
        let (y, height) = (line.baseline - span.raise - font.ascent(), font.ascent() + font.descent());
        let width = if left == right { 0.0 } else { rounded(right) - x };
        Some(transform::apply(&self.to_viewport(id.0, true), Rect { x: x + dx, y: y + dy, width, height }))
    }
}
