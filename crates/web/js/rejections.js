'use strict';
// Sorts the engine's rejections into those that are unhandled, and those that were reported and handled later.

const { takeRejections } = require('./runtime.native');

/**
 * @typedef {object} Rejection
 * @property {Promise<unknown>} promise
 * @property {unknown} reason
 * @property {unknown} context The context data at the time of the rejection.
 * @property {import('./runtime.native').Place | undefined} place
 * @property {number} realm
 * @property {number} number Counts rejections from 1.
 * @property {'noted' | 'reported' | 'handled'} stage The host moves it on to `reported`.
 */

/** @type {WeakMap<Promise<unknown>, Rejection>} */
const rejections = new WeakMap();
let count = 0;

/** @returns {{ unhandled: Rejection[], handledLate: Rejection[] }} Those since the last call. */
function collectRejections() {
  const fresh = [];
  const handledLate = [];
  for (const [promise, reason, context, handled, [place, realm]] of takeRejections()) {
    const known = rejections.get(promise);
    if (!handled) {
      /** @type {Rejection} */
      const rejection = { promise, reason, context, place, realm, number: ++count, stage: 'noted' };
      rejections.set(promise, rejection);
      fresh.push(rejection);
    } else if (known) {
      if (known.stage === 'reported') handledLate.push(known);
      known.stage = 'handled';
    }
  }
  return { unhandled: fresh.filter(({ stage }) => stage === 'noted'), handledLate };
}

module.exports = { collectRejections };
