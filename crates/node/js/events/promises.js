'use strict';

// Events as a promise (`once`) and as an async iterator (`on`).

const { promiseReject, promiseResolve, withResolvers } = require('#web/intrinsics.js');
const { AbortError, invalidArgType } = require('../internal/errors.js');
const { Queue } = require('../internal/queue.js');
const { validateAbortSignal, validateInteger, validateObject } = require('../internal/validate.js');
const { addAbortListener, subscribe } = require('./targets.js');

/** @import { EventName, IteratorOptions, Signal, Target } from './types.js' */

const AsyncIteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype);

/** @param {Signal} signal */
const abortErrorOf = (signal) => new AbortError(undefined, { cause: signal.reason });

/** @param {{ signal?: Signal }} options */
function liveSignalOf(options) {
  validateObject(options, 'options');
  const { signal } = options;
  if (signal !== undefined) validateAbortSignal(signal, 'options.signal');
  if (signal?.aborted) throw abortErrorOf(signal);
  return signal;
}

/**
 * As in Node, an async function that returns a promise. Programs can observe the two microtasks that this adds.
 * @param {Target} target @param {EventName} name @param {{ signal?: Signal }} [options]
 * @returns {Promise<unknown[]>}
 */
async function once(target, name, options = {}) {
  const signal = liveSignalOf(options);
  return new Promise((resolve, reject) => {
    /** @type {(() => void)[]} */
    const subscriptions = [];
    /** @template T @param {(outcome: T) => void} settle @param {T} outcome */
    function conclude(settle, outcome) {
      for (const cancel of subscriptions) cancel();
      settle(outcome);
    }
    subscriptions.push(subscribe(target, name, (...args) => conclude(resolve, args), true));
    if (name !== 'error' && typeof target.once === 'function') {
      subscriptions.push(subscribe(target, 'error', (error) => conclude(reject, error), true));
    }
    if (signal) subscriptions.push(subscribe(signal, 'abort', () => conclude(reject, abortErrorOf(signal)), true));
  });
}

/**
 * @param {Target} target @param {EventName} name @param {IteratorOptions} [options]
 * @returns {AsyncIterableIterator<unknown[]>}
 */
function on(target, name, options = {}) {
  const signal = liveSignalOf(options);
  const high = options.highWaterMark ?? options.highWatermark ?? Number.MAX_SAFE_INTEGER;
  const low = options.lowWaterMark ?? options.lowWatermark ?? 1;
  validateInteger(high, 'options.highWaterMark', 1);
  validateInteger(low, 'options.lowWaterMark', 1);

  /** @type {Queue<unknown[]>} */
  const backlog = new Queue();
  /** @type {Queue<PromiseWithResolvers<IteratorResult<unknown[]>>>} */
  const readers = new Queue();
  /** @type {(() => void)[]} */
  const subscriptions = [];
  /** @type {unknown} */
  let unreadError;
  let isPaused = false;
  let isClosed = false;

  /** @param {any[]} args */
  function receive(...args) {
    const value = Reflect.get(options, Symbol.for('nodejs.kFirstEventParam')) ? args[0] : args;
    if (readers.length > 0) return readers.shift().resolve({ done: false, value });
    if (!isPaused && backlog.length >= high) {
      isPaused = true;
      target.pause?.();
    }
    backlog.push(value);
  }

  /** @param {unknown} error */
  function fail(error) {
    if (readers.length > 0) readers.shift().reject(error);
    else unreadError = error;
    close();
  }

  function close() {
    while (subscriptions.length > 0) subscriptions.pop()?.();
    isClosed = true;
    isPaused = false;
    while (readers.length > 0) readers.shift().resolve({ done: true, value: undefined });
    return promiseResolve({ done: true, value: undefined });
  }

  function next() {
    if (backlog.length > 0) {
      const value = backlog.shift();
      if (isPaused && backlog.length < low) {
        target.resume?.();
        isPaused = false;
      }
      return promiseResolve({ done: false, value });
    }
    if (unreadError) {
      const error = unreadError;
      unreadError = undefined;
      return promiseReject(error);
    }
    if (isClosed) return close();
    const reader = withResolvers();
    readers.push(reader);
    return reader.promise;
  }

  subscriptions.push(subscribe(target, name, receive));
  if (name !== 'error' && typeof target.on === 'function') subscriptions.push(subscribe(target, 'error', fail));
  for (const closingName of options.close ?? []) subscriptions.push(subscribe(target, closingName, close));
  if (signal) subscriptions.push(addAbortListener(signal, () => fail(abortErrorOf(signal)))[Symbol.dispose]);

  return Object.assign(Object.create(AsyncIteratorPrototype), {
    next,
    return: close,
    /** @param {unknown} error */
    throw(error) {
      if (!(error instanceof Error)) throw invalidArgType('EventEmitter.AsyncIterator', 'Error', error);
      fail(error);
    },
  });
}

module.exports = { once, on };
