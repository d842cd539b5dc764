'use strict';
// Between functions that take a callback and functions that return a promise.

const { apply } = require('#web/intrinsics.js');
const { kindOf } = require('#web/values.native');
const { nextTick } = require('../ticks.native');
const { validateFunction } = require('../internal/validate.js');

const custom = Symbol.for('nodejs.util.promisify.custom');

/** @param {Function} promisified */
const markAsPromisified = (promisified) =>
  Object.defineProperty(promisified, custom, { value: promisified, configurable: true });

/**
 * @param {Function} original
 * @returns {Function}
 */
function promisify(original) {
  validateFunction(original, 'original');
  const provided = Reflect.get(original, custom);
  if (provided) {
    validateFunction(provided, 'util.promisify.custom');
    return markAsPromisified(provided);
  }

  /**
   * @this {unknown}
   * @param {...unknown} args
   */
  function promisified(...args) {
    return new Promise((resolve, reject) => {
      /** @type {(error: unknown, value: unknown) => void} */
      const callback = (error, value) => (error ? reject(error) : resolve(value));
      if (kindOf(apply(original, this, [...args, callback])) !== 'Promise') return;
      const warning = 'Calling promisify on a function that returns a Promise is likely a mistake.';
      require('../internal/warnings.js').emitWarning(warning, 'DeprecationWarning', 'DEP0174');
    });
  }

  Object.setPrototypeOf(promisified, Object.getPrototypeOf(original));
  return Object.defineProperties(markAsPromisified(promisified), Object.getOwnPropertyDescriptors(original));
}
promisify.custom = custom;

/**
 * A falsy first argument would tell the callback that all went well.
 * @param {unknown} reason
 */
function asCallbackError(reason) {
  if (reason) return reason;
  const { codedError } = require('../internal/errors.js');
  return Object.assign(codedError(Error, 'ERR_FALSY_VALUE_REJECTION', 'Promise was rejected with falsy value'), {
    reason,
  });
}

/** @param {Function} original */
function callbackify(original) {
  validateFunction(original, 'original');

  /**
   * @this {unknown}
   * @param {...any} args
   */
  function callbackified(...args) {
    const callback = args.pop();
    validateFunction(callback, 'last argument');
    /** @param {unknown[]} results */
    const answer = (...results) => nextTick(() => apply(callback, this, results));
    /** @type {(value: unknown) => void} */
    const onValue = (value) => answer(null, value);
    /** @type {(reason: unknown) => void} */
    const onError = (reason) => answer(asCallbackError(reason));
    apply(original, this, args).then(onValue, onError);
  }

  const descriptors = Object.getOwnPropertyDescriptors(original);
  if (typeof descriptors.length?.value === 'number') descriptors.length.value++;
  if (typeof descriptors.name?.value === 'string') descriptors.name.value += 'Callbackified';
  return Object.defineProperties(callbackified, descriptors);
}

module.exports = { callbackify, promisify };
