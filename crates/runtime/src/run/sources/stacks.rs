//! Rewriting the frames in the text of a stack.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::Sources;
use super::places::{Generated, Place};
use super::source_map::Mapping;

/// The packages that run tests. A name that ends in `-` or `/` is a prefix.
const RUNNERS: &str = "jest jest- @jest/ expect vitest @vitest/ vite vite-node tinypool tinyspy mocha ava tape tap libtap \
    @tapjs/ uvu @everytick/";

/// `inspect` opens an error's properties with this, after its last frame.
const PROPERTIES: &str = " {";

/// A line such as `    at f (/app/a.js:3:7)`.
struct Frame<'a> {
    opening: &'a str,
    name: &'a str,
    line: u32,
    column: u32,
    closing: &'a str,
}

impl Frame<'_> {
    fn is_one(text: &str) -> bool {
        text.starts_with([' ', '\t']) && text.trim_start().starts_with("at ")
    }

    /// None also for a frame with no place, as that of a built-in function is.
    fn parse(text: &str) -> Option<Frame<'_>> {
        let bare = text.trim_end().trim_end_matches(PROPERTIES);
        let start = Frame::is_one(text).then(|| text.find("at "))?? + "at ".len();
        let (start, end) = match bare.ends_with(')') {
            true => (bare.find(" (")? + " (".len(), bare.len() - 1),
            false => (start + if text[start..].starts_with("async ") { "async ".len() } else { 0 }, bare.len()),
        };
        let (rest, column) = text.get(start..end)?.rsplit_once(':')?;
        let (name, line) = rest.rsplit_once(':')?;
        let (line, column) = (line.parse().ok()?, column.parse().ok()?);
        Some(Frame { opening: &text[..start], name, line, column, closing: &text[end..] })
    }

    fn is_of_runner(&self) -> bool {
        let is_named = |path: &str, runner: &str| {
            path.strip_prefix(runner).is_some_and(|rest| runner.ends_with(['-', '/']) || rest.starts_with('/'))
        };
        let package = self.name.rsplit_once("/node_modules/").map(|(_, path)| path);
        package.is_some_and(|path| RUNNERS.split_whitespace().any(|runner| is_named(path, runner)))
    }
}

/// A place in a stack. Snapshots copy many of these, so the name is only a hash.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ShownFrame(u64, u32, u32);

impl ShownFrame {
    fn new(name: &str, line: u32, column: u32) -> ShownFrame {
        ShownFrame(FxBuildHasher.hash_one(name), line, column)
    }
}

impl Sources {
    /// Moves each frame to its original place, and drops those of test runners unless no other is left.
    pub fn map_stack(&self, text: &str) -> String {
        let mapped = self.map_frames(text);
        let lines: Vec<&str> = mapped.split('\n').collect();
        let runs = lines.chunk_by(|first, second| Frame::is_one(first) == Frame::is_one(second));
        runs.map(without_runners).collect::<Vec<_>>().join("\n")
    }

    /// Moves each frame of the user's files to its original place.
    pub(crate) fn map_frames(&self, text: &str) -> String {
        let unwrap = |text: &str| {
            let Frame { opening, name, line, column, closing } = Frame::parse(text)?;
            let Place { name, line, column, .. } = self.unwrapped(name, line, column)?;
            Some(format!("{opening}{name}:{line}:{column}{closing}"))
        };
        let mapped = self.rewrite(text, |name, (line, column)| self.generated_by_user(name, line, column));
        mapped.split('\n').map(|line| unwrap(line).unwrap_or_else(|| line.to_owned())).collect::<Vec<_>>().join("\n")
    }

    /// The same for the scripts whose maps the program itself has asked for.
    pub fn map_frames_for_program(&self, text: &str) -> String {
        self.rewrite(text, |name, (line, column)| {
            let is_wanted = self.texts.get(name)?.iter().any(super::Piece::is_mapped_for_program);
            self.generated(name, line, column).filter(|at| is_wanted && at.piece.is_mapped_for_program())
        })
    }

    /// A runner may have mapped a stack already, and a script often has the name of its original. So only the places
    /// that the engine has given out are taken for generated ones.
    pub(crate) fn note_shown(&mut self, name: &str, shown: (u32, u32), position: (u32, u32)) {
        self.shown_frames.insert(ShownFrame::new(name, shown.0, shown.1), position);
    }

