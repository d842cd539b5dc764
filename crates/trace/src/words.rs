//! Places, times and the user's text, as they are shown.

use std::borrow::Cow;

use everytick_loop::{Micros, Site};

use crate::{File, Trace};

/// For each file, where each of its lines starts.
pub(crate) struct Lines(Vec<Vec<usize>>);

impl Lines {
    pub fn of(files: &[File]) -> Lines {
        let starts =
            |file: &File| std::iter::once(0).chain(file.text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Lines(files.iter().map(starts).collect())
    }
}

impl Trace {
    pub(crate) fn file(&self, site: Site) -> &File {
        &self.recording.files[site.file as usize]
    }

    /// As in `app.js:4`.
    pub(crate) fn place(&self, site: Site) -> String {
        format!("{}:{}", self.file(site).name, site.line)
    }

    /// As in `app.js:4:3`.
    pub(crate) fn exact_place(&self, site: Site) -> String {
        format!("{}:{}", self.place(site), site.column)
    }

    /// As in `the timeout at app.js:4`.
    pub(crate) fn name(&self, noun: &str, site: Option<Site>) -> String {
        format!("the {noun}{}", site.map(|site| format!(" at {}", self.place(site))).unwrap_or_default())
    }

    pub(crate) fn line(&self, site: Site) -> &str {
        let (text, starts) = (&self.file(site).text, &self.lines.0[site.file as usize]);
        let start_of = |line: usize| starts.get(line).copied().unwrap_or(text.len());
        text[start_of(site.line.saturating_sub(1) as usize)..start_of(site.line as usize)].trim_end()
    }

    /// The rest of the line. Columns count bytes.
    pub(crate) fn text_from(&self, site: Site) -> &str {
        self.line(site).get(site.column.saturating_sub(1) as usize..).unwrap_or_default()
    }

    /// The rest of the file.
    pub(crate) fn text_from_on(&self, site: Site) -> &str {
        let line = self.lines.0[site.file as usize].get(site.line.saturating_sub(1) as usize);
        let start = line.map(|line| line + site.column.saturating_sub(1) as usize);
        start.and_then(|start| self.file(site).text.get(start..)).unwrap_or_default()
    }

    /// The line, or if that is long, the part from the column on.
    pub(crate) fn excerpt(&self, site: Site, width: usize) -> String {
        let line = self.line(site).trim_start();
        let is_minified = line.len() > 4 * width;
        let mut characters = if is_minified { self.text_from(site) } else { line }.chars();
        let shown: String = characters.by_ref().take(width).collect();
        shown + characters.next().map_or("", |_| "…")
    }
}

/// Text with no character that a terminal would obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_obeyed = |each: char| {
        each != '\t' && each.is_control() || matches!(each, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(is_obeyed) {
        return text.into();
    }
    text.chars().map(|each| if is_obeyed(each) { each.escape_default().to_string() } else { each.into() }).collect()
}

pub(crate) fn milliseconds(time: Micros) -> String {
    format!("{} ms", grouped(time.max(0) as usize / 1000))
}

/// As in `3 frames`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

fn grouped(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}
