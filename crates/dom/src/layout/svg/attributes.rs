//! The outline and the coordinate system that an SVG element's attributes give it: <https://svgwg.org/svg2-draft/coords.html>

use kurbo::{Affine, BezPath, Ellipse, Point, Rect, Shape, Size, Vec2};
use svgtypes::{Align, AspectRatio, Length, LengthUnit, PathParser, PathSegment, PointsParser, SimplePathSegment};
use svgtypes::{SimplifyingPathParser, Transform, TransformListParser, TransformListToken, ViewBox};

use crate::Element;
use crate::layout::transform::{self, Matrix};
use crate::style::Computed;

/// The number of curves that stand for an arc grows with its size.
pub const MAX_LENGTH: f64 = 1e9;
pub const TOLERANCE: f64 = 0.001;

pub(super) struct Attributes<'a> {
    pub element: &'a Element,
    pub style: &'a Computed,
    /// What percentages refer to.
    pub viewport: Size,
}

impl Attributes<'_> {
    fn text(&self, name: &str) -> Option<&str> {
        self.element.attribute(&name.into())
    }

    pub fn length(&self, name: &str) -> Option<f64> {
        let Length { number, unit } = self.text(name)?.trim().parse().ok()?;
        let scale = match unit {
            LengthUnit::None | LengthUnit::Px => 1.0,
            LengthUnit::Em => self.style.font.size,
            LengthUnit::Ex => self.style.font.x_height().into(),
            LengthUnit::In => 96.0,
            LengthUnit::Cm => 96.0 / 2.54,
            LengthUnit::Mm => 96.0 / 25.4,
            LengthUnit::Pt => 96.0 / 72.0,
            LengthUnit::Pc => 16.0,
            LengthUnit::Percent if name.contains('x') || name == "width" => self.viewport.width / 100.0,
            LengthUnit::Percent if name.contains('y') || name == "height" => self.viewport.height / 100.0,
            LengthUnit::Percent => self.diagonal() / 100.0,
        };
        Some((number * scale).clamp(-MAX_LENGTH, MAX_LENGTH))
    }

    /// What a percentage refers to if it is neither across nor down.
    pub fn diagonal(&self) -> f64 {
        self.viewport.to_vec2().hypot() / std::f64::consts::SQRT_2
    }

    pub fn point(&self, x: &str, y: &str) -> Point {
        Point::new(self.length(x).unwrap_or(0.0), self.length(y).unwrap_or(0.0))
    }

    pub fn size(&self, auto: Size) -> Size {
        let side = |name, auto: f64| self.length(name).unwrap_or(auto).max(0.0);
        Size::new(side("width", auto.width), side("height", auto.height))
    }

    fn radii(&self) -> Vec2 {
        let (across, down) = (self.length("rx"), self.length("ry"));
        Vec2::new(across.or(down).unwrap_or(0.0).max(0.0), down.or(across).unwrap_or(0.0).max(0.0))
    }

    /// None if the element is no shape.
    pub fn outline(&self) -> Option<BezPath> {
        let ellipse = |radii: Vec2| Ellipse::new(self.point("cx", "cy"), radii, 0.0).to_path(TOLERANCE);
        let area = || Rect::from_origin_size(self.point("x", "y"), self.size(Size::ZERO));
        Some(match &*self.element.name.local {
            "rect" => area().to_rounded_rect(self.radii().x.min(self.radii().y)).to_path(TOLERANCE),
            "image" | "foreignObject" => area().to_path(TOLERANCE),
            "circle" => ellipse(Vec2::splat(self.length("r").unwrap_or(0.0).max(0.0))),
            "ellipse" => ellipse(self.radii()),
            "line" => polyline([self.point("x1", "y1"), self.point("x2", "y2")], false),
            name @ ("polyline" | "polygon") => {
                let points = PointsParser::from(self.text("points").unwrap_or_default());
                polyline(points.map(Point::from), name == "polygon")
            }
            "path" => path(self.text("d").unwrap_or_default()),
            _ => return None,
        })
    }

    /// Of a `text` that holds this and no elements.
    pub fn text_box(&self, content: &str) -> Rect {
        let font = &self.style.font;
        let width = f64::from(font.text_width(&Vec::from_iter(content.split_ascii_whitespace()).join(" ")));
        let (ascent, descent) = (f64::from(font.ascent()), f64::from(font.descent()));
        let before = match self.style.word("text-anchor") {
            "middle" => width / 2.0,
            "end" => width,
            _ => 0.0,
        };
        let above = match self.style.word("dominant-baseline") {
            "middle" => ascent - f64::from(font.x_height()) / 2.0,
            "central" => (ascent + descent) / 2.0,
            "mathematical" => ascent / 2.0,
            "hanging" => ascent / 5.0,
            "text-before-edge" => 0.0,
            "text-after-edge" | "ideographic" => ascent + descent,
            _ => ascent,
        };
        let anchor = self.point("x", "y") + self.point("dx", "dy").to_vec2();
        Rect::from_origin_size(anchor - Vec2::new(before, above), (width, ascent + descent))
    }

    /// To the coordinates of its parent. `bounds` is its bounding box.
    pub fn transform(&self, bounds: impl FnOnce() -> Option<Rect>) -> Affine {
        let reference = if self.style.has("transform-box") { bounds() } else { None };
        let reference = reference.unwrap_or(self.viewport.to_rect());
        let size = [reference.width(), reference.height()];
        let [x, y] = transform::origin(self.style, "transform-origin", size);
        let listed = self.text("transform").filter(|_| !self.style.has("transform")).and_then(|text| text.parse().ok());
        let Transform { a, b, c, d, e, f } = listed.unwrap_or_default();
        let about = |origin: Vec2, inner: Affine| Affine::translate(origin) * inner * Affine::translate(-origin);
        let own = flat(&transform::whole(self.style, size)) * about(Vec2::new(x, y), Affine::new([a, b, c, d, e, f]));
        about(reference.origin().to_vec2(), own)
    }

    /// For an `svg` or a `symbol` that is shown in `area`: from the coordinates of its content, and their viewport.
    pub fn view_box(&self, area: Rect) -> (Affine, Size) {
        let corner = Affine::translate(area.origin().to_vec2());
        let Some(ViewBox { x, y, w, h }) = self.text("viewBox").and_then(|text| text.parse().ok()) else {
            return (corner, area.size());
        };
        let ratio: AspectRatio =
            self.text("preserveAspectRatio").and_then(|text| text.parse().ok()).unwrap_or_default();
        let (across, down) = (area.width() / w, area.height() / h);
        let (across, down) = match ratio {
            AspectRatio { align: Align::None, .. } => (across, down),
            AspectRatio { slice: true, .. } => (across.max(down), across.max(down)),
            _ => (across.min(down), across.min(down)),
        };
        let (left, top) = match ratio.align {
            Align::None | Align::XMinYMin => (0.0, 0.0),
            Align::XMidYMin => (0.5, 0.0),
            Align::XMaxYMin => (1.0, 0.0),
            Align::XMinYMid => (0.0, 0.5),
            Align::XMidYMid => (0.5, 0.5),
            Align::XMaxYMid => (1.0, 0.5),
            Align::XMinYMax => (0.0, 1.0),
            Align::XMidYMax => (0.5, 1.0),
            Align::XMaxYMax => (1.0, 1.0),
        };
        let shift = ((area.width() - w * across) * left - x * across, (area.height() - h * down) * top - y * down);
        (corner * Affine::translate(shift) * Affine::scale_non_uniform(across, down), Size::new(w, h))
    }
}

