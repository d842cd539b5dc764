//! The names and pseudo-classes that selectors are made of.

use std::borrow::Borrow;
use std::cell::Cell;
use std::fmt;

use cssparser::{ParseError, ToCss, Token, serialize_identifier};
use html5ever::{LocalName, Namespace};
use precomputed_hash::PrecomputedHash;
use selectors::parser::{NonTSPseudoClass, Parser, SelectorImpl, SelectorParseErrorKind};

#[derive(Clone, Debug)]
pub(super) struct Dialect;

impl SelectorImpl for Dialect {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Word;
    type Identifier = Word;
    type LocalName = Word;
    type NamespaceUrl = Namespace;
    type NamespacePrefix = Word;
    type BorrowedNamespaceUrl = Namespace;
    type BorrowedLocalName = LocalName;
    type NonTSPseudoClass = PseudoClass;
    type PseudoElement = PseudoElement;
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Word(pub LocalName);

impl From<&str> for Word {
    fn from(text: &str) -> Word {
        Word(text.into())
    }
}

impl AsRef<str> for Word {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl Borrow<LocalName> for Word {
    fn borrow(&self) -> &LocalName {
        &self.0
    }
}

impl PrecomputedHash for Word {
    fn precomputed_hash(&self) -> u32 {
        self.0.precomputed_hash()
    }
}

impl ToCss for Word {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        serialize_identifier(&self.0, out)
    }
}

/// A state of an element that a pseudo-class tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Active,
    ActiveViewTransition,
    Checked,
    /// What `:state()` names.
    Custom,
    Default,
    Defined,
    Direction,
    Disabled,
    Enabled,
    Focus,
    FocusVisible,
    FocusWithin,
    Fullscreen,
    Hover,
    InRange,
    Indeterminate,
    Invalid,
    Language,
    Link,
    Modal,
    Open,
    Optional,
    OutOfRange,
    PlaceholderShown,
    PopoverOpen,
    ReadOnly,
    ReadWrite,
    Required,
    Target,
    UserInvalid,
    UserValid,
    Valid,
    /// A state that no element of a simulated page is ever in.
    Unreachable,
}

const STATES: &[(&str, State)] = &[
    ("active", State::Active),
    ("active-view-transition", State::ActiveViewTransition),
    ("any-link", State::Link),
    ("autofill", State::Unreachable),
    ("checked", State::Checked),
    ("default", State::Default),
    ("defined", State::Defined),
    ("disabled", State::Disabled),
    ("enabled", State::Enabled),
    ("focus", State::Focus),
    ("focus-visible", State::FocusVisible),
    ("focus-within", State::FocusWithin),
    ("fullscreen", State::Fullscreen),
    ("hover", State::Hover),
    ("in-range", State::InRange),
    ("indeterminate", State::Indeterminate),
    ("invalid", State::Invalid),
    ("link", State::Link),
    ("modal", State::Modal),
    ("open", State::Open),
    ("optional", State::Optional),
    ("out-of-range", State::OutOfRange),
    ("placeholder-shown", State::PlaceholderShown),
    ("popover-open", State::PopoverOpen),
    ("read-only", State::ReadOnly),
    ("read-write", State::ReadWrite),
    ("required", State::Required),
    ("target", State::Target),
    ("user-invalid", State::UserInvalid),
    ("user-valid", State::UserValid),
    ("valid", State::Valid),
    ("visited", State::Unreachable),
];

const FUNCTIONS: &[(&str, State)] = &[("dir", State::Direction), ("lang", State::Language), ("state", State::Custom)];

const UNSUPPORTED: &[&str] = &["host-context"];

const PSEUDO_ELEMENTS: [&str; 10] = [
    "after",
    "backdrop",
    "before",
    "file-selector-button",
    "first-letter",
    "first-line",
    "marker",
    "placeholder",
    "selection",
    "view-transition",
];

const TRANSITION_PARTS: [&str; 4] =
    ["view-transition-group", "view-transition-image-pair", "view-transition-new", "view-transition-old"];
const TRANSITION_TYPE: &str = "active-view-transition-type";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct PseudoClass {
    name: &'static str,
    pub state: State,
    pub argument: Option<Word>,
}

impl NonTSPseudoClass for PseudoClass {
    fn is_active_or_hover(&self) -> bool {
        matches!(self.state, State::Active | State::Hover)
    }

