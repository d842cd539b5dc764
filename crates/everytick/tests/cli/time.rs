//! Virtual time: waiting is free, work is not, and endless programs end.

use crate::rig::run;

#[test]
fn a_timeout_of_24_days_fires_on_the_day() {
    run(&["-e", "setTimeout(() => console.log(new Date()), 24 * 864e5)"]).prints("2026-01-25T00:00:00.000Z\n");
}

#[test]
fn a_busy_wait_ends_on_time_after_few_turns() {
    let script = "const start = Date.now(); let turns = 0;
        while (Date.now() < start + 9000) turns++;
        console.log(Date.now() - start <= 9001, turns < 100_000)";
    run(&["-e", script]).prints("true true\n");
}

#[test]
fn work_takes_time() {
    let script = "const start = performance.now(); for (let i = 0; i < 1e6; i++); console.log(Math.round(performance.now() - start))";
    run(&["-e", script]).prints("10\n");
}

#[test]
fn chance_follows_the_seed_and_the_epoch() {
    let with =
        |flags: &[&str]| run(&[flags, &["-e", "console.log(Math.random(), crypto.randomUUID(), Date.now())"]].concat());
    assert_eq!(with(&[]), with(&[]));
    assert_ne!(with(&[]), with(&["--seed", "1"]));
    assert!(with(&["--epoch", "1970-01-02"]).stdout.ends_with(" 86400000\n"));
}
