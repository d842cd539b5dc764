use std::panic::{AssertUnwindSafe, catch_unwind};

use everytick_engine::{Engine, EngineError, FUEL_PER_POLL};

use crate::rig::*;

/// Places where the language catches exceptions, each around a call of `stop`.
const CATCHERS: &[&str] = &[
    "try { stop() } catch { escaped = true } finally { escaped = true }",
    "new Promise(stop); escaped = true",
    "Promise.try(stop); escaped = true",
    "Promise.resolve({ get then() { stop() } }); escaped = true",
    "new Promise((resolve) => { resolve({ get then() { stop() } }); escaped = true })",
    "Promise.resolve({ then: stop }).catch(() => { escaped = true })",
    "Promise.resolve().then(stop).catch(() => { escaped = true })",
    "Promise.all({ [Symbol.iterator]: stop }); escaped = true",
    "(async () => stop())(); escaped = true",
    "(async () => { try { await null; stop() } finally { escaped = true } })()",
    "(async () => { try { await { get then() { stop() } } } finally { escaped = true } })(); escaped = true",
    "(async function* () { stop() })().next(); escaped = true",
    "(async () => { try { for await (const _ of (async function* () { yield; stop() })()); } finally { escaped = true } })()",
    "for (const _ of { [Symbol.iterator]: () => ({ next: () => ({}), return() { escaped = true } }) }) stop()",
    "{ using resource = { [Symbol.dispose]() { escaped = true } }; stop() }",
    "Array.fromAsync({ [Symbol.asyncIterator]: stop }); escaped = true",
    "import({ toString: stop }); escaped = true",
    "Error.prepareStackTrace = stop; try { new Error().stack } catch {} escaped = true",
];

/// The flag is a byte that can be read after termination, when no JavaScript can run.
fn assert_never_escapes(stop: &str, terminate_at_poll: Option<u32>, ending: &str) {
    let mut engine = new_engine();
    let flag = engine.enter(&(), |cx| cx.keep(eval(cx, "var flag = new Uint8Array(1); flag").unwrap()));
    let fresh = engine.snapshot();
    for catcher in CATCHERS {
        let recorder = Recorder { terminate_at_poll, ..Recorder::default() };
        let source = format!("function stop() {{ {stop} }}\n{}", catcher.replace("escaped = true", "flag[0] = 1"));
        let escaped = engine.enter(&recorder, |cx| {
            run_to_end(cx, &source);
            cx.get(flag).with_bytes(|bytes| bytes[0] == 1).unwrap()
        });
        assert_eq!((recorder.lines.take(), escaped), (vec![ending.to_owned()], false), "{catcher}");
        engine.restore(&fresh).unwrap();
    }
}

#[test]
fn termination_by_a_native_is_never_swallowed() {
    assert_never_escapes("terminate()", None, "terminated");
}

#[test]
fn termination_for_fuel_is_never_swallowed() {
    assert_never_escapes("for (;;);", Some(2), "terminated");
}

#[test]
fn termination_in_a_regular_expression_is_never_swallowed() {
    assert_never_escapes("/(a*)*b/.test('a'.repeat(60))", Some(2), "terminated");
}

#[test]
fn a_failed_allocation_is_never_swallowed() {
    assert_never_escapes("new ArrayBuffer(1e9)", None, "out of memory");
}

#[test]
fn every_call_fails_after_termination() {
    record(|cx| {
        let function = eval(cx, "() => 1").unwrap();
        cx.terminate();
        cx.catch();
        cx.reset_fuel();
        assert!(function.call(&cx.undefined(), &[]).is_err() && function.get("name").is_err());
        assert!(eval(cx, "1").is_err() && cx.run_job().is_err());
    });
}

