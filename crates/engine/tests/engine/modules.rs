use everytick_engine::{Context, MODULE_NATIVES, NativeModule, Result, SourceKind, Value, natives};

use crate::rig::*;

const COMPILER: NativeModule = natives!("test/compiler.native", { "compile" => compile });

fn compile(cx: Context<'_>, name: String, source: String) -> Result<Value<'_>> {
    cx.load(&cx.compile(&name, &source, SourceKind::Module, 1, 1)?)
}

const LOADER: &str = "
    function graph(sources) {
        const modules = {};
        for (const [name, source] of Object.entries(sources)) {
            modules[name] = typeof source === 'string' ? compile(name, source) : source;
        }
        for (const module of Object.values(modules)) link(module, requests(module).map((r) => modules[r.specifier]));
        return modules;
    }
    function attempt(step) { try { step(); } catch (error) { log(error); } }";

fn run_loader(source: &str) -> Vec<String> {
    record(|cx| {
        add_globals(cx, MODULE_NATIVES);
        add_globals(cx, COMPILER);
        run_to_end(cx, LOADER);
        run_to_end(cx, source);
    })
}

#[test]
fn requests_carry_attributes_and_names() {
    let lines = run_loader(
        r#"const source = `import x, { y as z } from 'a'; import j from 'a' with { type: 'json' }; import 'b';
                           export { w as v } from 'a'; import * as all from 'c'; export * from 'd'; export * as e from 'e'`;
           for (const r of requests(compile('m', source))) log(JSON.stringify([r.specifier, r.attributes, r.names]));"#,
    );
    let expected = [
        r#"["a",{},["default","y","w"]]"#,
        r#"["a",{"type":"json"},["default"]]"#,
        r#"["b",{},[]]"#,
        r#"["c",{},null]"#,
        r#"["d",{},null]"#,
        r#"["e",{},null]"#,
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_cyclic_graph_with_top_level_await_runs_in_order() {
    let lines = run_loader(
        "const { a, b } = graph({
            a: `import { count, bump } from 'b'; export function hoisted() { return 'hoisted' } bump(); log(count)`,
            b: `import { hoisted } from 'a'; export let count = 0; export const bump = () => count++; log(hoisted()); await 0`,
        });
        log([status(a), hasTopLevelAwait(a), hasTopLevelAwait(b)]);
        instantiate(a);
        log(status(a));
        evaluate(a).then(() => log([status(a), namespace(b).count]));
        log(status(a));",
    );
    assert_eq!(lines, ["unlinked,false,true", "linked", "hoisted", "evaluating-async", "1", "evaluated,1"]);
}

#[test]
fn failures_come_at_their_own_step() {
    let lines = run_loader(
        "try { compile('syntax', 'export {'); } catch (error) { log(error.name); }
        const { missing, throws } = graph({ missing: `import { no } from 'throws'`, throws: 'throw 7' });
        try { instantiate(missing); } catch (error) { log(error.name); }
        instantiate(throws);
        evaluate(throws).catch((reason) => log([reason, status(throws), error(throws)]));",
    );
    assert_eq!(lines, ["SyntaxError", "SyntaxError", "7,errored,7"]);
}

#[test]
fn steps_out_of_order_are_errors() {
    let lines = run_loader(
        "const a = compile('a', `import 'b'; import 'c'; attempt(() => evaluate(a))`);
        const b = compile('b', `import 'a'`), c = compile('c', `import 'd'`);
        attempt(() => status({}));
        attempt(() => link(a, [b]));
        link(a, [b, c]);
        link(b, [a]);
        attempt(() => link(b, [c]));
        for (const step of [instantiate, evaluate, namespace]) attempt(() => step(a));
        attempt(() => instantiate(b));
        link(c, [compile('d', '')]);
        instantiate(a);
        evaluate(a);",
    );
    let expected = [
        "expected a module, not Object",
        "a module needs one dependency for each of its requests",
        "the module is already linked to other dependencies",
        "the request for 'd' is not linked",
        "the module is not instantiated",
        "the module is not instantiated",
        "the request for 'd' is not linked",
        "the module is already being evaluated",
    ];
    assert_eq!(lines, expected.map(|message| format!("TypeError: {message}")));
}

#[test]
fn a_graph_can_be_linked_to_a_module_that_is_running() {
    let lines = run_loader(
        "const outer = compile('outer', 'export let x = 1; nested(); log(x)');
        function nested() {
            const { inner } = graph({ outer, inner: `import { x } from 'outer'; log('inner ' + x)` });
            instantiate(inner);
            evaluate(inner);
        }
        instantiate(outer);
        evaluate(outer);",
    );
    assert_eq!(lines, ["inner 1", "1"]);
}

#[test]
fn modules_of_one_name_stay_apart() {
    let lines = run_loader(
        "for (const id of [1, 2]) {
            const module = compile('page.html', 'log((() => import.meta.id)())');
            importMeta(module).id = id;
            instantiate(module);
            evaluate(module);
        }",
    );
    assert_eq!(lines, ["1", "2"]);
}

#[test]
fn a_synthetic_module_is_evaluated_in_its_turn() {
    let lines = run_loader(
        "const made = createSynthetic('made', ['default', 'not a name'], () => (log('made'), [1, 2]));
        const { main } = graph({
            made,
            first: `log('first')`,
            main: `import 'first'; import one, { 'not a name' as two } from 'made'; log([one, two])`,
        });
        instantiate(main);
        evaluate(main);
        setExport(made, 'default', 3);
        log(namespace(made).default);
        attempt(() => setExport(made, 'other', 4));
        const broken = createSynthetic('broken', [], () => { throw 8; });
        instantiate(broken);
        evaluate(broken).catch(log);",
    );
    assert_eq!(lines, ["first", "made", "1,2", "3", "TypeError: the module does not export 'other'", "8"]);
}

#[test]
fn dynamic_import_gives_the_handlers_own_promise() {
    let lines = run_loader(
        "import('early').catch(log);
        const answer = Promise.resolve();
        setDynamicImport((...request) => { log(JSON.stringify(request)); return answer; });
        log(import(1, { with: { type: 'json' } }) === answer);
        eval(`import('x')`);
        setDynamicImport(() => { throw 9; });
        import('y').catch(log);",
    );
    let expected = [
        r#"["1","test.js",{"type":"json"},0]"#,
        "true",
        r#"["x","test.js",{},0]"#,
        "TypeError: import() is not available here",
        "9",
    ];
    assert_eq!(lines, expected);
}
