//! Finding the declarations that apply to each element, and their order: <https://drafts.csswg.org/css-cascade-5/>
//!
//! Every recalculation matches every element. Elements that match the same rules under the same parent share one
//! [`Computed`], also from one recalculation to the next, so that part is cheap and a pointer tells what has changed.

use std::cmp::Reverse;
use std::rc::Rc;

use html5ever::local_name;
use rustc_hash::FxHashMap;

use super::computing::{Declared, compute};
use super::custom::Registry;
use super::hints::hints;
use super::index::{DEFAULTS, Index, IndexEntry};
use super::{Computed, Containers, Sheets};
use crate::css::block::{Block, Declaration};
use crate::css::math::Scale;
use crate::css::registration::Registration;
use crate::css::rules::RuleId;
use crate::selector::{Key, Matcher, Reach};
use crate::{Element, NodeId, Tree};

/// How many shared styles are kept, beyond one for each element.
const SPARE_STYLES: usize = 1024;
pub(crate) const PSEUDO_ELEMENTS: [&str; 3] = ["before", "after", "backdrop"];
/// Places in [`PSEUDO_ELEMENTS`].
pub(crate) const BEFORE: usize = 0;
pub(crate) const AFTER: usize = 1;
const BACKDROP: usize = 2;

#[derive(Clone)]
pub(crate) struct Styled {
    /// The style without animations. `shown` has them.
    pub base: Rc<Computed>,
    pub shown: Rc<Computed>,
    /// The style with `@starting-style`, if any such rule matches.
    pub starting: Option<Rc<Computed>>,
    pub is_rendered: bool,
    /// The styles of the [`PSEUDO_ELEMENTS`].
    pub generated: [Option<Rc<Computed>>; 3],
}

impl Styled {
    pub fn backdrop(&self) -> Option<&Computed> {
        self.generated[BACKDROP].as_deref()
    }
}

/// A rule that matched. From `context` on, the fields are in the order in which they decide.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Match {
    /// None for the browser's own rules. Otherwise higher for the trees further out.
    context: Option<i32>,
    layer: u64,
    specificity: u32,
    /// How many generations up the root of its `@scope` is.
    distance: Reverse<usize>,
    order: usize,
    rule: RuleId,
    is_starting: bool,
}

/// All that a computed style depends on, apart from the sheets and the viewport. Styles are named by their addresses.
#[derive(Clone, PartialEq, Eq, Hash)]
struct StyleKey {
    parent: usize,
    container: [u64; 2],
    matches: Vec<Match>,
    hints: String,
    inline: String,
}

#[derive(Clone, Default)]
pub(crate) struct Cascade {
    scopes: FxHashMap<NodeId, (Vec<RuleId>, Rc<Index>)>,
    /// What the cached scopes and styles were computed for.
    sheets_version: u64,
    viewport: (f64, f64),
    root_font_size: f64,
    /// Each style keeps its parent alive, so that the address in its key cannot be reused.
    shared: FxHashMap<StyleKey, (Rc<Computed>, Option<Rc<Computed>>)>,
    pub styles: FxHashMap<NodeId, Styled>,
    /// The elements that have a style, in the order of the flat tree.
    pub order: Vec<NodeId>,
    pub animated: FxHashMap<NodeId, Block>,
    pub containers: Containers,
    /// The custom properties that the document's sheets or a script have registered, and those of the latter alone.
    registry: Registry,
    registered_by_script: Registry,
    /// Something was too deep or too long, and has been left out.
    pub is_cut_short: bool,
}

