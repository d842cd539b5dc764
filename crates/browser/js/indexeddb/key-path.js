'use strict';
// https://w3c.github.io/IndexedDB/#key-path-construct
// The values here are clones, so reading them runs none of the program's code.

const { kindOf } = require('#web/values.native');
const { interfaceOf, isObject } = require('#web/webidl.js');
const { encodeKey } = require('./keys.js');

/** @typedef {string | string[]} KeyPath */

const IDENTIFIER = /^[\p{ID_Start}$_][\p{ID_Continue}$\u200c\u200d]*$/u;
/** @type {Record<string, string[] | undefined>} What a path can name although it is not an own property. */
const ATTRIBUTES = { Blob: ['size', 'type'], File: ['size', 'type', 'name', 'lastModified'] };
/** A path leads to nothing. */
const ABSENT = Symbol('absent');

/** @param {any} value @returns {KeyPath} */
const toKeyPath = (value) =>
  isObject(value) && Symbol.iterator in value
    ? Array.from(/** @type {never} */ (value), (each) => `${each}`)
    : `${value}`;

/** @param {KeyPath} path @returns {boolean} */
const isValidKeyPath = (path) =>
  typeof path === 'string'
    ? path === '' || path.split('.').every((name) => IDENTIFIER.test(name))
    : path.length > 0 && path.every(isValidKeyPath);

/** What a `keyPath` attribute shows. @template {KeyPath | null} T @param {T} path */
const copyOfKeyPath = (path) => (Array.isArray(path) ? [...path] : path);

/** @param {any} value @param {KeyPath} path @returns {unknown} */
function evaluate(value, path) {
  if (typeof path !== 'string') {
    const values = path.map((each) => evaluate(value, each));
    return values.includes(ABSENT) ? ABSENT : values;
  }
  for (const name of path ? path.split('.') : []) {
    const has = isObject(value)
      ? Object.hasOwn(value, name) || ATTRIBUTES[interfaceOf(value) ?? '']?.includes(name)
      : typeof value === 'string' && name === 'length';
    if (!has) return ABSENT;
    value = value[name];
  }
  return value;
}

/**
 * @param {unknown} value
 * @param {KeyPath} path
 * @returns {string | undefined | null} null if the path leads to nothing, and undefined if to an invalid key
 */
function extractKey(value, path) {
  const found = evaluate(value, path);
  return found === ABSENT ? null : encodeKey(found);
}

/**
 * The keys under which an index lists a value.
 * @param {unknown} value
 * @param {import('./schema.js').Index} index
 * @returns {import('./backend.native').IndexKeys}
 */
function indexKeysOf(value, { id, unique, keyPath, multiEntry }) {
  const found = evaluate(value, keyPath);
  const candidates = multiEntry && kindOf(found) === 'Array' ? /** @type {unknown[]} */ (found) : [found];
  return [id, unique, [...new Set(candidates.map((each) => encodeKey(each)).filter((key) => key !== undefined))]];
}

/** @param {any} value @param {string} path */
function canInject(value, path) {
  for (const name of path.split('.').slice(0, -1)) {
    if (!isObject(value)) return false;
    if (!Object.hasOwn(value, name)) return true;
    value = Reflect.get(value, name);
  }
  return isObject(value);
}

/** @param {any} value @param {string} path @param {number} key */
function inject(value, path, key) {
  for (const [index, name] of path.split('.').entries()) {
    const isLast = index === path.split('.').length - 1;
    if (isLast || !Object.hasOwn(value, name)) {
      Reflect.defineProperty(value, name, {
        value: isLast ? key : {},
        writable: true,
        enumerable: true,
        configurable: true,
      });
    }
    value = value[name];
  }
}

module.exports = { canInject, copyOfKeyPath, extractKey, indexKeysOf, inject, isValidKeyPath, toKeyPath };
