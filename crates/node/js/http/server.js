'use strict';

const EventEmitter = require('../events.js');
const { outOfRange } = require('../internal/errors.js');
const { validateInteger, validateObject } = require('../internal/validate.js');
const { Server: NetServer } = require('../net/server.js');
const { defineClass } = require('../stream/base.js');
const { setOfNames } = require('./fields.js');
const { IncomingMessage } = require('./incoming.js');
const { parserOptions } = require('./parser.js');
const { ServerResponse } = require('./response.js');
const { ServerConnection } = require('./server-connection.js');

/** @import * as types from './types.js' */
/** @typedef {(request: types.Incoming, response: types.Response) => void} RequestListener */

const DURATIONS = {
  requestTimeout: 300_000,
  headersTimeout: 60_000,
  keepAliveTimeout: 5000,
  keepAliveTimeoutBuffer: 1000,
  connectionsCheckingInterval: 30_000,
};

/**
 * @this {types.Server}
 * @param {Partial<types.ServerOptions> | RequestListener | null} [given] @param {RequestListener} [listener]
 * @returns {unknown}
 */
function Server(given, listener) {
  if (!(/** @type {unknown} */ (this) instanceof Server)) return Reflect.construct(Server, [given, listener]);
  const [options, onRequest] = typeof given === 'function' ? [{}, given] : [given ?? {}, listener];
  validateObject(options, 'options');
  const {
    noDelay = true,
    keepAlive,
    keepAliveInitialDelay,
    highWaterMark,
  } = /** @type {Partial<types.Server>} */ (options);
  Reflect.apply(NetServer, this, [{ allowHalfOpen: true, noDelay, keepAlive, keepAliveInitialDelay, highWaterMark }]);
  storeOptions.call(this, options);
  if (onRequest) this.on('request', onRequest);
  this.on('connection', connectionListener);
}

/** @this {types.Server} @param {types.Socket} socket */
function connectionListener(socket) {
  void new ServerConnection(this, socket);
}

/** Prepares any server for connections that speak HTTP/1. @this {types.Server} @param {Partial<types.ServerOptions>} options */
function storeOptions(options) {
  for (const [name, fallback] of Object.entries(DURATIONS)) {
    const duration = Reflect.get(options, name) ?? fallback;
    validateInteger(duration, name, 0);
    Reflect.set(this, name, duration);
  }
  Object.assign(this, { headersTimeout: options.headersTimeout ?? Math.min(this.headersTimeout, this.requestTimeout) });
  if (this.requestTimeout > 0 && this.headersTimeout > this.requestTimeout) {
    throw outOfRange('headersTimeout', '<= requestTimeout', this.headersTimeout);
  }
  const { joinDuplicateHeaders, shouldUpgradeCallback, rejectNonStandardBodyWrites, optimizeEmptyRequests } = options;
  Object.assign(this, parserOptions(options), { joinDuplicateHeaders, shouldUpgradeCallback });
  Object.assign(this, { rejectNonStandardBodyWrites, optimizeEmptyRequests });
  Object.assign(this, { timeout: 0, maxRequestsPerSocket: 0, httpAllowHalfOpen: false });
  this.requireHostHeader = options.requireHostHeader ?? true;
  Object.defineProperties(this, {
    IncomingMessage: { value: options.IncomingMessage ?? IncomingMessage },
    ServerResponse: { value: options.ServerResponse ?? ServerResponse },
    _uniqueHeaders: { value: setOfNames(options.uniqueHeaders) },
    _httpConnections: { value: new Set() },
  });
}

/** @type {ThisType<types.Server> & Partial<types.Server>} */
const members = {
  close(callback) {
    this.closeIdleConnections();
    return NetServer.prototype.close.call(this, callback);
  },

  closeAllConnections() {
    for (const { socket } of this._httpConnections) socket.destroy();
  },

  closeIdleConnections() {
    for (const { socket, isIdle } of this._httpConnections) if (isIdle) socket.destroy();
  },

  setTimeout(milliseconds, callback) {
    this.timeout = milliseconds;
    return callback ? this.on('timeout', callback) : this;
  },

  /** @param {Error} error @param {string} event @param {any[]} args */
  [EventEmitter.captureRejectionSymbol](error, event, ...args) {
    if (event !== 'request')
      return NetServer.prototype[EventEmitter.captureRejectionSymbol].call(this, error, event, ...args);
    const response = /** @type {types.Response} */ (args[1]);
    if (response.headersSent) return response.destroy();
    for (const name of response.getHeaderNames()) response.removeHeader(name);
    return response.writeHead(500).end('Internal Server Error');
  },
};

module.exports = {
  connectionListener,
  members,
  storeOptions,
  Server: /** @type {new (...args: unknown[]) => types.Server} */ (defineClass(Server, NetServer, members)),
};
