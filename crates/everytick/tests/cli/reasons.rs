//! What a trace says of the programs with which people learn the loop.

use serde_json::Value;

use crate::rig::Folder;

fn account(flags: &[&str], name: &str, code: &str) -> String {
    Folder::with(&[(name, code)]).run(&[&["trace"], flags, &[name]].concat()).stdout
}

/// Each job that is shown, as its noun and its line.
fn jobs(account: &str) -> Vec<String> {
    let job = |line: &str| {
        let (noun, rest) =
            line.split_once(" ms ")?.1.trim_start().strip_prefix('#')?.split_once(' ')?.1.split_once("  ")?;
        Some(format!("{noun} {}", rest.split("  ").next()?))
    };
    account
        .lines()
        .filter(|line| line.contains(" ms ") && line.contains('#'))
        .map(|line| job(line).expect(line))
        .collect()
}

#[track_caller]
fn check(account: &str, said: &[&str], unsaid: &[&str]) {
    assert!(said.iter().all(|words| account.contains(words)), "{account}");
    assert!(!unsaid.iter().any(|words| account.contains(words)), "{account}");
}

#[test]
fn microtasks_are_emptied_before_a_tick_that_one_has_queued() {
    let code = "Promise.resolve().then(() => process.nextTick(() => {}));\nPromise.resolve().then(() => {});";
    let reason = "microtasks are emptied before ticks get a turn, so the tick at app.js:1 waits";
    check(
        &account(&[], "app.js", code),
        &[reason, "no microtask is left, so ticks get their turn"],
        &["no tick is left"],
    );
}

#[test]
fn the_loop_is_said_to_wait_only_where_it_has_slept() {
    let waits = |delay: u32| {
        let folder =
            Folder::with(&[("app.js", &format!("setTimeout(() => {{}}, {delay});\nsetImmediate(() => {{}});"))]);
        folder.run(&["trace", "--html", "out.html", "app.js"]).prints("");
        let page = folder.read("out.html");
        let data = page.split_once("id=\"data\">").unwrap().1.split_once("</script>").unwrap().0;
        let data: Value = serde_json::from_str(data).unwrap();
        (folder.run(&["trace", "app.js"]).stdout, data["trace"]["waitsAfter"].as_array().unwrap().len())
    };
    let (due, later) = (waits(0), waits(20));
    check(
        &due.0,
        &["the timer was already due when the loop began, so the immediate at app.js:2 waits"],
        &["loop waited"],
    );
    check(&later.0, &["the loop waited until this timer was due"], &["already due"]);
    assert_eq!([due.1, later.1], [0, 1]);
}

#[test]
fn a_module_shows_only_the_programs_jobs() {
    assert_eq!(jobs(&account(&[], "app.mjs", "console.log(1);")), ["module app.mjs:1"]);
    let code = "console.log(1);\nawait null;\nconsole.log(2);";
    assert_eq!(jobs(&account(&[], "app.mjs", code)), ["module app.mjs:1", "await app.mjs:2"]);
    let page = format!("<script type=module>{code}</script>");
    assert_eq!(jobs(&account(&[], "page.html", &page)), ["module page.html:1", "await page.html:2"]);

    let folder = Folder::with(&[("late.mjs", code), ("app.mjs", "await import('./late.mjs');\nconsole.log(3);")]);
    let shown = jobs(&folder.run(&["trace", "app.mjs"]).stdout);
    assert_eq!(shown, ["module app.mjs:1", "module late.mjs:1", "await late.mjs:2", "await app.mjs:1"]);
}

#[test]
fn an_endless_line_is_blamed_for_the_timeout_that_it_holds_up() {
    let code = "setTimeout(() => {});\nwhile (true) {}";
    for (name, code) in [("app.js", code.to_owned()), ("page.html", format!("<script>{code}</script>"))] {
        let (at, held) = (format!("long task at {name}:2"), format!("the timeout at {name}:1, which never ran"));
        let account = account(&["--until", "100ms"], name, &code);
        check(&account, &[&at, "This line never ends.", &held], &["kept alive", "Split the work"]);
    }
}

#[test]
fn work_that_is_cut_off_in_its_first_piece_is_not_told_to_split() {
    let code = "<script>(function piece() {\nfor (let n = 0; n < 1e8; n++);\nsetTimeout(piece) })()</script>";
    let limit = "when it was cut off: the program was still running after 100 ms";
    check(&account(&["--until", "100ms"], "page.html", code), &[limit], &["Split the work", "never ends"]);
}

#[test]
fn the_limit_on_one_callback_says_which_it_is() {
    let account = account(&[], "app.js", "setTimeout(() => {});\nwhile (Date.now() > 0);");
    check(&account, &["it has blocked the loop for 10 virtual minutes", "which never ran"], &["never ends"]);
}

#[test]
fn a_program_without_ticks_hears_of_none() {
    let code = "setTimeout(() => console.log(1));\nPromise.resolve().then(() => console.log(2));";
    for (name, code) in [("app.js", code.to_owned()), ("page.html", format!("<script>{code}</script>"))] {
        let reason = format!("microtasks go before timers, so the timeout at {name}:1 waits");
        check(&account(&[], name, &code), &[&reason], &["tick", "parser", "expired"]);
    }
    let starved = |queue| account(&["--max-microtasks", "50"], "app.js", &format!("const f = () => {queue}(f); f()"));
    check(&starved("queueMicrotask"), &["starved: microtasks from", "The microtasks from here"], &["tick"]);
    check(&starved("process.nextTick"), &["starved: ticks from", "The ticks from here"], &["and microtasks"]);
}

