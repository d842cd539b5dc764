//! Under `ulimit -v`, everytick gives the results that it gives without, or says that memory was refused.

use std::process::Command;

use crate::rig::{Folder, Ran};

const RACE: &str = "let done; require('fs').readFile(__filename, () => (done = true));
    const late = new Promise((wake) => setTimeout(wake, 10)).then(() => { if (!done) throw Error('too late'); });";

fn run_within(kibibytes: u32, folder: &Folder, words: &[&str]) -> Ran {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("ulimit -v {kibibytes} && exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_everytick")]);
    Ran::of(command.args(words).current_dir(folder.path()))
}

#[test]
fn workers_and_large_heaps_fit() {
    let folder = Folder::with(&[(
        "app.js",
        "const { Worker } = require('worker_threads'), kept = new Uint8Array(3e8);
         let left = 40;
         for (let n = 0; n < 40; n++) new Worker('', { eval: true }).on('exit', () => --left || console.log(kept.length));",
    )]);
    for words in [&["app.js"][..], &["--real", "app.js"]] {
        run_within(4_000_000, &folder, words).prints("300000000\n");
    }
}

#[test]
fn a_search_on_many_threads_finds_the_same() {
    let test = format!("require('node:test')('race', () => {{ {RACE} return late; }});");
    let folder = Folder::with(&[("app.js", RACE), ("a.test.js", &test)]);
    let outcomes = |jobs, limit| {
        let ran = run_within(limit, &folder, &["explore", "--jobs", jobs, "app.js"]);
        (ran.code, Vec::from_iter(ran.stdout.lines().filter(|line| line.contains("Replay")).map(str::to_owned)))
    };
    let alone = outcomes("1", u32::MAX);
    assert!(alone.0 == 1 && !alone.1.is_empty());
    assert_eq!(outcomes("32", 4_000_000), alone);
    assert_eq!(run_within(4_000_000, &folder, &["test", "--jobs", "2"]).code, 1);
}

#[test]
fn memory_that_cannot_be_had_is_an_error() {
    let folder = Folder::with(&[]);
    let scripts = [
        "try { new ArrayBuffer(2e9) } catch {}",
        "try { new SharedArrayBuffer(2e9) } catch {}",
        "new (require('worker_threads').Worker)('new ArrayBuffer(2e9)', { eval: true }).on('error', () => {})",
        "for (let n = 0; n < 99; n++) new (require('worker_threads').Worker)('setInterval(Date, 9)', { eval: true })",
        "const bytes = new Uint8Array(1e8); for (let n = 0; n < 20; n++) require('fs').writeFileSync(`${n}`, bytes)",
    ];
    for script in scripts {
        run_within(1_000_000, &folder, &["-e", script]).ends_with(2, &["the system refused more memory", "ulimit -v"]);
    }
    run_within(1_000_000, &folder, &["--max-stack", "2000", "-e", ""]).ends_with(2, &["2000 MiB", "--max-stack"]);
}
