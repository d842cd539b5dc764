//! The natives that `js/tree/xpath.native.d.ts` declares.

use everytick_dom::xpath::{self, Expression, ParseError, Value};
use everytick_engine::fiber::on_stack_of;
use everytick_engine::{Context, IntoJs, NativeModule, Result, natives};
use everytick_runtime::Ending;
use everytick_runtime::agent::end;
use everytick_runtime::agent::errors::unsupported;

use super::{Node, STACK_PER_LEVEL, tree};

pub const NATIVES: NativeModule = natives!("browser/tree/xpath.native", {
    "prefixesOf" => |cx, text: String| with_expression(cx, &text, |expression| expression.prefixes),
    "evaluate" => evaluate,
    "versionOf" => |cx, Node(document)| Ok(tree(cx).version(document)),
});

/// None if the text is no expression. Parsing and evaluating recurse, and a script may have used up its own stack.
fn with_expression<T>(cx: Context<'_>, text: &str, work: impl FnOnce(Expression) -> T) -> Result<Option<T>> {
    let depth = text.matches(['(', '[']).take(xpath::MOST_DEPTH).count();
    match on_stack_of(STACK_PER_LEVEL * depth, || Expression::parse(text).map(work)) {
        Ok(Err(ParseError::TooDeep)) => Err(unsupported(cx, "XPath that nests over 64 deep", "flatten it")),
        Ok(result) => Ok(result.ok()),
        Err(error) => Err(end(cx, Ending::Failed(error.to_string()))),
    }
}

fn evaluate(
    cx: Context<'_>,
    text: String,
    namespaces: Vec<String>,
    Node(id): Node,
    attribute: Option<usize>,
    wanted: u32,
) -> Result<Option<everytick_engine::Value<'_>>> {
    let node = xpath::Node { id, attribute };
    let found = with_expression(cx, &text, |expression| expression.evaluate(&tree(cx), node, &namespaces))?;
    let Some(Ok(value)) = found else { return Ok(None) };
    let value = match wanted {
        1 => Value::Number(value.number(&tree(cx))),
        2 => Value::Text(value.text(&tree(cx))),
        3 => Value::Boolean(value.boolean()),
        _ => value,
    };
    let converted = match value {
        Value::Number(number) => number.into_js(cx),
        Value::Text(text) => text.into_js(cx),
        Value::Boolean(boolean) => boolean.into_js(cx),
        Value::Nodes(nodes) => Vec::from_iter(nodes.iter().map(|node| (node.id.number(), node.attribute))).into_js(cx),
    };
    converted.map(Some)
}
