//! Loopback TCP, UDP and Unix sockets as a state machine, with no clock.
//!
//! An operation takes effect on its own socket at once, and reaches the other end as a [`Packet`]. The caller collects
//! packets with [`Loopback::take_packets`], decides when each arrives, and then calls [`Loopback::deliver`]. Readiness is
//! a level, as with epoll: a socket stays readable until it has been read dry.

mod datagrams;
mod pairs;
mod unix;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::io::Read;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::ops::RangeInclusive;

pub use datagrams::Datagram;
use datagrams::DatagramSocket;

use crate::{Binding, Errno, SocketOption};

/// How many unread bytes one direction of a connection holds before writes must wait. Linux holds about this much.
const WINDOW: usize = 2560 * 1024;
const EPHEMERAL_PORTS: RangeInclusive<u16> = 32768..=60999;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SocketId(pub u32);

/// One direction of one connection. Packets of a lane must be delivered in the order they were sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lane(pub u32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packet {
    to: SocketId,
    payload: Payload,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Payload {
    Incoming {
        listener: SocketId,
    },
    Connected,
    Refused,
    Data(Vec<u8>),
    /// The receiver has read, so a blocked writer can go on.
    WindowUpdate,
    End,
    Reset,
    Datagram(Datagram),
}

impl Packet {
    pub fn lane(&self) -> Lane {
        Lane(self.to.0)
    }

    pub fn is_for(&self, socket: SocketId) -> bool {
        self.to == socket
    }

    /// The socket that it is for and, for a new connection, the listener whose backlog that socket will join.
    pub fn destination(&self) -> (SocketId, Option<SocketId>) {
        (self.to, if let Payload::Incoming { listener } = self.payload { Some(listener) } else { None })
    }

    /// What a report calls it.
    pub fn noun(&self) -> &'static str {
        match self.payload {
            Payload::Incoming { .. } => "connection",
            Payload::Connected => "connect",
            Payload::Refused => "refusal",
            Payload::Data(_) => "data",
            Payload::WindowUpdate => "drain",
            Payload::End => "end",
            Payload::Reset => "reset",
            Payload::Datagram(_) => "datagram",
        }
    }

    /// Whether it makes or refuses a connection.
    pub fn is_handshake(&self) -> bool {
        matches!(self.payload, Payload::Incoming { .. } | Payload::Connected | Payload::Refused)
    }

    pub fn has_data(&self) -> bool {
        matches!(self.payload, Payload::Data(_))
    }

    pub fn is_longer_than(&self, length: usize) -> bool {
        matches!(&self.payload, Payload::Data(bytes) if bytes.len() > length)
    }

    /// Keeps the first half of the data, and returns a packet with the second.
    pub fn split(&mut self) -> Option<Self> {
        self.split_at(self.data().len() / 2)
    }

    /// None unless both parts have some data.
    pub fn split_at(&mut self, length: usize) -> Option<Self> {
        let Payload::Data(bytes) = &mut self.payload else { return None };
        (1..bytes.len())
            .contains(&length)
            .then(|| Self { to: self.to, payload: Payload::Data(bytes.split_off(length)) })
    }

    pub fn data(&self) -> &[u8] {
        if let Payload::Data(bytes) = &self.payload { bytes } else { &[] }
    }
}

/// The result of a read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Received {
    Data(Vec<u8>),
    End,
    NothingYet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is outside the simulated network, which holds only the servers that the program itself starts")]
pub struct OutsideHost(pub SocketAddr);

#[derive(Clone)]
enum Socket {
    Listener(Listener),
    Stream(Stream),
    Datagram(DatagramSocket),
    Closed { peer: Option<SocketId> },
}

#[derive(Clone)]
struct Listener {
    /// None for a Unix socket.
    address: Option<SocketAddr>,
    backlog: VecDeque<SocketId>,
}

#[derive(Clone)]
struct Stream {
    /// The local one and the remote one. None for a Unix socket.
    addresses: Option<(SocketAddr, SocketAddr)>,
    /// `None` if nobody was listening.
    peer: Option<SocketId>,
    connecting: bool,
    receive_buffer: VecDeque<u8>,
    /// Bytes written here that the peer has not read.
    unread_by_peer: usize,
    blocked: bool,
    sent_end: bool,
    received_end: bool,
    broken: bool,
    /// Reported once, by whichever operation comes first.
    error: Option<Errno>,
}

