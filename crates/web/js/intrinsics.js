'use strict';
// The originals of methods that programs really do patch, captured before any program runs.

const { apply, construct } = Reflect;
const { then } = Promise.prototype;
const { resolve, reject, withResolvers: makeResolvers } = Promise;

/**
 * @template T
 * @template [Value=T]
 * @template [Recovered=never]
 * @param {Promise<T>} promise
 * @param {((value: T) => Value | PromiseLike<Value>) | null} [onValue]
 * @param {((error: any) => Recovered | PromiseLike<Recovered>) | null} [onError]
 * @returns {Promise<Value | Recovered>}
 */
function promiseThen(promise, onValue, onError) {
  return apply(then, promise, [onValue, onError]);
}

/** @type {typeof Promise.resolve} */
const promiseResolve = resolve.bind(Promise);
/** @type {typeof Promise.reject} */
const promiseReject = reject.bind(Promise);
/** @type {typeof Promise.withResolvers} */
const withResolvers = makeResolvers.bind(Promise);

module.exports = { apply, construct, promiseThen, promiseResolve, promiseReject, withResolvers };
