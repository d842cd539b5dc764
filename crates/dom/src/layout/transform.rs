//! Transforms, flattened onto the page: whatever needs depth is left out.

use super::Rect;
use crate::css::math::resolve;
use crate::css::value::{COMMA, Value};
use crate::style::Computed;

/// The six numbers of `matrix()`.
#[derive(Clone, Copy)]
pub(super) struct Matrix(pub [f64; 6]);

impl Matrix {
    pub const IDENTITY: Matrix = Matrix([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]);

    pub fn shift(x: f64, y: f64) -> Matrix {
        Matrix([1.0, 0.0, 0.0, 1.0, x, y])
    }

    /// First `inner`, and then this.
    pub fn after(self, inner: Matrix) -> Matrix {
        let ([a, b, c, d, e, f], [g, h, i, j, k, l]) = (self.0, inner.0);
        Matrix([a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f])
    }

    /// The smallest upright rectangle around the result.
    pub fn apply(self, rect: Rect) -> Rect {
        let [a, b, c, d, e, f] = self.0;
        let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(f64::from);
        let left = a * x + c * y + e + (a * width).min(0.0) + (c * height).min(0.0);
        let top = b * x + d * y + f + (b * width).min(0.0) + (d * height).min(0.0);
        let (across, down) = (a.abs() * width + c.abs() * height, b.abs() * width + d.abs() * height);
        Rect { x: left as f32, y: top as f32, width: across as f32, height: down as f32 }
    }
}

pub(super) fn is_transformed(style: &Computed) -> bool {
    ["transform", "translate", "rotate", "scale"].iter().any(|name| style.has(name))
}

/// The `transform` property alone, for a box of this size.
pub(super) fn listed(style: &Computed, size: [f64; 2]) -> Matrix {
    style.get("transform").iter().fold(Matrix::IDENTITY, |matrix, value| match value {
        Value::Function(name, arguments) => matrix.after(operation(name, arguments, size)),
        _ => matrix,
    })
}

/// All that moves a box, about its origin.
pub(super) fn whole(style: &Computed, size: [f64; 2]) -> Matrix {
    let [x, y] = origin(style, size);
    let own = ["translate", "rotate", "scale"].into_iter().filter(|name| style.has(name));
    let own = own.fold(Matrix::shift(x, y), |matrix, name| matrix.after(operation(name, style.get(name), size)));
    own.after(listed(style, size)).after(Matrix::shift(-x, -y))
}

pub(super) fn origin(style: &Computed, size: [f64; 2]) -> [f64; 2] {
    let given = style.get("transform-origin");
    [0, 1].map(|axis| given.get(axis).and_then(|value| resolve(value, size[axis])).unwrap_or(0.0))
}

fn operation(name: &str, arguments: &[Value], [width, height]: [f64; 2]) -> Matrix {
    let arguments: Vec<&Value> = arguments.iter().filter(|each| **each != COMMA).collect();
    let number = |index: usize, basis: f64| arguments.get(index).and_then(|value| resolve(value, basis));
    let (first, second) = (number(0, width).unwrap_or(0.0), number(1, height));
    let slope = |degrees: f64| degrees.to_radians().tan();
    Matrix(match name {
        "matrix" => [0, 1, 2, 3, 4, 5].map(|index| number(index, 0.0).unwrap_or(0.0)),
        "matrix3d" => [0, 1, 4, 5, 12, 13].map(|index| number(index, 0.0).unwrap_or(0.0)),
        "translate" | "translate3d" | "translateX" => return Matrix::shift(first, second.unwrap_or(0.0)),
        "translateY" => return Matrix::shift(0.0, number(0, height).unwrap_or(0.0)),
        "scale" | "scale3d" => [first, 0.0, 0.0, second.unwrap_or(first), 0.0, 0.0],
        "scaleX" => [first, 0.0, 0.0, 1.0, 0.0, 0.0],
        "scaleY" => [1.0, 0.0, 0.0, first, 0.0, 0.0],
        "skew" | "skewX" => [1.0, slope(second.unwrap_or(0.0)), slope(first), 1.0, 0.0, 0.0],
        "skewY" => [1.0, slope(first), 0.0, 1.0, 0.0, 0.0],
        "rotate" | "rotateZ" => {
            let (sine, cosine) = first.to_radians().sin_cos();
            let exact = |each: f64| if first % 90.0 == 0.0 { each.round() } else { each };
            [cosine, sine, -sine, cosine, 0.0, 0.0].map(exact)
        }
        _ => return Matrix::IDENTITY,
    })
}
