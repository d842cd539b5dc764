'use strict';
// V8's format for values, version 15: its tags, and how it writes numbers.

const { Buffer } = require('../buffer.js');

const VERSION = 15;

/** @template {string} Name @param {Record<Name, string>} letters @returns {Record<Name, number>} */
const codesOf = (letters) =>
  /** @type {any} */ (
    Object.fromEntries(Object.entries(letters).map(([name, letter]) => [name, `${letter}`.charCodeAt(0)]))
  );

const TAG = codesOf({
  version: '\xff',
  padding: '\0',
  hole: '-',
  undefined: '_',
  null: '0',
  true: 'T',
  false: 'F',
  int32: 'I',
  uint32: 'U',
  double: 'N',
  bigint: 'Z',
  utf8: 'S',
  latin1: '"',
  utf16: 'c',
  reference: '^',
  object: 'o',
  endOfObject: '{',
  sparseArray: 'a',
  endOfSparseArray: '@',
  denseArray: 'A',
  endOfDenseArray: '$',
  date: 'D',
  trueObject: 'y',
  falseObject: 'x',
  numberObject: 'n',
  bigintObject: 'z',
  stringObject: 's',
  regExp: 'R',
  map: ';',
  endOfMap: ':',
  set: "'",
  endOfSet: ',',
  buffer: 'B',
  resizableBuffer: '~',
  transferredBuffer: 't',
  view: 'V',
  hostObject: '\\',
  error: 'r',
});
const ERROR_TAG = codesOf({ message: 'm', cause: 'c', stack: 's', end: '.' });
const ERROR_CLASSES = codesOf({
  EvalError: 'E',
  RangeError: 'R',
  ReferenceError: 'F',
  SyntaxError: 'S',
  TypeError: 'T',
  URIError: 'U',
});
const VIEW_CLASSES = codesOf({
  Int8Array: 'b',
  Uint8Array: 'B',
  Uint8ClampedArray: 'C',
  Int16Array: 'w',
  Uint16Array: 'W',
  Int32Array: 'd',
  Uint32Array: 'D',
  Float16Array: 'h',
  Float32Array: 'f',
  Float64Array: 'F',
  BigInt64Array: 'q',
  BigUint64Array: 'Q',
  DataView: '?',
});
/** A regular expression's flags, by their bits. */
const REGEXP_FLAGS = 'gimyusldv';
/** Up to this length, a loop is quicker than a buffer. */
const SHORT_TEXT = 32;

class Writer {
  #bytes = Buffer.alloc(256);
  length = 0;

  /** Gives where the next `size` bytes go. @param {number} size */
  #reserve(size) {
    if (this.length + size > this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes], 2 * (this.length + size));
    return (this.length += size) - size;
  }

  /** @param {number} value */
  byte(value) {
    const at = this.#reserve(1);
    this.#bytes[at] = value;
  }

  /** @param {number | bigint} value Not negative. */
  varint(value) {
    if (typeof value === 'bigint') for (; value > 0xffffffffn; value >>= 7n) this.byte(Number(value & 0x7fn) | 0x80);
    for (value = Number(value); value > 0x7f; value = Math.floor(value / 0x80)) this.byte((value & 0x7f) | 0x80);
    this.byte(value);
  }

  /** @param {number} value */
  double(value) {
    this.bytes(new Float64Array([value]));
  }

  /** @param {ArrayBufferView} view */
  bytes(view) {
    const at = this.#reserve(view.byteLength);
    this.#bytes.set(new Uint8Array(view.buffer, view.byteOffset, view.byteLength), at);
  }

  /** Writes a short text of one byte for each character, without making a buffer. False if it is another. @param {string} text */
  shortText(text) {
    if (text.length > SHORT_TEXT) return false;
    const [start, bytes] = [this.#reserve(2 + text.length), this.#bytes];
    bytes[start] = TAG.latin1;
    bytes[start + 1] = text.length;
    let bits = 0;
    for (let index = 0; index < text.length; index++) bits |= bytes[start + 2 + index] = text.charCodeAt(index);
    if (bits > 0xff) this.length = start;
    return bits <= 0xff;
  }

  release() {
    const bytes = Buffer.from(this.#bytes.subarray(0, this.length));
    this.length = 0;
    return bytes;
  }
}

const malformed = () => new Error('Unable to deserialize cloned data.');

class Reader {
  at = 0;

  /** @param {ArrayBufferView} view */
  constructor(view) {
    this.source = Buffer.from(view.buffer, view.byteOffset, view.byteLength);
  }

  /** @param {number} size */
  bytes(size) {
    if (this.at + size > this.source.length) throw malformed();
    return this.source.subarray(this.at, (this.at += size));
  }

  byte() {
    if (this.at >= this.source.length) throw malformed();
    return this.source[this.at++];
  }

  varint() {
    let value = 0;
    for (let weight = 1, byte = 0x80; byte & 0x80; weight *= 0x80) value += ((byte = this.byte()) & 0x7f) * weight;
    return value;
  }

  /** @param {number} size */
  latin1(size) {
    if (size > SHORT_TEXT) return this.bytes(size).toString('latin1');
    let text = '';
    while (size-- > 0) text += String.fromCharCode(this.byte());
    return text;
  }

  bigVarint() {
    let value = 0n;
    for (let shift = 0n, byte = 0x80; byte & 0x80; shift += 7n) value |= BigInt((byte = this.byte()) & 0x7f) << shift;
    return value;
  }

  double() {
    return new Float64Array(Uint8Array.from(this.bytes(8)).buffer)[0];
  }
}

module.exports = { ERROR_CLASSES, ERROR_TAG, REGEXP_FLAGS, Reader, TAG, VERSION, VIEW_CLASSES, Writer, malformed };
