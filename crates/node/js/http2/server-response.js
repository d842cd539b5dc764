'use strict';
// A response of the compatibility API, which looks like that of `node:http`.

const { linkValue, pairsOf, validateHeaderName } = require('../http/fields.js');
const { validateFunction, validateInteger, validateObject, validateString } = require('../internal/validate.js');
const { emitWarning } = require('../internal/warnings.js');
const { Stream } = require('../stream/base.js');
const { writeAfterEnd } = require('../stream/errors.js');
const { nextTick } = require('../ticks.native');
const { http2Error } = require('./errors.js');
const { PSEUDO } = require('./headers.js');
const { socketOf } = require('./server-request.js');
const { BODILESS } = require('./stream.js');

/** @import { Headers } from './headers.js' */

const WARNINGS = {
  message: 'Status message is not supported by HTTP/2 (RFC7540 8.1.2.4)',
  connection:
    'The provided connection header is not valid, the value will be dropped from the header and will never be in use.',
};
/** @type {Set<string>} */
const warned = new Set();

/** @param {keyof WARNINGS} kind */
function warnOnce(kind) {
  if (!warned.has(kind)) emitWarning(WARNINGS[kind], 'UnsupportedWarning');
  warned.add(kind);
}

/** @param {string} name */
function keyOf(name) {
  validateString(name, 'name');
  return name.trim().toLowerCase();
}

/** Gives the key, or nothing if the field is to be dropped. @param {string} name @param {unknown} value */
function checkedKey(name, value) {
  const key = keyOf(name);
  if (PSEUDO.request.includes(key)) throw http2Error('PSEUDOHEADER_NOT_ALLOWED');
  if (key[0] === ':') throw http2Error('INVALID_PSEUDOHEADER', key);
  validateHeaderName(key);
  if (value == null) throw http2Error('INVALID_HEADER_VALUE', value, key);
  return key === 'connection' && value !== 'trailers' ? warnOnce('connection') : key;
}

const kState = Symbol('state');

class Http2ServerResponse extends /** @type {new (options?: object) => any} */ (Stream) {
  /** @param {any} stream @param {object} [options] */
  constructor(stream, options) {
    super(options);
    const [headers, trailers] = [Object.create(null), Object.create(null)];
    this[kState] = {
      stream,
      headers,
      trailers,
      status: 200,
      sendsDate: true,
      isEnding: false,
      isClosed: false,
      isDestroyed: false,
    };
    this.writable = true;
    stream.on('drain', () => this.emit('drain')).on('timeout', () => this.emit('timeout'));
    stream.on('wantTrailers', () => stream.sendTrailers(trailers));
    // The response to HEAD has no body, and is over only when the program ends it.
    stream.on('close', () => (stream.headRequest && !this[kState].isEnding ? undefined : finish(this)));
  }

  get stream() {
    return this[kState].stream;
  }

  get socket() {
    return this[kState].isClosed ? undefined : socketOf(this.stream);
  }

  get connection() {
    return this.socket;
  }

  get headersSent() {
    return this.stream.headersSent;
  }

  get _header() {
    return this.headersSent;
  }

  get writableEnded() {
    return this[kState].isEnding;
  }

  get finished() {
    return this.writableEnded;
  }

  get sendDate() {
    return this[kState].sendsDate;
  }

  set sendDate(value) {
    this[kState].sendsDate = Boolean(value);
  }

  get statusCode() {
    return this[kState].status;
  }

  set statusCode(given) {
    const status = given | 0;
    if (status >= 100 && status < 200) throw http2Error('INFO_STATUS_NOT_ALLOWED');
    if (status < 100 || status > 599) throw http2Error('STATUS_INVALID', status);
    this[kState].status = status;
  }

  get statusMessage() {
    warnOnce('message');
    return '';
  }

  set statusMessage(_) {
    warnOnce('message');
  }

  /** @param {string} name @param {unknown} value */
  setTrailer(name, value) {
    const key = checkedKey(name, value);
    if (key) this[kState].trailers[key] = value;
  }

  /** @param {Headers} trailers */
  addTrailers(trailers) {
    for (const [name, value] of Object.entries(trailers)) this.setTrailer(name, value);
  }

  /** @param {string} name */
  getHeader(name) {
    return this[kState].headers[keyOf(name)];
  }

  getHeaderNames() {
    return Object.keys(this[kState].headers);
  }

  getHeaders() {
    return Object.assign(Object.create(null), this[kState].headers);
  }

  /** @param {string} name */
  hasHeader(name) {
    return keyOf(name) in this[kState].headers;
  }

  /** @param {string} name */
  removeHeader(name) {
    const key = keyOf(name);
    if (this.headersSent) throw http2Error('HEADERS_SENT');
    if (key === 'date') this.sendDate = false;
    else delete this[kState].headers[key];
  }

  /** @param {string} name @param {unknown} value */
  setHeader(name, value) {
    setField(this, name, value, false);
  }

  /** @param {string} name @param {unknown} value */
  appendHeader(name, value) {
    setField(this, name, value, true);
  }

