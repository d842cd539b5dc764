//! Copying nodes, and comparing them.

use crate::node::{Attribute, Element, NodeData, NodeId};
use crate::tree::Tree;

impl Tree {
    /// A copy that belongs to `document`; a copy of a document belongs to itself.
    pub fn clone_node(&mut self, id: NodeId, document: NodeId, deep: bool) -> NodeId {
        let root = self.copy(id, document);
        let mut unfilled = if deep { vec![(id, root)] } else { Vec::new() };
        unfilled.extend(self.copy_shadow_root(id, root));
        while let Some((original, copy)) = unfilled.pop() {
            let contents = |each| self.element(each).and_then(Element::template_contents);
            unfilled.extend(contents(original).zip(contents(copy)));
            let mut next = self.first_child(original);
            while let Some(child) = next {
                let child_copy = self.copy(child, self.document(copy));
                self.insert(copy, child_copy, None);
                unfilled.push((child, child_copy));
                unfilled.extend(self.copy_shadow_root(child, child_copy));
                next = self.next_sibling(child);
            }
        }
        root
    }

    fn copy(&mut self, id: NodeId, document: NodeId) -> NodeId {
        let data = match self.data(id) {
            NodeData::Fragment { .. } => NodeData::FRAGMENT,
            data => data.clone(),
        };
        let copy = self.create(document, data);
        if let Some(element) = self.element_mut(copy) {
            element.reset_for_clone();
        }
        self.give_template_contents(copy);
        if let Some(content_type) = self.xml_types.get(&id).cloned() {
            self.xml_types.insert(copy, content_type);
        }
        copy
    }

    /// Gives the original's root and the copy's, which is still empty.
    fn copy_shadow_root(&mut self, original: NodeId, copy: NodeId) -> Option<(NodeId, NodeId)> {
        let shadow = self.element(original)?.shadow.filter(|shadow| shadow.options.clonable)?;
        Some((shadow.root, self.attach_shadow(copy, shadow.options)?))
    }

    /// Whether two nodes and their descendants are alike, as for `isEqualNode`.
    pub fn is_equal(&self, left: NodeId, right: NodeId) -> bool {
        let alike = |(left, right)| {
            let same_data = match (self.data(left), self.data(right)) {
                (NodeData::Element(a), NodeData::Element(b)) => {
                    let same =
                        |x: &Attribute, y: &Attribute| x.name.expanded() == y.name.expanded() && x.value == y.value;
                    a.name == b.name
                        && a.attributes.len() == b.attributes.len()
                        && a.attributes.iter().all(|x| b.attributes.iter().any(|y| same(x, y)))
                }
                (NodeData::Text(a), NodeData::Text(b)) | (NodeData::Comment(a), NodeData::Comment(b)) => a == b,
                (NodeData::Doctype(a), NodeData::Doctype(b)) => a == b,
                (NodeData::Instruction { target: a, text: x }, NodeData::Instruction { target: b, text: y }) => {
                    a == b && x == y
                }
                (a, b) => a.node_type() == b.node_type(),
            };
            same_data && self.children(left).count() == self.children(right).count()
        };
        self.subtree(left).zip(self.subtree(right)).all(alike)
    }
}
