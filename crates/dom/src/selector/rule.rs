//! Selectors as a style sheet uses them: nested, one at a time, and indexed by their subject's id, class or name.

use cssparser::ToCss;
use html5ever::LocalName;
use selectors::context::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode, SelectorCaches,
};
use selectors::matching::matches_selector;
use selectors::parser::{Component, ParseRelative, Selector};
use selectors::{Element, SelectorList};

use super::Selectors;
use super::grammar::{Dialect, SelectorParser};
use super::subject::Subject;
use crate::{NodeId, Tree};

/// The kind of rule that encloses a selector, which decides what the selector is relative to.
#[derive(Clone, Copy)]
pub(crate) enum Nesting {
    None,
    InRule,
    InScope,
}

impl Selectors {
    pub(crate) fn parse_for_rule(text: &str, nesting: Nesting) -> Option<Selectors> {
        let relative = match nesting {
            Nesting::None => ParseRelative::No,
            Nesting::InRule => ParseRelative::ForNesting,
            Nesting::InScope => ParseRelative::ForScope,
        };
        SelectorList::parse(&SelectorParser::default(), &mut cssparser::Parser::new(text), relative).ok().map(Selectors)
    }

    pub(crate) fn text(&self) -> String {
        self.0.to_css_string()
    }

    /// With `outer` in the place of each `&`.
    pub(crate) fn within(&self, outer: Option<&Selectors>) -> Selectors {
        outer.map_or_else(|| self.clone(), |outer| Selectors(self.0.replace_parent_selector(&outer.0)))
    }

    pub(crate) fn each(&self) -> impl Iterator<Item = RuleSelector> {
        self.0.slice().iter().cloned().map(RuleSelector)
    }
}

/// Something that an element must have, for a selector to be worth trying.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Id(LocalName),
    Class(LocalName),
    Name(LocalName),
    Any,
}

/// Where the subject lies, seen from the tree that holds the sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    Inside,
    Host,
    Slotted,
    Part,
}

#[derive(Clone, Debug)]
pub(crate) struct RuleSelector(Selector<Dialect>);

impl RuleSelector {
    pub fn specificity(&self) -> u32 {
        self.0.specificity()
    }

    pub fn pseudo_element(&self) -> Option<&'static str> {
        self.0.pseudo_element().map(|pseudo| pseudo.0)
    }

    pub fn pseudo_argument(&self) -> &str {
        self.0.pseudo_element().map_or("", |pseudo| &pseudo.1)
    }

    pub fn key(&self) -> Key {
        let key = |component: &Component<Dialect>| match component {
            Component::ID(id) => Some(Key::Id(id.0.to_ascii_lowercase())),
            Component::Class(class) => Some(Key::Class(class.0.to_ascii_lowercase())),
            Component::LocalName(name) => Some(Key::Name(name.lower_name.0.clone())),
            _ => None,
        };
        self.subject().filter_map(key).last().unwrap_or(Key::Any)
    }

    pub fn reach(&self) -> Reach {
        match self.subject().any(|component| matches!(component, Component::Host(_))) {
            _ if self.0.is_slotted() => Reach::Slotted,
            _ if self.0.is_part() => Reach::Part,
            true => Reach::Host,
            false => Reach::Inside,
        }
    }

    fn subject(&self) -> impl Iterator<Item = &Component<Dialect>> {
        let mut components = self.0.iter();
        if self.pseudo_element().is_some() {
            components.by_ref().for_each(drop);
            components.next_sequence();
        }
        components
    }
}

/// Tries selectors on a tree that does not change meanwhile.
pub(crate) struct Matcher<'tree> {
    pub tree: &'tree Tree,
    quirks: QuirksMode,
    caches: SelectorCaches,
}

impl<'tree> Matcher<'tree> {
    pub fn new(tree: &'tree Tree, document: NodeId) -> Matcher<'tree> {
        let quirks = if tree.is_in_quirks_mode(document) { QuirksMode::Quirks } else { QuirksMode::NoQuirks };
        Matcher { tree, quirks, caches: SelectorCaches::default() }
    }

    /// `root` is the document or the shadow root that holds the sheet, and `scope` is what `:scope` means.
    pub fn matches(&mut self, selector: &RuleSelector, id: NodeId, root: NodeId, scope: Option<NodeId>) -> bool {
        let Some(subject) = Subject::new(self.tree, id) else { return false };
        let is_pseudo = selector.pseudo_element().is_some();
        let mode = if is_pseudo { MatchingMode::ForStatelessPseudoElement } else { MatchingMode::Normal };
        let (flags, invalidation) = (NeedsSelectorFlags::No, MatchingForInvalidation::No);
        let mut context = MatchingContext::new(mode, None, &mut self.caches, self.quirks, flags, invalidation);
        let host = self.tree.shadow_host(root).and_then(|host| Subject::new(self.tree, host));
        context.current_host = host.map(|host| host.opaque());
        context.scope_element = scope.and_then(|scope| Subject::new(self.tree, scope)).map(|scope| scope.opaque());
        matches_selector(&selector.0, 0, None, subject, &mut context)
    }
}
