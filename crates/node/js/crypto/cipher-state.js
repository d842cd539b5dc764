'use strict';
// The ciphers by name, and one encryption or decryption under way.

const { Buffer } = require('../buffer.js');
const native = require('./ciphers.native');
const { cryptoError, lacks, opensslError } = require('./errors.js');

/** @typedef {{ name: string, family: string, mode: string, nid: number, keyLength: number, ivLength: number, unit: number }} Info */

const NOTHING = new Uint8Array();
const WRAP_VECTOR = 'a6'.repeat(8);
const ONLY_IN_NODE =
  /^(?:(?:id-)?aes-?(?:128|192|256)-(?:ccm|ocb|xts|cfb[18]|wrap-pad|cbc-hmac-.*)|aria|camellia|sm4|des-ede3-cfb[18]|des3-wrap|id-smime)/;

/** OpenSSL's numbers for the keys of 128, 192 and 256 bits. */
const AES_MODES = {
  ecb: [418, 422, 426],
  cbc: [419, 423, 427],
  ofb: [420, 424, 428],
  cfb: [421, 425, 429],
  ctr: [904, 905, 906],
  gcm: [895, 898, 901],
  wrap: [788, 789, 790],
};
/** For two keys, and for three. */
const DES_MODES = { ecb: [32, 33], cbc: [43, 44], cfb: [60, 61], ofb: [62, 63] };

/** @type {Map<string, Info>} */
const ciphers = new Map();

/** @param {string[]} names OpenSSL's own comes first. @param {Omit<Info, 'name'>} info */
function define(names, info) {
  for (const name of names) ciphers.set(name, { name: names[0], ...info });
}

for (const [mode, nids] of Object.entries(AES_MODES)) {
  for (const [index, bits] of [128, 192, 256].entries()) {
    const [name, id] = [`aes-${bits}-${mode}`, `id-aes${bits}-${mode}`];
    const names = { cbc: [name, `aes${bits}`], gcm: [id, name], wrap: [id, id.slice(3)] }[mode] ?? [name];
    const ivLength = { ecb: 0, gcm: 12, wrap: 8 }[mode] ?? 16;
    define(names, { family: 'aes', mode, nid: nids[index], keyLength: bits / 8, ivLength, unit: 16 });
  }
}
for (const [mode, nids] of Object.entries(DES_MODES)) {
  for (const [index, stem] of ['des-ede', 'des-ede3'].entries()) {
    const names = [...(mode === 'ecb' ? [stem] : []), `${stem}-${mode}`, ...(mode === 'cbc' && index ? ['des3'] : [])];
    define(names, {
      family: 'des',
      mode,
      nid: nids[index],
      keyLength: 16 + 8 * index,
      ivLength: mode === 'ecb' ? 0 : 8,
      unit: 8,
    });
  }
}
define(['chacha20'], { family: 'chacha20', mode: 'stream', nid: 1019, keyLength: 32, ivLength: 16, unit: 64 });
define(['chacha20-poly1305'], { family: 'poly1305', mode: 'stream', nid: 1018, keyLength: 32, ivLength: 12, unit: 64 });

/** @param {string} name */
function findCipher(name) {
  return (
    ciphers.get(name.toLowerCase()) ?? (ONLY_IN_NODE.test(name.toLowerCase()) ? lacks(`The cipher ${name}`) : undefined)
  );
}

/** @param {string} name */
function requireCipher(name) {
  const info = findCipher(name);
  if (!info) throw cryptoError('UNKNOWN_CIPHER', 'Unknown cipher');
  return info;
}

/** @param {Info} info */
const isAuthenticated = ({ family, mode }) => mode === 'gcm' || family === 'poly1305';
/** @param {Info} info */
const worksInBlocks = ({ mode }) => mode === 'ecb' || mode === 'cbc';
/** @param {Info} info @param {number} length */
const allowsVector = (info, length) => (info.mode === 'gcm' ? length >= 1 && length <= 128 : length === info.ivLength);
/** @param {Info} info @param {number} length */
const allowsTag = ({ mode }, length) =>
  length <= 16 && (mode === 'gcm' ? length >= 12 || length === 4 || length === 8 : length >= 1);
/** @param {number} length */
const invalidTag = (length) =>
  cryptoError('INVALID_AUTH_TAG', `Invalid authentication tag length: ${length}`, TypeError);

class CipherState {
  pads = true;
  isFinished = false;
  /** @type {Uint8Array | undefined} The tag that was made, or that is expected. */
  tag;
  /** @type {Uint8Array} The input since the last whole block. */
  #pending = NOTHING;
  /** @type {Uint8Array[]} */
  #associated = [];
  /** @type {Uint8Array[]} Kept only for the tag. */
  #ciphertext = [];
  /** @type {native.Cipher} */
  #cipher;
  #key;
  #nonce;
  #vector;

