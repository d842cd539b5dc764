'use strict';
// The streams of bodies and blobs.

const { concatBytes, viewBytes } = require('../bytes.js');
const { encodeUtf8 } = require('../encoding.native');
const host = require('../host.js');
const { promiseThen } = require('../intrinsics.js');
const { afterBlobRead } = require('../reading.js');
const { queueMicrotask } = require('../runtime.native');
const { kindOf, markPromiseHandled } = require('../values.native');
const { ByteOutlet } = require('./byte-state.js');
const { Lease } = require('./readable-state.js');
const { adopt, isNode } = require('./promises.js');
const { streamOf } = require('./readable.js');

/** @import { AnyOutlet } from './readable.js' */
/** @typedef {InstanceType<typeof import('../fetch/content.js').Content>} Content */

/**
 * A browser's stream of bytes that may still be arriving. A read gets all that have come since the last one.
 * @param {Content} content
 * @param {boolean} isIndirect
 */
function contentOutlet(content, isIndirect) {
  const outlet = new ByteOutlet();
  let given = 0;
  /** @type {'unasked' | 'opening' | 'open'} */
  let access = isIndirect ? 'unasked' : 'open';
  function feed() {
    if (content.failure) return outlet.fail(content.failure.reason);
    if (access !== 'open') return;
    if (outlet.hasWaitingRead && given < content.chunks.length) {
      const fresh = content.chunks.slice(given);
      given = content.chunks.length;
      outlet.enqueue(concatBytes(fresh));
    }
    if (content.isComplete && given === content.chunks.length) outlet.finish();
  }
  function pull() {
    if (access !== 'unasked') return feed();
    access = 'opening';
    afterBlobRead(0, () => {
      access = 'open';
      feed();
    });
  }
  content.watch(feed);
  content.isStreamed = true;
  outlet.open({ pull });
  if (content.failure) feed();
  return outlet;
}

/**
 * Leaves a stream locked and empty, because its bytes are going elsewhere.
 * @param {AnyOutlet} outlet
 */
function retire(outlet) {
  outlet.isDisturbed = true;
  outlet.finish();
  return new Lease(outlet);
}

/**
 * Node's stream of a body that is in memory.
 * @param {Uint8Array} bytes
 */
function memoryStream(bytes) {
  const outlet = new ByteOutlet().open({ start: () => adopt(undefined), cancel: () => adopt(undefined) });
  if (bytes.length) outlet.enqueue(bytes.slice());
  queueMicrotask(() => outlet.finish());
  return streamOf(outlet);
}

/** @param {Uint8Array} bytes */
function blobStream(bytes) {
  if (!isNode) return streamOf(contentOutlet(require('../fetch/content.js').Content.of(bytes), true));
  const outlet = new ByteOutlet();
  let isRead = false;
  function pull() {
    if (isRead) return;
    isRead = true;
    if (!bytes.length) return outlet.finish();
    outlet.enqueue(bytes.slice());
    host.setImmediate?.(() => outlet.finish());
  }
  return streamOf(outlet.open({ pull }));
}

/**
 * Node takes any async iterable of text or bytes as a body.
 * @param {AsyncIterable<unknown>} iterable
 */
function iterableStream(iterable) {
  const iterator = iterable[Symbol.asyncIterator]();
  const outlet = new ByteOutlet();
  /** @returns {Promise<unknown>} */
  const pull = () =>
    promiseThen(iterator.next(), ({ done, value }) => {
      if (done) return queueMicrotask(() => outlet.finish());
      const bytes = typeof value === 'string' ? encodeUtf8(value) : viewBytes(value)?.slice();
      if (!bytes) throw new TypeError('A body can be made only of strings and bytes');
      return bytes.length ? outlet.enqueue(bytes) : pull();
    });
  return streamOf(outlet.open({ pull, cancel: () => adopt(iterator.return?.()) }));
}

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
      return onError(new TypeError(isNode ? 'Received non-Uint8Array chunk' : 'Failed to fetch'));
    }
    chunks.push(/** @type {Uint8Array} */ (chunk));
    read();
  };
  const lease = new Lease(outlet);
  const read = () =>
    lease.outlet.read({
      onChunk: (chunk) => queueMicrotask(() => take(chunk)),
      onEnd: () => queueMicrotask(() => onEnd(chunks)),
      onError: (error) => queueMicrotask(() => onError(isNode ? error : new TypeError('Failed to fetch'))),
    });
  read();
}

module.exports = { blobStream, contentOutlet, iterableStream, memoryStream, readAll, relay, retire, teeBody };
