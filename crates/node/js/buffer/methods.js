'use strict';

// What a Buffer adds to a Uint8Array, apart from numbers.

const native = require('../buffer.native');
const { validateInteger, validateString } = require('../internal/validate.js');
const { MAX_LENGTH, asBuffer, checkBytes, errors, isUint8Array, outOfBounds, rangeOf } = require('./bytes.js');
const { findEncoding, requireEncoding, utf16le, utf8 } = require('./encodings.js');

/** @import { Buffer, Encoding, OwnMethods } from './types.js' */

const { copyWithin, fill, reverse, set } = Uint8Array.prototype;

/** @param {unknown} value @param {string} name @param {number} fallback @param {number} [max] */
function optionalIndex(value, name, fallback, max = MAX_LENGTH) {
  if (value === undefined) return fallback;
  validateInteger(value, name, 0, max);
  return /** @type {number} */ (value);
}

/** @param {number} index @param {number} length */
const clamp = (index, length) => Math.min(Math.max(Math.trunc(index) || 0, 0), length);

/** A negative index counts from the end. @param {number} index @param {number} length */
const relative = (index, length) => clamp(Math.trunc(index) < 0 ? Math.trunc(index) + length : index, length);

/** `copy` coerces its positions where other methods throw. @param {unknown} value @param {string} name */
function copyPosition(value, name, max = Infinity) {
  const floored = Math.floor(Number(value));
  const position = Number.isSafeInteger(floored) || Number.isInteger(value) ? floored : 0;
  if (position >= 0 && position <= max) return position;
  throw errors().outOfRange(name, max === Infinity ? '>= 0' : `>= 0 && <= ${max}`, position);
}

/**
 * Writes as many whole characters as fit.
 * @param {Uint8Array} target @param {string} text @param {number} offset
 * @param {number} room @param {Encoding} encoding
 */
function writeText(target, text, offset, room, encoding) {
  if (typeof text !== 'string')
    throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'argument must be a string');
  const bytes = encoding.encode(text);
  let count = Math.min(bytes.length, room, target.length - offset);
  if (encoding === utf16le) count -= count % 2;
  if (encoding === utf8) while ((bytes[count] & 0xc0) === 0x80) count--;
  set.call(target, rangeOf(bytes, 0, count), offset);
  return count;
}

/** @param {Uint8Array} target @param {Uint8Array} pattern */
function repeatInto(target, pattern) {
  set.call(target, rangeOf(pattern, 0, Math.min(pattern.length, target.length)));
  for (let filled = pattern.length; filled < target.length; filled *= 2) copyWithin.call(target, filled, 0, filled);
}

/** @param {unknown} needle @param {unknown} label */
function needleBytes(needle, label) {
  if (typeof needle === 'number') return Uint8Array.of(needle);
  if (typeof needle === 'string') return (label === undefined ? utf8 : requireEncoding(label)).encode(needle);
  if (isUint8Array(needle)) return needle;
  throw errors().invalidArgType('value', ['number', 'string', 'Buffer', 'Uint8Array'], needle);
}

/**
 * @param {Buffer} buffer @param {boolean} backwards @param {unknown} needle
 * @param {unknown} [from] @param {unknown} [end] @param {unknown} [label]
 */
function search(buffer, backwards, needle, from, end, label) {
  if (typeof end === 'string') [end, label] = [undefined, end];
  if (typeof from === 'string') [from, label] = [undefined, from];
  const pattern = needleBytes(needle, label);
  const limit = end === undefined ? buffer.length : clamp(Number(end), buffer.length);
  let start = Math.trunc(Number(from));
  if (Number.isNaN(start)) start = backwards ? buffer.length : 0;
  if (start < 0) start += buffer.length;
  if (pattern.length === 0) return clamp(start, limit);
  if (backwards && start < 0) return -1;

  // In UTF-16 a match must begin on a code unit.
  const step = typeof needle !== 'number' && findEncoding(label) === utf16le ? 2 : 1;
  const units = rangeOf(pattern, 0, pattern.length - (pattern.length % step));
  start = clamp(start, limit);
  let low = backwards ? 0 : start - (start % step);
  let high = backwards ? Math.min(start + units.length, limit) : limit;
  while (units.length > 0) {
    const found = native.find(rangeOf(buffer, low, high), units, backwards);
    if (found === undefined) break;
    const index = low + found;
    if (index % step === 0) return index;
    if (backwards) high = index + units.length - 1;
    else low = index + 1;
  }
  return -1;
}

/** @template {Uint8Array} T @param {T} buffer @param {number} size */
function swapEvery(buffer, size) {
  if (buffer.length % size !== 0) {
    throw errors().codedError(
      RangeError,
      'ERR_INVALID_BUFFER_SIZE',
      `Buffer size must be a multiple of ${size * 8}-bits`,
    );
  }
  // Reversing the bytes, and then the order of the words, leaves each word reversed in its place.
  const bytes = new Uint8Array(buffer).reverse();
  reverse.call(new (size === 2 ? Uint16Array : size === 4 ? Uint32Array : BigUint64Array)(bytes.buffer));
  set.call(buffer, bytes);
  return buffer;
}

