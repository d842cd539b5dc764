'use strict';
// Node's timers for a test runner's own use. No mock reaches them.

const native = require('../timers.native');

/** @type {import('#web/deadline.js').SetTimer} */
function setTimer(callback, delay, keepsAlive) {
  const id = native.setTimer(callback, delay, false, keepsAlive);
  return () => native.cancelTimer(id);
}

module.exports = { defer: native.setImmediate, setTimer };