impl Cascade {
    /// Recalculates every style, and returns the former ones.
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
            if parent.is_none() && self.root_font_size != styled.base.font.size {
                self.root_font_size = styled.base.font.size;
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

    pub fn roots(&self) -> impl Iterator<Item = NodeId> {
        self.order.iter().chain(self.scopes.keys()).chain(self.animated.keys()).chain(self.containers.keys()).copied()
    }

    /// False if a script has registered that name before.
    pub fn register(&mut self, name: &str, registration: Registration) -> bool {
        let is_new = !self.registered_by_script.contains_key(name);
        self.registered_by_script.entry(name.into()).or_insert(registration);
        self.scopes.clear();
        is_new
    }

    /// The names of the custom properties that have a type, and so can be animated.
    pub fn typed_properties(&self) -> impl Iterator<Item = &str> {
        self.registry.iter().filter(|each| each.1.is_typed()).map(|each| &**each.0)
    }

    pub fn keyframes(&self, tree: &Tree, id: NodeId, name: &str) -> Option<RuleId> {
        let roots = tree.shadow_root(id).into_iter().chain(tree.composed_lineage(id));
        roots.filter_map(|root| self.scopes.get(&root)).find_map(|(_, index)| index.keyframes.get(name).copied())
    }

    /// The style that `id` would have with `block` over its own.
    pub fn with_block(&self, tree: &Tree, id: NodeId, style: &Computed, block: &Block) -> Computed {
        let parent = tree.flat_parent(id).and_then(|parent| self.styles.get(&parent)).map(|parent| &*parent.shown);
        let declared: Vec<_> = block.0.iter().map(|declaration| Declared { declaration, is_default: false }).collect();
        compute(&declared, Some(style), parent, &self.scale(style.container), &self.registry)
    }

    fn scale(&self, container: (f64, f64)) -> Scale {
        Scale { root_font_size: self.root_font_size, container, ..Scale::initial(self.viewport) }
    }

    fn find_scopes(&mut self, tree: &Tree, sheets: &mut Sheets, document: NodeId, viewport: (f64, f64)) {
        let is_ours = |&root: &NodeId| tree.is_connected(root) && tree.document(root) == document;
        let roots = tree.shadow_roots().iter().copied().filter(is_ours).chain([document]);
        let applied: Vec<_> = roots.map(|root| (root, sheets.of_scope(tree, root))).collect();
        let is_stale = (self.sheets_version, self.viewport) != (sheets.version, viewport);
        if is_stale || self.shared.len() > self.order.len() * 2 + SPARE_STYLES {
            self.shared.clear();
        }
        let former = self.scopes.get(&document).map(|scope| scope.1.clone());
        // Components adopt the same sheets many times over.
        let mut indexes: FxHashMap<_, _> = self.scopes.drain().map(|(_, scope)| scope).filter(|_| !is_stale).collect();
        let implicit_roots = sheets.implicit_roots(tree);
        for (root, list) in applied {
            let make = || Rc::new(Index::new(sheets, &list, viewport, &implicit_roots));
            let index = indexes.entry(list.clone()).or_insert_with(make);
            self.is_cut_short |= index.is_cut_short;
            self.scopes.insert(root, (list, index.clone()));
        }
        let index = &self.scopes[&document].1;
        if !former.is_some_and(|former| Rc::ptr_eq(&former, index)) {
            self.registry = index.registry.clone().into_iter().chain(self.registered_by_script.clone()).collect();
            self.shared.clear();
        }
        (self.sheets_version, self.viewport) = (sheets.version, viewport);
    }

    fn style(
        &mut self,
        matcher: &mut Matcher<'_>,
        sheets: &mut Sheets,
        id: NodeId,
        element: &Element,
        parent: Option<NodeId>,
    ) -> Styled {
        let [mut own, pseudo @ ..] = self.matches(matcher, id, element, parent);
        let outer = parent.map(|parent| self.styles[&parent].clone());
        let (hints, inline) =
            (hints(matcher.tree, id, element), element.attribute(&local_name!("style")).unwrap_or_default());
        let (base_parent, shown_parent) =
            parent.zip(outer.as_ref()).map(|(id, outer)| ((id, &outer.base), (id, &outer.shown))).unzip();
        let starting = own
            .iter()
            .any(|each| each.is_starting)
            .then(|| self.share(sheets, own.clone(), &hints, inline, base_parent));
        own.retain(|each| !each.is_starting);
        let base = self.share(sheets, own.clone(), &hints, inline, base_parent);
        let inherits_animation = outer.as_ref().is_some_and(|outer| !Rc::ptr_eq(&outer.base, &outer.shown));
        let mut shown =
            if inherits_animation { self.share(sheets, own, &hints, inline, shown_parent) } else { base.clone() };
        if let Some(block) = self.animated.get(&id) {
            shown = Rc::new(self.with_block(matcher.tree, id, &shown, block));
        }
        let generated = pseudo.map(|mut rules| {
            rules.retain(|each| !each.is_starting);
            (!rules.is_empty()).then(|| self.share(sheets, rules, "", "", Some((id, &shown))))
        });
        let is_rendered = outer.is_none_or(|outer| outer.is_rendered) && !base.is("display", "none");
        Styled { base, shown, starting, is_rendered, generated }
    }

    /// How near the root of its scope is, if the rule of `entry` applies to `id` or to its pseudo-element.
    fn try_entry(
        &self,
        matcher: &mut Matcher<'_>,
        entry: &IndexEntry,
        id: NodeId,
        parent: Option<NodeId>,
        root: NodeId,
    ) -> Option<usize> {
        let IndexEntry { selector, conditions, .. } = entry;
        let distance = match &conditions.scope {
            Some(scope) => {
                let roots = scope.roots_of(matcher, id, root);
                roots.into_iter().find(|&(_, scope)| matcher.matches(selector, id, root, Some(scope)))?.0
            }
            None => matcher.matches(selector, id, root, None).then_some(usize::MAX)?,
        };
        let nearest = selector.pseudo_element().map_or(parent, |_| Some(id));
        let mut queries = conditions.queries.iter();
        let holds = queries
            .all(|query| nearest.is_some_and(|id| query.holds(matcher.tree, id, &self.containers, &self.styles)));
        holds.then_some(distance)
    }

    /// For the element, and for each of the [`PSEUDO_ELEMENTS`].
    fn matches(
        &self,
        matcher: &mut Matcher<'_>,
        id: NodeId,
        element: &Element,
        parent: Option<NodeId>,
    ) -> [Vec<Match>; 4] {
        let tree = matcher.tree;
        let keys = keys_of(element);
        let is_in_top_layer = tree.top_layer().any(|each| each == id);
        let mut found: [Vec<Match>; 4] = Default::default();
        let mut search = |index: &Index, scope: NodeId, reach: Reach, context: Option<i32>| {
            for entry in keys.iter().flat_map(|key| index.under(key)).filter(|entry| entry.reach == reach) {
                let IndexEntry { ref selector, rule, ref layer, order, ref conditions, .. } = *entry;
                let mut subjects = [None].into_iter().chain(PSEUDO_ELEMENTS.map(Some));
                let place = subjects.position(|each| each == selector.pseudo_element());
                let place = place.filter(|&place| place != 1 + BACKDROP || is_in_top_layer);
                if let Some(place) = place
                    && let Some(distance) = self.try_entry(matcher, entry, id, parent, scope).map(Reverse)
                {
                    let (layer, specificity, is_starting) =
                        (layer_rank(layer), selector.specificity(), conditions.is_starting);
                    found[place].push(Match { context, layer, specificity, distance, order, rule, is_starting });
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
            if let Some((_, index)) = self.scopes.get(&scope) {
                search(index, scope, reach, Some(context));
            }
        }
        found.iter_mut().for_each(|matches| matches.sort_unstable());
        found
    }

    /// The style of a pseudo-element of the root element. `selects` is given the name and the argument of each.
    pub fn pseudo_style(
        &mut self,
        tree: &Tree,
        sheets: &mut Sheets,
        root: NodeId,
        selects: &dyn Fn(&str, &str) -> bool,
        defaults: &str,
        parent: &Rc<Computed>,
    ) -> Rc<Computed> {
        let (document, mut found) = (tree.document(root), Vec::new());
        let (mut matcher, keys) = (Matcher::new(tree, document), tree.element(root).map(keys_of).unwrap_or_default());
        for entry in keys.iter().flat_map(|key| self.scopes[&document].1.under(key)) {
            let IndexEntry { ref selector, rule, ref layer, order, .. } = *entry;
            if selector.pseudo_element().is_some_and(|name| selects(name, selector.pseudo_argument()))
                && let Some(distance) = self.try_entry(&mut matcher, entry, root, None, document).map(Reverse)
            {
                // An argument of `*` adds nothing.
                let specificity = selector.specificity() - u32::from(selector.pseudo_argument() == "*");
                let layer = layer_rank(layer);
                found.push(Match { context: Some(0), layer, specificity, distance, order, rule, is_starting: false });
            }
        }
        found.sort_unstable();
        self.share(sheets, found, defaults, "", Some((root, parent)))
    }

    fn share(
        &mut self,
        sheets: &mut Sheets,
        matches: Vec<Match>,
        hints: &str,
        inline: &str,
        parent: Option<(NodeId, &Rc<Computed>)>,
    ) -> Rc<Computed> {
        let (width, height) = parent.map_or(self.viewport, |(id, style)| match self.containers.get(&id) {
            Some(own) => (own.width.unwrap_or(style.container.0), own.height.unwrap_or(style.container.1)),
            None => style.container,
        });
        let (parent, container) = (parent.map(|parent| parent.1), [width, height].map(f64::to_bits));
        let address = parent.map_or(0, |parent| Rc::as_ptr(parent).addr());
        let key = StyleKey { parent: address, container, matches, hints: hints.to_owned(), inline: inline.to_owned() };
        if let Some((style, _)) = self.shared.get(&key) {
            return style.clone();
        }
        let (hints, inline) = (sheets.block(hints), sheets.block(inline));
        let declared = in_cascade_order(&key.matches, sheets, &hints, &inline);
        let scale = self.scale((width, height));
        let style = Rc::new(compute(&declared, None, parent.map(Rc::as_ref), &scale, &self.registry));
        self.is_cut_short |= style.is_cut_short;
        self.shared.insert(key, (style.clone(), parent.cloned()));
        style
    }
}

fn keys_of(element: &Element) -> Vec<Key> {
    let words = |name| element.attribute(&name).unwrap_or_default().split_ascii_whitespace();
    let mut keys = vec![Key::Any, Key::Name(element.name.local.to_ascii_lowercase())];
    keys.extend(words(local_name!("id")).map(|id| Key::Id(id.to_ascii_lowercase().into())));
    keys.extend(words(local_name!("class")).map(|class| Key::Class(class.to_ascii_lowercase().into())));
    keys
}

/// A number that sorts cascade layers, by the first four levels of their path.
fn layer_rank(path: &[usize]) -> u64 {
    (0..4).fold(0, |rank, level| rank << 16 | path.get(level).map_or(0, |&place| place.min(0xffff)) as u64)
}

/// The declarations, weakest first. `!important` reverses the order of origins, trees and layers.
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
