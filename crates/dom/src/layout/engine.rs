//! The traits through which taffy reads the boxes and lays them out.

use taffy::{
    BlockContext, CacheTree, CalcHandle, ContainingBlockClaims, DetailedGridInfo, DetailedLayoutInfo, Display,
    LayoutBlockContainer, LayoutContainingBlock, LayoutFlexboxContainer, LayoutGridContainer, LayoutInput,
    LayoutOutput, LayoutPartialTree, NodeId, OofPositioningArea, Point, RunMode, Size, Style, TraversePartialTree,
};

use super::{BoxId, Content, Layout, LayoutBox, Rect, VIEWPORT, taffy_style};
use crate::css::math;

impl Layout {
    fn at(&self, id: NodeId) -> &LayoutBox {
        &self.boxes[usize::from(id)]
    }

    fn at_mut(&mut self, id: NodeId) -> &mut LayoutBox {
        &mut self.boxes[usize::from(id)]
    }

    fn lay_out(&mut self, id: NodeId, inputs: LayoutInput, floats: Option<&mut BlockContext<'_>>) -> LayoutOutput {
        let (style, inputs) = (self.at(id).taffy.clone(), self.contain_size(id, inputs));
        let mut output = match (&self.at(id).content, style.display) {
            (Content::Lines(run), _) => self.lay_out_lines(id.into(), &run.clone(), inputs, floats.as_deref()),
            (Content::Replaced(natural), _) => {
                let calculate = |handle, basis| self.resolve_calc_value(handle, basis);
                let leaf = taffy::compute_leaf_layout(inputs, &*style, calculate, |known, _| {
                    let from_ratio = known.maybe_apply_aspect_ratio(style.aspect_ratio);
                    Size::unwrap_or(from_ratio, natural.size)
                });
                // What a replaced element shows is scaled to its box, and never overflows it.
                LayoutOutput { scrollable_overflow_rect: LayoutOutput::HIDDEN.scrollable_overflow_rect, ..leaf }
            }
            (_, Display::Flex) => taffy::compute_flexbox_layout(self, id, inputs),
            (_, Display::Grid) => taffy::compute_grid_layout(self, id, inputs),
            (_, Display::Block) => taffy::compute_block_layout(self, id, inputs, floats),
            _ => taffy::compute_block_layout(self, id, inputs, None),
        };
        if inputs.run_mode == RunMode::PerformLayout {
            self.scroll_over_margins(id, &mut output);
            self.contain_within_inlines(id, &mut output);
            taffy::compute_oof_layout(self, id, &mut output);
            self.contain_fixed(id, &mut output);
        }
        output
    }

    /// With size containment, a box is as large as if it were empty.
    fn contain_size(&self, id: NodeId, mut inputs: LayoutInput) -> LayoutInput {
        let LayoutBox { style, taffy, content: Content::Boxes, .. } = self.at(id) else { return inputs };
        if style.is_container || style.has("contain") {
            let kinds = || style.get("contain").iter().chain(style.get("container-type"));
            let both = kinds().any(|kind| kind.is("size") || kind.is("strict"));
            let calculate = |handle, basis| self.resolve_calc_value(handle, basis);
            let empty = taffy::compute_leaf_layout(inputs, &**taffy, calculate, |_, _| Size::ZERO).size;
            let width = (both || kinds().any(|kind| kind.is("inline-size"))).then_some(empty.width);
            inputs.known_dimensions = inputs.known_dimensions.or(Size { width, height: both.then_some(empty.height) });
        }
        inputs
    }

    /// A box scrolls as far as the margins of its children, and its own padding beyond those.
    fn scroll_over_margins(&self, id: NodeId, output: &mut LayoutOutput) {
        let scroller = self.at(id);
        if scroller.taffy.overflow.y.is_scroll_container() && id != VIEWPORT.into() {
            let in_flow = |child: &&LayoutBox| !child.taffy.position.is_out_of_flow();
            let children = scroller.children.iter().map(|&child| &self.boxes[child]).filter(in_flow);
            let (widest, lowest) = children.fold((0.0_f32, 0.0_f32), |(x, y), child| {
                let taffy::Layout { location, size, margin, .. } = &child.place;
                (x.max(location.x + size.width + margin.right), y.max(location.y + size.height + margin.bottom))
            });
            let (mut reach, style) = (output.scrollable_overflow_rect.rect(), &scroller.style);
            reach.right =
                reach.right.max(widest - style.length("border-left-width", 0.0) + style.length("padding-right", 0.0));
            reach.bottom =
                reach.bottom.max(lowest - style.length("border-top-width", 0.0) + style.length("padding-bottom", 0.0));
            output.scrollable_overflow_rect = (reach, output.scrollable_overflow_rect.is_reversed()).into();
        }
    }

    /// An inline element contains a box from the start of its first fragment to the end of its last.
    fn contain_within_inlines(&mut self, id: NodeId, output: &mut LayoutOutput) {
        if self.inline_containers.is_empty() {
            return;
        }
        for &candidate in output.oof_candidates.take().iter() {
            let inline = self.inline_containers.get(&candidate.node.into());
            let fragments = inline.map(|&inline| self.fragments_within(id.into(), inline)).unwrap_or_default();
            let Some((first, last)) = fragments.first().zip(fragments.last()) else {
                output.oof_candidates.push(candidate);
                continue;
            };
            let size = Size { width: last.x + last.width - first.x, height: last.y + last.height - first.y };
            let area =
                OofPositioningArea { size: size.map(|each| each.max(0.0)), offset: Point { x: first.x, y: first.y } };
            let (direction, claims) = (self.at(id).taffy.direction, ContainingBlockClaims::ALL);
            let result = taffy::compute_oof_layout_for_area(self, id, &[candidate], area, direction, claims);
            self.add_hoisted_children(id, &result.hoisted);
        }
    }

