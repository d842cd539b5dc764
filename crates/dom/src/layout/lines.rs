//! Breaking a run into lines, and placing what is on them: <https://drafts.csswg.org/css-inline-3/>

use taffy::{
    AvailableSpace, BlockContext, Clear, LayoutInput, LayoutOutput, LayoutPartialTree, Line, Point, RequestedAxis,
    ResolveOrZero, RunMode, ScrollableOverflow, Size, SizingMode,
};

use super::inline::{Piece, PieceKind, Run, edge, raise, relative_offset};
use super::replaced::Baseline;
use super::{BoxId, Content, Layout, Rect};

/// Chromium counts in sixty-fourths of a pixel.
pub(super) const LAYOUT_UNIT: f32 = 1.0 / 64.0;

#[derive(Clone)]
pub(super) struct LineBox {
    /// What its content covers.
    pub area: Rect,
    pub baseline: f32,
    pub pieces: std::ops::Range<usize>,
}

/// An inline block or an image, laid out but not yet placed.
struct Atom {
    id: BoxId,
    output: LayoutOutput,
    place: taffy::Layout,
    /// How far its margin box reaches above and below the line's baseline.
    above: f32,
    below: f32,
}

struct LineBuilder<'a> {
    run: &'a Run,
    pieces: Vec<Piece>,
    atoms: std::vec::IntoIter<Atom>,
    /// The spans that reach into the next line.
    open: Vec<usize>,
    fragments: Vec<(crate::NodeId, Rect)>,
    placed: Vec<Atom>,
}

impl Layout {
    pub(super) fn lay_out_lines(
        &mut self,
        id: BoxId,
        run: &Run,
        inputs: LayoutInput,
        floats: Option<&BlockContext<'_>>,
    ) -> LayoutOutput {
        let room = match (inputs.known_dimensions.width, inputs.available_space.width) {
            (Some(width), _) | (_, AvailableSpace::Definite(width)) => width,
            (_, AvailableSpace::MinContent) => 0.0,
            (_, AvailableSpace::MaxContent) => f32::INFINITY,
        };
        let mut builder = self.line_builder(run, inputs, room);
        let style = &run.spans[0].style;
        let (mut start, mut y, mut widest, mut right) = (0, 0.0, 0.0_f32, 0.0_f32);
        let (mut baselines, mut lines) = (taffy::Baselines::NONE, Vec::new());
        while start < builder.pieces.len() {
            let slot = floats.filter(|floats| floats.has_active_floats(y));
            let slot = slot.map(|floats| floats.find_content_slot(y, style.font.line_height(), Clear::None, None));
            let (left, top, width) = slot.map_or((0.0, y, room), |slot| (slot.x, slot.y, slot.width.min(room)));
            let indent = if start == 0 { style.length("text-indent", room.min(f32::MAX)) } else { 0.0 };
            let (end, used) = break_line(&builder.pieces, start, width - indent);
            let spare = if inputs.known_dimensions.width.is_some() { (width - indent - used).max(0.0) } else { 0.0 };
            let x = left + indent + spare * alignment(style.word("text-align"), style.is("direction", "rtl"));
            let (above, below) = builder.place_line(start..end, x, top, used);
            if run.has_content {
                let area = Rect { x, y: top, width: used, height: above + below };
                lines.push(LineBox { area, baseline: top + above, pieces: start..end });
                baselines = taffy::Baselines { first: baselines.first.or(Some(top + above)), last: Some(top + above) };
            }
            (start, y, widest, right) = (end, top + above + below, widest.max(used + indent), right.max(x + used));
        }
        // Content that had to wrap is as wide as the available space.
        let has_wrapped = room > 0.0 && room.is_finite() && builder.longest_unwrapped() > room + LAYOUT_UNIT;
        let is_clamped = style.is("display", "-webkit-box") && style.is("-webkit-box-orient", "vertical");
        let last = (style.length("-webkit-line-clamp", 0.0) as usize).checked_sub(1).filter(|_| is_clamped);
        let height = last.and_then(|last| lines.get(last)).map_or(y, |line| line.area.y + line.area.height);
        let size = inputs
            .known_dimensions
            .unwrap_or(Size { width: if has_wrapped { room.max(widest) } else { widest }, height });
        let reach = taffy::Rect { left: 0.0, top: 0.0, right, bottom: y.max(0.0) };
        let mut output = LayoutOutput::from_sizes(size, ScrollableOverflow::new(reach, Point { x: false, y: false }));
        (output.baselines, output.margins_can_collapse_through) = (baselines, !run.has_content);
        if inputs.run_mode == RunMode::PerformLayout {
            (self.boxes[id].fragments, self.boxes[id].lines) = (builder.fragments, lines);
            for mut atom in builder.placed {
                atom.output.oof_candidates.translate(atom.place.location);
                output.oof_candidates.append(&mut atom.output.oof_candidates);
                self.boxes[atom.id].place = atom.place;
            }
        }
        output
    }

