'use strict';

const { unsupported } = require('#web/runtime.native');
const { Buffer } = require('../buffer.js');
const { codedError, invalidArgType } = require('../internal/errors.js');
const { validateFunction, validateInteger, validateObject, validateString } = require('../internal/validate.js');
const { Socket: NetSocket } = require('../net/socket.js');
const { defineClass } = require('../stream/base.js');
const { nextTick } = require('../ticks.native');
const { TLS_1_3, suiteOf, versionName } = require('./ciphers.js');
const { Context, checkedBytes, createSecureContext } = require('./context.js');
const { sslError } = require('./errors.js');
const { TlsState } = require('./socket-state.js');

/** @import { Options, Socket } from './types.js' */

const trust = () => require('./trust.js');

/** @this {Socket} @param {any} [stream] @param {Options} [given] */
function TLSSocket(stream, given) {
  const options = { ...given };
  if (stream && typeof stream.on !== 'function') throw invalidArgType('socket', ['net.Socket', 'Duplex'], stream);
  const { context } = options.secureContext ?? options.credentials ?? createSecureContext(options);
  if (!(context instanceof Context))
    throw codedError(TypeError, 'ERR_TLS_INVALID_CONTEXT', 'context must be a SecureContext');
  validateCallbacks(options);
  const { highWaterMark, signal, onread, blockList, noDelay, keepAlive, keepAliveInitialDelay } = options;
  const own = stream
    ? { allowHalfOpen: stream.allowHalfOpen }
    : { allowHalfOpen: options.allowHalfOpen, onread, blockList, noDelay, keepAlive, keepAliveInitialDelay };
  Reflect.apply(NetSocket, this, [{ highWaterMark, signal, ...own }]);
  Object.assign(this, { _tlsOptions: options, _secureEstablished: false, _controlReleased: false, _hadError: false });
  Object.assign(this, {
    secureConnecting: true,
    servername: null,
    alpnProtocol: null,
    authorized: false,
    authorizationError: null,
  });
  Object.assign(this, {
    encrypted: true,
    server: options.server,
    _requestCert: Boolean(options.requestCert || !options.isServer),
  });
  this._rejectUnauthorized = Boolean(options.rejectUnauthorized);
  const state = new TlsState(this, options, context);
  state.session = options.session;
  /** Node's handle. Packages ask it this one thing. */
  this.ssl = { verifyError: () => state.verify() ?? null };
  this.on('error', this._tlsError).on('close', () => (this.ssl = null));
  state.attach(stream);
  if (options.handshakeTimeout > 0) this.setTimeout(options.handshakeTimeout, this._handleTimeout);
  nextTick(() => this._handle && this.read(0));
}

/** @param {Options} options */
function validateCallbacks({ SNICallback, ALPNCallback, ALPNProtocols, pskCallback, pskIdentityHint }) {
  for (const [name, callback] of Object.entries({ SNICallback, ALPNCallback, pskCallback })) {
    if (callback) validateFunction(callback, `options.${name}`);
  }
  if (pskIdentityHint) validateString(pskIdentityHint, 'options.pskIdentityHint');
  if (!ALPNCallback || !ALPNProtocols) return;
  const message = 'The ALPNCallback and ALPNProtocols TLS options are mutually exclusive';
  throw codedError(TypeError, 'ERR_TLS_ALPN_CALLBACK_WITH_PROTOCOLS', message);
}

/** The peer's certificates, and then those of the authorities. A client keeps none from a session. @param {Socket} socket */
function peerCertificates(socket) {
  const { agreement, credentials, options } = TlsState.of(socket);
  if (!agreement?.peerChain.length || (agreement.isResumed && !options.isServer)) return [];
  return credentials.store.buildChain(agreement.peerChain).chain;
}

/** @param {Socket} socket */
function ownCertificate(socket) {
  const base64 = TlsState.of(socket).credentials.usableIdentities[0]?.chain[0];
  return base64 === undefined ? undefined : trust().certificateOf(base64);
}

/** Stands for a message that ends the handshake. @param {Socket} socket @param {boolean} isOwn */
function finishedMessage(socket, isOwn) {
  if (!socket._handle || !socket._secureEstablished) return socket._handle ? undefined : null;
  if (require('#web/outside.native').isReal())
    unsupported('A Finished message of real TLS', 'use exportKeyingMaterial');
  return socket.exportKeyingMaterial(48, Boolean(TlsState.of(socket).options.isServer) === isOwn ? 'server' : 'client');
}

