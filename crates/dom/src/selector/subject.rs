//! An element, as the matcher sees it.

use std::fmt;
use std::iter::successors;

use html5ever::{LocalName, Namespace, local_name};
use selectors::OpaqueElement;
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::matching::{ElementSelectorFlags, MatchingContext};

use super::grammar::{Dialect, PseudoClass, PseudoElement, State, Word};
use crate::node::{Element, Flag, NodeData, NodeId};
use crate::tree::Tree;

#[derive(Clone, Copy)]
pub(super) struct Subject<'tree> {
    tree: &'tree Tree,
    id: NodeId,
    element: &'tree Element,
}

impl fmt::Debug for Subject<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.element.fmt(out)
    }
}

impl<'tree> Subject<'tree> {
    pub fn new(tree: &'tree Tree, id: NodeId) -> Option<Subject<'tree>> {
        tree.element(id).map(|element| Subject { tree, id, element })
    }

    fn first_among(&self, nodes: impl IntoIterator<Item = NodeId>) -> Option<Subject<'tree>> {
        nodes.into_iter().find_map(|id| Subject::new(self.tree, id))
    }

    fn is_one_of(&self, names: &[&str]) -> bool {
        self.element.html_name().is_some_and(|name| names.contains(&&**name))
    }

    /// The one whose root this element is.
    fn view_transition(&self) -> Option<&crate::ViewTransition> {
        self.tree.view_transition(self.tree.parent(self.id)?)
    }

    fn is_in(&self, state: State) -> bool {
        let Subject { tree, id, element } = *self;
        let is_field = || self.is_one_of(&["input", "select", "textarea"]);
        match state {
            State::ActiveViewTransition => self.view_transition().is_some(),
            State::Active => tree.pressed().contains(&id),
            State::Hover => tree.hovered().contains(&id),
            State::Focus => successors(tree.focused, |&each| tree.containing_host(each)).any(|each| each == id),
            State::FocusWithin => tree.focused.is_some_and(|inner| tree.flat_lineage(inner).any(|each| each == id)),
            State::Checked => (self.is_checkable() || self.is_one_of(&["option"])) && tree.is_checked(id),
            State::Indeterminate if element.is_input_of_type("radio") => {
                !tree.radio_group(id).into_iter().any(|each| tree.is_checked(each))
            }
            State::Indeterminate => element.is_input_of_type("checkbox") && element.flag(Flag::Indeterminate),
            State::Defined => element.custom_name().is_none() || element.flag(Flag::Upgraded),
            State::Modal => element.flag(Flag::Modal),
            State::PopoverOpen => element.flag(Flag::PopoverOpen),
            State::Valid => element.flag(Flag::Valid),
            State::Invalid => element.flag(Flag::Invalid),
            State::Target => tree.target == Some(id),
            State::Fullscreen => tree.fullscreen == Some(id),
            State::Disabled => tree.is_disabled(id),
            State::Enabled => element.can_be_disabled() && !tree.is_disabled(id),
            State::Link => self.is_one_of(&["a", "area"]) && element.has(&local_name!("href")),
            State::Open => self.is_one_of(&["details", "dialog"]) && element.has(&local_name!("open")),
            State::Required => is_field() && element.has(&local_name!("required")),
            State::Optional => is_field() && !element.has(&local_name!("required")),
            State::PlaceholderShown => {
                self.is_text_field() && element.has(&local_name!("placeholder")) && self.is_blank()
            }
            State::ReadWrite if self.is_one_of(&["input", "textarea"]) => {
                self.is_text_field() && !element.has(&local_name!("readonly")) && !tree.is_disabled(id)
            }
            State::ReadWrite => tree.is_editable(id),
            State::ReadOnly => element.is_html() && !self.is_in(State::ReadWrite),
            State::FocusVisible => {
                tree.focused == Some(id) && (self.is_text_field() || !tree.is_pointing || tree.is_editable(id))
            }
            State::InRange => element.flag(Flag::InRange),
            State::OutOfRange => element.flag(Flag::OutOfRange),
            State::UserValid => element.flag(Flag::Valid) && element.flag(Flag::Interacted),
            State::UserInvalid => element.flag(Flag::Invalid) && element.flag(Flag::Interacted),
            State::Default => self.is_default(),
            State::Custom | State::Direction | State::Language | State::Unreachable => false,
        }
    }

    /// The values of an attribute, from this element outwards.
    fn inherited(&self, name: LocalName) -> impl Iterator<Item = &'tree str> {
        let tree = self.tree;
        tree.composed_lineage(self.id).filter_map(move |each| tree.element(each)?.attribute(&name))
    }

    fn has_language(&self, wanted: &str) -> bool {
        let language = self.inherited(local_name!("lang")).next().unwrap_or_default();
        let parts = language.split_at_checked(wanted.len());
        parts.is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(wanted) && (rest.is_empty() || rest.starts_with('-'))
        })
    }

    fn direction(&self) -> &'tree str {
        let is_known = |value: &&str| ["ltr", "rtl"].iter().any(|each| each.eq_ignore_ascii_case(value));
        self.inherited(local_name!("dir")).find(is_known).unwrap_or("ltr")
    }

    fn is_default(&self) -> bool {
        let Subject { tree, id, element } = *self;
        if self.is_submit_button() {
            let Some(form) = tree.form_owner(id) else { return false };
            let submits = |each: &Subject| each.is_submit_button() && tree.form_owner(each.id) == Some(form);
            let mut elements = tree.subtree(tree.root(id)).filter_map(|each| Subject::new(tree, each));
            return elements.find(submits).is_some_and(|first| first.id == id);
        }
        (self.is_checkable() && element.has(&local_name!("checked")))
            || (self.is_one_of(&["option"]) && element.has(&local_name!("selected")))
    }

    fn is_checkable(&self) -> bool {
        self.element.is_input_of_type("checkbox") || self.element.is_input_of_type("radio")
    }

    fn is_submit_button(&self) -> bool {
        let kind = self.element.attribute(&local_name!("type")).unwrap_or_default();
        let is_other = ["reset", "button"].iter().any(|each| each.eq_ignore_ascii_case(kind));
        (self.is_one_of(&["button"]) && !is_other)
            || self.element.is_input_of_type("submit")
            || self.element.is_input_of_type("image")
    }

    fn is_text_field(&self) -> bool {
        let others = ["button", "checkbox", "color", "file", "hidden", "image", "radio", "range", "reset", "submit"];
        self.is_one_of(&["input", "textarea"]) && !others.iter().any(|kind| self.element.is_input_of_type(kind))
    }

    fn is_blank(&self) -> bool {
        match &self.element.dirty_value {
            Some(value) => value.is_empty(),
            None if self.is_one_of(&["textarea"]) => self.tree.text_content(self.id).is_empty(),
            None => self.element.attribute(&local_name!("value")).is_none_or(str::is_empty),
        }
    }
}

