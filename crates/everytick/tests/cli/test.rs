//! `everytick test`.

use serde_json::Value;

use crate::rig::{Folder, Ran, command_in, repository};

pub const FLAKY: &str = "it('races', (done) => {
  let isRead = false;
  require('fs').stat('.', () => (isRead = true));
  setTimeout(() => done(isRead ? undefined : new Error('not read')), 5);
});";

/// The exit code, and the report's tests.
pub fn test(folder: &Folder, words: &[&str]) -> (i32, Vec<Value>) {
    let ran = folder.run(&[&["test", "--report", "report.json"], words].concat());
    assert!(folder.path().join("report.json").exists(), "{ran:#?}");
    (ran.code, folder.json("report.json")["tests"].as_array().unwrap().clone())
}

#[track_caller]
pub fn assert_verdicts(name: &str, code: &str, expected: &[(&str, &str)]) -> Vec<Value> {
    let (_, tests) = test(&Folder::with(&[(name, code)]), &["--runs", "100"]);
    let verdicts: Vec<_> = tests.iter().map(|test| (text(&test["name"]), text(&test["verdict"]))).collect();
    assert_eq!(verdicts, expected, "{tests:#?}");
    tests
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
fn the_example_project_has_two_flaky_tests_that_replay_and_that_its_patch_mends() {
    let folder = Folder::copy_of(&repository().join("examples/flaky-project"));
    let (code, tests) = test(&folder, &["--runs", "60"]);
    let troubled: Vec<_> = tests.iter().filter(|test| test["verdict"] != "passed").collect();
    let names: Vec<_> = troubled.iter().map(|test| (text(&test["name"]), text(&test["verdict"]))).collect();
    let expected =
        [("prices > are listed in the order of the basket", "flaky"), ("settings > come from the file", "flaky")];
    assert_eq!((code, tests.len(), names), (1, 6, expected.to_vec()));
    let sites = [0, 1].map(|party| text(&troubled[1]["failure"]["swap"][party]["site"]));
    assert_eq!(sites, ["test/settings.test.js:18", "src/settings.js:12"]);
    for (test, verb) in troubled.iter().flat_map(|test| [(test, "replay"), (test, "trace")]) {
        let ran = folder.run_line(text(&test["failure"][verb]));
        ran.ends_with(1, &[text(&test["message"]).split("\n    at ").next().unwrap()]);
        assert!(!ran.stderr.contains("WARNING"), "{ran:#?}");
    }
    let mut patch = std::process::Command::new("git");
    assert!(patch.args(["apply", "fixes.patch"]).current_dir(folder.path()).status().unwrap().success());
    assert_eq!(test(&folder, &["--runs", "60"]).0, 0);
}

#[test]
fn files_are_found_as_node_finds_them() {
    let names = [
        ".hidden/a.test.js",
        "a.test.js",
        "b-test.mjs",
        "c_test.cjs",
        "latest.js",
        "node_modules/x/test.js",
        "page.test.html",
        "src/test-d.ts",
        "src/test.js",
        "test/any.js",
        "test/fixture.html",
        "test/types.d.ts",
    ];
    let folder = Folder::with(&names.map(|name| (name, "")));
    let files = |words| test(&folder, words).1.iter().map(|test| text(&test["file"]).to_owned()).collect::<Vec<_>>();
    assert_eq!(files(&[]), [1, 2, 3, 6, 7, 8, 9].map(|index| names[index]));
    assert_eq!(files(&["src", "latest.js", "*.cjs"]), [3, 4, 7, 8].map(|index| names[index]));
    folder.run(&["test", "nothing/*.js"]).ends_with(2, &["there is no test file at nothing/*.js"]);
    assert_eq!(
        files(&["**/?(src)/@(test|none).js", ".hidden/*", "**/!(*.*).mjs"]),
        [0, 2, 8].map(|index| names[index])
    );
    assert_eq!(files(&["**/.hid*/*.js"]), [names[0]]);
    let others = Folder::with(&[("tools/build.js", ""), ("spec/helper.js", ""), ("spec/a.js", "it('a', () => {})")]);
    others.run(&["test", "tools"]).ends_with(2, &["declare no tests"]);
    assert_eq!(test(&others, &["spec"]).1.len(), 1);
    Folder::with(&[]).run(&["test"]).ends_with(2, &["no test files", "*.test.js"]);
}

#[test]
fn mocha_style_tests_get_every_verdict() {
    let code = format!(
        "const {{ it: imported }} = require('mocha');
        {FLAKY}
        imported('passes', async () => {{}});
        it('fails', () => {{ throw new Error('no') }});
        it('fails', (done) => {{ done(); setTimeout(done, 50) }});
        it('hangs', () => new Promise(() => {{}}));
        it('forks', () => require('cluster').fork());
        it('exits', () => process.exit(0));
        it('has no body');
        describe('suite', function () {{
          before(function () {{ this.shared = 1 }});
          it('shares this', function () {{ require('assert').equal(this.shared, 1) }});
          it('is retried', function () {{ this.retries(1); if (this.test.currentRetry() === 0) throw new Error() }});
          it('skips itself', function () {{ this.skip() }});
        }});
        describe('broken', () => {{ before(() => Promise.reject(new Error('hook'))); it('never starts', () => {{}}) }});"
    );
    let expected = [
        ("races", "flaky"),
        ("passes", "passed"),
        ("fails", "failed"),
        ("fails #2", "failed"),
        ("hangs", "failed"),
        ("forks", "cannot_run"),
        ("exits", "failed"),
        ("has no body", "skipped"),
        ("suite > shares this", "passed"),
        ("suite > is retried", "passed"),
        ("suite > skips itself", "skipped"),
        ("broken > never starts", "failed"),
    ];
    let tests = assert_verdicts("a.test.js", &code, &expected);
    for (index, part) in [(3, "multiple times"), (4, "Timeout of 2000ms"), (5, "cluster"), (11, "\"before all\" hook")]
    {
        assert!(text(&tests[index]["message"]).contains(part), "{:#}", tests[index]);
    }
}

#[test]
fn node_tests_get_every_verdict_in_typescript() {
    let code = "import { describe, it, test } from 'node:test';
        import assert from 'node:assert';
        import { stat } from 'node:fs/promises';
        const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
        test('parent', async (t) => { await t.test('child', async () => assert.ok(await Promise.race([stat('.'), sleep(5)]))) });
        test('hangs', () => new Promise(() => {}));
        test('throws later', () => { setTimeout(() => assert.fail(), 500) });
        test('later', { todo: true }, () => assert.fail());
        describe('together', { concurrency: true }, () => {
          let value = 0;
          it('writes', async () => { await stat('.'); value = 1 });
          it('reads', async () => { await sleep(5); assert.equal(value, 1) });
        });
        await sleep(10);
        test('is declared late', () => {});";
    let expected = [
        ("parent", "flaky"),
        ("hangs", "failed"),
        ("throws later", "failed"),
        ("later", "todo"),
        ("together > writes", "passed"),
        ("together > reads", "flaky"),
        ("is declared late", "passed"),
    ];
    assert_verdicts("a.test.ts", code, &expected);
}

#[test]
fn mochas_only_leaves_the_other_tests_out() {
    assert_verdicts("a.test.js", "it('a', () => {}); it.only('b', () => {});", &[("b", "passed")]);
}

#[test]
fn a_test_that_needs_the_ones_before_it_gets_them_in_one_order() {
    for import in ["", "const { it, after } = require('node:test');"] {
        let code = format!(
            "{import} const {{ stat }} = require('fs/promises'), assert = require('assert');
            let count = 0;
            it('first', () => Promise.all([1, 2, 3].map(() => stat('.').then(() => count++))));
            it('second', () => assert.equal(count++, 3));
            it('third', async () => assert.ok(count++ === 4 && (await Promise.race([stat('.'), new Promise((wake) => setTimeout(wake, 5))]))));
            it('last', () => {{ count++ }});
            after(() => assert.equal(count, 6));"
        );
        let expected = [("first", "passed"), ("second", "passed"), ("third", "flaky"), ("last", "passed")];
        let tests = assert_verdicts("a.test.js", &code, &expected);
        assert_eq!((&tests[1]["runs"], &tests[1]["complete"]), (&1.into(), &true.into()));
    }
}

#[test]
fn latencies_that_add_up_to_a_timeout_are_no_race() {
    let slow = "async () => { for (let turn = 0; turn < 6; turn++) await require('fs/promises').stat('.') }";
    assert_verdicts("a.test.js", &format!("it('reads', {slow}).timeout(10)"), &[("reads", "passed")]);
    let code = format!("require('node:test')('reads', {{ timeout: 10 }}, {slow})");
    assert_verdicts("a.test.js", &code, &[("reads", "passed")]);
    // One that waits for ever in some order still is.
    let code = "it('waits', (done) => { let isRead; require('fs').stat('.', () => (isRead = true)); setTimeout(() => isRead && done(), 5) })";
    assert_verdicts("a.test.js", code, &[("waits", "flaky")]);
}

#[test]
fn a_file_with_no_tests_or_one_that_does_not_load_is_a_test_itself() {
    assert_verdicts(
        "test.js",
        "setTimeout(() => process.exit(0)); setImmediate(() => process.exit(1));",
        &[("(the file)", "flaky")],
    );
    assert_verdicts("test.js", "it('a', () => {}); require('./missing.js');", &[("(the file)", "failed")]);
    assert_verdicts("test.js", "setInterval(() => {}, 10);", &[("(the file)", "cannot_run")]);
}

#[test]
fn a_page_is_tested_in_the_browser_host() {
    let page = "<script src='../src/name.js'></script><script>
        it('waits', async () => { await load(); if (document.title !== 'Ada') throw new Error('no name') });
        it('guesses', (done) => { document.title = ''; load(); setTimeout(() => { if (document.title) done(); else throw new Error('no name') }, 100) });
      </script>";
    let script = "const load = async () => (document.title = await (await fetch('/name.txt')).text());";
    let folder = Folder::with(&[("test/a.test.html", page), ("src/name.js", script), ("name.txt", "Ada")]);
    let (code, tests) = test(&folder, &["--runs", "100"]);
    assert_eq!((code, text(&tests[0]["verdict"]), text(&tests[1]["verdict"])), (1, "passed", "flaky"));
    folder.run_line(text(&tests[1]["failure"]["replay"])).ends_with(1, &["no name"]);
}

#[test]
fn settings_come_from_package_json_and_flags_go_before_them() {
    let package = r#"{"everytick": {"files": ["checks"], "diskLatency": "1ms", "lag": 1, "require": ["setup.js"]}}"#;
    let code = format!("{FLAKY} it('is set up', () => {{ if (!globalThis.isSetUp) throw new Error() }});");
    let setup = "exports.mochaHooks = { beforeEach() { globalThis.isSetUp = true } };";
    let folder = Folder::with(&[("package.json", package), ("checks/a.js", &code), ("setup.js", setup)]);
    assert_eq!(test(&folder, &[]).0, 0);
    assert_eq!(test(&folder, &["--disk-latency", "25ms"]).0, 1);
    assert_eq!(test(&folder, &["--disk-latency", "25ms", "--name", "set up"]).1.len(), 1);
    folder.run(&["test", "--name", "nothing"]).ends_with(2, &["none of the 2 tests"]);
    folder.write("package.json", r#"{"everytick": {"rusn": 5}}"#);
    folder.run(&["test"]).ends_with(2, &["package.json", "unknown field `rusn`"]);
}

#[test]
fn a_saved_schedule_is_tried_first() {
    let folder = Folder::with(&[("a.test.js", FLAKY)]);
    assert_eq!(test(&folder, &["--runs", "1"]).0, 0);
    assert_eq!(test(&folder, &["--schedules", "saved.json"]).0, 1);
    assert_eq!(test(&folder, &["--runs", "1", "--schedules", "saved.json"]).0, 1);
    folder.write("saved.json", r#"{"format": 2}"#);
    folder.run(&["test", "--schedules", "saved.json"]).ends_with(2, &["saved.json has format 2", "Upgrade"]);
}

#[test]
fn names_and_errors_stay_text_in_junit_and_tap() {
    let code = format!(
        r"{FLAKY} it('<a & \x1b b> # SKIP\nok 9', () => {{ throw new Error(']]> \0\ta\u2028b') }}); it('passes', () => {{}}); it('later');"
    );
    let folder = Folder::with(&[("a.test.js", &code)]);
    assert_eq!(folder.run(&["test", "--reporter", "junit", "--output", "junit.xml"]).code, 1);
    let xml = folder.read("junit.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let counts =
        ["tests", "failures", "errors", "skipped"].map(|name| document.root_element().attribute(name).unwrap());
    assert_eq!(counts, ["4", "2", "0", "1"]);
    let kinds: Vec<_> = document.descendants().filter_map(|node| node.attribute("type")).collect();
    assert_eq!(kinds, ["flaky", "failed"]);
    let failure = document.descendants().find(|node| node.attribute("type") == Some("failed")).unwrap();
    assert!([failure.attribute("message"), failure.text()].iter().all(|text| text.unwrap().contains("\ta")));

    let tap = folder.run(&["test", "--reporter", "tap"]).stdout;
    let points: Vec<_> = tap.lines().filter(|line| !line.starts_with([' ', '#'])).collect();
    let odd = r"not ok 2 - a.test.js: <a & \\u{1b} b> \# SKIP\\nok 9";
    let expected = [
        "TAP version 13",
        "not ok 1 - a.test.js: races",
        odd,
        "ok 3 - a.test.js: passes",
        "ok 4 - a.test.js: later # SKIP",
        "1..4",
    ];
    assert_eq!(points, expected);
    // `prove` stops at a quoted item with a colon in it, and `tap-parser` at a line separator.
    assert!(tap.contains("  details: |\n    Error: ]]> \\u{0}\ta\\u{2028}b\n") && !tap.contains(" - \""), "{tap}");
}

#[test]
fn a_test_that_fails_for_want_of_an_api_cannot_run_even_if_it_caught_the_error() {
    let probe = "let child; try { child = require('cluster').fork() } catch {}";
    assert_verdicts("a.test.js", &format!("it('does without', () => {{ {probe} }})"), &[("does without", "passed")]);
    assert_verdicts("a.test.js", &format!("{probe} {FLAKY}"), &[("races", "flaky")]);
    let folder = Folder::with(&[("a.test.js", &format!("it('forks', () => {{ {probe} child.kill() }})"))]);
    let ran = folder.run(&["test"]);
    assert!(
        ran.code == 2 && ran.stdout.contains("1 test: 0 passed") && ran.stdout.contains("not supported"),
        "{ran:#?}"
    );
    folder.run(&["run", "--test", "spoons", "a.test.js"]).ends_with(2, &["`spoons` did not start"]);
}

#[test]
fn the_replay_of_a_file_whose_name_starts_with_a_dash_works() {
    let folder = Folder::with(&[("-a.test.js", &FLAKY.replace("'races'", "'--races'"))]);
    folder.run_line(text(&test(&folder, &[]).1[0]["failure"]["replay"])).ends_with(1, &["not read"]);
}

#[test]
fn a_test_that_needs_a_service_cannot_run_and_names_its_address() {
    let code = "const { connect, createServer } = require('net');
        it('queries', (done) => void connect(5432, '127.0.0.1', done).on('error', done));
        it('expects a refusal', (done) => void connect(5432, '127.0.0.1').on('error', () => done()));
        it('closes its server too soon', (done) => {
          const server = createServer().listen(5433, () => server.close(() => connect(5433).on('error', done)));
        });";
    let expected =
        [("queries", "cannot_run"), ("expects a refusal", "passed"), ("closes its server too soon", "failed")];
    let tests = assert_verdicts("a.test.js", code, &expected);
    assert!(text(&tests[0]["message"]).contains("a service at 127.0.0.1:5432"), "{tests:#?}");
}

#[test]
fn describe_and_it_need_mocha_and_its_node() {
    let files = [("a.test.js", FLAKY), ("a.test.html", "<script>it('a', () => {})</script>")];
    let folder = Folder::with(&files).without_mocha();
    folder.run(&["test", "a.test.js"]).ends_with(2, &["a.test.js uses `describe` or `it`", "npm install -D mocha"]);
    assert!(text(&test(&folder, &["a.test.html"]).1[0]["message"]).contains("npm install -D mocha"));

    let folder = Folder::with(&[files[0], ("b.test.js", "require('node:test')('a', () => {})")]);
    let without_node = |file| Ran::of(command_in(folder.path(), &["test", file]).env("PATH", ""));
    without_node("a.test.js").ends_with(2, &["no `node` on the PATH", "Install Node.js"]);
    without_node("b.test.js").ends_with(0, &["1 file with node:test"]);
}

#[test]
fn a_broken_config_gets_one_message() {
    let package = ("package.json", r#"{"scripts": {"test": "mocha"}}"#);
    for (config, words) in [("throw new Error('mistyped')", "mistyped"), ("process.exit(3)", "node ended")] {
        let ran = Folder::with(&[package, (".mocharc.js", config), ("test/a.js", FLAKY)]).run(&["test"]);
        ran.ends_with(2, &["Mocha", words, "npm test"]);
        assert_eq!((ran.stdout.as_str(), ran.stderr.matches("everytick: ").count()), ("", 1));
    }
}

#[test]
fn the_side_process_ends_with_everytick_even_if_the_config_never_returns() {
    let config = "require('fs').writeFileSync('pid', `${process.pid}\\n`); for (;;);";
    let folder = Folder::with(&[("package.json", r#"{"scripts": {"test": "mocha"}}"#), (".mocharc.js", config)]);
    let eventually = |is_so: &dyn Fn() -> bool| {
        assert!((0..1000).any(|_| is_so() || {
            everytick_world::real::pause(std::time::Duration::from_millis(20));
            false
        }));
    };
    let mut everytick = command_in(folder.path(), &["test"]).spawn().unwrap();
    eventually(&|| std::fs::read_to_string(folder.path().join("pid")).is_ok_and(|pid| pid.ends_with('\n')));
    everytick.kill().and_then(|()| everytick.wait()).unwrap();
    // A process that has ended has no command line, whether or not anything has waited for it.
    let command_line = format!("/proc/{}/cmdline", folder.read("pid").trim());
    eventually(&|| std::fs::read(&command_line).unwrap_or_default().is_empty());
}
