'use strict';
// Secure contexts: the certificates, keys, authorities, versions and suites that connections use.

const { unsupported } = require('#web/runtime.native');
const { Buffer } = require('../buffer.js');
const { codedError, invalidArgType, invalidArgValue } = require('../internal/errors.js');
const { validateInteger, validateObject, validateString } = require('../internal/validate.js');
const { DEFAULT_CIPHERS, TLS_1_0, TLS_1_2, TLS_1_3, VERSIONS, chooseSuites } = require('./ciphers.js');
const { sslError } = require('./errors.js');

/** @typedef {{ chain: string[], key?: any }} Identity Certificates are DER in base64, and the key is a key object. */

const trust = () => require('./trust.js');

const BINARY = ['Buffer', 'TypedArray', 'DataView'];
/** Ignoring one of these would change which connections succeed. */
const UNSUPPORTED_OPTIONS = ['crl', 'clientCertEngine', 'privateKeyEngine'];
/** The bits of `secureOptions`. */
const [NO_TICKET, SERVER_PREFERENCE] = [0x4000, 0x400000];
const NO_VERSION = new Map([
  [0x301, 0x4000000],
  [0x302, 0x10000000],
  [0x303, 0x8000000],
  [0x304, 0x20000000],
]);
const CURVES = /^(?:auto|x(?:25519|448)|P-\d+|prime\d+v\d|sec[pt]\d+[kr]\d|brainpool\w+|ffdhe\d+|\w*MLKEM\d+)$/i;

/** The members of `node:tls` that a program may change. `tls.js` makes this its exports. @type {Record<string, any>} */
const settings = {
  CLIENT_RENEG_LIMIT: 3,
  CLIENT_RENEG_WINDOW: 600,
  DEFAULT_CIPHERS,
  DEFAULT_ECDH_CURVE: 'auto',
  DEFAULT_MIN_VERSION: 'TLSv1.2',
  DEFAULT_MAX_VERSION: 'TLSv1.3',
};

/** @param {unknown} value @param {string} name @returns {any} */
function checkedText(value, name) {
  if (typeof value === 'string' || ArrayBuffer.isView(value)) return value;
  throw invalidArgType(name, ['string', ...BINARY], value);
}

