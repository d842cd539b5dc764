'use strict';
// The sessions of HTTP/2, as a program sees them.

const { peekNow } = require('#web/runtime.native');
const { Buffer } = require('../buffer.js');
const EventEmitter = require('../events.js');
const { AbortError, codedError, invalidArgType, outOfRange } = require('../internal/errors.js');
const {
  validateAbortSignal,
  validateBoolean,
  validateFunction,
  validateInteger,
  validateNumber,
  validateString,
} = require('../internal/validate.js');
const { nextTick } = require('../ticks.native');
const { CODES } = require('./constants.js');
const { http2Error } = require('./errors.js');
const { FLAGS, TYPES, counted, word } = require('./frames.js');
const { copyHeaders, toBlock, toHeaders } = require('./headers.js');
const { SessionState } = require('./session-state.js');
const { validateSettings } = require('./settings.js');
const { StreamState } = require('./stream-state.js');
const { ClientHttp2Stream, ServerHttp2Stream, copyOptions } = require('./stream.js');

/** @import { Channel } from './channel.js' */
/** @import { Block, Headers } from './headers.js' */
/** @import { Callback } from './session-state.js' */
/** @typedef {Record<string, any>} Options */

const FORBIDDEN_ON_SOCKET = 'destroy emit end pause read resume write setEncoding setKeepAlive setNoDelay'.split(' ');
const LONGEST_ADVICE = 16382;

/** @type {WeakSet<object>} */
const boundSockets = new WeakSet();

/** @param {Http2Session} session */
function liveState(session) {
  if (session.destroyed) throw http2Error('INVALID_SESSION');
  SessionState.of(session).timer.refresh();
  return SessionState.of(session);
}

