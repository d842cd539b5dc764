'use strict';
// A context is a realm whose global variables are the properties of an object that the program supplies.

const { createRealm, forbidEval, globalOf, interceptGlobal, requireIn, useOwnQueue } = require('#web/realms.native');
const { callWithin } = require('#web/runtime.native');
const { codedError, invalidArgType } = require('../internal/errors.js');
const {
  validateBoolean,
  validateInteger,
  validateObject,
  validateOneOf,
  validateString,
} = require('../internal/validate.js');
const { exposeGc, gcFlag } = require('./gc.js');
const { USE_MAIN_CONTEXT_DEFAULT_LOADER, importFor, registerImporter } = require('./importers.js');

/**
 * @typedef {{ realm: number, hasOwnQueue: boolean }} Context
 * @typedef {{ timeout?: number, displayErrors?: boolean, breakOnSigint?: boolean }} RunOptions
 * @typedef {object} ContextOptions
 * @property {string} [name]
 * @property {string} [origin]
 * @property {{ strings?: boolean, wasm?: boolean }} [codeGeneration]
 * @property {'afterEvaluate'} [microtaskMode]
 * @property {import('./importers.js').ImportOption} [importModuleDynamically] For code that is in no script.
 */

const constants = Object.freeze({
  __proto__: null,
  USE_MAIN_CONTEXT_DEFAULT_LOADER,
  DONT_CONTEXTIFY: Symbol('vm_context_no_contextify'),
});

/** V8 gives each context a console, which only a debugger hears. */
const SILENT_METHODS = `debug error info log warn dir dirxml table trace group groupCollapsed groupEnd clear count
  countReset assert profile profileEnd time timeLog timeEnd timeStamp`;

/** @type {WeakMap<object, Context>} */
const contexts = new WeakMap();

/** @type {Context} */
const MAIN = { realm: 0, hasOwnQueue: false };

/**
 * The object comes first, and behind it is the realm's own global, which has the language's built-ins and the declared
 * variables. A proxy may call a property permanent only if its target agrees, so those are kept in both.
 * @param {object} supplied
 * @param {number} realm
 * @returns {ProxyHandler<object>}
 */
function lookFirstIn(supplied, realm) {
  return {
    has: (own, key) => key in supplied || key in own,
    get(own, key, receiver) {
      if (!(key in supplied)) return Reflect.get(own, key, receiver);
      const value = Reflect.get(supplied, key);
      return value === supplied ? globalOf(realm) : value;
    },
    set(own, key, value) {
      const mirror = Reflect.getOwnPropertyDescriptor(own, key);
      if (mirror?.writable === false || !Reflect.set(supplied, key, value)) return false;
      return !mirror?.writable || Reflect.set(own, key, value);
    },
    defineProperty(own, key, property) {
      if (!Reflect.defineProperty(own, key, property)) return false;
      const { value, writable, enumerable, configurable } = Reflect.getOwnPropertyDescriptor(own, key) ?? {};
      const isDeclaration = typeof value === 'function' && writable && enumerable && !configurable;
      return isDeclaration ? Reflect.set(supplied, key, value) : Reflect.defineProperty(supplied, key, property);
    },
    getOwnPropertyDescriptor(own, key) {
      const property = Reflect.getOwnPropertyDescriptor(supplied, key);
      const mirror = Reflect.getOwnPropertyDescriptor(own, key);
      if (!property) return mirror;
      if (property.configurable && mirror?.configurable !== false) return property;
      Reflect.defineProperty(own, key, { ...property, configurable: false });
      return Reflect.getOwnPropertyDescriptor(own, key);
    },
    deleteProperty: (own, key) => Reflect.deleteProperty(own, key) && Reflect.deleteProperty(supplied, key),
    ownKeys: (own) => [...new Set([...Reflect.ownKeys(supplied), ...Reflect.ownKeys(own)])],
  };
}

