//! A file as users save it gives the clean file's result.

use crate::rig::Folder;

const SCRIPT: &str = "const text = `a\nb é`;\nsetTimeout(() => console.log(JSON.stringify(text)));\n";
const PRINTED: &str = "\"a\\nb é\"\n";
const BYTE_ORDER_MARK: &str = "\u{feff}";

fn as_saved(text: &str) -> [String; 3] {
    [format!("{BYTE_ORDER_MARK}{text}"), text.replace('\n', "\r\n"), text.trim_end().to_owned()]
}

#[test]
fn a_script_may_have_a_mark_a_shebang_or_windows_line_ends() {
    for text in as_saved(SCRIPT).into_iter().chain(as_saved(&format!("#!/usr/bin/env node\n{SCRIPT}"))) {
        for name in ["app.js", "app.mjs", "my папка/app 1.js"] {
            Folder::with(&[(name, &text)]).run(&[name]).prints(PRINTED);
        }
    }
}

#[test]
fn a_page_may_too_and_may_be_in_capitals() {
    for text in as_saved(&format!("<!DOCTYPE HTML>\n<SCRIPT>{SCRIPT}</SCRIPT>\n")) {
        for name in ["PAGE.HTML", "my папка/100% #1.htm"] {
            Folder::with(&[(name, &text)]).run(&[name]).prints(PRINTED);
        }
    }
}

#[test]
fn a_scenario_may_too() {
    for text in as_saved("{\n\"input\": [{\"click\": \"#go\"}]\n}\n") {
        let folder =
            Folder::with(&[("s.json", &text), ("page.html", "<button id=go onclick='console.log(1)'>Go</button>")]);
        folder.run(&["--scenario", "s.json", "page.html"]).prints("1\n");
    }
}

#[test]
fn a_link_runs_beside_its_target() {
    let folder = Folder::with(&[("real/app.js", "require('./other.js')"), ("real/other.js", SCRIPT)]);
    std::os::unix::fs::symlink("real/app.js", folder.path().join("link.js")).unwrap();
    folder.run(&["link.js"]).prints(PRINTED);
}

#[test]
fn a_page_and_its_scripts_are_read_in_the_charset_that_it_declares() {
    let folder = Folder::with(&[]);
    folder.write(
        "page.html",
        b"<meta charset=windows-1252><script>console.log('\xe9')</script><script src=a.js></script>",
    );
    folder.write("a.js", b"console.log('\x80')");
    folder.run(&["page.html"]).prints("é\n€\n");
    let wide = format!("{BYTE_ORDER_MARK}<script>{SCRIPT}</script>");
    folder.write("wide.html", wide.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    folder.run(&["wide.html"]).prints(PRINTED);
}

#[test]
fn the_extension_of_a_script_may_be_in_capitals() {
    let module = format!("import 'node:os';\n{SCRIPT}");
    for (name, text) in
        [("APP.JS", SCRIPT), ("APP.CJS", SCRIPT), ("APP.MJS", &module), ("APP.TS", &format!("let a: 1;\n{SCRIPT}"))]
    {
        Folder::with(&[(name, text)]).run(&[name]).prints(PRINTED);
    }
}

#[test]
fn a_test_file_may_be_saved_in_any_of_these_ways() {
    for text in as_saved("const test = require('node:test');\ntest('é', () => {});\n") {
        let ran = Folder::with(&[("my папка/a b.test.js", &text)]).run(&["test", "--reporter", "tap"]);
        assert!(ran.code == 0 && ran.stdout.contains("ok 1") && ran.stdout.contains('é'), "{ran:#?}");
    }
}
