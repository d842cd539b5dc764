//! Shadow trees, their slots, and the flat tree that they make: <https://dom.spec.whatwg.org/#shadow-trees>

use std::iter::{from_fn, successors};

use html5ever::{LocalName, local_name};

use crate::node::{NodeData, NodeId};
use crate::tree::Tree;

const PLAIN_HOSTS: &str = "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShadowOptions {
    pub closed: bool,
    pub delegates_focus: bool,
    /// Its slots hold what [`Tree::assign`] gave them, and names play no part.
    pub manual_slots: bool,
    pub clonable: bool,
    pub serializable: bool,
    /// Markup made it, and no script has claimed it yet.
    pub declarative: bool,
}

/// What a host knows of its shadow tree. The root is a fragment.
#[derive(Clone, Copy, Debug)]
pub struct Shadow {
    pub root: NodeId,
    pub options: ShadowOptions,
}

impl Tree {
    /// Gives the new root, or nothing if the element cannot be a host or is one already.
    pub fn attach_shadow(&mut self, host: NodeId, options: ShadowOptions) -> Option<NodeId> {
        let name = self.element(host).filter(|element| element.shadow.is_none())?.html_name()?;
        if !name.contains('-') && !PLAIN_HOSTS.split(' ').any(|each| *each == **name) {
            return None;
        }
        let root = self.create(self.document(host), NodeData::Fragment { host: Some(host) });
        self.element_mut(host)?.shadow = Some(Shadow { root, options });
        self.shadow_roots.push(root);
        self.has_had_shadow_roots = true;
        self.note_shape(host);
        if self.is_connected(host) {
            self.connect(root);
        }
        Some(root)
    }

    /// Every shadow root that has not been freed, oldest first.
    pub fn shadow_roots(&self) -> &[NodeId] {
        &self.shadow_roots
    }

    pub fn shadow_root(&self, host: NodeId) -> Option<NodeId> {
        Some(self.element(host)?.shadow?.root)
    }

    /// The host, if this node is a shadow root.
    pub fn shadow_host(&self, root: NodeId) -> Option<NodeId> {
        let NodeData::Fragment { host } = *self.data(root) else { return None };
        host.filter(|&host| self.shadow_root(host) == Some(root))
    }

    /// The host of the shadow tree that the node is in, if it is in one.
    pub fn containing_host(&self, id: NodeId) -> Option<NodeId> {
        self.shadow_host(self.root(id))
    }

    /// Like [`Tree::lineage`], but goes on from a shadow root to its host.
    pub fn composed_lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&each| self.parent(each).or_else(|| self.shadow_host(each)))
    }

    /// Like [`Tree::subtree`], but a host's shadow tree comes before its children.
    pub fn composed_subtree(&self, root: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(root), move |&each| self.composed_following(each, root))
    }

    pub(crate) fn composed_following(&self, id: NodeId, root: NodeId) -> Option<NodeId> {
        let next = |each| self.next_sibling(each).or_else(|| self.first_child(self.shadow_host(each)?));
        let over = || self.composed_lineage(id).take_while(|&each| each != root).find_map(next);
        self.shadow_root(id).or(self.first_child(id)).or_else(over)
    }

    /// The slots at or below a node, in tree order.
    pub fn slots(&self, root: NodeId) -> impl Iterator<Item = NodeId> {
        self.subtree(root).filter(|&each| self.is(each, &local_name!("slot")))
    }

    fn text_of(&self, id: NodeId, attribute: &LocalName) -> &str {
        self.element(id).and_then(|element| element.attribute(attribute)).unwrap_or_default()
    }

    fn is_slottable(&self, id: NodeId) -> bool {
        matches!(self.data(id), NodeData::Element(_) | NodeData::Text(_))
    }

    fn first_slot_named(&self, root: NodeId, name: &str) -> Option<NodeId> {
        self.slots(root).find(|&slot| self.text_of(slot, &local_name!("name")) == name)
    }

    pub fn assigned_slot(&self, id: NodeId) -> Option<NodeId> {
        let Shadow { root, options } = self.element(self.parent(id)?)?.shadow.filter(|_| self.is_slottable(id))?;
        if options.manual_slots {
            self.slots(root).find(|slot| self.manual_slots.get(slot).is_some_and(|nodes| nodes.contains(&id)))
        } else {
            self.first_slot_named(root, self.text_of(id, &local_name!("slot")))
        }
    }

    /// The children of the host that this slot shows. Empty for any other node.
    pub fn assigned_nodes(&self, slot: NodeId) -> Vec<NodeId> {
        let host = self.is(slot, &local_name!("slot")).then(|| self.containing_host(slot)).flatten();
        let Some((host, shadow)) = host.and_then(|host| Some((host, self.element(host)?.shadow?))) else {
            return Vec::new();
        };
        if shadow.options.manual_slots {
            let given = self.manual_slots.get(&slot).into_iter().flatten().copied();
            return given.filter(|&each| self.parent(each) == Some(host)).collect();
        }
        let name = self.text_of(slot, &local_name!("name"));
        if self.first_slot_named(shadow.root, name) != Some(slot) {
            return Vec::new();
        }
        self.children(host)
            .filter(|&each| self.is_slottable(each) && self.text_of(each, &local_name!("slot")) == name)
            .collect()
    }

    /// What `slot.assign()` does: a node is given to one slot at most.
    pub fn assign(&mut self, slot: NodeId, nodes: Vec<NodeId>) {
        let assignments = self.assignments(slot, slot);
        for given in self.manual_slots.values_mut() {
            given.retain(|each| !nodes.contains(each));
        }
        self.manual_slots.insert(slot, nodes);
        self.note_shape(slot);
        self.signal_changed(assignments);
    }

    /// The children as they are rendered: a host's are those of its shadow root, and a slot's are the nodes assigned to
    /// it, if there are any.
    pub fn flat_children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let assigned = self.assigned_nodes(id);
        let own = assigned.is_empty().then(|| self.children(self.shadow_root(id).unwrap_or(id)));
        assigned.into_iter().chain(own.into_iter().flatten())
    }

    /// The node among whose [flat children](Tree::flat_children) this one is. A child that no slot takes has none.
    pub fn flat_parent(&self, id: NodeId) -> Option<NodeId> {
        let parent = self.parent(id)?;
        if self.shadow_root(parent).is_some() {
            return self.assigned_slot(id);
        }
        self.shadow_host(parent).or_else(|| self.assigned_nodes(parent).is_empty().then_some(parent))
    }

    /// The node and its ancestors in the flat tree.
    pub fn flat_lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&each| self.flat_parent(each))
    }

    /// The node and its descendants in the flat tree, in order.
    pub fn flat_subtree(&self, root: NodeId) -> impl Iterator<Item = NodeId> {
        let mut waiting = vec![root];
        from_fn(move || {
            let id = waiting.pop()?;
            let first = waiting.len();
            waiting.extend(self.flat_children(id));
            waiting[first..].reverse();
            Some(id)
        })
    }
}
