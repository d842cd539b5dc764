'use strict';
// Writes an asymmetric key in PEM, in DER, as a JSON Web Key or as its bare bytes.

const { Buffer } = require('../buffer.js');
const { formatPoint } = require('./curves.js');
const { cryptoError } = require('./errors.js');
const { LABELS, RAW_FORMATS, incompatible, parseEncoding } = require('./key-encoding.js');
const { familyOf, typeOf } = require('./key-object.js');
const native = require('./keys.native');
const { convertBlock, writeBlock } = require('./pem.js');
const { seed } = require('./work.js');

/** @import { Material } from './keys.native' */

/** @param {Material} key @param {string} format @param {string} [form] */
function writeRaw(key, format, form = 'uncompressed') {
  if (format === 'raw-seed' || key.algorithm.startsWith('rsa')) {
    throw cryptoError('INCOMPATIBLE_KEY_OPTIONS', 'The selected key encoding is incompatible with the key type');
  }
  if (format === 'raw-private') return Buffer.from(key.private[0]);
  return familyOf(key) === 'ec' ? formatPoint(key.public[0], form) : Buffer.from(key.public[0]);
}

/** @param {Material} key @param {import('./key-encoding.js').Encoding} encoding */
function writeKey(key, { format, type, cipher, passphrase }) {
  if (format === 'jwk') return require('./jwk.js').writeJwk(key);
  if (RAW_FORMATS.includes(format)) return writeRaw(key, format, type);
  const label = `${LABELS[typeOf(key)][`${type}`]}`;
  /** @type {import('./pem.js').Block} */
  let block = { label, der: native.writeKey(label, key) };
  if (cipher !== undefined && passphrase) {
    const { name, ivLength } = require('./cipher-state.js').requireCipher(cipher);
    if (type === 'pkcs8') {
      block = { label: `ENCRYPTED ${label}`, der: native.encryptKey(block.der, name, passphrase, seed()) };
    } else {
      block = { ...block, cipher: name, iv: seed().subarray(0, ivLength) };
      block.der = convertBlock(block, passphrase, true);
    }
  }
  return format === 'pem' ? writeBlock(block) : Buffer.from(block.der);
}

/** @param {Material} key @param {any} options */
function exportKey(key, options) {
  if (options?.format !== 'jwk') return writeKey(key, parseEncoding(options, 'options', [typeOf(key)], familyOf(key)));
  if (typeOf(key) === 'private' && options.passphrase !== undefined)
    throw incompatible('jwk', 'does not support encryption');
  return writeKey(key, { format: 'jwk' });
}

module.exports = { exportKey, writeKey };
