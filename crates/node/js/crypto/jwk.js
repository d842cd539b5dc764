'use strict';
// Asymmetric keys as JSON Web Keys (RFC 7518 and RFC 8037).

const { Buffer } = require('../buffer.js');
const { CURVES, coordinatesOf, findCurve } = require('./curves.js');
const { cryptoError, lacks } = require('./errors.js');
const { familyOf } = require('./key-object.js');
const native = require('./keys.native');

/** @import { Material } from './keys.native' */

const RSA_PUBLIC = ['n', 'e'];
const RSA_PRIVATE = ['d', 'p', 'q', 'dp', 'dq', 'qi'];
/** @type {Record<string, string>} */
const OCTET_CURVES = { ed25519: 'Ed25519', x25519: 'X25519' };

/** @param {Uint8Array} bytes */
const encode = (bytes) => Buffer.from(bytes).toString('base64url');

/** @param {Uint8Array} number */
const trimmed = (number) => number.subarray(number.findIndex((byte) => byte !== 0));

/** @param {Material} key @returns {Record<string, any>} */
function writeJwk(key) {
  const secret = key.private.length > 0 && { d: encode(key.private[0]) };
  switch (familyOf(key)) {
    case 'rsa': {
      const names = [...RSA_PUBLIC, ...RSA_PRIVATE];
      return {
        kty: 'RSA',
        ...Object.fromEntries([...key.public, ...key.private].map((part, index) => [names[index], encode(part)])),
      };
    }
    case 'ec': {
      const [x, y] = coordinatesOf(key.public[0]).map(encode);
      return { kty: 'EC', x, y, crv: CURVES[key.algorithm].jwk, ...secret };
    }
    case 'rsa-pss':
      throw cryptoError('JWK_UNSUPPORTED_KEY_TYPE', 'Unsupported JWK Key Type.');
    default:
      return { kty: 'OKP', crv: OCTET_CURVES[key.algorithm], x: encode(key.public[0]), ...secret };
  }
}

/** The key is private if `d` is there. @param {Record<string, any>} jwk @returns {Material} */
function readJwk(jwk) {
  const { kty, crv } = jwk;
  const invalid = () => cryptoError('INVALID_JWK', `Invalid JWK ${kty} key`, TypeError);
  /** @param {string} name */
  function read(name) {
    if (typeof jwk[name] !== 'string') throw invalid();
    return new Uint8Array(Buffer.from(jwk[name], 'base64'));
  }
  const isPrivate = jwk.d !== undefined;
  if (kty === 'RSA') {
    const [publicPart, privatePart] = [RSA_PUBLIC, isPrivate ? RSA_PRIVATE : []].map((names) =>
      names.map(read).map(trimmed),
    );
    return { algorithm: 'rsa', public: publicPart, private: privatePart, limits: undefined };
  }
  if (kty === 'AKP') lacks(`A key of type ${jwk.alg}`);
  if (kty === 'OKP' && (crv === 'Ed448' || crv === 'X448')) lacks(`A key of type ${crv.toLowerCase()}`);
  if (kty !== 'EC' && kty !== 'OKP') throw cryptoError('INVALID_JWK', `Invalid JWK key type: ${kty}`, TypeError);
  if (typeof crv !== 'string') throw invalid();
  const algorithm =
    kty === 'EC' ? findCurve(crv) : Object.keys(OCTET_CURVES).find((name) => OCTET_CURVES[name] === crv);
  if (!algorithm) throw kty === 'EC' ? cryptoError('INVALID_CURVE', 'Invalid EC curve name', TypeError) : invalid();
  /** @param {string} name */
  function coordinate(name) {
    const [number, size] = [trimmed(read(name)), Math.ceil(CURVES[`${algorithm}`].bits / 8)];
    return [...new Uint8Array(Math.max(0, size - number.length)), ...number];
  }
  const point = kty === 'EC' ? Uint8Array.of(4, ...coordinate('x'), ...coordinate('y')) : read('x');
  const key = isPrivate ? native.keyOfSecret(algorithm, read('d')) : native.keyOfPoint(algorithm, point);
  if (!key || Buffer.compare(key.public[0], point) !== 0) throw invalid();
  return key;
}

module.exports = { readJwk, writeJwk };
