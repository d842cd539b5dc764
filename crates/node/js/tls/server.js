'use strict';

const EventEmitter = require('../events.js');
const { codedError, invalidArgType } = require('../internal/errors.js');
const { validateNumber, validateObject } = require('../internal/validate.js');
const { Server: NetServer } = require('../net/server.js');
const { defineClass } = require('../stream/base.js');
const { SecureContext, checkedBytes, convertALPNProtocols, settings } = require('./context.js');
const { connectionReset } = require('./errors.js');
const { TlsState } = require('./socket-state.js');
const { TLSSocket, validateCallbacks } = require('./socket.js');

/** @import * as types from './types.js' */

const kOptions = Symbol('options');
/** The options of a context that a server shows as its own properties. */
const SHOWN = 'pfx key passphrase cert ca minVersion maxVersion secureProtocol crl sigalgs ciphers ecdhCurve dhparam';

/** @this {types.Server} @param {types.Options | (() => void) | null} [given] @param {() => void} [listener] @returns {unknown} */
function Server(given, listener) {
  if (!(/** @type {unknown} */ (this) instanceof Server)) return Reflect.construct(Server, [given, listener]);
  /** @type {[types.Options, any]} */
  const [options, onConnection] = typeof given === 'function' ? [{}, given] : [given ?? {}, listener];
  if (typeof options !== 'object') throw invalidArgType('options', 'Object', options);
  Object.assign(this, {
    _contexts: [],
    requestCert: options.requestCert === true,
    rejectUnauthorized: options.rejectUnauthorized !== false,
  });
  validateCallbacks(options);
  this.ALPNCallback = options.ALPNCallback;
  convertALPNProtocols(options.ALPNProtocols, /** @type {any} */ (this));
  this.setSecureContext(options);
  const { SNICallback, pskCallback } = options;
  const handshakeTimeout = options.handshakeTimeout || 120_000;
  validateNumber(handshakeTimeout, 'options.handshakeTimeout');
  Object.defineProperty(this, kOptions, { value: { handshakeTimeout, pskCallback } });
  this._SNICallback = SNICallback;
  Reflect.apply(NetServer, this, [options, onRawConnection]);
  if (onConnection) this.on('secureConnection', onConnection);
}

/** @this {types.Server} @param {unknown} stream */
function onRawConnection(stream) {
  const {
    requestCert,
    rejectUnauthorized,
    ALPNProtocols,
    ALPNCallback,
    highWaterMark,
    _sharedCreds: secureContext,
  } = this;
  /** @param {string} name @param {(error: null, context: unknown) => void} callback */
  const findContext = (name, callback) =>
    callback(null, this._contexts.findLast((/** @type {[RegExp]} */ [pattern]) => pattern.test(name))?.[1]);
  const socket = new TLSSocket(stream, {
    ...Reflect.get(this, kOptions),
    isServer: true,
    server: this,
    SNICallback: this._SNICallback ?? findContext,
    secureContext, requestCert, rejectUnauthorized, ALPNProtocols, ALPNCallback, highWaterMark,
  });
  let hasFailed = false;
  /** @param {Error} error */
  const report = (error) => {
    if (socket._controlReleased || hasFailed) return;
    hasFailed = true;
    this.emit('tlsClientError', error, socket);
  };
  socket.on('_tlsError', report).on('close', (hadError) => hadError || report(connectionReset('socket hang up')));
  socket.on('secure', () => {
    const error = socket._requestCert && TlsState.of(socket).verify();
    socket.authorized = socket._requestCert && !error;
    if (error) socket.authorizationError = error.code;
    if (error && socket._rejectUnauthorized) socket.destroy();
    if (socket.destroyed || !socket._releaseControl()) return;
    socket.secureConnecting = false;
    if (this.pauseOnConnect) socket.pause();
    this.emit('secureConnection', socket);
  });
}

/** @type {ThisType<types.Server> & Record<string | symbol, (...args: any[]) => unknown>} */
const members = {
  setSecureContext(options) {
    validateObject(options, 'options');
    for (const name of SHOWN.split(' ')) this[name] = options[name] || undefined;
    this.honorCipherOrder = options.honorCipherOrder === undefined || Boolean(options.honorCipherOrder);
    const { secureOptions, sessionIdContext, sessionTimeout, ticketKeys, clientCertEngine, allowPartialTrustChain } =
      options;
    this._sharedCreds = settings.createSecureContext({
      ...Object.fromEntries(SHOWN.split(' ').map((name) => [name, this[name]])),
      secureOptions, sessionIdContext, sessionTimeout, ticketKeys, clientCertEngine, allowPartialTrustChain,
      honorCipherOrder: this.honorCipherOrder,
    });
  },

  addContext(name, context) {
    if (!name)
      throw codedError(
        Error,
        'ERR_TLS_REQUIRED_SERVER_NAME',
        '"servername" is required parameter for Server.addContext',
      );
    const pattern = new RegExp(`^${name.replace(/[.^$+?\-\\[\]{}]/g, '\\$&').replaceAll('*', '[^.]*')}$`, 'i');
    this._contexts.push([
      pattern,
      (context instanceof SecureContext ? context : settings.createSecureContext(context)).context,
    ]);
  },

  getTicketKeys() {
    return this._sharedCreds.context.getTicketKeys();
  },

  setTicketKeys(keys) {
    if (checkedBytes(keys, 'keys').length !== 48) throw new Error('Session ticket keys must be a 48-byte buffer');
    this._sharedCreds.context.setTicketKeys(keys);
  },

  [EventEmitter.captureRejectionSymbol](error, event, socket) {
    if (event === 'secureConnection') socket.destroy(error);
    else NetServer.prototype[EventEmitter.captureRejectionSymbol].call(this, error, event, socket);
  },
};

module.exports = {
  Server: /** @type {new (...args: unknown[]) => types.Server} */ (defineClass(Server, NetServer, members)),
};
