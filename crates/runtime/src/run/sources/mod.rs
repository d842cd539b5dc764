//! The user's files in one run: their names for sites, and their text for errors.

mod places;
mod source_map;
mod stacks;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use everytick_loop::Site;
use everytick_world::Disk;
use indexmap::IndexSet;
use percent_encoding::percent_decode_str;
use rustc_hash::{FxBuildHasher, FxHashMap};

use self::places::Place;
pub use self::places::ShownFiles;
pub(crate) use self::source_map::LazySourceMap;
use self::source_map::PackageBounds;
pub use self::source_map::decode_source_map;

/// Of a longer line, such as minified code, only this much around the column is shown.
const WIDEST_EXCERPT: usize = 160;

#[derive(Clone)]
pub struct Sources {
    /// [`Site::file`] indexes this. A name is a path or a URL.
    names: Vec<Arc<str>>,
    /// [`Site::blamed`] counts these from 1.
    blamed: IndexSet<(Arc<str>, u32, u32), FxBuildHasher>,
    /// The first piece that covers a line is used. Runs from one snapshot share these until they load more.
    texts: Arc<FxHashMap<String, Vec<Piece>>>,
    /// The scripts that a host has made around the user's code, by name.
    wrappers: Arc<FxHashMap<String, Wrapper>>,
    /// Of the scripts that are bundles of the user's code and of packages, by name.
    bundles: Vec<(Arc<str>, PackageBounds)>,
    /// The position behind each place that a stack has shown.
    shown_frames: FxHashMap<stacks::ShownFrame, (u32, u32)>,
    /// What to replace at the front of a name, and by what, to get the path that the user would type.
    prefixes: Vec<(String, String)>,
    /// The file behind each URL of a page that is not named after it.
    aliases: Vec<(String, String)>,
    cwd: PathBuf,
    /// Maps and originals are read past the run's own files, since showing a place must not change the run.
    disk: Disk,
    /// Which of the files that it loads from now on the program wants mapped in its own stacks.
    pub program_maps: ProgramMaps,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ProgramMaps {
    None,
    OutsidePackages,
    All,
}

#[derive(Clone)]
struct Piece {
    text: Arc<str>,
    /// The line and column at which it starts in its file.
    start: (u32, u32),
    script: Option<Script>,
}

#[derive(Clone)]
struct Wrapper {
    /// The line at which the user's code begins.
    first_line: u32,
    /// The file, line and column at which the user wrote it.
    origin: Option<(String, u32, u32)>,
}

/// What a piece has if it was compiled.
#[derive(Clone)]
struct Script {
    map: LazySourceMap,
    /// The lines and columns that the program sees added to its positions.
    added: (i32, i32),
    is_mapped_for_program: bool,
}

impl Piece {
    fn is_mapped_for_program(&self) -> bool {
        self.script.as_ref().is_some_and(|script| script.is_mapped_for_program)
    }
}

impl Sources {
    pub(crate) fn new(cwd: &Path, disk: Disk) -> Sources {
        let folder = format!("{}/", cwd.display());
        let (names, blamed, texts, wrappers, shown_frames) = Default::default();
        let prefixes = vec![(folder, String::new())];
        Sources {
            names,
            blamed,
            texts,
            wrappers,
            shown_frames,
            prefixes,
            aliases: Vec::new(),
            bundles: Vec::new(),
            cwd: cwd.into(),
            disk,
            program_maps: ProgramMaps::None,
        }
    }

    /// Names that begin with `prefix` are shown with `replacement` in its place.
    pub fn shorten(&mut self, prefix: String, replacement: String) {
        self.prefixes.push((prefix, replacement));
    }

    pub fn add_alias(&mut self, name: &str, file: &str) {
        if name != file && !self.aliases.iter().any(|(known, _)| known == name) {
            self.aliases.push((name.to_owned(), file.to_owned()));
        }
    }

    pub fn add_text(&mut self, name: &str, text: Arc<str>, start: (u32, u32)) {
        self.add(name, Piece { text, start, script: None });
    }

    /// As in Node, the maps of what `vm` compiles are not for the program.
    pub(crate) fn add_script(
        &mut self,
        name: &str,
        (text, map): (Arc<str>, LazySourceMap),
        start: (u32, u32),
        added: (i32, i32),
        is_of_vm: bool,
    ) {
        let is_wanted = match self.program_maps {
            ProgramMaps::OutsidePackages => !Sources::is_package(name),
            maps => maps == ProgramMaps::All,
        };
        let script = Some(Script { map, added, is_mapped_for_program: is_wanted && !is_of_vm });
        self.add(name, Piece { text, start, script });
    }

    /// From `first_line` on, the script `name` has code that the user wrote at `origin`, such as a handler attribute.
    pub fn add_wrapper(&mut self, name: String, first_line: u32, origin: Option<(String, u32, u32)>) {
        // Two windows may give one name to different scripts, whose sites cannot be told apart.
        let is_shown = |(file, line, _): &(String, u32, u32)| self.line_of(file, *line).is_some();
        let origin = origin.filter(is_shown).filter(|_| !self.wrappers.contains_key(&name));
        Arc::make_mut(&mut self.wrappers).insert(name, Wrapper { first_line, origin });
    }

    fn add(&mut self, name: &str, piece: Piece) {
        if !self.texts.get(name).into_iter().flatten().any(|known| Arc::ptr_eq(&known.text, &piece.text)) {
            Arc::make_mut(&mut self.texts).entry(name.to_owned()).or_default().push(piece);
        }
    }

    /// Gives the number for [`Site::blamed`].
    pub(crate) fn add_blamed(&mut self, name: &str, line: u32, column: u32) -> u32 {
        self.blamed.insert_full((name.into(), line, column)).0 as u32 + 1
    }

