'use strict';
// Carries a worker's uncaught exception to its parent. Unlike a plain clone, it keeps an error's own properties.

const { structuredClone } = require('#web/structured-clone.js');

/** @type {Record<string, ErrorConstructor>} */
const CLASSES = { EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError, Error };

/** @typedef {{ value: unknown } | { base: string, properties: [string, Packed, boolean][] }} Packed */

/** @param {any} error @param {unknown[]} seen @returns {Packed} */
function packError(error, seen = []) {
  if (!(error instanceof Error) || seen.includes(error)) {
    try {
      return { value: structuredClone(error) };
    } catch {
      return { value: require('#web/inspect.js').inspect(error) };
    }
  }
  /** @type {[string, Packed, boolean][]} */
  const properties = [];
  for (const key of new Set(['name', 'message', 'stack', ...Object.getOwnPropertyNames(error)])) {
    try {
      properties.push([
        key,
        packError(Reflect.get(error, key), [...seen, error]),
        Object.prototype.propertyIsEnumerable.call(error, key),
      ]);
    } catch {
      // A getter that throws leaves its property out.
    }
  }
  return { base: Object.keys(CLASSES).find((name) => error instanceof CLASSES[name]) ?? 'Error', properties };
}

/** @param {Packed} packed @returns {unknown} */
function unpackError(packed) {
  if (!('base' in packed)) return packed.value;
  const error = new CLASSES[packed.base]();
  Object.defineProperty(error, 'stack', { value: undefined, writable: true, configurable: true });
  for (const [key, value, enumerable] of packed.properties) {
    Object.defineProperty(error, key, { value: unpackError(value), enumerable, writable: true, configurable: true });
  }
  return error;
}

module.exports = { packError, unpackError };
