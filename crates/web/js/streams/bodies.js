'use strict';
// What a body that is a stream needs: to be cloned, handed to another request, and read.

const host = require('../host.js');
const { queueMicrotask } = require('../runtime.native');
const { kindOf, markPromiseHandled } = require('../values.native');
const { Lease } = require('./readable-state.js');
const { streamOf } = require('./readable.js');

/** @import { AnyOutlet } from './readable.js' */

/** @param {AnyOutlet} outlet */
function teeBody(outlet) {
  return require('./tee.js').tee(outlet, true).map(streamOf);
}

/**
 * A new stream of the same chunks.
 * @param {AnyOutlet} outlet
 */
function relay(outlet) {
  const { readable, writable } = new (require('./transform.js').TransformStream)();
  markPromiseHandled(require('./pipe.js').pipe(outlet, writable, undefined, 'Request'));
  return readable;
}

/**
 * Reads a stream to its end, a chunk in each tick, and leaves it locked.
 * @param {AnyOutlet} outlet
 * @param {(chunks: Uint8Array[]) => void} onEnd
 * @param {(error: unknown) => void} onError
 */
function readAll(outlet, onEnd, onError) {
  /** @type {Uint8Array[]} */
  const chunks = [];
  /** @param {unknown} chunk */
  const take = (chunk) => {
    if (kindOf(chunk) !== 'Uint8Array') {
      return onError(new TypeError(host.pickMessage('Failed to fetch', 'Received non-Uint8Array chunk')));
    }
    chunks.push(/** @type {Uint8Array} */ (chunk));
    read();
  };
  const lease = new Lease(outlet);
  const read = () =>
    lease.outlet.read({
      onChunk: (chunk) => queueMicrotask(() => take(chunk)),
      onEnd: () => queueMicrotask(() => onEnd(chunks)),
      onError: (error) =>
        queueMicrotask(() => onError(host.passesOnBodyErrors ? error : new TypeError('Failed to fetch'))),
    });
  read();
}

module.exports = { readAll, relay, teeBody };
