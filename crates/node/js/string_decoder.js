'use strict';

// Turns chunks into text, holding back the bytes of a character that a chunk ends in the middle of.

const { Buffer } = require('./buffer.js');
const { asBuffer, errors } = require('./buffer/bytes.js');
const { requireEncoding, utf8 } = require('./buffer/encodings.js');

/** @import { EncodingName } from './buffer/types.js' */

/** @typedef {[present: number, total: number]} Tail The size so far, and in full, of an unfinished last character. */

/** @type {Tail} */
const NO_TAIL = [0, 0];

/** @param {Uint8Array} bytes @returns {Tail} */
function utf8Tail(bytes) {
  for (let present = 1; present <= Math.min(3, bytes.length); present++) {
    const leadingOnes = Math.clz32(~(bytes[bytes.length - present] << 24));
    const isContinuation = leadingOnes === 1;
    if (!isContinuation) return leadingOnes > present && leadingOnes <= 4 ? [present, leadingOnes] : NO_TAIL;
  }
  return NO_TAIL;
}

/**
 * Node keeps a surrogate pair together only if a chunk ends right between its halves.
 * @param {Uint8Array} bytes @param {number} awaited The full size of the character that was held back.
 * @returns {Tail}
 */
function utf16Tail(bytes, awaited) {
  if (bytes.length <= awaited) return bytes.length < awaited ? [bytes.length, awaited] : NO_TAIL;
  if (bytes.length % 2 === 1) return [1, 2];
  const endsInLeadSurrogate = (bytes[bytes.length - 1] & 0xfc) === 0xd8;
  return endsInLeadSurrogate ? [2, 4] : NO_TAIL;
}

/** @param {Uint8Array} bytes @returns {Tail} */
const base64Tail = (bytes) => (bytes.length % 3 === 0 ? NO_TAIL : [bytes.length % 3, 3]);

/** @type {Partial<Record<EncodingName, (bytes: Uint8Array, awaited: number) => Tail>>} */
const tailFinders = { utf8: utf8Tail, utf16le: utf16Tail, base64: base64Tail, base64url: base64Tail };

const held = Symbol('held');
const heldTotal = Symbol('heldTotal');

/**
 * A function, because packages inherit from it with `StringDecoder.call(this)`.
 * @constructor
 * @param {string | null} [label]
 */
function StringDecoder(label) {
  this.encoding = (label == null || label === '' ? utf8 : requireEncoding(label)).name;
  this[held] = Buffer.alloc(0);
  this[heldTotal] = 0;
}

/** @param {string | ArrayBufferView} chunk @returns {string} */
StringDecoder.prototype.write = function write(chunk) {
  if (typeof chunk === 'string') return chunk;
  if (!ArrayBuffer.isView(chunk)) throw errors().invalidArgType('buf', ['Buffer', 'TypedArray', 'DataView'], chunk);
  const bytes = this[held].length > 0 ? Buffer.concat([this[held], asBuffer(chunk)]) : asBuffer(chunk);
  const [present, total] = tailFinders[this.encoding]?.(bytes, this[heldTotal]) ?? NO_TAIL;
  const cut = bytes.length - present;
  // A copy, since the caller may reuse its chunk.
  this[held] = Buffer.from(bytes.subarray(cut));
  this[heldTotal] = total;
  return bytes.toString(this.encoding, 0, cut);
};

/** @param {string | ArrayBufferView} [chunk] @returns {string} */
StringDecoder.prototype.end = function end(chunk) {
  const text = (chunk === undefined ? '' : this.write(chunk)) + this[held].toString(this.encoding);
  this[held] = Buffer.alloc(0);
  this[heldTotal] = 0;
  return text;
};

/** @type {ThisType<StringDecoder>} */
const legacyAccessors = {
  get lastChar() {
    return Buffer.concat([this[held]], 4);
  },
  get lastNeed() {
    return this[heldTotal] - this[held].length;
  },
  get lastTotal() {
    return this[heldTotal];
  },
};
Object.defineProperties(StringDecoder.prototype, Object.getOwnPropertyDescriptors(legacyAccessors));

module.exports = { StringDecoder };
