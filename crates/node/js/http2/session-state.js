'use strict';
// The state of a session: its socket, settings, pings and streams, and how it ends.

const { peekNow } = require('#web/runtime.native');
const { Buffer } = require('../buffer.js');
const { drainTicks } = require('../http.native');
const { setOwnImmediate } = require('../net/own-immediates.js');
const { SocketState } = require('../net/socket-state.js');
const { nextTick } = require('../ticks.native');
const { setImmediate } = require('../timers.js');
const { Channel } = require('./channel.js');
const { CODES } = require('./constants.js');
const { http2Error } = require('./errors.js');
const { FLAGS, TYPES, word } = require('./frames.js');
const { IdleTimer } = require('./idle-timer.js');
const { Receiver } = require('./receiver.js');
const { Sender } = require('./sender.js');
const { getPackedSettings, getUnpackedSettings, initialSettings } = require('./settings.js');
const { kState } = require('./stream-state.js');

/** @import { Block } from './headers.js' */
/** @import { Settings } from './settings.js' */
/** @import { StreamState } from './stream-state.js' */
/** @typedef {(error: Error | null, ...results: any[]) => void} Callback */

/** nghttp2 assumes this until the peer's settings come. */
const FIRST_STREAM_LIMIT = 100;

class SessionState {
  isReady = false;
  isClosed = false;
  isDestroyed = false;
  /** @type {Map<number, Channel>} */
  channels = new Map();
  /** The program's streams that are not destroyed, with or without a channel. @type {Set<StreamState>} */
  streams = new Set();
  localSettings = initialSettings();
  /** @type {Settings} */
  remoteSettings = { ...initialSettings(), maxConcurrentStreams: FIRST_STREAM_LIMIT };
  /** What has been sent and not acknowledged, oldest first. @type {{ settings: Settings, since: number, callback?: Callback }[]} */
  pendingSettings = [];
  /** @type {{ since: number, callback: Callback }[]} */
  pings = [];
  /** Streams of the peer above this are ignored, once a GOAWAY has said so. */
  lastAllowedId = Infinity;
  /** What was given to `destroy`, or came in a GOAWAY. @type {number | undefined} */
  endCode;
  /** @type {Set<string> | undefined} */
  origins;
  /** Makes the program's object for a stream that the peer has begun. @type {(channel: Channel, block: Block, flags: number) => void} */
  onStream = () => {};
  #hasRemoteSettings = false;
  #isFromPoll = false;
  #isReceiving = false;
  #isEnded = false;

