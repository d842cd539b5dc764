//! The shape of a canvas's path, for hit tests: <https://html.spec.whatwg.org/#building-paths>

use std::f64::consts::{PI, TAU};

use kurbo::{Affine, Arc, BezPath, PathEl, Point, Shape, Stroke, StrokeOpts, Vec2};

use super::svg::{MAX_LENGTH, TOLERANCE, closed, path as parse_path, pen};

/// Beyond this many dashes a stroke counts as solid.
const MOST_DASHES: f64 = 100_000.0;

#[derive(Default)]
pub struct CanvasPath {
    path: BezPath,
    /// None if there is no subpath to go on with.
    current: Option<Point>,
}

impl CanvasPath {
    /// Adds what a method of `CanvasPath` does, or with `svg` the path `data`.
    pub fn add(&mut self, method: &str, numbers: &[f64], transform: [f64; 6], data: &str) {
        let transform = Affine::new(transform);
        let numbers = Vec::from_iter(numbers.iter().map(|number| number.clamp(-MAX_LENGTH, MAX_LENGTH)));
        let line = |x, y| PathEl::LineTo(Point::new(x, y));
        let elements = match (method, &numbers[..]) {
            ("moveTo", &[x, y]) => vec![PathEl::MoveTo((x, y).into())],
            ("lineTo", &[x, y]) => vec![line(x, y)],
            ("quadraticCurveTo", &[a, b, x, y]) => vec![PathEl::QuadTo((a, b).into(), (x, y).into())],
            ("bezierCurveTo", &[a, b, c, d, x, y]) => {
                vec![PathEl::CurveTo((a, b).into(), (c, d).into(), (x, y).into())]
            }
            ("closePath", _) => vec![PathEl::ClosePath],
            ("rect", &[x, y, width, height]) => {
                let corners = [line(x + width, y), line(x + width, y + height), line(x, y + height)];
                [&[PathEl::MoveTo((x, y).into())], &corners[..], &[PathEl::ClosePath]].concat()
            }
            ("ellipse", &[x, y, across, down, rotation, start, end, is_anticlockwise]) => {
                let direction = if is_anticlockwise == 0.0 { 1.0 } else { -1.0 };
                let turn = (end - start) * direction;
                // Chromium draws a whole ellipse for a whole turn in the other direction too.
                let sweep = if turn >= 0.0 { turn.min(TAU) } else { TAU - (-turn % TAU) };
                joined(&Arc::new((x, y), (across, down), start, sweep * direction, rotation))
            }
            ("arcTo", &[a, b, x, y, radius]) => {
                let from = self.current.map_or(Point::new(a, b), |point| transform.inverse() * point);
                rounded_corner(from, Point::new(a, b), Point::new(x, y), radius)
            }
            ("svg", _) => parse_path(data).into_elements(),
            _ => return self.current = None,
        };
        for element in elements {
            self.push(transform * element);
        }
    }

    fn push(&mut self, element: PathEl) {
        match (self.current, element) {
            (None, PathEl::ClosePath) => return,
            (None, PathEl::LineTo(first) | PathEl::QuadTo(first, _) | PathEl::CurveTo(first, ..)) => {
                self.path.move_to(first)
            }
            _ => {}
        }
        self.path.push(element);
        self.current = self.path.current_position();
    }

    pub fn is_in_fill(&self, (x, y): (f64, f64), is_even_odd: bool) -> bool {
        /// A point on the edge is inside.
        const EDGE: f64 = 1e-6;
        let path = closed(&self.path);
        [(-EDGE, -EDGE), (-EDGE, EDGE), (EDGE, -EDGE), (EDGE, EDGE)].into_iter().any(|(across, down)| {
            let winding = path.winding(Point::new(x + across, y + down));
            if is_even_odd { winding % 2 != 0 } else { winding != 0 }
        })
    }

    pub fn is_in_stroke(&self, point: (f64, f64), style: (f64, &str, &str, f64), dashes: (f64, &[f64])) -> bool {
        if !self.path.is_finite() || self.path.control_box().size().max_side() > MAX_LENGTH {
            return false;
        }
        let ((width, cap, join, miter_limit), (offset, lengths)) = (style, dashes);
        let (solid, period): (Stroke, f64) = (pen(width.min(MAX_LENGTH), cap, join, miter_limit), lengths.iter().sum());
        let is_dashed = self.path.perimeter(TOLERANCE) / period * (lengths.len() as f64) < MOST_DASHES;
        let stroke = if is_dashed { solid.with_dashes(offset.rem_euclid(period), lengths) } else { solid };
        let path = kurbo::stroke(&self.path, &stroke, &StrokeOpts::default(), TOLERANCE);
        CanvasPath { path, current: None }.is_in_fill(point, false)
    }
}

/// A line to the start of an arc, and then the arc.
fn joined(arc: &Arc) -> Vec<PathEl> {
    let join = |element| if let PathEl::MoveTo(start) = element { PathEl::LineTo(start) } else { element };
    arc.path_elements(TOLERANCE).map(join).collect()
}

/// What `arcTo` draws.
fn rounded_corner(from: Point, corner: Point, to: Point, radius: f64) -> Vec<PathEl> {
    let (back, ahead): (Vec2, Vec2) = ((from - corner).normalize(), (to - corner).normalize());
    let angle = back.dot(ahead).clamp(-1.0, 1.0).acos();
    let centre = corner + (back + ahead).normalize() * (radius / (angle / 2.0).sin());
    if back.cross(ahead) == 0.0 || !centre.is_finite() {
        return vec![PathEl::LineTo(corner)];
    }
    let start = corner + back * (radius / (angle / 2.0).tan());
    joined(&Arc::new(centre, (radius, radius), (start - centre).angle(), (PI - angle).copysign(ahead.cross(back)), 0.0))
}
