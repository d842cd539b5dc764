//! Programs that start another command, with more environment or under coverage.

use super::options::{Options, is_among};
use super::programs::{is_known, is_script};
use super::{Follower, Outcome};
use crate::package::{Package, json_strings, read_text, read_yaml, yaml_strings};
use crate::shell::{self, Shell};
use crate::walk::matching_paths;

/// Splits a wrapper's own arguments from its command, which starts at the first program that we know.
fn split(arguments: &[String]) -> Option<(&[String], &[String])> {
    const WITH_NAME: &str = "-p --package -i --require -r --reporter -x --exclude -n --include";
    let is_start = |&at: &usize| is_known(&arguments[at]) && (at == 0 || !is_among(&arguments[at - 1], WITH_NAME));
    (0..arguments.len()).find(is_start).map(|at| arguments.split_at(at))
}

impl Follower {
    pub(super) fn wrapper(&mut self, name: &str, arguments: &[String], shell: &Shell) -> Outcome {
        let Some((_, command)) = split(arguments) else {
            // istanbul runs a script by itself, as in `istanbul cover test.js`.
            return match arguments.iter().position(|word| is_script(word)).filter(|_| name == "istanbul") {
                Some(script) => self.node("node", &arguments[script..], shell),
                None => self.pass_over_program(name, arguments),
            };
        };
        if name != "istanbul" {
            return self.run(command, shell);
        }
        // istanbul keeps every flag before `--` for itself.
        let mut parts = command[1..].splitn(2, |word| word == "--");
        let has_flags = |words: &[String]| words.iter().any(|word| word.starts_with('-'));
        let own = parts.next().unwrap_or_default();
        let operands = own.iter().filter(|word| is_script(word) || !has_flags(own));
        self.run(
            &Vec::from_iter(command[..1].iter().chain(operands).chain(parts.next().unwrap_or_default()).cloned()),
            shell,
        )
    }

    pub(super) fn nyc(&mut self, name: &str, arguments: &[String], shell: &Shell) -> Outcome {
        let Some((own, command)) = split(arguments) else { return self.pass_over_program(name, arguments) };
        let options = Options::parse(own, "-i --require --nycrc-path");
        let mut modules = options.values("-i --require");
        if modules.is_empty()
            && let Some(package) = Package::nearest(&shell.folder)?
        {
            modules = json_strings(&package.json["nyc"]["require"]);
            let usual = [".nycrc", ".nycrc.json", ".nycrc.yml", ".nycrc.yaml"].map(str::to_owned);
            let mut files = options.values("--nycrc-path").into_iter().chain(usual);
            if let Some(file) = files.find(|file| package.folder.join(file).is_file()) {
                modules.extend(yaml_strings(&read_yaml(&package.folder.join(file))?["require"]));
            }
        }
        let mut shell = shell.clone();
        for module in modules {
            let is_file = !module.starts_with(['.', '/']) && shell.folder.join(&module).is_file();
            shell.node_flags.push(format!("--require={}{module}", if is_file { "./" } else { "" }));
        }
        self.run(command, &shell)
    }

    pub(super) fn env(&mut self, name: &str, arguments: &[String], shell: &Shell) -> Outcome {
        let mut shell = shell.clone();
        let mut command = Options::parse_until(arguments, "-u --unset", 1).command();
        while let Some((variable, value)) = command.first().and_then(|word| shell::assignment(word)) {
            let unquoted = ['\'', '"'].iter().find_map(|quote| value.strip_prefix(*quote)?.strip_suffix(*quote));
            shell.set(variable, unquoted.filter(|_| name != "env").unwrap_or(value));
            command.remove(0);
        }
        if name == "cross-env-shell" { self.line(&command.join(" "), &shell) } else { self.run(&command, &shell) }
    }

    pub(super) fn dotenv(&mut self, name: &str, arguments: &[String], shell: &Shell) -> Outcome {
        let Some((own, command)) = split(arguments) else { return self.pass_over_program(name, arguments) };
        let options = Options::parse(own, "-e -f --file --env-file -v --env -c");
        let mut files = options.values(if name == "dotenv" { "-e" } else { "-f --file --env-file" });
        files.extend(files.is_empty().then(|| ".env".to_owned()));
        if options.has("-c") {
            let ends = match options.value("-c").filter(|mode| mode != "--") {
                Some(mode) => vec![format!(".{mode}.local"), ".local".to_owned(), format!(".{mode}"), String::new()],
                None => vec![".local".to_owned(), String::new()],
            };
            files = files.iter().flat_map(|file| ends.iter().map(move |end| format!("{file}{end}"))).collect();
        }
        let overrides = options.has("-o --override --overload") || name == "env-cmd" && !options.has("--no-override");
        let mut shell = shell.clone();
        for file in files.iter().map(|file| shell.folder.join(file)).collect::<Vec<_>>() {
            let text = read_text(&file)?.unwrap_or_default();
            for pair in dotenvy::from_read_iter(text.as_bytes()) {
                let (variable, value) = match pair {
                    Ok(pair) => pair,
                    // dotenv takes a value with spaces and no quotes as it stands.
                    Err(dotenvy::Error::LineParse(value, _)) => {
                        let line = text.lines().find(|line| line.trim_end().ends_with(value.trim_end()));
                        let Some((variable, value)) = line.and_then(|line| line.split_once('=')) else { continue };
                        (variable.trim().to_owned(), value.split('#').next().unwrap_or_default().trim().to_owned())
                    }
                    Err(_) => break,
                };
                if overrides || shell.get(&variable).is_none() {
                    shell.set(&variable, &value);
                }
            }
        }
        for (variable, value) in options.values("-v --env").iter().filter_map(|word| shell::assignment(word)) {
            shell.set(variable, value);
        }
        self.run(command, &shell)
    }

    pub(super) fn sh(&mut self, name: &str, arguments: &[String], shell: &Shell) -> Outcome {
        let options = Options::parse_until(arguments, "-o -O", 1);
        match options.operands.first() {
            Some(script) if options.has("-c -ec -lc -xc") => self.line(script, shell),
            _ => self.pass_over_program(name, arguments),
        }
    }

    /// `glob -c "node --test" PATTERN`, from before Node took patterns.
    pub(super) fn glob(&mut self, name: &str, arguments: &[String], shell: &Shell) -> Outcome {
        let options = Options::parse(arguments, "-c --cmd -i --ignore");
        let Some(command) = options.value("-c --cmd") else { return self.pass_over_program(name, arguments) };
        let files = relative_files(shell, options.command(), &options.values("-i --ignore"))?;
        self.line(&format!("{command} {}", shell::join(&files)), shell)
    }
}

/// The files that fit `patterns` and not `ignored`, as paths from the shell's folder. If there are none, the patterns
/// stay, since a runner that is given no file would look for its own.
pub(super) fn relative_files(shell: &Shell, patterns: Vec<String>, ignored: &[String]) -> Result<Vec<String>, String> {
    let mut paths = crate::walk::selected_paths(&shell.folder, &patterns)?;
    for pattern in ignored {
        let unwanted = matching_paths(&shell.folder, pattern)?;
        paths.retain(|path| unwanted.binary_search(path).is_err());
    }
    let files = paths.iter().filter(|path| path.is_file());
    let files: Vec<_> =
        files.map(|path| path.strip_prefix(&shell.folder).unwrap_or(path).display().to_string()).collect();
    Ok(if files.is_empty() { patterns } else { files })
}
