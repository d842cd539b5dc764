//! What makes tests flaky beside the order of callbacks. Each case in `variations` says at its top what it must get.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use everytick_explore::Regex;

use crate::rig::{Folder, Ran, command_in, repository};

fn header(case: &Path) -> BTreeMap<String, String> {
    let text = fs::read_to_string(if case.is_dir() { case.join("expect.txt") } else { case.into() }).unwrap();
    let lines = text.lines().map(|line| line.trim_start_matches(['/', '<', '!', '-', ' ']).trim_end_matches(" -->"));
    lines.filter_map(|line| line.split_once(": ")).map(|(key, value)| (key.to_owned(), value.to_owned())).collect()
}

fn check(cases: &Path, name: &str) {
    let (case, wants) = (cases.join(name), header(&cases.join(name)));
    let (folder, file) =
        if case.is_dir() { (Folder::copy_of(&case), None) } else { (Folder::copy_of(cases), Some(name)) };
    let flags = wants.get("flags").into_iter().flat_map(|flags| flags.split(' '));
    let words: Vec<&str> =
        ["test", "--jobs", "1", "--report", "report.json"].into_iter().chain(flags).chain(file).collect();
    let ran = Ran::of(command_in(folder.path(), &words).envs(wants.get("env").and_then(|pair| pair.split_once('='))));
    let is_flaky = wants["expect"] == "flaky";
    assert_eq!((ran.code, ran.stdout.contains("FLAKY")), (is_flaky.into(), is_flaky), "{name}: {ran:#?}");
    if name == "blames-the-callers.js" {
        assert!(Regex::new(r"Swap:.*callers.js:7\b.*callers.js:8\b").unwrap().is_match(&ran.stdout), "{ran:#?}");
    }
    for command in
        ran.stdout.lines().filter_map(|line| line.strip_prefix("  Replay: ").or(line.strip_prefix("  Trace:  ")))
    {
        let again = folder.run_line(command);
        assert!(
            (again.code == 1 || again.stdout.contains("BUG")) && !again.stderr.contains("WARNING"),
            "{command}: {again:#?}"
        );
    }
}

#[test]
fn each_flake_is_found_and_replays_and_no_twin_is_accused() {
    let cases = repository().join("crates/everytick/tests/cli/variations");
    let names = fs::read_dir(&cases).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(|name| !name.ends_with(".json")).for_each(|name| check(&cases, &name));
}

#[test]
fn a_kind_can_be_left_out_and_the_summary_says_which_are_in() {
    let folder = Folder::copy_of(&repository().join("crates/everytick/tests/cli/variations"));
    let with = |kinds| folder.run(&["test", "--vary", kinds, "--fail-on", "BUG", "two-clock-reads-equal.js"]);
    let ran = with("seeds,files");
    assert!(ran.code == 0 && ran.stdout.contains("; also varied: files, seeds)"), "{ran:#?}");
    assert_eq!((with("none").code, with("clock").code), (0, 1));
    with("weather").ends_with(2, &["use none, or some of clock, files"]);
}

#[test]
fn a_second_ends_in_a_test_only_as_the_time_since_its_loading_allows() {
    let test = "const start = Date.now();
        require('node:test')('is prompt', () => require('assert').ok(Date.now() - start < 9 && Date.now() - start < 9));";
    assert_eq!(Folder::with(&[("a.test.js", test)]).run(&["test"]).code, 0);
}

#[test]
fn a_port_is_shared_only_if_it_is_named_and_the_files_run_side_by_side() {
    let test = |port| {
        format!(
            "require('node:test')('listens', (_, done) => {{ const s = require('net').createServer().listen({port}, () => s.close(done)); }});"
        )
    };
    for (port, flag, code) in
        [("4321", "", 1), ("4321", "--test-concurrency=1", 0), ("4000 + process.pid % 999", "", 0)]
    {
        let package = format!(r#"{{ "scripts": {{ "test": "node --test {flag}" }} }}"#);
        let ran = Folder::with(&[("a.test.js", &test(port)), ("b.test.js", &test(port)), ("package.json", &package)])
            .run(&["test"]);
        assert_eq!(ran.code, code, "{port} {flag}: {ran:#?}");
    }
}

#[test]
fn many_small_delays_reach_a_watchdog_only_within_the_total() {
    let test = |ms| {
        format!(
            "require('node:test')('is quick', async () => {{
                const watchdog = setTimeout(() => {{ throw Error('hung'); }}, {ms});
                for (let count = 0; count < 30; count++) await require('fs/promises').stat('.');
                clearTimeout(watchdog);
            }});"
        )
    };
    let run = |ms, flags: &[&str]| Folder::with(&[("a.test.js", &test(ms))]).run(&[&["test"], flags].concat());
    assert!(run(1000, &[]).stdout.contains("passes (Complete, 1 run)"));
    assert!(run(100, &[]).stdout.contains("FLAKY (under load, with 100 ms of delay)"), "{:#?}", run(100, &[]));
    assert_eq!(run(1000, &["--total-delay", "2s"]).code, 1);
}
