'use strict';
// Which object stands for which address. All realms of an agent use the first realm's tables, as they share its store.

/** @import { Kind } from './store.native' */

/** @type {Record<Kind, any[]>} By address. */
const objects = { function: [], table: [], memory: [], global: [] };
/** @type {WeakMap<object, { kind: Kind | 'module' | 'instance', address: any }>} */
const slots = new WeakMap();
/** @type {unknown[]} The values that have been given to WebAssembly as references. */
const references = [];
/** @type {Map<unknown, number>} */
const numbers = new Map();

/** @template {object} T @param {T} object @param {Kind} kind @param {number} address */
function remember(object, kind, address) {
  slots.set(object, { kind, address });
  return (objects[kind][address] = object);
}

/** @param {any} object @param {Kind | 'module' | 'instance'} kind */
function addressOf(object, kind) {
  const found = slots.get(object);
  return found?.kind === kind ? found.address : undefined;
}

/** @param {unknown} value */
function numberOf(value) {
  // A Map would not tell -0 from 0.
  if (Object.is(value, -0)) return references.push(value) - 1;
  if (!numbers.has(value)) numbers.set(value, references.push(value) - 1);
  return numbers.get(value);
}

module.exports = { addressOf, numberOf, objects, references, remember, slots };
