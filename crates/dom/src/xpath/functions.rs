//! <https://www.w3.org/TR/xpath-10/#corelib>. As in Chromium, a string's positions count UTF-16 code units.

use html5ever::{local_name, ns};

use super::axes::sort;
use super::evaluation::{Context, Evaluated};
use super::parser::Expr;
use super::tokens::is_space;
use super::value::parse_number;
use super::{Node, Value};
use crate::{NodeData, Tree};

/// The names of the functions, by the least and the most arguments that they take.
const ARITIES: [(usize, usize, &str); 7] = [
    (0, 0, "last position true false"),
    (0, 1, "local-name namespace-uri name string string-length normalize-space number"),
    (1, 1, "count id boolean not lang sum floor ceiling round"),
    (2, 2, "starts-with contains substring-before substring-after"),
    (2, 3, "substring"),
    (3, 3, "translate"),
    (2, usize::MAX, "concat"),
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Function(&'static str);

impl Function {
    pub fn named(name: &str, arguments: usize) -> Option<Function> {
        let fitting = ARITIES.iter().filter(|(least, most, _)| (*least..=*most).contains(&arguments));
        fitting.flat_map(|(.., names)| names.split(' ')).find(|each| *each == name).map(Function)
    }

    pub fn call(self, context: &Context<'_>, arguments: &[Expr]) -> Evaluated<Value> {
        let tree = context.tree;
        let argument = |index: usize| arguments.get(index).unwrap_or(&Expr::ContextNode);
        let value = |index| context.evaluate(argument(index));
        let text = |index| value(index).map(|value| value.text(tree));
        let number = |index| value(index).map(|value| value.number(tree));
        Ok(match self.0 {
            "last" => Value::Number(context.size as f64),
            "position" => Value::Number(context.position as f64),
            "count" => Value::Number(context.nodes(argument(0))?.len() as f64),
            "id" => Value::Nodes(elements_by_id(tree, context.node, &value(0)?)),
            "local-name" | "namespace-uri" | "name" => Value::Text(match value(0)? {
                Value::Nodes(nodes) => nodes.first().map(|&node| name_part(tree, node, self.0)).unwrap_or_default(),
                _ => String::new(),
            }),
            "string" => Value::Text(text(0)?),
            "concat" => Value::Text((0..arguments.len()).map(text).collect::<Evaluated<_>>()?),
            "starts-with" => Value::Boolean(text(0)?.starts_with(&text(1)?)),
            "contains" => Value::Boolean(text(0)?.contains(&text(1)?)),
            "substring-before" => Value::Text(text(0)?.split_once(&text(1)?).unwrap_or_default().0.to_owned()),
            "substring-after" => Value::Text(text(0)?.split_once(&text(1)?).unwrap_or_default().1.to_owned()),
            "substring" => {
                let start = round(number(1)?);
                let end = start + if arguments.len() == 3 { round(number(2)?) } else { f64::INFINITY };
                let whole = text(0)?;
                let kept = (1..).zip(whole.encode_utf16()).filter(|(place, _)| (start..end).contains(&(*place).into()));
                Value::Text(String::from_utf16_lossy(&Vec::from_iter(kept.map(|(_, unit): (u32, _)| unit))))
            }
            "string-length" => Value::Number(text(0)?.encode_utf16().count() as f64),
            "normalize-space" => Value::Text(Vec::from_iter(words(&text(0)?)).join(" ")),
            "translate" => {
                let (from, to) = (text(1)?, text(2)?);
                let place_of = |character| from.chars().position(|each| each == character);
                let replace = |character| place_of(character).map_or(Some(character), |index| to.chars().nth(index));
                Value::Text(text(0)?.chars().filter_map(replace).collect())
            }
            "boolean" => Value::Boolean(value(0)?.boolean()),
            "not" => Value::Boolean(!value(0)?.boolean()),
            "true" | "false" => Value::Boolean(self.0 == "true"),
            "lang" => Value::Boolean(is_in_language(tree, context.node, &text(0)?)),
            "sum" => Value::Number(match value(0)? {
                Value::Nodes(nodes) => nodes.iter().fold(0.0, |sum, node| sum + parse_number(&node.text(tree))),
                _ => 0.0,
            }),
            "floor" => Value::Number(number(0)?.floor()),
            "ceiling" => Value::Number(number(0)?.ceil()),
            "round" => Value::Number(round(number(0)?)),
            _ => Value::Number(number(0)?),
        })
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_space).filter(|word| !word.is_empty())
}

/// Halves go up, and the sign of a zero is kept.
fn round(number: f64) -> f64 {
    (number + 0.5).floor().copysign(number)
}

fn elements_by_id(tree: &Tree, context: Node, ids: &Value) -> Vec<Node> {
    let ids = match ids {
        Value::Nodes(nodes) => Vec::from_iter(nodes.iter().map(|node| node.text(tree))).join(" "),
        other => other.text(tree),
    };
    let root = tree.root(context.id);
    let mut found = words(&ids).filter_map(|id| tree.element_by_id(root, id)).map(Node::from).collect();
    sort(tree, &mut found);
    found
}

fn name_part(tree: &Tree, node: Node, part: &str) -> String {
    match (node.name(tree), tree.data(node.id), part) {
        (Some(name), _, "namespace-uri") => name.ns.to_string(),
        (Some(name), _, "name") => crate::node::qualified_name(name),
        (Some(name), ..) => name.local.to_string(),
        (None, NodeData::Instruction { target, .. }, "name" | "local-name") => target.to_string(),
        _ => String::new(),
    }
}

fn is_in_language(tree: &Tree, node: Node, wanted: &str) -> bool {
    let mut attributes = tree.lineage(node.id).filter_map(|id| tree.element(id)).flat_map(|each| each.attributes());
    let nearest = attributes.find(|each| each.name.ns == ns!(xml) && each.name.local == local_name!("lang"));
    let wanted = format!("{wanted}-").to_ascii_lowercase();
    nearest.is_some_and(|language| format!("{}-", language.value).to_ascii_lowercase().starts_with(&wanted))
}
