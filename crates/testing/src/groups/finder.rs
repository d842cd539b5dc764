//! Asks each command of the project for its files, and finds a runner for the files that none of them claims.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use everytick_explore::Regex;
use everytick_project::{Installed, Runner, TestCommand, TestCommands, imported_runner, test_commands};
use everytick_subject::{Host, Request};
use serde::Deserialize;
use serde_json::json;

use super::discover::{TestFile, is_app, is_page, tests_at, usual_tests};
use super::{FileGroup, Found, absolute};
use crate::side::Side;

/// A group as a runner's `list` gives it. `side/project.js` describes the fields.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Listed {
    files: Vec<PathBuf>,
    project: serde_json::Value,
    name: String,
    node_flags: Vec<String>,
    environment: Vec<(String, String)>,
    is_parallel: bool,
    is_shuffled: bool,
}

struct Command {
    command: TestCommand,
    package: Option<Installed>,
    side: Arc<Side>,
    /// The files that it is to run. None for all that its script runs.
    chosen: Option<Vec<PathBuf>>,
}

struct Finder<'a> {
    cwd: &'a Path,
    wanted: Option<Runner>,
    commands: Vec<Command>,
    pages: Vec<PathBuf>,
    may_be_no_tests: BTreeSet<PathBuf>,
}

/// Each of `paths` is a file, a folder or a glob pattern. With none, it finds what `npm test` runs in the current folder.
pub fn find(request: &Request, paths: &[PathBuf], wanted: Option<Runner>) -> Result<Found, String> {
    let cwd = &request.config.cwd;
    let (folders, others): (Vec<_>, Vec<_>) =
        paths.iter().partition(|path| cwd.join(path).is_dir() && !is_app(cwd, path));
    let no_file = |path: &Path| format!("there is no test file at {}. Check the path.", path.display());
    let mut named = Vec::new();
    for path in others {
        if is_app(cwd, path) {
            named.push(TestFile { path: absolute(cwd, path), may_be_no_test: false });
            continue;
        }
        named.extend(Some(tests_at(cwd, path)?).filter(|files| !files.is_empty()).ok_or_else(|| no_file(path))?);
    }
    let are_all_pages = request.host == Some(Host::Browser);
    let is_only_named = folders.is_empty() && !named.is_empty();
    let TestCommands { commands, passed_over } = match () {
        () if are_all_pages || is_only_named && named.iter().all(|file| is_page(&file.path)) => TestCommands::default(),
        () => test_commands(cwd, wanted.or_else(|| common_runner(&named).filter(|_| is_only_named)))?,
    };

    let (pages, may_be_no_tests) = Default::default();
    let mut finder = Finder { cwd, wanted, commands: Vec::new(), pages, may_be_no_tests };
    let places =
        Vec::from_iter(folders.iter().map(|folder| absolute(cwd, folder)).chain(paths.is_empty().then(|| cwd.clone())));
    let is_meant =
        |file: &Path| places.iter().any(|place| file.starts_with(place)) || named.iter().any(|each| each.path == file);
    let is_whole = |command: &TestCommand| places.iter().any(|place| command.folder.starts_with(place));
    let is_near = |command: &TestCommand| {
        is_whole(command)
            || places.iter().chain(named.iter().map(|file| &file.path)).any(|path| path.starts_with(&command.folder))
    };
    let mut claimed = BTreeSet::new();
    for command in commands.into_iter().filter(is_near) {
        let command = finder.add_command(command)?;
        let all = command.list(&[])?.into_iter().flat_map(|group| group.files);
        let (own, rest): (Vec<_>, Vec<_>) = all.partition(|file| is_meant(file) || is_whole(&command.command));
        claimed.extend(own.iter().cloned());
        command.chosen = Some(own).filter(|_| !rest.is_empty());
    }

    let mut unclaimed = Vec::from_iter(named.into_iter().filter(|file| !claimed.contains(&file.path)));
    for (index, place) in places.iter().enumerate() {
        if !claimed.iter().any(|file| file.starts_with(place)) {
            let files = folders.get(index).map_or_else(|| usual_tests(cwd), |folder| tests_at(cwd, folder))?;
            if let Some(folder) = folders.get(index).filter(|_| files.is_empty()) {
                return Err(no_file(folder));
            }
            unclaimed.extend(files);
        }
    }
    for TestFile { path, may_be_no_test } in unclaimed {
        finder.may_be_no_tests.extend(may_be_no_test.then(|| path.clone()));
        if are_all_pages || is_page(&path) { finder.pages.push(path) } else { finder.place(path)? }
    }
    let with = if paths.is_empty() { vec![".".into()] } else { paths.to_vec() };
    Ok(Found { passed_over: if paths.is_empty() { passed_over } else { Vec::new() }, ..finder.finish(&with)? })
}

