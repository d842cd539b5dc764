//! `--confirm`, in the machine's own Node.

use std::process::Command;

use crate::rig::{Folder, Ran, repository};
use crate::test::{test, text};

/// Whether each failing outcome is confirmed.
fn confirmed(folder: &Folder, file: &str) -> Vec<bool> {
    let ran =
        folder.run(&["explore", "--confirm", "--runs", "60", "--fail-on", "^BUG", "--report", "report.json", file]);
    let report = folder.json("report.json");
    let failing = report["outcomes"].as_array().unwrap().iter().filter(|outcome| outcome["failed"] == true);
    println!("{ran:#?}");
    failing.map(|outcome| outcome["confirmed"].as_bool().unwrap()).collect()
}

#[test]
fn races_of_files_sockets_and_children_are_confirmed_and_a_twin_is_not() {
    let folder = Folder::copy_of(&repository().join("conformance/node/races"));
    assert_eq!(confirmed(&folder, "close-during-connect-fixed.js"), [false; 0]);
    assert!(!folder.path().join(".everytick").exists());
    for name in ["cache-stampede-gap", "close-during-connect", "child-exit-before-output", "watcher-reads-truncated"] {
        assert_eq!(confirmed(&folder, &format!("{name}.js")), [true], "{name}");
    }
}

#[test]
fn each_variation_is_confirmed() {
    let folder = Folder::copy_of(&repository().join("crates/everytick/tests/cli/variations"));
    let names = "character-cut-in-two random-ids-collide second-rolls-over timer-one-ms-early two-clock-reads-equal";
    for name in names.split(' ') {
        let tests = test(&folder, &["--confirm", "--fail-on", "^BUG", &format!("{name}.js")]).1;
        assert_eq!(tests[0]["confirmed"], true, "{tests:#?}");
    }
}

#[test]
fn a_timeout_that_must_fall_between_two_others_is_confirmed() {
    let code = "require('node:test')('counts', async () => {
      let [steps, stepsAtLimit] = [0, 0];
      const limit = new Promise((resolve) => setTimeout(() => resolve((stepsAtLimit = steps)), 60));
      for (; steps < 5; steps++) await new Promise((resolve) => setTimeout(resolve, 1));
      await limit;
      require('assert').notEqual(stepsAtLimit, 4);
    });";
    let folder = Folder::with(&[("a.test.js", code)]);
    let tests = test(&folder, &["--confirm"]).1;
    assert_eq!(tests[0]["confirmed"], true, "{tests:#?}");
}

#[test]
fn values_are_forced_in_a_program_that_draws_one_while_it_formats_a_stack() {
    let code = "require('node:test')('reads', () => {
      const [first, second] = [Date.now(), Date.now()];
      Error.prepareStackTrace = () => Math.random();
      new Error().stack;
      Error.prepareStackTrace = undefined;
      require('assert').equal(first, second, 'the clock has moved');
    });";
    let tests = test(&Folder::with(&[("a.test.js", code)]), &["--confirm"]).1;
    assert_eq!(tests[0]["confirmed"], true, "{tests:#?}");
}

#[test]
fn the_printed_command_fails_with_no_everytick_whatever_the_test_is_called() {
    let code = "require('node:test')(`it's (a) $HOME \\n * race`, async () => {
      let isRead;
      require('fs').stat('.', () => (isRead = true));
      await require('timers/promises').setTimeout(20);
      require('assert').ok(isRead);
    });";
    let folder = Folder::with(&[("a b/a.test.js", code)]);
    let inner = folder.path().join("a b");
    crate::rig::run_in(&inner, &["test", "--confirm", "--report", "../report.json"]);
    let line = folder.json("report.json")["tests"][0]["confirm_command"].clone();
    let ran = Ran::of(Command::new("sh").args(["-c", text(&line)]).current_dir(&inner).env("PWD", &inner));
    assert!(ran.code == 1 && ran.stdout.contains("a.test.js:5"), "{ran:#?}");
}

#[test]
fn what_fails_for_real_in_another_way_or_always_is_not_confirmed() {
    let race = |real: &str| {
        format!(
            "let isRead; require('fs').stat('.', () => (isRead = true));
            const isReal = new Date().getTime() > Date.parse('2026-01-02');
            setTimeout(() => console.log(isReal ? {real} : isRead ? 'ok' : 'BUG: late'), 20);"
        )
    };
    let folder = Folder::with(&[
        ("never.js", &race("'ok'")),
        ("always.js", &race("'BUG: late'")),
        ("other.js", &race("isRead ? 'ok' : 'BUG: other'")),
    ]);
    for (file, note) in [
        ("never.js", "it passed in real Node"),
        ("always.js", "fails with nothing forced"),
        ("other.js", "in another way"),
    ] {
        assert_eq!(confirmed(&folder, file), [false]);
        assert!(folder.read("report.json").contains(note) && !folder.path().join(".everytick").exists(), "{file}");
    }
}
