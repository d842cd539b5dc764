'use strict';
// Signatures, of a whole message or of one that is written in pieces.

const { errors } = require('../buffer/bytes.js');
const hashes = require('../crypto.native');
const { validateFunction, validateString } = require('../internal/validate.js');
const { defineClass } = require('../stream/base.js');
const { Writable } = require('../stream/writable.js');
const { CURVES } = require('./curves.js');
const { cryptoError, opensslError } = require('./errors.js');
const { dataOf, digestOf, findHash } = require('./hash.js');
const { bytesOf, present, viewOf } = require('./input.js');
const { readKey } = require('./key-input.js');
const native = require('./keys.native');
const { answer, seed } = require('./work.js');

/** @import { Material, Scheme } from './keys.native' */
/** @typedef {{ algorithm: number, size: number }} Hash */
/** @typedef {{ [state]: { hash: Hash, id?: number }, update: Function }} Signer */

const PKCS1_PADDING = 1;
const PSS_PADDING = 6;
const SALT_AS_DIGEST = -1;
const ANY_SALT = -2;
const state = Symbol('state');

/** @param {any} options */
function parseOptions(options) {
  const { padding, saltLength, dsaEncoding = 'der', context } = typeof options === 'object' ? (options ?? {}) : {};
  for (const [name, value] of Object.entries({ padding, saltLength })) {
    if (value !== undefined && value !== value >> 0) throw errors().invalidArgValue(`options.${name}`, value);
  }
  if (dsaEncoding !== 'der' && dsaEncoding !== 'ieee-p1363')
    throw errors().invalidArgValue('options.dsaEncoding', dsaEncoding);
  if (context !== undefined && !ArrayBuffer.isView(context)) {
    throw errors().invalidArgType('options.context', ['Buffer', 'TypedArray', 'DataView'], context);
  }
  if (context?.byteLength) require('./errors.js').lacks('A signature with a context');
  return { padding, saltLength, isBare: dsaEncoding !== 'der' };
}

/** @param {Material} key @param {Hash} hash @param {ReturnType<typeof parseOptions>} options @returns {Scheme} */
function schemeOf(key, hash, { padding, saltLength, isBare }) {
  padding ??= key.algorithm === 'rsa-pss' ? PSS_PADDING : PKCS1_PADDING;
  if (!key.algorithm.startsWith('rsa') || padding === PKCS1_PADDING) return [hash.algorithm, undefined, isBare];
  if (padding !== PSS_PADDING) throw opensslError('illegal or unsupported padding mode');
  saltLength ??= key.limits?.[2] ?? ANY_SALT;
  if (saltLength < -4) throw opensslError('invalid salt length');
  return [hash.algorithm, saltLength === SALT_AS_DIGEST ? hash.size : saltLength, isBare];
}

/**
 * Checks the arguments of `sign` or `verify`. The function that it gives makes what their natives take.
 * @param {any} algorithm @param {unknown} data @param {unknown} options @param {boolean} signs
 * @returns {() => [Material, Scheme, Uint8Array]}
 */
function prepare(algorithm, data, options, signs) {
  if (algorithm !== undefined && algorithm !== null) validateString(algorithm, 'algorithm');
  const message = bytesOf(data, 'data');
  if (signs && !options) throw cryptoError('SIGN_KEY_REQUIRED', 'No key provided to sign');
  const [parsed, key] = [parseOptions(options), readKey(options, signs)];
  const hash = findHash(algorithm ?? (key.limits ? hashes.hashNames()[key.limits[0]] : 'sha256'));
  return () => {
    const signsWhole = key.algorithm === 'ed25519';
    if (signsWhole && typeof algorithm === 'string') throw opensslError('invalid digest');
    return [key, schemeOf(key, hash, parsed), signsWhole ? message : digestOf(hash.algorithm, undefined, message)];
  };
}

/** @param {unknown} algorithm @param {unknown} data @param {unknown} key @param {Function} [callback] */
function sign(algorithm, data, key, callback) {
  if (callback !== undefined) validateFunction(callback, 'callback');
  const request = prepare(algorithm, data, key, true);
  return answer('signature', () => present(native.sign(...request(), seed())), callback);
}

