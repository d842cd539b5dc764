'use strict';
// https://w3c.github.io/IndexedDB/#object-store-interface

const { defineInterface, internal, requireArguments, requireInternal, toDictionary } = require('#web/webidl.js');
const { domError, include } = require('../base/idl.js');
const backend = require('./backend.native');
const { canInject, copyOfKeyPath, extractKey, indexKeysOf, isValidKeyPath, toKeyPath } = require('./key-path.js');
const { EVERYTHING, toRange } = require('./key-range.js');
const { toKey } = require('./keys.js');
const { named, namesOf } = require('./schema.js');
const { Source, readingMethods } = require('./source.js');
const { notUnique, serializeIn, storeRecord, valueOf } = require('./values.js');

/**
 * @import { Range, Stored } from './backend.native'
 * @import { Index, Store } from './schema.js'
 * @import { Transaction } from './transaction.js'
 */

const NO_SUCH_INDEX = 'The specified index was not found.';

class IDBObjectStore {
  #source;
  #keyPath;
  /** @type {Map<Index, IDBIndex>} */
  #handles = new Map();

  static {
    include(
      this,
      readingMethods((store) => store.#source),
    );
  }

  /** @param {symbol} key @param {Transaction} transaction @param {Store} store */
  constructor(key, transaction, store) {
    requireInternal(key, 'IDBObjectStore');
    this.#source = new Source(this, transaction, store);
    this.#keyPath = copyOfKeyPath(store.keyPath);
  }

  get name() {
    return this.#source.store.name;
  }

  set name(name) {
    this.#source.rename(`${name}`);
  }

  get keyPath() {
    return this.#keyPath;
  }

  get indexNames() {
    return namesOf(this.#source.store.indexes);
  }

  get transaction() {
    return this.#source.transaction.target;
  }

  get autoIncrement() {
    return this.#source.store.autoIncrement;
  }

  /** @param {unknown} value @param {unknown} [key] */
  put(value, key = undefined) {
    requireArguments(arguments.length, 1, 'IDBObjectStore.put');
    return addOrPut(this.#source, 'put', value, key);
  }

  /** @param {unknown} value @param {unknown} [key] */
  add(value, key = undefined) {
    requireArguments(arguments.length, 1, 'IDBObjectStore.add');
    return addOrPut(this.#source, 'add', value, key);
  }

  /** @param {unknown} query */
  delete(query) {
    const member = 'IDBObjectStore.delete';
    requireArguments(arguments.length, 1, member);
    requireWritable(this.#source, member);
    return deleteRange(this.#source, this, toRange(query, member, true));
  }

  clear() {
    requireWritable(this.#source, 'IDBObjectStore.clear');
    return deleteRange(this.#source, this, EVERYTHING);
  }

  /** @param {string} name */
  index(name) {
    const [source, member] = [this.#source, 'IDBObjectStore.index'];
    requireArguments(arguments.length, 1, member);
    const index = named(source.store.indexes, `${name}`);
    const problem =
      source.deletion() ?? (source.transaction.state === 'inactive' ? undefined : source.transaction.inactivity());
    if (problem) throw domError('InvalidStateError', member, problem);
    if (!index) throw domError('NotFoundError', member, NO_SUCH_INDEX);
    return this.#handleFor(index);
  }

  /**
   * @param {string} name
   * @param {unknown} path
   * @param {{ unique?: boolean, multiEntry?: boolean }} [options]
   */
  createIndex(name, path, options = undefined) {
    const [{ store, transaction, place }, member] = [this.#source, 'IDBObjectStore.createIndex'];
    requireArguments(arguments.length, 2, member);
    name = `${name}`;
    const [keyPath, { multiEntry, unique }] = [toKeyPath(path), toDictionary(options, member)];
    requireUpgrade(this.#source, member);
    if (named(store.indexes, name))
      throw domError('ConstraintError', member, 'An index with the specified name already exists.');
    if (!isValidKeyPath(keyPath))
      throw domError('SyntaxError', member, 'The keyPath argument contains an invalid key path.');
    if (multiEntry && Array.isArray(keyPath)) {
      throw domError(
        'InvalidAccessError',
        member,
        'The keyPath argument was an array and the multiEntry option is true.',
      );
    }
    const index = {
      id: ++transaction.connection.schema.lastId,
      name,
      keyPath,
      unique: !!unique,
      multiEntry: !!multiEntry,
    };
    store.indexes = [...store.indexes, index];
    const isFilled = this.#source
      .select(EVERYTHING, 'next', 2 ** 32, true)
      .every(([key, , value]) =>
        backend.addToIndex(place, key, indexKeysOf(valueOf(/** @type {Stored} */ (value)), index)),
      );
    if (!isFilled) transaction.add(null, true, () => ({ error: notUnique(name) }));
    return this.#handleFor(index);
  }

  /** @param {string} name */
  deleteIndex(name) {
    const [{ store, place }, member] = [this.#source, 'IDBObjectStore.deleteIndex'];
    requireArguments(arguments.length, 1, member);
    const index = named(store.indexes, `${name}`);
    requireUpgrade(this.#source, member);
    if (!index) throw domError('NotFoundError', member, NO_SUCH_INDEX);
    store.indexes = store.indexes.filter((each) => each !== index);
    backend.deleteIndex(place, index.id);
  }

  /** @param {Index} index */
  #handleFor(index) {
    const handle = this.#handles.get(index) ?? new IDBIndex(internal, this.#source, index);
    this.#handles.set(index, handle);
    return handle;
  }
}

// https://w3c.github.io/IndexedDB/#index-interface
class IDBIndex {
  #source;
  #index;
  #objectStore;
  #keyPath;

  static {
    include(
      this,
      readingMethods((index) => index.#source),
    );
  }

  /** @param {symbol} key @param {Source} store @param {Index} index */
  constructor(key, store, index) {
    requireInternal(key, 'IDBIndex');
    this.#source = new Source(this, store.transaction, store.store, index);
    this.#index = index;
    this.#objectStore = store.target;
    this.#keyPath = copyOfKeyPath(index.keyPath);
  }

  get name() {
    return this.#index.name;
  }

  set name(name) {
    this.#source.rename(`${name}`);
  }

  get objectStore() {
    return this.#objectStore;
  }

  get keyPath() {
    return this.#keyPath;
  }

  get multiEntry() {
    return this.#index.multiEntry;
  }

  get unique() {
    return this.#index.unique;
  }
}

defineInterface(IDBObjectStore, { shown: ['name', 'keyPath', 'indexNames', 'autoIncrement'] });
defineInterface(IDBIndex, { shown: ['name', 'keyPath', 'multiEntry', 'unique'] });

/** @param {Source} source @param {string} member */
function requireWritable(source, member) {
  source.requireUsable(member);
  if (source.transaction.mode === 'readonly') throw domError('ReadOnlyError', member, 'The transaction is read-only.');
}

/** @param {Source} source @param {string} member */
function requireUpgrade(source, member) {
  if (source.transaction.scope) {
    throw domError('InvalidStateError', member, 'The database is not running a version change transaction.');
  }
  source.requireUsable(member);
}

/** @param {Source} source @param {object} target The source of the request. @param {Range} range */
function deleteRange({ transaction, place }, target, range) {
  return transaction.request(target, true, () => {
    backend.deleteRange(place, ...range);
    return () => undefined;
  });
}

/**
 * https://w3c.github.io/IndexedDB/#add-or-put
 * @param {Source} source
 * @param {'add' | 'put'} method
 * @param {unknown} value
 * @param {unknown} givenKey
 */
function addOrPut(source, method, value, givenKey) {
  const [{ transaction, store }, member] = [source, `IDBObjectStore.${method}`];
  const { keyPath, autoIncrement } = store;
  /** @param {string} problem */
  const dataError = (problem) => domError('DataError', member, problem);
  requireWritable(source, member);
  if (keyPath !== null && givenKey !== undefined) {
    throw dataError('The object store uses in-line keys and the key parameter was provided.');
  }
  if (keyPath === null && !autoIncrement && givenKey === undefined) {
    throw dataError(
      'The object store uses out-of-line keys and has no key generator and the key parameter was not provided.',
    );
  }
  const outOfLine = givenKey === undefined ? null : toKey(givenKey, member);
  const stored = serializeIn(transaction, value, member);
  const clone = keyPath === null ? undefined : valueOf(stored);
  const key = keyPath === null ? outOfLine : extractKey(clone, keyPath);
  if (key === undefined)
    throw dataError("Evaluating the object store's key path yielded a value that is not a valid key.");
  if (key === null && keyPath !== null) {
    if (!autoIncrement) throw dataError("Evaluating the object store's key path did not yield a value.");
    if (!canInject(clone, `${keyPath}`)) throw dataError('A generated key could not be inserted into the value.');
  }
  return transaction.request(source.target, true, () => storeRecord(source, stored, clone, key, method === 'put'));
}

module.exports = { IDBIndex, IDBObjectStore, deleteRange };
