'use strict';
// Encryption with RSA.

const { validateString } = require('../internal/validate.js');
const { codedError } = require('../internal/errors.js');
const { opensslError } = require('./errors.js');
const { findHash } = require('./hash.js');
const { bytesOf, present } = require('./input.js');
const { readKey } = require('./key-input.js');
const { applyRsa } = require('./keys.native');
const { seed } = require('./work.js');

const PKCS1_PADDING = 1;
const NO_PADDING = 3;
const OAEP_PADDING = 4;

/** @param {string} name @param {number} usualPadding */
function operation(name, usualPadding) {
  const needsPrivate = name.startsWith('private');
  return (/** @type {any} */ options, /** @type {unknown} */ buffer) => {
    const { padding, oaepHash = 'sha1', oaepLabel = '', encoding } = options ?? {};
    validateString(oaepHash, 'key.oaepHash');
    const [label, input] = [bytesOf(oaepLabel, 'key.oaepLabel', encoding), bytesOf(buffer, 'buffer', encoding)];
    const hash = findHash(oaepHash, () => codedError(Error, 'ERR_OSSL_EVP_INVALID_DIGEST', 'Invalid digest used'));
    const key = readKey(options, needsPrivate, needsPrivate ? 'privateKey' : 'key');
    if (key.algorithm !== 'rsa') throw opensslError('operation not supported for this keytype');
    const chosen = padding || usualPadding;
    if (![PKCS1_PADDING, NO_PADDING, OAEP_PADDING].includes(chosen))
      throw opensslError('illegal or unsupported padding mode');
    return present(applyRsa(name, key, [chosen, hash.algorithm, label], input, seed()));
  };
}

module.exports = {
  privateDecrypt: operation('privateDecrypt', OAEP_PADDING),
  privateEncrypt: operation('privateEncrypt', PKCS1_PADDING),
  publicDecrypt: operation('publicDecrypt', PKCS1_PADDING),
  publicEncrypt: operation('publicEncrypt', OAEP_PADDING),
};
