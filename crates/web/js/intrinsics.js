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

/** What programs lack in earlier versions of Node, and built-in files use all the same. */
const recent = {
  DisposableStack,
  Float16Array,
  escapeRegExp: RegExp.escape,
  /** @type {Record<'fromBase64' | 'fromHex', (text: string) => Uint8Array<ArrayBuffer>>} */
  // @ts-expect-error TypeScript's library lacks them.
  decoders: { fromBase64: Uint8Array.fromBase64, fromHex: Uint8Array.fromHex },
  /** @type {Record<'toBase64' | 'toHex', (this: Uint8Array, options?: object) => string>} */
  // @ts-expect-error TypeScript's library lacks them.
  encoders: { toBase64: Uint8Array.prototype.toBase64, toHex: Uint8Array.prototype.toHex },
};

module.exports = { apply, construct, promiseThen, promiseResolve, promiseReject, recent, withResolvers };
