//! A scenario finds elements as a user does, waits for them, and says what must hold.

use crate::rig::{Folder, Ran};

fn with(html: &str, scenario: &str) -> Folder {
    Folder::with(&[("a.html", &format!("<!doctype html>{html}")), ("a.json", scenario)])
}

fn run(html: &str, scenario: &str) -> Ran {
    with(html, scenario).run_line("everytick run --scenario a.json a.html")
}

fn explore(html: &str, scenario: &str) -> Ran {
    with(html, scenario).run_line("everytick explore --jobs 1 --runs 100 --scenario a.json a.html")
}

const FORM: &str = "<ul><li> a <b>b</b><script>0</script><li>c</ul><p id=gone hidden>x</p>
    <label>Name <input id=name value=Ada autofocus></label><input id=box type=checkbox checked disabled>
    <select multiple><option selected>1<option>2<option selected>3</select>";

#[test]
fn an_expectation_holds_or_shows_what_is_there() {
    for (selector, holds, breaks, instead) in [
        ("li:first-child", r#""text": "a  b""#, r#""text": "a""#, r#"have the text "a", but it has "a b""#),
        ("li", r#""text": ["a b", "c"]"#, r#""text": ["c"]"#, r#"but it has ["a b", "c"]"#),
        ("li", r#""count": 2"#, r#""text": "a b""#, r#"2 elements match, with the text ["a b", "c"]"#),
        ("ul", r#""contains": "b""#, r#""contains": "z""#, r#"its text is "a bc""#),
        ("ul", r#""matches": "^a.*c$""#, r#""matches": "^c""#, "match /^c/"),
        ("#name", r#""value": "Ada", "focused": true"#, r#""value": """#, r#"it has "Ada""#),
        ("select", r#""value": ["1", "3"]"#, r#""focused": true"#, "be focused, but it is not"),
        ("#box", r#""checked": true, "enabled": false"#, r#""enabled": true"#, "be enabled"),
        ("#gone", r#""visible": false"#, r#""absent": true"#, "be absent, but 1 element matches"),
        ("#gone", r#""attributes": {"hidden": "", "a": null}"#, r#""visible": true"#, "be visible"),
        ("#none", r#""absent": true, "count": 0, "visible": false"#, r#""text": """#, "no element matches"),
    ] {
        for place in ["finally", "input"] {
            let scenario = |fields| format!(r#"{{"{place}": [{{"expect": "{selector}", {fields}}}]}}"#);
            run(FORM, &scenario(holds)).prints("");
            run(FORM, &scenario(breaks)).ends_with(1, &[&format!("expected '{selector}' to"), instead]);
        }
    }
    run("", r#"{"finally": [{"expectUrl": "/b"}]}"#).ends_with(1, &[r#"but it is "/a.html""#]);
}

#[test]
fn a_scenario_that_could_check_nothing_is_refused() {
    for (scenario, advice) in [
        (r#"{"finally": [{"text": "a"}]}"#, "\"text\" needs \"expect\""),
        (r#"{"finally": [{}]}"#, "each entry needs"),
        (r#"{"finally": [{"expect": "p", "txt": "a"}]}"#, "`txt`"),
        (r#"{"input": [{"expect": "p", "txt": "a"}]}"#, "`txt`"),
        (r#"{"input": [{"click": "p", "text": "a"}]}"#, "\"text\" needs \"expect\""),
        (r#"{"input": [{"fill": "p"}]}"#, "need a \"value\""),
        (r#"{"input": [{"click": {"name": "a"}}]}"#, "needs a \"role\""),
        (r#"{"input": [{"click": {"rol": "a"}}]}"#, "`rol`"),
        (r###"{"finally": [{"expect": "##", "absent": true}]}"###, "not valid"),
        (r#"{"finally": [{"expect": "html", "matches": "("}]}"#, "not valid"),
    ] {
        run("", scenario).ends_with(2, &[advice]);
    }
}

#[test]
fn elements_are_found_by_role_label_and_text() {
    let html = r#"<nav><a id=a href=#>Save as</a></nav><button hidden>Save</button><button id=b> Sa<i>ve</i></button>
        <div id=c role=button aria-label=Close>x</div><label for=d>E-mail</label><input id=d>
        <h2 id=t>Title</h2><input id=e aria-labelledby=t placeholder=Find><img id=f alt=Logo width=9 height=9>
        <ul><li>one <button id=g>Delete</button><li data-testid=two>two <button id=h>Delete</button></ul>
        <p id=host></p><p id=outer>Slotted</p><script>
        outer.attachShadow({ mode: 'open' }).innerHTML = '<b id=j><slot></slot></b>';
        host.attachShadow({ mode: 'open' }).innerHTML = '<button id=i><slot>Inner</slot></button>';
        onmousedown = (event) => console.log(event.composedPath().find((each) => each.id).id)</script>"#;
    let locators = [
        r#"{"role": "link", "name": "save"}"#,
        r#"{"role": "button", "name": "Save", "exact": true}"#,
        r#"{"role": "button", "name": "Close"}"#,
        r#"{"label": "mail"}"#,
        r#"{"role": "textbox", "name": "Title", "placeholder": "Find"}"#,
        r#"{"alt": "Logo"}"#,
        r#"{"text": "Delete", "within": {"role": "listitem", "hasText": "one"}}"#,
        r#"{"css": "li button", "nth": -1}"#,
        r#"{"role": "button", "name": "Inner"}"#,
        r#"{"text": "Slotted"}"#,
    ];
    let steps = locators.map(|locator| format!(r#"{{"click": {locator}}}"#)).join(",");
    run(html, &format!(r#"{{"input": [{steps}]}}"#)).prints("a\nb\nc\nd\ne\nf\ng\nh\ni\nj\n");
    run(html, r#"{"input": [{"click": {"text": "Delete"}}]}"#).ends_with(2, &["matches 2 elements", "\"nth\""]);
    run(html, r#"{"input": [{"click": {"role": "link", "name": "Home"}}]}"#).ends_with(2, &[r#"names ["Save as"]"#]);
}

#[test]
fn fields_are_filled_and_options_chosen() {
    let html = "<input id=a value=old><input id=b type=date><select id=c><option>x<option value=2>Two</select><script>
        oninput = onchange = ({ type, target, isTrusted }) => console.log(type, target.value, isTrusted)</script>";
    let steps = r##"{"input": [{"fill": "#a", "value": "new"}, {"fill": "#b", "value": "2020-01-02"},
        {"select": "#c", "value": "Two"}, {"focus": "#a"}, {"fill": "#a", "value": ""}]}"##;
    let lines = ["input new", "change new", "input 2020-01-02", "change 2020-01-02", "input 2", "change 2", "input "];
    run(html, steps).prints(&lines.map(|line| format!("{line} true\n")).concat());
    run(html, r##"{"input": [{"select": "#c", "value": "y"}]}"##).ends_with(2, &[r#"only ["x", "Two"]"#]);
}

#[test]
fn a_step_waits_until_it_is_possible_in_every_order() {
    let html = "<div id=cover style='position: fixed; inset: 0'></div><script>
        fetch('a.html').then(() => {
          document.body.insertAdjacentHTML('beforeend', '<button id=go disabled onclick=\"this.remove()\">Go</button>');
          setTimeout(() => (go.disabled = false), 5);
          setTimeout(() => cover.remove(), 300);
        })</script>";
    let ran =
        explore(html, r#"{"input": [{"click": {"text": "Go"}}], "finally": [{"expect": "button", "absent": true}]}"#);
    assert!(ran.code == 0 && ran.stdout.contains(": 1 outcome"), "{ran:#?}");

    let late = "<body><script>fetch('a.html').then(() => (document.body.innerHTML = '<input id=a>'))</script>";
    let steps = r##"{"input": [{"click": "#a"}, {"type": "hi"}], "finally": [{"expect": "#a", "value": "hi"}]}"##;
    let ran = explore(late, steps);
    assert!(ran.code == 0 && ran.stdout.contains(": 1 outcome"), "{ran:#?}");
}

#[test]
fn a_user_who_looks_lets_the_page_draw_first() {
    let html = "<button onclick='requestAnimationFrame(() => field.focus())'>Edit</button><input id=field>";
    let steps =
        r#"{"input": [{"click": {"text": "Edit"}}, {"type": "a"}], "finally": [{"expect": "input", "value": "a"}]}"#;
    let ran = explore(html, steps);
    assert!(ran.code == 0 && ran.stdout.contains(": 1 outcome"), "{ran:#?}");
}

#[test]
fn a_step_that_one_order_makes_impossible_is_a_failing_outcome() {
    let html = "<body><script>for (const html of ['<p>', '<button>Go</button>'])
        fetch('a.html').then(() => (document.body.innerHTML = html))</script>";
    let ran = explore(html, r#"{"input": [{"click": "button", "wait": 2000}]}"#);
    assert!(ran.code == 1 && ran.stdout.contains("FAILS") && ran.stdout.contains("no element matches"), "{ran:#?}");
}

#[test]
fn a_page_that_never_rests_is_checked_after_the_timeout() {
    let html = "<p>early</p><script>setInterval(() => {}, 700);
        setTimeout(() => (document.querySelector('p').textContent = 'late'), 20000);
        setTimeout(() => document.querySelector('p').remove(), 300000)</script>";
    run(html, r#"{"finally": [{"expect": "p", "text": "late"}]}"#).prints("");
    run(html, r#"{"finally": [{"expect": "p", "text": "early"}]}"#).ends_with(1, &[r#"it has "late""#]);
    run(html, r#"{"timeout": 5000, "input": [{"waitFor": {"text": "late"}}]}"#)
        .ends_with(1, &["input step 1", "early"]);
    run(html, r##"{"input": [{"click": "#none"}]}"##).ends_with(2, &["no element matches"]);
    let busy = "<script>const { port1, port2 } = new MessageChannel(); port1.onmessage = () => {
        for (const end = Date.now() + 50; Date.now() < end; ); port2.postMessage(0) }; port2.postMessage(0)</script>";
    run(busy, r#"{"timeout": 200, "finally": [{"expect": "p", "absent": true}]}"#).prints("");
}

#[test]
fn responses_match_patterns_and_the_most_specific_wins() {
    let html = "<script type=module>
        for (const url of ['/a/1', '/a/2', '/a/3', '/a/3', '/a/1/b', '/a/1?q=x/y', 'https://h.example/v/c', '/a/1'])
          console.log(await (await fetch(url)).text())</script>";
    let responses = r#"{"responses": {"/a/*": [{"body": 1}, {"body": 2}], "/a/1": {"body": "literal"},
        "/a/**": {"body": "deep"}, "GET /a/*": [{"body": 3}, {"body": 4}], "/a/*?q=*": {"body": "query"},
        "**/c": {"body": "any host"}}}"#;
    run(html, responses).prints("literal\n3\n4\n4\ndeep\nquery\nany host\nliteral\n");
}

#[test]
fn a_scenario_plays_the_other_end_of_a_socket() {
    let html = r#"<script>function connect() {
        const socket = new WebSocket('wss://chat.example/room/1');
        socket.onopen = () => socket.send('{"join":"a/b"}');
        socket.onmessage = ({ data }) => console.log(data);
        socket.onclose = ({ code }) => (console.log(code), code === 1006 && connect());
      } connect()</script>"#;
    let sockets = r#"{"sockets": {"wss://chat.example/room/*": [{"error": true},
        {"messages": ["a", {"b": 1}], "interval": 10, "replies": {"*join*": ["joined"]}, "close": 4000}]}}"#;
    run(html, sockets).prints("1006\njoined\na\n{\"b\":1}\n4000\n");
    assert!(explore(html, sockets).stdout.contains(": 3 outcomes"));
    assert!(run(html, "{}").stderr.contains("A WebSocket to wss://chat.example/room/1 is not supported"));
}

#[test]
fn an_event_stream_is_the_same_wherever_it_is_cut() {
    let pieces = ["data", "data:", "id:", "event: a", "retry", ":", " ", "é", "x", "\r", "\n", "\r\n", "\n\n", "\0"];
    let (mut seed, mut streams) = (7_u32, Vec::new());
    let mut draw = |count: usize| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 16) as usize % count
    };
    for _ in 0..40 {
        let text: String = (0..60).map(|_| pieces[draw(pieces.len())]).chain(["\ndata:last\n\n"]).collect();
        let headers = serde_json::json!({ "content-type": "text/event-stream" });
        let cut = Vec::from_iter(text.chars().map(String::from));
        streams.extend([vec![text], cut].map(|chunks| serde_json::json!({ "headers": headers, "chunks": chunks })));
    }
    let html = "<script type=module>for (let count = 0; count < 80; count++) {
        const [source, seen] = [new EventSource('/e'), []];
        for (const type of ['message', 'a']) source.addEventListener(type, (e) => seen.push([e.type, e.data, e.lastEventId]));
        await new Promise((resolve) => (source.onerror = resolve));
        source.close();
        console.log(JSON.stringify(seen));
      }</script>";
    let ran = run(html, &serde_json::json!({ "responses": { "/e": streams } }).to_string());
    let lines = Vec::from_iter(ran.stdout.lines());
    assert!(lines.len() == 80 && ran.stdout.matches("last").count() > 60, "{ran:#?}");
    lines.chunks(2).for_each(|pair| assert_eq!(pair[0], pair[1]));
}
