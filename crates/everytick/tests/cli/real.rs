//! `--real`, and recordings of it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::net::UnixListener;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::rig::{Folder, Ran, command_in};

const SERVER: &str = "
const server = require('http').createServer((request, response) => {
  response.setHeader('set-cookie', 'id=hush');
  setTimeout(() => response.end(request.url), request.url === '/slow' ? 30 : 0);
});
server.listen(0, '127.0.0.1', () => console.log(server.address().port));
process.on('SIGTERM', () => server.close(() => process.exit(7)));";

struct Server {
    process: Child,
    port: u16,
}

impl Server {
    fn start(folder: &Folder) -> Server {
        let mut process = command_in(folder.path(), &["--real", "-e", SERVER]).stdout(Stdio::piped()).spawn().unwrap();
        let port = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap().parse().unwrap();
        Server { process, port }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

#[test]
fn a_server_answers_another_process_and_hears_signals() {
    let folder = Folder::with(&[]);
    let mut server = Server::start(&folder);
    let (mut socket, mut answer) = (TcpStream::connect(("127.0.0.1", server.port)).unwrap(), String::new());
    socket.write_all(b"GET /hello HTTP/1.1\r\nHost: here\r\nConnection: close\r\n\r\n").unwrap();
    socket.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 200 OK\r\n") && answer.ends_with("\r\n\r\n/hello"), "{answer}");
    folder.run(&["--real", "-e", &format!("process.kill({})", server.process.id())]).prints("");
    assert_eq!(server.process.wait().unwrap().code(), Some(7));
}

#[test]
fn a_client_is_explored_from_its_recording_once_the_server_has_gone() {
    let folder = Folder::with(&[]);
    let server = Server::start(&folder);
    let client = format!(
        "const get = async (path) => (await fetch(`http://127.0.0.1:{}${{path}}`, {{ headers: {{ authorization: 'hush' }} }})).text();
         const answers = [];
         Promise.all(['/quick', '/slow'].map(async (path) => answers.push(await get(path))))
           .then(() => console.log(answers.join(' ')));",
        server.port
    );
    folder.write("client.js", client);
    assert_eq!(folder.run(&["--real", "--record-har", "api.har", "client.js"]).code, 0);
    drop(server);
    assert!(!folder.read("api.har").contains("hush"));

    folder.run(&["--har", "api.har", "client.js"]).prints("/quick /slow\n");
    let explored = folder.run(&["explore", "--har", "api.har", "--fail-on", "^/slow", "client.js"]);
    assert!(explored.code == 1 && explored.stdout.contains("2 outcomes, 1 failing"), "{explored:#?}");
}

#[test]
fn only_a_real_run_writes_to_the_disk() {
    let folder = Folder::with(&[("write.js", "require('fs').writeFileSync('note.txt', 'kept')")]);
    folder.run(&["write.js"]).ends_with(0, &["discarded"]);
    assert!(!folder.path().join("note.txt").exists());
    folder.run(&["--real", "write.js"]).prints("");
    assert_eq!(folder.read("note.txt"), "kept");
}

/// Runs `code` for real, after `ulimit` with these words.
fn limited(limit: &str, code: &str) -> Command {
    let mut command = Command::new("sh");
    let script = format!("ulimit {limit} && exec \"$0\" --real -e \"$1\"");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_everytick"), code]).stdin(Stdio::null());
    command
}

#[test]
fn the_limit_on_open_files_is_raised_as_far_as_it_goes() {
    let code = "console.log(Array.from({ length: 300 }, () => require('fs').openSync('/')).length)";
    Ran::of(&mut limited("-Sn 64", code)).prints("300\n");
}

#[test]
fn a_client_is_turned_away_while_the_server_has_no_descriptor_left() {
    let code = "
        const fs = require('fs');
        const server = require('net').createServer().listen(0, '127.0.0.1', () => {
          try { for (;;) fs.openSync('/'); } catch { console.log(server.address().port); }
        });";
    let mut process = limited("-n 64", code).stdout(Stdio::piped()).spawn().unwrap();
    let port = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap().parse().unwrap();
    let server = Server { process, port };
    for _ in 0..2 {
        let mut client = TcpStream::connect(("127.0.0.1", server.port)).unwrap();
        client.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
        assert_eq!(client.read(&mut [0]).unwrap(), 0);
    }
}

#[test]
fn a_rare_error_of_the_system_keeps_its_code() {
    let folder = Folder::with(&[]);
    let _listener = UnixListener::bind(folder.path().join("socket")).unwrap();
    let code = "try { require('fs').openSync('socket') } catch (error) { console.log(error.errno, error.message) }";
    folder.run(&["--real", "-e", code]).prints("-6 ENXIO: no such device or address, open 'socket'\n");
}
