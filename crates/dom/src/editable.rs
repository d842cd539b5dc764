//! Which nodes the user can edit: <https://html.spec.whatwg.org/#making-document-regions-editable:-the-contenteditable-content-attribute>

use html5ever::local_name;

use crate::{Element, NodeId, Tree};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Editability {
    ReadOnly,
    RichText,
    PlainText,
}

impl Element {
    /// The state of its `contenteditable` attribute. None if it inherits.
    pub(crate) fn editability(&self) -> Option<Editability> {
        match &*self.attribute(&local_name!("contenteditable")).filter(|_| self.is_html())?.to_ascii_lowercase() {
            "" | "true" => Some(Editability::RichText),
            "plaintext-only" => Some(Editability::PlainText),
            "false" => Some(Editability::ReadOnly),
            _ => None,
        }
    }
}

impl Tree {
    pub fn is_in_design_mode(&self, document: NodeId) -> bool {
        self.in_design_mode.contains(&document)
    }

    pub fn set_design_mode(&mut self, document: NodeId, on: bool) {
        self.in_design_mode.retain(|&page| page != document);
        self.in_design_mode.extend((on && self.is_page(document)).then_some(document));
        self.note_shape(document);
    }

    /// The outermost of the editable elements around a node. In design mode, Chromium stops at the body.
    pub fn editing_host(&self, id: NodeId) -> Option<NodeId> {
        let is_designed = self.is_in_design_mode(self.document(id)) && self.root(id) == self.document(id);
        let (mut host, mut outermost) = (None, None);
        for (each, element) in self.lineage(id).filter_map(|each| Some((each, self.element(each)?))) {
            match element.editability() {
                Some(Editability::ReadOnly) => return host,
                Some(_) => host = Some(each),
                None => {}
            }
            outermost = outermost.filter(|&inner| self.is(inner, &local_name!("body"))).or(Some(each));
        }
        if is_designed { outermost } else { host }
    }

    pub(crate) fn is_editable(&self, id: NodeId) -> bool {
        self.editing_host(id).is_some()
    }

    pub(crate) fn is_editing_host(&self, id: NodeId) -> bool {
        let may_be = |element: &Element| !self.in_design_mode.is_empty() || element.editability().is_some();
        self.element(id).is_some_and(may_be) && self.editing_host(id) == Some(id)
    }
}
