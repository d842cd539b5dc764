//! Programs that run several scripts, in one package or in many.

use super::managers::{fits_name, workspaces};
use super::options::{Options, is_among};
use super::{Follower, Outcome};
use crate::glob;
use crate::package::Package;
use crate::shell::{self, Shell};

impl Follower {
    pub(super) fn npm_run_all(&mut self, _: &str, arguments: &[String], shell: &Shell) -> Outcome {
        let Some(package) = Package::nearest(&shell.folder)? else { return Ok(()) };
        let options = Options::parse(arguments, "--max-parallel --npm-path");
        for task in &options.operands {
            let (pattern, rest) = task.split_once(' ').unwrap_or((task, ""));
            let placeholder = |word: String| match word.trim_matches(['{', '}']).parse::<usize>() {
                _ if is_among(&word, "{@} {*}") => options.rest.clone(),
                Ok(at) if word.starts_with('{') => options.rest.get(at.wrapping_sub(1)).cloned().into_iter().collect(),
                _ => vec![word],
            };
            let words: Vec<String> = shlex::split(rest).unwrap_or_default().into_iter().flat_map(placeholder).collect();
            let arguments = Options::parse(&words, "").command();
            // In the name of a script, `:` is what `/` is in a path.
            let fits = |script: &&String| glob::fits(&pattern.replace(':', "/"), &script.replace(':', "/"));
            package.script_names().filter(fits).try_for_each(|name| self.script(&package, name, &arguments, shell))?;
        }
        Ok(())
    }

    pub(super) fn concurrently(&mut self, _: &str, arguments: &[String], shell: &Shell) -> Outcome {
        const WITH_VALUE: &str = "-n --names -c --prefix-colors -p --prefix -s --success -m --max-processes --hide \
            -l --prefix-length -t --timestamp-format --restart-tries --restart-after --name-separator --teardown";
        let Some(package) = Package::nearest(&shell.folder)? else { return Ok(()) };
        for line in Options::parse(arguments, WITH_VALUE).operands {
            let Some((_, task)) = line.split_once(':').filter(|(start, _)| is_among(start, "npm pnpm yarn bun node"))
            else {
                self.line(&line, shell)?;
                continue;
            };
            let (pattern, rest) = task.split_once(' ').unwrap_or((task, ""));
            let (pattern, omitted) = pattern.split_once("(!").unwrap_or((pattern, ""));
            let is_omitted = |script: &str| {
                omitted.trim_end_matches(')').split('|').any(|part| !part.is_empty() && script.contains(part))
            };
            for script in package.script_names().filter(|script| fits_name(pattern, script) && !is_omitted(script)) {
                self.line(&format!("npm run {} {rest}", shell::join(std::slice::from_ref(script))), shell)?;
            }
        }
        Ok(())
    }

    pub(super) fn turbo_or_lerna(&mut self, name: &str, arguments: &[String], shell: &Shell) -> Outcome {
        const WITH_VALUE: &str = "-F --filter --scope --ignore --concurrency --cache-dir --output-logs --log-order \
            --env-mode --ui --loglevel";
        let options = Options::parse(arguments, WITH_VALUE);
        let ignored = options.values("--ignore").into_iter().map(|pattern| format!("!{pattern}"));
        let filters: Vec<_> = options.values("-F --filter --scope").into_iter().chain(ignored).collect();
        let packages = workspaces(shell, &filters, false)?;
        let tasks = match &options.operands[..] {
            [verb, ..] if verb == "exec" => return self.run_in_each(&packages, &options.command()[1..], shell),
            [verb, tasks @ ..] if verb == "run" => tasks,
            tasks if name == "turbo" => tasks,
            _ => return self.pass_over_program(name, arguments),
        };
        tasks.iter().flat_map(|tasks| tasks.split(',')).try_for_each(|task| match task.split_once('#') {
            Some(("//", script)) => self.nearest_script(script, &options.rest, shell),
            Some((package, script)) => {
                self.script_of_each(&workspaces(shell, &[package.to_owned()], false)?, script, &options.rest, shell)
            }
            None => self.script_of_each(&packages, task, &options.rest, shell),
        })
    }

    pub(super) fn nx(&mut self, name: &str, arguments: &[String], shell: &Shell) -> Outcome {
        let options = Options::parse(arguments, "-t --target --targets -p --projects --exclude -c --configuration");
        let list = |names: &str| -> Vec<String> {
            options.values(names).iter().flat_map(|value| value.split(',')).map(str::to_owned).collect()
        };
        let (targets, mut filters) = match &options.operands[..] {
            [verb, more @ ..] if is_among(verb, "run-many affected") => {
                ([&list("-t --target --targets")[..], more].concat(), list("-p --projects"))
            }
            [verb, ..] if verb == "exec" => return self.run(&options.rest, shell),
            [verb, task] if verb == "run" => {
                let (project, target) = task.split_once(':').unwrap_or(("*", task));
                (vec![target.to_owned()], vec![project.to_owned()])
            }
            [target, project @ ..] => (vec![target.clone()], project.to_vec()),
            [] => return self.pass_over_program(name, arguments),
        };
        filters.extend(list("--exclude").iter().map(|pattern| format!("!{pattern}")));
        let packages = workspaces(shell, &filters, false)?;
        targets.iter().try_for_each(|target| match target.as_str() {
            // Nx infers this target from a runner's config, so it needs no script.
            "test" => packages.iter().try_for_each(|package| self.test_by(target, package, &options.rest, shell)),
            _ => self.script_of_each(&packages, target, &options.rest, shell),
        })
    }

    /// Follows what a script of Wireit depends on, and gives its command.
    pub(super) fn wireit<'a>(&mut self, package: &'a Package, name: &str, shell: &Shell) -> Result<&'a str, String> {
        let config = &package.json["wireit"][name];
        for dependency in config["dependencies"].as_array().into_iter().flatten() {
            let text = dependency.as_str().or(dependency["script"].as_str()).unwrap_or_default();
            let (folder, script) = text.split_once(':').filter(|_| text.starts_with('.')).unwrap_or((".", text));
            self.run(&["npm", "--prefix", folder, "run", script].map(str::to_owned), shell)?;
        }
        Ok(config["command"].as_str().unwrap_or(":"))
    }
}

pub(super) fn with_wireit_environment(package: &Package, script: &str, mut shell: Shell) -> Shell {
    for (name, value) in package.json["wireit"][script]["env"].as_object().into_iter().flatten() {
        let default = value["default"].as_str().filter(|_| shell.get(name).is_none());
        value.as_str().or(default).into_iter().for_each(|value| shell.set(name, value));
    }
    shell
}
