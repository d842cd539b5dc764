//! The records of an object store and of its indexes. The maps are persistent, so a copy for a transaction or for a
//! snapshot costs nothing.

use std::collections::BTreeMap;
use std::sync::Arc;

use rpds::RedBlackTreeMapSync as Map;

/// As `js/indexeddb/keys.js` encodes a key. Comparing code units gives the order of keys.
pub(super) type Key = Arc<[u16]>;
pub(super) type IndexId = u32;

/// A serialized value: its tokens and its buffers.
pub(super) type Serialized = (String, Vec<Vec<u8>>);

/// The most bytes that one object store holds.
const QUOTA: usize = 1 << 30;

/// The keys that one index has for a record.
pub(super) struct IndexKeys {
    pub index: IndexId,
    pub is_unique: bool,
    pub keys: Vec<Key>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Refusal {
    KeyExists,
    NotUnique(IndexId),
    OverQuota,
}

#[derive(Clone)]
struct Record {
    value: Arc<Serialized>,
    in_indexes: Vec<(IndexId, Key)>,
}

#[derive(Clone, Default)]
pub(super) struct Store {
    records: Map<Key, Record>,
    /// Each maps a key followed by a primary key to that primary key.
    indexes: BTreeMap<IndexId, Map<Key, Key>>,
    /// The key generator gives the number after this one.
    pub last_number: u64,
    pub bytes: usize,
}

fn size_of(key: &Key, (tokens, buffers): &Serialized) -> usize {
    2 * key.len() + tokens.len() + buffers.iter().map(Vec::len).sum::<usize>()
}

/// What sorts after `key` with any primary key behind it, and before every greater key.
fn after(key: &Key) -> Key {
    const ABOVE_EVERY_TYPE: u16 = 6;
    key.iter().copied().chain([ABOVE_EVERY_TYPE]).collect()
}

impl Store {
    /// Changes nothing if it is refused.
    pub fn put(&mut self, key: Key, value: Serialized, indexes: &[IndexKeys], overwrites: bool) -> Result<(), Refusal> {
        if !overwrites && self.records.contains_key(&key) {
            return Err(Refusal::KeyExists);
        }
        indexes.iter().try_for_each(|index| self.check_unique(&key, index))?;
        let size = size_of(&key, &value);
        if self.bytes + size > QUOTA {
            return Err(Refusal::OverQuota);
        }
        self.remove(&key);
        self.bytes += size;
        let in_indexes = indexes.iter().flat_map(|index| self.enter(&key, index)).collect();
        self.records.insert_mut(key, Record { value: Arc::new(value), in_indexes });
        Ok(())
    }

    /// Puts a record that is older than an index into that index.
    pub fn add_to_index(&mut self, key: &Key, index: &IndexKeys) -> Result<(), Refusal> {
        self.check_unique(key, index)?;
        let entered = self.enter(key, index);
        if let Some(record) = self.records.get_mut(key) {
            record.in_indexes.extend(entered);
        }
        Ok(())
    }

    pub fn delete_index(&mut self, index: IndexId) {
        self.indexes.remove(&index);
    }

    pub fn delete(&mut self, from: Key, to: Key) {
        let keys: Vec<Key> = self.range(None, from, to).map(|(key, _)| key.clone()).collect();
        keys.iter().for_each(|key| self.remove(key));
    }

    /// Each position from `from` up to but without `to`, with its primary key.
    pub fn range(
        &self,
        index: Option<IndexId>,
        from: Key,
        to: Key,
    ) -> Box<dyn DoubleEndedIterator<Item = (&Key, &Key)> + '_> {
        match index.map(|index| self.indexes.get(&index)) {
            None if from < to => Box::new(self.records.range(from..to).map(|(key, _)| (key, key))),
            Some(Some(index)) if from < to => Box::new(index.range(from..to)),
            _ => Box::new(std::iter::empty()),
        }
    }

    pub fn value(&self, key: &Key) -> Option<Arc<Serialized>> {
        self.records.get(key).map(|record| record.value.clone())
    }

    fn check_unique(
        &self,
        primary: &Key,
        &IndexKeys { index, is_unique, ref keys }: &IndexKeys,
    ) -> Result<(), Refusal> {
        let is_taken = |key: &Key| self.range(Some(index), key.clone(), after(key)).any(|(_, other)| other != primary);
        if is_unique && keys.iter().any(is_taken) { Err(Refusal::NotUnique(index)) } else { Ok(()) }
    }

    fn enter(&mut self, primary: &Key, IndexKeys { index, keys, .. }: &IndexKeys) -> Vec<(IndexId, Key)> {
        let map = self.indexes.entry(*index).or_default();
        let enter = |key: &Key| {
            let position: Key = key.iter().chain(primary.iter()).copied().collect();
            map.insert_mut(position.clone(), primary.clone());
            (*index, position)
        };
        keys.iter().map(enter).collect()
    }

    fn remove(&mut self, key: &Key) {
        let Some(record) = self.records.get(key) else { return };
        self.bytes -= size_of(key, &record.value);
        for (index, position) in &record.in_indexes {
            if let Some(index) = self.indexes.get_mut(index) {
                index.remove_mut(position);
            }
        }
        self.records.remove_mut(key);
    }
}
