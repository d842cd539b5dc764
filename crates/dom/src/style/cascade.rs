//! Finding the declarations that apply to each element, and their order: <https://drafts.csswg.org/css-cascade-5/>
//!
//! Every recalculation matches every element. Elements that match the same rules under the same parent share one
//! [`Computed`], also from one recalculation to the next, so that part is cheap and a pointer tells what has changed.

use std::cmp::Reverse;
use std::rc::Rc;

use html5ever::local_name;
use rustc_hash::FxHashMap;

use super::computing::{Declared, compute};
use super::index::{DEFAULTS, Entry, Index};
use super::{Computed, Sheets};
use crate::css::block::{Block, Declaration};
use crate::css::rules::RuleId;
use crate::selector::{Key, Matcher, Reach};
use crate::{Element, NodeId, Tree};

/// How many shared styles are kept, beyond one for each element.
const SPARE_STYLES: usize = 1024;
pub(crate) const PSEUDO_ELEMENTS: [&str; 3] = ["before", "after", "backdrop"];
const SIZED_BY_ATTRIBUTES: [&str; 9] = ["embed", "iframe", "img", "object", "svg", "table", "td", "th", "video"];

#[derive(Clone)]
pub(crate) struct Styled {
    /// With nothing animated.
    pub base: Rc<Computed>,
    pub shown: Rc<Computed>,
    pub is_rendered: bool,
    /// The styles of the [`PSEUDO_ELEMENTS`].
    pub generated: [Option<Rc<Computed>>; 3],
}

impl Styled {
    pub fn backdrop(&self) -> Option<&Computed> {
        self.generated[2].as_deref()
    }
}

/// A rule that matched. From `context` on, the fields are in the order in which they decide.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Match {
    /// None for the browser's own rules. Otherwise higher for the trees further out.
    context: Option<i32>,
    layer: u64,
    specificity: u32,
    order: usize,
    rule: RuleId,
}

/// All that a computed style depends on, apart from the sheets and the viewport. Styles are named by their addresses.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Recipe {
    parent: usize,
    matches: Vec<Match>,
    hints: String,
    inline: String,
}

#[derive(Clone, Default)]
pub(crate) struct Cascade {
    scopes: FxHashMap<NodeId, (Vec<RuleId>, Rc<Index>)>,
    /// The version of the sheets, the viewport and the root's font size that the rest is for.
    basis: (u64, (f64, f64), f64),
    /// Each style holds its parent, so that no address in a key is used again.
    shared: FxHashMap<Recipe, (Rc<Computed>, Option<Rc<Computed>>)>,
    pub styles: FxHashMap<NodeId, Styled>,
    /// The elements that have a style, in the order of the flat tree.
    pub order: Vec<NodeId>,
    pub animated: FxHashMap<NodeId, Block>,
}

impl Cascade {
    /// Gives the former styles.
    pub fn recalculate(
        &mut self,
        tree: &Tree,
        sheets: &mut Sheets,
        document: NodeId,
        viewport: (f64, f64),
    ) -> FxHashMap<NodeId, Styled> {
        self.find_scopes(tree, sheets, document, viewport);
        let former = std::mem::take(&mut self.styles);
        self.order.clear();
        let mut matcher = Matcher::new(tree, document);
        let mut waiting: Vec<(NodeId, Option<NodeId>)> = tree.children(document).map(|root| (root, None)).collect();
        while let Some((id, parent)) = waiting.pop() {
            let Some(element) = tree.element(id) else { continue };
            let styled = self.style(&mut matcher, sheets, id, element, parent);
            if parent.is_none() && self.basis.2 != styled.base.font.size {
                self.basis.2 = styled.base.font.size;
                self.shared.clear();
            }
            self.styles.insert(id, styled);
            self.order.push(id);
            let first = waiting.len();
            waiting.extend(tree.flat_children(id).map(|child| (child, Some(id))));
            waiting[first..].reverse();
        }
        former
    }

    pub fn keyframes(&self, tree: &Tree, id: NodeId, name: &str) -> Option<RuleId> {
        let roots = tree.shadow_root(id).into_iter().chain(tree.composed_lineage(id));
        roots.filter_map(|root| self.scopes.get(&root)).find_map(|(_, index)| index.keyframes.get(name).copied())
    }

