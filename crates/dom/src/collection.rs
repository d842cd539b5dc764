//! Freeing the nodes that nothing can reach, by mark and sweep. The host marks those whose numbers it holds.

use std::num::NonZeroU32;

use crate::node::{NodeData, NodeId};
use crate::tree::Tree;

/// Most pages make fewer nodes than this, and so never collect.
const FEWEST_BETWEEN_COLLECTIONS: usize = 1 << 15;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tenure {
    #[default]
    WhileReachable,
    /// A page's parser has made it, and may come back to it.
    Pinned,
    Free,
}

#[derive(Clone, Debug)]
pub(crate) struct FreeSlots {
    /// The lowest is last.
    slots: Vec<NodeId>,
    /// How many more nodes may be made before the next collection.
    allowance: usize,
}

impl Default for FreeSlots {
    fn default() -> FreeSlots {
        FreeSlots { slots: Vec::new(), allowance: FEWEST_BETWEEN_COLLECTIONS }
    }
}

impl FreeSlots {
    pub fn take(&mut self) -> Option<NodeId> {
        self.allowance = self.allowance.saturating_sub(1);
        self.slots.pop()
    }
}

/// A collection that is under way.
pub struct Marking<'a> {
    tree: &'a Tree,
    reached: Reached,
    /// Reached nodes whose neighbours may not be yet.
    waiting: Vec<NodeId>,
}

pub struct Reached(Vec<bool>);

impl Reached {
    pub fn contains(&self, id: NodeId) -> bool {
        self.0.get(id.index()) == Some(&true)
    }
}

impl Marking<'_> {
    pub fn reach(&mut self, id: NodeId) {
        if !std::mem::replace(&mut self.reached.0[id.index()], true) {
            self.waiting.push(id);
        }
    }

    pub fn is_reached(&self, id: NodeId) -> bool {
        self.reached.contains(id)
    }

    /// Gives each reached node once, and reaches all that a script could get to from it.
    pub fn next_reached(&mut self) -> Option<NodeId> {
        let (id, tree) = (self.waiting.pop()?, self.tree);
        let inner = match tree.data(id) {
            NodeData::Element(element) => element.template_contents,
            NodeData::Fragment { host } => *host,
            _ => None,
        };
        let (document, shadow) = (Some(tree.document(id)), tree.shadow_root(id));
        let neighbours = [tree.parent(id), tree.first_child(id), tree.next_sibling(id), document, shadow, inner];
        let assigned = tree.manual_slots.get(&id).into_iter().flatten().copied();
        neighbours.into_iter().flatten().chain(assigned).for_each(|each| self.reach(each));
        Some(id)
    }

    pub fn finish(mut self) -> Reached {
        while self.next_reached().is_some() {}
        self.reached
    }
}

fn id_at(index: usize) -> NodeId {
    NodeId(NonZeroU32::MIN.saturating_add(index as u32))
}

impl Tree {
    pub fn is_collection_due(&self) -> bool {
        self.free.allowance == 0
    }

    pub fn begin_marking(&self) -> Marking<'_> {
        let mut marking = Marking { tree: self, reached: Reached(vec![false; self.nodes.len()]), waiting: Vec::new() };
        let pinned = (0..self.nodes.len()).filter(|&index| self.nodes[index].tenure == Tenure::Pinned).map(id_at);
        self.roots().chain(pinned).for_each(|root| marking.reach(root));
        marking
    }

    /// The next collection waits for as many new nodes as this one had work, counting the host's `other_work`.
    pub fn sweep(&mut self, reached: &Reached, other_work: usize) {
        let kept = reached.0.iter().rposition(|&is_reached| is_reached).map_or(0, |last| last + 1);
        self.nodes.truncate(kept);
        self.free.slots.clear();
        for (index, node) in self.nodes.iter_mut().enumerate().rev().filter(|(index, _)| !reached.0[*index]) {
            (node.tenure, node.data) = (Tenure::Free, NodeData::FRAGMENT);
            self.free.slots.push(id_at(index));
        }
        self.free.allowance = (kept - self.free.slots.len() + other_work).max(kept / 2).max(FEWEST_BETWEEN_COLLECTIONS);
        self.shadow_roots.retain(|&root| reached.contains(root));
        self.manual_slots.retain(|&slot, _| reached.contains(slot));
        self.xml_types.retain(|&document, _| reached.contains(document));
    }
}
