use everytick_engine::Realm;

use crate::rig::*;

#[test]
fn realms_have_their_own_globals_and_one_queue_of_jobs() {
    let lines = record(|cx| {
        let other = cx.new_realm(None).unwrap();
        cx.global().set("other", other.global()).unwrap();
        eval(other, "var later = (call) => Promise.resolve().then(call)").unwrap();
        run_to_end(
            cx,
            "log([typeof later, other.Array === Array, typeof other.log]);
             queueMicrotask(() => log(1)); other.later(() => log(2)); queueMicrotask(() => log(3));",
        );
    });
    assert_eq!(lines, ["undefined,false,undefined", "1", "2", "3"]);
}

#[test]
fn a_successor_takes_over_references_but_not_variables() {
    record(|cx| {
        let first = cx.new_realm(None).unwrap();
        cx.global().set("frame", first.global()).unwrap();
        cx.global().set("oldPage", eval(first, "var page = 'first'; () => page").unwrap()).unwrap();
        eval(cx.new_realm(Some(first.realm())).unwrap(), "var page = 'second'").unwrap();
        assert_eq!(eval_text(cx, "[frame.page, oldPage(), frame.globalThis === frame]"), "second,first,true");
    });
}

#[test]
fn a_loop_in_another_realm_can_be_stopped_and_the_run_resumed() {
    let recorder = Recorder { terminate_at_poll: Some(2), ..Recorder::default() };
    new_engine().enter(&recorder, |cx| {
        assert!(eval(cx.new_realm(None).unwrap(), "for (;;) try { for (;;); } finally { continue; }").is_err());
        assert!(cx.resume());
        assert_eq!(eval_text(cx, "6 * 7"), "42");
    });
}

#[test]
fn a_restore_keeps_the_realms_of_its_snapshot_and_no_others() {
    let mut engine = new_engine();
    let kept = engine.enter(&(), |cx| cx.new_realm(None).unwrap().realm());
    let snapshot = engine.snapshot();
    for _ in 0..2 {
        engine.enter(&(), |cx| {
            assert_eq!(cx.realm(), Realm::FIRST);
            assert_eq!(eval_text(cx.in_realm(kept), "globalThis.runs = (globalThis.runs ?? 0) + 1"), "1");
            assert_eq!(cx.new_realm(None).unwrap().realm().number(), 2);
        });
        engine.restore(&snapshot).unwrap();
    }
}
