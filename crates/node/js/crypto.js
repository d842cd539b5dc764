'use strict';
// `node:crypto`. Each part loads when it is first used.

const { defineLazy } = require('#web/globals.js');
const { errors } = require('./buffer/bytes.js');
const { hashNames } = require('./crypto.native');
const { isBinary, viewOf } = require('./crypto/input.js');
const random = require('./crypto/random.js');
const { absentModule } = require('./modules/absent.js');

const PARTS = {
  './crypto/cipher.js': 'Cipheriv Decipheriv createCipheriv createDecipheriv getCipherInfo getCiphers',
  './crypto/derive.js': 'hkdf hkdfSync pbkdf2 pbkdf2Sync scrypt scryptSync',
  './crypto/diffie-hellman.js':
    'DiffieHellman DiffieHellmanGroup createDiffieHellman createDiffieHellmanGroup getDiffieHellman',
  './crypto/ecdh.js': 'ECDH createECDH diffieHellman getCurves',
  './crypto/hash.js': 'Hash Hmac hash',
  './crypto/key-input.js': 'createPrivateKey createPublicKey',
  './crypto/key-object.js': 'KeyObject createSecretKey',
  './crypto/keygen.js': 'generateKey generateKeyPair generateKeyPairSync generateKeySync',
  './crypto/primes.js': 'checkPrime checkPrimeSync generatePrime generatePrimeSync',
  './crypto/rsa.js': 'privateDecrypt privateEncrypt publicDecrypt publicEncrypt',
  './crypto/sign.js': 'Sign Verify createSign createVerify sign verify',
  './crypto/x509.js': 'X509Certificate',
};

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
  timingSafeEqual,
  /** @param {unknown[]} args */
  createHash: (...args) => Reflect.construct(hashes().Hash, args),
  /** @param {unknown[]} args */
  createHmac: (...args) => Reflect.construct(hashes().Hmac, args),
  getFips: () => 0,
  getHashes: () => hashNames(),
  /** @param {ArrayBufferView} array */
  getRandomValues: (array) => web().crypto.getRandomValues(array),
};

for (const [file, names] of Object.entries(PARTS)) {
  for (const name of names.split(' ')) defineLazy(crypto, name, () => require(file)[name], true);
}
defineLazy(crypto, 'constants', () => require('./crypto/constants.js'), true);
for (const name of ['prng', 'pseudoRandomBytes', 'rng']) defineLazy(crypto, name, () => random.randomBytes);
defineLazy(crypto, 'subtle', () => web().subtle, true);
defineLazy(crypto, 'webcrypto', () => web().crypto, true);

module.exports = crypto;