impl Stream {
    fn new(addresses: Option<(SocketAddr, SocketAddr)>, peer: Option<SocketId>, connecting: bool) -> Self {
        Self {
            addresses,
            peer,
            connecting,
            receive_buffer: VecDeque::new(),
            unread_by_peer: 0,
            blocked: false,
            sent_end: false,
            received_end: false,
            broken: false,
            error: None,
        }
    }

    fn fail(&mut self, error: Errno) {
        if !self.broken {
            (self.broken, self.connecting, self.blocked, self.error) = (true, false, false, Some(error));
        }
    }
}

/// A socket that has taken an address.
#[derive(Clone, Copy)]
struct Bound {
    address: SocketAddr,
    binding: Binding,
    socket: SocketId,
}

impl Bound {
    /// Whether it gets what is sent to `address`. `::` takes both families.
    fn covers(&self, address: SocketAddr) -> bool {
        let (own, ip) = (self.address.ip().to_canonical(), address.ip().to_canonical());
        let has_family = own.is_ipv6() == ip.is_ipv6() || own.is_ipv6() && !self.binding.ipv6_only;
        self.address.port() == address.port() && (own == ip || own.is_unspecified() && has_family)
    }

    fn conflicts_with(&self, other: &Bound) -> bool {
        let (own, theirs) = (self.binding, other.binding);
        let is_shared = own.reuse_port && theirs.reuse_port || own.reuse_address && theirs.reuse_address;
        !is_shared && (self.covers(other.address) || other.covers(self.address))
    }
}

#[derive(Clone, Default)]
pub struct Loopback {
    sockets: Vec<Socket>,
    listeners: Vec<Bound>,
    datagram_sockets: Vec<Bound>,
    /// A name stays after its listener has closed.
    unix_listeners: BTreeMap<String, SocketId>,
    served_ports: BTreeSet<u16>,
    ports_given: usize,
    unsent: Vec<Packet>,
}

impl Loopback {
    pub fn new() -> Self {
        Self::default()
    }

    /// Port 0 takes a free port.
    pub fn listen(&mut self, address: SocketAddr, binding: Binding) -> Result<SocketId, Errno> {
        let bound = self.bind(address, Binding { reuse_address: false, ..binding }, |network| &network.listeners)?;
        self.listeners.push(bound);
        self.served_ports.insert(bound.address.port());
        Ok(self.add(Socket::Listener(Listener { address: Some(bound.address), backlog: VecDeque::new() })))
    }

    /// Finds an address for the next socket, which must not conflict with those of `rivals`.
    fn bind(
        &mut self,
        mut address: SocketAddr,
        binding: Binding,
        rivals: fn(&Self) -> &[Bound],
    ) -> Result<Bound, Errno> {
        if !is_local(address.ip()) {
            return Err(Errno::EADDRNOTAVAIL);
        }
        if address.port() == 0 {
            address.set_port(self.free_port().ok_or(Errno::EADDRINUSE)?);
        }
        let bound = Bound { address, binding, socket: SocketId(self.sockets.len() as u32) };
        if rivals(self).iter().any(|rival| rival.conflicts_with(&bound)) { Err(Errno::EADDRINUSE) } else { Ok(bound) }
    }

    /// Whether the system gives out this port to those who ask for any.
    pub fn is_ephemeral(port: u16) -> bool {
        port == 0 || EPHEMERAL_PORTS.contains(&port)
    }

    /// Whether anything has ever listened on this port.
    pub fn has_served(&self, port: u16) -> bool {
        self.served_ports.contains(&port)
    }

