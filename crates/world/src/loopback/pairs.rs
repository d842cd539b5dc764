//! Pairs of connected sockets, which are the pipes between processes.

use super::{Loopback, Payload, Socket, SocketId, Stream};

impl Loopback {
    pub fn pair(&mut self) -> (SocketId, SocketId) {
        let [one, other] = [0, 1].map(|offset| SocketId(self.sockets.len() as u32 + offset));
        for peer in [other, one] {
            self.add(Socket::Stream(Stream::new(None, Some(peer), false)));
        }
        (one, other)
    }

    /// A write that takes everything, however full the peer's buffer is. It is lost if the connection is gone.
    pub fn write_all(&mut self, socket: SocketId, bytes: &[u8]) {
        let open =
            self.stream_mut(socket).ok().filter(|stream| !stream.broken && !stream.sent_end && !bytes.is_empty());
        if let Some(Stream { peer: Some(peer), unread_by_peer, .. }) = open {
            *unread_by_peer += bytes.len();
            let peer = *peer;
            self.send(peer, Payload::Data(bytes.to_vec()));
        }
    }
}
