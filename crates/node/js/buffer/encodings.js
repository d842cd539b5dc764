'use strict';

// Node's character encodings. Hex and base64 accept malformed text, which `Uint8Array.fromHex` and `fromBase64` reject.

const native = require('../buffer.native');

/** @import { Encoding } from './types.js' */

const { decoders, encoders } = require('#web/intrinsics.js').recent;

const { fromBase64, fromHex } = decoders;
const { toBase64, toHex } = encoders;

/** Node looks at only the low byte of each code unit. @param {string} text */
const narrow = (text) => native.decodeLatin1(native.encodeLatin1(text));

/** Takes either alphabet, skips foreign characters, and stops at padding. @param {string} text */
function parseBase64(text) {
  const [unpadded] = narrow(text).split('=', 1);
  const digits = unpadded
    .replaceAll('-', '+')
    .replaceAll('_', '/')
    .replace(/[^A-Za-z0-9+/]+/g, '');
  return fromBase64(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
}

/** Stops at the first pair that is not hexadecimal. @param {string} text */
function parseHex(text) {
  const digits = narrow(text);
  const firstBad = digits.search(/[^0-9a-f]/i);
  const count = firstBad < 0 ? digits.length : firstBad;
  return fromHex(digits.slice(0, count - (count % 2)));
}

/** @param {string} text */
function base64Length(text) {
  const padding = text.length > 2 && text.endsWith('==') ? 2 : Number(text.endsWith('='));
  return Math.floor(((text.length - padding) * 3) / 4);
}

/** @type {Encoding} */
const utf8 = {
  name: 'utf8',
  encode: native.encodeUtf8,
  decode: native.decodeUtf8,
  byteLength: (text) => native.encodeUtf8(text).length,
};
/** @type {Encoding} */
const utf16le = {
  name: 'utf16le',
  encode: native.encodeUtf16,
  decode: native.decodeUtf16,
  byteLength: (text) => text.length * 2,
};
/** @type {Encoding} */
const latin1 = {
  name: 'latin1',
  encode: native.encodeLatin1,
  decode: native.decodeLatin1,
  byteLength: (text) => text.length,
};
/** @type {Encoding} */
const ascii = {
  ...latin1,
  name: 'ascii',
  decode: (bytes) => native.decodeLatin1(native.isAscii(bytes) ? bytes : bytes.map((byte) => byte & 0x7f)),
};
/** @type {Encoding} */
const base64 = {
  name: 'base64',
  encode: parseBase64,
  decode: (bytes) => toBase64.call(bytes),
  byteLength: base64Length,
};
/** @type {Encoding} */
const base64url = {
  ...base64,
  name: 'base64url',
  decode: (bytes) => toBase64.call(bytes, { alphabet: 'base64url', omitPadding: true }),
};
/** @type {Encoding} */
const hex = {
  name: 'hex',
  encode: parseHex,
  decode: (bytes) => toHex.call(bytes),
  byteLength: (text) => text.length >>> 1,
};

/** @type {Record<string, Encoding | undefined>} */
const byLabel = Object.assign(
  Object.create(null),
  { utf8, utf16le, latin1, ascii, base64, base64url, hex },
  { 'utf-8': utf8, 'utf-16le': utf16le, ucs2: utf16le, 'ucs-2': utf16le, binary: latin1 },
);

/** @param {unknown} label */
function findEncoding(label) {
  const text = `${label}`;
  return byLabel[text] ?? byLabel[text.toLowerCase()];
}

/** @param {unknown} label */
function unknownEncoding(label) {
  const message = require('#web/inspect/format.js').format('Unknown encoding: %s', label);
  return require('../internal/errors.js').codedError(TypeError, 'ERR_UNKNOWN_ENCODING', message);
}

/** @param {unknown} label */
function requireEncoding(label) {
  const encoding = findEncoding(label);
  if (encoding === undefined) throw unknownEncoding(label);
  return encoding;
}

module.exports = { utf8, utf16le, findEncoding, requireEncoding, unknownEncoding };
