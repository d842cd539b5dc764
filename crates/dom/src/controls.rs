//! The state of form controls, which selectors see as well as scripts.

use html5ever::{LocalName, local_name};

use crate::node::{Element, Flag, NodeId};
use crate::tree::Tree;

impl Element {
    pub(crate) fn is_input_of_type(&self, kind: &str) -> bool {
        self.html_name() == Some(&local_name!("input"))
            && self.attribute(&local_name!("type")).is_some_and(|value| value.eq_ignore_ascii_case(kind))
    }

    pub(crate) fn can_be_disabled(&self) -> bool {
        let names = ["button", "input", "select", "textarea", "fieldset", "optgroup", "option"];
        self.html_name().is_some_and(|name| names.contains(&&**name)) || self.flag(Flag::FormAssociated)
    }

    pub(crate) fn follow_checked_attribute(&mut self) {
        let attribute = match self.html_name() {
            _ if self.flag(Flag::CheckedIsDirty) => return,
            Some(&local_name!("input")) => local_name!("checked"),
            Some(&local_name!("option")) => local_name!("selected"),
            _ => return,
        };
        self.set_flag(Flag::Checked, self.has(&attribute));
    }
}

impl Tree {
    pub fn flag(&self, id: NodeId, flag: Flag) -> bool {
        self.element(id).is_some_and(|element| element.flag(flag))
    }

    pub fn set_flag(&mut self, id: NodeId, flag: Flag, on: bool) {
        if self.flag(id, flag) != on
            && let Some(element) = self.element_mut(id)
        {
            element.set_flag(flag, on);
        }
    }

    fn has(&self, id: NodeId, attribute: &LocalName) -> bool {
        self.element(id).is_some_and(|element| element.has(attribute))
    }

    /// <https://html.spec.whatwg.org/#concept-element-disabled>
    pub fn is_disabled(&self, id: NodeId) -> bool {
        let Some(element) = self.element(id).filter(|element| element.can_be_disabled()) else { return false };
        let is_disabled = |each, name| self.is(each, &name) && self.has(each, &local_name!("disabled"));
        let first_legend = |fieldset| self.children(fieldset).find(|&each| self.is(each, &local_name!("legend")));
        element.has(&local_name!("disabled"))
            || match element.name.local {
                local_name!("optgroup") => false,
                local_name!("option") => self.parent(id).is_some_and(|up| is_disabled(up, local_name!("optgroup"))),
                _ => self.lineage(id).zip(self.lineage(id).skip(1)).any(|(child, parent)| {
                    is_disabled(parent, local_name!("fieldset")) && first_legend(parent) != Some(child)
                }),
            }
    }

    pub fn form_owner(&self, id: NodeId) -> Option<NodeId> {
        let is_form = |&each: &NodeId| self.is(each, &local_name!("form"));
        match self.element(id)?.attribute(&local_name!("form")) {
            Some(name) if self.is_connected(id) => self.element_by_id(self.root(id), name).filter(is_form),
            _ => self.lineage(id).skip(1).find(is_form),
        }
    }

    /// The radio buttons of which only one can be checked, this one among them. Empty for any other node.
    pub fn radio_group(&self, id: NodeId) -> Vec<NodeId> {
        let radio = |each| self.element(each).filter(|element| element.is_input_of_type("radio"));
        let name_of = |each| radio(each)?.attribute(&local_name!("name")).filter(|name| !name.is_empty());
        let Some(name) = name_of(id) else { return radio(id).map(|_| id).into_iter().collect() };
        let form = self.form_owner(id);
        self.subtree(self.root(id))
            .filter(|&each| name_of(each) == Some(name) && self.form_owner(each) == form)
            .collect()
    }

    /// The select that lists this option.
    pub fn select_of(&self, option: NodeId) -> Option<NodeId> {
        self.lineage(option).find(|&each| self.is(each, &local_name!("select")))
    }

    pub fn options(&self, select: NodeId) -> impl Iterator<Item = NodeId> {
        self.descendants(select).filter(|&each| self.is(each, &local_name!("option")))
    }

