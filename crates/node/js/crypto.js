'use strict';
// `node:crypto`, without ciphers, signatures and public keys. Each part loads when it is first used.

const { defineLazy } = require('#web/globals.js');
const { errors } = require('./buffer/bytes.js');
const { hashNames } = require('./crypto.native');
const { KeyObject, createSecretKey, isBinary, viewOf } = require('./crypto/input.js');
const random = require('./crypto/random.js');
const { absentModule } = require('./modules/absent.js');

const hashes = () => require('./crypto/hash.js');
const web = () => require('./crypto/subtle.js');

/** @param {unknown} buf1 @param {unknown} buf2 */
function timingSafeEqual(buf1, buf2) {
  const [left, right] = Object.entries({ buf1, buf2 }).map(([name, value]) => {
    if (isBinary(value)) return viewOf(value, name);
    const message = `The "${name}" argument must be an instance of ArrayBuffer, Buffer, TypedArray, or DataView.`;
    throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
  });
  if (left.length !== right.length) {
    throw errors().codedError(
      RangeError,
      'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH',
      'Input buffers must have the same byte length',
    );
  }
  return left.reduce((difference, byte, index) => difference | (byte ^ right[index]), 0) === 0;
}

/** @type {Record<string, any>} */
const crypto = {
  ...absentModule('crypto'),
  ...random,
  KeyObject,
  createSecretKey,
  timingSafeEqual,
  /** @param {unknown[]} args */
  createHash: (...args) => Reflect.construct(hashes().Hash, args),
  /** @param {unknown[]} args */
  createHmac: (...args) => Reflect.construct(hashes().Hmac, args),
  getCiphers: () => [],
  getCurves: () => [],
  getFips: () => 0,
  getHashes: () => hashNames(),
  /** @param {ArrayBufferView} array */
  getRandomValues: (array) => web().crypto.getRandomValues(array),
  // Packages read the names of paddings and TLS options as they load.
  constants: {
    __proto__: null,
    RSA_PKCS1_PADDING: 1,
    RSA_NO_PADDING: 3,
    RSA_PKCS1_OAEP_PADDING: 4,
    RSA_PKCS1_PSS_PADDING: 6,
    RSA_PSS_SALTLEN_DIGEST: -1,
  },
};

for (const name of ['Hash', 'Hmac', 'hash']) defineLazy(crypto, name, () => Reflect.get(hashes(), name), true);
for (const name of ['hkdf', 'hkdfSync', 'pbkdf2', 'pbkdf2Sync', 'scrypt', 'scryptSync']) {
  defineLazy(crypto, name, () => Reflect.get(require('./crypto/derive.js'), name), true);
}
for (const name of ['prng', 'pseudoRandomBytes', 'rng']) defineLazy(crypto, name, () => random.randomBytes);
defineLazy(crypto, 'subtle', () => web().subtle, true);
defineLazy(crypto, 'webcrypto', () => web().crypto, true);

module.exports = crypto;
