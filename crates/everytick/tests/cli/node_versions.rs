//! Which version of Node a run behaves as.

use crate::rig::{Folder, Ran, command_in, run};

/// Only in Node 26 does one job of the pool read the file, so that a second `stat` is sure to end after it.
const READ: &str = "const fs = require('fs'), order = [];
require('node:test')('reads first', async () => {
  const read = fs.promises.readFile(__filename).then(() => order.push('read'));
  await fs.promises.stat('.');
  await fs.promises.stat('.');
  require('assert').equal(order.length, 1, process.version);
  await read;
});";

fn test_with(folder: &Folder, installed: &str, words: &[&str]) -> Ran {
    let words = [&["test", "--runs", "1"], words].concat();
    Ran::of(command_in(folder.path(), &words).env("NODE_VERSION_SHOWN", installed))
}

#[track_caller]
fn says(ran: Ran, code: i32, part: &str) {
    assert!(ran.code == code && ran.stdout.contains(part), "{ran:#?}");
}

#[test]
fn the_flag_sets_the_version() {
    run(&["--node", "24", "-e", "console.log(process.version)"]).prints("v24.16.0\n");
    run(&["--node", "20", "-e", ""]).ends_with(2, &["Node 22, 24 or 26"]);
}

#[test]
fn tests_take_the_nearest_to_the_installed_node() {
    let folder = Folder::with(&[("a.test.js", READ)]);
    says(test_with(&folder, "v26.1.0", &[]), 0, "1 passed");
    says(test_with(&folder, "v24.3.0", &[]), 1, "v24.16.0");
    says(test_with(&folder, "v20.20.2", &[]), 1, "v22.22.3");
    says(test_with(&folder, "v20.20.2", &["--node", "26"]), 0, "1 passed");
    test_with(&folder, "v20.20.2", &[]).ends_with(1, &["`node` is version 20, so the tests run as in Node 22"]);
    folder.write("package.json", r#"{ "everytick": { "node": 24 } }"#);
    says(test_with(&folder, "v26.1.0", &[]), 1, "v24.16.0");
}

#[test]
fn a_token_holds_the_version() {
    let folder = Folder::with(&[("a.test.js", READ)]);
    test_with(&folder, "v22.22.0", &["--report", "report.json"]).ends_with(1, &[]);
    let line = folder.json("report.json")["tests"][0]["failure"]["replay"].as_str().unwrap().to_owned();
    folder.run_line(&line).ends_with(1, &["v22.22.3"]);
}

#[test]
fn a_node_that_strips_no_types_leaves_them_to_the_compiler() {
    let test = "require('node:test')('t', () => require('assert').equal(process.features.typescript, false));";
    let folder = Folder::with(&[("a.test.js", test)]);
    says(test_with(&folder, "v20.20.2", &[]), 0, "1 passed");
    says(test_with(&folder, "v22.18.0", &[]), 1, "1 failed");
}
