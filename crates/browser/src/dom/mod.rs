//! The natives of the DOM: the tree, the state of its elements, the parser, style and layout.

pub mod cascade;
mod collection;
pub mod components;
pub mod handlers;
pub mod layout;
pub mod parser;
pub mod sheets;
pub mod state;
pub mod svg;
pub mod text;
pub mod tracing;
pub mod tree;
pub mod values;
pub mod view_transition;
pub mod xml;
pub mod xpath;

use std::cell::RefMut;

use everytick_dom::style::Sheets;
use everytick_dom::{NodeId, Parser, SelectorError, Selectors, Tree, View};
use everytick_engine::fiber::on_stack_of;
use everytick_engine::{Context, FromJs, IntoJs, Realm, Result, Value};
use everytick_runtime::Ending;
use everytick_runtime::agent::end;
use everytick_runtime::agent::errors::unsupported;
use everytick_runtime::{TryClone, Uncopyable};
use rustc_hash::FxHashMap;

/// Limits the cache of parsed selectors, since a page may build any number from its data.
const MOST_SELECTORS_KEPT: usize = 1024;

/// Room for a level of nested grids in an unoptimised build.
const STACK_PER_LEVEL: usize = 40 << 10;

/// The host state behind a page and all its frames. They have one tree, so that nodes can move among them.
#[derive(Clone)]
pub struct Page {
    tree: Tree,
    selectors: FxHashMap<String, Selectors>,
    sheets: Sheets,
    /// The style and layout of each document, made when first needed.
    views: FxHashMap<NodeId, View>,
    pub traced: tracing::TraceState,
}

/// What each window has for itself.
#[derive(Default)]
pub struct Window {
    document: Option<NodeId>,
    parser: Option<Parser>,
    /// Where the parser's source came from.
    source_url: String,
}

impl Default for Page {
    fn default() -> Page {
        let mut tree = Tree::new();
        for name in ["audio", "body", "iframe", "link", "script", "source", "style", "video"] {
            tree.watch(name.into());
        }
        let (selectors, sheets, views, traced) = Default::default();
        Page { tree, selectors, sheets, views, traced }
    }
}

/// The document of the window that is calling.
pub(crate) fn document(cx: Context<'_>) -> NodeId {
    if cx.realm() == Realm::FIRST {
        return NodeId::PAGE;
    }
    *cx.state::<Window>().document.get_or_insert_with(|| tree(cx).open_page())
}

/// Lends the view of the document that `node` is in.
fn with_view<T>(cx: Context<'_>, node: NodeId, work: impl FnOnce(&mut View, &Tree, &mut Sheets) -> T) -> Result<T> {
    let Page { tree, sheets, views, .. } = &mut *cx.state::<Page>();
    let document = tree.document(node);
    let viewport = || crate::browser(cx).page_config.scenario.viewport();
    Ok(work(views.entry(document).or_insert_with(|| View::new(document, viewport())), tree, sheets))
}

/// As [`with_view`], on a fresh stack if need be: style and layout recurse, and a script may have used up its own.
fn with_stack<T>(cx: Context<'_>, node: NodeId, work: impl FnOnce(&mut View, &Tree, &mut Sheets) -> T) -> Result<T> {
    let (result, is_cut_short) = with_view(cx, node, |view, tree, sheets| {
        let stack = STACK_PER_LEVEL * view.depth(tree, sheets);
        (on_stack_of(stack, || work(view, tree, sheets)), view.take_cut_short(sheets))
    })?;
    if is_cut_short {
        return Err(unsupported(
            cx,
            "CSS that nests 72 deep, or has a selector with over 256 combinators,",
            "flatten it",
        ));
    }
    result.map_err(|error| end(cx, Ending::Failed(error.to_string())))
}

impl Page {
    fn selectors(&mut self, text: &str) -> std::result::Result<Selectors, SelectorError> {
        if let Some(known) = self.selectors.get(text) {
            return Ok(known.clone());
        }
        if self.selectors.len() == MOST_SELECTORS_KEPT {
            self.selectors.clear();
        }
        Selectors::parse(text).inspect(|parsed| drop(self.selectors.insert(text.to_owned(), parsed.clone())))
    }
}

fn tree(cx: Context<'_>) -> RefMut<'_, Tree> {
    RefMut::map(cx.state::<Page>(), |page| &mut page.tree)
}

fn edit(cx: Context<'_>, change: impl FnOnce(&mut Tree)) -> Result<()> {
    change(&mut tree(cx));
    Ok(())
}

/// An argument that names a node.
struct Node(NodeId);

impl<'js> FromJs<'js> for Node {
    fn from_js(value: &Value<'js>) -> Result<Node> {
        let node = tree(value.context()).node(value.to()?);
        node.map(Node).ok_or_else(|| value.mismatch("a node"))
    }
}

/// A node, or zero.
struct MaybeNode(Option<NodeId>);

impl<'js> FromJs<'js> for MaybeNode {
    fn from_js(value: &Value<'js>) -> Result<MaybeNode> {
        Ok(MaybeNode(if value.to::<u32>()? == 0 { None } else { Some(value.to::<Node>()?.0) }))
    }
}

impl<'js> IntoJs<'js> for MaybeNode {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        self.0.map_or(0, NodeId::number).into_js(cx)
    }
}

/// Like `Option`, but `None` is null, as it is all over the DOM.
struct Nullable<T>(Option<T>);

impl<'js, T: IntoJs<'js>> IntoJs<'js> for Nullable<T> {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        self.0.map_or_else(|| Ok(cx.null()), |some| some.into_js(cx))
    }
}

fn numbers(nodes: impl IntoIterator<Item = NodeId>) -> Result<Vec<u32>> {
    Ok(nodes.into_iter().map(NodeId::number).collect())
}

impl TryClone for Window {
    fn try_clone(&self) -> std::result::Result<Self, Uncopyable> {
        let parser = self.parser.as_ref().map(|parser| parser.copy().ok_or(Uncopyable::HtmlParser));
        Ok(Window { parser: parser.transpose()?, source_url: self.source_url.clone(), ..*self })
    }
}
