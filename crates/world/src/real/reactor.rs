//! Where a thread sleeps until a socket is ready, another thread wakes it, or its time is up.

use std::cell::Cell;
use std::os::fd::{AsRawFd, RawFd};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use mio::{Events, Poll, Token};

use super::RealNetwork;
use super::accept_burst::AcceptBurst;
use crate::{Errno, SocketId};

const WAKER: Token = Token(usize::MAX);
/// As many as libuv takes in one poll.
pub(super) const BATCH: usize = 1024;

pub struct Reactor {
    poll: Poll,
    events: Events,
    waker: Waker,
    usage: Rc<Usage>,
    burst: AcceptBurst,
}

/// What a network tells its reactor.
#[derive(Default)]
pub(super) struct Usage {
    pub has_sockets: Cell<bool>,
    /// The listener that has accepted a connection since the last poll.
    pub accepted_on: Cell<Option<SocketId>>,
}

#[derive(Clone)]
pub struct Waker(Arc<mio::Waker>);

/// A change in a socket's readiness, for [`RealNetwork::note`].
#[derive(Clone, Copy, Debug)]
pub struct Readiness {
    pub socket: SocketId,
    pub(super) readable: bool,
    pub(super) writable: bool,
    pub(super) hung_up: bool,
    pub(super) broken: bool,
}

impl Readiness {
    pub(super) fn merge(&mut self, later: Readiness) {
        self.readable |= later.readable;
        self.writable |= later.writable;
        self.hung_up |= later.hung_up;
        self.broken |= later.broken;
    }
}

impl Reactor {
    pub fn new() -> Result<Reactor, Errno> {
        let poll = Poll::new()?;
        let waker = Waker(Arc::new(mio::Waker::new(poll.registry(), WAKER)?));
        Ok(Reactor {
            poll,
            events: Events::with_capacity(BATCH),
            waker,
            usage: Rc::default(),
            burst: AcceptBurst::default(),
        })
    }

    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// Readable while [`Self::wait`] has something to give.
    pub fn descriptor(&self) -> RawFd {
        self.poll.as_raw_fd()
    }

    /// A network whose sockets this reactor watches.
    pub fn network(&self) -> Result<RealNetwork, Errno> {
        Ok(RealNetwork::new(self.poll.registry().try_clone()?, self.usage.clone()))
    }

    /// Until it has had one, a look that does not wait can find nothing.
    pub fn has_sockets(&self) -> bool {
        self.usage.has_sockets.get()
    }

    /// It may return early, and with nothing.
    pub fn wait(&mut self, longest: Option<Duration>) -> Vec<Readiness> {
        let longest = if self.burst.is_withholding() { Some(Duration::ZERO) } else { longest };
        if self.poll.poll(&mut self.events, longest).is_err() {
            return Vec::new();
        }
        let of_sockets = self.events.iter().filter(|event| event.token() != WAKER);
        let readiness = |event: &mio::event::Event| Readiness {
            socket: SocketId(event.token().0 as u32),
            readable: event.is_readable(),
            writable: event.is_writable(),
            hung_up: event.is_read_closed(),
            broken: event.is_error(),
        };
        self.burst.admit(self.usage.accepted_on.take(), of_sockets.map(readiness))
    }
}

impl Waker {
    pub fn wake(&self) {
        // It fails only if the reactor is gone, and then nobody is left to wake.
        let _ = self.0.wake();
    }
}
