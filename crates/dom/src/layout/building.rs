//! From elements to boxes: <https://drafts.csswg.org/css-display-3/#box-generation>

use std::rc::Rc;

use html5ever::local_name;
use rustc_hash::FxHashMap;
use taffy::{AlignContent, Dimension, Display, Overflow, Point, Position, Size};

use super::inline::Run;
use super::{BoxId, Content, Layout, LayoutBox, VIEWPORT, replaced, stacking, taffy_style};
use crate::css::value::Value;
use crate::style::{AFTER, BEFORE, Computed, Styled};
use crate::{NodeData, NodeId, Tree};

/// Bounds the recursion of layout. It is twice the depth to which Chromium's parser nests elements.
pub(crate) const MAX_DEPTH: usize = 1024;

pub(super) struct BoxBuilder<'a> {
    pub layout: &'a mut Layout,
    pub tree: &'a Tree,
    pub styles: &'a FxHashMap<NodeId, Styled>,
    /// Each computed style's taffy style and `contains_fixed`, by the computed style's address.
    converted: FxHashMap<usize, (Rc<taffy::Style>, bool)>,
    /// The nearest positioned ancestor, if that is an inline element.
    inline_container: Option<NodeId>,
    anonymous: Rc<taffy::Style>,
    depth: usize,
}

/// The children of one container, as they are gathered.
struct Flow {
    children: Vec<BoxId>,
    run: Run,
    /// The out-of-flow boxes that were found within the open run. They are added after it.
    after_run: Vec<BoxId>,
}

pub(super) fn build(
    layout: &mut Layout,
    tree: &Tree,
    styles: &FxHashMap<NodeId, Styled>,
    document: NodeId,
    size: Size<f32>,
) {
    layout.boxes.clear();
    layout.of_element.clear();
    layout.fragment_boxes.clear();
    layout.of_leaf.clear();
    layout.calculations.clear();
    layout.inline_containers.clear();
    layout.is_cut_short = false;
    let is_shown = |id: &NodeId| tree.document(*id) == document && styles.get(id).is_some_and(|each| each.is_rendered);
    layout.top_layer = tree.top_layer().filter(is_shown).filter(|&id| tree.parent(id) != Some(document)).collect();
    let anonymous = taffy::Style { display: Display::Block, position: Position::Static, ..taffy::Style::DEFAULT };
    let viewport = taffy::Style {
        display: Display::FlowRoot,
        position: Position::Relative,
        size: size.map(Dimension::length),
        overflow: Point { x: Overflow::Scroll, y: Overflow::Scroll },
        ..taffy::Style::DEFAULT
    };
    let (converted, inline_container, depth) = Default::default();
    let mut builder =
        BoxBuilder { layout, tree, styles, converted, inline_container, anonymous: anonymous.into(), depth };
    builder.add(Some(document), Rc::default(), viewport.into(), Content::Boxes);
    let root = builder.children_of(document, &Rc::default());
    builder.give_overflow_to_viewport(root.first().copied());
    // The boxes of the top layer come first, so that their static position is at the top of the viewport.
    let top_layer = builder.top_layer_boxes();
    builder.adopt(VIEWPORT, [top_layer, root].concat());
}