/** @param {unknown} algorithm @param {unknown} data @param {unknown} key @param {unknown} signature @param {Function} [callback] */
function verify(algorithm, data, key, signature, callback) {
  if (callback !== undefined) validateFunction(callback, 'callback');
  const [bytes, request] = [viewOf(signature, 'signature'), prepare(algorithm, data, key, false)];
  return answer('signature', () => native.verify(...request(), bytes), callback);
}

/** @param {Signer} signer @param {string} algorithm @param {unknown} options */
function begin(signer, algorithm, options) {
  validateString(algorithm, 'algorithm');
  const name = algorithm.replace(/^ecdsa-with-/i, '').replace(/^dss1$/i, 'sha1');
  const hash = findHash(name, () => cryptoError('INVALID_DIGEST', 'Invalid digest', TypeError));
  signer[state] = { hash, id: hashes.startHash(hash.algorithm) };
  Reflect.apply(Writable, signer, [options]);
}

/** @param {Signer} signer */
function openHash(signer) {
  const { id } = signer[state];
  if (id === undefined) throw cryptoError('INVALID_STATE', 'Not initialised');
  return id;
}

/** @param {Signer} signer @param {unknown} options @param {boolean} signs @returns {[Material, Scheme, Uint8Array]} */
function finish(signer, options, signs) {
  const [key, parsed] = [readKey(options, signs, signs ? 'privateKey' : 'key'), parseOptions(options)];
  if (key.algorithm.endsWith('25519')) throw cryptoError('UNSUPPORTED_OPERATION', 'Unsupported crypto operation');
  const digest = hashes.finishHash(openHash(signer));
  signer[state].id = undefined;
  return [key, schemeOf(key, signer[state].hash, parsed), digest];
}

/** @this {Signer} @param {string} algorithm @param {unknown} [options] @returns {unknown} */
function Sign(algorithm, options) {
  return new.target ? begin(this, algorithm, options) : Reflect.construct(Sign, [algorithm, options]);
}

/** @this {Signer} @param {string} algorithm @param {unknown} [options] @returns {unknown} */
function Verify(algorithm, options) {
  return new.target ? begin(this, algorithm, options) : Reflect.construct(Verify, [algorithm, options]);
}

/** @type {ThisType<Signer> & Record<string, Function>} */
const sharedMembers = {
  /** @param {unknown} chunk @param {string} encoding @param {() => void} callback */
  _write(chunk, encoding, callback) {
    this.update(chunk, encoding);
    callback();
  },

  /** @param {unknown} data @param {string} [encoding] */
  update(data, encoding) {
    const bytes = dataOf(data, 'data', encoding);
    hashes.updateHash(openHash(this), bytes);
    return this;
  },
};

defineClass(Sign, Writable, sharedMembers, {
  /** @this {Signer} @param {unknown} options @param {string} [encoding] */
  sign(options, encoding) {
    if (!options) throw cryptoError('SIGN_KEY_REQUIRED', 'No key provided to sign');
    return present(native.sign(...finish(this, options, true), seed()), encoding);
  },
});

defineClass(Verify, Writable, sharedMembers, {
  /** @this {Signer} @param {unknown} options @param {unknown} signature @param {string} [encoding] */
  verify(options, signature, encoding) {
    const bytes = bytesOf(signature, 'signature', encoding);
    const [key, scheme, digest] = finish(this, options, false);
    const curve = CURVES[key.algorithm];
    if (curve && scheme[2] && bytes.length !== 2 * Math.ceil(curve.bits / 8))
      throw cryptoError('OPERATION_FAILED', 'Malformed signature');
    return native.verify(key, scheme, digest, bytes);
  },
});

/** @param {unknown[]} args */
const createSign = (...args) => Reflect.construct(Sign, args);
/** @param {unknown[]} args */
const createVerify = (...args) => Reflect.construct(Verify, args);

module.exports = { Sign, Verify, createSign, createVerify, sign, verify };
