//! Searches of pages that use IndexedDB, and the limits that keep those small.

use crate::rig::Folder;

const OPEN: &str = "
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const opening = indexedDB.open('a');
    opening.onupgradeneeded = () => opening.result.createObjectStore('s');
    const db = await done(opening);
    const store = (mode) => db.transaction('s', mode).objectStore('s');";

/// The sorted outputs of a search, which must be complete within `runs`.
fn outputs(script: &str, runs: u32) -> Vec<String> {
    let folder = Folder::with(&[("a.html", &format!("<script type=module>{OPEN}{script}</script>"))]);
    folder
        .run_line(&format!("everytick explore --runs {runs} --require-complete --report a.json a.html"))
        .ends_with(0, &[]);
    let report = folder.json("a.json");
    let mut outputs: Vec<_> =
        report["outcomes"].as_array().unwrap().iter().map(|it| it["stdout"].to_string()).collect();
    outputs.sort();
    outputs
}

#[test]
fn transactions_alone_add_no_runs() {
    let script = "
        await Promise.all([1, 2, 3, 4, 5, 6].map((key) => done(store('readwrite').put(key, key))));
        for (let key = 1; key < 7; key++) await done(store('readonly').get(key));
        console.log(await done(store('readonly').count()));";
    assert_eq!(outputs(script, 40), [r#"["6"]"#]);
}

#[test]
fn a_timer_can_come_between_any_two_results() {
    let script = "
        setTimeout(() => console.log('t'), 10);
        for (const key of ['a', 'b']) console.log(await done(store('readwrite').put(0, key)));";
    assert_eq!(outputs(script, 1000), [r#"["a","b","t"]"#, r#"["a","t","b"]"#, r#"["t","a","b"]"#]);
}

#[test]
fn a_loop_of_requests_does_not_hold_up_the_clock() {
    let script = "
        let isWaiting = true;
        navigator.locks.request('a', () => (isWaiting = false));
        for (const same = store('readonly'); isWaiting; ) await done(same.count());
        console.log('granted');";
    let folder = Folder::with(&[("a.html", &format!("<script type=module>{OPEN}{script}</script>"))]);
    folder.run_line("everytick explore --runs 60 --expect-one --report a.json a.html").ends_with(0, &[]);
    let report = folder.json("a.json");
    assert_eq!(report["outcomes"].as_array().map(Vec::len), Some(1));
    assert!(!report["gaps"].to_string().contains("cut"), "{report}");
}
