'use strict';
// `node:tls`.

const { codedError, invalidArgType, invalidArgValue } = require('./internal/errors.js');
const { validateArray, validateString } = require('./internal/validate.js');
const { SUITES } = require('./tls/ciphers.js');
const { connect } = require('./tls/connect.js');
const { SecureContext, convertALPNProtocols, createSecureContext, settings } = require('./tls/context.js');
const { checkServerIdentity } = require('./tls/identity.js');
const { Server } = require('./tls/server.js');
const { TLSSocket } = require('./tls/socket.js');

const trust = () => require('./tls/trust.js');

/** @param {string} base64 */
const toPem = (base64) =>
  `-----BEGIN CERTIFICATE-----\n${base64.replace(/.{1,64}/g, '$&\n')}-----END CERTIFICATE-----\n`;

/** @type {Record<string, () => string[]>} */
const SOURCES = {
  bundled: () =>
    trust()
      .bundledRoots()
      .map((each) => toPem(each).trimEnd()),
  extra: () => trust().extraRoots().map(toPem),
  // The simulated machine has no certificates of its own.
  system: () => [],
  default: () =>
    trust().roots.replacement?.map(toPem) ?? [...getCACertificates('bundled'), ...getCACertificates('extra')],
};
/** @type {Record<string, readonly string[] | undefined>} */
const lists = {};

function getCACertificates(type = 'default') {
  validateString(type, 'type');
  if (!Object.hasOwn(SOURCES, type)) throw invalidArgValue('type', type);
  return (lists[type] ??= Object.freeze(SOURCES[type]()));
}

/** @param {(string | ArrayBufferView)[]} certs */
function setDefaultCACertificates(certs) {
  validateArray(certs, 'certs');
  const found = certs.flatMap((pem, index) => {
    if (typeof pem === 'string' || ArrayBuffer.isView(pem)) return trust().readCertificates(pem);
    throw invalidArgType(`certs[${index}]`, ['string', 'ArrayBufferView'], pem);
  });
  if (certs.length > 0 && found.length === 0) {
    throw codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', 'No valid certificates found in the provided array');
  }
  found.forEach(trust().certificateOf);
  trust().roots.replacement = [...new Set(found)];
  lists.default = undefined;
}

module.exports = Object.assign(settings, {
  SecureContext,
  Server,
  TLSSocket,
  checkServerIdentity,
  connect,
  convertALPNProtocols,
  createSecureContext,
  /** @param {unknown} [options] @param {unknown} [listener] */
  createServer: function (options, listener) {
    return new Server(options, listener);
  },
  getCACertificates,
  getCertificateCompressionAlgorithms: () => [],
  getCiphers: () => SUITES.map(({ name }) => name.toLowerCase()).sort(),
  setDefaultCACertificates,
});
Object.defineProperty(settings, 'rootCertificates', { get: () => getCACertificates('bundled'), enumerable: true });