    fn rewrite<'a>(&'a self, text: &str, find: impl Fn(&str, (u32, u32)) -> Option<Generated<'a>>) -> String {
        let rewrite = |text: &str| {
            let Frame { opening, name, line, column, closing } = Frame::parse(text)?;
            let Generated { map, line, column, .. } =
                find(name, *self.shown_frames.get(&ShownFrame::new(name, line, column))?)?;
            let Mapping { file, line, column } =
                map.lookup(line, column, &self.disk).or_else(|| map.nearest(line, column, &self.disk))?;
            Some(format!("{opening}{}:{}:{}{closing}", file.name, u64::from(line) + 1, u64::from(column) + 1))
        };
        text.split('\n').map(|line| rewrite(line).unwrap_or_else(|| line.to_owned())).collect::<Vec<_>>().join("\n")
    }
}

/// A frame with no place goes with its caller, which is the next.
fn without_runners(lines: &[&str]) -> String {
    let mut is_dropped = false;
    let is_kept = |line: &&str| {
        is_dropped = Frame::parse(line).map_or(is_dropped, |frame| frame.is_of_runner());
        !is_dropped
    };
    let mut kept: Vec<&str> = lines.iter().copied().rev().filter(is_kept).collect();
    kept.reverse();
    let text = if kept.is_empty() { lines[0].to_owned() } else { kept.join("\n") };
    let has_lost_opening = lines[lines.len() - 1].ends_with(PROPERTIES) && !text.ends_with(PROPERTIES);
    if has_lost_opening { text + PROPERTIES } else { text }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use everytick_world::Disk;
    use proptest::prelude::*;

    use super::*;

    /// The script `/app/a (1).ts`, in whose stacks the engine has shown line 2, column 1.
    fn sources(code: &str, mappings: &str) -> Sources {
        let map = format!(r#"{{"version":3,"sources":["a (1).ts"],"sourcesContent":["é"],"mappings":"{mappings}"}}"#);
        let mut sources = Sources::new(Path::new("/app"), Disk::of_files([(Path::new("/app/map"), map.as_bytes())]));
        let text = format!("{code}\n//# sourceMappingURL=map").into();
        sources.add_script("/app/a (1).ts", (text, Default::default()), (1, 1), (0, 0), true);
        sources.note_shown("/app/a (1).ts", (2, 1), (2, 1));
        sources
    }

    #[test]
    fn frames_are_mapped_once_and_those_of_runners_dropped() {
        let stack = "Error: at /app/a (1).ts:2:1
    at async f (/app/a (1).ts:2:1)
    at Array.map (<anonymous>)
    at /app/a (1).ts:2:5
    at /app/node_modules/vitest-extras/index.js:1:1
    at new Promise (<anonymous>)
    at run (/app/node_modules/.pnpm/x/node_modules/jest-circus/build/run.js:1:1)
    at async file:///app/node_modules/@vitest/runner/index.js:1:1";
        let kept: Vec<_> = stack.lines().take(5).collect();
        assert_eq!(sources("\n", ";AAIE").map_stack(stack), kept.join("\n").replace(":2:1)", ":5:3)"));
    }

    #[test]
    fn a_stack_of_only_a_runners_frames_keeps_its_first() {
        let first = "Error: timed out\n    at /app/node_modules/mocha/a.js:1:1";
        assert_eq!(sources("", "").map_stack(&format!("{first}\n    at /app/node_modules/mocha/b.js:1:1")), first);
        let with_properties = format!("{first}\n    at /app/node_modules/mocha/b.js:1:1 {{\n  code: 1\n}}");
        assert_eq!(sources("", "").map_stack(&with_properties), format!("{first} {{\n  code: 1\n}}"));
    }

    proptest! {
        #[test]
        fn no_script_map_or_stack_panics(
            code in "(é|\n|\\)\\{|x|\u{feff}){0,8}",
            mappings in "([ACDE]{4}|[A-Za-z+/]{1,9}|[;,]){0,8}",
            stack in "(    at |async | \\(|\\)| \\{|é|:2|:1|\n|/app/a \\(1\\)\\.ts){0,12}",
            (line, column) in (0..5_u32, 0..9_u32),
        ) {
            let sources = sources(&code, &mappings);
            prop_assert_eq!(sources.map_stack(&stack).matches('\n').count(), stack.matches('\n').count());
            prop_assert!(sources.excerpt("/app/a (1).ts", line, column).starts_with("a (1).ts:"));
        }
    }
}
