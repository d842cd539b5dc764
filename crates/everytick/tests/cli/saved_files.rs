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
