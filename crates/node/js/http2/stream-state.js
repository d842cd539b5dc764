'use strict';
// The state of a program's stream, between its duplex and its channel.

const { getContextData, setContextData } = require('#web/runtime.native');
const { publishTo } = require('../diagnostics_channel/channel.js');
const { nextTick } = require('../ticks.native');
const { setImmediate } = require('../timers.js');
const { CODES, ERROR_NAMES } = require('./constants.js');
const { http2Error } = require('./errors.js');
const { FLAGS } = require('./frames.js');
const { toHeaders } = require('./headers.js');
const { IdleTimer } = require('./idle-timer.js');

/** @import { Channel } from './channel.js' */
/** @import { Block, Headers } from './headers.js' */
/** @import { SessionState } from './session-state.js' */

const kState = Symbol('state');

class StreamState {
  /** None while a request waits for its session to connect. @type {Channel | undefined} */
  channel;
  isClosed = false;
  isAborted = false;
  resetCode = CODES.NO_ERROR;
  hasSentHeaders = false;
  isHeadRequest = false;
  endsAfterHeaders = false;
  wantsTrailers = false;
  areTrailersReady = false;
  /** Whether the program has begun to read. */
  hasRead = false;
  /** A file is being sent, and the writable side has no say in when the data ends. */
  isSendingFile = false;
  /** @type {Headers | undefined} */
  sentHeaders;
  /** @type {Headers[] | undefined} */
  sentInfoHeaders;
  /** @type {Headers | undefined} */
  sentTrailers;
  /** Those of the request, on a server. @type {Headers} */
  requestHeaders = {};
  /** The async context in which the stream was made. */
  #context = getContextData();

  /** @param {any} stream @param {SessionState} session */
  constructor(stream, session) {
    this.stream = stream;
    this.session = session;
    this.timer = new IdleTimer(stream);
    session.streams.add(this);
    Object.defineProperty(stream, kState, { value: this });
  }

  /** @param {object} stream @returns {StreamState} */
  static of(stream) {
    return Reflect.get(stream, kState);
  }

  /** @param {string} step @param {object} [details] */
  publish(step, details) {
    publishTo(`http2.${this.session.isServer ? 'server' : 'client'}.stream.${step}`, {
      stream: this.stream,
      ...details,
    });
  }

  /** @param {Channel} channel */
  attach(channel) {
    [this.channel, channel.owner] = [channel, this];
    this.stream.uncork();
    this.stream.emit('ready');
  }

  noteActivity() {
    this.timer.refresh();
    this.session.timer.refresh();
  }

  /** @param {Block} block @param {'end' | 'body' | 'information'} next */
  sendHeaders(block, next) {
    const channel = /** @type {Channel} */ (this.channel);
    this.noteActivity();
    channel.wantsTrailers = this.wantsTrailers;
    this.session.sender.headers(channel, block, next);
  }

  /** @param {Uint8Array} bytes @param {() => void} done Called once the session has written them. */
  write(bytes, done) {
    const channel = /** @type {Channel} */ (this.channel);
    this.noteActivity();
    if (channel.isClosed || channel.isEnding || channel.hasSentEnd) return nextTick(done);
    channel.writes.push({ bytes, done });
    this.session.sender.resume(channel);
  }

  endData() {
    const channel = /** @type {Channel} */ (this.channel);
    if (channel.isEnding) return;
    channel.isEnding = true;
    this.session.sender.resume(channel);
  }

  /** @param {boolean} isReading */
  setReading(isReading) {
    if (!this.channel) return;
    this.channel.isReading = isReading;
    if (isReading) this.session.receiver.consume(this.channel);
  }

