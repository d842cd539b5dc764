'use strict';
// Operations on an open file.

const { concatBytes } = require('#web/bytes.js');
const native = require('../fs.native');
const { invalidArgType, invalidArgValue, outOfRange } = require('../internal/errors.js');
const { validateInteger, validateObject } = require('../internal/validate.js');
const { CURRENT_POSITION, encoded, toBytes, toData, toFd } = require('./arguments.js');

/** @import { Steps, Range, Style } from './types.js' */

const DEFAULT_BUFFER_SIZE = 16384;

/** @param {unknown} position */
function lenientPosition(position) {
  if (!Number.isSafeInteger(position) && typeof position !== 'bigint') return CURRENT_POSITION;
  return Math.min(Math.max(Number(position), CURRENT_POSITION), Number.MAX_SAFE_INTEGER);
}

/** @param {unknown} position @param {number} length */
function strictPosition(position, length) {
  if (typeof position === 'number') validateInteger(position, 'position', CURRENT_POSITION);
  else if (typeof position === 'bigint') {
    const last = 2n ** 63n - 1n - BigInt(length);
    if (position < CURRENT_POSITION || position > last) throw outOfRange('position', `>= -1 && <= ${last}`, position);
  } else if (position !== undefined && position !== null) {
    throw invalidArgType('position', ['integer', 'bigint'], position);
  }
  return lenientPosition(position);
}

/**
 * A range is given as three arguments, or as one object.
 * @param {any[]} args
 * @returns {Range}
 */
function toRange([first, length, position]) {
  if (typeof first !== 'object' || first === null) return { offset: first, length, position };
  validateObject(first, 'options');
  return first;
}

/** @param {ArrayBufferView} buffer @param {number} offset @param {number} length */
function slice(buffer, offset, length) {
  if (length < 0) throw outOfRange('length', '>= 0', length);
  if (offset + length > buffer.byteLength) throw outOfRange('length', `<= ${buffer.byteLength - offset}`, length);
  return new Uint8Array(buffer.buffer, buffer.byteOffset + offset, length);
}

/** @param {unknown} buffers */
function toViews(buffers) {
  if (Array.isArray(buffers) && buffers.every((each) => ArrayBuffer.isView(each))) return buffers.map(toBytes);
  throw invalidArgType('buffers', 'ArrayBufferView[]', buffers);
}

/**
 * FileHandle's results have no prototype.
 * @template {object} T
 * @param {Style} style
 * @param {T} fields
 * @returns {T}
 */
const result = (style, fields) => (style === 'promise' ? { __proto__: null, ...fields } : fields);

/** @this {Style} @param {unknown} file @param {any} target @param {...unknown} rest @returns {Steps<object>} */
function* read(file, target, ...rest) {
  const fd = toFd(file);
  const bare = this !== 'sync' && !ArrayBuffer.isView(target) && rest[0] === undefined;
  if (bare && target !== undefined && target !== null) validateObject(target, 'options');
  if (this === 'sync' && rest.length === 1 && rest[0] != null) validateObject(rest[0], 'options');
  const range = bare ? (target ?? {}) : toRange(rest);
  const { buffer = require('../buffer.js').Buffer.alloc(DEFAULT_BUFFER_SIZE) } = bare
    ? range
    : { buffer: target ?? null };
  if (!ArrayBuffer.isView(buffer)) throw invalidArgType('buffer', ['Buffer', 'TypedArray', 'DataView'], buffer);
  const offset = range.offset ?? 0;
  validateInteger(offset, 'offset', 0);
  const length = (range.length ?? buffer.byteLength - offset) | 0;
  const position = strictPosition(range.position, length);
  if (length === 0) return result(this, { bytesRead: 0, buffer });
  if (buffer.byteLength === 0) throw invalidArgValue('buffer', buffer, 'is empty and cannot be written');
  const destination = slice(buffer, offset, length);
  const bytes = yield (done) => native.read(fd, length, position, done);
  destination.set(bytes);
  return result(this, { bytesRead: bytes.length, buffer });
}

/** @this {Style} @param {unknown} file @param {unknown} buffers @param {unknown} position @returns {Steps<object>} */
function* readv(file, buffers, position) {
  const fd = toFd(file);
  const views = toViews(buffers);
  const length = views.reduce((sum, view) => sum + view.length, 0);
  const bytes = yield (done) => native.read(fd, length, lenientPosition(position), done);
  let start = 0;
  for (const view of views) view.set(bytes.subarray(start, (start += view.length)));
  return result(this, { bytesRead: bytes.length, buffers });
}

/** @param {ArrayBufferView} buffer @param {Range} range */
function bytesToWrite(buffer, { offset, length }) {
  const start = offset ?? 0;
  validateInteger(start, 'offset', 0);
  if (start > buffer.byteLength) throw outOfRange('offset', `<= ${buffer.byteLength}`, start);
  const bytes = slice(buffer, start, typeof length === 'number' ? length : buffer.byteLength - start);
  if (typeof length === 'number') validateInteger(length, 'length');
  return bytes;
}

/**
 * After a buffer comes a range; after a string, a position and an encoding.
 * @this {Style} @param {unknown} file @param {unknown} buffer @param {...any} rest @returns {Steps<object>}
 */
function* write(file, buffer, ...rest) {
  const fd = toFd(file);
  const range = ArrayBuffer.isView(buffer) ? toRange(rest) : { position: rest[0] };
  const bytes = ArrayBuffer.isView(buffer) ? bytesToWrite(buffer, range) : encoded(toData(buffer, rest[1], 'buffer'));
  const skipped = this === 'promise' && ArrayBuffer.isView(buffer) && buffer.byteLength === 0;
  if (!skipped) yield (done) => native.write(fd, bytes, lenientPosition(range.position), done);
  return result(this, { bytesWritten: bytes.length, buffer });
}

/** @this {Style} @param {unknown} file @param {unknown} buffers @param {unknown} position @returns {Steps<object>} */
function* writev(file, buffers, position) {
  const fd = toFd(file);
  const views = toViews(buffers);
  const bytes = concatBytes(views);
  if (views.length > 0) yield (done) => native.write(fd, bytes, lenientPosition(position), done);
  return result(this, { bytesWritten: bytes.length, buffers });
}

/** @param {unknown} file @returns {Steps} */
function* close(file) {
  const fd = toFd(file);
  yield (done) => native.close(fd, done);
}

/** @param {unknown} file @returns {Steps} */
function* ftruncate(file, size = 0) {
  validateInteger(size, 'len');
  const fd = toFd(file);
  yield (done) => native.truncate(fd, Math.max(size, 0), done);
}

/** @type {(dataOnly: boolean) => (file: unknown) => Steps} */
const syncWith = (dataOnly) =>
  function* (file) {
    const fd = toFd(file);
    yield (done) => native.sync(fd, dataOnly, done);
  };

module.exports = { read, readv, write, writev, close, ftruncate, fsync: syncWith(false), fdatasync: syncWith(true) };
