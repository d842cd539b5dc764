'use strict';
// PEM (RFC 7468), with the encryption that OpenSSL's older formats announce in a header.

const { Buffer } = require('../buffer.js');

/** @typedef {{ label: string, der: Uint8Array, cipher?: string, iv?: Uint8Array }} Block */

const BLOCK = /-----BEGIN ([A-Z0-9 ]+)-----[ \t]*\r?\n([^]*?)-----END \1-----/g;
const HEADERS = /^Proc-Type: *4,ENCRYPTED\s+DEK-Info: *([\w-]+),([0-9A-F]+)\s/i;

/** Ignores the text around them, as OpenSSL does. @param {Uint8Array | string} input @returns {Block[]} */
function readBlocks(input) {
  const text = typeof input === 'string' ? input : Buffer.from(input).toString('latin1');
  return Array.from(text.matchAll(BLOCK), ([, label, body]) => {
    const [headers = '', cipher, iv] = HEADERS.exec(body) ?? [];
    const base64 = body.slice(headers.length);
    const der = Buffer.from(/^[\sA-Za-z0-9+/=]*$/.test(base64) ? base64 : '', 'base64');
    return { label, der, cipher, iv: iv === undefined ? undefined : Buffer.from(iv, 'hex') };
  });
}

/** @param {Block} block */
function writeBlock({ label, der, cipher, iv = new Uint8Array() }) {
  const info = `${cipher},${Buffer.from(iv).toString('hex')}`.toUpperCase();
  const headers = cipher ? `Proc-Type: 4,ENCRYPTED\nDEK-Info: ${info}\n\n` : '';
  const lines = Buffer.from(der)
    .toString('base64')
    .replace(/.{1,64}/g, '$&\n');
  return `-----BEGIN ${label}-----\n${headers}${lines}-----END ${label}-----\n`;
}

/** Encrypts or decrypts the contents of a block that has a cipher. @param {Block} block @param {Uint8Array} passphrase @param {boolean} encrypts */
function convertBlock({ der, cipher = '', iv = new Uint8Array() }, passphrase, encrypts) {
  const { digestOf, findHash } = require('./hash.js');
  const { CipherState, requireCipher } = require('./cipher-state.js');
  const [info, md5] = [requireCipher(cipher), findHash('md5').algorithm];
  // OpenSSL's EVP_BytesToKey, with one round. No key is longer than two digests.
  const first = digestOf(md5, undefined, passphrase, iv.subarray(0, 8));
  const key = Buffer.concat([first, digestOf(md5, undefined, first, passphrase, iv.subarray(0, 8))], info.keyLength);
  return new CipherState(info, encrypts, key, iv).convertAll(der);
}

module.exports = { convertBlock, readBlocks, writeBlock };