    fn line_builder<'a>(&mut self, run: &'a Run, inputs: LayoutInput, room: f32) -> LineBuilder<'a> {
        let (mut pieces, mut atoms) = (run.pieces.clone(), Vec::new());
        for piece in &mut pieces {
            let PieceKind::Atom(id) = piece.kind else { continue };
            let mut atom = self.lay_out_atom(id, inputs, room);
            piece.width = atom.place.size.width + atom.place.margin.horizontal_axis_sum();
            let (style, outer) = (&self.boxes[id].style, &run.spans[piece.span]);
            let (height, font) = (atom.above + atom.below, &outer.style.font);
            let above = match style.word("vertical-align") {
                "middle" => (height + font.x_height()) / 2.0,
                "text-top" => font.ascent(),
                "text-bottom" => height - font.descent(),
                "top" => font.baseline(),
                "bottom" => height - (font.line_height() - font.baseline()),
                _ => atom.above + raise(style, &outer.style),
            };
            (atom.above, atom.below) = (above + outer.raise, height - above - outer.raise);
            (atom.place.location.x, atom.place.location.y) = relative_offset(style, outer.offset);
            atoms.push(atom);
        }
        let open = (0..run.resumed).collect();
        LineBuilder { run, pieces, atoms: atoms.into_iter(), open, fragments: Vec::new(), placed: Vec::new() }
    }

    fn lay_out_atom(&mut self, id: BoxId, outer: LayoutInput, room: f32) -> Atom {
        let (style, basis) = (self.boxes[id].taffy.clone(), outer.known_dimensions.width);
        let calculate = |handle, basis| self.resolve_calc_value(handle, basis);
        let margin = style.margin.resolve_or_zero(basis, calculate);
        let (padding, border) =
            (style.padding.resolve_or_zero(basis, calculate), style.border.resolve_or_zero(basis, calculate));
        let mut inputs = LayoutInput {
            run_mode: RunMode::ComputeSize,
            sizing_mode: SizingMode::InherentSize,
            axis: RequestedAxis::Both,
            known_dimensions: Size::NONE,
            parent_size: Size { width: basis, height: outer.parent_size.height },
            available_space: Size::max_content(),
            vertical_margins_are_collapsible: Line::FALSE,
            ..outer
        };
        let mut width = self.compute_child_layout(id.into(), inputs).size.width;
        if width > room - margin.horizontal_axis_sum() {
            inputs.available_space.width = AvailableSpace::MinContent;
            width = self.compute_child_layout(id.into(), inputs).size.width.max(room - margin.horizontal_axis_sum());
        }
        // A baseline comes only with a whole layout, which must not disturb the last one while a size is measured.
        inputs.run_mode = if outer.axis == RequestedAxis::Horizontal { outer.run_mode } else { RunMode::PerformLayout };
        (inputs.known_dimensions.width, inputs.available_space.width) = (Some(width), AvailableSpace::Definite(width));
        let output = self.compute_child_layout(id.into(), inputs);

        let (size, laid_out) = (output.size, &self.boxes[id]);
        let font = &laid_out.style.font;
        let baseline = match &laid_out.content {
            Content::Replaced(natural) if natural.baseline == Baseline::Text => {
                let (top, bottom) = (padding.top + border.top, size.height - padding.bottom - border.bottom);
                Some((top + bottom - font.line_height()) / 2.0 + font.baseline())
            }
            Content::Replaced(natural) => (natural.baseline == Baseline::BorderEdge).then_some(size.height),
            _ if laid_out.style.holds_items => output.baselines.first,
            _ if style.overflow.y.is_scroll_container() => None,
            _ => output.baselines.last.or(output.baselines.first),
        };
        let height = size.height + margin.vertical_axis_sum();
        let above = baseline.map_or(height, |baseline| margin.top + baseline);
        let place = taffy::Layout {
            size,
            padding,
            border,
            margin,
            scrollable_overflow_rect: output.scrollable_overflow_rect,
            ..taffy::Layout::new()
        };
        Atom { id, output, place, above, below: height - above }
    }
}

pub(super) fn rounded(width: f32) -> f32 {
    (width / LAYOUT_UNIT - 0.01).ceil() * LAYOUT_UNIT
}

