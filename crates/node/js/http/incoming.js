'use strict';
// A request as a server reads it, or a response as a client does.

const { nextTick } = require('../ticks.native');
const { profile } = require('../internal/profile.js');
const { defineClass } = require('../stream/base.js');
const { Readable } = require('../stream/readable.js');
const { group, merge } = require('./fields.js');
const { LIFECYCLE } = require('../stream/state.js');

/** @import { StartLine } from '../http.native' */
/** @import { Bytes, Incoming, Socket } from './types.js' */

const cachedHeaders = Symbol('headers');
const cachedTrailers = Symbol('trailers');
const cachedSignal = Symbol('signal');

/** @param {string} message */
const connectionReset = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });

/** @this {Incoming} @param {Socket} socket */
function IncomingMessage(socket) {
  Reflect.apply(Readable, this, [socket && { highWaterMark: socket.readableHighWaterMark }]);
  this._readableState.readingMore = true;
  this.socket = socket;
  this.httpVersion = this.method = this.statusMessage = this.upgrade = null;
  this.statusCode = this.httpVersionMajor = this.httpVersionMinor = /** @type {never} */ (null);
  this.complete = this.aborted = this.joinDuplicateHeaders = this._consuming = this._dumped = false;
  this.rawHeaders = [];
  this.rawTrailers = [];
  this.url = '';
}

/** @type {ThisType<Incoming> & Partial<Incoming>} */
const members = {
  _read() {
    if (!this._consuming) this._readableState.readingMore = false;
    this._consuming = true;
    if (this.socket?.readable) this.socket.resume();
  },

  _destroy(error, callback) {
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
    }
    if (!this.aborted && error == null && !profile.closesMessagesLater) return callback(null);
    // As in Node, the error is emitted only if the message has an 'error' listener.
    const report = () => nextTick(() => callback(this.listenerCount('error') > 0 ? error : null));
    if (!this.aborted || !this.socket || this.socket.destroyed) return report();
    const unwatch = require('../stream/finished.js').finished(this.socket.destroy(error), () => {
      unwatch();
      report();
    });
  },

  /** Throws the body away. */
  _dump() {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners('data').resume();
  },

  setTimeout(milliseconds, callback) {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(milliseconds);
    return this;
  },

  get connection() {
    return this.socket;
  },

  set connection(socket) {
    this.socket = socket;
  },

  get headers() {
    return (this[cachedHeaders] ??= merge(this.rawHeaders ?? [], this.joinDuplicateHeaders));
  },

  set headers(value) {
    this[cachedHeaders] = value;
  },

  get trailers() {
    return this.complete ? (this[cachedTrailers] ??= merge(this.rawTrailers, this.joinDuplicateHeaders)) : {};
  },

  set trailers(value) {
    this[cachedTrailers] = value;
  },

  get headersDistinct() {
    return group(this.rawHeaders);
  },

  get trailersDistinct() {
    return group(this.rawTrailers);
  },

  get signal() {
    if (this[cachedSignal]) return this[cachedSignal];
    const controller = new (require('#web/abort.js').AbortController)();
    if (this.aborted) controller.abort();
    else this.once('aborted', () => controller.abort());
    return (this[cachedSignal] = controller.signal);
  },
};

/** @param {Incoming} message @param {StartLine} start @param {string[]} fields @param {boolean} [joinsAll] */
function setHead(message, start, fields, joinsAll = false) {
  message.httpVersionMajor = start[2];
  message.httpVersionMinor = start[3];
  message.httpVersion = `${start[2]}.${start[3]}`;
  message.rawHeaders = fields;
  message.joinDuplicateHeaders = joinsAll;
}

/** @param {Incoming} message @param {Bytes} chunk */
function pushBody(message, chunk) {
  if (!message._dumped && !message.push(chunk)) message.socket?.pause();
}

/** @param {Incoming} message @param {string[] | undefined} trailers */
function pushEnd(message, trailers) {
  message.complete = true;
  if (trailers) message.rawTrailers = trailers;
  message.push(null);
}

/** Leaves a message with no body as if it had been read and closed, without the events. @param {Incoming} message */
function skipBody(message) {
  message._dumped = true;
  Object.assign(message._readableState, { ended: true, endEmitted: true });
  Object.assign(message._readableState[LIFECYCLE], { destroyed: true, closed: true, closeEmitted: true });
}

module.exports = {
  IncomingMessage: /** @type {new (socket: Socket) => Incoming} */ (defineClass(IncomingMessage, Readable, members)),
  connectionReset,
  skipBody,
  pushBody,
  pushEnd,
  setHead,
};
