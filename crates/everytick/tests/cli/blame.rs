//! Reports and traces point at what the user wrote: through source maps, and past the frames of packages.

use sourcemap::{SourceMap, SourceMapBuilder};

use crate::rig::Folder;

const RACE: &str = "const fs = require('fs'); setTimeout(() => console.log('timer'), 1 as number);
const é: string = '→→→→→→'; fs.stat('.', () => console.log('stat'));";

/// Removes the types, and moves the rest to other lines and columns. The map has each word.
fn compile(name: &str, original: &str, helpers: &str) -> (String, SourceMap) {
    let (mut code, mut map) = (helpers.to_owned(), SourceMapBuilder::new(None));
    let source = map.add_source(name);
    map.set_source_contents(source, Some(original));
    let units = |text: &str| text.encode_utf16().count() as u32;
    for (number, line) in (0..).zip(original.lines()) {
        let (mut column, line) = (0, line.replace(" as number", &" ".repeat(10)).replace(": string", &" ".repeat(8)));
        for word in line.split_inclusive([' ', '.', '(']) {
            if word != " " {
                let (row, before) = (code.matches('\n').count() as u32, code.rsplit('\n').next().unwrap());
                map.add(row, units(before), number, column, Some(name), None, false);
                code += word;
            }
            column += units(word);
        }
        code += "\n\n";
    }
    (code, map.into_sourcemap())
}

fn inline((code, map): (String, SourceMap)) -> String {
    format!("{code}//# sourceMappingURL={}", map.to_data_url().unwrap())
}

fn json(map: &SourceMap) -> String {
    let mut bytes = Vec::new();
    map.to_writer(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "{parts:?} in:\n{text}");
}

#[track_caller]
fn assert_shows_the_race(folder: &Folder, entry: &str, name: &str) {
    let report = folder.run(&["explore", entry]).stdout;
    assert_has(&report, &[&format!("timeout at {name}:1"), &format!("stat at {name}:2"), "1 as number", "é: string"]);
}

