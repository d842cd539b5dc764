'use strict';
// https://dom.spec.whatwg.org/#aborting-ongoing-activities

const { Event, EventTarget, defineEventHandlers, fire } = require('./events.js');
const host = require('./host.js');
const webidl = require('./webidl.js');

const { behindProxies, defineInterface, internal, isObject, requireArguments, requireInternal, toSequence, typeError } =
  webidl;

/**
 * @typedef {object} SignalState
 * @property {unknown} reason Undefined until the signal is aborted.
 * @property {Set<() => void>} algorithms
 * @property {Set<AbortSignal> | null} sources Set on a signal made by `any`: those that it follows.
 * @property {Set<AbortSignal>} dependents
 */

/** @type {(signal: AbortSignal) => SignalState} */
let stateOf;
/** @type {(value: object) => boolean} */
let hasState;

class AbortSignal extends EventTarget {
  /** @type {SignalState} */
  #state = { reason: undefined, algorithms: new Set(), sources: null, dependents: new Set() };

  static {
    stateOf = (signal) => behindProxies(signal).#state;
    hasState = (value) => #state in behindProxies(value);
  }

  /** @param {symbol} [key] */
  constructor(key = undefined) {
    requireInternal(key, 'AbortSignal');
    super();
  }

  get aborted() {
    return stateOf(this).reason !== undefined;
  }

  get reason() {
    return stateOf(this).reason;
  }

  throwIfAborted() {
    if (stateOf(this).reason !== undefined) throw stateOf(this).reason;
  }

  /** @param {unknown} [reason] */
  static abort(reason = abortError()) {
    const signal = new AbortSignal(internal);
    signal.#state.reason = reason;
    return signal;
  }

  /** @param {number} milliseconds */
  static timeout(milliseconds) {
    const member = 'AbortSignal.timeout';
    requireArguments(arguments.length, 1, member);
    const delay = Math.trunc(milliseconds);
    if (!(delay >= 0 && delay <= Number.MAX_SAFE_INTEGER)) {
      throw typeError(member, "Value is outside the 'unsigned long long' value range.", 'ERR_OUT_OF_RANGE');
    }
    const signal = new AbortSignal(internal);
    host.setBackgroundTimer(() => signalAbort(signal, timeoutError()), delay);
    return signal;
  }

  /** @param {Iterable<AbortSignal>} signals */
  static any(signals) {
    const member = 'AbortSignal.any';
    const sources = toSequence(signals, member).map((signal) => toAbortSignal(signal, member));
    return follow(new AbortSignal(internal), sources);
  }
}

defineInterface(AbortSignal, { shown: ['aborted'] });
defineEventHandlers(AbortSignal.prototype, ['abort']);

/** @type {(controller: AbortController, signal: AbortSignal) => void} For a subclass with its own kind of signal. */
let replaceSignal;

class AbortController {
  #signal = new AbortSignal(internal);

  static {
    replaceSignal = (controller, signal) => (controller.#signal = signal);
  }

  get signal() {
    return this.#signal;
  }

  /** @param {unknown} [reason] */
  abort(reason = abortError()) {
    signalAbort(this.#signal, reason);
  }
}

defineInterface(AbortController, { shown: ['signal'] });

function abortError() {
  const { DOMException } = require('./dom-exception.js');
  const message = host.pickMessage('signal is aborted without reason', 'This operation was aborted');
  return new DOMException(message, 'AbortError');
}

function timeoutError() {
  const { DOMException } = require('./dom-exception.js');
  const message = host.pickMessage('signal timed out', 'The operation was aborted due to timeout');
  return new DOMException(message, 'TimeoutError');
}

/**
 * Every dependent signal reads as aborted before the first listener runs.
 * @param {AbortSignal} signal
 * @param {unknown} reason
 */
function signalAbort(signal, reason) {
  if (stateOf(signal).reason !== undefined) return;
  const affected = [signal, ...stateOf(signal).dependents].filter((each) => stateOf(each).reason === undefined);
  for (const each of affected) stateOf(each).reason = reason;
  for (const each of affected) {
    const { algorithms, sources } = stateOf(each);
    for (const source of sources ?? []) stateOf(source).dependents.delete(each);
    for (const algorithm of algorithms) algorithm();
    algorithms.clear();
    fire(each, new Event('abort'));
  }
}

/**
 * Makes a new signal abort with the first of `signals` that does.
 * @template {AbortSignal} T
 * @param {T} dependent
 * @param {AbortSignal[]} signals
 */
function follow(dependent, signals) {
  const state = stateOf(dependent);
  const aborted = signals.find((signal) => stateOf(signal).reason !== undefined);
  if (aborted) {
    state.reason = stateOf(aborted).reason;
    return dependent;
  }
  state.sources = new Set(signals.flatMap((signal) => [...(stateOf(signal).sources ?? [signal])]));
  for (const source of state.sources) stateOf(source).dependents.add(dependent);
  return dependent;
}

/**
 * Runs `algorithm` when the signal aborts, ahead of its listeners.
 * @param {AbortSignal} signal
 * @param {() => void} algorithm
 * @returns {() => void} withdraws it
 */
function onAbort(signal, algorithm) {
  const { algorithms } = stateOf(signal);
  algorithms.add(algorithm);
  return () => void algorithms.delete(algorithm);
}

/**
 * @param {unknown} value
 * @param {string} member
 */
function toAbortSignal(value, member) {
  if (!isObject(value) || !hasState(value)) throw typeError(member, "Failed to convert value to 'AbortSignal'.");
  return /** @type {AbortSignal} */ (value);
}

module.exports = { AbortController, AbortSignal, follow, onAbort, replaceSignal, toAbortSignal };
