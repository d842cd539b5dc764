//! What Chromium keeps outside a page, for all the windows and workers of an origin: databases, locks and caches.
//!
//! A call takes effect at once. What takes time is its reply, which comes through a [pipe](pipes).

pub(crate) mod caches;
mod connections;
pub(crate) mod indexed_db;
pub(crate) mod locks;
mod pipes;
mod records;
mod transactions;

use everytick_engine::{Callback, Context, NativeModule, Result, natives};
use everytick_runtime::Run;
use everytick_runtime::agent::messaging::AgentHandle;
use everytick_runtime::agent::{self, gate, turns};
use everytick_runtime::snapshot::Shared;

use pipes::{Address, Client, ClientId, PipeName, Pipes, Reply};

pub(crate) const NATIVES: NativeModule = natives!("browser/storage.native", {
    "connect" => connect,
    "disconnect" => |cx, client: ClientId| change(cx, |storage, replies| storage.disconnect(client, replies)),
    "roundTrip" => round_trip,
    "afterCheckpoint" => gate::after_checkpoint,
});

#[derive(Clone, Default)]
pub(crate) struct Storage {
    last_id: u32,
    pipes: Pipes,
    databases: Vec<connections::Database>,
    locks: locks::Locks,
    caches: Vec<caches::Cache>,
}

pub(crate) type SharedStorage = Shared<Storage>;

impl Storage {
    /// Names something that the running code asks for. A later id is greater.
    fn new_address(&mut self, cx: Context<'_>, client: ClientId) -> Address {
        self.last_id += 1;
        Address { client, id: self.last_id, site: agent::site(cx) }
    }

    fn disconnect(&mut self, client: ClientId, replies: &mut Vec<Reply>) {
        self.pipes.clients.remove(&client);
        self.databases.iter_mut().for_each(|database| database.disconnect(client, replies));
        self.locks.disconnect(client, replies);
    }
}

/// Uses the storage in a way that no other agent can affect or notice, and sends the replies.
fn with_storage<T>(cx: Context<'_>, action: impl FnOnce(&mut Storage, &mut Vec<Reply>) -> T) -> T {
    let shared = cx.state::<SharedStorage>().share();
    let (mut storage, mut replies) = (shared.lock(), Vec::new());
    let result = action(&mut storage, &mut replies);
    replies.into_iter().for_each(|reply| storage.pipes.send(cx, reply));
    result
}

/// As [`with_storage`], for what must take its turn among the agents.
fn change<T>(cx: Context<'_>, action: impl FnOnce(&mut Storage, &mut Vec<Reply>) -> T) -> Result<T> {
    turns::yield_to_agents(cx)?;
    Ok(with_storage(cx, action))
}

fn connect(cx: Context<'_>, callback: Callback) -> Result<ClientId> {
    Ok(with_storage(cx, |storage, _| {
        storage.last_id += 1;
        storage.pipes.clients.insert(storage.last_id, Client { agent: AgentHandle::of(cx), callback });
        storage.last_id
    }))
}

fn round_trip(cx: Context<'_>, client: ClientId, service: String) -> Result<u32> {
    let (pipe, noun) = match service.as_str() {
        "databases" => (PipeName::Databases, "list of databases"),
        "locks" => (PipeName::Locks, "list of locks"),
        "caches" => (PipeName::Caches, "cache request"),
        "clipboard" => (PipeName::Clipboard, "clipboard request"),
        "permissions" => (PipeName::Permissions, "permission request"),
        _ => (PipeName::Quota, "storage request"),
    };
    Ok(with_storage(cx, |storage, replies| {
        let to = storage.new_address(cx, client);
        replies.push(Reply::new(pipe, to, noun, "done"));
        to.id
    }))
}

/// Lets go of all that a worker holds, however it has ended.
pub(crate) fn disconnect_worker(cx: Context<'_>) {
    if Run::of(cx).ending().is_some() {
        return;
    }
    let worker = AgentHandle::of(cx);
    with_storage(cx, |storage, replies| {
        let client = storage.pipes.clients.iter().find(|(_, client)| client.agent == worker).map(|(&id, _)| id);
        if let Some(client) = client {
            storage.disconnect(client, replies);
        }
    });
}
