//! What is shown over the rest of a page, and what the user cannot reach: <https://drafts.csswg.org/css-position-4/#top-layer>

use crate::{Flag, NodeId, Tree};

impl Tree {
    /// The modal dialogs, open popovers and fullscreen elements of all documents, the topmost last.
    pub fn top_layer(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        self.top_layer.iter().copied()
    }

    /// `flag` is [`Flag::Modal`] or [`Flag::PopoverOpen`].
    pub fn set_on_top(&mut self, id: NodeId, flag: Flag, on: bool) {
        self.set_flag(id, flag, on);
        self.restack(id);
    }

    pub fn fullscreen(&self) -> Option<NodeId> {
        self.fullscreen
    }

    pub fn set_fullscreen(&mut self, id: Option<NodeId>) {
        let former = std::mem::replace(&mut self.fullscreen, id);
        former.into_iter().chain(id).for_each(|each| self.restack(each));
    }

    pub(crate) fn leave_top_layer(&mut self, id: NodeId) {
        if self.top_layer.contains(&id) {
            self.fullscreen.take_if(|each| *each == id);
            self.set_flag(id, Flag::Modal, false);
            self.set_on_top(id, Flag::PopoverOpen, false);
        }
    }

    fn restack(&mut self, id: NodeId) {
        self.top_layer.retain(|&each| each != id);
        let is_on_top = self.flag(id, Flag::Modal) || self.flag(id, Flag::PopoverOpen) || self.fullscreen == Some(id);
        self.top_layer.extend(is_on_top.then_some(id));
        self.note_shape(id);
    }

    /// <https://html.spec.whatwg.org/#inert-subtrees>. A modal dialog escapes the `inert` of what is around it.
    pub fn is_inert(&self, id: NodeId) -> bool {
        let blocks = |&each: &NodeId| self.flag(each, Flag::Modal) && self.document(each) == self.document(id);
        let (modal, attribute) = (self.top_layer().rfind(blocks), "inert".into());
        for each in self.flat_lineage(id) {
            if self.element(each).is_some_and(|element| element.is_html() && element.has(&attribute)) {
                return true;
            }
            if Some(each) == modal {
                return false;
            }
        }
        modal.is_some()
    }
}