#[test]
fn maps_may_be_inline_linked_or_indexed() {
    let (code, map) = compile("../src/app.ts", RACE, "// Generated.\n\n");
    let indexed = format!(r#"{{"version":3,"sections":[{{"offset":{{"line":2,"column":0}},"map":{}}}]}}"#, json(&map));
    let folder = Folder::with(&[
        ("dist/linked.js", &format!("{code}/*# sourceMappingURL=../the%20maps/linked.map */\r\n")),
        ("the maps/linked.map", &format!("\u{feff}{}", json(&map))),
        ("dist/indexed.js", &format!("\n\n{code}//# sourceMappingURL=indexed.map\n//# sourceURL=x\n")),
        ("dist/indexed.map", &indexed),
        ("dist/inline.js", &inline((code, map))),
    ]);
    for entry in ["dist/inline.js", "dist/linked.js", "dist/indexed.js"] {
        assert_shows_the_race(&folder, entry, "src/app.ts");
    }
}

#[test]
fn an_original_that_the_map_leaves_out_is_read_from_the_disk() {
    let (code, mut map) = compile("app.ts", RACE, "\n");
    map.set_source_contents(0, None);
    let folder = Folder::with(&[("app.js", &inline((code, map)))]);
    assert_has(&folder.run(&["explore", "app.js"]).stdout, &["timeout at app.js:2", "stat at app.js:4"]);
    folder.write("app.ts", RACE);
    assert_shows_the_race(&folder, "app.js", "app.ts");
}

#[test]
fn a_map_that_cannot_be_used_changes_nothing() {
    let folder = Folder::with(&[("bad.map", r#"{"version":3,"sources":[],"mappings":"AAAA"}"#)]);
    for link in ["missing.map", "bad.map", ".", "/dev/zero", "data:,{", "https://example.com/app.map"] {
        folder.write("app.js", format!("\nnull.x\n//# sourceMappingURL={link}"));
        folder.run(&["app.js"]).ends_with(1, &["app.js:2\nnull.x\n"]);
    }
}

#[test]
fn the_wrappers_of_runners_do_not_move_the_first_line() {
    // All of it is on the wrapper's line, and the transform has made up a name for the file.
    let (code, map) = compile("unknown", RACE, "");
    let mut joined = SourceMapBuilder::new(None);
    let first_length = code.find('\n').unwrap() as u32;
    for token in map.tokens() {
        let column = token.get_dst_col() + if token.get_dst_line() > 0 { first_length } else { 0 };
        joined.add(0, column, token.get_src_line(), token.get_src_col(), Some("unknown"), None, false);
    }
    let code = inline((code.replace('\n', "") + "\n", joined.into_sourcemap()));
    let folder = Folder::with(&[("app.ts", RACE), ("code.txt", &code)]);
    let padding = "module, exports, __dirname, __filename, jest, global, and, many, more";
    for run in [
        format!(
            "vm.runInThisContext(`({{'Object.<anonymous>':function(require,{padding}){{${{code}}\n}}}});`, filename)['Object.<anonymous>']"
        ),
        format!(
            "const head = `'use strict';async (require,{padding})=>{{{{`; vm.runInThisContext(head + code + '\\n}}}}', {{ filename, columnOffset: -head.length }})"
        ),
        format!("vm.runInThisContext(`((require,{padding}) => {{\n${{code}}\n}})`, {{ filename, lineOffset: -1 }})"),
        "vm.compileFunction(code, ['require'], { filename })".to_owned(),
    ] {
        let opening = "const vm = require('vm'), filename = __dirname + '/app.ts';
            const code = require('fs').readFileSync('code.txt', 'utf8');";
        folder.write("runner.js", format!("{opening} {run}(require)"));
        assert_shows_the_race(&folder, "runner.js", "app.ts");
    }
}

#[test]
fn a_trace_shows_the_original_and_skips_a_compilers_helpers() {
    let helpers = "var helper = () => {\n  return 1;\n};\nhelper();\n";
    let folder = Folder::with(&[("app.js", &inline(compile("app.ts", RACE, helpers)))]);
    let account = folder.run(&["trace", "app.js"]).stdout;
    assert_has(&account, &["app.ts:1", "app.ts:2", "é: string"]);
    assert!(!account.contains("app.js:") && !account.contains("helper"), "{account}");
    // Columns count bytes, of which the characters before this one have 13 more than units.
    let column = RACE.lines().nth(1).unwrap().find("stat(").unwrap() + 1;
    folder.run(&["trace", "--jsonl", "trace.jsonl", "--html", "trace.html", "app.js"]);
    assert_has(&folder.read("trace.jsonl"), &[&format!("app.ts:2:{column}")]);
    assert!(folder.read("trace.html").contains("1 as number") && !folder.read("trace.html").contains("var helper"));
}

#[test]
fn an_uncaught_error_is_shown_in_the_original_even_if_the_program_has_mapped_its_stack() {
    let original = "const a: string = '';\n\n\n\nconst b: string = a; throw new Error('no');";
    let folder = Folder::with(&[("app.js", &inline(compile("app.ts", original, "\n")))]);
    let excerpt = format!("app.ts:5\nconst b: string = a; throw new Error('no');\n{}^\n", " ".repeat(27));
    folder.run(&["app.js"]).ends_with(1, &[&excerpt, "app.ts:5:28)"]);

    let script = "const options = { filename: __dirname + '/app.ts' };
        Error.prepareStackTrace = (error) => `${error}\\n    at f (${options.filename}:5:28)`;
        require('vm').runInThisContext(require('fs').readFileSync('app.js', 'utf8'), options);";
    folder.write("mapping.js", script);
    folder.run(&["mapping.js"]).ends_with(1, &[&excerpt, "app.ts:5:28)"]);
}

#[test]
fn a_page_finds_its_maps_under_its_root() {
    let original =
        "setTimeout(() => console.log('timer'), 1 as number);\nrequestAnimationFrame(() => console.log('frame'));";
    let (code, map) = compile("../../src/main.ts", original, "\n\n\n");
    let folder = Folder::with(&[
        ("dist/index.html", "<script src='/assets/main.js?v=2'></script>"),
        ("dist/assets/main.js", &format!("{code}//# sourceMappingURL=/assets/main.js.map?v=2")),
        ("dist/assets/main.js.map", &json(&map)),
    ]);
    assert_has(&folder.run(&["explore", "dist/index.html"]).stdout, &["timeout at src/main.ts:1", "1 as number"]);
}

const PACKAGE: &str = "const set = (f) => setTimeout(f, 1);
    exports.now = (f) => set(f);
    exports.afterAwait = async (f) => { await null; await null; set(f); };
    exports.afterTick = (f) => process.nextTick(() => process.nextTick(set, f));
    exports.afterImmediate = (f) => setImmediate(() => setImmediate(set, f));
    exports.thenable = (f) => ({ then: () => set(f) });
    exports.bystander = () => Promise.resolve().then(() => {});";

#[test]
fn what_a_package_schedules_is_blamed_on_the_users_line() {
    let folder = Folder::with(&[("node_modules/later/index.js", PACKAGE)]);
    for call in ["now", "afterAwait", "afterTick", "afterImmediate", "thenable"] {
        let script = format!(
            "const later = require('later'), say = (word) => () => console.log(word);
            (async () => {{
              await later.{call}(say('package'));
            }})();
            later.bystander();
            require('fs').stat('.', say('own'));"
        );
        folder.write("app.js", script);
        let report = folder.run(&["explore", "app.js"]).stdout;
        assert_has(&report, &["at app.js:3", &format!("await later.{call}")]);
        assert!(!report.contains("node_modules"), "{report}");
        assert_has(&folder.run(&["trace", "app.js"]).stdout, &["app.js:3"]);
    }
}

#[test]
fn blame_leaves_stored_tokens_as_they_are() {
    let script = "require('later').afterAwait(() => console.log('package'));
        require('fs').stat('.', () => console.log('own'));";
    let folder = Folder::with(&[("node_modules/later/index.js", PACKAGE), ("app.js", script)]);
    let first = folder.run(&["app.js"]).stdout;
    let replayed = folder.run(&["run", "--schedule", "et2-GRnoBwCA0Oq2tzPBzXmGAAEZDz-L_uY8sgAAkbY", "app.js"]);
    replayed.prints(&first.lines().rev().map(|line| format!("{line}\n")).collect::<String>());
}

#[test]
fn a_trace_folds_a_packages_own_jobs_and_shows_the_others_at_the_users_line() {
    let package = "module.exports = async (f) => { setTimeout(() => {}); await null; await null; f(); };";
    let script = "require('calls')(() => {\n  console.log('called');\n});";
    let folder = Folder::with(&[("node_modules/calls/index.js", package), ("app.js", script)]);
    let account = folder.run(&["trace", "app.js"]).stdout;
    assert_has(&account, &["microtask  app.js:2", "in calls"]);
    assert!(!account.contains("timeout") && !account.contains("node_modules"), "{account}");
}
