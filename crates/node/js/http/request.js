'use strict';
// A client's request, from its arguments until it has a socket.

const { getContextData, setContextData } = require('#web/runtime.native');
const { Buffer } = require('../buffer.js');
const { codedError, invalidArgType } = require('../internal/errors.js');
const { nextTick } = require('../ticks.native');
const { validateBoolean, validateNumber, validateString } = require('../internal/validate.js');
const { defineClass } = require('../stream/base.js');
const { defaults } = require('./agent.js');
const { ClientExchange, publishStep, reportFailure } = require('./client-exchange.js');
const { setOfNames, validateHeaderName } = require('./fields.js');
const { writeHead } = require('./head.js');
const { connectionReset } = require('./incoming.js');
const { OutgoingMessage, checkedPairs, emitClose, throwIfHeadersSent } = require('./outgoing.js');
const { parserOptions } = require('./parser.js');

/** @import { Failure } from '../stream/types.js' */
/** @import { Agent, OnSocket, Request, RequestOptions, Socket } from './types.js' */

const USUALLY_BODILESS = ['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT'];

const kPath = Symbol('path');

/** Each request's async context, since it may get its socket in another's. @type {WeakMap<Request, unknown>} */
const contexts = new WeakMap();

/**
 * Reads `(url, options, callback)`, of which any may be left out.
 * @param {any[]} args @returns {[RequestOptions, (() => void) | undefined]}
 */
function readRequest(args) {
  const [first] = args;
  const isUrl = typeof first === 'string' || (first?.href && first.protocol && first.path === undefined);
  const { URL, urlToHttpOptions } = require('../url.js');
  const fromUrl = isUrl ? urlToHttpOptions(typeof first === 'string' ? new URL(first) : first) : undefined;
  const options = args.slice(isUrl ? 1 : 0).find((each) => typeof each === 'object');
  return [{ ...fromUrl, ...options }, args.find((each) => typeof each === 'function')];
}

/** @param {RequestOptions} options @param {Agent} defaultAgent @returns {Agent | undefined} */
function chooseAgent({ agent, createConnection }, defaultAgent) {
  if (agent === false) return Reflect.construct(defaultAgent.constructor, []);
  if (agent == null) return typeof createConnection === 'function' ? undefined : defaultAgent;
  if (typeof agent.addRequest === 'function') return agent;
  throw invalidArgType('options.agent', ['Agent-like Object', 'undefined', 'false'], agent);
}

