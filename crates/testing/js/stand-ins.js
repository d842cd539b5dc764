'use strict';
// Replaces parts of the platform for a runner's own code, and not for the tests.

const { Deadline } = require('#web/deadline.js');
const { platform } = require('./plan.js');

/**
 * Gives `target` these properties while `run` runs.
 * @template T
 * @param {any} target
 * @param {Record<string, unknown>} properties
 * @param {() => T} run
 */
function withProperties(target, properties, run) {
  const before = Object.keys(properties).map((name) => ({ name, was: Object.getOwnPropertyDescriptor(target, name) }));
  Object.assign(target, properties);
  try {
    return run();
  } finally {
    for (const { name, was } of before) {
      if (was) Object.defineProperty(target, name, was);
      else delete target[name];
    }
  }
}

/**
 * A `setTimeout` that `run` calls or keeps starts a deadline.
 * @template T
 * @param {boolean} keepsAlive
 * @param {() => T} run
 */
function withDeadlines(keepsAlive, run) {
  const { clearTimeout } = /** @type {any} */ (require('#node/timers.js'));
  const timers = {
    /** @param {() => void} expire @param {number} limit */
    setTimeout: (expire, limit) => ({
      deadline: new Deadline(platform.setTimer, limit, expire, keepsAlive),
      unref() {},
    }),
    /** @param {any} timer */
    clearTimeout: (timer) => (timer?.deadline ? timer.deadline.cancel() : clearTimeout(timer)),
  };
  return withProperties(globalThis, timers, run);
}

module.exports = { withDeadlines, withProperties };
