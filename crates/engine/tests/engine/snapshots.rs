use everytick_engine::{Engine, EngineError};

use crate::rig::*;

const MESSY_PROGRAM: &str = "
    log(typeof leftover);
    globalThis.leftover = Array.from({ length: 5000 }, (_, i) => ({ i, text: 'x'.repeat(i % 700) }));
    Array.prototype.join = () => 'patched';
    let counter = 0;
    for (let i = 0; i < 30000; i++) counter += i;
    log(Math.random());
    log(JSON.stringify([...new Set(leftover.slice(0, 3))]));
    (async () => { await null; log('job'); queueMicrotask(terminate); queueMicrotask(() => log('never')); })();";

fn observe(engine: &mut Engine) -> (Vec<String>, u32, usize) {
    let recorder = Recorder::default();
    let live_bytes = engine.enter(&recorder, |cx| {
        run_to_end(cx, MESSY_PROGRAM);
        cx.live_bytes()
    });
    (recorder.lines.take(), recorder.polls.get(), live_bytes)
}

#[test]
fn a_restored_engine_acts_like_a_new_one() {
    let expected = observe(&mut new_engine());
    assert_eq!([&expected.0[0], &expected.0[3], &expected.0[4]], ["undefined", "job", "terminated"]);

    let mut engine = new_engine();
    let fresh = engine.snapshot();
    for _ in 0..3 {
        assert_eq!(observe(&mut engine), expected);
        engine.restore(&fresh).unwrap();
    }
}

#[test]
fn snapshots_coexist_and_keep_their_handles() {
    let mut engine = new_engine();
    let handle = engine.enter(&(), |cx| cx.keep(eval(cx, "var list = [1]; list").unwrap()));
    let early = engine.snapshot();
    engine.enter(&(), |cx| eval_text(cx, "list.push(2)"));
    let late = engine.snapshot();
    for (snapshot, expected) in [(&early, "1"), (&late, "1,2"), (&early, "1")] {
        engine.restore(snapshot).unwrap();
        assert_eq!(engine.enter(&(), |cx| cx.take(handle).to_text().unwrap()), expected);
    }
}

#[test]
fn another_engines_snapshot_is_refused() {
    assert!(matches!(new_engine().restore(&new_engine().snapshot()), Err(EngineError::ForeignSnapshot)));
}

#[test]
fn garbage_is_reused_or_given_back() {
    let size_after = |source| {
        let mut engine = new_engine();
        engine.enter(&(), |cx| eval_text(cx, source));
        engine.snapshot().size()
    };
    assert!(size_after("") < 300_000);
    assert!(size_after("new ArrayBuffer(1e7).byteLength") < 300_000);
    let once = size_after("Array.from({ length: 20000 }, () => ({})).length");
    let often = size_after("for (let i = 0; i < 50; i++) Array.from({ length: 20000 }, () => ({})).length");
    assert!(often < once * 3 / 2, "one round left {once} bytes, and fifty left {often}");
}

#[test]
fn random_numbers_follow_the_seed() {
    let draw = |seed| {
        record(|cx| {
            cx.seed_random(seed);
            run_to_end(cx, "log(Math.random())");
        })
    };
    assert_eq!(draw(0), draw(0));
    assert_ne!(draw(0), draw(1));
}

#[test]
fn the_date_comes_from_the_host_in_utc() {
    let lines = run("log(Date.now()); log(new Date().toISOString()); log(new Date(2026, 6, 1).toISOString())");
    assert_eq!(lines, ["86400000", "1970-01-02T00:00:00.000Z", "2026-07-01T00:00:00.000Z"]);
}

#[test]
fn only_the_languages_globals_exist() {
    let names = "['performance', 'queueMicrotask', 'DOMException', 'InternalError', 'atob', 'btoa', 'WeakRef']";
    let source = format!("{names}.filter((name) => name in globalThis)");
    assert_eq!(Engine::new(HEAP_LIMIT).unwrap().enter(&(), |cx| eval_text(cx, &source)), "WeakRef");
}
