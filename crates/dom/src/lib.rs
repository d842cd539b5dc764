//! A document tree, with HTML parsing, serialization, selectors, style and layout.
//!
//! All nodes of one page live in a [`Tree`] and are named by integers, which is all that a script's wrappers hold.
//! The host frees nodes with a [`Marking`]. Only CSS, layout and XPath recurse, to a bounded depth. No script runs here: the
//! [`Parser`] pauses at each one, and the tree keeps [`Notices`] of what its host has to act on.

mod attributes;
mod cloning;
mod collection;
mod controls;
pub mod css;
mod custom;
mod editable;
mod hierarchy;
pub mod layout;
mod names;
mod node;
mod parser;
mod selector;
mod serialize;
mod shadow;
mod slot_changes;
pub mod style;
mod top_layer;
mod tree;
mod view;
mod view_transition;
mod xml;
pub mod xpath;

pub use collection::{Marking, Reached};
pub use custom::Customization;
pub use hierarchy::{HierarchyError, Placement};
pub use html5ever::{LocalName, Namespace, Prefix, QualName, local_name, ns};
pub use node::{Attribute, Doctype, Element, Flag, NodeData, NodeId};
pub use parser::{
    Change, Parser, Position, Script, declared_encoding, decode_page, is_plain_text, parse_document, parse_fragment,
    parse_fragment_with_shadows,
};
pub use selector::{SelectorError, Selectors};
pub use shadow::{Shadow, ShadowOptions};
pub use tree::{Notices, Stamp, Tree};
pub use view::{StyleChange, View};
pub use view_transition::{TransitionGroup, ViewTransition};
pub use xml::parse_xml;
