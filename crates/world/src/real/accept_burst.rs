//! Lets many clients connect at once to a busy server.
//!
//! As in libuv, a listener accepts one connection in each poll. If each poll also served every client that is already
//! in, a thousand would take minutes to connect. So during a burst of connections a poll reports only one other socket,
//! as if the data of the rest were still on its way.

use std::collections::VecDeque;

use super::Readiness;
use super::reactor::BATCH;
use crate::SocketId;

/// A burst begins once this many polls in a row have accepted a connection.
const POLLS_BEFORE_BURST: u32 = 32;

#[derive(Default)]
pub(super) struct AcceptBurst {
    polls: u32,
    /// Oldest first, with each socket once.
    withheld: VecDeque<Readiness>,
}

impl AcceptBurst {
    pub fn is_withholding(&self) -> bool {
        !self.withheld.is_empty()
    }

    /// The events to report now. `listener` is the one that has accepted since the last poll.
    pub fn admit(&mut self, listener: Option<SocketId>, events: impl Iterator<Item = Readiness>) -> Vec<Readiness> {
        self.polls = listener.map_or(0, |_| self.polls.saturating_add(1));
        if self.polls < POLLS_BEFORE_BURST || self.withheld.len() > BATCH {
            return self.withheld.drain(..).chain(events).collect();
        }
        let mut admitted = Vec::new();
        for event in events {
            match self.withheld.iter_mut().find(|earlier| earlier.socket == event.socket) {
                _ if Some(event.socket) == listener => admitted.push(event),
                Some(earlier) => earlier.merge(event),
                None => self.withheld.push_back(event),
            }
        }
        admitted.extend(self.withheld.pop_front());
        admitted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn during_a_burst_the_other_sockets_take_turns() {
        let mut burst = AcceptBurst::default();
        let mut poll = |listener, ready: &[u32]| -> Vec<u32> {
            let event = |&id| Readiness {
                socket: SocketId(id),
                readable: true,
                writable: false,
                hung_up: false,
                broken: false,
            };
            burst.admit(listener, ready.iter().map(event)).iter().map(|event| event.socket.0).collect()
        };
        let polls = Vec::from_iter((0..34).map(|_| poll(Some(SocketId(1)), &[1, 2, 3])));
        assert_eq!(polls[30..], [vec![1, 2, 3], vec![1, 2], vec![1, 3], vec![1, 2]]);
        assert_eq!(poll(None, &[]), [3]);
    }
}
