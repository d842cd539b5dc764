'use strict';
// Objects whose indices and names are looked up afresh each time:
// https://webidl.spec.whatwg.org/#es-legacy-platform-objects

const { defineInterface, inspectCustom, requireInternal } = require('#web/webidl.js');

/**
 * @typedef {object} Getters
 * @property {() => number} length
 * @property {(index: number) => unknown} item Called only for indices below the length.
 * @property {(name: string) => unknown} [named] Null if nothing has the name.
 */

/**
 * @param {string | symbol} key
 * @returns {number} -1 if it is not an index
 */
function toIndex(key) {
  if (typeof key !== 'string') return -1;
  const index = Number(key) >>> 0;
  return `${index}` === key ? index : -1;
}

/**
 * @template {object} T
 * @param {Getters} source
 * @param {boolean} [namesComeFirst] Whether a name hides a member of the interface, as on a form.
 * @returns {ProxyHandler<T>}
 */
function indexedTraps(source, namesComeFirst = false) {
  /**
   * @param {T} target
   * @param {string | symbol} key
   */
  const find = (target, key) => {
    const index = toIndex(key);
    if (index >= 0) return index < source.length() ? source.item(index) : null;
    if (typeof key !== 'string' || (namesComeFirst ? Object.hasOwn(target, key) : key in target)) return null;
    return source.named?.(key) ?? null;
  };
  return {
    get: (target, key, receiver) => find(target, key) ?? Reflect.get(target, key, receiver),
    has: (target, key) => key in target || find(target, key) !== null,
    set: (target, key, value, receiver) => toIndex(key) < 0 && Reflect.set(target, key, value, receiver),
    ownKeys: (target) => [
      ...Array.from({ length: source.length() }, (_, index) => `${index}`),
      ...Reflect.ownKeys(target),
    ],
    getOwnPropertyDescriptor(target, key) {
      const value = find(target, key);
      if (value === null) return Reflect.getOwnPropertyDescriptor(target, key);
      return { value, enumerable: toIndex(key) >= 0, configurable: true };
    },
  };
}

/**
 * Gives a list the array methods that Web IDL gives it.
 * @param {Function} Class
 * @param {boolean} withForEach
 */
function makeIterable(Class, withForEach) {
  const { entries, forEach, keys, values } = Array.prototype;
  Object.defineProperty(Class.prototype, Symbol.iterator, { value: values, writable: true, configurable: true });
  if (withForEach) Object.assign(Class.prototype, { entries, keys, values, forEach });
}

/**
 * How the console shows a list, which has no properties of its own to show.
 * @this {Iterable<unknown>}
 * @param {number} depth
 * @param {object} options
 * @param {(value: unknown, options: object) => string} inspect
 */
function describeList(depth, options, inspect) {
  const items = [...this];
  return `${this.constructor.name}(${items.length}) ${inspect(items, { ...options, depth })}`;
}

/** @param {Function} Class */
function showAsList(Class) {
  Object.defineProperty(Class.prototype, inspectCustom, { value: describeList, configurable: true });
}

/**
 * The class of a live list that has only `length` and `item`.
 * @param {string} name
 */
function defineList(name) {
  /** @type {WeakMap<object, Getters>} */
  const sources = new WeakMap();
  const List = class {
    /** @param {symbol} key @param {() => unknown[]} items @param {() => number} [length] If counting is cheaper. */
    constructor(key, items, length = () => items().length) {
      requireInternal(key, name);
      const source = { length, item: (/** @type {number} */ index) => items()[index] };
      const list = new Proxy(this, indexedTraps(source));
      sources.set(list, source);
      return list;
    }

    get length() {
      return sources.get(this)?.length() ?? 0;
    }

    /** @param {number} index */
    item(index) {
      return sources.get(this)?.item(index >>> 0) ?? null;
    }
  };
  defineInterface(Object.defineProperty(List, 'name', { value: name }));
  makeIterable(List, false);
  return List;
}

module.exports = { defineList, indexedTraps, makeIterable, showAsList, toIndex };
