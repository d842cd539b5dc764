//! The natives that `js/style/layout.native.d.ts` declares.

use everytick_dom::layout::{Layout, Rect};
use everytick_engine::{Context, IntoJs, NativeModule, Result, Value, natives};
use everytick_loop::trace::RenderStep;
use everytick_runtime::agent::errors::unsupported;

use super::tracing::{note_clean, trace, trace_paint};
use super::{Node, Nullable, document, numbers, with_stack, with_view};

pub const NATIVES: NativeModule = natives!("browser/style/layout.native", {
    "reflow" => reflow,
    "layOutUntraced" => |cx, Node(id)| with_stack(cx, id, |view, tree, sheets| view.restyle(tree, sheets) | view.reflow(tree)),
    "paint" => |cx| {
        trace_paint(cx);
        Ok(())
    },
    "decides" => |_, property: String| Ok(Layout::decides(&property)),
    "boundingRect" => |cx, node, as_shown: Option<bool>| {
        Ok(Nullable(Rect::around(&rects(cx, node, as_shown.unwrap_or(true))?).map(Snapped)))
    },
    "clientRects" => |cx, node| Ok(Vec::from_iter(rects(cx, node, true)?.into_iter().map(Snapped))),
    "ignoredProperty" => |cx, node| with_holder(cx, node, |layout, id| layout.ignored_property(id)),
    "unmeasured" => |cx, Node(id)| with_view(cx, id, |view, tree, _| view.unmeasured(tree, id).map(|name| name.to_string())),
    "edges" => |cx, node| with_layout(cx, node, |layout, id| Nullable(layout.edges(id).map(|edges| edges.map(Snapped).into_iter().collect::<Vec<_>>()))),
    "clips" => |cx, node| {
        with_holder(cx, node, |layout, id| Vec::from_iter(layout.clips(id).into_iter().map(|(by, rect)| (by.number(), Snapped(rect)))))
    },
    "isContainedBy" => |cx, node, Node(ancestor)| with_holder(cx, node, |layout, id| layout.is_contained_by(id, ancestor)),
    "elementsAt" => |cx, Node(id), x: f64, y: f64| numbers(with_view(cx, id, |view, tree, _| view.elements_at(tree, (x as f32, y as f32)))?),
    "pointInContent" => |cx, node, x: f64, y: f64| with_layout(cx, node, |layout, id| layout.point_in_content(id, (x as f32, y as f32)).map(widen)),
    "moves" => |cx, node| with_layout(cx, node, |layout, _| layout.moves),
    "overflow" => |cx, node| with_layout(cx, node, |layout, id| widen(layout.overflow(id))),
    "scrollOffset" => |cx, node| with_layout(cx, node, |layout, id| widen(layout.scroll_offset(id))),
    "setScrollOffset" => |cx, node, x: f64, y: f64| with_layout(cx, node, |layout, id| layout.scroll_to(id, x as f32, y as f32)),
    "takeScrolled" => |cx| numbers(with_view(cx, document(cx), |view, _, _| std::mem::take(&mut view.layout.scrolled))?),
    "setNaturalSize" => |cx, Node(id), size: Option<(f64, f64)>| {
        with_view(cx, id, |view, _, _| view.set_natural_size(id, size.map(|(width, height)| (width as f32, height as f32))))
    },
    "imageSize" => |_, everytick_engine::Bytes(bytes)| Ok(imagesize::blob_size(&bytes).ok().map(|size| (size.width, size.height))),
});

fn reflow(cx: Context<'_>, forced: bool) -> Result<bool> {
    let did_work = with_stack(cx, document(cx), |view, tree, _| view.reflow(tree))?;
    if with_view(cx, document(cx), |view, _, _| view.layout.is_cut_short)? {
        return Err(unsupported(cx, "Layout of elements more than 1,024 deep", "nest them less deeply"));
    }
    if did_work {
        trace(cx, RenderStep::Layout, forced);
    } else {
        note_clean(cx, RenderStep::Layout);
    }
    Ok(did_work)
}

pub(super) fn with_layout<T>(
    cx: Context<'_>,
    Node(id): Node,
    work: impl FnOnce(&mut Layout, everytick_dom::NodeId) -> T,
) -> Result<T> {
    with_view(cx, id, |view, _, _| work(&mut view.layout, id))
}

/// As [`with_layout`], but the `svg` element stands for a shape in it.
fn with_holder<T>(
    cx: Context<'_>,
    Node(id): Node,
    work: impl FnOnce(&Layout, everytick_dom::NodeId) -> T,
) -> Result<T> {
    with_view(cx, id, |view, tree, _| work(&view.layout, view.layout.outermost_svg(tree, id).unwrap_or(id)))
}

fn rects(cx: Context<'_>, Node(id): Node, as_shown: bool) -> Result<Vec<Rect>> {
    with_view(cx, id, |view, tree, _| view.rects(tree, id, as_shown))
}

fn widen((x, y): (f32, f32)) -> (f64, f64) {
    (x.into(), y.into())
}

/// A rectangle in Chromium's sixty-fourths of a pixel.
pub(super) struct Snapped(pub Rect);

impl<'js> IntoJs<'js> for Snapped {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        let Rect { x, y, width, height } = self.0;
        let snap = |length: f32| (f64::from(length) * 64.0 + 0.02).floor() / 64.0;
        (snap(x), snap(y), snap(width), snap(height)).into_js(cx)
    }
}
