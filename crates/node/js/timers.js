'use strict';
// node:timers. The loop owns the timer lists and the queue of immediates. These objects only hold ids.

const { Immediate, setImmediate } = require('./timers/immediate.js');
const { Timeout, clearTimeout, setTimeout } = require('./timers/timeout.js');

/** @param {(...args: any[]) => unknown} callback @param {unknown} [delay] @param {unknown[]} args */
function setInterval(callback, delay, ...args) {
  if (typeof callback !== 'function') require('./internal/validate.js').validateFunction(callback, 'callback');
  return new Timeout(callback, delay, args, true);
}

/** @param {unknown} timer */
function clearInterval(timer) {
  clearTimeout(timer);
}

/** @param {unknown} immediate */
function clearImmediate(immediate) {
  Immediate.cancel(immediate);
}

/** @param {Function} bound @param {string} name @param {number} length */
const describe = (bound, name, length) =>
  Object.defineProperties(bound, { name: { value: name }, length: { value: length } });
describe(setTimeout, 'setTimeout', 2);
describe(clearTimeout, 'clearTimeout', 1);
describe(setImmediate, 'setImmediate', 1);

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