pub(super) fn flat(matrix: &Matrix) -> Affine {
    Affine::new(matrix.to_2d().to_array())
}

/// The functions of a `transform` attribute with their arguments, or none if it is invalid.
pub fn parse_transforms(text: &str) -> Vec<(&'static str, Vec<f64>)> {
    let one = |function: &str| {
        let tokens: Result<Vec<_>, _> = TransformListParser::from(function.trim_start_matches([' ', ','])).collect();
        Some(match tokens.ok()?[..] {
            [TransformListToken::Matrix { a, b, c, d, e, f }] => ("matrix", vec![a, b, c, d, e, f]),
            [TransformListToken::Translate { tx, ty }] => ("translate", vec![tx, ty]),
            [TransformListToken::Scale { sx, sy }] => ("scale", vec![sx, sy]),
            [TransformListToken::Rotate { angle }] => ("rotate", vec![angle]),
            // The parser gives a rotation about a point as three steps.
            [TransformListToken::Translate { tx, ty }, TransformListToken::Rotate { angle }, _] => {
                ("rotate", vec![angle, tx, ty])
            }
            [TransformListToken::SkewX { angle }] => ("skewX", vec![angle]),
            [TransformListToken::SkewY { angle }] => ("skewY", vec![angle]),
            _ => return None,
        })
    };
    text.trim().split_inclusive(')').map(one).collect::<Option<_>>().unwrap_or_default()
}

fn polyline(points: impl IntoIterator<Item = Point>, is_closed: bool) -> BezPath {
    let (mut path, mut points) = (BezPath::new(), points.into_iter());
    if let Some(first) = points.next() {
        path.move_to(first);
        points.for_each(|point| path.line_to(point));
        if is_closed {
            path.close_path();
        }
    }
    path
}

/// Up to its first error.
pub fn path(data: &str) -> BezPath {
    let mut path = BezPath::new();
    if PathParser::from(data).map_while(Result::ok).any(|segment| reach(segment) > MAX_LENGTH) {
        return path;
    }
    for segment in SimplifyingPathParser::from(data).map_while(Result::ok) {
        match segment {
            SimplePathSegment::MoveTo { x, y } => path.move_to((x, y)),
            SimplePathSegment::LineTo { x, y } => path.line_to((x, y)),
            SimplePathSegment::Quadratic { x1, y1, x, y } => path.quad_to((x1, y1), (x, y)),
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => path.curve_to((x1, y1), (x2, y2), (x, y)),
            SimplePathSegment::ClosePath => path.close_path(),
        }
    }
    path
}

fn reach(segment: PathSegment) -> f64 {
    match segment {
        PathSegment::MoveTo { x, y, .. }
        | PathSegment::LineTo { x, y, .. }
        | PathSegment::CurveTo { x, y, .. }
        | PathSegment::SmoothCurveTo { x, y, .. }
        | PathSegment::Quadratic { x, y, .. }
        | PathSegment::SmoothQuadratic { x, y, .. } => x.hypot(y),
        PathSegment::HorizontalLineTo { x: length, .. } | PathSegment::VerticalLineTo { y: length, .. } => length.abs(),
        PathSegment::EllipticalArc { rx, ry, x, y, .. } => rx.hypot(ry).max(x.hypot(y)),
        PathSegment::ClosePath { .. } => 0.0,
    }
}
