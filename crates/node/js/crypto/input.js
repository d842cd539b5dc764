'use strict';
// Data and keys, in the forms that node:crypto takes them.

const { Buffer } = require('../buffer.js');
const { asBuffer, errors, isAnyArrayBuffer } = require('../buffer/bytes.js');
const { findEncoding } = require('../buffer/encodings.js');

const BINARY = ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'];

/** @param {unknown} value @returns {value is ArrayBufferView | ArrayBufferLike} */
const isBinary = (value) => ArrayBuffer.isView(value) || isAnyArrayBuffer(value);

/** A view of the same memory. @param {unknown} value @param {string} name */
function viewOf(value, name, expected = BINARY) {
  if (!isBinary(value)) throw errors().invalidArgType(name, expected, value);
  return asBuffer(ArrayBuffer.isView(value) ? value : new Uint8Array(value));
}

/** @param {unknown} value @param {string} name @param {string} [encoding] @returns {Uint8Array} */
function bytesOf(value, name, encoding) {
  if (typeof value === 'string') return Buffer.from(value, encoding === 'buffer' ? 'utf8' : encoding);
  return viewOf(value, name, ['string', ...BINARY]);
}

/** A Buffer, or text if the encoding is a known one. @param {Uint8Array} bytes @param {unknown} [encoding] */
function present(bytes, encoding) {
  const buffer = asBuffer(bytes);
  return encoding && findEncoding(encoding) ? buffer.toString(`${encoding}`) : buffer;
}

/** A secret key. @param {unknown} key @param {string} name @param {string} [encoding] @returns {Uint8Array} */
function keyBytesOf(key, name, encoding) {
  if (typeof key === 'string' || isBinary(key)) return bytesOf(key, name, encoding);
  const { keyIn, typeOf } = require('./key-object.js');
  const known = keyIn(key);
  if (!known) throw errors().invalidArgType(name, ['string', ...BINARY, 'KeyObject', 'CryptoKey'], key);
  if (!ArrayBuffer.isView(known)) throw require('./errors.js').wrongKeyType(typeOf(known), 'secret');
  return known;
}

module.exports = { bytesOf, isBinary, keyBytesOf, present, viewOf };
