//! The four types of value, and the conversions among them.

use html5ever::QualName;

use super::tokens::is_space;
use crate::{Attribute, NodeId, Tree};

/// A node of the tree, or the attribute at an index of an element's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub id: NodeId,
    pub attribute: Option<usize>,
}

impl From<NodeId> for Node {
    fn from(id: NodeId) -> Node {
        Node { id, attribute: None }
    }
}

impl Node {
    fn as_attribute(self, tree: &Tree) -> Option<&Attribute> {
        tree.element(self.id)?.attributes().get(self.attribute?)
    }

    pub(super) fn name(self, tree: &Tree) -> Option<&QualName> {
        self.as_attribute(tree).map(|attribute| &attribute.name).or_else(|| Some(&tree.element(self.id)?.name))
    }

    pub(super) fn text(self, tree: &Tree) -> String {
        self.as_attribute(tree).map_or_else(|| tree.text_content(self.id), |attribute| attribute.value.clone())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// In document order.
    Nodes(Vec<Node>),
    Boolean(bool),
    Number(f64),
    Text(String),
}

impl Value {
    pub fn boolean(&self) -> bool {
        match self {
            Value::Nodes(nodes) => !nodes.is_empty(),
            Value::Boolean(boolean) => *boolean,
            Value::Number(number) => number.abs() > 0.0,
            Value::Text(text) => !text.is_empty(),
        }
    }

    pub fn number(&self, tree: &Tree) -> f64 {
        match self {
            Value::Nodes(_) => parse_number(&self.text(tree)),
            Value::Boolean(boolean) => f64::from(*boolean),
            Value::Number(number) => *number,
            Value::Text(text) => parse_number(text),
        }
    }

    pub fn text(&self, tree: &Tree) -> String {
        match self {
            Value::Nodes(nodes) => nodes.first().map(|node| node.text(tree)).unwrap_or_default(),
            Value::Boolean(boolean) => boolean.to_string(),
            Value::Number(number) => number_text(*number),
            Value::Text(text) => text.clone(),
        }
    }
}

pub(super) fn parse_number(text: &str) -> f64 {
    let text = text.trim_matches(is_space);
    let is_decimal = text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-'));
    text.parse().ok().filter(|_| is_decimal).unwrap_or(f64::NAN)
}

/// Chromium departs from the standard here, and writes six significant digits.
fn number_text(number: f64) -> String {
    let scientific = format!("{:.5e}", number + 0.0);
    let Some((digits, exponent)) = scientific.split_once('e') else { return scientific.replace("inf", "Infinity") };
    match exponent.parse().unwrap_or(0) {
        -6..6 => scientific.parse().unwrap_or(number).to_string(),
        exponent => format!("{digits}e{exponent:+}"),
    }
}