#[test]
fn a_job_that_built_in_code_asks_for_in_a_microtask_has_the_same_identity_in_a_trace() {
    let code = "for (const name of ['.', '..'])
        Promise.resolve(name).then(require('fs').promises.stat).then(() => console.log(name));
        setTimeout(console.log, 20, 'timeout');";
    let folder = Folder::with(&[("app.js", code)]);
    let report = folder.run(&["explore", "app.js"]).stdout;
    let tokens: Vec<_> = report.split(' ').filter(|word| word.starts_with("et3-")).collect();
    assert!(tokens.len() >= 5, "{report}");
    for token in tokens {
        let traced = folder.run(&["trace", "--jsonl", "out.jsonl", "--schedule", token, "app.js"]);
        assert_eq!(traced, folder.run(&["run", "--schedule", token, "app.js"]));
    }
}

#[test]
fn each_run_of_an_interval_follows_from_the_one_before() {
    let code =
        "let left = 2;\nconst id = setInterval(() => --left || clearInterval(id), 10);\nsetTimeout(() => {}, 5);";
    for (name, code) in [("app.js", code.to_owned()), ("page.html", format!("<script>{code}</script>"))] {
        check(&account(&[], name, &code), &["#2 interval", "from #2;"], &["from #3;"]);
    }
}

#[test]
fn an_overdue_interval_waits_for_a_timer_of_its_own_list() {
    let code = "const id = setInterval(() => {
        for (const end = Date.now() + 9; Date.now() < end; );
        setTimeout(() => clearInterval(id), 3);
    }, 3);";
    check(
        &account(&[], "app.js", code),
        &["the interval at app.js:1 is set again only after each run"],
        &["list goes first"],
    );
}

#[test]
fn the_loop_is_not_said_to_wait_beside_an_overdue_timer() {
    let code = "setTimeout(() => {}, 5);
    setTimeout(() => {
        for (const end = Date.now() + 9; Date.now() < end; );
        setTimeout(() => {}, 40);
        require('crypto').pbkdf2('', '', 4000, 1, 'sha1', () => {});
    }, 2);";
    check(&account(&[], "app.js", code), &["pbkdf2  app.js:5"], &["the loop waited for it"]);
}

#[test]
fn under_firefoxs_rules_a_zero_timeout_is_queued_behind_a_timer_that_is_due() {
    let page = "<script>setTimeout(() => console.log('due'), 2);
        for (const end = Date.now() + 9; Date.now() < end; );
        setTimeout(() => console.log('zero'));</script>";
    let folder = Folder::with(&[("page.html", page)]);
    let report = folder.run(&["explore", "page.html"]).stdout;
    let token = report.split(' ').rfind(|word| word.starts_with("et3-")).expect(&report);
    let account = folder.run(&["trace", "--schedule", token, "page.html"]).stdout;
    check(&account, &["it was queued before the timeout at page.html:3, which waits"], &[]);
}

#[test]
fn a_click_is_one_job_unless_the_page_hears_its_press() {
    let clicks = |listeners: &str| {
        let page = format!("<button>Go</button><script>{listeners} = () => console.log(1)</script>");
        let folder = Folder::with(&[("page.html", &page), ("go.json", r#"{"input": [{"click": "button"}]}"#)]);
        folder.run(&["trace", "--scenario", "go.json", "page.html"]).stdout.matches("the user's input").count()
    };
    assert_eq!([clicks("onkeyup"), clicks("onclick"), clicks("onclick = onmousedown")], [1, 1, 2]);
}

#[test]
fn a_handler_attribute_is_shown_where_it_stands_in_the_page() {
    let page = r#"<body onload=console.log(0)><script>document.write('<b id=e onclick="go()">E</b>'); go = () => {}</script>
<button id=a onclick="go()">Á</button>
<button id=b title="=" ONCLICK = 'go()'>B</button>
<button id=c onclick="a.onclick = 1 &amp;&amp; go;
  setTimeout(go); nope()">C</button>
<button id=d onclick="let let">D</button>"#;
    let clicks = ["a", "b", "c", "d", "e"].map(|id| format!(r##"{{"click": "#{id}", "wait": 5}}"##)).join(",");
    let folder = Folder::with(&[("page.html", page), ("go.json", &format!(r#"{{"input": [{clicks}]}}"#))]);
    let account = folder.run(&["trace", "--scenario", "go.json", "page.html"]).stdout;
    let said = [
        "page load  page.html:1",
        "click  page.html:2",
        "click  page.html:3",
        "click  page.html:4",
        "timeout  page.html:5",
        "onclick (http://localhost/page.html:5:19)",
        "! page.html:6",
        // A script wrote this one, so it has no line in the page.
        "click  onclick-attribute-6:2  go()",
    ];
    check(&account, &said, &["with (this"]);
}
