//! `everytick explore`: its reports, its tokens and its exit codes.

use std::sync::atomic::AtomicBool;

use everytick_explore::Options;
use everytick_runtime::Heaps;
use everytick_subject::exploring::runner;
use everytick_subject::{Code, Request, Subject};
use expect_test::expect_file;
use serde_json::Value;

use crate::rig::{Folder, repository, run, run_example};

const RACE: &str = "setTimeout(() => console.log('timeout'));\nsetImmediate(() => console.log('immediate'));\n";
const MANY_ORDERS: &str = "for (const n of [1, 2, 3, 4, 5]) require('fs').stat('.', () => console.log(n));";

fn report(folder: &Folder, words: &[&str]) -> Value {
    folder.run(&[&["explore", "--report", "report.json"], words].concat());
    folder.json("report.json")
}

#[test]
fn timeout_against_immediate_has_two_outcomes_at_top_level() {
    let ran = run_example(&["explore", "timeout-or-immediate.js"]);
    assert!(ran.code == 0 && ran.stdout.contains("Complete: 2 outcomes"), "{ran:#?}");
    expect_file!["golden/explore-top-level.txt"].assert_eq(&ran.stdout);
}

#[test]
fn timeout_against_immediate_has_one_outcome_in_an_io_callback() {
    let ran = run_example(&["explore", "timeout-or-immediate-in-io.js"]);
    assert!(ran.code == 0 && ran.stdout.contains("Complete: 1 outcome"), "{ran:#?}");
    expect_file!["golden/explore-in-io.txt"].assert_eq(&ran.stdout);
}

#[test]
fn a_failing_race_is_reported_and_its_command_replays_it() {
    let ran = run_example(&["explore", "flaky.js"]);
    assert_eq!(ran.code, 1);
    expect_file!["golden/explore-failing.txt"].assert_eq(&ran.stdout);
    let command = ran.stdout.lines().find_map(|line| line.strip_prefix("  Replay: everytick ")).unwrap();
    let replayed = run_example(&command.split(' ').collect::<Vec<_>>());
    replayed.ends_with(1, &["the settings have not loaded"]);
    assert!(!replayed.stderr.contains("WARNING"));
    assert_eq!(run_example(&["explore", "--expect-one", "--require-complete", "flaky-fixed.js"]).code, 0);
}

#[test]
fn the_nearest_order_left_out_names_the_flag_that_finds_it() {
    let script = "setTimeout(() => console.log('a'), 91);\nsetTimeout(() => console.log('b'), 1);";
    let printed = run(&["explore", "-e", script]).stdout;
    assert!(printed.contains("a 90 ms pause") && printed.contains("Try --lag 100ms"), "{printed}");
    assert!(run(&["explore", "--lag", "100ms", "-e", script]).stdout.contains("Complete: 2 outcomes"));
}

#[test]
fn the_report_does_not_depend_on_jobs() {
    let folder = Folder::with(&[("app.js", MANY_ORDERS)]);
    let with = |jobs| report(&folder, &["--runs", "200", "--jobs", jobs, "app.js"]);
    assert_eq!(with("1"), with("2"));
}

#[test]
fn the_report_does_not_depend_on_restoring_heaps() {
    for example in ["flaky.js", "behind-a-long-task.html"] {
        let request = Request::new(Code::File(example.into()), repository().join("examples"));
        let clicks = Vec::from_iter(example.ends_with(".html").then(|| "#work".to_owned()));
        let subject = Subject::prepare(Request { clicks, ..request }).unwrap();
        let with = |heaps: fn() -> Heaps| {
            let (options, interrupt) = (Options { runs: 30, ..Options::default() }, AtomicBool::new(false));
            let found = everytick_explore::explore(&options, &|| runner(&subject, heaps()), &interrupt, &mut |_| {});
            assert!(found.outcomes.len() > 1);
            (found.coverage.runs, Vec::from_iter(found.outcomes.into_iter().map(|each| (each.outcome, each.token))))
        };
        assert_eq!(with(Heaps::restored), with(Heaps::always_new));
    }
}

#[test]
fn a_token_says_when_its_program_has_changed() {
    let folder = Folder::with(&[("app.js", "require('./race.js')"), ("race.js", RACE)]);
    let report = report(&folder, &["app.js"]);
    let replay = || folder.run(&["run", "--schedule", report["outcomes"][1]["schedule"].as_str().unwrap(), "app.js"]);
    assert_eq!((replay().stdout.as_str(), replay().stderr.as_str()), ("immediate\ntimeout\n", ""));
    folder.write("race.js", format!("\n{RACE}"));
    replay().ends_with(0, &["WARNING", "has changed"]);
}

#[test]
fn a_spent_budget_is_never_complete() {
    let ran = run(&["explore", "--runs", "5", "--require-complete", "-e", MANY_ORDERS]);
    assert!(ran.code == 3 && ran.stdout.contains("Partial:") && !ran.stdout.contains("Complete"), "{ran:#?}");
}

#[test]
fn flags_decide_what_fails() {
    let code = |flags: &[&str]| run(&[&["explore"], flags, &["-e", RACE]].concat()).code;
    assert_eq!(
        [code(&[]), code(&["--expect-one"]), code(&["--fail-on", "^time"]), code(&["--fail-on", "BUG"])],
        [0, 1, 1, 0]
    );
}

#[test]
fn a_run_that_is_cut_off_is_no_outcome() {
    let folder = Folder::with(&[("app.js", "setInterval(() => {}, 1000)")]);
    let report = report(&folder, &["--until", "3s", "--runs", "10", "app.js"]);
    assert_eq!((&report["outcomes"], &report["complete"]), (&serde_json::json!([]), &Value::Bool(false)));
    assert_eq!(report["cut_off"][0]["failed"], false);
}

#[test]
fn a_flag_of_ours_after_the_file_is_not_passed_over() {
    let folder = Folder::with(&[("app.js", "")]);
    folder.run(&["explore", "app.js", "--expect-one"]).ends_with(2, &["--expect-one comes after the file"]);
    folder.run(&["explore", "app.js", "--seed=1"]).ends_with(0, &["--seed comes after the file"]);
    folder.run(&["trace", "app.js", "--jsonl", "x"]).ends_with(0, &["--jsonl comes after the file"]);
    assert_eq!(folder.run(&["explore", "--", "app.js", "--expect-one"]).stderr, "");
}
