//! Editing attributes, and keeping in step what depends on them.

use html5ever::{LocalName, local_name};

use crate::node::{Attribute, NodeId};
use crate::tree::Tree;

impl Tree {
    /// Adds an attribute, or gives a new value to the one with the same namespace and local name.
    pub fn set_attribute(&mut self, id: NodeId, attribute: Attribute) {
        self.edit_attributes(id, attribute.name.local.clone(), |all| {
            match all.iter_mut().find(|each| each.name.expanded() == attribute.name.expanded()) {
                Some(present) => present.value = attribute.value,
                None => all.push(attribute),
            }
        });
    }

    /// Removes the attribute at this place in the element's list, if there is one.
    pub fn remove_attribute(&mut self, id: NodeId, index: usize) {
        if let Some(attribute) = self.element(id).and_then(|element| element.attributes.get(index)) {
            self.edit_attributes(id, attribute.name.local.clone(), |all| drop(all.remove(index)));
        }
    }

    fn edit_attributes(&mut self, id: NodeId, name: LocalName, edit: impl FnOnce(&mut Vec<Attribute>)) {
        if !matches!(name, local_name!("class") | local_name!("style")) {
            self.note_shape(id);
        }
        // Chromium writes `element.style` back to the attribute only when that is read.
        if name != local_name!("style") {
            self.note_version(id);
        }
        let renames = matches!(name, local_name!("id") | local_name!("name"));
        if renames {
            self.remove_names(id);
        }
        let slot_of = |tree: &Tree| (name == local_name!("slot")).then(|| tree.assigned_slot(id)).flatten();
        let former_slot = slot_of(self);
        let assignments = if name == local_name!("name") { self.assignments(id, id) } else { Vec::new() };
        if let Some(element) = self.element_mut(id) {
            edit(&mut element.attributes);
        }
        self.signal_changed(assignments);
        if slot_of(self) != former_slot {
            self.signal_slot(former_slot);
            self.signal_slot(slot_of(self));
        }
        if renames {
            self.add_names(id);
        }
        self.control_attribute_changed(id, &name);
    }
}
