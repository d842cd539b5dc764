//! Which node may go where: <https://dom.spec.whatwg.org/#concept-node-ensure-pre-insertion-validity>

use std::iter::successors;

use crate::node::{NodeData, NodeId};
use crate::tree::Tree;

/// Where among a parent's children a node is to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    Last,
    Before(NodeId),
    InsteadOf(NodeId),
    InsteadOfAll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HierarchyError {
    ParentIsALeaf,
    ContainsParent,
    /// The node named by the placement has another parent.
    NotAChild,
    WrongKind,
    SecondRootElement,
    SecondDoctype,
    DoctypeAfterElement,
}

impl Tree {
    pub fn check_placement(&self, parent: NodeId, id: NodeId, placement: Placement) -> Result<(), HierarchyError> {
        if !matches!(self.data(parent), NodeData::Element(_) | NodeData::Document(_) | NodeData::Fragment { .. }) {
            return Err(HierarchyError::ParentIsALeaf);
        }
        if self.holds(id, parent) {
            return Err(HierarchyError::ContainsParent);
        }
        if let Placement::Before(child) | Placement::InsteadOf(child) = placement
            && self.parent(child) != Some(parent)
        {
            return Err(HierarchyError::NotAChild);
        }
        match (self.data(parent), self.data(id)) {
            (_, NodeData::Document(_)) => Err(HierarchyError::WrongKind),
            (NodeData::Document(_), _) => self.check_document_children(&self.children_after(parent, id, placement)),
            (_, NodeData::Doctype(_)) => Err(HierarchyError::WrongKind),
            _ => Ok(()),
        }
    }

    /// Like `contains`, but a template also holds its contents, and a host its shadow tree.
    fn holds(&self, id: NodeId, other: NodeId) -> bool {
        // Most inserted nodes are new leaves, and skipping the climb for them keeps building a deep tree linear.
        if self.first_child(id).is_none()
            && self.element(id).is_none_or(|each| each.template_contents.is_none() && each.shadow.is_none())
        {
            return id == other;
        }
        let holder = |&each: &NodeId| match self.data(each) {
            NodeData::Fragment { host } => *host,
            _ => self.parent(each),
        };
        successors(Some(other), holder).any(|each| each == id)
    }

    /// The children that `parent` would have. A node that is among them already counts twice, as in the standard.
    fn children_after(&self, parent: NodeId, id: NodeId, placement: Placement) -> Vec<NodeId> {
        let mut children: Vec<NodeId> = self.children(parent).collect();
        let place_of = |child| children.iter().take_while(|&&each| each != child).count();
        let replaced = match placement {
            Placement::Last => children.len()..children.len(),
            Placement::Before(child) => place_of(child)..place_of(child),
            Placement::InsteadOf(child) => place_of(child)..place_of(child) + 1,
            Placement::InsteadOfAll => 0..children.len(),
        };
        let added = match self.data(id) {
            NodeData::Fragment { .. } => self.children(id).collect(),
            _ => vec![id],
        };
        children.splice(replaced, added);
        children
    }

    fn check_document_children(&self, children: &[NodeId]) -> Result<(), HierarchyError> {
        let (mut has_element, mut has_doctype) = (false, false);
        for &child in children {
            match self.data(child) {
                NodeData::Text(_) => return Err(HierarchyError::WrongKind),
                NodeData::Element(_) if has_element => return Err(HierarchyError::SecondRootElement),
                NodeData::Element(_) => has_element = true,
                NodeData::Doctype(_) if has_doctype => return Err(HierarchyError::SecondDoctype),
                NodeData::Doctype(_) if has_element => return Err(HierarchyError::DoctypeAfterElement),
                NodeData::Doctype(_) => has_doctype = true,
                _ => {}
            }
        }
        Ok(())
    }
}
