'use strict';
// The servers of HTTP/2, with and without TLS.

const EventEmitter = require('../events.js');
const http = require('../http/server.js');
const { invalidArgType } = require('../internal/errors.js');
const { validateBoolean, validateFunction, validateInteger, validateObject } = require('../internal/validate.js');
const { Server: NetServer } = require('../net/server.js');
const { setTimeout } = require('../timers.js');
const { Server: TlsServer } = require('../tls.js');
const { http2Error } = require('./errors.js');
const { Http2ServerRequest } = require('./server-request.js');
const { Http2ServerResponse } = require('./server-response.js');
const { ServerHttp2Session } = require('./session.js');
const { MOST_CUSTOM, validateSettings } = require('./settings.js');

/** @import { Headers } from './headers.js' */
/** @typedef {Record<string, any>} Options */

const kOptions = Symbol('options');
const kSessions = Symbol('sessions');

const UNKNOWN_PROTOCOL =
  'HTTP/1.0 403 Forbidden\r\nContent-Type: text/plain\r\n\r\nMissing ALPN Protocol, expected `h2` to be available.\n' +
  'If this is a HTTP request: The server was not configured with the `allowHTTP1` option or a listener for the `unknownProtocol` event.\n';

/** Checks what a client takes too. @param {unknown} given @returns {Options} */
function sessionOptions(given = {}) {
  validateObject(given, 'options');
  /** @type {Options} */
  const options = { .../** @type {object} */ (given) };
  const { settings = {}, remoteCustomSettings = [], strictSingleValueFields = true } = options;
  validateObject(settings, 'options.settings');
  validateBoolean(strictSingleValueFields, 'options.strictSingleValueFields');
  if (!Array.isArray(remoteCustomSettings))
    throw invalidArgType('options.remoteCustomSettings', 'Array', remoteCustomSettings);
  if (remoteCustomSettings.length > MOST_CUSTOM) throw http2Error('TOO_MANY_CUSTOM_SETTINGS');
  for (const name of ['maxSessionInvalidFrames', 'maxSessionRejectedStreams', 'unknownProtocolTimeout']) {
    if (options[name] !== undefined) validateInteger(options[name], name, 0, 2 ** 32 - 1);
  }
  return { ...options, settings: { ...settings } };
}

/** @this {any} @param {any} socket */
function onConnection(socket) {
  const options = this[kOptions];
  if (socket.alpnProtocol === false || socket.alpnProtocol === 'http/1.1') {
    if (options.allowHTTP1 === true) return http.connectionListener.call(this, socket);
    if (this.emit('unknownProtocol', socket)) return;
    const timer = setTimeout(() => socket.destroy(), options.unknownProtocolTimeout ?? 10_000).unref();
    return void socket.once('close', () => timer.close()).end(UNKNOWN_PROTOCOL);
  }
  const session = new ServerHttp2Session(options, socket, this);
  this[kSessions].add(session);
  session.on('stream', (/** @type {unknown[]} */ ...args) => this.emit('stream', ...args));
  session.on('error', (/** @type {Error} */ error) => this.emit('sessionError', error, session));
  session.on('close', () => this[kSessions].delete(session));
  if (this.timeout)
    session.setTimeout(
      this.timeout,
      () => session.destroyed || session.closed || this.emit('timeout', session) || session.destroy(),
    );
  socket.server = this;
  this.emit('session', session);
}

/** The compatibility API. @this {any} @param {any} stream @param {Headers} headers @param {number} _flags @param {string[]} raw */
function onStream(stream, headers, _flags, raw) {
  const { Http2ServerRequest: Request = Http2ServerRequest, Http2ServerResponse: Response = Http2ServerResponse } =
    this[kOptions];
  const [request, response] = [new Request(stream, headers, undefined, raw), new Response(stream)];
  response.req = request;
  /** @param {string} event @param {number} status */
  const offer = (event, status) =>
    this.emit(event, request, response) || Object.assign(response, { statusCode: status }).end();
  if (headers[':method'] === 'CONNECT') offer('connect', 405);
  else if (headers.expect !== undefined && headers.expect !== '100-continue') offer('checkExpectation', 417);
  else if (headers.expect === undefined || !this.emit('checkContinue', request, response)) {
    if (headers.expect) response.writeContinue();
    this.emit('request', request, response);
  }
}

/** @param {new (...args: any[]) => any} Base */
const serving = (Base) =>
  class extends Base {
    /** @param {Options} options @param {unknown} [onRequest] */
    constructor(options, onRequest) {
      super(options, onConnection);
      Object.assign(this, { [kOptions]: options, [kSessions]: new Set(), timeout: 0 });
      /** @param {string} event */
      const onNewListener = (event) =>
        event === 'request' && this.off('newListener', onNewListener).on('stream', onStream);
      this.on('newListener', onNewListener);
      if (typeof onRequest === 'function') this.on('request', onRequest);
    }

    /** @param {number} milliseconds @param {() => void} [callback] */
    setTimeout(milliseconds, callback) {
      this.timeout = milliseconds;
      if (callback !== undefined) validateFunction(callback, 'callback');
      return callback ? this.on('timeout', callback) : this;
    }

    /** @param {Options} [settings] */
    updateSettings(settings = {}) {
      validateSettings(settings);
      Object.assign(/** @type {any} */ (this)[kOptions].settings, settings);
    }

    /** @param {() => void} [callback] */
    close(callback) {
      super.close(callback);
      this.closeIdleConnections?.();
      for (const session of /** @type {any} */ (this)[kSessions]) session.close();
      return this;
    }

    /** @param {Error} error @param {string} event @param {any[]} args */
    [EventEmitter.captureRejectionSymbol](error, event, ...args) {
      const [stream, response] = args;
      if (event === 'stream' && !stream.headersSent) return stream.respond({ ':status': 500 }, { endStream: true });
      if (event === 'stream') return stream.destroy(error);
      if (event !== 'request')
        return Base.prototype[EventEmitter.captureRejectionSymbol].call(this, error, event, ...args);
      if (response.headersSent || response.finished) return response.destroy();
      for (const name of response.getHeaderNames()) response.removeHeader(name);
      return response.writeHead(500).end('Internal Server Error');
    }
  };

class Http2Server extends serving(NetServer) {
  /** @param {unknown} [options] @param {unknown} [onRequest] */
  constructor(options, onRequest) {
    super({ allowHalfOpen: false, ...sessionOptions(options) }, onRequest);
  }
}

class Http2SecureServer extends serving(TlsServer) {
  /** @param {unknown} [given] @param {unknown} [onRequest] */
  constructor(given, onRequest) {
    const options = sessionOptions(given);
    if (!options.ALPNCallback) options.ALPNProtocols = options.allowHTTP1 === true ? ['h2', 'http/1.1'] : ['h2'];
    super(options, onRequest);
    const { Http1IncomingMessage: IncomingMessage, Http1ServerResponse: ServerResponse, http1Options } = options;
    if (options.allowHTTP1 === true)
      http.storeOptions.call(/** @type {any} */ (this), { IncomingMessage, ServerResponse, ...http1Options });
    this.on(
      'tlsClientError',
      (/** @type {Error} */ error, /** @type {any} */ socket) =>
        this.emit('clientError', error, socket) || socket.destroy(error),
    );
  }

  closeIdleConnections() {
    if (this._httpConnections) http.members.closeIdleConnections?.call(this);
  }
}

module.exports = { Http2SecureServer, Http2Server, sessionOptions };