/** @type {ThisType<Socket> & Record<string, (...args: any[]) => unknown>} */
const members = {
  _start() {
    if (this.connecting) this.once('connect', this._start);
    else TlsState.of(this).start();
  },

  _write(...args) {
    if (!this._secureEstablished) this._start();
    NetSocket.prototype._write.apply(this, args);
  },

  _finishInit() {
    const { agreement, serverName, options } = TlsState.of(this);
    if (this.listenerCount('keylog') || this.server?.listenerCount('keylog')) unsupported("The 'keylog' event", 'do not listen for it in tests');
    this.alpnProtocol = agreement?.protocol ?? false;
    this.servername ??= serverName ?? false;
    this._secureEstablished = true;
    if (options.handshakeTimeout > 0) this.setTimeout(0, this._handleTimeout);
    this.emit('secure');
  },

  _handleTimeout() {
    this._emitTLSError(codedError(Error, 'ERR_TLS_HANDSHAKE_TIMEOUT', 'TLS handshake timeout'));
  },

  // Until control is released, an error belongs to whoever made the socket, and not to the program.
  _tlsError(error) {
    this.emit('_tlsError', error);
    return this._controlReleased ? error : null;
  },

  _emitTLSError(error) {
    if (this._tlsError(error)) this.emit('error', error);
  },

  _releaseControl() {
    if (this._controlReleased) return false;
    this.off('error', this._tlsError);
    return (this._controlReleased = true);
  },

  setServername(name) {
    validateString(name, 'name');
    const state = TlsState.of(this);
    if (state.options.isServer)
      throw codedError(Error, 'ERR_TLS_SNI_FROM_SERVER', 'Cannot issue SNI from a TLS server-side socket');
    state.serverName = name;
  },

  setSession(session) {
    TlsState.of(this).session = typeof session === 'string' ? Buffer.from(session, 'latin1') : session;
  },

  getSession() {
    return this._handle ? TlsState.of(this).session : null;
  },

  getTLSTicket() {
    return this.getSession();
  },

  isSessionReused() {
    return this._handle ? Boolean(TlsState.of(this).agreement?.isResumed) : null;
  },

  setKeyCert(context) {
    TlsState.of(this).credentials = context?.context instanceof Context ? context.context : createSecureContext(context).context;
  },

  getPeerCertificate(isDetailed) {
    if (!this._handle) return null;
    const chain = peerCertificates(this).slice(0, isDetailed ? undefined : 1);
    /** @type {Record<string, unknown>[]} */
    const objects = chain.map((certificate) => certificate.toLegacyObject());
    for (const [depth, object] of isDetailed ? objects.entries() : []) {
      if (objects[depth + 1] || trust().isSelfSigned(chain[depth]))
        object.issuerCertificate = objects[depth + 1] ?? object;
    }
    return objects[0] ?? {};
  },

  getPeerX509Certificate() {
    const { X509Certificate, stateOf } = require('../crypto/x509.js');
    const chain = (this._handle ? (TlsState.of(this).agreement?.peerChain ?? []) : []).map(
      (each) => new X509Certificate(Buffer.from(each, 'base64')),
    );
    for (const [depth, certificate] of chain.entries()) stateOf(certificate).issuer = chain[depth + 1];
    return chain[0];
  },

  getCertificate() {
    return this._handle ? (ownCertificate(this)?.toLegacyObject() ?? {}) : null;
  },

  getX509Certificate() {
    return this._handle ? ownCertificate(this) : undefined;
  },

  getProtocol() {
    const { agreement, context } = TlsState.of(this);
    return this._handle ? versionName(agreement?.version ?? context.versions.at(-1) ?? TLS_1_3) : null;
  },

  getCipher() {
    const suite = suiteOf(TlsState.of(this).agreement?.suite ?? 0);
    return this._handle
      ? suite && { name: suite.name, standardName: suite.standardName, version: versionName(suite.version) }
      : null;
  },

  getEphemeralKeyInfo() {
    const { agreement, options } = TlsState.of(this);
    if (!this._handle || options.isServer) return null;
    return suiteOf(agreement?.suite ?? 0)?.words.includes('ECDHE') ? { type: 'ECDH', name: 'X25519', size: 253 } : {};
  },

  getSharedSigalgs() {
    return unsupported('getSharedSigalgs of a TLS socket', 'keep it out of tests');
  },

  getFinished() {
    return finishedMessage(this, true);
  },

  getPeerFinished() {
    return finishedMessage(this, false);
  },

  exportKeyingMaterial(length, label, context) {
    validateInteger(length, 'length', 1, 2 ** 32 - 1);
    validateString(label, 'label');
    const bytes = context === undefined ? undefined : checkedBytes(context, 'context');
    const material =
      this._secureEstablished && TlsState.of(this).handle.engine.exportKeyingMaterial(length, label, bytes);
    if (material) return Buffer.from(material);
    throw codedError(Error, 'ERR_TLS_INVALID_STATE', 'TLS socket connection must be securely established');
  },

  renegotiate(options, callback) {
    validateObject(options, 'options');
    if (callback !== undefined) validateFunction(callback, 'callback');
    if (this.destroyed) return undefined;
    if (this.getProtocol() !== 'TLSv1.3')
      unsupported('Renegotiating TLS', 'ask for the certificate in the first handshake');
    if (callback) nextTick(callback, sslError('wrong ssl version'));
    return false;
  },

  setMaxSendFragment(size) {
    validateInteger(size, 'size', -(2 ** 31), 2 ** 31 - 1);
    return size >= 512 && size <= 16384;
  },

  // No peer can renegotiate here, and there is no library whose steps could be traced.
  disableRenegotiation() {},
  enableTrace() {},
};

module.exports = {
  TLSSocket: /** @type {new (stream?: unknown, options?: Options) => Socket} */ (
    defineClass(TLSSocket, NetSocket, members)
  ),
  validateCallbacks,
};
