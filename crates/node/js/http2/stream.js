'use strict';
// The streams of HTTP/2, as a program sees them.

const { peekNow, timeOrigin } = require('#web/runtime.native');
const { Buffer } = require('../buffer.js');
const { validateFunction, validateInteger, validateObject } = require('../internal/validate.js');
const { Duplex } = require('../stream/duplex.js');
const { nextTick } = require('../ticks.native');
const { setImmediate } = require('../timers.js');
const { CODES } = require('./constants.js');
const { http2Error } = require('./errors.js');
const { copyHeaders, toBlock } = require('./headers.js');
const { StreamState } = require('./stream-state.js');

/** @import { Headers } from './headers.js' */
/** @import { SessionState } from './session-state.js' */
/** @typedef {(error?: Error | null) => void} Callback */

const BODILESS = [204, 205, 304];

/** @param {unknown} options @returns {Record<string, any>} */
function copyOptions(options = {}) {
  validateObject(options, 'options');
  return { .../** @type {object} */ (options) };
}

/** @param {Http2Stream} stream */
function openState(stream) {
  if (stream.destroyed || stream.closed) throw http2Error('INVALID_STREAM');
  return StreamState.of(stream);
}

class Http2Stream extends /** @type {new (options: object) => any} */ (Duplex) {
  /** @param {SessionState} session @param {object} [options] */
  constructor(session, options) {
    super({ ...options, signal: undefined, allowHalfOpen: true, decodeStrings: false, autoDestroy: false });
    const state = new StreamState(this, session);
    this.cork();
    this._readableState.readingMore = true;
    this.on('pause', () => state.setReading(false)).on('finish', () => state.destroyIfDone());
  }

  get id() {
    return StreamState.of(this).channel?.id;
  }

  get pending() {
    return this.id === undefined;
  }

  get session() {
    return this.destroyed ? undefined : StreamState.of(this).session.session;
  }

  get closed() {
    return StreamState.of(this)?.isClosed ?? false;
  }

  get aborted() {
    return StreamState.of(this).isAborted;
  }

  get rstCode() {
    return StreamState.of(this).resetCode;
  }

  get bufferSize() {
    return this.writableLength;
  }

  get endAfterHeaders() {
    return StreamState.of(this).endsAfterHeaders;
  }

  get headersSent() {
    return StreamState.of(this).hasSentHeaders;
  }

  get headRequest() {
    return StreamState.of(this).isHeadRequest;
  }

  get sentHeaders() {
    return StreamState.of(this).sentHeaders;
  }

  get sentInfoHeaders() {
    return StreamState.of(this).sentInfoHeaders;
  }

  get sentTrailers() {
    return StreamState.of(this).sentTrailers;
  }

  get state() {
    const { channel, session } = StreamState.of(this);
    if (!channel || this.destroyed) return {};
    const ends = { localClose: Number(channel.hasSentEnd), remoteClose: Number(channel.hasReceivedEnd) };
    return {
      state: channel.state,
      weight: 16,
      sumDependencyWeight: 0,
      ...ends,
      localWindowSize: session.localSettings.initialWindowSize - channel.received,
    };
  }

  /** @param {number} milliseconds @param {() => void} [callback] */
  setTimeout(milliseconds, callback) {
    if (!this.destroyed) StreamState.of(this).timer.set((this.timeout = milliseconds), callback);
    return this;
  }

  /** RFC 9113 has withdrawn priorities, and Node ignores them. */
  priority() {
    if (this.destroyed) throw http2Error('INVALID_STREAM');
  }

  /** @param {Headers} given */
  sendTrailers(given) {
    const state = openState(this);
    if (state.sentTrailers) throw http2Error('TRAILERS_ALREADY_SENT');
    if (!state.areTrailersReady) throw http2Error('TRAILERS_NOT_READY');
    const headers = copyHeaders(given);
    const block = toBlock(headers, 'trailers', state.session.options);
    state.sentTrailers = headers;
    setImmediate(() => {
      if (this.destroyed || !state.channel) return;
      state.wantsTrailers = state.channel.wantsTrailers = false;
      // With no fields, an empty DATA frame ends the stream.
      state.channel.maySendData = block[0].length === 0;
      if (state.channel.maySendData) state.session.sender.resume(state.channel);
      else state.sendHeaders(block, 'end');
      state.destroyIfDone();
    });
  }