/// The runner that all these files import, if there is one.
fn common_runner(files: &[TestFile]) -> Option<Runner> {
    let mut runners = files.iter().filter(|file| !is_page(&file.path)).map(|file| imported_runner(&file.path));
    runners.next()?.filter(|first| runners.all(|runner| runner == Some(*first)))
}

/// Whether the file declares tests with functions that it neither imports nor defines.
fn uses_globals(path: &Path) -> bool {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        let name = "(?:describe|context|it|specify|suite|test)";
        let call = format!(r#"(?:^|[^\w.$])x?{name}(?:\.\w+)?\s*\("#);
        let binding = format!(r"\b(?:import|const|let|var|function)\s+(?:\w+\s*,\s*)?(?:\{{[^}}]*\b)?{name}\b");
        [call, binding].map(|pattern| Regex::new(&pattern).expect("it is valid"))
    });
    let text = String::from_utf8_lossy(&std::fs::read(path).unwrap_or_default()).into_owned();
    PATTERNS[0].is_match(&text) && !PATTERNS[1].is_match(&text)
}

impl Command {
    fn list(&self, named: &[PathBuf]) -> Result<Vec<Listed>, String> {
        let TestCommand { runner, folder, arguments, .. } = &self.command;
        if *runner != Runner::Node {
            let broken = |error: &str| {
                format!("{runner} cannot use this project's config. Mend it, so that `npm test` works:\n{error}")
            };
            return self.side.call(&json!([format!("{}.list", runner.name()), named]), broken);
        }
        let mut files = BTreeSet::from_iter(named.iter().cloned());
        let patterns = Vec::from_iter(arguments.iter().filter(|word| !word.starts_with('-')));
        if named.is_empty() {
            let found = patterns.iter().map(|pattern| tests_at(folder, pattern.as_ref()));
            for each in found.chain(patterns.is_empty().then(|| usual_tests(folder))) {
                files.extend(each?.into_iter().map(|file| file.path));
            }
        }
        Ok(files.into_iter().map(|file| Listed { files: vec![file], ..Listed::default() }).collect())
    }
}

