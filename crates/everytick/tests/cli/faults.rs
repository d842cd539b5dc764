//! What the machine does to us: no panic, and no earlier file lost.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::rig::{Folder, Ran, command_in, run};

const RACE: &str = "setTimeout(() => console.log('a')); setImmediate(() => console.log('b'));";
pub const WRITERS: [[&str; 2]; 6] = [
    ["explore", "--report"],
    ["explore", "--html"],
    ["trace", "--jsonl"],
    ["trace", "--perfetto"],
    ["trace", "--html"],
    ["test", "--report"],
];

#[test]
fn a_closed_pipe_ends_a_run_quietly_and_costs_no_report() {
    let folder = Folder::with(&[("app.js", RACE), ("endless.js", "for (;;) console.log(1)")]);
    let cases =
        [(&["endless.js"][..], 141), (&["explore", "--report", "out.json", "app.js"], 0), (&["trace", "app.js"], 0)];
    for (words, code) in cases {
        let (_, closed) = std::io::pipe().map(|(reader, writer)| (drop(reader), writer)).unwrap();
        let ran = Ran::of(command_in(folder.path(), words).stdout(closed));
        assert_eq!((ran.code, ran.stderr.as_str()), (code, ""));
    }
    assert_eq!(folder.json("out.json")["complete"], true);
}

#[test]
#[cfg(target_os = "linux")]
fn output_to_a_full_disk_is_an_error() {
    let folder = Folder::with(&[("app.js", RACE)]);
    for verb in ["run", "explore", "trace", "test"] {
        let full = File::options().write(true).open("/dev/full").unwrap();
        Ran::of(command_in(folder.path(), &[verb, "app.js"]).stdout(full)).ends_with(2, &["output", "No space left"]);
    }
}

#[test]
fn a_write_that_fails_half_way_leaves_the_earlier_file() {
    for [verb, flag] in WRITERS {
        let folder =
            Folder::with(&[("app.js", &format!("{RACE} console.log('x'.repeat(2000)); process.exitCode = 1"))]);
        folder.run(&[verb, flag, "out", "app.js"]);
        let earlier = folder.read("out");
        // A limit on the size of files makes a write fail as a full disk does.
        let mut limited = Command::new("sh");
        limited.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_everytick")]);
        Ran::of(limited.args([verb, flag, "out", "app.js"]).current_dir(folder.path()))
            .ends_with(2, &["cannot write out", flag]);
        assert_eq!((folder.read("out"), fs::read_dir(folder.path()).unwrap().count()), (earlier, 2));
    }
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_the_work() {
    let folder = Folder::with(&[("app.js", RACE)]);
    for [verb, flag] in WRITERS {
        for path in ["missing/out", "app.js/out", "."] {
            let ran = folder.run(&[verb, flag, path, "app.js"]);
            ran.ends_with(2, &[path, flag, "another path"]);
            assert_eq!(ran.stdout, "");
        }
    }
}

#[test]
fn a_signal_leaves_a_whole_report_of_what_a_search_has_found() {
    // The search has begun once it has taken this much input, which is more than a pipe holds.
    let script = "require('fs').readFileSync(0); for (let n = 0; n < 12; n++) require('fs').stat('.', () => {})";
    for (signal, code) in [("SIGINT", 130), ("SIGTERM", 143)] {
        let folder = Folder::with(&[("app.js", script)]);
        let words = ["explore", "--runs", "1000000000", "--jobs", "1", "--report", "out.json", "app.js"];
        let mut child = command_in(folder.path(), &words).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(&vec![0; 2 << 20]).unwrap();
        run(&["--real", "-e", &format!("process.kill({}, '{signal}')", child.id())]).prints("");
        assert_eq!(child.wait().unwrap().code(), Some(code));
        assert_eq!((&folder.json("out.json")["format"], fs::read_dir(folder.path()).unwrap().count()), (&1.into(), 2));
    }
}

#[test]
fn a_peer_that_resets_is_an_error_of_that_socket_alone() {
    let server = "require('http').createServer((request, response) => {
        request.on('error', (error) => console.log(error.code)).on('end', () => response.end('served')).resume();
    }).listen(0, '127.0.0.1', function () { console.log(this.address().port) })";
    let folder = Folder::with(&[]);
    let mut child = command_in(folder.path(), &["--real", "-e", server]).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let port = lines.next().unwrap();
    let client = format!(
        "const socket = require('net').connect({port}, '127.0.0.1');
         socket.write('POST / HTTP/1.1\\r\\nHost: a\\r\\nExpect: 100-continue\\r\\nContent-Length: 9\\r\\n\\r\\n');
         socket.once('data', () => socket.resetAndDestroy());
         socket.on('close', async () => console.log(await (await fetch('http://127.0.0.1:{port}')).text()));"
    );
    let (ran, heard) = (run(&["--real", "-e", &client]), lines.next());
    let _ = (child.kill(), child.wait());
    ran.prints("served\n");
    assert_eq!(heard.as_deref(), Some("ECONNRESET"));
}
