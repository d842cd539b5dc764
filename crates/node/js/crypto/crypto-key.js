'use strict';
// https://w3c.github.io/webcrypto/#cryptokey-interface

const { defineInterface, internal, requireInternal, serializable } = require('#web/webidl.js');
const { errors } = require('../buffer/bytes.js');
const { typeOf } = require('./key-object.js');

/** @typedef {{ key: any, algorithm: Record<string, any>, extractable: boolean, usages: string[] }} Slots */

const FILE = '#node/crypto/crypto-key.js';

/** @param {any} value @returns {value is CryptoKey} */
const isCryptoKey = (value) => serializable.get(value)?.file === FILE;

/** @param {any} key @returns {Slots} */
function slotsOf(key) {
  if (isCryptoKey(key)) return serializable.get(key)?.state;
  throw errors().codedError(TypeError, 'ERR_INVALID_THIS', 'Value of "this" must be of type CryptoKey');
}

class CryptoKey {
  // A program gets copies, so that changing them changes nothing.
  /** @type {object | undefined} */
  #algorithm;
  /** @type {string[] | undefined} */
  #usages;

  /** @param {symbol} [key] */
  constructor(key = undefined) {
    requireInternal(key, 'CryptoKey');
  }

  get type() {
    return typeOf(slotsOf(this).key);
  }

  get extractable() {
    return slotsOf(this).extractable;
  }

  get algorithm() {
    const { algorithm } = slotsOf(this);
    const { hash, publicExponent } = algorithm;
    return (this.#algorithm ??= {
      ...algorithm,
      ...(hash && { hash: { ...hash } }),
      ...(publicExponent && { publicExponent: publicExponent.slice() }),
    });
  }

  get usages() {
    const { usages } = slotsOf(this);
    return (this.#usages ??= [...usages]);
  }
}

defineInterface(CryptoKey);

/** @this {CryptoKey} @param {number} depth @param {{ depth?: number | null }} options @param {Function} inspect */
function show(depth, options, inspect) {
  if (depth < 0) return this;
  const [{ type }, { extractable, algorithm, usages }] = [this, slotsOf(this)];
  const inner = { ...options, depth: typeof options.depth === 'number' ? options.depth - 1 : null };
  return `CryptoKey ${inspect({ type, extractable, algorithm, usages }, inner)}`;
}
Object.defineProperty(CryptoKey.prototype, Symbol.for('nodejs.util.inspect.custom'), {
  value: show,
  writable: true,
  configurable: true,
});

/** @param {Slots} state */
function deserialize(state) {
  const key = new CryptoKey(internal);
  serializable.set(key, { file: FILE, state });
  return key;
}

module.exports = { CryptoKey, cryptoKeyOf: deserialize, deserialize, isCryptoKey, slotsOf };
