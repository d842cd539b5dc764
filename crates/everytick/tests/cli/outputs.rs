//! Files that flags name for output: no input is replaced, and nothing about an earlier file is lost.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::process::Stdio;

use crate::faults::WRITERS;
use crate::rig::{Folder, command_in, run};
use crate::test::FLAKY;

#[test]
fn no_output_replaces_a_file_that_the_program_reads_under_any_name() {
    for [verb, flag] in WRITERS {
        let folder = Folder::with(&[("app.js", "require('fs').readFileSync('data')"), ("data", "")]);
        symlink("data", folder.path().join("soft")).unwrap();
        fs::hard_link(folder.path().join("data"), folder.path().join("hard")).unwrap();
        for path in ["data", "./soft", "hard"] {
            folder.run(&[verb, flag, path, "app.js"]).ends_with(2, &[path, "is an input", flag]);
            assert_eq!(folder.read("data"), "");
        }
    }
}

#[test]
fn no_output_replaces_a_file_that_the_command_reads() {
    let files = [
        ("page.html", "<p>"),
        ("package.json", "{}"),
        ("scenario.json", "{}"),
        ("out/data", "kept"),
        ("copy.js", "require('fs').writeFileSync('data', require('fs').readFileSync('out/data') + '!')"),
    ];
    let folder = Folder::with(&files);
    folder.run(&["test", "--shard", "0/1", "--report", "shard.json", "page.html"]);
    let shard = folder.read("shard.json");
    let commands: [&[&str]; 7] = [
        &["trace", "--jsonl", "page.html", "page.html"],
        &["test", "--report", "package.json", "page.html"],
        &["test", "--output", "page.html", "page.html"],
        &["explore", "--scenario", "scenario.json", "--report", "scenario.json", "page.html"],
        &["merge", "--report", "shard.json", "shard.json"],
        &["trace", "--real", "--perfetto", "out/data", "-e", "require('fs').readFileSync('out/data')"],
        &["run", "--save-files", "out", "copy.js"],
    ];
    for words in commands {
        folder.run(words).ends_with(2, &["is an input"]);
    }
    assert!(files.iter().all(|(name, text)| folder.read(name) == *text) && folder.read("shard.json") == shard);
    let twice = ["test", "--report", "x", "--schedules", "./x", "page.html"];
    folder.run(&twice).ends_with(2, &["--report and --schedules both name"]);
}

#[test]
fn a_rewritten_file_keeps_its_mode_and_its_links() {
    for [verb, flag] in WRITERS.into_iter().chain([["run", "--save-files"]]) {
        for link in [symlink::<&str, _>, |_, new: std::path::PathBuf| fs::hard_link(new.with_file_name("real"), new)] {
            let folder = Folder::with(&[("app.js", "require('fs').writeFileSync('real', 'new')"), ("out/real", "")]);
            let real = folder.path().join("out/real");
            fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
            link("real", folder.path().join("out/link")).unwrap();
            assert_eq!(folder.run(&[verb, flag, if verb == "run" { "out" } else { "out/link" }, "app.js"]).code, 0);
            assert!(!folder.read("out/real").is_empty() && folder.read("out/link") == folder.read("out/real"));
            assert_eq!(fs::metadata(&real).unwrap().mode() & 0o777, 0o640);
        }
    }
}

#[test]
fn a_signal_leaves_a_whole_report_and_what_another_job_has_saved() {
    for (signal, code) in [("SIGINT", 130), ("SIGTERM", 143)] {
        let files = [("a.test.js", "it('a', () => {})"), ("b.test.js", "it('b', () => {})"), ("flaky.js", FLAKY)];
        let folder = Folder::with(&files);
        folder.write(
            "b.test.js",
            "it('b', () => Promise.all(Array.from(Array(12), () => require('fs/promises').stat('.'))))",
        );
        let words =
            ["test", "--runs", "1000000000", "--jobs", "1", "--report", "out.json", "--schedules", "saved.json"];
        let mut child = command_in(folder.path(), &words).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert_eq!(lines.next().unwrap().unwrap(), "a.test.js");
        assert_eq!(folder.run(&["test", "--schedules", "saved.json", "flaky.js"]).code, 1);
        run(&["--real", "-e", &format!("process.kill({}, '{signal}')", child.id())]).prints("");
        assert_eq!(child.wait().unwrap().code(), Some(code));
        let tests = &folder.json("out.json")["tests"];
        assert_eq!([&tests[0]["verdict"], &tests[1]["verdict"]], ["passed", "cannot_run"]);
        assert_eq!(folder.json("saved.json")["schedules"][0]["test"], "races");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 5);
    }
}
