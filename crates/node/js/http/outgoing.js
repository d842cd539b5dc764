'use strict';
// What a client's request and a server's response share. As in Node, it only looks like a Writable.

const { Buffer } = require('../buffer.js');
const { isUint8Array } = require('../buffer/bytes.js');
const EventEmitter = require('../events.js');
const { codedError, invalidArgType } = require('../internal/errors.js');
const { nextTick } = require('../ticks.native');
const { profile } = require('../internal/profile.js');
const { validateString } = require('../internal/validate.js');
const { Stream, defineClass } = require('../stream/base.js');
const errors = require('../stream/errors.js');
const { isOneLine, pairsOf, validateHeaderName, validateHeaderValue } = require('./fields.js');
const { OutgoingState } = require('./outgoing-state.js');

/** @import { Callback, Chunk, Failure } from '../stream/types.js' */
/** @import { Outgoing } from './types.js' */

/** @this {Outgoing} */
function OutgoingMessage() {
  Reflect.apply(Stream, this, []);
  Object.defineProperty(this, '_outgoingState', { value: new OutgoingState(this), configurable: true });
  this.writable = this.shouldKeepAlive = this.useChunkedEncodingByDefault = this._hasBody = true;
  this.destroyed = this.finished = this.chunkedEncoding = this.sendDate = this.strictContentLength = false;
  this._last = this._closed = this._headerSent = this.maxRequestsOnConnectionReached = false;
  this._header = this._contentLength = this.socket = this.errored = null;
  this._keepAliveTimeout = 0;
}

/** @param {Outgoing} message @param {string} verb */
function throwIfHeadersSent(message, verb) {
  if (!message._header) return;
  throw codedError(Error, 'ERR_HTTP_HEADERS_SENT', `Cannot ${verb} headers after they are sent to the client`);
}

/** @param {string} name */
function keyOf(name) {
  validateString(name, 'name');
  return name.toLowerCase();
}

/** @param {Outgoing} message @param {Failure} error @param {Callback} [callback] */
function failLater(message, error, callback) {
  const isReported = !message.destroyed;
  nextTick(() => {
    callback?.(error);
    if (isReported && !message._closed) message.emit('error', error);
  });
}

/** @param {Outgoing} message @param {number} bodySize @param {boolean} isLast */
function checkLength(message, bodySize, isLast) {
  if (!message.strictContentLength) return;
  const promised = message._contentLength;
  if (!message._hasBody || message.chunkedEncoding || promised === null) return;
  if (isLast ? bodySize === promised : bodySize <= promised) return;
  const text = `Response body's content-length of ${bodySize} byte(s) does not match the content-length of ${promised} byte(s) set in header`;
  throw codedError(Error, 'ERR_HTTP_CONTENT_LENGTH_MISMATCH', text);
}

/**
 * @param {Outgoing} message @param {Chunk} chunk @param {string | undefined} encoding
 * @param {Callback | undefined} callback @param {boolean} isLast
 */
function writeBody(message, chunk, encoding, callback, isLast) {
  if (chunk === null) throw errors.nullChunk();
  const isText = typeof chunk === 'string';
  if (!isText && !isUint8Array(chunk)) throw invalidArgType('chunk', ['string', 'Buffer', 'Uint8Array'], chunk);
  if (message.finished || message.destroyed) {
    failLater(message, message.finished ? errors.writeAfterEnd() : errors.destroyed('write'), callback);
    return false;
  }
  const { _outgoingState: state, socket } = message;
  const size = isText ? Buffer.byteLength(chunk, encoding) : chunk.length;
  checkLength(message, state.bodySize + size, isLast);
  state.bodySize += size;
  if (!message._header) {
    if (isLast) message._contentLength = size;
    message._implicitHeader();
  }
  if (!message._hasBody) {
    if (message._rejectsBody) {
      const text = 'Adding content for this request method or response status is not allowed.';
      throw codedError(Error, 'ERR_HTTP_BODY_NOT_ALLOWED', text);
    }
    nextTick(() => callback?.());
    return true;
  }
  if (!isLast && socket && !socket.writableCorked) {
    // All the writes of one tick go out aggregate.
    socket.cork();
    nextTick(() => socket.uncork());
  }
  if (!message.chunkedEncoding || size === 0) return state.send(chunk, encoding, callback);
  if (isText && !encoding) return state.send(`${size.toString(16)}\r\n${chunk}\r\n`, undefined, callback);
  state.send(`${size.toString(16)}\r\n`, 'latin1');
  state.send(chunk, encoding);
  return state.send('\r\n', 'latin1', callback);
}