    /// Starts to connect. As on a real loopback, what counts is whether anyone listens at this very moment.
    /// The inner error is that of binding to `from`.
    pub fn connect(
        &mut self,
        address: SocketAddr,
        from: Option<SocketAddr>,
    ) -> Result<Result<SocketId, Errno>, OutsideHost> {
        let remote = route(address)?;
        let from = from.unwrap_or(SocketAddr::new(source_for(remote), 0));
        let local = match self.bind(from, Binding::default(), |network| &network.listeners) {
            Ok(bound) if from.is_ipv6() == remote.is_ipv6() => sending_from(bound.address, remote),
            Ok(_) => return Ok(Err(Errno::EINVAL)),
            Err(errno) => return Ok(Err(errno)),
        };
        // Listeners that share a port take turns.
        let listeners = || self.listeners.iter().filter(|bound| bound.covers(remote));
        let Some(&bound) = listeners().nth(usize::from(local.port()) % listeners().count().max(1)) else {
            let client = self.add(Socket::Stream(Stream::new(Some((local, remote)), None, true)));
            self.send(client, Payload::Refused);
            return Ok(Ok(client));
        };
        let seen = (as_seen_by(bound.address, remote), as_seen_by(bound.address, local));
        Ok(Ok(self.join(bound.socket, Some((local, remote)), Some(seen))))
    }

    /// Makes both ends of a connection, with the addresses that each sees, and gives the client's.
    fn join(
        &mut self,
        listener: SocketId,
        of_client: Option<(SocketAddr, SocketAddr)>,
        of_server: Option<(SocketAddr, SocketAddr)>,
    ) -> SocketId {
        let accepted = SocketId(self.sockets.len() as u32 + 1);
        let client = self.add(Socket::Stream(Stream::new(of_client, Some(accepted), true)));
        self.add(Socket::Stream(Stream::new(of_server, Some(client), false)));
        self.send(accepted, Payload::Incoming { listener });
        self.send(client, Payload::Connected);
        client
    }

    /// How connecting ended, once it has.
    pub fn connect_result(&mut self, socket: SocketId) -> Option<Result<(), Errno>> {
        let stream = self.stream_mut(socket).ok().filter(|stream| !stream.connecting)?;
        Some(stream.error.take().map_or(Ok(()), Err))
    }

    pub fn accept(&mut self, listener: SocketId) -> Option<SocketId> {
        match self.sockets.get_mut(listener.0 as usize)? {
            Socket::Listener(listener) => listener.backlog.pop_front(),
            _ => None,
        }
    }

    pub fn read(&mut self, socket: SocketId, limit: usize) -> Result<Received, Errno> {
        let stream = self.stream_mut(socket)?;
        if stream.receive_buffer.is_empty() {
            return match stream.error {
                _ if stream.received_end => Ok(Received::End),
                Some(_) => stream.error.take().map_or(Ok(Received::End), Err),
                None if stream.broken => Ok(Received::End),
                None => Ok(Received::NothingYet),
            };
        }
        let mut bytes = vec![0; limit.min(stream.receive_buffer.len())];
        stream.receive_buffer.read_exact(&mut bytes)?;
        if let Some(peer) = stream.peer
            && let Ok(writer) = self.stream_mut(peer)
        {
            let had_room = writer.unread_by_peer <= WINDOW / 2;
            writer.unread_by_peer -= bytes.len();
            if writer.blocked && !had_room && writer.unread_by_peer <= WINDOW / 2 {
                self.send(peer, Payload::WindowUpdate);
            }
        }
        Ok(Received::Data(bytes))
    }

    /// Returns how many bytes were taken. If not all, the socket becomes writable again once the peer has read enough.
    pub fn write(&mut self, socket: SocketId, bytes: &[u8]) -> Result<usize, Errno> {
        let is_abandoned = self.has_lost_peer(socket);
        let stream = self.stream_mut(socket)?;
        // A Unix socket knows of a close at once. TCP needs a write to draw a reset.
        if stream.broken || stream.sent_end || is_abandoned && stream.addresses.is_none() && stream.received_end {
            return Err(stream.error.take().unwrap_or(Errno::EPIPE));
        }
        let peer = stream.peer.ok_or(Errno::ENOTCONN)?;
        let taken = if stream.blocked { 0 } else { bytes.len().min(WINDOW.saturating_sub(stream.unread_by_peer)) };
        stream.unread_by_peer += taken;
        stream.blocked |= taken < bytes.len();
        if taken > 0 {
            self.send(peer, Payload::Data(bytes[..taken].to_vec()));
        }
        Ok(taken)
    }