/** @param {ContextOptions} options */
function validateContextOptions(options) {
  validateObject(options, 'options');
  const { name = '', origin = '', codeGeneration = {}, microtaskMode } = options;
  validateString(name, 'options.name');
  validateString(origin, 'options.origin');
  validateObject(codeGeneration, 'options.codeGeneration');
  const { strings = true, wasm = true } = codeGeneration;
  validateBoolean(strings, 'options.codeGeneration.strings');
  validateBoolean(wasm, 'options.codeGeneration.wasm');
  validateOneOf(microtaskMode, 'options.microtaskMode', ['afterEvaluate', undefined]);
}

/**
 * @param {object | symbol} [object]
 * @param {ContextOptions} [options]
 * @returns {object}
 */
function createContext(object = {}, options = {}) {
  const supplied = object === constants.DONT_CONTEXTIFY ? null : /** @type {object} */ (object);
  if (object !== constants.DONT_CONTEXTIFY && isContext(/** @type {object} */ (object)))
    return /** @type {object} */ (object);
  validateContextOptions(options);
  /** @type {number} */
  const ownReferrer = registerImporter(options.importModuleDynamically, () => handle);
  const realm = createRealm();
  const console = Object.fromEntries(SILENT_METHODS.split(/\s+/).map((name) => [name, () => {}]));
  Object.defineProperty(globalOf(realm), 'console', { value: console, writable: true, configurable: true });
  requireIn(realm, 'web/intl/globals.js');
  requireIn(realm, 'web/wasm/global.js');
  requireIn(realm, 'node/language.js');
  if (gcFlag.isSet) exposeGc(globalOf(realm));
  if (supplied) interceptGlobal(realm, lookFirstIn(supplied, realm));
  if (options.codeGeneration?.strings === false) forbidEval(realm);
  if (options.codeGeneration?.wasm === false) requireIn(realm, 'web/wasm/modules.js').policy.allowsCompiling = false;

  /** @type {Context} */
  const context = { realm, hasOwnQueue: options.microtaskMode === 'afterEvaluate' };
  if (context.hasOwnQueue) useOwnQueue(realm);
  /** @type {typeof importFor} */
  const importHere = (specifier, name, attributes, referrer) =>
    importFor(specifier, name, attributes, referrer || ownReferrer);
  requireIn(realm, 'web/modules.native').setDynamicImport(importHere);
  const handle = supplied ?? globalOf(realm);
  contexts.set(handle, context);
  return handle;
}

/** @param {object} object */
function isContext(object) {
  if (!Array.isArray(object)) validateObject(object, 'object');
  return contexts.has(object);
}

/**
 * @param {object} object
 * @param {string} name
 * @param {string} [expected]
 */
function contextOf(object, name, expected = 'vm.Context') {
  if (!isContext(object)) throw invalidArgType(name, expected, object);
  return /** @type {Context} */ (contexts.get(object));
}

/**
 * @param {Context} context
 * @returns {typeof import('#web/runtime.native')}
 */
const runtimeOf = ({ realm }) => requireIn(realm, 'web/runtime.native');

/** @param {RunOptions} options */
function timeoutOf(options) {
  validateObject(options, 'options');
  const { timeout, breakOnSigint = false } = options;
  if (timeout !== undefined) validateInteger(timeout, 'options.timeout', 1, 2 ** 32 - 1);
  validateBoolean(breakOnSigint, 'options.breakOnSigint');
  return timeout;
}

/**
 * @template T
 * @param {number | undefined} timeout
 * @param {() => T} run
 * @returns {T}
 */
function limitTime(timeout, run) {
  if (timeout === undefined) return run();
  /** @type {T[]} */
  const results = [];
  if (callWithin(timeout, () => results.push(run()))) return results[0];
  throw codedError(Error, 'ERR_SCRIPT_EXECUTION_TIMEOUT', `Script execution timed out after ${timeout}ms`);
}

module.exports = { MAIN, constants, contextOf, createContext, isContext, limitTime, runtimeOf, timeoutOf };
