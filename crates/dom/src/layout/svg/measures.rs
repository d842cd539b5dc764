//! What a script can measure of an SVG element: <https://svgwg.org/svg2-draft/types.html#InterfaceSVGGraphicsElement>

use std::cell::Cell;

use html5ever::LocalName;
use kurbo::{Affine, BezPath, ParamCurve, ParamCurveArclen, PathEl, Point, Rect, Size};

use super::{Attributes, Frame, Image, TOLERANCE, inner_coordinates, is_svg};
use crate::style::Computed;
use crate::{NodeData, NodeId, Tree, View};

/// The coordinate system of an element, or for an `svg` that of its content.
struct UserSpace {
    to_screen: Affine,
    to_viewport: Affine,
    /// The frame that the element itself is in.
    frame: Frame<'static>,
}

/// Layout must be clean for all of these.
impl View {
    fn image<'a>(&'a self, tree: &'a Tree) -> Image<'a> {
        Image { tree, styles: &self.cascade.styles, visits: Cell::new(0) }
    }

    /// None if the element is in no image that is shown.
    fn user_space(&self, image: &Image<'_>, element: NodeId) -> Option<UserSpace> {
        let root = self.layout.outermost_svg(image.tree, element).unwrap_or(element);
        let (mut to_screen, mut inner) = self.layout.enter(image, root)?;
        let [_, _, content] = self.layout.edges(root)?;
        let mut frame = Frame { viewport: Size::new(content.width.into(), content.height.into()), ..inner };
        let mut to_viewport = image.attributes(root, frame)?.view_box(frame.viewport.to_rect()).0;
        for id in Vec::from_iter(image.tree.lineage(element).take_while(|&id| id != root)).into_iter().rev() {
            frame = inner;
            let own = image.attributes(id, frame)?;
            let is_viewport = is_svg(image.tree, id);
            let (inward, viewport) =
                if is_viewport { inner_coordinates(&own, frame) } else { (Affine::IDENTITY, frame.viewport) };
            let step = image.transform(id, &own, frame) * inward;
            to_screen *= step;
            to_viewport = if is_viewport && id != element { step } else { to_viewport * step };
            inner = Frame { viewport, ..frame };
        }
        Some(UserSpace { to_screen, to_viewport, frame })
    }

    /// To the nearest viewport, and to the window's.
    pub fn svg_matrices(&self, tree: &Tree, element: NodeId) -> Option<[[f64; 6]; 2]> {
        let UserSpace { to_screen, to_viewport, .. } = self.user_space(&self.image(tree), element)?;
        Some([to_viewport.as_coeffs(), to_screen.as_coeffs()])
    }

    /// Fails with the name of an element whose content is not laid out.
    pub fn svg_bounds(&self, tree: &Tree, element: NodeId) -> Result<[f64; 4], LocalName> {
        let image = self.image(tree);
        let Some(UserSpace { frame, .. }) = self.user_space(&image, element) else { return Ok([0.0; 4]) };
        let Some(own) = image.attributes(element, frame) else { return Ok([0.0; 4]) };
        if matches!(&*own.element.name.local, "tspan" | "textPath") {
            return Err(own.element.name.local.clone());
        }
        let outward = if is_svg(tree, element) { inner_coordinates(&own, frame).0.inverse() } else { Affine::IDENTITY };
        let bounds =
            image.bounds(element, &own, frame)?.map_or(Rect::ZERO, |bounds| outward.transform_rect_bbox(bounds));
        Ok([bounds.x0, bounds.y0, bounds.width(), bounds.height()])
    }

    /// Lends the attributes of an element. It needs no style, since scripts measure paths that are in no page.
    fn with_attributes<T>(
        &self,
        tree: &Tree,
        id: NodeId,
        work: impl FnOnce(&Attributes<'_>) -> Option<T>,
    ) -> Option<T> {
        let (initial, space) = (Computed::default(), self.user_space(&self.image(tree), id));
        let viewport = space.map_or(Size::ZERO, |space| space.frame.viewport);
        work(&Attributes { element: tree.element(id)?, style: self.style(id).unwrap_or(&initial), viewport })
    }

    /// The value of an attribute such as `x` or `r`, in user units.
    pub fn svg_length(&self, tree: &Tree, element: NodeId, name: &str) -> Option<f64> {
        self.with_attributes(tree, element, |own| own.length(name))
    }

    /// The length of a shape's outline, and the point at a distance along it.
    pub fn svg_outline(&self, tree: &Tree, element: NodeId, distance: f64) -> Option<(f64, (f64, f64))> {
        self.with_attributes(tree, element, |own| own.outline()).map(|path| walk(&path, distance))
    }

    pub fn svg_text_length(&self, tree: &Tree, element: NodeId) -> f64 {
        let Some(text) =
            tree.lineage(element).find(|&id| tree.element(id).is_some_and(|each| &*each.name.local == "text"))
        else {
            return 0.0;
        };
        // White space collapses across the whole text, and counts only once something follows it.
        let (mut length, mut space, mut has_begun) = (0.0, None, false);
        for id in tree.descendants(text) {
            let parent = tree.parent(id).filter(|&parent| self.is_rendered(parent));
            let is_note =
                |parent| tree.element(parent).is_some_and(|each| matches!(&*each.name.local, "title" | "desc"));
            let style = parent.filter(|&parent| !is_note(parent)).and_then(|parent| self.style(parent));
            let (NodeData::Text(characters), Some(style)) = (tree.data(id), style) else { continue };
            let share = f32::from(tree.contains(element, id));
            for character in characters.chars() {
                if character.is_ascii_whitespace() {
                    space = space.or(has_begun.then(|| style.font.width(' ') * share));
                } else {
                    length += space.take().unwrap_or(0.0) + style.font.width(character) * share;
                    has_begun = true;
                }
            }
        }
        length.into()
    }
}

fn walk(path: &BezPath, distance: f64) -> (f64, (f64, f64)) {
    let (mut length, mut point) = (0.0, path.elements().first().and_then(PathEl::end_point).unwrap_or(Point::ZERO));
    for segment in path.segments() {
        let own = segment.arclen(TOLERANCE);
        if distance > length && own > 0.0 {
            point = segment.eval(segment.inv_arclen((distance - length).min(own), TOLERANCE));
        }
        length += own;
    }
    (length, point.into())
}
