//! The ends of channels, which carry messages within an agent and between agents.
//!
//! A MessagePort, either side of a worker and a BroadcastChannel are each one port. A message lies in the inbox of the
//! port that it is for, and so goes along when that port is transferred. When it is taken out is each host's own rule.

use std::collections::{BTreeMap, VecDeque};

use everytick_engine::{Bytes, Context, FromJs, IntoJs, Result, SharedBuffer, Value};

use crate::agent::messaging::SharedJob;
use crate::{TryClone, Uncopyable};

pub type PortId = u32;

/// Serialized tokens, buffers and transferred ports, as `web/js/port-message.js` packs them.
pub type Message = (String, Vec<Buffer>, Vec<PortId>);

#[derive(Clone)]
pub enum Buffer {
    Copied(Bytes),
    Shared(SharedBuffer),
}

impl<'js> FromJs<'js> for Buffer {
    fn from_js(value: &Value<'js>) -> Result<Buffer> {
        if value.is_uint8_array() { value.to().map(Buffer::Copied) } else { value.to().map(Buffer::Shared) }
    }
}

impl<'js> IntoJs<'js> for Buffer {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        match self {
            Buffer::Copied(bytes) => cx.value(bytes),
            Buffer::Shared(buffer) => cx.value(buffer),
        }
    }
}

#[derive(Clone)]
pub struct QueuedMessage {
    pub message: Message,
    /// The job that will deliver it, named after the call that posted it. None once its task is queued.
    pub shared_job: Option<SharedJob>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Link {
    Entangled(PortId),
    Broadcast(String),
}

#[derive(Clone)]
pub struct Port<Reader> {
    pub link: Link,
    pub inbox: VecDeque<QueuedMessage>,
    /// What the host knows about the agent that takes the messages.
    pub reader: Option<Reader>,
}

impl<Reader> Port<Reader> {
    /// Drops the messages that wait, and gives the ports that were in them.
    pub fn discard(self, cx: Context<'_>) -> Vec<PortId> {
        let discard = |QueuedMessage { message: (_, _, ports), shared_job }| {
            if let Some(shared_job) = shared_job {
                shared_job.cancel(cx);
            }
            ports
        };
        self.inbox.into_iter().flat_map(discard).collect()
    }
}

/// Every open port of a run, oldest first.
pub struct Ports<Reader> {
    pub open: BTreeMap<PortId, Port<Reader>>,
    last_id: PortId,
}

impl<Reader> Default for Ports<Reader> {
    fn default() -> Self {
        Ports { open: BTreeMap::new(), last_id: 0 }
    }
}

impl<Reader> Ports<Reader> {
    /// Two ports, each of which posts to the other.
    pub fn open_channel(&mut self) -> (PortId, PortId) {
        let first = self.add(Link::Entangled(self.last_id + 2), VecDeque::new());
        (first, self.add(Link::Entangled(first), VecDeque::new()))
    }

    /// A port that posts to every other port of this name.
    pub fn join_broadcast(&mut self, name: String) -> PortId {
        self.add(Link::Broadcast(name), VecDeque::new())
    }

    /// Each open port that a message from `sender` goes to, with its own copy.
    pub fn address(&self, sender: PortId, message: Message) -> impl Iterator<Item = (PortId, Message)> + use<Reader> {
        let recipients = match self.open.get(&sender).map(|port| &port.link) {
            Some(Link::Entangled(peer)) if self.open.contains_key(peer) => vec![*peer],
            Some(name @ Link::Broadcast(_)) => {
                self.open.iter().filter(|&(&id, port)| id != sender && port.link == *name).map(|(&id, _)| id).collect()
            }
            _ => Vec::new(),
        };
        let copies = std::iter::repeat_n(message, recipients.len());
        recipients.into_iter().zip(copies)
    }

    /// Gives a port that is being transferred a new id, so that the tasks which are under way for it find nothing.
    pub fn detach(&mut self, id: PortId) -> (PortId, Option<Reader>) {
        let Some(Port { link, inbox, reader }) = self.open.remove(&id) else { return (id, None) };
        let new_id = self.add(link.clone(), inbox);
        if let Link::Entangled(peer) = link
            && let Some(peer) = self.open.get_mut(&peer)
        {
            peer.link = Link::Entangled(new_id);
        }
        (new_id, reader)
    }

    fn add(&mut self, link: Link, inbox: VecDeque<QueuedMessage>) -> PortId {
        self.last_id += 1;
        self.open.insert(self.last_id, Port { link, inbox, reader: None });
        self.last_id
    }
}

impl<Reader: Clone + 'static> TryClone for Ports<Reader> {
    fn try_clone(&self) -> std::result::Result<Self, Uncopyable> {
        let mut buffers = self.open.values().flat_map(|port| &port.inbox).flat_map(|queued| &queued.message.1);
        if buffers.any(|buffer| matches!(buffer, Buffer::Shared(_))) {
            return Err(Uncopyable::SharedMemory);
        }
        Ok(Ports { open: self.open.clone(), ..*self })
    }
}
