'use strict';
// Finds and checks primes.

const { Buffer } = require('../buffer.js');
const { errors } = require('../buffer/bytes.js');
const { validateBoolean, validateFunction, validateInteger, validateObject } = require('../internal/validate.js');
const { opensslError } = require('./errors.js');
const { viewOf } = require('./input.js');
const native = require('./keys.native');
const { randomBytes } = require('./random.js');
const { answer, seed } = require('./work.js');

const INT32_MAX = 2 ** 31 - 1;
/** OpenSSL's limit on a number. */
const MOST_BYTES = 2 ** 26 - 8;

/** @param {Uint8Array} bytes */
const toBigInt = (bytes) => BigInt(`0x0${Buffer.from(bytes).toString('hex')}`);

/** Big-endian, and no longer than it must be. @param {bigint} number */
function fromBigInt(number) {
  const hex = number === 0n ? '' : number.toString(16);
  return Buffer.from(hex.length % 2 ? `0${hex}` : hex, 'hex');
}

/** @param {number} bits */
const randomBits = (bits) =>
  BigInt.asUintN(bits, toBigInt(/** @type {Uint8Array} */ (randomBytes(Math.ceil(bits / 8)))));

/** @param {unknown} value @param {string} name */
function bytesOfNumber(value, name) {
  if (typeof value !== 'bigint')
    return viewOf(value, name, ['ArrayBuffer', 'TypedArray', 'Buffer', 'DataView', 'bigint']);
  if (value < 0) throw errors().outOfRange(name, '>= 0', value);
  return fromBigInt(value);
}

/** A prime that leaves `remainder` when divided by `step`. @param {number} bits @param {boolean} isSafe @param {bigint} step @param {bigint} remainder */
function findInProgression(bits, isSafe, step, remainder) {
  const least = 1n << BigInt(bits - 1);
  const start = least + randomBits(bits - 1);
  for (let candidate = start - (start % step) + remainder; ; candidate += step) {
    if (candidate >= least && native.isPrime(fromBigInt(candidate), isSafe)) return fromBigInt(candidate);
  }
}

/** @param {number} size @param {Record<string, any>} options @param {Function} [callback] */
function findPrime(size, options, callback) {
  validateInteger(size, 'size', 1, INT32_MAX);
  validateObject(options, 'options');
  const { safe = false, bigint = false } = options;
  validateBoolean(safe, 'options.safe');
  validateBoolean(bigint, 'options.bigint');
  const [add, rem] = ['add', 'rem'].map((name) =>
    options[name] === undefined ? undefined : toBigInt(bytesOfNumber(options[name], `options.${name}`)),
  );
  /** @param {Uint8Array} prime */
  const shape = (prime) => (bigint ? toBigInt(prime) : new Uint8Array(prime).buffer);
  if (add !== undefined) {
    const invalid = add === 0n || add >> BigInt(size) > 0 ? 'add' : rem !== undefined && rem >= add && 'rem';
    if (invalid) throw errors().codedError(RangeError, 'ERR_OUT_OF_RANGE', `invalid options.${invalid}`);
    return answer('prime', () => shape(findInProgression(size, safe, add, rem ?? (safe ? 3n : 1n))), callback);
  }
  if (callback)
    return native.generatePrime(size, safe, seed(), (_, prime) =>
      prime ? callback(undefined, shape(prime)) : callback(opensslError('bits too small')),
    );
  const prime = native.generatePrime(size, safe, seed());
  if (!prime) throw opensslError('bits too small');
  return shape(prime);
}

/** @param {unknown} candidate @param {{ checks?: number }} [options] */
function checkPrimeSync(candidate, options = {}) {
  const bytes = bytesOfNumber(candidate, 'candidate');
  validateObject(options, 'options');
  if (options.checks !== undefined) validateInteger(options.checks, 'options.checks', 0, INT32_MAX);
  if (bytes.length > MOST_BYTES) throw opensslError('bignum too long');
  return native.isPrime(bytes, false);
}

/** @param {unknown} candidate @param {any} [options] @param {any} [callback] */
function checkPrime(candidate, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  const isPrime = checkPrimeSync(candidate, options);
  validateFunction(callback, 'callback');
  answer(
    'prime',
    () => isPrime,
    () => callback(undefined, isPrime),
  );
}

/** @param {number} size @param {any} [options] @param {any} [callback] */
function generatePrime(size, options = {}, callback = undefined) {
  validateInteger(size, 'size', 1, INT32_MAX);
  if (typeof options === 'function') [options, callback] = [{}, options];
  validateFunction(callback, 'callback');
  findPrime(size, options, callback);
}

/** @param {number} size */
const generatePrimeSync = (size, options = {}) => findPrime(size, options);

module.exports = { checkPrime, checkPrimeSync, fromBigInt, generatePrime, generatePrimeSync, randomBits, toBigInt };
