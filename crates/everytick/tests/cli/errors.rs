//! Each error names its cause and its fix.

use expect_test::expect;

use crate::rig::{Folder, run};

#[test]
fn a_syntax_error_shows_its_line() {
    let ran = Folder::with(&[("app.js", "const a = 1;\nconst = 2;\n")]).run(&["app.js"]);
    ran.ends_with(1, &["app.js:2\nconst = 2;\n      ^\n", "SyntaxError: Unexpected token '='"]);
}

#[test]
fn an_uncaught_error_shows_only_the_users_frames() {
    let script = "const emitter = new (require('events'))();\nemitter.on('x', () => null.y);\nsetImmediate(() => emitter.emit('x'));";
    let ran = Folder::with(&[("app.js", script)]).run(&["app.js"]);
    assert_eq!(ran.code, 1);
    expect![[r#"
        app.js:2
        emitter.on('x', () => null.y);
                                   ^

        TypeError: Cannot read properties of null (reading 'y')
            at EventEmitter.<anonymous> (FOLDER/app.js:2:28)
            at Immediate.<anonymous> (FOLDER/app.js:3:28)
    "#]]
    .assert_eq(&ran.stderr);
}

#[test]
fn a_page_goes_on_after_an_error_and_then_fails() {
    let page = "<p>\n<script>\nnope();\n</script><script>console.log('next')</script>";
    let ran = Folder::with(&[("page.html", page)]).run(&["page.html"]);
    ran.ends_with(1, &["page.html:3\nnope();\n^\n", "Uncaught ReferenceError: nope is not defined"]);
    assert_eq!(ran.stdout, "next\n");
}

#[test]
fn a_missing_file_is_named() {
    run(&["nope.js"]).ends_with(2, &["cannot read nope.js", "Check the path"]);
    run(&["."]).ends_with(2, &["has no index.html", "or a file to run"]);
}

#[test]
fn a_bad_flag_is_named() {
    run(&["run", "--frobnicate", "app.js"]).ends_with(2, &["--frobnicate", "--help"]);
    run(&["explore", "--lag", "3", "app.js"]).ends_with(2, &["--lag", "such as 25ms"]);
    run(&["explore", "--fail-on", "(", "app.js"]).ends_with(2, &["--fail-on", "not a regular expression"]);
    run(&["run", "--schedule", "zz", "app.js"]).ends_with(2, &["not a schedule token", "everytick explore"]);
    run(&["run", "--click", "#go", "-e", "1"]).ends_with(2, &["--host browser"]);
}

#[test]
fn a_malformed_scenario_shows_a_good_one() {
    let folder = Folder::with(&[("page.html", ""), ("s.json", r#"{"input": [{"clik": 1}]}"#)]);
    folder.run(&["--scenario", "s.json", "page.html"]).ends_with(2, &["s.json", "`clik`", "line 1", "looks like this"]);
}

#[test]
fn a_selector_that_matches_nothing_lists_the_ids() {
    run(&["--click", "#stop", "-e", "<button id=go></button>"]).ends_with(2, &["no element matches '#stop'", "#go"]);
    run(&["--click", "##", "-e", "<p>"]).ends_with(2, &["not a valid CSS selector"]);
}

#[test]
fn a_missing_api_is_named_even_if_the_error_is_caught() {
    run(&["-e", "try { require('child_process').exec('ls') } catch {}"])
        .ends_with(0, &["Starting the program ls", "--real"]);
    run(&["-e", "new Storage()"]).ends_with(1, &["Node has `Storage`, but everytick does not"]);
}

#[test]
fn a_missing_api_is_never_a_finding() {
    run(&["explore", "-e", "require('cluster').fork()"]).ends_with(2, &["fork of node:cluster"]);
}

#[test]
fn an_outside_host_shows_the_entry_that_answers_it() {
    let page = "<script>fetch('https://api.example.com/u').then((r) => r.text()).then(console.log)</script>";
    run(&["-e", page]).ends_with(1, &[r#"{"responses":{"https://api.example.com/u""#]);
    let scenario = r#"{"responses": {"https://api.example.com/u": {"status": 200, "body": "Ada"}}}"#;
    Folder::with(&[("s.json", scenario)]).run(&["--scenario", "s.json", "-e", page]).prints("Ada\n");
}

#[test]
fn discarded_writes_are_named_and_can_be_kept() {
    let (folder, script) = (Folder::with(&[]), "require('fs').writeFileSync('out.txt', 'kept')");
    folder.run(&["-e", script]).ends_with(0, &["out.txt", "--save-files"]);
    assert!(!folder.path().join("out.txt").exists());
    folder.run(&["--save-files", "saved", "-e", script]).prints("");
    assert_eq!(folder.read("saved/out.txt"), "kept");
}

#[test]
fn the_caret_under_an_error_counts_characters() {
    Folder::with(&[("app.js", "'€€'; throw 1")]).run(&["app.js"]).ends_with(1, &["'€€'; throw 1\n      ^\n"]);
}

/// Node itself aborts on this, so it is no conformance case.
#[test]
fn then_on_object_prototype_takes_only_the_programs_own_results() {
    let script = "Object.prototype.then = (resolve) => resolve('taken');
        const { readFile, stat } = require('fs').promises;
        const results = [stat('.').then((stats) => stats.isDirectory()), import('path').then((path) => path.sep)];
        results.push(readFile('a.txt', 'utf8'), (async () => ({}))());
        (async () => { for (const result of results) console.log(await result) })()";
    Folder::with(&[("a.txt", "text")]).run(&["-e", script]).prints("true\n/\ntext\ntaken\n");
}
