//! Which elements lie under a point, for the mouse and for `elementFromPoint`.

use euclid::{point2, point3};
use rustc_hash::{FxHashMap, FxHashSet};
use taffy::{Overflow, Position};

use super::shapes::{self, Point};
use super::stacking::{self, PaintFacts, Pass, Stacking};
use super::transform::{self, Matrix};
use super::{BoxId, Content, Layout, Rect, VIEWPORT};
use crate::style::{AFTER, BEFORE, Computed, Styled};
use crate::{NodeId, Tree};

/// A part of an element that can be hit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum HitPart {
    /// Its border box, or one of its fragments.
    Own(NodeId),
    /// The box of its `::before` or `::after`.
    Generated(BoxId),
}

struct HitTest<'a> {
    layout: &'a Layout,
    tree: &'a Tree,
    styles: &'a FxHashMap<NodeId, Styled>,
    point: Point,
    /// The parts whose backgrounds lie under the point, and those with a line of text there.
    backgrounds: FxHashSet<HitPart>,
    lines: FxHashSet<HitPart>,
    /// The inline elements with a block in them at the point.
    interrupted: FxHashSet<NodeId>,
    /// The elements of those parts, with all their ancestors.
    involved: FxHashSet<NodeId>,
    /// How many parts have been given a place in the painting order.
    count: usize,
    hits: Vec<(Stacking, NodeId)>,
}

impl Layout {
    /// The elements under a point of the viewport, the topmost first. The root element is always the last.
    pub(crate) fn elements_at(&self, tree: &Tree, styles: &FxHashMap<NodeId, Styled>, point: Point) -> Vec<NodeId> {
        let Some(viewport) = self.boxes.first().filter(|_| self.border_box(VIEWPORT).contains(point)) else {
            return Vec::new();
        };
        let (backgrounds, lines, interrupted, involved, count, hits) = Default::default();
        let mut test =
            HitTest { layout: self, tree, styles, point, backgrounds, lines, interrupted, involved, count, hits };
        (1..self.boxes.len()).for_each(|id| test.try_box(id));
        let root = viewport.element.and_then(|document| tree.children(document).find(|id| styles.contains_key(id)));
        root.iter().chain(&self.top_layer).for_each(|&outermost| test.stack(outermost));
        test.hits.sort_by(|a, b| b.0.cmp(&a.0));
        let mut seen = FxHashSet::from_iter(root);
        let solid = test.hits.into_iter().map(|hit| hit.1).filter(|&id| seen.insert(id) && !tree.is_inert(id));
        solid.chain(root).collect()
    }

    /// A point of the viewport as seen from the corner of a box, and whether the box is only shifted.
    pub(super) fn locate(&self, id: BoxId, (x, y): Point) -> Option<(Point, bool)> {
        if !self.chain(id).any(|each| self.boxes[each].contains_fixed) {
            let corners = self.chain(id).map(|each| self.corner(each, true));
            return Some((corners.fold((x, y), |(x, y), corner| (x - corner.0, y - corner.1)), true));
        }
        let matrix = self.to_viewport(id, true).project_to_2d();
        let local = matrix.inverse()?.transform_point2d(point2(x.into(), y.into()))?;
        let is_shifted = [matrix.m11, matrix.m12, matrix.m21, matrix.m22] == [1.0, 0.0, 0.0, 1.0];
        Some(((local.x as f32, local.y as f32), is_shifted))
    }

    /// A point of the viewport as seen from the corner of an element's content box.
    pub fn point_in_content(&self, element: NodeId, point: Point) -> Option<Point> {
        let ((x, y), _) = self.locate(*self.of_element.get(&element)?, point)?;
        self.edges(element).map(|[_, _, content]| (x - content.x, y - content.y))
    }

    /// Whether the overflow of a box lets its content show at a point of the viewport.
    fn shows_content(&self, id: BoxId, point: Point) -> bool {
        let found = &self.boxes[id];
        let contains = found.contains_fixed && stacking::contains_paint(&found.style);
        let clips = found.taffy.overflow.map(|overflow| contains || overflow != Overflow::Visible);
        if !clips.x && !clips.y {
            return true;
        }
        let edge = self.padding_box(id);
        self.locate(id, point).is_some_and(|((x, y), _)| {
            (!clips.x || (edge.x..edge.x + edge.width).contains(&x))
                && (!clips.y || (edge.y..edge.y + edge.height).contains(&y))
                && (clips.x != clips.y || shapes::is_within_corners(&found.style, self.border_box(id), edge, (x, y)))
                && !found.style.is("content-visibility", "hidden")
        })
    }

