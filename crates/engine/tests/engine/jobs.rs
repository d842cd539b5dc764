use everytick_engine::Callback;

use crate::rig::*;

fn observed(source: &str) -> Vec<String> {
    record(|cx| {
        cx.observe_jobs(true);
        run_to_end(cx, source);
    })
}

#[test]
fn each_job_is_reported_with_its_kind_and_the_line_that_registered_it() {
    let source = "
        const { promise, resolve } = Promise.withResolvers();
        promise.then(() => {});
        promise.catch(() => {});
        (async () => {
            const local = 1;
            await promise;
        })();
        queueMicrotask(() => {});
        resolve();
        new Promise((settle) => settle(promise));";
    let expected =
        ["callback", "then from line 3", "pass-on from line 4", "await from line 7", "thenable", "adopt from line 0"];
    assert_eq!(observed(source), expected);
}

#[test]
fn an_await_is_located_at_its_keyword() {
    let source = "
        async function* generate() {
            await null;
            await Math.max(
                Math.abs(1),
            );
        }
        generate().next();";
    assert_eq!(observed(source), ["await from line 3", "await from line 4"]);
}

#[test]
fn a_reaction_from_before_the_watch_has_no_token() {
    let lines = record(|cx| {
        run_to_end(cx, "var pending = Promise.withResolvers(); pending.promise.then(() => {})");
        cx.observe_jobs(true);
        run_to_end(cx, "pending.resolve()");
    });
    assert_eq!(lines, ["then"]);
}

#[test]
fn a_queued_callbacks_exception_comes_out_of_its_job() {
    assert_eq!(run("queueMicrotask(() => { throw 'oops' }); log('first')"), ["first", "uncaught oops"]);
}

#[test]
fn rejections_are_reported_until_handled() {
    let source = "const late = Promise.reject('late'); queueMicrotask(() => late.catch(() => {}))";
    assert_eq!(run(source), ["rejected late", "handled late"]);
}

#[test]
fn a_promise_marked_as_handled_is_not_reported() {
    let lines = record(|cx| {
        eval(cx, "var pending = Promise.withResolvers(); pending.promise").unwrap().mark_promise_handled();
        run_to_end(cx, "pending.reject('quiet'); Promise.reject('loud')");
    });
    assert_eq!(lines, ["rejected loud"]);
}

#[test]
fn context_data_follows_continuations() {
    let source = "
        const { promise, resolve } = Promise.withResolvers();
        setData('a');
        promise.then(() => { log(getData()); setData('leak'); });
        setData('b');
        (async () => { await promise; log(getData()); await null; log(getData()); })();
        setData('c');
        queueMicrotask(() => log(getData()));
        setData('outer');
        resolve();";
    let lines = record(|cx| {
        run_to_end(cx, source);
        run_to_end(cx, "log(getData())");
    });
    assert_eq!(lines, ["c", "a", "b", "b", "outer"]);
}

#[test]
fn a_callback_runs_with_the_context_data_it_was_kept_with() {
    record(|cx| {
        let callback: Callback = eval(cx, "setData('then'); () => { throw getData() }").unwrap().to().unwrap();
        cx.set_context_data(cx.value("now").unwrap());
        for _ in 0..2 {
            assert_eq!(describe(cx, cx.call_callback(callback, &cx.undefined(), &[])), "then");
            assert_eq!(cx.context_data().to_text().unwrap(), "now");
        }
        cx.release_callback(callback);
        assert!(cx.call_callback(callback, &cx.undefined(), &[]).is_err());
    });
}

#[test]
fn a_weak_target_lives_until_the_host_lets_go() {
    record(|cx| {
        assert_eq!(
            eval_text(cx, "var strong = {}, made = new WeakRef({}), read = new WeakRef(strong); made.deref()"),
            "[object Object]"
        );
        cx.clear_kept_objects();
        assert_eq!(eval_text(cx, "read.deref(); strong = null; [made.deref(), read.deref()]"), ",[object Object]");
        cx.clear_kept_objects();
        assert_eq!(eval_text(cx, "read.deref()"), "undefined");
    });
}

#[test]
fn finalizers_wait_for_the_host() {
    let lines = record(|cx| {
        run_to_end(cx, "var registry = new FinalizationRegistry(log); registry.register({}, 'plain');");
        run_to_end(cx, "{ const a = {}; a.a = a; registry.register(a, 'cycle') } log('script')");
        cx.collect_garbage();
        assert!(!cx.has_job());
        while let Some(finalizer) = cx.take_finalization() {
            finalizer.call(&cx.undefined(), &[]).unwrap();
        }
    });
    assert_eq!(lines, ["script", "plain", "cycle"]);
}