    /// Ends the sending direction.
    pub fn shutdown(&mut self, socket: SocketId) -> Result<(), Errno> {
        let stream = self.stream_mut(socket)?;
        let peer = stream.peer.filter(|_| !stream.broken).ok_or(Errno::ENOTCONN)?;
        if !std::mem::replace(&mut stream.sent_end, true) {
            self.send(peer, Payload::End);
        }
        Ok(())
    }

    /// Closing with data unread resets the connection, and so does closing a listener before it has accepted.
    pub fn close(&mut self, socket: SocketId) {
        match self.stream(socket) {
            Some(stream) if stream.receive_buffer.is_empty() => {
                let peer = stream.peer;
                // It fails only if the connection is gone already.
                self.shutdown(socket).ok();
                self.sockets[socket.0 as usize] = Socket::Closed { peer };
            }
            _ => self.reset(socket),
        }
    }

    /// Closes abruptly: the peer gets `ECONNRESET`.
    pub fn reset(&mut self, socket: SocketId) {
        let Some(slot) = self.sockets.get_mut(socket.0 as usize) else { return };
        match std::mem::replace(slot, Socket::Closed { peer: None }) {
            Socket::Listener(listener) => {
                self.listeners.retain(|bound| bound.socket != socket);
                for waiting in listener.backlog {
                    self.reset(waiting);
                }
            }
            Socket::Stream(Stream { peer: Some(peer), .. }) | Socket::Closed { peer: Some(peer) } => {
                self.send(peer, Payload::Reset);
            }
            Socket::Datagram(_) => self.datagram_sockets.retain(|bound| bound.socket != socket),
            _ => {}
        }
    }

    /// The packets sent since the last call, oldest first. Any operation may send some, `deliver` included.
    pub fn take_packets(&mut self) -> Vec<Packet> {
        std::mem::take(&mut self.unsent)
    }

    /// Whether a packet will have no effect, whenever it arrives. Data for a closed socket draws a reset.
    pub fn is_futile(&self, Packet { to, payload }: &Packet) -> bool {
        match (self.sockets.get(to.0 as usize), payload) {
            (_, Payload::Incoming { .. }) => false,
            (Some(Socket::Closed { peer: Some(peer) }), Payload::Data(_)) => self.stream(*peer).is_none(),
            (socket, _) => matches!(socket, Some(Socket::Closed { .. })),
        }
    }

    /// Whether a packet is for `socket`, or could draw a reset that is.
    pub fn concerns(&self, socket: SocketId, packet: &Packet) -> bool {
        packet.to == socket || self.stream(socket).is_some_and(|stream| stream.peer == Some(packet.to))
    }

    /// Lets a packet arrive, and returns the socket whose readiness may have changed.
    pub fn deliver(&mut self, Packet { to, payload }: Packet) -> Option<SocketId> {
        if let Payload::Incoming { listener } = payload {
            let Some(Socket::Listener(open)) = self.sockets.get_mut(listener.0 as usize) else {
                self.reset(to);
                return None;
            };
            open.backlog.push_back(to);
            return Some(listener);
        }
        if let Some(Socket::Datagram(socket)) = self.sockets.get_mut(to.0 as usize) {
            socket.take(payload);
            return Some(to);
        }
        let Ok(stream) = self.stream_mut(to) else {
            if matches!(payload, Payload::Data(_)) {
                self.reset(to);
            }
            return None;
        };
        match payload {
            Payload::Connected | Payload::Incoming { .. } => stream.connecting = false,
            Payload::Refused => stream.fail(Errno::ECONNREFUSED),
            Payload::Data(bytes) => stream.receive_buffer.extend(bytes),
            Payload::WindowUpdate => stream.blocked = false,
            Payload::End => stream.received_end = true,
            Payload::Reset if stream.received_end => stream.fail(Errno::EPIPE),
            Payload::Reset => stream.fail(Errno::ECONNRESET),
            Payload::Datagram(_) => {}
        }
        Some(to)
    }

    /// Whether `accept` or `read` would give something.
    pub fn is_readable(&self, socket: SocketId) -> bool {
        match self.sockets.get(socket.0 as usize) {
            Some(Socket::Listener(listener)) => !listener.backlog.is_empty(),
            Some(Socket::Stream(stream)) => !stream.receive_buffer.is_empty() || stream.received_end || stream.broken,
            Some(Socket::Datagram(socket)) => socket.is_readable(),
            _ => false,
        }
    }