    /// The transforms of a box, and of those around it that let it keep its depth.
    fn in_3d_context(&self, id: BoxId) -> Matrix {
        let outer = self.chain(id).skip(1).filter(|&each| !matches!(self.boxes[each].content, Content::Lines(_)));
        let context = outer.take_while(|&each| transform::preserves_3d(&self.boxes[each].style));
        let own = |each: BoxId| transform::whole(&self.boxes[each].style, self.size_of(each));
        context.fold(own(id), |inner, each| inner.then(&own(each)))
    }
}

impl<'a> HitTest<'a> {
    fn try_box(&mut self, id: BoxId) {
        let (layout, found) = (self.layout, &self.layout.boxes[id]);
        let Some((point, is_shifted)) = layout.locate(id, self.point) else { return };
        // To Chromium a point is one pixel wide and high.
        let reach = if is_shifted { 63.0 / 64.0 } else { 0.0 };
        let touches = |rect: &Rect| rect.width > 0.0 && rect.height > 0.0 && rect.extended_back(reach).contains(point);
        let mut backgrounds =
            Vec::from_iter(found.fragments.iter().filter(|each| touches(&each.1)).map(|each| HitPart::Own(each.0)));
        let border_box = layout.border_box(id);
        if touches(&border_box) && !matches!(found.content, Content::Lines(_)) {
            let is_solid = shapes::is_within_corners(&found.style, border_box, border_box, point);
            backgrounds.extend(self.part_of(id).filter(|_| is_solid && !found.style.is("display", "table-row")));
        }
        // An inline element takes the whole width beside a block that interrupts it.
        let width = layout.boxes[found.anchor].place.content_box_width();
        if touches(&Rect { x: -found.place.margin.left, width, ..border_box }) {
            self.interrupted.extend(&found.interrupts);
            backgrounds.extend(found.interrupts.iter().map(|&inline| HitPart::Own(inline)));
        }
        let line = self.part_of(found.anchor).filter(|_| found.lines.iter().any(|line| touches(&line.area)));
        if (backgrounds.is_empty() && line.is_none()) || !self.is_shown(id) {
            return;
        }
        for &part in backgrounds.iter().chain(&line) {
            let element = self.element_of(part);
            self.tree.flat_lineage(element).take_while(|&each| self.involved.insert(each)).for_each(drop);
        }
        self.backgrounds.extend(backgrounds);
        self.lines.extend(line);
    }

    /// Whether none of its containing blocks clips a box away at the point.
    fn is_shown(&self, id: BoxId) -> bool {
        let mut containers = self.layout.chain(id).skip(1).filter(|&each| each != VIEWPORT);
        containers.all(|each| self.layout.shows_content(each, self.point))
    }

    fn part_of(&self, id: BoxId) -> Option<HitPart> {
        let found = &self.layout.boxes[id];
        found.element.map(HitPart::Own).or(found.generator.map(|_| HitPart::Generated(id)))
    }

    fn element_of(&self, part: HitPart) -> NodeId {
        match part {
            HitPart::Own(element) => element,
            HitPart::Generated(id) => self.layout.boxes[id].generator.map_or(NodeId::PAGE, |generator| generator.0),
        }
    }

