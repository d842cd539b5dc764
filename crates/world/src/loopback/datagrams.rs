//! UDP. A loopback neither loses datagrams nor reorders them, and this one has no limit on how many may wait.

use std::collections::VecDeque;
use std::net::SocketAddr;

use super::{Loopback, OutsideHost, Payload, Socket, SocketId, as_seen_by, route, sending_from};
use crate::{Binding, Errno};

/// What is left of the largest packet after the headers.
const LONGEST_OVER_IPV4: usize = 65_507;
const LONGEST_OVER_IPV6: usize = 65_527;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Datagram {
    pub from: SocketAddr,
    pub bytes: Vec<u8>,
}

#[derive(Clone)]
pub(super) struct DatagramSocket {
    address: SocketAddr,
    pub peer: Option<SocketAddr>,
    received: VecDeque<Datagram>,
    /// The peer's port was closed. Reported once, by whichever operation comes first.
    is_refused: bool,
}

impl DatagramSocket {
    pub fn take(&mut self, payload: Payload) {
        match payload {
            Payload::Datagram(datagram) => self.received.push_back(datagram),
            _ => self.is_refused = true,
        }
    }

    pub fn is_readable(&self) -> bool {
        self.is_refused || !self.received.is_empty()
    }

    pub fn local_address(&self) -> SocketAddr {
        self.peer.map_or(self.address, |peer| sending_from(self.address, peer))
    }

    fn take_error(&mut self) -> Result<(), Errno> {
        if std::mem::take(&mut self.is_refused) { Err(Errno::ECONNREFUSED) } else { Ok(()) }
    }
}

impl Loopback {
    pub fn bind_datagrams(&mut self, address: SocketAddr, binding: Binding) -> Result<SocketId, Errno> {
        let bound = self.bind(address, binding, |network| &network.datagram_sockets)?;
        self.datagram_sockets.push(bound);
        let socket =
            DatagramSocket { address: bound.address, peer: None, received: VecDeque::new(), is_refused: false };
        Ok(self.add(Socket::Datagram(socket)))
    }

    pub fn set_datagram_peer(&mut self, socket: SocketId, peer: Option<SocketAddr>) -> Result<(), Errno> {
        self.datagram_socket(socket)?.peer = peer.map(|peer| route(peer).unwrap_or(peer));
        Ok(())
    }

    /// With no `to`, it goes to the socket's peer.
    pub fn send_datagram(
        &mut self,
        socket: SocketId,
        bytes: &[u8],
        to: Option<SocketAddr>,
    ) -> Result<Result<(), Errno>, OutsideHost> {
        let to = to.or_else(|| self.remote_address(socket)).map(route).transpose()?;
        Ok(to.ok_or(Errno::EDESTADDRREQ).and_then(|to| self.send_locally(socket, bytes, to)))
    }

    fn send_locally(&mut self, id: SocketId, bytes: &[u8], to: SocketAddr) -> Result<(), Errno> {
        let socket = self.datagram_socket(id)?;
        if socket.address.is_ipv6() != to.is_ipv6() {
            return Err(Errno::EINVAL);
        }
        if bytes.len() > if to.ip().to_canonical().is_ipv4() { LONGEST_OVER_IPV4 } else { LONGEST_OVER_IPV6 } {
            return Err(Errno::EMSGSIZE);
        }
        socket.take_error()?;
        let (from, is_connected) = (sending_from(socket.address, to), socket.peer.is_some());
        // Of the sockets that share an address, the last to be bound gets the datagram.
        let receiver = self.datagram_sockets.iter().rev().find(|bound| {
            bound.covers(to)
                && self.remote_address(bound.socket).is_none_or(|peer| peer == as_seen_by(bound.address, from))
        });
        match receiver.copied() {
            Some(bound) => {
                let datagram = Datagram { from: as_seen_by(bound.address, from), bytes: bytes.to_vec() };
                self.send(bound.socket, Payload::Datagram(datagram));
            }
            None if is_connected => self.send(id, Payload::Refused),
            None => {}
        }
        Ok(())
    }

    pub fn receive_datagram(&mut self, socket: SocketId) -> Result<Option<Datagram>, Errno> {
        let socket = self.datagram_socket(socket)?;
        socket.take_error()?;
        Ok(socket.received.pop_front())
    }

    fn datagram_socket(&mut self, socket: SocketId) -> Result<&mut DatagramSocket, Errno> {
        match self.sockets.get_mut(socket.0 as usize) {
            Some(Socket::Datagram(socket)) => Ok(socket),
            _ => Err(Errno::EBADF),
        }
    }
}
