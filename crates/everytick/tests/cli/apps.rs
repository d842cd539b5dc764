//! A built app is served from its folder, and blamed through its source maps.

use crate::rig::Folder;

const INDEX: &str = "<!doctype html><a href=/about>About</a><script src=/assets/main.js></script>";
const MAIN: &str = "localStorage.visits = +(localStorage.visits ?? 0) + 1; setInterval(() => {}, 1000);
    console.log(location.pathname, localStorage.visits); alert('shown');";

fn app(scenario: &str) -> Folder {
    Folder::with(&[
        ("dist/index.html", INDEX),
        ("dist/assets/main.js", MAIN),
        ("dist/about.html", "<h1>About us</h1><a href=/users/2 target=_blank>New tab</a><a href=mailto:a@b.c>Mail</a>"),
        ("e2e/a.scenario.json", scenario),
    ])
}

#[test]
fn a_folder_is_served_at_the_root_with_its_index_for_routes() {
    app("{}").run(&["dist"]).prints("/ 1\n");
    let steps = r#"{"app": "../dist", "url": "/users/1", "input": [{"reload": true}, {"click": "a"}, {"expectUrl": "/about"},
        {"click": {"text": "New tab"}}, {"click": {"text": "Mail"}}, {"expect": "h1", "text": "About us"},
        {"goto": "/users/2.5"}, {"back": true}, {"back": true}, {"forward": true}], "finally": [{"expect": "h1"}]}"#;
    let folder = app(steps);
    for line in ["everytick run --scenario e2e/a.scenario.json dist", "everytick run e2e/a.scenario.json"] {
        folder.run_line(line).prints("/users/1 1\n/users/1 2\n/users/2.5 3\n/users/1 4\n");
    }
    for line in ["test e2e", "test e2e/a.scenario.json", "test", "test dist --scenario e2e/a.scenario.json"] {
        let ran = folder.run_line(&format!("everytick {line} --runs 20"));
        assert!(ran.code == 0 && ran.stdout.contains("1 test: 1 passed"), "{ran:#?}");
    }
}

#[test]
fn a_folder_that_is_no_app_is_refused() {
    app("{}").run(&["e2e"]).ends_with(2, &["the folder e2e has no index.html"]);
    app("{}").run(&["e2e/a.scenario.json"]).ends_with(2, &["names no \"app\""]);
    app(r#"{"app": "../dist", "input": [{"back": true}]}"#)
        .run(&["e2e/a.scenario.json"])
        .ends_with(2, &["cannot go back"]);
}

#[test]
fn a_page_that_reloads_for_ever_is_ended() {
    let ran = Folder::with(&[("dist/index.html", "<script>location.reload()</script>")]).run(&["dist"]);
    assert!(ran.code != 0 && ran.stderr.contains("Navigating more than 500 times"), "{ran:#?}");
}

#[test]
fn a_request_that_a_bundled_package_makes_is_blamed_on_its_caller() {
    ["../", "webpack://app/./", "turbopack:///[project]/"].into_iter().for_each(check_blame);
}

/// Each bundler puts its own `prefix` before the names of sources.
fn check_blame(prefix: &str) {
    let package = "/*é*/function get(url) { return Promise.resolve().then(() => fetch(url)); }";
    let own = "for (const name of 'ab') get(name).then(() => (document.title = name));";
    // Column 76 of the bundle, from 0, starts the second line of the second source.
    assert_eq!(package.chars().count(), 75);
    let map = serde_json::json!({
        "version": 3,
        "sources": [format!("{prefix}node_modules/client/index.js"), format!("{prefix}src/SearchBox.tsx")],
        "sourcesContent": [package, format!("// Two requests.\n{own}")],
        "mappings": "AAAA,4ECCA",
    });
    let folder = Folder::with(&[
        ("dist/index.html", "<script src=main.js></script>"),
        ("dist/main.js", &format!("{package} (() => {{ {own} }})();\n//# sourceMappingURL=main.js.map")),
        ("dist/main.js.map", &map.to_string()),
        ("s.json", r#"{"finally": [{"expect": "title", "text": "b"}]}"#),
    ]);
    let ran = folder.run_line("everytick explore --scenario s.json dist");
    assert!(ran.code == 1 && ran.stdout.contains("Swap: the response at src/SearchBox.tsx:2"), "{ran:#?}");
    folder.run_line("everytick trace --html t.html --scenario s.json dist");
    assert!(folder.read("t.html").contains("Two requests."));
}
