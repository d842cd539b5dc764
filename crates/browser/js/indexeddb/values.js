'use strict';
// Storing a value in a record, and getting a copy back: https://w3c.github.io/IndexedDB/#object-store-storage-operation

const { pack, unpack } = require('#web/port-message.js');
const { deserialize, serialize } = require('#web/structured-clone.js');
const { domException } = require('../base/idl.js');
const backend = require('./backend.native');
const { indexKeysOf, inject } = require('./key-path.js');
const { decodeKey, encodeKey, generatorNumberOf } = require('./keys.js');

/**
 * @import { Stored } from './backend.native'
 * @import { Source } from './source.js'
 * @import { Outcome, Transaction } from './transaction.js'
 */

/** @param {unknown} value @param {string} member */
function toStored(value, member) {
  const [tokens, buffers] = pack(serialize(value, [], member));
  return /** @type {Stored} */ ([tokens, buffers]);
}

/** @param {Stored} stored Used up: the value owns its buffers. */
const valueOf = ([tokens, buffers]) => deserialize(unpack([tokens, buffers, []])).data;

/**
 * The value's getters run here, and find the transaction inactive.
 * @param {Transaction} transaction
 * @param {unknown} value
 * @param {string} member
 */
function serializeIn(transaction, value, member) {
  let stored;
  transaction.state = 'inactive';
  try {
    stored = toStored(value, member);
  } finally {
    if (transaction.state === 'inactive') transaction.state = 'active';
  }
  transaction.requireActive(member);
  return stored;
}

/** @param {string} index */
const notUnique = (index) =>
  domException(
    'ConstraintError',
    `Unable to add key to index '${index}': at least one key does not satisfy the uniqueness requirements.`,
  );

/**
 * @param {Source} source
 * @param {Stored} stored
 * @param {unknown} clone The same value, if a key path has needed that.
 * @param {string | null} key Null to have one generated.
 * @param {boolean} overwrites
 * @returns {Outcome}
 */
function storeRecord({ place, store }, stored, clone, key, overwrites) {
  const { indexes, keyPath, autoIncrement } = store;
  if (indexes.length > 0) clone ??= valueOf(stored);
  if (key === null) {
    const last = backend.lastNumber(place);
    if (last >= 2 ** 53) return { error: domException('ConstraintError', 'Maximum key generator value reached.') };
    key = /** @type {string} */ (encodeKey(last + 1));
    if (typeof keyPath === 'string') {
      inject(clone, keyPath, last + 1);
      stored = toStored(clone, 'IDBObjectStore.put');
    }
  }
  const indexKeys = indexes.map((index) => indexKeysOf(clone, index));
  const [refusal, id] =
    backend.put(place, key, stored, indexKeys, overwrites, autoIncrement ? generatorNumberOf(key) : 0) ?? [];
  switch (refusal) {
    case 'exists':
      return { error: domException('ConstraintError', 'Key already exists in the object store.') };
    case 'not-unique':
      return { error: notUnique(`${indexes.find((index) => index.id === id)?.name}`) };
    case 'quota':
      return { error: domException('QuotaExceededError', 'In everytick, an object store holds at most 1 GiB.') };
    default:
      return () => decodeKey(key);
  }
}

module.exports = { notUnique, serializeIn, storeRecord, valueOf };
