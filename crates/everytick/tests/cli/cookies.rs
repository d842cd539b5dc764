//! Responses set a page's cookies, and its requests carry them.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use crate::rig::Folder;

#[test]
fn a_response_sets_its_cookies_when_it_arrives() {
    let scenario = r#"{"responses": {
        "/login": {"headers": {"set-cookie": "a=1", "set-cookie": "secret=2; HttpOnly"}},
        "/more": {"headers": {"Set-Cookie": "b=3"}}}}"#;
    let page = "<script type=module>
        const login = fetch('/login');
        console.log(`[${document.cookie}]`);
        await login;
        document.cookie = 'secret=4';
        await fetch('/more', { credentials: 'omit' });
        console.log(document.cookie);
        new Worker(`data:text/javascript,fetch('${origin}/more').then(() => postMessage(0))`).onmessage = () => console.log(document.cookie);
    </script>";
    let folder = Folder::with(&[("a.html", page), ("s.json", scenario)]);
    folder.run(&["--scenario", "s.json", "a.html"]).prints("[]\na=1\na=1; b=3\n");
}

#[test]
fn another_site_gets_its_own_cookies_if_the_page_asks_for_that() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let server = std::thread::spawn(move || {
        for mut client in listener.incoming().take(3).map(Result::unwrap) {
            let head = BufReader::new(&client).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
            let sent: String = head.filter(|line| line.to_lowercase().starts_with("cookie")).collect();
            let cookies = "set-cookie: id=7; SameSite=None; Secure\r\nset-cookie: lax=8";
            write!(client, "HTTP/1.1 200 OK\r\nconnection: close\r\n{cookies}\r\n\r\n[{}]", sent.to_lowercase())
                .unwrap();
        }
    });
    let page = format!(
        "<script type=module>document.cookie = 'own=1';
        for (const credentials of ['include', 'same-origin', 'include'])
            console.log(await (await fetch('http://127.0.0.1:{port}/', {{ credentials }})).text());
        console.log(document.cookie);</script>"
    );
    Folder::with(&[("a.html", &page)]).run(&["--real", "a.html"]).prints("[]\n[]\n[cookie: id=7]\nown=1\n");
    server.join().unwrap();
}
