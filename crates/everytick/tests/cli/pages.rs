//! A page's run accounts for its scripts, its input and its scenario.

use std::process::Command;

use crate::rig::{Folder, Ran};

fn page(html: &str, scenario: &str) -> Folder {
    Folder::with(&[("a.test.html", html), ("a.test.scenario.json", scenario)])
}

fn run(folder: &Folder) -> Ran {
    folder.run(&["run", "--scenario", "a.test.scenario.json", "a.test.html"])
}

fn test(folder: &Folder) -> Ran {
    folder.run(&["test", "--jobs", "1", "--runs", "20"])
}

fn explore(folder: &Folder) -> Ran {
    folder.run(&["explore", "--jobs", "1", "--runs", "20", "--scenario", "a.test.scenario.json", "a.test.html"])
}

/// Neither `test` nor `explore` may pass, and both must say `cause`.
#[track_caller]
fn never_passes(html: &str, scenario: &str, cause: &str) {
    let folder = page(html, scenario);
    folder.write("imports.js", "import './gone.js';");
    for ran in [test(&folder), explore(&folder)] {
        assert!(ran.code != 0 && (ran.stdout.clone() + &ran.stderr).contains(cause), "{html}: {ran:#?}");
    }
}

#[test]
fn a_script_that_is_missing_is_no_pass() {
    for html in [
        "<script src=gone.js></script>",
        "<script src=gone.js async></script><script>self.it?.('a', () => {})</script>",
        "<script type=module src=gone.js></script>",
        "<script type=module src=imports.js></script>",
        "<script type=module>import './gone.js'; it('fails', () => { throw 1; });</script>",
        "<script type=module>import 'gone.js';</script>",
        "<script>import('./gone.js')</script>",
        "<script>new Worker('gone.js')</script>",
        "<script>new Worker('imports.js', { type: 'module' })</script>",
        "<script>document.head.append(Object.assign(document.createElement('script'), { src: 'gone.js' }))</script>",
        "<iframe srcdoc='<script src=gone.js></script>'></iframe>",
    ] {
        never_passes(html, "{}", "gone.js");
    }
}

#[test]
fn a_page_may_handle_a_missing_script() {
    let html = "<script src=gone.js onerror='console.log(1)'></script>
        <script>new Worker('gone.js').onerror = () => {}; import('./gone.js').catch(() => {});</script>";
    let folder = page(html, "{}");
    assert_eq!((test(&folder).code, explore(&folder).code), (0, 0));
    run(&page("<script src=gone.js></script><script>console.log(1)</script>", "{}")).prints("1\n");
}

