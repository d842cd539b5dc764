'use strict';
// Node's `crypto` global: the shared one, with https://w3c.github.io/webcrypto/#subtlecrypto-interface

const { Crypto, crypto, requireCrypto } = require('#web/crypto.js');
const { defineLazy } = require('#web/globals.js');
const { withResolvers } = require('#web/intrinsics.js');
const { defineInterface, internal, isObject, requireInternal } = require('#web/webidl.js');
const { algorithms, bytes, format, key, normalize, typeError, usages } = require('./subtle-arguments.js');
const { exception, hashOf, quickWork } = require('./subtle-steps.js');

/** @import { Slots } from './crypto-key.js' */
/** @import { Parameters, Work } from './subtle-types.js' */

const ORDINALS = ['1st', '2nd', '3rd', '4th', '5th', '6th', '7th'];

const transfer = () => require('./subtle-transfer.js');
/** @param {unknown} value */
const asGiven = (value) => value;
/** @param {any} value */
const optionalLength = (value) => (value === undefined || value === null ? null : value >>> 0);

/** @param {Parameters} parameters @param {Slots} slots @param {string} usage */
function algorithmFor({ name }, slots, usage) {
  if (slots.algorithm.name !== name) throw exception('InvalidAccessError', 'Key algorithm mismatch');
  if (slots.usages.includes(usage))
    return /** @type {Required<import('./subtle-types.js').Algorithm>} */ (algorithms()[name]);
  const derives = usage.startsWith('derive');
  throw exception(
    'InvalidAccessError',
    derives ? `baseKey does not have ${usage} usage` : `Unable to use this key to ${usage}`,
  );
}

/** @param {'encrypt' | 'decrypt' | 'sign'} operation @returns {(identifier: unknown, slots: Slots, data: Uint8Array) => Work} */
const withData = (operation) => (identifier, slots, data) => {
  const parameters = normalize(identifier, operation);
  return algorithmFor(parameters, slots, operation)[operation](parameters, slots, data);
};

/** @param {Work} work @param {(result: any) => unknown} next @returns {Work} */
const followedBy = (work, next) => (done) =>
  work((error, result) => {
    if (error) return done(error);
    try {
      return done(null, next(result));
    } catch (failure) {
      return done(failure);
    }
  });

/** @param {Uint8Array} text */
function parseJwk(text) {
  try {
    return Object(JSON.parse(require('../buffer.js').Buffer.from(text).toString()));
  } catch (error) {
    throw exception('DataError', 'Invalid wrapped JWK key', error);
  }
}

/**
 * Each method's converters, and its steps. Those give the result, or the work that will.
 * @type {Record<string, [import('./subtle-arguments.js').Converter[], (...args: any[]) => unknown]>}
 */
