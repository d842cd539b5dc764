'use strict';
// https://webassembly.github.io/spec/js-api/#webassembly-namespace

const host = require('../host.js');
const { withResolvers } = require('../intrinsics.js');
const { defineInterface, isObject, withCode } = require('../webidl.js');
const errors = require('./errors.js');
const { Global, Memory, Table, lacks } = require('./items.js');
const modules = require('./modules.js');
const native = require('./store.native');
const { registry } = require('./values.js');

/** @typedef {(steps: () => unknown) => void} Settle Rejects a promise if the steps throw, and resolves it if they give something. */

const { then } = Promise.prototype;

/** @param {(settle: Settle) => unknown} begin The first steps. */
function promised(begin) {
  const { promise, resolve, reject } = withResolvers();
  /** @type {Settle} */
  function settle(steps) {
    try {
      const result = steps();
      if (result !== undefined) resolve(result);
    } catch (error) {
      reject(error);
    }
  }
  settle(() => begin(settle));
  return promise;
}

/** @param {unknown} source @param {string} api @param {Settle} settle @param {(module: object) => unknown} finish */
function compileLater(source, api, settle, finish) {
  const bytes = modules.bytesOf(source, api);
  if (bytes.length === 0) modules.compile(bytes, api);
  native.afterCompilation(bytes.length, () => settle(() => finish(modules.compile(bytes, api))));
}

/** https://webassembly.github.io/spec/web-api/#streaming-modules @param {unknown} source @param {string} api @param {(module: object) => unknown} finish */
function compileResponse(source, api, finish) {
  /** @param {any} response */
  function read(response) {
    /** @param {string} inChromium @param {string} inNode */
    const problem = (inChromium, inNode, code = 'ERR_WEBASSEMBLY_RESPONSE') =>
      withCode(
        new TypeError(host.pickMessage(`Failed to execute 'compile' on 'WebAssembly': ${inChromium}`, inNode)),
        code,
      );
    if (!isObject(response) || Reflect.get(response, Symbol.toStringTag) !== 'Response') {
      const inNode = 'The "source" argument must be an instance of Response or an Promise resolving to Response.';
      throw problem(
        'An argument must be provided, which must be a Response or Promise<Response> object',
        inNode,
        'ERR_INVALID_ARG_TYPE',
      );
    }
    const { headers, ok, status } = /** @type {any} */ (response);
    const type = headers.get('content-type');
    if (type?.toLowerCase() !== 'application/wasm') {
      throw problem(
        "Incorrect response MIME type. Expected 'application/wasm'.",
        `WebAssembly response has unsupported MIME type '${type}'`,
      );
    }
    if (!ok) throw problem('HTTP status code is not ok', `WebAssembly response has status code ${status}`);
    return /** @type {any} */ (response).arrayBuffer();
  }
  return promised((settle) => {
    /** @param {unknown} error */
    const fail = (error) =>
      settle(() => {
        throw error;
      });
    then.call(
      then.call(Promise.resolve(source), read),
      (bytes) => settle(() => compileLater(bytes, api, settle, finish)),
      fail,
    );
  });
}

/** @param {unknown} imports @param {string} api */
const withInstance = (imports, api) => (/** @type {object} */ module) => ({
  module,
  instance: modules.instantiate(module, imports, api),
});

const WebAssembly = {
  /** @param {unknown} source */
  compile: (source) => promised((settle) => compileLater(source, 'WebAssembly.compile()', settle, (module) => module)),

  /** @param {unknown} source */
  validate(source) {
    const result = native.compile(modules.bytesOf(source, 'WebAssembly.validate()'));
    try {
      if (typeof result !== 'number' && result[0]) lacks(`This WebAssembly module (${result[1]})`);
    } catch {
      // The run has noted the lack. Programs validate small modules to learn which features they can use.
    }
    return typeof result === 'number';
  },

  /** @param {unknown} source @param {unknown} [imports] */
  instantiate: (source, imports = undefined) =>
    promised((settle) => {
      const api = 'WebAssembly.instantiate()';
      if (registry.addressOf(source, 'module') !== undefined) return modules.instantiate(source, imports, api);
      modules.requireImportObject(imports, api);
      return compileLater(source, api, settle, withInstance(imports, api));
    }),

  /** @param {unknown} source */
  compileStreaming: (source) => compileResponse(source, 'WebAssembly.compileStreaming()', (module) => module),

  /** @param {unknown} source @param {unknown} [imports] */
  instantiateStreaming(source, imports = undefined) {
    const api = 'WebAssembly.instantiateStreaming()';
    return compileResponse(source, api, withInstance(imports, api));
  },
};

function Tag() {
  lacks('WebAssembly.Tag');
}

function Exception() {
  lacks('WebAssembly.Exception');
}

const classes = { Module: modules.Module, Instance: modules.Instance, Table, Memory, Global, Tag, Exception };
for (const [name, Class] of Object.entries(classes)) {
  defineInterface(Class);
  Object.defineProperty(Class.prototype, Symbol.toStringTag, { value: `WebAssembly.${name}` });
}
for (const [name, value] of Object.entries({ ...classes, ...errors })) {
  Object.defineProperty(WebAssembly, name, { value, writable: true, configurable: true });
}
Object.defineProperty(WebAssembly, Symbol.toStringTag, { value: 'WebAssembly', configurable: true });

module.exports = { WebAssembly };