/** @param {Request} request @param {RequestOptions} options @param {number} defaultPort */
function setFields(
  request,
  { headers = {}, port, auth, setDefaultHeaders = true, setHost = setDefaultHeaders },
  defaultPort,
) {
  if (Array.isArray(headers)) return writeHead(request, startLine(request), checkedPairs(headers));
  if (!setDefaultHeaders)
    for (const name of ['connection', 'content-length', 'transfer-encoding']) request.removeHeader(name);
  for (const [name, value] of checkedPairs(headers ?? {})) request.setHeader(name, value);
  if (setHost && !request.getHeader('host')) {
    const host = /^[^[].*:.*:|^::/.test(request.host) ? `[${request.host}]` : request.host;
    request.setHeader('Host', Number(port) === defaultPort ? host : `${host}:${port}`);
  }
  if (auth && !request.getHeader('authorization')) {
    request.setHeader('Authorization', `Basic ${Buffer.from(auth).toString('base64')}`);
  }
  if (request.getHeader('expect')) request._implicitHeader();
}

/** @param {Request} request */
function startLine({ method, path }) {
  return `${method} ${path} HTTP/1.1`;
}

/** @param {string} path */
function checkedPath(path) {
  if (!/[^!-\xff]/.test(path)) return path;
  throw codedError(TypeError, 'ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters');
}

/** @this {Request} @param {unknown[]} args */
function ClientRequest(...args) {
  Reflect.apply(OutgoingMessage, this, []);
  contexts.set(this, getContextData());
  const [{ signal, ...options }, callback] = readRequest(args);
  const defaultAgent = options._defaultAgent ?? defaults.agent;
  const agent = (this.agent = chooseAgent(options, defaultAgent));
  this.protocol = options.protocol || defaultAgent.protocol;
  const expected = agent?.protocol || defaultAgent.protocol;
  if (this.protocol !== expected) {
    throw codedError(
      TypeError,
      'ERR_INVALID_PROTOCOL',
      `Protocol "${this.protocol}" not supported. Expected "${expected}"`,
    );
  }
  for (const name of /** @type {const} */ (['hostname', 'host'])) {
    const value = options[name] ?? '';
    if (typeof value !== 'string') throw invalidArgType(`options.${name}`, ['string', 'undefined', 'null'], value);
  }
  if (options.method != null) validateString(options.method, 'options.method');
  if (options.timeout !== undefined) validateNumber((this.timeout = options.timeout), 'timeout', 0);
  if (options.joinDuplicateHeaders !== undefined)
    validateBoolean(options.joinDuplicateHeaders, 'options.joinDuplicateHeaders');
  this.method = (options.method || 'GET').toUpperCase();
  validateHeaderName(this.method, 'Method');
  this.path = options.path || '/';
  const defaultPort = options.defaultPort ?? agent?.defaultPort ?? defaultAgent.defaultPort;
  this.host = options.host = options.hostname || options.host || 'localhost';
  options.port ||= defaultPort;

  Object.assign(this, parserOptions(options), { joinDuplicateHeaders: options.joinDuplicateHeaders });
  Object.assign(this, { res: null, aborted: false, reusedSocket: false, upgradeOrConnect: false });
  this.useChunkedEncodingByDefault = !USUALLY_BODILESS.includes(this.method);
  this.shouldKeepAlive = agent !== undefined && Boolean(agent.keepAlive || Number.isFinite(agent.maxSockets));
  this._last = !this.shouldKeepAlive;
  if (signal) require('../stream/finished.js').addAbortSignal(signal, this);
  if (callback) this.once('response', callback);
  if (options._isFetch) this._isFetch = true;
  this._uniqueHeaders = setOfNames(options.uniqueHeaders);
  setFields(this, options, defaultPort);
  if (options.socketPath) this.socketPath = options.socketPath;
  if (agent) agent.addRequest(this, options);
  else connectWithoutAgent(this, options);
  publishStep('request.created', { request: this });
}

/** @param {Request} request @param {RequestOptions} options */
function connectWithoutAgent(request, options) {
  let isDone = false;
  /** @type {OnSocket} */
  const done = (error, socket) => {
    if (!isDone) request.onSocket(socket, error);
    isDone = true;
  };
  try {
    const socket = options.createConnection?.({ ...options, path: options.socketPath }, done);
    if (socket) done(null, socket);
  } catch (error) {
    done(error);
  }
}

/** @param {Request} request @param {Socket | undefined} socket @param {Failure | null | undefined} failure */
function failUnsent(request, socket, failure) {
  request.destroyed = true;
  if (socket && !failure && request.agent && !socket.destroyed) socket.emit('free');
  else socket?.on('error', () => {}).destroy();
  const error =
    request.errored ?? failure ?? socket?.errored ?? (request.aborted ? undefined : connectionReset('socket hang up'));
  if (error) reportFailure(request, error);
  emitClose(request);
}

/** @param {Request} request @param {(socket: Socket) => void} action */
function onceConnected(request, action) {
  /** @param {Socket} socket */
  const act = (socket) => (socket.connecting ? socket.once('connect', () => action(socket)) : action(socket));
  if (request.socket) act(request.socket);
  else request.once('socket', act);
}

/** @type {ThisType<Request> & Partial<Request>} */
const members = {
  _implicitHeader() {
    throwIfHeadersSent(this, 'render');
    writeHead(this, startLine(this), this._outgoingState.fields?.values() ?? []);
  },

  _finish() {
    this.emit('prefinish');
    publishStep('request.start', { request: this });
  },

  onSocket(socket, error) {
    // A socket that fails within this tick must not crash the program.
    const early = (/** @type {Failure} */ failure) => (error ??= failure);
    socket?.on('error', early);
    nextTick(() => {
      setContextData(contexts.get(this));
      socket?.removeListener('error', early);
      if (socket && !error && !this.destroyed) new ClientExchange(this, socket).start();
      else failUnsent(this, socket, error);
    });
  },

  abort() {
    if (!this.aborted) nextTick(() => this.emit('abort'));
    this.aborted = true;
    this.destroy();
  },

  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.errored = error ?? null;
    this.res?._dump();
    this.socket?.destroy(error);
    return this;
  },

  setTimeout(milliseconds, callback) {
    if (this.res?.readableEnded) return this;
    milliseconds = require('../net/socket.js').toTimerDuration(milliseconds);
    if (callback) this.once('timeout', callback);
    onceConnected(this, (socket) => socket.setTimeout(milliseconds));
    return this;
  },

  clearTimeout(callback) {
    this.setTimeout(0, callback);
  },

  setNoDelay(enabled) {
    onceConnected(this, (socket) => socket.setNoDelay(enabled));
  },

  setSocketKeepAlive(enabled, milliseconds) {
    onceConnected(this, (socket) => socket.setKeepAlive(enabled, milliseconds));
  },

  get path() {
    return this[kPath];
  },

  set path(path) {
    this[kPath] = checkedPath(path);
  },
};

module.exports = {
  ClientRequest: /** @type {new (...args: unknown[]) => Request} */ (
    defineClass(ClientRequest, OutgoingMessage, members)
  ),
  readRequest,
};
