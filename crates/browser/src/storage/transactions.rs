//! When transactions start, and what they see: <https://w3c.github.io/IndexedDB/#transaction-scheduling>

use std::collections::{BTreeMap, BTreeSet};

use everytick_loop::Site;

use super::pipes::{Address, ClientId, PipeName, Reply};
use super::records::Store;

pub(super) type StoreId = u32;
pub(super) type TransactionId = u32;
pub(super) type Stores = BTreeMap<StoreId, Store>;

#[derive(Clone)]
struct Transaction {
    from: Address,
    scope: Vec<StoreId>,
    writes: bool,
    /// Its own copy of its scope, from when it has started. To abort is to drop that.
    stores: Option<Stores>,
    /// The replies to the requests that were made before it started.
    held: Vec<Reply>,
    has_requests: bool,
}

/// The unfinished transactions that have one store in their scope, oldest first.
#[derive(Clone, Default)]
struct Claims {
    all: BTreeSet<TransactionId>,
    writers: BTreeSet<TransactionId>,
}

/// The stores of one database, and its unfinished transactions.
#[derive(Clone)]
pub(super) struct Transactions {
    pipe: PipeName,
    pub committed: Stores,
    live: BTreeMap<TransactionId, Transaction>,
    claims: BTreeMap<StoreId, Claims>,
}

impl Transactions {
    pub fn new(pipe: PipeName) -> Transactions {
        Transactions { pipe, committed: Stores::new(), live: BTreeMap::new(), claims: BTreeMap::new() }
    }

    pub fn begin(&mut self, from: Address, scope: Vec<StoreId>, writes: bool) {
        for &store in &scope {
            let claims = self.claims.entry(store).or_default();
            claims.all.insert(from.id);
            claims.writers.extend(writes.then_some(from.id));
        }
        self.live
            .insert(from.id, Transaction { from, scope, writes, stores: None, held: Vec::new(), has_requests: false });
        self.start_if_free(from.id, &mut Vec::new());
    }

    /// An upgrade has the database to itself.
    pub fn begin_upgrade(&mut self, from: Address) {
        self.begin(from, self.committed.keys().copied().collect(), true);
    }

    /// None unless it has started and not finished.
    pub fn stores_of(&mut self, id: TransactionId) -> Option<&mut Stores> {
        self.live.get_mut(&id)?.stores.as_mut()
    }

    pub fn request(&mut self, id: TransactionId, noun: &'static str, site: Option<Site>, replies: &mut Vec<Reply>) {
        let Some(transaction) = self.live.get_mut(&id) else { return };
        let reply = Reply::new(self.pipe, Address { site, ..transaction.from }, noun, "result");
        // Only the first request waits for the transaction to start.
        let usual = if std::mem::replace(&mut transaction.has_requests, true) { 0 } else { reply.usual };
        if transaction.stores.is_some() { replies } else { &mut transaction.held }.push(Reply { usual, ..reply });
    }

    /// One that has not started cannot commit yet. Its client is told to ask again once it has.
    pub fn commit(&mut self, id: TransactionId, replies: &mut Vec<Reply>) {
        let Some(transaction) = self.live.get_mut(&id) else { return };
        let reply = |noun, kind| Reply::new(self.pipe, transaction.from, noun, kind);
        let Some(stores) = transaction.stores.take() else {
            if transaction.held.is_empty() {
                transaction.held.push(reply("start of a transaction", "start"));
            }
            return;
        };
        replies.push(Reply { usual: transaction.writes.into(), ..reply("commit", "complete") });
        if transaction.writes {
            transaction.scope.iter().for_each(|store| drop(self.committed.remove(store)));
            self.committed.extend(stores);
        }
        self.finish(id, replies);
    }

    pub fn abort(&mut self, id: TransactionId, replies: &mut Vec<Reply>) {
        if let Some(transaction) = self.live.get(&id) {
            replies.push(Reply::new(self.pipe, transaction.from, "abort of a transaction", "abort"));
            self.finish(id, replies);
        }
    }

    pub fn disconnect(&mut self, client: ClientId, replies: &mut Vec<Reply>) {
        let own: Vec<_> = self.live.iter().filter(|(_, each)| each.from.client == client).map(|(&id, _)| id).collect();
        own.into_iter().for_each(|id| self.finish(id, replies));
    }

    fn finish(&mut self, id: TransactionId, replies: &mut Vec<Reply>) {
        let Some(Transaction { scope, writes, .. }) = self.live.remove(&id) else { return };
        let mut next = BTreeSet::new();
        for store in scope {
            let Claims { all, writers } = self.claims.entry(store).or_default();
            all.remove(&id);
            writers.remove(&id);
            next.extend(all.first());
            if writes {
                next.extend(all.range(id..).take_while(|reader| !writers.contains(reader)));
            }
        }
        next.into_iter().for_each(|id| self.start_if_free(id, replies));
    }

    fn start_if_free(&mut self, id: TransactionId, replies: &mut Vec<Reply>) {
        let Some(transaction) = self.live.get_mut(&id).filter(|transaction| transaction.stores.is_none()) else {
            return;
        };
        let must_wait = |Claims { all, writers }: &Claims| {
            if transaction.writes { all } else { writers }.first().is_some_and(|&first| first < id)
        };
        if !transaction.scope.iter().filter_map(|store| self.claims.get(store)).any(must_wait) {
            let copy = |&store: &StoreId| (store, self.committed.get(&store).cloned().unwrap_or_default());
            transaction.stores = Some(transaction.scope.iter().map(copy).collect());
            replies.append(&mut transaction.held);
        }
    }
}