/** @param {unknown} value @param {string} name @returns {Uint8Array} */
function checkedBytes(value, name) {
  if (ArrayBuffer.isView(value)) return Buffer.from(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
  throw invalidArgType(name, BINARY, value);
}

/** @param {Record<string, any>} options @returns {[number, number]} */
function rangeOfVersions({ secureProtocol: method, minVersion, maxVersion }) {
  const fail = (/** @type {string} */ code, /** @type {string} */ message) =>
    codedError(TypeError, `ERR_TLS_${code}`, message);
  const conflicting = method ? (minVersion ?? maxVersion) : undefined;
  if (conflicting != null) {
    const [version, shown] = [conflicting, method].map((each) => JSON.stringify(each));
    throw fail('PROTOCOL_VERSION_CONFLICT', `TLS protocol version ${version} conflicts with secureProtocol ${shown}`);
  }
  const named = {
    minimum: minVersion ?? settings.DEFAULT_MIN_VERSION,
    maximum: maxVersion ?? settings.DEFAULT_MAX_VERSION,
  };
  const [lowest, highest] = Object.entries(named).map(([which, name]) => {
    if (Object.hasOwn(VERSIONS, name)) return VERSIONS[name];
    throw fail('INVALID_PROTOCOL_VERSION', `${JSON.stringify(name)} is not a valid ${which} TLS protocol version`);
  });
  if (!method) return [lowest, highest];
  const family = /^(SSLv(?:2|3|23)|TLS|TLSv1(?:_[12])?)(?:_server|_client)?_method$/.exec(method)?.[1];
  if (!family) throw fail('INVALID_PROTOCOL_METHOD', `Unknown method: ${method}`);
  if (family === 'SSLv23') return [lowest, TLS_1_2];
  if (family.startsWith('SSL')) throw fail('INVALID_PROTOCOL_METHOD', `${family} methods disabled`);
  const only = VERSIONS[family.replace('_', '.')];
  return only ? [only, only] : [TLS_1_0, TLS_1_3];
}

/** What Node keeps in OpenSSL. Its methods are those that packages call on `secureContext.context`. */
class Context {
  /** At most one for each type of key. @type {Identity[]} */
  identities = [];
  /** @type {import('./trust.js').TrustStore | undefined} */
  #store;
  /** @type {Uint8Array | undefined} */
  #ticketKeys;

  /** @param {Record<string, any>} options */
  constructor(options) {
    const {
      secureOptions = 0,
      ciphers,
      ecdhCurve = settings.DEFAULT_ECDH_CURVE,
      sessionIdContext,
      sessionTimeout,
    } = options;
    const [lowest, highest] = rangeOfVersions(options);
    if (ciphers != null) validateString(ciphers, 'options.ciphers');
    this.suites = chooseSuites(ciphers || settings.DEFAULT_CIPHERS);
    if (this.suites.length === 0 && /PSK|SRP|ARIA|CAMELLIA|CCM/.test(ciphers)) unsupported(`The cipher list '${ciphers}'`, 'use AES or ChaCha20, with a certificate');
    if (this.suites.length === 0) throw sslError('no cipher match');
    const isUsable = (/** @type {number} */ version) => this.suites.some((suite) => suite.version <= version);
    this.versions = [...NO_VERSION].flatMap(([version, bit]) =>
      version >= lowest && version <= highest && !(secureOptions & bit) && isUsable(version) ? version : [],
    );
    this.prefersOwnSuites = Boolean(options.honorCipherOrder || secureOptions & SERVER_PREFERENCE);
    this.issuesTickets = !(secureOptions & NO_TICKET);
    this.hasDiffieHellman = options.dhparam != null;
    if (options.dhparam != null) checkedText(options.dhparam, 'options.dhparam');
    validateString(ecdhCurve, 'options.ecdhCurve');
    if (!ecdhCurve.split(':').every((/** @type {string} */ name) => CURVES.test(name))) {
      throw codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', 'Failed to set ECDH curve');
    }
    if (options.sigalgs != null) validateString(options.sigalgs, 'options.sigalgs');
    if (options.sigalgs === '') throw invalidArgValue('options.sigalgs', '');
    if (sessionIdContext != null) validateString(sessionIdContext, 'options.sessionIdContext');
    if (sessionTimeout != null) validateInteger(sessionTimeout, 'options.sessionTimeout', 0, 2 ** 31 - 1);
    /** In seconds. @type {number} */
    this.sessionTimeout = sessionTimeout || 7200;
    if (options.ticketKeys != null) this.setTicketKeys(options.ticketKeys, 'options.ticketKeys');
    this.#addCredentials(options);
  }

  /** @param {Record<string, any>} options */
  #addCredentials(options) {
    const { ca, cert, key, passphrase, pfx } = options;
    for (const name of UNSUPPORTED_OPTIONS) {
      if (options[name] != null && name !== 'crl') validateString(options[name], `options.${name}`);
      if (options[name]) unsupported(`The '${name}' option of node:tls`, 'leave it out in tests');
    }
    if (ca) this.store.usesDefaults = false;
    for (const each of ca ? [ca].flat() : []) this.addCACert(checkedText(each, 'options.ca'));
    if (options.allowPartialTrustChain) this.store.allowsPartialChain = true;
    for (const each of cert ? [cert].flat() : []) this.setCert(checkedText(each, 'options.cert'));
    for (const each of key ? [key].flat() : []) {
      const own = Array.isArray(key) && each?.pem !== undefined ? each : { pem: each };
      this.setKey(checkedText(own.pem, 'options.key'), own.passphrase ?? passphrase);
    }
    for (const each of pfx ? [pfx].flat() : []) this.loadPKCS12(each.buf ?? each, each.passphrase || passphrase);
  }

  get store() {
    return (this.#store ??= new (trust().TrustStore)());
  }

  /** @param {string | ArrayBufferView} pem */
  addCACert(pem) {
    this.store.added.push(...trust().readCertificates(pem));
  }

  /** @param {string | ArrayBufferView} pem */
  setCert(pem) {
    const chain = trust().readCertificates(pem);
    if (chain.length === 0) throw require('../crypto/errors.js').opensslError('no start line');
    this.#addChain(chain);
  }

  /** @param {string[]} chain */
  #addChain(chain) {
    chain.forEach(trust().certificateOf);
    this.identities = [
      ...this.identities.filter((each) => typeOf(each) !== typeOf({ chain })),
      { chain },
    ];
  }

  /** @param {string | ArrayBufferView} pem @param {unknown} [passphrase] */
  setKey(pem, passphrase) {
    if (passphrase != null) validateString(passphrase, 'options.passphrase');
    this.#addKey(require('../crypto/key-input.js').createPrivateKey({ key: pem, passphrase: passphrase ?? '' }));
  }

  /** @param {any} key */
  #addKey(key) {
    const identity = this.identities.find((each) => typeOf(each) === key.asymmetricKeyType);
    if (identity && !trust().certificateOf(identity.chain[0]).checkPrivateKey(key)) {
      const [library, reason] = ['x509 certificate routines', 'key values mismatch'];
      throw Object.assign(new Error(`error:05800074:${library}::${reason}`), {
        library,
        reason,
        code: 'ERR_OSSL_X509_KEY_VALUES_MISMATCH',
      });
    }
    if (identity) identity.key = key;
  }

  /** @param {string | ArrayBufferView} archive @param {string} [passphrase] */
  loadPKCS12(archive, passphrase) {
    const bytes =
      typeof archive === 'string'
        ? Buffer.from(archive)
        : ArrayBuffer.isView(archive)
          ? checkedBytes(archive, 'pfx')
          : undefined;
    if (!bytes) throw codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', 'Unable to load PFX certificate');
    const { key, certificates } = require('./pkcs12.js').readArchive(bytes, passphrase ?? '');
    const all = certificates.map(trust().toBase64);
    const own = key && all.find((each) => trust().certificateOf(each).checkPrivateKey(key));
    if (!own) throw codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', 'Unable to load PFX certificate');
    const others = all.filter((each) => each !== own);
    this.#addChain([own, ...others]);
    this.#addKey(key);
    this.store.added.push(...others);
  }

  getTicketKeys() {
    if (!this.#ticketKeys) require('#web/runtime.native').fillRandom((this.#ticketKeys = new Uint8Array(48)));
    return Buffer.from(this.#ticketKeys);
  }

  /** @param {unknown} keys */
  setTicketKeys(keys, name = 'keys') {
    const bytes = checkedBytes(keys, name);
    if (bytes.length !== 48) throw invalidArgValue(name, bytes.length, 'must be exactly 48 bytes');
    this.#ticketKeys = bytes;
  }

  /** Those that can sign, with the best type of key first. */
  get usableIdentities() {
    return this.identities.filter(({ key }) => key).sort((one, other) => Number(isRsa(one)) - Number(isRsa(other)));
  }

  /** As in OpenSSL, a certificate that comes alone is sent with what the authorities have of its chain. @param {Identity} identity */
  chainToSend({ chain }) {
    if (chain.length > 1 || !this.#store?.added.length) return chain;
    return this.store.buildChain(chain).chain.map((certificate) => trust().toBase64(certificate.raw));
  }
}

/** @param {Identity} identity */
const typeOf = ({ chain }) => Reflect.get(trust().certificateOf(chain[0]).publicKey, 'asymmetricKeyType');

/** @param {Identity} identity */
const isRsa = ({ key }) => key.asymmetricKeyType.startsWith('rsa');

/** @this {{ context: Context }} @param {string} [secureProtocol] @param {number} [secureOptions] @param {string} [minVersion] @param {string} [maxVersion] @returns {unknown} */
function SecureContext(secureProtocol, secureOptions, minVersion, maxVersion) {
  if (!new.target) return Reflect.construct(SecureContext, [secureProtocol, secureOptions, minVersion, maxVersion]);
  this.context = new Context({ secureProtocol, secureOptions, minVersion, maxVersion });
}

/** @param {Record<string, any> | null} [options] @returns {{ context: Context }} */
function createSecureContext(options) {
  validateObject(options || {}, 'options');
  return Object.assign(Object.create(SecureContext.prototype), { context: new Context(options || {}) });
}

/** Puts names into the form that they have on the wire. @param {unknown} protocols @param {{ ALPNProtocols?: Uint8Array }} out */
function convertALPNProtocols(protocols, out) {
  if (ArrayBuffer.isView(protocols)) out.ALPNProtocols = checkedBytes(protocols, 'protocols');
  if (!Array.isArray(protocols)) return;
  const parts = protocols.flatMap((name, index) => {
    const bytes = Buffer.from(name);
    if (bytes.length <= 255) return [Buffer.from([bytes.length]), bytes];
    const message = `The byte length of the protocol at index ${index} exceeds the maximum length. It must be <= 255. Received ${bytes.length}`;
    throw codedError(RangeError, 'ERR_OUT_OF_RANGE', message);
  });
  out.ALPNProtocols = Buffer.concat(parts);
}

/** The names, from either form. @param {unknown} protocols @returns {string[]} */
function protocolNames(protocols) {
  /** @type {{ ALPNProtocols?: any }} */
  const out = {};
  convertALPNProtocols(protocols, out);
  const [{ ALPNProtocols: bytes = [] }, names] = [out, /** @type {string[]} */ ([])];
  for (let at = 0; at < bytes.length; at += 1 + bytes[at])
    names.push(bytes.toString('latin1', at + 1, at + 1 + bytes[at]));
  return names;
}

module.exports = {
  Context,
  SecureContext,
  checkedBytes,
  convertALPNProtocols,
  createSecureContext,
  isRsa,
  protocolNames,
  settings,
};
