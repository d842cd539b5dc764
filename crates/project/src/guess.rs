//! Tells the runner where no script names it: by config files, dependencies and imports.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::Runner;
use crate::package::{Package, read_text};
use crate::walk::matching_paths;

/// The runners that have a config in the package.
pub(crate) fn configured_runners(package: &Package) -> Vec<Runner> {
    let has = |pattern: &str| matching_paths(&package.folder, pattern).is_ok_and(|paths| !paths.is_empty());
    let is_configured = |runner: &Runner| match runner {
        Runner::Mocha => has(".mocharc.*") || has("test/mocha.opts"),
        Runner::Jest => has("jest.config.{js,cjs,mjs,ts,cts,mts,json}"),
        Runner::Vitest => has("vitest.{config,workspace}.*") || has("vite.config.*") && package.depends_on("vitest"),
        Runner::Ava => has("ava.config.*"),
        Runner::Tap => has(".taprc"),
        Runner::Node | Runner::Tape | Runner::Uvu => false,
    };
    Runner::packages().filter(|runner| package.json[runner.name()].is_object() || is_configured(runner)).collect()
}

/// The runner that the package depends on. Of several, those that its Makefile, shell files or tests name.
pub(crate) fn required_runners(package: &Package) -> Result<Vec<Runner>, String> {
    let all: Vec<Runner> = Runner::packages().filter(|runner| package.depends_on(runner.name())).collect();
    if all.len() < 2 {
        return Ok(all);
    }
    let mut text = String::new();
    for file in matching_paths(&package.folder, "{Makefile,makefile,{.,bin,scripts,test}/*test*.sh}")? {
        text += &read_text(&file)?.unwrap_or_default();
    }
    let words: Vec<&str> = text.split(|each: char| !each.is_ascii_alphanumeric()).collect();
    let mut named: Vec<Runner> = all.iter().copied().filter(|runner| words.contains(&runner.name())).collect();
    if named.is_empty() {
        let tests = matching_paths(&package.folder, "{test/*,**/*.test,**/*.spec}.{js,cjs,mjs,ts,jsx,tsx}")?;
        let imported: Option<Vec<Runner>> = tests.iter().map(|file| imported_runner(file)).collect();
        named = Runner::ALL.into_iter().filter(|runner| imported.iter().flatten().any(|each| each == runner)).collect();
    }
    if named.is_empty() {
        let flags: Vec<String> = all.iter().map(|runner| format!("--runner {}", runner.name())).collect();
        return Err(format!(
            "{} depends on several test runners, and no `test` script starts one. Choose with {}.",
            package.folder.join("package.json").display(),
            flags.join(" or ")
        ));
    }
    Ok(named)
}

/// The runner whose API the file imports. Files for Jest, Mocha and Vitest often import none.
pub fn imported_runner(file: &Path) -> Option<Runner> {
    imports(file).iter().find_map(|specifier| match specifier.as_str() {
        "node:test" => Some(Runner::Node),
        "@jest/globals" => Some(Runner::Jest),
        name => Runner::packages().find(|runner| runner.name() == name),
    })
}

/// The specifiers that the file imports or requires, outside lines of comments.
pub(crate) fn imports(file: &Path) -> Vec<String> {
    static IMPORT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"\b(?:from|import|require)\s*\(?\s*['"]([^'"]+)['"]"#).expect("it is valid"));
    let text = read_text(file).ok().flatten().unwrap_or_default();
    let may_import = |line: &&str| ["from", "import", "require"].iter().any(|word| line.contains(word));
    let lines = text.lines().filter(may_import).filter(|line| !line.trim_start().starts_with(['/', '*']));
    lines.flat_map(|line| IMPORT.captures_iter(line)).map(|found| found[1].to_owned()).collect()
}
