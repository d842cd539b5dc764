//! Custom properties with a type: <https://drafts.css-houdini.org/css-properties-values-api/>

use std::sync::Arc;

use super::grammar::Grammar;
use super::value::{self, Value};

/// Each type that a syntax may name, and the grammar of one such value.
const TYPES: [(&str, &str); 14] = [
    ("angle", "<angle>"),
    ("color", "<color>"),
    ("custom-ident", "<name>"),
    ("image", "<image>"),
    ("integer", "<integer>"),
    ("length", "<length>"),
    ("length-percentage", "<lp>"),
    ("number", "<number>"),
    ("percentage", "<percentage>"),
    ("string", "<string>"),
    ("time", "<time>"),
    ("transform-function", "<transform>"),
    ("transform-list", "<transform>+"),
    ("url", "<url()>"),
];

#[derive(Debug)]
enum Component {
    Word(String),
    Typed(Grammar),
}

#[derive(Clone, Debug)]
pub struct Registration {
    /// Empty for `*`, which takes any text.
    choices: Arc<[Component]>,
    pub(crate) inherits: bool,
    pub(crate) initial: Option<Arc<str>>,
}

impl Registration {
    /// None if the syntax is malformed, or the initial value does not fit it.
    pub fn new(syntax: &str, inherits: bool, initial: Option<&str>) -> Option<Registration> {
        let choices = if syntax.trim() == "*" { Some([].into()) } else { syntax.split('|').map(choice).collect() };
        let registration = Registration { choices: choices?, inherits, initial: initial.map(Arc::from) };
        (!registration.is_typed() || registration.accept(initial?).is_some()).then_some(registration)
    }

    /// From the descriptors of an `@property` rule.
    pub(crate) fn described(descriptors: &[(String, String)]) -> Option<Registration> {
        let find = |name: &str| descriptors.iter().rfind(|each| each.0 == name).map(|each| &*each.1);
        let [Value::Text(syntax)] = &value::parse(find("syntax")?)?[..] else { return None };
        Registration::new(syntax, find("inherits")?.parse().ok()?, find("initial-value"))
    }

    pub fn is_typed(&self) -> bool {
        !self.choices.is_empty()
    }

    /// The normal form of a value that fits the syntax.
    pub(crate) fn accept(&self, text: &str) -> Option<Vec<Value>> {
        let values = value::parse(text)?;
        self.choices.iter().find_map(|choice| match choice {
            Component::Word(word) => matches!(&values[..], [only] if only.as_word() == word).then(|| values.clone()),
            Component::Typed(grammar) => grammar.whole(&values),
        })
    }
}

fn choice(text: &str) -> Option<Component> {
    let Some((name, repeat)) = text.trim().strip_prefix('<').and_then(|rest| rest.split_once('>')) else {
        let [Value::Word(word)] = &value::parse(text)?[..] else { return None };
        return Some(Component::Word(word.to_string()));
    };
    let once = Grammar::new(TYPES.iter().find(|each| each.0 == name)?.1);
    Some(Component::Typed(match repeat {
        "" => once,
        "+" => Grammar::Repeat(once.into(), 1, usize::MAX),
        "#" => Grammar::List(once.into()),
        _ => return None,
    }))
}