/**
 * Returns true if the chunk ended the message in one write, with `finish` as that write's callback.
 * @param {Outgoing} message @param {Chunk} chunk @param {string | undefined} encoding @param {Callback} finish
 */
function writeLast(message, chunk, encoding, finish) {
  const mayJoin = !message._header && !message.destroyed && !message.strictContentLength;
  if (typeof chunk === 'string' && mayJoin && !profile.endsMessagesByFinishEvent) {
    message._contentLength = Buffer.byteLength(chunk, encoding);
    message._implicitHeader();
    if (message._hasBody && !message.chunkedEncoding) {
      message._outgoingState.send(chunk, encoding, finish);
      return true;
    }
  }
  writeBody(message, chunk, encoding, undefined, true);
  return false;
}

/** @param {Outgoing} message @param {Callback} callback */
function awaitEnd(message, callback) {
  const state = message._outgoingState;
  if (message.writableFinished) callback(errors.alreadyFinished());
  else if (profile.endsMessagesByFinishEvent) message.once('finish', callback);
  else if (state.outcome) nextTick(callback, state.outcome);
  else state.endCallbacks.push(callback);
}

/** @param {Outgoing} message @param {Failure | null | undefined} error */
function onLastWrite(message, error) {
  const state = message._outgoingState;
  state.outcome = error || message.errored || message.socket?.errored || null;
  for (const callback of state.endCallbacks.splice(0)) callback(state.outcome);
  if (!state.outcome || profile.endsMessagesByFinishEvent) message.emit('finish');
}

/** @type {ThisType<Outgoing> & Partial<Outgoing>} */
const fieldMembers = {
  setHeader(name, value) {
    throwIfHeadersSent(this, 'set');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    (this._outgoingState.fields ??= new Map()).set(name.toLowerCase(), [name, value]);
    return this;
  },

  setHeaders(headers) {
    throwIfHeadersSent(this, 'set');
    if (typeof headers?.get !== 'function' || typeof headers.keys !== 'function') {
      throw invalidArgType('headers', ['Headers', 'Map'], headers);
    }
    const cookies = [];
    for (const [name, value] of headers) {
      if (name === 'set-cookie') cookies.push(...[value].flat().map(String));
      else this.setHeader(name, value);
    }
    return cookies.length > 0 ? this.setHeader('set-cookie', cookies) : this;
  },

  appendHeader(name, value) {
    throwIfHeadersSent(this, 'append');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    const field = this._outgoingState.fields?.get(name.toLowerCase());
    if (!field) return this.setHeader(name, value);
    field[1] = /** @type {string[]} */ ([field[1], value].flat());
    return this;
  },

  getHeader(name) {
    const key = keyOf(name);
    return this._outgoingState.fields?.get(key)?.[1];
  },

  getHeaders() {
    const headers = Object.create(null);
    for (const [key, [, value]] of this._outgoingState.fields ?? []) headers[key] = value;
    return headers;
  },

  getHeaderNames() {
    return [...(this._outgoingState.fields?.keys() ?? [])];
  },

  getRawHeaderNames() {
    return [...(this._outgoingState.fields?.values() ?? [])].map(([name]) => name);
  },

  hasHeader(name) {
    const key = keyOf(name);
    return this._outgoingState.fields?.has(key) ?? false;
  },

  removeHeader(name) {
    const key = keyOf(name);
    throwIfHeadersSent(this, 'remove');
    if (key === 'date') this.sendDate = false;
    (this._outgoingState.removed ??= new Set()).add(key);
    this._outgoingState.fields?.delete(key);
  },

  addTrailers(fields) {
    const lines = pairsOf(fields).flatMap(([name, value]) => {
      validateHeaderName(name, 'Trailer name');
      if (!isOneLine(`${value}`)) throw codedError(TypeError, 'ERR_INVALID_CHAR', `Invalid character in trailer content ["${name}"]`);
      const values = [value].flat();
      return (this._uniqueHeaders?.has(name.toLowerCase()) ? [values.join('; ')] : values).map(
        (each) => `${name}: ${each}\r\n`,
      );
    });
    this._outgoingState.trailers = lines.join('');
  },

  _writeRaw(data, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    return this._outgoingState.sendRaw(data, encoding, callback);
  },

  _send(data, encoding, callback) {
    return this._outgoingState.send(data, encoding, callback);
  },

  get outputData() {
    return this._outgoingState?.waiting.map(([data, encoding, callback]) => ({ data, encoding, callback }));
  },

  get outputSize() {
    return this._outgoingState?.waitingSize;
  },

  flushHeaders() {
    if (!this._header) this._implicitHeader();
    this._outgoingState.send('', 'latin1');
  },

  _implicitHeader() {
    throw errors.notImplemented('_implicitHeader');
  },

  get headersSent() {
    return Boolean(this._header);
  },
};

