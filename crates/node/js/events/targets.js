'use strict';

// The functions of `node:events` that take an emitter or an EventTarget alike.

const { queueMicrotask } = require('#web/runtime.native');
const { invalidArgType } = require('../internal/errors.js');
const { validateAbortSignal, validateFunction } = require('../internal/validate.js');

/** @import { EventName, Listener, Signal, Target } from './types.js' */

const webEvents = () => require('#web/events.js');

/** @type {WeakMap<object, number>} */
const targetLimits = new WeakMap();

/** @param {unknown} target @param {string} argumentName */
function checkEventTarget(target, argumentName) {
  if (!webEvents().isEventTarget(target)) throw invalidArgType(argumentName, ['EventEmitter', 'EventTarget'], target);
}

/**
 * @param {Target} target @param {EventName} name @param {Listener} listener @param {boolean} [once]
 * @returns {() => void} Removes the listener.
 */
function subscribe(target, name, listener, once = false) {
  if (typeof target?.on === 'function') {
    target[once ? 'once' : 'on']?.(name, listener);
    return () => target.removeListener?.(name, listener);
  }
  if (typeof target?.addEventListener !== 'function') throw invalidArgType('emitter', 'EventEmitter', target);
  const type = /** @type {string} */ (name);
  target.addEventListener(type, listener, { once, [webEvents().unstoppable]: once });
  return () => target.removeEventListener?.(type, listener);
}

/** @param {Signal} signal @param {Listener} listener @returns {Disposable} */
function addAbortListener(signal, listener) {
  if (signal === undefined) throw invalidArgType('signal', 'AbortSignal', signal);
  validateAbortSignal(signal, 'signal');
  validateFunction(listener, 'listener');
  const disposable = Object.create(null);
  if (signal.aborted) queueMicrotask(() => listener());
  disposable[Symbol.dispose] = signal.aborted ? () => {} : subscribe(signal, 'abort', listener, true);
  return disposable;
}

/** @param {Target} target @param {EventName} name @returns {unknown[]} */
function getEventListeners(target, name) {
  if (typeof target.listeners === 'function') return target.listeners(name);
  checkEventTarget(target, 'emitter');
  return webEvents().listenersOf(target, String(name));
}

/** @param {Target} target @param {EventName} name */
function listenerCount(target, name) {
  if (typeof target.listenerCount === 'function') return target.listenerCount(name);
  return getEventListeners(target, name).length;
}

/** @param {Target} target @param {number} defaultLimit @returns {number} */
function getMaxListeners(target, defaultLimit) {
  if (typeof target?.getMaxListeners === 'function') return target.getMaxListeners();
  checkEventTarget(target, 'emitter');
  const isSignal = target instanceof require('#web/abort.js').AbortSignal;
  return targetLimits.get(target) ?? (isSignal ? 0 : defaultLimit);
}

/** @param {Target} target @param {number} limit */
function setMaxListeners(target, limit) {
  if (typeof target?.setMaxListeners === 'function') {
    target.setMaxListeners(limit);
  } else {
    checkEventTarget(target, 'eventTargets');
    targetLimits.set(target, limit);
  }
}

module.exports = { subscribe, addAbortListener, getEventListeners, listenerCount, getMaxListeners, setMaxListeners };