#[test]
fn a_step_that_never_happens_is_no_pass() {
    let click = r##"{"input": [{"click": "#go"}]}"##;
    for (html, scenario, cause) in [
        ("<button id=go></button>", r##"{"input": [{"click": "#go", "after": "ready"}]}"##, "the line \"ready\""),
        ("<button id=other></button>", click, "no element matches '#go'"),
        ("<button id=go hidden></button>", click, "'#go' is not displayed"),
        ("<button id=go style='position: fixed; left: -99px'></button>", click, "outside the viewport"),
        (
            "<img src=a.png><script>setTimeout(() => document.open(), 5)</script>",
            r#"{"input": [{"press": "a"}], "latency": {"a.png": 50}}"#,
            "never finished loading",
        ),
    ] {
        never_passes(html, scenario, cause);
        run(&page(html, scenario)).ends_with(2, &[cause]);
    }
}

#[test]
fn what_goes_undone_in_only_some_orders_is_no_pass() {
    let race = |late: &str| {
        format!(
            "<button id=go></button><script>let isLate; setTimeout(() => (isLate = true), 10);
            fetch('a.test.html').then(() => {{ if (isLate) {{ {late} }} else console.log('ready'); }});</script>"
        )
    };
    never_passes(&race(""), r##"{"input": [{"click": "#go", "after": "ready"}]}"##, "never happened");
    let with_test = race("") + "<script>self.it?.('a', () => {})</script>";
    never_passes(&with_test, r##"{"input": [{"click": "#go", "after": "ready"}]}"##, "never happened");
    never_passes(&race("new Worker('gone.js')"), "{}", "gone.js");
}

#[test]
fn a_test_page_must_get_through_its_input_and_its_modules() {
    let late = r##"{"input": [{"click": "#go", "after": "never"}]}"##;
    for (html, scenario, cause) in [
        (
            "<button id=go></button><script>it('a', () => {}); setInterval(() => {}, 100)</script>",
            late,
            "never happened",
        ),
        (
            "<script type=module>await new Promise(() => {}); it('a', () => { throw 1; });</script>",
            "{}",
            "top-level await",
        ),
    ] {
        let ran = test(&page(html, scenario));
        assert!(ran.code != 0 && (ran.stdout.clone() + &ran.stderr).contains(cause), "{ran:#?}");
    }
}

#[test]
fn each_test_of_a_page_may_have_its_own_step() {
    let html = "<button id=go>go</button><script>for (const name of 'ab')
        it(name, (done) => { go.onclick = () => done(); console.log(name); });</script>";
    let steps = r##"{"input": [{"click": "#go", "after": "a"}, {"click": "#go", "after": "b"}]}"##;
    let ran = test(&page(html, steps));
    assert_eq!(ran.code, 0, "{ran:#?}");
}

#[test]
fn a_search_lets_a_press_last() {
    let html = "<input id=city><div id=first>Oslo</div><script>city.focus();
        city.onblur = () => setTimeout(() => (first.hidden = true), 50);
        first.onclick = () => console.log('picked');</script>";
    let folder = page(html, r##"{"input": [{"click": "#first"}]}"##);
    run(&folder).prints("picked\n");
    let found = folder.run(&["explore", "--expect-one", "--runs", "50", "--click", "#first", "a.test.html"]);
    assert_eq!(found.code, 1, "{found:#?}");
}

#[test]
fn a_click_finds_its_element_or_says_what_it_hit() {
    let html = "<body onclick='console.log(event.target.id, scrollY > 0)'>
        <svg><circle id=dot r=5 /></svg><p id=under>a</p><p id=veil style='position: relative; top: -34px'>b</p>
        <div style='height: 2000px'></div><button id=far onclick='this.hidden = true'>far</button>";
    let steps = r##"{"input": [{"click": "#dot"}, {"click": "#under"}, {"click": "#far"}]}"##;
    let ran = run(&page(html, steps));
    ran.prints("dot false\nveil false\nfar true\n");
    ran.ends_with(0, &["the press on '#under' went to #veil"]);
}

#[test]
fn a_body_is_sent_with_its_numbers_as_written() {
    let html = "<script>fetch('/a', { method: 'POST' }).then((r) => r.text()).then(console.log)</script>";
    let scenario =
        r#"{"responses": {"post /a": {"body": [90.09271448334081, 12345678901234567890123, 1e999, "\\", "a \" b"]}}}"#;
    run(&page(html, scenario)).prints("[90.09271448334081,12345678901234567890123,1e999,\"\\\\\",\"a \\\" b\"]\n");
}

#[test]
fn no_part_of_a_scenario_is_passed_over_in_silence() {
    let scenario = r#"{"latency": {"/app/*": 5}, "responses": {"/b": {}, "/b": {"interval": 5}, "/c#x": {}}}"#;
    let ran = run(&page("<script>fetch('/api/a'); fetch('/b'); fetch('/c')</script>", scenario));
    ran.ends_with(0, &["the key \"/app/*\"", "the key \"/b\"", "\"interval\" needs \"chunks\""]);
    assert!(!ran.stderr.contains("/c"), "{ran:#?}");
}

#[test]
fn a_scenario_can_come_from_a_pipe() {
    let folder = page("<script>console.log(innerWidth)</script>", r#"{"viewport": [500, 400]}"#);
    let line = r#"cat a.test.scenario.json | "$0" run --scenario /dev/stdin a.test.html"#;
    Ran::of(Command::new("sh").args(["-c", line, env!("CARGO_BIN_EXE_everytick")]).current_dir(folder.path()))
        .prints("500\n");
}
