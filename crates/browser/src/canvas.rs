//! The natives that `js/canvas/paths.native.d.ts` declares.

use everytick_dom::layout::CanvasPath;
use everytick_engine::{Context, NativeModule, Result, natives};

pub(crate) const NATIVES: NativeModule = natives!("browser/canvas/paths.native", {
    "isInFill" => |_, steps, x: f64, y: f64, is_even_odd| Ok(path_of(steps).is_in_fill((x, y), is_even_odd)),
    "isInStroke" => is_in_stroke,
});

type Steps = Vec<(String, Vec<f64>, Vec<f64>, String)>;

fn path_of(steps: Steps) -> CanvasPath {
    let mut path = CanvasPath::default();
    for (method, numbers, transform, data) in steps {
        path.add(&method, &numbers, transform.try_into().unwrap_or_default(), &data);
    }
    path
}

fn is_in_stroke(
    _: Context<'_>,
    steps: Steps,
    x: f64,
    y: f64,
    (width, cap, join, miter_limit): (f64, String, String, f64),
    (offset, lengths): (f64, Vec<f64>),
) -> Result<bool> {
    Ok(path_of(steps).is_in_stroke((x, y), (width, &cap, &join, miter_limit), (offset, &lengths)))
}
