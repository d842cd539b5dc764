//! Where the shapes of an inline SVG image are. They move no box, so they are worked out only when asked for.

mod attributes;
mod measures;

use std::cell::Cell;

pub use attributes::parse_transforms;
use attributes::{Attributes, flat};
pub(super) use attributes::{MAX_LENGTH, TOLERANCE, path};
use html5ever::{LocalName, local_name, ns};
use kurbo::{Affine, BezPath, Cap, Join, PathEl, Point, Rect, Shape, Size, Stroke, StrokeOpts};
use rustc_hash::FxHashMap;

use super::Layout;
use crate::style::{Computed, Styled};
use crate::{NodeId, Tree};

/// A `use` may show what holds it, or show the same group many times over.
const MAX_DEPTH: usize = 64;
const MOST_VISITS: usize = 1_000_000;

/// Fails with the name of an element whose content is not laid out.
type Measured<T> = Result<Option<T>, LocalName>;

struct Image<'a> {
    tree: &'a Tree,
    styles: &'a FxHashMap<NodeId, Styled>,
    visits: Cell<usize>,
}

/// What an element is drawn within.
#[derive(Clone, Copy)]
struct Frame<'a> {
    viewport: Size,
    depth: usize,
    /// The nearest `use` that shows it.
    user: Option<&'a Attributes<'a>>,
}

enum Content {
    Outline(BezPath),
    Children(Vec<NodeId>),
}

impl Layout {
    /// The `svg` element with a box that `element` lies in.
    pub fn outermost_svg(&self, tree: &Tree, element: NodeId) -> Option<NodeId> {
        if self.of_element.contains_key(&element) {
            return None;
        }
        tree.lineage(element).find(|id| self.of_element.contains_key(id)).filter(|&id| is_svg(tree, id))
    }

    /// The bounding box of an element of an SVG image, in the viewport and without its stroke.
    pub(crate) fn shape_rect(
        &self,
        tree: &Tree,
        styles: &FxHashMap<NodeId, Styled>,
        element: NodeId,
    ) -> Measured<super::Rect> {
        let image = Image { tree, styles, visits: Cell::new(0) };
        let Some(root) = self.outermost_svg(tree, element) else { return Ok(None) };
        let Some((mut to_viewport, mut frame)) = self.enter(&image, root) else { return Ok(None) };
        let between = Vec::from_iter(tree.lineage(element).skip(1).take_while(|&id| id != root));
        for &id in between.iter().rev() {
            let Some(own) = image.attributes(id, frame) else { return Ok(None) };
            match image.content(id, &own)? {
                Some(Content::Children(_)) => {}
                Some(_) if own.element.name.local == local_name!("foreignObject") => {
                    return Err(local_name!("foreignObject"));
                }
                _ => return Ok(None),
            }
            let (inward, viewport) = inner_coordinates(&own, frame);
            to_viewport *= image.transform(id, &own, frame) * inward;
            frame = Frame { viewport, ..frame };
        }
        let Some(own) = image.attributes(element, frame) else { return Ok(None) };
        let Some(bounds) = image.bounds(element, &own, frame)? else { return Ok(None) };
        let shown = (to_viewport * image.transform(element, &own, frame)).transform_rect_bbox(bounds);
        let (width, height) = (shown.width() as f32, shown.height() as f32);
        Ok(Some(super::Rect { x: shown.x0 as f32, y: shown.y0 as f32, width, height }))
    }

    /// The shapes of `root` under a point of the viewport, the topmost last.
    pub(super) fn shapes_at(
        &self,
        tree: &Tree,
        styles: &FxHashMap<NodeId, Styled>,
        root: NodeId,
        (x, y): (f32, f32),
    ) -> Vec<NodeId> {
        let (image, mut hits) = (Image { tree, styles, visits: Cell::new(0) }, Vec::new());
        if let Some((to_viewport, frame)) = self.enter(&image, root) {
            let point = to_viewport.inverse() * Point::new(x.into(), y.into());
            tree.children(root).for_each(|child| image.hit_test(child, frame, point, &mut hits));
        }
        hits
    }

