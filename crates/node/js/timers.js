'use strict';
// node:timers. The lists and queues are the loop's; these objects only hold their places in them.

const { checkCallback } = require('./internal/callbacks.js');
const { Immediate } = require('./timers/immediate.js');
const { Timeout, timeoutsByNumber } = require('./timers/timeout.js');

/** @typedef {(...args: any[]) => unknown} Callback */

/** @param {Callback} callback @param {unknown} [delay] @param {unknown[]} args */
function setTimeout(callback, delay, ...args) {
  checkCallback(callback);
  return new Timeout(callback, delay, args, false);
}

/** @param {Callback} callback @param {unknown} [delay] @param {unknown[]} args */
function setInterval(callback, delay, ...args) {
  checkCallback(callback);
  return new Timeout(callback, delay, args, true);
}

/** @param {Callback} callback @param {unknown[]} args */
function setImmediate(callback, ...args) {
  checkCallback(callback);
  return new Immediate(callback, args);
}

/** @param {unknown} timer */
function clearTimeout(timer) {
  const isNumbered = typeof timer === 'number' || typeof timer === 'string';
  Timeout.cancel(isNumbered ? timeoutsByNumber.get(`${timer}`) : timer);
}

/** @param {unknown} timer */
function clearInterval(timer) {
  clearTimeout(timer);
}

/** @param {unknown} immediate */
function clearImmediate(immediate) {
  Immediate.cancel(immediate);
}

const promises = () => require('./timers/promises.js');
const promisified = Symbol.for('nodejs.util.promisify.custom');
Object.defineProperty(setTimeout, promisified, { get: () => promises().setTimeout, enumerable: true });
Object.defineProperty(setImmediate, promisified, { get: () => promises().setImmediate, enumerable: true });

module.exports = {
  setTimeout,
  clearTimeout,
  setImmediate,
  clearImmediate,
  setInterval,
  clearInterval,
  get promises() {
    return promises();
  },
};
