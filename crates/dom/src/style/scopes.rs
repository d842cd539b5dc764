//! `@scope`: <https://drafts.csswg.org/css-cascade-6/#scoped-styles>

use std::sync::Arc;

use cssparser::{ParseError, Parser};

use crate::NodeId;
use crate::selector::{Extent, Matcher, Nesting, Selectors};

pub(super) struct Scope {
    /// If there are none, the root is `implicit_root`.
    roots: Option<Selectors>,
    implicit_root: Option<NodeId>,
    limits: Option<Selectors>,
    outer: Option<Arc<Scope>>,
}

impl Scope {
    /// `rule` is the style rule around it, and `implicit_root` the parent of the element that owns its sheet.
    pub fn parse(
        prelude: &str,
        rule: Option<&Selectors>,
        outer: Option<Arc<Scope>>,
        implicit_root: Option<NodeId>,
    ) -> Option<Scope> {
        let input = &mut Parser::new(prelude);
        let nesting = match (rule, &outer) {
            (Some(_), _) => Nesting::InRule,
            (None, Some(_)) => Nesting::InScope,
            (None, None) => Nesting::None,
        };
        let roots = match input.try_parse(parenthesized) {
            Ok(text) => Some(Selectors::parse_for_rule(text, nesting)?.within(rule)),
            Err(_) => None,
        };
        let limits = match input.try_parse(|input| input.expect_ident_matching("to")) {
            Ok(()) => Some(Selectors::parse_for_rule(parenthesized(input).ok()?, Nesting::InScope)?),
            Err(_) => None,
        };
        input.is_exhausted().then_some(Scope { roots, implicit_root, limits, outer })
    }

    pub fn is_too_large(&self, outer: Extent) -> bool {
        self.roots.iter().chain(&self.limits).any(|selectors| selectors.extent(outer).is_none())
    }

    /// The roots whose scopes hold `id`, nearest first, each with how many generations up it is.
    pub fn roots_of(&self, matcher: &mut Matcher<'_>, id: NodeId, sheet_root: NodeId) -> Vec<(usize, NodeId)> {
        let outer = match &self.outer {
            Some(outer) => outer.roots_of(matcher, id, sheet_root).into_iter().map(|found| Some(found.1)).collect(),
            None => vec![None],
        };
        let tree = matcher.tree;
        let lineage = Vec::from_iter(tree.lineage(id).map(|each| tree.shadow_host(each).unwrap_or(each)));
        let mut is_among = |selectors: &Selectors, id: NodeId, root: Option<NodeId>| {
            selectors.each().any(|selector| matcher.matches(&selector, id, sheet_root, root))
        };
        let holds = |&(distance, root): &(usize, NodeId)| {
            let is_root = match &self.roots {
                Some(roots) => outer.iter().any(|&outer| is_among(roots, root, outer)),
                None => self.implicit_root == Some(root) && !outer.is_empty(),
            };
            let mut limits = self.limits.iter();
            is_root && !limits.any(|limits| lineage[..=distance].iter().any(|&each| is_among(limits, each, Some(root))))
        };
        lineage.iter().copied().enumerate().filter(holds).collect()
    }
}

fn parenthesized<'i>(input: &mut Parser<'i>) -> Result<&'i str, ParseError<()>> {
    input.expect_parenthesis_block()?;
    input.parse_nested_block(|inside| {
        let start = inside.position();
        while inside.next().is_ok() {}
        Ok(inside.slice_from(start))
    })
}
