//! <https://drafts.csswg.org/css-transforms-2/>

use euclid::{Angle, point2};

use super::Rect;
use crate::css::math::resolve;
use crate::css::value::{COMMA, Value};
use crate::style::Computed;

pub(super) type Matrix = euclid::default::Transform3D<f64>;

const PROPERTIES: [&str; 4] = ["translate", "rotate", "scale", "transform"];

pub(super) fn shift(x: f64, y: f64) -> Matrix {
    Matrix::translation(x, y, 0.0)
}

/// The smallest upright rectangle around what `rect` becomes. Corners behind the viewer are left out.
pub(super) fn apply(matrix: &Matrix, rect: Rect) -> Rect {
    let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(f64::from);
    let corners = [(x, y), (x + width, y), (x, y + height), (x + width, y + height)];
    let corners = corners.into_iter().filter_map(|(x, y)| matrix.transform_point2d(point2(x, y)));
    let around = euclid::default::Box2D::from_points(corners);
    let (width, height) = (around.width() as f32, around.height() as f32);
    Rect { x: around.min.x as f32, y: around.min.y as f32, width, height }
}

/// Whether a box has a transform, a perspective or `preserve-3d`.
pub(super) fn is_transformed(style: &Computed) -> bool {
    PROPERTIES.iter().chain(&["perspective", "transform-style"]).any(|name| style.has(name))
}

/// Whether a box's children stay in 3D, instead of being flattened into its plane.
pub(super) fn preserves_3d(style: &Computed) -> bool {
    let grouping = ["overflow-x", "overflow-y", "opacity", "filter", "clip-path", "isolation", "mask-image"];
    style.has("transform-style") && !grouping.iter().any(|name| style.has(name))
}

/// The `transform` property alone, for a box of this size.
pub(super) fn listed(style: &Computed, size: [f64; 2]) -> Matrix {
    style.get("transform").iter().fold(Matrix::identity(), |outer, value| match value {
        Value::Function(name, arguments) => operation(name, arguments, size).then(&outer),
        _ => outer,
    })
}

/// All the transform properties of a box together, about its `transform-origin`.
pub(super) fn whole(style: &Computed, size: [f64; 2]) -> Matrix {
    let own = ["scale", "rotate", "translate"].into_iter().filter(|name| style.has(name));
    let all = own.fold(listed(style, size), |inner, name| inner.then(&operation(name, style.get(name), size)));
    about(origin(style, "transform-origin", size), &all)
}

/// The perspective that a box applies to its children.
pub(super) fn perspective(style: &Computed, size: [f64; 2]) -> Matrix {
    about(origin(style, "perspective-origin", size), &operation("perspective", style.get("perspective"), size))
}

fn about([x, y]: [f64; 2], matrix: &Matrix) -> Matrix {
    shift(-x, -y).then(matrix).then(&shift(x, y))
}

pub(super) fn origin(style: &Computed, property: &str, size: [f64; 2]) -> [f64; 2] {
    let given = style.get(property);
    [0, 1].map(|axis| given.get(axis).and_then(|value| resolve(value, size[axis])).unwrap_or(0.0))
}

pub(super) fn operation(name: &str, arguments: &[Value], [width, height]: [f64; 2]) -> Matrix {
    let arguments: Vec<&Value> = arguments.iter().filter(|each| **each != COMMA).collect();
    let given = |index: usize, basis: f64| arguments.get(index).and_then(|value| resolve(value, basis));
    let number = |index: usize| given(index, 0.0).unwrap_or(0.0);
    let (first, second) = (given(0, width).unwrap_or(0.0), given(1, height));
    match name {
        "matrix" => Matrix::new_2d(number(0), number(1), number(2), number(3), number(4), number(5)),
        "matrix3d" => Matrix::from_array(std::array::from_fn(number)),
        "perspective" if given(0, 0.0).is_some() => Matrix::perspective(first.max(1.0)),
        "translate" | "translate3d" | "translateX" => Matrix::translation(first, second.unwrap_or(0.0), number(2)),
        "translateY" => shift(0.0, given(0, height).unwrap_or(0.0)),
        "translateZ" => Matrix::translation(0.0, 0.0, first),
        "scale" | "scale3d" => Matrix::scale(first, second.unwrap_or(first), given(2, 0.0).unwrap_or(1.0)),
        "scaleX" => Matrix::scale(first, 1.0, 1.0),
        "scaleY" => Matrix::scale(1.0, first, 1.0),
        "scaleZ" => Matrix::scale(1.0, 1.0, first),
        "skew" | "skewX" => Matrix::skew(Angle::degrees(first), Angle::degrees(number(1))),
        "skewY" => Matrix::skew(Angle::zero(), Angle::degrees(first)),
        "rotate" | "rotate3d" if arguments.len() == 4 => rotation([first, number(1), number(2)], number(3)),
        "rotate" if arguments.len() == 2 => {
            rotation(["x", "y", "z"].map(|axis| arguments[0].is(axis).into()), number(1))
        }
        "rotateX" => rotation([1.0, 0.0, 0.0], first),
        "rotateY" => rotation([0.0, 1.0, 0.0], first),
        "rotate" | "rotateZ" => rotation([0.0, 0.0, 1.0], first),
        _ => Matrix::identity(),
    }
}

fn rotation(axis: [f64; 3], degrees: f64) -> Matrix {
    let Some(axis) = euclid::default::Vector3D::from(axis).try_normalize() else { return Matrix::identity() };
    let matrix = Matrix::rotation(axis.x, axis.y, axis.z, Angle::degrees(degrees));
    // A quarter turn must give whole numbers.
    Matrix::from_array(
        matrix.to_array().map(|each| if (each - each.round()).abs() < 1e-12 { each.round() } else { each }),
    )
}
