'use strict';

// What an emitter does when something is wrong: an unhandled error, a likely leak, a listener that rejects.

const { apply } = require('#web/intrinsics.js');
const { nextTick } = require('../ticks.native');

/** @import { EventEmitter, EventName } from './types.js' */

const rejectionHandler = Symbol.for('nodejs.rejection');

/** What `emit('error', value)` throws when no one listens. @param {unknown} value */
function unhandledError(value) {
  if (value instanceof Error) return value;
  const { codedError } = require('../internal/errors.js');
  let shown;
  try {
    shown = require('#web/inspect.js').inspect(value);
  } catch {
    shown = value;
  }
  return Object.assign(codedError(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${shown})`), { context: value });
}

/** @param {EventEmitter} emitter @param {EventName} type @param {number} count @param {number} limit */
function warnOfLeak(emitter, type, count, limit) {
  const { inspect } = require('#web/inspect.js');
  const { emitWarning } = require('../internal/warnings.js');
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added to ` +
      `${inspect(emitter, { depth: -1 })}. MaxListeners is ${limit}. Use emitter.setMaxListeners() to increase limit`,
  );
  emitWarning(Object.assign(warning, { name: 'MaxListenersExceededWarning', emitter, type, count }));
}

/**
 * Emits a listener's rejection as an error. It waits for a tick, so that a throw there is an uncaught exception.
 * @param {EventEmitter} emitter
 * @param {symbol} captureFlag The emitter's property that turns capturing on.
 * @param {{ then?: unknown }} result
 * @param {EventName} name
 * @param {unknown[]} args
 */
function captureRejection(emitter, captureFlag, result, name, args) {
  /** @param {unknown} reason */
  function deliver(reason) {
    if (typeof emitter[rejectionHandler] === 'function') {
      emitter[rejectionHandler](reason, name, ...args);
      return;
    }
    // An 'error' listener that rejects too would otherwise be called for ever.
    const wasCapturing = emitter[captureFlag];
    emitter[captureFlag] = false;
    try {
      emitter.emit('error', reason);
    } finally {
      emitter[captureFlag] = wasCapturing;
    }
  }
  try {
    const { then } = result;
    if (typeof then !== 'function') return;
    apply(then, result, [undefined, (/** @type {unknown} */ reason) => nextTick(deliver, reason)]);
  } catch (error) {
    emitter.emit('error', error);
  }
}

/** @param {unknown} error */
function throwOnTick(error) {
  nextTick(() => {
    throw error;
  });
}

/**
 * Calls an EventTarget's listener. Its throw, or its rejection, becomes an uncaught exception on a tick.
 * @param {Function} listener @param {unknown} thisArg @param {readonly unknown[]} args
 */
function callGuarded(listener, thisArg, args) {
  try {
    const result = apply(listener, thisArg, args);
    const then = result?.then;
    if (typeof then === 'function') apply(then, result, [undefined, throwOnTick]);
  } catch (error) {
    throwOnTick(error);
  }
}

module.exports = { callGuarded, throwOnTick, unhandledError, warnOfLeak, captureRejection };
