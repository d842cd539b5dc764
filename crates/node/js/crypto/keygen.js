'use strict';
// Makes key pairs and secret keys.

const { errors } = require('../buffer/bytes.js');
const { queueEmptyWork } = require('../crypto.native');
const {
  validateFunction,
  validateInteger,
  validateObject,
  validateOneOf,
  validateString,
} = require('../internal/validate.js');
const { findCurve } = require('./curves.js');
const { cryptoError, lacks, opensslError } = require('./errors.js');
const { findHash } = require('./hash.js');
const { parseEncoding } = require('./key-encoding.js');
const { keyObjectOf, publicPartOf } = require('./key-object.js');
const native = require('./keys.native');
const { randomBytes } = require('./random.js');
const { answer, seed } = require('./work.js');

/** @import { Material } from './keys.native' */
/** @typedef {(error: Error | null, key: Material) => void} Done */

const UINT32_MAX = 2 ** 32 - 1;
const ONLY_IN_NODE = /^(?:dsa|dh|ed448|x448|ml-dsa-\d+|ml-kem-\d+|slh-dsa-sha(?:2|ke)-\d+[fs])$/;

/** @param {Record<string, any>} options @returns {Material['limits']} */
function pssLimits({ hashAlgorithm, mgf1HashAlgorithm, saltLength }) {
  if (saltLength !== undefined) validateInteger(saltLength, 'options.saltLength', 0, 2 ** 31 - 1);
  if (hashAlgorithm !== undefined) validateString(hashAlgorithm, 'options.hashAlgorithm');
  if (mgf1HashAlgorithm !== undefined) validateString(mgf1HashAlgorithm, 'options.mgf1HashAlgorithm');
  if ((hashAlgorithm ?? mgf1HashAlgorithm ?? saltLength) === undefined) return undefined;
  if (saltLength > 255) lacks('An RSA-PSS key with a salt of over 255 bytes');
  const hash = findHash(hashAlgorithm ?? 'sha1');
  const invalidMask = () => cryptoError('INVALID_DIGEST', `Invalid MGF1 digest: ${mgf1HashAlgorithm}`, TypeError);
  const mask = mgf1HashAlgorithm === undefined ? hash : findHash(mgf1HashAlgorithm, invalidMask);
  return [hash.algorithm, mask.algorithm, saltLength ?? hash.size];
}

/** @param {string} algorithm @param {any} options @param {Done} [done] */
function generateRsa(algorithm, options, done) {
  validateObject(options, 'options');
  const [bits, exponent] = [options.modulusLength, options.publicExponent ?? 0x10001];
  validateInteger(bits, 'options.modulusLength', 0, UINT32_MAX);
  validateInteger(exponent, 'options.publicExponent', 0, UINT32_MAX);
  const limits = algorithm === 'rsa-pss' ? pssLimits(options) : undefined;
  const failure = () => opensslError(bits < 512 ? 'key size too small' : 'invalid modulus');
  /** @param {Material | undefined} key */
  const finish = (key) => /** @type {Material} */ (key && { ...key, algorithm, limits });
  if (done) return native.generateRsaKey(bits, exponent, seed(), (_, key) => done(key ? null : failure(), finish(key)));
  const key = native.generateRsaKey(bits, exponent, seed());
  if (!key) throw failure();
  return finish(key);
}

/** @param {any} options */
function curveOf(options) {
  validateObject(options, 'options');
  const { namedCurve, paramEncoding } = options;
  validateString(namedCurve, 'options.namedCurve');
  if (paramEncoding === 'explicit') lacks('An elliptic curve with explicit parameters');
  if ((paramEncoding ?? 'named') !== 'named') throw errors().invalidArgValue('options.paramEncoding', paramEncoding);
  const curve = findCurve(namedCurve);
  if (!curve) throw cryptoError('INVALID_CURVE', 'Invalid EC curve name', TypeError);
  return curve;
}

/** With `done`, it works on the thread pool. @param {string} type @param {unknown} options @param {Done} [done] */
function generate(type, options, done) {
  if (options !== undefined) validateObject(options, 'options');
  if (type === 'rsa' || type === 'rsa-pss') return generateRsa(type, options, done);
  if (ONLY_IN_NODE.test(type)) lacks(`A key of type ${type}`);
  if (!['ec', 'ed25519', 'x25519'].includes(type))
    throw errors().invalidArgValue('type', type, 'must be a supported key type');
  const algorithm = type === 'ec' ? curveOf(options) : type;
  return answer('key pair', () => native.generateKey(algorithm, seed()), done);
}

/** Checks the encodings, and gives the function that writes a pair in them. @param {string} type @param {any} options */
function pairWriter(type, options) {
  validateString(type, 'type');
  const [writePublic, writePrivate] = ['public', 'private'].map((side) => {
    const [name, given] = [`options.${side}KeyEncoding`, options?.[`${side}KeyEncoding`]];
    if (given === undefined || given === null) return keyObjectOf;
    if (typeof given !== 'object') throw errors().invalidArgValue(name, given);
    const encoding = parseEncoding(given, name, [side], type || 'unknown');
    if (encoding.cipher !== undefined) require('./cipher-state.js').requireCipher(encoding.cipher);
    return (/** @type {Material} */ key) => require('./key-output.js').writeKey(key, encoding);
  });
  return (/** @type {Material} */ key) => ({
    publicKey: writePublic(publicPartOf(key)),
    privateKey: writePrivate(key),
  });
}

/** @param {string} type @param {unknown} [options] */
function generateKeyPairSync(type, options) {
  return pairWriter(type, options)(/** @type {Material} */ (generate(type, options)));
}

/** @param {string} type @param {any} options @param {any} [callback] */
function generateKeyPair(type, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  validateFunction(callback, 'callback');
  const write = pairWriter(type, options);
  generate(type, options, (error, key) => {
    if (error) return callback(error);
    let pair;
    try {
      pair = write(key);
    } catch (failure) {
      return callback(failure);
    }
    return callback(null, pair.publicKey, pair.privateKey);
  });
}

/** @param {string} type @param {unknown} [options] */
const promisedKeyPair = (type, options) =>
  new Promise((resolve, reject) => {
    /** @type {(error: unknown, publicKey: unknown, privateKey: unknown) => void} */
    const callback = (error, publicKey, privateKey) => (error ? reject(error) : resolve({ publicKey, privateKey }));
    generateKeyPair(type, options, callback);
  });
Object.defineProperty(generateKeyPair, Symbol.for('nodejs.util.promisify.custom'), { value: promisedKeyPair });

/** @param {string} type @param {{ length: number }} options */
function generateKeySync(type, options) {
  validateString(type, 'type');
  validateObject(options, 'options');
  if (type === 'hmac') validateInteger(options.length, 'options.length', 8, 2 ** 31 - 1);
  else if (type === 'aes') validateOneOf(options.length, 'options.length', [128, 192, 256]);
  else throw errors().invalidArgValue('type', type, 'must be a supported key type');
  return keyObjectOf(/** @type {Uint8Array} */ (randomBytes(options.length >> 3)));
}

/** @param {string} type @param {any} options @param {any} [callback] */
function generateKey(type, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  validateFunction(callback, 'callback');
  const key = generateKeySync(type, options);
  queueEmptyWork('key', () => callback(null, key));
}

module.exports = { generateKey, generateKeyPair, generateKeyPairSync, generateKeySync };
