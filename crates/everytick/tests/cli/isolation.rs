//! A simulated run writes no file, opens no socket and starts no program. With `--real`, the same code does each.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;

use crate::rig::Folder;

#[test]
fn children_and_unix_sockets_leave_nothing_on_the_disk() {
    let script = "const { execSync, execFileSync } = require('child_process');
        execSync('echo one > shell.txt');
        execFileSync(process.execPath, ['-e', `fs.writeFileSync('node.txt', 'two')`]);
        const server = require('net').createServer().listen('own.sock', () => {
          console.log(['shell.txt', 'node.txt', 'own.sock'].map(require('fs').existsSync).join());
          process.exit();
        });";
    let folder = Folder::with(&[("a.js", script)]);
    let exist = || ["shell.txt", "node.txt", "own.sock"].map(|name| folder.path().join(name).exists());
    assert_eq!(folder.run(&["a.js"]).stdout, "true,true,true\n");
    assert_eq!(exist(), [false; 3]);
    folder.run(&["--real", "a.js"]).prints("true,true,true\n");
    assert_eq!(exist(), [true; 3]);
}

#[test]
fn no_real_listener_hears_from_a_simulated_run() {
    let folder = Folder::with(&[]);
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let unix = UnixListener::bind(folder.path().join("real.sock")).unwrap();
    tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).and(unix.set_nonblocking(true)).unwrap();
    let (port, udp_port) = (tcp.local_addr().unwrap().port(), udp.local_addr().unwrap().port());
    let script = format!(
        "const [host, hangUp] = ['127.0.0.1', function () {{ this.destroy() }}];
        for (const socket of [net.connect({port}, host), tls.connect({port}, host), net.connect('real.sock')])
          socket.on('connect', hangUp).on('error', hangUp);
        http2.connect('http://127.0.0.1:{port}').on('connect', hangUp).on('error', hangUp);
        const sender = dgram.createSocket('udp4');
        sender.send('a', {udp_port}, host, () => sender.close());"
    );
    let heard = || {
        [
            tcp.incoming().map_while(Result::ok).count(),
            unix.incoming().map_while(Result::ok).count(),
            udp.recv(&mut [0]).unwrap_or(0),
        ]
    };
    folder.run(&["-e", &script]);
    assert_eq!(heard(), [0, 0, 0]);
    folder.run(&["--real", "-e", &script]).prints("");
    assert_eq!(heard(), [3, 1, 1]);
}

#[test]
fn a_program_of_the_users_is_named_and_not_started() {
    let folder = Folder::with(&[("tool", "#!/usr/bin/env touch\n")]);
    let tool = std::fs::File::open(folder.path().join("tool")).unwrap();
    tool.set_permissions(PermissionsExt::from_mode(0o755)).and(tool.set_modified(std::time::UNIX_EPOCH)).unwrap();
    let has_run = || tool.metadata().unwrap().modified().unwrap() != std::time::UNIX_EPOCH;
    for call in ["execFileSync('./tool')", "execSync('echo a | ./tool')", "spawn('./tool', { detached: true })"] {
        let ran = folder.run(&["-e", &format!("child_process.{call}")]);
        assert!(ran.stderr.contains("Starting the program ./tool") && !has_run(), "{ran:#?}");
    }
    folder.run(&["--real", "-e", "child_process.execFileSync('./tool')"]).prints("");
    assert!(has_run());
}

#[test]
fn a_trace_tells_a_child_from_a_worker() {
    let script = "child_process.execFileSync(process.execPath, ['-e', 'setTimeout(() => console.log(1))']);
        new worker_threads.Worker('console.log(2)', { eval: true })";
    let ran = Folder::with(&[]).run(&["trace", "-e", script]);
    assert!(ran.stdout.contains("[child 1]") && ran.stdout.contains("[worker "), "{ran:#?}");
}