pub(super) fn alignment(keyword: &str, is_rtl: bool) -> f32 {
    match keyword.trim_start_matches("-webkit-") {
        "center" => 0.5,
        "left" => 0.0,
        "right" => 1.0,
        side => f32::from((side == "end") != is_rtl),
    }
}

/// Where the line from `start` ends, and its width without the spaces at its end.
pub(super) fn break_line(pieces: &[Piece], start: usize, room: f32) -> (usize, f32) {
    let (mut width, mut hanging, mut last_break) = (0.0, 0.0, None);
    for (index, piece) in pieces.iter().enumerate().skip(start) {
        if piece.may_start_line && index > start {
            last_break = Some((index, rounded(width - hanging)));
        }
        // The narrowest width of a box takes no account of split words.
        let must_split = last_break.is_none() && room > 0.0 && width > 0.0 && width + piece.width > room + LAYOUT_UNIT;
        if piece.may_split_word && must_split {
            return (index, rounded(width));
        }
        width += piece.width;
        match piece.kind {
            PieceKind::Space => hanging += piece.width,
            PieceKind::Text | PieceKind::Atom(_) => hanging = 0.0,
            _ => {}
        }
        if let Some(found) = last_break.filter(|_| width - hanging > room + LAYOUT_UNIT) {
            return found;
        }
        if piece.kind == PieceKind::Break {
            let closing = pieces[index + 1..].iter().take_while(|each| each.kind == PieceKind::Close).count();
            return (index + 1 + closing, rounded(width - hanging));
        }
    }
    (pieces.len(), rounded(width - hanging))
}

impl LineBuilder<'_> {
    fn longest_unwrapped(&self) -> f32 {
        let width = |line: &[Piece]| {
            let hanging = line.last().filter(|last| last.kind == PieceKind::Space).map_or(0.0, |last| last.width);
            line.iter().map(|piece| piece.width).sum::<f32>() - hanging
        };
        self.pieces.split(|piece| piece.kind == PieceKind::Break).map(width).fold(0.0, f32::max)
    }

    /// Gives how far the line reaches above and below its baseline.
    fn place_line(&mut self, range: std::ops::Range<usize>, left: f32, top: f32, width: f32) -> (f32, f32) {
        let (spans, pieces) = (&self.run.spans, &self.pieces[range]);
        let count = pieces.iter().filter(|piece| matches!(piece.kind, PieceKind::Atom(_))).count();
        let mut atoms: Vec<Atom> = self.atoms.by_ref().take(count).collect();
        let on_line = self.open.iter().copied().chain(pieces.iter().map(|piece| piece.span)).map(|span| &spans[span]);
        let reaches = on_line.map(|span| {
            let font = &span.style.font;
            (font.baseline() + span.raise, font.line_height() - font.baseline() - span.raise)
        });
        let reaches = reaches.chain(atoms.iter().map(|atom| (atom.above, atom.below))).filter(|_| self.run.has_content);
        let (above, below) = reaches.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1))).unwrap_or_default();

        let mut fragment = |span: usize, from: f32, to: f32| {
            let span = &spans[span];
            let (style, (dx, dy)) = (&span.style, span.offset);
            let over = style.font.ascent() + edge(style, ["padding-top", "border-top-width"]);
            let under = style.font.descent() + edge(style, ["padding-bottom", "border-bottom-width"]);
            let (y, height) =
                if self.run.has_content { (top + above - span.raise - over, over + under) } else { (top, 0.0) };
            let rect = Rect { x: from + dx, y: y + dy, width: (to - from).max(0.0), height };
            self.fragments.extend(span.element.map(|element| (element, rect)));
        };
        let mut open: Vec<(usize, f32)> = self.open.iter().map(|&span| (span, left)).collect();
        let (mut x, mut unplaced) = (left, atoms.iter_mut());
        for piece in pieces {
            let style = &spans[piece.span].style;
            if matches!(piece.kind, PieceKind::Open | PieceKind::Close) {
                x = rounded(x);
            }
            match piece.kind {
                PieceKind::Open => open.push((piece.span, x + style.length("margin-left", 0.0))),
                PieceKind::Close if let Some((span, from)) = open.pop() => {
                    let to = (x + piece.width).min(left + width) - style.length("margin-right", 0.0);
                    fragment(span, from, to);
                }
                PieceKind::Atom(_) if let Some(atom) = unplaced.next() => {
                    atom.place.location.x += x + atom.place.margin.left;
                    atom.place.location.y += top + above - atom.above + atom.place.margin.top;
                }
                _ => {}
            }
            x += piece.width;
        }
        open.iter().for_each(|&(span, from)| fragment(span, from, left + width));
        self.open = open.into_iter().map(|(span, _)| span).collect();
        self.placed.append(&mut atoms);
        (above, below)
    }
}
