//! Carries out on a [`Tree`] what html5ever's tree builder decides.

use std::borrow::Cow;
use std::cell::{Cell, Ref, RefCell};
use std::iter::from_fn;
use std::rc::Rc;

use html5ever::buffer_queue::BufferQueue;
use html5ever::tendril::StrTendril;
use html5ever::tree_builder::{ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::{QualName, local_name};
use rustc_hash::FxHashMap;

use super::depth::Depth;
use crate::hierarchy::Placement;
use crate::node::{Attribute, Doctype, Element, Flag, NodeData, NodeId};
use crate::shadow::ShadowOptions;
use crate::tree::Tree;

/// A child that the parser added or removed, with its neighbours at that moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub added: bool,
    pub parent: NodeId,
    pub child: NodeId,
    pub previous: Option<NodeId>,
    pub next: Option<NodeId>,
}

pub(super) struct Sink {
    /// The real tree while the tokenizer runs, and an empty stand-in otherwise.
    pub tree: RefCell<Tree>,
    pub root: NodeId,
    /// The nodes that were made for the tree builder, in order. None once a replay could not rebuild its state.
    pub made: RefCell<Option<Vec<NodeId>>>,
    /// During a replay, how many of `made` have been handed out again. A replay does not change the tree.
    pub replayed: Cell<Option<usize>>,
    unread_source: Rc<BufferQueue>,
    /// How many bytes of the source were unread when the latest script's start tag ended.
    pub source_after_script_tag: Cell<Option<usize>>,
    /// The same for each element that has a handler attribute, by its serial number.
    pub source_after_handlers: RefCell<FxHashMap<u64, usize>>,
    /// False while the text comes from a script.
    pub reads_source: Cell<bool>,
    pub newest_element: Cell<Option<NodeId>>,
    /// The latest iframe or script, at whose end tag the parser pauses.
    pub newest_runnable: Cell<Option<NodeId>>,
    pub declares_shadows: bool,
    pub records_changes: Cell<bool>,
    pub changes: RefCell<Vec<Change>>,
    pub depth: RefCell<Depth>,
    /// A name that ends every scope.
    boundary: RefCell<QualName>,
}

impl Sink {
    pub fn new(root: NodeId, unread_source: Rc<BufferQueue>) -> Sink {
        Sink {
            tree: RefCell::default(),
            root,
            made: RefCell::new(Some(Vec::new())),
            replayed: Cell::new(None),
            unread_source,
            source_after_script_tag: Cell::new(None),
            source_after_handlers: RefCell::default(),
            reads_source: Cell::new(true),
            newest_element: Cell::new(None),
            newest_runnable: Cell::new(None),
            declares_shadows: false,
            records_changes: Cell::new(false),
            changes: RefCell::default(),
            depth: RefCell::default(),
            boundary: RefCell::new(super::html_name(local_name!("object"))),
        }
    }

    fn is_replaying(&self) -> bool {
        self.replayed.get().is_some()
    }

    fn unread_length(&self) -> usize {
        let unread = BufferQueue::clone(&self.unread_source);
        from_fn(|| unread.pop_front()).map(|text| text.len()).sum()
    }

    /// Makes a node for the tree builder, or during a replay returns the one that was made before.
    fn hand_out(&self, make: impl FnOnce() -> NodeId) -> NodeId {
        if let Some((index, made)) = self.replayed.get().zip(self.made.borrow().as_ref()) {
            self.replayed.set(Some(index + 1));
            return made[index];
        }
        let id = make();
        if let Some(made) = &mut *self.made.borrow_mut() {
            made.push(id);
        }
        id
    }

    fn create(&self, data: NodeData) -> NodeId {
        let mut tree = self.tree.borrow_mut();
        let document = tree.document(self.root);
        tree.create(document, data)
    }

