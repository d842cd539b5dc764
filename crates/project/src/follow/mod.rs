//! Follows a `test` script through the shell, other scripts and wrappers, up to each start of a runner.

mod managers;
mod node;
mod options;
mod programs;
mod tasks;
mod wrappers;

use std::path::{Path, PathBuf};

use crate::package::Package;
use crate::shell::syntax::{self, Command, Link, Step, Word};
use crate::shell::{self, Shell};
use crate::{Runner, TestCommand, TestCommands, guess};

const MOST_COMMANDS: usize = 100_000;
const DEEPEST: usize = 64;

type Outcome = Result<(), String>;

pub(crate) struct Follower {
    pub found: TestCommands,
    wanted: Option<Runner>,
    start: Shell,
    /// Scripts for `node` that show no sign of being tests. They count if a package has no other.
    plain_scripts: Vec<(TestCommand, String)>,
    /// Test tools that we cannot drive.
    other_tools: Vec<String>,
    /// The folder and the name of each script that is being followed.
    open_scripts: Vec<(PathBuf, String)>,
    /// How many starts of any runner were met, wanted or not.
    starts: usize,
    commands_seen: usize,
    depth: usize,
}

impl Follower {
    pub fn new(cwd: &Path, wanted: Option<Runner>) -> Follower {
        Follower {
            found: TestCommands::default(),
            wanted,
            start: Shell::new(cwd),
            plain_scripts: Vec::new(),
            other_tools: Vec::new(),
            open_scripts: Vec::new(),
            starts: 0,
            commands_seen: 0,
            depth: 0,
        }
    }

    /// Finds the tests of a package, by its `test` script or else by what it contains.
    pub fn test(&mut self, package: &Package) -> Outcome {
        self.test_by("test", package, &[], &self.start.clone())
    }

    fn test_by(&mut self, script: &str, package: &Package, arguments: &[String], shell: &Shell) -> Outcome {
        let (starts, tools, plain) = (self.starts, self.other_tools.len(), self.plain_scripts.len());
        self.script(package, script, arguments, shell)?;
        if self.starts > starts || self.other_tools.len() > tools {
            return Ok(());
        }
        for (command, line) in self.plain_scripts.split_off(plain) {
            self.found.passed_over.retain(|each| *each != line);
            self.add(command);
        }
        if self.starts > starts {
            return Ok(());
        }
        let mut runners = guess::configured_runners(package);
        if runners.is_empty() {
            package.workspaces()?.iter().try_for_each(|workspace| self.test_by(script, workspace, &[], shell))?;
        }
        if runners.is_empty() && self.starts == starts && self.wanted.is_none() {
            runners = guess::required_runners(package)?;
        }
        let shell = shell.for_script(package, script);
        runners.into_iter().for_each(|runner| self.add(shell.command(runner, Vec::new())));
        Ok(())
    }

    pub fn finish(mut self, package: &Package) -> Result<TestCommands, String> {
        match (self.found.commands.is_empty(), self.wanted, self.other_tools.first()) {
            (true, Some(runner), _) => self.add(self.start.for_script(package, "test").command(runner, Vec::new())),
            (true, None, Some(tool)) => {
                return Err(format!(
                    "the `test` script runs its tests with {tool}, which everytick cannot drive. \
                     If they also run with one of {}, name it with --runner.",
                    Runner::ALL.map(Runner::name).join(", ")
                ));
            }
            _ => {}
        }
        Ok(self.found)
    }

    fn add(&mut self, command: TestCommand) {
        // Which script leads to a command makes no difference to its tests.
        let essence = |command: &TestCommand| {
            let mut command = command.clone();
            command.environment.retain(|(name, _)| !name.starts_with("npm_lifecycle_") && name != "PATH");
            command
        };
        self.starts += 1;
        let is_same = |each: &TestCommand| each.folder == command.folder && essence(each) == essence(&command);
        if self.wanted.is_none_or(|wanted| wanted == command.runner) && !self.found.commands.iter().any(is_same) {
            self.found.commands.push(command);
        }
    }

    fn pass_over(&mut self, line: String) {
        if !self.found.passed_over.contains(&line) {
            self.found.passed_over.push(line);
        }
    }

    /// Follows a script of a package, if it has one of that name.
    fn script(&mut self, package: &Package, name: &str, arguments: &[String], shell: &Shell) -> Outcome {
        let key = (package.folder.clone(), name.to_owned());
        let Some(mut text) = package.script(name).filter(|_| !self.open_scripts.contains(&key)) else { return Ok(()) };
        let shell = shell.for_script(package, name);
        let hook = |start: &str| package.script(&format!("{start}{name}")).map(str::to_owned);
        hook("pre").into_iter().for_each(|line| self.pass_over(line));
        self.open_scripts.push(key);
        if text == "wireit" {
            text = self.wireit(package, name, &shell)?;
        }
        let shell = tasks::with_wireit_environment(package, name, shell);
        self.line(&format!("{text} {}", shell::join(arguments)), &shell)?;
        self.open_scripts.pop();
        hook("post").into_iter().for_each(|line| self.pass_over(line));
        Ok(())
    }

