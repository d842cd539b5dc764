//! Command lines of `node` and of programs that stand in for it.

use std::path::Path;

use super::options::{Options, flag, is_among};
use super::programs::{is_known, shown};
use super::wrappers::relative_files;
use super::{Follower, Outcome};
use crate::guess::{imported_runner, imports};
use crate::package::{Package, read_yaml, yaml_strings};
use crate::shell::Shell;
use crate::{Runner, TestCommand};

const WITH_VALUE: &str = "-r --require --import --loader --experimental-loader -C --conditions --env-file \
    --env-file-if-exists -e --eval -p --print --run --input-type --disable-warning --unhandled-rejections --title \
    --dns-result-order --watch-path --localstorage-file --experimental-config-file --experimental-default-type \
    --experimental-specifier-resolution --experimental-test-isolation --test-concurrency --test-name-pattern \
    --test-skip-pattern --test-reporter --test-reporter-destination --test-shard --test-timeout --test-isolation \
    --test-global-setup --test-rerun-failures --test-coverage-include --test-coverage-exclude --test-coverage-lines \
    --test-coverage-branches --test-coverage-functions --tsconfig -P --project";

/// They change how results are watched or shown, and not what the tests do.
const WITHOUT_EFFECT: &str = "--test --watch --watch-path --experimental-test-coverage --no-cache";

impl Follower {
    pub(super) fn node(&mut self, name: &str, arguments: &[String], shell: &Shell) -> Outcome {
        let options = Options::parse_until(arguments, WITH_VALUE, 1);
        if let Some(script) = options.value("--run") {
            return self.nearest_script(&script, &options.command(), shell);
        }
        let (mut shell, mut test_flags) = (shell.clone(), Vec::new());
        shell.node_flags.extend(hook_of(name).map(str::to_owned));
        for option @ (key, value) in &options.named {
            let value = value.as_deref().unwrap_or_default();
            match key.as_str() {
                "--tsconfig" => shell.set("TSX_TSCONFIG_PATH", value),
                "-P" | "--project" => shell.set("TS_NODE_PROJECT", value),
                "-T" | "--transpile-only" => shell.set("TS_NODE_TRANSPILE_ONLY", "true"),
                "--files" => shell.set("TS_NODE_FILES", "true"),
                "-r" => shell.node_flags.push(format!("--require={value}")),
                "-C" => shell.node_flags.push(format!("--conditions={value}")),
                _ if is_among(key, WITHOUT_EFFECT) => {}
                _ if key.starts_with("--test-") => test_flags.push(flag(option)),
                _ => shell.node_flags.push(flag(option)),
            }
        }
        let command = options.command();
        if options.has("--test") {
            // Node reads no option after the first file.
            test_flags.extend(Options::parse(&command, WITH_VALUE).command());
            self.add(shell.command(Runner::Node, test_flags));
            return Ok(());
        }
        match command.first().filter(|_| !options.has("-e --eval -p --print -c --check")) {
            Some(script) if script.contains("node_modules/") && is_known(script) => self.run(&command, &shell),
            Some(_) => self.node_script(&command, test_flags, &shell, shown(name, arguments)),
            None => self.pass_over_program(name, arguments),
        }
    }

    /// A script that `node` runs by itself may be a test, start a runner, or do something else, such as a build.
    fn node_script(&mut self, command: &[String], test_flags: Vec<String>, shell: &Shell, line: String) -> Outcome {
        let name = with_extension(&shell.folder, &command[0]).unwrap_or(command[0].clone());
        let (file, package) = (shell.folder.join(&name), Package::nearest(&shell.folder)?);
        let imports = imports(&file);
        let imports_any = |list: &str| imports.iter().any(|each| is_among(each.trim_start_matches("node:"), list));
        let with = |runner| match runner {
            Runner::Node => shell.command(runner, [&test_flags[..], std::slice::from_ref(&name)].concat()),
            Runner::Ava | Runner::Vitest => shell.command(runner, vec![name.clone()]),
            _ => TestCommand {
                launcher: Some(crate::walk::plain(&file)),
                ..shell.command(runner, command[1..].to_vec())
            },
        };
        match imported_runner(&file) {
            Some(Runner::Jest) => self.add(shell.command(Runner::Jest, command[1..].to_vec())),
            Some(runner) => self.add(with(runner)),
            None if !is_named_like_test(&name) => self.pass_over(line),
            None if let Some(library) = library_of_imported_files(&file) => self.add(with(library)),
            None if imports_any("assert assert/strict") => self.add(with(Runner::Node)),
            None => {
                let is_used = |runner: &Runner| package.as_ref().is_some_and(|each| each.depends_on(runner.name()));
                let library = [Runner::Tape, Runner::Tap, Runner::Uvu].into_iter().find(is_used);
                self.plain_scripts.push((with(library.unwrap_or(Runner::Node)), line.clone()));
                self.pass_over(line);
            }
        }
        Ok(())
    }

