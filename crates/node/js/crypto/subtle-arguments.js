'use strict';
// Web IDL's conversions of the arguments of SubtleCrypto, with Node's wording.

const { isObject } = require('#web/webidl.js');
const { kindOf } = require('#web/values.native');
const { errors } = require('../buffer/bytes.js');
const { exception } = require('./subtle-steps.js');

/** @import { Algorithm, Parameters } from './subtle-types.js' */
/** @typedef {(value: any, subject: string) => any} Converter `subject` begins the message of an error. */

const USAGES =
  'encrypt decrypt sign verify deriveKey deriveBits wrapKey unwrapKey encapsulateKey encapsulateBits decapsulateKey decapsulateBits'.split(
    ' ',
  );
const FORMATS = 'raw raw-public raw-seed raw-secret raw-private pkcs8 spki jwk'.split(' ');
const DIGESTS = ['SHA-1', 'SHA-256', 'SHA-384', 'SHA-512', 'SHA3-256', 'SHA3-384', 'SHA3-512'];
const ONLY_IN_NODE =
  /^(?:(?:Ed|X)448|AES-OCB|Argon2i?d?|ML-(?:DSA|KEM)-\d+|(?:cSHAKE|KMAC|TurboSHAKE|KT)(?:128|256))$/i;
const NORMALIZING = 'Failed to normalize algorithm:';

/** @param {string} message */
const typeError = (message, code = 'ERR_INVALID_ARG_TYPE') => errors().codedError(TypeError, code, message);

/** @param {string} type @param {string[]} allowed @returns {Converter} */
const enumeration = (type, allowed) => (value, subject) => {
  if (allowed.includes(`${value}`)) return `${value}`;
  throw typeError(`${subject} '${value}' is not a valid enum value of type ${type}.`, 'ERR_INVALID_ARG_VALUE');
};

/** @param {number} bits @returns {Converter} */
const unsigned = (bits) => (value, subject) => {
  const number = Math.trunc(+value) + 0;
  if (!Number.isFinite(number)) throw typeError(`${subject} is not a finite number.`);
  if (number >= 0 && number < 2 ** bits) return number;
  throw typeError(`${subject} is outside the expected range of 0 to ${2 ** bits - 1}.`, 'ERR_OUT_OF_RANGE');
};

/** A copy. @type {Converter} */
function bytes(value, subject) {
  const isView = ArrayBuffer.isView(value);
  if (isView && kindOf(value.buffer) !== 'ArrayBuffer')
    throw typeError(`${subject} is a view on a SharedArrayBuffer, which is not allowed.`);
  if (!isView && kindOf(value) !== 'ArrayBuffer')
    throw typeError(`${subject} is not instance of ArrayBuffer, Buffer, TypedArray, or DataView.`);
  if (value.byteLength === 0) return new Uint8Array();
  return (isView ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength) : new Uint8Array(value)).slice();
}

/** Its slots. @type {Converter} */
function key(value, subject) {
  const { isCryptoKey, slotsOf } = require('./crypto-key.js');
  if (!isCryptoKey(value)) throw typeError(`${subject} is not of type CryptoKey.`);
  return slotsOf(value);
}

/** @type {Converter} */
function usages(value, subject) {
  if (!isObject(value) || !(Symbol.iterator in value)) throw typeError(`${subject} cannot be converted to sequence.`);
  const given = Array.from(/** @type {unknown[]} */ (value), (each, index) =>
    enumeration('KeyUsage', USAGES)(each, `${subject}[${index}]`),
  );
  return USAGES.filter((usage) => given.includes(usage));
}

/** @type {Converter} */
const text = (value) => `${value}`;
/** @type {Converter} */
const hash = (value) => normalize(value, 'digest');

/** @type {Record<string, Record<string, Converter>>} A member whose name ends with `?` is optional. */
const DICTIONARIES = {
  Algorithm: {},
  AeadParams: { 'additionalData?': bytes, iv: bytes, 'tagLength?': unsigned(8) },
  AesCbcParams: { iv: bytes },
  AesCtrParams: { counter: bytes, length: unsigned(8) },
  AesDerivedKeyParams: { length: unsigned(16) },
  AesKeyGenParams: { length: unsigned(16) },
  EcKeyGenParams: { namedCurve: text },
  EcKeyImportParams: { namedCurve: text },
  EcdhKeyDeriveParams: { public: key },
  EcdsaParams: { hash },
  HkdfParams: { hash, info: bytes, salt: bytes },
  HmacImportParams: { hash, 'length?': unsigned(32) },
  HmacKeyGenParams: { hash, 'length?': unsigned(32) },
  Pbkdf2Params: { hash, iterations: unsigned(32), salt: bytes },
  RsaHashedImportParams: { hash },
  RsaHashedKeyGenParams: { modulusLength: unsigned(32), publicExponent: bytes, hash },
  RsaOaepParams: { 'label?': bytes },
  RsaPssParams: { saltLength: unsigned(32) },
};

/** @type {Record<string, Algorithm> | undefined} A program that only wants a digest does not load them. */
let loaded;
const algorithms = () => (loaded ??= { ...require('./subtle-secret-keys.js'), ...require('./subtle-key-pairs.js') });

/** @param {object} given @param {string} type @param {Record<string, Converter>} members */
function readDictionary(given, type, members) {
  /** @type {any} */
  const result = {};
  for (const [member, convert] of Object.entries(members)) {
    const name = member.replace('?', '');
    const value = Reflect.get(given, name);
    if (value !== undefined) result[name] = convert(value, `${NORMALIZING} ${name} in passed algorithm`);
    else if (name === member) {
      const problem = `passed algorithm cannot be converted to '${type}' because '${name}' is required in '${type}'.`;
      throw typeError(`${NORMALIZING} ${problem}`, 'ERR_MISSING_OPTION');
    }
  }
  return result;
}

/** https://w3c.github.io/webcrypto/#algorithm-normalization @param {unknown} identifier @param {string} operation @returns {Parameters} */
function normalize(identifier, operation) {
  const given = isObject(identifier) ? identifier : { name: `${identifier}` };
  const label = readDictionary(given, 'Algorithm', { name: text }).name;
  const isDigest = operation === 'digest';
  const name = (isDigest ? DIGESTS : Object.keys(algorithms())).find(
    (each) => each.toUpperCase() === label.toUpperCase(),
  );
  const type = name && (isDigest ? 'Algorithm' : algorithms()[name].operations[operation]);
  if (type) return { name, ...readDictionary(given, type, DICTIONARIES[type]) };
  if (ONLY_IN_NODE.test(label)) require('./errors.js').lacks(`${label} of crypto.subtle`);
  throw exception('NotSupportedError', 'Unrecognized algorithm name');
}

module.exports = { algorithms, bytes, format: enumeration('KeyFormat', FORMATS), key, normalize, typeError, usages };
