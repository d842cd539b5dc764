//! Boxes and where they are. taffy lays out blocks, floats, flex and grid; lines of text and tables are done here.

mod building;
mod canvas_path;
mod carets;
mod collapsed_borders;
mod engine;
mod font;
mod geometry;
mod hit_testing;
mod inline;
mod lines;
mod replaced;
mod resolved;
mod scrolling;
mod shapes;
mod stacking;
mod svg;
mod table;
mod taffy_style;
mod text_fragments;
mod transform;
pub mod values;

use std::rc::Rc;

pub(crate) use building::MAX_DEPTH;
pub use canvas_path::CanvasPath;
pub(crate) use font::Font;
pub use geometry::Rect;
use rustc_hash::FxHashMap;
pub use svg::parse_transforms as parse_svg_transforms;
pub use text_fragments::LineId;

use crate::css::value::Value;
use crate::style::{Computed, Styled};
use crate::{NodeId, Tree};

/// A place in [`Layout::boxes`].
type BoxId = usize;
/// The box of the document, whose only child is that of the root element.
const VIEWPORT: BoxId = 0;

#[derive(Clone)]
enum Content {
    Boxes,
    /// An anonymous box around a run of text and inline elements.
    Lines(Rc<inline::Run>),
    Replaced(replaced::Natural),
}

#[derive(Clone)]
struct LayoutBox {
    element: Option<NodeId>,
    /// For a generated box: its element, and `BEFORE` or `AFTER`.
    generator: Option<(NodeId, usize)>,
    /// For a block inside inline elements: those elements.
    interrupts: Vec<NodeId>,
    /// It is the containing block of all that is positioned inside it. Every transformed box is.
    contains_fixed: bool,
    style: Rc<Computed>,
    taffy: Rc<taffy::Style>,
    content: Content,
    children: Vec<BoxId>,
    /// The box that its place is measured from: its parent, or its containing block if it is out of flow.
    anchor: BoxId,
    place: taffy::Layout,
    cache: taffy::Cache,
    details: taffy::DetailedLayoutInfo,
    /// For `Content::Lines`: the fragment that each inline element has on each line.
    fragments: Vec<(NodeId, Rect)>,
    /// For `Content::Lines`.
    lines: Vec<lines::LineBox>,
}

#[derive(Clone, Default)]
pub struct Layout {
    boxes: Vec<LayoutBox>,
    of_element: FxHashMap<NodeId, BoxId>,
    /// For an element with no box of its own, such as an inline one or a group of rows: the boxes that hold its parts.
    fragment_boxes: FxHashMap<NodeId, Vec<BoxId>>,
    /// For a text, a `br` or an atom: the box of its run, and its glyphs there.
    of_leaf: FxHashMap<NodeId, (BoxId, std::ops::Range<usize>)>,
    /// The absolute boxes whose containing block is an inline element.
    inline_containers: FxHashMap<BoxId, NodeId>,
    /// The elements that are shown in the top layer, the topmost last.
    top_layer: Vec<NodeId>,
    /// The calculations that taffy's styles refer to.
    calculations: Vec<Value>,
    scroll_offsets: FxHashMap<NodeId, (f32, f32)>,
    /// What has scrolled since the host last emptied this, in order.
    pub scrolled: Vec<NodeId>,
    /// Counts scrolls, and the layouts for which more than a transform has changed.
    pub moves: u32,
    /// Some elements lay too deep, and have got no box.
    pub is_cut_short: bool,
    pub(crate) natural_sizes: FxHashMap<NodeId, (f32, f32)>,
    /// The value of `Tree::shape` when the boxes were built.
    pub(crate) shape: u64,
}

impl Layout {
    /// The boxes may be older than the styles, and so be for elements that have left the page.
    pub(crate) fn roots(&self) -> impl Iterator<Item = NodeId> {
        let boxed = self.of_element.keys().chain(self.fragment_boxes.keys());
        boxed.chain(self.scroll_offsets.keys()).chain(&self.scrolled).copied()
    }

    /// Gives the boxes new styles, which must not move any of them.
    pub(crate) fn follow_styles(&mut self, styles: &FxHashMap<NodeId, Styled>) {
        for found in &mut self.boxes {
            let own = found.element.and_then(|element| Some(&styles.get(&element)?.shown));
            let generated =
                found.generator.and_then(|(element, place)| styles.get(&element)?.generated[place].as_ref());
            if let Some(style) = own.or(generated) {
                found.style = style.clone();
            }
        }
    }

    pub(crate) fn update(
        &mut self,
        tree: &Tree,
        styles: &FxHashMap<NodeId, Styled>,
        document: NodeId,
        size: (f64, f64),
    ) {
        self.shape = tree.shape();
        let size = taffy::Size { width: size.0 as f32, height: size.1 as f32 };
        building::build(self, tree, styles, document, size);
        taffy::compute_root_layout(self, VIEWPORT.into(), size.map(taffy::AvailableSpace::Definite));
        self.clamp_scroll_offsets(tree);
    }
}
