//! The `exports` and `imports` maps of a package: <https://nodejs.org/api/packages.html#package-entry-points>.

use percent_encoding::percent_decode_str;
use serde_json::{Map, Value};
use url::Url;

use super::package::Package;
use super::paths::url_within;
use super::resolver::{Failure, Resolved, Resolver};

const BAD_TARGET: &str = "ERR_INVALID_PACKAGE_TARGET";

/// Where a map sends a request.
pub enum Target {
    File(Url),
    /// A request for another package. Only `imports` gives these.
    Dependency(String),
}

enum Choice {
    Found(Target),
    /// No condition applies, so a later one may.
    Unmatched,
    /// `null`: the package withholds this path.
    Withheld,
}

/// The entry of a map that a request selects.
struct Selected<'a> {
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
                return Err(self.bad_map(package, reason));
            }
            Some(map) => self.look_up(package, "exports", map, subpath)?,
            None if subpath == "." => {
                self.choose(&Selected { package, field: "exports", key: ".", star: None }, exports)?
            }
            None => Choice::Unmatched,
        };
        if let Choice::Found(Target::File(url)) = choice {
            return Ok(Some(url));
        }
        let problem = match subpath {
            "." => format!("No \"exports\" main defined in {}", package.path()),
            _ => format!("Package subpath '{subpath}' is not defined by \"exports\" in {}", package.path()),
        };
        Err(self.failure("ERR_PACKAGE_PATH_NOT_EXPORTED", problem))
    }

    /// Looks up a specifier that starts with `#`.
    pub fn private_import(&self, package: Option<&Package>) -> Resolved<Target> {
        let name = self.specifier;
        if name == "#" || name.ends_with('/') {
            return Err(self.bad_specifier(name, "is not a valid internal imports specifier name"));
        }
        if let Some(package) = package
            && let Some(Value::Object(map)) = &package.imports
            && let Choice::Found(target) = self.look_up(package, "imports", map, name)?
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
    ) -> Resolved<Choice> {
        if let Some(target) = map.get(request).filter(|_| !request.contains('*') && !request.ends_with('/')) {
            return self.choose(&Selected { package, field, key: request, star: None }, target);
        }
        let matches = map.iter().filter_map(|(key, target)| {
            let (before, after) = key.split_once('*').filter(|(_, after)| !after.contains('*'))?;
            let star = request.strip_prefix(before)?.strip_suffix(after).filter(|star| !star.is_empty())?;
            Some(((before.len(), key.len()), Selected { package, field, key, star: Some(star) }, target))
        });
        match matches.max_by_key(|(rank, ..)| *rank) {
            Some((_, selected, target)) => self.choose(&selected, target),
            None => Ok(Choice::Unmatched),
        }
    }

    fn choose(&self, selected: &Selected, target: &Value) -> Resolved<Choice> {
        match target {
            Value::String(text) => self.fill_in(selected, text).map(Choice::Found),
            Value::Object(conditions) => self.first_condition(selected, conditions),
            Value::Array(fallbacks) if !fallbacks.is_empty() => self.first_fallback(selected, fallbacks),
            Value::Array(_) | Value::Null => Ok(Choice::Withheld),
            Value::Bool(_) | Value::Number(_) => Err(self.bad_target(selected, &target.to_string())),
        }
    }

    fn first_condition(&self, selected: &Selected, conditions: &Map<String, Value>) -> Resolved<Choice> {
        if conditions.keys().any(|key| key.parse::<u32>().is_ok()) {
            return Err(self.bad_map(selected.package, "\"exports\" cannot contain numeric property keys."));
        }
        let active = ["default", "node", "node-addons", "module-sync", self.importer.map_or("require", |_| "import")];
        conditions
            .iter()
            .filter(|(condition, _)| active.contains(&condition.as_str()))
            .map(|(_, target)| self.choose(selected, target))
            .find(|choice| !matches!(choice, Ok(Choice::Unmatched)))
            .unwrap_or(Ok(Choice::Unmatched))
    }

    /// A fallback stands in for a target of a form that is not understood, never for a missing file.
    fn first_fallback(&self, selected: &Selected, fallbacks: &[Value]) -> Resolved<Choice> {
        let mut last = Ok(Choice::Unmatched);
        for target in fallbacks {
            match self.choose(selected, target) {
                Ok(Choice::Unmatched) => {}
                passed @ (Ok(Choice::Withheld) | Err(Failure { code: BAD_TARGET, .. })) => last = passed,
                decided => return decided,
            }
        }
        last
    }

    fn fill_in(&self, selected: &Selected, target: &str) -> Resolved<Target> {
        let &Selected { package, field, key, star } = selected;
        let filled = target.replace('*', star.unwrap_or("*"));
        if field == "imports" && !target.starts_with(['.', '/']) && Url::parse(target).is_err() {
            return Ok(Target::Dependency(filled));
        }
        if target.strip_prefix("./").is_none_or(leaves_package) {
            return Err(self.bad_target(selected, target));
        }
        if let Some(star) = star.filter(|star| leaves_package(star)) {
            let config = package.path();
            let reason =
                format!("request is not a valid match in pattern \"{key}\" for the \"{field}\" resolution of {config}");
            return Err(self.bad_specifier(&key.replace('*', star), &reason));
        }
        Ok(Target::File(url_within(&package.folder, &filled)))
    }

    fn bad_target(&self, &Selected { package, field, key, .. }: &Selected, target: &str) -> Failure {
        let quoted = Value::from(target);
        let subject = match key {
            "." => format!("main target {quoted} defined"),
            _ => format!("target {quoted} defined for '{key}'"),
        };
        let problem = format!("Invalid \"{field}\" {subject} in the package config {}", package.path());
        let mut failure = self.failure(BAD_TARGET, problem);
        if field == "exports" && !target.is_empty() && !target.starts_with("./") {
            failure.message += "; targets must start with \"./\"";
        }
        failure
    }

    fn bad_map(&self, package: &Package, reason: &str) -> Failure {
        let importing = self.importer.map(|url| format!(" while importing {url}")).unwrap_or_default();
        let message = format!("Invalid package config {}{importing}. {reason}", package.path());
        Failure { code: "ERR_INVALID_PACKAGE_CONFIG", message }
    }
}

fn leaves_package(relative: &str) -> bool {
    relative.split(['/', '\\']).any(|segment| {
        let name = percent_decode_str(segment).decode_utf8_lossy();
        name == "." || name == ".." || name.eq_ignore_ascii_case("node_modules")
    })
}