    fn insert(&self, parent: NodeId, child: NodeOrText<NodeId>, next: Option<NodeId>) {
        if self.is_replaying() {
            return;
        }
        let child = match child {
            NodeOrText::AppendNode(child) => child,
            NodeOrText::AppendText(text) => {
                let mut tree = self.tree.borrow_mut();
                let previous = next.map_or(tree.last_child(parent), |next| tree.previous_sibling(next));
                let text_before = previous.filter(|&previous| matches!(tree.data(previous), NodeData::Text(_)));
                if let Some(present) = text_before.and_then(|previous| tree.characters_mut(previous)) {
                    return present.push_str(&text);
                }
                drop(tree);
                self.create(NodeData::Text(text.into()))
            }
        };
        self.remove_from_parent(&child);
        let mut tree = self.tree.borrow_mut();
        let parent = if next.is_none() { self.depth.borrow_mut().parent_for(&tree, parent, child) } else { parent };
        // A script may have moved open elements about, so that this insertion would make a cycle. The standard drops
        // the node.
        if next != Some(child) && tree.check_placement(parent, child, Placement::Last).is_ok() {
            tree.insert(parent, child, next);
            self.record(&tree, child, true);
        }
    }

    fn record(&self, tree: &Tree, child: NodeId, added: bool) {
        if let Some(parent) = tree.parent(child).filter(|_| self.records_changes.get()) {
            let (previous, next) = (tree.previous_sibling(child), tree.next_sibling(child));
            self.changes.borrow_mut().push(Change { added, parent, child, previous, next });
        }
    }
}

fn own(attribute: html5ever::Attribute) -> Attribute {
    let mut name = attribute.name;
    // html5ever gives `xmlns` an empty prefix rather than none.
    name.prefix.take_if(|prefix| prefix.is_empty());
    Attribute { name, value: attribute.value.into() }
}

impl TreeSink for Sink {
    type Handle = NodeId;
    type Output = ();
    type ElemName<'a> = Ref<'a, QualName>;

    fn finish(self) {}

