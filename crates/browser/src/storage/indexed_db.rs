//! `browser/indexeddb/backend.native`: databases, their transactions and their records.

use everytick_engine::{Bytes, Context, NativeModule, Result, Utf16, natives};
use everytick_runtime::agent;

use super::connections::{Database, Request};
use super::pipes::{ClientId, Reply};
use super::records::{IndexId, IndexKeys, Key, Refusal, Store};
use super::transactions::{StoreId, TransactionId};
use super::{change, with_storage};

pub(crate) const NATIVES: NativeModule = natives!("browser/indexeddb/backend.native", {
    "find" => find,
    "list" => list,
    "usage" => usage,
    "open" => open,
    "deleteDatabase" => delete_database,
    "schemaOf" => |cx, database: usize| Ok(with_storage(cx, |storage, _| storage.databases[database].schema.clone())),
    "stayOpen" => |cx, database: usize| change_database(cx, database, Database::stay_open),
    "close" => |cx, database: usize, id: u32| change_database(cx, database, |it, replies| it.close(id, replies)),
    "begin" => begin,
    "hasStarted" => has_started,
    "request" => request,
    "commit" => commit,
    "abort" => |cx, database: usize, id: u32| change_database(cx, database, |it, replies| it.abort(id, replies)),
    "put" => put,
    "addToIndex" => add_to_index,
    "deleteRange" => delete_range,
    "deleteIndex" => |cx, place: Place, index: IndexId| with_store(cx, place, |store| store.delete_index(index)),
    "deleteStore" => delete_store,
    "lastNumber" => |cx, place: Place| with_store(cx, place, |store| store.last_number),
    "count" => count,
    "scan" => scan,
});

/// A store as one transaction of a database sees it.
type Place = (usize, TransactionId, StoreId);
type GivenIndexKeys = (IndexId, bool, Vec<Utf16>);
type Serialized = (String, Vec<Bytes>);

fn key(Utf16(units): Utf16) -> Key {
    units.into()
}

fn index_keys((index, is_unique, keys): GivenIndexKeys) -> IndexKeys {
    IndexKeys { index, is_unique, keys: keys.into_iter().map(key).collect() }
}

fn change_database(
    cx: Context<'_>,
    database: usize,
    action: impl FnOnce(&mut Database, &mut Vec<Reply>),
) -> Result<()> {
    change(cx, |storage, replies| action(&mut storage.databases[database], replies))
}

fn with_store<T>(cx: Context<'_>, (database, id, store): Place, action: impl FnOnce(&mut Store) -> T) -> Result<T> {
    let result = with_storage(cx, |storage, _| {
        Some(action(storage.databases[database].transactions.stores_of(id)?.entry(store).or_default()))
    });
    result.ok_or_else(|| cx.throw_error("The transaction is not running."))
}

fn find(cx: Context<'_>, origin: String, name: String) -> Result<usize> {
    Ok(with_storage(cx, |storage, _| {
        let all = &mut storage.databases;
        all.iter().position(|each| each.name == name && each.origin == origin).unwrap_or_else(|| {
            all.push(Database::new(all.len(), origin, name));
            all.len() - 1
        })
    }))
}

fn list(cx: Context<'_>, origin: String) -> Result<Vec<(String, u64)>> {
    change(cx, |storage, _| {
        let existing = storage.databases.iter().filter(|each| each.origin == origin && each.version > 0);
        existing.map(|each| (each.name.clone(), each.version)).collect()
    })
}

fn usage(cx: Context<'_>, origin: String) -> Result<usize> {
    change(cx, |storage, _| {
        let own = storage.databases.iter().filter(|each| each.origin == origin);
        own.flat_map(|each| each.transactions.committed.values()).map(|store| store.bytes).sum()
    })
}

fn open(cx: Context<'_>, client: ClientId, database: usize, version: Option<u64>) -> Result<u32> {
    change(cx, |storage, replies| {
        let (from, upgrade) = (storage.new_address(cx, client), storage.new_address(cx, client).id);
        storage.databases[database].request(from, Request::Open { version, upgrade }, replies);
        from.id
    })
}

