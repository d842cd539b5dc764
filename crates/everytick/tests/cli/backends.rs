//! A scenario's server runs in the page's simulation, and the races of both are searched together.

use crate::rig::Folder;

const PAGE: &str = "<p></p><script type=module>
    await Promise.all([1, 2].map(() => fetch('/add', { method: 'POST' })));
    document.querySelector('p').textContent = await (await fetch('/count')).text();</script>";

fn counter(add: &str) -> String {
    format!(
        "let count = 0; const stored = () => new Promise((resolve) => setTimeout(resolve, 5, count));
        require('http').createServer(async (request, response) => {{
          if (request.method === 'POST') {{ {add} }}
          response.end(`${{count}}`);
        }}).listen(3000, () => console.log('listening'));"
    )
}

fn app(page: &str, server: &str, scenario: &str) -> Folder {
    Folder::with(&[("dist/index.html", page), ("api/server.js", server), ("api/s.json", scenario)])
}

const RUN: &str = "everytick run --scenario api/s.json dist";

#[test]
fn a_lost_update_in_the_server_is_found_and_its_cure_cleared() {
    let page =
        PAGE.replace("[1, 2].map(() =>", "[0, 30].map((ms) => new Promise((go) => setTimeout(go, ms)).then(() =>");
    let page = page.replace("})));", "}))));");
    let scenario = r#"{"server": "server.js", "finally": [{"expect": "p", "text": "2"}]}"#;
    let explore = "everytick explore --jobs 1 --scenario api/s.json dist";
    let racy = app(&page, &counter("count = (await stored()) + 1;"), scenario);
    racy.run_line(RUN).prints("");
    let ran = racy.run_line(&format!("{explore} --runs 60"));
    assert!(ran.code == 1 && ran.stdout.contains(r#"but it has "1""#), "{ran:#?}");
    let replay = ran.stdout.lines().find_map(|line| line.trim().strip_prefix("Replay: ")).unwrap();
    racy.run_line(replay).ends_with(1, &["listening", r#"but it has "1""#]);
    let ran = app(&page, &counter("await stored(); count++;"), scenario).run_line(&format!("{explore} --runs 60"));
    assert!(ran.code == 0 && ran.stdout.contains("1 outcome"), "{ran:#?}");
}

#[test]
fn the_server_gets_what_the_scenario_and_the_folder_do_not_answer() {
    let page = "<script type=module>console.log(location.pathname);
        for (const url of ['/mock', '/a.txt', '/api', 'http://localhost:5000/x', 'https://api.example.com/v1'])
          console.log(await (await fetch(url)).text());
        new Worker('/worker')</script>";
    let server = "const http = require('http'); http.createServer((_, response) => response.end('other')).listen(5000);
        setTimeout(() => http.createServer(({ url, headers }, response) => {
          if (url === '/old') response.writeHead(302, { location: '/route' }).end();
          else if (url === '/route') response.writeHead(404).end();
          else if (url === '/worker') response.end('fetch(`/own`).then((r) => r.text()).then(console.log)');
          else response.end([url, headers.host, process.env.A, process.argv[2], process.cwd().endsWith('api')].join());
        }).listen(4000), 100)";
    let scenario = r#"{"url": "/old", "responses": {"/mock": {"body": "mock"}}, "server": {"file": "server.js", "port": 4000,
        "env": {"A": "a"}, "args": ["b"], "cwd": ".", "origins": ["https://api.example.com"]}}"#;
    let folder = app(page, server, scenario);
    folder.write("dist/a.txt", "file");
    let lines =
        "/route\nmock\nfile\n/api,localhost,a,b,true\nother\n/v1,api.example.com,a,b,true\n/own,localhost,a,b,true\n";
    folder.run_line(RUN).prints(lines);
}

#[test]
fn a_server_that_fails_is_no_pass() {
    let run = |server: &str| app(PAGE, server, r#"{"server": "server.js"}"#).run_line(RUN);
    run(&counter("throw Error('boom')")).ends_with(1, &["boom", "server has ended, with exit code 1"]);
    run("require('missing')").ends_with(2, &["missing", "never listened"]);
    run("").ends_with(2, &["exit code 0", "never listened"]);
    app(PAGE, "", r#"{"server": "gone.js"}"#).run_line(RUN).ends_with(2, &["cannot read api/gone.js"]);
    app(PAGE, "", r#"{"server": "server.js"}"#)
        .run_line(&RUN.replace("run", "run --real"))
        .ends_with(2, &["Leave out --real"]);
    let silent = r#"{"server": "server.js", "input": [{"expect": "p", "text": "2"}]}"#;
    app(PAGE, "require('http').createServer().listen()", silent).run_line(RUN).ends_with(1, &["input step 1 expected"]);
}
