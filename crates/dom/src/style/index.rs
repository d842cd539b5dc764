//! The style rules that apply in one tree, indexed so that an element need try only a few.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use super::Sheets;
use super::containers::Query;
use super::custom::Registry;
use super::scopes::Scope;
use crate::NodeId;
use crate::css::MAX_DEPTH;
use crate::css::conditions::{evaluate_media, supports};
use crate::css::registration::Registration;
use crate::css::rules::{RuleId, Rules, import_of};
use crate::selector::{Extent, Key, Nesting, Reach, RuleSelector, Selectors};

/// The browser's own sheet.
pub(super) static DEFAULTS: LazyLock<(Rules, Index)> = LazyLock::new(|| {
    let mut sheets = Sheets::default();
    let sheet = sheets.edit().parse_sheet(include_str!("defaults.css"));
    (sheets.rules().clone(), Index::new(&sheets, &[sheet], (0.0, 0.0), &FxHashMap::default()))
});

pub(super) struct IndexEntry {
    pub selector: RuleSelector,
    pub reach: Reach,
    pub rule: RuleId,
    /// The place of its layer among those beside it, at each level. Rules that are in no further layer come last.
    pub layer: Vec<usize>,
    pub order: usize,
    pub conditions: Conditions,
}

/// What the at-rules around a style rule ask of each element.
#[derive(Clone, Default)]
pub(super) struct Conditions {
    pub queries: Vec<Arc<Query>>,
    pub scope: Option<Arc<Scope>>,
    pub is_starting: bool,
}

#[derive(Default)]
pub(super) struct Index {
    entries: FxHashMap<Key, Vec<IndexEntry>>,
    count: usize,
    /// Each layer, as the path of its parent and its own name.
    layers: Vec<(Vec<usize>, String)>,
    pub keyframes: FxHashMap<String, RuleId>,
    pub registry: Registry,
    /// A selector was too large, and its rule has been left out.
    pub is_cut_short: bool,
}

#[derive(Clone)]
struct RuleContext<'a> {
    sheets: &'a Sheets,
    viewport: (f64, f64),
    layer: Vec<usize>,
    selectors: Option<Selectors>,
    extent: Extent,
    conditions: Conditions,
    implicit_root: Option<NodeId>,
}

impl Index {
    pub fn new(
        sheets: &Sheets,
        applied: &[RuleId],
        viewport: (f64, f64),
        implicit_roots: &FxHashMap<RuleId, NodeId>,
    ) -> Index {
        let mut index = Index::default();
        for &sheet in applied {
            let ((layer, selectors, extent, conditions), implicit_root) =
                (Default::default(), implicit_roots.get(&sheet).copied());
            index.add(sheet, &RuleContext { sheets, viewport, layer, selectors, extent, conditions, implicit_root });
        }
        index
    }

    pub fn under(&self, key: &Key) -> &[IndexEntry] {
        self.entries.get(key).map_or(&[], Vec::as_slice)
    }

    fn add(&mut self, id: RuleId, around: &RuleContext<'_>) {
        let (rule, mut inside) = (&around.sheets.rules()[id], around.clone());
        let holds = |media: &str| evaluate_media(media, around.viewport).1;
        match rule.kind {
            "sheet" | "media" if holds(&rule.prelude) => {}
            "supports" if supports(&rule.prelude) => {}
            "container" if let Some(query) = Query::parse(&rule.prelude) => {
                inside.conditions.queries.push(query.into())
            }
            "starting-style" => inside.conditions.is_starting = true,
            "scope" => {
                let (style, outer) = (inside.selectors.take(), inside.conditions.scope.take());
                let Some(scope) = Scope::parse(&rule.prelude, style.as_ref(), outer, around.implicit_root) else {
                    return;
                };
                if scope.is_too_large(around.extent) {
                    self.is_cut_short = true;
                    return;
                }
                inside.conditions.scope = Some(scope.into());
            }
            "property" => {
                let registration = Registration::described(&rule.descriptors);
                return self.registry.extend(registration.map(|each| (rule.prelude.as_str().into(), each)));
            }
            "layer" => rule.prelude.split(", ").for_each(|name| inside.layer = self.layer(&around.layer, name)),
            "style" | "declarations" => {
                if let Some(own) = &rule.selectors {
                    let Some(extent) = own.extent(around.extent) else {
                        self.is_cut_short = true;
                        return;
                    };
                    (inside.selectors, inside.extent) = (Some(own.within(around.selectors.as_ref())), extent);
                }
                let selectors =
                    inside.selectors.clone().or_else(|| Selectors::parse_for_rule(":where(:scope)", Nesting::None));
                selectors.iter().flat_map(Selectors::each).for_each(|each| self.insert(each, id, around));
            }
            "keyframes" => return self.keyframes.extend([(rule.prelude.clone(), id)]),
            "import" => return self.add_import(id, inside),
            _ => return,
        }
        rule.children.iter().for_each(|&child| self.add(child, &inside));
    }

    fn add_import(&mut self, id: RuleId, mut inside: RuleContext<'_>) {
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
        // Only the first four levels are ranked.
        for part in name.split('.').take(MAX_DEPTH) {
            let key = (path.clone(), part.trim().to_owned());
            let known = self.layers.iter().position(|each| *each == key && !part.is_empty());
            path.push(known.unwrap_or(self.layers.len()));
            self.layers.extend(known.is_none().then_some(key));
        }
        path
    }

    fn insert(&mut self, selector: RuleSelector, rule: RuleId, around: &RuleContext<'_>) {
        self.count += 1;
        let (key, reach, layer) = (selector.key(), selector.reach(), [&around.layer[..], &[usize::MAX]].concat());
        let (order, conditions) = (self.count, around.conditions.clone());
        self.entries.entry(key).or_default().push(IndexEntry { selector, reach, rule, layer, order, conditions });
    }
}
