'use strict';
// Makes, imports and exports the keys of Web Crypto.

const { Buffer } = require('../buffer.js');
const { cryptoKeyOf } = require('./crypto-key.js');
const { isFromOpenssl } = require('./errors.js');
const { publicPartOf, typeOf } = require('./key-object.js');
const native = require('./keys.native');
const { algorithms } = require('./subtle-arguments.js');
const { exception } = require('./subtle-steps.js');

/** @import { Slots } from './crypto-key.js' */
/** @import { Key } from './key-object.js' */
/** @import { Parameters } from './subtle-types.js' */

/** @type {Record<string, string[]>} The types of key that each format holds. */
const TYPES = {
  raw: ['secret', 'public'],
  'raw-secret': ['secret'],
  'raw-public': ['public'],
  spki: ['public'],
  pkcs8: ['private'],
  jwk: ['secret', 'public', 'private'],
};
/** @type {Record<string, string>} */
const LABELS = { spki: 'PUBLIC KEY', pkcs8: 'PRIVATE KEY' };

/** @param {string} message @param {unknown} [cause] */
const dataError = (message, cause) => exception('DataError', message, cause);

/** @param {string} name @param {string[]} usages @param {string[]} allowed */
function requireUsages(name, usages, allowed) {
  if (usages.every((usage) => allowed.includes(usage))) return;
  throw exception('SyntaxError', `Unsupported key usage for ${name} key`);
}

/** Keeps those of the usages that suit its type. @param {Key} key @param {Parameters} parameters @param {boolean} extractable @param {string[]} wanted */
function makeKey(key, parameters, extractable, wanted) {
  const { name } = parameters;
  const usages = wanted.filter((usage) => algorithms()[name].usages[typeOf(key)].includes(usage));
  return cryptoKeyOf({
    key,
    algorithm: { name, ...algorithms()[name].describe(key, parameters) },
    extractable,
    usages,
  });
}

/** @param {Key} key @param {Parameters} parameters @param {boolean} extractable @param {string[]} usages */
function adoptKey(key, parameters, extractable, usages) {
  const [{ name }, type] = [parameters, typeOf(key)];
  const { usages: allowed, jwk } = algorithms()[name];
  if (!allowed[type]) throw exception('NotSupportedError', 'Unrecognized algorithm name');
  if (!jwk && extractable) throw exception('SyntaxError', `${name} keys are not extractable`);
  requireUsages(name, usages, allowed[type]);
  const result = makeKey(key, parameters, extractable, usages);
  if (type !== 'public' && usages.length === 0)
    throw exception('SyntaxError', `Usages cannot be empty when importing a ${type} key.`);
  return result;
}

/** @param {Parameters} parameters @param {boolean} extractable @param {string[]} usages @returns {import('./subtle-types.js').Work} */
function generateKey(parameters, extractable, usages) {
  const algorithm = algorithms()[parameters.name];
  const work = algorithm.generateKey?.(parameters);
  requireUsages(parameters.name, usages, Object.values(algorithm.usages).flat());
  if (!usages.some((usage) => (algorithm.usages.secret ?? algorithm.usages.private).includes(usage))) {
    throw exception('SyntaxError', 'Usages cannot be empty when creating a key.');
  }
  return (done) =>
    work?.((error, key) => {
      if (error) return done(error);
      const own = makeKey(key, parameters, extractable, usages);
      return done(
        null,
        ArrayBuffer.isView(key)
          ? own
          : { publicKey: makeKey(publicPartOf(key), parameters, true, usages), privateKey: own },
      );
    });
}

