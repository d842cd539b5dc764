//! Which file `require` means: <https://nodejs.org/api/modules.html#all-together>.

use url::Url;

use super::package::split_specifier;
use super::paths::{ENCODED_SEPARATOR, is_path, join, path_of};
use super::resolver::{FileType, ResolveError, Resolved, Resolver};

pub const DEFAULT_EXTENSIONS: [&str; 3] = [".js", ".json", ".node"];

fn not_found(what: &str) -> ResolveError {
    ResolveError { code: "MODULE_NOT_FOUND", message: format!("Cannot find module '{what}'") }
}

impl Resolver<'_> {
    /// The real path of the file, searching each of `folders` in turn.
    pub fn require(&mut self, folders: &[String], extensions: &[&str]) -> Resolved<Option<String>> {
        let request = self.specifier;
        if let Some(url) = self.within_own_package()? {
            return self.exact_file(&url).map(Some);
        }
        self.parent_path = None;
        let package_request = split_specifier(request).filter(|_| !is_path(request));
        for folder in folders {
            if let Some((name, subpath)) = &package_request {
                if self.file_type(folder) != Some(FileType::Folder) {
                    continue;
                }
                if let Some(package) = self.package(&join(folder, name))?
                    && let Some(url) = self.exported(&package, subpath)?
                {
                    return self.exact_file(&url).map(Some);
                }
            }
            if let Some(found) = self.file_or_folder(&join(folder, request), extensions)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Resolves a `#` import, or the package's own name.
    fn within_own_package(&mut self) -> Resolved<Option<Url>> {
        let request = self.specifier;
        let Some(parent_path) = self.parent_path.clone().filter(|_| !is_path(request)) else { return Ok(None) };
        let Some(package) = self.scope(&parent_path)? else { return Ok(None) };
        if request.starts_with('#') && package.imports.is_some() {
            return self.follow_private_import(Some(&package)).map(Some).map_err(|failure| match failure.code {
                "ERR_MODULE_NOT_FOUND" => not_found(request),
                _ => failure,
            });
        }
        match split_specifier(request) {
            Some((name, subpath)) if package.name.as_deref() == Some(name) => self.exported(&package, &subpath),
            _ => Ok(None),
        }
    }

    /// A target of `exports` or `imports` is used as it is, with no extension added.
    fn exact_file(&mut self, url: &Url) -> Resolved<String> {
        if url.scheme() == "node" {
            return Ok(url.to_string());
        }
        let path = path_of(url).ok_or_else(|| self.invalid_specifier(url.as_str(), ENCODED_SEPARATOR))?;
        self.file(&path).ok_or_else(|| not_found(&path))
    }

    pub fn file_or_folder(&mut self, path: &str, extensions: &[&str]) -> Resolved<Option<String>> {
        let must_be_folder = matches!(self.specifier.rsplit('/').next(), Some("" | "." | ".."));
        if !must_be_folder && let Some(found) = self.file(path).or_else(|| self.with_extension(path, extensions)) {
            return Ok(Some(found));
        }
        if self.file_type(path) != Some(FileType::Folder) {
            return Ok(None);
        }
        let main = self.package(path)?.and_then(|package| Some(join(path, package.main.as_ref()?)));
        match (self.entry_point(path, main.as_deref(), extensions), main) {
            (None, Some(main)) => {
                let mut failure = not_found(&main);
                failure.message += ". Please verify that the package.json has a valid \"main\" entry";
                Err(failure)
            }
            (found, _) => Ok(found),
        }
    }

    /// The file that stands for a folder with no `exports`.
    pub fn entry_point(&mut self, folder: &str, main: Option<&str>, extensions: &[&str]) -> Option<String> {
        main.and_then(|main| {
            self.file(main)
                .or_else(|| self.with_extension(main, extensions))
                .or_else(|| self.with_extension(&join(main, "index"), extensions))
        })
        .or_else(|| self.with_extension(&join(folder, "index"), extensions))
    }

    fn with_extension(&mut self, path: &str, extensions: &[&str]) -> Option<String> {
        extensions.iter().find_map(|extension| self.file(&[path, extension].concat()))
    }
}
