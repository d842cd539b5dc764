'use strict';
// Data and keys, in the forms that node:crypto takes them.

const { Buffer } = require('../buffer.js');
const { asBuffer, errors, isAnyArrayBuffer } = require('../buffer/bytes.js');
const { findEncoding } = require('../buffer/encodings.js');
const { validateObject, validateOneOf } = require('../internal/validate.js');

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

/** Only secret keys exist here. */
class KeyObject {
  #bytes;

  /** @param {string} type @param {Uint8Array} bytes */
  constructor(type, bytes) {
    if (type !== 'secret') throw errors().invalidArgValue('type', type);
    if (!ArrayBuffer.isView(bytes)) throw errors().invalidArgType('handle', 'object', bytes);
    this.#bytes = Buffer.from(bytes);
  }

  get type() {
    return 'secret';
  }

  get symmetricKeySize() {
    return this.#bytes.length;
  }

  get [Symbol.toStringTag]() {
    return 'KeyObject';
  }

  /** @param {{ format?: string }} [options] */
  export(options = {}) {
    validateObject(options, 'options');
    validateOneOf(options.format, 'options.format', [undefined, 'buffer', 'jwk']);
    return options.format === 'jwk' ? { kty: 'oct', k: this.#bytes.toString('base64url') } : Buffer.from(this.#bytes);
  }

  /** @param {KeyObject} other */
  equals(other) {
    if (!(other instanceof KeyObject)) throw errors().invalidArgType('otherKeyObject', 'KeyObject', other);
    return this.#bytes.equals(other.#bytes);
  }
}

/** @param {unknown} key @param {string} [encoding] */
const createSecretKey = (key, encoding) => new KeyObject('secret', bytesOf(key, 'key', encoding));

/** @param {unknown} key @param {string} name @param {string} [encoding] @returns {Uint8Array} */
function keyBytesOf(key, name, encoding) {
  if (key instanceof KeyObject) return /** @type {Uint8Array} */ (key.export());
  if (typeof key === 'string') return bytesOf(key, name, encoding);
  return viewOf(key, name, ['string', ...BINARY, 'KeyObject', 'CryptoKey']);
}

module.exports = { KeyObject, bytesOf, createSecretKey, isBinary, keyBytesOf, present, viewOf };