    /// The [`Site::blamed`] of what follows from a job at `cause`.
    pub(crate) fn blame_of(&mut self, cause: Site) -> u32 {
        let name = self.name(cause).to_owned();
        if self.is_in_package(cause) { cause.blamed } else { self.add_blamed(&name, cause.line, cause.column) }
    }

    /// The JSON of a script's map and the path that its sources are relative to, if the program has asked for that.
    pub fn map_for_program(&self, name: &str) -> Option<(String, String)> {
        let piece = self.texts.get(name)?.iter().rfind(|piece| piece.is_mapped_for_program())?;
        let map = self.map_of(name, piece)?;
        Some((String::from_utf8_lossy(&map.json).into_owned(), map.base.display().to_string()))
    }

    /// Whether a script outside packages has this number in its text.
    pub fn mentions(&self, number: u16) -> bool {
        let (digits, own) = (number.to_string(), self.texts.iter().filter(|(name, _)| !Sources::is_package(name)));
        own.flat_map(|(_, pieces)| pieces)
            .any(|piece| piece.text.split(|each: char| !each.is_ascii_digit()).any(|word| word == digits))
    }

    pub(crate) fn index_of(&mut self, name: String) -> u32 {
        let known = self.names.iter().position(|known| **known == name);
        known.unwrap_or_else(|| {
            self.names.push(name.into());
            self.names.len() - 1
        }) as u32
    }

    /// The script that the site is in, whatever is shown for it.
    pub fn name(&self, site: Site) -> &str {
        &self.names[site.file as usize]
    }

    /// As in `app.js:4`.
    pub fn describe(&self, site: Site) -> String {
        let Place { name, line, .. } = self.place(site);
        self.describe_line(name, line)
    }

    /// The text of the line that [`Self::describe`] names.
    pub fn source_line(&self, site: Site) -> Option<&str> {
        Some(self.line_and_column(self.place(site))?.0)
    }

    /// A line of a script as it was compiled.
    pub fn line_of<'a>(&'a self, name: &'a str, line: u32) -> Option<&'a str> {
        Some(self.line_and_column(Place { name, line, column: 1, original: None })?.0)
    }

    /// The file and line, the line's text, and a caret under the column.
    pub fn excerpt(&self, name: &str, line: u32, column: u32) -> String {
        let place = self.nearest_place(name, line, column);
        let heading = self.describe_line(place.name, place.line);
        let Some((text, column)) = self.line_and_column(place) else { return heading + "\n" };
        let skipped = if text.len() > WIDEST_EXCERPT { column.saturating_sub(WIDEST_EXCERPT / 2) } else { 0 };
        let shown = || text.chars().skip(skipped).take(WIDEST_EXCERPT);
        let padding = shown().take(column - skipped).map(|each| if each == '\t' { each } else { ' ' });
        format!("{heading}\n{}\n{}^\n", shown().collect::<String>(), padding.collect::<String>())
    }

    pub fn is_package(name: &str) -> bool {
        name.contains("/node_modules/")
    }

    pub fn is_in_package(&self, site: Site) -> bool {
        let name = self.name(site);
        let is_within =
            |bounds: &PackageBounds| bounds.partition_point(|&bound| bound <= [site.line, site.column]) % 2 == 1;
        Sources::is_package(name) || self.bundles.iter().any(|(bundle, bounds)| **bundle == *name && is_within(bounds))
    }

    /// Empty unless the script's source map says that some of it comes from packages.
    pub(crate) fn find_package_bounds(&mut self, name: &str) -> PackageBounds {
        let bounds = self.generated(name, 1, 1).map(|at| at.map.package_bounds().clone()).unwrap_or_default();
        self.bundles.retain(|(bundle, _)| **bundle != *name);
        self.bundles.extend((!bounds.is_empty()).then(|| (name.into(), bounds.clone())));
        bounds
    }

    /// As much of a file as is known, with each piece at its own line and column.
    fn text(&self, name: &str) -> String {
        let mut lines: Vec<String> = Vec::new();
        for Piece { text, start: (first_line, first_column), .. } in self.texts.get(name).into_iter().flatten() {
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
        let bare = name.split('#').next();
        let name = self.aliases.iter().find(|(known, _)| Some(&**known) == bare).map_or(name, |(_, file)| file);
        let in_webpack = || Some(name.strip_prefix("webpack://")?.split_once("/./")?.1);
        let name = name.strip_prefix("turbopack:///[project]/").or_else(in_webpack).unwrap_or(name);
        let path = name.strip_prefix("file://").map(|path| percent_decode_str(path).decode_utf8_lossy());
        let name = path.as_deref().unwrap_or(name);
        let short = self.prefixes.iter().find_map(|(prefix, short)| Some((short.as_str(), name.strip_prefix(prefix)?)));
        let (front, rest) = short.unwrap_or(("", name));
        format!("{front}{rest}")
    }

    /// Turns a column in bytes into one that counts characters, from 0, within the text that is given back.
    fn line_and_column<'a>(&'a self, Place { name, line, column, original }: Place<'a>) -> Option<(&'a str, usize)> {
        let find = |text: &'a str, (first_line, first_column): (u32, u32)| {
            // An error at the very end lies on a last line that is empty.
            let found = text.split('\n').nth(line.checked_sub(first_line)? as usize)?.trim_end_matches('\r');
            let start = if line == first_line { first_column } else { 1 };
            let before = found.floor_char_boundary(column.saturating_sub(start) as usize);
            Some((found, found[..before].chars().count()))
        };
        match original {
            Some(original) => find(&original.text, (1, 1)),
            None => self.texts.get(name)?.iter().find_map(|piece| find(&piece.text, piece.start)),
        }
    }
}
