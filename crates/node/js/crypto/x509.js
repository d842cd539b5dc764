'use strict';
// X509Certificate.

const { serializable, showAs } = require('#web/webidl.js');
const { Buffer } = require('../buffer.js');
const { errors } = require('../buffer/bytes.js');
const { validateBoolean, validateObject, validateString } = require('../internal/validate.js');
const { CURVES } = require('./curves.js');
const { lacks, opensslError } = require('./errors.js');
const { digestOf, findHash } = require('./hash.js');
const { bytesOf } = require('./input.js');
const { bitLengthOf, isKeyObject, isSameKey, keyIn, keyObjectOf, publicPartOf } = require('./key-object.js');
const native = require('./keys.native');
const { readBlocks, writeBlock } = require('./pem.js');
const names = require('./x509-names.js');

/** @import { Fields, Material, Name } from './keys.native' */
/** @typedef {{ der: Uint8Array, spki: Uint8Array, fields: Fields, issuer?: X509Certificate }} State */

const FILE = '#node/crypto/x509.js';
const SIGNS_CERTIFICATES = 1 << 5;
const SHOWN = `subject subjectAltName issuer infoAccess validFrom validTo validFromDate validToDate fingerprint
  fingerprint256 fingerprint512 keyUsage serialNumber signatureAlgorithm signatureAlgorithmOid`.split(/\s+/);

/** What a certificate holds. TLS reads its `fields`, and sets its `issuer`. @param {any} certificate @returns {State} */
function stateOf(certificate, name = 'this') {
  const hidden = serializable.get(certificate);
  if (hidden?.file !== FILE) throw errors().invalidArgType(name, 'X509Certificate', certificate);
  return hidden.state;
}

/** @param {unknown} certificate */
const fieldsOf = (certificate) => stateOf(certificate).fields;

/** @param {unknown} certificate */
const keyOf = (certificate) => native.readKey('PUBLIC KEY', stateOf(certificate).spki);

/** @param {unknown} certificate @param {string} hash */
const fingerprintOf = (certificate, hash) =>
  names.upperHex(digestOf(findHash(hash).algorithm, undefined, stateOf(certificate).der)).replace(/..\B/g, '$&:');

/** @param {number} time */
function printTime(time) {
  const [, day, month, year, clock] = new Date(time).toUTCString().split(' ');
  return `${month} ${day.replace(/^0/, ' ')} ${clock} ${year} GMT`;
}

/** @param {Fields} fields */
const maySignCertificates = ({ keyUsage }) => keyUsage === null || (keyUsage & SIGNS_CERTIFICATES) !== 0;

/** @param {string} name @param {Record<string, any>} options @param {string} argument @returns {names.Rules} */
function rulesFor(name, options, argument) {
  validateString(name, argument);
  validateObject(options, 'options');
  const {
    subject = 'default',
    wildcards = true,
    partialWildcards = true,
    multiLabelWildcards = false,
    singleLabelSubdomains = false,
  } = options;
  validateString(subject, 'options.subject');
  const flags = { wildcards, partialWildcards, multiLabelWildcards, singleLabelSubdomains };
  for (const [flag, value] of Object.entries(flags)) validateBoolean(value, `options.${flag}`);
  if (!['default', 'always', 'never'].includes(subject)) throw errors().invalidArgValue('options.subject', subject);
  if (name.slice(0, -1).includes('\0')) throw errors().codedError(TypeError, 'ERR_INVALID_ARG_VALUE', 'Invalid name');
  return { subject, ...flags };
}

/** @param {unknown} key @param {string} type */
function requireKey(key, type) {
  if (!isKeyObject(key)) throw errors().invalidArgType('pkey', 'KeyObject', key);
  if (key.type !== type) throw errors().invalidArgValue('pkey', key);
  return /** @type {Material} */ (keyIn(key));
}

/** An attribute that repeats becomes an array. @param {Name} name */
function legacyName(name) {
  const object = Object.create(null);
  for (const [oid, value] of name.flat()) {
    const key = names.shortName(oid);
    object[key] = key in object ? [object[key], value].flat() : value;
  }
  return object;
}

/** @param {NonNullable<Fields['infoAccess']>} entries */
function legacyAccess(entries) {
  const object = Object.create(null);
  for (const [method, location] of entries) {
    (object[`${names.shortName(method)} - ${location[0]}`] ??= []).push(names.printValue(location, String));
  }
  return object;
}

/** @param {unknown} certificate */
function legacyKey(certificate) {
  const {
    algorithm,
    public: [first, exponent],
  } = keyOf(certificate);
  const curve = CURVES[algorithm];
  if (curve)
    return {
      pubkey: Buffer.from(first),
      bits: curve.bits,
      asn1Curve: algorithm,
      nistCurve: /^P-.*/.exec(curve.jwk)?.[0],
    };
  if (algorithm !== 'rsa') return {};
  const [modulus, power] = [first, exponent].map((number) => names.upperHex(number).replace(/^0/, ''));
  return { modulus, exponent: `0x${power}`, pubkey: Buffer.from(stateOf(certificate).spki), bits: bitLengthOf(first) };
}

class X509Certificate {
  /** @param {unknown} buffer In PEM or DER. */
  constructor(buffer) {
    if (typeof buffer !== 'string' && !ArrayBuffer.isView(buffer)) {
      throw errors().invalidArgType('buffer', ['string', 'Buffer', 'TypedArray', 'DataView'], buffer);
    }
    const bytes = bytesOf(buffer, 'buffer');
    const block = readBlocks(bytes).find(({ label }) => /^(?:X509 |TRUSTED )?CERTIFICATE$/.test(label));
    const der = block?.der ?? bytes;
    const found = native.readCertificate(der);
    const isWhole = der[0] === 0x30 && der[1] === 0x82 && der.length === 4 + 256 * der[2] + der[3];
    if (!found && isWhole) lacks('A certificate that is not strict DER, or has a date before 1970,');
    if (!found) throw opensslError(block ? 'wrong tag' : 'no start line');
    const state = { der: new Uint8Array(der.subarray(0, found[0])), spki: found[1], fields: JSON.parse(found[2]) };
    serializable.set(this, { file: FILE, state });
  }

