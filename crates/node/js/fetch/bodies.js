'use strict';
// In Node, every body is a byte stream.

const { viewBytes } = require('#web/bytes.js');
const { encodeUtf8 } = require('#web/encoding.native');
const { promiseThen } = require('#web/intrinsics.js');
const { queueMicrotask } = require('#web/runtime.native');
const { ByteOutlet } = require('#web/streams/byte-state.js');
const { adopt } = require('#web/streams/promises.js');
const { streamOf } = require('#web/streams/readable.js');

/** @param {Uint8Array} bytes */
function memoryStream(bytes) {
  const outlet = new ByteOutlet().open({ start: () => adopt(undefined), cancel: () => adopt(undefined) });
  if (bytes.length) outlet.enqueue(bytes.slice());
  queueMicrotask(() => outlet.finish());
  return streamOf(outlet);
}

/** @param {Uint8Array} bytes */
function blobStream(bytes) {
  const outlet = new ByteOutlet();
  let isRead = false;
  function pull() {
    if (isRead) return;
    isRead = true;
    if (!bytes.length) return outlet.finish();
    outlet.enqueue(bytes.slice());
    require('../timers.js').setImmediate(() => outlet.finish());
  }
  return streamOf(outlet.open({ pull }));
}

/** @param {AsyncIterable<unknown>} iterable Of text or bytes. */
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

/** @param {Uint8Array} bytes @param {boolean} [isBlob] */
const bodyOf = (bytes, isBlob) =>
  new (require('#web/fetch/body.js').StreamBody)((isBlob ? blobStream : memoryStream)(bytes), bytes);

module.exports = { blobStream, bodyOf, iterableStream };
