'use strict';
// The promises between a stream and the program. Chromium and Node take different numbers of microtasks.

const host = require('../host.js');
const { apply, promiseReject, promiseResolve, withResolvers } = require('../intrinsics.js');
const { markPromiseHandled } = require('../values.native');
const { typeError } = require('../webidl.js');

function ignore() {}

/** A promise that a stream keeps, such as `closed`. Its rejection never counts as unhandled. */
class StatusPromise {
  isPending = true;
  /** @type {PromiseWithResolvers<void>} */
  #resolvers = withResolvers();

  /** @param {{ state: string, error: unknown }} side If it has closed or errored, the result is already settled. */
  static following({ state, error }) {
    const signal = new StatusPromise();
    if (state === 'closed') signal.resolve();
    if (state === 'errored') signal.reject(error);
    return signal;
  }

  get promise() {
    return this.#resolvers.promise;
  }

  resolve() {
    this.isPending = false;
    this.#resolvers.resolve();
  }

  /** @param {unknown} reason A promise that has already settled is replaced by a rejected one. */
  reject(reason) {
    if (!this.isPending) this.#resolvers = withResolvers();
    this.isPending = false;
    markPromiseHandled(this.promise);
    this.#resolvers.reject(reason);
  }
}

/**
 * Runs steps whose exception must become a rejection. A promise that they return is passed on as it is.
 * @template T
 * @param {() => T | Promise<T>} steps
 * @returns {Promise<T>}
 */
function attempt(steps) {
  try {
    return /** @type {Promise<T>} */ (promiseResolve(steps()));
  } catch (error) {
    return promiseReject(error);
  }
}

/**
 * For what is called only once (`start`, `cancel`, `close`, `abort`, `flush`), Node wraps a promise in another.
 * @param {unknown} result
 * @returns {Promise<unknown>}
 */
function adopt(result) {
  return host.wrapsStreamResults ? new Promise((resolve) => resolve(result)) : promiseResolve(result);
}

/**
 * A method of an underlying source, sink or transformer, as a function.
 * @param {Record<string, unknown>} owner
 * @param {string} name
 * @param {string} member
 * @returns {((...args: unknown[]) => unknown) | undefined}
 */
function methodOf(owner, name, member) {
  const method = owner[name];
  if (method === undefined) return undefined;
  if (typeof method !== 'function') throw typeError(member, `The '${name}' member must be a function.`);
  return (...args) => apply(method, owner, args);
}

module.exports = { StatusPromise, adopt, attempt, ignore, methodOf };
