'use strict';

const EventEmitter = require('../events.js');
const http = require('../http/server.js');
const { validateObject } = require('../internal/validate.js');
const { defineClass } = require('../stream/base.js');
const { Server: TlsServer } = require('../tls.js');

/** @this {import('../http/types.js').Server} @param {any} [given] @param {() => void} [listener] @returns {unknown} */
function Server(given, listener) {
  if (!(/** @type {unknown} */ (this) instanceof Server)) return Reflect.construct(Server, [given, listener]);
  const [options, onRequest] = typeof given === 'function' ? [{}, given] : [given ?? {}, listener];
  validateObject(options, 'options');
  http.storeOptions.call(this, options);
  const ALPNProtocols = options.ALPNCallback ? undefined : ['http/1.1'];
  Reflect.apply(TlsServer, this, [{ noDelay: true, ALPNProtocols, ...options }, http.connectionListener]);
  if (onRequest) this.on('request', onRequest);
  this.on('tlsClientError', (error, socket) => this.emit('clientError', error, socket) || socket.destroy(error));
}

const { [EventEmitter.captureRejectionSymbol]: _, ...members } = /** @type {any} */ (http.members);

module.exports = {
  Server: /** @type {new (...args: unknown[]) => unknown} */ (defineClass(Server, TlsServer, members)),
};
