'use strict';
// What a body that is a stream needs: to be cloned, handed to another request, and read.

const host = require('../host.js');
const { queueMicrotask } = require('../runtime.native');
const { kindOf, markPromiseHandled } = require('../values.native');
const { ReaderState } = require('./readable-state.js');
const { streamOf } = require('./readable.js');

/** @import { AnyReadable } from './readable.js' */

/** @param {AnyReadable} readable */
function teeBody(readable) {
  return require('./tee.js').tee(readable, true).map(streamOf);
}

/**
 * A new stream of the same chunks.
 * @param {AnyReadable} readable
 */
function createProxy(readable) {
  const identity = new (require('./transform.js').TransformStream)();
  markPromiseHandled(require('./pipe.js').pipe(readable, identity.writable, undefined, 'Request'));
  return identity.readable;
}

/**
 * Reads a stream to its end, a chunk in each microtask, and leaves it locked.
 * @param {AnyReadable} readable
 * @param {(chunks: Uint8Array[]) => void} onEnd
 * @param {(error: unknown) => void} onError
 */
function readAll(readable, onEnd, onError) {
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
  const reader = new ReaderState(readable);
  const read = () =>
    reader.readable.read({
      onChunk: (chunk) => queueMicrotask(() => take(chunk)),
      onEnd: () => queueMicrotask(() => onEnd(chunks)),
      onError: (error) =>
        queueMicrotask(() => onError(host.passesOnBodyErrors ? error : new TypeError('Failed to fetch'))),
    });
  read();
}

module.exports = { readAll, createProxy, teeBody };
