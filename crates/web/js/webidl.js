'use strict';
// What Web IDL does for every interface: the shape of its prototype, and the checks on arguments.

const host = require('./host.js');
const { kindOf, proxyDetails } = require('./values.native');

const inspectCustom = Symbol.for('nodejs.util.inspect.custom');

/** @type {Map<object, string>} By prototype. */
const interfaceNames = new Map();

/**
 * Gives a class the look of a platform interface: enumerable members, a string tag and constants.
 * @param {Function} Class
 * @param {{ constants?: Record<string, number>, shown?: string[] }} [options]
 *   `shown` names the attributes that the console prints.
 */
function defineInterface(Class, { constants, shown } = {}) {
  const { prototype } = Class;
  interfaceNames.set(prototype, Class.name);
  for (const key of Object.getOwnPropertyNames(prototype)) {
    if (key !== 'constructor') Object.defineProperty(prototype, key, { enumerable: true });
  }
  for (const key of Object.getOwnPropertyNames(Class)) {
    if (key === 'length' || key === 'name' || key === 'prototype') continue;
    Object.defineProperty(Class, key, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: Class.name, configurable: true });
  for (const key in constants) {
    const constant = { value: constants[key], enumerable: true };
    Object.defineProperty(Class, key, constant);
    Object.defineProperty(prototype, key, constant);
  }
  if (shown) {
    showAs(Class, (object) => Object.fromEntries(shown.map((key) => [key, object[key]])));
  }
}

/**
 * @param {object} object
 * @returns {string | undefined} the platform interface that it is an instance of, if any
 */
function interfaceOf(object) {
  const prototype = Object.getPrototypeOf(object);
  return prototype ? (interfaceNames.get(prototype) ?? interfaceOf(prototype)) : undefined;
}

/**
 * Makes the console print an instance as its class's name and a summary.
 * @template {object} T
 * @param {{ prototype: T }} Class
 * @param {(instance: T) => object} summarize
 */
function showAs(Class, summarize) {
  Object.defineProperty(Class.prototype, inspectCustom, {
    /**
     * @this {T}
     * @param {number} depth
     * @param {object} options
     * @param {(value: unknown, options: object) => string} inspect
     */
    value(depth, options, inspect) {
      const { name } = this.constructor;
      if (depth < 0) return `[${name}]`;
      return `${name} ${inspect(summarize(this), { ...options, depth })}`;
    },
    writable: true,
    configurable: true,
  });
}

/**
 * A TypeError worded as Chromium words it, or with the `code` that Node gives it.
 * @param {string} member `'Class'` for a constructor, or else `'Class.method'`
 * @param {string} problem
 * @param {string} [code]
 */
function typeError(member, problem, code = 'ERR_INVALID_ARG_TYPE') {
  return withCode(new TypeError(failure(member, problem)), code);
}

/** @param {string} member @param {string} problem @param {string} name */
const domException = (member, problem, name) =>
  new (require('./dom-exception.js').DOMException)(failure(member, problem), name);

/** @param {Error} error @param {string} code */
const withCode = (error, code) => (host.errorsHaveCodes ? Object.assign(error, { code }) : error);

/**
 * Chromium begins a message by naming the call that failed. Node does not.
 * @param {string} member `'Class'` for a constructor, or else `'Class.method'`
 * @param {string} problem
 */
function failure(member, problem) {
  const [owner, method] = member.split('.');
  return host.pickMessage(
    `Failed to ${method ? `execute '${method}' on` : 'construct'} '${owner}': ${problem}`,
    problem,
  );
}

/**
 * @param {number} given
 * @param {number} needed
 * @param {string} member
 */
function requireArguments(given, needed, member) {
  if (given >= needed) return;
  const problem = `${needed} argument${needed > 1 ? 's' : ''} required, but only ${given} present.`;
  throw typeError(member, problem, 'ERR_MISSING_ARGS');
}

/**
 * The hidden state of objects that can be cloned, such as keys. The file's `deserialize` makes an object of a copy.
 * @type {WeakMap<object, { file: string, state: any }>}
 */
const serializable = new WeakMap();

/** Built-in code passes this to a constructor that programs may not call. */
const internal = Symbol('internal');

/**
 * @param {unknown} key
 * @param {string} name
 */
function requireInternal(key, name) {
  if (key !== internal) throw typeError(name, 'Illegal constructor', 'ERR_ILLEGAL_CONSTRUCTOR');
}

/**
 * @param {unknown} value
 * @returns {value is object}
 */
function isObject(value) {
  return typeof value === 'function' || (typeof value === 'object' && value !== null);
}

const noMembers = Object.freeze(Object.create(null));

/**
 * @template {object} T
 * @param {T | null | undefined} value
 * @param {string} member
 * @returns {Partial<T>}
 */
function toDictionary(value, member) {
  if (value === undefined || value === null) return noMembers;
  if (!isObject(value)) throw typeError(member, 'The provided value is not an object.');
  return value;
}

/**
 * @template T
 * @template [Item=T]
 * @param {Iterable<T>} value
 * @param {string} member
 * @param {(item: T) => Item} [convert] Each item is converted before the next is asked for.
 * @returns {Item[]}
 */
function toSequence(value, member, convert = undefined) {
  if (!isObject(value) || typeof value[Symbol.iterator] !== 'function') {
    throw typeError(member, 'The provided value cannot be converted to a sequence.');
  }
  return Array.from(value, /** @type {(item: T) => Item} */ (convert));
}

/** @param {unknown} value */
function toUSVString(value) {
  return `${value}`.toWellFormed();
}

/** The object whose private fields a method uses. @template T @param {T} receiver @returns {T} */
const behindProxies = (receiver) =>
  host.acceptsProxies && kindOf(receiver) === 'Proxy'
    ? behindProxies(/** @type {T} */ (proxyDetails(/** @type {object} */ (receiver))[0]))
    : receiver;

module.exports = {
  behindProxies,
  defineInterface,
  domException,
  failure,
  inspectCustom,
  interfaceOf,
  internal,
  isObject,
  requireArguments,
  requireInternal,
  serializable,
  showAs,
  toDictionary,
  toSequence,
  toUSVString,
  typeError,
  withCode,
};
