'use strict';
// The options that say how a key is written: `format`, `type`, `cipher` and `passphrase`.

const { errors } = require('../buffer/bytes.js');
const { validateObject } = require('../internal/validate.js');
const { cryptoError } = require('./errors.js');
const { bytesOf, isBinary } = require('./input.js');

/** @typedef {{ format: string, type?: string, cipher?: string, passphrase?: Uint8Array }} Encoding */

const RAW_FORMATS = ['raw-public', 'raw-private', 'raw-seed'];

/** @type {Record<string, Record<string, string | undefined>>} The label in PEM of each structure. */
const LABELS = {
  public: { spki: 'PUBLIC KEY', pkcs1: 'RSA PUBLIC KEY' },
  private: { pkcs8: 'PRIVATE KEY', pkcs1: 'RSA PRIVATE KEY', sec1: 'EC PRIVATE KEY' },
};

/** @param {unknown} encoding @param {string} problem */
const incompatible = (encoding, problem) =>
  cryptoError('INCOMPATIBLE_KEY_OPTIONS', `The selected key encoding ${encoding} ${problem}.`);

/**
 * @param {any} options
 * @param {string} name Of the options, for errors.
 * @param {string[]} sides Of 'public' and 'private', those that the key may be.
 * @param {string} [family] The type of the key to write. A key to read has none yet.
 * @returns {Encoding}
 */
function parseEncoding(options, name, sides, family) {
  validateObject(options, 'options');
  const { format = family ? undefined : 'pem', type, cipher, passphrase, encoding } = options;
  /** @param {string} option @param {unknown} value */
  const invalid = (option, value) => errors().invalidArgValue(`${name}.${option}`, value);
  if (RAW_FORMATS.includes(format)) {
    if (!sides.includes(format === 'raw-public' ? 'public' : 'private')) throw invalid('format', format);
    if (passphrase !== undefined || cipher !== undefined)
      throw incompatible('raw format', 'does not support encryption');
    if (![undefined, 'compressed', 'uncompressed'].includes(type)) throw invalid('type', type);
    return { format, type };
  }
  if (!['pem', 'der', 'jwk'].includes(format)) throw invalid('format', format);
  const isTypeOptional = format === 'jwk' || (format === 'pem' && !family);
  const isKnown = typeof type === 'string' && sides.some((side) => Object.hasOwn(LABELS[side], type));
  if (!isKnown && !(type === undefined && isTypeOptional)) throw invalid('type', type);
  if (family && type === 'pkcs1' && family !== 'rsa') throw incompatible(type, 'can only be used for RSA keys');
  if (family && type === 'sec1' && family !== 'ec') throw incompatible(type, 'can only be used for EC keys');
  if (!sides.includes('private')) return { format, type };

  const encrypts = family !== undefined && cipher !== undefined && cipher !== null;
  if (encrypts ? typeof cipher !== 'string' : family && passphrase !== undefined) throw invalid('cipher', cipher);
  if (encrypts && format === 'der' && type !== 'pkcs8') throw incompatible(type, 'does not support encryption');
  if (!encrypts && passphrase === undefined) return { format, type };
  if (typeof passphrase !== 'string' && !isBinary(passphrase)) throw invalid('passphrase', passphrase);
  return { format, type, cipher, passphrase: bytesOf(passphrase, 'key.passphrase', encoding) };
}

module.exports = { LABELS, RAW_FORMATS, incompatible, parseEncoding };
