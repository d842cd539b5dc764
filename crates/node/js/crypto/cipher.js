'use strict';
// Cipheriv and Decipheriv.

const { Buffer } = require('../buffer.js');
const { asBuffer, errors } = require('../buffer/bytes.js');
const { findEncoding } = require('../buffer/encodings.js');
const { validateInteger, validateObject, validateString } = require('../internal/validate.js');
const { defineClass } = require('../stream/base.js');
const { Transform } = require('../stream/transform.js');
const { CipherState, allowsVector, ciphers, findCipher, requireCipher, worksInBlocks } = require('./cipher-state.js');
const { cryptoError } = require('./errors.js');
const { dataOf } = require('./hash.js');
const { bytesOf, keyBytesOf } = require('./input.js');
const { deferStream } = require('./lazy-stream.js');

/** @typedef {import('../stream/types.js').Transform & { [state]: CipherState, _options?: any, _decoder: any }} Cipher */

const state = Symbol('state');

/** @param {string} operation */
const invalidState = (operation) => cryptoError('INVALID_STATE', `Invalid state for operation ${operation}`);

/** @param {Cipher} cipher @param {boolean} encrypts @param {any[]} args */
function begin(cipher, encrypts, [name, key, iv, options]) {
  validateString(name, 'cipher');
  const { encoding, authTagLength } = options ?? {};
  if (encoding !== undefined && encoding !== null) validateString(encoding, 'options.encoding');
  const [secret, vector] = [keyBytesOf(key, 'key', encoding), iv === null ? new Uint8Array() : bytesOf(iv, 'iv')];
  if (authTagLength !== undefined && authTagLength !== null && authTagLength !== authTagLength >>> 0) {
    throw errors().invalidArgValue('options.authTagLength', authTagLength);
  }
  cipher[state] = new CipherState(requireCipher(name), encrypts, secret, vector, authTagLength ?? undefined);
  cipher._decoder = null;
  cipher._options = options;
}

/** Text goes through one decoder, since a character can span two pieces. @param {Cipher} cipher @param {Uint8Array} bytes @param {string | undefined} encoding @param {'write' | 'end'} method */
function present(cipher, bytes, encoding, method) {
  if (!encoding || encoding === 'buffer') return asBuffer(bytes);
  const { StringDecoder } = require('../string_decoder.js');
  const decoder = Reflect.construct(StringDecoder, [encoding]);
  cipher._decoder ??= decoder;
  if (findEncoding(cipher._decoder.encoding) !== findEncoding(decoder.encoding)) {
    throw errors().invalidArgValue('outputEncoding', encoding, `cannot be changed from '${cipher._decoder.encoding}'`);
  }
  return cipher._decoder[method](asBuffer(bytes));
}

/** @this {Cipher} @param {unknown[]} args @returns {unknown} */
function Cipheriv(...args) {
  return new.target ? begin(this, true, args) : Reflect.construct(Cipheriv, args);
}

/** @this {Cipher} @param {unknown[]} args @returns {unknown} */
function Decipheriv(...args) {
  return new.target ? begin(this, false, args) : Reflect.construct(Decipheriv, args);
}

/** @type {ThisType<Cipher> & Record<string, Function>} */
const sharedMembers = {
  /** @param {unknown} chunk @param {string} encoding @param {() => void} callback */
  _transform(chunk, encoding, callback) {
    this.push(asBuffer(this[state].update(bytesOf(chunk, 'chunk', encoding))));
    callback();
  },

  /** @param {(error?: unknown) => void} callback */
  _flush(callback) {
    try {
      this.push(asBuffer(this[state].finish()));
    } catch (error) {
      return callback(error);
    }
    return callback();
  },

  /** @param {unknown} data @param {string} [inputEncoding] @param {string} [outputEncoding] */
  update(data, inputEncoding, outputEncoding) {
    return present(this, this[state].update(dataOf(data, 'data', inputEncoding)), outputEncoding, 'write');
  },

  /** @param {string} [outputEncoding] */
  final(outputEncoding) {
    return present(this, this[state].finish(), outputEncoding, 'end');
  },

  /** @param {unknown} pads */
  setAutoPadding(pads) {
    if (this[state].isFinished) throw invalidState('setAutoPadding');
    this[state].pads = Boolean(pads);
    return this;
  },

  /** @param {unknown} buffer @param {{ encoding?: string }} [options] */
  setAAD(buffer, options) {
    if (!this[state].associate(bytesOf(buffer, 'aadbuf', options?.encoding))) throw invalidState('setAAD');
    return this;
  },
};

defineClass(Cipheriv, Transform, sharedMembers, {
  /** @this {Cipher} */
  getAuthTag() {
    if (!this[state].tag) throw invalidState('getAuthTag');
    return Buffer.from(this[state].tag);
  },
});

defineClass(Decipheriv, Transform, sharedMembers, {
  /** @this {Cipher} @param {unknown} buffer @param {string} [encoding] */
  setAuthTag(buffer, encoding) {
    if (!this[state].expect(bytesOf(buffer, 'buffer', encoding))) throw invalidState('setAuthTag');
    return this;
  },
});

for (const Class of [Cipheriv, Decipheriv]) deferStream(Class, (cipher) => cipher._options);

/** @param {string | number} nameOrNid @param {{ keyLength?: number, ivLength?: number }} [options] */
function getCipherInfo(nameOrNid, options = {}) {
  if (typeof nameOrNid !== 'string' && typeof nameOrNid !== 'number')
    throw errors().invalidArgType('nameOrNid', ['string', 'number'], nameOrNid);
  validateObject(options, 'options');
  for (const name of /** @type {const} */ (['keyLength', 'ivLength'])) {
    if (options[name] !== undefined) validateInteger(options[name], `options.${name}`, 0, 2 ** 32 - 1);
  }
  const info =
    typeof nameOrNid === 'string' ? findCipher(nameOrNid) : [...ciphers.values()].find(({ nid }) => nid === nameOrNid);
  if (!info) return undefined;
  const { mode, name, nid, keyLength, unit } = info;
  const { ivLength = info.ivLength } = options;
  if ((options.keyLength ?? keyLength) !== keyLength || !allowsVector(info, ivLength)) return undefined;
  const blockSize = worksInBlocks(info) ? unit : mode === 'wrap' ? 8 : 1;
  return { mode, name, nid, keyLength, ...(mode !== 'stream' && { blockSize }), ...(ivLength > 0 && { ivLength }) };
}

const getCiphers = () => Array.from(ciphers.keys(), (name) => name.replace(/^(id-aes\d+)-gcm$/, '$1-GCM')).sort();
/** @param {unknown[]} args */
const createCipheriv = (...args) => Reflect.construct(Cipheriv, args);
/** @param {unknown[]} args */
const createDecipheriv = (...args) => Reflect.construct(Decipheriv, args);

module.exports = { Cipheriv, Decipheriv, createCipheriv, createDecipheriv, getCipherInfo, getCiphers };