/** @type {ThisType<Outgoing> & Partial<Outgoing>} */
const streamMembers = {
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    const hasRoom = writeBody(this, chunk, encoding ?? undefined, callback, false);
    if (!hasRoom) this._outgoingState.needsDrain = true;
    return hasRoom;
  },

  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') [chunk, encoding, callback] = [undefined, undefined, chunk];
    else if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    const { _outgoingState: state, socket } = this;
    if (this.finished) {
      if (chunk) failLater(this, errors.writeAfterEnd(), callback);
      else if (typeof callback === 'function') awaitEnd(this, callback);
      return this;
    }
    socket?.cork();
    /** @type {Callback} */
    const finish = (error) => onLastWrite(this, error);
    const isSentWhole = Boolean(chunk) && writeLast(this, chunk, encoding ?? undefined, finish);
    if (!chunk && !this._header) {
      this._contentLength = 0;
      this._implicitHeader();
    }
    if (typeof callback === 'function') awaitEnd(this, callback);
    checkLength(this, state.bodySize, true);
    const last = this._hasBody && this.chunkedEncoding ? `0\r\n${state.trailers}\r\n` : '';
    if (!isSentWhole) state.send(last, 'latin1', finish);
    while (socket?.writableCorked) socket.uncork();
    state.corks = 0;
    this.finished = true;
    if (state.waiting.length === 0 && socket?._httpMessage === this) this._finish();
    return this;
  },

  _finish() {
    this.emit('prefinish');
  },

  cork() {
    this._outgoingState.corks++;
    this._outgoingState.socket?.cork();
  },

  uncork() {
    this._outgoingState.corks = Math.max(0, this._outgoingState.corks - 1);
    this._outgoingState.socket?.uncork();
  },

  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.errored = /** @type {Failure} */ (error);
    if (this.socket) this.socket.destroy(error);
    else nextTick(emitClose, this);
    return this;
  },

  setTimeout(milliseconds, callback) {
    if (callback) this.on('timeout', callback);
    if (this.socket) this.socket.setTimeout(milliseconds);
    else this.once('socket', (socket) => socket.setTimeout(milliseconds));
    return this;
  },

  pipe(destination) {
    this.emit('error', errors.notReadable());
    return destination;
  },

  /** @param {Failure} error */
  [EventEmitter.captureRejectionSymbol](error) {
    this.destroy(error);
  },

  get connection() {
    return this.socket;
  },

  set connection(socket) {
    this.socket = socket;
  },

  get closed() {
    return this._closed;
  },

  get writableCorked() {
    return this._outgoingState?.corks;
  },

  get writableEnded() {
    return this.finished;
  },

  get writableFinished() {
    if (profile.endsMessagesByFinishEvent) return this.finished && this.writableLength === 0;
    return this._outgoingState?.outcome === null;
  },

  get writableHighWaterMark() {
    return this._outgoingState?.highWaterMark;
  },

  get writableLength() {
    return this._outgoingState?.waitingSize + (this.socket?.writableLength ?? 0);
  },

  get writableNeedDrain() {
    return !this.destroyed && !this.finished && this._outgoingState?.needsDrain;
  },

  get writableObjectMode() {
    return false;
  },
};

/** @param {Outgoing} message */
function emitClose(message) {
  if (message._closed) return;
  message.destroyed = message._closed = true;
  message.emit('close');
}

/** Validates header fields that are given all at once. @param {import('./types.js').Fields} fields */
function checkedPairs(fields) {
  const pairs = pairsOf(fields);
  for (const [name, value] of pairs) {
    validateHeaderName(name);
    validateHeaderValue(name, value);
  }
  return pairs;
}

module.exports = {
  OutgoingMessage: /** @type {new () => Outgoing} */ (
    defineClass(OutgoingMessage, Stream, fieldMembers, streamMembers)
  ),
  checkedPairs,
  emitClose,
  throwIfHeadersSent,
};
