//! Pages that count to a billion, which no run gets to the end of.

use crate::rig::{Folder, Ran};

const ONE_LOOP: &str = include_str!("counting/one-loop.html");
const MICROTASKS: &str = include_str!("counting/microtask-for-each-piece.html");
const TIMEOUT_AFTER: &str = include_str!("counting/timeout-after-each-piece.html");
const TIMEOUT_BEFORE: &str = include_str!("counting/timeout-before-each-piece.html");

fn trace(flags: &[&str], page: &str) -> Ran {
    Folder::with(&[("page.html", page)]).run(&[&["trace"], flags, &["page.html"]].concat())
}

#[test]
fn one_loop_and_microtasks_block_every_paint() {
    for (page, until, cure) in
        [(ONE_LOOP, "60ms", "less to do at once"), (MICROTASKS, "180ms", "Microtasks let nothing in")]
    {
        let Ran { stdout, code, .. } = trace(&["--until", until], page);
        let said = ["Finding: long task", " frames. Nothing that it changed was painted.", cure];
        assert!(
            code == 124 && said.iter().all(|words| stdout.contains(words)) && !stdout.contains("render:"),
            "{stdout}"
        );
    }
}

#[test]
fn timeouts_let_the_page_be_painted_between_pieces() {
    for page in [TIMEOUT_AFTER, TIMEOUT_BEFORE] {
        let Ran { stdout, .. } = trace(&["--until", "245ms"], page);
        assert_eq!(stdout.matches("render: style, layout, paint").count(), 3, "{stdout}");
        assert_eq!(stdout.matches("Finding:").count(), 1, "{stdout}");
        assert!(stdout.contains("was painted 2 times between them") && stdout.contains("split already"), "{stdout}");
    }
}

#[test]
fn a_trace_shows_progress_and_stops_while_someone_still_waits() {
    let Ran { stdout, stderr, code } = trace(&[], TIMEOUT_AFTER);
    assert!(stdout.contains("its limit of 30 real seconds. Use --until") && !stdout.contains("kept alive"), "{stdout}");
    assert!(code == 124 && stderr.contains("still running after 5 of at most 30 s, in task"), "{stderr}");
}
