'use strict';
// Hashes and HMACs.

const { unsupported } = require('#web/runtime.native');
const { Buffer } = require('../buffer.js');
const { errors } = require('../buffer/bytes.js');
const { findEncoding } = require('../buffer/encodings.js');
const native = require('../crypto.native');
const { validateString } = require('../internal/validate.js');
const { defineClass } = require('../stream/base.js');
const { Transform } = require('../stream/transform.js');
const { bytesOf, keyBytesOf, present } = require('./input.js');
const { deferStream } = require('./lazy-stream.js');

/** @typedef {{ id: number, options: object | undefined, result?: Uint8Array, isFinalized?: boolean }} State */
/** @typedef {import('../stream/types.js').Transform & { [state]: State, update: Function }} Digester */

const state = Symbol('state');
const ONLY_IN_NODE = /keccak|shake|sm3|md5-sha1|256.192/i;

/** @param {string} name @param {() => Error} [makeError] */
function findHash(
  name,
  makeError = () => errors().codedError(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${name}`),
) {
  const found = native.findHash(name);
  if (found) return { algorithm: found[0], size: found[1] };
  if (ONLY_IN_NODE.test(name))
    unsupported(`The hash ${name}`, 'use one of crypto.getHashes(), or a package that has it');
  throw makeError();
}

/** @param {number} algorithm @param {Uint8Array | undefined} key @param {Uint8Array[]} pieces */
function digestOf(algorithm, key, ...pieces) {
  const id = native.startHash(algorithm, key);
  for (const piece of pieces) native.updateHash(id, piece);
  return native.finishHash(id);
}

/** @param {unknown} data @param {string} name @param {string} [encoding] */
function dataOf(data, name, encoding) {
  if (typeof data !== 'string' && !ArrayBuffer.isView(data)) {
    throw errors().invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], data);
  }
  if (typeof data === 'string' && encoding === 'hex' && data.length % 2 === 1) {
    throw errors().invalidArgValue('encoding', encoding, `is invalid for data of length ${data.length}`);
  }
  return bytesOf(data, name, findEncoding(encoding) && encoding);
}

/** @param {Digester} digester */
function unfinished(digester) {
  if (digester[state].isFinalized)
    throw errors().codedError(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
  return digester[state];
}

/** @param {State} current */
const resultOf = (current) => Buffer.from((current.result ??= native.finishHash(current.id)));

/** @this {Digester} @param {string} algorithm @param {{ outputLength?: number }} [options] @returns {unknown} */
function Hash(algorithm, options) {
  if (!new.target) return Reflect.construct(Hash, [algorithm, options]);
  validateString(algorithm, 'algorithm');
  const found = findHash(algorithm, () => new Error('Digest method not supported'));
  if ((options?.outputLength ?? found.size) !== found.size) {
    throw errors().codedError(
      Error,
      'ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH',
      'error:030000B2:digital envelope routines::not XOF or invalid length',
    );
  }
  this[state] = { id: native.startHash(found.algorithm), options };
}

/** @this {Digester} @param {string} hmac @param {unknown} key @param {{ encoding?: string }} [options] @returns {unknown} */
function Hmac(hmac, key, options) {
  if (!new.target) return Reflect.construct(Hmac, [hmac, key, options]);
  validateString(hmac, 'hmac');
  const secret = keyBytesOf(key, 'key', options?.encoding);
  this[state] = { id: native.startHash(findHash(hmac).algorithm, secret), options };
}

/** @type {ThisType<Digester> & Record<string, Function>} */
const sharedMembers = {
  /** @param {unknown} data @param {string} [encoding] */
  update(data, encoding) {
    native.updateHash(unfinished(this).id, dataOf(data, 'data', encoding));
    return this;
  },

  /** @param {unknown} chunk @param {string} encoding @param {() => void} callback */
  _transform(chunk, encoding, callback) {
    native.updateHash(this[state].id, bytesOf(chunk, 'chunk', encoding));
    callback();
  },

  /** @param {() => void} callback */
  _flush(callback) {
    this.push(resultOf(this[state]));
    callback();
  },
};

/** @type {ThisType<Digester> & Record<string, Function>} */
const hashMembers = {
  /** @param {string} [encoding] */
  digest(encoding) {
    unfinished(this).isFinalized = true;
    return present(resultOf(this[state]), encoding);
  },

  /** @param {object} [options] */
  copy(options) {
    return Object.assign(Object.create(Hash.prototype), {
      [state]: { id: native.copyHash(unfinished(this).id), options },
    });
  },
};

/** @type {ThisType<Digester> & Record<string, Function>} */
const hmacMembers = {
  /** @param {string} [encoding] */
  digest(encoding) {
    const result = this[state].isFinalized ? new Uint8Array() : resultOf(this[state]);
    this[state].isFinalized = true;
    return present(result, encoding);
  },
};

defineClass(Hash, Transform, sharedMembers, hashMembers);
defineClass(Hmac, Transform, sharedMembers, hmacMembers);

for (const Class of [Hash, Hmac]) deferStream(Class, (digester) => digester[state]?.options);

/** @param {string} algorithm @param {unknown} input @param {string | { outputEncoding?: string }} [options] */
function hash(algorithm, input, options) {
  validateString(algorithm, 'algorithm');
  const data = dataOf(input, 'input');
  const encoding = (typeof options === 'object' ? options?.outputEncoding : options) ?? 'hex';
  validateString(encoding, 'outputEncoding');
  if (encoding.toLowerCase() !== 'buffer' && !findEncoding(encoding))
    throw errors().invalidArgValue('outputEncoding', encoding);
  const found = findHash(algorithm, () => new Error(`Digest method ${algorithm} is not supported`));
  return present(digestOf(found.algorithm, undefined, data), encoding);
}

module.exports = { Hash, Hmac, dataOf, digestOf, findHash, hash };