    /// The style that `id` would have with `block` over its own.
    pub fn with_block(&self, tree: &Tree, id: NodeId, style: &Computed, block: &Block) -> Computed {
        let parent = tree.flat_parent(id).and_then(|parent| self.styles.get(&parent)).map(|parent| &*parent.shown);
        let declared: Vec<_> = block.0.iter().map(|declaration| Declared { declaration, is_default: false }).collect();
        compute(&declared, Some(style), parent, self.basis.1, self.basis.2)
    }

    fn find_scopes(&mut self, tree: &Tree, sheets: &mut Sheets, document: NodeId, viewport: (f64, f64)) {
        let is_ours = |&root: &NodeId| tree.is_connected(root) && tree.document(root) == document;
        let roots = tree.shadow_roots().iter().copied().filter(is_ours).chain([document]);
        let applied: Vec<_> = roots.map(|root| (root, sheets.of_scope(tree, root))).collect();
        let is_stale = (self.basis.0, self.basis.1) != (sheets.version, viewport);
        if is_stale || self.shared.len() > self.order.len() * 2 + SPARE_STYLES {
            self.shared.clear();
        }
        // Components adopt the same sheets many times over.
        let mut indexes: FxHashMap<_, _> = self.scopes.drain().map(|(_, scope)| scope).filter(|_| !is_stale).collect();
        for (root, list) in applied {
            let index = indexes.entry(list.clone()).or_insert_with(|| Rc::new(Index::new(sheets, &list, viewport)));
            self.scopes.insert(root, (list, index.clone()));
        }
        (self.basis.0, self.basis.1) = (sheets.version, viewport);
    }

    fn style(
        &mut self,
        matcher: &mut Matcher<'_>,
        sheets: &mut Sheets,
        id: NodeId,
        element: &Element,
        parent: Option<NodeId>,
    ) -> Styled {
        let [own, pseudo @ ..] = self.matches(matcher, id, element);
        let outer = parent.map(|parent| self.styles[&parent].clone());
        let (hints, inline) = (size_hints(element), element.attribute(&local_name!("style")).unwrap_or_default());
        let (base_parent, shown_parent) = outer.as_ref().map(|outer| (&outer.base, &outer.shown)).unzip();
        let base = self.share(sheets, own.clone(), &hints, inline, base_parent);
        let inherits_animation = base_parent.map(Rc::as_ptr) != shown_parent.map(Rc::as_ptr);
        let mut shown =
            if inherits_animation { self.share(sheets, own, &hints, inline, shown_parent) } else { base.clone() };
        if let Some(block) = self.animated.get(&id) {
            shown = Rc::new(self.with_block(matcher.tree, id, &shown, block));
        }
        let generated =
            pseudo.map(|rules| (!rules.is_empty()).then(|| self.share(sheets, rules, "", "", Some(&shown))));
        let is_rendered = outer.is_none_or(|outer| outer.is_rendered) && !base.is("display", "none");
        Styled { base, shown, is_rendered, generated }
    }

    /// For the element, and for each of the [`PSEUDO_ELEMENTS`].
    fn matches(&self, matcher: &mut Matcher<'_>, id: NodeId, element: &Element) -> [Vec<Match>; 4] {
        let tree = matcher.tree;
        let words = |name| element.attribute(&name).unwrap_or_default().split_ascii_whitespace();
        let mut keys = vec![Key::Any, Key::Name(element.name.local.to_ascii_lowercase())];
        keys.extend(words(local_name!("id")).map(|id| Key::Id(id.to_ascii_lowercase().into())));
        keys.extend(words(local_name!("class")).map(|class| Key::Class(class.to_ascii_lowercase().into())));

        let is_in_top_layer = tree.top_layer().any(|each| each == id);
        let mut found: [Vec<Match>; 4] = Default::default();
        let mut search = |index: &Index, scope: NodeId, reach: Reach, context: Option<i32>| {
            for Entry { selector, rule, layer, order, .. } in
                keys.iter().flat_map(|key| index.under(key)).filter(|entry| entry.reach == reach)
            {
                let mut subjects = [None].into_iter().chain(PSEUDO_ELEMENTS.map(Some));
                let place = subjects.position(|each| each == selector.pseudo_element());
                let place = place.filter(|&place| place < 3 || is_in_top_layer);
                if let Some(place) = place.filter(|_| matcher.matches(selector, id, scope)) {
                    let (layer, specificity) = (layer_rank(layer), selector.specificity());
                    found[place].push(Match { context, layer, specificity, order: *order, rule: *rule });
                }
            }
        };
        let root = tree.root(id);
        search(&DEFAULTS.1, root, Reach::Inside, None);
        let slots = std::iter::successors(tree.assigned_slot(id), |&slot| tree.assigned_slot(slot));
        let hosts = std::iter::successors(tree.shadow_host(root), |&host| tree.containing_host(host));
        let scopes = (tree.shadow_root(id).into_iter().map(|own| (own, Reach::Host, i32::MIN)))
            .chain(slots.zip(1..).map(|(slot, depth)| (tree.root(slot), Reach::Slotted, -depth)))
            .chain([(root, Reach::Inside, 0)])
            .chain(hosts.zip(1..).map(|(host, depth)| (tree.root(host), Reach::Part, depth)));
        for (scope, reach, context) in scopes {
            self.scopes.get(&scope).into_iter().for_each(|(_, index)| search(index, scope, reach, Some(context)));
        }
        found.iter_mut().for_each(|matches| matches.sort_unstable());
        found
    }