    /// The parts of an inline element on the lines of `container`, measured from that.
    fn fragments_within(&self, container: BoxId, inline: crate::NodeId) -> Vec<Rect> {
        let holders = self.fragment_boxes.get(&inline).into_iter().flatten().map(|&id| &self.boxes[id]);
        let parts = holders.filter(|holder| holder.anchor == container).flat_map(|holder| {
            let (Point { x, y }, own) =
                (holder.place.location, holder.fragments.iter().filter(|each| each.0 == inline));
            own.map(move |(_, rect)| Rect { x: rect.x + x, y: rect.y + y, ..*rect })
        });
        parts.collect()
    }

    fn contain_fixed(&mut self, id: NodeId, output: &mut LayoutOutput) {
        let Some(area) = output.oof_positioning_area.filter(|_| !output.oof_candidates.is_empty()) else { return };
        if self.at(id).contains_fixed {
            let (candidates, direction) = (output.oof_candidates.take(), self.at(id).taffy.direction);
            let claims = ContainingBlockClaims::ALL;
            let result = taffy::compute_oof_layout_for_area(self, id, candidates.as_slice(), area, direction, claims);
            self.add_hoisted_children(id, &result.hoisted);
        }
    }
}

impl TraversePartialTree for Layout {
    type ChildIter<'a> = std::iter::Map<std::iter::Copied<std::slice::Iter<'a, BoxId>>, fn(BoxId) -> NodeId>;

    fn child_ids(&self, parent: NodeId) -> Self::ChildIter<'_> {
        self.at(parent).children.iter().copied().map(NodeId::from)
    }

    fn child_count(&self, parent: NodeId) -> usize {
        self.at(parent).children.len()
    }

    fn get_child_id(&self, parent: NodeId, index: usize) -> NodeId {
        self.at(parent).children[index].into()
    }
}

impl LayoutPartialTree for Layout {
    type CoreContainerStyle<'a> = &'a Style;
    type CustomIdent = String;

    fn get_core_container_style(&self, id: NodeId) -> &Style {
        &self.at(id).taffy
    }

    fn resolve_calc_value(&self, handle: CalcHandle, basis: f32) -> f32 {
        math::resolve(taffy_style::calculation(&self.calculations, handle), basis.into()).unwrap_or(0.0) as f32
    }

    fn set_unrounded_layout(&mut self, id: NodeId, place: &taffy::Layout) {
        self.at_mut(id).place = *place;
    }

    fn compute_child_layout(&mut self, id: NodeId, inputs: LayoutInput) -> LayoutOutput {
        self.compute_block_child_layout(id, inputs, None)
    }
}

impl CacheTree for Layout {
    fn cache_get(&self, id: NodeId, inputs: &LayoutInput) -> Option<LayoutOutput> {
        self.at(id).cache.get(inputs)
    }

    fn cache_store(&mut self, id: NodeId, inputs: &LayoutInput, output: LayoutOutput) {
        self.at_mut(id).cache.store(inputs, output);
    }

    fn cache_clear(&mut self, id: NodeId) {
        self.at_mut(id).cache.clear();
    }
}

impl LayoutContainingBlock for Layout {
    type OofItemStyle<'a> = &'a Style;

    fn get_oof_item_style(&self, id: NodeId) -> &Style {
        &self.at(id).taffy
    }

    /// Boxes are made anew for each layout, so a box never has to be taken from its containing block.
    fn clear_hoisted_children(&mut self, _: NodeId) {}

    fn add_hoisted_children(&mut self, id: NodeId, hoisted: &[NodeId]) {
        hoisted.iter().for_each(|&child| self.at_mut(child).anchor = id.into());
    }

    fn get_detailed_layout_info(&self, id: NodeId) -> &DetailedLayoutInfo {
        &self.at(id).details
    }
}

impl LayoutBlockContainer for Layout {
    type BlockContainerStyle<'a> = &'a Style;
    type BlockItemStyle<'a> = &'a Style;

    fn get_block_container_style(&self, id: NodeId) -> &Style {
        &self.at(id).taffy
    }

    fn get_block_child_style(&self, id: NodeId) -> &Style {
        &self.at(id).taffy
    }

    fn compute_block_child_layout(
        &mut self,
        id: NodeId,
        inputs: LayoutInput,
        floats: Option<&mut BlockContext<'_>>,
    ) -> LayoutOutput {
        taffy::compute_cached_layout(self, id, inputs, |layout, id, inputs| layout.lay_out(id, inputs, floats))
    }
}

impl LayoutFlexboxContainer for Layout {
    type FlexboxContainerStyle<'a> = &'a Style;
    type FlexboxItemStyle<'a> = &'a Style;

    fn get_flexbox_container_style(&self, id: NodeId) -> &Style {
        &self.at(id).taffy
    }

    fn get_flexbox_child_style(&self, id: NodeId) -> &Style {
        &self.at(id).taffy
    }
}

impl LayoutGridContainer for Layout {
    type GridContainerStyle<'a> = &'a Style;
    type GridItemStyle<'a> = &'a Style;

    fn get_grid_container_style(&self, id: NodeId) -> &Style {
        &self.at(id).taffy
    }

    fn get_grid_child_style(&self, id: NodeId) -> &Style {
        &self.at(id).taffy
    }

    fn set_detailed_grid_info(&mut self, id: NodeId, details: DetailedGridInfo) {
        self.at_mut(id).details = DetailedLayoutInfo::Grid(Box::new(details));
    }
}
