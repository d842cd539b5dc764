'use strict';
// https://w3c.github.io/IndexedDB/#cursor-interface

const { defineInterface, internal, requireArguments, requireInternal, typeError } = require('#web/webidl.js');
const { domError, toWhole } = require('../base/idl.js');
const backend = require('./backend.native');
const { extractKey } = require('./key-path.js');
const { only } = require('./key-range.js');
const { AFTER, decodeKey, toKey } = require('./keys.js');
const { deleteRange } = require('./object-store.js');
const { Request } = require('./request.js');
const { serializeIn, storeRecord, valueOf } = require('./values.js');

/**
 * @import { Range } from './backend.native'
 * @import { Source } from './source.js'
 */

const NO_VALUE = 'The cursor is being iterated or has iterated past its end.';
const DELETED = "The cursor's source or effective object store has been deleted.";

class Cursor {
  key = '';
  primaryKey = '';
  gotValue = false;
  /** @type {{ key?: unknown, primaryKey?: unknown, value?: unknown }} What the attributes give. */
  shown = {};

  /** @param {Source} source @param {Range} range @param {string} direction @param {boolean} hasValue */
  constructor(source, range, direction, hasValue) {
    this.source = source;
    this.range = range;
    this.direction = direction;
    this.hasValue = hasValue;
    this.isReversed = direction.startsWith('prev');
    this.request = new Request(source.target, source.transaction.target);
    this.target = new (hasValue ? IDBCursorWithValue : IDBCursor)(internal, this);
  }

  /** The part of its range that lies beyond `position`. @param {string} position @returns {Range} */
  beyond(position, isIncluded = false) {
    const [from, to] = this.range;
    return this.isReversed ? [from, position + (isIncluded ? AFTER : '')] : [position + (isIncluded ? '' : AFTER), to];
  }

  rest() {
    return this.beyond(this.source.index && !this.direction.endsWith('unique') ? this.key + this.primaryKey : this.key);
  }

  /** Goes to the `count`th record of `range`. @param {Range} range */
  iterate(range, count = 1) {
    const { source, request } = this;
    this.gotValue = request.isDone = false;
    source.transaction.add(request, false, () => {
      const [key, primaryKey] = source.select(range, this.direction, count, false)[count - 1] ?? [];
      const value =
        key && this.hasValue && backend.scan(source.place, undefined, only(primaryKey), false, 1, true)[0][2];
      return () => {
        if (!key) {
          this.shown = {};
          return null;
        }
        [this.key, this.primaryKey, this.gotValue] = [key, primaryKey, true];
        this.shown = { key: decodeKey(key), primaryKey: decodeKey(primaryKey), value: value && valueOf(value) };
        return this.target;
      };
    });
  }

  /** @param {string} member */
  requireSource(member) {
    if (this.source.deletion()) throw domError('InvalidStateError', member, DELETED);
  }

  /** @param {string} member */
  requireRecord(member) {
    this.requireSource(member);
    if (!this.gotValue) throw domError('InvalidStateError', member, NO_VALUE);
  }

  /** @param {string} member @param {string} change */
  requireWritable(member, change) {
    const { transaction } = this.source;
    transaction.requireActive(member);
    if (transaction.mode === 'readonly') {
      throw domError('ReadOnlyError', member, `The record may not be ${change} inside a read-only transaction.`);
    }
    this.requireRecord(member);
    if (!this.hasValue) throw domError('InvalidStateError', member, 'The cursor is a key cursor.');
  }

  /** @param {string} position @param {string} current @param {string} member */
  goTo(position, current, member) {
    if (this.isReversed ? position >= current : position <= current) {
      const problem = `The parameter is ${this.isReversed ? 'greater' : 'less'} than or equal to this cursor's position.`;
      throw domError('DataError', member, problem);
    }
    this.iterate(this.beyond(position, true));
  }
}

/** @type {(target: IDBCursor) => Cursor} */
let cursorOf;

