//! The natives that `js/style/cascade.native.d.ts` declares.

use everytick_dom::css::conditions::{evaluate_media, supports};
use everytick_dom::css::registration::Registration;
use everytick_dom::{StyleChange, View};
use everytick_engine::{Context, IntoJs, NativeModule, Result, natives};
use everytick_loop::trace::RenderStep;
use memchr::memmem::find;

use super::tracing::trace;
use super::{Node, Nullable, document, with_stack, with_view};

pub const NATIVES: NativeModule = natives!("browser/style/cascade.native", {
    "restyle" => restyle,
    "restyleUntraced" => |cx, Node(id)| with_stack(cx, id, View::restyle),
    "computedValue" => |cx, Node(id), name: String| {
        with_view(cx, id, |view, _, _| view.style(id).map(|style| style.text(&name)).unwrap_or_default())
    },
    "baseValue" => |cx, Node(id), name: String| {
        with_view(cx, id, |view, _, _| view.base_style(id).map(|style| style.text(&name)).unwrap_or_default())
    },
    "resolvedValue" => |cx, Node(id), pseudo: String, name: String| {
        with_view(cx, id, |view, _, _| view.resolved_value(id, &pseudo, &name).unwrap_or_default())
    },
    "isRendered" => |cx, Node(id)| with_view(cx, id, |view, _, _| view.is_rendered(id)),
    "computeDeclaration" => |cx, Node(id), name: String, text: String| {
        with_view(cx, id, |view, tree, _| view.compute_declaration(tree, id, &name, &text))
    },
    "takeStyleChanges" => take_style_changes,
    "setAnimatedValues" => |cx, Node(id), values: Vec<(String, String)>| {
        with_view(cx, id, |view, _, _| view.set_animated_values(id, &values))
    },
    "keyframes" => |cx, Node(id), name: String| {
        with_view(cx, id, |view, tree, sheets| Nullable(view.keyframes(tree, sheets, id, &name)))
    },
    "registerProperty" => |cx, name: String, syntax: String, inherits, initial: Option<String>| {
        let registration = Registration::new(&syntax, inherits, initial.as_deref());
        with_view(cx, document(cx), |view, _, _| registration.map(|each| view.register(&name, each)))
    },
    "isTyped" => |cx, name: String| with_view(cx, document(cx), |view, _, _| view.is_typed(&name)),
    "evaluateMedia" => |cx, query: String| with_view(cx, document(cx), |view, _, _| evaluate_media(&query, view.viewport())),
    "supports" => |_, condition: String| Ok(supports(&condition)),
    "viewport" => |cx| with_view(cx, document(cx), |view, _, _| view.viewport()),
    "setViewport" => |cx, width, height| with_view(cx, document(cx), |view, _, _| view.set_viewport((width, height))),
    "mentions" => |_, text: String, lists: Vec<String>| {
        let holds = |word: &str| find(text.as_bytes(), word.as_bytes()).is_some();
        Ok(Vec::from_iter(lists.iter().map(|words| words.split(' ').any(holds))))
    },
});

fn restyle(cx: Context<'_>, forced: bool) -> Result<bool> {
    let did_work = with_stack(cx, document(cx), View::restyle)?;
    if did_work {
        trace(cx, RenderStep::Style, forced);
    }
    Ok(did_work)
}

fn take_style_changes(cx: Context<'_>) -> Result<Vec<impl IntoJs<'_>>> {
    let describe = |StyleChange { element, was_rendered, is_rendered, values }| {
        (element.number(), was_rendered, is_rendered, values)
    };
    with_view(cx, document(cx), |view, _, _| view.changes.drain(..).map(describe).collect())
}
