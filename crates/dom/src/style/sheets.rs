//! Which style sheets each document and shadow root has.

use std::rc::Rc;

use html5ever::local_name;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::css::block::Block;
use crate::css::is_too_deep;
use crate::css::rules::{RuleId, Rules};
use crate::{NodeId, Tree};

/// Bounds the cache of parsed `style` attributes, which a script that animates would grow without end.
const MAX_CACHED_BLOCKS: usize = 4096;

#[derive(Clone, Default)]
pub struct Sheets {
    rules: Rules,
    /// The sheet of each `style` and `link`, with the text and the media that it was made from.
    owned: FxHashMap<NodeId, (RuleId, String, String)>,
    adopted: FxHashMap<NodeId, Vec<RuleId>>,
    imported: FxHashMap<RuleId, RuleId>,
    disabled: FxHashSet<RuleId>,
    blocks: FxHashMap<String, Rc<Block>>,
    /// Goes up with every change to a sheet.
    pub(crate) version: u64,
}

impl Sheets {
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn edit(&mut self) -> &mut Rules {
        self.version += 1;
        &mut self.rules
    }

    /// The sheet of a `style` element is made when it is first needed, and again once its text has changed.
    pub fn of_element(&mut self, tree: &Tree, id: NodeId) -> Option<RuleId> {
        let element = tree.element(id).filter(|_| tree.is_in_page(id))?;
        if element.name.local == local_name!("style") {
            let kind = element.attribute(&local_name!("type")).unwrap_or_default();
            if !kind.is_empty() && !kind.eq_ignore_ascii_case("text/css") {
                return None;
            }
            let text = tree.text_content(id);
            if self.owned.get(&id).is_none_or(|known| known.1 != text) {
                self.set_text(id, Some(text));
            }
        }
        let (sheet, _, known_media) = self.owned.get_mut(&id)?;
        let media = element.attribute(&local_name!("media")).unwrap_or_default();
        if known_media != media {
            media.clone_into(known_media);
            self.rules.set_prelude(*sheet, media);
            self.version += 1;
        }
        Some(*sheet)
    }

    pub fn sweep(&mut self, reached: &crate::Reached) {
        self.owned.retain(|&owner, _| reached.contains(owner));
        self.adopted.retain(|&root, _| reached.contains(root));
    }

    pub fn set_text(&mut self, owner: NodeId, text: Option<String>) {
        self.version += u64::from(self.owned.remove(&owner).is_some());
        if let Some(text) = text {
            let sheet = self.edit().parse_sheet(&text);
            self.owned.insert(owner, (sheet, text, String::new()));
        }
    }

    /// What a `@scope` with no selector stands for in each sheet of a `style` element.
    pub(crate) fn implicit_roots(&self, tree: &Tree) -> FxHashMap<RuleId, NodeId> {
        let parent = |id| tree.parent(id).map(|parent| tree.shadow_host(parent).unwrap_or(parent));
        self.owned.iter().filter_map(|(&owner, owned)| Some((owned.0, parent(owner)?))).collect()
    }

    /// Notes whether declarations that are about to be parsed are nested too deep.
    pub fn check_depth(&mut self, text: &str) {
        self.rules.is_cut_short |= is_too_deep(text);
    }

    pub(crate) fn take_cut_short(&mut self) -> bool {
        std::mem::take(&mut self.rules.is_cut_short)
    }

    pub fn import(&mut self, rule: RuleId, text: &str) -> RuleId {
        let sheet = self.edit().parse_sheet(text);
        self.imported.insert(rule, sheet);
        sheet
    }

    pub fn imported_by(&self, rule: RuleId) -> Option<RuleId> {
        self.imported.get(&rule).copied()
    }

    pub fn adopt(&mut self, root: NodeId, sheets: Vec<RuleId>) {
        self.version += 1;
        self.adopted.insert(root, sheets);
    }

    pub fn is_disabled(&self, sheet: RuleId) -> bool {
        self.disabled.contains(&sheet)
    }

    pub fn set_disabled(&mut self, sheet: RuleId, is_disabled: bool) {
        let has_changed = if is_disabled { self.disabled.insert(sheet) } else { self.disabled.remove(&sheet) };
        self.version += u64::from(has_changed);
    }

    /// The sheets that apply in a document or a shadow root, in order.
    pub(crate) fn of_scope(&mut self, tree: &Tree, root: NodeId) -> Vec<RuleId> {
        let may_own = |&id: &NodeId| {
            tree.element(id).is_some_and(|each| matches!(each.name.local, local_name!("style") | local_name!("link")))
        };
        let mut sheets: Vec<_> =
            tree.descendants(root).filter(may_own).filter_map(|id| self.of_element(tree, id)).collect();
        sheets.extend(self.adopted.get(&root).into_iter().flatten());
        sheets.retain(|sheet| !self.disabled.contains(sheet));
        sheets
    }

    /// The declarations in a `style` attribute. Blocks are cached by their text.
    pub fn block(&mut self, text: &str) -> Rc<Block> {
        self.blocks.get(text).cloned().unwrap_or_else(|| self.remember(text.to_owned(), Block::parse(text)))
    }

    /// Caches the block for `text`. That saves parsing, and keeps the values that the text cannot express.
    pub fn remember(&mut self, text: String, block: Block) -> Rc<Block> {
        if self.blocks.len() == MAX_CACHED_BLOCKS {
            self.blocks.clear();
        }
        self.check_depth(&text);
        self.blocks.entry(text).insert_entry(Rc::new(block)).get().clone()
    }
}
