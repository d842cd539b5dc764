'use strict';
// Reading and writing a whole file in several work requests: one that is long, already open, or fed from an iterable.

const { concatBytes } = require('#web/bytes.js');
const native = require('../fs.native');
const { CURRENT_POSITION, encoded, toData } = require('./arguments.js');
const { CHUNK, settled, throwIfAborted, tick } = require('./steps.js');

/** @import { Options, Steps, Signal, Style } from './types.js' */

/** How much Node asks for when it does not know the size. */
const UNKNOWN_SIZE_CHUNK = 64 * 1024;
const LONGEST_READ = 2 ** 31 - 1;

/** @template T @param {number} fd @param {Steps<T>} steps @returns {Steps<T>} */
function* closing(fd, steps) {
  try {
    return yield* steps;
  } finally {
    yield (done) => native.close(fd, done);
  }
}

/**
 * @param {number} fd
 * @param {number} size 0 if unknown
 * @param {Signal | undefined} signal
 * @returns {Steps<Uint8Array>}
 */
function* readChunks(fd, size, signal) {
  if (size > LONGEST_READ) {
    const { codedError } = require('../internal/errors.js');
    throw codedError(RangeError, 'ERR_FS_FILE_TOO_LARGE', `File size (${size}) is greater than 2 GiB`);
  }
  const chunks = [];
  for (let left = size || Infinity; left > 0;) {
    throwIfAborted(signal);
    const length = Math.min(left, size ? CHUNK : UNKNOWN_SIZE_CHUNK);
    const chunk = yield (done) => native.read(fd, length, CURRENT_POSITION, done);
    chunks.push(chunk);
    left = chunk.length === 0 ? 0 : left - chunk.length;
  }
  return concatBytes(chunks);
}

/** @param {Style} style @param {number} fd @param {Signal | undefined} signal @returns {Steps<Uint8Array>} */
function* readOpenFile(style, fd, signal) {
  if (style === 'callback') yield tick;
  else throwIfAborted(signal);
  return yield* readMeasured(fd, signal);
}

/** @param {number} fd @param {Signal | undefined} signal @returns {Steps<Uint8Array>} */
function* readMeasured(fd, signal) {
  const stats = new (require('./stats.js').Stats)(yield (done) => native.stat(fd, true, done));
  return yield* readChunks(fd, stats.isFile() ? stats.size : 0, signal);
}

/** @param {any} value */
const isIterable = (value) => Boolean(value?.[Symbol.asyncIterator] ?? value?.[Symbol.iterator]);

/** @param {number} fd @param {Uint8Array} bytes @param {Signal | undefined} signal @returns {Steps} */
function* writeChunks(fd, bytes, signal) {
  for (let start = 0; start < bytes.length; start += CHUNK) {
    throwIfAborted(signal);
    yield (done) => native.write(fd, bytes.subarray(start, start + CHUNK), CURRENT_POSITION, done);
  }
}

/** @param {number} fd @param {any} iterable @param {Options} options @returns {Steps} */
function* writeEach(fd, iterable, { encoding, signal }) {
  const iterator = (iterable[Symbol.asyncIterator] ?? iterable[Symbol.iterator]).call(iterable);
  for (let item = yield settled(iterator.next()); !item.done; item = yield settled(iterator.next())) {
    try {
      yield* writeChunks(fd, encoded(toData(item.value, encoding, 'data')), signal);
      throwIfAborted(signal);
    } catch (error) {
      yield settled(iterator.return?.());
      throw error;
    }
  }
}

/**
 * @param {Style} style
 * @param {number} fd
 * @param {string | Uint8Array | Iterable<unknown>} data
 * @param {Options} options
 * @returns {Steps}
 */
function* writeOpenFile(style, fd, data, options) {
  throwIfAborted(options.signal);
  if (typeof data !== 'string' && !(data instanceof Uint8Array)) yield* writeEach(fd, data, options);
  else if (style === 'promise') yield* writeChunks(fd, encoded(data), options.signal);
  else yield (done) => native.write(fd, data, CURRENT_POSITION, done);
  if (options.flush) yield (done) => native.sync(fd, false, done);
}

module.exports = { closing, isIterable, readChunks, readMeasured, readOpenFile, writeOpenFile };