  get subject() {
    return names.printName(fieldsOf(this).subject);
  }

  get subjectAltName() {
    return fieldsOf(this)
      .altNames?.map((name) => `${name[0]}:${names.printValue(name)}`)
      .join(', ');
  }

  get issuer() {
    return names.printName(fieldsOf(this).issuer);
  }

  get issuerCertificate() {
    return stateOf(this).issuer;
  }

  get infoAccess() {
    const lines = fieldsOf(this).infoAccess?.map(
      ([method, name]) => `${names.shortName(method)} - ${name[0]}:${names.printValue(name)}`,
    );
    return lines?.join('\n');
  }

  get validFrom() {
    return printTime(fieldsOf(this).validFrom);
  }

  get validTo() {
    return printTime(fieldsOf(this).validTo);
  }

  get validFromDate() {
    return new Date(fieldsOf(this).validFrom);
  }

  get validToDate() {
    return new Date(fieldsOf(this).validTo);
  }

  get fingerprint() {
    return fingerprintOf(this, 'sha1');
  }

  get fingerprint256() {
    return fingerprintOf(this, 'sha256');
  }

  get fingerprint512() {
    return fingerprintOf(this, 'sha512');
  }

  get keyUsage() {
    return fieldsOf(this).extendedKeyUsage?.slice();
  }

  get serialNumber() {
    const bytes = fieldsOf(this).serialNumber;
    const number = BigInt.asIntN(8 * bytes.length, BigInt(`0x0${names.upperHex(bytes)}`));
    const digits = (number < 0 ? -number : number).toString(16).toUpperCase();
    return `${number < 0 ? '-' : ''}${number !== 0n && digits.length % 2 ? '0' : ''}${digits}`;
  }

  get signatureAlgorithm() {
    return fieldsOf(this).signatureName ?? undefined;
  }

  get signatureAlgorithmOid() {
    return fieldsOf(this).signatureOid;
  }

  get raw() {
    return Buffer.from(stateOf(this).der);
  }

  get publicKey() {
    return keyObjectOf(keyOf(this));
  }

  toString() {
    return writeBlock({ label: 'CERTIFICATE', der: stateOf(this).der });
  }

  toJSON() {
    return this.toString();
  }

  get ca() {
    return fieldsOf(this).isAuthority === true && maySignCertificates(fieldsOf(this));
  }

  /** @param {string} name */
  checkHost(name, options = {}) {
    const found = names.findHost(fieldsOf(this), name, rulesFor(name, options, 'name'));
    // Node reads the name's UTF-8 as Latin-1.
    return found && Buffer.from(found).toString('latin1');
  }

  /** @param {string} email */
  checkEmail(email, options = {}) {
    return names.hasEmail(fieldsOf(this), email, rulesFor(email, options, 'email')) ? email : undefined;
  }

  /** @param {string} ip */
  checkIP(ip, options = {}) {
    rulesFor(ip, options, 'ip');
    if (!require('../net.js').isIP(ip) || ip.includes('%'))
      throw errors().codedError(TypeError, 'ERR_INVALID_ARG_VALUE', 'Invalid name');
    return names.hasAddress(fieldsOf(this), ip) ? ip : undefined;
  }

  /** Compares names and identifiers. `verify` checks the signature. @param {unknown} otherCert */
  checkIssued(otherCert) {
    const [own, other] = [fieldsOf(this), stateOf(otherCert, 'otherCert').fields];
    /** @param {number[] | null} one @param {number[] | null} another */
    const agree = (one, another) => !one || !another || `${one}` === `${another}`;
    return (
      names.canonicalName(own.issuer) === names.canonicalName(other.subject) &&
      agree(own.authorityKeyId, other.keyId) &&
      agree(own.authoritySerialNumber, other.serialNumber) &&
      maySignCertificates(other)
    );
  }

  /** @param {unknown} pkey */
  checkPrivateKey(pkey) {
    return isSameKey(publicPartOf(requireKey(pkey, 'private')), keyOf(this));
  }

  /** @param {unknown} pkey */
  verify(pkey) {
    return native.isSignedBy(stateOf(this).der, requireKey(pkey, 'public'));
  }

  toLegacyObject() {
    const { subject, issuer, infoAccess } = fieldsOf(this);
    const { modulus, exponent, pubkey, bits, asn1Curve, nistCurve } = legacyKey(this);
    return {
      subject: legacyName(subject),
      issuer: legacyName(issuer),
      subjectaltname: this.subjectAltName,
      infoAccess: infoAccess ? legacyAccess(infoAccess) : undefined,
      ca: this.ca,
      modulus,
      exponent,
      pubkey,
      bits,
      valid_from: this.validFrom,
      valid_to: this.validTo,
      fingerprint: this.fingerprint,
      fingerprint256: this.fingerprint256,
      fingerprint512: this.fingerprint512,
      ext_key_usage: this.keyUsage,
      serialNumber: this.serialNumber,
      raw: this.raw,
      asn1Curve,
      nistCurve,
    };
  }
}

showAs(X509Certificate, (certificate) =>
  Object.fromEntries(SHOWN.map((name) => [name, Reflect.get(certificate, name)])),
);

/** @param {State} state */
const deserialize = ({ der }) => new X509Certificate(der);

module.exports = { X509Certificate, deserialize, stateOf };
