//! One document as it is shown: its viewport, styles and boxes, each worked out again only when it is dirty.

use std::rc::Rc;

use html5ever::{LocalName, local_name};
use rustc_hash::FxHashMap;

use crate::css::block::{Block, names_of};
use crate::css::properties::{Longhand, Property};
use crate::css::registration::Registration;
use crate::css::rules::keyframe_offsets;
use crate::css::shorthand_text::Stage;
use crate::css::value::text_of;
use crate::layout::{Layout, MAX_DEPTH, Rect};
use crate::style::{Cascade, Computed, Container, Containers, PSEUDO_ELEMENTS, Sheets, Styled};
use crate::{Element, NodeId, Reached, Stamp, Tree};

/// What a recalculation did to an element that has, or had, animations or transitions.
#[derive(Clone)]
pub struct StyleChange {
    pub element: NodeId,
    pub was_rendered: bool,
    pub is_rendered: bool,
    /// Each property, with its former value and its new one.
    pub values: Vec<(String, String, String)>,
}

/// Each round settles the sizes of one more level of query containers.
const MAX_ROUNDS: usize = 32;

/// Each offset, with the declarations there as they were written.
type Keyframes = Vec<(f64, Vec<(String, String)>)>;

/// What must be laid out again, since styles have changed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Staleness {
    Fresh,
    Transforms,
    Boxes,
}

#[derive(Clone)]
pub struct View {
    document: NodeId,
    viewport: (f64, f64),
    pub(crate) cascade: Cascade,
    /// The stamp of the tree and the version of the sheets that the styles are for.
    styled_at: Option<(Stamp, u64)>,
    staleness: Staleness,
    pub changes: Vec<StyleChange>,
    pub layout: Layout,
}

impl View {
    pub fn new(document: NodeId, viewport: (f64, f64)) -> View {
        let (cascade, changes, layout) = Default::default();
        View { document, viewport, cascade, styled_at: None, staleness: Staleness::Boxes, changes, layout }
    }

    pub fn viewport(&self) -> (f64, f64) {
        self.viewport
    }

    pub fn set_viewport(&mut self, viewport: (f64, f64)) {
        if std::mem::replace(&mut self.viewport, viewport) != viewport {
            (self.styled_at, self.staleness) = (None, Staleness::Boxes);
        }
    }

    /// The nodes that it may yet look at, or name to its host.
    pub fn roots(&self) -> impl Iterator<Item = NodeId> {
        let changed = self.changes.iter().map(|change| change.element);
        changed.chain([self.document]).chain(self.cascade.roots()).chain(self.layout.roots())
    }

    pub fn sweep(&mut self, reached: &Reached) {
        self.layout.natural_sizes.retain(|&image, _| reached.contains(image));
    }

    pub fn set_natural_size(&mut self, image: NodeId, size: Option<(f32, f32)>) {
        self.layout.natural_sizes.remove(&image);
        self.layout.natural_sizes.extend(size.map(|size| (image, size)));
        self.staleness = Staleness::Boxes;
    }

    /// Recalculates style, and returns whether it was dirty.
    pub fn restyle(&mut self, tree: &Tree, sheets: &mut Sheets) -> bool {
        if self.styled_at == Some((tree.stamp(), sheets.version)) {
            return false;
        }
        let mut former = self.recalculate(tree, sheets);
        for _ in 0..MAX_ROUNDS {
            if !self.measure_containers(tree) {
                break;
            }
            self.recalculate(tree, sheets);
        }
        self.styled_at = Some((tree.stamp(), sheets.version));
        let Cascade { order, styles, .. } = &self.cascade;
        let kept = order.iter().filter_map(|id| change(&self.cascade, *id, former.remove(id).as_ref(), styles.get(id)));
        self.changes.extend(kept);
        let mut gone =
            Vec::from_iter(former.iter().filter_map(|(&id, before)| change(&self.cascade, id, Some(before), None)));
        gone.sort_by_key(|change| tree.serial(change.element));
        self.changes.extend(gone);
        true
    }

    /// How deep the next recalculation or layout may recurse.
    pub fn depth(&self, tree: &Tree, sheets: &Sheets) -> usize {
        if self.staleness == Staleness::Fresh && self.styled_at == Some((tree.stamp(), sheets.version)) {
            return 0;
        }
        let (mut waiting, mut deepest) = (vec![(self.document, 0)], 0);
        while let Some((id, depth)) = waiting.pop().filter(|_| deepest < MAX_DEPTH) {
            deepest = deepest.max(depth);
            waiting.extend(tree.flat_children(id).map(|child| (child, depth + 1)));
        }
        deepest
    }

