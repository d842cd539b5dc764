//! A pass of `everytick test` means that every run of the test ran and passed.

use crate::rig::{Folder, repository};
use crate::test::{assert_verdicts, test, text};

const HEAD: &str = "const { test, describe, before, after } = require('node:test'), assert = require('assert');
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
const isReadInTime = async () => { let isRead = false; require('fs').stat('.', () => (isRead = true)); await sleep(5); return isRead };
";

#[track_caller]
fn assert_node_verdicts(code: &str, expected: &[(&str, &str)]) -> Vec<serde_json::Value> {
    assert_verdicts("a.test.js", &format!("{HEAD}{code}"), expected)
}

#[test]
fn a_file_passes_exactly_if_it_passes_under_nodes_own_runner() {
    let cases = Folder::copy_of(&repository().join("conformance/verdicts"));
    let all = cases.read("node-test.txt");
    let parts: Vec<_> = all.split("\n== ").skip(1).map(|part| part.split_once('\n').unwrap()).collect();
    let ([(_, script), (_, module)], files) = parts.split_first_chunk().unwrap();
    let folder = Folder::with(&[]);
    for (name, code) in files {
        folder.write(&format!("test/{name}"), [if name.ends_with(".mjs") { *module } else { *script }, code].concat());
    }
    let (_, tests) = test(&folder, &["--runs", "1"]);
    let recorded = cases.json("node-test.expected.json");
    let differs = |name: &&str| {
        let mut own = tests.iter().filter(|test| test["file"] == format!("test/{name}"));
        own.all(|test| ["passed", "skipped", "todo"].contains(&text(&test["verdict"]))) != recorded["passes"][name]
    };
    assert_eq!(files.iter().map(|(name, _)| *name).filter(differs).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_failure_is_laid_at_the_door_of_its_own_test_or_suite() {
    let code = "test('leaves an error', () => void setTimeout(() => assert.fail(), 1500).unref());
        describe('throws', () => assert.fail());
        test('same', () => {}); test('same', () => assert.fail()); test('same #2', () => sleep(2000));
        setTimeout(() => test('late', () => assert.fail()), 5000);";
    let expected = [
        ("leaves an error", "failed"),
        ("throws", "failed"),
        ("same", "passed"),
        ("same #2", "failed"),
        ("same #2 #2", "passed"),
        ("late", "failed"),
    ];
    assert_node_verdicts(code, &expected);
}

#[test]
fn what_goes_wrong_in_one_order_only_is_no_pass() {
    let code = "test('late error', async () => { const isFine = await isReadInTime(); setTimeout(() => assert.ok(isFine), 5000) });
        test('skips itself', async (t) => ((await isReadInTime()) ? t.skip() : assert.fail()));
        test('exit code', async () => { if (!(await isReadInTime())) process.exitCode = 1 });
        test('missing API', async () => (await isReadInTime()) || require('cluster').fork());
        test('slow path', { timeout: 1000 }, async () => (await isReadInTime()) || sleep(1800));
        describe('hook', () => {
          const server = require('net').createServer();
          test('hangs', () => void server.listen(0));
          after(async () => ((await isReadInTime()) ? server.close() : new Promise(() => {})));
        });";
    let expected = [
        ("late error", "flaky"),
        ("skips itself", "flaky"),
        ("exit code", "flaky"),
        ("missing API", "cannot_run"),
        ("slow path", "flaky"),
        ("hook > hangs", "flaky"),
    ];
    assert_node_verdicts(code, &expected);
}

#[test]
fn a_late_error_of_a_test_that_needs_the_earlier_ones_is_found() {
    let code = "let isReady; test('prepares', () => void (isReady = true));
        test('leaves', async () => { assert.ok(isReady); const isFine = await isReadInTime(); setTimeout(() => assert.ok(isFine), 50) });
        test('last', () => {});";
    assert_node_verdicts(code, &[("prepares", "passed"), ("leaves", "flaky"), ("last", "passed")]);
}

#[test]
fn work_that_a_test_leaves_over_is_found_in_a_later_test_and_replays() {
    for import in ["", "const { it } = require('node:test');"] {
        let code = format!(
            "{import} const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
            let cache;
            it('starts a load', () => void require('fs').readFile(__filename, () => (cache = 'old')));
            it('waits', () => sleep(2));
            it('keeps a value', async () => {{ cache = 'new'; await sleep(30); require('assert').equal(cache, 'new') }});"
        );
        let folder = Folder::with(&[("a.test.js", &code)]);
        let (_, tests) = test(&folder, &[]);
        assert_eq!(Vec::from_iter(tests.iter().map(|test| text(&test["verdict"]))), ["passed", "passed", "flaky"]);
        assert!(text(&tests[2]["message"]).contains("starts a load"), "{tests:#?}");
        let ran = folder.run_line(text(&tests[2]["failure"]["replay"]));
        assert!(ran.code == 1 && ran.stderr.contains("'old' == 'new'") && !ran.stderr.contains("WARNING"), "{ran:#?}");
        // The shard that has the first test finds it, whichever has the last.
        for index in 0..3 {
            folder.run(&["test", "--shard", &format!("{index}/3"), "--report", &format!("{index}.json")]);
        }
        let merged = folder.run(&["merge", "0.json", "1.json", "2.json"]);
        assert!(merged.code == 1 && merged.stdout.contains("3 tests: 2 passed"), "{merged:#?}");
    }
}

#[test]
fn a_test_that_always_outlasts_its_timeout_fails() {
    assert_node_verdicts("test('slow', { timeout: 50 }, () => sleep(100))", &[("slow", "failed")]);
    assert_verdicts("a.test.js", "it('slow', (done) => void setTimeout(done, 60)).timeout(50)", &[("slow", "failed")]);
}

#[test]
fn a_test_that_only_some_orders_declare_is_run() {
    let code = "test('a', () => {}); isReadInTime().then((isFine) => isFine || test('b', () => assert.fail()));";
    assert_node_verdicts(code, &[("a", "passed"), ("(the file)", "flaky")]);
}

#[test]
fn a_missing_global_is_no_failure_unless_the_real_runtime_lacks_it_too() {
    let code = "test('used', () => new Storage());
        test('of browsers', () => document.body);";
    assert_node_verdicts(code, &[("used", "cannot_run"), ("of browsers", "failed")]);
    let page = "<script>it('used', () => new SharedWorker('a')); it('of Node', () => process.env)</script>";
    assert_verdicts("a.test.html", page, &[("used", "cannot_run"), ("of Node", "failed")]);
}

#[test]
fn a_run_of_one_test_does_not_say_that_a_skipped_one_passes() {
    let code = "test.skip('skipped', Object); test.todo('planned', assert.fail); test('sound', () => {});";
    let folder = Folder::with(&[("a.test.js", &format!("{HEAD}{code}"))]);
    for (name, words) in [("skipped", "is skipped"), ("planned", "is marked as todo"), ("sound", "passes")] {
        folder.run(&["--test", name, "a.test.js"]).ends_with(0, &[&format!("the test {words}.")]);
    }
}

#[test]
fn a_limit_in_one_order_is_no_pass_and_replays() {
    let code = "test('piles up', async () => { for (const isFine = await isReadInTime(), pile = []; !isFine; ) pile.push(Array(1e5).fill(0)) });";
    let folder = Folder::with(&[("a.test.js", &format!("{HEAD}{code}"))]);
    let (code, tests) = test(&folder, &["--max-memory", "16"]);
    assert_eq!((code, text(&tests[0]["verdict"])), (2, "cannot_run"));
    folder.run_line(text(&tests[0]["failure"]["replay"])).ends_with(124, &["passed 16 MiB"]);
    folder.run(&["explore", "--max-memory", "16", "a.test.js"]).ends_with(2, &["one order gave no verdict", "16 MiB"]);
}

#[test]
fn a_file_that_never_ends_is_no_pass_but_what_its_tests_leave_open_is_no_failure() {
    let listen = "require('net').createServer().listen(0)";
    assert_verdicts("test.js", listen, &[("(the file)", "cannot_run")]);
    assert_node_verdicts(&format!("test('a', () => {{ {listen}; setInterval(Object, 500) }})"), &[("a", "passed")]);
    let code = "test('a', () => {}); describe('s', () => new Promise(() => {}));";
    assert_node_verdicts(code, &[("a", "passed"), ("(the file)", "failed")]);
    let code = format!(
        "import test from 'node:test'; test('a', () => {{}}); const require = process.getBuiltinModule; {listen}; await new Promise(() => {{}});"
    );
    assert_verdicts("a.test.mjs", &code, &[("a", "passed"), ("(the file)", "cannot_run")]);
}

#[test]
fn a_filter_on_names_does_not_hide_a_file_that_fails_to_load() {
    let folder = Folder::with(&[("a.test.js", "it('saves', () => {})"), ("b.test.js", "require('./gone')")]);
    let (code, tests) = test(&folder, &["--name", "saves"]);
    assert_eq!((code, tests.len(), text(&tests[1]["name"])), (1, 2, "(the file)"));
}

#[test]
fn nodes_switches_come_from_flags_or_from_the_test_script() {
    let code = "test.only('a', () => void setTimeout(() => assert.fail(), 5000)); test('b', () => assert.fail());";
    let folder = Folder::with(&[("a.test.js", &format!("{HEAD}{code}"))]);
    assert_eq!(test(&folder, &["--test-force-exit"]).1.len(), 2);
    let (code, tests) = test(&folder, &["--test-only"]);
    assert_eq!((code, tests.len()), (1, 1));
    folder.run_line(text(&tests[0]["failure"]["replay"])).ends_with(1, &["after its test or hook had ended"]);
    folder.write("package.json", r#"{"scripts": {"test": "node --test --test-only --test-force-exit"}}"#);
    assert_eq!(test(&folder, &[]).0, 0);
    folder.write("package.json", r#"{"everytick": {"runs": 0}}"#);
    folder.run(&["test"]).ends_with(2, &["package.json", "nonzero"]);
}

#[test]
fn a_test_that_takes_all_memory_costs_only_its_own_verdict() {
    let hogs = [
        "for (const all = []; ; ) all.push(new Uint8Array(1e6))",
        "for (let n = 0, bytes = new Uint8Array(4e6).fill(1); ; n++) require('fs').writeFileSync(`${n}`, bytes)",
    ];
    for hog in hogs {
        let code =
            format!("{HEAD} test('a', () => {{}}); test('hog', () => {{ {hog} }}); test('b', () => assert.fail());");
        let folder = Folder::with(&[("a.test.js", &code), ("b.test.js", "it('c', () => {})")]);
        let (code, tests) = test(&folder, &["--max-memory", "16"]);
        let verdicts: Vec<_> = tests.iter().map(|test| text(&test["verdict"])).collect();
        assert_eq!((code, verdicts), (1, vec!["passed", "cannot_run", "failed", "passed"]), "{tests:#?}");
        assert!(text(&tests[1]["message"]).contains("--max-memory"));
    }
}

/// The load of each file takes as long as 100 tests do, so a load for each test would take a minute.
#[test]
fn the_tests_of_a_file_share_its_loading_and_the_tests_before_them() {
    let load =
        "for (let n = 0; n < 2e7; n++); const { stat } = process.getBuiltinModule('fs/promises'); let count = 0;";
    let import = "const { it } = process.getBuiltinModule('node:test');";
    let each = "for (let n = 0; n < 200; n++)";
    let files = [
        ("mocha.test.js", format!("{load} {each} it(`${{n}}`, () => stat('.'));")),
        ("node.test.js", format!("{import} {load} {each} it(`${{n}}`, () => stat('.'));")),
        ("awaited.test.mjs", format!("{import} {load} {each} await it(`${{n}}`, () => stat('.'));")),
        (
            "in-order.test.js",
            format!(
                "{import} {load} {each} it(`${{n}}`, async () => {{ if (count++ !== n) throw n; await stat('.') }});"
            ),
        ),
    ];
    for (name, code) in files {
        let racy = "it('has orders', () => Promise.all([stat('.'), stat('.')]));";
        let folder = Folder::with(&[(name, &format!("{code} {racy}"))]);
        let (code, tests) = test(&folder, &["--jobs", "1"]);
        let mut seconds: Vec<_> = tests.iter().map(|test| test["seconds"].as_f64().unwrap()).collect();
        seconds.sort_by(f64::total_cmp);
        let loading = folder.json("report.json")["seconds"].as_f64().unwrap() - seconds.iter().sum::<f64>();
        assert!(code == 0 && seconds.len() == 201 && seconds[100] * 10.0 < loading, "{name}: {loading} {seconds:?}");
    }
}

#[test]
fn a_later_test_that_always_hangs_does_not_make_left_over_work_flaky() {
    let file = "it('leaves a stat', (done) => { require('fs').stat('.', () => {}); setImmediate(done); });
        it('hangs', function (done) { this.timeout(0); require('net').createServer().listen(0); });";
    let folder =
        Folder::with(&[("a.test.js", file), ("package.json", r#"{ "scripts": { "test": "mocha a.test.js" } }"#)]);
    folder.run(&["test", "--report", "report.json"]);
    let tests = &folder.json("report.json")["tests"];
    assert_eq!([&tests[0]["verdict"], &tests[1]["verdict"]], ["passed", "failed"], "{tests:#}");
}
