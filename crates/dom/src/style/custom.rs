//! The computed values of custom properties: <https://drafts.csswg.org/css-variables/>

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Computed;
use super::computing::{Declared, absolute_value};
use crate::css::block::{Name, Specified};
use crate::css::math::Scale;
use crate::css::registration::Registration;
use crate::css::value::text_of;
use crate::css::{MAX_DEPTH, variables};

pub(super) type Registry = FxHashMap<Arc<str>, Registration>;
pub(super) type Custom = FxHashMap<Arc<str>, Arc<str>>;

/// An element's custom properties before its own declarations apply.
pub(super) fn inherit(parent: &Computed, registry: &Registry, scale: &Scale) -> Rc<Custom> {
    let mut custom = parent.custom.clone();
    for (name, registration) in
        registry.iter().filter(|(name, each)| !each.inherits || !parent.custom.contains_key(*name))
    {
        let initial = initial(registration, scale);
        if custom.get(name) != initial.as_ref() {
            set(Rc::make_mut(&mut custom), name.clone(), initial);
        }
    }
    custom
}

fn initial(registration: &Registration, scale: &Scale) -> Option<Arc<str>> {
    typed(registration, registration.initial.as_ref()?, scale)
}

fn typed(registration: &Registration, text: &str, scale: &Scale) -> Option<Arc<str>> {
    if !registration.is_typed() {
        return Some(text.into());
    }
    let values = Vec::from_iter(registration.accept(text)?.iter().map(|each| absolute_value(each, scale)));
    Some(text_of(&values).into())
}

fn set(custom: &mut Custom, name: Arc<str>, value: Option<Arc<str>>) {
    match value {
        Some(value) => custom.insert(name, value),
        None => custom.remove(&name),
    };
}

struct Resolver<'a> {
    unresolved: FxHashMap<Arc<str>, &'a Specified>,
    resolved: &'a mut Custom,
    parent: &'a Computed,
    registry: &'a Registry,
    scale: &'a Scale,
    is_cut_short: bool,
}

/// Applies an element's own declarations. Says whether one has a type, and so may depend on `scale`.
pub(super) fn declare(
    style: &mut Computed,
    declared: &[Declared<'_>],
    parent: &Computed,
    registry: &Registry,
    scale: &Scale,
) -> bool {
    let own = declared.iter().filter_map(|each| match &each.declaration.name {
        Name::Custom(name) => Some((name.clone(), &each.declaration.value)),
        Name::Standard(_) => None,
    });
    let own: Vec<_> = own.collect();
    if own.is_empty() {
        return false;
    }
    let (unresolved, resolved) = (own.iter().cloned().collect(), Rc::make_mut(&mut style.custom));
    let mut resolver = Resolver { unresolved, resolved, parent, registry, scale, is_cut_short: false };
    own.iter().for_each(|(name, _)| drop(resolver.resolve(name, 0)));
    style.is_cut_short = resolver.is_cut_short;
    own.iter().any(|(name, _)| registry.get(name).is_some_and(Registration::is_typed))
}

impl Resolver<'_> {
    /// Moves a property from `unresolved` to `resolved`. Meanwhile it is in neither, which ends a cycle.
    fn resolve(&mut self, name: &str, depth: usize) -> Option<Arc<str>> {
        self.is_cut_short |= depth == MAX_DEPTH;
        if depth < MAX_DEPTH
            && let Some((name, specified)) = self.unresolved.remove_entry(name)
        {
            self.resolved.remove(&name);
            let value = self.value(&name, specified, depth);
            set(self.resolved, name, value);
        }
        self.resolved.get(name).cloned()
    }

    fn value(&mut self, name: &str, specified: &Specified, depth: usize) -> Option<Arc<str>> {
        let (registration, inherited, scale) =
            (self.registry.get(name), self.parent.custom.get(name).cloned(), self.scale);
        let initial = || initial(registration?, scale);
        let unset = || inherited.clone().filter(|_| registration.is_none_or(|each| each.inherits)).or_else(initial);
        match specified {
            Specified::Keyword("initial") => initial(),
            Specified::Keyword("inherit") => inherited.clone().or_else(initial),
            Specified::Unparsed(text) => {
                let text = variables::substitute(text, &mut |other| self.resolve(other, depth + 1));
                match registration.filter(|each| each.is_typed()) {
                    Some(registration) => text.and_then(|text| typed(registration, &text, scale)).or_else(unset),
                    None => text.map(Arc::from),
                }
            }
            _ => unset(),
        }
    }
}