    /// An input's checkedness, or an option's selectedness.
    pub fn is_checked(&self, id: NodeId) -> bool {
        self.flag(id, Flag::Checked)
            || self.is(id, &local_name!("option"))
                && self.select_of(id).and_then(|select| self.fallback_option(select)) == Some(id)
    }

    pub fn selected_options(&self, select: NodeId) -> Vec<NodeId> {
        self.options(select)
            .filter(|&each| self.flag(each, Flag::Checked))
            .chain(self.fallback_option(select))
            .collect()
    }

    /// What a drop-down shows while no option has been chosen.
    fn fallback_option(&self, select: NodeId) -> Option<NodeId> {
        let element = self.element(select)?;
        let rows = element.attribute(&local_name!("size")).and_then(|size| size.trim().parse::<u32>().ok());
        let needs_one = !element.has(&local_name!("multiple"))
            && rows.is_none_or(|rows| rows <= 1)
            && !element.flag(Flag::NothingSelected)
            && !self.options(select).any(|each| self.flag(each, Flag::Checked));
        self.options(select).find(|&each| !self.is_disabled(each)).filter(|_| needs_one)
    }

    /// Checks or selects, as the user or a script does.
    pub fn set_checked(&mut self, id: NodeId, checked: bool) {
        self.set_flag(id, Flag::CheckedIsDirty, true);
        self.set_flag(id, Flag::Checked, checked);
        self.uncheck_rest_of_group(id);
        self.deselect_other_options(id);
    }

    /// Makes one option the whole selection, or empties it.
    pub fn select_only(&mut self, select: NodeId, option: Option<NodeId>) {
        for each in self.options(select).collect::<Vec<_>>() {
            self.set_flag(each, Flag::Checked, false);
        }
        self.set_flag(select, Flag::NothingSelected, option.is_none());
        if let Some(option) = option {
            self.set_checked(option, true);
        }
    }

    /// Forgets what the user and scripts have done to a control.
    pub fn reset_control(&mut self, control: NodeId) {
        self.set_flag(control, Flag::NothingSelected, false);
        for id in self.options(control).chain([control]).collect::<Vec<_>>() {
            if let Some(element) = self.element_mut(id) {
                element.dirty_value = None;
                element.set_flag(Flag::CheckedIsDirty, false);
            }
            self.control_attribute_changed(id, &local_name!("checked"));
        }
    }

    pub(crate) fn control_attribute_changed(&mut self, id: NodeId, name: &LocalName) {
        match *name {
            local_name!("checked") | local_name!("selected") => {
                if let Some(element) = self.element_mut(id) {
                    element.follow_checked_attribute();
                }
                self.uncheck_rest_of_group(id);
                self.deselect_other_options(id);
            }
            local_name!("name") | local_name!("type") => self.uncheck_rest_of_group(id),
            _ => {}
        }
    }

    pub(crate) fn uncheck_rest_of_group(&mut self, id: NodeId) {
        if self.flag(id, Flag::Checked) {
            for other in self.radio_group(id) {
                self.set_flag(other, Flag::Checked, other == id);
            }
        }
    }

    pub(crate) fn settle_inserted_options(&mut self, parent: NodeId, inserted: NodeId) {
        if self.is(parent, &local_name!("select")) || self.is(parent, &local_name!("optgroup")) {
            for option in self.options(inserted).chain([inserted]).collect::<Vec<_>>() {
                self.deselect_other_options(option);
            }
        }
    }

    fn deselect_other_options(&mut self, id: NodeId) {
        let Some(select) = self.is(id, &local_name!("option")).then(|| self.select_of(id)).flatten() else { return };
        self.set_flag(select, Flag::NothingSelected, false);
        if self.flag(id, Flag::Checked) && !self.has(select, &local_name!("multiple")) {
            for other in self.options(select).collect::<Vec<_>>() {
                self.set_flag(other, Flag::Checked, other == id);
            }
        }
    }
}