/** @param {unknown} value @param {string} name */
function toBytes(value, name) {
  if (ArrayBuffer.isView(value)) return Buffer.from(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
  throw invalidArgType(name, ['Buffer', 'TypedArray', 'DataView'], value);
}

/** The socket, without what would disturb the session. @param {any} session */
function guardedSocket(session) {
  /** @param {string | symbol} [name] */
  const targetOf = (name) => {
    if (name === 'setTimeout' || name === 'ref' || name === 'unref') return session;
    if (FORBIDDEN_ON_SOCKET.includes(String(name))) throw http2Error('NO_SOCKET_MANIPULATION');
    const { socket } = SessionState.of(session);
    if (socket) return socket;
    throw http2Error('SOCKET_UNBOUND');
  };
  return new Proxy(session, {
    get(_, name) {
      const value = targetOf(name)[name];
      return typeof value === 'function' ? value.bind(targetOf(name)) : value;
    },
    set: (_, name, value) => Reflect.set(targetOf(name), name, value),
    getPrototypeOf: () => Object.getPrototypeOf(targetOf()),
  });
}

class Http2Session extends /** @type {new () => any} */ (EventEmitter) {
  /** @type {unknown} */
  #guardedSocket;

  /** @param {boolean} isServer @param {Options} options @param {any} socket */
  constructor(isServer, options, socket) {
    super();
    if (boundSockets.has(socket)) throw http2Error('SOCKET_BOUND');
    boundSockets.add(socket);
    const state = new SessionState(this, isServer, options, socket);
    state.onStream = (...args) => onStream(state, ...args);
    socket.setNoDelay?.();
    if (!socket.connecting && !socket.secureConnecting) state.start();
    else {
      socket.once(socket.encrypted ? (isServer ? 'secure' : 'secureConnect') : 'connect', () => {
        try {
          state.start();
        } catch (error) {
          socket.destroy(error);
        }
      });
    }
  }

  get type() {
    return SessionState.of(this).isServer ? 0 : 1;
  }

  get connecting() {
    return !SessionState.of(this).isReady;
  }

  get closed() {
    return SessionState.of(this).isClosed;
  }

  get destroyed() {
    return SessionState.of(this).isDestroyed;
  }

  get encrypted() {
    return SessionState.of(this).encrypted;
  }

  get alpnProtocol() {
    return SessionState.of(this).alpnProtocol;
  }

  get originSet() {
    const { origins, socket } = SessionState.of(this);
    if (!this.encrypted || this.destroyed) return undefined;
    const host =
      socket.servername || (socket.remoteFamily === 'IPv6' ? `[${socket.remoteAddress}]` : socket.remoteAddress);
    return [...(origins ?? [originOf(`https://${host}:${socket.remotePort ?? 443}`)])];
  }

  get socket() {
    return SessionState.of(this).socket && (this.#guardedSocket ??= guardedSocket(this));
  }

  get pendingSettingsAck() {
    return SessionState.of(this).pendingSettings.length > 0;
  }

  get localSettings() {
    return this.connecting || this.destroyed ? {} : SessionState.of(this).localSettings;
  }

  get remoteSettings() {
    return this.connecting || this.destroyed ? {} : SessionState.of(this).remoteSettings;
  }

  get state() {
    const { receiver, sender, nextId } = SessionState.of(this);
    if (this.connecting || this.destroyed) return {};
    return {
      effectiveLocalWindowSize: receiver.windowSize,
      effectiveRecvDataLength: receiver.received,
      nextStreamID: nextId,
      localWindowSize: receiver.windowSize - receiver.received,
      lastProcStreamID: receiver.lastStreamId,
      remoteWindowSize: sender.window,
      outboundQueueSize: sender.queueSize,
      deflateDynamicTableSize: 0,
      inflateDynamicTableSize: 0,
    };
  }

  /** @param {number} id */
  setNextStreamID(id) {
    const state = liveState(this);
    validateNumber(id, 'id');
    if (id <= 0 || id > 2 ** 32 - 1) throw outOfRange('id', `> 0 and <= ${2 ** 32 - 1}`, id);
    if (id > state.nextId && id < 2 ** 31 && state.isOwnId(id)) state.nextId = id;
  }

  /** A window never shrinks here. @param {number} size */
  setLocalWindowSize(size) {
    const { receiver, sender } = liveState(this);
    validateInteger(size, 'windowSize', 0, 2 ** 31 - 1);
    if (size <= receiver.windowSize) return;
    sender.queue(TYPES.windowUpdate, 0, 0, word(size - receiver.windowSize));
    receiver.windowSize = size;
  }

  /** @param {any} payload @param {Callback} callback */
  ping(payload, callback) {
    const state = liveState(this);
    if (typeof payload === 'function') [payload, callback] = [undefined, payload];
    const bytes = payload ? toBytes(payload, 'payload') : Buffer.concat([word(0), word(peekNow())]);
    if (bytes.length !== 8) throw http2Error('PING_LENGTH');
    validateFunction(callback, 'callback');
    if (this.connecting || this.closed) return void nextTick(callback, http2Error('PING_CANCEL'));
    if (state.pings.length >= (state.options.maxOutstandingPings ?? 10)) {
      callback(http2Error('PING_CANCEL'));
      return false;
    }
    state.pings.push({ since: peekNow(), callback });
    state.sender.queue(TYPES.ping, 0, 0, bytes);
    return true;
  }

  /** @param {Options} [settings] @param {Callback} [callback] */
  settings(settings = {}, callback = undefined) {
    const state = liveState(this);
    validateSettings(settings);
    if (callback) validateFunction(callback, 'callback');
    const copy = { ...settings };
    if (this.connecting) this.once('connect', () => this.destroyed || state.sendSettings(copy, callback));
    else state.sendSettings(copy, callback);
  }

  /** @param {unknown} [data] */
  goaway(code = CODES.NO_ERROR, lastStreamID = 0, data = undefined) {
    const state = liveState(this);
    const bytes = data === undefined ? undefined : toBytes(data, 'opaqueData');
    validateNumber(code, 'code');
    validateNumber(lastStreamID, 'lastStreamID');
    const send = () => state.queueGoaway(code, lastStreamID > 0 ? lastStreamID : state.receiver.lastStreamId, bytes);
    if (this.connecting) this.once('connect', send);
    else send();
  }

  /** @param {() => void} [callback] */
  close(callback) {
    if (this.closed || this.destroyed) return;
    SessionState.of(this).isClosed = true;
    if (typeof callback === 'function') this.once('close', callback);
    this.goaway();
    SessionState.of(this).destroyIfDone();
  }

  /** @param {Error | number | null} [reason] @param {number} [code] */
  destroy(reason = CODES.NO_ERROR, code = undefined) {
    if (typeof reason === 'number')
      SessionState.of(this).destroy(reason ? http2Error('SESSION_ERROR', reason) : undefined, reason);
    else SessionState.of(this).destroy(reason ?? undefined, code ?? (reason ? CODES.INTERNAL_ERROR : CODES.NO_ERROR));
  }

  /** @param {number} milliseconds @param {() => void} [callback] */
  setTimeout(milliseconds, callback) {
    if (!this.destroyed) SessionState.of(this).timer.set((this.timeout = milliseconds), callback);
    return this;
  }

  ref() {
    SessionState.of(this).socket?.ref?.();
  }

  unref() {
    SessionState.of(this).socket?.unref?.();
  }

  /** @param {Error} error @param {string} event @param {any} stream */
  [/** @type {any} */ (EventEmitter.captureRejectionSymbol)](error, event, stream) {
    (event === 'stream' ? stream : this).destroy(error);
  }

  /** @param {number} depth @param {object} options */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
    const { type, closed, destroyed, state, localSettings, remoteSettings } = this;
    return depth < 0
      ? this
      : `Http2Session ${require('#web/inspect.js').inspect({ type, closed, destroyed, state, localSettings, remoteSettings }, options)}`;
  }
}

/** The peer has begun a stream. @param {SessionState} session @param {Channel} channel @param {Block} block @param {number} flags */
function onStream(session, channel, block, flags) {
  if (session.isClosed || session.isDestroyed) return session.sender.reset(channel, CODES.REFUSED_STREAM);
  const [headers, isLast] = [toHeaders(block), session.isServer && (flags & FLAGS.endStream) !== 0];
  const stream = new (session.isServer ? ServerHttp2Stream : ClientHttp2Stream)(session);
  const state = StreamState.of(stream);
  Object.assign(state, {
    requestHeaders: headers,
    endsAfterHeaders: isLast,
    isHeadRequest: headers[':method'] === 'HEAD',
  });
  state.attach(channel);
  if (isLast) stream.push(null);
  if (!session.isServer || state.isHeadRequest) stream.end();
  for (const step of ['created', 'start']) state.publish(step, { headers });
  nextTick(() => session.session.emit('stream', stream, headers, flags, block[0]));
}

/** @param {unknown} value */
function originOf(value) {
  if (typeof value === 'string') return new (require('#web/url.js').URL)(value).origin;
  return typeof value === 'object' && value !== null ? Reflect.get(value, 'origin') : value;
}

class ServerHttp2Session extends Http2Session {
  #server;

  /** @param {Options} options @param {unknown} socket @param {unknown} [server] */
  constructor(options, socket, server) {
    super(true, options, socket);
    this.#server = server;
  }

  get server() {
    return this.#server;
  }

  /** @param {string} alt @param {unknown} originOrStream */
  altsvc(alt, originOrStream) {
    const { sender } = liveState(this);
    const id = typeof originOrStream === 'number' ? originOrStream : 0;
    if (typeof originOrStream === 'number' && (id >>> 0 !== id || id === 0))
      throw outOfRange('originOrStream', `> 0 && < ${2 ** 32}`, id);
    const origin = id > 0 ? '' : originOf(originOrStream);
    if (typeof origin !== 'string')
      throw invalidArgType('originOrStream', ['string', 'number', 'URL', 'object'], originOrStream);
    if (origin === 'null' || (origin === '' && id === 0)) throw http2Error('ALTSVC_INVALID_ORIGIN');
    validateString(alt, 'alt');
    if (/[^\t -~\x80-\xff]/.test(alt)) throw codedError(TypeError, 'ERR_INVALID_CHAR', 'Invalid character in alt');
    if (alt.length + origin.length > LONGEST_ADVICE) throw http2Error('ALTSVC_LENGTH');
    if (id === 0 || SessionState.of(this).channels.has(id))
      sender.queue(TYPES.altsvc, 0, id, Buffer.concat([counted(origin), Buffer.from(alt, 'latin1')]));
  }

  /** @param {unknown[]} given */
  origin(...given) {
    const { sender } = liveState(this);
    const origins = given.map(originOf);
    for (const origin of origins) validateString(origin, 'origin');
    if (origins.includes('null')) throw http2Error('INVALID_ORIGIN');
    if (origins.join(' ').length >= LONGEST_ADVICE) throw http2Error('ORIGIN_LENGTH');
    if (origins.length > 0) sender.queue(TYPES.origin, 0, 0, Buffer.concat(origins.map(counted)));
  }
}

class ClientHttp2Session extends Http2Session {
  #scheme;
  #authority;

  /** @param {Options} options @param {unknown} socket @param {string} scheme @param {string} authority */
  constructor(options, socket, scheme, authority) {
    super(false, options, socket);
    this.#scheme = scheme;
    this.#authority = authority;
  }

  /** @param {Headers} headers */
  #addPseudoHeaders(headers) {
    if ((headers[':method'] ??= 'GET') !== 'CONNECT' || headers[':protocol'] !== undefined) {
      if (headers.host === undefined) headers[':authority'] ??= this.#authority;
      headers[':scheme'] ??= this.#scheme;
      headers[':path'] ??= '/';
    } else if (headers[':authority'] === undefined) throw http2Error('CONNECT_AUTHORITY');
    else if (headers[':scheme'] !== undefined) throw http2Error('CONNECT_SCHEME');
    else if (headers[':path'] !== undefined) throw http2Error('CONNECT_PATH');
  }

  /** @param {Headers | unknown[]} [given] @param {unknown} [givenOptions] */
  request(given, givenOptions) {
    const session = liveState(this);
    if (this.closed) throw http2Error('GOAWAY_SESSION');
    const [headers, options] = [copyHeaders(given, true), copyOptions(givenOptions)];
    this.#addPseudoHeaders(headers);
    const {
      endStream = ['GET', 'HEAD', 'DELETE'].includes(headers[':method']),
      parent = 0,
      exclusive = false,
      silent = false,
      signal,
    } = options;
    validateNumber(parent, 'options.parent', 0);
    for (const [name, value] of Object.entries({ exclusive, silent, endStream }))
      validateBoolean(value, `options.${name}`);
    validateAbortSignal(signal, 'options.signal');
    const block = toBlock(headers, 'request', session.options, given);
    const stream = new ClientHttp2Stream(session);
    const state = StreamState.of(stream);
    Object.assign(state, { sentHeaders: headers, wantsTrailers: Boolean(options.waitForTrailers) && !endStream });
    if (endStream) stream.end();
    const abort = () => stream.destroy(new AbortError(undefined, { cause: signal.reason }));
    if (signal?.aborted) abort();
    else if (signal) stream.once('close', require('../events/targets.js').subscribe(signal, 'abort', abort, true));
    const begin = () => {
      if (stream.destroyed) return;
      const channel = this.closed ? undefined : session.addOwnChannel();
      if (!channel) return void stream.destroy(http2Error(this.closed ? 'GOAWAY_SESSION' : 'OUT_OF_STREAMS'));
      channel.isHeadRequest = headers[':method'] === 'HEAD';
      channel.wantsTrailers = state.wantsTrailers;
      session.sender.headers(channel, block, endStream ? 'end' : 'body');
      state.attach(channel);
      state.publish('start', { headers });
    };
    state.publish('created', { headers });
    if (!this.connecting) begin();
    else if (this.#waiting.push(begin) === 1)
      this.once('connect', () => this.#waiting.splice(0).forEach((each) => each()));
    return stream;
  }

  /** The requests that wait for the connection. @type {(() => void)[]} */
  #waiting = [];
}

module.exports = { ClientHttp2Session, ServerHttp2Session };
