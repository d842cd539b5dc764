//! `--record-har`, and replaying what it has written, in both hosts.

use std::fs::{self, Permissions};
use std::io::Read;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Barrier};
use std::time::Duration;

use crate::rig::{Folder, Ran};
use crate::server::{reply, serve};

const HOSTS: [&str; 2] = ["node", "browser"];

fn record(folder: &Folder, host: &str) -> Ran {
    folder.run(&["--real", "--record-har", "api.har", "--host", host, "client.mjs"])
}

fn replay(folder: &Folder, host: &str) -> Ran {
    folder.run(&["--har", "api.har", "--host", host, "client.mjs"])
}

fn client(origin: &str, code: &str) -> Folder {
    Folder::with(&[("client.mjs", &code.replace("ORIGIN", origin))])
}

#[test]
fn a_login_holds_none_of_its_secrets_and_replays() {
    let origin = serve(|request| match request {
        _ if request.contains("api_key=hush-query") && request.ends_with("password=hush-form") => {
            reply("200 OK\nx-jwt: hush-header", r#"{"author":"Ann","access_token":"hush-json"}"#)
        }
        _ if request.starts_with("GET /me/hush-json") && request.contains("x-jwt: hush-header") => {
            reply("200 OK", "in")
        }
        _ => reply("401 Unauthorized", "out"),
    });
    let code = "
        const body = new URLSearchParams({ user: 'ann', password: 'hush-form' });
        const login = await fetch('ORIGIN/login?api_key=hush-query', { method: 'POST', body });
        const { author, access_token } = await login.json();
        const me = await fetch(`ORIGIN/me/${access_token}`, { headers: { 'x-jwt': login.headers.get('x-jwt') } });
        console.log(author, await me.text());";
    for host in HOSTS {
        let folder = client(&origin, code);
        let recorded = record(&folder, host);
        recorded.prints("Ann in\n");
        recorded.ends_with(0, &["placeholders for: access_token, api_key, password, x-jwt"]);
        assert!(!folder.read("api.har").contains("hush"), "{}", folder.read("api.har"));
        replay(&folder, host).prints("Ann in\n");
        folder.write("client.mjs", folder.read("client.mjs").replace("hush", "another"));
        replay(&folder, host).prints("Ann in\n");

        folder.write("client.mjs", folder.read("client.mjs").replace("'ann'", "'bob'"));
        let refused = replay(&folder, host);
        refused.ends_with(1, &["no entry of the recording has this body", "--har-ignore user"]);
        assert!(refused.stderr.contains("login?api_key=REDACTED0001 has no answer"), "{refused:#?}");
    }
    let folder = client(&origin, code);
    folder.run(&["--real", "--record-har", "api.har", "--record-credentials", "client.mjs"]).prints("Ann in\n");
    assert!(folder.read("api.har").contains("password=hush-form"));
}

#[test]
fn secrets_without_a_name_of_their_own_are_left_out_and_replay() {
    // Each comes back as a JSONP answer too, with other secrets, so that neither side is covered by the other.
    let origin = serve(|request| {
        let body = request.split_once("\r\n\r\n").unwrap().1.replace("hush", "mute");
        let argument = if body.starts_with(['{', '[']) { &body } else { "0" };
        reply("200 OK\ncontent-type: text/javascript", format!("/**/ done({argument});"))
    });
    let code = "
        const post = async (body, protocols = 'chat') => {
          const answer = await fetch('ORIGIN/a', { method: 'POST', body, headers: { 'sec-websocket-protocol': protocols } });
          return new Function('done', `return ${await answer.text()}`)(JSON.stringify);
        };
        for (const value of [
          { d: 'hush-a', kty: 'RSA', p: 'hush-b', q: 'hush-c', dp: 'hush-d', dq: 'hush-e', qi: 'hush-f' },
          { kty: 'oct', k: 'hush-g' },
          ['password', 'hush-h'],
          { fields: [['user', 'ann'], ['password', 'hush-i']] },
          { name: 'password', value: 'hush-j' },
          { type: 'password', value: 'hush-k' },
          { ParameterValue: 'hush-l', ParameterKey: 'DbPassword' },
          { params: ['ann', 'hush-m'], method: 'auth.signIn' },
          { method: 'changePassword', params: ['hush-n', 'hush-o'] },
        ]) await post(JSON.stringify(value));
        await post('<methodCall><methodName>login</methodName><value><string>hush-p</string></value></methodCall>');
        await post('1', 'access_token, hush-q');
        await post('2', 'chat, hush7x9Lm2Pw4Rt6Yv8B');
        await post('3', 'base64url.bearer.authorization.k8s.io.hush-r-abc, v4.channel.k8s.io');
        const plain = JSON.stringify({
          d: 'day', grants: ['authorization_code', 'refresh_token'], required: ['password', 'age'],
          method: 'getSigningInfo', params: ['one', 'two'],
        });
        console.log(await post(plain, 'graphql-transport-ws, v12.stomp') === plain);";
    let folder = client(&origin, code);
    record(&folder, "node").prints("true\n");
    let saved = folder.read("api.har");
    assert!(!saved.contains("hush") && !saved.contains("mute"), "{saved}");
    assert!(saved.contains("graphql-transport-ws, v12.stomp") && saved.contains("v4.channel.k8s.io"), "{saved}");
    replay(&folder, "node").prints("true\n");
    folder.write("client.mjs", folder.read("client.mjs").replace("hush", "another"));
    replay(&folder, "node").prints("true\n");
}

#[test]
fn overlapping_answers_keep_the_order_of_asking() {
    // The first is answered once the program has the second, and has said so.
    let released = Arc::new(Barrier::new(2));
    let origin = serve(move |request| {
        if request.contains("x-slow") || request.contains("/release") {
            released.wait();
        }
        reply("200 OK", if request.contains("x-slow") { "slow" } else { "quick" })
    });
    let code = "
        const get = async (path, headers) => (await fetch(`ORIGIN${path}`, { headers })).text();
        const [slow, quick] = [get('/a', { 'x-slow': '1' }), await get('/a')];
        await get('/release');
        console.log(await slow, quick);";
    for host in HOSTS {
        let folder = client(&origin, code);
        record(&folder, host).prints("slow quick\n");
        replay(&folder, host).prints("slow quick\n");
    }
}

#[test]
fn requests_in_a_row_are_all_answered_even_if_the_program_exits_at_once() {
    let count = AtomicUsize::new(0);
    let origin = serve(move |_| reply("200 OK", count.fetch_add(1, Ordering::SeqCst).to_string()));
    let folder = client(
        &origin,
        "import { get } from 'http';
         const ask = () => new Promise((resolve) => get('ORIGIN/a', (r) => r.on('data', console.log).on('end', resolve).setEncoding()));
         for (let i = 0; i < 3; i++) await ask();
         for (let i = 0; i < 3; i++) console.log(await (await fetch('ORIGIN/a')).text());
         process.exit();",
    );
    record(&folder, "node").prints("0\n1\n2\n3\n4\n5\n");
    replay(&folder, "node").prints("0\n1\n2\n3\n4\n5\n");
}

#[test]
fn an_exchange_that_the_program_gave_up_is_not_replayed_as_a_whole_one() {
    let origin = serve(|request| match request.contains("/silent") {
        true => {
            std::thread::sleep(Duration::from_secs(60));
            Vec::new()
        }
        false => b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nthe start".to_vec(),
    });
    let code = "
        await fetch('ORIGIN/silent', { signal: AbortSignal.timeout(50) }).catch((error) => console.log(error.name));
        const stop = new AbortController();
        const reader = (await fetch('ORIGIN/part', { signal: stop.signal })).body.getReader();
        console.log(new TextDecoder().decode((await reader.read()).value));
        stop.abort();";
    for host in HOSTS {
        let folder = client(&origin, code);
        record(&folder, host).prints("TimeoutError\nthe start\n");
        replay(&folder, host).prints("TimeoutError\nthe start\n");
        folder.write(
            "client.mjs",
            format!("(await fetch('{origin}/part')).text().catch((error) => console.log(error.name))"),
        );
        replay(&folder, host).prints("TypeError\n");
    }
}

#[test]
fn a_compressed_answer_is_redacted_and_each_host_decodes_it() {
    let origin = serve(|_| {
        let (json, mut body) = (r#"{"name":"Ann","token":"hush-json"}"#.as_bytes(), Vec::new());
        flate2::read::GzEncoder::new(json, Default::default()).read_to_end(&mut body).unwrap();
        reply("200 Fine\nContent-Encoding: gzip", body)
    });
    for host in HOSTS {
        let folder = client(&origin, "const r = await fetch('ORIGIN'); console.log(r.statusText, await r.text())");
        record(&folder, host).prints("Fine {\"name\":\"Ann\",\"token\":\"hush-json\"}\n");
        replay(&folder, host).prints("Fine {\"name\":\"Ann\",\"token\":\"REDACTED0001\"}\n");
    }
}

#[test]
fn a_synchronous_request_of_a_page_sends_its_body() {
    let origin = serve(|request| reply("200 OK", request.split("\r\n\r\n").nth(1).unwrap()));
    let code = "
        for (const body of ['a', 'b']) {
          const request = new XMLHttpRequest();
          request.open('POST', 'ORIGIN', false);
          request.send(body);
          console.log(request.responseText);
        }";
    let folder = client(&origin, code);
    record(&folder, "browser").prints("a\nb\n");
    folder.write("client.mjs", folder.read("client.mjs").replace("['a', 'b']", "['b', 'a']"));
    replay(&folder, "browser").prints("b\na\n");
}

#[test]
fn a_field_that_changes_can_be_ignored_by_every_command() {
    let origin = serve(|_| reply("200 OK", "sent"));
    let code = "
        import { test } from 'node:test';
        test('sends', async () => {
          const form = new FormData();
          form.set('meta', JSON.stringify({ nonce: Math.random() }));
          const sent = fetch(`ORIGIN/a?at=${Date.now()}`, { method: 'POST', body: form });
          const late = new Promise((resolve) => setTimeout(resolve, 20).unref());
          if (!(await Promise.race([sent, late])) && new Date().getFullYear() === 2001) throw new Error('late');
          await (await sent).text();
        });";
    let folder = client(&origin, code);
    assert_eq!(record(&folder, "node").code, 0);
    replay(&folder, "node").ends_with(1, &["--har-ignore at --har-ignore meta.nonce"]);

    let flags = ["--har", "api.har", "--har-ignore", "at", "--har-ignore", "nonce", "--epoch", "2001-06-01"];
    let run = |verb: &[&str]| folder.run(&[verb, &flags, &["client.mjs"]].concat());
    assert_eq!([run(&["run"]).code, run(&["trace"]).code], [0, 0]);
    for verb in ["explore", "test"] {
        let searched = run(&[verb, "--network-latency", "50ms", "--runs", "60"]);
        let line = searched.stdout.lines().find_map(|line| Some(&line[line.find("everytick run")?..]));
        let line = line.unwrap_or_else(|| panic!("{searched:#?}"));
        assert!(line.contains("--har-ignore at --har-ignore nonce"), "{line}");
        let replayed = folder.run_line(line);
        assert!(!replayed.stderr.contains("no entry") && !replayed.stderr.contains("WARNING"), "{replayed:#?}");
    }
}

#[test]
fn an_old_recording_outlives_a_run_that_fails_to_start_and_keeps_its_mode_and_links() {
    let origin = serve(|_| reply("200 OK", "new"));
    let old = r#"{"log":{"entries":[]},"comment":"old"}"#;
    let folder = Folder::with(&[("kept.har", old)]);
    let path = |name| folder.path().join(name);
    fs::set_permissions(path("kept.har"), Permissions::from_mode(0o640)).unwrap();
    symlink("kept.har", path("api.har")).unwrap();
    fs::hard_link(path("kept.har"), path("twin.har")).unwrap();
    for (code, host) in
        ["(", "import './missing.mjs'", "throw 1"].into_iter().flat_map(|code| HOSTS.map(|host| (code, host)))
    {
        folder.write("client.mjs", code);
        record(&folder, host);
        assert_eq!(folder.read("kept.har"), old, "{code} in {host}");
    }
    folder.write("client.mjs", format!("(await import('fs')).readFileSync('twin.har'); await fetch('{origin}')"));
    record(&folder, "node").ends_with(2, &["is an input of the program"]);
    assert_eq!(folder.read("kept.har"), old);
    folder.write("client.mjs", format!("for (const _ of [1, 2]) await (await fetch('{origin}')).text()"));
    record(&folder, "node").prints("");
    assert_eq!(folder.json("twin.har")["log"]["entries"][1]["response"]["content"]["text"], "new");
    assert!(path("api.har").is_symlink());
    assert_eq!(fs::metadata(path("kept.har")).unwrap().permissions().mode() & 0o777, 0o640);
}