    /// `bnt`, of better-node-test, runs `node:test` on the files that are named like tests.
    pub(super) fn bnt(&mut self, _: &str, arguments: &[String], shell: &Shell) -> Outcome {
        let mut patterns = Options::parse(arguments, "-t --coverage --coverage-exclude").command();
        patterns.extend(patterns.is_empty().then(|| "**/*.{test,spec}.{js,ts}".to_owned()));
        self.add(shell.command(Runner::Node, relative_files(shell, patterns, &[])?));
        Ok(())
    }

    /// borp runs `node:test`, with defaults and a config of its own.
    pub(super) fn borp(&mut self, _: &str, arguments: &[String], shell: &Shell) -> Outcome {
        const WITH_VALUE: &str = "-p --pattern -c --concurrency -t --timeout -X --coverage-exclude -i --ignore \
            -r --reporter --lines --branches --functions --statements";
        let options = Options::parse(arguments, WITH_VALUE);
        let mut patterns = options.command();
        let mut files = shell.get("BORP_CONF_FILE").into_iter().chain([".borp.yaml", ".borp.yml"].map(str::to_owned));
        if let Some(file) = files.find(|file| shell.folder.join(file).is_file()) {
            patterns.extend(yaml_strings(&read_yaml(&shell.folder.join(file))?["files"]));
        }
        if patterns.is_empty() {
            patterns.push(options.value("-p --pattern").unwrap_or("**/*.test.{js,mjs,cjs,ts,mts,cts}".to_owned()));
        }
        let timeout = options.value("-t --timeout").unwrap_or("30000".to_owned());
        let mut own = Vec::from_iter((!options.has("--no-timeout")).then(|| format!("--test-timeout={timeout}")));
        own.extend(options.has("-o --only").then(|| "--test-only".to_owned()));
        own.extend(relative_files(shell, patterns, &options.values("-i --ignore"))?);
        let mut command = shell.command(Runner::Node, own);
        command.node_flags.extend(options.has("--expose-gc").then(|| "--expose-gc".to_owned()));
        self.add(command);
        Ok(())
    }
}

/// The file that `node` or `require` finds under a name.
fn with_extension(folder: &Path, name: &str) -> Option<String> {
    let names = ["", ".js", ".ts", "/index.js", "/index.ts"].map(|end| format!("{}{end}", name.trim_end_matches('/')));
    names.into_iter().find(|name| folder.join(name).is_file())
}

/// A script may do no more than load the files that declare its tests.
fn library_of_imported_files(file: &Path) -> Option<Runner> {
    let folder = file.parent()?;
    let names = imports(file).into_iter().filter(|specifier| specifier.starts_with('.'));
    let mut runners = names.filter_map(|name| imported_runner(&folder.join(with_extension(folder, &name)?)));
    runners.find(|runner| matches!(runner, Runner::Node | Runner::Tape | Runner::Tap | Runner::Uvu))
}

/// The flag with which `node` does what the program does.
fn hook_of(program: &str) -> Option<&'static str> {
    match program {
        "tsx" => Some("--import=tsx"),
        "ts-node" => Some("--require=ts-node/register"),
        "ts-node-esm" => Some("--loader=ts-node/esm"),
        "babel-node" => Some("--require=@babel/register"),
        "tsm" => Some("--loader=tsm"),
        _ => None,
    }
}

fn is_named_like_test(file: &str) -> bool {
    let is_in_package = Path::new(file).iter().any(|name| name == "node_modules");
    !is_in_package && file.split(['/', '.', '-', '_']).any(|part| is_among(part, "test tests spec specs"))
}
