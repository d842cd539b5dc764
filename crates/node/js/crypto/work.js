'use strict';
// Operations that are too quick to need another thread, but answer through the thread pool.

const { fillRandom } = require('#web/runtime.native');
const { queueEmptyWork } = require('../crypto.native');
const { isFromOpenssl } = require('./errors.js');

/** What a native needs to make random choices. */
function seed() {
  const bytes = new Uint8Array(32);
  fillRandom(bytes);
  return bytes;
}

/**
 * Gives the result of `work`, or with a callback gives that to it.
 * @template T
 * @param {import('../crypto.native').Purpose} purpose @param {() => T} work @param {Function} [callback]
 */
function answer(purpose, work, callback) {
  if (callback === undefined) return work();
  try {
    const result = work();
    return queueEmptyWork(purpose, () => callback(null, result));
  } catch (error) {
    if (!isFromOpenssl(error)) throw error;
    return queueEmptyWork(purpose, () => callback(error));
  }
}

module.exports = { answer, seed };
