//! `browser/storage/locks.native`: <https://w3c.github.io/web-locks/#lock-managers>

use std::collections::{BTreeMap, VecDeque};

use everytick_engine::{Context, NativeModule, Result, Utf16, natives};

use super::change;
use super::pipes::{Address, ClientId, PipeName, Reply};

pub(crate) const NATIVES: NativeModule = natives!("browser/storage/locks.native", {
    "request" => request,
    "release" => release,
    "query" => query,
});

/// An origin, and the name of a resource.
type Name = (String, Vec<u16>);

#[derive(Clone, Copy)]
struct Lock {
    from: Address,
    is_shared: bool,
}

#[derive(Clone, Default)]
struct Resource {
    held: Vec<Lock>,
    queue: VecDeque<Lock>,
}

#[derive(Clone, Default)]
pub(super) struct Locks(BTreeMap<Name, Resource>);

impl Lock {
    fn reply(&self, noun: &'static str, kind: &'static str) -> Reply {
        Reply::new(PipeName::Locks, self.from, noun, kind)
    }
}

impl Resource {
    fn admits(&self, lock: &Lock) -> bool {
        self.held.first().is_none_or(|held| held.is_shared && lock.is_shared)
    }

    fn process_queue(&mut self, replies: &mut Vec<Reply>) {
        while let Some(lock) = self.queue.front().copied().filter(|lock| self.admits(lock)) {
            self.queue.pop_front();
            self.held.push(lock);
            replies.push(lock.reply("lock", "granted"));
        }
    }

    /// False if nothing is left.
    fn remove(&mut self, is_gone: impl Fn(&Address) -> bool, replies: &mut Vec<Reply>) -> bool {
        self.held.retain(|lock| !is_gone(&lock.from));
        self.queue.retain(|lock| !is_gone(&lock.from));
        self.process_queue(replies);
        !self.held.is_empty()
    }
}

impl Locks {
    pub fn disconnect(&mut self, client: ClientId, replies: &mut Vec<Reply>) {
        self.0.retain(|_, resource| resource.remove(|from| from.client == client, replies));
    }
}

fn request(
    cx: Context<'_>,
    client: ClientId,
    origin: String,
    name: Utf16,
    is_shared: bool,
    if_available: bool,
    steals: bool,
) -> Result<u32> {
    change(cx, |storage, replies| {
        let lock = Lock { from: storage.new_address(cx, client), is_shared };
        let resource = storage.locks.0.entry((origin, name.0)).or_default();
        if steals {
            replies.extend(resource.held.drain(..).map(|held| held.reply("loss of a lock", "stolen")));
            resource.queue.push_front(lock);
        } else if if_available && !(resource.queue.is_empty() && resource.admits(&lock)) {
            replies.push(lock.reply("refusal of a lock", "unavailable"));
        } else {
            resource.queue.push_back(lock);
        }
        resource.process_queue(replies);
        lock.from.id
    })
}

/// Releases a lock, or withdraws the request for it.
fn release(cx: Context<'_>, origin: String, name: Utf16, id: u32) -> Result<()> {
    change(cx, |storage, replies| {
        let (all, name) = (&mut storage.locks.0, (origin, name.0));
        if all.get_mut(&name).is_some_and(|resource| !resource.remove(|from| from.id == id, replies)) {
            all.remove(&name);
        }
    })
}

/// Each lock and each request: its name, whether it is shared, its client, and whether it is held.
fn query(cx: Context<'_>, origin: String) -> Result<Vec<(Utf16, bool, ClientId, bool)>> {
    change(cx, |storage, _| {
        let mut found = Vec::new();
        for ((_, name), Resource { held, queue }) in storage.locks.0.iter().filter(|((own, _), _)| *own == origin) {
            let locks = held.iter().map(|lock| (lock, true)).chain(queue.iter().map(|lock| (lock, false)));
            found.extend(locks.map(|(lock, is_held)| (Utf16(name.clone()), lock.is_shared, lock.from.client, is_held)));
        }
        found
    })
}
