//! Each reason in the trace of a generated program is true of the queues. `PROPTEST_CASES=2000` makes the full check.

mod claims;
mod programs;
mod queues;

use std::cell::RefCell;
use std::collections::BTreeMap;

use claims::Claims;
use programs::Program;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use queues::{Job, Queues};
use serde_json::Value;

use crate::rig::Folder;

const QUICK_CASES: u32 = 40;
/// This many programs must give every sentence at least once.
const FULL_CASES: u32 = 2000;
const CLICKS: &str = r##"{
    "input": [{ "wait": 1, "click": "#button" }, { "wait": 20, "click": "#button" }],
    "latency": { "clicks.json": 7 }
}"##;

fn trace(program: &Program) -> Vec<Value> {
    let folder = Folder::with(&[(program.name, &program.text), ("clicks.json", CLICKS)]);
    let scenario: &[&str] = if program.name == "page.html" { &["--scenario", "clicks.json"] } else { &[] };
    let mut words = [&["trace", "--jsonl", "out.jsonl"], scenario].concat();
    let search = [&["explore", "--runs", "12", "--jobs", "1"], scenario, &[program.name]].concat();
    let report = if program.is_explored { folder.run(&search).stdout } else { String::new() };
    words.extend(
        report.split(' ').rfind(|word| word.starts_with("et3-")).into_iter().flat_map(|token| ["--schedule", token]),
    );
    let ran = folder.run(&[&words[..], &[program.name]].concat());
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    folder.read("out.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The pending jobs that a name such as `the timeout at app.js:3` could stand for.
fn named<'a>(queues: &'a Queues, name: &str) -> impl Iterator<Item = &'a Job> {
    let line = name.rsplit_once(':').map(|(_, line)| line.parse().unwrap());
    // A script or a click goes by its first statement, which is not known until it runs.
    queues.pending.values().filter(move |job| job.line == line || job.level() < 2)
}

/// Gives the sentence that `why` was made from.
fn check(claims: Claims, queues: &Queues, job: &Job, why: &str) -> &'static str {
    let holds = |(sentence, claim): &&(&str, claims::Claim)| match sentence.split_once("{}") {
        None => why == *sentence && claim(queues, job, job),
        Some((before, after)) => (why.strip_prefix(before).and_then(|rest| rest.strip_suffix(after)))
            .is_some_and(|name| named(queues, name).any(|other| claim(queues, job, other))),
    };
    let pending = || queues.pending.values().map(|each| format!("\n{each:?}")).collect::<String>();
    let found = claims.iter().chain(claims::COMMON).find(holds);
    let (sentence, _) =
        found.unwrap_or_else(|| panic!("untrue: {why}\nof {job:?}\nat {} ms with {}", queues.now, pending()));
    // These two must be said wherever they are the reason.
    if job.queue == "microtask" && !why.starts_with("an ES module") {
        let is_own_timer = |each: &Job| each.kind == "timeout" && each.source.starts_with("setTimeout");
        if queues.ready().any(claims::is_own_tick) {
            assert!(why.contains("before ticks"), "{why}");
        } else if queues.pending.values().any(|each| is_own_timer(each) && each.due() <= queues.now) {
            assert!(why.contains("before timers") || why.contains("before ticks"), "{why}");
        }
    }
    sentence
}

fn check_all(programs: impl Strategy<Value = Program>, claims: Claims) {
    let cases = std::env::var("PROPTEST_CASES").map_or(QUICK_CASES, |cases| cases.parse().unwrap());
    let seed = std::env::var("PROPTEST_RNG_SEED").map_or(15, |seed| seed.parse().unwrap());
    let config = ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        max_shrink_iters: 60,
        ..ProptestConfig::default()
    };
    let uses =
        RefCell::new(BTreeMap::from_iter(claims.iter().chain(claims::COMMON).map(|(sentence, _)| (*sentence, 0))));
    let result = TestRunner::new(config).run(&programs, |program| {
        Queues::replay(&program.text, &trace(&program), |queues, job, why| {
            *uses.borrow_mut().entry(check(claims, queues, job, why)).or_default() += 1;
        });
        Ok(())
    });
    result.unwrap_or_else(|error| panic!("{}", error.to_string().replace("\\n", "\n")));
    let uses = uses.into_inner();
    let unused = uses.values().filter(|&&count| count == 0).count();
    assert!(unused <= if cases >= FULL_CASES { 0 } else { uses.len() / 3 }, "{uses:#?}");
}

#[test]
fn each_reason_in_node_is_true() {
    check_all(programs::in_node(), claims::NODE);
}

#[test]
fn each_reason_in_a_browser_is_true() {
    check_all(programs::in_browser(), claims::BROWSER);
}
