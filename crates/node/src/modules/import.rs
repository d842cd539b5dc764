//! Which URL `import` means: <https://nodejs.org/api/esm.html#resolution-algorithm-specification>.

use url::{Position, Url};

use super::maps::PackageTarget;
use super::package::{Package, split_specifier};
use super::paths::{ENCODED_SEPARATOR, file_url, folder_of, is_path, join, package_folders, path_of, url_within};
use super::require::DEFAULT_EXTENSIONS;
use super::resolver::{FileType, ResolveError, Resolved, Resolver};

const NOT_FOUND: &str = "ERR_MODULE_NOT_FOUND";

impl Resolver<'_> {
    /// A file's URL is that of its real path. A file that need not exist, and does not, keeps the URL that was asked for.
    pub fn import(&mut self, importer: &str, must_exist: bool) -> Resolved<String> {
        let url = self.url_of_specifier(importer)?;
        if url.scheme() != "file" {
            return Ok(url.into());
        }
        if url.has_host() {
            let message = "File URL host must be \"localhost\" or empty on linux".to_owned();
            return Err(ResolveError { code: "ERR_INVALID_FILE_URL_HOST", message });
        }
        let path = path_of(&url).ok_or_else(|| self.invalid_specifier(url.path(), ENCODED_SEPARATOR))?;
        match self.file(&path) {
            Some(real) => Ok(file_url(&real) + &url[Position::AfterPath..]),
            None if must_exist => Err(self.no_file(&path)),
            None => Ok(url.into()),
        }
    }

    fn url_of_specifier(&mut self, importer: &str) -> Resolved<Url> {
        let specifier = self.specifier;
        if let Ok(url) = Url::parse(specifier) {
            return Ok(url);
        }
        let no_base = || ResolveError {
            code: "ERR_UNSUPPORTED_RESOLVE_REQUEST",
            message: format!(
                "Failed to resolve module specifier \"{specifier}\" from \"{importer}\": \
                 Invalid relative URL or base scheme is not hierarchical."
            ),
        };
        let base = Url::parse(importer).ok().filter(|base| base.scheme() == "file").ok_or_else(no_base)?;
        let parent_path = path_of(&base).unwrap_or_else(|| base.path().to_owned());
        self.parent_path = Some(parent_path.clone());
        if is_path(specifier) {
            base.join(specifier).map_err(|_| no_base())
        } else if specifier.starts_with('#') {
            let package = self.scope(&parent_path)?;
            self.follow_private_import(package.as_deref())
        } else {
            self.dependency(specifier, &parent_path)
        }
    }

    pub fn follow_private_import(&mut self, package: Option<&Package>) -> Resolved<Url> {
        match self.private_import(package)? {
            PackageTarget::File(url) => Ok(url),
            PackageTarget::Dependency(specifier) => {
                let config = package.map(Package::path).unwrap_or_default();
                let parent_path = self.parent_path.replace(config.clone());
                self.dependency(&specifier, &config).inspect(|_| self.parent_path = parent_path)
            }
        }
    }

    fn dependency(&mut self, specifier: &str, parent_path: &str) -> Resolved<Url> {
        if self.builtins.iter().any(|builtin| builtin == specifier) {
            return Ok(Url::parse(&format!("node:{specifier}")).expect("a built-in's name is a valid path"));
        }
        let (name, subpath) = split_specifier(specifier)
            .ok_or_else(|| self.invalid_specifier(specifier, "is not a valid package name"))?;
        if let Some(own) = self.scope(parent_path)?.filter(|own| own.name.as_deref() == Some(name))
            && let Some(url) = self.exported(&own, &subpath)?
        {
            return Ok(url);
        }
        let folder = package_folders(folder_of(parent_path))
            .map(|packages| join(&packages, name))
            .find(|folder| self.file_type(folder) == Some(FileType::Folder))
            .ok_or_else(|| self.no_package(name))?;
        let package = self.package(&folder)?;
        if let Some(package) = &package
            && let Some(url) = self.exported(package, &subpath)?
        {
            return Ok(url);
        }
        if subpath != "." {
            return Ok(url_within(&folder, &subpath));
        }
        let main = package.and_then(|package| Some(join(&folder, package.main.as_ref()?)));
        match self.entry_point(&folder, main.as_deref(), &DEFAULT_EXTENSIONS) {
            Some(file) => Ok(Url::parse(&file_url(&file)).expect("an escaped path is a valid URL")),
            None => Err(self.no_package(&main.unwrap_or_else(|| join(&folder, "index.js")))),
        }
    }

    fn no_package(&self, what: &str) -> ResolveError {
        self.failure(NOT_FOUND, format!("Cannot find package '{what}'"))
    }

    fn no_file(&mut self, path: &str) -> ResolveError {
        let mut failure = match self.file_type(path) {
            Some(FileType::Folder) => self.failure(
                "ERR_UNSUPPORTED_DIR_IMPORT",
                format!("Directory import '{path}' is not supported resolving ES modules"),
            ),
            _ => self.failure(NOT_FOUND, format!("Cannot find module '{path}'")),
        };
        // The usual cause is a missing extension, which `require` would have added.
        if let Ok(Some(guess)) = self.file_or_folder(&join("/", path), &DEFAULT_EXTENSIONS)
            && let Some(ending) = guess.strip_prefix(path)
        {
            failure.message += &format!("\nDid you mean to import \"{}{ending}\"?", self.specifier);
        }
        failure
    }
}
