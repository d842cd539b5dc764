//! The order in which boxes are painted: <https://drafts.csswg.org/css-position-4/#painting-order>

use super::transform;
use crate::style::Computed;

/// The passes in which a stacking context is painted, the first lowest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pass {
    Background,
    Behind,
    Blocks,
    Floats,
    Inlines,
    Positioned,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PaintLevel {
    depth: i32,
    pass: Pass,
    z_index: i32,
    order: usize,
}

/// A place in the painting order: one step for each group around it that is painted as a whole. Greater is on top.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stacking {
    steps: Vec<PaintLevel>,
    /// How many of the steps lead to the nearest stacking context. Positioned boxes escape from the groups after it.
    context: usize,
}

/// What decides an element's place in the painting order, apart from its style.
pub(super) struct PaintFacts {
    /// Counts up in tree order, in which flex and grid items go by their `order`.
    pub order: usize,
    /// It is the root element, or in the top layer.
    pub is_outermost: bool,
    pub is_item: bool,
    pub has_box: bool,
    /// How near to the viewer it is, within a 3D rendering context.
    pub depth: i32,
}

impl Stacking {
    /// The place of an element's own group, if it is painted as a whole.
    pub fn group(&self, style: &Computed, facts: &PaintFacts) -> Option<Stacking> {
        let PaintFacts { order, is_outermost, is_item, has_box, depth } = *facts;
        let is_positioned = style.has("position");
        let has_z_index = style.has("z-index") && (is_positioned || is_item) && !is_outermost;
        let z_index = if has_z_index { style.length("z-index", 0.0) as i32 } else { 0 };
        let is_context = is_outermost || has_z_index || is_isolated(style) || has_box && contains_fixed(style);
        let (kept, pass) = match () {
            () if z_index < 0 => (self.context, Pass::Behind),
            () if is_context || is_positioned => (self.context, Pass::Positioned),
            () if style.has("float") && !is_item => (self.steps.len(), Pass::Floats),
            () if is_item || has_box && style.word("display").starts_with("inline") => {
                (self.steps.len(), Pass::Inlines)
            }
            () => return None,
        };
        let steps = [&self.steps[..kept], &[PaintLevel { depth, pass, z_index, order }]].concat();
        Some(Stacking { context: if is_context { steps.len() } else { self.context }, steps })
    }

    /// The place of something that one pass of this group paints.
    pub fn within(&self, pass: Pass, order: usize) -> Stacking {
        let depth = if pass == Pass::Background { i32::MIN } else { 0 };
        Stacking { steps: [&self.steps[..], &[PaintLevel { depth, pass, z_index: 0, order }]].concat(), ..*self }
    }
}

fn will_change(style: &Computed, properties: &[&str]) -> bool {
    style.get("will-change").iter().any(|named| properties.iter().any(|property| named.is(property)))
}

/// Whether it is a stacking context, even if it is inline and has no `z-index`.
fn is_isolated(style: &Computed) -> bool {
    const EFFECTS: [&str; 8] = [
        "backdrop-filter",
        "clip-path",
        "filter",
        "isolation",
        "mask-image",
        "mix-blend-mode",
        "opacity",
        "view-transition-name",
    ];
    matches!(style.word("position"), "fixed" | "sticky")
        || EFFECTS.iter().any(|name| style.has(name))
        || will_change(style, &EFFECTS)
}

/// Whether a box is the containing block of all that is positioned inside it. That makes it a stacking context too.
pub(super) fn contains_fixed(style: &Computed) -> bool {
    transform::is_transformed(style)
        || style.has("filter")
        || style.has("backdrop-filter")
        || will_change(style, &["transform", "translate", "rotate", "scale", "perspective", "filter"])
        || contains_paint(style)
        || style.get("contain").iter().any(|kind| kind.is("layout"))
}

pub(super) fn contains_paint(style: &Computed) -> bool {
    let paints = style.get("contain").iter().any(|kind| matches!(kind.as_word(), "paint" | "content" | "strict"));
    paints || style.has("content-visibility")
}
