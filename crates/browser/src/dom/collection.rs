//! Frees the nodes that neither the page nor any script can reach.
//!
//! Which nodes go, and when, depends on what else is in the heap, and so on the snapshot that a run began with. So
//! collecting spends no fuel, and nothing may order nodes by their numbers.

use std::cell::RefMut;

use everytick_dom::{Marking, Tree, View};
use everytick_engine::{Context, Marks, Result, Value};

use super::{Page, tree};

struct NodeMarks<'a>(&'a Tree, Marking<'a>);

impl Marks for NodeMarks<'_> {
    fn reach(&mut self, number: u32) {
        self.0.node(number).into_iter().for_each(|id| self.1.reach(id));
    }

    fn next_reached(&mut self) -> Option<u32> {
        self.1.next_reached().map(|id| id.number())
    }

    fn is_reached(&self, number: u32) -> bool {
        self.0.node(number).is_some_and(|id| self.1.is_reached(id))
    }
}

/// The tree, for a native that is about to make nodes. The nodes among its arguments are on its caller's stack.
pub(super) fn growing_tree(cx: Context<'_>) -> Result<RefMut<'_, Tree>> {
    if tree(cx).is_collection_due() {
        collect(cx)?;
    }
    Ok(tree(cx))
}

#[cold]
fn collect(cx: Context<'_>) -> Result<()> {
    let tables: Vec<Value<'_>> = cx.require("browser/tree/wrappers.js")?.get("nodeTables")?.to()?;
    let Page { tree, views, sheets, .. } = &mut *cx.state::<Page>();
    let mut marks = NodeMarks(tree, tree.begin_marking());
    views.values().flat_map(View::roots).for_each(|root| marks.1.reach(root));
    let objects = cx.collect_numbered(&tables, &mut marks)?;
    let reached = marks.1.finish();
    tree.sweep(&reached, objects);
    sheets.sweep(&reached);
    views.values_mut().for_each(|view| view.sweep(&reached));
    Ok(())
}
