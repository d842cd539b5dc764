//! What resolving for `require` and for `import` have in common: the disk, packages and errors.

use std::path::Path;
use std::rc::Rc;

use everytick_world::{FileKind, Files};

use super::package::{Package, Packages};
use super::paths::{ancestors, folder_of, join};

/// An error as Node reports it.
pub struct ResolveError {
    pub code: &'static str,
    pub message: String,
}

pub type Resolved<T> = Result<T, ResolveError>;

#[derive(Clone, Copy, PartialEq)]
pub enum FileType {
    File,
    Folder,
}

/// Resolves one request.
pub struct Resolver<'a> {
    pub files: &'a mut Files,
    pub packages: &'a mut Packages,
    pub specifier: &'a str,
    /// The built-in modules that an `imports` map may name.
    pub builtins: &'a [String],
    /// Those of `exports` and `imports` that hold, besides `default`.
    pub conditions: &'a [String],
    pub keeps_links: bool,
    /// The URL of the importing module, or None for `require`.
    pub importer: Option<&'a str>,
    /// The path of the parent module, if Node's messages would name it.
    pub parent_path: Option<String>,
}

impl Resolver<'_> {
    pub fn file_type(&mut self, path: &str) -> Option<FileType> {
        let kind = self.files.stat(Path::new(path)).ok()?.kind;
        Some(if kind == FileKind::Directory { FileType::Folder } else { FileType::File })
    }

    /// The real path, if a file is there and links are followed.
    pub fn file(&mut self, path: &str) -> Option<String> {
        self.file_type(path).filter(|&found| found == FileType::File)?;
        if self.keeps_links {
            return Some(join("/", path));
        }
        self.files.realpath(Path::new(path)).ok()?.into_os_string().into_string().ok()
    }

    /// The `package.json` in this very folder.
    pub fn package(&mut self, folder: &str) -> Resolved<Option<Rc<Package>>> {
        self.packages.read(self.files, folder).map_err(|_| {
            let path = join(folder, "package.json");
            let message = match (self.importer, &self.parent_path) {
                (Some(_), Some(parent_path)) => {
                    format!("Invalid package config {path} while importing \"{}\" from {parent_path}.", self.specifier)
                }
                _ => format!("Invalid package config {path}."),
            };
            ResolveError { code: "ERR_INVALID_PACKAGE_CONFIG", message }
        })
    }

    /// The package that a file belongs to.
    pub fn scope(&mut self, file: &str) -> Resolved<Option<Rc<Package>>> {
        ancestors(folder_of(file))
            .take_while(|folder| !folder.ends_with("/node_modules"))
            .find_map(|folder| self.package(folder).transpose())
            .transpose()
    }

    /// How a file is to be run, as far as its name and its package tell.
    pub fn format(&mut self, file: &str) -> Resolved<&'static str> {
        let name = file.rsplit('/').next().unwrap_or(file).to_ascii_lowercase();
        Ok(match name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).map(|(_, extension)| extension) {
            Some("cjs" | "cts") => "commonjs",
            Some("mjs" | "mts") => "module",
            Some("json") => "json",
            Some("js" | "ts") | None => self.scope(file)?.and_then(|package| package.format).unwrap_or("ambiguous"),
            Some(_) => "unknown",
        })
    }

    fn imported_from(&self) -> String {
        self.parent_path.as_ref().map(|parent_path| format!(" imported from {parent_path}")).unwrap_or_default()
    }

    pub fn failure(&self, code: &'static str, problem: String) -> ResolveError {
        ResolveError { code, message: problem + &self.imported_from() }
    }

    pub fn invalid_specifier(&self, specifier: &str, reason: &str) -> ResolveError {
        self.failure("ERR_INVALID_MODULE_SPECIFIER", format!("Invalid module \"{specifier}\" {reason}"))
    }
}