    fn style_of(&self, part: HitPart) -> &'a Computed {
        match part {
            HitPart::Own(element) => &self.styles[&element].shown,
            HitPart::Generated(id) => &self.layout.boxes[id].style,
        }
    }

    /// Gives a place to each part that is hit within the root element, or within one of the top layer.
    fn stack(&mut self, outermost: NodeId) {
        self.count += 1;
        if self.layout.top_layer.contains(&outermost) && self.styles[&outermost].backdrop().is_some_and(is_solid) {
            self.hits.push((Stacking::default().within(Pass::Positioned, self.count), outermost));
        }
        let mut waiting = vec![(HitPart::Own(outermost), Stacking::default(), false)];
        while let Some((part, outer, is_item)) = waiting.pop() {
            let Some(inner) = self.place(part, outer, is_item, part == HitPart::Own(outermost)) else { continue };
            let holds_items = self.style_of(part).holds_items;
            waiting.extend(self.children(part).into_iter().rev().map(|child| (child, inner.clone(), holds_items)));
        }
    }

    /// Gives the group that the part's children are painted in, or None if none of them shows at the point.
    fn place(&mut self, part: HitPart, outer: Stacking, is_item: bool, is_outermost: bool) -> Option<Stacking> {
        let (layout, style) = (self.layout, self.style_of(part));
        if style.is("display", "contents") {
            return Some(outer);
        }
        let own = match part {
            HitPart::Own(element) => layout.of_element.get(&element).copied(),
            HitPart::Generated(id) => Some(id),
        };
        let mut depth = 0;
        if let Some(id) = own {
            let (border_box, (point, _)) = (layout.border_box(id), layout.locate(id, self.point)?);
            let matrix = layout.in_3d_context(id);
            let is_turned_away = style.has("backface-visibility") && matrix.is_backface_visible();
            let is_within = shapes::is_within_clip(style, border_box, point)
                && shapes::is_within_clip_path(style, border_box, point);
            if is_turned_away && transform::preserves_3d(style) {
                self.backgrounds.remove(&part);
                self.lines.remove(&part);
            } else if is_turned_away || !is_within {
                return None;
            }
            if transform::preserves_3d(&layout.boxes[layout.boxes[id].anchor].style) {
                depth = matrix.transform_point3d(point3(point.0.into(), point.1.into(), 0.0))?.z.round() as i32;
            }
        }
        self.count += 1;
        let (order, element) = (self.count, self.element_of(part));
        let group = outer.group(style, &PaintFacts { order, is_outermost, is_item, has_box: own.is_some(), depth });
        let pass = match (&group, own.map(|id| &layout.boxes[id])) {
            (Some(_), _) => Pass::Background,
            (_, Some(found)) if matches!(found.content, Content::Boxes) => Pass::Blocks,
            // What is inline lies behind a block that interrupts it.
            (_, None) if self.interrupted.contains(&element) => Pass::Blocks,
            _ => Pass::Inlines,
        };
        let inner = group.unwrap_or(outer);
        let is_on_line = self.lines.contains(&part) && !own.is_some_and(|id| self.is_on_float_of(id));
        for (is_hit, pass) in [(self.backgrounds.contains(&part), pass), (is_on_line, Pass::Inlines)] {
            self.hits.extend((is_hit && is_solid(style)).then(|| (inner.within(pass, order), element)));
        }
        if self.backgrounds.contains(&part) && part == HitPart::Own(element) {
            for shape in layout.shapes_at(self.tree, self.styles, element, self.point) {
                self.count += 1;
                self.hits.push((inner.within(Pass::Inlines, self.count), shape));
            }
        }
        Some(inner)
    }

    fn is_on_float_of(&self, container: BoxId) -> bool {
        let mut children = self.layout.boxes[container].children.iter().filter_map(|&child| self.part_of(child));
        children.any(|child| self.backgrounds.contains(&child) && self.style_of(child).has("float"))
    }

    /// The children that are hit or contain a hit, in the order in which they are painted.
    fn children(&self, part: HitPart) -> Vec<HitPart> {
        let HitPart::Own(element) = part else { return Vec::new() };
        let generated = |place: usize| {
            let is_it = |each: &&HitPart| matches!(each, HitPart::Generated(id) if self.layout.boxes[*id].generator == Some((element, place)));
            self.backgrounds.iter().chain(&self.lines).find(is_it).copied()
        };
        let leads_on = |child: &NodeId| self.involved.contains(child) && !self.layout.top_layer.contains(child);
        let own = self.tree.flat_children(element).filter(leads_on).map(HitPart::Own);
        let mut children = Vec::from_iter(generated(BEFORE).into_iter().chain(own).chain(generated(AFTER)));
        if self.style_of(part).holds_items {
            children.sort_by_key(|&child| {
                let style = self.style_of(child);
                let is_in_flow =
                    style.word("position").parse().is_ok_and(|position: Position| !position.is_out_of_flow());
                if is_in_flow { style.length("order", 0.0) as i32 } else { 0 }
            });
        }
        children
    }
}

fn is_solid(style: &Computed) -> bool {
    style.is("visibility", "visible") && !style.is("pointer-events", "none") && !style.is("display", "none")
}