    /// From the coordinates of the children of an outermost `svg` to the viewport's.
    fn enter(&self, image: &Image<'_>, root: NodeId) -> Option<(Affine, Frame<'static>)> {
        let [_, _, content] = self.edges(root).filter(|_| is_svg(image.tree, root))?;
        let [x, y, width, height] = [content.x, content.y, content.width, content.height].map(f64::from);
        let frame = Frame { viewport: Size::new(width, height), depth: 0, user: None };
        let (inward, viewport) =
            image.attributes(root, frame)?.view_box(Rect::from_origin_size((x, y), frame.viewport));
        Some((flat(&self.to_viewport(self.of_element[&root], true)) * inward, Frame { viewport, ..frame }))
    }
}

impl<'a> Image<'a> {
    /// None if the element is not drawn.
    fn attributes(&self, id: NodeId, frame: Frame<'_>) -> Option<Attributes<'a>> {
        let element = self.tree.element(id).filter(|element| element.name.ns == ns!(svg))?;
        let style = &*self.styles.get(&id)?.shown;
        let is_drawn =
            !style.is("display", "none") && (element.name.local != local_name!("symbol") || frame.user.is_some());
        let is_within_limits = frame.depth < MAX_DEPTH && self.visits.replace(self.visits.get() + 1) < MOST_VISITS;
        (is_drawn && is_within_limits).then_some(Attributes { element, style, viewport: frame.viewport })
    }

    fn content(&self, id: NodeId, own: &Attributes<'_>) -> Measured<Content> {
        let tree = self.tree;
        Ok(match &*own.element.name.local {
            "g" | "a" | "svg" | "symbol" => Some(Content::Children(tree.children(id).collect())),
            "use" => {
                let link = own.element.attributes().iter().find(|each| each.name.local == local_name!("href"));
                let Some(link) = link else { return Ok(None) };
                let name = link.value.strip_prefix('#').ok_or(local_name!("use"))?;
                let target = tree.element_by_id(tree.root(id), name).filter(|&target| !tree.contains(target, id));
                Some(Content::Children(Vec::from_iter(target)))
            }
            "text" if tree.children(id).all(|child| tree.element(child).is_none()) => {
                Some(Content::Outline(own.text_box(&tree.text_content(id)).to_path(TOLERANCE)))
            }
            "text" | "switch" => return Err(own.element.name.local.clone()),
            _ => own.outline().map(Content::Outline),
        })
    }

    fn transform(&self, id: NodeId, own: &Attributes<'_>, frame: Frame<'_>) -> Affine {
        own.transform(|| self.bounds(id, own, frame).ok().flatten())
    }

    /// <https://svgwg.org/svg2-draft/coords.html#BoundingBoxes>
    fn bounds(&self, id: NodeId, own: &Attributes<'_>, frame: Frame<'_>) -> Measured<Rect> {
        let children = match self.content(id, own)? {
            Some(Content::Children(children)) => children,
            Some(Content::Outline(path)) => return Ok((!path.is_empty()).then(|| path.bounding_box())),
            None => return Ok(None),
        };
        let ((inward, viewport), mut around) = (inner_coordinates(own, frame), None);
        let frame = frame.within(own, viewport);
        for child in children {
            let Some(inner) = self.attributes(child, frame) else { continue };
            let Some(bounds) = self.bounds(child, &inner, frame)? else { continue };
            let is_empty =
                bounds.is_zero_area() && matches!(&*inner.element.name.local, "rect" | "circle" | "ellipse" | "text");
            if !is_empty {
                let part = inner.transform(|| Some(bounds)).transform_rect_bbox(bounds);
                around = Some(around.map_or(part, |around: Rect| around.union(part)));
            }
        }
        Ok(around.map(|around| inward.transform_rect_bbox(around)))
    }

    /// `point` is in the coordinates of the element's parent.
    fn hit_test(&self, id: NodeId, frame: Frame<'_>, point: Point, hits: &mut Vec<NodeId>) {
        let Some(own) = self.attributes(id, frame) else { return };
        let Ok(Some(content)) = self.content(id, &own) else { return };
        let point = self.transform(id, &own, frame).inverse() * point;
        match content {
            Content::Outline(path) => hits.extend(is_hit(&own, frame, &path, point).then_some(id)),
            Content::Children(_) if viewport_of(&own, frame).is_some_and(|area| !area.contains(point)) => {}
            Content::Children(children) => {
                let ((inward, viewport), earlier) = (inner_coordinates(&own, frame), hits.len());
                for child in children {
                    self.hit_test(child, frame.within(&own, viewport), inward.inverse() * point, hits);
                }
                if own.element.name.local == local_name!("use") && hits.len() > earlier {
                    hits.truncate(earlier);
                    hits.push(id);
                }
            }
        }
    }
}

impl<'a> Frame<'a> {
    fn within(self, parent: &'a Attributes<'a>, viewport: Size) -> Frame<'a> {
        let user = (parent.element.name.local == local_name!("use")).then_some(parent).or(self.user);
        Frame { viewport, depth: self.depth + 1, user }
    }
}