impl BoxBuilder<'_> {
    fn add(
        &mut self,
        element: Option<NodeId>,
        style: Rc<Computed>,
        taffy: Rc<taffy::Style>,
        content: Content,
    ) -> BoxId {
        let id = self.layout.boxes.len();
        self.layout.of_element.extend(element.map(|element| (element, id)));
        let (generator, interrupts, contains_fixed, children, place, cache, fragments, lines) = Default::default();
        let details = taffy::DetailedLayoutInfo::None;
        self.layout.boxes.push(LayoutBox {
            element,
            generator,
            interrupts,
            contains_fixed,
            style,
            taffy,
            content,
            children,
            anchor: VIEWPORT,
            place,
            cache,
            details,
            fragments,
            lines,
        });
        id
    }

    pub fn adopt(&mut self, parent: BoxId, children: Vec<BoxId>) {
        children.iter().for_each(|&child| self.layout.boxes[child].anchor = parent);
        self.layout.boxes[parent].children = children;
    }

    pub fn taffy_mut(&mut self, id: BoxId) -> &mut taffy::Style {
        Rc::make_mut(&mut self.layout.boxes[id].taffy)
    }

    /// The boxes of the top layer, which no ancestor contains, clips or moves.
    fn top_layer_boxes(&mut self) -> Vec<BoxId> {
        let elements = self.layout.top_layer.clone();
        let add = |element: NodeId| {
            let id = self.element_box(element, &self.styles[&element].shown);
            if !self.layout.boxes[id].taffy.position.is_out_of_flow() {
                self.taffy_mut(id).position = Position::Absolute;
            }
            id
        };
        elements.into_iter().map(add).collect()
    }

    /// The root element is a formatting context of its own, and its overflow, or else the body's, is the viewport's.
    fn give_overflow_to_viewport(&mut self, root: Option<BoxId>) {
        let Some(root) = root else { return };
        let is_body = |&child: &BoxId| {
            self.layout.boxes[child].element.is_some_and(|each| self.tree.is(each, &local_name!("body")))
        };
        let body = self.layout.boxes[root].children.iter().copied().find(is_body);
        let giver = body.filter(|_| !self.layout.boxes[root].style.has("overflow-x")).unwrap_or(root);
        self.taffy_mut(giver).overflow = Point { x: Overflow::Visible, y: Overflow::Visible };
        if self.layout.boxes[root].taffy.display == Display::Block {
            self.taffy_mut(root).display = Display::FlowRoot;
        }
    }

    pub fn empty_box(&mut self, element: Option<NodeId>, style: &Rc<Computed>) -> BoxId {
        let convert =
            || (taffy_style::convert(style, &mut self.layout.calculations).into(), stacking::contains_fixed(style));
        let (taffy, contains_fixed) = self.converted.entry(Rc::as_ptr(style).addr()).or_insert_with(convert).clone();
        let position = taffy.position;
        let id = self.add(element, style.clone(), taffy, Content::Boxes);
        self.layout.boxes[id].contains_fixed = contains_fixed;
        let container = self.inline_container.filter(|_| position == Position::Absolute);
        self.layout.inline_containers.extend(container.map(|inline| (id, inline)));
        id
    }

    /// The box of an element that is not inline, or is laid out as a whole.
    pub fn element_box(&mut self, element: NodeId, style: &Rc<Computed>) -> BoxId {
        let id = self.empty_box(Some(element), style);
        let (own, outer) = (&self.layout.boxes[id], self.inline_container);
        self.inline_container.take_if(|_| own.contains_fixed || own.taffy.position != Position::Static);
        if let Some(natural) = replaced::natural(self.tree, element, style, &self.layout.natural_sizes) {
            let is_svg = self.tree.element(element).is_some_and(|each| each.name.local == local_name!("svg"));
            let taffy = self.taffy_mut(id);
            // A `viewBox` gives a ratio and no size.
            if is_svg && natural.ratio().is_some() && taffy.size == Size::auto() {
                taffy.size.width = Dimension::percent(1.0);
            }
            taffy.item_is_replaced = true;
            taffy.aspect_ratio = taffy.aspect_ratio.or(natural.ratio());
            self.layout.boxes[id].content = Content::Replaced(natural);
        } else if style.word("display").ends_with("table") {
            self.descend(|builder| builder.fill_table(id, element, style));
        } else {
            let children = self.children_of(element, style);
            self.adopt(id, children);
        }
        self.inline_container = outer;
        if self.tree.is(element, &local_name!("button")) {
            // Like a table, a button is only as wide as it must be.
            let taffy = self.taffy_mut(id);
            taffy.item_is_table = true;
            if matches!(taffy.display, Display::Block | Display::FlowRoot) {
                (taffy.display, taffy.align_content) = (Display::FlowRoot, AlignContent::CENTER);
            }
        }
        id
    }

    fn children_of(&mut self, parent: NodeId, style: &Rc<Computed>) -> Vec<BoxId> {
        self.contain(style, |builder, flow| {
            builder.add_children(flow, parent, style);
            // An empty editing host has a line for its caret.
            if flow.children.is_empty() && !flow.run.has_content && builder.tree.is_editing_host(parent) {
                flow.run.add_break(None);
            }
        })
    }

    fn contain(&mut self, style: &Rc<Computed>, fill: impl FnOnce(&mut Self, &mut Flow)) -> Vec<BoxId> {
        let mut flow = Flow { children: Vec::new(), run: Run::new(style), after_run: Vec::new() };
        fill(self, &mut flow);
        self.end_run(&mut flow);
        if style.holds_items {
            let order = |child: &LayoutBox| child.element.map_or(0, |_| child.style.length("order", 0.0) as i32);
            flow.children.sort_by_key(|&child| order(&self.layout.boxes[child]));
        }
        flow.children
    }

    fn add_children(&mut self, flow: &mut Flow, parent: NodeId, style: &Rc<Computed>) {
        self.descend(|builder| builder.add_each_child(flow, parent, style));
    }

    fn descend(&mut self, add: impl FnOnce(&mut Self)) {
        self.layout.is_cut_short |= self.depth == MAX_DEPTH;
        if self.depth < MAX_DEPTH {
            self.depth += 1;
            add(self);
            self.depth -= 1;
        }
    }

    fn add_each_child(&mut self, flow: &mut Flow, parent: NodeId, style: &Rc<Computed>) {
        let (tree, styles) = (self.tree, self.styles);
        let [before, after, _] =
            styles.get(&parent).map_or([None; 3], |styled| styled.generated.each_ref().map(Option::as_ref));
        let is_folded = tree.is(parent, &local_name!("details"))
            && tree.element(parent).is_some_and(|each| !each.has(&local_name!("open")));
        if let Some(style) = before {
            self.add_generated(flow, (parent, BEFORE), style);
        }
        for child in tree.flat_children(parent).filter(|&child| !is_folded || tree.is(child, &local_name!("summary"))) {
            match (tree.data(child), styles.get(&child)) {
                (NodeData::Text(text), _) => flow.run.add_text(Some(child), text, style),
                (_, Some(styled)) => self.add_element(flow, child, &styled.shown),
                _ => {}
            }
        }
        if let Some(style) = after {
            self.add_generated(flow, (parent, AFTER), style);
        }
    }

    fn add_element(&mut self, flow: &mut Flow, element: NodeId, style: &Rc<Computed>) {
        match style.word("display") {
            "none" => {}
            _ if self.layout.top_layer.contains(&element) => {}
            "contents" => self.add_children(flow, element, style),
            "inline" if self.tree.is(element, &local_name!("br")) => flow.run.add_break(Some(element)),
            "inline" if !replaced::is_replaced(self.tree, element) => {
                flow.run.open(Some(element), style);
                let outer = self.inline_container;
                self.inline_container = style.has("position").then_some(element).or(outer);
                self.add_children(flow, element, style);
                self.inline_container = outer;
                flow.run.close();
            }
            _ => {
                let id = self.element_box(element, style);
                self.add_box(flow, id, style);
            }
        }
    }

    fn add_generated(&mut self, flow: &mut Flow, generator: (NodeId, usize), style: &Rc<Computed>) {
        if matches!(style.word("content"), "none" | "normal") || style.is("display", "none") {
            return;
        }
        let piece = |value: &Value| match value {
            Value::Text(text) => Some(text.to_string()),
            Value::Function(name, arguments) if &**name == "attr" => {
                Some(self.tree.element(generator.0)?.attribute(&arguments.first()?.as_word().into())?.to_owned())
            }
            _ => None,
        };
        let text: String = style.get("content").iter().filter_map(piece).collect();
        if style.is("display", "inline") {
            flow.run.open(None, style);
            flow.run.add_text(None, &text, style);
            return flow.run.close();
        }
        let id = self.empty_box(None, style);
        self.layout.boxes[id].generator = Some(generator);
        let children = self.contain(style, |_, inner| inner.run.add_text(None, &text, style));
        self.adopt(id, children);
        self.add_box(flow, id, style);
    }

    fn add_box(&mut self, flow: &mut Flow, id: BoxId, style: &Computed) {
        if style.word("display").starts_with("inline") {
            flow.run.add_atom(id, self.layout.boxes[id].element);
        } else if matches!(style.word("position"), "absolute" | "fixed") && flow.run.has_content {
            flow.after_run.push(id);
        } else if matches!(style.word("position"), "absolute" | "fixed") || style.has("float") {
            flow.children.push(id);
        } else {
            self.end_run(flow);
            self.layout.boxes[id].interrupts = flow.run.open_elements().collect();
            flow.run.open_elements().for_each(|outer| self.layout.fragment_boxes.entry(outer).or_default().push(id));
            flow.children.push(id);
        }
    }

    fn end_run(&mut self, flow: &mut Flow) {
        if let Some(run) = flow.run.cut() {
            let run = Rc::new(run);
            let id = self.add(None, run.spans[0].style.clone(), self.anonymous.clone(), Content::Lines(run.clone()));
            run.elements().for_each(|element| self.layout.fragment_boxes.entry(element).or_default().push(id));
            self.layout.of_leaf.extend(run.leaves.iter().map(|(node, glyphs)| (*node, (id, glyphs.clone()))));
            self.adopt(id, run.atoms().collect());
            flow.children.push(id);
        }
        flow.children.append(&mut flow.after_run);
    }
}
