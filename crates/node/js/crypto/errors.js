'use strict';
// The errors of OpenSSL and of node:crypto, as Node shows them.

const { unsupported } = require('#web/runtime.native');
const { codedError } = require('../internal/errors.js');

/** @type {Record<string, [name: string, prefix: string]>} By the first byte of an error's number. */
const LIBRARIES = {
  '02': ['rsa routines', 'RSA_'],
  '01': ['bignum routines', 'BN_'],
  '03': ['digital envelope routines', 'EVP_'],
  '04': ['PEM routines', 'PEM_'],
  '06': ['asn1 encoding routines', 'ASN1_'],
  '07': ['common libcrypto routines', 'CRYPTO_'],
  '1C': ['Provider routines', ''],
  '1E': ['DECODER routines', ''],
  '028': ['Diffie-Hellman routines', 'DH_'],
};

/** @type {Record<string, string>} */
const NUMBERS = {
  'bad decrypt': '1C800064',
  'bad generator': '02800072',
  'bignum too long': '01800072',
  'bits too small': '01800076',
  'data greater than mod len': '0200006C',
  'data too large for key size': '0200006E',
  'data too large for modulus': '02000084',
  'data too small for key size': '0200007A',
  'digest not allowed': '1C8000AE',
  'digest too big for rsa key': '02000070',
  'failed during derivation': '1C8000A4',
  'illegal or unsupported padding mode': '1C8000A5',
  'interrupted or cancelled': '07880109',
  'invalid digest': '1C80007A',
  'invalid modulus': '020000AE',
  'invalid padding': '0200008A',
  'invalid salt length': '1C800070',
  'key size too small': '1C8000AB',
  'mismatching domain parameters': '1C8000CB',
  'modulus too small': '0280007E',
  'no start line': '0480006C',
  'not enough data': '0680008E',
  'oaep decoding error': '02000079',
  'operation not supported for this keytype': '03000096',
  'padding check failed': '02000072',
  'pss saltlen too small': '1C8000AC',
  unsupported: '1E08010C',
  'wrong final block length': '1C80006B',
  'wrong tag': '068000A8',
};

/** @param {string} reason */
function opensslError(reason) {
  const number = NUMBERS[reason];
  const [library, prefix] = LIBRARIES[number.slice(0, 3)] ?? LIBRARIES[number.slice(0, 2)];
  const code = `ERR_OSSL_${prefix}${reason.toUpperCase().replaceAll(' ', '_')}`;
  return Object.assign(new Error(`error:${number}:${library}::${reason}`), { library, reason, code });
}

/** For an algorithm that OpenSSL has and we do not. @param {string} what @returns {never} */
const lacks = (what) => unsupported(what, 'use a more common algorithm in tests, or a stand-in');

/** @param {string} code What follows `ERR_CRYPTO_`. @param {string} message @param {ErrorConstructor} [Class] */
function cryptoError(code, message, Class = Error) {
  const isFromJavaScript =
    /^(?:ECDH|INCOMPATIBLE|INVALID_KEY_OBJECT|SIGN)/.test(code) || message.includes('for operation');
  // What Node's C++ throws does not show its code in `toString`.
  if (isFromJavaScript) return codedError(Class, `ERR_CRYPTO_${code}`, message);
  return Object.assign(new Class(message), { code: `ERR_CRYPTO_${code}` });
}

/** @param {string} type @param {string} expected */
const wrongKeyType = (type, expected) =>
  cryptoError('INVALID_KEY_OBJECT_TYPE', `Invalid key object type ${type}, expected ${expected}.`, TypeError);

/** Whether OpenSSL would throw it, and so a callback gets it. @param {any} error */
const isFromOpenssl = (error) => error?.library !== undefined;

module.exports = { cryptoError, isFromOpenssl, lacks, opensslError, wrongKeyType };