    /// Whether connecting has ended and `write` would not have to wait.
    pub fn is_writable(&self, socket: SocketId) -> bool {
        self.stream(socket).is_some_and(|stream| !stream.connecting && !stream.blocked)
    }

    /// Whether the connection has been refused or reset.
    pub fn is_broken(&self, socket: SocketId) -> bool {
        self.stream(socket).is_some_and(|stream| stream.broken)
    }

    /// Whether the other end has been closed, even if word of that is still on its way.
    pub fn has_lost_peer(&self, socket: SocketId) -> bool {
        self.stream(socket).is_some_and(|stream| stream.peer.is_none_or(|peer| self.stream(peer).is_none()))
    }

    pub fn local_address(&self, socket: SocketId) -> Option<SocketAddr> {
        match self.sockets.get(socket.0 as usize)? {
            Socket::Listener(listener) => listener.address,
            Socket::Stream(stream) => stream.addresses.map(|(local, _)| local),
            Socket::Datagram(socket) => Some(socket.local_address()),
            Socket::Closed { .. } => None,
        }
    }

    pub fn remote_address(&self, socket: SocketId) -> Option<SocketAddr> {
        match self.sockets.get(socket.0 as usize)? {
            Socket::Stream(stream) if !stream.broken => stream.addresses.map(|(_, remote)| remote),
            Socket::Datagram(socket) => socket.peer,
            _ => None,
        }
    }

    pub fn set_option(&mut self, _: SocketId, _: SocketOption) -> Result<(), Errno> {
        Ok(())
    }

    pub fn is_listening_on(&self, port: u16) -> bool {
        self.listeners.iter().any(|bound| bound.address.port() == port)
    }

    fn stream(&self, socket: SocketId) -> Option<&Stream> {
        match self.sockets.get(socket.0 as usize)? {
            Socket::Stream(stream) => Some(stream),
            _ => None,
        }
    }

    fn stream_mut(&mut self, socket: SocketId) -> Result<&mut Stream, Errno> {
        match self.sockets.get_mut(socket.0 as usize) {
            Some(Socket::Stream(stream)) => Ok(stream),
            _ => Err(Errno::EBADF),
        }
    }

    fn add(&mut self, socket: Socket) -> SocketId {
        self.sockets.push(socket);
        SocketId(self.sockets.len() as u32 - 1)
    }

    fn send(&mut self, to: SocketId, payload: Payload) {
        self.unsent.push(Packet { to, payload });
    }

    fn free_port(&mut self) -> Option<u16> {
        (0..EPHEMERAL_PORTS.len()).find_map(|_| {
            let port = EPHEMERAL_PORTS.start() + (self.ports_given % EPHEMERAL_PORTS.len()) as u16;
            self.ports_given += 1;
            let mut taken = self.listeners.iter().chain(&self.datagram_sockets);
            taken.all(|bound| bound.address.port() != port).then_some(port)
        })
    }
}

fn is_local(ip: IpAddr) -> bool {
    ip.to_canonical().is_loopback() || ip.is_unspecified()
}

/// Where what is sent to `address` goes.
fn route(address: SocketAddr) -> Result<SocketAddr, OutsideHost> {
    is_local(address.ip()).then(|| sending_from(address, address)).ok_or(OutsideHost(address))
}

/// The address of this machine that is used to reach `remote`.
fn source_for(remote: SocketAddr) -> IpAddr {
    match remote.ip() {
        IpAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(ip) if ip.to_ipv4_mapped().is_some() => Ipv4Addr::LOCALHOST.to_ipv6_mapped().into(),
        IpAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
    }
}

/// The source of what a socket bound to `bound` sends to `remote`.
fn sending_from(bound: SocketAddr, remote: SocketAddr) -> SocketAddr {
    if bound.ip().is_unspecified() { SocketAddr::new(source_for(remote), bound.port()) } else { bound }
}

/// A listener sees every address in its own family.
fn as_seen_by(listener: SocketAddr, address: SocketAddr) -> SocketAddr {
    let ip = match address.ip().to_canonical() {
        IpAddr::V4(ip) if listener.is_ipv6() => ip.to_ipv6_mapped().into(),
        ip => ip,
    };
    SocketAddr::new(ip, address.port())
}
