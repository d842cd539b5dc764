//! Package managers, and the workspaces in which they run a script.

use regex_lite::Regex;

use super::options::{Options, is_among};
use super::{Follower, Outcome};
use crate::package::Package;
use crate::shell::Shell;
use crate::walk::matching_paths;

/// Commands of the managers themselves, which no script of the same name replaces.
const BUILT_IN: &str = "install i ci add audit pack publish link dedupe outdated config version";

impl Follower {
    pub(super) fn npm(&mut self, name: &str, arguments: &[String], shell: &Shell) -> Outcome {
        let options = Options::parse(arguments, "-w --workspace --prefix -C --loglevel");
        let mut shell = shell.clone();
        options.values("--prefix -C").iter().for_each(|folder| shell.change_folder(folder));
        let words = options.command();
        let (script, arguments) = match &words[..] {
            [verb, script, rest @ ..] if is_among(verb, "run run-script rum urn") => (script.as_str(), rest),
            [verb, rest @ ..] if is_among(verb, "test t tst") => ("test", rest),
            [verb, rest @ ..] if is_among(verb, "exec x") => return self.run(rest, &shell),
            _ => return self.pass_over_program(name, arguments),
        };
        let is_all =
            options.has("--workspaces --ws -ws") && options.value("--workspaces").is_none_or(|is| is != "false");
        if !is_all && !options.has("-w --workspace") {
            return self.nearest_script(script, arguments, &shell);
        }
        let packages = workspaces(&shell, &options.values("-w --workspace"), options.has("--include-workspace-root"))?;
        self.script_of_each(&packages, script, arguments, &shell)
    }

    pub(super) fn pnpm(&mut self, name: &str, arguments: &[String], shell: &Shell) -> Outcome {
        const WITH_VALUE: &str = "-F --filter --filter-prod -C --dir --reporter --workspace-concurrency --loglevel";
        let mut options = Options::parse_until(arguments, WITH_VALUE, 1);
        let verb = options.operands.first().cloned().unwrap_or_default();
        if is_among(&verb, "run run-script exec dlx recursive") {
            let named = std::mem::take(&mut options.named);
            options = Options::parse_until(&options.rest, WITH_VALUE, 1);
            options.named.extend(named);
        }
        let (mut shell, command) = (shell.clone(), options.command());
        let Some(script) = command.first().filter(|_| !is_among(&verb, BUILT_IN)) else {
            return self.pass_over_program(name, arguments);
        };
        options.values("-C --dir").iter().for_each(|folder| shell.change_folder(folder));
        let filters = options.values("-F --filter --filter-prod");
        let is_recursive = options.has("-r --recursive") || verb == "recursive" || !filters.is_empty();
        let packages = match Package::nearest(&shell.folder)? {
            _ if is_recursive => workspaces(&shell, &filters, options.has("--include-workspace-root"))?,
            Some(package) if options.has("-w --workspace-root") => vec![package.workspace_root()?.unwrap_or(package)],
            package => package.into_iter().collect(),
        };
        let (script, arguments) = (if verb == "t" { "test" } else { script }, without_dashes(&command[1..]));
        if let Some(pattern) = script.strip_prefix('/').and_then(|rest| Regex::new(rest.strip_suffix('/')?).ok()) {
            for package in &packages {
                let mut scripts = package.script_names().filter(|script| pattern.is_match(script));
                scripts.try_for_each(|script| self.script(package, script, arguments, &shell))?;
            }
            return Ok(());
        }
        match (is_among(&verb, "exec dlx"), is_recursive) {
            (true, true) => self.run_in_each(&packages, &command, &shell),
            (true, false) => self.run(&command, &shell),
            (false, true) => self.script_of_each(&packages, script, arguments, &shell),
            (false, false) => self.script_or_program(packages.first(), script, arguments, &shell),
        }
    }

    pub(super) fn yarn(&mut self, name: &str, arguments: &[String], shell: &Shell) -> Outcome {
        let options = Options::parse_until(arguments, "--cwd", 1);
        let mut shell = shell.clone();
        options.values("--cwd").iter().for_each(|folder| shell.change_folder(folder));
        let again = |words: &[String]| [&[name.to_owned()], words].concat();
        match &options.command()[..] {
            [verb, workspace, rest @ ..] if verb == "workspace" => {
                self.run_in_each(&workspaces(&shell, std::slice::from_ref(workspace), false)?, &again(rest), &shell)
            }
            [verb, how, rest @ ..] if verb == "workspaces" && is_among(how, "run foreach") => {
                let options = Options::parse_until(rest, "--include --exclude --from -j --jobs", 1);
                let excluded = options.values("--exclude").into_iter().map(|name| format!("!{name}"));
                let filters: Vec<_> = options.values("--include --from").into_iter().chain(excluded).collect();
                let (packages, command) = (workspaces(&shell, &filters, false)?, options.command());
                match command.strip_prefix(&["run".to_owned()]).unwrap_or(&command) {
                    [verb, rest @ ..] if verb == "exec" => self.run_in_each(&packages, rest, &shell),
                    [script, rest @ ..] => self.script_of_each(&packages, script, rest, &shell),
                    [] => Ok(()),
                }
            }
            [verb, rest @ ..] if is_among(verb, "exec dlx") => self.run(without_dashes(rest), &shell),
            [verb, rest @ ..] if verb == "run" => match &Options::parse_until(rest, "", 1).command()[..] {
                [script, rest @ ..] => self.nearest_script_or_program(script, rest, &shell),
                [] => Ok(()),
            },
            [script, rest @ ..] if !is_among(script, BUILT_IN) => self.nearest_script_or_program(script, rest, &shell),
            _ => self.pass_over_program(name, arguments),
        }
    }