#[test]
fn memory_bombs_end_the_run_and_a_restore_recovers() {
    let bombs = [
        "const all = []; for (;;) try { all.push({}) } catch {}",
        "let list; for (;;) list = { list }",
        "const all = []; for (;;) all.push('x'.repeat(1e6) + all.length)",
        "const map = new Map(); for (let i = 0; ; i++) map.set(i, i)",
        "new Array(2e7).fill(0)",
        "(function split() { Promise.resolve().then(split); Promise.resolve().then(split) })()",
        "(async function split() { await null; split(); split() })()",
        "(function chain() { return Promise.resolve().then(chain) })()",
    ];
    let mut engine = new_engine();
    let fresh = engine.snapshot();
    for bomb in bombs {
        let recorder = Recorder::default();
        engine.enter(&recorder, |cx| run_to_end(cx, bomb));
        engine.restore(&fresh).unwrap();
        engine.enter(&recorder, |cx| run_to_end(cx, "log('recovered')"));
        assert_eq!(recorder.lines.take(), ["out of memory", "recovered"], "{bomb}");
    }
}

#[test]
fn garbage_cycles_do_not_count_against_the_limit() {
    let source = "for (let i = 0; i < 200; i++) { const a = { bytes: new ArrayBuffer(1e6) }; a.a = a } log('done')";
    assert_eq!(run(source), ["done"]);
}

#[test]
fn unusable_limits_are_errors() {
    assert!(matches!(Engine::new(0), Err(EngineError::HeapLimitTooSmall { .. })));
    assert!(matches!(Engine::new(usize::MAX), Err(EngineError::HeapLimitTooLarge { .. })));
}

#[test]
fn recursion_goes_as_deep_as_in_node_and_then_throws() {
    let lines = run("let depth = 0; try { (function dive() { depth++; dive() })() } catch (e) { log(e); log(depth) }");
    assert_eq!(lines[0], "RangeError: Maximum call stack size exceeded");
    assert!(lines[1].parse::<u32>().unwrap() >= 12_500, "only {} frames", lines[1]);
}

#[test]
fn recursion_through_natives_and_the_parser_throws_too() {
    for source in
        ["const o = { toString() { log(o) } }; log(o)", "eval('['.repeat(1e6))", "JSON.parse('['.repeat(1e6))"]
    {
        assert_eq!(run(source), ["uncaught RangeError: Maximum call stack size exceeded"], "{source}");
    }
}

#[test]
fn atomics_wait_never_blocks() {
    let lines = run("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)");
    assert!(lines[0].starts_with("uncaught TypeError"), "{lines:?}");
}

#[test]
fn a_panic_terminates_the_run_and_comes_out_of_enter() {
    let (mut engine, recorder) = (new_engine(), Recorder::default());
    let enter = || engine.enter(&recorder, |cx| run_to_end(cx, "try { panic() } finally { log('finally') }"));
    let panic = catch_unwind(AssertUnwindSafe(enter)).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"a native panicked"));
    assert_eq!(recorder.lines.take(), ["terminated"]);
}

#[test]
fn fuel_counts_calls_and_backward_jumps() {
    let polls = |body: &str| {
        let recorder = Recorder::default();
        let source = format!("function f() {{}} for (let i = 0; i < {FUEL_PER_POLL} * 5; i++) {{ {body} }}");
        new_engine().enter(&recorder, |cx| run_to_end(cx, &source));
        recorder.polls.get()
    };
    assert_eq!([polls(""), polls("if (i % 2) f.x = 1; else f.y = 1; f.z = 1"), polls("f()")], [5, 5, 10]);
}

#[test]
fn fuel_can_be_reset_or_left_alone() {
    let recorder = Recorder::default();
    new_engine().enter(&recorder, |cx| {
        let spend_most = || eval_text(cx, "for (let i = 0; i < 9000; i++);");
        spend_most();
        cx.reset_fuel();
        spend_most();
        cx.without_fuel(|| [spend_most(), spend_most(), eval_text(cx, "/(a*)*b/.test('a'.repeat(16))")]);
        assert_eq!(recorder.polls.get(), 0);
        spend_most();
        assert_eq!(recorder.polls.get(), 1);
    });
}