/** @param {Record<string, any>} jwk @param {Parameters} parameters @param {boolean} extractable @param {string[]} usages @returns {Key} */
function readJwk(jwk, parameters, extractable, usages) {
  const algorithm = algorithms()[parameters.name];
  const secret = typeof jwk.k === 'string' ? new Uint8Array(Buffer.from(jwk.k, 'base64')) : undefined;
  const expected = algorithm.jwk?.({ ...parameters, length: (secret?.length ?? 0) * 8 });
  if (jwk.kty === undefined) throw dataError('Invalid keyData');
  if (jwk.kty !== expected?.kty) throw dataError('Invalid JWK "kty" Parameter');
  if (jwk.use !== undefined && usages.length > 0 && jwk.use !== (algorithm.sign ? 'sig' : 'enc'))
    throw dataError('Invalid JWK "use" Parameter');
  const operations = jwk.key_ops === undefined ? usages : Array.from(jwk.key_ops);
  if (new Set(operations).size < operations.length) throw dataError('Duplicate key operation');
  if (!usages.every((usage) => operations.includes(usage))) throw dataError('Key operations and usage mismatch');
  if (jwk.ext !== undefined && !jwk.ext && extractable) throw dataError('JWK "ext" Parameter and extractable mismatch');
  if (algorithm.curve && jwk.crv !== (parameters.namedCurve ?? parameters.name)) {
    if (jwk.crv === undefined) throw dataError('Invalid keyData');
    throw dataError(
      jwk.kty === 'EC'
        ? 'JWK "crv" does not match the requested algorithm'
        : 'JWK "crv" Parameter and algorithm name mismatch',
    );
  }
  if (jwk.kty === 'oct' && !secret) throw dataError('Invalid keyData');
  if (secret) algorithm.describe(secret, parameters);
  const alg = parameters.name === 'ECDSA' ? `ES${parameters.namedCurve.slice(2).replace('521', '512')}` : expected?.alg;
  if (alg && jwk.alg !== undefined && jwk.alg !== alg && !(alg === 'Ed25519' && jwk.alg === 'EdDSA')) {
    throw dataError('JWK "alg" does not match the requested algorithm');
  }
  try {
    return jwk.kty === 'oct' && secret ? secret : require('./jwk.js').readJwk(jwk);
  } catch (error) {
    throw dataError('Invalid keyData', error);
  }
}

/** @param {string} format @param {Uint8Array} bytes @param {Parameters} parameters @returns {Key} */
function readBytes(format, bytes, parameters) {
  const curve = algorithms()[parameters.name].curve?.(parameters);
  try {
    const key = LABELS[format]
      ? native.readKey(LABELS[format], bytes)
      : curve
        ? native.keyOfPoint(curve, bytes)
        : bytes;
    if (key) return key;
  } catch (error) {
    throw isFromOpenssl(error) ? dataError('Invalid keyData', error) : error;
  }
  throw dataError('Invalid keyData');
}

/** @param {string} format @param {any} data @param {Parameters} parameters @param {boolean} extractable @param {string[]} usages */
function importKey(format, data, parameters, extractable, usages) {
  const { name } = parameters;
  const algorithm = algorithms()[name];
  if (!algorithm.formats.includes(format))
    throw exception('NotSupportedError', `Unable to import ${name} using ${format} format`);
  algorithm.curve?.(parameters);
  const isPrivate = format === 'jwk' ? data.d !== undefined : format === 'pkcs8';
  if (format !== 'jwk' || algorithm.usages.secret)
    requireUsages(name, usages, algorithm.usages.secret ?? algorithm.usages[isPrivate ? 'private' : 'public']);
  const key = format === 'jwk' ? readJwk(data, parameters, extractable, usages) : readBytes(format, data, parameters);
  return adoptKey(key, parameters, extractable, usages);
}

/** @param {string} format @param {Slots} slots @returns {Uint8Array | object} */
function exportKey(format, { key, algorithm, extractable, usages }) {
  const [{ name }, type] = [algorithm, typeOf(key)];
  const { formats, jwk } = algorithms()[name];
  if (!jwk) throw exception('NotSupportedError', `${name} key export is not supported`);
  if (!extractable) throw exception('InvalidAccessError', 'key is not extractable');
  if (!formats.includes(format) || !TYPES[format].includes(type)) {
    throw exception(
      formats.includes(format) ? 'InvalidAccessError' : 'NotSupportedError',
      `Unable to export ${name} ${type} key using ${format} format`,
    );
  }
  if (LABELS[format]) return native.writeKey(LABELS[format], key);
  if (format !== 'jwk') return type === 'secret' ? key : key.public[0];
  const { alg } = jwk({ ...algorithm, name });
  const numbers =
    type === 'secret' ? { kty: 'oct', k: Buffer.from(key).toString('base64url') } : require('./jwk.js').writeJwk(key);
  return { key_ops: [...usages], ext: extractable, ...(alg && { alg }), ...numbers };
}

module.exports = { adoptKey, exportKey, generateKey, importKey };