  /** @param {number} [code] @param {() => void} [callback] */
  close(code = CODES.NO_ERROR, callback = undefined) {
    validateInteger(code, 'code', 0, 2 ** 32 - 1);
    if (callback !== undefined) validateFunction(callback, 'callback');
    if (this.closed) return;
    if (callback) this.once('close', callback);
    StreamState.of(this).close(code, 'afterWrites');
  }

  _read() {
    const state = StreamState.of(this);
    if (this.destroyed) return void this.push(null);
    if (!state.hasRead) this._readableState.readingMore = false;
    state.hasRead = true;
    if (this.pending) this.once('ready', () => state.setReading(true));
    else state.setReading(true);
  }

  /** @param {string | Uint8Array} chunk @param {string} encoding @param {Callback} callback */
  _write(chunk, encoding, callback) {
    this._writev([{ chunk, encoding }], callback);
  }

  /** @param {{ chunk: string | Uint8Array, encoding: string }[]} requests @param {Callback} callback */
  _writev(requests, callback) {
    const state = StreamState.of(this);
    if (this.pending) return void this.once('ready', () => this._writev(requests, callback));
    if (!state.hasSentHeaders && !this.closed) this.respond();
    const parts = requests.map(({ chunk, encoding }) =>
      typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk,
    );
    state.publish('bodyChunkSent', {
      writev: parts.length > 1,
      data: parts.length > 1 ? requests : requests[0].chunk,
      encoding: parts.length > 1 ? '' : requests[0].encoding,
    });
    state.write(parts.length > 1 ? Buffer.concat(parts) : parts[0], () => callback());
    // If this is the last write, its frame also ends the stream.
    nextTick(() => this.writableEnded && this.writableBuffer.length === 0 && !state.wantsTrailers && state.endData());
  }

  /** @param {Callback} callback */
  _final(callback) {
    const state = StreamState.of(this);
    if (this.pending) return void this.once('ready', () => this._final(callback));
    if (!state.isSendingFile) state.endData();
    state.publish('bodySent');
    callback();
  }

  /** @param {Error | null} error @param {Callback} callback */
  _destroy(error, callback) {
    callback(StreamState.of(this).onDestroyed(error));
  }

  /** @param {number} depth @param {object} options */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
    const {
      id = '<pending>',
      closed,
      destroyed,
      state,
      _readableState: readableState,
      _writableState: writableState,
    } = this;
    return depth < 0
      ? this
      : `Http2Stream ${require('#web/inspect.js').inspect({ id, closed, destroyed, state, readableState, writableState }, options)}`;
  }
}

class ClientHttp2Stream extends Http2Stream {
  /** @param {SessionState} session @param {object} [options] */
  constructor(session, options) {
    super(session, options);
    StreamState.of(this).hasSentHeaders = true;
    this.on('headers', (/** @type {Headers} */ headers) => headers[':status'] === 100 && this.emit('continue'));
  }
}

/** Adds the status and the date. @param {unknown} given @param {{ sendDate?: boolean }} options */
function responseHeaders(given, { sendDate }) {
  const headers = copyHeaders(given, true);
  const status = (headers[':status'] = headers[':status'] | 0 || 200);
  if (sendDate ?? true) headers.date ??= new Date(timeOrigin() + peekNow()).toUTCString();
  if (status < 200 || status > 599) throw http2Error('STATUS_INVALID', status);
  return headers;
}

/** @param {ServerHttp2Stream} stream */
function unansweredState(stream) {
  if (openState(stream).hasSentHeaders) throw http2Error('HEADERS_SENT');
  return StreamState.of(stream);
}

/** @param {ServerHttp2Stream} stream @param {unknown} given @param {unknown} givenOptions @returns {[Headers, Record<string, any>]} */
function prepareFile(stream, given, givenOptions) {
  const [state, options] = [unansweredState(stream), copyOptions(givenOptions)];
  for (const [name, type] of Object.entries({ offset: 'number', length: 'number', statCheck: 'function' })) {
    if (options[name] !== undefined && typeof options[name] !== type)
      throw require('../internal/errors.js').invalidArgValue(`options.${name}`, options[name]);
  }
  const headers = responseHeaders(given, options);
  if (BODILESS.includes(headers[':status']) || state.isHeadRequest)
    throw http2Error('PAYLOAD_FORBIDDEN', headers[':status']);
  return [headers, options];
}

