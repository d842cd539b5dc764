//! Which slots an edit changes: <https://dom.spec.whatwg.org/#signaling-slot-change>

use html5ever::local_name;

use crate::node::NodeId;
use crate::tree::Tree;

/// Slots, each with the nodes that were assigned to it.
pub(crate) type Assignments = Vec<(NodeId, Vec<NodeId>)>;

impl Tree {
    pub(crate) fn signal_slot(&mut self, slot: Option<NodeId>) {
        self.notices.slots.extend(slot.filter(|slot| !self.notices.slots.contains(slot)));
    }

    /// `child` has just joined its parent, or is about to leave it.
    pub(crate) fn signal_slots_of_child(&mut self, child: NodeId) {
        let Some(parent) = self.parent(child).filter(|_| !self.shadow_roots.is_empty()) else { return };
        self.signal_slot(self.assigned_slot(child));
        let is_slot = self.is(parent, &local_name!("slot")) && self.containing_host(parent).is_some();
        self.signal_slot((is_slot && self.assigned_nodes(parent).is_empty()).then_some(parent));
    }

    /// The assignments before `moving` joins or leaves the tree of `place`. Empty if that can change no assignment.
    pub(crate) fn assignments(&self, place: NodeId, moving: NodeId) -> Assignments {
        if self.shadow_roots.is_empty() || self.slots(moving).next().is_none() {
            return Vec::new();
        }
        let slots = self.slots(self.root(place)).chain(self.slots(moving));
        slots.map(|slot| (slot, self.assigned_nodes(slot))).collect()
    }

    pub(crate) fn signal_changed(&mut self, before: Assignments) {
        for (slot, nodes) in before {
            self.signal_slot((self.assigned_nodes(slot) != nodes).then_some(slot));
        }
    }
}
