'use strict';
// What Node's C++ puts off with its own `SetImmediate`: the end of a TLS write, and the writes of HTTP/2. These run
// first in the check phase, with no ticks between them. One that is added meanwhile joins them.

const { getContextData, setContextData } = require('#web/runtime.native');
const native = require('../net.native');

/** @type {[callback: () => void, context: unknown][]} */
const queue = [];
let isScheduled = false;

function drain() {
  try {
    for (let next; (next = queue.shift());) {
      setContextData(next[1]);
      next[0]();
    }
  } finally {
    isScheduled = queue.length > 0;
    if (isScheduled) native.setOwnImmediate(drain);
  }
}

/** @param {() => void} callback */
function setOwnImmediate(callback) {
  queue.push([callback, getContextData()]);
  if (!isScheduled) native.setOwnImmediate(drain);
  isScheduled = true;
}

module.exports = { setOwnImmediate };
