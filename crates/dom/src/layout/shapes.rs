//! Whether a point lies within rounded corners, a `clip` or a `clip-path`. Points are measured from the border box.

use super::Rect;
use crate::css::math::resolve;
use crate::css::value::{COMMA, Value, split_commas};
use crate::style::Computed;

pub(super) type Point = (f32, f32);

const CORNERS: [&str; 4] =
    ["border-top-left-radius", "border-top-right-radius", "border-bottom-right-radius", "border-bottom-left-radius"];

fn length(value: Option<&Value>, basis: f32) -> Option<f32> {
    Some(resolve(value?, basis.into())? as f32)
}

/// `edge` is the border box, or a box inside it whose corners follow the same curves.
pub(super) fn is_within_corners(style: &Computed, border_box: Rect, edge: Rect, (x, y): Point) -> bool {
    let Rect { width, height, .. } = border_box;
    let radii = CORNERS.map(|name| {
        let given = style.get(name);
        (length(given.first(), width).unwrap_or(0.0), length(given.last(), height).unwrap_or(0.0))
    });
    let [a, b, c, d] = radii;
    // Curves that would overlap shrink alike.
    let sides = [width / (a.0 + b.0), width / (d.0 + c.0), height / (a.1 + d.1), height / (b.1 + c.1)];
    let scale = sides.into_iter().fold(1.0, f32::min);
    let (left, top) = ((x, edge.x), (y, edge.y));
    let (right, bottom) = ((width - x, width - edge.x - edge.width), (height - y, height - edge.y - edge.height));
    let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
    radii.into_iter().zip(corners).all(|(radius, (across, down))| {
        // How far the point lies from the curve's centre towards the corner, as a share of the radius.
        let share = |radius: f32, (distance, inset): (f32, f32)| {
            if radius > inset { ((radius - distance) / (radius - inset)).max(0.0) } else { 0.0 }
        };
        let (across, down) = (share(radius.0 * scale, across), share(radius.1 * scale, down));
        across == 0.0 || down == 0.0 || across.hypot(down) <= 1.0
    })
}

/// <https://drafts.fxtf.org/css-masking/#clip-property>
pub(super) fn is_within_clip(style: &Computed, border_box: Rect, point: Point) -> bool {
    match (style.word("position"), style.first("clip")) {
        ("absolute" | "fixed", Value::Function(_, edges)) => is_within_edges(edges, border_box, point),
        _ => true,
    }
}

fn is_within_edges(edges: &[Value], Rect { width, height, .. }: Rect, (x, y): Point) -> bool {
    let edges: Vec<&Value> = edges.iter().filter(|each| **each != COMMA).collect();
    let edge = |index: usize, basis, auto| length(edges.get(index).copied(), basis).unwrap_or(auto);
    (edge(3, width, 0.0)..edge(1, width, width)).contains(&x)
        && (edge(0, height, 0.0)..edge(2, height, height)).contains(&y)
}

/// <https://drafts.csswg.org/css-shapes/#supported-basic-shapes>. A path counts as the border box.
pub(super) fn is_within_clip_path(style: &Computed, border_box: Rect, point: Point) -> bool {
    let Value::Function(shape, arguments) = style.first("clip-path") else {
        return style.is("clip-path", "none") || border_box.contains(point);
    };
    let Rect { width, height, .. } = border_box;
    let lengths = arguments.split(|each| each.is("round")).next().unwrap_or_default();
    let nth = |index: usize, basis| length(lengths.get(index), basis);
    match &**shape {
        "inset" => {
            let side = |choices: &[usize], basis| choices.iter().find_map(|&index| nth(index, basis)).unwrap_or(0.0);
            (side(&[3, 1, 0], width)..width - side(&[1, 0], width)).contains(&point.0)
                && (side(&[0], height)..height - side(&[2, 0], height)).contains(&point.1)
        }
        "xywh" => {
            let [x, y, width, height] = [0, 1, 2, 3].map(|index| nth(index, [width, height][index % 2]).unwrap_or(0.0));
            Rect { x, y, width, height }.contains(point)
        }
        "rect" => is_within_edges(lengths, border_box, point),
        "circle" | "ellipse" => is_within_ellipse(arguments, &**shape == "circle", border_box, point),
        "polygon" => is_within_polygon(arguments, border_box, point),
        "url" => true,
        _ => border_box.contains(point),
    }
}

fn is_within_ellipse(arguments: &[Value], is_circle: bool, Rect { width, height, .. }: Rect, (x, y): Point) -> bool {
    let mut halves = arguments.split(|each| each.is("at"));
    let (radii, position) = (halves.next().unwrap_or_default(), halves.next().unwrap_or_default());
    let middle = |index: usize, [start, end]: [&str; 2], basis: f32| match () {
        () if position.iter().any(|each| each.is(start)) => 0.0,
        () if position.iter().any(|each| each.is(end)) => basis,
        () => length(position.get(index), basis).unwrap_or(basis / 2.0),
    };
    let (left, top) = (middle(0, ["left", "right"], width), middle(1, ["top", "bottom"], height));
    let radius = |index: usize, sides: &[f32], basis| {
        let pick = if radii.get(index).is_some_and(|each| each.is("farthest-side")) { f32::max } else { f32::min };
        length(radii.get(index), basis).or(sides.iter().map(|side| side.abs()).reduce(pick)).unwrap_or(0.0)
    };
    let sides = [left, width - left, top, height - top];
    let [across, down] = match is_circle {
        true => [radius(0, &sides, width.hypot(height) / std::f32::consts::SQRT_2); 2],
        false => [radius(0, &sides[..2], width), radius(1, &sides[2..], height)],
    };
    ((x - left) / across).hypot((y - top) / down) <= 1.0
}

fn is_within_polygon(arguments: &[Value], Rect { width, height, .. }: Rect, (x, y): Point) -> bool {
    let corner = |pair: &[Value]| length(pair.first(), width).zip(length(pair.get(1), height));
    let corners: Vec<Point> = split_commas(arguments).filter_map(corner).collect();
    let crossing = |(from, to): (&Point, &Point)| {
        let crosses = (from.1 <= y) != (to.1 <= y) && x < from.0 + (y - from.1) / (to.1 - from.1) * (to.0 - from.0);
        i32::from(crosses) * if to.1 > from.1 { 1 } else { -1 }
    };
    let winding: i32 = corners.iter().zip(corners.iter().cycle().skip(1)).map(crossing).sum();
    if arguments.first().is_some_and(|rule| rule.is("evenodd")) { winding % 2 != 0 } else { winding != 0 }
}
