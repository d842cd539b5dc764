//! Real TCP. The system reports only changes of readiness, so each socket remembers its level.

use std::cell::Cell;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr};
use std::rc::Rc;
use std::time::Duration;

use mio::net::{TcpListener, TcpStream};
use mio::{Interest, Registry, Token};
use rustc_hash::FxHashMap;

use super::Readiness;
use crate::{Errno, OutsideHost, Received, SocketId};

/// The system lowers this to its own limit.
const BACKLOG: i32 = 4096;

pub struct RealNetwork {
    registry: Registry,
    /// The reactor's.
    has_sockets: Rc<Cell<bool>>,
    /// Listening and connecting fail.
    pub is_denied: bool,
    sockets: FxHashMap<SocketId, Socket>,
    last_id: u32,
    /// Spares each read the clearing of a buffer.
    scratch: Vec<u8>,
}

struct Socket {
    kind: Kind,
    readable: bool,
    writable: bool,
    /// No more news will come, so it stays readable.
    hung_up: bool,
    broken: bool,
}

enum Kind {
    Listener(TcpListener),
    Stream(TcpStream),
    /// Connecting failed at once.
    Failed(Errno),
}

impl RealNetwork {
    pub(super) fn new(registry: Registry, has_sockets: Rc<Cell<bool>>) -> RealNetwork {
        RealNetwork {
            registry,
            has_sockets,
            is_denied: false,
            sockets: FxHashMap::default(),
            last_id: 0,
            scratch: Vec::new(),
        }
    }

    pub fn note(&mut self, news: Readiness) {
        if let Some(socket) = self.sockets.get_mut(&news.socket) {
            socket.broken |= news.broken;
            socket.hung_up |= news.hung_up || news.broken;
            socket.readable |= news.readable || socket.hung_up;
            socket.writable |= news.writable || news.broken;
        }
    }

    pub fn listen(&mut self, address: SocketAddr) -> Result<SocketId, Errno> {
        if self.is_denied {
            return Err(Errno::EACCES);
        }
        let listener = match TcpListener::bind(address).map_err(Errno::from) {
            // As in Node, "every address" does not need IPv6.
            Err(Errno::EAFNOSUPPORT) if address.ip().is_unspecified() => {
                TcpListener::bind((Ipv4Addr::UNSPECIFIED, address.port()).into())?
            }
            bound => bound?,
        };
        rustix::net::listen(&listener, BACKLOG)?;
        Ok(self.add(Kind::Listener(listener)))
    }

    pub fn connect(&mut self, address: SocketAddr) -> Result<SocketId, OutsideHost> {
        let stream = if self.is_denied { Err(Errno::EACCES) } else { TcpStream::connect(address).map_err(Errno::from) };
        Ok(self.add(stream.map_or_else(Kind::Failed, Kind::Stream)))
    }

    pub fn connect_result(&mut self, id: SocketId) -> Option<Result<(), Errno>> {
        self.is_writable(id).then(|| self.stream(id)?.take_error()?.map_or(Ok(()), |error| Err(error.into())))
    }

    pub fn accept(&mut self, id: SocketId) -> Option<SocketId> {
        let socket = self.sockets.get_mut(&id)?;
        let Kind::Listener(listener) = &socket.kind else { return None };
        let accepted = listener.accept();
        socket.readable = accepted.as_ref().map_or_else(|error| error.kind() == ErrorKind::ConnectionAborted, |_| true);
        Some(self.add(Kind::Stream(accepted.ok()?.0)))
    }

    pub fn read(&mut self, id: SocketId, limit: usize) -> Result<Received, Errno> {
        let socket = self.sockets.get_mut(&id).ok_or(Errno::EBADF)?;
        self.scratch.resize(limit, 0);
        let count = unless_blocked(socket.stream()?.read(&mut self.scratch))?;
        socket.readable = socket.hung_up || count == Some(limit);
        Ok(match count {
            None => Received::NothingYet,
            Some(0) => Received::End,
            Some(count) => Received::Data(self.scratch[..count].to_vec()),
        })
    }

