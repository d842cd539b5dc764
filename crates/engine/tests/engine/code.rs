use everytick_engine::{Compiled, Context, SourceKind};

use crate::rig::*;

const COMMON_JS: SourceKind = SourceKind::Function { parameters: &["a", "b"] };

fn call_body(cx: Context<'_>, source: &str) -> String {
    let arguments = [cx.value(2).unwrap(), cx.value(3).unwrap()];
    let compiled = cx.compile("body.js", source, COMMON_JS, 1, 1);
    describe(cx, compiled.and_then(|compiled| cx.load(&compiled)?.call(&cx.undefined(), &arguments)))
}

#[test]
fn compiled_code_runs_in_another_engine_on_another_thread() {
    let source = "function f() { return here() } log(f()); log(f)";
    let compiled: Compiled =
        new_engine().enter(&(), |cx| cx.compile("far.js", source, SourceKind::Script, 1, 1)).unwrap();
    let run = move || record(|cx| drop(cx.run_script(&compiled).unwrap()));
    assert_eq!(std::thread::spawn(run).join().unwrap(), ["far.js:1:23", "function f() { return here() }"]);
}

#[test]
fn a_function_body_keeps_its_positions_however_the_file_was_saved() {
    let cases = [
        ("return a * b // no line end", "6"),
        ("'use strict'; return typeof this", "undefined"),
        ("return here()", "body.js:1:8"),
        ("\u{feff}return here()", "body.js:1:8"),
        ("#!/usr/bin/env node\r\n\r\n  return here()\r\n", "body.js:3:10"),
        ("\u{feff}#!/usr/bin/env node\nreturn here()", "body.js:2:8"),
        ("return '\0'.length", "1"),
        ("", "undefined"),
    ];
    record(|cx| {
        for (source, expected) in cases {
            assert_eq!(call_body(cx, source), expected, "{source:?}");
        }
    });
}

#[test]
fn a_function_body_cannot_close_its_wrapper() {
    record(|cx| {
        for source in ["\n}\n\n", "\n}, function () {\n\n", "\n}; log('outside'); {\n\n"] {
            assert!(cx.compile("body.js", source, COMMON_JS, 1, 1).is_err(), "{source:?}");
            let stack = cx.catch().get("stack").unwrap().to_text().unwrap();
            assert!(stack.contains("body.js:2"), "{stack}");
        }
        assert!(call_body(cx, "if (a) {").starts_with("SyntaxError"));
    });
}

#[test]
fn a_script_can_start_in_the_middle_of_a_file() {
    let lines = record(|cx| {
        let compiled = cx.compile("page.html", "log(here())\nlog(here())", SourceKind::Script, 7, 11).unwrap();
        cx.run_script(&compiled).unwrap();
    });
    assert_eq!(lines, ["page.html:7:15", "page.html:8:5"]);
}

#[test]
fn code_made_by_eval_is_located_at_its_caller() {
    let lines = run("\nlog(new Function('return here()')().split(':', 2))");
    assert_eq!(lines, ["test.js,2"]);
    record(|cx| assert_eq!(cx.user_location(), None));
}