class ServerHttp2Stream extends Http2Stream {
  get pushAllowed() {
    const { session } = StreamState.of(this);
    return (
      !this.destroyed && !this.closed && !session.isClosed && !session.isDestroyed && session.remoteSettings.enablePush
    );
  }

  /** @param {Headers | unknown[]} [given] @param {unknown} [givenOptions] */
  respond(given, givenOptions) {
    const [state, options] = [unansweredState(this), copyOptions(givenOptions)];
    const headers = responseHeaders(given, options);
    const block = toBlock(headers, 'response', state.session.options, given);
    const isLast = options.endStream || BODILESS.includes(headers[':status']) || state.isHeadRequest;
    Object.assign(state, {
      sentHeaders: headers,
      hasSentHeaders: true,
      wantsTrailers: Boolean(options.waitForTrailers) && !isLast,
    });
    const hasEnded = isLast || (state.channel?.isEnding && !state.wantsTrailers);
    if (isLast) this.end();
    state.sendHeaders(block, hasEnded ? 'end' : 'body');
    state.publish('finish', { headers, flags: options.flags ?? 0 });
  }

  /** @param {Headers} given */
  additionalHeaders(given) {
    const state = openState(this);
    if (state.hasSentHeaders) throw http2Error('HEADERS_AFTER_RESPOND');
    const headers = copyHeaders(given);
    const status = headers[':status'] == null ? 100 : (headers[':status'] |= 0);
    if (status === 101) throw http2Error('STATUS_101');
    if (status < 100 || status >= 200) throw http2Error('INVALID_INFO_STATUS', status);
    const block = toBlock(headers, 'response', state.session.options);
    (state.sentInfoHeaders ??= []).push(headers);
    state.sendHeaders(block, 'information');
  }

  /** @param {Headers} given @param {any} givenOptions @param {(error: Error | null, stream?: unknown, headers?: Headers) => void} callback */
  pushStream(given, givenOptions, callback) {
    const { session, channel: parent, requestHeaders } = StreamState.of(this);
    if (!this.pushAllowed || !parent) throw http2Error('PUSH_DISABLED');
    if (session.isOwnId(parent.id)) throw http2Error('NESTED_PUSH');
    if (typeof givenOptions === 'function') [givenOptions, callback] = [undefined, givenOptions];
    validateFunction(callback, 'callback');
    const [options, headers] = [copyOptions(givenOptions), copyHeaders(given)];
    headers[':method'] ??= 'GET';
    if (headers.host === undefined) headers[':authority'] ??= requestHeaders[':authority'] ?? requestHeaders.host;
    headers[':scheme'] ??= requestHeaders[':scheme'];
    headers[':path'] ??= '/';
    const [block, channel] = [toBlock(headers, 'request', session.options), session.addOwnChannel()];
    if (!channel) return nextTick(callback, http2Error('OUT_OF_STREAMS'));
    Object.assign(channel, { reservedBy: 'local', hasReceivedEnd: true });
    session.sender.pushPromise(parent, channel, block);
    const stream = new ServerHttp2Stream(session, options);
    const state = Object.assign(StreamState.of(stream), {
      sentHeaders: headers,
      requestHeaders: headers,
      isHeadRequest: headers[':method'] === 'HEAD',
    });
    state.attach(channel);
    stream.push(null);
    if (options.endStream || state.isHeadRequest) stream.end();
    state.publish('created', { headers });
    nextTick(() => {
      state.publish('start', { headers });
      callback(null, stream, headers);
    });
  }

  /** @param {string} path @param {Headers} [headers] @param {object} [options] */
  respondWithFile(path, headers, options) {
    require('./files.js').sendPath(this, path, ...prepareFile(this, headers, options));
  }

  /** @param {any} file @param {Headers} [headers] @param {object} [options] */
  respondWithFD(file, headers, options) {
    const [prepared, fd] = [prepareFile(this, headers, options), typeof file?.fd === 'number' ? file.fd : file];
    if (typeof fd !== 'number')
      throw require('../internal/errors.js').invalidArgType('fd', ['number', 'FileHandle'], file);
    require('./files.js').sendDescriptor(this, fd, ...prepared);
  }
}

module.exports = { BODILESS, ClientHttp2Stream, ServerHttp2Stream, copyOptions };
