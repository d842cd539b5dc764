//! A run of inline content, as measured pieces with the places where a line may break.

use std::ops::Range;
use std::rc::Rc;

use super::BoxId;
use super::font::is_wide;
use crate::NodeId;
use crate::style::Computed;

/// An inline element, or the container that the run lies in.
#[derive(Clone)]
pub(super) struct Span {
    pub element: Option<NodeId>,
    pub style: Rc<Computed>,
    /// How far its baseline lies above the line's.
    pub raise: f32,
    /// How far `position: relative` moves it, on it and on the spans around it.
    pub offset: (f32, f32),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PieceKind {
    Text,
    /// It takes no room at the end of a line.
    Space,
    Break,
    Atom(BoxId),
    /// The margin, border and padding on one side of the span.
    Open,
    Close,
}

#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub kind: PieceKind,
    pub span: usize,
    pub width: f32,
    pub may_start_line: bool,
    /// It may start a line if its word fits on none: `overflow-wrap: break-word`.
    pub may_split_word: bool,
}

/// A character that is shown, a `br` or an atom.
#[derive(Clone, Copy)]
pub(super) struct Glyph {
    /// Its offsets in its text node, in UTF-16 code units. An element reaches from 0 to 1.
    pub start: u32,
    pub end: u32,
    pub piece: u32,
    pub width: f32,
    /// It is a space that vanishes at the end of a line.
    pub collapses: bool,
}

pub(super) struct Run {
    pub spans: Vec<Span>,
    pub pieces: Vec<Piece>,
    pub glyphs: Vec<Glyph>,
    /// The nodes that have glyphs, in order, and which.
    pub leaves: Vec<(NodeId, Range<usize>)>,
    pub has_content: bool,
    /// The spans that are open, outermost first.
    open: Vec<usize>,
    /// How many spans were open already when the run began, because a block had interrupted them.
    pub resumed: usize,
    follows_space: bool,
    may_break: bool,
}

impl Run {
    pub fn new(style: &Rc<Computed>) -> Run {
        Run::within(vec![Span { element: None, style: style.clone(), raise: 0.0, offset: (0.0, 0.0) }])
    }

    fn within(spans: Vec<Span>) -> Run {
        let (open, resumed) = ((0..spans.len()).collect(), spans.len());
        let (pieces, glyphs, leaves) = Default::default();
        Run { spans, pieces, glyphs, leaves, has_content: false, open, resumed, follows_space: true, may_break: false }
    }

    /// Returns the run so far, unless it is empty, and starts a new one within the same spans.
    pub fn cut(&mut self) -> Option<Run> {
        (!self.pieces.is_empty()).then(|| {
            std::mem::replace(self, Run::within(self.open.iter().map(|&span| self.spans[span].clone()).collect()))
        })
    }

    pub fn elements(&self) -> impl Iterator<Item = NodeId> {
        self.spans.iter().filter_map(|span| span.element)
    }

    pub fn open_elements(&self) -> impl Iterator<Item = NodeId> {
        self.open.iter().filter_map(|&span| self.spans[span].element)
    }

    pub fn atoms(&self) -> impl Iterator<Item = BoxId> {
        self.pieces.iter().filter_map(|piece| if let PieceKind::Atom(id) = piece.kind { Some(id) } else { None })
    }

    fn current(&self) -> &Span {
        &self.spans[self.open[self.open.len() - 1]]
    }

    fn push(&mut self, kind: PieceKind, width: f32) {
        let may_start_line = !matches!(kind, PieceKind::Space | PieceKind::Close | PieceKind::Break)
            && std::mem::take(&mut self.may_break);
        self.has_content |= width != 0.0 || !matches!(kind, PieceKind::Open | PieceKind::Close);
        self.pieces.push(Piece {
            kind,
            span: self.open[self.open.len() - 1],
            width,
            may_start_line,
            may_split_word: false,
        });
    }

    pub fn open(&mut self, element: Option<NodeId>, style: &Rc<Computed>) {
        let raise = self.current().raise + raise(style, &self.current().style);
        let offset = relative_offset(style, self.current().offset);
        self.open.push(self.spans.len());
        self.spans.push(Span { element, style: style.clone(), raise, offset });
        self.push(PieceKind::Open, edge(style, ["margin-left", "border-left-width", "padding-left"]));
    }

    pub fn close(&mut self) {
        self.push(
            PieceKind::Close,
            edge(&self.current().style, ["margin-right", "border-right-width", "padding-right"]),
        );
        self.open.pop();
    }