    fn parse_error(&self, _message: Cow<'static, str>) {}

    fn get_document(&self) -> NodeId {
        self.root
    }

    fn elem_name<'a>(&'a self, target: &'a NodeId) -> Ref<'a, QualName> {
        let tree = self.tree.borrow();
        if self.depth.borrow().ends_search(&tree, *target) {
            return self.boundary.borrow();
        }
        Ref::map(tree, |tree| &tree.element(*target).expect("only elements are asked for a name").name)
    }

    fn create_element(&self, name: QualName, attributes: Vec<html5ever::Attribute>, flags: ElementFlags) -> NodeId {
        self.hand_out(|| {
            let is_runnable = matches!(name.local, local_name!("iframe") | local_name!("script"));
            if name.local == local_name!("script") {
                self.source_after_script_tag.set(Some(self.unread_length()));
            }
            let has_handler = attributes.iter().any(|attribute| attribute.name.local.starts_with("on"));
            let mut tree = self.tree.borrow_mut();
            let document = tree.document(self.root);
            let id = tree.create_element(document, name, attributes.into_iter().map(own).collect());
            tree.set_flag(id, Flag::HoldsHtml, flags.mathml_annotation_xml_integration_point);
            self.newest_element.set(Some(id));
            if has_handler && self.reads_source.get() {
                self.source_after_handlers.borrow_mut().insert(tree.serial(id), self.unread_length());
            }
            if is_runnable {
                self.newest_runnable.set(Some(id));
            }
            id
        })
    }

    fn create_comment(&self, text: StrTendril) -> NodeId {
        self.hand_out(|| self.create(NodeData::Comment(text.into())))
    }

    fn create_pi(&self, target: StrTendril, data: StrTendril) -> NodeId {
        self.hand_out(|| self.create(NodeData::Comment(format!("?{target} {data}"))))
    }

    fn append(&self, parent: &NodeId, child: NodeOrText<NodeId>) {
        self.insert(*parent, child, None);
    }

    fn append_before_sibling(&self, sibling: &NodeId, child: NodeOrText<NodeId>) {
        let parent = self.tree.borrow().parent(*sibling);
        if let Some(parent) = parent {
            self.insert(parent, child, Some(*sibling));
        }
    }

    fn append_based_on_parent_node(&self, element: &NodeId, previous_element: &NodeId, child: NodeOrText<NodeId>) {
        let parent = self.tree.borrow().parent(*element);
        self.insert(parent.unwrap_or(*previous_element), child, parent.map(|_| *element));
    }

    fn append_doctype_to_document(&self, name: StrTendril, public_id: StrTendril, system_id: StrTendril) {
        if self.is_replaying() {
            return;
        }
        let doctype = Doctype { name: name.into(), public_id: public_id.into(), system_id: system_id.into() };
        self.insert(self.root, NodeOrText::AppendNode(self.create(NodeData::Doctype(Box::new(doctype)))), None);
    }

    fn mark_script_already_started(&self, script: &NodeId) {
        self.tree.borrow_mut().set_flag(*script, Flag::AlreadyStarted, true);
    }

    fn get_template_contents(&self, target: &NodeId) -> NodeId {
        self.tree.borrow().element(*target).and_then(Element::template_contents).unwrap_or(*target)
    }

    fn same_node(&self, left: &NodeId, right: &NodeId) -> bool {
        left == right
    }

    fn set_quirks_mode(&self, mode: QuirksMode) {
        if let NodeData::Document(present) = self.tree.borrow_mut().data_mut(self.root) {
            *present = mode;
        }
    }

    fn add_attrs_if_missing(&self, target: &NodeId, attributes: Vec<html5ever::Attribute>) {
        if self.is_replaying() {
            return;
        }
        let mut tree = self.tree.borrow_mut();
        for attribute in attributes {
            if tree.element(*target).is_some_and(|element| !element.has(&attribute.name.local)) {
                tree.set_attribute(*target, own(attribute));
            }
        }
        // A late `<body onload>` gives handlers to a body that the host has seen already.
        if tree.is_in_page(*target) {
            tree.notices.connected.push(*target);
        }
    }

    fn remove_from_parent(&self, target: &NodeId) {
        if self.is_replaying() {
            return;
        }
        let mut tree = self.tree.borrow_mut();
        self.record(&tree, *target, false);
        tree.remove(*target);
    }

    fn reparent_children(&self, node: &NodeId, new_parent: &NodeId) {
        let children: Vec<NodeId> = self.tree.borrow().children(*node).collect();
        for child in children {
            self.insert(*new_parent, NodeOrText::AppendNode(child), None);
        }
    }

    fn is_mathml_annotation_xml_integration_point(&self, element: &NodeId) -> bool {
        self.tree.borrow().flag(*element, Flag::HoldsHtml)
    }

    fn allow_declarative_shadow_roots(&self, _intended_parent: &NodeId) -> bool {
        self.declares_shadows
    }

    fn attach_declarative_shadow(&self, host: &NodeId, template: &NodeId, attributes: &[html5ever::Attribute]) -> bool {
        self.made.take();
        let value_of = |name: &str| attributes.iter().find(|each| *each.name.local == *name).map(|each| &*each.value);
        let options = ShadowOptions {
            closed: value_of("shadowrootmode") == Some("closed"),
            delegates_focus: value_of("shadowrootdelegatesfocus").is_some(),
            manual_slots: false,
            clonable: value_of("shadowrootclonable").is_some(),
            serializable: value_of("shadowrootserializable").is_some(),
            declarative: true,
        };
        let mut tree = self.tree.borrow_mut();
        let root = tree.attach_shadow(*host, options);
        // The template stays out of the tree, and only directs its children into the root.
        if let Some(template) = tree.element_mut(*template).filter(|_| root.is_some()) {
            template.template_contents = root;
        }
        root.is_some()
    }
}
