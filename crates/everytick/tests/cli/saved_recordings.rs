//! `--har` with files as browsers and Playwright save them.

use std::io::Write;

use serde_json::{Value, json};

use crate::rig::{Folder, Ran};

/// Prints the answer to a GET of the path, or to a POST if a body is given too.
const CLIENT: &str = "
const show = async (path, body, headers) => {
  try {
    const reply = await fetch(`https://api.test/${path}`, { body, headers, method: body ? 'POST' : 'GET' });
    console.log(`${reply.status} ${await reply.text()}`);
  } catch (error) {
    console.log(error.cause?.code ?? 'failed');
  }
};
";
const REFUSAL: &str = "ERR_EVERYTICK_UNSUPPORTED\n";

fn get(path: &str, response: Value) -> Value {
    json!({ "request": { "method": "GET", "url": format!("https://api.test/{path}") }, "response": response })
}

fn post(data: Value, headers: Value, answer: &str) -> Value {
    let request = json!({ "method": "POST", "url": "https://api.test/a", "headers": headers, "postData": data });
    json!({ "request": request, "response": ok(answer) })
}

fn ok(text: &str) -> Value {
    json!({ "status": 200, "content": { "text": text } })
}

fn headers(pairs: &[(&str, &str)]) -> Value {
    pairs.iter().map(|(name, value)| json!({ "name": name, "value": value })).collect()
}

fn har(entries: &[Value]) -> String {
    json!({ "log": { "version": "1.2", "creator": { "name": "WebInspector" }, "entries": entries } }).to_string()
}

fn saved(entries: &[Value]) -> Folder {
    Folder::with(&[("api.har", &har(entries))])
}

fn run(folder: &Folder, host: &str, code: &str) -> Ran {
    folder.write("client.mjs", format!("{CLIENT}{code}"));
    folder.run(&["--har", "api.har", "--host", host, "client.mjs"])
}

#[track_caller]
fn both_print(folder: &Folder, code: &str, stdout: &str) {
    ["node", "browser"].iter().for_each(|host| run(folder, host, code).prints(stdout));
}

#[track_caller]
fn refuses(folder: &Folder, code: &str, reason: &str) {
    for (host, stdout) in [("node", REFUSAL), ("browser", "failed\n")] {
        let ran = run(folder, host, code);
        assert!(ran.stdout == stdout && ran.stderr.contains(reason), "{ran:#?}");
    }
}

#[test]
fn the_file_may_have_a_byte_order_mark_nulls_and_half_a_surrogate_pair() {
    let response =
        json!({ "status": 200, "statusText": null, "headers": null, "_error": null, "content": { "text": "é" } });
    let other = json!({ "request": { "method": "GET", "url": "wss://api.test/" }, "response": { "status": 101 } });
    let text = har(&[get("a", response), get("b", ok("HALF")), other]).replace("HALF", "\\ud83d");
    let utf_16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf_16] {
        let folder = Folder::with(&[]);
        folder.write("api.har", bytes);
        both_print(&folder, "await show('a'); await show('a')", "200 é\n200 é\n");
    }
}

