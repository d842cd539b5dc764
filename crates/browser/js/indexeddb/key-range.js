'use strict';
// https://w3c.github.io/IndexedDB/#keyrange

const { defineInterface, internal, isObject, requireArguments, requireInternal } = require('#web/webidl.js');
const { domError } = require('../base/idl.js');
const { AFTER, decodeKey, toKey } = require('./keys.js');

/** @import { Range } from './backend.native' */

/** @type {Range} */
const EVERYTHING = ['', AFTER];

/** @type {(value: unknown) => Range | undefined} */
let rangeOf;

class IDBKeyRange {
  #lower;
  #upper;
  #lowerOpen;
  #upperOpen;
  /** @type {Range} */
  #range;

  static {
    rangeOf = (value) => (isObject(value) && #range in value ? value.#range : undefined);
  }

  /**
   * @param {symbol} [key]
   * @param {string} [lower]
   * @param {string} [upper]
   */
  constructor(key = undefined, lower = undefined, upper = undefined, lowerOpen = false, upperOpen = false) {
    requireInternal(key, 'IDBKeyRange');
    this.#lower = lower;
    this.#upper = upper;
    this.#lowerOpen = lowerOpen;
    this.#upperOpen = upperOpen;
    this.#range = [lower ? lower + (lowerOpen ? AFTER : '') : '', upper ? upper + (upperOpen ? '' : AFTER) : AFTER];
  }

  get lower() {
    return this.#lower && decodeKey(this.#lower);
  }

  get upper() {
    return this.#upper && decodeKey(this.#upper);
  }

  get lowerOpen() {
    return this.#lowerOpen;
  }

  get upperOpen() {
    return this.#upperOpen;
  }

  /** @param {unknown} value */
  includes(value) {
    const [from, to] = this.#range;
    requireArguments(arguments.length, 1, 'IDBKeyRange.includes');
    const key = toKey(value, 'IDBKeyRange.includes');
    return from <= key && key < to;
  }

  /** @param {unknown} value */
  static only(value) {
    requireArguments(arguments.length, 1, 'IDBKeyRange.only');
    const key = toKey(value, 'IDBKeyRange.only');
    return new IDBKeyRange(internal, key, key);
  }

  /** @param {unknown} lower */
  static lowerBound(lower, open = false) {
    requireArguments(arguments.length, 1, 'IDBKeyRange.lowerBound');
    return new IDBKeyRange(internal, toKey(lower, 'IDBKeyRange.lowerBound'), undefined, !!open, true);
  }

  /** @param {unknown} upper */
  static upperBound(upper, open = false) {
    requireArguments(arguments.length, 1, 'IDBKeyRange.upperBound');
    return new IDBKeyRange(internal, undefined, toKey(upper, 'IDBKeyRange.upperBound'), true, !!open);
  }

  /** @param {unknown} lower @param {unknown} upper */
  static bound(lower, upper, lowerOpen = false, upperOpen = false) {
    const member = 'IDBKeyRange.bound';
    requireArguments(arguments.length, 2, member);
    const [from, to] = [toKey(lower, member), toKey(upper, member)];
    if (from > to) throw domError('DataError', member, 'The lower key is greater than the upper key.');
    if (from === to && (lowerOpen || upperOpen)) {
      throw domError('DataError', member, 'The lower key and upper key are equal and one of the bounds is open.');
    }
    return new IDBKeyRange(internal, from, to, !!lowerOpen, !!upperOpen);
  }
}

defineInterface(IDBKeyRange, { shown: ['lower', 'upper', 'lowerOpen', 'upperOpen'] });

/** @param {string} key @returns {Range} */
const only = (key) => [key, key + AFTER];

/**
 * https://w3c.github.io/IndexedDB/#convert-a-value-to-a-key-range
 * @param {unknown} query
 * @param {string} member
 * @returns {Range}
 */
function toRange(query, member, isRequired = false) {
  if (query != null) return rangeOf(query) ?? only(toKey(query, member));
  if (isRequired) throw domError('DataError', member, 'No key or key range specified.');
  return EVERYTHING;
}

module.exports = { EVERYTHING, IDBKeyRange, only, rangeOf, toRange };
