//! `--shard` and `everytick merge`.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::rig::Folder;
use crate::test::FLAKY;

const PROGRAM: &str = "const seen = [];
for (const n of [1, 2, 3, 4, 5]) require('fs').stat('.', () => seen.push(n));
process.on('exit', () => console.log(seen.join('') === '43215' ? 'BUG' : seen.join('')));";
const REPORTS: [&str; 4] = ["0.json", "1.json", "2.json", "3.json"];

fn run_shards(folder: &Folder, verb: &str, words: &[&str]) {
    for (index, report) in REPORTS.iter().enumerate() {
        let ran = folder.run(&[&[verb, "--shard", &format!("{index}/4"), "--report", report], words].concat());
        assert_eq!(ran.code, 0, "{ran:#?}");
    }
}

fn outcomes(report: &Value) -> BTreeSet<String> {
    report["outcomes"].as_array().unwrap().iter().map(|each| format!("{} {}", each["stdout"], each["failed"])).collect()
}

#[test]
fn shards_merge_to_one_complete_search_and_share_only_its_start() {
    let folder = Folder::with(&[("app.js", PROGRAM)]);
    let whole = folder.run(&["explore", "--fail-on", "BUG", "--report", "whole.json", "app.js"]);
    run_shards(&folder, "explore", &["--fail-on", "BUG", "app.js"]);
    let merged = folder.run(&[&["merge", "--require-complete", "--report", "merged.json"], &REPORTS[..]].concat());
    for ran in [&whole, &merged] {
        assert!(ran.code == 1 && ran.stdout.contains("Complete: 96 outcomes, 1 failing"), "{ran:#?}");
    }
    assert_eq!(outcomes(&folder.json("merged.json")), outcomes(&folder.json("whole.json")));
    for shard in REPORTS.map(|name| folder.json(name)) {
        let (common, own) = (shard["shard"]["split"]["common_runs"].as_u64().unwrap(), shard["runs"].as_u64().unwrap());
        assert!(common * 3 < own && shard["complete"] == false, "{common} of {own}");
    }
    let replay = merged.stdout.lines().find_map(|line| line.strip_prefix("  Replay: ")).unwrap();
    folder.run_line(replay).prints("BUG\n");
}

#[test]
fn shards_that_run_out_of_budget_merge_to_a_partial_search() {
    let folder = Folder::with(&[("app.js", PROGRAM)]);
    run_shards(&folder, "explore", &["--runs", "40", "app.js"]);
    let merged = folder.run(&[&["merge", "--require-complete"], &REPORTS[..]].concat());
    assert!(merged.code == 3 && merged.stdout.contains("Partial: "), "{merged:#?}");
}

#[test]
fn merge_names_what_is_missing_repeated_or_mismatched() {
    let folder = Folder::with(&[("app.js", PROGRAM)]);
    run_shards(&folder, "explore", &["--runs", "20", "app.js"]);
    let merge_with = |last| folder.run(&["merge", "0.json", "1.json", "2.json", last]);
    let with_other = |words: &[&str]| {
        folder.run(&[&["explore", "--runs", "20", "--report", "other.json"], words, &["app.js"]].concat());
        merge_with("other.json")
    };
    folder.run(&["merge", "0.json", "2.json"]).ends_with(2, &["shards 1/4, 3/4 are missing"]);
    with_other(&["--shard", "2/4"]).ends_with(2, &["2.json and other.json are both shard 2/4"]);
    with_other(&["--shard", "3/5"]).ends_with(2, &["other.json is shard 3/5"]);
    with_other(&["--shard", "3/4", "--lag", "5ms"]).ends_with(2, &["other.json and 0.json differ in the bounds"]);
    with_other(&["--shard", "3/4", "--seed", "1"]).ends_with(2, &["differ in the --seed"]);
    with_other(&[]).ends_with(2, &["other.json is not the report of a shard"]);
    folder.write("app.js", format!("{PROGRAM}\n"));
    with_other(&["--shard", "3/4"]).ends_with(2, &["differ in the hash of the program's files"]);
    folder.write("cut.json", &folder.read("3.json")[..200]);
    merge_with("cut.json").ends_with(2, &["cut.json is cut short"]);
    folder.write("newer.json", folder.read("3.json").replace("\"format\": 1", "\"format\": 2"));
    merge_with("newer.json").ends_with(2, &["newer.json has format 2", "Upgrade"]);
    folder.run(&["explore", "--shard", "4/4", "--report", "x.json", "app.js"]).ends_with(2, &["from 0 to N-1"]);
}

#[test]
fn shards_of_a_suite_merge_to_its_verdicts() {
    let code = "for (const ms of [1, 100, 2, 200, 300]) it(`waits ${ms}`, (done) => {
      let isRead; require('fs').stat('.', () => (isRead = true)); setTimeout(() => done(isRead ? null : 'early'), ms) });";
    let folder = Folder::with(&[("a.test.js", code)]);
    run_shards(&folder, "test", &[]);
    let merged = folder.run(&[&["merge", "--reporter", "tap"], &REPORTS[..]].concat());
    assert_eq!(merged.stdout, folder.run(&["test", "--reporter", "tap"]).stdout);
    assert!(
        merged.code == 1 && merged.stdout.contains("5 tests: 3 passed (3 Complete, 0 Partial), 2 flaky."),
        "{merged:#?}"
    );
    folder.run(&["merge", "0.json", "1.json", "2.json"]).ends_with(2, &["shard 3/4 is missing"]);
}

#[test]
fn shards_of_a_suite_are_told_apart_by_what_their_tests_load_and_merge_as_the_project_says() {
    let package = r#"{"everytick": {"reporter": "junit", "output": "junit.xml", "schedules": "saved.json"}}"#;
    let code = format!("{FLAKY} it('loads', () => void require('./lib'));");
    let folder = Folder::with(&[("a.test.js", &code), ("lib.js", "1"), ("package.json", package)]);
    run_shards(&folder, "test", &[]);
    let merge = || folder.run(&[&["merge"], &REPORTS[..]].concat());
    assert_eq!(merge().code, 1);
    assert!(folder.read("junit.xml").contains("<failure") && folder.read("saved.json").contains("races"));
    folder.write("lib.js", "2");
    folder.run(&["test", "--shard", "0/4", "--report", "0.json"]);
    merge().ends_with(2, &["differ in the hash of the tests and of what they read"]);
}
