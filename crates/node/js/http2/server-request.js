'use strict';
// A request of the compatibility API, which looks like that of `node:http`.

const { invalidArgValue } = require('../internal/errors.js');
const { validateString } = require('../internal/validate.js');
const { Readable } = require('../stream/readable.js');
const { nextTick } = require('../ticks.native');
const { http2Error } = require('./errors.js');
const { SessionState } = require('./session-state.js');

/** @import { Headers } from './headers.js' */

const OF_STREAM = ['on', 'once', 'end', 'emit', 'destroy', 'readable', 'writable', 'destroyed'];
const FORBIDDEN = ['write', 'read', 'pause', 'resume'];

/** @type {WeakMap<object, unknown>} */
const sockets = new WeakMap();

/** What passes for the socket of a stream: the stream itself for events and ending, and else the session's socket. @param {any} stream @param {{ readable: boolean }} [request] */
function socketOf(stream, request) {
  if (sockets.has(stream)) return sockets.get(stream);
  const socket = () => (stream.session && SessionState.of(stream.session).socket) ?? stream;
  /** @param {string | symbol} name */
  const targetOf = (name) => {
    if (FORBIDDEN.includes(String(name))) throw http2Error('NO_SOCKET_MANIPULATION');
    if (name === 'setTimeout') return stream.session ?? stream;
    return OF_STREAM.includes(String(name)) ? stream : socket();
  };
  const proxy = new Proxy(stream, {
    has: (_, name) => name in stream || name in socket(),
    get(_, name) {
      if (name === 'readable' && request) return !stream.destroyed && request.readable;
      const value = targetOf(name)[name];
      return typeof value === 'function' ? value.bind(targetOf(name)) : value;
    },
    set: (_, name, value) => Reflect.set(targetOf(name), name, value),
    getPrototypeOf: () => Object.getPrototypeOf(socket()),
  });
  return sockets.set(stream, proxy).get(stream);
}

const kState = Symbol('state');

class Http2ServerRequest extends /** @type {new (options: object) => any} */ (Readable) {
  /** @param {any} stream @param {Headers} headers @param {object} [options] @param {string[]} [rawHeaders] */
  constructor(stream, headers, options, rawHeaders) {
    super({ autoDestroy: false, ...options });
    const state = {
      stream,
      headers,
      rawHeaders,
      trailers: {},
      rawTrailers: /** @type {string[]} */ ([]),
      isClosed: false,
      isAborted: false,
      hasRead: false,
    };
    this[kState] = state;
    socketOf(stream, /** @type {any} */ (this));
    stream.on(
      'trailers',
      (/** @type {Headers} */ trailers, /** @type {number} */ _flags, /** @type {string[]} */ raw) => {
        Object.assign(state.trailers, trailers);
        state.rawTrailers.push(...raw);
      },
    );
    // An error of the stream is not the request's, and must not crash the program.
    stream.on('end', () => this.push(null)).on('error', () => {});
    stream.on('timeout', () => this.emit('timeout'));
    stream.on('aborted', () => {
      state.isAborted = true;
      this.emit('aborted');
    });
    stream.on('close', () => {
      state.isClosed = true;
      this.push(null);
      if (!state.hasRead && !this._readableState.resumeScheduled) this.resume();
      this.emit('close');
    });
    this.on('pause', () => stream.pause()).on('resume', () => stream.resume());
  }

  get stream() {
    return this[kState].stream;
  }

  get aborted() {
    return this[kState].isAborted;
  }

  get complete() {
    return this.aborted || this.readableEnded || this[kState].isClosed || this.stream.destroyed;
  }

  get headers() {
    return this[kState].headers;
  }

  get rawHeaders() {
    return this[kState].rawHeaders;
  }

  get trailers() {
    return this[kState].trailers;
  }

  get rawTrailers() {
    return this[kState].rawTrailers;
  }

  get httpVersionMajor() {
    return 2;
  }

  get httpVersionMinor() {
    return 0;
  }

  get httpVersion() {
    return '2.0';
  }

  get socket() {
    return socketOf(this.stream);
  }

  get connection() {
    return this.socket;
  }

  get method() {
    return this.headers[':method'];
  }

  set method(method) {
    validateString(method, 'method');
    if (method.trim() === '') throw invalidArgValue('method', method);
    this.headers[':method'] = method;
  }

  get authority() {
    return this.headers[':authority'] ?? this.headers.host;
  }

  get scheme() {
    return this.headers[':scheme'];
  }

  get url() {
    return this.headers[':path'];
  }

  set url(url) {
    this.headers[':path'] = url;
  }

  _read() {
    const { stream, hasRead } = this[kState];
    this[kState].hasRead = true;
    if (hasRead) nextTick(() => stream.resume());
    else stream.on('data', (/** @type {unknown} */ chunk) => this.push(chunk) || stream.pause());
  }

  /** @param {number} milliseconds @param {() => void} [callback] */
  setTimeout(milliseconds, callback) {
    if (!this[kState].isClosed) this.stream.setTimeout(milliseconds, callback);
    return this;
  }
}

module.exports = { Http2ServerRequest, socketOf };