    /// Recalculates every style, and returns the former ones.
    fn recalculate(&mut self, tree: &Tree, sheets: &mut Sheets) -> FxHashMap<NodeId, Styled> {
        let former = self.cascade.recalculate(tree, sheets, self.document, self.viewport);
        if self.layout.shape != tree.shape() {
            self.staleness = Staleness::Boxes;
        }
        for (element, after) in &self.cascade.styles {
            if self.staleness == Staleness::Boxes {
                break;
            }
            self.staleness =
                former.get(element).map_or(Staleness::Boxes, |before| staleness(before, after)).max(self.staleness);
        }
        if self.staleness == Staleness::Fresh {
            self.layout.follow_styles(&self.cascade.styles);
        }
        former
    }

    /// Measures the query containers. Returns whether they differ from what the last recalculation assumed.
    fn measure_containers(&mut self, tree: &Tree) -> bool {
        if self.cascade.styles.values().any(|styled| styled.shown.is_container) {
            self.reflow(tree);
        }
        let measure = |(&id, styled): (&NodeId, &Styled)| {
            let size = self.layout.edges(id).map(|[_, _, content]| (content.width.into(), content.height.into()));
            (id, Container::new(&styled.shown, size))
        };
        let containers: Containers =
            self.cascade.styles.iter().filter(|each| each.1.shown.is_container).map(measure).collect();
        std::mem::replace(&mut self.cascade.containers, containers) != self.cascade.containers
    }

    /// Whether CSS has been left out since the last call, for being nested too deep or having too long a selector.
    pub fn take_cut_short(&mut self, sheets: &mut Sheets) -> bool {
        std::mem::take(&mut self.cascade.is_cut_short) | sheets.take_cut_short()
    }

    /// False if a script has registered that custom property before.
    pub fn register(&mut self, name: &str, registration: Registration) -> bool {
        self.styled_at = None;
        self.cascade.register(name, registration)
    }

    /// Whether a custom property has a type. Style must be clean.
    pub fn is_typed(&self, name: &str) -> bool {
        self.cascade.typed_properties().any(|each| each == name)
    }

    /// Lays the boxes out, and returns whether any were dirty. Style must be clean.
    pub fn reflow(&mut self, tree: &Tree) -> bool {
        if self.staleness == Staleness::Fresh {
            return false;
        }
        self.layout.update(tree, &self.cascade.styles, self.document, self.viewport);
        self.layout.moves += u32::from(self.staleness == Staleness::Boxes);
        self.staleness = Staleness::Fresh;
        true
    }

    /// The elements under a point of the viewport, the topmost first. Layout must be clean.
    pub fn elements_at(&self, tree: &Tree, point: (f32, f32)) -> Vec<NodeId> {
        let mut found = self.layout.elements_at(tree, &self.cascade.styles, point);
        if tree.view_transition(self.document).is_some_and(|transition| transition.covers_page) {
            found.retain(|&id| tree.parent(id) == Some(self.document));
        }
        found
    }

    /// Each part of an element's border box, or the bounding box of an SVG shape. Layout must be clean.
    pub fn rects(&self, tree: &Tree, element: NodeId, as_shown: bool) -> Vec<Rect> {
        match self.layout.shape_rect(tree, &self.cascade.styles, element) {
            Ok(Some(rect)) => vec![rect],
            _ => self.layout.rects(element, as_shown),
        }
    }

    /// The name of the element for whose sake this one has no box here, although it has one in a browser.
    pub fn unmeasured(&self, tree: &Tree, element: NodeId) -> Option<LocalName> {
        let is_list_box = |id: NodeId| {
            let size = |select: &Element| select.attribute(&local_name!("size"))?.trim().parse::<u32>().ok();
            let has_rows =
                |select: &Element| size(select).map_or(select.has(&local_name!("multiple")), |rows| rows > 1);
            tree.is(id, &local_name!("select")) && tree.element(id).is_some_and(has_rows)
        };
        if self.is_rendered(element) && tree.lineage(element).skip(1).any(is_list_box) {
            return Some(local_name!("select"));
        }
        self.layout.shape_rect(tree, &self.cascade.styles, element).err()
    }

    pub fn style(&self, element: NodeId) -> Option<&Computed> {
        self.cascade.styles.get(&element).map(|styled| &*styled.shown)
    }

    pub fn base_style(&self, element: NodeId) -> Option<&Computed> {
        self.cascade.styles.get(&element).map(|styled| &*styled.base)
    }

    pub fn is_rendered(&self, element: NodeId) -> bool {
        self.cascade.styles.get(&element).is_some_and(|styled| styled.is_rendered)
    }

