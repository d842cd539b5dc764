//! The cache of verdicts, `--changed` and `--watch`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::rig::{Folder, Ran, command_in};
use crate::test::{test, text};

/// Each of its conditions is one way for a verdict to go stale.
const PICKY: &str = "const assert = require('assert'), fs = require('fs');
it('holds', async () => {
  await Promise.all([fs.promises.stat('.'), fs.promises.stat('.')]);
  assert.equal(require('../src/value'), 1);
  assert.equal(fs.readFileSync('fixture.txt', 'utf8'), 'one');
  assert.ok(!fs.existsSync('absent.txt') && fs.readdirSync('plugins').length === 1 && fs.statSync('sized').size === 1);
  assert.ok(!process.env.BROKEN && !globalThis.isBroken && process.version.startsWith('v26'));
  assert.equal(new Date().getHours(), 0);
  await new Promise((done) => setTimeout(done, 50));
});";

fn picky_project() -> Folder {
    Folder::with(&[
        ("package.json", r#"{"scripts": {"test": "mocha"}}"#),
        ("test/a.js", PICKY),
        ("src/value/index.js", "module.exports = 1;"),
        ("fixture.txt", "one"),
        ("sized", "x"),
        ("plugins/first", ""),
        ("break.js", "globalThis.isBroken = true;"),
    ])
}

#[test]
fn a_verdict_is_kept_while_the_contents_are_the_same_and_only_by_the_same_build() {
    let folder = picky_project();
    let first = test(&folder, &[]);
    folder.write("fixture.txt", "one");
    folder.write("unread.txt", "");
    // A kept verdict has the time that its search took.
    assert_eq!((first.0, &test(&folder, &[]).1), (0, &first.1));
    assert_ne!(test(&folder, &["--no-cache"]).1, first.1);

    let copy = folder.path().join("../everytick");
    assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_everytick")).arg(&copy).status().unwrap().success());
    let usual = command_in(folder.path(), &["test", "--report", "report.json"]);
    let variables = usual.get_envs().filter_map(|(name, value)| Some((name, value?)));
    Ran::of(Command::new(copy).args(usual.get_args()).envs(variables).current_dir(folder.path()));
    assert_ne!(folder.json("report.json")["tests"][0]["seconds"], first.1[0]["seconds"]);
}

#[test]
fn no_change_to_a_file_leaves_a_stale_verdict() {
    let folder = picky_project();
    for (name, contents) in [
        ("src/value/index.js", "module.exports = 2;"),
        ("fixture.txt", "two"),
        ("sized", "xx"),
        ("absent.txt", ""),
        ("plugins/second", ""),
        ("src/value.js", "module.exports = 2;"),
        (".mocharc.json", r#"{"require": "./break.js"}"#),
        ("test/b.js", "globalThis.isBroken = true;"),
    ] {
        assert_eq!(test(&folder, &["--runs", "4"]).0, 0, "before {name}");
        let before = std::fs::read(folder.path().join(name));
        folder.write(name, contents);
        assert_eq!(test(&folder, &["--runs", "4"]).0, 1, "{name}");
        before.map_or_else(|_| std::fs::remove_file(folder.path().join(name)).unwrap(), |old| folder.write(name, old));
    }
}

#[test]
fn no_flag_variable_time_zone_or_version_of_node_leaves_a_stale_verdict() {
    let folder = picky_project();
    folder.write("../node-version", "v26.10.0");
    folder.write(
        "../bin/node",
        "#!/bin/sh\n[ \"$1\" = --version ] && exec cat ../node-version\nPATH=${PATH#*:} exec node \"$@\"",
    );
    assert!(Command::new("chmod").arg("+x").arg(folder.path().join("../bin/node")).status().unwrap().success());
    let path = format!("{}/../bin:{}", folder.path().display(), std::env::var("PATH").unwrap());
    let run = |flags: &[&str], variables: &[(&str, &str)]| {
        let mut command = command_in(folder.path(), &[&["test", "--runs", "4"], flags].concat());
        Ran::of(command.env("PATH", &path).envs(variables.iter().copied())).code
    };
    assert_eq!(run(&[], &[]), 0);
    assert_eq!(run(&["--timeout", "10ms"], &[]), 1);
    assert_eq!(run(&["--time-zone", "Asia/Tokyo"], &[]), 1);
    assert_eq!(run(&[], &[("TZ", "Asia/Tokyo")]), 1);
    assert_eq!(run(&[], &[("BROKEN", "1")]), 1);
    folder.write("../node-version", "v24.1.0");
    assert_eq!(run(&[], &[]), 1);
}

#[test]
fn a_damaged_cache_counts_as_empty() {
    let folder = picky_project();
    let run = || Ran::of(command_in(folder.path(), &["test", "--runs", "4"]).env("EVERYTICK_CACHE", "../cache")).code;
    assert_eq!(run(), 0);
    let entries = |path| std::fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path());
    let files = Vec::from_iter(entries(folder.path().join("../cache")).flat_map(entries));
    assert_eq!(files.len(), 1);
    std::fs::write(&files[0], r#"{"inputs": [], "gro"#).unwrap();
    assert_eq!(run(), 0);
}

fn git(folder: &Folder, line: &str) {
    let mut command = Command::new("git");
    command.args(["-c", "user.name=test", "-c", "user.email=test@localhost"]).args(line.split(' '));
    assert_eq!(Ran::of(command.current_dir(folder.path())).code, 0, "{line}");
}

fn repository(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    folder.write(".gitignore", "report.json\ndist");
    ["init -q", "add -A", "commit -qm first"].iter().for_each(|line| git(&folder, line));
    folder
}

/// The names of the tests that `--changed` takes after this change, which is then undone.
fn concerned(folder: &Folder, name: &str, addition: &str, flags: &[&str]) -> String {
    folder.write(name, std::fs::read_to_string(folder.path().join(name)).unwrap_or_default() + addition);
    let tests = test(folder, &[flags, &["--changed"]].concat()).1;
    ["checkout -q .", "clean -qf"].iter().for_each(|line| git(folder, line));
    Vec::from_iter(tests.iter().map(|test: &Value| text(&test["name"]))).join(" ")
}

#[test]
fn changed_takes_the_files_that_read_what_has_changed() {
    let folder = repository(&[
        ("a.test.js", "require('node:test')('a', () => require('./lib'));"),
        ("b.test.js", "require('node:test')('b', () => require('fs').existsSync('new.txt'));"),
        ("lib.js", ""),
    ]);
    for flags in [&["--no-cache"][..], &[]] {
        assert_eq!(concerned(&folder, "lib.js", "//", flags), "a");
        assert_eq!(concerned(&folder, "b.test.js", "//", flags), "b");
        assert_eq!(concerned(&folder, "new.txt", "", flags), "b");
        assert_eq!(concerned(&folder, "README.md", "", flags), "");
    }
    folder.write("lib.js", "require('./dist/built');");
    folder.write("dist/built.js", "");
    git(&folder, "commit -qam second");
    assert_eq!(concerned(&folder, "source.ts", "", &[]), "a");
    assert_eq!(test(&folder, &["--changed", "HEAD~1"]).1.len(), 1);
    folder.run(&["test", "--changed", "nowhere"]).ends_with(2, &["cannot tell what has changed since `nowhere`"]);
}

#[test]
fn under_mocha_a_changed_test_file_concerns_the_others_only_if_they_share_something() {
    let folder = repository(&[
        ("package.json", r#"{"scripts": {"test": "mocha"}}"#),
        ("test/a.js", "require('../other/a'); it('a', () => require('../lib'));"),
        ("other/a.js", ""),
        ("test/b.js", "it('b', () => {});"),
        ("test/c.js", "require('./b'); it('c', () => {});"),
        ("lib.js", ""),
    ]);
    for flags in [&["--no-cache"][..], &[]] {
        assert_eq!(concerned(&folder, "test/a.js", "//", flags), "a");
        assert_eq!(concerned(&folder, "test/a.js", "beforeEach(() => {});", flags), "a b c");
        assert_eq!(concerned(&folder, "test/b.js", "//", flags), "a b c");
        assert_eq!(concerned(&folder, "lib.js", "//", flags), "a b c");
        assert_eq!(concerned(&folder, ".mocharc.json", "{}", flags), "a b c");
    }
}

#[test]
fn watch_searches_what_a_change_concerns() {
    let folder = Folder::with(&[
        ("a.test.js", "require('node:test')('a', () => require('./lib'));"),
        ("b.test.js", "require('node:test')('b', () => {});"),
        ("lib.js", ""),
    ]);
    let mut command = command_in(folder.path(), &["test", "--watch", "--report", "report.json"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut summaries = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap)
        .filter(|line| line.contains(" passed ("));
    assert_eq!(summaries.next().unwrap(), "2 tests: 2 passed (2 Complete, 0 Partial).");
    folder.write("lib.js", "throw new Error('broken');");
    assert_eq!(summaries.next().unwrap(), "1 test: 0 passed (0 Complete, 0 Partial), 1 failed.");
    child.kill().and_then(|()| child.wait()).unwrap();
}