    fn is_user_action_state(&self) -> bool {
        matches!(self.state, State::Active | State::Hover | State::Focus | State::FocusVisible | State::FocusWithin)
    }
}

impl ToCss for PseudoClass {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        write!(out, ":{}", self.name)?;
        let is_list = self.state == State::ActiveViewTransition;
        let text = |word: &Word| if is_list { word.0.to_string() } else { word.to_css_string() };
        self.argument.iter().try_for_each(|word| write!(out, "({})", text(word)))
    }
}

/// Its name, and its argument if it has one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct PseudoElement(pub &'static str, pub String);

impl selectors::parser::PseudoElement for PseudoElement {}

impl ToCss for PseudoElement {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        if self.1.is_empty() { write!(out, "::{}", self.0) } else { write!(out, "::{}({})", self.0, self.1) }
    }
}

#[derive(Default)]
pub(super) struct SelectorParser {
    /// Kept aside because `:is()` swallows the errors of its arguments.
    pub unsupported: Cell<Option<String>>,
}

type Parsed<T> = Result<T, ParseError<SelectorParseErrorKind>>;

impl SelectorParser {
    fn refuse<T>(&self, name: &str) -> Parsed<T> {
        if UNSUPPORTED.iter().any(|each| each.eq_ignore_ascii_case(name)) {
            self.unsupported.set(Some(name.to_owned()));
        }
        Err(ParseError::custom(SelectorParseErrorKind::UnsupportedPseudoClassOrElement))
    }
}

impl<'i> Parser<'i> for SelectorParser {
    type Impl = Dialect;
    type Error = SelectorParseErrorKind;

    fn parse_nth_child_of(&self) -> bool {
        true
    }

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn parse_slotted(&self) -> bool {
        true
    }

    fn parse_part(&self) -> bool {
        true
    }

    fn parse_parent_selector(&self) -> bool {
        true
    }

    fn parse_host(&self) -> bool {
        true
    }

    fn parse_non_ts_pseudo_class(&self, name: &str) -> Parsed<PseudoClass> {
        match STATES.iter().find(|(each, _)| each.eq_ignore_ascii_case(name)) {
            Some(&(name, state)) => Ok(PseudoClass { name, state, argument: None }),
            None => self.refuse(name),
        }
    }

    fn parse_non_ts_functional_pseudo_class(
        &self,
        name: &str,
        arguments: &mut cssparser::Parser<'i>,
        _: bool,
    ) -> Parsed<PseudoClass> {
        if name.eq_ignore_ascii_case(TRANSITION_TYPE) {
            let types: Parsed<_> = arguments.parse_comma_separated(|each| Ok(each.expect_ident()?.to_string()));
            let argument = Some(Word::from(&*types?.join(", ")));
            return Ok(PseudoClass { name: TRANSITION_TYPE, state: State::ActiveViewTransition, argument });
        }
        match FUNCTIONS.iter().find(|(each, _)| each.eq_ignore_ascii_case(name)) {
            Some(&(name, state)) => {
                Ok(PseudoClass { name, state, argument: Some(Word::from(&**arguments.expect_ident()?)) })
            }
            None => self.refuse(name),
        }
    }

    fn parse_functional_pseudo_element(
        &self,
        name: &str,
        arguments: &mut cssparser::Parser<'i>,
    ) -> Parsed<PseudoElement> {
        let mut text = String::new();
        while let Ok(token) = arguments.next() {
            match token {
                Token::Ident(word) => text.push_str(word),
                Token::Delim(sign @ ('*' | '.')) => text.push(*sign),
                _ => return self.refuse(name),
            }
        }
        let known = TRANSITION_PARTS.iter().find(|each| each.eq_ignore_ascii_case(name) && !text.is_empty());
        known.map_or_else(|| self.refuse(name), |name| Ok(PseudoElement(name, text)))
    }

    fn parse_pseudo_element(&self, name: &str) -> Parsed<PseudoElement> {
        let known = PSEUDO_ELEMENTS.iter().find(|each| each.eq_ignore_ascii_case(name));
        known
            .map(|name| PseudoElement(name, String::new()))
            .ok_or(ParseError::custom(SelectorParseErrorKind::UnsupportedPseudoClassOrElement))
    }
}