impl Finder<'_> {
    fn add_command(&mut self, command: TestCommand) -> Result<&mut Command, String> {
        let package = command.installed()?;
        let side = Side::of(&command, package.as_ref());
        self.commands.push(Command { command, package, side, chosen: Some(Vec::new()) });
        Ok(self.commands.last_mut().expect("it was just added"))
    }

    /// Gives a file that no script runs to the nearest command that could.
    fn place(&mut self, path: PathBuf) -> Result<(), String> {
        let name = self.relative(&path);
        let nearest = |commands: &[Command], fits: &dyn Fn(Runner) -> bool| {
            let is_fit = |each: &Command| fits(each.command.runner) && path.starts_with(&each.command.folder);
            (0..commands.len())
                .rev()
                .filter(|&index| is_fit(&commands[index]))
                .max_by_key(|&index| &commands[index].command.folder)
        };
        let has_globals = |runner| matches!(runner, Runner::Mocha | Runner::Jest | Runner::Vitest);
        let usual =
            || nearest(&self.commands, &has_globals).map_or(Runner::Mocha, |index| self.commands[index].command.runner);
        let runner = self.wanted.or_else(|| imported_runner(&path));
        let runner = runner.unwrap_or_else(|| if uses_globals(&path) { usual() } else { Runner::Node });
        let index = nearest(&self.commands, &|each| each == runner);
        let command = match index {
            Some(index) => &mut self.commands[index],
            None => {
                let command = TestCommand { runner, ..FileGroup::of_file(path.clone(), self.cwd).command };
                self.add_command(command).map_err(|why| match uses_globals(&path) && runner == Runner::Mocha {
                    true => format!("{} uses `describe` or `it`, so {why}", name.display()),
                    false => why,
                })?
            }
        };
        if command.chosen.is_none() {
            command.chosen = Some(command.list(&[])?.into_iter().flat_map(|group| group.files).collect());
        }
        let chosen = command.chosen.get_or_insert_default();
        chosen.extend(Some(path).filter(|path| !chosen.contains(path)));
        Ok(())
    }

    fn relative(&self, path: &Path) -> PathBuf {
        pathdiff::diff_paths(path, self.cwd).unwrap_or_else(|| path.to_owned())
    }

    fn finish(self, with: &[PathBuf]) -> Result<Found, String> {
        let mut groups = Vec::new();
        for (side, each) in self
            .commands
            .iter()
            .enumerate()
            .filter(|(_, each)| each.chosen.as_ref().is_none_or(|files| !files.is_empty()))
        {
            let chosen = each.chosen.as_deref().unwrap_or_default();
            let listed = each.list(chosen)?;
            let accepted = BTreeSet::from_iter(listed.iter().flat_map(|group| &group.files));
            if let Some(file) =
                chosen.iter().find(|file| !accepted.contains(file) && !self.may_be_no_tests.contains(*file))
            {
                let (runner, file) = (each.command.runner, self.relative(file));
                return Err(format!(
                    "by the config of {runner}, {} is not a test file. Check the path, or choose a --runner.",
                    file.display()
                ));
            }
            groups.extend(
                listed
                    .into_iter()
                    .filter(|group| !group.files.is_empty())
                    .map(|listed| self.group(each, side, listed, with)),
            );
        }
        let mut sides = Vec::from_iter(self.commands.iter().map(|each| each.side.clone()));
        for page in BTreeSet::from_iter(&self.pages) {
            groups.push(FileGroup {
                may_be_no_test: self.may_be_no_tests.contains(page),
                ..FileGroup::of_file(self.relative(page), self.cwd).into_page()
            });
        }
        if groups.is_empty() {
            let advice = "Name them, or call them as `node --test` expects: *.test.js, test-*.js, or any script in a test folder";
            return Err(format!("there are no test files in this folder. {advice}."));
        }
        sides.extend(sides.is_empty().then(|| Side::of(&groups[0].command, None)));
        groups.sort_by(|one, other| one.files[0].cmp(&other.files[0]));
        label_namesakes(&mut groups);
        Ok(Found { groups: groups.into_iter().map(Arc::new).collect(), sides, ..Found::default() })
    }

    fn group(&self, of: &Command, side: usize, listed: Listed, with: &[PathBuf]) -> FileGroup {
        let Listed { files, project, name, node_flags, environment, is_parallel, is_shuffled } = listed;
        let is_nodes = of.command.runner == Runner::Node;
        let has_flag = |start: &str| of.command.arguments.iter().any(|word| format!("{word} ").starts_with(start));
        let mut command = of.command.clone();
        command.node_flags.extend(node_flags);
        command.environment.extend(environment);
        let group = FileGroup {
            with: if files.len() > 1 { with.to_vec() } else { Vec::new() },
            may_be_no_test: files.iter().all(|file| self.may_be_no_tests.contains(file)),
            files: files.iter().map(|file| self.relative(file)).collect(),
            package: of.package.clone(),
            why_not_installed: None,
            label: Some(name),
            is_parallel: is_parallel
                || is_nodes && !has_flag("--test-concurrency=1 ") && !has_flag("--test-isolation=none"),
            is_shuffled: is_shuffled || is_nodes && has_flag("--test-random"),
            command,
            side,
            project,
        };
        if is_page(&files[0]) { group.into_page() } else { group }
    }
}

/// Keeps the labels of the groups that share a file, and makes them differ.
fn label_namesakes(groups: &mut [FileGroup]) {
    let mut owners = BTreeMap::<PathBuf, usize>::new();
    groups.iter().flat_map(|group| &group.files).for_each(|file| *owners.entry(file.clone()).or_default() += 1);
    let mut taken = BTreeMap::<(PathBuf, String), usize>::new();
    for group in groups {
        let (name, shared) = (group.label.take(), group.files.iter().find(|file| owners[*file] > 1));
        let name = name.filter(|name| !name.is_empty()).unwrap_or_else(|| group.command.runner.name().to_owned());
        group.label = shared.map(|file| {
            match taken.entry((file.clone(), name.clone())).and_modify(|count| *count += 1).or_insert(1) {
                1 => name,
                count => format!("{name} {count}"),
            }
        });
    }
}
