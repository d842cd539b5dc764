'use strict';
// Reads an asymmetric key from each form in which node:crypto takes one.

const { errors } = require('../buffer/bytes.js');
const { validateObject, validateString } = require('../internal/validate.js');
const { findCurve } = require('./curves.js');
const { cryptoError, isFromOpenssl, lacks, opensslError, wrongKeyType } = require('./errors.js');
const { bytesOf, isBinary } = require('./input.js');
const { LABELS, RAW_FORMATS, parseEncoding } = require('./key-encoding.js');
const { keyIn, keyObjectOf, publicPartOf, typeOf } = require('./key-object.js');
const native = require('./keys.native');
const { convertBlock, readBlocks } = require('./pem.js');

/** @import { Material } from './keys.native' */
/** @import { Block } from './pem.js' */

const TEXT_OR_BINARY = ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView', 'string'];
const PUBLIC_LABELS = ['PUBLIC KEY', 'RSA PUBLIC KEY', 'CERTIFICATE'];
/** OpenSSL's limit. */
const LONGEST_PASSPHRASE = 1024;

/** @param {Block} block @param {Uint8Array} [passphrase] @returns {Material} */
function readBlock(block, passphrase) {
  const { label, der, cipher } = block;
  if (label === 'CERTIFICATE') return native.readKey('PUBLIC KEY', native.readCertificate(der)?.[1] ?? der);
  if (label === 'DSA PRIVATE KEY') lacks('A key of type dsa');
  if (!cipher && !label.startsWith('ENCRYPTED')) return native.readKey(label, der);
  if (!passphrase || passphrase.length > LONGEST_PASSPHRASE) throw opensslError('interrupted or cancelled');
  return native.readKey(label, cipher ? convertBlock(block, passphrase, false) : native.decryptKey(der, passphrase));
}

/** @param {Uint8Array} bytes @param {boolean} needsPrivate @param {Uint8Array} [passphrase] */
function readPem(bytes, needsPrivate, passphrase) {
  const blocks = readBlocks(bytes);
  const publicBlocks = needsPrivate
    ? []
    : PUBLIC_LABELS.flatMap((label) => blocks.filter((each) => each.label === label));
  const block =
    publicBlocks[0] ?? blocks.find(({ label }) => /^(?:(?:ENCRYPTED|RSA|EC|DSA) )?PRIVATE KEY$/.test(label));
  if (!block) throw opensslError('unsupported');
  return readBlock(block, passphrase);
}

/** @param {Uint8Array} der @param {string} type @param {string[]} sides @param {Uint8Array} [passphrase] */
function readDer(der, type, sides, passphrase) {
  if (type === 'pkcs8' && native.isEncrypted(der)) {
    if (passphrase) return readBlock({ label: 'ENCRYPTED PRIVATE KEY', der }, passphrase);
    throw errors().codedError(TypeError, 'ERR_MISSING_PASSPHRASE', 'Passphrase required for encrypted key');
  }
  // Node reads PKCS #1 and SEC 1 with a function that also takes PKCS #8.
  for (const label of [...sides.map((side) => LABELS[side][type]), type !== 'spki' && 'PRIVATE KEY']) {
    try {
      if (label) return native.readKey(label, der);
    } catch (error) {
      if (!isFromOpenssl(error)) throw error;
    }
  }
  throw opensslError(der[0] === 0x30 && der[1] < der.length ? 'wrong tag' : 'not enough data');
}

/** @param {Record<string, any>} options @param {string} name */
function readRaw({ key: data, format, asymmetricKeyType: family, namedCurve }, name) {
  if (!isBinary(data)) throw errors().invalidArgType(`${name}.key`, TEXT_OR_BINARY.slice(0, 4), data);
  validateString(family, `${name}.asymmetricKeyType`);
  if (family === 'ec') validateString(namedCurve, `${name}.namedCurve`);
  if (/448$|^ml-|^slh-/.test(family)) lacks(`A key of type ${family}`);
  if (format === 'raw-seed' || !['ec', 'ed25519', 'x25519'].includes(family)) {
    throw cryptoError('INCOMPATIBLE_KEY_OPTIONS', 'The selected key encoding is incompatible with the key type');
  }
  const algorithm = family === 'ec' ? findCurve(namedCurve) : family;
  if (!algorithm) throw cryptoError('INVALID_CURVE', 'Invalid EC curve name', TypeError);
  const key = (format === 'raw-public' ? native.keyOfPoint : native.keyOfSecret)(algorithm, bytesOf(data, name));
  if (!key) throw errors().codedError(TypeError, 'ERR_INVALID_ARG_VALUE', 'Invalid key data');
  return key;
}

/**
 * @param {any} input A key object, the text or bytes of a key, or options with either as their `key`.
 * @param {boolean} needsPrivate Otherwise either kind will do.
 * @param {boolean} [takesObjects]
 * @returns {Material}
 */
function readKey(input, needsPrivate, name = 'key', takesObjects = true) {
  const isOptions = typeof input === 'object' && !isBinary(input) && !keyIn(input);
  const data = isOptions ? input?.key : input;
  const known = keyIn(data);
  if (known && takesObjects) {
    if (!ArrayBuffer.isView(known) && (!needsPrivate || typeOf(known) === 'private')) return known;
    throw wrongKeyType(typeOf(known), needsPrivate ? 'private' : 'private or public');
  }
  if (isOptions && input?.format === 'jwk') {
    validateObject(data, `${name}.key`);
    const key = require('./jwk.js').readJwk(data);
    if (!needsPrivate || typeOf(key) === 'private') return key;
    throw cryptoError('INVALID_JWK', 'JWK does not contain private key material', TypeError);
  }
  if (isOptions && RAW_FORMATS.includes(input?.format)) {
    if (needsPrivate && input.format === 'raw-public') throw errors().invalidArgValue(`${name}.format`, input.format);
    return readRaw(input, name);
  }
  if (typeof data !== 'string' && !isBinary(data)) {
    const expected = takesObjects ? [...TEXT_OR_BINARY, 'KeyObject', 'CryptoKey'] : TEXT_OR_BINARY;
    throw errors().invalidArgType(isOptions && input ? `${name}.key` : name, expected, input && data);
  }
  const sides = needsPrivate ? ['private'] : ['public', 'private'];
  const { format, type, passphrase } = parseEncoding(isOptions ? input : {}, name, sides);
  const bytes = bytesOf(data, name, isOptions ? input.encoding : undefined);
  return format === 'pem' ? readPem(bytes, needsPrivate, passphrase) : readDer(bytes, `${type}`, sides, passphrase);
}

/** @param {unknown} key */
const createPrivateKey = (key) => keyObjectOf(readKey(key, true, 'key', false));

/** A key object must be a private one. @param {any} key */
const createPublicKey = (key) => keyObjectOf(publicPartOf(readKey(key, Boolean(keyIn(key) ?? keyIn(key?.key)))));

module.exports = { createPrivateKey, createPublicKey, readKey };
