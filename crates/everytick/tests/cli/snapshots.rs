//! Runs go on from a snapshot whatever the program has open, or the user hears why they cannot.

use std::sync::atomic::AtomicBool;

use everytick_explore::Options;
use everytick_explore::report::Report;
use everytick_runtime::{Heaps, Uncopyable};
use everytick_subject::exploring::runner;
use everytick_subject::{Code, Mode, Request, Subject};

use crate::rig::Folder;

const RUNS: u64 = 12;
/// Calls `step` with 0, 1 and 2 in any order, and then `end`. It lets the first snapshots pass before it starts.
const RACE: &str = "
    let left = 3;
    const start = () => [0, 1, 2].forEach((n) => require('fs').stat('.', () => (step(n), --left || end())));
    setImmediate(() => setImmediate(start));";
const WORKER: &str =
    "const worker = new (require('worker_threads').Worker)('setInterval(() => {}, 1e6)', { eval: true });
    const step = console.log, end = () => worker.terminate();";
const HAR: &str = r#"{"log": {"entries": [{
    "request": {"method": "GET", "url": "https://example.test/", "headers": []},
    "response": {"status": 200, "headers": [], "content": {"text": "recorded"}}
}]}}"#;

/// Gives the number of restores and what stood in their way, once it has held the report against that of new heaps.
fn explore(code: &str, runs: u64) -> (u64, Option<Uncopyable>) {
    let folder = Folder::with(&[("main.js", code), ("site.har", HAR)]);
    let request = Request::new(Code::File("main.js".into()), folder.path().into());
    let statistics = request.config.snapshots.clone();
    let mode = Mode::Simulated { har: Some("site.har".into()) };
    let subject = Subject::prepare(Request { mode, ..request }).unwrap();
    let [restored, new] = [Heaps::eagerly_restored, Heaps::always_new].map(|heaps| {
        let options = Options { runs, ..Options::default() };
        let found =
            everytick_explore::explore(&options, &|| runner(&subject, heaps()), &AtomicBool::new(false), &mut |_| {});
        assert!(found.outcomes.len() > 1 && !found.has_failure() && found.cut_off.is_empty(), "{found:#?}");
        serde_json::to_string(&Report::new(&found, "")).unwrap()
    });
    assert_eq!(restored, new);
    (statistics.restores(), statistics.worst_obstacle().map(|(reason, _)| reason))
}

#[track_caller]
fn assert_restored(opening: &str) {
    let (restores, obstacle) = explore(&format!("{opening}{RACE}"), RUNS);
    assert!(restores >= RUNS / 2 && obstacle.is_none(), "{restores} restores, {obstacle:?}");
}

#[test]
fn with_open_streams_of_brotli_zstandard_and_a_cipher() {
    assert_restored(
        "const zlib = require('zlib'), cipher = require('crypto').createCipheriv('aes-128-gcm', Buffer.alloc(16), 'nonce');
        const all = [zlib.createBrotliCompress(), zlib.createZstdCompress()];
        all.forEach((each) => each._processChunk(Buffer.from('before '.repeat(9)), 1));
        const step = (n) => console.log(cipher.update(`${n}`), all.map((each) => each._processChunk(Buffer.from(`before ${n}`), 1)));
        const end = () => console.log(cipher.final(), cipher.getAuthTag());",
    );
}

#[test]
fn with_an_instance_of_webassembly() {
    let machine = crate::rig::repository().join("conformance/node/webassembly/res/machine.js");
    assert_restored(&format!(
        "const {{ bytes, imports }} = require({machine:?});
        const wasm = new WebAssembly.Instance(new WebAssembly.Module(bytes), imports()).exports;
        wasm.memory.grow(1), wasm.count(9n), wasm.table.set(0, wasm.lanes), wasm.exchange('before');
        const view = new Uint8Array(wasm.memory.buffer, 70000, 3).fill(5);
        const step = (n) => console.log(wasm.store(70000 + n, Number(wasm.count(1n))), `${{view}}`, wasm.exchange(n));
        const end = () => console.log(wasm.indirect(0, 2), wasm.memory.buffer === view.buffer);"
    ));
}

#[test]
fn with_an_open_gzip_stream() {
    assert_restored(
        "const gzip = require('zlib').createGzip().on('data', (bytes) => console.log(bytes.toString('hex')));
        gzip._processChunk(Buffer.from('before '.repeat(99)), 0);
        const step = (n) => gzip.write(`before ${n}`), end = () => gzip.end();",
    );
}

