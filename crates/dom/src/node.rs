//! What a node is, apart from its place in the tree.

use std::num::NonZeroU32;

use html5ever::tree_builder::QuirksMode;
use html5ever::{LocalName, QualName, ns};

use crate::custom::Customization;
use crate::shadow::Shadow;

/// Names a node of one [`Tree`](crate::Tree). Never zero, so that a host can use zero for "no node".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub(crate) NonZeroU32);

impl NodeId {
    /// The document of the outermost page.
    pub const PAGE: NodeId = NodeId(NonZeroU32::MIN);

    pub fn number(self) -> u32 {
        self.0.get()
    }

    pub(crate) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Debug)]
pub enum NodeData {
    Document(QuirksMode),
    /// `host` is the template whose contents this is, or the element whose shadow root it is.
    Fragment {
        host: Option<NodeId>,
    },
    Doctype(Box<Doctype>),
    Element(Element),
    Text(String),
    Comment(String),
    /// A processing instruction.
    Instruction {
        target: LocalName,
        text: String,
    },
}

impl NodeData {
    pub const DOCUMENT: NodeData = NodeData::Document(QuirksMode::NoQuirks);
    pub const FRAGMENT: NodeData = NodeData::Fragment { host: None };

    /// The value of `nodeType`.
    pub fn node_type(&self) -> u8 {
        match self {
            NodeData::Element(_) => 1,
            NodeData::Text(_) => 3,
            NodeData::Instruction { .. } => 7,
            NodeData::Comment(_) => 8,
            NodeData::Document(_) => 9,
            NodeData::Doctype(_) => 10,
            NodeData::Fragment { .. } => 11,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doctype {
    pub name: String,
    pub public_id: String,
    pub system_id: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attribute {
    pub name: QualName,
    pub value: String,
}

impl Attribute {
    /// An attribute in no namespace, as nearly all are.
    pub fn plain(name: &str, value: &str) -> Attribute {
        Attribute { name: QualName::new(None, ns!(), name.into()), value: value.to_owned() }
    }

    pub fn qualified_name(&self) -> String {
        qualified_name(&self.name)
    }
}

/// State of an element that no attribute shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    /// An input's checkedness, or an option's selectedness.
    Checked,
    /// The user or a script chose `Checked`, so the attribute no longer does.
    CheckedIsDirty,
    Indeterminate,
    /// A script emptied this select's selection, so it does not fall back on its first option.
    NothingSelected,
    /// The standard's "already started": this script will not be prepared again.
    AlreadyStarted,
    /// A MathML annotation whose children are parsed as HTML.
    HoldsHtml,
    /// A custom element whose constructor has run.
    Upgraded,
    /// A custom element that takes part in forms.
    FormAssociated,
    /// A dialog that blocks the rest of the page.
    Modal,
    PopoverOpen,
    /// The result of the host's last constraint validation. Most elements have neither flag.
    Valid,
    Invalid,
    InRange,
    OutOfRange,
    /// The user has changed this control, or tried to submit its form.
    Interacted,
}

#[derive(Clone, Debug)]
pub struct Element {
    pub name: QualName,
    pub(crate) attributes: Vec<Attribute>,
    pub(crate) template_contents: Option<NodeId>,
    /// What was typed or assigned into a control. Until then its value follows the markup.
    pub dirty_value: Option<String>,
    pub shadow: Option<Shadow>,
    pub(crate) customization: Option<Box<Customization>>,
    flags: u32,
}

impl Element {
    pub(crate) fn new(name: QualName, attributes: Vec<Attribute>) -> Element {
        Element {
            name,
            attributes,
            template_contents: None,
            dirty_value: None,
            shadow: None,
            customization: None,
            flags: 0,
        }
    }

    pub fn is_html(&self) -> bool {
        self.name.ns == ns!(html)
    }

    /// The local name, if this is an HTML element.
    pub fn html_name(&self) -> Option<&LocalName> {
        self.is_html().then_some(&self.name.local)
    }

    pub fn qualified_name(&self) -> String {
        qualified_name(&self.name)
    }

    pub fn attributes(&self) -> &[Attribute] {
        &self.attributes
    }

    /// The value of an attribute in no namespace.
    pub fn attribute(&self, name: &LocalName) -> Option<&str> {
        let found = self.attributes.iter().find(|each| each.name.local == *name && each.name.ns == ns!());
        found.map(|each| each.value.as_str())
    }

    pub fn has(&self, name: &LocalName) -> bool {
        self.attribute(name).is_some()
    }

    /// Where the attribute is that `getAttribute` would find.
    pub fn find_attribute(&self, qualified_name: &str) -> Option<usize> {
        let lowered;
        let mut wanted = qualified_name;
        if self.is_html() && wanted.bytes().any(|byte| byte.is_ascii_uppercase()) {
            lowered = wanted.to_ascii_lowercase();
            wanted = &lowered;
        }
        self.attributes.iter().position(|each| match &each.name.prefix {
            None => *each.name.local == *wanted,
            Some(prefix) => wanted.split_once(':') == Some((prefix, &each.name.local)),
        })
    }

    pub fn template_contents(&self) -> Option<NodeId> {
        self.template_contents
    }

    pub fn flag(&self, flag: Flag) -> bool {
        self.flags & (1 << flag as u8) != 0
    }

    pub fn set_flag(&mut self, flag: Flag, on: bool) {
        self.flags = (self.flags & !(1 << flag as u8)) | (u32::from(on) << flag as u8);
    }
}

pub(crate) fn qualified_name(name: &QualName) -> String {
    match &name.prefix {
        Some(prefix) => format!("{prefix}:{}", name.local),
        None => name.local.to_string(),
    }
}
