'use strict';
// Globals that cost nothing until they are used, and the ones that every host has.

const { getOwnPropertyDescriptor } = Reflect;

/**
 * Defines a property that is computed at its first use, and is an ordinary one from then on.
 * @param {object} target
 * @param {PropertyKey} name
 * @param {() => unknown} load
 * @param {boolean} [enumerable]
 */
function defineLazy(target, name, load, enumerable = false) {
  /** @type {[unknown] | undefined} */
  let loaded;
  /** @param {object} owner @param {unknown} value */
  const settle = (owner, value) =>
    void Reflect.defineProperty(owner, name, { value, writable: true, enumerable, configurable: true });
  /** @param {any} owner */
  const hasAccessor = (owner) => getOwnPropertyDescriptor(Object(owner), name)?.get === get;
  // A program may copy the accessor to another object, as Jest does with `process`. The two are then independent.
  function get() {
    loaded ??= [load()];
    if (hasAccessor(target)) settle(target, loaded[0]);
    return loaded[0];
  }
  /** @this {object} @param {unknown} value */
  function set(value) {
    settle(hasAccessor(this) ? this : target, value);
  }
  Object.defineProperty(target, name, { get, set, enumerable, configurable: true });
}

/**
 * Makes globals of what files export. As in Web IDL, classes are not enumerable and the rest is.
 * @param {(id: string) => any} load The `require` that the ids are relative to.
 * @param {Record<string, string>} table For each file, names separated by spaces.
 */
function defineGlobals(load, table) {
  for (const [id, names] of Object.entries(table)) {
    for (const name of names.split(' ')) defineLazy(globalThis, name, () => load(id)[name], name[0] > 'Z');
  }
}

function defineCommonGlobals() {
  defineGlobals(require, {
    './abort.js': 'AbortController AbortSignal',
    './blob.js': 'Blob File',
    './crypto.js': 'crypto Crypto',
    './dom-exception.js': 'DOMException',
    './encoding.js': 'TextEncoder TextDecoder atob btoa',
    './event-types.js': 'ErrorEvent MessageEvent',
    './events.js': 'Event CustomEvent EventTarget',
    './fetch/headers.js': 'Headers',
    './fetch/request.js': 'Request',
    './fetch/response.js': 'Response',
    './form-data.js': 'FormData',
    './performance.js': 'performance Performance PerformanceEntry PerformanceMark PerformanceMeasure',
    './streams/byob.js': 'ReadableByteStreamController ReadableStreamBYOBReader ReadableStreamBYOBRequest',
    './streams/queuing.js': 'ByteLengthQueuingStrategy CountQueuingStrategy',
    './streams/readable.js': 'ReadableStream ReadableStreamDefaultController ReadableStreamDefaultReader',
    './streams/text.js': 'TextDecoderStream TextEncoderStream',
    './streams/transform.js': 'TransformStream TransformStreamDefaultController',
    './streams/writable.js': 'WritableStream WritableStreamDefaultController WritableStreamDefaultWriter',
    './structured-clone.js': 'structuredClone',
    './temporal/namespace.js': 'Temporal',
    './url.js': 'URL URLSearchParams',
    './url-pattern.js': 'URLPattern',
    './wasm/namespace.js': 'WebAssembly',
  });
}

module.exports = { defineCommonGlobals, defineGlobals, defineLazy };
