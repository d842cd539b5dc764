//! What a scenario says of dialogs and keys, where the recorder cannot ask Chromium.

use crate::rig::{Folder, Ran};

fn run(script: &str, scenario: &str) -> Ran {
    Folder::with(&[("a.html", &format!("<script>{script}</script>")), ("a.json", scenario)])
        .run_line("everytick run --scenario a.json a.html")
}

#[test]
fn a_scenario_answers_dialogs() {
    let script = "console.log(JSON.stringify([confirm('a'), alert('b'), prompt('c', 'usual'), prompt('d')]))";
    for (dialogs, answers) in [
        ("[]", r#"[true,null,"usual",""]"#),
        ("false", "[false,null,null,null]"),
        ("true", r#"[true,null,"usual",""]"#),
        (r#""""#, r#"[true,null,"",""]"#),
        (r#"[false, "Ada"]"#, r#"[false,null,"Ada","Ada"]"#),
    ] {
        run(script, &format!(r#"{{"dialogs": {dialogs}}}"#))
            .prints(&format!("confirm: a\nalert: b\nprompt: c\nprompt: d\n{answers}\n"));
    }
    run(script, r#"{"dialogs": [1]}"#).ends_with(2, &["\"dialogs\" has 1; give true, false"]);
}

#[test]
fn keys_have_the_names_that_playwright_and_the_standard_give_them() {
    let script = "onkeydown = (e) => console.log(e.key, e.code, e.keyCode, e.location)";
    for (name, lines) in [
        ("ControlOrMeta+KeyB", "Control ControlLeft 17 1\nb KeyB 66 0\n"),
        ("ShiftRight+Numpad7", "Shift ShiftRight 16 2\n7 Numpad7 103 3\n"),
        ("NumpadDecimal", "Delete NumpadDecimal 46 3\n"),
        ("AltGraph", "AltGraph AltGraph 225 0\n"),
        ("TVPower", "TVPower  0 0\n"),
    ] {
        run(script, &format!(r#"{{"input": [{{"press": "{name}"}}]}}"#)).prints(lines);
    }
    for (name, advice) in [
        ("Ctrl+a", "no key is named 'Ctrl'. Write 'Control'"),
        ("left", "Write 'ArrowLeft'"),
        ("constructor", "Give a key such as Enter"),
        ("é", "Use a \"type\" step"),
        ("a+b", "name one key"),
    ] {
        run(script, &format!(r#"{{"input": [{{"press": "{name}"}}]}}"#)).ends_with(2, &[advice]);
    }
}
