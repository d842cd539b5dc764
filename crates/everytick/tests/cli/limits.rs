//! No program crashes or hangs everytick. Most limits are lowered here, so that they are reached at once.

use crate::rig::{Folder, run};

#[test]
fn an_endless_program_is_cut_off() {
    run(&["-e", "\nsetInterval(() => {}, 1000)"]).ends_with(124, &["cut off at [eval]:2", "looks endless", "--until"]);
    run(&["--until", "100ms", "-e", "for (;;);"]).ends_with(124, &["cut off at [eval]:1", "--until"]);
    let ran = run(&["--until", "2500ms", "-e", "<script>setInterval(() => console.log('tick'), 1000)</script>"]);
    assert_eq!((ran.stdout.as_str(), ran.code), ("tick\ntick\n", 124));
}

#[test]
fn a_starved_loop_names_the_line_that_starves_it() {
    for queue in ["process.nextTick(again)", "Promise.resolve().then(again)"] {
        let script = format!("function again() {{\n{queue}\n}}\nagain()");
        run(&["--max-microtasks", "1000", "-e", &script]).ends_with(124, &["the loop is starved", "[eval]:2"]);
    }
}

#[test]
fn an_endless_callback_cannot_catch_its_end() {
    let scripts = [
        "new Promise(() => { for (;;) try { for (;;); } catch {} finally { continue } })",
        "(async () => { for (;;) try { while (true); } catch {} })()",
        "/^(a+)+$/.test('a'.repeat(60) + 'b')",
        "Array.prototype.indexOf.call({ length: 2 ** 53 - 1 }, 1)",
    ];
    for script in scripts {
        run(&["--until", "50ms", "-e", script]).ends_with(124, &["cut off at [eval]:1", "--until"]);
    }
}

#[test]
fn a_callback_that_watches_the_clock_for_ever_is_cut_off_by_default() {
    run(&["-e", "while (Date.now());"]).ends_with(124, &["a callback looks endless", "--until never"]);
}

#[test]
fn ticks_and_microtasks_that_double_starve_the_loop() {
    for queue in ["process.nextTick", "queueMicrotask"] {
        let script = format!("(function again() {{ {queue}(again); {queue}(again) }})()");
        run(&["--max-microtasks", "10000", "-e", &script]).ends_with(124, &["starved", "--max-microtasks"]);
    }
}

#[test]
fn a_memory_bomb_cannot_catch_its_end() {
    let bombs = [
        "all.push({ a: [1] })",
        "all.push(new Uint8Array(1e6))",
        "setTimeout(Object, 1e9)",
        "new Map().set(all, all.push(all + ''))",
    ];
    for bomb in bombs {
        let script = format!("for (const all = []; ; ) try {{ {bomb} }} catch {{}}");
        run(&["--max-memory", "16", "-e", &script]).ends_with(124, &["passed 16 MiB", "--max-memory"]);
    }
}

#[test]
fn memory_outside_the_heap_counts_too() {
    for bomb in ["require('fs').writeFileSync(`${n}`, bytes)", "port1.postMessage(bytes)"] {
        let script = format!(
            "const [bytes, {{ port1 }}] = [new Uint8Array(4e6).fill(1), new MessageChannel()]; for (let n = 0; n < 1000; n++) {bomb}"
        );
        run(&["--max-memory", "32", "-e", &script]).ends_with(124, &["all memory together", "--max-memory"]);
    }
}

#[test]
fn recursion_ends_in_a_range_error_and_can_be_given_more_stack() {
    let script = "const depth = (n) => (n ? 1 + depth(n - 1) : 0); console.log(depth(2e5))";
    run(&["-e", script]).ends_with(1, &["RangeError: Maximum call stack size exceeded", "16 MiB", "--max-stack"]);
    run(&["--max-stack", "256", "-e", script]).prints("200000\n");
    let in_worker = format!("new (require('worker_threads').Worker)('{script}', {{ eval: true }})");
    run(&["--max-stack", "256", "-e", &in_worker]).prints("200000\n");
}

#[test]
fn deeply_nested_data_and_code_end_in_an_error() {
    for use_of in ["JSON.stringify(deep)", "structuredClone(deep)", "`${deep}`", "eval('['.repeat(2e5))"] {
        let script = format!("let deep = []; for (let n = 0; n < 2e5; n++) deep = [deep]; {use_of}");
        run(&["-e", &script]).ends_with(1, &["RangeError", "--max-stack"]);
    }
}

#[test]
fn deeply_nested_types_do_not_crash() {
    let text = format!("let a: {}1{} = 1; console.log(a)", "(".repeat(50_000), ")".repeat(50_000));
    Folder::with(&[("app.ts", &text)]).run(&["app.ts"]).prints("1\n");
    let deeper = Folder::with(&[("app.ts", &"(".repeat(3_000_000))]);
    deeper.run(&["app.ts"]).ends_with(1, &["RangeError", "app.ts has a statement too long or too deep"]);
}

#[test]
fn endless_output_is_cut_off() {
    let script = "for (;;) console.log('x'.repeat(1000))";
    run(&["--until", "5ms", "-e", script]).ends_with(124, &["--until"]);
    run(&["explore", "--max-output", "1", "-e", script]).ends_with(2, &["more than 1 MiB", "--max-output"]);
}

#[test]
fn a_worker_bomb_is_cut_off() {
    let folder = Folder::with(&[
        ("app.js", "for (const _ of [1, 2]) new (require('worker_threads').Worker)(__filename).on('error', () => {})"),
        ("worker.js", "new Worker('worker.js'); new Worker('worker.js')"),
        ("page.html", "<script src=worker.js></script>"),
    ]);
    for words in [&["app.js"][..], &["--real", "app.js"], &["page.html"]] {
        let ran = folder.run(&[&["--max-workers", "8"], words].concat());
        assert!(ran.code != 0 && ran.stderr.contains("more than 8 workers at once. Use --max-workers"), "{ran:#?}");
    }
}

#[test]
fn a_deeply_nested_page_works() {
    let page = "<body><script>
        let node = document.body;
        for (let n = 0; n < 20000; n++) node = node.appendChild(document.createElement('div'));
        document.body.onclick = () => console.log(document.body.cloneNode(true).querySelectorAll('div div').length);
        node.click();
        console.log(document.body.firstElementChild.nextSibling.outerHTML.length);
    </script>";
    run(&["-e", page]).prints("19999\n220000\n");
}

#[test]
fn a_real_run_is_never_taken_for_endless() {
    let script = "let tasks = 0; (function again() { ++tasks < 20000 ? setImmediate(again) : console.log(tasks) })(); setTimeout(() => {}, 1e9).unref()";
    run(&["--real", "-e", script]).prints("20000\n");
}