#[test]
fn with_an_inflate_stream_and_its_work_in_the_pool() {
    assert_restored(
        "const zlib = require('zlib'), file = zlib.deflateSync('some text '.repeat(9));
        const inflate = zlib.createInflate().on('data', (bytes) => console.log(`${bytes}`));
        inflate.write(file.subarray(0, 9));
        const step = console.log, end = () => inflate.end(file.subarray(9));",
    );
}

#[test]
fn with_a_zlib_handle_that_was_closed_during_its_work() {
    assert_restored(
        "const gzip = require('zlib').createGzip().on('data', (bytes) => console.log(bytes.toString('hex')));
        gzip._processChunk(Buffer.from('text'), 4, () => {});
        gzip._handle.close();
        const step = console.log, end = () => {};",
    );
}

#[test]
fn with_an_open_hash_and_hmac() {
    assert_restored(
        "const crypto = require('crypto'), both = [crypto.createHash('sha1').update('a'), crypto.createHmac('md5', 'k')];
        const step = (n) => both.forEach((each) => each.update(`${n}`));
        const end = () => both.forEach((each) => console.log(each.digest('hex')));",
    );
}

#[test]
fn with_a_decoder_in_the_middle_of_a_character() {
    assert_restored(
        "const decoder = new TextDecoder(), decode = (...bytes) => decoder.decode(Uint8Array.from(bytes), { stream: true });
        decode(0xe2, 0x82);
        const step = (n) => console.log(decode(0xac + n, 0xe2, 0x82 + n)), end = () => console.log(decoder.decode());",
    );
}

#[test]
fn with_a_key_derivation_in_the_pool() {
    assert_restored(
        "require('crypto').pbkdf2('word', 'salt', 9000, 8, 'sha256', (_, key) => console.log(key.toString('hex')));
        const step = console.log, end = () => {};",
    );
}

#[test]
fn with_messages_waiting_in_a_port() {
    assert_restored(
        "const { port1, port2 } = new MessageChannel();
        port1.postMessage(new Uint8Array([1, 2]));
        const step = (n) => port1.postMessage(n), end = () => (port2.on('message', console.log), port1.close());",
    );
}

#[test]
fn with_an_exchange_from_a_recording() {
    assert_restored(
        "const answer = fetch('https://example.test/').then((response) => response.text());
        const step = console.log, end = () => answer.then(console.log);",
    );
}

#[test]
fn with_a_large_heap() {
    assert_restored(
        "const bytes = new Uint8Array(70 << 20), step = (n) => console.log(n, bytes[0]++), end = () => {};",
    );
}

#[test]
fn once_a_worker_has_ended() {
    let code = format!(
        "const {{ Worker }} = require('worker_threads'), step = console.log;
        const end = () => console.log(new Worker('', {{ eval: true }}).threadId);
        new Worker('', {{ eval: true }}).on('exit', () => {{ {RACE} }});"
    );
    assert!(matches!(explore(&code, 30), (1.., Some(Uncopyable::Worker))));
}

#[test]
fn what_cannot_be_copied_is_named() {
    let shared = "const memory = new SharedArrayBuffer(4), step = console.log, end = () => memory;";
    for (opening, reason) in [(WORKER, Uncopyable::Worker), (shared, Uncopyable::SharedMemory)] {
        assert_eq!(explore(&format!("{opening}{RACE}"), RUNS).1, Some(reason));
    }
}

#[test]
fn explore_and_test_say_why_runs_were_slower() {
    let load = "const memory = new SharedArrayBuffer(4); for (let n = 0; n < 1e7; n++);";
    let race = "Promise.all([1, 2, 3, 4].map(() => require('fs/promises').stat('.'))).then(() => memory)";
    let folder = Folder::with(&[("a.test.js", &format!("{load} require('node:test')('races', () => {race});"))]);
    let line =
        "everytick: runs were slower, because they cannot skip a common start while a SharedArrayBuffer is in use.\n";
    for command in ["explore", "test"] {
        let ran = folder.run(&[command, "--jobs", "1", "--runs", "15", "a.test.js"]);
        assert!(ran.code == 0 && ran.stderr.ends_with(line), "{ran:#?}");
    }
}
