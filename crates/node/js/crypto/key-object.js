'use strict';
// KeyObject. A key is plain data in the heap, so a snapshot or a message copies it like any other.

const { serializable } = require('#web/webidl.js');
const { Buffer } = require('../buffer.js');
const { errors } = require('../buffer/bytes.js');
const { hashNames } = require('../crypto.native');
const { validateObject, validateOneOf } = require('../internal/validate.js');
const { bytesOf } = require('./input.js');

/** @import { Material } from './keys.native' */
/** @typedef {Uint8Array | Material} Key The bytes of a secret key, or the numbers of an asymmetric one. */

const FILE = '#node/crypto/key-object.js';

/** @param {Key} key */
function typeOf(key) {
  if (ArrayBuffer.isView(key)) return 'secret';
  return key.private.length > 0 ? 'private' : 'public';
}

/** Node's `asymmetricKeyType`. @param {Material} key */
const familyOf = ({ algorithm }) => (/^(?:prime|secp)/.test(algorithm) ? 'ec' : algorithm);

/** @param {Material} key @returns {Material} */
const publicPartOf = (key) => ({ ...key, private: [] });

/** @param {Uint8Array} number */
const bitLengthOf = (number) => number.length * 8 + 24 - Math.clz32(number[0]);

/** @param {any} value @returns {value is KeyObject} */
const isKeyObject = (value) => serializable.get(value)?.file === FILE;

/** The key in a KeyObject or a CryptoKey. @param {any} value @returns {Key | undefined} */
const keyIn = (value) => serializable.get(value)?.state.key;

/** @param {unknown} object @returns {any} */
function ownKey(object) {
  if (isKeyObject(object)) return keyIn(object);
  throw errors().codedError(TypeError, 'ERR_INVALID_THIS', 'Value of "this" must be of type KeyObject');
}

/** @type {WeakSet<object>} What stands for Node's handles, which a program cannot make. */
const handles = new WeakSet();

class KeyObject {
  /** @param {string} type @param {{ key: Key }} handle */
  constructor(type, handle) {
    if (!['secret', 'public', 'private'].includes(type)) throw errors().invalidArgValue('type', type);
    if (!handles.has(handle)) throw errors().invalidArgType('handle', 'object', handle);
    serializable.set(this, { file: FILE, state: handle });
  }

  get type() {
    return typeOf(ownKey(this));
  }

  /** @param {unknown} key */
  static from(key) {
    if (isKeyObject(key) || !keyIn(key)) throw errors().invalidArgType('key', 'CryptoKey', key);
    return keyObjectOf(/** @type {Key} */ (keyIn(key)));
  }

  /** @param {unknown} algorithm @param {unknown} extractable @param {unknown} keyUsages @returns {unknown} */
  toCryptoKey(algorithm, extractable, keyUsages) {
    return require('./subtle.js').toCryptoKey(ownKey(this), algorithm, extractable, keyUsages);
  }

  /** @param {unknown} other */
  equals(other) {
    if (!isKeyObject(other)) throw errors().invalidArgType('otherKeyObject', 'KeyObject', other);
    return isSameKey(ownKey(this), ownKey(other));
  }
}

Object.defineProperty(KeyObject.prototype, Symbol.toStringTag, { value: 'KeyObject', configurable: true });

/** Two private keys are the same if their public parts are. @param {Key} one @param {Key} other */
function isSameKey(one, other) {
  /** @param {Key} key */
  const partsOf = (key) => (ArrayBuffer.isView(key) ? [key] : [Buffer.from(key.algorithm), ...key.public]);
  const parts = partsOf(other);
  return typeOf(one) === typeOf(other) && partsOf(one).every((part, index) => Buffer.compare(part, parts[index]) === 0);
}

class SecretKeyObject extends KeyObject {
  get symmetricKeySize() {
    return ownKey(this).length;
  }

  /** @param {{ format?: string }} [options] */
  export(options = {}) {
    validateObject(options, 'options');
    validateOneOf(options.format, 'options.format', [undefined, 'buffer', 'jwk']);
    const bytes = Buffer.from(ownKey(this));
    return options.format === 'jwk' ? { kty: 'oct', k: bytes.toString('base64url') } : bytes;
  }
}

class AsymmetricKeyObject extends KeyObject {
  get asymmetricKeyType() {
    return familyOf(ownKey(this));
  }

  get asymmetricKeyDetails() {
    /** @type {Material} */
    const key = ownKey(this);
    if (familyOf(key) === 'ec') return { namedCurve: key.algorithm };
    const [modulus, exponent] = key.public;
    if (!exponent) return {};
    const [hash, mask, saltLength] = key.limits ?? [0, 0, 0];
    return {
      modulusLength: bitLengthOf(modulus),
      publicExponent: BigInt(`0x0${Buffer.from(exponent).toString('hex')}`),
      ...(key.limits && { hashAlgorithm: hashNames()[hash], mgf1HashAlgorithm: hashNames()[mask], saltLength }),
    };
  }
}

class PublicKeyObject extends AsymmetricKeyObject {
  /** @param {unknown} options @returns {unknown} */
  export(options) {
    return require('./key-output.js').exportKey(ownKey(this), options);
  }
}

class PrivateKeyObject extends AsymmetricKeyObject {
  /** @param {unknown} options @returns {unknown} */
  export(options) {
    return require('./key-output.js').exportKey(ownKey(this), options);
  }
}

const CLASSES = { secret: SecretKeyObject, public: PublicKeyObject, private: PrivateKeyObject };

/** @param {Key} key @returns {KeyObject} */
function keyObjectOf(key) {
  const handle = { key };
  handles.add(handle);
  return new CLASSES[typeOf(key)](typeOf(key), handle);
}

/** @param {unknown} key @param {string} [encoding] */
const createSecretKey = (key, encoding) => keyObjectOf(new Uint8Array(bytesOf(key, 'key', encoding)));

/** @param {{ key: Key }} state */
const deserialize = ({ key }) => keyObjectOf(key);

module.exports = {
  KeyObject,
  bitLengthOf,
  createSecretKey,
  deserialize,
  familyOf,
  isKeyObject,
  isSameKey,
  keyIn,
  keyObjectOf,
  publicPartOf,
  typeOf,
};
