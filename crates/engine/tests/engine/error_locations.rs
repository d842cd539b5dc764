use everytick_engine::{Context, Location};

use crate::rig::*;

fn show(cx: Context<'_>, location: Option<Location>) -> String {
    location.map_or("nowhere".to_owned(), |at| format!("{}:{}:{}", cx.script_name(at.script), at.line, at.column))
}

/// Where the source's exception was thrown, and where it was made.
fn locations(source: &str) -> Vec<String> {
    record(|cx| {
        assert!(eval(cx, source).is_err(), "{source}");
        let found = [cx.throw_location(), cx.catch().error_location()].map(|location| show(cx, location));
        cx.state::<Vec<String>>().extend(found);
    })
}

#[test]
fn an_exception_knows_where_it_was_thrown_and_made() {
    let cases = [
        ("\n  throw 5", ["test.js:2:3", "nowhere"]),
        ("const error = new Error()\nerror.stack = ''\nthrow error", ["test.js:3:1", "test.js:1:15"]),
        ("Error.stackTraceLimit = 0\nthrow new Error()", ["test.js:2:1", "test.js:2:7"]),
        ("class Mine extends Error {}\nthrow new Mine()", ["test.js:2:1", "test.js:2:7"]),
        ("function f() {\n  null.x\n}\nf()", ["test.js:2:8", "test.js:2:8"]),
        ("JSON.parse(\n'{')", ["test.js:1:6", "test.js:1:6"]),
        ("try {\n  throw 5\n} finally {\n  String(1)\n}", ["test.js:2:3", "nowhere"]),
        ("try {\n  throw 5\n} catch (five) {\n  throw five\n}", ["test.js:4:3", "nowhere"]),
        ("\neval('1 +')", ["test.js:2:1", "test.js:2:1"]),
        ("\nlet a = )", ["nowhere", "test.js:2:9"]),
    ];
    for (source, expected) in cases {
        assert_eq!(locations(source), expected, "{source}");
    }
}

#[test]
fn an_earlier_exception_does_not_lend_its_place() {
    record(|cx| {
        eval_text(cx, "throw 5");
        eval_text(cx, ")");
        assert_eq!(cx.throw_location(), None);
    });
}
