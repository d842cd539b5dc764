'use strict';
// References and functions on their way between JavaScript and WebAssembly. The natives convert numbers.

const { requireIn } = require('../realms.native');
const native = require('./store.native');

/** @type {typeof import('./objects.js')} */
const registry = requireIn(0, 'web/wasm/objects.js');
const { apply, defineProperty } = Reflect;
const { bind } = Function.prototype;

/** @param {string} type */
const isReference = (type) => type === 'anyfunc' || type === 'externref';

/** @param {unknown} value @param {string} type */
function toWasm(value, type, problem = 'type incompatibility when transforming from/to JS') {
  if (!isReference(type)) return value;
  if (value === null) return undefined;
  const number = type === 'externref' ? registry.numberOf(value) : registry.addressOf(value, 'function');
  if (number === undefined) throw new TypeError(problem);
  return number;
}

/** @param {any} value @param {string} type @returns {unknown} */
function fromWasm(value, type) {
  if (!isReference(type)) return value;
  if (value === undefined) return null;
  return type === 'externref' ? registry.references[value] : functionAt(value);
}

/** @param {number} address @returns {Function} */
function functionAt(address) {
  const known = registry.objects.function[address];
  if (known) return known;
  const [index, parameters, results] = native.describeFunction(address);
  /** @param {unknown[]} args */
  const callWithReferences = (...args) => {
    const result = native.call(address, ...parameters.map((type, place) => toWasm(args[place], type)));
    return results.length > 1
      ? results.map((type, place) => fromWasm(result[place], type))
      : fromWasm(result, results[0]);
  };
  const exported = [...parameters, ...results].some(isReference)
    ? callWithReferences
    : apply(bind, native.call, [undefined, address]);
  defineProperty(exported, 'name', { value: `${index}` });
  defineProperty(exported, 'length', { value: parameters.length });
  return registry.remember(exported, 'function', address);
}

/** Gives a function of JavaScript an address. @param {Function} callee @param {native.Signature} signature @param {number} index */
function importFunction(callee, signature, index) {
  const [parameters, results] = signature;
  /** @param {unknown[]} args */
  function callWithReferences(...args) {
    const result = callee(...args.map((value, place) => fromWasm(value, parameters[place])));
    if (results.length < 2) return toWasm(result, results[0]);
    const values = [...result];
    if (values.length !== results.length) throw new TypeError('multi-return length mismatch');
    return values.map((value, place) => toWasm(value, results[place]));
  }
  const isDirect = results.length < 2 && ![...parameters, ...results].some(isReference);
  return native.newFunction(signature, index, isDirect ? callee : callWithReferences);
}

module.exports = { fromWasm, functionAt, importFunction, registry, toWasm };
