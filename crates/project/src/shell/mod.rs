//! The state of the shell that runs a script, and the expansion of its words.

pub(crate) mod syntax;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use crate::package::{Package, read_text};
use crate::{Runner, TestCommand};
use syntax::{Command, Word};

#[derive(Clone)]
pub(crate) struct Shell {
    pub folder: PathBuf,
    /// What is exported, on top of our own environment.
    pub environment: BTreeMap<String, String>,
    /// What is set, and not exported.
    pub variables: BTreeMap<String, String>,
    /// The flags of the `node` that runs the command.
    pub node_flags: Vec<String>,
}

impl Shell {
    pub fn new(folder: &Path) -> Shell {
        let environment = BTreeMap::from([("INIT_CWD".to_owned(), folder.display().to_string())]);
        Shell { folder: folder.to_owned(), environment, variables: BTreeMap::new(), node_flags: Vec::new() }
    }

    /// The shell in which npm runs the script `name` of a package.
    pub fn for_script(&self, package: &Package, name: &str) -> Shell {
        let mut shell = Shell { environment: self.environment.clone(), ..Shell::new(&package.folder) };
        let environment = &mut shell.environment;
        environment.retain(|name, _| !name.starts_with("npm_package_"));
        let mut set = |name: &str, value: &str| environment.insert(name.to_owned(), value.to_owned());
        set("npm_lifecycle_event", name);
        set("npm_lifecycle_script", package.script(name).unwrap_or_default());
        set("npm_package_json", &package.folder.join("package.json").to_string_lossy());
        for field in ["name", "version", "config", "engines"] {
            export_field(&format!("npm_package_{field}"), &package.json[field], environment);
        }
        let bins = package.folder.ancestors().map(|folder| folder.join("node_modules/.bin").display().to_string());
        let path = bins.chain(self.get("PATH")).collect::<Vec<_>>().join(":");
        environment.insert("PATH".to_owned(), path);
        shell
    }

    pub fn get(&self, name: &str) -> Option<String> {
        self.environment.get(name).cloned().or_else(|| std::env::var(name).ok())
    }

    pub fn set(&mut self, name: &str, value: &str) {
        self.environment.insert(name.to_owned(), value.to_owned());
    }

    pub fn change_folder(&mut self, folder: &str) {
        let folder = self.folder.join(folder);
        self.folder = folder.canonicalize().unwrap_or(folder);
    }

    pub fn command(&self, runner: Runner, arguments: Vec<String>) -> TestCommand {
        let mut shell = self.clone();
        shell.set("PWD", &self.folder.to_string_lossy());
        if let Some(paths) = self.node_path_of_shim(runner) {
            let inherited = self.get("NODE_PATH").filter(|paths| !paths.is_empty());
            shell.set("NODE_PATH", &[paths].into_iter().chain(inherited).collect::<Vec<_>>().join(":"));
        }
        let Shell { folder, environment, node_flags, .. } = shell;
        let environment = environment.into_iter().collect();
        TestCommand { runner, folder, arguments, node_flags, environment, launcher: None }
    }

    /// pnpm starts a command through a shell file, whose `NODE_PATH` lets it find packages that are not its own.
    fn node_path_of_shim(&self, runner: Runner) -> Option<String> {
        let mut shims = self.folder.ancestors().map(|folder| folder.join("node_modules/.bin").join(runner.name()));
        let shim = shims.find(|file| file.exists()).filter(|file| runner != Runner::Node && !file.is_symlink())?;
        Some(read_text(&shim).ok()??.split_once("export NODE_PATH=\"")?.1.split_once('"')?.0.to_owned())
    }

    /// The fields that a word stands for. `None` if `sh` refuses it, or if finding out might change something.
    pub fn expand(&self, word: &Word) -> Option<Vec<String>> {
        self.evaluate(word, "set -- ", "\"$@\"")
    }

    /// The value in `NAME=word`, which is neither split nor matched against files.
    pub fn expand_value(&self, word: &Word) -> Option<String> {
        Some(self.evaluate(word, "value=", "\"$value\"")?.concat())
    }

    fn evaluate(&self, word: &Word, statement: &str, fields: &str) -> Option<Vec<String>> {
        if !word.text.contains(['$', '`', '*', '?', '[', '{', '~', '#']) {
            return shlex::split(&word.text);
        }
        if !word.substitutions.iter().all(|script| only_reads(script)) {
            return None;
        }
        // Since version 9, npm has no `npm bin`.
        let bin = "npm() { echo node_modules/.bin; }; yarn() { npm; }; pnpm() { npm; }";
        let script = format!("{bin}; {statement}{}\nprintf '%s\\0' first {fields}", word.text);
        let mut sh = std::process::Command::new("/bin/sh");
        sh.args(["-c", &script]).current_dir(&self.folder).envs(&self.environment).envs(&self.variables);
        let output = sh.stdin(Stdio::null()).output().ok().filter(|output| output.status.success())?;
        Some(String::from_utf8_lossy(&output.stdout).split_terminator('\0').skip(1).map(str::to_owned).collect())
    }
}

fn export_field(name: &str, value: &serde_json::Value, environment: &mut BTreeMap<String, String>) {
    use serde_json::Value;
    let text = match value {
        Value::Object(fields) => {
            return fields.iter().for_each(|(key, value)| export_field(&format!("{name}_{key}"), value, environment));
        }
        Value::Null | Value::Array(_) => return,
        Value::Bool(false) => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    environment.insert(name.to_owned(), text);
}

/// Whether a substitution only lists files or prints text, as `$(find test -name '*.js')` does.
fn only_reads(script: &str) -> bool {
    const READERS: [&str; 17] = [
        "basename", "cat", "cut", "dirname", "echo", "find", "grep", "head", "ls", "nproc", "printf", "pwd",
        "realpath", "sort", "tr", "uniq", "which",
    ];
    let reads = |command: &Command| {
        let Command::Simple(words) = command else { return false };
        match words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>()[..] {
            ["git", "ls-files" | "rev-parse", ..] | ["npm" | "yarn" | "pnpm", "bin"] | ["xargs"] => true,
            [program, ref rest @ ..] => {
                READERS.contains(&program) && !rest.iter().any(|word| word.starts_with("-exec") || *word == "-delete")
            }
            [] => false,
        }
    };
    let writes = script.replace("2>/dev/null", "").replace("2> /dev/null", "").contains('>');
    !writes && syntax::parse(script).is_ok_and(|steps| steps.iter().all(|(_, command)| reads(command)))
}

/// The name and the value in `NAME=value`.
pub(crate) fn assignment(word: &str) -> Option<(&str, &str)> {
    let is_name = |name: &str| {
        name.starts_with(|first: char| !first.is_ascii_digit())
            && name.chars().all(|each| each.is_ascii_alphanumeric() || each == '_')
    };
    word.split_once('=').filter(|(name, _)| is_name(name))
}

/// A command line that the shell splits into `words` again.
pub(crate) fn join(words: &[String]) -> String {
    shlex::Quoter::new().allow_nul(true).join(words.iter().map(String::as_str)).unwrap_or_default()
}