#[test]
fn bodies_may_be_attached_beside_the_file_or_in_a_zip() {
    let attached = |name| json!({ "status": 200, "content": { "size": -1, "_file": name } });
    let sent = post(json!({ "text": "", "params": [], "_file": "body.json" }), json!([]), "taken");
    let folder =
        saved(&[get("a", attached("body.json")), get("gone", attached("gone")), get("out", attached("../x")), sent]);
    folder.write("body.json", r#"{"a":1}"#);
    let code = r#"await show('a'); await show('a', '{"a":1}')"#;
    both_print(&folder, code, "200 {\"a\":1}\n200 taken\n");
    refuses(&folder, "await show('gone')", "gone cannot be read");
    refuses(&folder, "await show('out')", "outside the recording's folder");

    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, member) in [("body.json", "body.json"), ("api.har", "har.har")] {
        zip.start_file(member, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(folder.read(name).as_bytes()).unwrap();
    }
    let zipped = Folder::with(&[]);
    zipped.write("api.har", zip.finish().unwrap().into_inner());
    both_print(&zipped, code, "200 {\"a\":1}\n200 taken\n");
}

#[test]
fn a_body_that_was_not_saved_whole_is_an_error() {
    let folder = saved(&[
        get("omitted", json!({ "status": 200, "content": { "size": 5000 } })),
        get("unknown", json!({ "status": 200, "content": { "size": -1 } })),
        get(
            "promised",
            json!({ "status": 200, "headers": headers(&[("Content-Length", "9")]), "content": { "size": 0 } }),
        ),
        get("cut", json!({ "status": 200, "content": { "size": 2 << 20, "text": "a".repeat(1 << 20) } })),
        get("discarded", json!({ "status": 200, "content": { "size": 0, "comment": "Not included." } })),
        get("empty", json!({ "status": 200, "content": { "size": 0 } })),
        get("none", json!({ "status": 204, "content": { "size": -1 } })),
        get("moved", json!({ "status": 302, "redirectURL": "/empty", "content": { "size": -1 } })),
    ]);
    for path in ["omitted", "unknown", "promised", "discarded"] {
        refuses(&folder, &format!("await show('{path}')"), "the body of its answer was not saved");
    }
    refuses(&folder, "await show('cut')", "only the first MiB");
    both_print(&folder, "await show('empty'); await show('none'); await show('moved')", "200 \n204 \n200 \n");
}

#[test]
fn an_answer_from_the_cache_is_what_the_page_saw() {
    let mut remembered = get("b", json!({ "status": 200, "content": { "size": 3 } }));
    remembered["_fetchType"] = "Memory Cache".into();
    let folder = saved(&[
        get("a", json!({ "status": 304, "content": { "size": 3, "text": "old" } })),
        get("b", ok("one")),
        get("b", json!({ "status": 304, "content": { "size": 0 } })),
        remembered,
        get("c", json!({ "status": 304, "content": { "size": 0 } })),
    ]);
    both_print(&folder, "for (const path of 'abbb') await show(path)", "200 old\n200 one\n200 one\n200 one\n");
    both_print(&folder, "await show('c', undefined, { 'If-None-Match': 'x' })", "304 \n");
    refuses(&folder, "await show('c')", "was not saved");
}

#[test]
fn a_failure_has_the_code_that_node_gives_it() {
    let folder = saved(&[
        get("a", json!({ "status": 0, "_error": "net::ERR_CONNECTION_REFUSED" })),
        get("b", json!({ "status": -1, "_failureText": "net::ERR_NAME_NOT_RESOLVED" })),
        get("c", json!({ "status": 0, "_error": "ETIMEDOUT: connect ETIMEDOUT" })),
        get("d", json!({ "status": 200, "content": { "text": "whole" }, "_error": "net::ERR_ABORTED" })),
        get(
            "e",
            json!({ "status": 200, "content": { "size": -1 }, "_failureText": "net::ERR_CONTENT_LENGTH_MISMATCH" }),
        ),
    ]);
    let code = "for (const path of 'abcde') await show(path)";
    run(&folder, "node", code).prints("ECONNREFUSED\nENOTFOUND\nETIMEDOUT\n200 whole\nUND_ERR_SOCKET\n");
    run(&folder, "browser", code).prints("failed\nfailed\nfailed\n200 whole\nfailed\n");
}

#[test]
fn headers_describe_the_body_that_is_replayed() {
    let saved_headers = headers(&[
        (":status", "200"),
        ("Content-Encoding", "br"),
        ("Content-Length", "1"),
        ("X-Empty", ""),
        ("X-Twice", "a\nb"),
    ]);
    let content = json!({ "mimeType": "image/png", "encoding": "base64", "text": "YW\nJj" });
    let folder = saved(&[get("a", json!({ "status": 200, "headers": saved_headers, "content": content }))]);
    let code = "const r = await fetch('https://api.test/a');
        for (const name of ['content-encoding', 'content-length', 'content-type', 'x-empty', 'x-twice']) console.log(r.headers.get(name));
        console.log(await r.text());";
    both_print(&folder, code, "null\n3\nimage/png\n\na, b\nabc\n");
}

#[test]
fn a_text_comes_in_the_charset_that_it_came_in() {
    let text = |kind: &str, text| get("a", json!({ "status": 200, "content": { "mimeType": kind, "text": text } }));
    let folder = saved(&[
        text("text/plain; charset=iso-8859-1", "café"),
        text("text/plain; charset=Shift_JIS", "日"),
        text("text/plain; charset=utf-16le", "é"),
        text("text/plain", "Ã©"),
        text("text/plain", "é"),
    ]);
    let code = "for (let i = 0; i < 5; i++) console.log((await (await fetch('https://api.test/a')).bytes()).join())";
    both_print(&folder, code, "99,97,102,233\n147,250\n233,0\n195,169\n195,169\n");
    let code = "const r = new XMLHttpRequest(); r.open('GET', 'https://api.test/a'); r.onload = () => console.log(r.response); r.send()";
    run(&folder, "browser", code).prints("café\n");
}

#[test]
fn entries_answer_in_the_order_of_their_dates() {
    let dated = |date: &str, text| {
        let mut entry = get("a", ok(text));
        entry["startedDateTime"] = date.into();
        entry
    };
    let folder = saved(&[
        dated("2026-03-01T09:00:00.300-01:00", "3"),
        dated("2026-03-01T10:00:00.2Z", "2"),
        dated("2026-03-01T11:30:00.100+01:30", "1"),
    ]);
    both_print(&folder, "for (const _ of '1234') await show('a')", "200 1\n200 2\n200 3\n200 3\n");
}

#[test]
fn a_request_is_matched_by_what_its_body_says_and_gets_no_other_answer() {
    let text = |text: &str, answer| post(json!({ "text": text }), json!([]), answer);
    let multipart = headers(&[("content-type", "multipart/form-data; boundary=b")]);
    let member = |head: &str, value: &str| format!("--b\r\nContent-Disposition: form-data; {head}\r\n\r\n{value}\r\n");
    let upload = member("name=\"m\"", "1") + &member("name=\"f\"; filename=\"f.png\"", "") + "--b--\r\n";
    let folder = saved(&[
        post(json!({ "params": headers(&[("u", "a")]) }), json!([]), "for a"),
        post(json!({ "params": headers(&[("u", "b c")]) }), json!([]), "for b"),
        text(r#"{"query":"A","variables":{"x":1,"y":[1,2]}}"#, "to A"),
        text(r#"{"id":12345678901234567890123}"#, "long"),
        text("plain words", "words"),
        post(json!({ "text": upload }), multipart, "uploaded"),
        post(Value::Null, headers(&[("Content-Length", "4")]), "unsaved"),
    ]);
    let code = r#"
        await show('a', 'u=b+c');
        await show('a', '{ "variables": { "y": [1, 2], "x": 1 }, "query": "\\u0041" }');
        const form = new FormData();
        form.set('m', '1');
        form.set('f', new Blob(['picture']), 'f.png');
        await show('a', form);
        await show('a', new Uint8Array(4));"#;
    both_print(&folder, code, "200 for b\n200 to A\n200 uploaded\n200 unsaved\n");

    let folder = saved(&folder.json("api.har")["log"]["entries"].as_array().unwrap()[..6]);
    for (body, advice) in [
        ("u=c", "--har-ignore u."),
        (r#"{"query":"C","variables":{"x":1,"y":[1,2]}}"#, "--har-ignore query."),
        (r#"{"query":"A","variables":{"x":1,"y":[2,1]}}"#, "no entry of the recording has this body"),
        (r#"{"id":12345678901234567890124}"#, "--har-ignore id."),
        ("other words", "--har-ignore '*'."),
    ] {
        refuses(&folder, &format!("await show('a', '{body}')"), advice);
    }
}
