//! Real sockets. The system reports only changes of readiness, so each socket remembers its level.

mod datagrams;
mod options;
mod pairs;

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr};
use std::os::fd::AsRawFd;
use std::rc::Rc;
use std::time::Duration;

use mio::unix::SourceFd;
use mio::{Interest, Registry, Token};
use rustc_hash::FxHashMap;
use rustix::net::RecvFlags;
use socket2::{Domain, SockAddr, Socket, Type};

use super::reactor::{Readiness, Usage};
use crate::{Binding, Errno, OutsideHost, Received, SocketId};

/// The system lowers this to its own limit.
const BACKLOG: i32 = 4096;

pub struct RealNetwork {
    registry: Registry,
    usage: Rc<Usage>,
    /// Listening and connecting fail.
    pub is_denied: bool,
    sockets: FxHashMap<SocketId, RealSocket>,
    last_id: u32,
    /// Spares each read the clearing of a buffer.
    scratch: Vec<u8>,
    /// A descriptor to give up when the process has no other, so that waiting clients can be turned away.
    spare: Option<File>,
}

struct RealSocket {
    kind: SocketKind,
    readable: bool,
    writable: bool,
    /// The peer has closed, so no more events will come and the socket stays readable.
    hung_up: bool,
    broken: bool,
    is_connecting: bool,
    /// An error that a peek has consumed. The system reports it only once, so the next read must.
    unreported: Option<Errno>,
}

enum SocketKind {
    Listener(Socket),
    Stream(Socket),
    Datagram(Socket),
    /// Connecting failed at once.
    Failed(Errno),
}

impl RealNetwork {
    pub(super) fn new(registry: Registry, usage: Rc<Usage>) -> RealNetwork {
        RealNetwork {
            registry,
            usage,
            is_denied: false,
            sockets: FxHashMap::default(),
            last_id: 0,
            scratch: Vec::new(),
            spare: None,
        }
    }

    pub fn note(&mut self, readiness: Readiness) {
        if let Some(socket) = self.sockets.get_mut(&readiness.socket) {
            socket.broken |= readiness.broken;
            socket.hung_up |= readiness.hung_up || readiness.broken;
            socket.readable |= readiness.readable || socket.hung_up;
            // An event may be spurious, so a connection is made only once it has a peer.
            socket.is_connecting = socket.is_connecting
                && !socket.hung_up
                && socket.stream().is_ok_and(|stream| stream.peer_addr().is_err());
            socket.writable |= readiness.writable && !socket.is_connecting || readiness.broken;
        }
    }

    fn open(&self, domain: Domain, kind: Type) -> Result<Socket, Errno> {
        if self.is_denied {
            return Err(Errno::EACCES);
        }
        let socket = Socket::new(domain, kind, None)?;
        socket.set_nonblocking(true)?;
        Ok(socket)
    }

    fn bind(&self, address: SocketAddr, kind: Type, binding: Binding) -> Result<Socket, Errno> {
        let socket = self.open(Domain::for_address(address), kind)?;
        socket.set_reuse_address(binding.reuse_address || kind == Type::STREAM)?;
        socket.set_reuse_port(binding.reuse_port)?;
        if address.is_ipv6() {
            socket.set_only_v6(binding.ipv6_only)?;
        }
        socket.bind(&address.into())?;
        Ok(socket)
    }

    pub fn listen(&mut self, address: SocketAddr, binding: Binding) -> Result<SocketId, Errno> {
        let listener = match self.bind(address, Type::STREAM, binding) {
            // As in Node, "every address" does not need IPv6.
            Err(Errno::EAFNOSUPPORT) if address.ip().is_unspecified() => {
                self.bind((Ipv4Addr::UNSPECIFIED, address.port()).into(), Type::STREAM, binding)?
            }
            bound => bound?,
        };
        self.start_listening(listener)
    }

    pub fn listen_unix(&mut self, path: &str) -> Result<SocketId, Errno> {
        let listener = self.open(Domain::UNIX, Type::STREAM)?;
        listener.bind(&SockAddr::unix(path)?)?;
        self.start_listening(listener)
    }

    fn start_listening(&mut self, listener: Socket) -> Result<SocketId, Errno> {
        listener.listen(BACKLOG)?;
        self.reserve_descriptor();
        Ok(self.add(SocketKind::Listener(listener)))
    }

    /// The inner error is that of binding to `from`.
    pub fn connect(
        &mut self,
        address: SocketAddr,
        from: Option<SocketAddr>,
    ) -> Result<Result<SocketId, Errno>, OutsideHost> {
        let stream = match from.map(|from| self.bind(from, Type::STREAM, Binding::default())) {
            Some(Err(errno)) => return Ok(Err(errno)),
            bound => bound.unwrap_or_else(|| self.open(Domain::for_address(address), Type::STREAM)),
        };
        let stream = stream.and_then(|stream| match stream.connect(&address.into()) {
            Err(error) if rustix::io::Errno::from_io_error(&error) != Some(rustix::io::Errno::INPROGRESS) => {
                Err(error.into())
            }
            _ => Ok(stream),
        });
        let id = self.add(stream.map_or_else(SocketKind::Failed, SocketKind::Stream));
        self.sockets.entry(id).and_modify(|socket| socket.is_connecting = true);
        Ok(Ok(id))
    }

    pub fn connect_unix(&mut self, path: &str) -> Result<SocketId, Errno> {
        let stream = self.open(Domain::UNIX, Type::STREAM)?;
        stream.connect(&SockAddr::unix(path)?)?;
        Ok(self.add(SocketKind::Stream(stream)))
    }

    pub fn connect_result(&mut self, id: SocketId) -> Option<Result<(), Errno>> {
        self.is_writable(id).then(|| self.stream(id)?.take_error()?.map_or(Ok(()), |error| Err(error.into())))
    }