  flushHeaders() {
    if (!this[kState].isClosed && !this.headersSent) this.writeHead(this.statusCode);
  }

  /** @param {number} status @param {any} [message] @param {any} [fields] */
  writeHead(status, message, fields) {
    if (this[kState].isClosed || this.stream.destroyed || this.stream.closed) return this;
    if (this.headersSent) throw http2Error('HEADERS_SENT');
    if (typeof message === 'string') warnOnce('message');
    const given = fields ?? (typeof message === 'object' ? message : undefined);
    const pairs = pairsOf(given ?? {});
    for (const [name] of pairs) delete this[kState].headers[keyOf(name)];
    for (const [name, value] of pairs) setField(this, name, value, Array.isArray(given));
    this[kState].status = status;
    respond(this, false);
    return this;
  }

  cork() {
    this.stream.cork();
  }

  uncork() {
    this.stream.uncork();
  }

  /** @param {unknown} chunk @param {any} [encoding] @param {(error?: Error) => void} [callback] */
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = ['utf8', encoding];
    const { isEnding, isClosed, isDestroyed, stream } = this[kState];
    if (isDestroyed && !isEnding && !isClosed) return false;
    if (!isEnding && !isClosed) {
      this.flushHeaders();
      return stream.write(chunk, encoding, callback);
    }
    const error = isEnding ? writeAfterEnd() : http2Error('INVALID_STREAM');
    if (typeof callback === 'function') nextTick(callback, error);
    this.destroy(error);
    return false;
  }

  /** @param {any} [chunk] @param {any} [encoding] @param {() => void} [callback] */
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') [chunk, callback] = [undefined, chunk];
    else if (typeof encoding === 'function') [encoding, callback] = ['utf8', encoding];
    const [state, { stream }] = [this[kState], this];
    if (state.isClosed || state.isEnding) {
      if (typeof callback === 'function') nextTick(callback);
      return this;
    }
    if (chunk != null && !stream.headRequest) this.write(chunk, encoding);
    state.isEnding = true;
    if (typeof callback === 'function') (stream.writableEnded ? this : stream).once('finish', callback);
    if (!this.headersSent) respond(this, true);
    if (stream.destroyed) finish(this);
    else stream.end();
    return this;
  }

  /** @param {Error} [error] */
  destroy(error) {
    if (!this[kState].isDestroyed) this.stream.destroy(error);
    this[kState].isDestroyed = true;
  }

  /** @param {number} milliseconds @param {() => void} [callback] */
  setTimeout(milliseconds, callback) {
    if (!this[kState].isClosed) this.stream.setTimeout(milliseconds, callback);
    return this;
  }

  /** @param {Headers} headers @param {(error: Error | null, response?: unknown) => void} callback */
  createPushResponse(headers, callback) {
    validateFunction(callback, 'callback');
    if (this[kState].isClosed) return nextTick(callback, http2Error('INVALID_STREAM'));
    this.stream.pushStream(headers, {}, (/** @type {Error | null} */ error, /** @type {unknown} */ stream) =>
      error ? callback(error) : callback(null, new Http2ServerResponse(stream)),
    );
  }

  /** @param {number} status @param {Headers} [headers] */
  writeInformation(status, headers) {
    validateInteger(status, 'statusCode', 100, 199);
    if (this.headersSent || this[kState].isClosed) return false;
    this.stream.additionalHeaders({ ...headers, ':status': status });
    return true;
  }

  writeContinue() {
    return this.writeInformation(100);
  }

  /** @param {Headers} hints */
  writeEarlyHints(hints) {
    validateObject(hints, 'hints');
    const link = linkValue(hints.link);
    return link !== '' && this.writeInformation(103, { ...hints, link });
  }
}

for (const name of ['Corked', 'HighWaterMark', 'ObjectMode', 'Finished', 'Length', 'NeedDrain']) {
  /** @this {Http2ServerResponse} */
  function get() {
    return this.stream[`writable${name}`];
  }
  Object.defineProperty(Http2ServerResponse.prototype, `writable${name}`, { get, configurable: true });
}

/** @param {Http2ServerResponse} response @param {string} name @param {unknown} value @param {boolean} appends */
function setField(response, name, value, appends) {
  validateString(name, 'name');
  if (response.headersSent) throw http2Error('HEADERS_SENT');
  const [key, { headers }] = [checkedKey(name, value), response[kState]];
  if (key) headers[key] = appends && key in headers ? [headers[key], value].flat() : value;
}

/** @param {Http2ServerResponse} response @param {boolean} isLast */
function respond(response, isLast) {
  const { stream, headers, trailers, status, sendsDate } = response[kState];
  if (stream.destroyed || stream.closed) return;
  headers[':status'] = status;
  const endStream = BODILESS.includes(status) || (isLast && Object.keys(trailers).length === 0);
  stream.respond(headers, { endStream, waitForTrailers: true, sendDate: sendsDate });
}

/** @param {Http2ServerResponse} response */
function finish(response) {
  if (response[kState].isClosed) return;
  response[kState].isClosed = true;
  response.emit('finish');
  response.emit('close');
}

module.exports = { Http2ServerResponse };
