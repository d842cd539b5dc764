//! The sockets that a real child is started with.

use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;

use super::{RealNetwork, SocketKind};
use crate::{Errno, SocketId};

impl RealNetwork {
    /// Our end, and the child's, which blocks.
    pub fn pair(&mut self) -> Result<(SocketId, OwnedFd), Errno> {
        let (own, childs) = UnixStream::pair()?;
        own.set_nonblocking(true)?;
        let id = self.add(SocketKind::Stream(own.into()));
        self.sockets.entry(id).and_modify(|socket| socket.writable = true);
        Ok((id, childs.into()))
    }

    /// As in libuv, the socket blocks from now on, since most programs expect that of their standard streams.
    pub fn duplicate(&self, id: SocketId) -> Result<OwnedFd, Errno> {
        let copy = self.stream(id)?.as_fd().try_clone_to_owned()?;
        rustix::io::ioctl_fionbio(&copy, false)?;
        Ok(copy)
    }
}
