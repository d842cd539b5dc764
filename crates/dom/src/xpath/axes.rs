//! The axes, and document order.

use std::iter::{empty, once, successors};

use html5ever::ns;
use rustc_hash::FxHashMap;

use super::Node;
use crate::{NodeId, Tree};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Ancestor,
    AncestorOrSelf,
    Attribute,
    Child,
    Descendant,
    DescendantOrSelf,
    Following,
    FollowingSibling,
    Namespace,
    Parent,
    Preceding,
    PrecedingSibling,
    Itself,
}

impl Axis {
    pub fn named(name: &str) -> Option<Axis> {
        Some(match name {
            "ancestor" => Axis::Ancestor,
            "ancestor-or-self" => Axis::AncestorOrSelf,
            "attribute" => Axis::Attribute,
            "child" => Axis::Child,
            "descendant" => Axis::Descendant,
            "descendant-or-self" => Axis::DescendantOrSelf,
            "following" => Axis::Following,
            "following-sibling" => Axis::FollowingSibling,
            "namespace" => Axis::Namespace,
            "parent" => Axis::Parent,
            "preceding" => Axis::Preceding,
            "preceding-sibling" => Axis::PrecedingSibling,
            "self" => Axis::Itself,
            _ => return None,
        })
    }

    pub fn is_reverse(self) -> bool {
        matches!(self, Axis::Ancestor | Axis::AncestorOrSelf | Axis::Preceding | Axis::PrecedingSibling)
    }

    /// The nodes on this axis, the nearest first.
    pub fn nodes<'a>(self, tree: &'a Tree, node: Node) -> Box<dyn Iterator<Item = Node> + 'a> {
        fn boxed<'a>(ids: impl Iterator<Item = NodeId> + 'a) -> Box<dyn Iterator<Item = Node> + 'a> {
            Box::new(ids.map(Node::from))
        }
        let (id, is_attribute) = (node.id, node.attribute.is_some());
        let ancestors = tree.lineage(id).skip(usize::from(!is_attribute));
        match self {
            Axis::Itself => Box::new(once(node)),
            Axis::Parent => boxed(ancestors.take(1)),
            Axis::Ancestor => boxed(ancestors),
            Axis::AncestorOrSelf => Box::new(once(node).chain(boxed(ancestors))),
            Axis::DescendantOrSelf => Box::new(once(node).chain(Axis::Descendant.nodes(tree, node))),
            Axis::Following => {
                let later = tree.lineage(id).flat_map(|each| tree.siblings_after(each));
                let within = is_attribute.then(|| tree.descendants(id)).into_iter().flatten();
                boxed(within.chain(later.flat_map(|each| tree.subtree(each))))
            }
            Axis::Preceding => {
                let earlier = tree.lineage(id).flat_map(|each| tree.siblings_before(each));
                boxed(earlier.flat_map(|each| subtree_backwards(tree, each)))
            }
            // Browsers have no namespace nodes.
            Axis::Namespace => Box::new(empty()),
            _ if is_attribute => Box::new(empty()),
            Axis::Child => boxed(tree.children(id)),
            Axis::Descendant => boxed(tree.descendants(id)),
            Axis::FollowingSibling => boxed(tree.siblings_after(id)),
            Axis::PrecedingSibling => boxed(tree.siblings_before(id)),
            Axis::Attribute => {
                let all = tree.element(id).into_iter().flat_map(|element| element.attributes().iter().enumerate());
                let shown = all.filter(|(_, attribute)| attribute.name.ns != ns!(xmlns));
                Box::new(shown.map(move |(index, _)| Node { id, attribute: Some(index) }))
            }
        }
    }
}

fn subtree_backwards(tree: &Tree, root: NodeId) -> impl Iterator<Item = NodeId> {
    let last_in = |id| successors(Some(id), |&each| tree.last_child(each)).last();
    successors(last_in(root), move |&id| match tree.previous_sibling(id) {
        _ if id == root => None,
        Some(previous) => last_in(previous),
        None => tree.parent(id),
    })
}

/// Puts nodes of one tree in document order, each once. It walks only the paths from the root to them.
pub(super) fn sort(tree: &Tree, nodes: &mut Vec<Node>) {
    let [first, _, ..] = nodes[..] else { return };
    // For each node on those paths: its one child that is on them too, or None if there are several.
    let mut forks: FxHashMap<NodeId, Option<NodeId>> = FxHashMap::default();
    let mut ranks: FxHashMap<NodeId, usize> = FxHashMap::default();
    for node in nodes.iter() {
        for id in tree.lineage(node.id).take_while(|&id| ranks.insert(id, 0).is_none()) {
            if let Some(parent) = tree.parent(id) {
                forks.entry(parent).and_modify(|only| *only = None).or_insert(Some(id));
            }
        }
    }
    let (mut stack, mut rank) = (vec![tree.root(first.id)], 0);
    while let Some(id) = stack.pop() {
        rank += 1;
        ranks.insert(id, rank);
        match forks.get(&id) {
            Some(Some(only)) => stack.push(*only),
            Some(None) => {
                let backwards = successors(tree.last_child(id), |&each| tree.previous_sibling(each));
                stack.extend(backwards.filter(|child| ranks.contains_key(child)));
            }
            None => {}
        }
    }
    nodes.sort_by_cached_key(|node| (ranks[&node.id], node.attribute));
    nodes.dedup();
}
