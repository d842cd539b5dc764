'use strict';
// The algorithms of Web Crypto whose keys are secret.

const { Buffer } = require('../buffer.js');
const { pbkdf2 } = require('../crypto.native');
const { randomFillSync } = require('./random.js');
const { exception, firstBits, hashOf, quickWork } = require('./subtle-steps.js');

/** @import { Algorithm, Parameters } from './subtle-types.js' */
/** @typedef {(parameters: Parameters, key: Uint8Array, data: Uint8Array, encrypts: boolean) => () => Uint8Array} Convert */

const AES_LENGTHS = [128, 192, 256];
const NOTHING = new Uint8Array();
/** @type {Record<string, number>} The block of each hash, in bits. */
const HMAC_LENGTHS = { 'SHA-1': 512, 'SHA-256': 512, 'SHA-384': 1024, 'SHA-512': 1024 };

/** @param {string} message */
const operationError = (message) => exception('OperationError', message);
/** @param {number} bits */
const randomKey = (bits) =>
  quickWork('key', () => firstBits(randomFillSync(new Uint8Array(Math.ceil(bits / 8))), bits));

/** @param {string} name @param {boolean} encrypts @param {Uint8Array} key @param {Uint8Array} iv @param {number} [tagLength] */
function startCipher(name, encrypts, key, iv, tagLength) {
  const { CipherState, requireCipher } = require('./cipher-state.js');
  return new CipherState(requireCipher(name), encrypts, key, iv, tagLength);
}

/** @param {string} mode @param {Uint8Array} key */
const aesName = (mode, key) => `aes-${key.length * 8}-${mode}`;

/** @param {Convert} convert @returns {Pick<Algorithm, 'encrypt' | 'decrypt'>} */
const bothWays = (convert) => ({
  encrypt: (parameters, { key }, data) => quickWork('cipher', convert(parameters, key, data, true)),
  decrypt: (parameters, { key }, data) => quickWork('cipher', convert(parameters, key, data, false)),
});

/** @param {Parameters} parameters */
function aesLength({ length }) {
  if (!AES_LENGTHS.includes(length)) throw operationError('AES key length must be 128, 192, or 256 bits');
  return length;
}

/** @param {string} mode @param {string | undefined} dictionary None if it only wraps keys. @param {Convert} convert @returns {Algorithm} */
const aes = (mode, dictionary, convert) => ({
  operations: {
    generateKey: 'AesKeyGenParams',
    importKey: 'Algorithm',
    keyLength: 'AesDerivedKeyParams',
    wrapKey: dictionary ?? 'Algorithm',
    ...(dictionary && { encrypt: dictionary, decrypt: dictionary }),
  },
  usages: { secret: [...(dictionary ? ['encrypt', 'decrypt'] : []), 'wrapKey', 'unwrapKey'] },
  formats: ['raw', 'raw-secret', 'jwk'],
  describe(key) {
    if (!AES_LENGTHS.includes(key.length * 8)) throw exception('DataError', 'Invalid key length');
    return { length: key.length * 8 };
  },
  jwk: ({ length }) => ({ kty: 'oct', alg: `A${length}${mode}` }),
  generateKey: (parameters) => randomKey(aesLength(parameters)),
  keyLength: aesLength,
  ...bothWays(convert),
});

/** Only the last `length` bits of the counter count, and they wrap around. @type {Convert} */
function convertCtr({ counter, length }, key, data, encrypts) {
  if (counter.length !== 16) throw operationError('algorithm.counter must contain exactly 16 bytes');
  if (length === 0 || length > 128) throw operationError('AES-CTR algorithm.length must be between 1 and 128');
  return () => {
    const [start, range] = [BigInt(`0x${Buffer.from(counter).toString('hex')}`), 1n << BigInt(length)];
    if (data.length > range * 16n) throw new Error('Cipher job failed');
    const beforeWrap = Number(range - (start % range)) * 16;
    const wrapped = Buffer.from((start - (start % range)).toString(16).padStart(32, '0'), 'hex');
    /** @param {Uint8Array} iv @param {Uint8Array} piece */
    const convert = (iv, piece) => startCipher(aesName('ctr', key), encrypts, key, iv).update(piece);
    return Buffer.concat([convert(counter, data.subarray(0, beforeWrap)), convert(wrapped, data.subarray(beforeWrap))]);
  };
}

/** @type {Convert} */
function convertCbc({ iv }, key, data, encrypts) {
  if (iv.length !== 16) throw operationError('algorithm.iv must contain exactly 16 bytes');
  return () => startCipher(aesName('cbc', key), encrypts, key, iv).convertAll(data);
}

