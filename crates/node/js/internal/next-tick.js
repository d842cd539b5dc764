'use strict';

const { apply } = require('#web/intrinsics.js');
const { queueTick } = require('../timers.native');
const { checkCallback } = require('./callbacks.js');

/**
 * @template {unknown[]} Args
 * @param {(...args: Args) => unknown} callback
 * @param {Args} args
 */
function nextTick(callback, ...args) {
  checkCallback(callback);
  queueTick(args.length === 0 ? callback : () => apply(callback, undefined, args));
}

module.exports = { nextTick };
