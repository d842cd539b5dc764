//! What each program that a script may start means for its tests.

use super::options::is_among;
use super::{Follower, Outcome};
use crate::Runner;
use crate::shell::Shell;

/// Follows a program, given its name and its arguments.
type Follow = fn(&mut Follower, &str, &[String], &Shell) -> Outcome;

const PROGRAMS: &[(&str, Follow)] = &[
    ("jest jest-cli vitest mocha _mocha ava tape tap uvu", Follower::runner),
    ("node nodejs tsx ts-node ts-node-esm babel-node tsm", Follower::node),
    ("borp", Follower::borp),
    ("bnt", Follower::bnt),
    ("ts-mocha", Follower::ts_mocha),
    ("npm", Follower::npm),
    ("pnpm", Follower::pnpm),
    ("yarn", Follower::yarn),
    ("bun", Follower::bun),
    ("turbo lerna", Follower::turbo_or_lerna),
    ("nx", Follower::nx),
    ("run-s run-p npm-run-all npm-run-all2", Follower::npm_run_all),
    ("concurrently conc", Follower::concurrently),
    ("env cross-env cross-env-shell", Follower::env),
    ("dotenv dotenvx env-cmd", Follower::dotenv),
    ("nyc", Follower::nyc),
    ("c8 istanbul npx pnpx bunx corepack exec time timeout nice xvfb-run", Follower::wrapper),
    ("sh bash", Follower::sh),
    ("glob", Follower::glob),
];

/// Tools that run tests in a browser, or that set up a runner in a way of their own.
const OTHER_TOOLS: &str = "karma playwright cypress wtr web-test-runner testcafe wdio nightwatch testem zuul airtap \
    mochify playwright-test electron-mocha jasmine jasmine-node qunit lab nodeunit vows tad brittle cucumber-js \
    mochapack rstest mocha-webpack babel-tape-runner";

/// The same, where the first argument is `test`.
const OTHER_TOOLKITS: &str = "react-scripts craco react-app-rewired rescripts vue-cli-service ng ember tsdx dts \
    kcd-scripts stencil aegir hardhat egg-bin vp deno bun";

/// Commands of the shell that nobody would miss.
const TRIVIAL: &str = "cat tee echo printf true false : exit set test [ [[ wait sleep";

/// The name of the program that a path stands for, as `jest` for `node_modules/jest/bin/jest.js` or `jest@29`.
pub(super) fn program_name(word: &str) -> &str {
    let name = match word.rsplit_once("node_modules/") {
        Some((_, inside)) => inside.trim_start_matches(".bin/").split('/').next(),
        None => word.rsplit('/').next().filter(|_| word.starts_with('/')),
    };
    name.unwrap_or(word).split('@').next().unwrap_or_default()
}

pub(super) fn is_script(word: &str) -> bool {
    [".js", ".cjs", ".mjs"].iter().any(|end| word.ends_with(end))
}

pub(super) fn is_known(word: &str) -> bool {
    let lists = PROGRAMS.iter().map(|(names, _)| *names).chain([OTHER_TOOLS, OTHER_TOOLKITS]);
    lists.into_iter().any(|names| is_among(program_name(word), names))
}

impl Follower {
    pub(super) fn program(&mut self, words: &[String], shell: &Shell) -> Outcome {
        let (name, arguments) = (program_name(&words[0]), &words[1..]);
        let is_test = arguments.first().is_some_and(|first| first.starts_with("test"));
        if is_among(name, OTHER_TOOLS) && arguments.first().is_none_or(|first| first != "install") {
            self.other_tools.push(format!("`{name}`"));
        } else if is_among(name, OTHER_TOOLKITS) && is_test {
            self.other_tools.push(format!("`{name} {}`", arguments[0]));
        } else if let Some((_, follow)) = PROGRAMS.iter().find(|(names, _)| is_among(name, names)) {
            return follow(self, name, arguments, shell);
        } else if is_script(name) {
            return self.node("node", words, shell);
        }
        if is_among(name, TRIVIAL) { Ok(()) } else { self.pass_over_program(&words[0], arguments) }
    }

    pub(super) fn pass_over_program(&mut self, name: &str, arguments: &[String]) -> Outcome {
        self.pass_over(shown(name, arguments));
        Ok(())
    }

    fn runner(&mut self, name: &str, arguments: &[String], shell: &Shell) -> Outcome {
        let runner: Runner = name.trim_start_matches('_').trim_end_matches("-cli").parse()?;
        let without_tests = match runner {
            Runner::Vitest => "bench typecheck list --typecheck.only",
            Runner::Jest => "--clearCache --listTests --showConfig",
            Runner::Tap => "report build plugin",
            Runner::Ava => "reset-cache",
            _ => "",
        };
        if arguments.first().is_some_and(|first| is_among(first, without_tests) || first == "--version") {
            return self.pass_over_program(name, arguments);
        }
        // Mocha reads what follows `--` as options too.
        let own = arguments.iter().filter(|word| runner != Runner::Mocha || *word != "--");
        self.add(shell.command(runner, own.cloned().collect()));
        Ok(())
    }

    fn ts_mocha(&mut self, _: &str, arguments: &[String], shell: &Shell) -> Outcome {
        let (mut shell, mut words) = (shell.clone(), arguments.iter().cloned());
        let mut own = vec!["--require".to_owned(), "ts-node/register".to_owned()];
        shell.set("TS_NODE_TRANSPILE_ONLY", "true");
        while let Some(word) = words.next() {
            match word.as_str() {
                "-p" | "--project" => shell.set("TS_NODE_PROJECT", &words.next().unwrap_or_default()),
                "--type-check" => shell.set("TS_NODE_TRANSPILE_ONLY", "false"),
                "--paths" => own.extend(["--require".to_owned(), "tsconfig-paths/register".to_owned()]),
                _ => own.push(word),
            }
        }
        self.add(shell.command(Runner::Mocha, own));
        Ok(())
    }
}

/// A command for people to read. A pattern may have given it hundreds of arguments.
pub(super) fn shown(name: &str, arguments: &[String]) -> String {
    const MOST: usize = 6;
    let words = arguments.iter().take(MOST).map(String::as_str).chain((arguments.len() > MOST).then_some("…"));
    [name].into_iter().chain(words).collect::<Vec<_>>().join(" ")
}
