//! Container queries: <https://drafts.csswg.org/css-conditional-5/#container-queries>

use rustc_hash::FxHashMap;

use super::{Computed, Styled};
use crate::css::conditions::condition;
use crate::css::value::{self, Value, split_commas, text_of};
use crate::{NodeId, Tree};

/// A query container, as the last layout left it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Container {
    names: Vec<Value>,
    /// The size of its content box, in the axes that its `container-type` lets a query test.
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
}

pub(crate) type Containers = FxHashMap<NodeId, Container>;

impl Container {
    pub fn new(style: &Computed, size: Option<(f64, f64)>) -> Container {
        let (width, height) = size.filter(|_| style.has("container-type")).unzip();
        let height = height.filter(|_| style.is("container-type", "size"));
        Container { names: style.get("container-name").to_vec(), width, height }
    }
}

/// The prelude of a `@container` rule.
pub(super) struct Query(Vec<Value>);

impl Query {
    pub fn parse(text: &str) -> Option<Query> {
        value::parse(text).map(Query)
    }

    /// `nearest` is the first element that may be the container: the parent, or for a pseudo-element its own.
    pub fn holds(
        &self,
        tree: &Tree,
        nearest: NodeId,
        containers: &Containers,
        styles: &FxHashMap<NodeId, Styled>,
    ) -> bool {
        split_commas(&self.0).any(|query| {
            let (name, query) = match query {
                [name @ Value::Word(_), rest @ ..] if !name.is("not") => (Some(name), rest),
                _ => (None, query),
            };
            let asks_height = mentions(query, &["height", "block-size", "aspect-ratio", "orientation"]);
            let asks_width = asks_height || mentions(query, &["width", "inline-size"]);
            let fits = |id: &NodeId| match containers.get(id) {
                Some(found) => {
                    name.is_none_or(|name| found.names.contains(name))
                        && (!asks_width || found.width.is_some())
                        && (!asks_height || found.height.is_some())
                }
                None => name.is_none() && !asks_width && styles.contains_key(id),
            };
            let Some(id) = tree.flat_lineage(nearest).find(fits) else { return false };
            let size = containers.get(&id).map(|found| (found.width.unwrap_or(0.0), found.height.unwrap_or(0.0)));
            let has_style = |feature: &[Value]| has_style(&styles.get(&id)?.shown, feature);
            query.is_empty() || condition(query, size.unwrap_or_default(), &has_style) == Some(Some(true))
        })
    }
}

fn mentions(query: &[Value], features: &[&str]) -> bool {
    query.iter().any(|value| match value {
        Value::Function(name, inside) => name.is_empty() && mentions(inside, features),
        _ => features.iter().any(|feature| value.as_word().ends_with(feature)),
    })
}

fn has_style(style: &Computed, feature: &[Value]) -> Option<bool> {
    let own = style.custom.get(feature.first()?.as_word());
    match &feature[1..] {
        [] => Some(own.is_some()),
        [Value::Delim(':'), wanted @ ..] => {
            Some(own.and_then(|own| value::parse(own)).is_some_and(|own| text_of(&own) == text_of(wanted)))
        }
        _ => None,
    }
}
