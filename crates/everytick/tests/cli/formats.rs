//! What a release has stored still opens. The files in `samples` are never rewritten: a new format adds its own.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::rig::{Folder, Ran, repository, run_in};

/// Each stored file, with a command that reads it.
pub const READERS: [(&str, &[&str]); 7] = [
    ("scenario-2.json", &["--scenario", "scenario-2.json", "page.html"]),
    ("scenario-1.json", &["--scenario", "scenario-1.json", "page.html"]),
    ("recording-1.har", &["--har", "recording-1.har", "client.js"]),
    ("report-1-shard-0.json", &["merge", "report-1-shard-0.json", "report-1-shard-1.json"]),
    ("report-1-shard-1.json", &["merge", "--report", "out.json", "report-1-shard-0.json", "report-1-shard-1.json"]),
    ("test-report-1.json", &["merge", "--reporter", "junit", "test-report-1.json"]),
    ("schedules-1.json", &["test", "--runs", "1", "--schedules", "schedules-1.json", "race.test.js"]),
];

pub fn samples() -> Folder {
    Folder::copy_of(&repository().join("crates/everytick/tests/cli/samples"))
}

#[test]
fn each_stored_file_opens() {
    let shown = ["ready", "Ada", "/recorded", "BUG", "BUG", "<failure", "flaky"];
    for ((_, words), shown) in READERS.into_iter().zip(shown) {
        let ran = samples().run(words);
        assert!(ran.code < 2 && ran.stdout.contains(shown), "{words:?} {ran:#?}");
    }
}

#[test]
fn a_stored_token_replays() {
    let folder = samples();
    for name in ["token-1.txt", "token-2.txt", "token-3.txt"] {
        let ran = folder.run(&["--schedule", &folder.read(name), "race.js"]);
        assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), ("BUG\n", ""));
    }
}

/// Each line is a command with a token of format 1, and what the release that wrote the token printed for it.
#[test]
fn stored_tokens_of_each_kind_of_deviation_replay() {
    let folder = samples();
    for line in folder.read("replays-1.jsonl").lines() {
        let stored: Value = serde_json::from_str(line).unwrap();
        let words: Vec<&str> = stored["words"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        let Ran { stdout, stderr, code } = folder.run(&words);
        // That release had a runner of its own in place of Mocha, so these orders are not Mocha's.
        if words.contains(&"race.mocha.js") {
            assert!(code < 2 && stderr.contains("WARNING: the replay diverged"), "{stderr}");
            continue;
        }
        assert_eq!(json!({ "words": words, "stdout": stdout, "stderr": stderr, "code": code }), stored);
    }
}

#[test]
fn a_saved_schedule_that_no_longer_fits_stays_until_its_test_has_been_searched_again() {
    let folder = samples();
    let line = folder.read("replays-1.jsonl").lines().find(|line| line.contains("race.mocha.js")).unwrap().to_owned();
    let words = &serde_json::from_str::<Value>(&line).unwrap()["words"];
    let entry = json!({ "file": "race.mocha.js", "test": words[4], "schedule": words[2] });
    folder.write("saved.json", json!({ "format": 1, "schedules": [entry] }).to_string());
    let test = |runs| folder.run(&["test", "--runs", runs, "--schedules", "saved.json", "race.mocha.js"]).code;
    let tried_first = test("1");
    let kept = folder.json("saved.json")["schedules"].as_array().unwrap().len();
    assert_eq!((tried_first, kept, test("50"), test("1")), (0, 1, 1, 1));
}

#[test]
fn a_trace_still_has_each_field_that_a_stored_one_has() {
    let folder = samples();
    folder.run(&["trace", "--jsonl", "new.jsonl", "race.js"]).prints("fine\n");
    let fields = |name| -> BTreeSet<String> {
        let events = folder.read(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>();
        let named = |event: &Value| {
            Vec::from_iter(event.as_object().unwrap().keys().map(|key| format!("{} {key}", event["type"])))
        };
        events.iter().flat_map(named).collect()
    };
    assert_eq!(fields("trace-1.jsonl").difference(&fields("new.jsonl")).next(), None);
}

#[test]
fn a_file_that_is_cut_short_is_refused_by_name() {
    for (name, words) in READERS {
        let folder = samples();
        let half = folder.read(name).split_at(folder.read(name).len() / 2).0.to_owned();
        folder.write(name, &half);
        folder.run(words).ends_with(2, &[name]);
        assert_eq!(folder.read(name), half);
    }
    samples().run(&["--schedule", &samples().read("token-1.txt")[..30], "race.js"]).ends_with(2, &["cut short"]);
}

#[test]
fn a_newer_format_is_refused_by_name() {
    for (name, words) in READERS.into_iter().filter(|(name, _)| name.ends_with(".json")) {
        let folder = samples();
        let mut newer = folder.json(name);
        (newer["format"], newer["novelty"]) = (99.into(), true.into());
        folder.write(name, newer.to_string());
        folder.run(words).ends_with(2, &[name, "format 99", "pgrade everytick"]);
    }
    samples().run(&["--schedule", "et99-AAAA", "race.js"]).ends_with(2, &["format 99", "upgrade everytick"]);
}

#[test]
fn a_stored_token_of_a_page_with_clicks_replays() {
    let token = "et1-GRnoBwCA0Oq2tzNwlTxHAmT2mK3YddwprqGrrA_vs5rjCq8GP5SVqdoHAN5M";
    let words = ["--schedule", token, "--scenario", "double-submit.scenario.json", "double-submit.html"];
    let ran = run_in(&repository().join("conformance/browser/races"), &words);
    assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), ("BUG: the order was placed twice\n", ""));
}