    /// Only as a package manager: the commands that `bun run` starts run in Node.
    pub(super) fn bun(&mut self, name: &str, arguments: &[String], shell: &Shell) -> Outcome {
        match arguments {
            [verb, rest @ ..] if verb == "x" => self.wrapper(name, rest, shell),
            _ => self.pnpm(name, arguments, shell),
        }
    }

    pub(super) fn nearest_script(&mut self, script: &str, arguments: &[String], shell: &Shell) -> Outcome {
        Package::nearest(&shell.folder)?.map_or(Ok(()), |package| self.script(&package, script, arguments, shell))
    }

    fn nearest_script_or_program(&mut self, name: &str, arguments: &[String], shell: &Shell) -> Outcome {
        let (mut package, mut shell) = (Package::nearest(&shell.folder)?, shell.clone());
        // In Yarn, all workspaces share a script whose name has a colon. It finds its caller through `INIT_CWD`.
        if name.contains(':') && package.as_ref().is_some_and(|package| package.script(name).is_none()) {
            package = workspaces(&shell, &[], true)?.into_iter().find(|package| package.script(name).is_some());
            shell.set("INIT_CWD", &shell.folder.display().to_string());
        }
        self.script_or_program(package.as_ref(), name, without_dashes(arguments), &shell)
    }

    fn script_or_program(&mut self, package: Option<&Package>, name: &str, rest: &[String], shell: &Shell) -> Outcome {
        match package.filter(|package| package.script(name).is_some()) {
            Some(package) => self.script(package, name, rest, shell),
            None => self.run(&[&[name.to_owned()], rest].concat(), shell),
        }
    }

    pub(super) fn script_of_each(&mut self, all: &[Package], script: &str, rest: &[String], shell: &Shell) -> Outcome {
        all.iter().filter(|package| package.script(script).is_some()).try_for_each(|package| match script {
            "test" | "test:unit" => self.test_by(script, package, rest, shell),
            _ => self.script(package, script, rest, shell),
        })
    }

    pub(super) fn run_in_each(&mut self, packages: &[Package], command: &[String], shell: &Shell) -> Outcome {
        packages.iter().try_for_each(|each| self.run(command, &Shell { folder: each.folder.clone(), ..shell.clone() }))
    }
}

fn without_dashes(arguments: &[String]) -> &[String] {
    arguments.strip_prefix(&["--".to_owned()]).unwrap_or(arguments)
}

/// The workspaces around the shell's folder that `filters` choose. A filter is a pattern for names or for folders. It
/// excludes with `!` before it, and takes in what they depend on with `...` after it.
pub(super) fn workspaces(shell: &Shell, filters: &[String], with_root: bool) -> Result<Vec<Package>, String> {
    let Some(package) = Package::nearest(&shell.folder)? else { return Ok(Vec::new()) };
    let root = package.workspace_root()?.unwrap_or(package);
    let mut all = root.workspaces()?;
    all.splice(..0, with_root.then(|| root.clone()));
    let has_choice = filters.iter().any(|filter| !filter.starts_with('!'));
    let (mut chosen, mut excluded) = (vec![!has_choice; all.len()], vec![false; all.len()]);
    for filter in filters {
        let pattern = filter.trim_start_matches('!').trim_start_matches("...").trim_end_matches("...");
        let pattern = pattern.trim_matches('^');
        let in_braces = pattern.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        let folders = matching_paths(&shell.folder, in_braces.filter(|text| !text.contains(',')).unwrap_or(pattern))?;
        let fits = |package: &Package| {
            let unscoped = package.name().rsplit('/').next().unwrap_or_default();
            // `[origin/main]` asks for what has changed, which may be anything.
            pattern.starts_with('[')
                || [package.name(), unscoped].iter().any(|name| fits_name(pattern, name))
                || folders.iter().any(|folder| *folder != root.folder && package.folder.starts_with(folder))
        };
        let mut open: Vec<usize> = (0..all.len()).filter(|&at| fits(&all[at])).collect();
        let marks = if filter.starts_with('!') { &mut excluded } else { &mut chosen };
        while let Some(at) = open.pop() {
            marks[at] = true;
            let is_linked = |other: &Package| {
                filter.ends_with("...") && all[at].depends_on(other.name())
                    || filter.starts_with("...") && other.depends_on(all[at].name())
            };
            open.extend((0..all.len()).filter(|&other| !marks[other] && is_linked(&all[other])));
        }
    }
    Ok(all.into_iter().enumerate().filter(|(at, _)| chosen[*at] && !excluded[*at]).map(|(_, each)| each).collect())
}

/// A name is no path, so `*` also stands for the `/` after a scope.
pub(super) fn fits_name(pattern: &str, name: &str) -> bool {
    crate::glob::fits(&pattern.replace('/', ":").replace("**", "*"), &name.replace('/', ":"))
}
