//! The natives that `js/style/svg.native.d.ts` declares.

use everytick_engine::{Context, NativeModule, Result, natives};
use everytick_runtime::agent::errors::unsupported;

use super::{Node, with_view};

pub const NATIVES: NativeModule = natives!("browser/style/svg.native", {
    "boundingBox" => bounding_box,
    "matrices" => |cx, Node(id)| {
        with_view(cx, id, |view, tree, _| view.svg_matrices(tree, id).map(|[own, screen]| (own.to_vec(), screen.to_vec())))
    },
    "lengthOf" => |cx, Node(id), name: String| with_view(cx, id, |view, tree, _| view.svg_length(tree, id, &name)),
    "outline" => |cx, Node(id), distance: f64| with_view(cx, id, |view, tree, _| view.svg_outline(tree, id, distance)),
    "textLength" => |cx, Node(id)| with_view(cx, id, |view, tree, _| view.svg_text_length(tree, id)),
    "parseTransforms" => |_, text: String| Ok(everytick_dom::layout::parse_svg_transforms(&text)),
});

fn bounding_box(cx: Context<'_>, Node(id): Node) -> Result<Vec<f64>> {
    with_view(cx, id, |view, tree, _| view.svg_bounds(tree, id))?.map(Vec::from).map_err(|name| {
        unsupported(cx, &format!("Measuring a box that depends on the content of <{name}>"), "measure another element")
    })
}