/** @type {ThisType<Buffer> & OwnMethods & Record<string, unknown>} */
const methods = {
  toString(label, start = 0, end = Infinity) {
    const range = rangeOf(this, clamp(start, this.length), clamp(end, this.length));
    if (range.length === 0) return '';
    return (label === undefined ? utf8 : requireEncoding(label)).decode(range);
  },

  toJSON() {
    return { type: 'Buffer', data: Array.from(this) };
  },

  write(text, offset, length, label) {
    if (offset === undefined) return writeText(this, text, 0, this.length, utf8);
    if (typeof offset === 'string' && length === undefined) [offset, label] = [0, offset];
    if (typeof length === 'string') [length, label] = [undefined, length];
    const start = optionalIndex(offset, 'offset', 0, this.length);
    const room = optionalIndex(length, 'length', this.length, this.length);
    return writeText(this, text, start, room, label ? requireEncoding(label) : utf8);
  },

  fill(value, offset, end, label) {
    /** @type {Uint8Array | undefined} */
    let pattern;
    if (typeof value === 'string') {
      if (offset === undefined || typeof offset === 'string') [offset, label] = [undefined, offset];
      else if (typeof end === 'string') [end, label] = [undefined, end];
      if (label != null) validateString(label, 'encoding');
      const encoding = label ? requireEncoding(label) : utf8;
      if (value !== '') pattern = encoding.encode(value);
    } else if (ArrayBuffer.isView(value)) {
      pattern = asBuffer(value);
    }
    const start = optionalIndex(offset, 'offset', 0);
    const stop = offset === undefined ? this.length : optionalIndex(end, 'end', this.length, this.length);
    if (start >= stop) return this;
    if (pattern?.length === 0) throw errors().invalidArgValue('value', value);
    if (pattern) repeatInto(rangeOf(this, start, stop), pattern);
    else fill.call(this, Number(value), start, stop);
    return this;
  },

  copy(target, targetStart = 0, sourceStart = 0, sourceEnd = MAX_LENGTH) {
    if (!ArrayBuffer.isView(target)) throw errors().invalidArgType('target', ['Buffer', 'Uint8Array'], target);
    const at = copyPosition(targetStart, 'targetStart');
    const start = copyPosition(sourceStart, 'sourceStart', this.byteLength);
    const end = Math.min(copyPosition(sourceEnd, 'sourceEnd'), this.byteLength);
    const count = Math.min(end - start, target.byteLength - at);
    if (count <= 0) return 0;
    set.call(asBuffer(target), rangeOf(this, start, start + count), at);
    return count;
  },

  equals(other) {
    checkBytes(other, 'otherBuffer');
    return this.length === other.length && native.compare(this, other) === 0;
  },

  compare(target, targetStart, targetEnd, sourceStart, sourceEnd) {
    checkBytes(target, 'target');
    const theirs = rangeOf(
      target,
      Math.min(optionalIndex(targetStart, 'targetStart', 0), target.length),
      optionalIndex(targetEnd, 'targetEnd', target.length, target.length),
    );
    const ours = rangeOf(
      this,
      Math.min(optionalIndex(sourceStart, 'sourceStart', 0), this.length),
      optionalIndex(sourceEnd, 'sourceEnd', this.length, this.length),
    );
    return native.compare(ours, theirs);
  },

  indexOf(needle, from, end, label) {
    return search(this, false, needle, from, end, label);
  },

  lastIndexOf(needle, from, end, label) {
    return search(this, true, needle, from, end, label);
  },

  includes(needle, from, end, label) {
    return search(this, false, needle, from, end, label) >= 0;
  },

  subarray(start = 0, end = Infinity) {
    return rangeOf(this, relative(start, this.length), relative(end, this.length));
  },

  slice(start, end) {
    return this.subarray(start, end);
  },

  swap16() {
    return swapEvery(this, 2);
  },

  swap32() {
    return swapEvery(this, 4);
  },

  swap64() {
    return swapEvery(this, 8);
  },
};
methods.toLocaleString = /** @type {() => string} */ (methods.toString);

// Undocumented, but packages call them for speed.
for (const label of ['ascii', 'base64', 'base64url', 'hex', 'latin1', 'ucs2', 'utf8']) {
  const encoding = requireEncoding(label);
  /** @this {Uint8Array} */
  methods[`${label}Slice`] = function (start = 0, /** @type {number | undefined} */ end) {
    end ??= this.length;
    if (start < 0 || start > this.length || end > this.length) throw outOfBounds();
    return encoding.decode(rangeOf(this, start, end));
  };
  /** @this {Uint8Array} @param {string} text */
  methods[`${label}Write`] = function (text, offset = 0, length = Infinity) {
    if (offset < 0 || offset > this.length) throw outOfBounds('offset');
    if (length < 0) throw outOfBounds('length');
    return writeText(this, text, offset, length, encoding);
  };
}

module.exports = { methods };
