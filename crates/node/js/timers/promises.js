'use strict';
// node:timers/promises.

const { promiseReject, promiseResolve, promiseThen, withResolvers } = require('#web/intrinsics.js');
const immediates = require('./immediate.js');
const { Timeout } = require('./timeout.js');

/** @typedef {{ aborted: boolean, reason: unknown, addEventListener: Function, removeEventListener: Function }} Signal */
/** @typedef {{ signal?: Signal, ref?: boolean }} Options */

/** @param {Signal} signal */
const abortError = (signal) => new (require('../internal/errors.js').AbortError)(undefined, { cause: signal.reason });

/**
 * Throws for bad arguments, and for a signal that is aborted already.
 * @param {unknown} delay
 * @param {Options | undefined} options
 * @returns {Options}
 */
function check(delay, options) {
  const validate = () => require('../internal/validate.js');
  if (delay !== undefined && typeof delay !== 'number') validate().validateNumber(delay, 'delay');
  if (options === undefined) return {};
  validate().validateObject(options, 'options');
  const { signal, ref } = options;
  if (signal !== undefined) validate().validateAbortSignal(signal, 'options.signal');
  if (ref !== undefined) validate().validateBoolean(ref, 'options.ref');
  if (signal?.aborted) throw abortError(signal);
  return { signal, ref };
}

/** @param {Signal} signal @param {() => void} listener @returns {() => void} Takes the listener off again. */
function whenAborted(signal, listener) {
  signal.addEventListener('abort', listener, { [require('#web/events.js').unstoppable]: true });
  return () => signal.removeEventListener('abort', listener);
}

/**
 * @param {unknown} delay
 * @param {Options | undefined} options
 * @param {(resolve: (value: unknown) => void) => Timeout | immediates.Immediate} start
 */
function settleWith(delay, options, start) {
  let checked;
  try {
    checked = check(delay, options);
  } catch (error) {
    return promiseReject(error);
  }
  const { signal, ref } = checked;
  const { promise, resolve, reject } = withResolvers();
  const timer = start(resolve);
  if (ref === false) timer.unref();
  if (!signal) return promise;
  const stopListening = whenAborted(signal, () => {
    if (timer._destroyed) return;
    timer[Symbol.dispose]();
    reject(abortError(signal));
  });
  return afterCleanUp(promise, stopListening);
}

/**
 * Settles as `promise` does, five microtasks later, as in Node when a signal is given.
 * @param {Promise<unknown>} promise
 * @param {() => void} cleanUp
 */
function afterCleanUp(promise, cleanUp) {
  const outer = withResolvers();
  const follow = () => promiseThen(promiseResolve(cleanUp()), () => promiseThen(promise, outer.resolve, outer.reject));
  const skip = () => {};
  promiseThen(promiseThen(promiseThen(promise, skip, skip), skip), follow);
  return outer.promise;
}

/** @param {number} [delay] @param {unknown} [value] @param {Options} [options] */
function setTimeout(delay, value, options) {
  return settleWith(delay, options, (resolve) => new Timeout(resolve, delay, [value], false));
}

/** @param {unknown} [value] @param {Options} [options] */
function setImmediate(value, options) {
  return settleWith(undefined, options, (resolve) => immediates.setImmediate(resolve, value));
}

/**
 * Intervals that elapse while the consumer is busy are counted, and yielded later.
 * @param {number} [delay]
 * @param {unknown} [value]
 * @param {Options} [options]
 */
async function* setInterval(delay, value, options) {
  const { signal, ref } = check(delay, options);
  let elapsed = 0;
  /** @type {PromiseWithResolvers<void> | undefined} */
  let waiter;
  /** @param {Promise<never>} [failure] */
  const wake = (failure) => {
    waiter?.resolve(failure);
    waiter = undefined;
  };
  const onInterval = () => {
    elapsed++;
    wake();
  };
  const interval = new Timeout(onInterval, delay, [], true);
  if (ref === false) interval.unref();
  const stopListening =
    signal &&
    whenAborted(signal, () => {
      interval.close();
      if (waiter) wake(promiseReject(abortError(signal)));
    });
  try {
    while (!signal?.aborted) {
      if (elapsed === 0) await (waiter = withResolvers()).promise;
      while (elapsed > 0) {
        yield value;
        elapsed--;
      }
    }
    throw abortError(signal);
  } finally {
    interval.close();
    stopListening?.();
  }
}

const scheduler = {
  /** @param {number} [delay] @param {Options} [options] */
  wait: (delay, options) => setTimeout(delay, undefined, options),
  yield: () => setImmediate(),
};

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
