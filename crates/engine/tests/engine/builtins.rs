use everytick_engine::{Bundle, Context, NativeModule, Result, natives};

use crate::rig::*;

const NATIVES: NativeModule = natives!("node/fs/disk.native", { "double" => double });

fn double(_: Context<'_>, number: f64) -> Result<f64> {
    Ok(number * 2.0)
}

const FILES: &[(&str, &str)] = &[
    ("node/entry.js", "module.exports = require;"),
    (
        "node/fs/read.js",
        "exports.all = [require('./disk.native').double(2), require('../a.js').name, require('#web/c.js')];",
    ),
    ("node/a.js", "exports.name = 'a'; exports.echo = require('./b.js').seen;"),
    ("node/b.js", "exports.seen = require('./a.js').name;"),
    ("web/c.js", "module.exports = 'c';"),
    (
        "node/originals.js",
        "const Symbol = 'mine'; exports.check = () => [new Map([[1, 2]]).size, typeof globalThis.Map, Symbol];",
    ),
    ("node/hidden.js", "exports.locate = function locate(here) { return [0].map(() => here())[0]; };"),
    (
        "node/slot.js",
        "module.exports = class { #slot = 7; #read() { return this.#slot; } read() { return this.#read(); } };",
    ),
    ("node/slow.js", "for (let i = 0; i < 50000; i++);"),
    ("node/flaky.js", "if (!globalThis.ready) throw 'not ready'; module.exports = 'ready';"),
];

/// Also gives scripts the `require` of a file in `node/`.
fn install(cx: Context<'_>) {
    let files = FILES.iter().map(|&(id, source)| (id, &*cx.compile_builtin(id, source).unwrap().leak()));
    #[allow(unsafe_code, reason = "build scripts make bundles this way")]
    // SAFETY: the bytes come from `compile_builtin`.
    let bundle = unsafe { Bundle::new(Vec::from_iter(files).leak()) };
    cx.install_builtins(&[bundle], &[NATIVES]);
    cx.global().set("require", cx.require("node/entry.js").unwrap()).unwrap();
}

#[test]
fn each_realm_loads_its_own_files_but_private_names_are_shared() {
    record(|cx| {
        install(cx);
        cx.global().set("Theirs", cx.new_realm(None).unwrap().require("node/slot.js").unwrap()).unwrap();
        let source = "const Ours = require('./slot.js'); [Ours === Theirs, Ours.prototype.read.call(new Theirs())]";
        assert_eq!(eval_text(cx, source), "false,7");
    });
}

#[test]
fn require_behaves_as_in_common_js() {
    let cases = [
        ("require('./fs/read.js').all", "4,a,c"),
        ("require('./a.js').echo", "a"),
        ("require('./fs/disk.native') === require('#node/fs/disk.native')", "true"),
        ("require('./none.js')", "Error: there is no built-in module 'node/none.js'"),
        ("require('fs')", "Error: node/entry.js cannot require 'fs': use ./, ../ or #crate/"),
        ("require('./flaky.js')", "not ready"),
        ("globalThis.ready = true; require('./flaky.js')", "ready"),
        ("Map = 0; require('./originals.js').check()", "1,number,mine"),
        ("require('./hidden.js').locate", "function locate() { [native code] }"),
        ("require('./hidden.js').locate(here).split(':', 2)", "test.js,1"),
    ];
    record(|cx| {
        install(cx);
        for (source, expected) in cases {
            assert_eq!(eval_text(cx, source), expected, "{source}");
        }
    });
}

#[test]
fn loading_is_lazy_free_and_undone_by_a_restore() {
    let (mut engine, recorder) = (new_engine(), Recorder::default());
    engine.enter(&recorder, install);
    let installed = engine.snapshot();
    for _ in 0..2 {
        engine.enter(&recorder, |cx| {
            assert_eq!(cx.loaded_builtins(), ["node/entry.js"]);
            run_to_end(cx, "require('./slow.js'); log(require('./a.js').echo)");
            assert_eq!(cx.loaded_builtins(), ["node/entry.js", "node/slow.js", "node/a.js", "node/b.js"]);
        });
        engine.restore(&installed).unwrap();
    }
    assert_eq!((recorder.lines.take(), recorder.polls.get()), (vec!["a".to_owned(); 2], 0));
}
