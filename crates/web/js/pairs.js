'use strict';
// What Headers, URLSearchParams and FormData share: they are made from, and iterate over, name-value pairs.

const { apply } = require('./intrinsics.js');
const { isObject, toSequence, typeError } = require('./webidl.js');

/** @typedef {[name: string, value: string]} Pair */
/** @typedef {Iterable<Iterable<string>> | Record<string, string>} PairsInit */

/**
 * @param {PairsInit} init
 * @param {string} member
 * @returns {Pair[]}
 */
function toPairs(init, member) {
  if (!isObject(init)) throw typeError(member, 'The provided value is neither a sequence nor a record.');
  if (!(Symbol.iterator in init)) return Object.entries(init).map(([name, value]) => [name, `${value}`]);
  return toSequence(init, member).map((item) => {
    const pair = toSequence(item, member);
    if (pair.length !== 2) throw typeError(member, 'Each pair must have a name and a value.', 'ERR_INVALID_TUPLE');
    return [`${pair[0]}`, `${pair[1]}`];
  });
}

/**
 * Sets the first pair of this name, or a new last one, and drops its namesakes.
 * @template Value
 * @param {[string, Value][]} pairs
 * @param {string} name
 * @param {Value} value
 * @returns {[string, Value][]}
 */
function withPair(pairs, name, value) {
  const first = pairs.findIndex((pair) => pair[0] === name);
  return pairs.filter((pair) => pair[0] !== name).toSpliced(first < 0 ? pairs.length : first, 0, [name, value]);
}

/** @param {Pair[]} pairs */
function sortedByName(pairs) {
  return pairs.toSorted(([a], [b]) => (a < b ? -1 : a > b ? 1 : 0));
}

/**
 * https://webidl.spec.whatwg.org/#js-iterable. The pairs are read afresh at each step, so edits show.
 * @template {object} T
 * @param {new () => T} Class
 * @param {(instance: T) => [string, unknown][]} pairsOf
 */
function definePairIteration(Class, pairsOf) {
  /**
   * @template Item
   * @param {T} instance
   * @param {(pair: [string, unknown]) => Item} pick
   */
  function* iterate(instance, pick) {
    for (let index = 0, pair; (pair = pairsOf(instance)[index]); index++) yield pick(pair);
  }
  Object.defineProperty(iterate.prototype, Symbol.toStringTag, { value: `${Class.name} Iterator` });

  /** @satisfies {ThisType<T>} */
  const methods = {
    entries() {
      return iterate(this, (pair) => pair.slice());
    },
    keys() {
      return iterate(this, (pair) => pair[0]);
    },
    values() {
      return iterate(this, (pair) => pair[1]);
    },
    /**
     * @param {(value: unknown, name: string, owner: T) => void} callback
     * @param {unknown} [thisArg]
     */
    forEach(callback, thisArg = undefined) {
      if (typeof callback !== 'function') {
        throw typeError(`${Class.name}.forEach`, "parameter 1 is not of type 'Function'.");
      }
      for (const [name, value] of iterate(this, (pair) => pair)) apply(callback, thisArg, [value, name, this]);
    },
  };
  Object.assign(Class.prototype, methods);
  Object.defineProperty(Class.prototype, Symbol.iterator, {
    value: methods.entries,
    writable: true,
    configurable: true,
  });
}

module.exports = { definePairIteration, sortedByName, toPairs, withPair };
