'use strict';
// The algorithms of Web Crypto whose keys come in pairs.

const { findCurve } = require('./curves.js');
const { bitLengthOf, familyOf, typeOf } = require('./key-object.js');
const native = require('./keys.native');
const { seed } = require('./work.js');
const { exception, firstBits, hashOf, operationFailed, quickWork } = require('./subtle-steps.js');

/** @import { Slots } from './crypto-key.js' */
/** @import { Algorithm, Parameters } from './subtle-types.js' */

const OAEP_PADDING = 4;
const FORMATS = ['spki', 'pkcs8', 'jwk'];
const SIGNS = { public: ['verify'], private: ['sign'] };
const DERIVES = { public: [], private: ['deriveKey', 'deriveBits'] };

/** @param {native.Material} key @param {string} family */
function requireFamily(key, family) {
  if (familyOf(key) !== family) throw exception('DataError', 'Invalid key type');
}

/**
 * @param {(parameters: Parameters, key: Slots) => native.Scheme | undefined} schemeOf None to sign the whole message.
 * @returns {Pick<Algorithm, 'sign' | 'verify'>}
 */
function signatures(schemeOf) {
  /** @param {Parameters} parameters @param {Slots} slots @param {Uint8Array} data @returns {[native.Material, native.Scheme, Uint8Array]} */
  function request(parameters, slots, data) {
    const scheme = schemeOf(parameters, slots);
    return [
      slots.key,
      scheme ?? [0, undefined, false],
      scheme ? require('./hash.js').digestOf(scheme[0], undefined, data) : data,
    ];
  }
  return {
    sign: (...args) => quickWork('signature', () => native.sign(...request(...args), seed())),
    verify: (parameters, key, data, signature) =>
      quickWork('signature', () => native.verify(...request(parameters, key, data), signature)),
  };
}

/** @param {Record<string, string>} operations @param {(bits: string) => string} algOf Takes the number in the name of the hash. @returns {Algorithm} */
const rsa = (operations, algOf) => ({
  operations: { generateKey: 'RsaHashedKeyGenParams', importKey: 'RsaHashedImportParams', ...operations },
  usages: operations.sign ? SIGNS : { public: ['encrypt', 'wrapKey'], private: ['decrypt', 'unwrapKey'] },
  formats: FORMATS,
  describe(key, { hash }) {
    requireFamily(key, 'rsa');
    return { modulusLength: bitLengthOf(key.public[0]), publicExponent: key.public[1], hash };
  },
  jwk: ({ hash }) => ({ kty: 'RSA', alg: hash.name.startsWith('SHA-') ? algOf(hash.name.slice(4)) : undefined }),
  generateKey({ modulusLength, publicExponent: bytes }) {
    const exponent = /** @type {Uint8Array} */ (bytes).reduce((sum, byte) => sum * 256 + byte, 0);
    if (exponent >= 2 ** 32)
      throw exception('OperationError', 'The publicExponent must be equivalent to an unsigned 32-bit value');
    return (done) =>
      native.generateRsaKey(modulusLength, exponent, seed(), (_, key) => done(key ? null : operationFailed(), key));
  },
});

/** @param {string} operation @returns {Algorithm['encrypt']} */
const oaep =
  (operation) =>
  ({ label = new Uint8Array() }, { key, algorithm }, data) =>
    quickWork('cipher', () =>
      native.applyRsa(operation, key, [OAEP_PADDING, hashOf(algorithm).algorithm, label], data, seed()),
    );

/** @param {Parameters} parameters */
function namedCurveOf({ namedCurve }) {
  if (!['P-256', 'P-384', 'P-521'].includes(namedCurve))
    throw exception('NotSupportedError', 'Unrecognized namedCurve');
  return `${findCurve(namedCurve)}`;
}

/** @param {string} family @param {Record<string, string>} operations @returns {Algorithm} */
function onCurve(family, operations) {
  const isNamed = family === 'ec';
  const curve = isNamed ? namedCurveOf : () => family;
  return {
    operations: {
      generateKey: isNamed ? 'EcKeyGenParams' : 'Algorithm',
      importKey: isNamed ? 'EcKeyImportParams' : 'Algorithm',
      ...operations,
    },
    usages: operations.sign ? SIGNS : DERIVES,
    formats: [...FORMATS, 'raw', 'raw-public'],
    curve,
    describe(key, parameters) {
      requireFamily(key, family);
      if (key.algorithm !== curve(parameters)) throw exception('DataError', 'Named curve mismatch');
      return isNamed ? { namedCurve: parameters.namedCurve } : {};
    },
    jwk: ({ name }) => ({ kty: isNamed ? 'EC' : 'OKP', alg: name === 'Ed25519' ? name : undefined }),
    generateKey(parameters) {
      const name = curve(parameters);
      return quickWork('key pair', () => native.generateKey(name, seed()));
    },
  };
}

/** @type {NonNullable<Algorithm['deriveBits']>} */
function deriveBits({ name, public: peer }, { key }, length) {
  if (typeOf(peer.key) !== 'public') throw exception('InvalidAccessError', 'algorithm.public must be a public key');
  if (peer.algorithm.name !== name) throw exception('InvalidAccessError', 'key algorithm mismatch');
  if (peer.key.algorithm !== key.algorithm) throw exception('InvalidAccessError', 'Named curve mismatch');
  const agree = quickWork('shared secret', () => native.agree(key, peer.key));
  return (done) =>
    agree((error, secret) => {
      if (error || length === null) done(error, secret);
      else if (length > secret.length * 8) done(exception('OperationError', 'derived bit length is too small'));
      else done(null, firstBits(secret, length));
    });
}

/** @param {string} dictionary */
const signing = (dictionary) => ({ sign: dictionary, verify: dictionary });
const agreeing = { deriveBits: 'EcdhKeyDeriveParams' };
const encrypting = { encrypt: 'RsaOaepParams', decrypt: 'RsaOaepParams', wrapKey: 'RsaOaepParams' };

/** @type {Record<string, Algorithm>} */
module.exports = {
  ECDH: { ...onCurve('ec', agreeing), deriveBits },
  ECDSA: {
    ...onCurve('ec', signing('EcdsaParams')),
    ...signatures((parameters) => [hashOf(parameters).algorithm, undefined, true]),
  },
  Ed25519: { ...onCurve('ed25519', signing('Algorithm')), ...signatures(() => undefined) },
  'RSA-OAEP': {
    ...rsa(encrypting, (bits) => (bits === '1' ? 'RSA-OAEP' : `RSA-OAEP-${bits}`)),
    encrypt: oaep('publicEncrypt'),
    decrypt: oaep('privateDecrypt'),
  },
  'RSA-PSS': {
    ...rsa(signing('RsaPssParams'), (bits) => `PS${bits}`),
    ...signatures(({ saltLength }, { algorithm }) => [hashOf(algorithm).algorithm, saltLength, false]),
  },
  'RSASSA-PKCS1-v1_5': {
    ...rsa(signing('Algorithm'), (bits) => `RS${bits}`),
    ...signatures((_, { algorithm }) => [hashOf(algorithm).algorithm, undefined, false]),
  },
  X25519: { ...onCurve('x25519', agreeing), deriveBits },
};