    fn share(
        &mut self,
        sheets: &mut Sheets,
        matches: Vec<Match>,
        hints: &str,
        inline: &str,
        parent: Option<&Rc<Computed>>,
    ) -> Rc<Computed> {
        let address = parent.map_or(0, |parent| Rc::as_ptr(parent).addr());
        let recipe = Recipe { parent: address, matches, hints: hints.to_owned(), inline: inline.to_owned() };
        if let Some((style, _)) = self.shared.get(&recipe) {
            return style.clone();
        }
        let (hints, inline) = (sheets.block(hints), sheets.block(inline));
        let declared = in_cascade_order(&recipe.matches, sheets, &hints, &inline);
        let style = Rc::new(compute(&declared, None, parent.map(|parent| &**parent), self.basis.1, self.basis.2));
        self.shared.insert(recipe, (style.clone(), parent.cloned()));
        style
    }
}

/// Orders the first four levels of layers.
fn layer_rank(path: &[usize]) -> u64 {
    (0..4).fold(0, |rank, level| rank << 16 | path.get(level).map_or(0, |&place| place.min(0xffff)) as u64)
}

/// The weakest first. Importance turns the order of origins, trees and layers around.
fn in_cascade_order<'a>(
    matches: &[Match],
    sheets: &'a Sheets,
    hints: &'a Block,
    inline: &'a Block,
) -> Vec<Declared<'a>> {
    let block_of = |found: &Match| match found.context {
        None => (&DEFAULTS.0[found.rule].block, true),
        Some(_) => (&sheets.rules()[found.rule].block, false),
    };
    let (defaults, authored) = matches.split_at(matches.partition_point(|found| found.context.is_none()));
    let normal = defaults.iter().map(block_of).chain([(hints, false)]).chain(authored.iter().map(block_of));
    let mut turned = authored.to_vec();
    turned.sort_by_key(|found| Reverse((found.context, found.layer)));
    let important = turned.iter().map(block_of).chain([(inline, false)]).chain(defaults.iter().map(block_of));
    let pick = |is_important: bool| {
        move |(block, is_default): (&'a Block, bool)| {
            let fits = move |declaration: &&Declaration| declaration.is_important == is_important;
            block.0.iter().filter(fits).map(move |declaration| Declared { declaration, is_default })
        }
    };
    normal.chain([(inline, false)]).flat_map(pick(false)).chain(important.flat_map(pick(true))).collect()
}

/// The `width` and `height` attributes, as declarations.
fn size_hints(element: &Element) -> String {
    if !SIZED_BY_ATTRIBUTES.contains(&&*element.name.local) {
        return String::new();
    }
    let hint = |name| {
        let text = element.attribute(&name)?.trim();
        let digits = text.trim_end_matches(|each: char| !each.is_ascii_digit());
        Some(format!("{name}:{}{};", digits.parse::<f64>().ok()?, if text.ends_with('%') { "%" } else { "px" }))
    };
    [local_name!("width"), local_name!("height")].into_iter().filter_map(hint).collect()
}
