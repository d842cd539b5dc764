//! How large a selector is. Matching recurses over its combinators, and each `&` stands for a whole list.

use selectors::parser::{Combinator, Component, RelativeSelector};
use selectors::visitor::SelectorVisitor;

use super::Selectors;
use super::grammar::Dialect;

const MAX_COMBINATORS: usize = 256;
const MAX_EXPANDED: usize = 100_000;

#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    /// In the longest selector of the list, with those around it.
    combinators: usize,
    /// How many selectors there are once each `&` is expanded.
    expanded: usize,
    selectors: usize,
}

#[derive(Default)]
struct Counter {
    combinators: usize,
    parents: usize,
}

impl SelectorVisitor for Counter {
    type Impl = Dialect;

    fn visit_simple_selector(&mut self, component: &Component<Dialect>) -> bool {
        self.parents += usize::from(matches!(component, Component::ParentSelector));
        true
    }

    fn visit_relative_selector_list(&mut self, list: &[RelativeSelector<Dialect>]) -> bool {
        list.iter().all(|each| each.selector.visit(self))
    }

    fn visit_complex_selector(&mut self, combinator: Option<Combinator>) -> bool {
        self.combinators += usize::from(combinator.is_some());
        true
    }
}

impl Selectors {
    /// None if the list is too large to match. `outer` is the size of the enclosing rule's selectors.
    pub(crate) fn extent(&self, outer: Extent) -> Option<Extent> {
        let mut extent = Extent { selectors: self.0.len(), ..Extent::default() };
        for selector in self.0.slice() {
            let mut counter = Counter::default();
            selector.visit(&mut counter);
            extent.combinators = extent.combinators.max(outer.combinators + counter.combinators);
            extent.expanded += counter.parents * (outer.expanded + outer.selectors);
        }
        (extent.combinators <= MAX_COMBINATORS && extent.expanded <= MAX_EXPANDED).then_some(extent)
    }
}
