'use strict';
// https://w3c.github.io/webcrypto/#crypto-interface. The bytes follow the run's seed.

const host = require('./host.js');
const { fillRandom } = require('./runtime.native');
const { kindOf } = require('./values.native');
const {
  defineInterface,
  domException,
  internal,
  isObject,
  requireArguments,
  requireInternal,
  typeError,
  withCode,
} = require('./webidl.js');

const MAX_BYTES = 65536;

/** @type {(receiver: unknown) => void} */
let requireCrypto;

class Crypto {
  #isCrypto = true;

  static {
    requireCrypto = (receiver) => {
      if (isObject(receiver) && #isCrypto in receiver && receiver.#isCrypto) return;
      throw withCode(
        new TypeError(host.pickMessage('Illegal invocation', 'Value of "this" must be of type Crypto')),
        'ERR_INVALID_THIS',
      );
    };
  }

  /** @param {symbol} [key] */
  constructor(key = undefined) {
    requireInternal(key, 'Crypto');
  }

  /** @param {ArrayBufferView} array */
  getRandomValues(array) {
    const member = 'Crypto.getRandomValues';
    requireCrypto(this);
    requireArguments(arguments.length, 1, member);
    if (!ArrayBuffer.isView(array) && !host.errorsHaveCodes)
      throw typeError(member, "parameter 1 is not of type 'ArrayBufferView'.");
    if (!/int\d/i.test(kindOf(array)))
      throw domException(member, 'The array is not an integer array.', 'TypeMismatchError');
    if (array.byteLength > MAX_BYTES) {
      throw domException(member, `The array is longer than ${MAX_BYTES} bytes.`, 'QuotaExceededError');
    }
    fillRandom(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
    return array;
  }

  randomUUID() {
    requireCrypto(this);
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

module.exports = { Crypto, crypto: new Crypto(internal), randomUUID, requireCrypto };
