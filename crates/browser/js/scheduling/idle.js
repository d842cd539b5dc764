'use strict';
// https://w3c.github.io/requestidlecallback/

const { invoke, now } = require('#web/runtime.native');
const { defineInterface, internal, requireInternal } = require('#web/webidl.js');
const { requireCallback } = require('../base/idl.js');
const { cancelTimer, delayTask, idleDeadline, requestIdle } = require('../tasks.native');

class IdleDeadline {
  #deadline;

  /** @param {unknown} key @param {number | undefined} deadline None if the callback has timed out. */
  constructor(key, deadline) {
    requireInternal(key, 'IdleDeadline');
    this.#deadline = deadline;
  }

  get didTimeout() {
    return this.#deadline === undefined;
  }

  timeRemaining() {
    return this.#deadline === undefined ? 0 : Math.max(this.#deadline - now(), 0);
  }
}
defineInterface(IdleDeadline);

/** @type {Map<number, number | undefined>} The callbacks that have yet to run, with the timers of their timeouts. */
const waiting = new Map();
let lastHandle = 0;

/** @param {number} handle @returns {boolean} Whether the callback was still waiting. */
function withdraw(handle) {
  const timer = waiting.get(handle);
  if (timer !== undefined) cancelTimer(timer);
  return waiting.delete(handle);
}

/** @param {Function} callback @param {{ timeout?: any }} [options] */
function requestIdleCallback(callback, options = undefined) {
  requireCallback(callback, 'Window.requestIdleCallback');
  const timeout = options?.timeout >>> 0;
  const handle = ++lastHandle;
  /** @param {boolean} isIdle */
  const run = (isIdle) => {
    if (withdraw(handle))
      invoke(callback, undefined, [new IdleDeadline(internal, isIdle ? idleDeadline() : undefined)]);
  };
  requestIdle(() => run(true));
  waiting.set(handle, timeout > 0 ? delayTask('idle-timeout', () => run(false), timeout) : undefined);
  return handle;
}

/** @param {any} handle */
function cancelIdleCallback(handle) {
  withdraw(handle | 0);
}

module.exports = { IdleDeadline, requestIdleCallback, cancelIdleCallback };