fn is_svg(tree: &Tree, id: NodeId) -> bool {
    tree.element(id).is_some_and(|element| element.name.ns == ns!(svg) && element.name.local == local_name!("svg"))
}

/// The area in which an inner `svg` or a `symbol` shows its content.
fn viewport_of(own: &Attributes<'_>, frame: Frame<'_>) -> Option<Rect> {
    matches!(&*own.element.name.local, "svg" | "symbol").then(|| {
        let size = own.size(frame.viewport);
        Rect::from_origin_size(own.point("x", "y"), frame.user.map_or(size, |user| user.size(size)))
    })
}

/// From the coordinates of an element's children to its own, and their viewport.
fn inner_coordinates(own: &Attributes<'_>, frame: Frame<'_>) -> (Affine, Size) {
    match viewport_of(own, frame) {
        Some(area) => own.view_box(area),
        None if own.element.name.local == local_name!("use") => {
            (Affine::translate(own.point("x", "y").to_vec2()), frame.viewport)
        }
        None => (Affine::IDENTITY, frame.viewport),
    }
}

/// <https://svgwg.org/svg2-draft/interact.html#PointerEventsProperty>. A dashed stroke counts as solid.
fn is_hit(own: &Attributes<'_>, frame: Frame<'_>, path: &BezPath, point: Point) -> bool {
    // What a `use` shows inherits from it.
    let style =
        |name| -> &Computed { frame.user.filter(|_| !own.style.has(name)).map_or(own.style, |user| user.style) };
    let word = |name| style(name).word(name);
    let is_box = matches!(&*own.element.name.local, "image" | "foreignObject");
    let events = word("pointer-events");
    let (tests_fill, tests_stroke) = match events.trim_start_matches("visible") {
        "none" => return false,
        "bounding-box" => return path.bounding_box().contains(point),
        "auto" | "painted" => (is_box || word("fill") != "none", word("stroke") != "none"),
        "fill" => (true, false),
        "stroke" => (false, true),
        _ => (true, true),
    };
    if (events == "auto" || events.starts_with("visible")) && word("visibility") != "visible" {
        return false;
    }
    let is_in_fill = || match closed(path).winding(point) {
        winding if word("fill-rule") == "evenodd" => winding % 2 != 0,
        winding => winding != 0,
    };
    let width = f64::from(style("stroke-width").length("stroke-width", own.diagonal() as f32)).min(MAX_LENGTH);
    let miter_limit = f64::from(style("stroke-miterlimit").length("stroke-miterlimit", 0.0));
    let is_in_stroke = || {
        let stroke = pen(width, word("stroke-linecap"), word("stroke-linejoin"), miter_limit);
        width > 0.0 && kurbo::stroke(path, &stroke, &StrokeOpts::default(), TOLERANCE).contains(point)
    };
    let is_near = path.control_box().inflate(width * miter_limit, width * miter_limit).contains(point);
    is_near && (tests_fill && is_in_fill() || tests_stroke && !is_box && is_in_stroke())
}

pub(super) fn pen(width: f64, cap: &str, join: &str, miter_limit: f64) -> Stroke {
    let cap = match cap {
        "round" => Cap::Round,
        "square" => Cap::Square,
        _ => Cap::Butt,
    };
    let join = match join {
        "round" => Join::Round,
        "bevel" => Join::Bevel,
        _ => Join::Miter,
    };
    Stroke::new(width).with_caps(cap).with_join(join).with_miter_limit(miter_limit)
}

/// A fill closes each part of a path.
pub(super) fn closed(path: &BezPath) -> BezPath {
    let parts = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    parts.flat_map(|part| part.iter().copied().chain([PathEl::ClosePath])).collect()
}
