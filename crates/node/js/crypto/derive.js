'use strict';
// Key derivation. With a callback it holds a thread of the pool for about as long as it would in Node.

const { Buffer } = require('../buffer.js');
const { asBuffer, errors } = require('../buffer/bytes.js');
const native = require('../crypto.native');
const { validateFunction, validateInteger, validateString } = require('../internal/validate.js');
const { digestOf, findHash } = require('./hash.js');
const { bytesOf, keyBytesOf } = require('./input.js');

/** @typedef {(error: null, key: unknown) => void} Callback */
/** @typedef {Record<string, number | undefined>} ScryptOptions */

const INT32_MAX = 2 ** 31 - 1;
const MAX_INFO_BYTES = 1024;

/** @param {any} callback @returns {(error: null, key: Uint8Array) => void} */
function wrapCallback(callback) {
  validateFunction(callback, 'callback');
  return (_, key) => callback(null, asBuffer(key));
}

/** @param {any[]} args @returns {[Uint8Array, Uint8Array, number, number, number]} */
function pbkdf2Arguments([password, salt, iterations, keylen, digest]) {
  validateString(digest, 'digest');
  const [secret, saltBytes] = [bytesOf(password, 'password'), bytesOf(salt, 'salt')];
  validateInteger(iterations, 'iterations', 1, INT32_MAX);
  validateInteger(keylen, 'keylen', 0, INT32_MAX);
  return [secret, saltBytes, keylen, findHash(digest).algorithm, iterations];
}

/**
 * @param {unknown} password @param {unknown} salt @param {number} iterations @param {number} keylen
 * @param {string} digest @param {Callback} callback
 */
function pbkdf2(password, salt, iterations, keylen, digest, callback) {
  const hashName = typeof digest === 'function' ? undefined : digest;
  native.pbkdf2(...pbkdf2Arguments([password, salt, iterations, keylen, hashName]), wrapCallback(callback));
}

/** @param {unknown[]} args */
const pbkdf2Sync = (...args) => asBuffer(native.pbkdf2(...pbkdf2Arguments(args)));

/** @param {ScryptOptions} options @param {string} short @param {string} long @param {number} fallback */
function scryptOption(options, short, long, fallback) {
  if (options[short] !== undefined && options[long] !== undefined) {
    const message = `Option "${short}" cannot be used in combination with option "${long}"`;
    throw errors().codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
  const name = options[short] === undefined ? long : short;
  if (options[name] !== undefined) validateInteger(options[name], name, 0, 2 ** 32 - 1);
  return options[name] || fallback;
}

/** @param {any[]} args @returns {[Uint8Array, Uint8Array, number, [number, number, number]]} */
function scryptArguments([password, salt, keylen, given]) {
  const [secret, saltBytes, options] = [bytesOf(password, 'password'), bytesOf(salt, 'salt'), { ...given }];
  validateInteger(keylen, 'keylen', 0, INT32_MAX);
  const cost = scryptOption(options, 'N', 'cost', 16384);
  const blockSize = scryptOption(options, 'r', 'blockSize', 8);
  const parallelism = scryptOption(options, 'p', 'parallelization', 1);
  if (options.maxmem !== undefined) validateInteger(options.maxmem, 'maxmem', 0);
  const logCost = Math.log2(cost);
  const isValidCost = Number.isInteger(logCost) && logCost >= 1;
  const fits = logCost < 16 * blockSize && blockSize * parallelism < 2 ** 30;
  if (isValidCost && fits && 128 * blockSize * (cost + parallelism + 2) <= (options.maxmem || 32 << 20)) {
    return [secret, saltBytes, keylen, [logCost, blockSize, parallelism]];
  }
  const detail = isValidCost ? ': error:030000AC:digital envelope routines::memory limit exceeded' : '';
  throw errors().codedError(RangeError, 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', `Invalid scrypt params${detail}`);
}

/** @param {unknown} password @param {unknown} salt @param {number} keylen @param {unknown} options @param {Callback} [callback] */
function scrypt(password, salt, keylen, options, callback = undefined) {
  native.scrypt(...scryptArguments([password, salt, keylen, callback && options]), wrapCallback(callback ?? options));
}

/** @param {unknown[]} args */
const scryptSync = (...args) => asBuffer(native.scrypt(...scryptArguments(args)));

/** RFC 5869. @param {string} digest @param {unknown} ikm @param {unknown} salt @param {unknown} info @param {number} length */
function hkdfSync(digest, ikm, salt, info, length) {
  validateString(digest, 'digest');
  const [secret, saltBytes, context] = [keyBytesOf(ikm, 'ikm'), bytesOf(salt, 'salt'), bytesOf(info, 'info')];
  validateInteger(length, 'length', 0, Number.MAX_SAFE_INTEGER);
  if (context.length > MAX_INFO_BYTES) {
    throw errors().outOfRange('info', `must not contain more than ${MAX_INFO_BYTES} bytes`, context.length);
  }
  const { algorithm, size } = findHash(digest);
  if (length > 255 * size) throw errors().codedError(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
  const key = digestOf(algorithm, saltBytes, secret);
  /** @type {Uint8Array[]} */
  const blocks = [new Uint8Array()];
  for (let count = 0; count * size < length; count++) {
    blocks.push(digestOf(algorithm, key, blocks[count], context, Uint8Array.of(count + 1)));
  }
  return new Uint8Array(Buffer.concat(blocks, length)).buffer;
}

/** @param {string} digest @param {unknown} ikm @param {unknown} salt @param {unknown} info @param {number} length @param {Callback} callback */
function hkdf(digest, ikm, salt, info, length, callback) {
  const key = hkdfSync(digest, ikm, salt, info, length);
  validateFunction(callback, 'callback');
  native.queueEmptyWork('hkdf', () => callback(null, key));
}

module.exports = { hkdf, hkdfSync, pbkdf2, pbkdf2Sync, scrypt, scryptSync };
