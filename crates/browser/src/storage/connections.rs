//! Opening, upgrading and deleting a database: <https://w3c.github.io/IndexedDB/#connection-queue>

use std::collections::VecDeque;

use everytick_loop::Millis;

use super::pipes::{Address, ClientId, PipeName, Reply};
use super::transactions::{TransactionId, Transactions};

/// How long it usually takes to create a database or to change its version.
const UPGRADE: Millis = 5;

#[derive(Clone, Copy)]
pub(super) enum Request {
    /// With no version, the current one will do. `upgrade` is the id that its transaction would have.
    Open {
        version: Option<u64>,
        upgrade: TransactionId,
    },
    Delete,
}

/// How far the first request of the queue has got.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    New,
    AwaitsClosing { is_blocked: bool },
    Upgrading { transaction: TransactionId, version: u64 },
}

/// One name of an origin. It has no database while its version is 0.
#[derive(Clone)]
pub(super) struct Database {
    pub origin: String,
    /// As JSON, which keeps lone surrogates.
    pub name: String,
    pub version: u64,
    /// What JavaScript knows of the stores and indexes.
    pub schema: Option<String>,
    pub transactions: Transactions,
    pipe: PipeName,
    /// A connection has the address of the request that opened it.
    connections: Vec<Address>,
    queue: VecDeque<(Address, Request)>,
    step: Step,
}

impl Database {
    pub fn new(index: usize, origin: String, name: String) -> Database {
        let (pipe, (connections, queue)) = (PipeName::Database(index), Default::default());
        let transactions = Transactions::new(pipe);
        Database { origin, name, version: 0, schema: None, transactions, pipe, connections, queue, step: Step::New }
    }

    pub fn request(&mut self, from: Address, request: Request, replies: &mut Vec<Reply>) {
        self.queue.push_back((from, request));
        self.process_queue(replies);
    }

    pub fn close(&mut self, connection: u32, replies: &mut Vec<Reply>) {
        self.connections.retain(|each| each.id != connection);
        self.process_queue(replies);
    }

    /// A connection has heard of a change of version, and is still open.
    pub fn stay_open(&mut self, replies: &mut Vec<Reply>) {
        if let (Some(&(from, request)), Step::AwaitsClosing { is_blocked: false }) = (self.queue.front(), self.step) {
            self.step = Step::AwaitsClosing { is_blocked: true };
            replies.push(self.reply(from, "blocked event", "blocked", &[self.version, self.version_after(request)]));
        }
    }

    /// An upgrade also gives its `schema`.
    pub fn commit(&mut self, id: TransactionId, schema: Option<String>, replies: &mut Vec<Reply>) {
        self.transactions.commit(id, replies);
        if let Some((from, version)) = self.end_upgrade(id) {
            (self.version, self.schema) = (version, schema);
            replies.push(self.reply(from, "database opening", "upgraded", &[]));
            self.process_queue(replies);
        }
    }

    pub fn abort(&mut self, id: TransactionId, replies: &mut Vec<Reply>) {
        self.transactions.abort(id, replies);
        if let Some((from, _)) = self.end_upgrade(id) {
            replies.push(self.reply(from, "database opening", "aborted", &[]));
            self.close(from.id, replies);
        }
    }

    pub fn disconnect(&mut self, client: ClientId, replies: &mut Vec<Reply>) {
        self.transactions.disconnect(client, replies);
        if self.queue.front().is_some_and(|(from, _)| from.client == client) {
            self.step = Step::New;
        }
        // A deletion needs nothing more of its client, so `deleteDatabase` and then `reload` still deletes.
        self.queue.retain(|(from, request)| from.client != client || matches!(request, Request::Delete));
        self.connections.retain(|each| each.client != client);
        self.process_queue(replies);
    }

    fn end_upgrade(&mut self, id: TransactionId) -> Option<(Address, u64)> {
        let Step::Upgrading { transaction, version } = self.step else { return None };
        let (from, _) = self.queue.pop_front_if(|_| transaction == id)?;
        self.step = Step::New;
        Some((from, version))
    }

    /// 0 for a deletion.
    fn version_after(&self, request: Request) -> u64 {
        match request {
            Request::Open { version, .. } => version.unwrap_or(self.version.max(1)),
            Request::Delete => 0,
        }
    }

    fn reply(&self, to: Address, noun: &'static str, kind: &'static str, values: &[u64]) -> Reply {
        Reply { values: values.to_vec(), ..Reply::new(self.pipe, to, noun, kind) }
    }

    fn process_queue(&mut self, replies: &mut Vec<Reply>) {
        while let Some(&(from, request)) = self.queue.front() {
            let (old, new) = (self.version, self.version_after(request));
            match request {
                _ if matches!(self.step, Step::Upgrading { .. }) => return,
                Request::Open { .. } if new < old => {
                    replies.push(self.reply(from, "database opening", "too-old", &[old, new]));
                }
                Request::Open { .. } if new == old => {
                    self.connections.push(from);
                    replies.push(self.reply(from, "database opening", "opened", &[old]));
                }
                _ if !self.connections.is_empty() => {
                    if self.step == Step::New {
                        self.step = Step::AwaitsClosing { is_blocked: false };
                        let tell = |&to| self.reply(to, "versionchange event", "versionchange", &[old, new]);
                        replies.extend(self.connections.iter().map(tell));
                    }
                    return;
                }
                Request::Open { upgrade, .. } => {
                    self.step = Step::Upgrading { transaction: upgrade, version: new };
                    self.connections.push(from);
                    self.transactions.begin_upgrade(Address { id: upgrade, ..from });
                    let reply = self.reply(from, "database upgrade", "upgradeneeded", &[old, new, upgrade.into()]);
                    return replies.push(Reply { usual: UPGRADE, ..reply });
                }
                Request::Delete => {
                    (self.version, self.schema) = (0, None);
                    self.transactions.committed.clear();
                    replies.push(self.reply(from, "database deletion", "deleted", &[old]));
                }
            }
            self.queue.pop_front();
            self.step = Step::New;
        }
    }
}
