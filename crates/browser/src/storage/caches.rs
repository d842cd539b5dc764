//! `browser/storage/caches.native`: the entries of the Cache API. JavaScript does the matching.

use std::sync::Arc;

use everytick_engine::{Bytes, Context, NativeModule, Result, Utf16, natives};
use rpds::RedBlackTreeMapSync as Map;

use super::{change, with_storage};

pub(crate) const NATIVES: NativeModule = natives!("browser/storage/caches.native", {
    "list" => list,
    "open" => open,
    "remove" => remove,
    "usage" => usage,
    "entries" => entries,
    "bodyOf" => body_of,
    "add" => add,
    "removeEntry" => |cx, cache: usize, id: u32| Ok(with_storage(cx, |it, _| it.caches[cache].entries.remove_mut(&id))),
});

#[derive(Clone)]
pub(super) struct Cache {
    origin: String,
    /// None once it has been deleted. The objects that stand for it still work.
    name: Option<Utf16>,
    entries: Map<u32, Arc<Entry>>,
}

struct Entry {
    path: String,
    head: String,
    body: Bytes,
}

fn position(caches: &[Cache], origin: &str, name: &Utf16) -> Option<usize> {
    caches.iter().position(|cache| cache.origin == origin && cache.name.as_ref() == Some(name))
}

fn list(cx: Context<'_>, origin: String) -> Result<Vec<(Utf16, usize)>> {
    change(cx, |storage, _| {
        let own = storage.caches.iter().enumerate().filter(|(_, cache)| cache.origin == origin);
        own.filter_map(|(index, cache)| Some((cache.name.clone()?, index))).collect()
    })
}

fn open(cx: Context<'_>, origin: String, name: Utf16) -> Result<usize> {
    change(cx, |storage, _| {
        position(&storage.caches, &origin, &name).unwrap_or_else(|| {
            storage.caches.push(Cache { origin, name: Some(name), entries: Map::default() });
            storage.caches.len() - 1
        })
    })
}

fn remove(cx: Context<'_>, origin: String, name: Utf16) -> Result<bool> {
    change(cx, |storage, _| {
        position(&storage.caches, &origin, &name).and_then(|index| storage.caches[index].name.take()).is_some()
    })
}

fn usage(cx: Context<'_>, origin: String) -> Result<usize> {
    change(cx, |storage, _| {
        let own = storage.caches.iter().filter(|cache| cache.origin == origin && cache.name.is_some());
        own.flat_map(|cache| cache.entries.values()).map(|entry| entry.head.len() + entry.body.0.len()).sum()
    })
}

fn entries(cx: Context<'_>, cache: usize, path: Option<String>) -> Result<Vec<(u32, String)>> {
    change(cx, |storage, _| {
        let all = storage.caches[cache].entries.iter();
        let found = all.filter(|(_, entry)| path.as_ref().is_none_or(|path| *path == entry.path));
        found.map(|(&id, entry)| (id, entry.head.clone())).collect()
    })
}

/// Under `--real`, another thread may just have removed the entry.
fn body_of(cx: Context<'_>, cache: usize, id: u32) -> Result<Bytes> {
    let body = with_storage(cx, |storage, _| storage.caches[cache].entries.get(&id).map(|entry| entry.body.clone()));
    body.ok_or_else(|| cx.throw_error("The entry was removed from the cache while it was read."))
}

fn add(cx: Context<'_>, cache: usize, path: String, head: String, body: Bytes) -> Result<()> {
    with_storage(cx, |storage, _| {
        storage.last_id += 1;
        storage.caches[cache].entries.insert_mut(storage.last_id, Arc::new(Entry { path, head, body }));
    });
    Ok(())
}