const METHODS = {
  encrypt: [[asGiven, key, bytes], withData('encrypt')],
  decrypt: [[asGiven, key, bytes], withData('decrypt')],
  sign: [[asGiven, key, bytes], withData('sign')],
  verify: [
    [asGiven, key, bytes, bytes],
    (identifier, slots, signature, data) => {
      const parameters = normalize(identifier, 'verify');
      return algorithmFor(parameters, slots, 'verify').verify(parameters, slots, data, signature);
    },
  ],
  digest: [
    [asGiven, bytes],
    (identifier, data) => {
      const { algorithm } = hashOf({ hash: normalize(identifier, 'digest') });
      return quickWork('digest', () => require('./hash.js').digestOf(algorithm, undefined, data));
    },
  ],
  generateKey: [
    [asGiven, Boolean, usages],
    (identifier, extractable, wanted) =>
      transfer().generateKey(normalize(identifier, 'generateKey'), extractable, wanted),
  ],
  deriveKey: [
    [asGiven, key, asGiven, Boolean, usages],
    (identifier, slots, type, extractable, wanted) => {
      const [parameters, imported, sized] = [
        normalize(identifier, 'deriveBits'),
        normalize(type, 'importKey'),
        normalize(type, 'keyLength'),
      ];
      const work = algorithmFor(parameters, slots, 'deriveKey').deriveBits(
        parameters,
        slots,
        algorithms()[sized.name].keyLength?.(sized) ?? null,
      );
      return followedBy(work, (bits) =>
        transfer().importKey('raw-secret', new Uint8Array(bits), imported, extractable, wanted),
      );
    },
  ],
  deriveBits: [
    [asGiven, key, optionalLength],
    (identifier, slots, length) => {
      const parameters = normalize(identifier, 'deriveBits');
      return algorithmFor(parameters, slots, 'deriveBits').deriveBits(parameters, slots, length);
    },
  ],
  importKey: [
    [format, asGiven, asGiven, Boolean, usages],
    (form, data, identifier, extractable, wanted) => {
      const subject = "Failed to execute 'importKey' on 'SubtleCrypto': 2nd argument";
      if (form === 'jwk' && !isObject(data ?? {})) throw typeError(`${subject} cannot be converted to a dictionary`);
      return transfer().importKey(
        form,
        form === 'jwk' ? (data ?? {}) : bytes(data, subject),
        normalize(identifier, 'importKey'),
        extractable,
        wanted,
      );
    },
  ],
  exportKey: [[format, key], (form, slots) => transfer().exportKey(form, slots)],
  wrapKey: [
    [format, key, key, asGiven],
    (form, slots, wrapper, identifier) => {
      const parameters = normalize(identifier, 'wrapKey');
      const [algorithm, exported] = [algorithmFor(parameters, wrapper, 'wrapKey'), transfer().exportKey(form, slots)];
      if (exported instanceof Uint8Array) return algorithm.encrypt(parameters, wrapper, exported);
      const text = JSON.stringify(exported);
      const padded = parameters.name === 'AES-KW' ? text.padEnd(Math.ceil(text.length / 8) * 8) : text;
      return algorithm.encrypt(parameters, wrapper, require('../buffer.js').Buffer.from(padded));
    },
  ],
  unwrapKey: [
    [format, bytes, key, asGiven, asGiven, Boolean, usages],
    (form, data, wrapper, identifier, type, extractable, wanted) => {
      const [parameters, imported] = [normalize(identifier, 'wrapKey'), normalize(type, 'importKey')];
      const work = algorithmFor(parameters, wrapper, 'unwrapKey').decrypt(parameters, wrapper, data);
      return followedBy(work, (plain) =>
        transfer().importKey(
          form,
          form === 'jwk' ? parseJwk(plain) : new Uint8Array(plain),
          imported,
          extractable,
          wanted,
        ),
      );
    },
  ],
  getPublicKey: [
    [key, usages],
    (slots, wanted) => {
      const { publicPartOf, typeOf } = require('./key-object.js');
      const type = typeOf(slots.key);
      if (type !== 'private')
        throw exception(type === 'secret' ? 'NotSupportedError' : 'InvalidAccessError', 'key must be a private key');
      return transfer().adoptKey(publicPartOf(slots.key), slots.algorithm, true, wanted);
    },
  ],
};

class SubtleCrypto {
  /** @param {symbol} [token] */
  constructor(token = undefined) {
    requireInternal(token, 'SubtleCrypto');
  }

  static supports() {
    return require('./errors.js').lacks('SubtleCrypto.supports');
  }
}

for (const [name, [converters, steps]] of Object.entries(METHODS)) {
  const needed = converters.filter((each) => each !== optionalLength).length;
  const prefix = `Failed to execute '${name}' on 'SubtleCrypto':`;
  /** @this {unknown} @param {unknown[]} args */
  function method(...args) {
    const { promise, resolve, reject } = withResolvers();
    /** @type {import('./subtle-types.js').Done} */
    const done = (error, result) =>
      error ? reject(error) : resolve(ArrayBuffer.isView(result) ? bytes(result, name).buffer : result);
    try {
      if (this !== subtle) throw typeError('Value of "this" must be of type SubtleCrypto', 'ERR_INVALID_THIS');
      if (args.length < needed)
        throw typeError(`${prefix} ${needed} arguments required, but only ${args.length} present.`, 'ERR_MISSING_ARGS');
      const result = steps(
        ...converters.map((convert, index) => convert(args[index], `${prefix} ${ORDINALS[index]} argument`)),
      );
      if (typeof result === 'function') result(done);
      else done(null, result);
    } catch (error) {
      reject(error);
    }
    return promise;
  }
  Object.defineProperties(method, { name: { value: name }, length: { value: needed } });
  Object.assign(SubtleCrypto.prototype, { [name]: method });
}
for (const name of ['encapsulateBits', 'encapsulateKey', 'decapsulateBits', 'decapsulateKey']) {
  Object.assign(SubtleCrypto.prototype, { [name]: async () => require('./errors.js').lacks(`crypto.subtle.${name}`) });
}
defineInterface(SubtleCrypto);

const subtle = new SubtleCrypto(internal);
Object.defineProperty(Crypto.prototype, 'subtle', {
  get() {
    requireCrypto(this);
    return subtle;
  },
  enumerable: true,
  configurable: true,
});

/** @param {import('./key-object.js').Key} material @param {unknown} identifier @param {unknown} extractable @param {unknown} wanted */
const toCryptoKey = (material, identifier, extractable, wanted) =>
  transfer().adoptKey(material, normalize(identifier, 'importKey'), Boolean(extractable), usages(wanted, 'Value'));

module.exports = { Crypto, SubtleCrypto, crypto, subtle, toCryptoKey };
defineLazy(module.exports, 'CryptoKey', () => require('./crypto-key.js').CryptoKey);
