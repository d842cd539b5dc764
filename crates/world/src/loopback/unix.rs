//! Unix sockets. A name is abstract, or stands for a file of the simulated tree. The caller makes and finds that file.

use std::collections::VecDeque;

use super::{Listener, Loopback, Socket, SocketId};
use crate::Errno;

impl Loopback {
    pub fn listen_unix(&mut self, name: &str) -> Result<SocketId, Errno> {
        if self.unix_listener(name).is_some() {
            return Err(Errno::EADDRINUSE);
        }
        let id = self.add(Socket::Listener(Listener { address: None, backlog: VecDeque::new() }));
        self.unix_listeners.insert(name.to_owned(), id);
        Ok(id)
    }

    /// Unlike TCP, it is refused at once.
    pub fn connect_unix(&mut self, name: &str) -> Result<SocketId, Errno> {
        let listener = self.unix_listener(name).ok_or(Errno::ECONNREFUSED)?;
        Ok(self.join(listener, None, None))
    }

    /// Whether anything has ever listened under this name.
    pub fn has_served_unix(&self, name: &str) -> bool {
        self.unix_listeners.contains_key(name)
    }

    fn unix_listener(&self, name: &str) -> Option<SocketId> {
        self.unix_listeners.get(name).copied().filter(|id| matches!(self.sockets[id.0 as usize], Socket::Listener(_)))
    }
}