class IDBCursor {
  #cursor;

  static {
    cursorOf = (target) => target.#cursor;
  }

  /** @param {symbol} key @param {Cursor} cursor */
  constructor(key, cursor) {
    requireInternal(key, new.target.name);
    this.#cursor = cursor;
  }

  get source() {
    return this.#cursor.source.target;
  }

  get direction() {
    return this.#cursor.direction;
  }

  get key() {
    return this.#cursor.shown.key;
  }

  get primaryKey() {
    return this.#cursor.shown.primaryKey;
  }

  get request() {
    return this.#cursor.request.target;
  }

  /** @param {number} count */
  advance(count) {
    const [cursor, member] = [this.#cursor, 'IDBCursor.advance'];
    requireArguments(arguments.length, 1, member);
    count = toWhole(count, 'unsigned long', member);
    if (count === 0)
      throw typeError(member, 'A count argument with value 0 (zero) was supplied, must be greater than 0.');
    cursor.source.transaction.requireActive(member);
    cursor.requireRecord(member);
    cursor.iterate(cursor.rest(), count);
  }

  /** @param {unknown} [key] */
  continue(key = undefined) {
    const [cursor, member] = [this.#cursor, 'IDBCursor.continue'];
    cursor.source.transaction.requireActive(member);
    cursor.requireRecord(member);
    if (key == null) cursor.iterate(cursor.rest());
    else cursor.goTo(toKey(key, member), cursor.key, member);
  }

  /** @param {unknown} key @param {unknown} primaryKey */
  continuePrimaryKey(key, primaryKey) {
    const [cursor, member] = [this.#cursor, 'IDBCursor.continuePrimaryKey'];
    requireArguments(arguments.length, 2, member);
    cursor.source.transaction.requireActive(member);
    cursor.requireSource(member);
    if (!cursor.source.index) throw domError('InvalidAccessError', member, "The cursor's source is not an index.");
    if (cursor.direction.endsWith('unique')) {
      throw domError('InvalidAccessError', member, "The cursor's direction is not 'next' or 'prev'.");
    }
    cursor.requireRecord(member);
    cursor.goTo(toKey(key, member) + toKey(primaryKey, member), cursor.key + cursor.primaryKey, member);
  }

  /** @param {unknown} value */
  update(value) {
    const [{ source, primaryKey }, member] = [this.#cursor, 'IDBCursor.update'];
    requireArguments(arguments.length, 1, member);
    this.#cursor.requireWritable(member, 'updated');
    const [stored, { keyPath }] = [serializeIn(source.transaction, value, member), source.store];
    const clone = keyPath === null ? undefined : valueOf(stored);
    if (keyPath !== null && extractKey(clone, keyPath) !== primaryKey) {
      const problem =
        'The effective object store of this cursor uses in-line keys and evaluating the key path of the value ' +
        "parameter results in a different value than the cursor's effective key.";
      throw domError('DataError', member, problem);
    }
    return source.transaction.request(this, true, () => storeRecord(source, stored, clone, primaryKey, true));
  }

  delete() {
    this.#cursor.requireWritable('IDBCursor.delete', 'deleted');
    return deleteRange(this.#cursor.source, this, only(this.#cursor.primaryKey));
  }
}

class IDBCursorWithValue extends IDBCursor {
  get value() {
    return cursorOf(this).shown.value;
  }
}

defineInterface(IDBCursor, { shown: ['direction', 'key', 'primaryKey'] });
defineInterface(IDBCursorWithValue, { shown: ['direction', 'key', 'primaryKey', 'value'] });

/** @param {Source} source @param {Range} range @param {string} direction @param {boolean} hasValue */
function openCursor(source, range, direction, hasValue) {
  const cursor = new Cursor(source, range, direction, hasValue);
  cursor.iterate(range);
  return cursor.request.target;
}

module.exports = { IDBCursor, IDBCursorWithValue, openCursor };
