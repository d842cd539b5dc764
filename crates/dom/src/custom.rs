//! What selectors, clones and the parser need to know of custom elements. Their definitions are the host's.

use html5ever::LocalName;

use crate::node::{Element, Flag, NodeId};
use crate::tree::Tree;

/// The parts that few elements have.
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

    /// A copy has to be upgraded by itself, and is shown nowhere yet.
    pub(crate) fn forget_identity(&mut self) {
        self.shadow = None;
        self.customization.iter_mut().for_each(|each| each.states.clear());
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
