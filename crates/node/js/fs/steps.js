'use strict';
// A file operation is written once, as a generator. It checks its arguments, yields a step for each work request that
// Node makes for it, and returns the result. This file runs the steps synchronously, for a callback or for a promise.

const { apply, promiseThen, promiseResolve } = require('#web/intrinsics.js');
const { isAnyQueued, nextTick } = require('../ticks.native');
const { validateFunction } = require('../internal/validate.js');

/** @import { Done, Operation, Steps, Signal, Step } from './types.js' */

/** The most bytes that Node reads or writes in one work request, when it splits a file. */
const CHUNK = 512 * 1024;

/** @template T @param {Steps<T>} steps @returns {T} */
function runSync(steps) {
  let state = steps.next();
  while (!state.done) {
    let value;
    try {
      value = state.value();
    } catch (error) {
      state = steps.throw(error);
      continue;
    }
    state = steps.next(value);
  }
  return state.value;
}

/**
 * Runs `step`, and then the remaining steps.
 * @param {Steps<unknown>} steps @param {Step} step @param {Done} done
 */
function proceed(steps, step, done) {
  step((failure, value) => {
    let state;
    try {
      state = failure ? steps.throw(failure) : steps.next(value);
    } catch (error) {
      done(error);
      return;
    }
    if (state.done) done(null, state.value);
    else proceed(steps, state.value, done);
  });
}

/** @param {Steps<unknown>} steps @param {Done} done */
function runWithCallback(steps, done) {
  let state;
  try {
    state = steps.next();
  } catch (error) {
    // A bad argument is thrown, but a signal that is already aborted goes to the callback, and at once.
    if (error?.code !== 'ABORT_ERR') throw error;
    done(error);
    return;
  }
  if (state.done) nextTick(done, null, state.value);
  else proceed(steps, state.value, done);
}

/** @template T @param {number} count @param {(value: T) => void} settle @param {T} value */
function afterMicrotasks(count, settle, value) {
  if (count === 0) settle(value);
  else promiseThen(promiseResolve(), () => afterMicrotasks(count - 1, settle, value));
}

/**
 * @template T @param {Steps<T>} steps
 * @param {number} microtasks How many Node takes to settle. Only jobs that a throw left queued can observe them.
 * @returns {Promise<T>}
 */
function runWithPromise(steps, microtasks = 0) {
  return new Promise((resolve, reject) => {
    const state = steps.next();
    if (state.done) resolve(state.value);
    else {
      proceed(steps, state.value, (error, value) => {
        if (error) afterMicrotasks(microtasks, reject, error);
        else if (isAnyQueued()) afterMicrotasks(microtasks, resolve, value);
        else resolve(value);
      });
    }
  });
}

/**
 * Takes the callback off the end of `args`. If it is missing, an error in the arguments before it is reported first.
 * @param {Operation} operation
 * @param {unknown[]} args
 * @param {number} required How many arguments must come before it.
 * @returns {(...results: unknown[]) => void}
 */
function takeCallback(operation, args, required) {
  let index = args.length - 1;
  while (index > required && args[index] === undefined) index--;
  const callback = args[index];
  if (typeof callback !== 'function') {
    if (args.length > 0) apply(operation, 'callback', args).next();
    validateFunction(index < required ? undefined : callback, 'cb');
  }
  args.length = index;
  return /** @type {() => void} */ (callback);
}

/** @param {Operation} operation @param {unknown[]} args @param {number} required */
function callWithCallback(operation, args, required) {
  const callback = takeCallback(operation, args, required);
  runWithCallback(apply(operation, 'callback', args), (error, value) => {
    if (error || value === undefined) callback(error);
    else callback(null, value);
  });
}

/**
 * Waits for the next tick, unless the operation is synchronous.
 * @type {Step}
 */
const tick = (done) => done && nextTick(done, null);

/**
 * Waits for a value that may be a promise.
 * @param {unknown} value @returns {Step}
 */
const settled = (value) => (done) =>
  done ? promiseThen(promiseResolve(value), (result) => done(null, result), done) : value;

/**
 * Runs one or more operations concurrently. It ends with the last of them, or with the first to fail.
 * @param {Steps<unknown>[]} operations @returns {Step}
 */
const together = (operations) => (done) => {
  let left = operations.length;
  for (const steps of operations) {
    if (!done) runSync(steps);
    else {
      runWithCallback(steps, (error) => {
        if (left === 0) return;
        left = error ? 0 : left - 1;
        if (left === 0) done(error);
      });
    }
  }
};

/** @param {Signal} signal */
const abortError = (signal) => new (require('../internal/errors.js').AbortError)(undefined, { cause: signal.reason });

/** @param {Signal | undefined} signal */
function throwIfAborted(signal) {
  if (signal?.aborted) throw abortError(signal);
}

/**
 * Stops waiting for `step` the moment that the signal aborts.
 * @param {Signal} signal @param {Step} step @returns {Step}
 */
const untilAborted = (signal, step) => (done) => {
  if (!done) return step();
  const unsubscribe = require('../events/targets.js').subscribe(signal, 'abort', () => done(abortError(signal)), true);
  return step((error, value) => {
    unsubscribe();
    if (!signal.aborted) done(error, value);
  });
};

module.exports = {
  CHUNK,
  callWithCallback,
  runSync,
  runWithCallback,
  runWithPromise,
  settled,
  takeCallback,
  throwIfAborted,
  tick,
  together,
  untilAborted,
};
