'use strict';
// The state of an outgoing message: its header fields, and the data that waits until it has a socket.

const { getDefaultHighWaterMark } = require('../stream/state.js');

/** @import { Callback, Failure } from '../stream/types.js' */
/** @import { FieldValue, Outgoing } from './types.js' */
/** @typedef {[data: string | Uint8Array, encoding: string | undefined, callback: Callback | undefined]} BufferedWrite */

class OutgoingState {
  /** By their names in lower case. @type {Map<string, [string, FieldValue]> | undefined} */
  fields;
  /** The fields that the program has removed, and that are therefore not added. @type {Set<string> | undefined} */
  removed;
  trailers = '';
  /** @type {BufferedWrite[]} */
  waiting = [];
  waitingSize = 0;
  bodySize = 0;
  corks = 0;
  needsDrain = false;
  /** The last write's error, or null if it succeeded. Undefined until then. @type {Failure | null | undefined} */
  outcome;
  /** The callbacks that were passed to `end`. @type {Callback[]} */
  endCallbacks = [];
  #message;

  /** @param {Outgoing} message */
  constructor(message) {
    this.#message = message;
  }

  /** The socket, if it is assigned to this message and writable. */
  get socket() {
    const { socket } = this.#message;
    return socket?._httpMessage === this.#message && socket.writable ? socket : undefined;
  }

  get highWaterMark() {
    return this.#message.socket?.writableHighWaterMark ?? getDefaultHighWaterMark(false);
  }

  /**
   * The head goes out with the first data.
   * @param {string | Uint8Array} data @param {string} [encoding] @param {Callback} [callback]
   */
  send(data, encoding, callback) {
    const message = this.#message;
    if (message._headerSent || message._header === null) return this.sendRaw(data, encoding, callback);
    message._headerSent = true;
    const canJoin =
      typeof data === 'string' && (encoding === 'latin1' || (!encoding && !/[\x80-\xff]/.test(message._header)));
    if (canJoin) return this.sendRaw(message._header + data, encoding, callback);
    this.sendRaw(message._header, 'latin1');
    return this.sendRaw(data, encoding, callback);
  }

  /** @param {string | Uint8Array} data @param {string} [encoding] @param {Callback} [callback] */
  sendRaw(data, encoding, callback) {
    if (this.#message.socket?.destroyed) return false;
    const { socket } = this;
    if (socket) {
      if (this.waiting.length > 0) this.#writeWaiting();
      return socket.write(data, encoding, callback);
    }
    this.waiting.push([data, encoding, callback]);
    this.waitingSize += data.length;
    return this.waitingSize < this.highWaterMark;
  }

  /** Called when the message gets its socket. */
  flush() {
    const { socket } = this;
    if (!socket) return;
    for (let cork = 0; cork < this.corks; cork++) socket.cork();
    const hasRoom = this.waiting.length > 0 && this.#writeWaiting();
    if (this.#message.finished) this.#message._finish();
    else if (hasRoom) this.drain();
  }

  drain() {
    if (!this.needsDrain || this.#message.finished) return;
    this.needsDrain = false;
    this.#message.emit('drain');
  }

  /** Fails the writes that are still waiting. @param {Failure} error */
  abandon(error) {
    for (const [, , callback] of this.waiting.splice(0)) callback?.(error);
  }

  #writeWaiting() {
    const { socket } = this;
    let hasRoom = false;
    this.waitingSize = 0;
    socket?.cork();
    for (const piece of this.waiting.splice(0)) hasRoom = Boolean(socket?.write(...piece));
    socket?.uncork();
    return hasRoom;
  }
}

module.exports = { OutgoingState };