    fn line(&mut self, text: &str, shell: &Shell) -> Outcome {
        match syntax::parse(text) {
            Ok(steps) => self.steps(&steps, &mut shell.clone()),
            Err(_) if self.wanted.is_some() => {
                self.pass_over(text.trim().to_owned());
                Ok(())
            }
            Err(fault) => Err(format!(
                "cannot follow the script `{}` of {}: {fault}. Correct it, or name the test runner with --runner.",
                text.trim(),
                shell.get("npm_package_json").unwrap_or_default()
            )),
        }
    }

    fn steps(&mut self, steps: &[Step], shell: &mut Shell) -> Outcome {
        let (mut starts, mut pipeline) = (self.starts, Vec::new());
        for (link, command) in steps {
            match link {
                // What follows `runner ||` happens only once its tests have failed.
                Link::Or if self.starts > starts => continue,
                Link::Pipe => {}
                Link::Or | Link::Then => (starts, pipeline) = (self.starts, Vec::new()),
            }
            match command {
                Command::Simple(words) => {
                    self.simple_command(&with_piped_arguments(words, &pipeline), shell)?;
                    pipeline.push(source(words));
                }
                Command::Subshell(steps) => self.steps(steps, &mut shell.clone())?,
                Command::For { variable, values, body } => {
                    for value in self.fields(values, shell) {
                        shell.variables.insert(variable.clone(), value);
                        self.steps(body, shell)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn simple_command(&mut self, words: &[Word], shell: &mut Shell) -> Outcome {
        let is_export = words[0].text == "export";
        let (mut words, mut inner) = (&words[usize::from(is_export)..], shell.clone());
        let mut assigned = Vec::new();
        while let Some((name, text)) = words.first().and_then(|word| shell::assignment(&word.text)) {
            match inner.expand_value(&Word { text: text.to_owned(), ..words[0].clone() }) {
                Some(value) => {
                    inner.set(name, &value);
                    assigned.push((name.to_owned(), value));
                }
                None => self.pass_over(words[0].text.clone()),
            }
            words = &words[1..];
        }
        let fields = self.fields(words, shell);
        match fields.first().map(String::as_str) {
            _ if is_export => {
                shell.environment.extend(fields.iter().filter_map(|name| shell.variables.remove_entry(name)));
                shell.environment.extend(assigned);
            }
            None => {
                for (name, value) in assigned {
                    let is_exported = shell.get(&name).is_some();
                    if is_exported { &mut shell.environment } else { &mut shell.variables }.insert(name, value);
                }
            }
            Some("cd") => shell.change_folder(fields.get(1).map_or(".", String::as_str)),
            Some(_) => self.run(&fields, &inner)?,
        }
        Ok(())
    }

    fn fields(&mut self, words: &[Word], shell: &Shell) -> Vec<String> {
        let expand = |word: &Word| {
            shell.expand(word).unwrap_or_else(|| {
                self.pass_over(word.text.clone());
                Vec::new()
            })
        };
        words.iter().flat_map(expand).collect()
    }

    /// Follows a command whose words are expanded.
    fn run(&mut self, words: &[String], shell: &Shell) -> Outcome {
        self.commands_seen += 1;
        if self.commands_seen > MOST_COMMANDS || self.depth > DEEPEST {
            return Err(format!(
                "the `test` script leads to more than {MOST_COMMANDS} commands, or through more than {DEEPEST} \
                 other programs. Make it start the test runner more directly."
            ));
        }
        self.depth += 1;
        let outcome = if words.is_empty() { Ok(()) } else { self.program(words, shell) };
        self.depth -= 1;
        outcome
    }
}

fn source(words: &[Word]) -> String {
    words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
}

/// Turns `find test | xargs mocha` into `mocha $(find test)`.
fn with_piped_arguments(words: &[Word], pipeline: &[String]) -> Vec<Word> {
    let is_option = |word: &&Word| word.text.starts_with(|first: char| first == '-' || first.is_ascii_digit());
    if words[0].text != "xargs" || pipeline.is_empty() {
        return words.to_vec();
    }
    let script = format!("{} | tr '\\0' ' '", pipeline.join(" | "));
    let mut substitutions = vec![script.clone()];
    for (_, command) in syntax::parse(&script).unwrap_or_default() {
        if let Command::Simple(words) = command {
            substitutions.extend(words.into_iter().flat_map(|word| word.substitutions));
        }
    }
    let input = Word { text: format!("$({script})"), substitutions };
    words[1..].iter().skip_while(is_option).cloned().chain([input]).collect()
}