  /** @param {Info} info @param {boolean} encrypts @param {Uint8Array} key @param {Uint8Array} iv @param {number} [tagLength] */
  constructor(info, encrypts, key, iv, tagLength) {
    if (!allowsVector(info, iv.length)) throw cryptoError('INVALID_IV', 'Invalid initialization vector', TypeError);
    if (isAuthenticated(info) && tagLength !== undefined && !allowsTag(info, tagLength)) throw invalidTag(tagLength);
    if (key.length !== info.keyLength) throw cryptoError('INVALID_KEYLEN', 'Invalid key length', RangeError);
    if (info.mode === 'wrap' && Buffer.from(iv).toString('hex') !== WRAP_VECTOR)
      lacks('Wrapping a key with a vector of your own');
    this.info = info;
    this.encrypts = encrypts;
    this.tagLength = tagLength ?? 16;
    this.#cipher = [info.family, info.mode];
    this.#key = new Uint8Array(key);
    this.#nonce = new Uint8Array(iv);
    this.#vector = isAuthenticated(info) ? native.firstVector(this.#cipher, key, iv) : this.#nonce;
  }

  /** False if it is too late. @param {Uint8Array} data */
  associate(data) {
    const isOpen = isAuthenticated(this.info) && !this.isFinished && this.#ciphertext.length === 0;
    if (isOpen) this.#associated.push(new Uint8Array(data));
    return isOpen;
  }

  /** False if no tag is wanted now. @param {Uint8Array} tag */
  expect(tag) {
    if (!isAuthenticated(this.info) || this.encrypts || this.isFinished || this.tag) return false;
    if (tag.length !== this.tagLength) throw invalidTag(tag.length);
    this.tag = new Uint8Array(tag);
    return true;
  }

  /** @param {Uint8Array} data Is overwritten. */
  #convert(data) {
    const next = native.convert(this.#cipher, this.#key, this.#vector, this.encrypts, data);
    this.#vector = next ?? lacks('A counter of ChaCha20 that overflows');
    return data;
  }

  /** @param {Uint8Array} input @returns {Uint8Array} */
  update(input) {
    const { info, encrypts } = this;
    const unusable = () => new Error('Trying to add data in unsupported state');
    if (this.isFinished || input.length >= 2 ** 31 - 1 - info.unit) throw unusable();
    if (info.mode === 'wrap') {
      const output = input.length === 0 ? NOTHING : native.wrapKey(this.#key, encrypts, input);
      if (!output) throw unusable();
      return output;
    }
    const earlier = this.#pending.length;
    const data = new Uint8Array(earlier + input.length);
    data.set(this.#pending);
    data.set(input, earlier);
    // A block that may turn out to be the last one is held back, since it has the padding.
    const holdsBack = worksInBlocks(info) && this.pads && !encrypts && data.length > 0;
    const whole = data.length - (data.length % info.unit || (holdsBack ? info.unit : 0));
    this.#pending = data.slice(whole);
    if (worksInBlocks(info)) return this.#convert(data.subarray(0, whole));
    const output = this.#convert(data).subarray(earlier);
    if (isAuthenticated(info) && input.length > 0) this.#ciphertext.push(new Uint8Array(encrypts ? output : input));
    return output;
  }

  /** @returns {Uint8Array} */
  finish() {
    if (this.isFinished) throw cryptoError('INVALID_STATE', 'Invalid state');
    this.isFinished = true;
    if (isAuthenticated(this.info)) this.#authenticate();
    if (!worksInBlocks(this.info)) return new Uint8Array();
    const [{ unit }, rest] = [this.info, this.#pending];
    if (this.pads && this.encrypts) {
      const block = new Uint8Array(unit).fill(unit - rest.length);
      block.set(rest);
      return this.#convert(block);
    }
    if (rest.length !== unit && (this.pads || rest.length > 0)) throw opensslError('wrong final block length');
    const block = this.#convert(rest.slice());
    if (!this.pads) return block;
    const count = block[unit - 1];
    if (count === 0 || count > unit || block.subarray(-count).some((byte) => byte !== count))
      throw opensslError('bad decrypt');
    return block.subarray(0, -count);
  }

  #authenticate() {
    const [associated, text] = [this.#associated, this.#ciphertext].map((pieces) =>
      pieces.length === 1 ? pieces[0] : Buffer.concat(pieces),
    );
    const tag = native.tag(this.#cipher, this.#key, this.#nonce, associated, text).subarray(0, this.tagLength);
    this.#ciphertext = [];
    if (this.encrypts) this.tag = tag;
    else if (!this.tag || Buffer.compare(tag, this.tag) !== 0)
      throw new Error('Unsupported state or unable to authenticate data');
  }

  /** @param {Uint8Array} input */
  convertAll(input) {
    return Buffer.concat([this.update(input), this.finish()]);
  }
}

module.exports = { CipherState, allowsVector, ciphers, findCipher, requireCipher, worksInBlocks };
