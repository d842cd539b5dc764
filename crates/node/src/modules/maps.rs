//! The `exports` and `imports` maps of a package: <https://nodejs.org/api/packages.html#package-entry-points>.

use percent_encoding::percent_decode_str;
use serde_json::{Map, Value};
use url::Url;

use super::package::Package;
use super::paths::url_within;
use super::resolver::{ResolveError, Resolved, Resolver};

const EXPORTS: &str = "exports";
const IMPORTS: &str = "imports";
const BAD_TARGET: &str = "ERR_INVALID_PACKAGE_TARGET";

/// Where a map sends a request.
pub enum PackageTarget {
    File(Url),
    /// A request for another package. Only `imports` gives these.
    Dependency(String),
}

enum TargetResult {
    Found(PackageTarget),
    /// No condition applies, so a later one may.
    Unmatched,
    /// `null`: the package hides this path.
    Excluded,
}

/// The entry of a map that a request selects.
struct MapEntry<'a> {
    package: &'a Package,
    field: &'static str,
    key: &'a str,
    /// What the key's `*` stands for.
    star: Option<&'a str>,
}

impl Resolver<'_> {
    /// None if the package has no `exports`.
    pub fn exported(&self, package: &Package, subpath: &str) -> Resolved<Option<Url>> {
        let Some(exports) = &package.exports else { return Ok(None) };
        let choice = match exports.as_object().filter(|map| map.keys().any(|key| key.starts_with('.'))) {
            Some(map) if !map.keys().all(|key| key.starts_with('.')) => {
                let reason = "\"exports\" cannot contain some keys starting with '.' and some not. The exports object must \
                    either be an object of package subpath keys or an object of main entry condition name keys only.";
                return Err(self.invalid_package_config(package, reason));
            }
            Some(map) => self.look_up(package, EXPORTS, map, subpath)?,
            None if subpath == "." => {
                self.resolve_target(&MapEntry { package, field: EXPORTS, key: ".", star: None }, exports)?
            }
            None => TargetResult::Unmatched,
        };
        if let TargetResult::Found(PackageTarget::File(url)) = choice {
            return Ok(Some(url));
        }
        let problem = match subpath {
            "." => format!("No \"exports\" main defined in {}", package.path()),
            _ => format!("Package subpath '{subpath}' is not defined by \"exports\" in {}", package.path()),
        };
        Err(self.failure("ERR_PACKAGE_PATH_NOT_EXPORTED", problem))
    }

    /// Looks up a specifier that starts with `#`.
    pub fn private_import(&self, package: Option<&Package>) -> Resolved<PackageTarget> {
        let name = self.specifier;
        if name == "#" || name.ends_with('/') {
            return Err(self.invalid_specifier(name, "is not a valid internal imports specifier name"));
        }
        if let Some(package) = package
            && let Some(Value::Object(map)) = &package.imports
            && let TargetResult::Found(target) = self.look_up(package, IMPORTS, map, name)?
        {
            return Ok(target);
        }
        let place = package.map(|package| format!(" in package {}", package.path())).unwrap_or_default();
        let problem = format!("Package import specifier \"{name}\" is not defined{place}");
        Err(self.failure("ERR_PACKAGE_IMPORT_NOT_DEFINED", problem))
    }

    /// An exact key wins, then the pattern with the most text before its star, then the longest.
    fn look_up(
        &self,
        package: &Package,
        field: &'static str,
        map: &Map<String, Value>,
        request: &str,
    ) -> Resolved<TargetResult> {
        if let Some(target) = map.get(request).filter(|_| !request.contains('*') && !request.ends_with('/')) {
            return self.resolve_target(&MapEntry { package, field, key: request, star: None }, target);
        }
        let matches = map.iter().filter_map(|(key, target)| {
            let (before, after) = key.split_once('*').filter(|(_, after)| !after.contains('*'))?;
            let star = request.strip_prefix(before)?.strip_suffix(after).filter(|star| !star.is_empty())?;
            Some(((before.len(), key.len()), MapEntry { package, field, key, star: Some(star) }, target))
        });
        match matches.max_by_key(|(rank, ..)| *rank) {
            Some((_, entry, target)) => self.resolve_target(&entry, target),
            None => Ok(TargetResult::Unmatched),
        }
    }

    fn resolve_target(&self, entry: &MapEntry, target: &Value) -> Resolved<TargetResult> {
        match target {
            Value::String(text) => self.resolve_string_target(entry, text).map(TargetResult::Found),
            Value::Object(conditions) => self.first_condition(entry, conditions),
            Value::Array(fallbacks) if !fallbacks.is_empty() => self.first_fallback(entry, fallbacks),
            Value::Array(_) | Value::Null => Ok(TargetResult::Excluded),
            Value::Bool(_) | Value::Number(_) => Err(self.invalid_target(entry, &target.to_string())),
        }
    }

    fn first_condition(&self, entry: &MapEntry, conditions: &Map<String, Value>) -> Resolved<TargetResult> {
        if conditions.keys().any(|key| key.parse::<u32>().is_ok()) {
            return Err(self.invalid_package_config(entry.package, "\"exports\" cannot contain numeric property keys."));
        }
        conditions
            .iter()
            .filter(|(condition, _)| *condition == "default" || self.conditions.contains(condition))
            .map(|(_, target)| self.resolve_target(entry, target))
            .find(|choice| !matches!(choice, Ok(TargetResult::Unmatched)))
            .unwrap_or(Ok(TargetResult::Unmatched))
    }

    /// A fallback stands in for a target of a form that is not understood, never for a missing file.
    fn first_fallback(&self, entry: &MapEntry, fallbacks: &[Value]) -> Resolved<TargetResult> {
        let mut last = Ok(TargetResult::Unmatched);
        for target in fallbacks {
            match self.resolve_target(entry, target) {
                Ok(TargetResult::Unmatched) => {}
                passed @ (Ok(TargetResult::Excluded) | Err(ResolveError { code: BAD_TARGET, .. })) => last = passed,
                decided => return decided,
            }
        }
        last
    }

    fn resolve_string_target(&self, entry: &MapEntry, target: &str) -> Resolved<PackageTarget> {
        let &MapEntry { package, field, key, star } = entry;
        let filled = target.replace('*', star.unwrap_or("*"));
        if field == IMPORTS && !target.starts_with(['.', '/']) && Url::parse(target).is_err() {
            return Ok(PackageTarget::Dependency(filled));
        }
        if target.strip_prefix("./").is_none_or(leaves_package) {
            return Err(self.invalid_target(entry, target));
        }
        if let Some(star) = star.filter(|star| leaves_package(star)) {
            let config = package.path();
            let reason =
                format!("request is not a valid match in pattern \"{key}\" for the \"{field}\" resolution of {config}");
            return Err(self.invalid_specifier(&key.replace('*', star), &reason));
        }
        Ok(PackageTarget::File(url_within(&package.folder, &filled)))
    }

    fn invalid_target(&self, &MapEntry { package, field, key, .. }: &MapEntry, target: &str) -> ResolveError {
        let quoted = Value::from(target);
        let subject = match key {
            "." => format!("main target {quoted} defined"),
            _ => format!("target {quoted} defined for '{key}'"),
        };
        let problem = format!("Invalid \"{field}\" {subject} in the package config {}", package.path());
        let mut failure = self.failure(BAD_TARGET, problem);
        if field == EXPORTS && !target.is_empty() && !target.starts_with("./") {
            failure.message += "; targets must start with \"./\"";
        }
        failure
    }

    fn invalid_package_config(&self, package: &Package, reason: &str) -> ResolveError {
        let importing = self.importer.map(|url| format!(" while importing {url}")).unwrap_or_default();
        let message = format!("Invalid package config {}{importing}. {reason}", package.path());
        ResolveError { code: "ERR_INVALID_PACKAGE_CONFIG", message }
    }
}

fn leaves_package(relative: &str) -> bool {
    relative.split(['/', '\\']).any(|segment| {
        let name = percent_decode_str(segment).decode_utf8_lossy();
        name == "." || name == ".." || name.eq_ignore_ascii_case("node_modules")
    })
}