  /** @param {Uint8Array} bytes */
  onData(bytes) {
    setContextData(this.#context);
    this.noteActivity();
    if (!this.stream.destroyed && !this.stream._readableState.ended && !this.stream.push(bytes)) this.setReading(false);
  }

  onEnd() {
    setContextData(this.#context);
    if (this.stream.destroyed) return;
    this.stream.push(null);
    this.stream.read(0);
  }

  /** @param {Block} block @param {string} kind @param {number} flags */
  onHeaders(block, kind, flags) {
    const [{ stream }, headers, isLast] = [this, toHeaders(block), (flags & FLAGS.endStream) !== 0];
    const status = headers[':status'];
    const final = this.session.isOwnId(stream.id) ? 'response' : 'push';
    const event = kind === 'trailers' ? kind : status < 200 ? 'headers' : final;
    setContextData(this.#context);
    this.noteActivity();
    if (stream.destroyed) return;
    if (event === final) this.endsAfterHeaders = isLast;
    nextTick(() => stream.emit(event, headers, flags, block[0]));
    if (event === final) this.publish('finish', { headers, flags });
    if (isLast) stream.push(null);
  }

  onWantsTrailers() {
    this.areTrailersReady = true;
    if (!this.stream.destroyed && !this.isClosed && !this.stream.emit('wantTrailers')) this.stream.sendTrailers({});
  }

  /** The protocol has closed the stream. What has been received can still be read. @param {number} code */
  onClosed(code) {
    const { stream } = this;
    const unsent = this.channel?.writes.splice(0) ?? [];
    if (unsent.length > 0) setImmediate(() => unsent.forEach(({ done }) => done?.()));
    if (stream.destroyed) return;
    if (!this.isClosed) this.close(code, 'none');
    if (!stream.readable || code !== CODES.NO_ERROR) return void stream.destroy();
    stream.on('end', () => this.destroyIfDone()).push(null);
    if (this.isUnread) stream.resume();
    else stream.read(0);
  }

  /** A server need not read a request. */
  get isUnread() {
    return this.session.isServer && !this.hasRead && this.stream.readableFlowing === null;
  }

  /** @param {number} code @param {'none' | 'afterWrites' | 'now'} reset When to tell the peer. */
  close(code, reset) {
    const { stream } = this;
    [this.isClosed, this.resetCode] = [true, code];
    this.timer.set(0);
    stream.removeAllListeners('timeout');
    const wasEnding = stream.writableEnded;
    if (!wasEnding) {
      this.isAborted = true;
      stream.emit('aborted');
      stream.end();
    }
    const tell = () => {
      if (this.channel) return this.session.resetChannel(this.channel, code);
      stream.push(null);
      stream.once('ready', tell);
    };
    if (reset === 'afterWrites' && wasEnding && !stream.writableFinished && code === CODES.NO_ERROR)
      stream.once('finish', tell);
    else if (reset !== 'none') tell();
    this.publish('close');
  }

  destroyIfDone() {
    const { stream } = this;
    if (!stream.writableFinished) return;
    if (!stream.readable && this.isClosed) return void stream.destroy();
    // The response is complete, so the client is told to send no more.
    if (this.hasSentHeaders && !this.wantsTrailers && !this.isSendingFile && this.isUnread)
      setImmediate(() => stream.close());
  }

  /** @param {(Error & { name: string }) | null} error @returns {Error | null} The error to emit. */
  onDestroyed(error) {
    const { session, channel } = this;
    const ofError = error?.name === 'AbortError' ? CODES.CANCEL : CODES.INTERNAL_ERROR;
    const code =
      (this.isClosed ? this.resetCode : undefined) ||
      (error ? session.endCode || ofError : this.isClosed ? CODES.NO_ERROR : (session.endCode ?? CODES.NO_ERROR));
    if (!this.isClosed) this.close(code, channel ? 'now' : 'none');
    else if (channel && !channel.isClosed && !channel.isResetting) session.resetChannel(channel, code);
    this.stream.push(null);
    session.streams.delete(this);
    setImmediate(() => session.destroyIfDone());
    const failure =
      error ??
      (code === CODES.NO_ERROR || code === CODES.CANCEL
        ? null
        : http2Error('STREAM_ERROR', ERROR_NAMES[code] ? `NGHTTP2_${ERROR_NAMES[code]}` : code));
    if (failure) this.publish('error', { error: failure });
    return failure;
  }
}

module.exports = { StreamState, kState };
