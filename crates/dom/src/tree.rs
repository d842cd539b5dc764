//! The arena: making nodes, walking them, and the two edits that all others are made of.

use std::iter::successors;
use std::num::NonZeroU32;

use html5ever::tree_builder::QuirksMode;
use html5ever::{LocalName, QualName, local_name, ns};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::collection::{FreeSlots, Tenure};
use crate::names::Names;
use crate::node::{Attribute, Element, NodeData, NodeId};
use crate::view_transition::ViewTransition;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    previous: Option<NodeId>,
    next: Option<NodeId>,
    document: NodeId,
    connected: bool,
    pub tenure: Tenure,
    /// Counts up as nodes are made, which their numbers do not.
    serial: u64,
    pub data: NodeData,
}

/// What has happened to the page that its host has yet to act on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notices {
    /// Names that began or ceased to name any element of a document.
    pub names: Vec<(NodeId, String)>,
    /// Elements of a [watched](Tree::watch) kind that joined the page, in order.
    pub connected: Vec<NodeId>,
    /// Elements of a watched kind that left the page.
    pub disconnected: Vec<NodeId>,
    /// Images and media elements that have come to belong to a page, in its tree or not.
    pub images: Vec<NodeId>,
    /// Slots whose content has changed.
    pub slots: Vec<NodeId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(u64, [Option<NodeId>; 2], bool);

/// The nodes of one page, whichever document they belong to.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub(crate) nodes: Vec<Node>,
    pub(crate) free: FreeSlots,
    /// What the next node gets.
    pub(crate) tenure: Tenure,
    serials: u64,
    /// Owns the contents of templates, which must stay inert.
    template_document: Option<NodeId>,
    watched: Vec<LocalName>,
    /// The documents that have a window. Others run no scripts, load nothing and have no style.
    pages: Vec<NodeId>,
    /// The pages whose `designMode` is on.
    pub(crate) in_design_mode: Vec<NodeId>,
    /// Counts the changes to connected nodes.
    edits: u64,
    /// Counts the changes among them that could move a box even if no style changes.
    shape: u64,
    /// Counts the changes to the nodes of each document whose [version](Tree::version) has been asked for.
    versions: FxHashMap<NodeId, u64>,
    pub(crate) names: Names,
    pub(crate) shadow_roots: Vec<NodeId>,
    /// Freeing them does not reset this, so a script that asks takes the same path in every run.
    pub has_had_shadow_roots: bool,
    pub(crate) manual_slots: FxHashMap<NodeId, Vec<NodeId>>,
    /// The names of the page's custom elements.
    pub defined_names: FxHashSet<LocalName>,
    /// The content type of each document that is not HTML.
    pub(crate) xml_types: FxHashMap<NodeId, String>,
    view_transitions: FxHashMap<NodeId, ViewTransition>,
    pub notices: Notices,
    pub focused: Option<NodeId>,
    /// All that `:hover` and `:active` match.
    hovered: Vec<NodeId>,
    pressed: Vec<NodeId>,
    /// What a button was last pressed on.
    pub clicked: Option<NodeId>,
    pub(crate) top_layer: Vec<NodeId>,
    /// What the URL's fragment named when it was last followed.
    pub target: Option<NodeId>,
    pub(crate) fullscreen: Option<NodeId>,
    /// The user last used the pointer, not the keyboard, so the focus needs no ring.
    pub is_pointing: bool,
}

impl Tree {
    /// A tree that holds just the empty document [`NodeId::PAGE`].
    pub fn new() -> Tree {
        let mut tree = Tree::default();
        tree.open_page();
        tree
    }

    /// An empty document that has a window.
    pub fn open_page(&mut self) -> NodeId {
        let document = self.create_document();
        self.pages.push(document);
        document
    }

    pub fn close_page(&mut self, document: NodeId) {
        self.in_design_mode.retain(|&page| page != document);
        self.pages.retain(|&each| each != document);
        self.view_transitions.remove(&document);
    }

    pub fn is_page(&self, document: NodeId) -> bool {
        self.pages.contains(&document)
    }

    /// Differs from an earlier stamp if style or layout may have changed since.
    pub fn stamp(&self) -> Stamp {
        Stamp(self.edits, [self.focused, self.target], self.is_pointing)
    }

    pub fn hovered(&self) -> &[NodeId] {
        &self.hovered
    }

    /// Returns whether the hovered nodes have changed.
    pub fn set_hovered(&mut self, nodes: Vec<NodeId>) -> bool {
        let is_change = std::mem::replace(&mut self.hovered, nodes) != self.hovered;
        self.edits += u64::from(is_change);
        is_change
    }

