'use strict';
// In Node, every body is a byte stream.

const { viewBytes } = require('#web/bytes.js');
const { encodeUtf8 } = require('#web/encoding.native');
const { promiseThen } = require('#web/intrinsics.js');
const { queueMicrotask } = require('#web/runtime.native');
const { ByteStreamState } = require('#web/streams/byte-state.js');
const { adopt } = require('#web/streams/promises.js');
const { streamOf } = require('#web/streams/readable.js');

/** @param {Uint8Array} bytes */
function memoryStream(bytes) {
  const readable = new ByteStreamState().open({ start: () => adopt(undefined), cancel: () => adopt(undefined) });
  if (bytes.length) readable.enqueue(bytes.slice());
  queueMicrotask(() => readable.finish());
  return streamOf(readable);
}

/** @param {Uint8Array} bytes */
function blobStream(bytes) {
  const readable = new ByteStreamState();
  let isRead = false;
  function pull() {
    if (isRead) return;
    isRead = true;
    if (!bytes.length) return readable.finish();
    readable.enqueue(bytes.slice());
    require('../timers.js').setImmediate(() => readable.finish());
  }
  return streamOf(readable.open({ pull }));
}

/** @param {AsyncIterable<unknown>} iterable Of text or bytes. */
function iterableStream(iterable) {
  const iterator = iterable[Symbol.asyncIterator]();
  const readable = new ByteStreamState();
  /** @returns {Promise<unknown>} */
  const pull = () =>
    promiseThen(iterator.next(), ({ done, value }) => {
      if (done) return queueMicrotask(() => readable.finish());
      const bytes = typeof value === 'string' ? encodeUtf8(value) : viewBytes(value)?.slice();
      if (!bytes) throw new TypeError('A body can be made only of strings and bytes');
      return bytes.length ? readable.enqueue(bytes) : pull();
    });
  return streamOf(readable.open({ pull, cancel: () => adopt(iterator.return?.()) }));
}

/** @param {Uint8Array} bytes @param {boolean} [isBlob] */
const bodyOf = (bytes, isBlob) =>
  new (require('#web/fetch/body.js').StreamBody)((isBlob ? blobStream : memoryStream)(bytes), bytes);

module.exports = { blobStream, bodyOf, iterableStream };
