//! Blocking connections to outside hosts, with or without TLS, and those that are kept for the next request.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rustix::net::RecvFlags;
use rustls::ClientConnection;
use url::{Origin, Url};

use super::{look_up, tls};
use crate::http::Failure;
use crate::{Errno, lock};

/// As in Node: how long one address is tried while others are left, and how long `fetch` keeps a connection.
const ATTEMPT: Duration = Duration::from_millis(500);
const LONGEST_IDLE: Duration = Duration::from_secs(4);

static IDLE: Mutex<Vec<(Instant, Connection)>> = Mutex::new(Vec::new());

pub(super) struct Connection {
    origin: Origin,
    socket: Arc<TcpStream>,
    tls: Option<ClientConnection>,
}

impl Connection {
    pub fn open(url: &Url) -> Result<Connection, Failure> {
        let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
        let unknown = |code| Failure::new(code, format!("getaddrinfo {code} {host}"));
        let addresses = look_up(host).map_err(unknown)?;
        let mut outcome = Err(unknown("ENOTFOUND"));
        for (index, &ip) in addresses.iter().enumerate() {
            let address = SocketAddr::new(ip, url.port_or_known_default().unwrap_or_default());
            let is_last = index + 1 == addresses.len();
            let attempt =
                if is_last { TcpStream::connect(address) } else { TcpStream::connect_timeout(&address, ATTEMPT) };
            outcome = attempt.map_err(|error| {
                let code = Errno::from(error).code();
                Failure::new(code, format!("connect {code} {ip}:{}", address.port()))
            });
            if outcome.is_ok() {
                break;
            }
        }
        let socket = Arc::new(outcome?);
        // It fails only if the connection is gone already.
        let _ = socket.set_nodelay(true);
        let tls = (url.scheme() == "https").then(|| tls::start(host)).transpose()?;
        Ok(Connection { origin: url.origin(), socket, tls })
    }

    /// An idle connection to the same origin, on which the server has sent nothing since its last exchange.
    pub fn reuse(url: &Url) -> Option<Connection> {
        let (mut idle, origin) = (lock(&IDLE), url.origin());
        idle.retain(|(since, _)| since.elapsed() < LONGEST_IDLE);
        loop {
            let index = idle.iter().rposition(|(_, connection)| connection.origin == origin)?;
            let connection = idle.remove(index).1;
            let next = rustix::net::recv(&*connection.socket, &mut [0], RecvFlags::PEEK | RecvFlags::DONTWAIT);
            if next == Err(rustix::io::Errno::AGAIN) {
                return Some(connection);
            }
        }
    }

    pub fn keep(self) {
        lock(&IDLE).push((Instant::now(), self));
    }

    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut socket = &*self.socket;
        let Some(tls) = &mut self.tls else { return socket.write_all(bytes) };
        let mut stream = rustls::Stream::new(tls, &mut socket);
        stream.write_all(bytes).and_then(|()| stream.flush())
    }

    /// Gives the number of bytes read, which is 0 at the end of the stream.
    pub fn receive(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut socket = &*self.socket;
        loop {
            let outcome = match &mut self.tls {
                Some(tls) => rustls::Stream::new(tls, &mut socket).read(buffer),
                None => socket.read(buffer),
            };
            match outcome.as_ref().map_err(io::Error::kind) {
                Err(ErrorKind::Interrupted) => {}
                // Many servers close without saying so in TLS, and Node accepts that.
                Err(ErrorKind::UnexpectedEof) => return Ok(0),
                _ => return outcome,
            }
        }
    }
}

/// Lets another thread end an exchange that is waiting for the server.
#[derive(Default)]
pub struct AbortHandle(Mutex<AbortState>);

#[derive(Default)]
struct AbortState {
    is_hung_up: bool,
    socket: Option<Arc<TcpStream>>,
}

impl AbortHandle {
    pub fn hang_up(&self) {
        let mut line = lock(&self.0);
        line.is_hung_up = true;
        // It fails only if the connection is gone already.
        let _ = line.socket.take().map(|socket| socket.shutdown(Shutdown::Both));
    }

    /// Sets the connection that a hang-up would close. False if it has come already.
    pub(super) fn watch(&self, connection: Option<&Connection>) -> bool {
        let mut line = lock(&self.0);
        line.socket = connection.map(|connection| connection.socket.clone());
        !line.is_hung_up
    }
}
