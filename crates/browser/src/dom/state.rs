//! The natives that `js/tree/state.native.d.ts` declares.

use everytick_dom::Flag;
use everytick_engine::{Context, NativeModule, Result, natives};

use super::{MaybeNode, Node, Nullable, edit, numbers, tree};

pub const NATIVES: NativeModule = natives!("browser/tree/state.native", {
    "isDisabled" => |cx, Node(id)| Ok(tree(cx).is_disabled(id)),
    "formOwner" => |cx, Node(id)| Ok(MaybeNode(tree(cx).form_owner(id))),
    "radioGroup" => |cx, Node(id)| numbers(tree(cx).radio_group(id)),
    "isChecked" => |cx, Node(id)| Ok(tree(cx).is_checked(id)),
    "setChecked" => |cx, Node(id), on| edit(cx, |tree| tree.set_checked(id, on)),
    "isIndeterminate" => |cx, Node(id)| Ok(tree(cx).flag(id, Flag::Indeterminate)),
    "setIndeterminate" => |cx, Node(id), on| edit(cx, |tree| tree.set_flag(id, Flag::Indeterminate, on)),
    "selectedOptions" => |cx, Node(id)| numbers(tree(cx).selected_options(id)),
    "selectOnly" => |cx, Node(id), MaybeNode(option)| edit(cx, |tree| tree.select_only(id, option)),
    "dirtyValue" => |cx, Node(id)| Ok(Nullable(tree(cx).element(id).and_then(|control| control.dirty_value.clone()))),
    "setDirtyValue" => set_dirty_value,
    "resetControl" => |cx, Node(id)| edit(cx, |tree| tree.reset_control(id)),

    "hasStarted" => |cx, Node(id)| Ok(tree(cx).flag(id, Flag::AlreadyStarted)),
    "markStarted" => |cx, Node(id), on: Option<bool>| edit(cx, |tree| tree.set_flag(id, Flag::AlreadyStarted, on != Some(false))),

    "setModal" => |cx, Node(id), on| edit(cx, |tree| tree.set_on_top(id, Flag::Modal, on)),
    "setPopoverOpen" => |cx, Node(id), on| edit(cx, |tree| tree.set_on_top(id, Flag::PopoverOpen, on)),
    "setValidity" => |cx, Node(id), is_valid: Option<bool>| edit(cx, |tree| {
        tree.set_flag(id, Flag::Valid, is_valid == Some(true));
        tree.set_flag(id, Flag::Invalid, is_valid == Some(false));
    }),
    "setInRange" => |cx, Node(id), is_in_range: Option<bool>| edit(cx, |tree| {
        tree.set_flag(id, Flag::InRange, is_in_range == Some(true));
        tree.set_flag(id, Flag::OutOfRange, is_in_range == Some(false));
    }),
    "setInteracted" => |cx, Node(id), on| edit(cx, |tree| tree.set_flag(id, Flag::Interacted, on)),
    "setPointing" => |cx, on| edit(cx, |tree| tree.is_pointing = on),
    "isFormAssociated" => |cx, Node(id)| Ok(tree(cx).flag(id, Flag::FormAssociated)),

    "setFullscreen" => |cx, MaybeNode(id)| edit(cx, |tree| tree.set_fullscreen(id)),
    "fullscreen" => |cx| Ok(MaybeNode(tree(cx).fullscreen())),
    "setTarget" => |cx, MaybeNode(id)| edit(cx, |tree| tree.target = id),
    "focused" => |cx| Ok(MaybeNode(tree(cx).focused)),
    "editingHost" => |cx, Node(id)| Ok(MaybeNode(tree(cx).editing_host(id))),
    "isInDesignMode" => |cx, Node(id)| Ok(tree(cx).is_in_design_mode(id)),
    "setDesignMode" => |cx, Node(id), on| edit(cx, |tree| tree.set_design_mode(id, on)),
    "setFocused" => |cx, MaybeNode(id)| edit(cx, |tree| tree.focused = id),
    "isHovered" => |cx, Node(id)| Ok(tree(cx).hovered().contains(&id)),
    "setHovered" => |cx, nodes: Vec<Node>| Ok(tree(cx).set_hovered(nodes.into_iter().map(|node| node.0).collect())),
    "setPressed" => |cx, nodes: Vec<Node>| edit(cx, |tree| tree.set_pressed(nodes.into_iter().map(|node| node.0).collect())),
    "clicked" => |cx| Ok(MaybeNode(tree(cx).clicked)),
    "setClicked" => |cx, Node(id)| edit(cx, |tree| tree.clicked = Some(id)),
    "isInert" => |cx, Node(id)| Ok(tree(cx).is_inert(id)),
    "topLayer" => |cx| numbers(tree(cx).top_layer()),
});

fn set_dirty_value(cx: Context<'_>, Node(id): Node, value: String) -> Result<()> {
    if let Some(control) = tree(cx).element_mut(id) {
        control.dirty_value = Some(value);
    }
    Ok(())
}
