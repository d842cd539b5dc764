'use strict';
// Diffie-Hellman over an elliptic curve.

const { errors } = require('../buffer/bytes.js');
const { validateFunction, validateObject, validateString } = require('../internal/validate.js');
const { CURVES, findCurve, formatPoint } = require('./curves.js');
const { cryptoError } = require('./errors.js');
const { bytesOf, present } = require('./input.js');
const { familyOf } = require('./key-object.js');
const native = require('./keys.native');
const { answer, seed } = require('./work.js');

/** @typedef {{ curve: string, key?: native.Material, point?: Uint8Array }} State The point is the key's, unless the program has set another. */

/** @type {WeakMap<object, State>} */
const states = new WeakMap();
/** @param {object} exchange */
const stateOf = (exchange) => /** @type {State} */ (states.get(exchange));

/** @param {string} name */
function requireCurve(name) {
  const curve = findCurve(name);
  if (curve !== name) throw cryptoError('INVALID_CURVE', 'Invalid EC curve name', TypeError);
  return curve;
}

/** Takes the hybrid form too. @param {string} curve @param {Uint8Array} bytes */
function readPoint(curve, bytes) {
  const isHybrid = bytes[0] === 6 + (bytes[bytes.length - 1] & 1);
  return native.keyOfPoint(curve, isHybrid ? Uint8Array.of(4, ...bytes.subarray(1)) : bytes);
}

/** @param {string} curve @param {Uint8Array} bytes */
function requirePoint(curve, bytes) {
  const key = readPoint(curve, bytes);
  if (!key) throw cryptoError('OPERATION_FAILED', 'Failed to convert Buffer to EC_POINT');
  return key.public[0];
}

/** @param {string} [format] */
function requireFormat(format) {
  if (!format || ['compressed', 'hybrid', 'uncompressed'].includes(format)) return format || 'uncompressed';
  throw cryptoError('ECDH_INVALID_FORMAT', `Invalid ECDH format: ${format}`, TypeError);
}

/** @this {object} @param {string} curve @returns {unknown} */
function ECDH(curve) {
  if (!new.target) return Reflect.construct(ECDH, [curve]);
  validateString(curve, 'curve');
  return void states.set(this, { curve: requireCurve(curve) });
}

/** @param {unknown} key @param {string} curve @param {string} [inputEncoding] @param {string} [outputEncoding] @param {string} [format] */
ECDH.convertKey = function convertKey(key, curve, inputEncoding, outputEncoding, format) {
  validateString(curve, 'curve');
  const [bytes, form] = [bytesOf(key, 'key', inputEncoding), requireFormat(format)];
  return bytes.length === 0 ? '' : present(formatPoint(requirePoint(requireCurve(curve), bytes), form), outputEncoding);
};

let hasWarned = false;

/** @type {ThisType<{ getPublicKey: Function }> & Record<string, Function>} */
const members = {
  /** @param {string} [encoding] @param {string} [format] */
  generateKeys(encoding, format) {
    const key = native.generateKey(stateOf(this).curve, seed());
    Object.assign(stateOf(this), { key, point: key.public[0] });
    return this.getPublicKey(encoding, format);
  },

  /** @param {unknown} otherKey @param {string} [inputEncoding] @param {string} [outputEncoding] */
  computeSecret(otherKey, inputEncoding, outputEncoding) {
    const [{ curve, key, point }, bytes] = [stateOf(this), bytesOf(otherKey, 'key', inputEncoding)];
    if (!key || `${key.public[0]}` !== `${point}`) throw cryptoError('INVALID_KEYPAIR', 'Invalid key pair', RangeError);
    const peer = readPoint(curve, bytes);
    if (!peer) throw cryptoError('ECDH_INVALID_PUBLIC_KEY', 'Public key is not valid for specified curve');
    return present(native.agree(key, peer), outputEncoding);
  },

  /** @param {string} [encoding] @param {string} [format] */
  getPublicKey(encoding, format) {
    const [{ point }, form] = [stateOf(this), requireFormat(format)];
    if (!point) throw cryptoError('OPERATION_FAILED', 'Failed to get ECDH public key');
    return present(formatPoint(point, form), encoding);
  },

  /** @param {string} [encoding] */
  getPrivateKey(encoding) {
    const secret = stateOf(this).key?.private[0];
    if (!secret) throw cryptoError('OPERATION_FAILED', 'Failed to get ECDH private key');
    return present(secret.slice(secret.findIndex((byte) => byte !== 0)), encoding);
  },

  /** @param {unknown} secret @param {string} [encoding] */
  setPrivateKey(secret, encoding) {
    const key = native.keyOfSecret(stateOf(this).curve, bytesOf(secret, 'key', encoding));
    if (!key) throw cryptoError('INVALID_KEYTYPE', 'Private key is not valid for specified curve.', RangeError);
    Object.assign(stateOf(this), { key, point: key.public[0] });
    return this;
  },

  /** @param {unknown} key @param {string} [encoding] */
  setPublicKey(key, encoding) {
    if (!hasWarned)
      require('../internal/warnings.js').emitWarning(
        'ecdh.setPublicKey() is deprecated.',
        'DeprecationWarning',
        'DEP0031',
      );
    hasWarned = true;
    stateOf(this).point = requirePoint(stateOf(this).curve, bytesOf(key, 'key', encoding));
    return this;
  },
};
Object.assign(ECDH.prototype, members);

/** @param {{ privateKey: unknown, publicKey: unknown }} options @param {Function} [callback] */
function diffieHellman(options, callback) {
  validateObject(options, 'options');
  if (callback !== undefined) validateFunction(callback, 'callback');
  const [own, peer] = /** @type {const} */ (['privateKey', 'publicKey']).map((name) => {
    if (options[name] === undefined) throw errors().invalidArgValue(`options.${name}`, undefined);
    return require('./key-input.js').readKey(options[name], name === 'privateKey', `options.${name}`);
  });
  const families = [familyOf(own), familyOf(peer)];
  if (families[0] !== families[1] || !['ec', 'x25519'].includes(families[0])) {
    throw cryptoError('INCOMPATIBLE_KEY', `Incompatible key types for Diffie-Hellman: ${families.join(' and ')}`);
  }
  return answer('shared secret', () => present(native.agree(own, peer)), callback);
}

/** @param {string} curve */
const createECDH = (curve) => Reflect.construct(ECDH, [curve]);
const getCurves = () => Object.keys(CURVES);

module.exports = { ECDH, createECDH, diffieHellman, getCurves };