    pub(crate) fn pressed(&self) -> &[NodeId] {
        &self.pressed
    }

    pub fn set_pressed(&mut self, nodes: Vec<NodeId>) {
        (self.pressed, self.is_pointing) = (nodes, true);
        self.edits += 1;
    }

    pub(crate) fn view_transition(&self, document: NodeId) -> Option<&ViewTransition> {
        self.view_transitions.get(&document)
    }

    pub fn set_view_transition(&mut self, document: NodeId, transition: Option<ViewTransition>) {
        self.view_transitions.remove(&document);
        self.view_transitions.extend(transition.map(|transition| (document, transition)));
        self.edits += 1;
    }

    pub(crate) fn shape(&self) -> u64 {
        self.shape
    }

    /// Differs from an earlier version if children, attributes or text have changed, in the document's tree or not.
    pub fn version(&mut self, document: NodeId) -> u64 {
        *self.versions.entry(document).or_default()
    }

    pub(crate) fn note_version(&mut self, id: NodeId) {
        if let Some(version) = self.versions.get_mut(&self.document(id)) {
            *version += 1;
        }
    }

    pub(crate) fn note_shape(&mut self, id: NodeId) {
        self.note_edit(id);
        self.shape += u64::from(self.is_connected(id));
    }

    fn note_edit(&mut self, id: NodeId) {
        self.edits += u64::from(self.is_connected(id));
    }

    fn note_image(&mut self, id: NodeId) {
        // A media element that a script has just made has nothing to load, and takes no `muted` from its attribute.
        let loads = |element: &Element| match element.html_name() {
            Some(&local_name!("audio") | &local_name!("video")) => !element.attributes.is_empty(),
            name => name == Some(&local_name!("img")),
        };
        if self.element(id).is_some_and(loads) && self.is_page(self.document(id)) {
            self.notices.images.push(id);
        }
    }

    /// The node with this [number](NodeId::number), if there is one.
    pub fn node(&self, number: u32) -> Option<NodeId> {
        NonZeroU32::new(number)
            .map(NodeId)
            .filter(|id| self.nodes.get(id.index()).is_some_and(|node| node.tenure != Tenure::Free))
    }

    /// Orders nodes by age. A number cannot, since it is used again and may differ between two runs.
    pub fn serial(&self, id: NodeId) -> u64 {
        self.nodes[id.index()].serial
    }

    /// The nodes that the tree itself refers to.
    pub(crate) fn roots(&self) -> impl Iterator<Item = NodeId> {
        let Notices { names, connected, disconnected, images, slots } = &self.notices;
        let lists =
            [&self.pages, &self.hovered, &self.pressed, &self.top_layer, connected, disconnected, images, slots];
        let single = [self.template_document, self.focused, self.clicked, self.target, self.fullscreen];
        let documents = names.iter().chain(self.names.keys()).map(|(document, _)| *document);
        lists.into_iter().flatten().copied().chain(single.into_iter().flatten()).chain(documents)
    }

    /// Asks for a notice whenever an element with this local name joins the page.
    pub fn watch(&mut self, name: LocalName) {
        self.watched.push(name);
    }

    fn next_id(&self) -> NodeId {
        let count = u32::try_from(self.nodes.len()).expect("memory runs out before node numbers do");
        NodeId(NonZeroU32::MIN.saturating_add(count))
    }

    pub fn create_document(&mut self) -> NodeId {
        self.create(NodeId::PAGE, NodeData::DOCUMENT)
    }

    pub fn create(&mut self, document: NodeId, data: NodeData) -> NodeId {
        let id = self.free.take().unwrap_or_else(|| self.next_id());
        let connected = matches!(data, NodeData::Document(_));
        let document = if connected { id } else { document };
        let (parent, first_child, last_child, previous, next) = (None, None, None, None, None);
        self.serials += 1;
        let (tenure, serial) = (self.tenure, self.serials);
        let node = Node { parent, first_child, last_child, previous, next, document, connected, tenure, serial, data };
        match self.nodes.get_mut(id.index()) {
            Some(slot) => *slot = node,
            None => self.nodes.push(node),
        }
        self.note_image(id);
        id
    }

    pub fn create_element(&mut self, document: NodeId, name: QualName, attributes: Vec<Attribute>) -> NodeId {
        let mut element = Element::new(name, attributes);
        element.follow_checked_attribute();
        if let Some(is) = element.attribute(&"is".into()).map(LocalName::from) {
            element.customize().is = Some(is);
        }
        let id = self.create(document, NodeData::Element(element));
        self.give_template_contents(id);
        id
    }

