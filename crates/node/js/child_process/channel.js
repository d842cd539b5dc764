'use strict';
// The channel between a parent and a child that it has forked. Its bytes are Node's, so either end may be real Node.

const { unsupported } = require('#web/runtime.native');
const { Buffer } = require('../buffer.js');
const { codedError, invalidArgType, missingArgs } = require('../internal/errors.js');
const { validateObject } = require('../internal/validate.js');
const { systemError } = require('../net/endpoints.js');
const { nextTick } = require('../ticks.native');

/** @import { Connection } from '../net/handles.js' */
/** @typedef {import('./child-process.js').Child} Target A `ChildProcess`, or `process` in the child. */
/**
 * @typedef {object} Framing
 * @property {(message: unknown) => Uint8Array} encode
 * @property {(bytes: any) => number} lengthOfFirst Of a whole message at the start, or else 0.
 * @property {(bytes: any) => unknown} decode
 */

const { parse, stringify } = JSON;
const NEW_LINE = 10;
/** `send` returns false while this much is unsent. */
const BACKLOG = 128 * 1024;
const MESSAGE_TYPES = ['string', 'object', 'number', 'boolean'];

/** @type {Record<string, Framing>} */
const FRAMINGS = {
  json: {
    encode: (message) => Buffer.from(`${stringify(message)}\n`),
    lengthOfFirst: (bytes) => bytes.indexOf(NEW_LINE) + 1,
    decode: (bytes) => parse(bytes.toString()),
  },
  advanced: {
    encode(message) {
      const bytes = Buffer.concat([Buffer.alloc(4), require('../v8/serializers.js').serializeForChannel(message)]);
      new DataView(bytes.buffer, bytes.byteOffset).setUint32(0, bytes.length - 4);
      return bytes;
    },
    lengthOfFirst: (bytes) =>
      bytes.length >= 4 && bytes.length >= 4 + bytes.readUInt32BE() ? 4 + bytes.readUInt32BE() : 0,
    decode: (bytes) => require('../v8/serializers.js').deserializeFromChannel(bytes.subarray(4)),
  },
};

class Channel {
  #target;
  #handle;
  #framing;
  #unread = Buffer.alloc(0);
  /** Messages that came before there was a listener. @type {unknown[]} */
  #unheard = [];
  /** The first is being written. @type {{ bytes: Uint8Array, done: (error: Error | null) => void }[]} */
  #unsent = [];
  #isWriting = false;
  #isClosed = false;

  /** @param {Target} target @param {Connection} handle @param {Framing} framing @param {() => void} onEnd */
  constructor(target, handle, framing, onEnd) {
    this.#target = target;
    this.#handle = handle;
    this.#framing = framing;
    handle.onRead = (received) => {
      if (received instanceof Uint8Array && received.length > 0) return this.#receive(received);
      if (target.connected) target.disconnect();
      this.#close();
      onEnd();
    };
    handle.setReading(true);
    target.on('newListener', () => nextTick(() => this.#emitUnheard()));
  }

  /** @param {Uint8Array} received */
  #receive(received) {
    this.#unread = Buffer.concat([this.#unread, received]);
    for (let length; (length = this.#framing.lengthOfFirst(this.#unread)) > 0;) {
      const message = this.#framing.decode(this.#unread.subarray(0, length));
      this.#unread = this.#unread.subarray(length);
      if (this.#target.channel) nextTick(() => this.#emit(message));
    }
  }

  /** @param {any} message */
  #emit(message) {
    const isInternal = typeof message?.cmd === 'string' && /^NODE_./.test(message.cmd);
    if (isInternal) this.#target.emit('internalMessage', message, undefined);
    else if (!this.#target.listenerCount('message')) this.#unheard.push(message);
    else this.#target.emit('message', message, undefined);
  }

  #emitUnheard() {
    if (!this.#target.channel || !this.#target.listenerCount('message')) return;
    for (const message of this.#unheard.splice(0)) this.#target.emit('message', message, undefined);
  }

  /** @param {unknown} message @param {any[]} rest A handle, options and a callback, each of which may be left out. */
  send(message, ...rest) {
    const callback = rest.find((each) => typeof each === 'function');
    const [handle, options] = callback ? rest.slice(0, rest.indexOf(callback)) : rest;
    if (options !== undefined) validateObject(options, 'options');
    /** @param {Error | null} error */
    const done = (error) => {
      if (callback) nextTick(callback, error);
      else if (error) nextTick(() => this.#target.emit('error', error));
    };
    if (!this.#target.connected) return (done(codedError(Error, 'ERR_IPC_CHANNEL_CLOSED', 'Channel closed')), false);
    if (message === undefined) throw missingArgs('message');
    if (!MESSAGE_TYPES.includes(typeof message)) throw invalidArgType('message', MESSAGE_TYPES, message);
    if (handle?._handle !== undefined)
      unsupported('Sending a socket or a server to another process', 'open it in that process');
    if (handle) throw codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
    this.#unsent.push({ bytes: this.#framing.encode(message), done });
    this.#write();
    return this.#unsent.slice(1).reduce((sum, { bytes }) => sum + bytes.length, this.#handle.unsentBytes) < BACKLOG;
  }

  #write() {
    while (!this.#isWriting && !this.#isClosed && this.#unsent.length > 0) {
      let isAtOnce = true;
      this.#isWriting = true;
      this.#handle.write(this.#unsent[0].bytes, (failure) => {
        this.#isWriting = false;
        this.#unsent.shift()?.done(failure && isAtOnce ? systemError(failure, 'write') : null);
        if (!isAtOnce) this.#write();
      });
      isAtOnce = false;
    }
  }

  disconnect() {
    const target = this.#target;
    if (!target.connected) {
      return void target.emit(
        'error',
        codedError(Error, 'ERR_IPC_DISCONNECTED', 'IPC channel is already disconnected'),
      );
    }
    [target.connected, target.channel] = [false, null];
    nextTick(() => {
      this.#close();
      target.emit('disconnect');
    });
  }

  #close() {
    if (!this.#isClosed) this.#handle.close();
    this.#isClosed = true;
  }
}

/**
 * Gives `target` its `send`, `disconnect`, `connected` and `channel`.
 * @param {Target} target @param {Connection} handle @param {string} serialization
 * @param {() => void} onEnd Called if the other end closes first.
 * @returns {(isNeeded: boolean) => void} Says whether the channel keeps the loop alive, unless the program has.
 */
function openChannel(target, handle, serialization, onEnd) {
  const channel = new Channel(target, handle, FRAMINGS[serialization], onEnd);
  let isExplicit = false;
  /** @param {boolean} isReferenced */
  const setter = (isReferenced) => () => void ((isExplicit = true), handle.setReferenced(isReferenced));
  Object.assign(target, {
    channel: { ref: setter(true), unref: setter(false) },
    send: channel.send.bind(channel),
    connected: true,
    disconnect: () => channel.disconnect(),
  });
  return (isNeeded) => void (isExplicit || handle.setReferenced(isNeeded));
}

module.exports = { openChannel };