    /// What `getComputedStyle` shows. For the properties that [`Layout::decides`], layout must be clean.
    pub fn resolved_value(&self, element: NodeId, pseudo: &str, name: &str) -> Option<String> {
        let styled = self.cascade.styles.get(&element)?;
        let generated = PSEUDO_ELEMENTS.iter().position(|each| *each == pseudo).map(|place| &styled.generated[place]);
        let style = match generated {
            Some(None) if name == "content" => return Some("none".to_owned()),
            Some(Some(style)) => style,
            _ => &styled.shown,
        };
        let value = |longhand: Longhand| self.layout.resolved(pseudo.is_empty().then_some(element), style, longhand);
        match Property::named(name) {
            None => Some(style.text(name)),
            Some(Property::Long(longhand)) => Some(text_of(&value(longhand))),
            Some(Property::Short(shorthand)) => {
                shorthand.join(&shorthand.longhands.iter().copied().map(value).collect::<Vec<_>>(), Stage::Computed)
            }
        }
    }

    /// The longhands and the computed values that a declaration would give an element.
    pub fn compute_declaration(&self, tree: &Tree, element: NodeId, name: &str, text: &str) -> Vec<(String, String)> {
        let mut block = Block::default();
        let Some(base) = self.base_style(element).filter(|_| block.set(name, text, false)) else { return Vec::new() };
        let style = self.cascade.with_block(tree, element, base, &block);
        names_of(name).iter().map(|name| (name.as_str().to_owned(), style.text(name.as_str()))).collect()
    }

    pub fn set_animated_values(&mut self, element: NodeId, values: &[(String, String)]) {
        let mut block = Block::default();
        values.iter().for_each(|(name, text)| _ = block.set(name, text, false));
        let former = self.cascade.animated.remove(&element).unwrap_or_default();
        self.styled_at.take_if(|_| former != block);
        self.cascade.animated.extend((!block.0.is_empty()).then_some((element, block)));
    }

    pub fn keyframes(&self, tree: &Tree, sheets: &Sheets, element: NodeId, name: &str) -> Option<Keyframes> {
        let rules = sheets.rules();
        let mut frames = Keyframes::new();
        for &frame in &rules[self.cascade.keyframes(tree, element, name)?].children {
            let entries = rules[frame].block.entries().into_iter().filter(|(_, _, is_important)| !is_important);
            let declarations: Vec<_> = entries.map(|(name, text, _)| (name.to_owned(), text)).collect();
            for offset in keyframe_offsets(&rules[frame].prelude).unwrap_or_default() {
                match frames.iter_mut().find(|known| known.0 == offset) {
                    Some(known) => known.1.extend(declarations.clone()),
                    None => frames.push((offset, declarations.clone())),
                }
            }
        }
        frames.sort_by(|a, b| a.0.total_cmp(&b.0));
        Some(frames)
    }
}

fn staleness(before: &Styled, after: &Styled) -> Staleness {
    let between = |a: &Rc<Computed>, b: &Rc<Computed>| {
        let caused_by = |longhand: Longhand| match longhand.name() {
            name @ ("transform" | "translate" | "rotate" | "scale") if a.has(name) && b.has(name) => {
                Staleness::Transforms
            }
            _ if longhand.definition().changes_boxes => Staleness::Boxes,
            _ => Staleness::Fresh,
        };
        let differences = if Rc::ptr_eq(a, b) { Vec::new() } else { a.differences(b) };
        differences.into_iter().map(caused_by).max().unwrap_or(Staleness::Fresh)
    };
    let generated = before.generated.iter().zip(&after.generated).map(|pair| match pair {
        (Some(a), Some(b)) => between(a, b),
        (None, None) => Staleness::Fresh,
        _ => Staleness::Boxes,
    });
    generated.fold(between(&before.shown, &after.shown), Staleness::max)
}

fn change(cascade: &Cascade, element: NodeId, before: Option<&Styled>, after: Option<&Styled>) -> Option<StyleChange> {
    let [was_rendered, is_rendered] = [before, after].map(|styled| styled.is_some_and(|styled| styled.is_rendered));
    let both = before.zip(after).map(|(before, after)| (&before.base, &after.base));
    let is_same = was_rendered == is_rendered && both.is_some_and(|(before, after)| Rc::ptr_eq(before, after));
    if is_same || !before.into_iter().chain(after).any(|styled| styled.base.may_animate()) {
        return None;
    }
    let from =
        if was_rendered { before.map(|before| &before.base) } else { after.and_then(|after| after.starting.as_ref()) };
    let values =
        from.zip(after).filter(|_| is_rendered).into_iter().flat_map(|(before, Styled { base: after, .. })| {
            let custom = cascade.typed_properties().filter(|name| before.text(name) != after.text(name));
            let names = before.differences(after).into_iter().map(|longhand| longhand.name()).chain(custom);
            names.map(|name| (name.to_owned(), before.text(name), after.text(name)))
        });
    Some(StyleChange { element, was_rendered, is_rendered, values: values.collect() })
}
