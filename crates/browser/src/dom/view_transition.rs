//! The natives that `js/animation/view-transition.native.d.ts` declares.

use everytick_dom::{TransitionGroup, ViewTransition};
use everytick_engine::{Context, NativeModule, Result, natives};

use super::{Node, edit, with_stack, with_view};

pub const NATIVES: NativeModule = natives!("browser/animation/view-transition.native", {
    "setViewTransition" => |cx, Node(document), types: Option<Vec<String>>, covers_page| {
        edit(cx, |tree| tree.set_view_transition(document, types.map(|types| ViewTransition { types, covers_page })))
    },
    "namedElements" => |cx, Node(document)| {
        let named = with_view(cx, document, |view, tree, _| view.transition_names(tree))?;
        Ok(Vec::from_iter(named.into_iter().map(|(element, name, classes)| (element.number(), name, classes))))
    },
    "groupAnimations" => group_animations,
});

fn group_animations(
    cx: Context<'_>,
    Node(root): Node,
    name: String,
    classes: String,
    has_old: bool,
    has_new: bool,
) -> Result<Vec<(String, Vec<String>)>> {
    let group = TransitionGroup { name, classes, has_old, has_new };
    with_stack(cx, root, |view, tree, sheets| view.transition_animations(tree, sheets, root, &group))
}
