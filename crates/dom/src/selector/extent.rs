//! How large a selector is. Matching recurses over its combinators, and each `&` stands for a whole list.

use selectors::parser::{Combinator, Component, RelativeSelector};
use selectors::visitor::SelectorVisitor;

use super::Selectors;
use super::grammar::Grammar;

const MOST_COMBINATORS: usize = 256;
const MOST_EXPANDED: usize = 100_000;

#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    /// In the longest selector of the list, with those around it.
    combinators: usize,
    /// How many selectors its `&` come to.
    expanded: usize,
    selectors: usize,
}

#[derive(Default)]
struct Counter {
    combinators: usize,
    parents: usize,
}

impl SelectorVisitor for Counter {
    type Impl = Grammar;

    fn visit_simple_selector(&mut self, component: &Component<Grammar>) -> bool {
        self.parents += usize::from(matches!(component, Component::ParentSelector));
        true
    }

    fn visit_relative_selector_list(&mut self, list: &[RelativeSelector<Grammar>]) -> bool {
        list.iter().all(|each| each.selector.visit(self))
    }

    fn visit_complex_selector(&mut self, combinator: Option<Combinator>) -> bool {
        self.combinators += usize::from(combinator.is_some());
        true
    }
}

impl Selectors {
    /// None if it is too large to match, when `outer` is that of the rule around it.
    pub(crate) fn extent(&self, outer: Extent) -> Option<Extent> {
        let mut extent = Extent { selectors: self.0.len(), ..Extent::default() };
        for selector in self.0.slice() {
            let mut counter = Counter::default();
            selector.visit(&mut counter);
            extent.combinators = extent.combinators.max(outer.combinators + counter.combinators);
            extent.expanded += counter.parents * (outer.expanded + outer.selectors);
        }
        (extent.combinators <= MOST_COMBINATORS && extent.expanded <= MOST_EXPANDED).then_some(extent)
    }
}
