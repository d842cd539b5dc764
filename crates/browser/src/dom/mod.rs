//! The natives under `js/dom`: a page's tree, the state of its elements, and its parser.

pub mod components;
pub mod parser;
pub mod state;
pub mod tree;

use std::cell::RefMut;

use everytick_dom::{NodeId, Parser, SelectorError, Selectors, Tree, local_name};
use everytick_engine::{Context, FromJs, IntoJs, Result, Value};
use rustc_hash::FxHashMap;

/// Bounds what a page that builds its selectors from data can make us keep.
const MOST_SELECTORS_KEPT: usize = 1024;

/// The host state behind one page's DOM.
pub struct Page {
    tree: Tree,
    parser: Option<Parser>,
    selectors: FxHashMap<String, Selectors>,
}

impl Default for Page {
    fn default() -> Page {
        let mut tree = Tree::new();
        tree.watch(local_name!("script"));
        tree.watch(local_name!("body"));
        Page { tree, parser: None, selectors: FxHashMap::default() }
    }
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
