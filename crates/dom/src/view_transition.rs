//! What style has to do with view transitions: <https://drafts.csswg.org/css-view-transitions-2/>

use crate::style::Sheets;
use crate::{NodeId, Tree, View};

const TIMING: [&str; 6] = ["name", "duration", "delay", "iteration-count", "fill-mode", "play-state"];

/// The active view transition of a document.
#[derive(Clone, Debug)]
pub struct ViewTransition {
    pub types: Vec<String>,
    /// Each hit test finds the root element.
    pub covers_page: bool,
}

/// What has one `view-transition-name`, before the update or after it.
pub struct TransitionGroup {
    pub name: String,
    pub classes: String,
    pub has_old: bool,
    pub has_new: bool,
}

impl TransitionGroup {
    /// Whether the argument of a pseudo-element, such as `*.card`, selects it.
    fn is_selected_by(&self, argument: &str) -> bool {
        let mut parts = argument.split('.');
        parts.next().is_some_and(|name| ["", "*", &self.name].contains(&name))
            && parts.all(|class| self.classes.split(' ').any(|own| own == class))
    }

    /// The browser's own declarations for one of its pseudo-elements. None if it lacks that one.
    fn defaults(&self, part: &str) -> Option<String> {
        let is_pair = self.has_old && self.has_new;
        let blend = if is_pair { ", -ua-mix-blend-mode-plus-lighter" } else { "" };
        let name = match part {
            "group" if is_pair => format!("-ua-view-transition-group-anim-{}", self.name),
            "new" => self.has_new.then(|| format!("-ua-view-transition-fade-in{blend}"))?,
            "old" => self.has_old.then(|| format!("-ua-view-transition-fade-out{blend}"))?,
            _ => "none".to_owned(),
        };
        let timing = match part {
            "group" => "animation-duration: 0.25s; animation-fill-mode: both;".to_owned(),
            _ => TIMING[1..].iter().map(|each| format!("animation-{each}: inherit;")).collect(),
        };
        Some(format!("{timing} animation-name: {name}"))
    }
}

impl View {
    /// The rendered elements that have a `view-transition-name`, with it and their classes. Style must be clean.
    pub fn transition_names(&self, tree: &Tree) -> Vec<(NodeId, String, String)> {
        let named = |&id: &NodeId| {
            let style = self.style(id).filter(|style| style.has("view-transition-name"))?;
            let name = match style.text("view-transition-name") {
                name if name == "match-element" || name == "auto" => format!("-ua-auto-{}", tree.serial(id)),
                name => name,
            };
            let has_box = self.is_rendered(id) && !style.is("display", "contents");
            has_box.then(|| (id, name, style.text("view-transition-class")))
        };
        self.cascade.order.iter().filter_map(named).collect()
    }

    /// Each pseudo-element of a group, with the values of the properties in [`TIMING`]. Style must be clean.
    pub fn transition_animations(
        &mut self,
        tree: &Tree,
        sheets: &mut Sheets,
        root: NodeId,
        group: &TransitionGroup,
    ) -> Vec<(String, Vec<String>)> {
        let Some(mut parent) = self.cascade.styles.get(&root).map(|styled| styled.base.clone()) else {
            return Vec::new();
        };
        let mut found = Vec::new();
        for part in ["group", "image-pair", "new", "old"] {
            let (Some(defaults), pseudo) = (group.defaults(part), format!("view-transition-{part}")) else { continue };
            let selects = |name: &str, argument: &str| name == pseudo && group.is_selected_by(argument);
            let style = self.cascade.pseudo_style(tree, sheets, root, &selects, &defaults, &parent);
            if style.is("display", "none") && matches!(part, "group" | "image-pair") {
                break;
            }
            let values = TIMING.iter().map(|each| style.text(&format!("animation-{each}"))).collect();
            found.extend((!style.is("display", "none")).then(|| (format!("::{pseudo}({})", group.name), values)));
            if matches!(part, "group" | "image-pair") {
                parent = style;
            }
        }
        found
    }
}
