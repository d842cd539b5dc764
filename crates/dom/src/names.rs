//! Finding the page's elements by id or name, without a walk.

use html5ever::local_name;
use rustc_hash::FxHashMap;

use crate::node::{Element, NodeId};
use crate::tree::Tree;

/// Each page's elements under each name that the window offers them by, in no order.
pub(crate) type Names = FxHashMap<(NodeId, String), Vec<NodeId>>;

/// <https://html.spec.whatwg.org/#named-access-on-the-window-object>
fn names_of(element: &Element) -> impl Iterator<Item = &str> {
    let goes_by_name = matches!(
        element.html_name(),
        Some(&local_name!("form") | &local_name!("img") | &local_name!("embed") | &local_name!("object"))
    );
    let id = element.attribute(&local_name!("id"));
    let name = element.attribute(&local_name!("name")).filter(|&name| goes_by_name && Some(name) != id);
    id.into_iter().chain(name).filter(|name| !name.is_empty())
}

impl Tree {
    /// The first descendant of `root` that has this id.
    pub fn element_by_id(&self, root: NodeId, id: &str) -> Option<NodeId> {
        let has_id =
            |node: &NodeId| self.element(*node).and_then(|each| each.attribute(&local_name!("id"))) == Some(id);
        match root {
            _ if id.is_empty() => None,
            _ if self.is_page(root) => self.named_elements(root, id).into_iter().find(has_id),
            _ => self.descendants(root).find(has_id),
        }
    }

    /// The elements that the window offers under this name, in tree order.
    pub fn named_elements(&self, page: NodeId, name: &str) -> Vec<NodeId> {
        let is_named = |&id: &NodeId| self.element(id).is_some_and(|each| names_of(each).any(|each| each == name));
        match self.names.get(&(page, name.to_owned())).map(Vec::as_slice) {
            None => Vec::new(),
            Some(&[only]) => vec![only],
            Some(_) => self.descendants(page).filter(is_named).collect(),
        }
    }

    fn names_in_page(&self, id: NodeId) -> Vec<(NodeId, String)> {
        let element = self.element(id).filter(|_| self.is_in_page(id));
        element.into_iter().flat_map(names_of).map(|name| (self.document(id), name.to_owned())).collect()
    }

    pub(crate) fn add_names(&mut self, id: NodeId) {
        let names = self.names_in_page(id);
        if names.is_empty() || self.containing_host(id).is_some() {
            return;
        }
        for name in names {
            if !self.names.contains_key(&name) {
                self.notices.names.push(name.clone());
            }
            self.names.entry(name).or_default().push(id);
        }
    }

    pub(crate) fn remove_names(&mut self, id: NodeId) {
        for name in self.names_in_page(id) {
            let Some(bearers) = self.names.get_mut(&name) else { continue };
            bearers.retain(|&each| each != id);
            if bearers.is_empty() {
                self.names.remove(&name);
                self.notices.names.push(name);
            }
        }
    }
}
