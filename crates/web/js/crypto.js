'use strict';
// https://w3c.github.io/webcrypto/#crypto-interface. The bytes follow the run's seed.

const { fillRandom } = require('./runtime.native');
const { kindOf } = require('./values.native');
const { defineInterface, domException, internal, requireInternal, typeError } = require('./webidl.js');

const MAX_BYTES = 65536;

class Crypto {
  /** @param {symbol} [key] */
  constructor(key = undefined) {
    requireInternal(key, 'Crypto');
  }

  /** @param {ArrayBufferView} array */
  getRandomValues(array) {
    const member = 'Crypto.getRandomValues';
    if (!ArrayBuffer.isView(array)) throw typeError(member, "parameter 1 is not of type 'ArrayBufferView'.");
    if (!/int/i.test(kindOf(array)))
      throw domException(member, 'The array is not an integer array.', 'TypeMismatchError');
    if (array.byteLength > MAX_BYTES) {
      throw domException(member, `The array is longer than ${MAX_BYTES} bytes.`, 'QuotaExceededError');
    }
    fillRandom(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
    return array;
  }

  randomUUID() {
    return randomUUID();
  }
}

defineInterface(Crypto);

/** A version 4 UUID. */
function randomUUID() {
  const bytes = new Uint8Array(16);
  fillRandom(bytes);
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

module.exports = { Crypto, crypto: new Crypto(internal), randomUUID };
