//! Markup that nests very deeply, as a long list does whose items lack an end tag.
//!
//! Past 512 levels Chromium makes each element a sibling of its parent, though it stays on the stack of open elements.
//! Each block's start tag has html5ever search that whole stack for a `p` to close, which takes quadratic time. So where
//! no `p` is open, it is shown a scope's boundary instead of a block's name, and stops there with the same result.

use html5ever::{LocalName, local_name};
use rustc_hash::FxHashMap;

use crate::node::{NodeData, NodeId};
use crate::tree::Tree;

const MOST_LEVELS: usize = 512;
const VOID: &str = "area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr";
/// Their start tags search the stack for nothing but a `p`, and no insertion mode treats them specially.
const BLOCKS: &str = "article aside blockquote center details dialog div dl fieldset figure footer header main menu nav \
    ol section ul";

#[derive(Clone, Default)]
pub(super) struct Depth {
    /// How many elements have been inserted, which bounds their depth.
    elements: usize,
    /// The elements that became siblings of their parents, and whether a `p` may be open around each.
    flattened: FxHashMap<NodeId, bool>,
    /// The start tag that is being processed, if any element has been flattened.
    start_tag: Option<LocalName>,
}

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|each| each == name)
}

impl Depth {
    /// Where a child goes that the tree builder appends to `parent`.
    pub fn parent_for(&mut self, tree: &Tree, parent: NodeId, child: NodeId) -> NodeId {
        let element = tree.element(child);
        self.elements += usize::from(element.is_some());
        if self.elements <= MOST_LEVELS || matches!(tree.data(child), NodeData::Text(_)) {
            return parent;
        }
        let is_paragraph = |id| tree.is(id, &local_name!("p"));
        let is_in_paragraph = match self.flattened.get(&parent) {
            Some(&known) => known,
            None if tree.lineage(parent).nth(MOST_LEVELS + 1).is_none() => return parent,
            None if element.is_none_or(|each| is_among(VOID, &each.name.local)) => return parent,
            None => tree.lineage(parent).any(is_paragraph),
        };
        self.flattened.insert(child, is_in_paragraph || is_paragraph(child));
        tree.parent(parent).unwrap_or(parent)
    }

    pub fn note_token(&mut self, start_tag: Option<&LocalName>) {
        let is_block = |name: &&LocalName| is_among(BLOCKS, name) || is_among("p li dd dt", name);
        self.start_tag = start_tag.filter(|_| !self.flattened.is_empty()).filter(is_block).cloned();
    }

    /// Whether a search of the stack for the present start tag can stop at this element.
    pub fn ends_search(&self, tree: &Tree, id: NodeId) -> bool {
        self.start_tag.as_ref().is_some_and(|tag| {
            // An item's start tag also searches for an open item, and that search goes on past a `div`.
            let is_passed = |name: &str| is_among("li dd dt", tag) && is_among("div dialog", name);
            let name = tree.element(id).and_then(|element| element.html_name());
            self.flattened.get(&id) == Some(&false)
                && name.is_some_and(|name| is_among(BLOCKS, name) && !is_passed(name))
        })
    }
}
