//! Node's own flags, in `NODE_OPTIONS`. The cases in `conformance/node/flags` record what each one does.

use crate::rig::{Folder, Ran, command_in};

fn run_with(folder: &Folder, options: &str, arguments: &[&str]) -> Ran {
    Ran::of(command_in(folder.path(), arguments).env("NODE_OPTIONS", options))
}

#[test]
fn preloads_run_before_the_entry_and_may_be_quoted() {
    let folder = Folder::with(&[
        ("a \"b\".cjs", "console.log('required', require.main)"),
        ("setup.mjs", "await new Promise(setImmediate); console.log('imported')"),
        ("app.js", "console.log('entry', require.main === module, process.execArgv)"),
    ]);
    run_with(&folder, r#"--import=./setup.mjs  -r "./a \"b\"".cjs"#, &["app.js"])
        .prints("required undefined\nimported\nentry true []\n");
}

#[test]
fn flags_for_the_whole_process_reach_its_workers() {
    let script = "const show = 'console.log(typeof gc, Error.stackTraceLimit, ({}).__proto__)'; eval(show);
        new (require('worker_threads').Worker)(show, { eval: true, execArgv: [], env: {} })";
    run_with(&Folder::with(&[]), "--expose_gc --stack-trace-limit=3 --disable-proto=delete", &["-e", script])
        .prints("function 3 undefined\nfunction 3 undefined\n");
}

#[test]
fn gc_clears_weak_references_and_runs_finalizers() {
    let script = "const registry = new FinalizationRegistry(console.log);
        const ref = (() => { const cycle = {}; cycle.self = cycle; registry.register(cycle, 'gone'); return new WeakRef(cycle) })();
        setTimeout(() => { gc(); console.log(ref.deref()); setTimeout(() => {}, 10) })";
    run_with(&Folder::with(&[]), "--expose-gc", &["-e", script]).prints("undefined\ngone\n");
}

#[test]
fn harmless_flags_are_accepted_and_others_are_refused_by_name() {
    let folder = Folder::with(&[]);
    let with_options = |options| run_with(&folder, options, &["-e", "console.log(1)"]);
    with_options("--max-old-space-size=4096 --test-reporter spec --trace-uncaught --experimental-vm-modules")
        .prints("1\n");
    for (options, message) in [
        ("--no-warnings --frozen-intrinsics", "NODE_OPTIONS has --frozen-intrinsics, which everytick does not support"),
        ("--unhandled-rejections=maybe", "--unhandled-rejections, which cannot be \"maybe\""),
        ("--require --no-warnings", "--require, which needs a value"),
        ("--env-file=.env", "--env-file, which Node does not allow there"),
        ("-r \"./a", "a quote, which is never closed"),
    ] {
        with_options(options).ends_with(2, &[message]);
    }
    let script = "new (require('worker_threads').Worker)('', { eval: true, execArgv: ['--permission'] })";
    folder.run(&["-e", script]).ends_with(1, &["--permission in a worker's execArgv"]);
}