/** The tag follows the ciphertext. @type {Convert} */
function convertAead({ name, iv, additionalData = NOTHING, tagLength = 128 }, key, data, encrypts) {
  const isGcm = name === 'AES-GCM';
  if (!(isGcm ? [32, 64, 96, 104, 112, 120, 128] : [128]).includes(tagLength)) {
    throw operationError(`${tagLength} is not a valid ${name} tag length`);
  }
  if (!isGcm && iv.length !== 12) throw operationError('algorithm.iv must contain exactly 12 bytes');
  const size = tagLength / 8;
  return () => {
    if (iv.length < 12 || (!encrypts && data.length < size)) throw new Error('Cipher job failed');
    const cipher = startCipher(isGcm ? aesName('gcm', key) : name, encrypts, key, iv, size);
    cipher.associate(additionalData);
    if (encrypts) return Buffer.concat([cipher.update(data), cipher.finish(), cipher.tag ?? NOTHING]);
    cipher.expect(data.subarray(-size));
    return cipher.convertAll(data.subarray(0, -size));
  };
}

/** @type {Convert} */
const convertKw = (_, key, data, encrypts) => () =>
  startCipher(`id-aes${key.length * 8}-wrap`, encrypts, key, new Uint8Array(8).fill(0xa6)).update(data);

/** @type {Algorithm} */
const chacha = {
  ...aes('', 'AeadParams', convertAead),
  operations: {
    generateKey: 'Algorithm',
    importKey: 'Algorithm',
    keyLength: 'Algorithm',
    encrypt: 'AeadParams',
    decrypt: 'AeadParams',
    wrapKey: 'AeadParams',
  },
  formats: ['raw-secret', 'jwk'],
  describe(key) {
    if (key.length !== 32) throw exception('DataError', 'Invalid key length');
    return {};
  },
  jwk: () => ({ kty: 'oct', alg: 'C20P' }),
  generateKey: () => randomKey(256),
  keyLength: () => 256,
};

/** @param {Parameters} parameters */
function hmacLength({ hash, length = HMAC_LENGTHS[hash.name] }) {
  if (length === undefined) throw exception('NotSupportedError', 'Explicit algorithm length member is required');
  if (length === 0) throw operationError('HmacKeyGenParams.length cannot be 0');
  return length;
}

/** @param {import('./crypto-key.js').Slots} slots @param {Uint8Array} data */
const macOf = ({ key, algorithm }, data) => require('./hash.js').digestOf(hashOf(algorithm).algorithm, key, data);

/** @type {Algorithm} */
const hmac = {
  operations: {
    generateKey: 'HmacKeyGenParams',
    importKey: 'HmacImportParams',
    keyLength: 'HmacImportParams',
    sign: 'Algorithm',
    verify: 'Algorithm',
  },
  usages: { secret: ['sign', 'verify'] },
  formats: ['raw', 'raw-secret', 'jwk'],
  describe(key, { hash, length = key.length * 8 }) {
    if (key.length === 0) throw exception('DataError', 'Zero-length key is not supported');
    if (length === 0) throw exception('DataError', 'HmacImportParams.length cannot be 0');
    if (Math.ceil(length / 8) !== key.length) throw exception('DataError', 'Invalid key length');
    return { length, hash };
  },
  jwk: ({ hash }) => ({ kty: 'oct', alg: hash.name in HMAC_LENGTHS ? `HS${hash.name.slice(4)}` : undefined }),
  generateKey: (parameters) => randomKey(hmacLength(parameters)),
  keyLength: hmacLength,
  sign: (_, key, data) => quickWork('signature', () => macOf(key, data)),
  verify: (_, key, data, signature) => quickWork('signature', () => Buffer.compare(macOf(key, data), signature) === 0),
};

/** @param {string} dictionary @param {(parameters: Parameters, key: Uint8Array, size: number) => import('./subtle-types.js').Work} derive @returns {Algorithm} */
const derivation = (dictionary, derive) => ({
  operations: { importKey: 'Algorithm', keyLength: 'Algorithm', deriveBits: dictionary },
  usages: { secret: ['deriveKey', 'deriveBits'] },
  formats: ['raw', 'raw-secret'],
  describe: () => ({}),
  keyLength: () => null,
  deriveBits(parameters, { key }, length) {
    if (length === null) throw operationError('length cannot be null');
    if (length % 8) throw operationError('length must be a multiple of 8');
    return length === 0 ? (done) => done(null, NOTHING) : derive(parameters, key, length / 8);
  },
});

/** @type {Record<string, Algorithm>} */
module.exports = {
  'AES-CBC': aes('CBC', 'AesCbcParams', convertCbc),
  'AES-CTR': aes('CTR', 'AesCtrParams', convertCtr),
  'AES-GCM': aes('GCM', 'AeadParams', convertAead),
  'AES-KW': aes('KW', undefined, convertKw),
  'ChaCha20-Poly1305': chacha,
  HKDF: derivation('HkdfParams', ({ hash, salt, info }, key, size) =>
    quickWork('hkdf', () => new Uint8Array(require('./derive.js').hkdfSync(hash.name, key, salt, info, size))),
  ),
  HMAC: hmac,
  PBKDF2: derivation('Pbkdf2Params', (parameters, key, size) => {
    if (parameters.iterations === 0) throw operationError('iterations cannot be zero');
    return (done) => pbkdf2(key, parameters.salt, size, hashOf(parameters).algorithm, parameters.iterations, done);
  }),
};
