//! The user's files in one run: their names for sites, and their text for errors.

use std::path::Path;
use std::sync::Arc;

use everytick_loop::Site;
use rustc_hash::FxHashMap;

/// Of a longer line, such as minified code, only this much around the column is shown.
const WIDEST_EXCERPT: usize = 160;

#[derive(Debug, Default)]
pub struct Sources {
    /// [`Site::file`] indexes this. A name is a path or a URL.
    names: Vec<String>,
    /// Each text with the line and column at which it starts in its file. The first that covers a line is used.
    texts: FxHashMap<String, Vec<(Arc<str>, u32, u32)>>,
    /// What to cut from the front of a name to make it short.
    prefixes: Vec<String>,
}

impl Sources {
    pub(crate) fn new(cwd: &Path) -> Sources {
        let folder = format!("{}/", cwd.display());
        Sources { prefixes: vec![format!("file://{folder}"), folder], ..Sources::default() }
    }

    /// Names that begin with `prefix` are shown without it.
    pub fn shorten(&mut self, prefix: String) {
        self.prefixes.push(prefix);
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
        let name = self.name(site);
        let short = self.prefixes.iter().find_map(|prefix| name.strip_prefix(prefix.as_str()));
        format!("{}:{}", short.unwrap_or(name), site.line)
    }

    pub fn line(&self, site: Site) -> Option<&str> {
        Some(self.line_and_column(self.name(site), site.line, site.column)?.0)
    }

    /// The file and line, the line's text, and a caret under the column.
    pub(crate) fn excerpt(&self, name: &str, line: u32, column: u32) -> String {
        let Some((text, column)) = self.line_and_column(name, line, column) else { return format!("{name}:{line}\n") };
        let skipped = if text.len() > WIDEST_EXCERPT { column.saturating_sub(WIDEST_EXCERPT / 2) } else { 0 };
        let shown = || text.chars().skip(skipped).take(WIDEST_EXCERPT);
        let padding = shown().take(column - skipped).map(|each| if each == '\t' { each } else { ' ' });
        format!("{name}:{line}\n{}\n{}^\n", shown().collect::<String>(), padding.collect::<String>())
    }

    /// The column counts from 0 within the text that is given back.
    fn line_and_column(&self, name: &str, line: u32, column: u32) -> Option<(&str, usize)> {
        self.texts.get(name)?.iter().find_map(|(text, first_line, first_column)| {
            // An error at the very end lies on a last line that is empty.
            let found = text.split('\n').nth(line.checked_sub(*first_line)? as usize)?.trim_end_matches('\r');
            let start = if line == *first_line { *first_column } else { 1 };
            Some((found, column.saturating_sub(start) as usize))
        })
    }
}