  /** @param {any} session @param {boolean} isServer @param {Record<string, any>} options @param {any} socket */
  constructor(session, isServer, options, socket) {
    this.session = session;
    this.isServer = isServer;
    this.options = options;
    /** Undefined once the session has let go of it. @type {any} */
    this.socket = socket;
    this.nextId = isServer ? 2 : 1;
    this.remoteSettings.maxConcurrentStreams = options.peerMaxConcurrentStreams ?? FIRST_STREAM_LIMIT;
    this.sender = new Sender(this);
    this.receiver = new Receiver(this);
    this.timer = new IdleTimer(session);
    Object.defineProperty(session, kState, { value: this });
    socket.on('error', (/** @type {Error & { code?: string }} */ error) => {
      if (this.socket) session.destroy(error.code === 'ECONNRESET' && this.endCode !== undefined ? undefined : error);
    });
    socket.on('close', () => this.socket && this.#onSocketClose());
  }

  /** @param {object} session @returns {SessionState} */
  static of(session) {
    return Reflect.get(session, kState);
  }

  /** Whether frames can still be sent. */
  get isOpen() {
    return this.isReady && !this.#isEnded;
  }

  /** Called once the socket has connected. */
  start() {
    const { socket, session } = this;
    if (this.isDestroyed) return void nextTick(() => session.emit('connect', session, socket));
    this.isReady = true;
    this.encrypted = socket.encrypted === true;
    this.alpnProtocol = this.encrypted ? socket.alpnProtocol : 'h2c';
    socket.on('data', (/** @type {any} */ chunk) => this.#receive(chunk, false));
    const state = SocketState.of(socket);
    if (state) state.consumer = (chunk) => this.#receive(chunk, !this.encrypted);
    session.settings(this.options.settings ?? {});
    if (this.isServer && Array.isArray(this.options.origins)) session.origin(...this.options.origins);
    nextTick(() => session.emit('connect', session, socket));
  }

  /** @param {any} chunk @param {boolean} isFromPoll */
  #receive(chunk, isFromPoll) {
    if (this.#isEnded) return;
    this.timer.refresh();
    [this.#isReceiving, this.#isFromPoll] = [true, isFromPoll];
    try {
      this.receiver.feed(chunk);
    } finally {
      this.#isReceiving = this.#isFromPoll = false;
    }
    if (this.isOpen) this.sender.send();
  }

  /** In Node each such call comes from C++, so within a read ticks and microtasks run after it. @param {() => void} action */
  call(action) {
    const isOutermost = this.#isFromPoll;
    this.#isFromPoll = false;
    action();
    if (isOutermost) drainTicks();
    this.#isFromPoll = isOutermost;
  }

  /** @param {string} name @param {unknown[]} args */
  emit(name, ...args) {
    if (!this.isDestroyed) this.call(() => this.session.emit(name, ...args));
  }

  /** Node writes to the handle, past the socket's stream. @param {Uint8Array} bytes @param {() => void} done */
  write(bytes, done) {
    const { socket } = this;
    const handle = socket && SocketState.of(socket) && socket.writableLength === 0 && socket._handle;
    if (handle) handle.write(bytes, done);
    else if (socket?.writable) socket.write(bytes, () => done());
    else done();
  }

  onWritten() {
    if (this.sender.hasWork) this.sender.schedule();
    else if (this.isClosed && !this.isDestroyed) setOwnImmediate(() => this.destroyIfDone());
  }

  /** @param {number} id */
  isOwnId(id) {
    return (id % 2 === 0) === this.isServer;
  }

  /** @param {boolean} areOwn */
  countStreams(areOwn) {
    let count = 0;
    for (const { id, isOpened } of this.channels.values()) if (isOpened && this.isOwnId(id) === areOwn) count++;
    return count;
  }

  get hasRoomForStream() {
    const limit = this.remoteSettings.maxConcurrentStreams;
    return this.channels.size <= limit || this.countStreams(true) < limit;
  }

  /** A limit applies as soon as it is sent. */
  get streamLimit() {
    return this.pendingSettings.at(-1)?.settings.maxConcurrentStreams ?? this.localSettings.maxConcurrentStreams;
  }

  get offersConnectProtocol() {
    return this.pendingSettings.at(-1)?.settings.enableConnectProtocol ?? this.localSettings.enableConnectProtocol;
  }

  /** @param {number} id */
  addChannel(id) {
    const channel = new Channel(id, this.remoteSettings.initialWindowSize);
    this.channels.set(id, channel);
    return channel;
  }

  /** Gives nothing if the ids have run out. */
  addOwnChannel() {
    return this.nextId < 2 ** 31 ? this.addChannel((this.nextId += 2) - 2) : undefined;
  }

  /** @param {Channel | undefined} channel @param {number} code */
  closeChannel(channel, code) {
    if (!channel || channel.isClosed) return;
    channel.isClosed = true;
    this.channels.delete(channel.id);
    this.sender.forget(channel);
    this.call(() => channel.owner?.onClosed(code));
  }

  /** What is queued goes first, since a reset would overtake it. @param {Channel} channel @param {number} code */
  resetChannel(channel, code) {
    if (!this.isOpen || channel.isClosed) return;
    const reset = () => this.sender.reset(channel, code);
    if (!(this.#isReceiving && code === CODES.CANCEL) && this.sender.send()) return reset();
    setOwnImmediate(() => {
      if (this.isOpen) this.sender.send();
      reset();
    });
  }

  /** @param {Channel} channel @param {number} type @param {number} code */
  onFrameError(channel, type, code) {
    const stream = channel.owner?.stream;
    (stream ?? this.session).emit('frameError', type, code, channel.id);
    setImmediate(() => {
      stream?.close(code);
      this.session.close();
    });
  }

  /** @param {Settings} given @param {Callback} [callback] */
  sendSettings(given, callback) {
    if (this.pendingSettings.length >= (this.options.maxOutstandingSettings ?? 10))
      return this.session.destroy(http2Error('MAX_PENDING_SETTINGS_ACK'));
    const packed = getPackedSettings(given);
    const { customSettings, ...settings } = getUnpackedSettings(packed);
    if (customSettings) this.localSettings.customSettings = { ...this.localSettings.customSettings, ...customSettings };
    this.pendingSettings.push({ settings, since: peekNow(), callback });
    this.sender.queue(TYPES.settings, 0, 0, packed);
  }

  onSettingsAck() {
    const sent = this.pendingSettings.shift();
    if (!sent) return false;
    const settings = (this.localSettings = { ...this.localSettings, ...sent.settings });
    this.call(() => {
      sent.callback?.(null, settings, peekNow() - sent.since);
      this.session.emit('localSettings', settings);
    });
    return true;
  }

  /** @param {Settings} settings */
  onSettings({ customSettings = {}, ...settings }) {
    const old = this.remoteSettings;
    const custom = Object.entries(customSettings).filter(([number]) =>
      this.options.remoteCustomSettings?.includes(Number(number)),
    );
    this.remoteSettings = { ...(this.#hasRemoteSettings ? old : initialSettings()), ...settings };
    if (custom.length > 0)
      this.remoteSettings.customSettings = { ...old.customSettings, ...Object.fromEntries(custom) };
    this.#hasRemoteSettings = true;
    for (const channel of this.channels.values()) {
      channel.sendWindow += this.remoteSettings.initialWindowSize - old.initialWindowSize;
      this.sender.resume(channel);
    }
    this.sender.queue(TYPES.settings, FLAGS.ack, 0, new Uint8Array());
    this.emit('remoteSettings', this.remoteSettings);
  }

  /** @param {Uint8Array} payload */
  onPing(payload) {
    this.sender.queue(TYPES.ping, FLAGS.ack, 0, Buffer.from(payload));
    this.emit('ping', Buffer.from(payload));
  }

  /** @param {Uint8Array} payload */
  onPingAck(payload) {
    const ping = this.pings.shift();
    if (ping) this.call(() => ping.callback(null, peekNow() - ping.since, Buffer.from(payload)));
    return ping !== undefined;
  }

  /** @param {string[]} origins */
  onOrigins(origins) {
    if (!this.encrypted) return;
    this.origins = new Set([...this.session.originSet, ...origins]);
    this.emit('origin', origins);
  }

  /** @param {number} code @param {number} lastId @param {Uint8Array} [data] */
  queueGoaway(code, lastId, data = new Uint8Array()) {
    const onSent = () => {
      this.lastAllowedId = Math.min(this.lastAllowedId, lastId);
      this.#refuseAbove(lastId, false);
    };
    this.sender.queue(TYPES.goaway, 0, 0, Buffer.concat([word(lastId), word(code), data]), onSent);
  }

  /** @param {number} lastId @param {boolean} areOwn */
  #refuseAbove(lastId, areOwn) {
    for (const channel of this.channels.values()) {
      if (channel.id > lastId && this.isOwnId(channel.id) === areOwn) this.closeChannel(channel, CODES.REFUSED_STREAM);
    }
  }

  /** @param {number} code @param {number} lastId @param {Uint8Array} data */
  onGoaway(code, lastId, data) {
    const { session } = this;
    this.call(() => {
      if (this.isDestroyed) return;
      this.endCode = code;
      session.emit('goaway', code, lastId, data.length > 0 ? Buffer.from(data) : undefined);
      if (code === CODES.NO_ERROR) session.close();
      else session.destroy(http2Error('SESSION_ERROR', code), CODES.NO_ERROR);
    });
    this.#refuseAbove(lastId, true);
  }

  /** Ends a session that is closing, once it has nothing left to do. */
  destroyIfDone() {
    const isBusy = this.isOpen && (this.sender.hasWork || this.sender.isWriting);
    if (this.isClosed && this.streams.size === 0 && !isBusy) this.session.destroy();
  }

  #onSocketClose() {
    const error = this.isReady
      ? undefined
      : require('../internal/errors.js').codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed');
    for (const { stream } of this.streams) stream.close(CODES.CANCEL);
    this.session.close();
    this.destroy(error, CODES.NO_ERROR);
  }

  /** @param {Error | undefined} error @param {number} code */
  destroy(error, code) {
    if (this.isDestroyed) return;
    const { session, socket } = this;
    this.isDestroyed = true;
    this.endCode ??= code;
    this.timer.set(0);
    for (const { stream, channel } of this.streams) {
      stream.destroy(
        channel
          ? error
          : Object.assign(
              http2Error('STREAM_CANCEL', error ? ` (caused by: ${error.message})` : ''),
              error && { cause: error },
            ),
      );
    }
    if (this.isReady && !socket.destroyed) {
      this.queueGoaway(code, this.receiver.lastStreamId);
      this.sender.send();
    }
    this.#isEnded = true;
    this.receiver.stop();
    for (const { callback } of this.pings.splice(0)) setOwnImmediate(() => callback(http2Error('PING_CANCEL')));
    const emitClose = () => {
      if (error) session.emit('error', error);
      session.emit('close');
    };
    const finish = () => {
      this.socket = undefined;
      if (socket.destroyed) return nextTick(emitClose);
      socket.on('close', emitClose);
      // A session that was closed in good order waits for the peer's end.
      if (this.isClosed) socket.resume();
      socket.end(() => this.isClosed || setImmediate(() => socket.destroy()));
    };
    const finishOnceWritten = () =>
      this.sender.isWriting && !socket.destroyed ? (this.onWritten = finishOnceSent) : finish();
    const finishOnceSent = () => {
      this.onWritten = () => {};
      if (this.sender.hasWork) this.sender.send();
      finishOnceWritten();
    };
    finishOnceWritten();
  }
}

module.exports = { SessionState };
