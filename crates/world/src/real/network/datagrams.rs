//! Real UDP.

use std::net::SocketAddr;

use rustix::net::RecvFlags;
use socket2::Type;

use super::{RealNetwork, SocketKind, unless_blocked};
use crate::{Binding, Datagram, Errno, OutsideHost, SocketId};

const LONGEST: usize = 1 << 16;

impl RealNetwork {
    pub fn bind_datagrams(&mut self, address: SocketAddr, binding: Binding) -> Result<SocketId, Errno> {
        let socket = self.bind(address, Type::DGRAM, binding)?;
        // Sending waits for room in the system's buffer, so that no datagram needs a queue. Receiving never waits.
        socket.set_nonblocking(false)?;
        Ok(self.add(SocketKind::Datagram(socket)))
    }

    pub fn set_datagram_peer(&mut self, id: SocketId, peer: Option<SocketAddr>) -> Result<(), Errno> {
        let socket = self.socket(id)?;
        match peer {
            Some(peer) => Ok(socket.connect(&peer.into())?),
            None => Ok(rustix::net::connect_unspec(socket)?),
        }
    }

    pub fn send_datagram(
        &mut self,
        id: SocketId,
        bytes: &[u8],
        to: Option<SocketAddr>,
    ) -> Result<Result<(), Errno>, OutsideHost> {
        Ok(self.socket(id).and_then(|socket| {
            to.map_or_else(|| socket.send(bytes), |to| socket.send_to(bytes, &to.into()))?;
            Ok(())
        }))
    }

    pub fn receive_datagram(&mut self, id: SocketId) -> Result<Option<Datagram>, Errno> {
        let real = self.sockets.get_mut(&id).ok_or(Errno::EBADF)?;
        let SocketKind::Datagram(socket) = &real.kind else { return Err(Errno::EINVAL) };
        self.scratch.resize(LONGEST, 0);
        let received = rustix::net::recvfrom(socket, &mut self.scratch[..], RecvFlags::DONTWAIT);
        let Some((count, _, from)) = unless_blocked(received.map_err(Into::into))? else {
            (real.readable, real.hung_up, real.broken) = (false, false, false);
            return Ok(None);
        };
        let from = from.and_then(|from| from.try_into().ok()).ok_or(Errno::EAFNOSUPPORT)?;
        Ok(Some(Datagram { from, bytes: self.scratch[..count].to_vec() }))
    }
}
