//! The files that have changed, and the tests that they concern.

#![expect(clippy::disallowed_methods, reason = "no run has begun")]

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use everytick_explore::Regex;
use everytick_project::Runner;
use everytick_world::{Disk, Seen};
use serde_json::json;

use crate::groups::{FileGroup, absolute};
use crate::inputs::{Input, Source};
use crate::side::Side;

/// What runners and compilers read in the side process, and what tells which packages are installed.
static CONFIG: LazyLock<Regex> = LazyLock::new(|| {
    let names = r"package\.json|[tj]sconfig.*\.json|.*\.(?:config|workspace|opts)(?:\..*)?|mocha\.opts|\.\w+rc(?:\..*)?|\.env.*";
    Regex::new(&format!("^(?:{names}|{LOCK_FILES})$")).expect("it is valid")
});
const LOCK_FILES: &str = r"package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lockb?";

/// All paths are absolute, and free of links.
#[derive(Default)]
pub struct Changes {
    pub paths: BTreeSet<PathBuf>,
    /// Those of them that were added or removed.
    pub names: BTreeSet<PathBuf>,
    /// The root of the repository, and the files that git tracks. Any other may have been built from a changed one.
    repository: Option<(PathBuf, BTreeSet<PathBuf>)>,
}

/// Which tests of a group the changes concern.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Concern {
    All,
    /// Those of these files, by their index. Nothing else that the group reads has changed.
    Files(BTreeSet<usize>),
}

impl Changes {
    pub fn new(paths: BTreeSet<PathBuf>, names: BTreeSet<PathBuf>) -> Changes {
        Changes { paths, names, repository: None }
    }

    /// What differs from the commit at which the present branch has parted from `reference`.
    pub fn since(reference: &str, cwd: &Path) -> Result<Changes, String> {
        let git = |folder: &Path, words: &[&str]| {
            let output = Command::new("git").args(words).current_dir(folder).output();
            let output = output.map_err(|error| format!("--changed needs git: {}. Install it.", error.kind()))?;
            let said = String::from_utf8_lossy(&output.stderr);
            match output.status.success() {
                true => Ok(output.stdout),
                false => Err(format!(
                    "git cannot tell what has changed since `{reference}`: {}\nGive --changed a branch or a commit that has \
                     been fetched with its history, and put paths before it.",
                    said.lines().next().unwrap_or("it has no commit in common with this one.")
                )),
            }
        };
        let root = PathBuf::from(OsStr::from_bytes(git(cwd, &["rev-parse", "--show-toplevel"])?.trim_ascii_end()));
        let base = git(&root, &["merge-base", "--end-of-options", reference, "HEAD"])?;
        let list = |words: &[&str]| {
            let names = git(&root, &[&words[..1], &["-z"], &words[1..]].concat())?;
            let names = names.split(|&byte| byte == 0).filter(|name| !name.is_empty());
            Ok::<_, String>(BTreeSet::from_iter(names.map(|name| root.join(OsStr::from_bytes(name)))))
        };
        let base = String::from_utf8_lossy(base.trim_ascii_end());
        let diff = |filter| list(&["diff", "--name-only", "--no-renames", filter, &base, "--"]);
        let lock_file = Regex::new(&format!("/(?:{LOCK_FILES})$")).expect("it is valid");
        let mut names = list(&["ls-files", "--others", "--exclude-standard", "--exclude=node_modules"])?;
        // One that is not committed says nothing of what was installed at that commit.
        names.retain(|path| !lock_file.is_match(&path.to_string_lossy()));
        names.extend(diff("--diff-filter=AD")?);
        let paths = diff("--diff-filter=ad")?.union(&names).cloned().collect();
        Ok(Changes { paths, names, repository: Some((root.clone(), list(&["ls-files", "--recurse-submodules"])?)) })
    }

    /// Without `inputs`, it is `All` unless only test files of the group have changed.
    pub(crate) fn concern<'a>(
        &self,
        group: &FileGroup,
        cwd: &Path,
        side: &Side,
        inputs: Option<impl Iterator<Item = &'a Input>>,
    ) -> Concern {
        let real = |file| absolute(cwd, file).canonicalize().unwrap_or_else(|_| absolute(cwd, file));
        let files = Vec::from_iter(group.files.iter().map(|file| real(file)));
        let others = Vec::from_iter(self.paths.iter().filter(|path| !files.contains(path)));
        let settings = serde_json::to_string(group).unwrap_or_default();
        let is_config = |path: &&PathBuf| {
            let is_near = path.parent().is_some_and(|folder| files.iter().any(|file| file.starts_with(folder)));
            let is_named = CONFIG.is_match(&path.file_name().unwrap_or_default().to_string_lossy());
            is_named && (is_near || group.command.runner != Runner::Node) || settings.contains(&json!(path).to_string())
        };
        let is_touched = match inputs {
            Some(mut inputs) => inputs.any(|input| self.touches(input, &others, &group.command.folder, side)),
            None => !others.is_empty(),
        };
        if is_touched || others.iter().any(is_config) {
            return Concern::All;
        }
        let changed = BTreeSet::from_iter((0..files.len()).filter(|&index| self.is_changed(&files[index])));
        if changed.iter().any(|&index| files.len() == 1 || is_imported(&files[index], &files)) {
            Concern::All
        } else {
            Concern::Files(changed)
        }
    }

    fn is_changed(&self, path: &Path) -> bool {
        self.paths.contains(path) || self.may_be_built(path)
    }

    fn may_be_built(&self, path: &Path) -> bool {
        let is_installed = || path.iter().any(|name| name == "node_modules");
        let is_untracked =
            |(root, tracked): &(PathBuf, BTreeSet<PathBuf>)| path.starts_with(root) && !tracked.contains(path);
        !self.paths.is_empty() && !is_installed() && self.repository.as_ref().is_some_and(is_untracked)
    }

    fn touches(&self, (source, hash): &Input, changed: &[&PathBuf], folder: &Path, side: &Side) -> bool {
        match source {
            Source::File(path, Seen::Listing) => self.names.iter().any(|name| name.starts_with(path)),
            Source::File(path, Seen::Entry) if *hash == Disk::ABSENT => {
                self.names.iter().any(|name| name.starts_with(path))
            }
            Source::File(path, seen) => {
                changed.contains(&path)
                    || *seen == Seen::Contents && !self.paths.contains(path) && self.may_be_built(path)
            }
            // Vite names a file by its path from the project's folder.
            Source::Question(question) => changed.iter().any(|path| {
                let short = path.strip_prefix(folder).map(|rest| format!("\"/{}", rest.display()));
                let whole = path.to_string_lossy();
                question.contains(&*whole)
                    || short.is_ok_and(|short| question.contains(&short))
                    || side.ask(question).contains(&*whole)
            }),
        }
    }
}

/// Whether one of `files` loads this one by a relative path.
fn is_imported(file: &Path, files: &[PathBuf]) -> bool {
    static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?:require\s*\(|import\s*\(?|from)\s*['"`](\.[^'"`]*)['"`]"#).expect("it is valid")
    });
    let bare = file.with_extension("");
    // TypeScript names a `.ts` file by `.js`, so no extension counts.
    let names_file = |path: PathBuf| {
        let real = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        real().is_some_and(|path| path == bare || path.with_extension("") == bare)
    };
    files.iter().any(|other| {
        let bytes = std::fs::read(other).unwrap_or_default();
        IMPORT.captures_iter(&String::from_utf8_lossy(&bytes)).any(|found| {
            let path = other.with_file_name(&found[1]);
            names_file(path.join("index")) || names_file(path)
        })
    })
}
