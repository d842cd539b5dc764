//! `everytick trace`: the account, the findings and the files.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use expect_test::expect_file;
use serde_json::Value;

use crate::rig::{Folder, command_in, repository, run, run_example};

fn events(folder: &Folder) -> Vec<Value> {
    folder.read("out.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Each as its kind and line.
fn findings(flags: &[&str], name: &str, code: &str) -> Vec<String> {
    let folder = Folder::with(&[(name, code)]);
    folder.run(&[&["trace", "--jsonl", "out.jsonl"], flags, &[name]].concat());
    let found = events(&folder).into_iter().filter(|event| event["type"] == "finding");
    let line = |site: &Value| site.as_str().unwrap().split(':').nth(1).unwrap().to_owned();
    found.map(|finding| format!("{} {}", finding["kind"].as_str().unwrap(), line(&finding["site"]))).collect()
}

/// `template` has `@` where the program that raises the finding and the near one differ.
#[track_caller]
fn check(flags: &[&str], name: &str, template: &str, [raising, near]: [&str; 2], expected: &str) {
    assert_eq!(findings(flags, name, &template.replace('@', raising)), [expected]);
    assert_eq!(findings(flags, name, &template.replace('@', near)), [""; 0]);
}

#[test]
fn each_example_has_its_golden_account() {
    for entry in std::fs::read_dir(repository().join("examples")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let ran = match name.rsplit_once('.') {
            Some((stem, "html")) => run_example(&["trace", "--scenario", &format!("{stem}.scenario.json"), &name]),
            Some((_, "js")) => run_example(&["trace", &name]),
            _ => continue,
        };
        expect_file![format!("golden/trace/{name}.txt")].assert_eq(&ran.stdout);
    }
}

#[test]
fn a_long_task_is_found_at_its_loop() {
    let code =
        "setTimeout(() => {\nconst end = Date.now() + @;\nwhile (Date.now() < end);\n}, 1);\nsetTimeout(() => {}, 5)";
    check(&[], "app.js", code, ["80", "30"], "long task 3");
}

#[test]
fn a_starved_loop_is_found() {
    let code = "let left = 500;\nconst again = () => left-- && @(again);\nagain()";
    check(&["--max-microtasks", "100"], "app.js", code, ["queueMicrotask", "setImmediate"], "starved loop 2");
}

#[test]
fn reflows_in_a_loop_are_found() {
    let code = "<p id=p>text</p><script>for (let i = 0; i < 5; i++) {\n@;\np.offsetWidth }</script>";
    check(&[], "page.html", code, ["p.style.width = i + 'px'", "i"], "forced reflow 3");
}

#[test]
fn clamped_and_overflowed_timers_are_found() {
    let nested = "<script>let left = 9;\nconst again = () => left-- && setTimeout(again, @);\nagain()</script>";
    check(&[], "page.html", nested, ["0", "4"], "clamped timer 2");
    let delays = ["2 ** 31", "2 ** 31 - 1"];
    check(&[], "page.html", "<script>\nsetTimeout(() => {}, @)</script>", delays, "overflowed timer 2");
    check(&[], "app.js", "\nsetTimeout(console.log, @)", delays, "overflowed timer 2");
}

#[test]
fn a_clamp_that_runs_down_during_the_work_is_no_finding() {
    let work = "const work = (ms) => { for (const end = Date.now() + ms; Date.now() < end; ); }; let left = 9";
    for (timer, placings) in [
        (
            "(function piece() { @ })()",
            ["work(9); left-- && setTimeout(piece)", "left-- && setTimeout(piece); work(9)"],
        ),
        ("(function piece() { left-- && setTimeout(piece); queueMicrotask(() => work(@)) })()", ["1", "9"]),
        ("const id = setInterval(() => left-- ? work(@) : clearInterval(id))", ["1", "9"]),
    ] {
        check(&[], "page.html", &format!("<script>{work};\n{timer}</script>"), placings, "clamped timer 2");
    }
}

#[test]
fn an_unhandled_rejection_is_found() {
    let code = "\nconst failed = Promise.reject(new Error('no'));\n@(() => failed.catch(() => {}), 20)";
    check(&[], "app.js", code, ["setTimeout", "queueMicrotask"], "unhandled rejection 2");
    check(
        &[],
        "page.html",
        &format!("<script>{code}</script>"),
        ["setTimeout", "queueMicrotask"],
        "unhandled rejection 2",
    );
}

#[test]
fn what_keeps_the_process_alive_is_found() {
    check(&["--until", "1s"], "app.js", "\nsetInterval(() => {}, 100)@", ["", ".unref()"], "kept alive 2");
    check(&[], "app.js", "\nrequire('net').createServer().listen(0)@", ["", ".close()"], "kept alive 2");
    let race = "const limit = new Promise((done) =>\nsetTimeout(done, 5000));\n@.then(() => console.log('done'))";
    check(&[], "app.js", race, ["Promise.race([1, limit])", "limit"], "kept alive 2");
}

#[test]
fn packages_and_repeats_are_folded_and_built_ins_hidden() {
    let folder = Folder::with(&[
        ("node_modules/@some/slow/index.js", "module.exports = async () => { await 1; await 2; await 3 }"),
        (
            "app.js",
            "require('@some/slow')();\nrequire('stream').Readable.from([1]).resume();\nfor (let i = 0; i < 50; i++) setImmediate(console.log, i)",
        ),
    ]);
    let (folded, whole) =
        (folder.run(&["trace", "app.js"]).stdout, folder.run(&["trace", "--unfold", "app.js"]).stdout);
    assert!(
        folded.contains("3 jobs in @some/slow") && folded.contains("the same 47 more times, printing 47 lines"),
        "{folded}"
    );
    assert!(
        whole.contains("> 25\n") && whole.matches(" await ").count() >= 3 && !whole.contains("app.js:2"),
        "{whole}"
    );
}

#[test]
fn escapes_stay_text_and_colour_follows_the_terminal() {
    let folder = Folder::with(&[("\x1b[2J.js", "setTimeout(() => console.log('\\x1b[2J')) // \x1b[1m")]);
    let ran = folder.run(&["trace", "\x1b[2J.js"]);
    assert!(!ran.stdout.contains('\x1b') && ran.stdout.contains("> \\u{1b}[2J"), "{ran:#?}");
    let has_colour = |variable| {
        let mut command = command_in(folder.path(), &["trace", "-e", "1"]);
        command.env_remove("NO_COLOR").env(variable, "1").output().unwrap().stdout.contains(&0x1b)
    };
    assert_eq!([has_colour("CLICOLOR_FORCE"), has_colour("NO_COLOR"), has_colour("UNRELATED")], [true, false, false]);
}

#[test]
fn a_trace_is_written_after_ctrl_c() {
    for (flags, code) in [(&["--until", "never"][..], "for (;;);"), (&["--real"], "setInterval(() => {}, 1e6)")] {
        let folder = Folder::with(&[("app.js", &format!("console.error('started'); {code}"))]);
        let words = [&["trace", "--jsonl", "out.jsonl", "--html", "out.html"], flags, &["app.js"]].concat();
        let mut child = command_in(folder.path(), &words).stderr(Stdio::piped()).spawn().unwrap();
        let mut stderr = BufReader::new(child.stderr.take().unwrap());
        stderr.read_line(&mut String::new()).unwrap();
        run(&["--real", "-e", &format!("process.kill({}, 'SIGINT')", child.id())]).prints("");
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert!(events(&folder).last().unwrap()["reason"].as_str().unwrap().contains("interrupted"));
        assert!(folder.read("out.html").ends_with("</script>\n"));
    }
}

#[test]
fn a_schedule_is_traced_as_it_is_run() {
    let explored = run_example(&["explore", "flaky.js"]).stdout;
    let token = explored.split(' ').find(|word| word.starts_with("et3-")).unwrap();
    let ran = run_example(&["trace", "--schedule", token, "flaky.js"]);
    assert!(ran.code == 1 && ran.stdout.contains("! AssertionError") && ran.stderr.is_empty(), "{ran:#?}");
}

#[test]
fn no_file_of_the_users_is_replaced() {
    let folder = Folder::with(&[("page.html", "<p>mine"), ("app.js", "1")]);
    folder.run(&["trace", "--html", "page.html", "app.js"]).ends_with(2, &["page.html exists"]);
    folder
        .run(&["trace", "--jsonl", "app.js", "page.html"])
        .ends_with(2, &["app.js is not a file that --jsonl may replace"]);
    folder
        .run(&["trace", "--perfetto", "no/such.json", "app.js"])
        .ends_with(2, &["cannot write no/such.json", "--perfetto"]);
    (0..2).for_each(|_| folder.run(&["trace", "--html", "viewer.html", "app.js"]).prints(""));
    assert_eq!([folder.read("page.html"), folder.read("app.js")], ["<p>mine", "1"]);
}

#[test]
fn a_character_that_falls_across_writes_is_whole() {
    let folder = Folder::with(&[]);
    let script = "const bytes = Buffer.from('€😀\\n');
        for (const byte of bytes) for (const out of [process.stdout, process.stderr]) out.write(Buffer.of(byte));
        process.stdout.write(bytes.subarray(0, 2))";
    folder.run(&["trace", "--jsonl", "t.jsonl", "-e", script]);
    let text_of = |stream: &str| {
        let trace = folder.read("t.jsonl");
        let events = trace.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        events.filter(|event| event["type"] == stream).map(|event| event["text"].as_str().unwrap().to_owned()).collect()
    };
    let texts: [String; 2] = ["stdout", "stderr"].map(text_of);
    assert_eq!(texts, ["€😀\n\u{fffd}", "€😀\n"]);
}