    /// Makes the last piece the one glyph of an element.
    fn note_element(&mut self, element: Option<NodeId>) {
        let Some(element) = element else { return };
        let piece = self.pieces.len() as u32 - 1;
        self.leaves.push((element, self.glyphs.len()..self.glyphs.len() + 1));
        self.glyphs.push(Glyph { start: 0, end: 1, piece, width: 0.0, collapses: false });
    }

    pub fn add_break(&mut self, element: Option<NodeId>) {
        self.push(PieceKind::Break, 0.0);
        self.note_element(element);
        self.follows_space = true;
    }

    pub fn add_atom(&mut self, id: BoxId, element: Option<NodeId>) {
        let wraps = self.current().style.is("text-wrap-mode", "wrap");
        self.may_break |= wraps;
        self.push(PieceKind::Atom(id), 0.0);
        self.note_element(element);
        (self.may_break, self.follows_space) = (wraps, false);
    }

    /// `node` is None for generated content.
    pub fn add_text(&mut self, node: Option<NodeId>, text: &str, style: &Computed) {
        let (spaces, wraps) = (style.word("white-space-collapse"), style.is("text-wrap-mode", "wrap"));
        let breaks_anywhere = style.is("word-break", "break-all") || style.is("overflow-wrap", "anywhere");
        let (tracking, word_spacing) = (style.length("letter-spacing", 0.0), style.length("word-spacing", 0.0));
        let splits_words = wraps && (style.is("overflow-wrap", "break-word") || style.is("word-break", "break-word"));
        let case = style.word("text-transform");
        let (first, mut end) = (self.glyphs.len(), 0);
        for character in text.chars() {
            let start = end;
            end += character.len_utf16() as u32;
            let (width, collapses) = if character == '\n' && spaces != "collapse" {
                self.add_break(None);
                (0.0, false)
            } else if character.is_ascii_whitespace() {
                let is_kept = matches!(spaces, "preserve" | "break-spaces");
                if !is_kept && self.follows_space {
                    continue;
                }
                let count = if is_kept && character == '\t' { style.length("tab-size", 0.0) } else { 1.0 };
                let width = (style.font.width(' ') + tracking + word_spacing) * count;
                self.push(if is_kept && !wraps { PieceKind::Text } else { PieceKind::Space }, width);
                self.may_break |= wraps;
                self.follows_space = !is_kept;
                (width, !is_kept)
            } else {
                let shown = match case {
                    "uppercase" => character.to_ascii_uppercase(),
                    "capitalize" if self.follows_space => character.to_ascii_uppercase(),
                    "lowercase" => character.to_ascii_lowercase(),
                    _ => character,
                };
                self.may_break |= wraps && (breaks_anywhere || is_wide(character));
                let width = style.font.width(shown) + tracking;
                self.add_glyph(width, splits_words && width > 0.0);
                self.may_break = wraps && (is_wide(character) || matches!(character, '-' | '\u{200b}'));
                (width, false)
            };
            self.glyphs.push(Glyph { start, end, piece: self.pieces.len() as u32 - 1, width, collapses });
        }
        self.leaves.extend(node.filter(|_| self.glyphs.len() > first).map(|node| (node, first..self.glyphs.len())));
    }

    fn add_glyph(&mut self, width: f32, may_split_word: bool) {
        match self.pieces.last_mut() {
            Some(last) if last.kind == PieceKind::Text && !self.may_break && !may_split_word => last.width += width,
            _ => {
                self.push(PieceKind::Text, width);
                self.pieces.last_mut().into_iter().for_each(|piece| piece.may_split_word = may_split_word);
            }
        }
        self.follows_space = false;
    }
}

pub(super) fn edge<const N: usize>(style: &Computed, names: [&str; N]) -> f32 {
    names.iter().map(|name| style.length(name, 0.0)).sum()
}

/// How far `position: relative` moves a box along the axis of these two insets.
pub(super) fn relative_shift(style: &Computed, [start, end]: [&str; 2], basis: f32) -> f32 {
    if style.is(start, "auto") { -style.length(end, basis) } else { style.length(start, basis) }
}

pub(super) fn relative_offset(style: &Computed, (x, y): (f32, f32)) -> (f32, f32) {
    let shift = |insets| relative_shift(style, insets, 0.0);
    if style.is("position", "relative") { (x + shift(["left", "right"]), y + shift(["top", "bottom"])) } else { (x, y) }
}

pub(super) fn raise(style: &Computed, outer: &Computed) -> f32 {
    match style.word("vertical-align") {
        "super" => outer.font.size as f32 / 3.0 + 1.0,
        "sub" => -(outer.font.size as f32 / 5.0 + 1.0),
        _ => style.length("vertical-align", style.font.line_height()),
    }
}