    pub(crate) fn give_template_contents(&mut self, id: NodeId) {
        if !self.is(id, &local_name!("template")) {
            return;
        }
        let document = self.template_document.unwrap_or_else(|| self.create_document());
        self.template_document = Some(document);
        let contents = self.create(document, NodeData::Fragment { host: Some(id) });
        if let Some(template) = self.element_mut(id) {
            template.template_contents = Some(contents);
        }
    }

    pub fn data(&self, id: NodeId) -> &NodeData {
        &self.nodes[id.index()].data
    }

    pub(crate) fn data_mut(&mut self, id: NodeId) -> &mut NodeData {
        self.note_edit(id);
        &mut self.nodes[id.index()].data
    }

    pub fn element(&self, id: NodeId) -> Option<&Element> {
        match self.data(id) {
            NodeData::Element(element) => Some(element),
            _ => None,
        }
    }

    pub fn element_mut(&mut self, id: NodeId) -> Option<&mut Element> {
        match self.data_mut(id) {
            NodeData::Element(element) => Some(element),
            _ => None,
        }
    }

    /// Whether the node is the HTML element of this name.
    pub fn is(&self, id: NodeId, name: &LocalName) -> bool {
        self.element(id).is_some_and(|element| element.name.local == *name && element.name.ns == ns!(html))
    }

    /// The characters of a text or comment node.
    pub fn characters_mut(&mut self, id: NodeId) -> Option<&mut String> {
        self.note_shape(id);
        self.note_version(id);
        match self.data_mut(id) {
            NodeData::Text(text) | NodeData::Comment(text) | NodeData::Instruction { text, .. } => Some(text),
            _ => None,
        }
    }

    pub fn document(&self, id: NodeId) -> NodeId {
        self.nodes[id.index()].document
    }

    pub fn is_in_quirks_mode(&self, id: NodeId) -> bool {
        matches!(self.data(self.document(id)), NodeData::Document(QuirksMode::Quirks))
    }

    /// Whether the node's root is a document, or the shadow root of a connected host.
    pub fn is_connected(&self, id: NodeId) -> bool {
        self.nodes[id.index()].connected
    }

    pub fn is_in_page(&self, id: NodeId) -> bool {
        self.is_connected(id) && self.is_page(self.document(id))
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.nodes[id.index()].parent
    }

    pub fn first_child(&self, id: NodeId) -> Option<NodeId> {
        self.nodes[id.index()].first_child
    }

    pub fn last_child(&self, id: NodeId) -> Option<NodeId> {
        self.nodes[id.index()].last_child
    }

