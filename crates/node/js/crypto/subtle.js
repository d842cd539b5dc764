'use strict';
// Node's `crypto` global: the shared one, with `subtle.digest`.

const { Crypto, crypto } = require('#web/crypto.js');
const { promiseReject, withResolvers } = require('#web/intrinsics.js');
const { unsupported } = require('#web/runtime.native');
const { defineInterface, internal, requireInternal } = require('#web/webidl.js');

const DIGESTS = /^SHA(?:-1|3?-(?:256|384|512))$/i;
const ABSENT = 'decrypt deriveBits deriveKey encrypt exportKey generateKey importKey sign unwrapKey verify wrapKey';

/** @param {string | { name: string }} algorithm @param {unknown} data */
function digestNow(algorithm, data) {
  const { isBinary, viewOf } = require('./input.js');
  const { digestOf, findHash } = require('./hash.js');
  if (!isBinary(data)) {
    const problem = '2nd argument is not instance of ArrayBuffer, Buffer, TypedArray, or DataView.';
    const { codedError } = require('../internal/errors.js');
    throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', `Failed to execute 'digest' on 'SubtleCrypto': ${problem}`);
  }
  const name = `${typeof algorithm === 'object' ? algorithm?.name : algorithm}`;
  if (DIGESTS.test(name)) return digestOf(findHash(name).algorithm, undefined, viewOf(data, 'data')).buffer;
  const { DOMException } = require('#web/dom-exception.js');
  throw new DOMException('Unrecognized algorithm name', 'NotSupportedError');
}

class SubtleCrypto {
  /** @param {symbol} [key] */
  constructor(key = undefined) {
    requireInternal(key, 'SubtleCrypto');
  }

  /** @param {string | { name: string }} algorithm @param {unknown} data */
  digest(algorithm, data) {
    try {
      const result = digestNow(algorithm, data);
      const { promise, resolve } = withResolvers();
      require('../crypto.native').queueEmptyWork('digest', () => resolve(result));
      return promise;
    } catch (error) {
      return promiseReject(error);
    }
  }
}

for (const name of ABSENT.split(' ')) {
  const refuse = async () => unsupported(`crypto.subtle.${name}`, 'replace it with a stand-in');
  Object.assign(SubtleCrypto.prototype, { [name]: refuse });
}
defineInterface(SubtleCrypto);

const subtle = new SubtleCrypto(internal);
Object.defineProperty(Crypto.prototype, 'subtle', { get: () => subtle, enumerable: true, configurable: true });

module.exports = { Crypto, SubtleCrypto, crypto, subtle };
