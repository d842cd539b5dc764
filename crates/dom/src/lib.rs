//! A document tree, with HTML parsing, serialization and selectors.
//!
//! All nodes of one page live in a [`Tree`] and are named by integers, which is all that a script's wrappers hold.
//! Nodes are never freed, and no walk over the tree recurses, so depth costs no stack. Nothing here runs a script: the
//! [`Parser`] pauses at each one, and the tree keeps [`Notices`] of what its host has to act on.

mod attributes;
mod controls;
mod custom;
mod declarations;
mod hierarchy;
mod names;
mod node;
mod parser;
mod selector;
mod serialize;
mod shadow;
mod tree;

pub use custom::Customization;
pub use declarations::{Declaration, parse_declarations};
pub use hierarchy::{HierarchyError, Placement};
pub use html5ever::{LocalName, Namespace, Prefix, QualName, local_name, ns};
pub use node::{Attribute, Doctype, Element, Flag, NodeData, NodeId};
pub use parser::{Change, Parser, Position, Script, decode_page, parse_document, parse_fragment};
pub use selector::{SelectorError, Selectors};
pub use shadow::{Shadow, ShadowOptions};
pub use tree::{Notices, Tree};
