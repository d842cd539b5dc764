//! The source map of one script: finding it, decoding it once, and looking up a position.
//! <https://tc39.es/ecma426/>

use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use everytick_world::Disk;
use percent_encoding::percent_decode_str;
use sourcemap::{DecodedMap, Token};
use url::Url;

/// Every run of a script shares this, so its map is decoded at most once, and only if a place in it is shown.
pub(crate) type LazySourceMap = Arc<OnceLock<Option<SourceMap>>>;

/// The lines and columns of a bundle at which the code of packages begins and ends, by turns.
pub(crate) type PackageBounds = Arc<[[u32; 2]]>;

pub(crate) struct SourceMap {
    pub json: Arc<[u8]>,
    map: sourcemap::SourceMap,
    /// The names of sources are relative to this file.
    pub base: PathBuf,
    /// The script's own file, if the script is a transform of it. A tool that has no name for that file makes one up.
    transformed: Option<PathBuf>,
    originals: Vec<OnceLock<Option<Original>>>,
    code: Arc<str>,
    line_starts: Vec<usize>,
    is_ascii: bool,
    package_bounds: OnceLock<PackageBounds>,
    /// How long the opening of a wrapper around the mapped code is.
    pub wrapper_length: u32,
}

/// A file that the user wrote.
pub(super) struct Original {
    pub name: String,
    pub text: Arc<str>,
}

/// A position in an original. As in a map, both count from 0, and columns count UTF-16 units.
pub(super) struct Mapping<'a> {
    pub file: &'a Original,
    pub line: u32,
    pub column: u32,
}

impl SourceMap {
    /// None if `code` names no map, or one that cannot be read: then the code is shown as it is, as in a debugger.
    /// `locate` turns a link into a path, and the empty link into the script's own.
    pub fn of(code: &Arc<str>, disk: &Disk, locate: impl Fn(&str) -> Option<PathBuf>) -> Option<SourceMap> {
        let (link, is_wrapped) = find_link(code)?;
        let script = locate("").unwrap_or_default();
        let (json, base): (Arc<[u8]>, _) = match data_url::DataUrl::process(link) {
            Ok(inline) => (inline.decode_to_vec().ok()?.0.into(), script.clone()),
            Err(_) => locate(link).and_then(|path| Some((disk.read(&path).ok()?, path)))?,
        };
        let map = decode(&json).ok()?;
        let is_transform =
            || disk.read(&script).is_ok_and(|stored| find_link(&String::from_utf8_lossy(&stored)).is_none());
        let first_line = code.lines().next().unwrap_or_default();
        Some(SourceMap {
            json,
            base,
            transformed: (map.get_source_count() == 1 && is_transform()).then(|| script.clone()),
            originals: (0..map.get_source_count()).map(|_| OnceLock::new()).collect(),
            map,
            code: code.clone(),
            line_starts: std::iter::once(0).chain(code.match_indices('\n').map(|(at, _)| at + 1)).collect(),
            is_ascii: code.is_ascii(),
            package_bounds: OnceLock::new(),
            wrapper_length: first_line.find("){").filter(|_| is_wrapped).map_or(0, |at| at as u32 + 2),
        })
    }

    /// How many UTF-16 units the first `bytes` of a line of the script are.
    pub(super) fn units_before(&self, line: u32, bytes: u32) -> u32 {
        let Some(&start) = self.line_starts.get(line as usize).filter(|_| !self.is_ascii) else { return bytes };
        let rest = self.code[start..].trim_start_matches('\u{feff}');
        rest[..rest.floor_char_boundary(bytes as usize)].encode_utf16().count() as u32
    }

    pub(super) fn package_bounds(&self) -> &PackageBounds {
        self.package_bounds.get_or_init(|| {
            let is_of_package = |(index, source): (u32, &str)| {
                source.contains("node_modules/") || self.map.ignore_list().any(|&ignored| ignored == index)
            };
            let packages = Vec::from_iter((0..).zip(self.map.sources()).map(is_of_package));
            // A bundler puts its own helpers first, and maps them to nothing.
            let mut bounds = Vec::from_iter(packages.contains(&true).then_some([1, 1]));
            // The line, and the units and bytes of it, that have been counted.
            let mut counted = (0, 0, 0);
            for token in self.map.tokens() {
                let (line, column) = token.get_dst();
                let Some(&start) = self.line_starts.get(line as usize) else { break };
                if packages
                    .get(token.get_src_id() as usize)
                    .is_none_or(|&is_package| is_package == (bounds.len() % 2 == 1))
                {
                    continue;
                }
                let (_, mut units, mut bytes) = if counted.0 == line { counted } else { (line, 0, 0) };
                for character in self.code[start + bytes..].chars() {
                    if units >= column as usize {
                        break;
                    }
                    (units, bytes) = (units + character.len_utf16(), bytes + character.len_utf8());
                }
                counted = (line, units, bytes);
                bounds.push([line + 1, bytes as u32 + 1]);
            }
            bounds.into()
        })
    }

