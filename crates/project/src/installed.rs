//! Where a command's runner is installed, and whether we can drive that version.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::package::Package;
use crate::{Runner, TestCommand};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Installed {
    /// The real path of the runner's package.
    pub folder: PathBuf,
    pub version: String,
}

const LATEST: u32 = u32::MAX;

fn supported_majors(runner: Runner) -> RangeInclusive<u32> {
    match runner {
        Runner::Jest => 29..=30,
        Runner::Vitest => 3..=5,
        Runner::Mocha => 3..=LATEST,
        Runner::Ava => 4..=LATEST,
        Runner::Tape => 4..=LATEST,
        Runner::Tap => 15..=LATEST,
        Runner::Node | Runner::Uvu => 0..=LATEST,
    }
}

impl TestCommand {
    /// `None` for `node:test`, which needs no package.
    pub fn installed(&self) -> Result<Option<Installed>, String> {
        let (runner, name) = (self.runner, self.runner.name());
        if runner == Runner::Node {
            return Ok(None);
        }
        let in_modules = |folder: &Path| Package::at(&folder.join("node_modules").join(name)).transpose();
        let Some(package) = self.folder.ancestors().find_map(in_modules).transpose()? else {
            return Err(self.why_not_installed()?);
        };
        let version = package.json["version"].as_str().unwrap_or_default().to_owned();
        let majors = supported_majors(runner);
        if !version.split('.').next().and_then(|major| major.parse().ok()).is_some_and(|major| majors.contains(&major))
        {
            let (range, best) = match majors.into_inner() {
                (first, LATEST) => (format!("{first} and later"), "latest".to_owned()),
                (first, last) => (format!("{first} to {last}"), last.to_string()),
            };
            let add = add_command(manager(&self.folder), &format!("{name}@{best}"));
            return Err(format!(
                "this project has {runner} {version}, and everytick works with {runner} {range}. Change it with `{add}`."
            ));
        }
        let folder = package.folder.canonicalize().unwrap_or(package.folder);
        Ok(Some(Installed { folder, version }))
    }

    fn why_not_installed(&self) -> Result<String, String> {
        let (runner, manager) = (self.runner, manager(&self.folder));
        if self.folder.ancestors().any(|folder| folder.join(".pnp.cjs").exists() || folder.join(".pnp.js").exists()) {
            return Ok(
                "this project is installed with Yarn's Plug'n'Play, and everytick needs a node_modules folder. \
                       Run `yarn config set nodeLinker node-modules`, and then `yarn install`."
                    .to_owned(),
            );
        }
        let package = Package::nearest(&self.folder)?;
        let root = package.as_ref().map(Package::workspace_root).transpose()?.flatten();
        let is_listed = package.iter().chain(&root).any(|package| package.depends_on(runner.name()));
        let (command, place) = match is_listed {
            true => (format!("{manager} install"), root.or(package)),
            false => (add_command(manager, runner.name()), package),
        };
        let folder = place.map_or(self.folder.clone(), |package| package.folder);
        Ok(format!("the tests need {runner}, which is not installed. Run `{command}` in {}.", folder.display()))
    }
}

/// The package manager that the project names, or else the one whose files it has.
fn manager(folder: &Path) -> &'static str {
    const FILES: [(&str, &str); 6] = [
        ("pnpm", "pnpm-lock.yaml"),
        ("pnpm", "pnpm-workspace.yaml"),
        ("yarn", "yarn.lock"),
        ("bun", "bun.lock"),
        ("bun", "bun.lockb"),
        ("npm", "package-lock.json"),
    ];
    let in_folder = |folder: &Path| {
        let json = Package::at(folder).ok().flatten().map(|package| package.json).unwrap_or_default();
        let named = json["packageManager"].as_str().and_then(|text| text.split('@').next());
        let by_name = FILES.iter().find(|(manager, _)| named == Some(manager));
        by_name.or_else(|| FILES.iter().find(|(_, file)| folder.join(file).exists())).map(|(manager, _)| *manager)
    };
    folder.ancestors().find_map(in_folder).unwrap_or("npm")
}

fn add_command(manager: &str, package: &str) -> String {
    format!("{manager} {} -D {package}", if manager == "npm" { "install" } else { "add" })
}