    pub fn accept(&mut self, id: SocketId) -> Option<SocketId> {
        let socket = self.sockets.get_mut(&id)?;
        let SocketKind::Listener(listener) = &socket.kind else { return None };
        let accepted = listener.accept().map_err(Errno::from);
        // These concern one client, and others may be waiting.
        socket.readable = matches!(accepted, Ok(_) | Err(Errno::ECONNABORTED | Errno::EPROTO | Errno::EINTR));
        if matches!(accepted, Err(Errno::EMFILE | Errno::ENFILE)) {
            // As in libuv: no new event would come for these clients, so they are closed and not left to hang.
            self.spare = None;
            while matches!(listener.accept().map_err(Errno::from), Ok(_) | Err(Errno::ECONNABORTED)) {}
            self.reserve_descriptor();
        }
        let (stream, _) = accepted.ok()?;
        stream.set_nonblocking(true).ok()?;
        self.usage.accepted_on.set(Some(id));
        Some(self.add(SocketKind::Stream(stream)))
    }

    fn reserve_descriptor(&mut self) {
        self.spare = self.spare.take().or_else(|| File::open("/").ok());
    }

    pub fn read(&mut self, id: SocketId, limit: usize) -> Result<Received, Errno> {
        let socket = self.sockets.get_mut(&id).ok_or(Errno::EBADF)?;
        socket.unreported.take().map_or(Ok(()), Err)?;
        self.scratch.resize(limit, 0);
        let count = unless_blocked(socket.stream()?.read(&mut self.scratch))?;
        socket.readable = socket.hung_up || count == Some(limit);
        if !socket.readable && count.is_some() {
            // A short read may leave data, and the next event is promised only after a call that would block.
            let next = unless_blocked(peek(socket.stream()?));
            (socket.readable, socket.unreported) = (next != Ok(None), next.err());
        }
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
        let _ = self.stream(id).map(|stream| stream.set_linger(Some(Duration::ZERO)));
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
        self.socket(id).ok()?.local_addr().ok()?.as_socket()
    }

    pub fn remote_address(&self, id: SocketId) -> Option<SocketAddr> {
        self.socket(id).ok()?.peer_addr().ok()?.as_socket()
    }

    /// Only this network's own listeners count.
    pub fn is_listening_on(&self, port: u16) -> bool {
        let mut listeners = self.sockets.iter().filter(|(_, socket)| matches!(socket.kind, SocketKind::Listener(_)));
        listeners.any(|(&id, _)| self.local_address(id).is_some_and(|address| address.port() == port))
    }

    fn socket(&self, id: SocketId) -> Result<&Socket, Errno> {
        match &self.sockets.get(&id).ok_or(Errno::EBADF)?.kind {
            SocketKind::Listener(socket) | SocketKind::Stream(socket) | SocketKind::Datagram(socket) => Ok(socket),
            SocketKind::Failed(errno) => Err(*errno),
        }
    }

    fn stream(&self, id: SocketId) -> Result<&Socket, Errno> {
        self.sockets.get(&id).ok_or(Errno::EBADF)?.stream()
    }

    fn add(&mut self, kind: SocketKind) -> SocketId {
        self.usage.has_sockets.set(true);
        self.last_id = self.last_id.wrapping_add(1);
        let token = Token(self.last_id as usize);
        let register =
            |socket: &Socket, interest| self.registry.register(&mut SourceFd(&socket.as_raw_fd()), token, interest);
        let registered = match &kind {
            SocketKind::Listener(socket) | SocketKind::Datagram(socket) => register(socket, Interest::READABLE),
            SocketKind::Stream(stream) => {
                // As in the simulated world, no write is held back to be joined with the next. Only TCP has the option.
                let _ = stream.set_tcp_nodelay(true);
                register(stream, Interest::READABLE | Interest::WRITABLE)
            }
            SocketKind::Failed(_) => Ok(()),
        };
        let kind = registered.map_or_else(|error| SocketKind::Failed(error.into()), |()| kind);
        let broken = matches!(kind, SocketKind::Failed(_));
        let socket = RealSocket {
            kind,
            readable: broken,
            writable: broken,
            hung_up: broken,
            broken,
            is_connecting: false,
            unreported: None,
        };
        self.sockets.insert(SocketId(self.last_id), socket);
        SocketId(self.last_id)
    }
}

impl RealSocket {
    fn stream(&self) -> Result<&Socket, Errno> {
        match &self.kind {
            SocketKind::Stream(stream) => Ok(stream),
            SocketKind::Failed(errno) => Err(*errno),
            SocketKind::Listener(_) | SocketKind::Datagram(_) => Err(Errno::ENOTCONN),
        }
    }
}

fn peek(socket: &Socket) -> io::Result<usize> {
    Ok(rustix::net::recv(socket, &mut [0], RecvFlags::PEEK)?.1)
}

fn unless_blocked<T>(result: io::Result<T>) -> Result<Option<T>, Errno> {
    match result {
        Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
        result => Ok(Some(result?)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::real::Reactor;

    #[test]
    fn a_spurious_event_does_not_make_a_connection() {
        // With its queue full, a listener leaves the next client waiting.
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        rustix::net::listen(&listener, 0).unwrap();
        let address = listener.local_addr().unwrap();
        let _queued = std::net::TcpStream::connect(address).unwrap();
        let mut network = Reactor::new().unwrap().network().unwrap();
        let socket = network.connect(address, None).unwrap().unwrap();
        network.note(Readiness { socket, readable: false, writable: true, hung_up: false, broken: false });
        assert_eq!(network.connect_result(socket), None);
    }
}