impl selectors::Element for Subject<'_> {
    type Impl = Dialect;

    fn opaque(&self) -> OpaqueElement {
        OpaqueElement::new(self.element)
    }

    fn parent_element(&self) -> Option<Self> {
        self.first_among(self.tree.parent(self.id))
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.first_among(self.tree.siblings_before(self.id))
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.first_among(self.tree.siblings_after(self.id))
    }

    fn first_element_child(&self) -> Option<Self> {
        self.first_among(self.tree.children(self.id))
    }

    fn is_html_element_in_html_document(&self) -> bool {
        self.element.is_html()
    }

    fn has_local_name(&self, name: &LocalName) -> bool {
        self.element.name.local == *name
    }

    fn has_namespace(&self, namespace: &Namespace) -> bool {
        self.element.name.ns == *namespace
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.element.name.expanded() == other.element.name.expanded()
    }

    fn attr_matches(
        &self,
        namespace: &NamespaceConstraint<&Namespace>,
        name: &Word,
        test: &AttrSelectorOperation<&Word>,
    ) -> bool {
        self.element.attributes().iter().any(|each| {
            let elsewhere = matches!(namespace, NamespaceConstraint::Specific(wanted) if **wanted != each.name.ns);
            each.name.local == name.0 && !elsewhere && test.eval_str(&each.value)
        })
    }

    fn has_id(&self, id: &Word, case: CaseSensitivity) -> bool {
        self.element.attribute(&local_name!("id")).is_some_and(|own| case.eq(own.as_bytes(), id.0.as_bytes()))
    }

    fn has_class(&self, name: &Word, case: CaseSensitivity) -> bool {
        let classes = self.element.attribute(&local_name!("class")).unwrap_or_default();
        classes.split_ascii_whitespace().any(|own| case.eq(own.as_bytes(), name.0.as_bytes()))
    }

    fn match_non_ts_pseudo_class(&self, class: &PseudoClass, _: &mut MatchingContext<Dialect>) -> bool {
        match (class.state, &class.argument) {
            (State::Language, Some(wanted)) => self.has_language(&wanted.0),
            (State::Direction, Some(wanted)) => wanted.0.eq_str_ignore_ascii_case(self.direction()),
            (State::ActiveViewTransition, Some(wanted)) => {
                let is_wanted = |own: &String| wanted.0.split(", ").any(|each| each == own);
                self.view_transition().is_some_and(|transition| transition.types.iter().any(is_wanted))
            }
            (_, Some(name)) => self.has_custom_state(name),
            (state, None) => self.is_in(state),
        }
    }

    fn is_link(&self) -> bool {
        self.is_in(State::Link)
    }

    fn is_empty(&self) -> bool {
        self.tree.children(self.id).all(|child| match self.tree.data(child) {
            NodeData::Text(text) => text.is_empty(),
            other => !matches!(other, NodeData::Element(_)),
        })
    }

    fn is_root(&self) -> bool {
        self.tree.parent(self.id) == Some(self.tree.document(self.id))
    }

    fn is_html_slot_element(&self) -> bool {
        self.is_one_of(&["slot"])
    }

    fn parent_node_is_shadow_root(&self) -> bool {
        self.tree.parent(self.id).is_some_and(|parent| self.tree.shadow_host(parent).is_some())
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        self.first_among(self.tree.containing_host(self.id))
    }

    fn assigned_slot(&self) -> Option<Self> {
        self.first_among(self.tree.assigned_slot(self.id))
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn match_pseudo_element(&self, _: &PseudoElement, _: &mut MatchingContext<Dialect>) -> bool {
        false
    }

    fn has_custom_state(&self, name: &Word) -> bool {
        self.element.customization.as_ref().is_some_and(|custom| custom.states.contains(&name.0))
    }

    fn imported_part(&self, name: &Word) -> Option<Word> {
        self.element.attribute(&"exportparts".into())?.split(',').find_map(|mapping| {
            let (inner, outer) = mapping.split_once(':').unwrap_or((mapping, mapping));
            (*outer.trim() == *name.0).then(|| inner.trim().into())
        })
    }

    fn is_part(&self, name: &Word) -> bool {
        self.element.attribute(&"part".into()).unwrap_or_default().split_ascii_whitespace().any(|own| *own == *name.0)
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    fn add_element_unique_hashes(&self, _: &mut BloomFilter) -> bool {
        false
    }
}
