use everytick_engine::{Bytes, Context, Handle, NativeModule, PromiseState, Result, Thrown, Value, natives};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::rig::*;

const NATIVES: NativeModule = natives!("test/values.native", {
    "number" => echo::<f64>,
    "count" => echo::<u32>,
    "text" => echo::<String>,
    "maybe" => echo::<Option<bool>>,
    "pairs" => echo::<Vec<(String, i32)>>,
    "bytes" => echo::<Bytes>,
    "fill" => fill,
    "failSilently" => fail_silently,
});

fn echo<T>(_: Context<'_>, value: T) -> Result<T> {
    Ok(value)
}

fn fill<'js>(_: Context<'js>, array: Value<'js>, byte: u8) -> Result<()> {
    array.with_bytes_mut(|bytes| bytes.fill(byte))
}

fn fail_silently(_: Context<'_>) -> Result<()> {
    Err(Thrown)
}

#[test]
fn natives_convert_strictly() {
    let cases = [
        ("Object.is(number(-0), -0) && Object.is(number(NaN), NaN)", "true"),
        ("number('1')", "TypeError: expected a number, not string"),
        ("number({ valueOf: panic })", "TypeError: expected a number, not Object"),
        ("number()", "TypeError: expected a number, not undefined"),
        ("count(2 ** 32 - 1)", "4294967295"),
        ("count(-1)", "TypeError: expected an integer from 0 to 4294967295, not -1"),
        ("count(1.5)", "TypeError: expected an integer from 0 to 4294967295, not 1.5"),
        ("text('é\\0😀\\ud800!')", "é\0😀\u{fffd}!"),
        ("text('a'.repeat(9000) + 'b'.repeat(9000)).length", "18000"),
        ("[maybe(), maybe(null), maybe(false)].map(String)", "undefined,undefined,false"),
        ("JSON.stringify(pairs(Object.freeze([['a', 1], ['b', -2]])))", r#"[["a",1],["b",-2]]"#),
        ("pairs([['a']])", "TypeError: expected an array of length 2, not Array"),
        ("pairs(new Proxy([], { get: panic }))", "TypeError: expected an array, not Proxy"),
        (
            "pairs(Object.defineProperty([], 0, { get: panic }))",
            "TypeError: expected an array without holes or getters",
        ),
        ("bytes(Uint8Array.of(1, 2, 3).subarray(1))", "2,3"),
        ("bytes(new Uint8Array()).length", "0"),
        ("bytes([1])", "TypeError: expected a Uint8Array, not Array"),
        ("{ const all = new Uint8Array(4); fill(all.subarray(1, 3), 7); all }", "0,7,7,0"),
        ("failSilently()", "Error: a native function failed without an exception"),
    ];
    record(|cx| {
        add_globals(cx, NATIVES);
        for (source, expected) in cases {
            assert_eq!(eval_text(cx, source), expected, "{source}");
        }
    });
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn values_survive_a_round_trip(key in any::<String>(), value in any::<(f64, i32, Option<String>, Vec<bool>)>()) {
        record(|cx| {
            let object = cx.object().unwrap();
            object.define(&key, value.clone()).unwrap();
            assert_eq!(object.get(&key).unwrap().to(), Ok(value));
        });
    }
}

#[test]
fn a_key_is_not_confused_with_its_bytes_read_as_latin_1() {
    record(|cx| assert!(eval(cx, "({ 'Ã©': 1 })").unwrap().get("é").unwrap().is_undefined()));
}

#[test]
fn a_long_message_is_thrown_whole() {
    let message = "%s é ".repeat(200);
    record(|cx| assert_eq!(describe(cx, Err(cx.throw_range_error(&message))), format!("RangeError: {message}")));
}

#[test]
fn a_stale_handle_finds_nothing() {
    record(|cx| {
        let stale: Handle = cx.value("old").unwrap().to().unwrap();
        cx.release(stale);
        let fresh = cx.keep(cx.value("new").unwrap());
        cx.release(stale);
        assert!(cx.get(stale).is_undefined());
        assert_eq!(cx.take(fresh).to_text().unwrap(), "new");
    });
}

#[test]
fn handles_and_calls_leave_nothing_behind() {
    record(|cx| {
        add_globals(cx, NATIVES);
        let churn = || {
            for _ in 0..100 {
                let function = eval(cx, "setData({}); async (list) => pairs(await list)").unwrap();
                let callback = cx.keep_callback(&function);
                cx.call_callback(callback, &cx.undefined(), &[cx.value(vec![("é", 1)]).unwrap()]).unwrap();
                cx.run_job().unwrap();
                cx.release_callback(callback);
            }
            cx.collect_garbage();
            cx.live_bytes()
        };
        assert_eq!(churn(), churn());
    });
}

#[test]
#[should_panic = "bytes were lent"]
fn javascript_cannot_run_while_bytes_are_lent() {
    record(|cx| {
        let array = eval(cx, "var array = new Uint8Array(4); array").unwrap();
        array.with_bytes(|_| eval_text(cx, "array.buffer.transfer()")).unwrap();
    });
}

#[test]
fn a_detached_buffer_has_no_bytes() {
    record(|cx| {
        let array = eval(cx, "const array = new Uint8Array(4); array.buffer.transfer(); array").unwrap();
        assert_eq!(array.to(), Ok(Bytes(Vec::new())));
    });
}

#[test]
fn kinds_ignore_disguises() {
    let cases = [
        ("Object.setPrototypeOf(new Map(), null)", "Map"),
        ("({ [Symbol.toStringTag]: 'Map' })", "Object"),
        ("new Proxy(() => {}, {})", "Proxy"),
        ("new Set().values()", "Set Iterator"),
        ("async () => {}", "AsyncFunction"),
        ("Promise.withResolvers().resolve", "Function"),
        ("null", "null"),
        ("1n", "bigint"),
    ];
    record(|cx| {
        for (source, expected) in cases {
            assert_eq!(eval(cx, source).unwrap().kind_of(), expected, "{source}");
        }
    });
}

#[test]
fn promises_and_proxies_can_be_looked_into() {
    record(|cx| {
        let state = |source| eval(cx, source).unwrap().promise_details();
        assert!(matches!(state("new Promise(() => {})"), Some(PromiseState::Pending)));
        assert!(matches!(state("Promise.resolve(1)"), Some(PromiseState::Fulfilled(one)) if one.to() == Ok(1)));
        assert!(matches!(state("Promise.reject(2)"), Some(PromiseState::Rejected(two)) if two.to() == Ok(2)));
        assert!(state("({ then() {} })").is_none());

        let proxy = eval(cx, "var revocable = Proxy.revocable([], {}); revocable.proxy").unwrap();
        assert_eq!(format!("{:?}", proxy.proxy_details()), "Some((Array, Object))");
        eval_text(cx, "revocable.revoke()");
        assert_eq!(format!("{:?}", proxy.proxy_details()), "Some((null, null))");
    });
}

#[test]
fn a_preview_shows_what_is_left_without_advancing() {
    record(|cx| {
        let preview = |source| {
            let entries = eval(cx, source).unwrap().preview_entries().unwrap();
            entries.map(|(entries, are_pairs)| format!("{} {are_pairs}", entries.to_text().unwrap()))
        };
        eval_text(cx, "var map = new Map([[1, 'a'], [2, 'b'], [3, 'c']]), rest = map.entries(); rest.next()");
        assert_eq!(preview("map.delete(1); map.delete(2); rest").unwrap(), "3,c true");
        assert_eq!(eval_text(cx, "[...rest]"), "3,c");
        assert_eq!(preview("rest").unwrap(), " true");
        assert_eq!(preview("map.values()").unwrap(), "c false");
        assert_eq!(preview("new Set([1]).entries()").unwrap(), "1,1 true");
        assert_eq!(preview("new WeakSet([map])").unwrap(), "[object Map] false");
        assert_eq!(preview("[].values()"), None);
    });
}
