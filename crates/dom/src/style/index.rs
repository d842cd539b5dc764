//! The style rules that apply in one tree, filed so that an element need try only a few.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Sheets;
use crate::css::conditions::{evaluate_media, supports};
use crate::css::rules::{RuleId, Rules, import_of};
use crate::selector::{Key, Reach, RuleSelector, Selectors};

/// The browser's own sheet.
pub(super) static DEFAULTS: LazyLock<(Rules, Index)> = LazyLock::new(|| {
    let mut sheets = Sheets::default();
    let sheet = sheets.edit().parse_sheet(include_str!("defaults.css"));
    (sheets.rules().clone(), Index::new(&sheets, &[sheet], (0.0, 0.0)))
});

pub(super) struct Entry {
    pub selector: RuleSelector,
    pub reach: Reach,
    pub rule: RuleId,
    /// The place of its layer among those beside it, at each level. Rules that are in no further layer come last.
    pub layer: Vec<usize>,
    pub order: usize,
}

#[derive(Default)]
pub(super) struct Index {
    entries: FxHashMap<Key, Vec<Entry>>,
    count: usize,
    /// Each layer's name, behind the places of those around it.
    layers: Vec<(Vec<usize>, String)>,
    pub keyframes: FxHashMap<String, RuleId>,
}

#[derive(Clone)]
struct Surroundings<'a> {
    sheets: &'a Sheets,
    viewport: (f64, f64),
    layer: Vec<usize>,
    selectors: Option<Selectors>,
}

impl Index {
    pub fn new(sheets: &Sheets, applied: &[RuleId], viewport: (f64, f64)) -> Index {
        let mut index = Index::default();
        let outermost = Surroundings { sheets, viewport, layer: Vec::new(), selectors: None };
        applied.iter().for_each(|&sheet| index.add(sheet, &outermost));
        index
    }

    pub fn under(&self, key: &Key) -> &[Entry] {
        self.entries.get(key).map_or(&[], Vec::as_slice)
    }

    fn add(&mut self, id: RuleId, around: &Surroundings<'_>) {
        let (rule, mut inside) = (&around.sheets.rules()[id], around.clone());
        let holds = |media: &str| evaluate_media(media, around.viewport).1;
        match rule.kind {
            "sheet" | "media" if holds(&rule.prelude) => {}
            "supports" if supports(&rule.prelude) => {}
            // The viewport stands in for the container.
            "container" if holds(&rule.prelude[rule.prelude.find('(').unwrap_or(0)..]) => {}
            "layer" => rule.prelude.split(", ").for_each(|name| inside.layer = self.layer(&around.layer, name)),
            "style" | "declarations" => {
                let own = rule.selectors.as_ref().map(|own| own.within(around.selectors.as_ref()));
                inside.selectors = own.or(inside.selectors);
                inside.selectors.iter().flat_map(Selectors::each).for_each(|each| self.file(each, id, &around.layer));
            }
            "keyframes" => return self.keyframes.extend([(rule.prelude.clone(), id)]),
            "import" => return self.add_import(id, inside),
            _ => return,
        }
        rule.children.iter().for_each(|&child| self.add(child, &inside));
    }

    fn add_import(&mut self, id: RuleId, mut inside: Surroundings<'_>) {
        let Some((_, mut media)) = import_of(&inside.sheets.rules()[id].prelude) else { return };
        if let Some(rest) = media.strip_prefix("layer") {
            let (name, rest) = rest.strip_prefix('(').and_then(|rest| rest.split_once(')')).unwrap_or(("", rest));
            (inside.layer, media) = (self.layer(&inside.layer, name), rest);
        }
        if let Some(sheet) = inside.sheets.imported_by(id).filter(|_| evaluate_media(media, inside.viewport).1) {
            self.add(sheet, &inside);
        }
    }

    fn layer(&mut self, outer: &[usize], name: &str) -> Vec<usize> {
        let mut path = outer.to_vec();
        for part in name.split('.') {
            let key = (path.clone(), part.trim().to_owned());
            let known = self.layers.iter().position(|each| *each == key && !part.is_empty());
            path.push(known.unwrap_or(self.layers.len()));
            self.layers.extend(known.is_none().then_some(key));
        }
        path
    }

    fn file(&mut self, selector: RuleSelector, rule: RuleId, layer: &[usize]) {
        self.count += 1;
        let (key, reach, layer) = (selector.key(), selector.reach(), [layer, &[usize::MAX]].concat());
        self.entries.entry(key).or_default().push(Entry { selector, reach, rule, layer, order: self.count });
    }
}
