//! The computed values of one element.

use std::rc::Rc;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::computing::absolute;
use super::custom::Custom;
use crate::css::math::{self, Scale};
use crate::css::properties::Longhand;
use crate::css::value::{Value, Values, text_of};
use crate::layout::Font;

static INITIAL: LazyLock<Vec<Values>> = LazyLock::new(|| {
    let compute = |longhand: Longhand| absolute(longhand, &longhand.definition().initial, &Scale::initial((0.0, 0.0)));
    Longhand::all().map(|longhand| compute(longhand).into()).collect()
});

#[derive(Clone, Debug, Default)]
pub struct Computed {
    /// The longhands that may differ from their initial values.
    pub(super) values: FxHashMap<Longhand, Values>,
    pub(super) custom: Rc<Custom>,
    /// A chain of `var()` was too long to follow.
    pub(super) is_cut_short: bool,
    /// What container units measure.
    pub(super) container: (f64, f64),
    pub(crate) is_container: bool,
    /// The font's size as a multiple of `medium`, unless a length has set it. `medium` is smaller in monospace.
    pub(super) size_factor: Option<f64>,
    /// Whether its children are items of a flex or grid container.
    pub(crate) holds_items: bool,
    pub(crate) font: Font,
}

impl Computed {
    pub(crate) fn of(&self, longhand: Longhand) -> &Values {
        self.values.get(&longhand).unwrap_or(&INITIAL[longhand.index()])
    }

    pub(crate) fn get(&self, name: &str) -> &[Value] {
        self.of(Longhand::known(name))
    }

    pub(crate) fn first(&self, name: &str) -> &Value {
        &self.get(name)[0]
    }

    /// The first value if it is a keyword, or else the empty string.
    pub(crate) fn word(&self, name: &str) -> &str {
        self.first(name).as_word()
    }

    pub(crate) fn is(&self, name: &str, word: &str) -> bool {
        self.word(name) == word
    }

    /// A number, or a length in pixels. Zero for a keyword.
    pub(crate) fn length(&self, name: &str, basis: f32) -> f32 {
        math::resolve(self.first(name), basis.into()).unwrap_or(0.0) as f32
    }

    /// Whether a property differs from its initial value. This is cheap for one that is not set.
    pub(crate) fn has(&self, name: &str) -> bool {
        let longhand = Longhand::known(name);
        self.values.get(&longhand).is_some_and(|values| *values != INITIAL[longhand.index()])
    }

    /// The value with `currentcolor` filled in.
    pub(crate) fn resolved(&self, longhand: Longhand) -> Values {
        let fill = |value: &Value| match value {
            Value::NamedColor(_) => self.first("color").clone(),
            _ => value.clone(),
        };
        self.of(longhand.definition().physical[usize::from(self.is("direction", "rtl"))]).iter().map(fill).collect()
    }

    /// The text of a longhand or a custom property. Empty for any other name.
    pub fn text(&self, name: &str) -> String {
        match Longhand::named(name) {
            Some(longhand) => text_of(&self.resolved(longhand)),
            None => self.custom.get(name).map(|text| text.to_string()).unwrap_or_default(),
        }
    }

    pub(crate) fn may_animate(&self) -> bool {
        ["animation-name", "transition-duration", "transition-delay"].iter().any(|name| self.has(name))
    }

    /// The longhands whose values differ from those in `other`, in the order of their table.
    pub(crate) fn differences(&self, other: &Computed) -> Vec<Longhand> {
        let mut set: Vec<Longhand> = self.values.keys().chain(other.values.keys()).copied().collect();
        set.sort_unstable();
        set.dedup();
        set.retain(|&longhand| self.of(longhand) != other.of(longhand));
        set
    }
}
