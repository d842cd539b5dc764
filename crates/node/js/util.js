'use strict';
// `node:util`. Most programs want one or two of its members, so the larger ones load on first use.

const formatting = require('#web/inspect/format.js');
const { defineLazy } = require('#web/globals.js');
const { promiseResolve, withResolvers } = require('#web/intrinsics.js');
const { unsupported } = require('#web/runtime.native');
const { kindOf, markPromiseHandled } = require('#web/values.native');
const { validateObject, validateString } = require('./internal/validate.js');

const errors = () => require('./internal/errors.js');

/**
 * @param {Function} ctor
 * @param {Function} superCtor
 */
function inherits(ctor, superCtor) {
  if (ctor === undefined || ctor === null) throw errors().invalidArgType('ctor', 'Function', ctor);
  if (superCtor === undefined || superCtor === null) throw errors().invalidArgType('superCtor', 'Function', superCtor);
  if (superCtor.prototype === undefined) throw errors().invalidArgType('superCtor.prototype', 'Object', undefined);
  Object.defineProperty(ctor, 'super_', { value: superCtor, writable: true, configurable: true });
  Object.setPrototypeOf(ctor.prototype, superCtor.prototype);
}

/**
 * @param {import('#web/inspect/index.js').InspectOptions} options
 * @param {...unknown} args
 */
function formatWithOptions(options, ...args) {
  validateObject(options, 'inspectOptions');
  return formatting.formatWithOptions(options, ...args);
}

/**
 * @param {unknown} left
 * @param {unknown} right
 */
function isDeepStrictEqual(left, right, skipPrototype = false) {
  return require('./internal/deep-equal.js').isDeepEqual(left, right, 'strict', skipPrototype);
}

/** @param {string} text */
function stripVTControlCharacters(text) {
  validateString(text, 'str');
  return require('#web/inspect/text.js').stripEscapeSequences(text);
}

/** @param {object} promise */
function markPromiseAsHandled(promise) {
  if (kindOf(promise) !== 'Promise') throw errors().invalidArgType('promise', 'Promise', promise);
  markPromiseHandled(promise);
}

/**
 * @param {InstanceType<typeof import('#web/abort.js').AbortSignal>} signal
 * @param {object} resource
 */
async function aborted(signal, resource) {
  const { AbortSignal } = require('#web/abort.js');
  if (!(signal instanceof AbortSignal))
    throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'signal is not of type AbortSignal.');
  if (formatting.isPrimitive(resource)) throw errors().invalidArgType('resource', 'Object', resource);
  if (signal.aborted) return promiseResolve();
  const { promise, resolve } = withResolvers();
  signal.addEventListener('abort', resolve, { once: true });
  return promise;
}

/**
 * @param {Record<string, unknown>} target
 * @param {unknown} source
 */
function _extend(target, source) {
  return typeof source === 'object' ? Object.assign(target, source) : target;
}

/** @param {number} number */
function getSystemErrorName(number) {
  require('./internal/validate.js').validateInteger(number, 'err', undefined, -1);
  const known = Object.entries(require('./os/constants.js').errno).find(([, each]) => each === -number);
  return known?.[0] ?? `Unknown system error ${number}`;
}

const util = {
  _extend,
  aborted,
  format: formatting.format,
  formatWithOptions,
  getSystemErrorName,
  inherits,
  isArray: Array.isArray,
  isDeepStrictEqual,
  markPromiseAsHandled,
  stripVTControlCharacters,
  toUSVString: (/** @type {unknown} */ text) => `${text}`.toWellFormed(),
};

/** @type {Record<string, () => unknown>} */
const LAZY_MEMBERS = {
  callbackify: () => require('./util/callbacks.js').callbackify,
  debug: () => require('./util/diagnostics.js').debuglog,
  debuglog: () => require('./util/diagnostics.js').debuglog,
  deprecate: () => require('./util/diagnostics.js').deprecate,
  getCallSites: () => require('./util/diagnostics.js').getCallSites,
  inspect: () => require('#web/inspect.js').inspect,
  parseArgs: () => require('./util/parse-args.js').parseArgs,
  parseEnv: () => require('./util/parse-env.js').parseEnv,
  promisify: () => require('./util/callbacks.js').promisify,
  styleText: () => require('./util/style-text.js').styleText,
  TextDecoder: () => require('#web/encoding.js').TextDecoder,
  TextEncoder: () => require('#web/encoding.js').TextEncoder,
  types: () => require('./util/types.js'),
};

for (const [name, load] of Object.entries(LAZY_MEMBERS)) defineLazy(util, name, load, true);

const UNSUPPORTED = `convertProcessSignalToExitCode debounce diff getSystemErrorMap getSystemErrorMessage
  MIMEParams MIMEType setTraceSigInt throttle transferableAbortController
  transferableAbortSignal`;

for (const name of UNSUPPORTED.split(/\s+/)) {
  // Not an arrow function, so that `new` meets the same error.
  const refuse = function () {
    unsupported(`util.${name}`, 'use a package that does the same, or a stand-in');
  };
  Object.assign(util, { [name]: refuse });
}

module.exports = util;
