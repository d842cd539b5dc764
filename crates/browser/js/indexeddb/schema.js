'use strict';
// A connection's own account of the stores and indexes. Only its upgrade transaction changes that.

const { defineInterface, internal, requireArguments, requireInternal } = require('#web/webidl.js');
const { indexedTraps, makeIterable, showAsList } = require('../base/indexed.js');

/**
 * @import { KeyPath } from './key-path.js'
 * @typedef {{ id: number, name: string, keyPath: KeyPath, unique: boolean, multiEntry: boolean }} Index
 * @typedef {{ id: number, name: string, keyPath: KeyPath | null, autoIncrement: boolean, indexes: Index[] }} Store
 * @typedef {{ stores: Store[], lastId: number }} Schema A store or an index that is not in its list has been deleted.
 */

/** @param {string | undefined} json @returns {Schema} */
const parseSchema = (json) => (json ? JSON.parse(json) : { stores: [], lastId: 0 });

/**
 * @param {Schema} schema
 * @returns {() => void} undoes all later changes. What they created keeps its last name.
 */
function saveSchema(schema) {
  const parts = [schema, ...schema.stores, ...schema.stores.flatMap((store) => store.indexes)];
  const copies = parts.map((part) => ({ ...part }));
  return () => {
    for (const store of schema.stores) store.indexes = [];
    parts.forEach((part, index) => Object.assign(part, copies[index]));
  };
}

/** @template {{ name: string }} T @param {T[]} list @param {string} name */
const named = (list, name) => list.find((each) => each.name === name);

/** @type {WeakMap<object, string[]>} */
const lists = new WeakMap();

/** @param {object} list */
const stringsOf = (list) => lists.get(list) ?? require('../base/idl.js').illegalInvocation();

// https://html.spec.whatwg.org/#the-domstringlist-interface
class DOMStringList {
  /** @param {symbol} [key] @param {string[]} [strings] */
  constructor(key = undefined, strings = []) {
    requireInternal(key, 'DOMStringList');
    const list = new Proxy(this, indexedTraps({ length: () => strings.length, item: (index) => strings[index] }));
    lists.set(list, strings);
    return list;
  }

  get length() {
    return stringsOf(this).length;
  }

  /** @param {string} string */
  contains(string) {
    requireArguments(arguments.length, 1, 'DOMStringList.contains');
    return stringsOf(this).includes(`${string}`);
  }

  /** @param {number} index */
  item(index) {
    requireArguments(arguments.length, 1, 'DOMStringList.item');
    return stringsOf(this)[index >>> 0] ?? null;
  }
}

defineInterface(DOMStringList);
makeIterable(DOMStringList, false);
showAsList(DOMStringList);

/** @param {{ name: string }[]} list */
const namesOf = (list) => new DOMStringList(internal, list.map((each) => each.name).sort());

module.exports = { DOMStringList, named, namesOf, parseSchema, saveSchema };
