//! Evaluating an expression in a context.

use rustc_hash::FxHashSet;

use super::axes::{Axis, sort};
use super::parser::{Expr, NodeTest, Step};
use super::{Node, Value};
use crate::{NodeData, Tree};

/// Another kind of value stood where only a node-set may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotANodeSet;

pub(super) type Evaluated<T> = Result<T, NotANodeSet>;

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub tree: &'a Tree,
    pub namespaces: &'a [String],
    pub node: Node,
    pub position: usize,
    pub size: usize,
}

impl Context<'_> {
    pub fn evaluate(&self, expr: &Expr) -> Evaluated<Value> {
        Ok(match expr {
            Expr::Number(number) => Value::Number(*number),
            Expr::Literal(text) => Value::Text(text.clone()),
            // Chromium takes an attribute for the root of a tree of its own.
            Expr::Root if self.node.attribute.is_some() => Value::Nodes(vec![self.node]),
            Expr::Root => Value::Nodes(vec![self.tree.root(self.node.id).into()]),
            Expr::ContextNode => Value::Nodes(vec![self.node]),
            Expr::Call(function, arguments) => function.call(self, arguments)?,
            Expr::Negation(operand, is_odd) => {
                Value::Number(self.evaluate(operand)?.number(self.tree) * if *is_odd { -1.0 } else { 1.0 })
            }
            Expr::Operations(first, others) => others
                .iter()
                .try_fold(self.evaluate(first)?, |left, (operator, right)| self.operate(&left, operator, right))?,
            Expr::Union(paths) => {
                let mut nodes = paths.iter().map(|path| self.nodes(path)).collect::<Evaluated<Vec<_>>>()?.concat();
                sort(self.tree, &mut nodes);
                Value::Nodes(nodes)
            }
            Expr::Filter(primary, predicates) => Value::Nodes(self.filter(self.nodes(primary)?, predicates)?),
            Expr::Path(start, steps) => {
                Value::Nodes(steps.iter().try_fold(self.nodes(start)?, |nodes, step| self.step(&nodes, step))?)
            }
        })
    }

    pub fn nodes(&self, expr: &Expr) -> Evaluated<Vec<Node>> {
        if let Value::Nodes(nodes) = self.evaluate(expr)? { Ok(nodes) } else { Err(NotANodeSet) }
    }

    fn step(&self, from: &[Node], step: &Step) -> Evaluated<Vec<Node>> {
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        // A step such as `following::p[1]` need not walk its whole axis.
        let most = if let [Expr::Number(position), ..] = step.predicates[..] { position as usize } else { usize::MAX };
        for &node in from {
            let candidates = step.axis.nodes(self.tree, node).filter(|&each| self.passes(each, step));
            let kept = self.filter(candidates.take(most).collect(), &step.predicates)?;
            found.extend(kept.into_iter().filter(|&each| from.len() == 1 || seen.insert(each)));
        }
        if from.len() > 1 {
            sort(self.tree, &mut found);
        } else if step.axis.is_reverse() {
            found.reverse();
        }
        Ok(found)
    }

    fn filter(&self, nodes: Vec<Node>, predicates: &[Expr]) -> Evaluated<Vec<Node>> {
        predicates.iter().try_fold(nodes, |nodes, predicate| {
            let mut kept = Vec::new();
            for (position, &node) in (1..).zip(&nodes) {
                let holds = match (Context { node, position, size: nodes.len(), ..*self }).evaluate(predicate)? {
                    Value::Number(wanted) => wanted == position as f64,
                    other => other.boolean(),
                };
                kept.extend(holds.then_some(node));
            }
            Ok(kept)
        })
    }

    fn passes(&self, node: Node, step: &Step) -> bool {
        match (&step.test, self.tree.data(node.id)) {
            (NodeTest::Any, _) | (NodeTest::Text, NodeData::Text(_)) | (NodeTest::Comment, NodeData::Comment(_)) => {
                true
            }
            (NodeTest::Instruction(wanted), NodeData::Instruction { target, .. }) => {
                wanted.is_empty() || **target == **wanted
            }
            (NodeTest::Name(prefix, local), NodeData::Element(element)) => {
                let is_principal = node.attribute.is_some() == (step.axis == Axis::Attribute);
                let Some(name) = node.name(self.tree).filter(|_| is_principal) else { return false };
                let namespace = prefix.and_then(|index| self.namespaces.get(index)).map(String::as_str);
                if local == "*" {
                    return namespace.is_none_or(|namespace| *name.ns == *namespace);
                }
                // https://html.spec.whatwg.org/#interactions-with-xpath-and-xslt
                let is_html_document = self.tree.xml_type(node.id).is_none();
                let is_implied = is_html_document && node.attribute.is_none();
                let namespace = namespace.unwrap_or(if is_implied { "http://www.w3.org/1999/xhtml" } else { "" });
                let ignores_case = is_html_document && element.is_html();
                *name.ns == *namespace
                    && if ignores_case { (*name.local).eq_ignore_ascii_case(local) } else { *name.local == **local }
            }
            _ => false,
        }
    }

    fn operate(&self, left: &Value, operator: &str, right: &Expr) -> Evaluated<Value> {
        let numbers = || Ok((left.number(self.tree), self.evaluate(right)?.number(self.tree)));
        Ok(match operator {
            "or" => Value::Boolean(left.boolean() || self.evaluate(right)?.boolean()),
            "and" => Value::Boolean(left.boolean() && self.evaluate(right)?.boolean()),
            "+" => Value::Number(numbers().map(|(a, b)| a + b)?),
            "-" => Value::Number(numbers().map(|(a, b)| a - b)?),
            "*" => Value::Number(numbers().map(|(a, b)| a * b)?),
            "div" => Value::Number(numbers().map(|(a, b)| a / b)?),
            "mod" => Value::Number(numbers().map(|(a, b)| a % b)?),
            _ => Value::Boolean(self.compare(left, operator, &self.evaluate(right)?)),
        })
    }

    /// <https://www.w3.org/TR/xpath-10/#booleans>
    fn compare(&self, left: &Value, operator: &str, right: &Value) -> bool {
        let members = |value: &Value, other: &Value| match (value, other) {
            (Value::Nodes(_), Value::Boolean(_)) => vec![Value::Boolean(value.boolean())],
            (Value::Nodes(nodes), _) => nodes.iter().map(|node| Value::Text(node.text(self.tree))).collect(),
            _ => vec![value.clone()],
        };
        let is_equal = |a: &Value, b: &Value| match (a, b) {
            (Value::Boolean(_), _) | (_, Value::Boolean(_)) => a.boolean() == b.boolean(),
            (Value::Text(a), Value::Text(b)) => a == b,
            _ => a.number(self.tree) == b.number(self.tree),
        };
        let holds = |a: &Value, b: &Value| match operator {
            "=" => is_equal(a, b),
            "!=" => !is_equal(a, b),
            "<" => a.number(self.tree) < b.number(self.tree),
            "<=" => a.number(self.tree) <= b.number(self.tree),
            ">" => a.number(self.tree) > b.number(self.tree),
            _ => a.number(self.tree) >= b.number(self.tree),
        };
        let rights = members(right, left);
        members(left, right).iter().any(|a| rights.iter().any(|b| holds(a, b)))
    }
}
