//! What Node's `fetch` does after minutes, which no recorded case can wait for, and what it refuses here.

use crate::rig::run;

#[test]
fn a_server_that_is_silent_for_five_minutes_is_given_up() {
    let code = "
        const server = require('http').createServer((request, response) => {
          if (request.url === '/body') response.write('a');
          setTimeout(() => response.end('in time'), request.url === '/slow' ? 299_000 : 301_000);
        });
        server.listen(0, async () => {
          for (const path of ['/slow', '/head', '/body']) {
            const text = fetch(`http://localhost:${server.address().port}${path}`).then((response) => response.text());
            console.log(await text.catch((error) => error.cause.code));
          }
          server.close();
        });";
    run(&["-e", code]).prints("in time\nUND_ERR_HEADERS_TIMEOUT\nUND_ERR_BODY_TIMEOUT\n");
}

#[test]
fn what_would_be_passed_over_is_an_error() {
    let server = "const server = require('http').createServer((_, r) => r.end('a'));
        server.listen(0, () => fetch(`http://localhost:${server.address().port}`, OPTIONS).finally(() => server.close()));";
    for (code, name) in [
        (&*server.replace("OPTIONS", "{ integrity: 'sha256-a' }"), "'integrity'"),
        ("new (require('net').Socket)()._writeGeneric = () => {}", "msw 3"),
        ("require('http').Agent({ proxyEnv: { HTTP_PROXY: 'http://localhost' } })", "'proxyEnv'"),
        ("require('diagnostics_channel').subscribe('undici:client:connected', () => {})", "undici:client:connected"),
    ] {
        run(&["-e", code]).ends_with(1, &[name, "is not supported by everytick"]);
    }
}