    pub fn previous_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.nodes[id.index()].previous
    }

    pub fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.nodes[id.index()].next
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.first_child(id), |&child| self.next_sibling(child))
    }

    /// The siblings before a node, nearest first.
    pub fn siblings_before(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.previous_sibling(id), |&each| self.previous_sibling(each))
    }

    pub fn siblings_after(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.next_sibling(id), |&each| self.next_sibling(each))
    }

    /// The node, then its parent, and so on up to its root.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&each| self.parent(each))
    }

    pub fn root(&self, id: NodeId) -> NodeId {
        let is_in_document = self.is_connected(id) && self.shadow_roots.is_empty();
        if is_in_document { self.document(id) } else { self.lineage(id).last().unwrap_or(id) }
    }

    /// Whether `other` is `id` or one of its descendants.
    pub fn contains(&self, id: NodeId, other: NodeId) -> bool {
        self.lineage(other).any(|each| each == id)
    }

    /// The node and its descendants, in tree order.
    pub fn subtree(&self, root: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(root), move |&each| self.following(each, root))
    }

    pub fn descendants(&self, root: NodeId) -> impl Iterator<Item = NodeId> {
        self.subtree(root).skip(1)
    }

    /// The next node in tree order that is still inside `root`.
    pub fn following(&self, id: NodeId, root: NodeId) -> Option<NodeId> {
        let over = || self.lineage(id).take_while(|&each| each != root).find_map(|each| self.next_sibling(each));
        self.first_child(id).or_else(over)
    }

    /// The characters of a text or comment node, or else of all text below the node.
    pub fn text_content(&self, id: NodeId) -> String {
        if let NodeData::Comment(text) | NodeData::Instruction { text, .. } = self.data(id) {
            return text.clone();
        }
        let text_of = |each| if let NodeData::Text(text) = self.data(each) { text.as_str() } else { "" };
        self.subtree(id).map(text_of).collect()
    }

    /// Moves a node into `parent`, before `next` or else last. Whether it may go there is for
    /// [`Tree::check_placement`].
    pub fn insert(&mut self, parent: NodeId, id: NodeId, next: Option<NodeId>) {
        self.remove(id);
        let assignments = self.assignments(parent, id);
        let previous = next.map_or(self.last_child(parent), |next| self.previous_sibling(next));
        self.nodes[id.index()].parent = Some(parent);
        self.join(parent, previous, Some(id));
        self.join(parent, Some(id), next);
        self.adopt(id, self.document(parent));
        if self.is_connected(parent) {
            self.for_subtree(id, Tree::connect);
        }
        self.settle_inserted_options(parent, id);
        self.signal_slots_of_child(id);
        self.signal_changed(assignments);
    }

    /// Takes a node out of its parent, if it has one.
    pub fn remove(&mut self, id: NodeId) {
        let Some(parent) = self.parent(id) else { return };
        let assignments = self.assignments(parent, id);
        self.signal_slots_of_child(id);
        let node = &mut self.nodes[id.index()];
        node.parent = None;
        let (previous, next) = (node.previous.take(), node.next.take());
        self.join(parent, previous, next);
        if self.is_connected(id) {
            self.for_subtree(id, Tree::disconnect);
        }
        self.signal_changed(assignments);
    }

    /// Makes a new text node the only child of an element that has at most one text, as a counter or a clock does many
    /// times over. False, with nothing done, if the host may have to act on that change.
    pub fn replace_text(&mut self, parent: NodeId, text: String) -> bool {
        let old = self.first_child(parent);
        let is_text = |child| matches!(self.data(child), NodeData::Text(_));
        let is_inert = |element: &Element| {
            let has_steps =
                matches!(element.name.local, local_name!("script") | local_name!("style") | local_name!("slot"));
            !has_steps && element.shadow.is_none()
        };
        if text.is_empty()
            || old != self.last_child(parent)
            || !old.is_none_or(is_text)
            || !self.element(parent).is_some_and(is_inert)
        {
            return false;
        }
        let (new, connected) = (self.create(self.document(parent), NodeData::Text(text)), self.is_connected(parent));
        if let Some(old) = old.map(|old| &mut self.nodes[old.index()]) {
            (old.parent, old.connected) = (None, false);
        }
        let node = &mut self.nodes[new.index()];
        (node.parent, node.connected) = (Some(parent), connected);
        self.join(parent, None, Some(new));
        self.join(parent, Some(new), None);
        true
    }

    /// Gives a node that has no parent, and all below it, to another document.
    pub fn adopt(&mut self, id: NodeId, document: NodeId) {
        if self.document(id) != document {
            self.for_subtree(id, |tree, each| {
                tree.nodes[each.index()].document = document;
                tree.note_image(each);
            });
        }
    }

    /// Makes two children neighbours, where `None` is an end of the list.
    fn join(&mut self, parent: NodeId, left: Option<NodeId>, right: Option<NodeId>) {
        self.note_shape(parent);
        self.note_version(parent);
        match left {
            Some(left) => self.nodes[left.index()].next = right,
            None => self.nodes[parent.index()].first_child = right,
        }
        match right {
            Some(right) => self.nodes[right.index()].previous = left,
            None => self.nodes[parent.index()].last_child = left,
        }
    }

    fn for_subtree(&mut self, root: NodeId, mut visit: impl FnMut(&mut Tree, NodeId)) {
        let mut next = Some(root);
        while let Some(id) = next {
            visit(self, id);
            next = self.composed_following(id, root);
        }
    }

    pub(crate) fn connect(&mut self, id: NodeId) {
        self.nodes[id.index()].connected = true;
        self.add_names(id);
        self.uncheck_rest_of_group(id);
        if self.is_watched(id) {
            self.notices.connected.push(id);
        }
    }

    fn is_watched(&self, id: NodeId) -> bool {
        self.is_in_page(id) && self.element(id).is_some_and(|element| self.watched.contains(&element.name.local))
    }

    fn disconnect(&mut self, id: NodeId) {
        if self.is_watched(id) {
            self.notices.disconnected.push(id);
        }
        self.leave_top_layer(id);
        self.hovered.retain(|&each| each != id);
        self.pressed.retain(|&each| each != id);
        self.remove_names(id);
        self.nodes[id.index()].connected = false;
        for pointer in [&mut self.focused, &mut self.clicked, &mut self.target] {
            pointer.take_if(|each| *each == id);
        }
    }
}
