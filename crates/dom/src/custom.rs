//! What selectors, clones and the parser need to know of custom elements. Their definitions are the host's.

use html5ever::LocalName;

use crate::node::{Element, Flag, NodeId};
use crate::tree::Tree;

/// The state of a custom element. It is boxed, because few elements have any.
#[derive(Clone, Debug, Default)]
pub struct Customization {
    /// The definition that a built-in element asked for when it was made.
    pub is: Option<LocalName>,
    /// What `:state()` matches.
    pub states: Vec<LocalName>,
}

impl Element {
    /// The name of the definition that would make this a custom element.
    pub fn custom_name(&self) -> Option<&LocalName> {
        let name = self.html_name()?;
        if name.contains('-') { Some(name) } else { self.customization.as_ref()?.is.as_ref() }
    }

    pub fn customize(&mut self) -> &mut Customization {
        self.customization.get_or_insert_default()
    }

    /// Clears what a clone does not inherit: it must be upgraded again, and is not in the top layer.
    pub(crate) fn reset_for_clone(&mut self) {
        self.shadow = None;
        if let Some(customization) = &mut self.customization {
            customization.states.clear();
        }
        for flag in [Flag::Upgraded, Flag::FormAssociated, Flag::Modal, Flag::PopoverOpen] {
            self.set_flag(flag, false);
        }
    }
}

impl Tree {
    /// Whether the element asks for a name that has been defined.
    pub fn has_definition(&self, id: NodeId) -> bool {
        self.element(id).and_then(Element::custom_name).is_some_and(|name| self.defined_names.contains(name))
    }
}
