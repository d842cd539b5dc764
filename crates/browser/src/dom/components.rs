//! The natives that `js/tree/components.native.d.ts` declares.

use everytick_dom::{Flag, NodeId, ShadowOptions, parse_fragment_with_shadows};
use everytick_engine::{Context, NativeModule, Result, Value, natives};

use super::collection::growing_tree;
use super::{MaybeNode, Node, numbers, tree};

pub const NATIVES: NativeModule = natives!("browser/tree/components.native", {
    "attachShadow" => attach_shadow,
    "shadowOptions" => shadow_options,
    "serializableShadowRoots" => serializable_shadow_roots,
    "hasShadowRoots" => |cx| Ok(tree(cx).has_had_shadow_roots),
    "shadowRoot" => |cx, Node(id)| Ok(MaybeNode(tree(cx).shadow_root(id))),
    "shadowHost" => |cx, Node(id)| Ok(MaybeNode(tree(cx).shadow_host(id))),
    "rootOf" => |cx, Node(id)| Ok(tree(cx).root(id).number()),
    "shadowInclusiveAncestors" => |cx, Node(id)| numbers(tree(cx).composed_lineage(id)),
    "flatInclusiveAncestors" => |cx, Node(id)| numbers(tree(cx).flat_lineage(id)),
    "flatSubtree" => |cx, Node(id)| numbers(tree(cx).flat_subtree(id)),
    "innerHtmlWith" => inner_html_with,
    "parseWithShadows" => |cx, Node(id), text: String| Ok(parse_fragment_with_shadows(&mut *growing_tree(cx)?, id, &text).number()),

    "slots" => |cx, Node(id)| numbers(tree(cx).slots(id)),
    "assignedSlot" => |cx, Node(id)| Ok(MaybeNode(tree(cx).assigned_slot(id))),
    "assignedNodes" => |cx, Node(id)| numbers(tree(cx).assigned_nodes(id)),
    "assign" => assign,

    "defineName" => define_name,
    "customName" => |cx, Node(id)| Ok(tree(cx).element(id).and_then(|each| Some(each.custom_name()?.to_string()))),
    "withDefinitions" => with_definitions,
    "setIs" => set_is,
    "setStates" => set_states,
    "markUpgraded" => mark_upgraded,
});

fn attach_shadow<'js>(cx: Context<'js>, Node(host): Node, init: Value<'js>) -> Result<MaybeNode> {
    let options = ShadowOptions {
        closed: init.get("closed")?.is_truthy(),
        delegates_focus: init.get("delegatesFocus")?.is_truthy(),
        manual_slots: init.get("manualSlots")?.is_truthy(),
        clonable: init.get("clonable")?.is_truthy(),
        serializable: init.get("serializable")?.is_truthy(),
        declarative: false,
    };
    let mut tree = tree(cx);
    match tree.element_mut(host).and_then(|element| element.shadow.as_mut()) {
        Some(present) if present.options.declarative && present.options.closed == options.closed => {
            present.options.declarative = false;
            Ok(MaybeNode(Some(present.root)))
        }
        _ => Ok(MaybeNode(tree.attach_shadow(host, options))),
    }
}

fn shadow_options(cx: Context<'_>, Node(root): Node) -> Result<Value<'_>> {
    let options = {
        let tree = tree(cx);
        tree.shadow_host(root).and_then(|host| Some(tree.element(host)?.shadow?.options)).unwrap_or_default()
    };
    let described = cx.object()?;
    described.define("closed", options.closed)?;
    described.define("delegatesFocus", options.delegates_focus)?;
    described.define("manualSlots", options.manual_slots)?;
    described.define("clonable", options.clonable)?;
    described.define("serializable", options.serializable)?;
    Ok(described)
}

fn inner_html_with(cx: Context<'_>, Node(id): Node, roots: Vec<Node>) -> Result<String> {
    Ok(tree(cx).inner_html_with(id, &roots.into_iter().map(|Node(root)| root).collect::<Vec<_>>()))
}

fn assign(cx: Context<'_>, Node(slot): Node, nodes: Vec<Node>) -> Result<()> {
    tree(cx).assign(slot, nodes.into_iter().map(|Node(id)| id).collect());
    Ok(())
}

fn define_name(cx: Context<'_>, name: String) -> Result<()> {
    tree(cx).defined_names.insert(name.into());
    Ok(())
}

fn with_definitions(cx: Context<'_>, Node(root): Node, name: Option<String>) -> Result<Vec<u32>> {
    let tree = tree(cx);
    let is_wanted = |&id: &NodeId| match &name {
        Some(name) => tree.element(id).and_then(|each| each.custom_name()).is_some_and(|own| **own == **name),
        None => tree.has_definition(id),
    };
    numbers(tree.composed_subtree(root).filter(is_wanted))
}

fn set_is(cx: Context<'_>, Node(id): Node, name: String) -> Result<()> {
    if let Some(element) = tree(cx).element_mut(id) {
        element.customize().is = Some(name.into());
    }
    Ok(())
}

fn set_states(cx: Context<'_>, Node(id): Node, states: Vec<String>) -> Result<()> {
    if let Some(element) = tree(cx).element_mut(id) {
        element.customize().states = states.into_iter().map(Into::into).collect();
    }
    Ok(())
}

fn mark_upgraded(cx: Context<'_>, Node(id): Node, is_form_associated: bool) -> Result<()> {
    tree(cx).set_flag(id, Flag::Upgraded, true);
    tree(cx).set_flag(id, Flag::FormAssociated, is_form_associated);
    Ok(())
}

fn serializable_shadow_roots(cx: Context<'_>) -> Result<Vec<u32>> {
    let tree = tree(cx);
    let shadows = tree.shadow_roots().iter().filter_map(|&root| tree.element(tree.shadow_host(root)?)?.shadow);
    numbers(shadows.filter(|shadow| shadow.options.serializable).map(|shadow| shadow.root))
}