fn delete_database(cx: Context<'_>, client: ClientId, database: usize) -> Result<u32> {
    change(cx, |storage, replies| {
        let from = storage.new_address(cx, client);
        storage.databases[database].request(from, Request::Delete, replies);
        from.id
    })
}

fn begin(cx: Context<'_>, client: ClientId, database: usize, scope: Vec<StoreId>, writes: bool) -> Result<u32> {
    change(cx, |storage, _| {
        let from = storage.new_address(cx, client);
        storage.databases[database].transactions.begin(from, scope, writes);
        from.id
    })
}

fn has_started(cx: Context<'_>, database: usize, id: TransactionId) -> Result<bool> {
    Ok(with_storage(cx, |storage, _| storage.databases[database].transactions.stores_of(id).is_some()))
}

fn request(cx: Context<'_>, database: usize, id: TransactionId, writes: bool) -> Result<()> {
    let (noun, site) = (if writes { "database write" } else { "database read" }, agent::site(cx));
    with_storage(cx, |storage, replies| storage.databases[database].transactions.request(id, noun, site, replies));
    Ok(())
}

fn commit(cx: Context<'_>, database: usize, id: TransactionId, schema: Option<String>) -> Result<()> {
    change_database(cx, database, |database, replies| database.commit(id, schema, replies))
}

fn put(
    cx: Context<'_>,
    place: Place,
    primary: Utf16,
    (tokens, buffers): Serialized,
    indexes: Vec<GivenIndexKeys>,
    overwrites: bool,
    number: u64,
) -> Result<Option<(&'static str, IndexId)>> {
    let value = (tokens, buffers.into_iter().map(|Bytes(bytes)| bytes).collect());
    let indexes: Vec<_> = indexes.into_iter().map(index_keys).collect();
    with_store(cx, place, |store| match store.put(key(primary), value, &indexes, overwrites) {
        Ok(()) => {
            store.last_number = store.last_number.max(number);
            None
        }
        Err(Refusal::KeyExists) => Some(("exists", 0)),
        Err(Refusal::NotUnique(index)) => Some(("not-unique", index)),
        Err(Refusal::OverQuota) => Some(("quota", 0)),
    })
}

fn add_to_index(cx: Context<'_>, place: Place, primary: Utf16, index: GivenIndexKeys) -> Result<bool> {
    with_store(cx, place, |store| store.add_to_index(&key(primary), &index_keys(index)).is_ok())
}

fn delete_range(cx: Context<'_>, place: Place, from: Utf16, to: Utf16) -> Result<()> {
    with_store(cx, place, |store| store.delete(key(from), key(to)))
}

fn delete_store(cx: Context<'_>, (database, id, store): Place) -> Result<()> {
    with_storage(cx, |storage, _| storage.databases[database].transactions.stores_of(id)?.remove(&store));
    Ok(())
}

fn count(cx: Context<'_>, place: Place, index: Option<IndexId>, from: Utf16, to: Utf16) -> Result<usize> {
    with_store(cx, place, |store| store.range(index, key(from), key(to)).count())
}

fn scan(
    cx: Context<'_>,
    place: Place,
    index: Option<IndexId>,
    (from, to): (Utf16, Utf16),
    is_reversed: bool,
    most: usize,
    with_values: bool,
) -> Result<Vec<(Utf16, Utf16, Option<Serialized>)>> {
    with_store(cx, place, |store| {
        let range = store.range(index, key(from), key(to));
        let ordered: Box<dyn Iterator<Item = _>> = if is_reversed { Box::new(range.rev()) } else { range };
        let describe = |(position, primary): (&Key, &Key)| {
            let own = if index.is_some() { &position[..position.len() - primary.len()] } else { position };
            let value = with_values.then(|| store.value(primary)).flatten();
            let value = value.map(|value| (value.0.clone(), value.1.iter().cloned().map(Bytes).collect()));
            (Utf16(own.to_vec()), Utf16(primary.to_vec()), value)
        };
        ordered.take(most).map(describe).collect()
    })
}
