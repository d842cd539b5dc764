'use strict';
// What an object store and an index have in common: the ways to read them.

const { internal, isObject, requireArguments, toDictionary } = require('#web/webidl.js');
const { defineRecord, domError, domException, toKeyword, toWhole } = require('../base/idl.js');
const backend = require('./backend.native');
const { only, rangeOf, toRange } = require('./key-range.js');
const { AFTER, decodeKey, hasKeyType } = require('./keys.js');
const { named } = require('./schema.js');
const { valueOf } = require('./values.js');

/**
 * @import { Place, Range, Row } from './backend.native'
 * @import { Index, Store } from './schema.js'
 * @typedef {{ query?: unknown, count?: number, direction?: string }} Options
 */

const IDBRecord = defineRecord('IDBRecord', 'key primaryKey value');

/** @param {unknown} value @param {string} member @param {string} [place] */
const toDirection = (value, member, place) =>
  toKeyword(value, ['next', 'nextunique', 'prev', 'prevunique'], 'IDBCursorDirection', member, place);

/** A store or an index within one transaction. */
class Source {
  /**
   * @param {object} target
   * @param {import('./transaction.js').Transaction} transaction
   * @param {Store} store
   * @param {Index} [index]
   */
  constructor(target, transaction, store, index = undefined) {
    this.target = target;
    this.transaction = transaction;
    this.store = store;
    this.index = index;
    /** @type {Place} */
    this.place = [transaction.connection.database, transaction.id, store.id];
  }

  get interfaceName() {
    return this.index ? 'IDBIndex' : 'IDBObjectStore';
  }

  /** Why it cannot be used any more. */
  deletion() {
    if (this.transaction.scope) return undefined;
    if (this.index)
      return this.store.indexes.includes(this.index) ? undefined : 'The index or its object store has been deleted.';
    return this.transaction.stores.includes(this.store) ? undefined : 'The object store has been deleted.';
  }

  /** @param {string} member */
  requireUsable(member) {
    const problem = this.deletion();
    if (problem) throw domError('InvalidStateError', member, problem);
    this.transaction.requireActive(member);
  }

  /** @param {string} name */
  rename(name) {
    const { transaction, store, index } = this;
    /** @param {string} error @param {string | undefined} problem */
    const refuseFor = (error, problem) => {
      if (problem)
        throw domException(error, `Failed to set the 'name' property on '${this.interfaceName}': ${problem}`);
    };
    refuseFor(
      'InvalidStateError',
      transaction.scope ? 'The database is not running a version change transaction.' : this.deletion(),
    );
    refuseFor('TransactionInactiveError', transaction.inactivity());
    const [own, holder] = index ? [index, named(store.indexes, name)] : [store, named(transaction.stores, name)];
    if (holder && holder !== own) {
      refuseFor('ConstraintError', `An ${index ? 'index' : 'object store'} with the specified name already exists.`);
    }
    own.name = name;
  }

  /**
   * @param {Range} range
   * @param {string} direction
   * @param {number} most
   * @param {boolean} withValues
   * @returns {Row[]}
   */
  select([from, to], direction, most, withValues) {
    const [{ place, index }, isReversed] = [this, direction.startsWith('prev')];
    if (!index || !direction.endsWith('unique'))
      return backend.scan(place, index?.id, [from, to], isReversed, most, withValues);
    const rows = [];
    while (rows.length < most) {
      const [[key] = []] = backend.scan(place, index.id, [from, to], isReversed, 1, false);
      if (key === undefined) break;
      // In either direction, a key stands for the first of its records.
      rows.push(backend.scan(place, index.id, only(key), false, 1, withValues)[0]);
      if (isReversed) to = key;
      else from = key + AFTER;
    }
    return rows;
  }

  /** @param {'get' | 'getKey'} method @param {number} given How many arguments. @param {unknown} query */
  getOne(method, given, query) {
    const member = `${this.interfaceName}.${method}`;
    requireArguments(given, 1, member);
    this.requireUsable(member);
    const range = toRange(query, member, true);
    return this.transaction.request(this.target, false, () => {
      const [row] = this.select(range, 'next', 1, method === 'get');
      return () => row && (row[2] ? valueOf(row[2]) : decodeKey(row[1]));
    });
  }

  /**
   * https://w3c.github.io/IndexedDB/#create-a-request-to-retrieve-multiple-items
   * @param {'getAll' | 'getAllKeys' | 'getAllRecords'} method
   * @param {unknown} first A query, or options.
   * @param {number} [count]
   */
  getMany(method, first, count = undefined) {
    const member = `${this.interfaceName}.${method}`;
    if (count !== undefined) count = toWhole(count, 'unsigned long', member);
    const hasOptions = method === 'getAllRecords' || (isObject(first) && !rangeOf(first) && !hasKeyType(first));
    const options = hasOptions ? toDictionary(/** @type {Options} */ (first), member) : { query: first, count };
    const most = toWhole(options.count ?? 0, 'unsigned long', member) || 2 ** 32;
    const direction = toDirection(options.direction ?? 'next', member, "'direction' property from 'IDBGetAllOptions'");
    this.requireUsable(member);
    const range = toRange(options.query, member);
    /** @param {Row} row */
    const itemOf = ([key, primaryKey, value]) => {
      if (!value) return decodeKey(primaryKey);
      return method === 'getAll'
        ? valueOf(value)
        : new IDBRecord(internal, [decodeKey(key), decodeKey(primaryKey), valueOf(value)]);
    };
    return this.transaction.request(this.target, false, () => {
      const rows = this.select(range, direction, most, method !== 'getAllKeys');
      return () => rows.map(itemOf);
    });
  }

  /** @param {unknown} query */
  count(query) {
    const member = `${this.interfaceName}.count`;
    this.requireUsable(member);
    const range = toRange(query, member);
    return this.transaction.request(this.target, false, () => {
      const count = backend.count(this.place, this.index?.id, ...range);
      return () => count;
    });
  }

  /** @param {'openCursor' | 'openKeyCursor'} method @param {unknown} query @param {string} direction */
  openCursor(method, query, direction) {
    const member = `${this.interfaceName}.${method}`;
    direction = toDirection(direction, member);
    this.requireUsable(member);
    return require('./cursor.js').openCursor(this, toRange(query, member), direction, method === 'openCursor');
  }
}

/**
 * The methods that both interfaces have.
 * @param {(target: any) => Source} sourceOf
 */
const readingMethods = (sourceOf) => ({
  /** @param {unknown} query */
  get(query) {
    return sourceOf(this).getOne('get', arguments.length, query);
  },
  /** @param {unknown} query */
  getKey(query) {
    return sourceOf(this).getOne('getKey', arguments.length, query);
  },
  getAll(queryOrOptions = undefined, count = undefined) {
    return sourceOf(this).getMany('getAll', queryOrOptions, count);
  },
  getAllKeys(queryOrOptions = undefined, count = undefined) {
    return sourceOf(this).getMany('getAllKeys', queryOrOptions, count);
  },
  getAllRecords(options = undefined) {
    return sourceOf(this).getMany('getAllRecords', options);
  },
  count(query = undefined) {
    return sourceOf(this).count(query);
  },
  openCursor(query = undefined, direction = 'next') {
    return sourceOf(this).openCursor('openCursor', query, direction);
  },
  openKeyCursor(query = undefined, direction = 'next') {
    return sourceOf(this).openCursor('openKeyCursor', query, direction);
  },
});

module.exports = { IDBRecord, Source, readingMethods };