    pub fn write(&mut self, id: SocketId, bytes: &[u8]) -> Result<usize, Errno> {
        let socket = self.sockets.get_mut(&id).ok_or(Errno::EBADF)?;
        let mut taken = 0;
        while taken < bytes.len() {
            let Some(count) = unless_blocked(socket.stream()?.write(&bytes[taken..]))? else {
                socket.writable = false;
                break;
            };
            taken += count;
        }
        Ok(taken)
    }

    pub fn shutdown(&mut self, id: SocketId) -> Result<(), Errno> {
        Ok(self.stream(id)?.shutdown(Shutdown::Write)?)
    }

    pub fn close(&mut self, id: SocketId) {
        self.sockets.remove(&id);
    }

    pub fn reset(&mut self, id: SocketId) {
        // It fails only if the connection is gone already.
        let _ = self.stream(id).map(|stream| rustix::net::sockopt::set_socket_linger(stream, Some(Duration::ZERO)));
        self.close(id);
    }

    pub fn is_readable(&self, id: SocketId) -> bool {
        self.sockets.get(&id).is_some_and(|socket| socket.readable)
    }

    pub fn is_writable(&self, id: SocketId) -> bool {
        self.sockets.get(&id).is_some_and(|socket| socket.writable)
    }

    pub fn is_broken(&self, id: SocketId) -> bool {
        self.sockets.get(&id).is_some_and(|socket| socket.broken)
    }

    pub fn local_address(&self, id: SocketId) -> Option<SocketAddr> {
        match &self.sockets.get(&id)?.kind {
            Kind::Listener(listener) => listener.local_addr().ok(),
            _ => self.stream(id).ok()?.local_addr().ok(),
        }
    }

    pub fn remote_address(&self, id: SocketId) -> Option<SocketAddr> {
        self.stream(id).ok()?.peer_addr().ok()
    }

    /// Only this network's own listeners count.
    pub fn is_listening_on(&self, port: u16) -> bool {
        let has_port = |listener: &TcpListener| listener.local_addr().is_ok_and(|address| address.port() == port);
        self.sockets.values().any(|socket| matches!(&socket.kind, Kind::Listener(listener) if has_port(listener)))
    }

    fn stream(&self, id: SocketId) -> Result<&TcpStream, Errno> {
        self.sockets.get(&id).ok_or(Errno::EBADF)?.stream()
    }

    fn add(&mut self, mut kind: Kind) -> SocketId {
        self.has_sockets.set(true);
        self.last_id = self.last_id.wrapping_add(1);
        let token = Token(self.last_id as usize);
        let registered = match &mut kind {
            Kind::Listener(listener) => self.registry.register(listener, token, Interest::READABLE),
            Kind::Stream(stream) => {
                // As in the simulated world, no write is held back to be joined with the next.
                let _ = stream.set_nodelay(true);
                self.registry.register(stream, token, Interest::READABLE | Interest::WRITABLE)
            }
            Kind::Failed(_) => Ok(()),
        };
        let kind = registered.map_or_else(|error| Kind::Failed(error.into()), |()| kind);
        let broken = matches!(kind, Kind::Failed(_));
        let socket = Socket { kind, readable: broken, writable: broken, hung_up: broken, broken };
        self.sockets.insert(SocketId(self.last_id), socket);
        SocketId(self.last_id)
    }
}

impl Socket {
    fn stream(&self) -> Result<&TcpStream, Errno> {
        match &self.kind {
            Kind::Stream(stream) => Ok(stream),
            Kind::Failed(errno) => Err(*errno),
            Kind::Listener(_) => Err(Errno::ENOTCONN),
        }
    }
}

fn unless_blocked(result: io::Result<usize>) -> Result<Option<usize>, Errno> {
    match result {
        Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
        result => Ok(Some(result?)),
    }
}
