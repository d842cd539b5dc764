//! The user's files in one run: their names for sites, and their text for errors.

use std::path::Path;
use std::sync::Arc;

use everytick_loop::Site;
use rustc_hash::FxHashMap;

/// Of a longer line, such as minified code, only this much around the column is shown.
const WIDEST_EXCERPT: usize = 160;

#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// [`Site::file`] indexes this. A name is a path or a URL.
    names: Vec<String>,
    /// Each text with the line and column at which it starts in its file. The first that covers a line is used.
    texts: FxHashMap<String, Vec<(Arc<str>, u32, u32)>>,
    /// What to replace at the front of a name, and by what, to get the path that the user would type.
    prefixes: Vec<(String, String)>,
}

impl Sources {
    pub(crate) fn new(cwd: &Path) -> Sources {
        let folder = format!("{}/", cwd.display());
        Sources {
            prefixes: [format!("file://{folder}"), folder].map(|prefix| (prefix, String::new())).into(),
            ..Sources::default()
        }
    }

    /// Names that begin with `prefix` are shown with `replacement` in its place.
    pub fn shorten(&mut self, prefix: String, replacement: String) {
        self.prefixes.push((prefix, replacement));
    }

    pub fn add_text(&mut self, name: &str, text: Arc<str>, (line, column): (u32, u32)) {
        let texts = self.texts.entry(name.to_owned()).or_default();
        if !texts.iter().any(|known| Arc::ptr_eq(&known.0, &text)) {
            texts.push((text, line, column));
        }
    }

    pub(crate) fn index_of(&mut self, name: String) -> u32 {
        let known = self.names.iter().position(|known| *known == name);
        known.unwrap_or_else(|| {
            self.names.push(name);
            self.names.len() - 1
        }) as u32
    }

    pub fn name(&self, site: Site) -> &str {
        &self.names[site.file as usize]
    }

    /// As in `app.js:4`.
    pub fn describe(&self, site: Site) -> String {
        self.describe_line(self.name(site), site.line)
    }

    pub fn line_of(&self, name: &str, line: u32) -> Option<&str> {
        Some(self.line_and_column(name, line, 1)?.0)
    }

    /// The file and line, the line's text, and a caret under the column.
    pub fn excerpt(&self, name: &str, line: u32, column: u32) -> String {
        let heading = self.describe_line(name, line);
        let Some((text, column)) = self.line_and_column(name, line, column) else { return heading + "\n" };
        let skipped = if text.len() > WIDEST_EXCERPT { column.saturating_sub(WIDEST_EXCERPT / 2) } else { 0 };
        let shown = || text.chars().skip(skipped).take(WIDEST_EXCERPT);
        let padding = shown().take(column - skipped).map(|each| if each == '\t' { each } else { ' ' });
        format!("{heading}\n{}\n{}^\n", shown().collect::<String>(), padding.collect::<String>())
    }

    pub fn is_package(name: &str) -> bool {
        name.contains("/node_modules/")
    }

    /// The names that [`Site::file`] stands for, in order.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// As much of a file as is known, with each piece at its own line and column.
    pub fn text(&self, name: &str) -> String {
        let mut lines: Vec<String> = Vec::new();
        for (text, first_line, first_column) in self.texts.get(name).into_iter().flatten() {
            for (offset, line) in text.trim_start_matches('\u{feff}').lines().enumerate() {
                let index = first_line.saturating_sub(1) as usize + offset;
                lines.resize(lines.len().max(index + 1), String::new());
                if lines[index].is_empty() {
                    let indent = if offset == 0 { first_column.saturating_sub(1) } else { 0 };
                    lines[index] = " ".repeat(indent as usize) + line;
                }
            }
        }
        lines.join("\n")
    }

    fn describe_line(&self, name: &str, line: u32) -> String {
        format!("{}:{line}", self.short_name(name))
    }

    /// The path that the user would type.
    pub fn short_name(&self, name: &str) -> String {
        let short = self.prefixes.iter().find_map(|(prefix, short)| Some((short.as_str(), name.strip_prefix(prefix)?)));
        let (front, rest) = short.unwrap_or(("", name));
        format!("{front}{rest}")
    }

    /// Turns a column in bytes into one that counts characters, from 0, within the text that is given back.
    fn line_and_column(&self, name: &str, line: u32, column: u32) -> Option<(&str, usize)> {
        self.texts.get(name)?.iter().find_map(|(text, first_line, first_column)| {
            // An error at the very end lies on a last line that is empty.
            let found = text.split('\n').nth(line.checked_sub(*first_line)? as usize)?.trim_end_matches('\r');
            let start = if line == *first_line { *first_column } else { 1 };
            let before = found.floor_char_boundary(column.saturating_sub(start) as usize);
            Some((found, found[..before].chars().count()))
        })
    }
}
