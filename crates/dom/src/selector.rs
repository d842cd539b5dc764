//! CSS selectors, parsed and matched by the `selectors` crate.

mod extent;
mod grammar;
mod rule;
mod subject;

use selectors::SelectorList;
use selectors::context::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode, SelectorCaches,
};
use selectors::matching::matches_selector_list;
use selectors::parser::ParseRelative;

use crate::node::NodeId;
use crate::tree::Tree;
pub(crate) use extent::Extent;
use grammar::Dialect;
pub(crate) use rule::{Key, Matcher, Nesting, Reach, RuleSelector};
use subject::Subject;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SelectorError {
    /// A browser would refuse it too.
    Invalid,
    /// A browser knows this pseudo-class, but the tree does not hold the state that it tests.
    Unsupported(String),
    TooLong,
}

/// A parsed selector list.
#[derive(Clone, Debug)]
pub struct Selectors(SelectorList<Dialect>);

impl Selectors {
    pub fn parse(text: &str) -> Result<Selectors, SelectorError> {
        let reader = grammar::SelectorParser::default();
        let list = SelectorList::parse(&reader, &mut cssparser::Parser::new(text), ParseRelative::No);
        match reader.unsupported.take() {
            Some(name) => Err(SelectorError::Unsupported(name)),
            None => {
                let selectors = list.map(Selectors).map_err(|_| SelectorError::Invalid)?;
                selectors.extent(Extent::default()).map(|_| selectors).ok_or(SelectorError::TooLong)
            }
        }
    }

    /// The candidates that are matching elements. `scope` is what `:scope` means.
    pub fn filter(
        &self,
        tree: &Tree,
        scope: NodeId,
        candidates: impl Iterator<Item = NodeId>,
    ) -> impl Iterator<Item = NodeId> {
        let quirks = if tree.is_in_quirks_mode(scope) { QuirksMode::Quirks } else { QuirksMode::NoQuirks };
        let mut caches = SelectorCaches::default();
        let host = tree.containing_host(scope).and_then(|host| Subject::new(tree, host));
        let host = host.map(|host| selectors::Element::opaque(&host));
        candidates.filter(move |&id| {
            let Some(subject) = Subject::new(tree, id) else { return false };
            let (flags, invalidation) = (NeedsSelectorFlags::No, MatchingForInvalidation::No);
            let mut context =
                MatchingContext::new(MatchingMode::Normal, None, &mut caches, quirks, flags, invalidation);
            context.scope_element = Subject::new(tree, scope).map(|scope| selectors::Element::opaque(&scope));
            context.current_host = host;
            matches_selector_list(&self.0, subject, &mut context)
        })
    }

    /// The matching descendants of `root`, in tree order.
    pub fn query(&self, tree: &Tree, root: NodeId) -> impl Iterator<Item = NodeId> {
        self.filter(tree, root, tree.descendants(root))
    }

    pub fn matches(&self, tree: &Tree, id: NodeId) -> bool {
        self.filter(tree, id, [id].into_iter()).next().is_some()
    }

    pub fn closest(&self, tree: &Tree, id: NodeId) -> Option<NodeId> {
        self.filter(tree, id, tree.lineage(id)).next()
    }
}
