//! Where a site is in what the user wrote: past the frames of packages, and through source maps.

use std::path::PathBuf;

use everytick_loop::Site;
use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;
use url::Url;

use super::source_map::{Mapping, Original, SourceMap};
use super::{Piece, Sources, Wrapper};

/// A place as it is shown. Lines and columns count from 1, and columns count bytes.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub name: &'a str,
    pub line: u32,
    pub column: u32,
    /// Set if a source map has led here.
    pub original: Option<&'a Original>,
}

/// A position in a script that has a source map, as the map counts it.
pub(super) struct Generated<'a> {
    pub piece: &'a Piece,
    pub map: &'a SourceMap,
    pub line: u32,
    pub column: u32,
}

impl<'a> Place<'a> {
    fn of(Mapping { file, line, column }: Mapping<'a>) -> Place<'a> {
        let mut units = 0;
        let before = file.text.split('\n').nth(line as usize).unwrap_or_default().chars().take_while(|each| {
            units += each.len_utf16();
            units <= column as usize
        });
        let column = before.map(char::len_utf8).sum::<usize>() as u32 + 1;
        Place { name: &file.name, line: line.saturating_add(1), column, original: Some(file) }
    }
}

impl Sources {
    pub(super) fn place(&self, site: Site) -> Place<'_> {
        let blamed = site.blamed.checked_sub(1).map(|index| &self.blamed[index as usize]);
        let blamed = blamed.and_then(|(name, line, column)| self.written_place(name, *line, *column));
        blamed.unwrap_or_else(|| self.nearest_place(self.name(site), site.line, site.column))
    }

    /// False in the helpers that a compiler has added to the user's file.
    pub fn is_written(&self, site: Site) -> bool {
        self.written_place(self.name(site), site.line, site.column).is_some()
    }

    fn written_place<'a>(&'a self, name: &'a str, line: u32, column: u32) -> Option<Place<'a>> {
        if let Some(wrapper) = self.wrappers.get(name) {
            let own = Place { name, line, column, original: None };
            return (line >= wrapper.first_line).then(|| self.unwrapped(name, line, column).unwrap_or(own));
        }
        match self.generated_by_user(name, line, column) {
            Some(Generated { map, line, column, .. }) => map.lookup(line, column, &self.disk).map(Place::of),
            None => Some(Place { name, line, column, original: None }),
        }
    }

    /// Where the user wrote what stands at this place of a wrapper.
    pub(super) fn unwrapped(&self, name: &str, line: u32, column: u32) -> Option<Place<'_>> {
        let Wrapper { first_line, origin } = self.wrappers.get(name)?;
        let ((name, start_line, start_column), below) = (origin.as_ref()?, line.checked_sub(*first_line)?);
        let column = if below == 0 { start_column + column.saturating_sub(1) } else { column };
        Some(Place { name, line: start_line + below, column, original: None })
    }

    pub(super) fn nearest_place<'a>(&'a self, name: &'a str, line: u32, column: u32) -> Place<'a> {
        let nearest = || {
            let Generated { map, line, column, .. } = self.generated(name, line, column)?;
            map.nearest(line, column, &self.disk).map(Place::of)
        };
        self.written_place(name, line, column).or_else(nearest).unwrap_or(Place { name, line, column, original: None })
    }

    /// A package is shown as it is installed. So is a script whose map leads to no text.
    pub(super) fn generated_by_user(&self, name: &str, line: u32, column: u32) -> Option<Generated<'_>> {
        let has_text = |at: &Generated<'_>| at.map.nearest(at.line, at.column, &self.disk).is_some();
        if Sources::is_package(name) { None } else { self.generated(name, line, column).filter(has_text) }
    }

    pub(super) fn generated(&self, name: &str, line: u32, column: u32) -> Option<Generated<'_>> {
        let pieces = self.texts.get(name)?.iter().filter(|piece| piece.script.is_some());
        // A page has a piece for each of its inline scripts.
        let piece = pieces.filter(|piece| piece.start <= (line, column)).rev().max_by_key(|piece| piece.start)?;
        let (map, (added_lines, added_columns)) = (self.map_of(name, piece)?, piece.script.as_ref()?.added);
        let line = line - piece.start.0;
        let mut column = map.units_before(line, column.saturating_sub(if line == 0 { piece.start.1 } else { 1 }));
        // A negative offset says how much of a wrapper comes first. Jest 29 gives none.
        if line == 0 && added_lines == 0 {
            let wrapper = if added_columns < 0 { added_columns.unsigned_abs() } else { map.wrapper_length };
            column = column.saturating_sub(wrapper);
        }
        Some(Generated { piece, map, line: line.saturating_add_signed(added_lines.min(0)), column })
    }

    pub(super) fn map_of<'a>(&self, name: &str, piece: &'a Piece) -> Option<&'a SourceMap> {
        let decode = || SourceMap::of(&piece.text, &self.disk, |link| self.locate(name, link));
        piece.script.as_ref()?.map.get_or_init(decode).as_ref()
    }

    /// The file that a link in the script `name` leads to. A page's URLs lead into its root.
    fn locate(&self, name: &str, link: &str) -> Option<PathBuf> {
        let mut url =
            Url::parse(name).ok().or_else(|| Url::from_file_path(self.cwd.join(name)).ok())?.join(link).ok()?;
        if url.scheme() == "file" {
            return url.to_file_path().ok();
        }
        url.set_query(None);
        url.set_fragment(None);
        let path = self.short_name(url.as_str());
        (path != url.as_str()).then(|| self.cwd.join(&*percent_decode_str(&path).decode_utf8_lossy()))
    }
}

/// Turns sites into ones that index the files that the user wrote, for a trace.
pub struct ShownFiles<'a> {
    sources: &'a Sources,
    files: Vec<Place<'a>>,
    sites: FxHashMap<Site, Site>,
}

impl<'a> ShownFiles<'a> {
    pub fn new(sources: &'a Sources) -> ShownFiles<'a> {
        ShownFiles { sources, files: Vec::new(), sites: FxHashMap::default() }
    }

    pub fn show(&mut self, site: Site) -> Site {
        *self.sites.entry(site).or_insert_with(|| {
            let place = self.sources.place(site);
            let file = self.files.iter().position(|known| known.name == place.name).unwrap_or_else(|| {
                self.files.push(place);
                self.files.len() - 1
            });
            Site::new(file as u32, place.line, place.column)
        })
    }

    /// The name and text of each, in the order that [`Site::file`] counts them.
    pub fn files(&self) -> impl Iterator<Item = (&'a str, String)> {
        let text = |file: &Place<'a>| match file.original {
            Some(original) => original.text.to_string(),
            None => self.sources.text(file.name),
        };
        self.files.iter().map(move |file| (file.name, text(file)))
    }
}