    /// None in code that a compiler has added on lines of its own, such as its helpers.
    pub(super) fn lookup(&self, line: u32, column: u32, disk: &Disk) -> Option<Mapping<'_>> {
        let is_usable = |token: &Token<'_>| token.get_dst_line() == line && token.has_source();
        let next = || {
            let mut tokens = self.map.tokens();
            tokens.seek(line, column);
            tokens.next()
        };
        self.open(self.map.lookup_token(line, column).filter(is_usable).or_else(|| next().filter(is_usable))?, disk)
    }

    /// The last mapping before a position, or else the first.
    pub(super) fn nearest(&self, line: u32, column: u32, disk: &Disk) -> Option<Mapping<'_>> {
        let before = self.map.lookup_token(line, column).filter(Token::has_source);
        self.open(before.or_else(|| self.map.tokens().find(Token::has_source))?, disk)
    }

    fn open(&self, token: Token<'_>, disk: &Disk) -> Option<Mapping<'_>> {
        let index = token.get_src_id();
        let file = self.originals.get(index as usize)?.get_or_init(|| self.read_original(index, disk)).as_ref()?;
        Some(Mapping { file, line: token.get_src_line(), column: token.get_src_col() })
    }

    /// None if neither the map nor the disk has its text.
    fn read_original(&self, index: u32, disk: &Disk) -> Option<Original> {
        let source = self.map.get_source(index)?;
        let url = Url::parse(source).ok();
        // A source should be a URL, but most tools write a path.
        let mut paths: Vec<PathBuf> = match &url {
            Some(url) => url.to_file_path().into_iter().filter(|_| url.scheme() == "file").collect(),
            None => {
                [source, &percent_decode_str(source).decode_utf8_lossy()].map(|path| beside(&self.base, path)).into()
            }
        };
        paths.extend(self.transformed.clone());
        let stored = paths.iter().find_map(|path| Some((path, disk.read(path).ok()?)));
        let path = stored.as_ref().map(|(path, _)| *path).or(paths.first());
        let name = path.map_or_else(|| source.to_owned(), |path| path.display().to_string());
        let stored = stored.map(|(_, bytes)| String::from_utf8_lossy(&bytes).into_owned());
        let text = self.map.get_source_contents(index).or(stored.as_deref())?;
        Some(Original { name, text: text.trim_start_matches('\u{feff}').into() })
    }
}

/// Each mapping of a map as a line and a column, and then a source, a line, a column and a name in the original.
pub(crate) type Entry = (u32, u32, Option<(String, u32, u32, Option<String>)>);

/// For the `SourceMap` class of `node:module`.
pub fn decode_source_map(json: &str) -> Result<Vec<Entry>, String> {
    let map = decode(json.as_bytes()).map_err(|error| error.to_string())?;
    let original = |token: Token<'_>| {
        Some((token.get_source()?.into(), token.get_src_line(), token.get_src_col(), token.get_name().map(Into::into)))
    };
    Ok(map.tokens().map(|token| (token.get_dst_line(), token.get_dst_col(), original(token))).collect())
}

fn decode(json: &[u8]) -> sourcemap::Result<sourcemap::SourceMap> {
    match sourcemap::decode_slice(json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json))? {
        DecodedMap::Regular(map) => Ok(map),
        DecodedMap::Index(index) => index.flatten(),
        DecodedMap::Hermes(map) => Ok((*map).clone()),
    }
}

/// The URL in the comment at the end of `code`, and whether a wrapper closes after it, as Jest's and Vitest's do.
fn find_link(code: &str) -> Option<(&str, bool)> {
    let mut is_wrapped = false;
    for line in code.lines().rev().map(str::trim).filter(|line| !line.is_empty()) {
        if let Some((before, link)) = line.rsplit_once(" sourceMappingURL=")
            && ["//#", "//@", "/*#"].iter().any(|opening| before.ends_with(opening))
        {
            let link = link.trim_end_matches("*/").trim();
            return (!link.is_empty() && !link.contains(['"', '\'', '`'])).then_some((link, is_wrapped));
        } else if line.chars().all(|each| "});".contains(each)) {
            is_wrapped = true;
        } else if !line.starts_with("//") {
            return None;
        }
    }
    None
}

/// Resolves `..` in the text alone, since the file need not exist.
fn beside(base: &Path, path: &str) -> PathBuf {
    let mut joined = PathBuf::new();
    for part in base.parent().unwrap_or(base).join(path).components() {
        if part != Component::ParentDir || !joined.pop() {
            joined.push(part);
        }
    }
    joined
}
