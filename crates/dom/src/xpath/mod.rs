//! XPath 1.0, as Chromium has it: <https://www.w3.org/TR/xpath-10/>

mod axes;
mod evaluation;
mod functions;
mod parser;
mod tokens;
mod value;

pub use evaluation::NotANodeSet;
pub use parser::{MOST_DEPTH, ParseError};
pub use value::{Node, Value};

use crate::Tree;

#[derive(Debug)]
pub struct Expression {
    root: parser::Expr,
    /// The namespace prefixes of its name tests, in the order in which they are written.
    pub prefixes: Vec<String>,
}

impl Expression {
    pub fn parse(text: &str) -> Result<Expression, ParseError> {
        parser::parse(text)
    }

    /// `namespaces` has the namespace of each of the [prefixes](Expression::prefixes).
    pub fn evaluate(&self, tree: &Tree, node: Node, namespaces: &[String]) -> Result<Value, NotANodeSet> {
        evaluation::Context { tree, namespaces, node, position: 1, size: 1 }.evaluate(&self.root)
    }
}
